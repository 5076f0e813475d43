"""Scheduling syncs in a background thread: within Google's quota, with back-off, and never while idle."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy
from math import inf
from time import monotonic, sleep, time
from typing import NamedTuple

from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.sheets.synchronizer import SheetSynchronizer
from wordarcade.storage.errors import SheetError, StoreError
from wordarcade.storage.leaderboard_sync import NullLeaderboardSync
from wordarcade.storage.timestamps import SECONDS_PER_DAY

STARTUP_DELAY_SECONDS = 0.5  # so that importing gspread does not delay the first screen
RATE_WINDOW_SECONDS = 31  # two syncs in each make 8 reads a minute, which leaves some quota for shutdown
CACHE_TTL_SECONDS = 20  # during which `refresh` starts no sync
STALE_NOTICE_SECONDS = 3 * CACHE_TTL_SECONDS  # after which `refresh` reports the age of the scores
BACKOFF_SECONDS = (2, 4, 8, 16, 32, 64, 128, 256)  # after the last, only a run or a refresh causes another attempt
SLOW_RESPONSE_SECONDS = 2.5  # after which a sync is reported as slow


class SyncPolicy(NamedTuple):
    refresh_timeout_seconds: float
    shutdown_timeout_seconds: float
    shutdown_attempts: int
    min_interval_seconds: float = 0  # after another process's sync, so that several servers share one quota
    is_eager: bool = False  # send points as they are won, because the disk is ephemeral
    report_error: Callable[[str], None] | None = None  # to the operator; if None, `refresh` shows errors to the player
    report_recovery: Callable[[], None] = lambda: None  # at the first sync that succeeds after an error
    sync_context: Callable[[], AbstractContextManager[None]] = nullcontext  # entered for each sync


TERMINAL_POLICY = SyncPolicy(
    refresh_timeout_seconds=SLOW_RESPONSE_SECONDS, shutdown_timeout_seconds=SLOW_RESPONSE_SECONDS, shutdown_attempts=1
)
# Heroku gives a dyno 30 s to stop.
SERVER_POLICY = SyncPolicy(
    refresh_timeout_seconds=0, shutdown_timeout_seconds=20, shutdown_attempts=6, min_interval_seconds=8
)


class BackgroundLeaderboardSync(NullLeaderboardSync):
    def __init__(self, synchronizer: SheetSynchronizer, policy: SyncPolicy = TERMINAL_POLICY) -> None:
        self._synchronizer, self._policy = synchronizer, policy
        self._condition = threading.Condition()  # guards the attributes below
        # Open runs that are not deferred. At first, these are the ones that earlier processes left.
        self._suspended_run_ids = synchronizer.cache.list_active_run_ids()
        self._due_at = monotonic() + STARTUP_DELAY_SECONDS  # `inf` if no sync is scheduled
        self._is_read_requested = True  # sync even if there is nothing to send
        self._started_at: float | None = None  # of the sync in progress
        self._recent_start_times = deque([-inf, -inf], maxlen=2)
        self._errors: list[Exception] = []  # since the last success
        self._is_closing = False
        self._thread = threading.Thread(target=self._run_loop, name="sheet", daemon=True)
        self._thread.start()

    def notify_run_suspended(self, run_id: str) -> None:
        with self._condition:
            self._suspended_run_ids.add(run_id)
            self._schedule_sync()

    def notify_score_changed(self) -> None:
        if self._policy.is_eager:
            self._schedule_sync()

    def wait_for_first_read(self, timeout_seconds: float) -> None:
        if not self._synchronizer.cache.load_state().read_at:
            self._request_read(timeout_seconds)

    def refresh(self) -> str:
        error_message = self._request_read(self._policy.refresh_timeout_seconds)
        read_at = self._synchronizer.cache.load_state().read_at
        if not error_message and time() - read_at < STALE_NOTICE_SECONDS:
            return ""
        notice = _format_age_notice(time() - read_at) if read_at else gettext("Shared scores have not been read yet.")
        return notice if self._policy.report_error else f"{notice} {error_message}".strip()

    def close(self) -> None:
        with self._condition:
            self._is_closing = True
            self._condition.notify_all()
        with suppress(StoreError):
            if self._synchronizer.list_unsent_scores():
                self._thread.join(self._policy.shutdown_timeout_seconds)
            if self._policy.report_error and (unsent := self._synchronizer.list_unsent_scores()):
                self._policy.report_error(gettext("Runs not sent to the sheet: {count}.", count=len(unsent)))

    def _request_read(self, timeout_seconds: float) -> str:
        """Schedule a read unless one is recent, and wait until it ends or has run for `timeout_seconds`.

        Return a message if the read is slow or the last one failed, and otherwise an empty string.
        """
        with self._condition:
            now = monotonic()
            if self._started_at is None and (self._errors or now - self._recent_start_times[-1] >= CACHE_TTL_SECONDS):
                self._is_read_requested = True
                self._schedule_sync()
            deadline = (self._started_at or now) + timeout_seconds
            self._condition.wait_for(
                lambda: self._started_at is None and self._get_next_sync_time() > deadline, deadline - now
            )
            if self._started_at and monotonic() - self._started_at > SLOW_RESPONSE_SECONDS * 0.9:
                return gettext("Google Sheets is slow to answer.")
            return str(self._errors[-1]) if self._errors else ""

    def _schedule_sync(self) -> None:
        with self._condition:
            if self._due_at == inf or not self._errors:  # never shorten a back-off
                self._due_at = min(self._due_at, monotonic())
                self._condition.notify_all()

    def _get_next_sync_time(self) -> float:
        return max(self._due_at, self._recent_start_times[0] + RATE_WINDOW_SECONDS)

    def _run_loop(self) -> None:
        while True:
            with self._condition:
                while not self._is_closing and (delay := self._get_next_sync_time() - monotonic()) > 0:
                    self._condition.wait(min(delay, 3600))
                if self._is_closing:
                    break
                is_read_requested, self._is_read_requested = self._is_read_requested, False
                self._due_at, self._started_at = inf, monotonic()
            with self._policy.sync_context():
                self._try_sync(is_read_requested)
            with self._condition:
                self._started_at = None
                self._condition.notify_all()
        self._flush_unsent_scores()

    def _try_sync(self, is_read_requested: bool) -> None:
        has_unsent, started_at = True, monotonic()
        min_interval_seconds = self._policy.min_interval_seconds
        try:
            deferred_run_ids = self._get_deferred_run_ids()
            has_unsent = bool(self._synchronizer.list_unsent_scores(deferred_run_ids))
            if not (has_unsent or is_read_requested):
                return
            summary = self._synchronizer.sync(deferred_run_ids, min_interval_seconds=min_interval_seconds)
            with self._condition:
                if summary:
                    self._recent_start_times.append(started_at)
                    if self._errors:
                        self._policy.report_recovery()
                    self._errors.clear()
                if has_unsent:  # there may be another batch, or this one was postponed for another process
                    self._due_at = min(self._due_at, monotonic() + (0 if summary else min_interval_seconds))
        except Exception as error:  # the thread must survive any error
            self._record_failure(_convert_error(error), started_at, should_retry=has_unsent and _is_retryable(error))

    def _record_failure(self, error: Exception, started_at: float, *, should_retry: bool) -> None:
        if self._policy.report_error and str(error) not in map(str, self._errors):
            self._policy.report_error(str(error))
        with self._condition:
            self._recent_start_times.append(started_at)
            if should_retry and len(self._errors) < len(BACKOFF_SECONDS):
                self._due_at = monotonic() + BACKOFF_SECONDS[len(self._errors)]
            self._errors = [*self._errors[-len(BACKOFF_SECONDS) :], error]

    def _get_deferred_run_ids(self) -> set[str]:
        """Return the runs that are still in play. Deferring them makes an uninterrupted run a single row."""
        with self._condition:
            suspended_run_ids = set(self._suspended_run_ids)
        active_run_ids = self._synchronizer.cache.list_active_run_ids()
        with self._condition:
            self._suspended_run_ids -= suspended_run_ids - active_run_ids  # an inactive run is never deferred
        return set() if self._policy.is_eager else active_run_ids - suspended_run_ids

    def _flush_unsent_scores(self) -> None:
        for _ in range(self._policy.shutdown_attempts):
            try:
                while self._synchronizer.list_unsent_scores():
                    self._synchronizer.sync(is_final=self._policy.is_eager)
                return
            except Exception as error:
                if not _is_retryable(error) or self._policy.shutdown_attempts == 1:
                    return
                sleep(self._policy.shutdown_timeout_seconds / self._policy.shutdown_attempts)


def _is_retryable(error: Exception) -> bool:
    return error.retryable if isinstance(error, SheetError) else isinstance(error, StoreError)


def _convert_error(error: Exception) -> SheetError | StoreError:
    """Return an error that is safe to show, and has no traceback that would keep a sync's rows in memory."""
    if isinstance(error, SheetError | StoreError):
        return copy(error)
    return SheetError(
        gettext_noop("A fault in Word Arcade stopped the sync ({error_type}). Please report this."),
        error_type=type(error).__name__,
    )


def _format_age_notice(seconds: float) -> str:
    if (days := int(seconds // SECONDS_PER_DAY)) >= 1:
        return ngettext("Shared scores are from {count} day ago.", "Shared scores are from {count} days ago.", days)
    if (hours := int(seconds // 3600)) >= 1:
        return ngettext("Shared scores are from {count} hour ago.", "Shared scores are from {count} hours ago.", hours)
    if (minutes := int(seconds // 60)) >= 1:
        return ngettext(
            "Shared scores are from {count} minute ago.", "Shared scores are from {count} minutes ago.", minutes
        )
    return gettext("Shared scores are from less than a minute ago.")
