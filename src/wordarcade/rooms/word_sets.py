"""Building a room's word set, from the built-in words or from a host's list, and describing it."""

from datetime import date
from random import Random
from typing import Any

from wordarcade.core.alphabets import Alphabet
from wordarcade.core.difficulties import get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, ngettext
from wordarcade.modes.calendar import get_reserved_words
from wordarcade.rooms.clock import MAX_RACE_MINUTES
from wordarcade.rooms.models import MAX_ROOM_WORDS, WordSet
from wordarcade.ui.blocks import MAX_ANSWER_LENGTH
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import normalize_answer
from wordarcade.words.categories import get_category_name
from wordarcade.words.importer.encoding import EncodingError
from wordarcade.words.importer.warnings import ListWarning
from wordarcade.words.importer.word_file import ImportedWordList, parse_word_list
from wordarcade.words.languages import DEFAULT_LANGUAGE
from wordarcade.words.word_list import BUILTIN_LISTS, BuiltinWordList, WordList

DEFAULT_WORD_COUNT = 5


def describe_word_set(word_set: WordSet) -> str:
    """Return a label with the game, difficulty, size and time limit of `word_set`, which reveals none of its words."""
    language_name = "" if word_set.is_custom else BUILTIN_LISTS[word_set.language].display_name
    if length := word_set.duel_word_length:
        return join_with_commas(ngettext("Duel, {count} letter", "Duel, {count} letters", length), language_name)
    return join_with_commas(
        GAMES[word_set.game].title,
        language_name,
        "" if word_set.difficulty == "normal" else get_difficulty_name(word_set.difficulty),
        ngettext("{count} word", "{count} words", len(word_set.secrets)),
        format_time_limit(word_set.minutes) if word_set.minutes else "",
    )


def format_set_title(set_number: int, word_set: WordSet) -> str:
    return word_set.title or gettext("Set {number}", number=set_number)


def format_time_limit(minutes: int) -> str:
    return ngettext("{count} minute", "{count} minutes", minutes) if minutes else gettext("No limit")


def parse_word_count(text: str) -> int:
    """Return the number in `text`, or raise `ValidationError` unless it is from 1 to `MAX_ROOM_WORDS`."""
    if not (word_count := _parse_number(text, MAX_ROOM_WORDS)):
        raise ValidationError(gettext("A room has 1 to {limit:,} words.", limit=MAX_ROOM_WORDS))
    return word_count


def parse_minutes(text: str) -> int:
    """Return the time limit in `text`, or 0 for none. Raise `ValidationError` if it exceeds `MAX_RACE_MINUTES`."""
    if (minutes := _parse_number(text, MAX_RACE_MINUTES)) is None:
        raise ValidationError(gettext("Type 1 to {limit} minutes, or 0 for no limit.", limit=MAX_RACE_MINUTES))
    return minutes


def _parse_number(text: str, maximum: int) -> int | None:
    digits = normalize_answer(text)
    is_number = digits.isdecimal() and len(digits) <= MAX_ANSWER_LENGTH  # `int` fails on thousands of digits
    return int(digits) if is_number and int(digits) <= maximum else None


def count_race_words(words: BuiltinWordList, game: Game[Any], category: str, difficulty: str, today: date) -> int:
    """Return how many of `words` a race with these settings can have."""
    reserved_words = get_reserved_words(today, words.language)
    pool = words.get_pool(game.get_word_filter(difficulty, game.default_word_length), category)
    return min(MAX_ROOM_WORDS, sum(entry.text not in reserved_words for entry in pool))


def build_race_word_set(
    words: BuiltinWordList, game: Game[Any], word_count: int, category: str, difficulty: str, today: date, rng: Random
) -> WordSet:
    """Pick `word_count` of `words`, or all that match if there are fewer. Raise `ValidationError` if none does."""
    if not (word_count := min(word_count, count_race_words(words, game, category, difficulty, today))):
        raise ValidationError(
            gettext(
                "{category} has no words for {game} on {difficulty}.",
                category=get_category_name(category),
                game=game.title,
                difficulty=get_difficulty_name(difficulty),
            )
        )
    word_filter = game.get_word_filter(difficulty, game.default_word_length)
    excluded_words = set(get_reserved_words(today, words.language))
    secrets: list[WordEntry] = []
    while len(secrets) < word_count and (
        entry := words.pick_entry(word_filter, difficulty, category, excluded_words, (), rng)
    ):
        secrets.append(entry)
        excluded_words.add(entry.text)
    return WordSet(game.key, difficulty, secrets, words.language)


def parse_room_word_list(
    data: bytes, alphabet: Alphabet | None, encoding: str | None, preferred_language: str = DEFAULT_LANGUAGE
) -> tuple[ImportedWordList, list[ListWarning]]:
    """Parse a host's list. Raise `EncodingError` if another encoding may help, and otherwise `ValidationError`."""
    try:
        words, warnings = parse_word_list(data, "", alphabet, encoding, preferred_language)
    except EncodingError as error:
        raise EncodingError(_format_list_error(str(error)), _format_list_error(error.screen_text)) from None
    except ValidationError as error:
        raise ValidationError(_format_list_error(str(error))) from None
    if len(words.entries) > MAX_ROOM_WORDS:
        raise ValidationError(
            gettext(
                "A room has up to {limit:,} words, and that list has {count:,}.",
                limit=MAX_ROOM_WORDS,
                count=len(words.entries),
            )
        )
    return words, warnings


def _format_list_error(reason: str) -> str:
    return gettext("Cannot use that list: {reason}", reason=reason)


def filter_playable_words(words: WordList, game: Game[Any], difficulty: str) -> list[WordEntry]:
    """Return the entries that `game` can play at any of its word lengths, in the order of the list."""
    word_filters = [game.get_word_filter(difficulty, length) for length in game.word_lengths or [0]]
    return [
        entry
        for word, entry in words.iter_normalized_entries()
        if any(word_filter.matches_word(word) for word_filter in word_filters)
    ]
