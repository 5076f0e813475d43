"""One sync with the sheet: read it, apply the owner's edits locally, and append the unsent scores."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from time import monotonic, sleep, time
from typing import NamedTuple

from wordarcade.core.runs import RunScore
from wordarcade.i18n import gettext_noop
from wordarcade.sheets.cache import SheetCache
from wordarcade.storage.database import Database
from wordarcade.storage.errors import SheetError
lazy from wordarcade.sheets.cells import UNDATED
lazy from wordarcade.sheets.google import SheetRepository, TabSnapshot
lazy from wordarcade.sheets.legacy_import import parse_legacy_scores

MAX_BATCH_ROWS = 10_000  # in one request; `TabSnapshot.take_batch` also limits its bytes
BATCH_INTERVAL_SECONDS = 13  # between the batches of `sync_all`, to stay within the quota
LOCK_TIMEOUT_SECONDS = 30  # for another process's sync


class SyncSummary(NamedTuple):
    sent_count: int
    read_count: int


class ImportSummary(NamedTuple):
    found_count: int
    added_count: int
    skipped_row_count: int  # without a name and a score


class SheetSynchronizer:
    """Synchronize a database with a spreadsheet, in the calling thread. Methods raise SheetError or StoreError."""

    def __init__(self, database: Database, load_credentials: Callable[[], bytes], sheet: str) -> None:
        """`load_credentials` returns a service account's JSON key. `sheet` is a URL, a key or a title."""
        self.cache = SheetCache(database)
        self._database, self._load_credentials, self._sheet = database, load_credentials, sheet
        self._last_tab: TabSnapshot | None = None  # without its scores
        self._attempted_at = 0
        self._was_batch_full = False  # the last `sync` reached a size limit, so more scores may be unsent

    @cached_property
    def spreadsheet(self) -> SheetRepository:
        """The repository, created without any request. An unreadable key or an unusable URL raises SheetError."""
        return SheetRepository(self._load_credentials, self._sheet)

    def list_unsent_scores(self, deferred_run_ids: Collection[str] = ()) -> list[RunScore]:
        """Return the next batch, excluding `deferred_run_ids`."""
        return self.cache.list_unsent_scores(MAX_BATCH_ROWS, deferred_run_ids)

    def sync(
        self, deferred_run_ids: Collection[str] = (), *, min_interval_seconds: float = 0, is_final: bool = False
    ) -> SyncSummary | None:
        """Read the sheet and append one batch. Return None if another process synced within `min_interval_seconds`.

        Reading first prevents a duplicate row after a lost response. If `is_final` and the read quota is exhausted,
        the read is skipped: a duplicate row, which counts once, is better than a lost one.
        """
        with acquire_sync_lock(self._database):
            attempted_at = self.cache.load_state().attempted_at
            if attempted_at != self._attempted_at and 0 <= time() - attempted_at < min_interval_seconds:
                return None
            self._attempted_at = self.cache.record_attempt()
            if is_final and self._last_tab and self.spreadsheet.client.count_remaining_requests("read") < 2:
                tab = self._last_tab
            else:
                tab = self._read_tab()
            unsent = self.list_unsent_scores(deferred_run_ids)
            is_truncated = len(unsent) == MAX_BATCH_ROWS
            if present := [score for score in unsent if _has_score(tab, score)]:
                self.cache.mark_sent(present, tab.scores.values())
                unsent = [score for score in unsent if not _has_score(tab, score)]
            batch = tab.take_batch(unsent)
            self._was_batch_full = is_truncated or len(batch) < len(unsent)
            if batch:
                self.cache.mark_offered(batch)
                if self.spreadsheet.append_scores(tab, batch):  # misaligned rows are confirmed only by the next read
                    self.cache.mark_sent(batch, tab.scores.values())
            return SyncSummary(len(batch), len(tab.scores))

    def sync_all(self) -> SyncSummary:
        """Send every batch. If there is none, make an empty write to detect a read-only sheet."""
        summaries = [self.sync() or SyncSummary(0, 0)]
        while self._was_batch_full:
            sleep(BATCH_INTERVAL_SECONDS)
            summaries.append(self.sync() or SyncSummary(0, 0))
        sent_count = sum(summary.sent_count for summary in summaries)
        if not sent_count:
            self.spreadsheet.check_writable()
        return SyncSummary(sent_count, summaries[0].read_count)

    def import_tab(self, title: str) -> ImportSummary:
        """Copy the scores of another hangman game's tab to the game's tab. Repeating this adds nothing."""
        with acquire_sync_lock(self._database):
            legacy_scores, skipped_row_count = parse_legacy_scores(self.spreadsheet.read_legacy_tab(title))
            tab = self._read_tab()
            new_scores = [score for score in legacy_scores if score.id not in tab.scores]
            self.cache.merge(tab.address, self._append_scores(tab, new_scores).scores.values())
            return ImportSummary(len(legacy_scores), len(new_scores), skipped_row_count)

    def _read_tab(self) -> TabSnapshot:
        """Read the game's tab and merge it into the cache. A new tab is first populated with the local runs' rows."""
        last_address = self.cache.load_state().tab_address
        *renamed_tabs, tab = self.spreadsheet.read_game_tabs(last_address)
        for renamed_tab in renamed_tabs:
            self.cache.merge(renamed_tab.address, renamed_tab.scores.values())
        if tab.address != last_address:
            points_by_id = {row.id: row.points for row in tab.scores.values()}
            missing_rows = [row for row in self.cache.list_local_rows() if row.points > points_by_id.get(row.id, 0)]
            tab = self._append_scores(tab, missing_rows)
        self.cache.merge(tab.address, tab.scores.values())
        self._last_tab = tab._replace(scores={})
        return tab

    def _append_scores(self, tab: TabSnapshot, scores: Sequence[RunScore]) -> TabSnapshot:
        """Append `scores` in as many requests as they need, and return the updated snapshot."""
        while batch := tab.take_batch(scores[:MAX_BATCH_ROWS]):
            self.spreadsheet.append_scores(tab, batch)
            tab, scores = tab.with_scores(batch), scores[len(batch) :]
        return tab


def _has_score(tab: TabSnapshot, score: RunScore) -> bool:
    """Return whether `tab` has `score` or a later state of its run, as it does after a restore of an older backup."""
    row = tab.scores.get(score.id)
    return row is not None and row.points >= score.points and score.achieved_at <= row.achieved_at != UNDATED


@contextmanager
def acquire_sync_lock(database: Database) -> Iterator[None]:
    """Wait for any other process's sync. Raise SheetError after `LOCK_TIMEOUT_SECONDS`."""
    deadline = monotonic() + LOCK_TIMEOUT_SECONDS
    while monotonic() < deadline:
        with database.try_sync_lock() as is_acquired:
            if is_acquired:
                yield
                return
        sleep(0.1)
    raise SheetError(
        gettext_noop("Another Word Arcade is exchanging these scores: try again in a minute."), retryable=True
    )
