"""Construction of the application from environment variables. Back ends are imported only if they are selected."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import cast

lazy from platformdirs import user_data_dir

from wordarcade.core.errors import CommandError, ValidationError
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.session import AppContext
from wordarcade.storage.database import Database
from wordarcade.storage.devices import TERMINAL_DEVICE, DeviceRepository
from wordarcade.storage.errors import SheetError, StoreError
from wordarcade.storage.leaderboard_sync import NullLeaderboardSync
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import Settings
lazy from wordarcade.admin.outage_log import OutageLoggingDatabase, log_sheet_error, log_sheet_recovery
lazy from wordarcade.server.process import reduce_switch_interval
lazy from wordarcade.sheets.background_sync import SERVER_POLICY, TERMINAL_POLICY, BackgroundLeaderboardSync
lazy from wordarcade.sheets.synchronizer import SheetSynchronizer
lazy from wordarcade.storage.postgres import DEFAULT_POOL_SIZE, Postgres
lazy from wordarcade.storage.sqlite import SQLite

DATABASE_FILE_NAME = "word-arcade.db"
GOOGLE_CREDENTIALS_FILE = Path("creds.json")
# How long to wait for SQLite's write lock, which another process may hold.
TERMINAL_BUSY_TIMEOUT_SECONDS = 10
SERVER_BUSY_TIMEOUT_SECONDS = 2


def is_on_dyno() -> bool:
    return bool(os.environ.get("DYNO"))


def get_database_url(*, server: bool) -> str:
    """Return `DATABASE_URL` for a server or a dyno, and otherwise "": it may belong to another project."""
    return os.environ.get("DATABASE_URL", "") if server or is_on_dyno() else ""


def open_database(*, server: bool = False) -> Database:
    url = get_database_url(server=server)
    if url:
        return _open_postgres(url, create_schema=True, server=server)
    return _open_sqlite(SERVER_BUSY_TIMEOUT_SECONDS if server else TERMINAL_BUSY_TIMEOUT_SECONDS)


def open_existing_server_database() -> Database:
    """Open the database that `serve` would use, but never create a schema in PostgreSQL."""
    url = get_database_url(server=True)
    return (
        _open_postgres(url, create_schema=False, server=False) if url else _open_sqlite(TERMINAL_BUSY_TIMEOUT_SECONDS)
    )


def require_libpq() -> None:
    try:
        _ = Postgres  # resolves the lazy import, which loads libpq
    except ImportError:
        raise StoreError(
            gettext_noop("DATABASE_URL needs PostgreSQL's client library, libpq, which is not installed.")
        ) from None


def _open_postgres(url: str, *, create_schema: bool, server: bool) -> Database:
    require_libpq()
    return Postgres(url, create_schema=create_schema, pool_size=DEFAULT_POOL_SIZE if server else 1)


def _open_sqlite(busy_timeout_seconds: float) -> Database:
    database = SQLite(get_sqlite_path(), busy_timeout_seconds)
    for warning in get_upgrade_warnings(database):
        print_to_stderr(warning)
    return database


def load_terminal_settings() -> Settings:
    """Return this terminal's motion and contrast, or the defaults if its database is missing or cannot be read."""
    with suppress(StoreError, OSError):
        if get_sqlite_path().exists():
            with closing(_open_sqlite(SERVER_BUSY_TIMEOUT_SECONDS)) as database:
                preferences = DeviceRepository(database).load_preferences(TERMINAL_DEVICE)
            return Settings(motion=preferences.motion, high_contrast=preferences.high_contrast)
    return Settings()


def get_upgrade_warnings(database: Database) -> list[str]:
    """Return what was printed to stderr on opening `database`, which the full screen hides."""
    if not database.backup_path:
        return []
    return [gettext("Your saved games were upgraded. A copy of the old file is at {path}", path=database.backup_path)]


def get_sqlite_path() -> Path:
    return get_data_directory() / DATABASE_FILE_NAME


def get_data_directory() -> Path:
    if not (directory := os.environ.get("WORD_ARCADE_HOME")):
        directory = user_data_dir("word-arcade", appauthor=False)
    try:
        return Path(directory).expanduser()
    except RuntimeError:
        raise StoreError(
            gettext_noop("There is no home folder for {path}. Set WORD_ARCADE_HOME to a folder's full path."),
            path=directory,
        ) from None


def has_google_credentials() -> bool:
    return bool(os.environ.get("CREDS", "").strip()) or GOOGLE_CREDENTIALS_FILE.is_file()


def create_sheet_synchronizer(database: Database) -> SheetSynchronizer:
    if not has_google_credentials():
        raise SheetError(
            gettext_noop("There is no Google key: put a service account's JSON key in CREDS or in creds.json.")
        )
    return SheetSynchronizer(database, _read_google_credentials, os.environ.get("SHEET", "").strip() or "word-arcade")


def _read_google_credentials() -> bytes:
    return os.fsencode(os.environ.get("CREDS", "").strip()) or GOOGLE_CREDENTIALS_FILE.read_bytes()


def is_storage_ephemeral(*, server: bool) -> bool:
    """Return whether the database is a SQLite file on a dyno's disk, which a restart erases."""
    return is_on_dyno() and not get_database_url(server=server)


def open_leaderboard_sync(database: Database, *, server: bool) -> NullLeaderboardSync:
    if not has_google_credentials():
        return NullLeaderboardSync()
    synchronizer, is_ephemeral = create_sheet_synchronizer(database), is_storage_ephemeral(server=server)
    if server and is_ephemeral:
        _ = synchronizer.spreadsheet  # the sheet is the only durable store, so invalid credentials must stop the server
    policy = TERMINAL_POLICY
    if server:
        policy = SERVER_POLICY._replace(
            report_error=log_sheet_error, report_recovery=log_sheet_recovery, sync_context=reduce_switch_interval
        )
    return BackgroundLeaderboardSync(synchronizer, policy._replace(is_eager=is_ephemeral))


@contextmanager
def open_app_context(*, server: bool = False) -> Iterator[AppContext]:
    """Open the database and the leaderboard synchronization, and close both on exit."""
    with closing(open_database(server=server)) as database:
        if server:
            database = cast("Database", OutageLoggingDatabase(database))
        try:
            with closing(open_leaderboard_sync(database, server=server)) as leaderboard_sync:
                yield AppContext(
                    Store(database), leaderboard_sync, Random(), is_ephemeral=is_storage_ephemeral(server=server)
                )
        except CommandError, ValidationError, StoreError, SheetError, OSError:
            raise
        except Exception:
            database.check_integrity()  # a corrupt database can cause any exception: report that instead
            raise


def print_to_stderr(message: str) -> None:
    print(message, file=sys.stderr)
