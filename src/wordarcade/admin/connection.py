"""A connection for long operations. Unlike a `Database`, it never migrates, has no timeouts, and streams rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from wordarcade.admin.schema_model import VERSION_TABLE, Schema, TableSchema, describe_schema
from wordarcade.storage.database import QueryResult
from wordarcade.storage.errors import IncompatibleDatabaseError
from wordarcade.storage.migrations import NEWER_SCHEMA_MESSAGE
from wordarcade.storage.schema import MIGRATIONS

LOCK_TIMEOUT_SECONDS = 30  # for players' transactions, and for a sync with the sheet

type Row = Sequence[Any]
type Connector = Callable[[], AbstractContextManager[AdminConnection]]


class AdminConnection(ABC):
    """Within the `with` block that yields it, database failures raise StoreError."""

    kind: ClassVar[str]
    name: str  # for messages; it contains no credentials
    missing_schema_message: ClassVar[str]  # untranslated, with an optional placeholder `database`

    @abstractmethod
    def execute(self, sql: str, values: Sequence[Any] = (), /) -> QueryResult: ...

    @abstractmethod
    def list_table_names(self) -> list[str]: ...

    @abstractmethod
    def read_snapshot(self) -> AbstractContextManager[Schema]:
        """Open a read-only transaction that sees one instant, and blocks no player. Yield `require_schema()`."""

    @abstractmethod
    def lock_database(self) -> AbstractContextManager[None]:
        """Open a durable transaction that excludes every other writer and any sync with the sheet."""

    @abstractmethod
    def stream_rows(self, table: TableSchema, columns: Sequence[str] = ()) -> Generator[Row]:
        """Yield `columns`, by default all, of each row in constant memory. No other query may run meanwhile."""

    @abstractmethod
    def insert_rows(self, table: TableSchema, rows: Iterable[Row]) -> None: ...

    @abstractmethod
    def get_size_bytes(self) -> int: ...

    @abstractmethod
    def vacuum_tables(self, tables: Iterable[str]) -> None:
        """Discard the deleted rows of `tables`, and refresh the planner's statistics, outside a transaction."""

    def fetch_value(self, query: str, *values: object) -> Any:
        return self.execute(query, values).fetchone()[0]

    def find_schema(self) -> Schema | None:
        """Return None if the game has never used the database. Raise IncompatibleDatabaseError if it is too new."""
        if VERSION_TABLE not in self.list_table_names():
            return None
        if (version := self.fetch_value(f"SELECT max(format) FROM {VERSION_TABLE}")) > len(MIGRATIONS):
            raise IncompatibleDatabaseError(NEWER_SCHEMA_MESSAGE, database=self.name)
        return describe_schema(version)

    def require_schema(self) -> Schema:
        if not (schema := self.find_schema()):
            raise IncompatibleDatabaseError(self.missing_schema_message, database=self.name)
        return schema
