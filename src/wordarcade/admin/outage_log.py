"""Logging each outage of a server's database or sheet once, and its recovery once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic
from typing import Any

from wordarcade.i18n import SOURCE_LOCALE, use_locale
from wordarcade.storage.database import AccessMode, Database, Transaction
from wordarcade.storage.errors import StoreError, TransactionConflictError

QUIET_PERIOD_SECONDS = 3  # without a failure before recovery is logged, since a lock may fail only some transactions

logger = logging.getLogger("wordarcade")


def log_sheet_error(message: str) -> None:
    logger.error("Sheet sync failed: %s", message)


def log_sheet_recovery() -> None:
    logger.info("Sheet sync recovered")


class OutageLoggingDatabase:
    """A proxy for a `Database`. After a failed write, only a successful write counts as a recovery."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, Lock()
        self._failure_count = 0  # of the current outage
        self._has_failed_write = False
        self._started_at = self._failed_at = 0.0
        self._succeeded_at: float | None = None  # the first time since `_failed_at`

    def __getattr__(self, name: str) -> Any:
        return getattr(self._database, name)

    @contextmanager
    def transaction(self, access: AccessMode = "read", *, durable: bool = False) -> Iterator[Transaction]:
        try:
            with self._database.transaction(access, durable=durable) as sql:
                yield sql
        except TransactionConflictError:  # it is retried
            raise
        except StoreError as error:
            self._record_failure(error, is_write=access != "read")
            raise
        if self._failure_count:
            self._record_success(is_write=access != "read")

    def _record_failure(self, error: StoreError, *, is_write: bool) -> None:
        with self._lock:
            self._failed_at, self._succeeded_at = monotonic(), None
            if not self._failure_count:
                self._started_at, self._has_failed_write = self._failed_at, False
                with use_locale(SOURCE_LOCALE):  # and not the locale of the player who met the error
                    logger.error("Database outage: %s", str(error))
            self._failure_count += 1
            self._has_failed_write |= is_write

    def _record_success(self, *, is_write: bool) -> None:
        with self._lock:
            if self._succeeded_at is None and (is_write or not self._has_failed_write):
                self._succeeded_at = monotonic()
            is_quiet = monotonic() - self._failed_at >= QUIET_PERIOD_SECONDS
            if self._failure_count and self._succeeded_at is not None and is_quiet:
                seconds = self._succeeded_at - self._started_at
                logger.info("Database recovered after %.0f s; failed transactions: %d", seconds, self._failure_count)
                self._failure_count = 0
