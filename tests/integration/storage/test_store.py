"""The store's contract, on SQLite and on PostgreSQL."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from random import Random

import pytest

from tests.support.drivers import run_cli
from tests.support.runs import BOARD, find_entry, finish_run, save_guess, start_run, win_rounds
from wordarcade.core.hangman import LetterRound
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import Board, RunScore
from wordarcade.sheets.cache import SheetCache
from wordarcade.storage import migrations
from wordarcade.storage.errors import StoreError
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.store import Store, VersionConflictError
from wordarcade.storage.timestamps import SECONDS_PER_DAY


@pytest.fixture
def store(connect):
    return Store(connect())


def test_run_round_trips(store, connect):
    run = store.save_run(win_rounds(store, start_run(store)).start_next_round(LetterRound(WordEntry("New York"))))
    run = save_guess(store, save_guess(store, run, "z"), "old town")
    assert Store(connect()).find_run_by_key(run.key).to_run(LetterRound) == run
    assert store.find_run_by_key(store.save_run(run.with_round(run.round.give_up()).end_run()).key) is None


def test_leaderboard_orders_best_runs(store):
    assert store.leaderboards.list_top_entries(BOARD) == []
    for name, points in (("Tom", 90), ("Mira", 100), ("007", 20), ("TOM", 10), ("Eve", 20), ("007", 20)):
        finish_run(store, name, points)
    start_run(store, "Nil")
    assert store.leaderboards.list_top_entries(BOARD) == [
        (1, "Mira", 100),
        (2, "Tom", 90),
        (3, "007", 20),
        (4, "Eve", 20),
    ]
    assert find_entry(store.leaderboards, "nil") is None
    assert store.leaderboards.list_top_entries(Board("hangman", "hard")) == []


def test_ranks_match_leaderboard_after_merges(store):
    rng, sheet = Random(1), {}
    for _ in range(5):
        sheet = {run: score for run, score in sheet.items() if rng.random() < 0.7}
        for n in rng.sample(range(200), 60):
            date = rng.choice(["unknown", f"2026-0{rng.randint(1, 3)}-0{rng.randint(1, 2)} 10:00:00"])
            sheet[f"r{n:03}"] = RunScore(f"r{n:03}", BOARD.key, f"p{rng.randrange(50)}", rng.choice([10, 20, 30]), date)
        SheetCache(store.database).merge("tab", sheet.values())
        names = dict.fromkeys(s.name for s in sorted(sheet.values(), key=lambda s: (-s.points, s.achieved_at, s.id)))
        top = store.leaderboards.list_top_entries(BOARD, 100)
        assert [entry.name for entry in top] == list(names)
        assert [find_entry(store.leaderboards, name) for name in names] == top


@pytest.mark.parametrize("name", ["007", "1e3", "nan", "TRUE", "=1+1", "<b>x</b>", "O'Neil", "Zoë", "%s?", "李小龍"])
def test_names_are_stored_verbatim(store, name):
    finish_run(store, name, 10)
    assert store.leaderboards.list_top_entries(BOARD) == [(1, name, 10)]


def test_concurrent_writes_conflict(connect):
    def ignore_conflict(function, *arguments):
        try:
            return function(*arguments)
        except VersionConflictError:
            return None

    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(lambda _: Store(connect()), range(4)))  # they migrate together, too
        runs = [run for run in pool.map(partial(ignore_conflict, start_run), stores) if run]
        saved_runs = [run for run in pool.map(partial(ignore_conflict, save_guess), stores, runs * 4, "wxyz") if run]
    assert len(runs) == 1
    assert saved_runs == [stores[0].find_run_by_key(runs[0].key).to_run(LetterRound)]


def test_sync_lock_is_exclusive(connect):
    one, two = connect(), connect()
    with one.try_sync_lock() as first, two.try_sync_lock() as second:
        assert (first, second) == (True, False)
    with two.try_sync_lock() as after_release:
        assert after_release


def test_exclusive_lock_wait_times_out(cluster):
    url = cluster.create_database()
    with closing(Postgres(url)) as stalled, closing(Postgres(url)) as other, stalled.transaction("exclusive") as sql:
        sql.execute("SELECT 1").fetchone()
        run = start_run(store := Store(other))
        with pytest.raises(StoreError):
            win_rounds(store, run)


def test_migration_keeps_data_and_rejects_older_release(store, connect, monkeypatch):
    finish_run(store, "Ann", 10)
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, "ALTER TABLE runs ADD COLUMN more TEXT"])
        assert Store(connect()).leaderboards.list_top_entries(BOARD) == [(1, "Ann", 10)]
    with pytest.raises(StoreError, match="newer Word Arcade"):
        connect()


def test_device_cleanup_keeps_scores(store, monkeypatch):
    def purge_after_days(days):
        monkeypatch.setattr("wordarcade.storage.devices.time", lambda: time.time() + days * SECONDS_PER_DAY)
        store.devices.delete_abandoned_devices()
        with store.database.transaction() as sql:
            return sorted(device for (device,) in sql.execute("SELECT DISTINCT device FROM rounds").fetchall())

    for device in ("idle", "scorer", "terminal"):
        store.devices.save_preferences(device, name="Ann")
    start_run(store, device="idle"), start_run(store), finish_run(store, "Ann", 10, "scorer")
    assert purge_after_days(1) == ["idle", "scorer", "terminal"]
    assert purge_after_days(8) == purge_after_days(399) == ["scorer", "terminal"]
    assert purge_after_days(402) == ["terminal"]
    assert store.leaderboards.list_top_entries(BOARD) == [(1, "Ann", 10)]


@pytest.mark.parametrize(
    ("script", "expected_message"),
    [
        (None, "damaged"),
        ("CREATE TABLE recipes (name)", "not a Word Arcade database"),
        ("CREATE TABLE word_arcade (format); INSERT INTO word_arcade VALUES (99)", "newer"),
    ],
)
def test_unusable_file_is_reported_and_unchanged(data_directory, script, expected_message):
    data_directory.mkdir()
    path = data_directory / "word-arcade.db"
    if script:
        with closing(sqlite3.connect(path)) as other:
            other.executescript(script)
    else:
        path.write_bytes(b"not a database" * 100)
    before, result = path.read_bytes(), run_cli(data_directory)
    assert (result.returncode, result.stderr.count("\n"), path.read_bytes()) == (1, 1, before)
    assert str(path) in result.stderr
    assert expected_message in result.stderr


def test_custom_round_fields_and_changed_secret_are_saved(store):
    @dataclass(frozen=True)
    class AnnotatedRound(LetterRound):
        notes: tuple[tuple[str, int], ...] = ()

    run = start_run(store)
    run = store.save_run(run.with_round(AnnotatedRound(WordEntry("dog", "It barks.", "farm"), notes=(("'ß\n", 2),))))
    assert store.load_run(run.id).to_run(AnnotatedRound) == run


def test_invalid_stored_value_prints_one_line(data_directory, database):
    start_run(Store(database))
    with database.transaction("write") as sql:
        sql.execute("UPDATE rounds SET extra = '{]'")
    result = run_cli(data_directory, "play", "hangman", "--name", "Ann")
    assert (result.returncode, result.stderr.count("\n")) == (70, 1)


def test_sql_error_is_not_reported_as_corruption(database):
    with pytest.raises(StoreError, match=r"is sound, but .* no such column"), database.transaction() as sql:
        sql.execute("SELECT nothing_of_the_kind FROM runs")


@pytest.mark.parametrize(
    "corrupting_sql",
    [
        "UPDATE board_entries SET name = CAST(x'41ff41' AS TEXT)",
        "UPDATE sqlite_master SET sql = 'CREATE ' || CAST(x'ff' AS TEXT) WHERE name = 'board_entries_by_rank'",
        # An index that no longer agrees with its table.
        """UPDATE sqlite_master SET rootpage = (SELECT rootpage FROM sqlite_master WHERE name = 'spare')
           WHERE name = 'sqlite_autoindex_rounds_1'; DELETE FROM sqlite_master WHERE name = 'spare'""",
    ],
    ids=["text", "schema", "index"],
)
def test_corruption_prints_one_line(data_directory, database, corrupting_sql):
    win_rounds(store := Store(database), start_run(store))
    database.close()
    with closing(sqlite3.connect(data_directory / "word-arcade.db")) as other:
        other.executescript(f"CREATE INDEX spare ON sheet_scores (name); PRAGMA writable_schema = ON; {corrupting_sql}")
    result = run_cli(data_directory, stdin_text="1\nAnn\n1\n/menu\n3\n")
    assert (result.returncode, result.stderr.count("\n"), "is damaged" in result.stderr) == (1, 1, True)
