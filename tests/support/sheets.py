"""Helpers for the leaderboard sheet of the fake Google server."""

from wordarcade.cli.bootstrap import create_sheet_synchronizer
from wordarcade.sheets.cells import TAB_TITLE


def sync_store(store):
    return create_sheet_synchronizer(store.database).sync()


def get_sheet_rows(google):
    return google.book.tabs[TAB_TITLE].rows if TAB_TITLE in google.book.tabs else []


def count_requests(google, kind):
    return sum(kind == request_kind for _, request_kind in google.calls)
