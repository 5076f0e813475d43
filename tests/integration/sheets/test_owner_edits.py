"""Edits that the owner makes to the sheet while runs are in progress."""

import os
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support.runs import BOARD, finish_run, start_run, win_rounds
from tests.support.sheets import get_sheet_rows, sync_store
from wordarcade.cli.commands.list_options import get_list_name
from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.errors import ValidationError
from wordarcade.core.names import parse_player_name
from wordarcade.core.runs import Board, RunScore
from wordarcade.sheets.cache import SheetCache
from wordarcade.sheets.cells import HEADER, MAX_POINTS, TAB_TITLE, SheetLayout, parse_scores
from wordarcade.storage.errors import SheetError
from wordarcade.storage.store import Store


@pytest.fixture
def store(google, connect):
    return Store(connect())


def get_board(store):
    return [(name, points) for _, name, points in store.leaderboards.list_top_entries(BOARD, 100)]


def test_ties_rank_by_time_on_every_store(store, create_store):
    runs = [start_run(store, f"Kid{number}") for number in range(6)]
    finished = [win_rounds(store, run, 2) for run in reversed(runs)]
    store.save_run(finished[0].end_run())  # stopping later changes nothing
    expected = [(f"Kid{number}", 20) for number in range(5, -1, -1)]
    assert get_board(store) == expected
    sync_store(store), sync_store(new_store := create_store())
    assert get_board(store) == get_board(new_store) == expected


def test_reverted_edit_does_not_cap_run(google, store):
    run = win_rounds(store, start_run(store))
    sync_store(store)
    get_sheet_rows(google)[1][1] = 100
    sync_store(store)
    run = win_rounds(store, run)
    sync_store(store)
    assert get_board(store) == [("Ann", 100)]
    get_sheet_rows(google)[1][1] = 10
    sync_store(store)
    assert get_board(store) == [("Ann", 20)]
    win_rounds(store, run, 3)
    sync_store(store)
    assert get_board(store) == [("Ann", 50)]


def test_deleted_and_restored_points(google, store):
    run = win_rounds(store, start_run(store))
    sync_store(store)
    deleted = get_sheet_rows(google).pop()
    sync_store(store)
    assert get_board(store) == []
    win_rounds(store, run, 5)
    assert get_board(store) == [("Ann", 50)]
    sync_store(store)
    assert get_board(store) == [("Ann", 50)]
    assert len(store.list_device_results(run.key.player.device, "solo")) == 6
    get_sheet_rows(google).append(deleted)
    sync_store(store)
    assert get_board(store) == [("Ann", 60)]


def test_restored_row_keeps_edited_name(google, store, create_store):
    run, deleted = start_run(store, "Rude"), []
    for round_count in (1, 5):
        run = win_rounds(store, run, round_count)
        sync_store(store)
        deleted.append(get_sheet_rows(google).pop())
        sync_store(store)
    run = win_rounds(store, run, 2)
    sync_store(store)
    get_sheet_rows(google)[1][0] = "Kind"
    get_sheet_rows(google).append(deleted[0])
    sync_store(store), sync_store(new_store := create_store())
    assert get_board(store) == get_board(new_store) == [("Kind", 30)]
    win_rounds(store, run)
    assert get_board(store) == [("Kind", 40)]


@pytest.mark.parametrize("copied", [False, True])
def test_corrected_points_are_copied_to_new_tab(google, store, copied):
    finish_run(store, "Ann", 90)
    sync_store(store)
    get_sheet_rows(google)[1][1] = 10
    old = get_sheet_rows(google)
    google.book.rename_tab(TAB_TITLE, "Autumn")
    if copied:
        google.book.add_tab(TAB_TITLE, old)
    sync_store(store), sync_store(store)
    assert (
        [row[:2] for row in get_sheet_rows(google)[1:]] == [list(entry) for entry in get_board(store)] == [["Ann", 10]]
    )


def test_edited_name_survives_tab_deletion(google, store):
    run = win_rounds(store, start_run(store, "Rude"))
    sync_store(store)
    get_sheet_rows(google)[1][0] = "Kind\x1b[2J"
    win_rounds(store, run)
    sync_store(store)
    del google.book.tabs[TAB_TITLE]
    sync_store(store)
    assert [row[:2] for row in get_sheet_rows(google)[1:]] == [["Kind[2J", 20]]


def test_edits_survive_tab_rename(google, store):
    finish_run(store, "Gone", 10), finish_run(store, "Rude", 20)
    sync_store(store)
    del get_sheet_rows(google)[1]
    get_sheet_rows(google)[1][0] = "Kind"
    google.book.rename_tab(TAB_TITLE, "Autumn")
    sync_store(store)
    assert get_board(store) == [("Kind", 20)]
    assert [row[:2] for row in get_sheet_rows(google)[1:]] == [["Kind", 20]]


def test_reused_tab_deletes_nothing(google, store):
    finish_run(store, "Ann", 10)
    sync_store(store)
    get_sheet_rows(google)[:] = [["Seating plan"]]
    google.book.rename_tab(TAB_TITLE, "Seats")
    sync_store(store)
    assert get_board(store) == [("Ann", 10)]


def test_shifted_row_is_not_resent(google, store, create_store):
    sync_store(store)
    google.book.tabs[TAB_TITLE].drift = 3
    finish_run(store, "Ann", 10)
    sync_store(store), sync_store(store), sync_store(new_store := create_store())
    assert get_board(store) == get_board(new_store) == [("Ann", 10)]
    assert len(get_sheet_rows(google)) == 2


def test_shifted_row_deletion_is_ignored(google, store):
    sync_store(store)
    google.book.tabs[TAB_TITLE].drift = 3
    finish_run(store, "Ann", 10)
    sync_store(store)
    get_sheet_rows(google).pop()  # as when the owner clears the columns beside the table
    sync_store(store)
    assert get_board(store) == [("Ann", 10)]


def test_blank_response_is_not_empty_tab(google, store):
    finish_run(store, "Ann", 10)
    sync_store(store)
    faults = ["blank", None]
    google.fault = lambda kind: faults.pop() if kind == "read" and faults else None
    with pytest.raises(SheetError):
        sync_store(store)
    assert get_board(store) == [("Ann", 10)]


def test_merge_respects_sqlite_variable_limit(database):
    with database.transaction() as connection:
        connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    SheetCache(database).merge("tab", [RunScore(f"r{n}", BOARD.key, f"p{n}", 10, "") for n in range(2500)])
    assert len(Store(database).leaderboards.list_top_entries(BOARD, 5000)) == 2500


def is_name(text):
    with suppress(ValidationError):
        return parse_player_name(text) == text


@settings(derandomize=True, max_examples=300)
@example("Ann", 10, "word-ladder", "hard", "(built-in)")
@example("Ann", 10, "spelling_bee2", "easy", "(Built-in) (own)")
@given(
    name=st.text(min_size=3, max_size=10).filter(is_name),
    points=st.integers(1, MAX_POINTS),
    game=st.from_regex("[a-z][a-z0-9_-]*", fullmatch=True),
    difficulty=st.sampled_from(DIFFICULTIES),
    stem=st.none() | st.text(st.characters(exclude_characters="/\0"), max_size=250),
)
def test_row_round_trip(name, points, game, difficulty, stem):
    word_list = get_list_name(None if stem is None else Path(f"{stem}.txt"))
    score = RunScore("r" + "0" * 22, Board(game, difficulty, word_list).key, name, points, "2027-01-02 11:30:00.000123")
    assert parse_scores([HEADER, SheetLayout().build_row(score)], SheetLayout()) == {score.id: score}


@dataclass(eq=False)
class ModelRun:
    """A run in the model. `deleted_points` and `synced_points` are prefixes of its points."""

    run: object
    store: Store
    name: str
    deleted_points: int = 0
    synced_points: int = 0
    time_by_total: dict = field(default_factory=dict)  # the clock value at each point total


class SheetModel:
    """Applies each operation to the real stores and the fake sheet, and to a reference model.

    `tab` maps each run to its segments of points in the sheet, as `{start: (end, name)}`.
    """

    def __init__(self, google, stores, rng):
        self.google, self.stores, self.rng = google, stores, rng
        self.runs, self.tab, self.deleted_rows, self.clock = [], {}, [], 0
        self.last_read = dict.fromkeys(stores, self.tab)

    def get_run_rows(self, model_run):
        return [row for row in get_sheet_rows(self.google) if row[6].startswith(model_run.run.id)]

    def choose_synced_run(self):
        return self.rng.choice(list(self.tab)) if self.tab else None

    def win_round(self, model_run=None):
        if not model_run and (len(self.runs) < 3 or self.rng.random() < 0.2):
            name, store = f"Kid{len(self.runs)}", self.rng.choice(self.stores)
            self.runs.append(model_run := ModelRun(start_run(store, name), store, name))
        model_run = model_run or self.rng.choice(self.runs)
        model_run.run = win_rounds(model_run.store, model_run.run)
        model_run.time_by_total[model_run.run.points] = self.clock

    def sync(self, store=None, fault=None):
        store = store or self.rng.choice(self.stores)
        # A sync with a new tab makes extra writes, so it gets no fault.
        is_tab_current = TAB_TITLE in self.google.book.tabs and self.last_read[store] is self.tab
        kind, failure = fault if fault and is_tab_current else (None, None)
        self.google.fault = lambda request_kind: failure if request_kind == kind else None
        with suppress(SheetError):
            sync_store(store)
        if kind == "read":
            return
        for model_run in (model_run for model_run in self.runs if model_run.store is store):
            segments = self.last_read[store].get(model_run, {})
            model_run.name = segments[max(segments)][1] if segments else model_run.name
            if model_run.deleted_points in segments:
                model_run.synced_points = segments[model_run.deleted_points][0]
            else:
                model_run.deleted_points = model_run.synced_points
            if model_run.run.points > model_run.synced_points and failure != "502":
                segments = {**segments, model_run.deleted_points: (model_run.run.points, model_run.name)}
                model_run.synced_points = model_run.synced_points if failure == "lost" else model_run.run.points
            if segments:
                self.tab[model_run] = segments
        self.last_read[store] = self.tab

    def sync_with_fault(self):
        self.sync(fault=self.rng.choice([("write", "lost"), ("write", "lost"), ("write", "502"), ("read", "502")]))

    def delete(self):
        if model_run := self.choose_synced_run():
            self.deleted_rows.append((model_run, self.tab.pop(model_run), deleted := self.get_run_rows(model_run)))
            get_sheet_rows(self.google)[:] = [row for row in get_sheet_rows(self.google) if row not in deleted]

    def restore(self):
        if self.deleted_rows:
            model_run, segments, deleted = self.deleted_rows.pop(self.rng.randrange(len(self.deleted_rows)))
            if segments.keys().isdisjoint(self.tab.get(model_run, {})):
                self.tab[model_run] = {**segments, **self.tab.get(model_run, {})}
                get_sheet_rows(self.google).extend(deleted)

    def rename(self):
        if model_run := self.choose_synced_run():
            self.tab[model_run] = {start: (end, f"New{self.clock}") for start, (end, _) in self.tab[model_run].items()}
            for row in self.get_run_rows(model_run):
                row[0] = f"New{self.clock}"

    def edit_and_revert_points(self):
        if model_run := self.choose_synced_run():
            row = self.get_run_rows(model_run)[0]
            points, row[1] = row[1], 9999
            self.win_round(model_run)
            self.sync(model_run.store)
            row[1] = points

    def rename_tab(self):
        if TAB_TITLE in self.google.book.tabs:
            self.google.book.rename_tab(TAB_TITLE, f"Term {self.clock}")
            self.tab, self.deleted_rows = {}, []

    def get_board(self):
        entries = []
        for model_run, segments in self.tab.items():
            words = {total for start, (end, _) in segments.items() for total in range(start + 10, end + 1, 10)}
            end, name = segments[max(segments)]
            entries.append((-10 * len(words), model_run.time_by_total[end], name))
        return [(name, -points) for points, _, name in sorted(entries)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 6))))
def test_two_stores_match_model(google, create_store, seed):
    google.quota, rng = 10_000, Random(seed)
    model = SheetModel(google, [create_store(), create_store()], rng)
    steps = {model.win_round: 10, model.sync: 4, model.sync_with_fault: 4, model.delete: 3, model.restore: 2}
    steps |= {model.rename: 1, model.edit_and_revert_points: 1, model.rename_tab: 0.5}
    for model.clock in range(120):
        rng.choices(list(steps), list(steps.values()))[0]()
    for store in model.stores * 2:
        model.sync(store)
    assert model.get_board()
    assert [get_board(store) for store in model.stores] == [model.get_board()] * 2
