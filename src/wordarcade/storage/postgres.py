"""The PostgreSQL back end."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, Self

import psycopg
from psycopg import errors
from psycopg.pq.abc import PGresult
from psycopg_pool import ConnectionPool, PoolTimeout

from wordarcade.i18n import gettext, gettext_noop
from wordarcade.storage.circuit_breaker import CircuitBreaker
from wordarcade.storage.database import AccessMode, Transaction
from wordarcade.storage.errors import IncompatibleDatabaseError, StoreError
from wordarcade.storage.migrations import get_schema_version, migrate
from wordarcade.storage.postgres_connection import CANCEL_TIMEOUT_SECONDS, READ_TIMEOUT_SECONDS, ReadTimeoutConnection
from wordarcade.storage.postgres_errors import convert_error, is_connection_failure, make_connection_error
from wordarcade.storage.statement_batching import BEGIN, COMMIT, BatchedTransaction, build_local_settings
lazy from wordarcade.storage import jobs
lazy from wordarcade.storage.postgres_group_commit import GroupCommit

DEFAULT_POOL_SIZE = 5  # Heroku's smallest plans allow about 20 connections in all

LOCK_TIMEOUT_SECONDS = 2  # above the server's deadlock_timeout of 1 s, so that a deadlock is detected and retried
POOL_TIMEOUT_SECONDS = READ_TIMEOUT_SECONDS + CANCEL_TIMEOUT_SECONDS
JOB_POOL_TIMEOUT_SECONDS = 0.0005  # for which a job may block the event loop, before it waits in a thread
STATEMENT_TIMEOUT_SECONDS = 30  # includes the time that a large result takes to stream
IDLE_WRITE_TIMEOUT_SECONDS = 5  # between round trips, after which the server releases an unresponsive client's locks
MIGRATION_LOCK_TIMEOUT_SECONDS = 10
# After a full lock timeout, lock waits are short for a period. Otherwise the transactions that need the locked rows
# would occupy every connection, and those that need other rows would queue behind them.
SHORT_LOCK_TIMEOUT_SECONDS, SHORT_LOCK_PERIOD_SECONDS = 0.1, 5

EXCLUSIVE_LOCK_ID, SYNC_LOCK_ID = 0x574131, 0x574132  # advisory locks
_TRY_SYNC_LOCK = f"SELECT pg_try_advisory_xact_lock({SYNC_LOCK_ID})"
# In the round trip with the COMMIT, so that a write reported as failed is rolled back even if its cancellation is lost.
_SET_COMMIT_TIMEOUT = f"SET LOCAL statement_timeout = '{READ_TIMEOUT_SECONDS}s'".encode()

# Nothing is set for a whole session, and nothing is prepared: a pooler may give each transaction another connection.
CONNECTION_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "prepare_threshold": None,
    "connect_timeout": 5,
    "client_encoding": "UTF8",
}
UNICODE_ENCODINGS = "UTF8", "SQL_ASCII"  # the latter stores the client's bytes unchanged

NO_SCHEMA_MESSAGE = gettext_noop(
    "The database at DATABASE_URL has no Word Arcade in it. Unset that to use this machine's own."
)
ENCODING_MESSAGE = gettext_noop(
    "The database at DATABASE_URL has the encoding {encoding}, which cannot hold every name and word. "
    "Use one created with ENCODING 'UTF8'; pg_dump can move existing games there."
)


class Postgres:
    """A `Database` on a PostgreSQL server, through a connection pool."""

    list_tables_query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    backup_path: Path | None = None

    def __init__(self, url: str, *, create_schema: bool = True, pool_size: int = DEFAULT_POOL_SIZE) -> None:
        """Connect and migrate. Unless `create_schema`, raise IncompatibleDatabaseError if there is no schema yet."""
        # The driver's messages may quote parts of the URL, so none of them is ever logged or shown.
        logging.getLogger("psycopg").setLevel(logging.CRITICAL)
        self._url, self._circuit_breaker = url, CircuitBreaker()
        self._short_locks_until = 0.0
        self._last_connect_error: psycopg.Error | None = None
        self._group_commit: GroupCommit | None = None
        self._pool = self._open_pool(pool_size)
        try:
            with self._translate_errors():
                self._pool.wait(POOL_TIMEOUT_SECONDS)  # or the first request would open a second connection
            self._check_encoding()
            with self.transaction() as sql:
                if not create_schema and not get_schema_version(self, sql):
                    raise IncompatibleDatabaseError(NO_SCHEMA_MESSAGE)
            migrate(self)
        except StoreError:
            self.close()
            raise

    @property
    def name(self) -> str:
        return gettext("The database at DATABASE_URL")

    def _open_pool(self, pool_size: int) -> ConnectionPool[ReadTimeoutConnection]:
        database = self

        class PooledConnection(ReadTimeoutConnection):
            """Record why connecting failed: the pool connects in its own threads, and raises only PoolTimeout."""

            @classmethod
            def connect(cls, *args: Any, **kwargs: Any) -> Self:
                try:
                    connection = super().connect(*args, **kwargs)
                except psycopg.Error as error:
                    database._last_connect_error = error
                    raise
                database._last_connect_error = None
                return connection

        return ConnectionPool(
            self._url,
            connection_class=PooledConnection,
            kwargs=CONNECTION_OPTIONS,
            min_size=1,
            max_size=pool_size,
            timeout=POOL_TIMEOUT_SECONDS,
            reconnect_timeout=2,  # then the next player's request tries again, with no long back-off
            open=True,
        )

    def _check_encoding(self) -> None:
        with self.transaction() as sql:
            (encoding,) = sql.execute("SHOW server_encoding").fetchone()
        if encoding not in UNICODE_ENCODINGS:
            raise IncompatibleDatabaseError(ENCODING_MESSAGE, encoding=encoding)

    @contextmanager
    def transaction(self, access: AccessMode = "read", *, durable: bool = False) -> Iterator[Transaction]:
        """Open a transaction. PostgreSQL's commits are always durable."""
        self._circuit_breaker.raise_if_open()
        group_commit = self._group_commit if self._group_commit and jobs.is_in_job() else None
        lock_timeout: float = LOCK_TIMEOUT_SECONDS
        connection: ReadTimeoutConnection | None = None

        def send_statements(statements: list[bytes], is_commit: bool) -> list[PGresult]:
            """Share the round trip if it is a whole transaction. Otherwise keep a connection from now on."""
            nonlocal connection, lock_timeout
            is_first = connection is None
            if connection is None:
                if group_commit:
                    if results := group_commit.try_execute(access, statements, is_commit=is_commit):
                        return results
                    stack.enter_context(group_commit.reserve_connection())
                if monotonic() < self._short_locks_until:
                    lock_timeout = SHORT_LOCK_TIMEOUT_SECONDS
                connection = stack.enter_context(self._borrow_connection(access))
            preamble = [*_build_preamble(access, lock_timeout)] if is_first or access == "read" else []
            if is_commit and access != "schema":
                preamble.append(_SET_COMMIT_TIMEOUT)
            results = connection.execute_statements(preamble + statements + [COMMIT] * is_commit)
            return results[len(preamble) :] or results[-1:]

        with self._translate_errors(), ExitStack() as stack:
            try:
                yield (sql := BatchedTransaction(send_statements))
                if access != "read":
                    sql.send_pending_statements(is_commit=True)
            except errors.LockNotAvailable:
                if lock_timeout == LOCK_TIMEOUT_SECONDS:
                    self._short_locks_until = monotonic() + SHORT_LOCK_PERIOD_SECONDS
                raise

    @contextmanager
    def _borrow_connection(self, access: AccessMode = "write") -> Iterator[ReadTimeoutConnection]:
        self._circuit_breaker.raise_if_open()  # again, since a job may have been queued meanwhile
        is_job = bool(self._group_commit and jobs.is_in_job())
        connection = self._get_connection_in_job() if is_job else self._pool.getconn()
        connection.has_read_timeout, connection.is_used_by_job = access != "schema", is_job
        try:
            with connection:  # rolls back after an exception
                yield connection
        finally:
            connection.is_used_by_job = False
            self._pool.putconn(connection)

    def _get_connection_in_job(self) -> ReadTimeoutConnection:
        with suppress(PoolTimeout):
            return self._pool.getconn(JOB_POOL_TIMEOUT_SECONDS)
        return jobs.wait_for_thread(self._pool.getconn)

    def enable_group_commit(self) -> None:
        @contextmanager
        def connect() -> Iterator[ReadTimeoutConnection]:
            with self._translate_errors(), self._borrow_connection() as connection:
                yield connection

        self._group_commit = GroupCommit(connect, self._pool.max_size)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Raise StoreError for any error of psycopg. Only a connection failure opens the circuit breaker."""
        try:
            yield
        except psycopg.Error as error:
            if not is_connection_failure(error):
                raise convert_error(error) from None
            cause = self._last_connect_error if isinstance(error, PoolTimeout) else error
            failure = self._circuit_breaker.open(make_connection_error(cause))
            self._pool.drain()  # the other connections are probably broken too
            raise failure from None

    def check_integrity(self) -> None:
        """Do nothing: the server detects corruption, and reports it in its errors."""

    @contextmanager
    def try_sync_lock(self) -> Iterator[bool]:
        """Hold the lock on a temporary connection, so that a pool of one connection stays usable meanwhile."""
        with self.transaction() as sql:  # a process that polls for the lock opens no connection
            (is_free,) = sql.execute(_TRY_SYNC_LOCK).fetchone()
        if not is_free:
            yield False
            return
        try:
            with ReadTimeoutConnection.connect(self._url, **CONNECTION_OPTIONS) as connection:
                connection.execute(BEGIN)
                yield connection.execute(_TRY_SYNC_LOCK).fetchall()[0][0]
        except psycopg.Error as error:
            raise convert_error(error) from None

    def close(self) -> None:
        self._pool.close(timeout=1)


@cache
def _build_preamble(access: AccessMode, lock_timeout: float) -> Sequence[bytes]:
    """Return the statements that begin a transaction. They are sent with its first query."""
    settings = build_local_settings(lock_timeout, STATEMENT_TIMEOUT_SECONDS)
    lock_statement = b"SELECT pg_advisory_xact_lock(%d)" % EXCLUSIVE_LOCK_ID
    match access:
        case "read":  # the statements of one round trip form an implicit transaction, to which SET LOCAL applies
            return settings
        case "write":
            idle_timeout = b"SET LOCAL idle_in_transaction_session_timeout = '%ds'" % IDLE_WRITE_TIMEOUT_SECONDS
            return [BEGIN, *settings, idle_timeout]
        case "shared":
            shared_lock_statement = b"SELECT pg_advisory_xact_lock_shared(%d)" % EXCLUSIVE_LOCK_ID
            return [*_build_preamble("write", lock_timeout), shared_lock_statement]
        case "exclusive":
            return [*_build_preamble("write", lock_timeout), lock_statement]
        case "schema":  # waits for another process's migration without a timeout
            migration_settings = build_local_settings(MIGRATION_LOCK_TIMEOUT_SECONDS, 0)
            return [BEGIN, *build_local_settings(0, 0), lock_statement, *migration_settings]
