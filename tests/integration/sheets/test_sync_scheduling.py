"""Batches, intervals between servers, retries, and notices of stale scores."""

import sys
from contextlib import closing

import pytest

from tests.support.runs import BOARD, finish_run, start_run, win_rounds
from tests.support.sheets import get_sheet_rows
from wordarcade.cli.bootstrap import create_sheet_synchronizer, open_leaderboard_sync
from wordarcade.sheets import background_sync, synchronizer
from wordarcade.sheets.background_sync import SERVER_POLICY, BackgroundLeaderboardSync
from wordarcade.sheets.cache import SheetCache
from wordarcade.storage.errors import SheetError
from wordarcade.storage.store import Store


@pytest.mark.parametrize("run_count", [1, 4, 5])
def test_sync_all_sends_every_batch(google, database, monkeypatch, run_count):
    monkeypatch.setattr(synchronizer, "MAX_BATCH_ROWS", 2)
    monkeypatch.setattr(synchronizer, "BATCH_INTERVAL_SECONDS", 0)
    for number in range(run_count):
        finish_run(Store(database), f"Kid{number}", 10)
    assert create_sheet_synchronizer(database).sync_all().sent_count == len(get_sheet_rows(google)[1:]) == run_count


def test_min_interval_applies_only_after_other_process(google, database, monkeypatch):
    now, one, other = 1000, create_sheet_synchronizer(database), create_sheet_synchronizer(database)
    for module in ("synchronizer", "cache"):
        monkeypatch.setattr(f"wordarcade.sheets.{module}.time", lambda: now)
    assert one.sync(min_interval_seconds=8) and one.sync(min_interval_seconds=8)
    now += 7
    assert other.sync(min_interval_seconds=8) is None
    now += 2
    assert other.sync(min_interval_seconds=8)


class FailingSynchronizer(synchronizer.SheetSynchronizer):
    """Count the calls of `sync`, which always fails."""

    def __init__(self, database, retryable=False):
        super().__init__(database, bytes, "")
        self.attempt_count, self.retryable = 0, retryable

    def sync(self, *_, **__):
        self.attempt_count += 1
        raise SheetError("The spreadsheet is read-only.", retryable=self.retryable)


@pytest.mark.parametrize(
    ("age", "expected"),
    [
        (5, ""),
        (90, "Shared scores are from 1 minute ago."),
        (3 * 3600, "Shared scores are from 3 hours ago."),
        (2 * 86_400, "Shared scores are from 2 days ago."),
    ],
)
def test_refresh_reports_stale_age(database, monkeypatch, age, expected):
    with database.transaction("write") as sql:
        sql.execute("UPDATE sheet SET read_at = 1000")
    monkeypatch.setattr(background_sync, "time", lambda: 1000 + age)
    leaderboard = BackgroundLeaderboardSync(FailingSynchronizer(database), SERVER_POLICY)
    leaderboard.close()  # so that no read intervenes
    assert leaderboard.refresh() == expected


def test_refresh_reports_error_and_retries(database, monkeypatch):
    monkeypatch.setattr(background_sync, "STARTUP_DELAY_SECONDS", 0)
    failing_synchronizer = FailingSynchronizer(database)
    with closing(BackgroundLeaderboardSync(failing_synchronizer)) as leaderboard:
        assert leaderboard.refresh() == "Shared scores have not been read yet. The spreadsheet is read-only."
        leaderboard.refresh()
        assert failing_synchronizer.attempt_count == 2


def test_deleted_offered_score_is_not_resent(database):
    store, cache = Store(database), SheetCache(database)
    cache.merge("tab", [])
    finish_run(store, "Ann", 10)
    cache.mark_offered(scores := cache.list_unsent_scores(10))
    cache.merge("tab", scores)
    assert cache.list_unsent_scores(10) == []
    cache.merge("tab", [])
    assert (cache.list_unsent_scores(10), store.leaderboards.list_top_entries(BOARD)) == ([], [])


def test_sync_lock_timeout(database, monkeypatch):
    monkeypatch.setattr(synchronizer, "LOCK_TIMEOUT_SECONDS", 0.05)
    with database.try_sync_lock(), pytest.raises(SheetError, match="Another Word Arcade"):
        synchronizer.SheetSynchronizer(database, bytes, "").sync()


def test_earlier_row_does_not_confirm_later_points(database):
    store, cache = Store(database), SheetCache(database)
    cache.merge("tab", [])
    run = win_rounds(store, start_run(store))
    cache.mark_sent(earlier := cache.list_unsent_scores(10), {})
    win_rounds(store, run)
    cache.mark_offered(cache.list_unsent_scores(10))
    cache.merge("tab", earlier)
    assert [score.points for score in cache.list_unsent_scores(10)] == [20]


@pytest.mark.parametrize(("retryable", "expected_attempts"), [(True, SERVER_POLICY.shutdown_attempts), (False, 1)])
def test_shutdown_retries_only_retryable_errors(database, monkeypatch, retryable, expected_attempts):
    monkeypatch.setattr(background_sync, "STARTUP_DELAY_SECONDS", 3600)
    monkeypatch.setattr(background_sync, "sleep", lambda _: None)
    finish_run(Store(database), "Ann", 10)
    failing_synchronizer = FailingSynchronizer(database, retryable)
    BackgroundLeaderboardSync(failing_synchronizer, SERVER_POLICY).close()
    assert failing_synchronizer.attempt_count == expected_attempts


def test_server_sync_reduces_switch_interval(google, database, monkeypatch):
    switch_intervals, default_interval = [], sys.getswitchinterval()
    monkeypatch.setattr(SheetCache, "merge", lambda *_: switch_intervals.append(sys.getswitchinterval()))
    with closing(open_leaderboard_sync(database, server=True)) as leaderboard:
        leaderboard.wait_for_first_read(timeout_seconds=30)
    assert max(switch_intervals) < 0.001 < default_interval == sys.getswitchinterval()
