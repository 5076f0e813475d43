"""Prompts for the settings of a run: word length, difficulty, category and word language."""

from collections.abc import Sequence
from copy import replace
from typing import Any

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.challenge import MAX_GUESSES_BY_DIFFICULTY
from wordarcade.core.difficulties import FIXED_SECRET_DIFFICULTIES, get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.core.hangman import LIVES_BY_DIFFICULTY
from wordarcade.games.base import Game
from wordarcade.i18n import SOURCE_LOCALE, get_locale, gettext, pgettext
from wordarcade.ui.blocks import Choice, Prompt, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import Option, build_prompt_page, choose_option, normalize_answer, prompt_for_value
from wordarcade.words.categories import get_category_name
from wordarcade.words.languages import LANGUAGES

MAX_LISTED_CATEGORIES = 99  # `--category` also accepts those that are not listed


def prompt_for_length(game: Game[Any], lengths: Sequence[int]) -> Flow[int]:
    """Return one of `lengths`. Each is its own choice key."""
    keys = [str(length) for length in lengths]

    def parse_length(answer: str) -> int:
        if (key := normalize_answer(answer)) not in keys:
            raise ValidationError(gettext("Choose a length: {lengths}.", lengths=join_with_commas(*keys)))
        return int(key)

    page = build_prompt_page(game.title, gettext("How long shall the words be?"))
    choices = [Choice(key, pgettext("after a word length", "letters")) for key in keys]
    default = game.default_word_length if game.default_word_length in lengths else lengths[0]
    prompt = Prompt(page, gettext("Length"), choices, str(default), prompt_id=f"settings.length:{game.key}")
    return prompt_for_value(prompt, parse_length)


def prompt_for_difficulty(
    title: str, default: str, difficulties: Sequence[str] = FIXED_SECRET_DIFFICULTIES
) -> Flow[str]:
    options = [Option(key, get_difficulty_name(key), _describe_difficulty(key)) for key in difficulties]
    page = build_prompt_page(title, gettext("How hard?"))
    return choose_option(page, options, default=default, prompt_id="settings.difficulty")


def prompt_for_category(title: str, categories: Sequence[str], default: str) -> Flow[str]:
    """Return one of `categories`, or an empty string for all of them."""
    keys = ["", *categories[:MAX_LISTED_CATEGORIES]]
    if get_locale() != SOURCE_LOCALE:  # `categories` are sorted by their English names
        keys.sort(key=lambda key: normalize_answer(get_category_name(key)))
    options = [Option(key, format_category_setting(key)) for key in keys]
    page = build_prompt_page(title, gettext("Where shall the words come from?"))
    return choose_option(page, options, default=default if default in keys else "", prompt_id="settings.category")


def prompt_for_word_language(title: str, default: str, explanation: str = "") -> Flow[str]:
    """Return a key of `LANGUAGES`."""
    options = []
    for code, language in LANGUAGES.items():
        label = ALPHABETS[code].label
        options.append(Option(code, label, "" if code == get_locale() else language.native_name))
    page = build_prompt_page(title, gettext("In which language shall the words be?"))
    page = replace(page, notice=Text(explanation, "quiet")) if explanation else page
    return choose_option(page, options, default=default, prompt_id="settings.word_language")


def format_category_setting(category: str) -> str:
    return get_category_name(category) or pgettext("categories", "All")


def _describe_difficulty(difficulty: str) -> str:
    if difficulty not in FIXED_SECRET_DIFFICULTIES:
        return gettext("The word dodges your guesses, but never lies")
    lives, guesses = LIVES_BY_DIFFICULTY[difficulty], MAX_GUESSES_BY_DIFFICULTY[difficulty]
    if difficulty == "hard":
        return gettext("{lives} lives; {guesses} guesses in Word Challenge, 6 in UFO", lives=lives, guesses=guesses)
    return gettext("{lives} lives; {guesses} guesses in Word Challenge", lives=lives, guesses=guesses)
