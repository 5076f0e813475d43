"""Reading and writing many rows in few statements and round trips."""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Any

from wordarcade.storage.database import Transaction, format_placeholders

MAX_PARAMETER_COUNT = 999  # of a statement, in an older SQLite


def fetch_for_each(sql: Transaction, query: str, value_rows: Iterable[Sequence[object]]) -> list[list[Any]]:
    """Return the rows of `query` for each of `value_rows`. On PostgreSQL the executions share a round trip."""
    results = (sql.execute(query, values) for values in value_rows)
    # SQLite compiles a statement anew while an earlier result of it is unread, and is slowed by every open cursor.
    return [result.fetchall() for result in (results if isinstance(sql, sqlite3.Connection) else list(results))]


def upsert_rows(sql: Transaction, table: str, rows: Sequence[Sequence[object]], on_conflict: str) -> None:
    """Insert `rows`, which have distinct keys and every column of `table`. `on_conflict` is a target and an action."""
    if rows:
        for chunk in batched(rows, MAX_PARAMETER_COUNT // len(rows[0]), strict=False):
            placeholders = ", ".join([f"({format_placeholders(rows[0])})"] * len(chunk))
            values = [value for row in chunk for value in row]
            sql.execute(f"INSERT INTO {table} VALUES {placeholders} ON CONFLICT {on_conflict}", values)
