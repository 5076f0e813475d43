"""The Options screen: the difficulty, the category, the switches, and the languages of the words and the screens."""

from copy import replace
from enum import Enum, auto
from typing import NamedTuple

from wordarcade.core.difficulties import DIFFICULTIES, get_difficulty_name
from wordarcade.i18n import LOCALE_NAMES, get_locale, gettext, gettext_noop, pgettext, switch_locale
from wordarcade.modes.settings import (
    format_category_setting,
    prompt_for_category,
    prompt_for_difficulty,
    prompt_for_word_language,
)
from wordarcade.screens.player_state import QUICK_OFF_MESSAGE, QUICK_ON_MESSAGE
from wordarcade.session import PlayerSession, prompt_for_name
from wordarcade.ui.blocks import BLANK_LINE, LocaleChosen, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import Option, build_prompt_page, choose_option


class OptionsEntry(Enum):
    DIFFICULTY = auto()
    CATEGORY = auto()
    WORD_LANGUAGE = auto()
    LOCALE = auto()
    DONE = auto()


class Switch(NamedTuple):
    """The untranslated text for a boolean field of `Settings`."""

    label: str
    on_message: str
    off_message: str
    on_detail: str = gettext_noop("On")
    off_detail: str = gettext_noop("Off")


_SWITCH_BY_FIELD = {
    "quick": Switch(gettext_noop("One-key guesses"), QUICK_ON_MESSAGE, QUICK_OFF_MESSAGE),
    "motion": Switch(
        gettext_noop("Motion"),
        gettext_noop("Motion is on: tiles turn over, and pictures move."),
        gettext_noop("Motion is off: every result appears at once."),
    ),
    "sound": Switch(gettext_noop("Sound"), gettext_noop("Sound is on."), gettext_noop("Sound is off.")),
    "high_contrast": Switch(
        gettext_noop("High contrast"),
        gettext_noop("High contrast is on, with colours that suit colour blindness."),
        gettext_noop("High contrast is off."),
    ),
    "gallows": Switch(
        gettext_noop("Hangman's picture"),
        gettext_noop("In Hangman, each miss now adds to the figure on the gallows."),
        gettext_noop("In Hangman, each miss now pops one of your balloons."),
        gettext_noop("Gallows"),
        gettext_noop("Balloons"),
    ),
}


def show_options(session: PlayerSession) -> Flow[None]:
    """Let the player change any number of switches, until they choose a difficulty, a category, a language or Done."""
    title, notice, default = gettext("Options"), BLANK_LINE, OptionsEntry.DIFFICULTY
    while True:
        page = replace(build_prompt_page(title, gettext("What would you like to change?")), notice=notice)
        match (yield from choose_option(page, _list_options(session), default=default, prompt_id="options.menu")):
            case OptionsEntry.DIFFICULTY:
                difficulty = yield from prompt_for_difficulty(title, session.preferences.difficulty, DIFFICULTIES)
                session.update_preferences(difficulty=difficulty)
            case OptionsEntry.CATEGORY:
                category = yield from prompt_for_category(title, session.words.categories, session.category)
                session.update_preferences(category=category)
            case OptionsEntry.WORD_LANGUAGE:
                yield from _change_word_language(session, title)
            case OptionsEntry.LOCALE:
                yield from _change_locale(session, title)
            case str(change):
                notice, default = (yield from _apply_switch(session, change)), OptionsEntry.DONE
                continue
        return


def _list_options(session: PlayerSession) -> list[Option[OptionsEntry | str]]:
    """A switch's value is a sign and its field. The sign is thus in the prompt's key, so a resend cannot undo it."""
    difficulty = get_difficulty_name(session.preferences.difficulty)
    options: list[Option[OptionsEntry | str]] = [Option(OptionsEntry.DIFFICULTY, gettext("Difficulty"), difficulty)]
    if session.words.categories:
        options.append(Option(OptionsEntry.CATEGORY, gettext("Category"), format_category_setting(session.category)))
    for field, switch in _SWITCH_BY_FIELD.items():
        sign, detail = ("-", switch.on_detail) if getattr(session.settings, field) else ("+", switch.off_detail)
        options.append(Option(sign + field, gettext(switch.label), gettext(detail)))
    options.append(Option(OptionsEntry.WORD_LANGUAGE, gettext("Word language"), session.builtin_words.alphabet.label))
    # Every language is named in itself, for a player who cannot read the current one.
    options.append(Option(OptionsEntry.LOCALE, gettext("Screen language"), join_with_commas(*LOCALE_NAMES.values())))
    return [*options, Option(OptionsEntry.DONE, pgettext("leave the options", "Done"))]


def _change_word_language(session: PlayerSession, title: str) -> Flow[None]:
    if session.words is session.builtin_words:
        explanation = gettext("Each language has its own daily words, streak, boards and statistics.")
    else:
        explanation = gettext("This is for Daily Word and races. The other games keep your list.")
    language = yield from prompt_for_word_language(title, session.builtin_words.language, explanation)
    session.update_preferences(word_language=language)
    session.select_word_language(language)


def _change_locale(session: PlayerSession, title: str) -> Flow[None]:
    page = build_prompt_page(title, gettext("In which language shall the screens be?"))
    options = [Option(locale, name) for locale, name in LOCALE_NAMES.items()]
    switch_locale((yield from choose_option(page, options, default=get_locale(), prompt_id="options.locale")))
    session.select_newcomer_words()
    session.pending_events.append(LocaleChosen(get_locale()))


def _apply_switch(session: PlayerSession, change: str) -> Flow[Text]:
    """Save `change`, a value from `_list_options`, and return the notice that confirms it."""
    is_on, field = change.startswith("+"), change[1:]
    if field == "quick":
        if not session.has_confirmed_name:  # this setting belongs to a player
            yield from prompt_for_name(session, gettext("One-key guesses"), prompt_id="options.name")
        session.set_quick(is_on)
    else:
        session.update_preferences(**{field: is_on})
    switch = _SWITCH_BY_FIELD[field]
    return Text(gettext(switch.on_message if is_on else switch.off_message), "accent")
