"""The commands and options of the command line.

Each command sets `run` to a lambda, so that only the chosen command's module and libraries are imported.
"""

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from wordarcade import __version__
from wordarcade.core.challenge import SOLO_WORD_LENGTHS
from wordarcade.core.difficulties import DIFFICULTIES, FIXED_SECRET_DIFFICULTIES
from wordarcade.core.errors import ValidationError
from wordarcade.games import GAMES, get_scored_games
from wordarcade.i18n import LOCALE_NAMES, gettext
lazy from wordarcade.cli.commands.admin import (
    run_backup_command,
    run_erase_command,
    run_restore_command,
    run_status_command,
)
lazy from wordarcade.cli.commands.boards import (
    run_board_clear_command,
    run_board_remove_command,
    run_scores_command,
    run_sheet_import_command,
    run_sheet_sync_command,
)
lazy from wordarcade.cli.commands.lists import run_suggest_command, run_words_command
lazy from wordarcade.cli.commands.play import run_menu_command, run_play_command
lazy from wordarcade.cli.commands.remote import (
    run_host_command,
    run_join_command,
    run_results_command,
    run_roster_command,
)
lazy from wordarcade.cli.commands.serve import run_serve_command
lazy from wordarcade.words.importer.encoding import parse_encoding
lazy from wordarcade.words.importer.language import parse_language


class CommandParser(ArgumentParser):
    """Gives every command `--locale`.

    It measures the terminal itself: argparse would import shutil for that, and with it three compression modules.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        try:
            columns = os.get_terminal_size(1).columns
        except OSError:  # `isatty` is no guard: on Windows it is true of NUL, which has no size
            columns = 0
        kwargs["formatter_class"] = partial(HelpFormatter, width=(columns or 80) - 2)
        super().__init__(*args, **kwargs)
        help_text = gettext("the language of the screens and messages")
        self.add_argument("--locale", type=str.lower, choices=LOCALE_NAMES, default=SUPPRESS, help=help_text)


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    """Return the options, whose `run(options)` executes the command. Raise `SystemExit` on a usage error."""
    # These options may precede or follow the command. With defaults of its own, a subparser would reset them.
    shared_defaults = Namespace(plain=False, locale="", words=None, language=None, encoding=None)
    return build_parser().parse_args(arguments, shared_defaults)


def build_parser() -> ArgumentParser:
    description = gettext("Three word games and one leaderboard. With no command, the menu.")
    parser = CommandParser("word-arcade", description=description)
    _add_plain_option(parser)
    _add_word_list_options(parser)
    parser.add_argument("--version", action="version", version=f"Word Arcade {__version__}")
    parser.set_defaults(run=lambda options: run_menu_command(options))

    add_command = parser.add_subparsers(title=gettext("commands"), metavar="COMMAND").add_parser
    _add_play_arguments(add_command("play", help=gettext("go straight to a game")))
    _add_scores_arguments(add_command("scores", help=gettext("show the boards")))
    _add_words_arguments(add_command("words", help=gettext("show what is read from a list")))
    _add_suggest_arguments(add_command("suggest", help=gettext("list the words that fit a pattern")))
    _add_serve_arguments(add_command("serve", help=gettext("serve the game to browsers")))
    _add_join_arguments(add_command("join", help=gettext("play on a server, in this terminal")))
    _add_host_arguments(add_command("host", help=gettext("open a room on a server, and print its links")))
    _add_results_arguments(add_command("results", help=gettext("print a room's results as CSV")))
    _add_roster_arguments(add_command("roster", help=gettext("print a room's pupils and their PINs as CSV")))
    _add_board_commands(add_command("board", help=gettext("take scores off the boards")))
    _add_sheet_commands(add_command("sheet", help=gettext("the leaderboard in Google Sheets")))
    _add_status_arguments(add_command("status", help=gettext("show the database's kind, size and counts")))
    _add_backup_arguments(add_command("backup", help=gettext("save all data to a file, even during play")))
    _add_restore_arguments(add_command("restore", help=gettext("load a backup into SQLite or PostgreSQL")))
    _add_erase_arguments(add_command("erase", help=gettext("delete everything stored under a name")))
    return parser


def _add_play_arguments(parser: ArgumentParser) -> None:
    _add_plain_option(parser)
    _add_word_list_options(parser)
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument("--name", required=True, help=gettext("3 to 10 characters"))
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES, default="normal")
    parser.add_argument("--category", default="", metavar="C", help=gettext("such as animals"))
    parser.add_argument("--length", type=int, choices=SOLO_WORD_LENGTHS, help=gettext("of the words in Word Challenge"))
    parser.add_argument("--daily", action="store_true", help=gettext("today's word"))
    parser.add_argument("--date", metavar="YYYY-MM-DD", help=gettext("with --daily, an earlier day's word"))
    parser.set_defaults(run=lambda options: run_play_command(options))


def _add_scores_arguments(parser: ArgumentParser) -> None:
    _add_plain_option(parser)
    _add_word_list_options(parser)
    parser.add_argument("--game", type=str.lower, choices=get_scored_games())
    parser.add_argument("--difficulty", type=str.lower, choices=DIFFICULTIES)
    parser.add_argument(
        "--period",
        type=str.lower,
        choices=("today", "week", "all"),
        default="all",
        help=gettext("today or this week in UTC, or all time (the default)"),
    )
    parser.add_argument(
        "--top", type=_make_integer_type(1, 1_000_000), default=5, metavar="N", help=gettext("names on each board")
    )
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(run=lambda options: run_scores_command(options))


def _add_words_arguments(parser: ArgumentParser) -> None:
    _add_plain_option(parser)
    _add_import_options(parser)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(run=lambda options: run_words_command(options))


def _add_suggest_arguments(parser: ArgumentParser) -> None:
    _add_plain_option(parser)
    _add_word_list_options(parser)
    parser.add_argument("pattern", help=gettext("with _ for each blank, such as _e___"))
    parser.add_argument(
        "--not", dest="excluded", default="", metavar="LETTERS", help=gettext("letters that are not in the word")
    )
    parser.set_defaults(run=lambda options: run_suggest_command(options))


def _add_serve_arguments(parser: ArgumentParser) -> None:
    _add_word_list_options(parser)
    parser.add_argument("--host", default="127.0.0.1", help=gettext("0.0.0.0 lets other machines in"))
    parser.add_argument("--port", type=_make_integer_type(0, 65535), default=os.environ.get("PORT") or "8000")
    parser.set_defaults(run=lambda options: run_serve_command(options))


def _add_join_arguments(parser: ArgumentParser) -> None:
    _add_plain_option(parser)
    parser.add_argument("url", metavar="URL", help=gettext("the server's address, a room's link or a host link"))
    parser.set_defaults(run=lambda options: run_join_command(options))


def _add_host_arguments(parser: ArgumentParser) -> None:
    _add_word_list_options(parser)
    parser.add_argument(
        "url", metavar="URL", help=gettext("the server's address; or a host link, to give its room new words")
    )
    parser.add_argument("--game", type=str.lower, choices=GAMES, help=gettext("required for new words"))
    parser.add_argument("--title", metavar="T", help=gettext("the room's, such as a class's name"))
    parser.add_argument(
        "--set-title",
        metavar="T",
        help=gettext("the title of these words; by default the list's own, or its file's name"),
    )
    parser.add_argument("--date", metavar="YYYY-MM-DD", help=gettext("their date; today by default"))
    parser.add_argument("--ignore-accents", action="store_true", help=gettext("in Practice, accents do not count"))
    parser.add_argument("--roster", type=Path, metavar="FILE", help=gettext("its pupils: name, and optionally group"))
    parser.add_argument("--count", type=_make_integer_type(1, 1000), metavar="N", help=gettext("of the arcade's words"))
    parser.add_argument("--category", default="", metavar="C", help=gettext("of the arcade's words"))
    parser.add_argument("--difficulty", type=str.lower, choices=FIXED_SECRET_DIFFICULTIES, default="normal")
    parser.add_argument(
        "--minutes",
        type=_make_integer_type(1, 180),
        metavar="N",
        help=gettext("a time limit, for a race that you start"),
    )
    parser.add_argument(
        "--shared-devices", action="store_true", help=gettext("let several players take turns in one browser")
    )
    parser.set_defaults(run=lambda options: run_host_command(options))


def _add_results_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="HOSTLINK")
    parser.add_argument(
        "--summary", action="store_true", help=gettext("a row for each pupil and set, in place of one for each word")
    )
    parser.set_defaults(run=lambda options: run_results_command(options))


def _add_roster_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="HOSTLINK")
    parser.set_defaults(run=lambda options: run_roster_command(options))


def _add_board_commands(parser: ArgumentParser) -> None:
    add_command = parser.add_subparsers(required=True).add_parser
    remove_parser = add_command("remove", help=gettext("take a name off every board"))
    _add_yes_option(remove_parser)
    remove_parser.add_argument("name", metavar="NAME")
    remove_parser.set_defaults(run=lambda options: run_board_remove_command(options))
    clear_parser = add_command("clear", help=gettext("empty the boards of the built-in words, or a list's"))
    _add_word_list_options(clear_parser)
    _add_yes_option(clear_parser)
    clear_parser.set_defaults(run=lambda options: run_board_clear_command(options))


def _add_sheet_commands(parser: ArgumentParser) -> None:
    add_command = parser.add_subparsers(required=True).add_parser
    sync_parser = add_command("sync", help=gettext("exchange scores now, and check the set-up"))
    sync_parser.set_defaults(run=lambda options: run_sheet_sync_command(options))
    import_parser = add_command("import", help=gettext("copy in the scores of an older hangman"))
    import_parser.add_argument("tab", metavar="TAB")
    import_parser.set_defaults(run=lambda options: run_sheet_import_command(options))


def _add_status_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true")
    parser.set_defaults(run=lambda options: run_status_command(options))


def _add_backup_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.set_defaults(run=lambda options: run_backup_command(options))


def _add_restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--yes", action="store_true", help=gettext("replace the data that the database holds"))
    parser.set_defaults(run=lambda options: run_restore_command(options))


def _add_erase_arguments(parser: ArgumentParser) -> None:
    _add_yes_option(parser)
    parser.add_argument("name", metavar="NAME")
    parser.set_defaults(run=lambda options: run_erase_command(options))


def _add_plain_option(parser: ArgumentParser) -> None:
    help_text = gettext("lines instead of the full screen; automatic in a pipe")
    parser.add_argument("--plain", action="store_true", default=SUPPRESS, help=help_text)


def _add_import_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=_make_argument_type(lambda name: parse_language(name)),
        metavar="L",
        default=SUPPRESS,
        help=gettext("of the words, such as es, fr or de: the built-in ones, or your list's"),
    )
    parser.add_argument(
        "--encoding",
        type=_make_argument_type(lambda name: parse_encoding(name)),
        metavar="E",
        default=SUPPRESS,
        help=gettext("of your list, such as cp1254, if it is not Unicode"),
    )


def _add_word_list_options(parser: ArgumentParser) -> None:
    _add_import_options(parser)
    help_text = gettext("your own secrets: a text list, CSV or .xlsx")
    parser.add_argument("--words", type=Path, metavar="FILE", default=SUPPRESS, help=help_text)


def _add_yes_option(parser: ArgumentParser) -> None:
    parser.add_argument("--yes", action="store_true", help=gettext("without asking first"))


def _make_integer_type(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse_integer(text: str) -> int:
        if not (text.isdecimal() and minimum <= int(text) <= maximum):
            message = gettext("must be a whole number from {minimum} to {maximum}", minimum=minimum, maximum=maximum)
            raise ArgumentTypeError(message)
        return int(text)

    return parse_integer


def _make_argument_type[T](parse: Callable[[str], T]) -> Callable[[str], T]:
    """Wrap `parse` so that argparse reports the message of its `ValidationError`."""

    def parse_argument(text: str) -> T:
        try:
            return parse(text)
        except ValidationError as error:
            raise ArgumentTypeError(error) from None

    return parse_argument
