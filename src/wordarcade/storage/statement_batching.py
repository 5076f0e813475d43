"""Sending several statements to PostgreSQL in one round trip, which costs more than a typical statement.

Values are bound on the client, since only the simple query protocol takes several statements in one message.
"""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any

from psycopg import errors
from psycopg.adapt import Transformer
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult

MAX_STATEMENTS_PER_BATCH = 500  # excluding the preamble; keeps each round trip within the read timeout

# Whatever the database's default, a statement must see what was committed while it waited for a lock.
BEGIN, COMMIT = b"BEGIN ISOLATION LEVEL READ COMMITTED", b"COMMIT"

# Takes statements, and whether to commit after them. Returns their results, up to the first that is an error.
type StatementSender = Callable[[list[bytes], bool], list[PGresult]]

_QUOTED_TEXT_OR_PLACEHOLDER = re.compile(r"""'[^']*' | "[^"]*" | --[^\n]* | /\*.*?\*/ | \?""", re.VERBOSE | re.DOTALL)


class _ThreadAdapters(threading.local):
    def __init__(self) -> None:
        self.transformer = Transformer()


_adapters = _ThreadAdapters()


class _StatementBatch:
    def __init__(self) -> None:
        self.statements: list[bytes] = []
        self.results: list[PGresult] = []
        self.error_factories: dict[int, Callable[[], Exception]] = {}  # of `require_row`, by the statement's index


class _LazyResult:
    """Send the pending statements on first access to a result."""

    def __init__(self, transaction: BatchedTransaction, batch: _StatementBatch) -> None:
        self._transaction, self._batch, self._index = transaction, batch, len(batch.statements) - 1

    @property
    def rowcount(self) -> int:
        return self._get_result().command_tuples or 0

    @property
    def description(self) -> list[tuple[str]]:
        result = self._get_result()
        return [((result.fname(index) or b"").decode(),) for index in range(result.nfields)]

    def fetchone(self) -> Any:
        return next(self._unread_rows, None)

    def fetchall(self) -> list[Any]:
        return list(self._unread_rows)

    @cached_property
    def _unread_rows(self) -> Iterator[Any]:
        result, transformer = self._get_result(), _adapters.transformer
        transformer.set_pgresult(result)
        rows = transformer.load_rows(0, result.ntuples, tuple)
        transformer.set_pgresult(None)
        return iter(rows)

    def _get_result(self) -> PGresult:
        if not self._batch.results:
            self._transaction.send_pending_statements()
        return self._batch.results[self._index]


class BatchedTransaction:
    """A `Transaction` that queues statements until a result is read or it commits, and then sends them together."""

    def __init__(self, send_statements: StatementSender) -> None:
        self._send_statements, self._pending_batch = send_statements, _StatementBatch()

    def execute(self, sql: str, values: Sequence[Any] = ()) -> _LazyResult:
        if len(self._pending_batch.statements) == MAX_STATEMENTS_PER_BATCH:
            self.send_pending_statements()
        self._pending_batch.statements.append(_convert_placeholders(sql) % tuple(map(_format_literal, values)))
        return _LazyResult(self, self._pending_batch)

    def executemany(self, sql: str, values: Iterable[Sequence[Any]]) -> None:
        for row in values:
            self.execute(sql, row)

    def require_row(self, sql: str, values: Sequence[Any], create_error: Callable[[], Exception]) -> None:
        """Divide by the number of rows: outside a stored function, SQL has no other way to abort a transaction."""
        rows = sql if sql.startswith("SELECT") else f"{sql} RETURNING 1"
        self.execute(f"WITH required_rows AS ({rows}) SELECT 1 / count(*) FROM required_rows", values)
        self._pending_batch.error_factories[len(self._pending_batch.statements) - 1] = create_error

    def acquire_lock(self, name: str) -> None:
        lock_id = int.from_bytes(blake2b(name.encode(), digest_size=7).digest())
        self.execute("SELECT pg_advisory_xact_lock(?)", (lock_id,))

    def send_pending_statements(self, *, is_commit: bool = False) -> None:
        batch, self._pending_batch = self._pending_batch, _StatementBatch()
        results = self._send_statements(batch.statements, is_commit)
        if error := get_error(results):
            if isinstance(error, errors.DivisionByZero) and len(results) - 1 in batch.error_factories:
                raise batch.error_factories[len(results) - 1]()
            raise error
        batch.results = results


def get_error(results: Sequence[PGresult]) -> errors.Error | None:
    """Return the error of a round trip. The server executes no statement after one."""
    return errors.error_from_result(results[-1]) if results[-1].status == ExecStatus.FATAL_ERROR else None


def build_local_settings(lock_timeout_seconds: float, statement_timeout_seconds: float) -> list[bytes]:
    return [
        b"SET LOCAL lock_timeout = '%gs'" % lock_timeout_seconds,
        b"SET LOCAL statement_timeout = '%gs'" % statement_timeout_seconds,
        b"SET LOCAL jit = off",  # which takes 100 ms to compile a query whose cost is merely overestimated
        b"SET LOCAL random_page_cost = 1.1",  # the default suits spinning disks, and scans all rounds for one pupil's
    ]


def _format_literal(value: object) -> bytes:
    """Leave to psycopg only what may need escaping, since it takes several times as long."""
    if type(value) is str and value.isprintable() and "'" not in value and "\\" not in value:
        return b"'%b'" % value.encode()
    if type(value) is int and value >= 0:
        return b"%d" % value
    return b"NULL" if value is None else _adapters.transformer.as_literal(value)


@lru_cache(maxsize=256)
def _convert_placeholders(sql: str) -> bytes:
    """Return a template for the `%` operator, in which each `?` outside quotes and comments has become `%b`."""
    escaped_sql = sql.replace("%", "%%")
    return _QUOTED_TEXT_OR_PLACEHOLDER.sub(lambda match: "%b" if match[0] == "?" else match[0], escaped_sql).encode()
