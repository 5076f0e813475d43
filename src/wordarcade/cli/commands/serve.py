"""The `serve` command."""

from argparse import Namespace
from socket import gaierror

from wordarcade import __version__
from wordarcade.cli import bootstrap
from wordarcade.cli.commands.list_options import load_words
from wordarcade.cli.server_dependencies import build_server_dependencies
from wordarcade.core.errors import CommandError
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.server import listening
from wordarcade.server.app import ArcadeServer
from wordarcade.server.log_format import configure_logging
from wordarcade.storage.schema import MIGRATIONS

SHEET_READ_TIMEOUT_SECONDS = 3
ROOMS_UNAVAILABLE_MESSAGE = gettext_noop(
    "Rooms are off on this server: it has no database, so they would vanish daily. Its owner can add one."
)


def run_serve_command(options: Namespace) -> None:
    if bootstrap.is_storage_ephemeral(server=True) and not bootstrap.has_google_credentials():
        raise CommandError(
            gettext("A dyno's disk is wiped daily, and the scores with it: set DATABASE_URL, or CREDS and SHEET.")
        )
    configure_logging()
    words, _ = load_words(options.words, options.language, options.encoding)
    words.build_indexes()
    if options.words:  # lets the operator check that a custom list was parsed correctly
        first, last = words.entries[0].text, words.entries[-1].text
        bootstrap.print_to_stderr(
            ngettext(
                "Playing {count} word, from '{first}' to '{last}'.",
                "Playing {count} words, from '{first}' to '{last}'.",
                len(words.entries),
                first=first,
                last=last,
            )
        )
    with bootstrap.open_app_context(server=True) as app:
        app.leaderboard_sync.wait_for_first_read(timeout_seconds=SHEET_READ_TIMEOUT_SECONDS)
        app = app._replace(newcomer_words_follow_locale=not options.language)
        if bootstrap.is_storage_ephemeral(server=True):
            app = app._replace(rooms_unavailable_message=ROOMS_UNAVAILABLE_MESSAGE)
        else:
            app = app._replace(rooms=RoomRepositories(app.store.database))
        host = listening.normalize_host(options.host)
        dependencies = build_server_dependencies(app, words)._replace(
            trust_forwarded_headers=bootstrap.is_on_dyno(), listen_host=host
        )
        try:
            listening.run_server(ArcadeServer(dependencies, options.locale).app, host, options.port, _describe_server())
        except gaierror, UnicodeError:  # the IDNA codec raises UnicodeError
            raise CommandError(
                gettext("--host must be an address or a name of this machine, and '{host}' is neither.", host=host)
            ) from None


def _describe_server() -> str:
    store = "PostgreSQL" if bootstrap.get_database_url(server=True) else f"SQLite at {bootstrap.get_sqlite_path()}"
    sheet = "with" if bootstrap.has_google_credentials() else "without"
    return f"Word Arcade {__version__} on {store}, format {len(MIGRATIONS)}, {sheet} a sheet"
