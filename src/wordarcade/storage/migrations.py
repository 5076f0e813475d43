"""Upgrading a database to the current schema version."""

from collections.abc import Callable

from wordarcade.i18n import gettext_noop
from wordarcade.storage.database import Database, Transaction, retry_on_conflict
from wordarcade.storage.errors import IncompatibleDatabaseError
from wordarcade.storage.ranking import rebuild_entries
from wordarcade.storage.schema import MIGRATIONS

NEWER_SCHEMA_MESSAGE = gettext_noop("{database} was saved by a newer Word Arcade. Upgrade the game to open it.")


def get_schema_version(database: Database, sql: Transaction) -> int:
    """Return the number of applied migrations. Raise IncompatibleDatabaseError if this release has fewer."""
    if ("word_arcade",) not in sql.execute(database.list_tables_query).fetchall():
        return 0
    version: int = sql.execute("SELECT max(format) FROM word_arcade").fetchone()[0]
    if version > len(MIGRATIONS):
        raise IncompatibleDatabaseError(NEWER_SCHEMA_MESSAGE, database=database.name)
    return version


@retry_on_conflict
def migrate(database: Database, before_upgrade: Callable[[int], None] | None = None) -> None:
    """Apply the missing migrations in one transaction, and recompute the leaderboards of an upgraded database.

    Unless the database is new, `before_upgrade` is first called with its schema version, under the write lock.
    """
    with database.transaction() as sql:
        if get_schema_version(database, sql) == len(MIGRATIONS):
            return
    with database.transaction("schema") as sql:
        current_version = get_schema_version(database, sql)  # another process may have migrated meanwhile
        if before_upgrade and 0 < current_version < len(MIGRATIONS):
            before_upgrade(current_version)
        apply_migrations(sql, current_version)


def apply_migrations(sql: Transaction, current_version: int, target_version: int | None = None) -> None:
    """Migrate to `target_version`. Without one, migrate to the latest, and recompute the boards after an upgrade."""
    sql.execute("CREATE TABLE IF NOT EXISTS word_arcade (format INTEGER PRIMARY KEY)")
    for version, script in enumerate(MIGRATIONS[current_version:target_version], current_version + 1):
        for statement in filter(str.strip, script.split(";")):
            sql.execute(statement)
        sql.execute("INSERT INTO word_arcade VALUES (?)", (version,))
    if target_version is None and 0 < current_version < len(MIGRATIONS):
        rebuild_entries(sql)
