"""The settings of a race, which uses built-in words without showing them to the host."""

from copy import replace
from enum import Enum, auto
from random import Random
from typing import Any

from wordarcade.core.difficulties import get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.games import GAMES, get_scored_games
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, ngettext, pgettext
from wordarcade.modes.settings import (
    format_category_setting,
    prompt_for_category,
    prompt_for_difficulty,
    prompt_for_word_language,
)
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.word_sets import (
    DEFAULT_WORD_COUNT,
    build_race_word_set,
    count_race_words,
    format_time_limit,
    parse_minutes,
    parse_word_count,
)
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import Choice, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, build_prompt_page, choose_option, prompt_for_value
from wordarcade.words.categories import get_category_name
from wordarcade.words.word_list import BUILTIN_LISTS

SUGGESTED_WORD_COUNTS = 3, 5, 10, 20
SUGGESTED_MINUTES = 1, 2, 3, 5, 10


class RaceAction(Enum):
    START = auto()
    SET_WORD_COUNT = auto()
    SET_CATEGORY = auto()
    SET_DIFFICULTY = auto()
    SET_TIME_LIMIT = auto()
    SET_LANGUAGE = auto()


def prompt_for_race(session: PlayerSession, minutes: int = 0) -> Flow[WordSet]:
    """Prompt for a game and its settings, and return the word set. Only settings with enough words are offered."""
    title = gettext("Race")
    game_options = [Option(key, game.title, game.description) for key, game in get_scored_games().items()]
    page = build_prompt_page(title, gettext("Which game?"))
    game = GAMES[(yield from choose_option(page, game_options, prompt_id="race.game"))]
    words, word_count, category, difficulty = session.builtin_words, DEFAULT_WORD_COUNT, "", "normal"

    def count_words(category: str) -> int:
        return count_race_words(words, game, category, difficulty, session.get_today())

    while True:
        page = build_prompt_page(title, gettext("{game}: ready?", game=game.title))
        if (available_count := count_words(category)) < word_count:
            page = replace(page, notice=_build_shortage_notice(game, category, difficulty, available_count))
            word_count, category = min(word_count, count_words("")), ""
        options = [
            Option(RaceAction.START, gettext("Go"), gettext("With these")),
            Option(RaceAction.SET_WORD_COUNT, gettext("Words"), str(word_count)),
            Option(RaceAction.SET_CATEGORY, gettext("Category"), format_category_setting(category)),
            Option(RaceAction.SET_DIFFICULTY, gettext("Difficulty"), get_difficulty_name(difficulty)),
            Option(RaceAction.SET_TIME_LIMIT, gettext("Time limit"), format_time_limit(minutes)),
            Option(RaceAction.SET_LANGUAGE, gettext("Word language"), words.alphabet.label),
        ]
        match (yield from choose_option(page, options, prompt_id="race.settings")):
            case RaceAction.START:
                yield BLOCKING_STEP
                word_set = build_race_word_set(
                    words, game, word_count, category, difficulty, session.get_today(), Random()
                )
                return word_set._replace(minutes=minutes)
            case RaceAction.SET_WORD_COUNT:
                flow = _prompt_for_word_count(title, word_count, count_words(category))
                word_count = (yield from allow_back(flow)) or word_count
            case RaceAction.SET_CATEGORY:
                categories = [key for key in words.categories if count_words(key) >= word_count]
                selected = yield from allow_back(prompt_for_category(title, categories, category))
                category = category if selected is None else selected
            case RaceAction.SET_DIFFICULTY:
                difficulty = (yield from allow_back(prompt_for_difficulty(title, difficulty))) or difficulty
            case RaceAction.SET_TIME_LIMIT:
                selected_minutes = yield from allow_back(prompt_for_time_limit(title, minutes))
                minutes = minutes if selected_minutes is None else selected_minutes
            case RaceAction.SET_LANGUAGE:
                language = yield from allow_back(prompt_for_word_language(title, words.language))
                words = BUILTIN_LISTS[language or words.language]


def prompt_for_time_limit(title: str, default_minutes: int) -> Flow[int]:
    """Return the minutes, or 0 for no limit."""
    choices = [Choice(str(minutes), ngettext("minute", "minutes", minutes)) for minutes in SUGGESTED_MINUTES]
    choices.insert(0, Choice("0", format_time_limit(0)))
    page = build_prompt_page(title, gettext("How many minutes? Choose, or type a number."))
    notice = Text(gettext("With a limit, players wait in a lobby until you start the race."), "quiet")
    prompt = Prompt(
        page, gettext("Minutes"), choices, str(default_minutes), accepts_text=True, prompt_id="race.minutes"
    )
    return prompt_for_value(prompt.with_notice(notice), parse_minutes)


def _build_shortage_notice(game: Game[Any], category: str, difficulty: str, available_count: int) -> Text:
    text = ngettext(
        "{category_or_game} has only {count} word on {difficulty}: check the settings.",
        "{category_or_game} has only {count} words on {difficulty}: check the settings.",
        available_count,
        category_or_game=get_category_name(category) or game.title,
        difficulty=get_difficulty_name(difficulty),
    )
    return Text(text, "accent")


def _prompt_for_word_count(title: str, default_count: int, max_count: int) -> Flow[int]:
    def parse_answer(answer: str) -> int:
        if (word_count := parse_word_count(answer)) > max_count:
            raise ValidationError(
                ngettext("These settings have only {count} word.", "These settings have only {count} words.", max_count)
            )
        return word_count

    label = pgettext("after a number above 1", "words")
    choices = [Choice(str(count), label) for count in SUGGESTED_WORD_COUNTS if count <= max_count]
    page = build_prompt_page(title, gettext("How many words? Choose, or type a number."))
    prompt = Prompt(page, gettext("Words"), choices, str(default_count), accepts_text=True, prompt_id="race.word_count")
    return prompt_for_value(prompt, parse_answer)
