"""The schedule of daily words."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Any

from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.games import get_scored_games
from wordarcade.games.base import Game
from wordarcade.i18n import gettext
from wordarcade.ui.dates import format_date
from wordarcade.words.languages import DEFAULT_LANGUAGE
from wordarcade.words.word_list import BUILTIN_LISTS

FIRST_DAILY_DATE = date(2026, 10, 1)  # the schedule is cyclic, so a much earlier date would reveal a coming word
RESERVED_DAYS_AHEAD = 30


def get_first_daily_date(today: date) -> date:
    """Return the earliest date that can be played. `today` always can, even on a machine whose clock is wrong."""
    return min(FIRST_DAILY_DATE, today)


def validate_daily_date(day: date, today: date) -> date:
    """Return `day`. Raise `ValidationError` if it is after `today`, or before the first daily word."""
    if day > today:
        message = gettext("{date} has no word yet: today is {today}.", date=format_date(day), today=format_date(today))
        raise ValidationError(message)
    if day < (first_date := get_first_daily_date(today)):
        message = gettext(
            "{date} has no word: the daily words begin on {first}.",
            date=format_date(day),
            first=format_date(first_date),
        )
        raise ValidationError(message)
    return day


def parse_daily_date(text: str, today: date) -> date:
    """Parse `YYYY-MM-DD`. Raise `ValidationError` if `text` is malformed, or that date has no word."""
    day = None
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):  # `fromisoformat` also accepts week dates and other forms
        with suppress(ValueError):
            day = date.fromisoformat(text)
    if not day:
        raise ValidationError(gettext("That is not a date. Write it as YYYY-MM-DD, such as {example}.", example=today))
    return validate_daily_date(day, today)


def get_daily_secret(game: Game[Any], day: date, language: str = DEFAULT_LANGUAGE) -> WordEntry:
    return BUILTIN_LISTS[language].get_entry(_get_daily_word(game, day, language))


def _get_daily_word(game: Game[Any], day: date, language: str) -> str:
    word_filter = game.get_word_filter("normal", game.default_word_length)
    return BUILTIN_LISTS[language].get_daily_word(word_filter, game.key, day)


@lru_cache(maxsize=4 * len(BUILTIN_LISTS))
def get_reserved_words(today: date, language: str = DEFAULT_LANGUAGE) -> frozenset[str]:
    """Return the daily words that other modes must not reveal. Yesterday's are current in some time zones."""
    days = [today + timedelta(offset) for offset in range(-1, RESERVED_DAYS_AHEAD + 1)]
    return frozenset(_get_daily_word(game, day, language) for game in get_scored_games().values() for day in days)
