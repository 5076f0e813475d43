"""Writing a database to a backup file, and replacing a database with one."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, cast

from wordarcade.admin.backup_file import (
    BackupHeader,
    BackupReader,
    BackupWriter,
    DamagedBackupError,
    has_backup_signature,
)
from wordarcade.admin.connection import AdminConnection, Connector
from wordarcade.admin.schema_model import VERSION_TABLE, Schema
from wordarcade.admin.status import ContentCounts, count_contents
from wordarcade.core.errors import CommandError
from wordarcade.i18n import gettext
from wordarcade.storage.backup import flush_directory
from wordarcade.storage.database import Transaction, retry_on_conflict
from wordarcade.storage.migrations import apply_migrations
from wordarcade.storage.wal import flush_file


def write_backup(connection: AdminConnection, path: Path) -> ContentCounts:
    """Write one snapshot of every table. `path` is replaced only by a complete file, and only if it is a backup."""
    with connection.read_snapshot() as schema:
        try:
            _require_replaceable(path)
            with _replace_atomically(path.resolve()) as file, BackupWriter(file, schema.version) as writer:
                for table in schema.tables.values():
                    with closing(connection.stream_rows(table)) as rows:  # ends the query if a write fails
                        writer.write_table(table, rows)
        except OSError as error:
            message = gettext("{path} cannot be written: {reason}.", path=path, reason=error.strerror)
            raise CommandError(message) from None
        return count_contents(connection, schema)


def _require_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if not file.read(1) or has_backup_signature(file):
                return
    if path.exists():
        raise CommandError(gettext("{path} exists and is not a backup. Give the name of a new file.", path=path))


@contextmanager
def _replace_atomically(path: Path) -> Iterator[IO[bytes]]:
    descriptor, name = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)  # with the mode 0600
    try:
        with open(descriptor, "wb") as file:
            yield file
        flush_file(Path(name))
        os.replace(name, path)
        flush_directory(path.parent)
    finally:
        Path(name).unlink(missing_ok=True)


def restore_backup(connect: Connector, path: Path, *, can_replace: bool) -> tuple[BackupHeader, ContentCounts]:
    """Load and migrate a backup in one transaction. The whole file is verified before the database is opened."""
    try:
        with path.open("rb") as file:
            reader = BackupReader(file, path)
            for _ in reader.read_tables():
                pass
            return reader.header, _replace_contents(connect, file, path, can_replace)
    except OSError as error:
        reason = error.strerror or gettext("it is not a regular file")
        raise CommandError(gettext("{path} cannot be read: {reason}.", path=path, reason=reason)) from None


@retry_on_conflict
def _replace_contents(connect: Connector, file: IO[bytes], path: Path, can_replace: bool) -> ContentCounts:
    reader = BackupReader(file, path)
    with connect() as connection, connection.lock_database():
        old_schema = connection.find_schema()
        if not can_replace and _holds_data(connection, old_schema):
            message = gettext(
                "{database} already holds data, so nothing was changed. To replace it for good, add --yes.",
                database=connection.name,
            )
            raise CommandError(message)
        if old_schema:
            _drop_schema(connection, old_schema)
        sql = cast("Transaction", connection)  # of which migrations use only `execute`
        apply_migrations(sql, 0, reader.schema.version)
        try:
            _load_tables(connection, reader)
        except ValueError:
            raise DamagedBackupError(path) from None
        apply_migrations(sql, reader.schema.version)
        return count_contents(connection, connection.require_schema())


def _holds_data(connection: AdminConnection, schema: Schema | None) -> bool:
    """Without the game's `schema`, any table is another program's."""
    if not schema:
        return bool(connection.list_table_names())
    return any(
        connection.execute(f"SELECT 1 FROM {table.name} LIMIT 1 OFFSET {table.initial_row_count}").fetchall()
        for table in schema.tables.values()
    )


def _drop_schema(connection: AdminConnection, schema: Schema) -> None:
    for name in schema.view_names:
        connection.execute(f"DROP VIEW {name}")
    for name in (*schema.tables, VERSION_TABLE):
        connection.execute(f"DROP TABLE {name}")


def _load_tables(connection: AdminConnection, reader: BackupReader) -> None:
    """Create the indexes after the rows, since sorting once is faster than updating them for each row."""
    for name in reader.schema.index_statements:
        connection.execute(f"DROP INDEX {name}")
    for table, rows in reader.read_tables():
        connection.execute(f"DELETE FROM {table.name}")  # the rows that a migration inserts
        connection.insert_rows(table, rows)
    for statement in reader.schema.index_statements.values():
        connection.execute(statement)
