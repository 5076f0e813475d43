"""The `AdminConnection` for SQLite."""

import sqlite3
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from wordarcade.admin.connection import LOCK_TIMEOUT_SECONDS, AdminConnection, Row
from wordarcade.admin.schema_model import Schema, TableSchema
from wordarcade.i18n import gettext_noop
from wordarcade.storage import sqlite
from wordarcade.storage.database import format_placeholders
from wordarcade.storage.errors import DatabaseCorruptError, IncompatibleDatabaseError, StoreError

CACHE_KIBIBYTES = 32_000  # also bounds the memory for sorting an index
FILE_SUFFIXES = "", "-wal", "-shm", "-journal", "-sync", "-backup"  # of the database and its companion files

_MESSAGE_BY_RESULT_CODE = {
    sqlite3.SQLITE_ERROR: gettext_noop("{path} refused a request: {reason}. Please report this."),
    sqlite3.SQLITE_BUSY: sqlite.LOCKED_MESSAGE,
    sqlite3.SQLITE_FULL: sqlite.DISK_FULL_MESSAGE,
    **dict.fromkeys(
        (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR), sqlite.UNWRITABLE_MESSAGE
    ),
}


@contextmanager
def connect_to_sqlite(path: Path, *, writable: bool = False) -> Iterator[AdminConnection]:
    """Unless `writable`, change and create nothing. If `writable`, create a missing file."""
    real_path = path.resolve()
    try:
        if writable:
            real_path.parent.mkdir(parents=True, exist_ok=True)
            mode = "rwc"
        elif real_path.exists():
            # On closing, "rw" would checkpoint a WAL that a killed process left, and "ro" would leave a new one behind.
            mode = "ro" if Path(f"{real_path}-wal").exists() else "rw"
        else:
            raise IncompatibleDatabaseError(SQLiteConnection.missing_schema_message, database=str(path))
    except OSError:
        raise StoreError(sqlite.UNWRITABLE_MESSAGE, path=str(path)) from None
    try:
        uri = f"{real_path.as_uri()}?mode={mode}"
        with closing(sqlite3.connect(uri, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, uri=True)) as connection:
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute(f"PRAGMA cache_size = -{CACHE_KIBIBYTES}")
            yield SQLiteConnection(connection, path)
    except sqlite3.DatabaseError as error:
        message = _MESSAGE_BY_RESULT_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, sqlite.CORRUPT_MESSAGE)
        raise StoreError(message, path=str(path), reason=str(error)) from error


def list_migration_copies(path: Path) -> list[Path]:
    """Return the copies of the database at `path` that were made before its migrations."""
    real_path = path.resolve()
    return sorted(copy for copy in real_path.parent.iterdir() if copy.name.startswith(f"{real_path.stem}.format-"))


class SQLiteConnection(AdminConnection):
    kind = "SQLite"
    missing_schema_message = gettext_noop(
        "There is no database at {database} yet. To use another, set WORD_ARCADE_HOME or DATABASE_URL."
    )

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._real_path, self.name = connection, path.resolve(), str(path)

    def execute(self, sql: str, values: Sequence[Any] = (), /) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def list_table_names(self) -> list[str]:
        return [name for (name,) in self.execute(sqlite.SQLite.list_tables_query)]

    def find_schema(self) -> Schema | None:
        if not (schema := super().find_schema()) and self.list_table_names():
            raise DatabaseCorruptError(sqlite.CORRUPT_MESSAGE, path=self.name)  # it is another program's
        return schema

    @contextmanager
    def read_snapshot(self) -> Iterator[Schema]:
        with self._connection:
            self.execute("BEGIN")
            yield self.require_schema()

    @contextmanager
    def lock_database(self) -> Iterator[None]:
        sync_lock = sqlite3.connect(f"{self._real_path}-sync", timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None)
        with closing(sync_lock), self._connection:
            sync_lock.execute("BEGIN IMMEDIATE")
            self.execute("BEGIN IMMEDIATE")
            yield

    def stream_rows(self, table: TableSchema, columns: Sequence[str] = ()) -> Generator[Row]:
        yield from self.execute(f"SELECT {', '.join(columns) or table.column_list} FROM {table.name}")

    def insert_rows(self, table: TableSchema, rows: Iterable[Row]) -> None:
        insert = f"INSERT INTO {table.name} ({table.column_list}) VALUES ({format_placeholders(table.columns)})"
        try:
            self._connection.executemany(insert, rows)
        except (sqlite3.IntegrityError, OverflowError) as error:
            raise ValueError(f"A row violates the definition of the table {table.name}") from error

    def get_size_bytes(self) -> int:
        return int(self.fetch_value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))

    def vacuum_tables(self, tables: Iterable[str]) -> None:
        """Rewrite the whole file and empty the WAL, since both keep the bytes of rows that were deleted at any time."""
        self.execute("VACUUM")
        is_busy, _, _ = self.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise StoreError(sqlite.LOCKED_MESSAGE, path=self.name)
