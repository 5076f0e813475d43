"""The size of requests to Google, and the URLs that `SHEET` accepts."""

import pytest

from tests.support.drivers import run_cli
from tests.support.runs import finish_run
from tests.support.sheets import get_sheet_rows
from wordarcade.cli.bootstrap import create_sheet_synchronizer
from wordarcade.core.runs import Board, RunScore
from wordarcade.sheets import google as sheets
from wordarcade.sheets import synchronizer
from wordarcade.sheets.cells import TAB_TITLE
from wordarcade.storage.store import Store

PUBLISHED_ID = "2PACX-1v" + "Qx_9" * 19


def test_large_batch_stays_under_two_megabytes(google, database, monkeypatch):
    board = Board("hangman", "normal", "слова третьей недели").key
    scores = [
        RunScore(f"r{index:022x}", board, "Александра", 10, "2027-01-02 11:30:00.482113") for index in range(10_000)
    ]
    sheet_synchronizer = create_sheet_synchronizer(database)
    monkeypatch.setattr(sheet_synchronizer.cache, "list_local_rows", lambda: scores)
    sheet_synchronizer.sync()
    assert 1_000_000 < google.max_body_bytes < 2_000_000
    assert [row[-1] for row in get_sheet_rows(google)[1:]] == [score.id for score in scores]


@pytest.mark.parametrize("extra_column_count", [0, 19])
def test_sync_all_sends_every_byte_limited_batch(google, database, monkeypatch, extra_column_count):
    monkeypatch.setattr(sheets, "MAX_BATCH_BYTES", 1200)
    monkeypatch.setattr(synchronizer, "BATCH_INTERVAL_SECONDS", 0)
    create_sheet_synchronizer(database).sync()
    google.book.tabs[TAB_TITLE].columns = 26
    get_sheet_rows(google)[0][1:1] = ["note"] * extra_column_count
    for index in range(12):
        finish_run(Store(database), f"{'🐙' * 8}{index}", 10)
    assert create_sheet_synchronizer(database).sync_all().sent_count == len(get_sheet_rows(google)[1:]) == 12
    assert google.max_body_bytes < 1250


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (f"https://docs.google.com/spreadsheets/d/e/{PUBLISHED_ID}/pubhtml", "Publish to web"),
        (f"docs.google.com/spreadsheets/u/1/d/e/{PUBLISHED_ID}/pub?output=csv", "Publish to web"),
        (PUBLISHED_ID, "Publish to web"),
        ("https://docs.google.com/forms/d/e/1FAIpQLS/viewform", "a form"),
        ("https://docs.google.com/document/d/1abc/edit", "a document"),
        ("https://drive.google.com/drive/u/0/folders/1abc", "a folder"),
        ("https://example.org/scores.xlsx", "not a link to a spreadsheet"),
    ],
)
def test_other_urls_are_rejected_by_kind(google, data_directory, url, expected):
    result = run_cli(data_directory, "sheet", "sync", **google.env | {"SHEET": url})
    assert (result.returncode, result.stderr.count("\n"), google.calls) == (1, 1, [])
    assert expected in result.stderr
