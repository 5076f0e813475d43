"""The tables, views and indexes of each schema version, found by running the migrations on an in-memory database."""

import sqlite3
from contextlib import closing
from functools import cache
from typing import NamedTuple, cast

from wordarcade.storage.database import Transaction
from wordarcade.storage.migrations import apply_migrations

VERSION_TABLE = "word_arcade"


class ColumnSchema(NamedTuple):
    name: str
    sql_type: str  # as declared


class TableSchema(NamedTuple):
    name: str
    columns: tuple[ColumnSchema, ...]
    initial_row_count: int  # in a new database

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def column_list(self) -> str:
        return ", ".join(self.column_names)


class Schema(NamedTuple):
    version: int
    tables: dict[str, TableSchema]  # by name, without `VERSION_TABLE`
    view_names: list[str]
    index_statements: dict[str, str]  # by the index's name, without those of constraints


@cache
def describe_schema(version: int) -> Schema:
    with closing(sqlite3.connect(":memory:")) as connection:
        apply_migrations(cast("Transaction", connection), 0, version)

        def select_statements(object_type: str) -> dict[str, str]:
            query = "SELECT name, sql FROM sqlite_master WHERE type = ? AND sql IS NOT NULL AND name <> ? ORDER BY name"
            return dict(connection.execute(query, (object_type, VERSION_TABLE)))

        def describe_table(name: str) -> TableSchema:
            columns = connection.execute("SELECT name, type FROM pragma_table_info(?)", (name,))
            (row_count,) = connection.execute(f"SELECT count(*) FROM {name}").fetchone()
            return TableSchema(name, tuple(map(ColumnSchema._make, columns)), row_count)

        tables = {name: describe_table(name) for name in select_statements("table")}
        return Schema(version, tables, list(select_statements("view")), select_statements("index"))
