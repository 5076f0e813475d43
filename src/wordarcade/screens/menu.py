"""The main menu, on its own page or below the final page of a run."""

from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any

from wordarcade.core.difficulties import get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.core.runs import Run
from wordarcade.i18n import LOCALE_NAMES, get_locale, gettext, gettext_noop
from wordarcade.modes.base import RunResult
from wordarcade.modes.daily import DailyMode, list_unfinished_games, load_daily_runs
from wordarcade.modes.daily_recorder import get_daily_date
from wordarcade.modes.loop import attach_resume_token
from wordarcade.modes.review import get_review_commands, prompt_with_review
from wordarcade.rooms.codes import parse_room_code
from wordarcade.screens.highscores import show_highscores
from wordarcade.screens.history import open_history_screen
from wordarcade.screens.history.tokens import encode_date
from wordarcade.screens.options import show_options
from wordarcade.screens.rules import show_rules
from wordarcade.screens.shortcuts import MenuAction, Shortcut, load_personal_menu
from wordarcade.screens.start import open_link, start_game
from wordarcade.screens.statistics import show_statistics
from wordarcade.session import PlayerSession, prompt_for_name
from wordarcade.ui.art import BANNER
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Prompt, Text
from wordarcade.ui.dates import format_short_date
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.ui.prompts import (
    Option,
    ReturnToMenu,
    normalize_answer,
    number_options,
    parse_option,
    prompt_for_value,
    prompt_with_commands,
)
from wordarcade.ui.resume_token import MENU_TOKEN, TokenKind
from wordarcade.words.categories import get_category_name


class MenuEntry(Enum):
    START_GAME = auto()
    RULES = auto()
    HIGHSCORES = auto()
    DAILY_WORD = auto()
    STATISTICS = auto()
    REVIEW = auto()
    OPTIONS = auto()
    QUIT = auto()


# In display order. The resulting numbers are documented, and must not change.
_LABELS = {
    MenuEntry.START_GAME: gettext_noop("Start Game"),
    MenuEntry.RULES: gettext_noop("Rules"),
    MenuEntry.HIGHSCORES: gettext_noop("Highscores"),
    MenuEntry.DAILY_WORD: gettext_noop("Daily Word"),
    MenuEntry.STATISTICS: gettext_noop("Statistics"),
    MenuEntry.REVIEW: gettext_noop("Review"),
    MenuEntry.OPTIONS: gettext_noop("Options"),
    MenuEntry.QUIT: gettext_noop("Quit"),
}
INLINE_ENTRY_COUNT = 3  # listed below a final page

type Selection = MenuEntry | MenuAction | str  # a string is a room's code or link


def run_main_menu(
    session: PlayerSession, result: RunResult | None = None, notice: Text = BLANK_LINE
) -> Flow[MenuEntry]:
    """Run the menu until the player exits, and return the entry from which they did.

    The final page of the latest run, at first `result`, stays above the menu, so that dismissing it takes no answer.
    """
    while True:
        try:
            selection = yield from _prompt_below_result(session, result) if result else _prompt_home(session, notice)
            result, notice = None, BLANK_LINE
            match selection:
                case MenuEntry.START_GAME:
                    result = yield from start_game(session)
                case MenuEntry.RULES | MenuEntry.HIGHSCORES:
                    show_screen = show_rules if selection is MenuEntry.RULES else show_highscores
                    if not (yield from show_screen(session)):
                        return selection
                    result = yield from start_game(session)
                case MenuEntry.DAILY_WORD:
                    yield from _prompt_for_name(session, selection)
                    result = yield from open_history_screen(session, TokenKind.TODAY)
                case MenuEntry.STATISTICS:
                    yield from _ensure_name(session, selection)
                    yield from show_statistics(session)
                case MenuEntry.REVIEW:
                    yield from _ensure_name(session, selection)
                    result = yield from open_history_screen(session, TokenKind.LAST_REVIEW)
                case MenuEntry.OPTIONS:
                    yield from show_options(session)
                case MenuEntry.QUIT:
                    return selection
                case str():
                    yield from open_link(session, selection)
                case action:
                    session.set_player_name(session.player.name)  # the screen showed it, so this confirms it
                    result = yield from action()
        except ReturnToMenu:
            result, notice = None, BLANK_LINE
        except ValidationError as error:
            notice = Text(str(error), "bad")


def _build_options() -> list[Option[Selection]]:
    return [Option(entry, gettext(label)) for entry, label in _LABELS.items()]


def _prompt_home(session: PlayerSession, notice: Text) -> Flow[Selection]:
    if session.room_navigator and session.room_navigator.is_browser and not notice.text:
        notice = Text(gettext("Have a room's code? Type it here."), "quiet")
    greeting, shortcuts = load_personal_menu(session)
    welcome = greeting or _build_newcomer_welcome(session)
    blocks: list[Block] = [BLANK_LINE, BANNER, BLANK_LINE, *welcome, BLANK_LINE]
    page, options = Page(gettext("Word Arcade"), blocks, _format_settings(session), notice), _build_options()
    choices = [*number_options(options), *(shortcut.to_choice() for shortcut in shortcuts)]
    accepts_link = bool(session.room_navigator or session.join_server)
    prompt = Prompt(
        page, gettext("Choose"), choices, "1", resume_token=MENU_TOKEN, accepts_text=accepts_link, prompt_id="menu"
    )
    return prompt_for_value(prompt, partial(_parse_selection, session, options, shortcuts), lists_menu_command=False)


def _build_newcomer_welcome(session: PlayerSession) -> list[Text]:
    """Name the other languages in themselves, with the number of Options, for a visitor who cannot read this one."""
    welcome = Text(gettext("Welcome! Find the words, top the board."), centered=True)
    if session.is_program:
        return [welcome]
    names = join_with_commas(*(name for locale, name in LOCALE_NAMES.items() if locale != get_locale()))
    options_number = list(_LABELS).index(MenuEntry.OPTIONS) + 1
    return [welcome, Text(f"{names} › {options_number}", "quiet", centered=True)]


def _format_settings(session: PlayerSession) -> str:
    alphabet, is_builtin = session.words.alphabet, session.words is session.builtin_words
    is_language_implied = alphabet.language == get_locale() or bool(is_builtin and session.words.display_name)
    return join_with_commas(
        get_difficulty_name(session.preferences.difficulty),
        get_category_name(session.category),
        session.words.display_name,
        "" if is_language_implied else alphabet.display_name,
    )


def _prompt_below_result(session: PlayerSession, result: RunResult) -> Flow[Selection]:
    """List the first entries. After a daily word, the next one follows them, with the number of Daily Word."""
    mode, run, page = result
    options = _build_options()[:INLINE_ENTRY_COUNT]
    if is_daily := isinstance(mode, DailyMode):
        options.append(_build_next_daily_option(session, run))
    prompt = Prompt(
        page,
        gettext("Choose"),
        number_options(options),
        default=str(len(options)) if is_daily else "1",
        commands=get_review_commands(mode.game),
        inline_choices=True,
        prompt_id="menu.after_run",
    )
    prompt = attach_resume_token(run, prompt)
    return prompt_with_review(
        mode.source,
        run.round,
        lambda: prompt_with_commands(prompt, partial(_parse_selection, session, options, ())),
    )


def _build_next_daily_option(session: PlayerSession, run: Run[Any]) -> Option[Selection]:
    """Lead to the next unfinished word, or else to the card: of the day of a late `run`, and otherwise of today."""
    today = session.get_today()
    day = min(get_daily_date(run.key), today) if run.round.is_late else today
    if not (games := list_unfinished_games(load_daily_runs(session, day))):
        label = gettext("Today's card") if day == today else gettext("Card of {date}", date=format_short_date(day))
        return Option(partial(open_history_screen, session, TokenKind.TODAY, encode_date(day, today)), label)
    game = games[0]
    if day == today:
        return Option(partial(DailyMode.start_from_menu, session, game), gettext("Today's {game}", game=game.title))
    label = gettext("{game} of {date}", game=game.title, date=format_short_date(day))
    return Option(DailyMode.create_for_day(session, game, day).start, label)


def _parse_selection(
    session: PlayerSession, listed_options: Sequence[Option[Selection]], shortcuts: Sequence[Shortcut], answer: str
) -> Selection:
    """Accept what is listed, any other numbered entry, or a room's code or link. An error names only what is listed."""
    for shortcut in shortcuts:
        if normalize_answer(answer) in (normalize_answer(shortcut.key), normalize_answer(shortcut.label)):
            return shortcut.action
    with suppress(ValidationError):
        return parse_option(listed_options, answer)
    with suppress(ValidationError):
        return parse_option(_build_options(), answer)
    if parse_room_code(answer) and (session.room_navigator or (session.join_server and "/r/" in answer)):
        return answer.strip()
    message = gettext("Choose a number from {first} to {last}.", first=1, last=len(listed_options))
    keys = join_with_commas(*(shortcut.key for shortcut in shortcuts))
    raise ValidationError(join_sentences(message, keys and gettext("Or type one of {keys}.", keys=keys)))


def _prompt_for_name(session: PlayerSession, entry: MenuEntry) -> Flow[None]:
    return prompt_for_name(session, gettext(_LABELS[entry]), prompt_id=f"menu.name:{entry.name}")


def _ensure_name(session: PlayerSession, entry: MenuEntry) -> Flow[None]:
    if not session.has_confirmed_name:
        yield from _prompt_for_name(session, entry)
