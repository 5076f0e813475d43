"""The commands that play in this terminal: the menu, and `play`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from datetime import date

from wordarcade.cli import bootstrap
from wordarcade.cli.commands.list_options import load_words
from wordarcade.cli.locales import is_interactive, save_locale_choices
from wordarcade.core.errors import CommandError
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, ngettext
from wordarcade.modes.loop import parse_run_id
from wordarcade.modes.settings import MAX_LISTED_CATEGORIES
from wordarcade.modes.solo import SoloMode
from wordarcade.screens.terminal_session import build_exit_page, run_terminal_session
from wordarcade.session import PlayerSession, validate_player_name
from wordarcade.storage.devices import TERMINAL_DEVICE
from wordarcade.terminal import is_full_screen, lines, run_in_terminal
from wordarcade.ui.blocks import Page, Prompt, Text
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.words.word_list import WordList
lazy from wordarcade.cli.commands.remote import play_on_server
lazy from wordarcade.modes.calendar import parse_daily_date
lazy from wordarcade.modes.daily import DailyMode
lazy from wordarcade.modes.practice import PracticeMode
lazy from wordarcade.terminal import fullscreen


def run_menu_command(options: Namespace) -> None:
    _run_in_terminal(options, *load_words(options.words, options.language, options.encoding), run_terminal_session)


def run_play_command(options: Namespace) -> None:
    game, name, category = GAMES[options.game], validate_player_name(options.name), options.category.strip().lower()
    _validate_play_options(options, category)
    day = None if options.date is None else parse_daily_date(options.date.strip(), date.today())
    words, warnings = load_words(options.words, options.language, options.encoding)

    def create_flow(session: PlayerSession) -> Flow[Page | None]:
        _validate_category(category, session.words)
        session.set_player_name(name)
        if options.daily:
            return run_terminal_session(
                session, DailyMode.create_for_day(session, game, day or session.get_today()).start()
            )
        if not game.is_scored and PracticeMode.supports_game(game):
            return run_terminal_session(
                session, PracticeMode.create_for_session(session, game, "normal", category).start()
            )
        solo = SoloMode.create_for_session(session, game, options.difficulty)
        return run_terminal_session(session, solo.start(category or None, options.length or 0))

    _run_in_terminal(options, words, warnings, create_flow)


def _validate_play_options(options: Namespace, category: str) -> None:
    """Raise `CommandError` for options that conflict with the game, or with each other."""
    game = GAMES[options.game]
    if options.length and not game.word_lengths:
        raise CommandError(gettext("{game} has no --length.", game=game.title))
    if not game.is_scored and (options.daily or options.difficulty != "normal"):
        raise CommandError(gettext("{game} has no --daily and no --difficulty.", game=game.title))
    if options.date is not None and not options.daily:
        raise CommandError(gettext("--date chooses a daily word, so it needs --daily."))
    if category and options.difficulty == "evil":
        raise CommandError(gettext("On Evil the word dodges, so it has no --category."))
    has_defaults = options.difficulty == "normal" and options.length in (None, game.default_word_length)
    if options.daily and (options.words or category or not has_defaults):
        raise CommandError(
            gettext("The daily word is the same for all: it takes no --difficulty, --category, --length or --words.")
        )


def _validate_category(category: str, words: WordList) -> None:
    if not category or category in words.categories:
        return
    if names := ", ".join(words.categories[:MAX_LISTED_CATEGORIES]):
        raise CommandError(
            gettext("There is no category '{category}'. The list has: {names}.", category=category, names=names)
        )
    raise CommandError(gettext("There is no category '{category}'. The list has: none.", category=category))


def _run_in_terminal(
    options: Namespace, words: WordList, warnings: list[str], create_flow: Callable[[PlayerSession], Flow[Page | None]]
) -> None:
    last_run_id = ""

    def record_run_id(prompt: Prompt) -> Prompt:
        nonlocal last_run_id
        last_run_id = parse_run_id(prompt.resume_token) or last_run_id
        return prompt

    with bootstrap.open_app_context() as app:
        app = app._replace(newcomer_words_follow_locale=not options.language)
        session = PlayerSession(
            app, words, TERMINAL_DEVICE, persist_preferences=not bootstrap.is_on_dyno(), is_program=not is_interactive()
        )
        if options.language and not options.words:  # overrides the preference, for this session only
            session.select_word_language(options.language.language)
        # On a dyno the user is untrusted, and must not open connections to arbitrary hosts.
        session.join_server = None if bootstrap.is_on_dyno() else lambda url: play_on_server(url)  # imports lazily
        warnings = [*bootstrap.get_upgrade_warnings(app.store.database), *warnings]
        flow = save_locale_choices(map_prompts(create_flow(session), record_run_id), options.locale)
        with closing(flow):
            final_page = run_in_terminal(flow, _build_warning_notice(warnings), plain=options.plain)
        if final_page and is_full_screen(plain=options.plain):
            fullscreen.print_page(final_page)
        else:
            lines.print_page(final_page or build_exit_page(session, last_run_id))


def _build_warning_notice(warnings: list[str]) -> Text | None:
    """Return the first warning as a notice, because the full screen hides what was printed to stderr."""
    if not warnings:
        return None
    first, *others = warnings
    remainder = ngettext("({count} more when you leave.)", "({count} more when you leave.)", len(others))
    return Text(f"{first} {remainder}" if others else first, "accent")
