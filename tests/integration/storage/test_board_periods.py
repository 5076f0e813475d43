"""The boards of today, this week and all time, compared with a model that sorts every run."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import pytest

from tests.support.clock import FakeClock
from tests.support.drivers import ROOT
from tests.support.runs import BOARD, find_entry, finish_run, start_run, win_rounds
from wordarcade.core.periods import Period
from wordarcade.sheets.cache import SheetCache
from wordarcade.sheets.cells import SheetLayout, parse_scores
from wordarcade.storage.ranking import rebuild_entries
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store

NAMES = "Ann", "ANN", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"
NAME_COLUMN, POINTS_COLUMN, DATE_COLUMN, ID_COLUMN = 0, 1, 5, 6
DATE_FORMATS = "%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M", "%b %d, %Y %I:%M %p", "%Y/%m/%d %H:%M:%S"


@pytest.fixture
def clock(monkeypatch):
    return FakeClock(monkeypatch)


def compute_expected_entries(scores, period, now):
    """Rank `scores`, which are `(name, points, time or None, run id)`."""

    def is_in_period(time):
        field_count = {Period.TODAY: 3, Period.WEEK: 2}.get(period)
        return not field_count or (time and time.isocalendar()[:field_count] == now.isocalendar()[:field_count])

    best = {}
    for name, points, time, _ in sorted(scores, key=lambda score: (-score[1], score[2] or datetime.max, score[3])):
        if is_in_period(time):
            best.setdefault(name.lower(), (len(best) + 1, name, points))
    return best


class BoardModel:
    """Applies each operation to real stores and to `scores`, which has the expected score of each run by its id."""

    def __init__(self, stores, clock, rng):
        self.stores, self.clock, self.rng = stores, clock, rng
        self.runs, self.scores = [], {}

    @property
    def now(self):
        return self.clock.time.replace(tzinfo=None)

    def start_new_run(self):
        store, name = self.rng.choice(self.stores), self.rng.choice(NAMES)
        self.runs.append((store, start_run(store, name, device=str(self.rng.random()))))
        self.win_round(len(self.runs) - 1)

    def resume_run(self):
        if self.runs:
            self.win_round(self.rng.randrange(len(self.runs)))

    def win_round(self, index):
        store, run = self.runs[index]
        self.runs[index] = store, win_rounds(store, run)
        name, points, *_ = self.scores.get(run.id, (run.key.player.name, 0))
        self.scores[run.id] = name, points + 10, self.now, run.id

    def advance_clock(self):
        self.clock.advance_time(minutes=self.rng.choice([1, 20, 70, 600, 1440, 4000]))

    def remove_name(self):
        name_key, leaderboards = self.rng.choice(NAMES).lower(), self.stores[0].leaderboards
        leaderboards.remove_entries([key for key in leaderboards.list_entry_keys() if key[1] == name_key])
        self.scores = {run_id: score for run_id, score in self.scores.items() if score[0].lower() != name_key}

    def clear_boards(self):
        self.stores[0].leaderboards.remove_entries(self.stores[0].leaderboards.list_entry_keys())
        self.scores = {}

    def rebuild_tables(self):
        with self.stores[0].database.transaction("schema") as sql:
            rebuild_entries(sql)

    def assert_boards_match(self):
        name_keys = {name.lower() for name in NAMES}
        for period in Period:
            expected = compute_expected_entries(self.scores.values(), period, self.now)
            for leaderboards in (store.leaderboards for store in self.stores):
                assert leaderboards.list_top_entries(BOARD, 99, period) == list(expected.values()), period
                entries = {key: entry for key in name_keys if (entry := find_entry(leaderboards, key, period))}
                assert entries == expected, period

    def run_steps(self, weights, step_count):
        weights |= {self.start_new_run: 5, self.resume_run: 5, self.advance_clock: 4, self.rebuild_tables: 0.5}
        for _ in range(step_count):
            self.rng.choices(list(weights), list(weights.values()))[0]()
            self.assert_boards_match()


class SheetBoardModel(BoardModel):
    """Adds a sheet, which the stores synchronize with after each operation, and which its owner edits."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.rows, self.deleted_runs = [], []

    def assert_boards_match(self):
        for store in [*self.stores, self.stores[0]]:
            cache, existing = SheetCache(store.database), parse_scores(self.rows, SheetLayout()).values()
            cache.merge("tab", existing)
            cache.mark_offered(unsent := cache.list_unsent_scores(99))
            self.rows += map(SheetLayout().build_row, unsent)
            cache.mark_sent(unsent, existing)
        super().assert_boards_match()

    def choose_run(self):
        """Return the id and the rows of a run on the boards."""
        if not self.scores:
            self.start_new_run()
            self.assert_boards_match()
        run_id = self.rng.choice(list(self.scores))
        return run_id, [row for row in self.rows if row[ID_COLUMN] == run_id]

    def close_run(self, run_id):
        """Resume the run no more. `test_owner_edits.py` models the points of runs that go on after such an edit."""
        self.runs = [(store, run) for store, run in self.runs if run.id != run_id]

    def edit_name(self):
        (run_id, rows), name = self.choose_run(), self.rng.choice(NAMES)
        for row in rows:
            row[NAME_COLUMN] = name
        self.scores[run_id] = name, *self.scores[run_id][1:]

    def edit_points(self):
        run_id, rows = self.choose_run()
        rows[-1][POINTS_COLUMN] += 15
        name, points, time, _ = self.scores[run_id]
        self.scores[run_id] = name, points + 15, time, run_id
        self.close_run(run_id)

    def edit_date(self):
        run_id, rows = self.choose_run()
        time = self.now.replace(second=0, microsecond=0) + timedelta(hours=self.rng.randint(-200, 200))
        serial_date = (time - datetime(1899, 12, 30)) / timedelta(days=1)
        cell, time = self.rng.choice(
            [(serial_date, time), ("", None), ("soon", None), *((f"{time:{spec}}", time) for spec in DATE_FORMATS)]
        )
        for row in rows:
            row[DATE_COLUMN] = cell
        self.scores[run_id] = *self.scores[run_id][:2], time, run_id

    def delete_rows(self):
        run_id, rows = self.choose_run()
        self.rows = [row for row in self.rows if row not in rows]
        self.deleted_runs.append((self.scores.pop(run_id), rows))
        self.close_run(run_id)

    def restore_rows(self):
        if self.deleted_runs:
            score, rows = self.deleted_runs.pop(0)
            self.rows += rows
            self.scores[score[3]] = score


@pytest.mark.parametrize("seed", range(2))
def test_local_boards_match_model(connect, clock, seed):
    model = BoardModel([Store(connect())], clock, Random(seed))
    model.run_steps({model.remove_name: 1, model.clear_boards: 0.2}, 80)


@pytest.mark.parametrize("seed", range(2))
def test_shared_boards_match_model(connect, create_store, clock, seed):
    model = SheetBoardModel([Store(connect()), create_store()], clock, Random(seed))
    edits = {model.edit_name: 1, model.edit_points: 1, model.edit_date: 4, model.delete_rows: 1, model.restore_rows: 1}
    model.run_steps(edits, 80)


def test_points_after_deleted_row_count_in_period_of_latest_win(database, clock):
    store, cache = Store(database), SheetCache(database)
    run = win_rounds(store, start_run(store), 3)
    cache.mark_sent(first_rows := cache.list_unsent_scores(9), [])
    cache.merge("tab", [])
    clock.advance_time(days=7)
    win_rounds(store, run, 2)
    assert store.leaderboards.list_top_entries(BOARD, period=Period.TODAY) == [(1, "Ann", 20)]
    cache.merge("tab", first_rows)
    assert store.leaderboards.list_top_entries(BOARD, period=Period.TODAY) == [(1, "Ann", 50)]


def test_expired_periods_are_purged(connect, clock):
    def list_periods(table):
        with store.database.transaction() as sql:
            return {period for (period,) in sql.execute(f"SELECT period FROM {table}").fetchall()}

    store = Store(connect())
    for number in range(10):
        clock.advance_time(days=1)
        finish_run(store, f"Kid{number}", 20), finish_run(store, "Ann", 10)
    expected = {"2027-01-17 day", "2027-01-17 week", "2027-01-18 day", "2027-01-24 week", "9999-12-31 all"}
    assert list_periods("board_entries") == list_periods("board_counts") == expected
    with store.database.transaction() as sql:
        assert sql.execute("SELECT min(entry_count) FROM board_counts").fetchone() == (1,)


def test_upgrade_fills_current_periods(tmp_path, clock):
    with closing(sqlite3.connect(path := tmp_path / "saved.db", isolation_level=None)) as connection:
        connection.executescript((ROOT / "tests" / "saved" / "format-6.sqlite.sql").read_text("utf-8"))
        connection.execute("UPDATE sheet_scores SET date = '2027-01-04 00:00:00'")
        connection.execute("UPDATE sheet_scores SET date = '2027-01-08 09:00:00' WHERE name = 'Kind'")
    with closing(SQLite(path)) as database:
        board, leaderboards = BOARD._replace(word_list="own"), Store(database).leaderboards
        assert leaderboards.list_top_entries(board, period=Period.TODAY) == [(1, "Kind", 10)]
        assert leaderboards.list_top_entries(board, period=Period.WEEK) == [(1, "Far", 70), (2, "Kind", 10)]
