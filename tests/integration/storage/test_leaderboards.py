"""Ranking and removal of leaderboard entries."""

import pytest

from benchmarks.measure import populate_database
from tests.support.runs import BOARD, find_entry, finish_run, start_run, win_rounds
from wordarcade.storage.store import Store


@pytest.fixture
def store(database):
    return Store(database)


def test_ending_run_keeps_tie_order(store):
    first = win_rounds(store, start_run(store, "Ann"))
    finish_run(store, "Ben", 10)
    store.save_run(first.end_run())
    assert [entry.name for entry in store.leaderboards.list_top_entries(BOARD)] == ["Ann", "Ben"]


def test_remove_entry_reranks_others(store):
    finish_run(store, "Rude", 30), finish_run(store, "Ann", 20), finish_run(store, "Ben", 10)
    store.leaderboards.remove_entries([key for key in store.leaderboards.list_entry_keys() if key[1] == "rude"])
    assert store.leaderboards.list_top_entries(BOARD) == [(1, "Ann", 20), (2, "Ben", 10)]
    assert find_entry(store.leaderboards, "ben") == (2, "Ben", 10)


def test_remove_entries_in_chunks(store, monkeypatch):
    monkeypatch.setattr("wordarcade.storage.boards.MAX_ROWS_PER_TRANSACTION", 2)
    for number in range(5):
        finish_run(store, f"Kid{number}", 10)
    store.leaderboards.remove_entries(store.leaderboards.list_entry_keys())
    assert store.leaderboards.list_top_entries(BOARD) == []


def test_win_cost_is_independent_of_run_count(store, database):
    def count_win_instructions():
        run, instructions = start_run(store, "p000000"), []
        with database.transaction("write") as sql:
            sql.set_progress_handler(lambda: instructions.append(1), 1)
        run = win_rounds(store, run)
        sql.set_progress_handler(None, 1)
        store.save_run(run.end_run())
        return len(instructions)

    initial_count = count_win_instructions()
    populate_database(database, 2000, 1)
    assert count_win_instructions() < 2 * initial_count
