"""What the game assumes of Google Sheets.

These run against the fake. `make check-google SCRATCH=URL` runs them against a real spreadsheet, with your key:
each adds a tab of its own, and deletes it again.
"""

import os
import time
from pathlib import Path
from random import SystemRandom

import pytest
from gspread.utils import absolute_range_name

from wordarcade.sheets.cells import HEADER
from wordarcade.sheets.client import SHEETS_SCOPE, GoogleClient
from wordarcade.sheets.google import APPEND_OPTIONS, READ_OPTIONS, build_add_tab_request, parse_spreadsheet_key
from wordarcade.storage.errors import SheetError

ROW = ["Ann", 10, "hangman", "normal", "(built-in)", "2027-01-02 11:30:00.000123", "r0657d4c1e2a3b49f01c2d3"]


class ScratchTab:
    """A new tab with the game's header, accessed through the game's client."""

    def __init__(self, key):
        credentials = os.environ.get("CREDS", "").encode() or Path("creds.json").read_bytes()
        self.client, self.key = GoogleClient(lambda: credentials, [SHEETS_SCOPE]), key
        self.id = SystemRandom().randrange(1, 2**31)
        self.title = f"check {self.id}"
        self.update(*build_add_tab_request(self.id, self.title)["requests"])

    def update(self, *requests):
        with self.client.track_request("write") as http:
            http.batch_update(self.key, {"requests": requests})

    def put(self, row, column, text):
        cells = [{"values": [{"userEnteredValue": {"stringValue": text}}]}]
        start = {"sheetId": self.id, "rowIndex": row, "columnIndex": column}
        self.update({"updateCells": {"start": start, "rows": cells, "fields": "userEnteredValue"}})

    def append(self, *rows, at="A1"):
        """Return the updated range."""
        with self.client.track_request("write") as http:
            response = http.values_append(
                self.key, absolute_range_name(self.title, at), APPEND_OPTIONS, {"values": rows}
            )
        return response["updates"].get("updatedRange", "").rpartition("!")[2]

    def read(self, cells=None, title=None):
        with self.client.track_request("read") as http:
            return http.values_get(self.key, absolute_range_name(title or self.title, cells), READ_OPTIONS)

    def fetch_titles(self):
        with self.client.track_request("read") as http:
            tabs = [sheet["properties"] for sheet in http.fetch_sheet_metadata(self.key)["sheets"]]
        return {tab.get("sheetId", 0): tab["title"] for tab in tabs}


@pytest.fixture
def tab(request):
    scratch_url = request.config.getoption("--scratch-sheet")
    key = parse_spreadsheet_key(scratch_url) if scratch_url else request.getfixturevalue("google").key
    assert key, "Name the scratch spreadsheet by its URL."
    yield (tab := ScratchTab(key))
    tab.update({"deleteSheet": {"sheetId": tab.id}})
    time.sleep(5 if scratch_url else 0)  # to stay within 60 writes a minute


def test_new_tab_has_requested_id_and_header(tab):
    assert tab.fetch_titles()[tab.id] == tab.title
    assert tab.read()["values"] == [list(HEADER)]


def test_titles_are_case_insensitive(tab):
    assert tab.read(title=tab.title.upper())["values"] == [list(HEADER)]
    with pytest.raises(SheetError, match="already exists"):
        tab.update(*build_add_tab_request(tab.id - 1, tab.title.upper())["requests"])


def test_append_returns_updated_range(tab):
    assert (tab.append(ROW, ROW), tab.append(ROW)) == ("A2:G3", "A4:G4")
    assert tab.read()["values"] == [list(HEADER), ROW, ROW, ROW]


def test_append_inserts_rows(tab):
    tab.put(2, 0, "A note")
    tab.append(*[ROW] * 150)
    assert tab.read()["values"][150:] == [ROW, [], ["A note"]]


def test_append_finds_table_from_origin_cell(tab):
    tab.put(4, 1, "name"), tab.put(4, 2, "points")
    assert tab.append(["Ann", 10], at="B5") == "B6:C6"


def test_empty_append_changes_nothing(tab):
    tab.append()
    assert tab.read()["values"] == [list(HEADER)]


def test_cell_types_are_preserved(tab):
    rows = [["007", "1e3", "TRUE", "=1+1", "3/4", "'Zoë", 1200], ROW]
    tab.append(*rows)
    assert tab.read()["values"][1:] == rows


def test_empty_range_has_no_values(tab):
    assert {"range", "values"} & set(tab.read("A5:G9")) == {"range"}


def test_renamed_tab_keeps_id_and_rows(tab):
    renamed = {"sheetId": tab.id, "title": f"{tab.title} renamed"}
    tab.update({"updateSheetProperties": {"properties": renamed, "fields": "title"}})
    assert tab.fetch_titles()[tab.id] == renamed["title"]
    assert tab.read(title=renamed["title"])["values"] == [list(HEADER)]
    with pytest.raises(SheetError, match="renamed or deleted"):
        tab.append(ROW)
