"""The interface of a database back end, and helpers for SQL that runs on every back end."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from contextlib import AbstractContextManager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, Literal, Protocol

from wordarcade.storage.errors import TransactionConflictError

# "write" transactions may run concurrently: a run's version detects a conflict between them. A change to a leaderboard
# is "shared" if it locks the names that it changes, and otherwise "exclusive", which waits for both kinds. So does
# "schema", which also has no statement timeout. On PostgreSQL each statement may see later commits than the previous
# one, so a read that needs a consistent snapshot must be a single statement.
type AccessMode = Literal["read", "write", "shared", "exclusive", "schema"]

MAX_TRANSACTION_ATTEMPTS = 3


class QueryResult(Protocol):
    @property
    def rowcount(self) -> int: ...
    @property
    def description(self) -> Any: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...


class Transaction(Protocol):
    """Placeholders are `?`. A statement may be deferred until its result or a later one is read, or the commit.

    A write that reads no result is cheapest: on a server, it shares its round trip and its commit with other players'.
    """

    def execute(self, sql: str, values: Sequence[Any] = ..., /) -> QueryResult: ...
    def executemany(self, sql: str, values: Iterable[Sequence[Any]], /) -> object: ...
    def require_row(self, sql: str, values: Sequence[Any], create_error: Callable[[], Exception], /) -> None:
        """Execute a statement without reading its result. Unless it selects or changes a row, roll back and raise."""

    def acquire_lock(self, name: str, /) -> None:
        """Wait for other transactions that have locked `name`, and hold the lock until this one ends."""


class Database(Protocol):
    list_tables_query: str
    backup_path: Path | None  # of the copy that was made, if opening the database migrated it

    @property
    def name(self) -> str:
        """The name of the database in messages for users. It contains no credentials."""

    def transaction(self, access: AccessMode = "read", *, durable: bool = False) -> AbstractContextManager[Transaction]:
        """Open a transaction, in which database failures raise StoreError. A `durable` one survives a power failure."""

    def enable_group_commit(self) -> None:
        """From now on, a transaction in a job of `jobs.py` suspends that job, and may share its commit with others."""

    def check_integrity(self) -> None:
        """Raise DatabaseCorruptError if the data is corrupt. This is slow: use it to diagnose an unexpected error."""

    def try_sync_lock(self) -> AbstractContextManager[bool]:
        """Try to take the cross-process lock on sheet synchronization. A killed process releases it."""

    def close(self) -> None: ...


def retry_on_conflict[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function that runs one write transaction, so that it is called again after a deadlock."""

    @wraps(function)
    def call_with_retries(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(MAX_TRANSACTION_ATTEMPTS - 1):
            with suppress(TransactionConflictError):
                return function(*args, **kwargs)
        return function(*args, **kwargs)

    return call_with_retries


def fetch_dicts(result: QueryResult) -> list[dict[str, Any]]:
    column_names = [column[0] for column in result.description]
    return [dict(zip(column_names, row, strict=True)) for row in result.fetchall()]


def format_placeholders(values: Sized) -> str:
    return ", ".join("?" * len(values))


def build_insert_statement(table: str, row: Mapping[str, object]) -> str:
    """Return an INSERT of the columns of `row`, to be executed with its values."""
    return f"INSERT INTO {table} ({', '.join(row)}) VALUES ({format_placeholders(row)})"


def build_upsert_clause(*columns: str) -> str:
    """Return the action of an ON CONFLICT clause that overwrites `columns`."""
    return "DO UPDATE SET " + ", ".join(f"{column} = excluded.{column}" for column in columns)
