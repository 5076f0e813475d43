"""The gspread repository: finding the spreadsheet, and reading and appending to the game's tab."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import SystemRandom
from typing import Any, NamedTuple

from gspread import HTTPClient
from gspread.exceptions import APIError
from gspread.urls import DRIVE_FILES_API_V3_URL
from gspread.utils import MimeType, absolute_range_name, rowcol_to_a1

from wordarcade.core.runs import RunScore
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext_noop
from wordarcade.sheets.cells import (
    HEADER,
    TAB_TITLE,
    MissingHeaderError,
    SheetLayout,
    SheetRow,
    detect_layout,
    parse_scores,
)
from wordarcade.sheets.client import (
    DRIVE_METADATA_SCOPE,
    SHEETS_SCOPE,
    GoogleClient,
    RequestKind,
    SpreadsheetNotFoundError,
    make_invalid_response_error,
)
from wordarcade.storage.errors import SheetError

_KEY_PATTERN = re.compile(
    r"(?:.*/spreadsheets/(?:u/\d+/)?d/|https?://.*[?&](?:key|id)=|.*/file/d/)([\w-]+).*|([\w-]{40,})"
)
_URL_PATTERN = re.compile(r"https?://|\w+\.google\.com/", re.IGNORECASE)
# Google URLs that hold no spreadsheet key, although some match `_KEY_PATTERN`.
_MESSAGE_BY_URL_PATTERN = {
    r"/spreadsheets/(u/\d+/)?d/e/|^2PACX-[\w-]{40,}$": gettext_noop(
        "SHEET is a link from Publish to web, which is read-only: "
        "open the spreadsheet for editing, and set SHEET to the URL in the address bar."
    ),
    r"google\.com/(.*/)?forms/|forms\.gle/": gettext_noop(
        "SHEET is a link to a form: open the spreadsheet for editing, and set SHEET to the URL in the address bar."
    ),
    r"google\.com/(.*/)?document/": gettext_noop(
        "SHEET is a link to a document: open the spreadsheet for editing, and set SHEET to the URL in the address bar."
    ),
    r"google\.com/(.*/)?presentation/": gettext_noop(
        "SHEET is a link to a presentation: "
        "open the spreadsheet for editing, and set SHEET to the URL in the address bar."
    ),
    r"google\.com/(.*/)?(folders/|folderview)": gettext_noop(
        "SHEET is a link to a folder: open the spreadsheet for editing, and set SHEET to the URL in the address bar."
    ),
}
_OTHER_URL_MESSAGE = gettext_noop(
    "SHEET is not a link to a spreadsheet: "
    "open the spreadsheet for editing, and set SHEET to the URL in the address bar."
)

MAX_BATCH_BYTES = 1_900_000  # of rows in one request, which Google advises to keep under 2 MB
# Names stay text, and no row is overwritten.
APPEND_OPTIONS: dict[str, Any] = {"valueInputOption": "RAW", "insertDataOption": "INSERT_ROWS"}
READ_OPTIONS: dict[str, Any] = {"valueRenderOption": "UNFORMATTED_VALUE"}
_ALL_DRIVES_OPTIONS = {"supportsAllDrives": True, "includeItemsFromAllDrives": True}


class TabSnapshot(NamedTuple):
    """The game's tab at the time of a read."""

    address: str  # changes with the spreadsheet and when the tab is recreated, but not when it is renamed
    layout: SheetLayout | None  # None if the tab is empty, without even a header
    scores: dict[str, RunScore]

    def with_scores(self, scores: Sequence[RunScore]) -> TabSnapshot:
        """Return the snapshot after `scores` have been appended."""
        return TabSnapshot(
            self.address, self.layout or SheetLayout(), self.scores | {score.id: score for score in scores}
        )

    def take_batch(self, scores: Sequence[RunScore]) -> Sequence[RunScore]:
        """Return the longest prefix of `scores` whose rows fit `MAX_BATCH_BYTES`, and at least one score.

        Rows are measured as requests serializes them, with six or twelve bytes for each non-ASCII character.
        """
        layout, byte_count = self.layout or SheetLayout(), 0
        for index, score in enumerate(scores):
            byte_count += len(json.dumps(layout.build_row(score))) + len(", ")
            if index and byte_count > MAX_BATCH_BYTES:
                return scores[:index]
        return scores


def parse_spreadsheet_key(sheet: str) -> str:
    """Return the key in a spreadsheet's URL or key, or an empty string for a title. Raise SheetError for other URLs."""
    sheet = sheet.strip()
    for pattern, message in _MESSAGE_BY_URL_PATTERN.items():
        if re.search(pattern, sheet):
            raise SheetError(message)
    if match := _KEY_PATTERN.fullmatch(sheet):
        return match[1] or match[2]
    if _URL_PATTERN.match(sheet):
        raise SheetError(_OTHER_URL_MESSAGE)
    return ""


class SheetRepository:
    """The spreadsheet that `sheet` names by URL, key or title. Methods raise SheetError."""

    def __init__(self, load_credentials: Callable[[], bytes], sheet: str) -> None:
        self._title, self._key = sheet.strip(), parse_spreadsheet_key(sheet)
        self.client = GoogleClient(
            load_credentials, [SHEETS_SCOPE] if self._key else [SHEETS_SCOPE, DRIVE_METADATA_SCOPE]
        )

    def read_game_tabs(self, last_address: str) -> list[TabSnapshot]:
        """Return the game's tab, created if missing. If the tab at `last_address` was renamed, it comes first."""
        addresses = self._fetch_tab_addresses()
        renamed_tabs = []
        for title, address in addresses.items():
            if address == last_address and title != TAB_TITLE:
                with suppress(MissingHeaderError):  # the owner has reused the tab
                    renamed_tabs.append(self._read_tab(title, address))
        if TAB_TITLE not in addresses:
            if new_tab := self._create_tab():
                return [*renamed_tabs, new_tab]
            addresses = self._fetch_tab_addresses()
        return [*renamed_tabs, self._read_tab(TAB_TITLE, addresses.get(TAB_TITLE, ""))]

    def read_legacy_tab(self, title: str) -> list[SheetRow]:
        if title.lower() == TAB_TITLE:
            raise SheetError(gettext_noop("'{title}' is the game's own tab: name the older game's."), title=TAB_TITLE)
        if title.lower() not in (addresses := self._fetch_tab_addresses()):
            raise SheetError(
                gettext_noop("There is no tab '{title}': the spreadsheet has {titles}."),
                title=strip_control_characters(title),
                titles=strip_control_characters(", ".join(addresses)),
            )
        return self._fetch_rows(title)

    def append_scores(self, tab: TabSnapshot, scores: Sequence[RunScore]) -> bool:
        """Append `scores`, and return whether the response shows the rows aligned with the header.

        There is no retry: after a failure, only a new read can tell whether the rows were written.
        """
        layout = tab.layout or SheetLayout()
        rows: list[SheetRow] = [layout.build_row(score) for score in scores]
        if not tab.layout:
            rows.insert(0, HEADER)
        origin_cell = rowcol_to_a1(layout.header_row + 1, layout.first_column + 1)
        match self._append_at(origin_cell, rows):
            case {"updates": {"updatedRange": str(updated_range)}}:
                return _parse_column(updated_range.rpartition("!")[2]) == _parse_column(origin_cell)
        raise make_invalid_response_error()

    def check_writable(self) -> None:
        """Append zero rows, which changes nothing but requires the Editor role."""
        self._append_at("A1", [])

    def _append_at(self, origin_cell: str, rows: list[SheetRow]) -> object:
        with self._track_request("write") as http:
            return http.values_append(
                self._key, absolute_range_name(TAB_TITLE, origin_cell), APPEND_OPTIONS, {"values": rows}
            )

    def _fetch_tab_addresses(self) -> dict[str, str]:
        """Return the address of each tab by its title, in lowercase since Google ignores case."""
        self._key = self._key or self._find_key_by_title()
        with self._track_request("read") as http:
            response = http.fetch_sheet_metadata(self._key)
        match response:
            case {"sheets": list(sheets)}:
                tabs = [sheet["properties"] for sheet in sheets]
                return {tab["title"].lower(): f"{self._key}/{tab.get('sheetId', 0)}" for tab in tabs}
        raise make_invalid_response_error()

    def _find_key_by_title(self) -> str:
        keys = list(self._search_by_title())
        if len(keys) > 1:
            message = gettext_noop("Several spreadsheets are titled '{title}': set SHEET to the URL of the right one.")
            raise SheetError(message, title=self._title)
        if not keys:
            raise self._make_not_found_error()
        return keys[0]

    def _search_by_title(self) -> Iterator[str]:
        """Yield the matching keys. gspread's own search includes the trash, and does not escape the title."""
        escaped_title = re.sub(r'["\\]', r"\\\g<0>", self._title)
        query = {"q": f'mimeType="{MimeType.google_sheets}" and name = "{escaped_title}" and trashed = false'}
        while True:
            with self._track_request("read") as http:
                response = http.request("get", DRIVE_FILES_API_V3_URL, {**query, **_ALL_DRIVES_OPTIONS}).json()
            match response:
                case {"files": list(files)}:
                    yield from (file["id"] for file in files)
                case _:
                    raise make_invalid_response_error()
            if not response.get("nextPageToken"):  # even an empty page may have a successor
                return
            query["pageToken"] = response["nextPageToken"]

    def _read_tab(self, title: str, address: str) -> TabSnapshot:
        rows = self._fetch_rows(title)
        layout = detect_layout(rows) if any(map(any, rows)) else None
        return TabSnapshot(address, layout, parse_scores(rows, layout) if layout else {})

    def _fetch_rows(self, title: str) -> list[SheetRow]:
        with self._track_request("read") as http:
            response = http.values_get(self._key, absolute_range_name(title), READ_OPTIONS)
        match response:
            case {"values": list(rows)}:
                return rows
            case {"range": _}:
                return []
        raise make_invalid_response_error()  # an empty list would mean that all rows were deleted

    def _create_tab(self) -> TabSnapshot | None:
        """Create the game's tab and its header atomically. Return None if another process created it first."""
        tab_id = SystemRandom().randrange(1, 2**31)
        with self._track_request("write") as http:
            try:
                http.batch_update(self._key, build_add_tab_request(tab_id, TAB_TITLE))
            except APIError as error:
                if "already exists" in error.response.text:
                    return None
                raise
        return TabSnapshot(f"{self._key}/{tab_id}", SheetLayout(), {})

    @contextmanager
    def _track_request(self, kind: RequestKind) -> Iterator[HTTPClient]:
        try:
            with self.client.track_request(kind) as http:
                yield http
        except SpreadsheetNotFoundError:
            self._key = parse_spreadsheet_key(self._title)  # search again, since a title may name a new spreadsheet
            raise self._make_not_found_error() from None

    def _make_not_found_error(self) -> SheetError:
        message = gettext_noop(
            "The spreadsheet '{title}' was not found: "
            "create it and share it with {email} as an Editor, or set SHEET to the right URL."
        )
        return SheetError(message, title=strip_control_characters(self._title), email=self.client.email)


def build_add_tab_request(tab_id: int, title: str) -> dict[str, Any]:
    grid = {"rowCount": 100, "columnCount": len(HEADER) + 1, "frozenRowCount": 1}
    header = {"values": [{"userEnteredValue": {"stringValue": label}} for label in HEADER]}
    start = {"sheetId": tab_id, "rowIndex": 0, "columnIndex": 0}
    return {
        "requests": [
            {"addSheet": {"properties": {"sheetId": tab_id, "title": title, "gridProperties": grid}}},
            {"updateCells": {"start": start, "rows": [header], "fields": "userEnteredValue"}},
        ]
    }


def _parse_column(cell_range: str) -> str:
    """Return the first column of an A1 range, such as `B` for `B7:H9`."""
    return re.split(r"\d", cell_range)[0]
