"""The SQLite back end."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from copy import copy
from pathlib import Path
from time import monotonic
from typing import Any

from wordarcade.i18n import gettext_noop
from wordarcade.storage.circuit_breaker import CircuitBreaker
from wordarcade.storage.database import AccessMode, Transaction
from wordarcade.storage.errors import DatabaseCorruptError, DatabaseTimeoutError, DatabaseUnwritableError, StoreError
from wordarcade.storage.migrations import get_schema_version, migrate
from wordarcade.storage.wal import IdleCheckpointer, flush_file
lazy from wordarcade.storage import jobs
lazy from wordarcade.storage.backup import create_backup

MIGRATION_TIMEOUT_SECONDS = 60  # for another process that is copying and upgrading the database
LOCK_POLL_SECONDS = 0.002  # of a batch that waits for the write lock
BATCH_PRIORITY_SECONDS = 0.1  # for which a thread lets such a batch go first

_SQLITE_ERRORS = sqlite3.DatabaseError, OSError, UnicodeDecodeError  # a corrupt schema can raise the last

CORRUPT_MESSAGE = gettext_noop(
    "{path} is damaged, or is not a Word Arcade database. "
    "Move it away to start afresh, or set WORD_ARCADE_HOME to another folder."
)
UNWRITABLE_MESSAGE = gettext_noop(
    "{path} cannot be written. "
    "Check its permissions and the space on the disk, or set WORD_ARCADE_HOME to another folder."
)
DISK_FULL_MESSAGE = gettext_noop(
    "{path} cannot be written: the disk is full. Free some space, or set WORD_ARCADE_HOME to another folder."
)
LOCKED_MESSAGE = gettext_noop("{path} is locked by another program. Close that and try again.")
_BACKUP_FAILED_MESSAGE = gettext_noop(
    "{path} was not upgraded, because a copy could not be saved beside it ({reason}). "
    "Check the space on the disk and the permissions of {directory}."
)
_QUERY_FAILED_MESSAGE = gettext_noop("{path} is sound, but refused a request: {reason}. Please report this.")


class _Connection(sqlite3.Connection):
    """A `Transaction`, while one is open."""

    def require_row(self, sql: str, values: Sequence[Any], create_error: Callable[[], Exception]) -> None:
        cursor = self.execute(sql, values)
        if not (cursor.fetchall() if cursor.description else cursor.rowcount):
            raise create_error()

    def acquire_lock(self, name: str) -> None:
        """Do nothing, since only one transaction writes at a time."""


def _open_connection(path: Path, busy_timeout_seconds: float) -> _Connection:
    connection = _Connection(path, timeout=busy_timeout_seconds, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA fullfsync = ON")  # affects only macOS
    return connection


class _LockedConnection:
    """A connection, and the lock that a thread must hold to use it."""

    def __init__(self, path: Path, busy_timeout_seconds: float) -> None:
        self.lock = threading.Lock()
        self.connection = _open_connection(path, busy_timeout_seconds)

    def close(self) -> None:
        with self.lock:
            self.connection.close()


class SQLite:
    """A `Database` in one file, in WAL mode."""

    list_tables_query = "SELECT name FROM sqlite_master WHERE type = 'table'"

    def __init__(self, path: Path, busy_timeout_seconds: float = 10) -> None:
        """Open or create the file, and migrate it. A write waits `busy_timeout_seconds` for another process's lock."""
        self.name, self._busy_timeout_seconds = str(path), busy_timeout_seconds
        self.backup_path: Path | None = None
        self._circuit_breaker = CircuitBreaker()
        self._checkpointer: IdleCheckpointer | None = None
        self._group_commit: _GroupCommit | None = None
        with self._translate_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = _LockedConnection(path, busy_timeout_seconds)
            self._reader = _LockedConnection(path, busy_timeout_seconds)  # so that a long read blocks no write
        try:
            self._initialize()
        except StoreError:
            self.close()
            raise

    def _initialize(self) -> None:
        with self.transaction() as sql:  # another program's database must be rejected before any write
            if not get_schema_version(self, sql) and sql.execute(self.list_tables_query).fetchone():
                raise DatabaseCorruptError(CORRUPT_MESSAGE, path=self.name)
            # SQLite follows symbolic links, and keeps the WAL beside their target.
            (path_bytes,) = sql.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list").fetchone()
            self._real_path = Path(os.fsdecode(path_bytes))
        writer = self._writer.connection
        with suppress(sqlite3.OperationalError):  # of concurrent processes one succeeds, and the mode is persistent
            writer.execute("PRAGMA journal_mode = WAL")
        with self._translate_errors():
            writer.execute("PRAGMA synchronous = NORMAL")  # a commit survives a kill, and needs no fsync
            writer.execute("PRAGMA wal_autocheckpoint = 4000")  # in pages; high, since a checkpoint delays writes
        self._set_busy_timeout(MIGRATION_TIMEOUT_SECONDS)
        migrate(self, self._create_backup)
        self._set_busy_timeout(self._busy_timeout_seconds)
        with self._translate_errors():
            self._checkpointer = IdleCheckpointer(_open_connection(self._real_path, busy_timeout_seconds=0))

    def _set_busy_timeout(self, seconds: float) -> None:
        self._writer.connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _create_backup(self, schema_version: int) -> None:
        try:
            self.backup_path = create_backup(self._reader.connection, self._real_path, schema_version)
        except (sqlite3.OperationalError, OSError) as error:
            raise DatabaseUnwritableError(
                _BACKUP_FAILED_MESSAGE, path=self.name, reason=str(error), directory=self._real_path.parent
            ) from error

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except _SQLITE_ERRORS as error:
            raise self._convert_error(error) from error

    def _convert_error(self, error: Exception) -> StoreError:
        """Classify `error`, by an integrity check if its code is inconclusive. A busy timeout opens the breaker."""
        if isinstance(error, OSError):
            return DatabaseUnwritableError(UNWRITABLE_MESSAGE, path=self.name)
        match _get_result_code(error):
            case sqlite3.SQLITE_BUSY:
                return self._circuit_breaker.open(DatabaseTimeoutError(LOCKED_MESSAGE, path=self.name))
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return DatabaseCorruptError(CORRUPT_MESSAGE, path=self.name)
            case sqlite3.SQLITE_FULL:
                return DatabaseUnwritableError(DISK_FULL_MESSAGE, path=self.name)
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR:
                return DatabaseUnwritableError(UNWRITABLE_MESSAGE, path=self.name)
        is_decoding_error = isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode")
        if is_decoding_error or not self._is_intact():
            return DatabaseCorruptError(CORRUPT_MESSAGE, path=self.name)
        return StoreError(_QUERY_FAILED_MESSAGE, path=self.name, reason=str(error))

    def _is_intact(self) -> bool:
        try:
            with closing(sqlite3.connect(self.name)) as connection:
                return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError, UnicodeDecodeError:
            return False

    def check_integrity(self) -> None:
        if not self._is_intact():
            raise DatabaseCorruptError(CORRUPT_MESSAGE, path=self.name)

    def transaction(self, access: AccessMode = "read", *, durable: bool = False) -> AbstractContextManager[Transaction]:
        group_commit = self._group_commit
        if group_commit and jobs.is_in_job():
            if access == "read":
                return self._open_transaction(group_commit.reader, "BEGIN")
            return group_commit.open_savepoint(durable)
        if access == "read":
            return self._open_transaction(self._reader, "BEGIN")
        if group_commit:
            group_commit.is_unblocked.wait(BATCH_PRIORITY_SECONDS)
        return self._open_transaction(self._writer, "BEGIN IMMEDIATE", durable=durable)

    @contextmanager
    def _open_transaction(
        self, locked_connection: _LockedConnection, begin_statement: str, *, durable: bool = False
    ) -> Iterator[Transaction]:
        with locked_connection.lock, self._translate_errors(), locked_connection.connection as sql:
            self._circuit_breaker.raise_if_open()
            sql.execute(begin_statement)
            yield sql
        if durable:
            self._flush_wal()

    def enable_group_commit(self) -> None:
        with self._translate_errors():
            self._group_commit = _GroupCommit(self)

    def _flush_wal(self) -> None:
        """Do what `synchronous = FULL` does, but outside the write lock, so that other writers do not wait for it."""
        with self._translate_errors(), suppress(FileNotFoundError):  # without a WAL, each commit is already flushed
            flush_file(Path(f"{self._real_path}-wal"))

    @contextmanager
    def try_sync_lock(self) -> Iterator[bool]:
        # An empty second database serves as a file lock that works on every platform.
        with self._translate_errors():
            connection = sqlite3.connect(f"{self._real_path}-sync", timeout=0, isolation_level=None)
        with closing(connection):
            with suppress(sqlite3.OperationalError):
                connection.execute("BEGIN IMMEDIATE")
            yield connection.in_transaction

    def close(self) -> None:
        if self._checkpointer:
            self._checkpointer.close()
        if self._group_commit:
            self._group_commit.reader.close()
        self._reader.close()
        self._writer.close()


class _GroupCommit:
    """Runs the writes of all waiting jobs as savepoints of one transaction.

    Statements run on the event loop, since handing them to a thread would cost more than they do. A thread commits,
    and releases the write lock. So the event loop never holds that lock while it waits.
    """

    def __init__(self, database: SQLite) -> None:
        self._database, self._connection = database, database._writer.connection
        self.reader = _LockedConnection(database._real_path, database._busy_timeout_seconds)  # which no thread holds
        self.is_unblocked = threading.Event()  # clear while a batch waits for the write lock
        self.is_unblocked.set()
        self._commits = jobs.BatchQueue(self._run_batch)
        self._flushes = jobs.BatchQueue[None](lambda _: jobs.wait_for_thread(database._flush_wal))
        self._last_error = StoreError("The batch's transaction was rolled back.")

    @contextmanager
    def open_savepoint(self, durable: bool) -> Iterator[Transaction]:
        self._commits.submit_item(jobs.get_current_job())  # `_run_batch` resumes the job early
        try:
            self._connection.execute("SAVEPOINT job")
            yield self._connection
            self._connection.execute("RELEASE job")
        except BaseException as error:
            if self._connection.in_transaction:
                self._connection.execute("ROLLBACK TO job")
            if isinstance(error, _SQLITE_ERRORS):
                self._last_error = self._database._convert_error(error)
                raise copy(self._last_error) from error
            raise
        finally:
            self._commits.wait_for_batch()  # even after a conflict, whose cause must be visible to the next read
        if durable:
            self._flushes.submit_item(None)

    def _run_batch(self, waiting_jobs: list[jobs.Job]) -> None:
        self._wait_for_write_lock()
        for job in waiting_jobs:
            job.resume()
            if not self._connection.in_transaction:  # SQLite has rolled back all of it, as for a full disk
                self._database._writer.lock.release()
                raise self._last_error
        jobs.wait_for_thread(self._commit_batch)

    def _wait_for_write_lock(self) -> None:
        database = self._database
        database._circuit_breaker.raise_if_open()
        deadline = monotonic() + database._busy_timeout_seconds
        try:
            while not self._try_begin_batch():
                if monotonic() > deadline:
                    raise database._circuit_breaker.open(DatabaseTimeoutError(LOCKED_MESSAGE, path=database.name))
                self.is_unblocked.clear()
                jobs.sleep_in_job(LOCK_POLL_SECONDS)
        finally:
            self.is_unblocked.set()

    def _try_begin_batch(self) -> bool:
        """Return False if a thread or another process has the write lock."""
        database = self._database
        if not database._writer.lock.acquire(blocking=False):
            return False
        try:
            database._set_busy_timeout(0)
            self._connection.execute("BEGIN IMMEDIATE")
        except _SQLITE_ERRORS as error:
            if _get_result_code(error) != sqlite3.SQLITE_BUSY:
                raise database._convert_error(error) from error
        finally:
            database._set_busy_timeout(database._busy_timeout_seconds)
            if not (has_begun := self._connection.in_transaction):
                database._writer.lock.release()
        return has_begun

    def _commit_batch(self) -> None:
        try:
            with self._database._translate_errors(), self._connection:
                pass  # the connection's context manager commits, and rolls back if that fails
        finally:
            self._database._writer.lock.release()


def _get_result_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
