"""The owner's commands: `backup`, `restore`, `erase` and `status`. They use the database that `serve` would."""

import json
import signal
from argparse import Namespace
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path

from wordarcade.admin.connection import AdminConnection
from wordarcade.admin.sqlite import FILE_SUFFIXES, connect_to_sqlite, list_migration_copies
from wordarcade.admin.status import ERASED_NAME, ContentCounts, count_contents
from wordarcade.cli import bootstrap
from wordarcade.cli.confirmation import require_confirmation
from wordarcade.core.errors import CommandError
from wordarcade.core.names import get_visual_name_key
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext, ngettext
from wordarcade.storage.errors import StoreError
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.ui.formatting import format_decimal, join_sentences, join_with_commas
lazy from wordarcade.admin.backups import restore_backup, write_backup
lazy from wordarcade.admin.erasure import erase_name_data
lazy from wordarcade.admin.erasure_text import describe_name_data, describe_remains, describe_similar_names
lazy from wordarcade.admin.name_search import NameData, find_name_data
lazy from wordarcade.admin.postgres import connect_to_postgres

MAX_ERASE_PASSES = 4  # the last must find nothing; a player may save more under the name meanwhile


def run_backup_command(options: Namespace) -> None:
    path: Path = options.file
    if str(path) == "-":
        raise CommandError(gettext("A backup cannot be written to a pipe. Give the name of a file."))
    database_path = bootstrap.get_sqlite_path().resolve()
    if any(path.resolve() == Path(f"{database_path}{suffix}") for suffix in FILE_SUFFIXES):
        raise CommandError(gettext("{path} belongs to the database itself. Give the name of a new file.", path=path))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the partial file is deleted
    with _connect_to_database() as connection:
        counts = write_backup(connection, path)
    size = _format_size(path.stat().st_size)
    print(_describe_database(connection))  # reveals a forgotten DATABASE_URL
    print(gettext("Saved {path} ({size}): {counts}.", path=path, size=size, counts=_format_counts(counts)))
    print(gettext("It holds names, PINs and everyone's games, so keep it private."))
    if bootstrap.is_on_dyno():
        bootstrap.print_to_stderr(
            gettext(
                "This dyno's disk is wiped when it stops, and the backup with it. Run this on your own machine instead:"
            )
        )
        bootstrap.print_to_stderr('  DATABASE_URL="$(heroku config:get DATABASE_URL)" python run.py backup FILE')


def run_restore_command(options: Namespace) -> None:
    connect = partial(_connect_to_database, writable=True)
    header, counts = restore_backup(connect, options.file, can_replace=options.yes)
    _print_line(
        gettext(
            "Restored the backup of {time} UTC to {location}: {counts}.",
            time=header.created_at[: len("YYYY-MM-DD HH:MM")],
            location=_get_database_location(),
            counts=_format_counts(counts),
        )
    )
    if options.yes:
        print(gettext("Restart any server that uses this database, and erase again any name erased since then."))


def run_status_command(options: Namespace) -> None:
    with _connect_to_database() as connection, connection.read_snapshot() as schema:
        counts, size_bytes = count_contents(connection, schema), connection.get_size_bytes()
    if options.json:
        status = {"kind": connection.kind.lower(), "format": schema.version, "size_bytes": size_bytes}
        print(json.dumps(status | dict(zip(("players", "rounds", "rooms"), counts, strict=True))))
        return
    print(_describe_database(connection))
    if schema.version < len(MIGRATIONS):
        message = gettext(
            "Format: {version}, which the next start upgrades to {latest}",
            version=schema.version,
            latest=len(MIGRATIONS),
        )
    else:
        message = gettext("Format: {version}", version=schema.version)
    print(message)
    print(gettext("Size: {size}", size=_format_size(size_bytes)))
    print(gettext("Players: {count}", count=counts.player_count))
    print(gettext("Rounds: {count}", count=counts.round_count))
    print(gettext("Rooms: {count}", count=counts.room_count))


def run_erase_command(options: Namespace) -> None:
    name = strip_control_characters(options.name.strip())
    if get_visual_name_key(name) in ("", ERASED_NAME):
        raise CommandError(gettext("Give the name to erase, in quotes if it has a space."))
    with _connect_to_database() as connection:
        connection.require_schema()  # opening the database would create one
    with closing(bootstrap.open_existing_server_database()) as database:
        data = _find_name_data(name)
        if data.is_empty:
            if options.yes:  # a host may have removed the name, which leaves it in free pages
                _discard_deleted_rows(data)
            message = gettext("{database} has nothing under the name '{name}'.", database=database.name, name=name)
            raise CommandError(join_sentences(message, *describe_similar_names(data)))
        _print_line(gettext("{database} has this under the name '{name}'.", database=database.name, name=name))
        for line in describe_name_data(data):
            _print_line(line)
        if not options.yes:
            require_confirmation(gettext("Erase all of this for good?"))
        for _ in range(MAX_ERASE_PASSES):
            if (current_data := _find_name_data(name)).is_empty:
                break
            erase_name_data(database, current_data)
    if not current_data.is_empty:
        raise CommandError(gettext("Someone is still playing as '{name}'. Erase it again later.", name=name))
    print(gettext("Erased '{name}'.", name=name), flush=True)
    _discard_deleted_rows(data)


def _connect_to_database(*, writable: bool = False) -> AbstractContextManager[AdminConnection]:
    if bootstrap.is_storage_ephemeral(server=True):
        raise CommandError(
            gettext("This dyno has no DATABASE_URL, and cannot reach a server's own file. Only the sheet lasts.")
        )
    if url := bootstrap.get_database_url(server=True):
        bootstrap.require_libpq()
        return connect_to_postgres(url)
    return connect_to_sqlite(bootstrap.get_sqlite_path(), writable=writable)


def _find_name_data(name: str) -> NameData:
    with _connect_to_database() as connection:
        return find_name_data(connection, name)


def _discard_deleted_rows(data: NameData) -> None:
    """Vacuum the database, and print where the name of `data` may remain."""
    is_sqlite = not bootstrap.get_database_url(server=True)
    copies = list_migration_copies(bootstrap.get_sqlite_path()) if is_sqlite else []
    remains = [
        *describe_remains(data, has_sheet=bootstrap.has_google_credentials(), copies=copies, is_sqlite=is_sqlite)
    ]
    try:
        with _connect_to_database(writable=True) as connection:
            connection.vacuum_tables(connection.require_schema().tables)
    except StoreError as error:
        advice = gettext("The database's free space may have the name, until you erase it again with --yes.")
        remains.insert(0, join_sentences(advice, str(error)))
    print(gettext("What is left:"))
    for line in remains:
        _print_line(f"- {line}")


def _get_database_location() -> str:
    return "DATABASE_URL" if bootstrap.get_database_url(server=True) else str(bootstrap.get_sqlite_path())


def _describe_database(connection: AdminConnection) -> str:
    return gettext("Database: {kind}, at {location}", kind=connection.kind, location=_get_database_location())


def _format_counts(counts: ContentCounts) -> str:
    return join_with_commas(
        ngettext("{count} player", "{count} players", counts.player_count),
        ngettext("{count} round", "{count} rounds", counts.round_count),
        ngettext("{count} room", "{count} rooms", counts.room_count),
    )


def _format_size(byte_count: int) -> str:
    return f"{format_decimal(byte_count / 1e6)} MB" if byte_count >= 1e6 else f"{format_decimal(byte_count / 1e3)} kB"


def _print_line(text: str) -> None:
    """Print `text`, which may have names from a sheet or a backup, without their control characters."""
    print(strip_control_characters(text))
