"""The `AdminConnection` for PostgreSQL. It sets nothing for a whole session, so it works through a pooler."""

import logging
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg

from wordarcade.admin.connection import LOCK_TIMEOUT_SECONDS, AdminConnection, Row
from wordarcade.admin.schema_model import VERSION_TABLE, Schema, TableSchema
from wordarcade.i18n import gettext
from wordarcade.storage import postgres
from wordarcade.storage.errors import IncompatibleDatabaseError
from wordarcade.storage.postgres_errors import convert_error, make_connection_error

_SET_TIMEOUTS = f"""SET LOCAL lock_timeout = '{LOCK_TIMEOUT_SECONDS}s'; SET LOCAL statement_timeout = 0;
                    SET LOCAL idle_in_transaction_session_timeout = 0"""


@contextmanager
def connect_to_postgres(url: str) -> Iterator[AdminConnection]:
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)  # its messages may quote the URL
    try:
        connection = psycopg.connect(url, **postgres.CONNECTION_OPTIONS)
    except psycopg.Error as error:  # also for a malformed URL
        raise make_connection_error(error) from None
    try:
        with connection:
            yield PostgresConnection(connection)
    except psycopg.Error as error:
        raise convert_error(error) from None


class PostgresConnection(AdminConnection):
    kind = "PostgreSQL"
    missing_schema_message = postgres.NO_SCHEMA_MESSAGE

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection, self.name = connection, gettext("The database at DATABASE_URL")

    def execute(self, sql: str, values: Sequence[Any] = (), /) -> psycopg.Cursor[Any]:
        """If there are `values`, every `?` in `sql` must be a placeholder."""
        query = sql.replace("%", "%%").replace("?", "%s") if values else sql
        return psycopg.ClientCursor(self._connection).execute(query, values or None)

    def list_table_names(self) -> list[str]:
        return [name for (name,) in self.execute(postgres.Postgres.list_tables_query)]

    @contextmanager
    def read_snapshot(self) -> Iterator[Schema]:
        self.require_schema()
        with self._connection.transaction():
            self.execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {_SET_TIMEOUTS}")
            # Before the snapshot is taken: one from before a restore would see its new tables as empty.
            self.execute(f"LOCK TABLE {VERSION_TABLE} IN ACCESS SHARE MODE")
            yield self.require_schema()

    @contextmanager
    def lock_database(self) -> Iterator[None]:
        if (encoding := self.fetch_value("SHOW server_encoding")) not in postgres.UNICODE_ENCODINGS:
            raise IncompatibleDatabaseError(postgres.ENCODING_MESSAGE, encoding=encoding)
        with self._connection.transaction():
            self.execute(f"SET TRANSACTION ISOLATION LEVEL READ COMMITTED; {_SET_TIMEOUTS}")
            for lock_id in (postgres.SYNC_LOCK_ID, postgres.EXCLUSIVE_LOCK_ID):
                self.execute(f"SELECT pg_advisory_xact_lock({lock_id})")
            if schema := self.find_schema():
                self.execute(f"LOCK TABLE {VERSION_TABLE}, {', '.join(schema.tables)}")
            yield

    def stream_rows(self, table: TableSchema, columns: Sequence[str] = ()) -> Generator[Row]:
        columns = columns or table.column_names
        statement = f"COPY {table.name} ({', '.join(columns)}) TO STDOUT"
        with self._connection.cursor().copy(statement) as copy:
            copy.set_types([dict(table.columns)[name].lower() for name in columns])
            yield from copy.rows()

    def insert_rows(self, table: TableSchema, rows: Iterable[Row]) -> None:
        try:
            with self._connection.cursor().copy(f"COPY {table.name} ({table.column_list}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        except (psycopg.IntegrityError, psycopg.DataError) as error:
            raise ValueError(f"A row violates the definition of the table {table.name}") from error
        self.execute(f"ANALYZE {table.name}")

    def get_size_bytes(self) -> int:
        return int(self.fetch_value("SELECT pg_database_size(current_database())"))

    def vacuum_tables(self, tables: Iterable[str]) -> None:
        self.execute(f"VACUUM (ANALYZE) {', '.join(tables)}")
