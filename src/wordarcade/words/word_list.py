"""The interface through which games get their words, and its implementation for the built-in words."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from wordarcade.core.alphabets import ALPHABETS, Alphabet
from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import find_scripts, has_combining_marks
from wordarcade.i18n import gettext
from wordarcade.words import builtin_data
from wordarcade.words.categories import PLACE_CATEGORIES
from wordarcade.words.languages import DEFAULT_LANGUAGE, LANGUAGES, FamiliarityLimit
from wordarcade.words.lexicon import Lexicon


class WordFilter(NamedTuple):
    """A game's constraints on its secrets."""

    lengths: range = range(1, 100)
    allows_names: bool = False  # built-in entries that are not in the dictionary, such as `Paris`
    allows_non_letters: bool = True  # spaces, punctuation and digits
    allows_combining_marks: bool = False  # vowel signs, which cannot be guessed as letters
    is_graded: bool = True  # words that are graded for the difficulty are selected first
    evil_game_key: str = ""  # for built-in words, this entry of `Language.evil_word_lengths` replaces `lengths`

    def matches_word(self, word: str) -> bool:
        """Check the length and the characters of a normalized `word`."""
        if len(word) not in self.lengths:
            return False
        if word.isalpha():
            return True
        return self.allows_non_letters and (self.allows_combining_marks or not has_combining_marks(word))


class WordList(ABC):
    """The entries that can be secrets, and the words that can be guessed. A `word` parameter is always normalized."""

    name: str  # identifies its boards: see `get_builtin_list_name`
    alphabet: Alphabet
    keyboard_letters: str  # the letters that may be guessed. If it is empty, any may be
    extra_characters: str  # the other characters that are needed to spell the entries
    displays_secret = True  # whether `get_display_lexicon` always includes the secret

    def __init__(self) -> None:
        self._pools: dict[tuple[WordFilter, str, str], list[WordEntry]] = {}

    @property
    @abstractmethod
    def entries(self) -> Sequence[WordEntry]: ...

    @property
    @abstractmethod
    def categories(self) -> list[str]:
        """The categories of the entries, sorted."""

    @property
    @abstractmethod
    def dictionary_language(self) -> str:
        """The language whose dictionary is part of the lexicons, or "" if none is."""

    @abstractmethod
    def __contains__(self, word: str) -> bool:
        """Return whether `word` is accepted as a guess."""

    @abstractmethod
    def with_language(self, language: str) -> WordList:
        """Return this list in the alphabet of `language`, for a round that was started in that alphabet."""

    @abstractmethod
    def iter_normalized_entries(self) -> Iterable[tuple[str, WordEntry]]:
        """Yield the normalized text of each entry, with the entry."""

    @abstractmethod
    def is_missing_any(self, texts: Collection[str]) -> bool:
        """Return whether any of `texts` has been removed from the list, which ends a saved run."""

    @abstractmethod
    def get_lexicon(self, word_length: int) -> Lexicon:
        """Return the words of one length that may be suggested."""

    @abstractmethod
    def get_adversary_mask(self, word_length: int, game_key: str = "") -> int:
        """Return the words of `get_lexicon` that may become the secret on Evil in the game `game_key`."""

    @abstractmethod
    def get_entry_text(self, word: str) -> str:
        """Return the original spelling of a `word` of the adversary mask."""

    @property
    def display_name(self) -> str:
        return get_list_display_name(self.name)

    def is_unsuitable(self, word: str) -> bool:
        """Return whether `word` must not be suggested."""
        return builtin_data.is_unsuitable(word, self.dictionary_language or DEFAULT_LANGUAGE)

    def get_graded_words(self, difficulty: str) -> Collection[str]:
        """Return the lowercase entries that suit `difficulty`, which are none if it is not graded."""
        return ()

    def is_name(self, entry: WordEntry) -> bool:
        """Return whether `entry` is missing from the lexicons."""
        return False

    @cached_property
    def scripts(self) -> frozenset[str]:
        """The names of the scripts that a guess may use."""
        return find_scripts(self.keyboard_letters or "".join(entry.text for entry in self.entries))

    def get_entry(self, text: str) -> WordEntry:
        """Return the entry for `text`, or one without hint and category if the list has none."""
        return next((entry for entry in self.entries if entry.text == text), WordEntry(text))

    def find_synonyms(self, entry: WordEntry) -> list[WordEntry]:
        """Return the other entries with the same hint."""
        hint = entry.hint.casefold()
        return [other for other in self.entries if hint and other.hint.casefold() == hint and other.text != entry.text]

    def get_lexicon_with(self, secret: str) -> Lexicon:
        """Return the lexicon for a normalized `secret`, including it even if it is a name or has left the list."""
        lexicon = self.get_lexicon(len(secret))
        return lexicon if secret in lexicon else lexicon.with_words([secret])

    def get_display_lexicon(self, secret: str) -> Lexicon | None:
        """Return the words that a player may be shown as candidates for a normalized `secret`, if any."""
        return self.get_lexicon_with(secret)

    def build_indexes(self) -> None:
        """Load and index now what is otherwise built on demand, so that no player of a server waits for it."""
        for word_length in {len(entry.text) for entry in self.entries}:
            for letter in self.keyboard_letters:
                self.get_lexicon(word_length).match_letter(letter)

    def get_pool(self, word_filter: WordFilter, category: str = "", grade: str = "") -> list[WordEntry]:
        """Return the entries that match `word_filter`, and `category` and the difficulty `grade` if they are given."""
        key = word_filter, category, grade
        if key not in self._pools:
            self._pools[key] = self._build_pool(*key)
        return self._pools[key]

    def _build_pool(self, word_filter: WordFilter, category: str, grade: str) -> list[WordEntry]:
        if grade:
            if not (graded_words := self.get_graded_words(grade)):
                return []
            return [entry for entry in self.get_pool(word_filter, category) if entry.text.lower() in graded_words]
        if category:
            return [entry for entry in self.get_pool(word_filter) if entry.category == category]
        pool = [entry for word, entry in self.iter_normalized_entries() if word_filter.matches_word(word)]
        return pool if word_filter.allows_names else [entry for entry in pool if not self.is_name(entry)]

    def pick_entry(
        self,
        word_filter: WordFilter,
        difficulty: str,
        category: str,
        excluded_texts: Collection[str],
        recent_texts: Sequence[str],
        rng: Random,
    ) -> WordEntry | None:
        """Return a random entry that matches `word_filter` and is not excluded, or None if there is none.

        The preferences are, in order: being in `category`; being absent from `recent_texts`, or else the oldest of
        them (they are newest first); and being graded for `difficulty`.
        """
        ages = {text: age for age, text in reversed(list(enumerate(recent_texts)))}
        grade = difficulty if word_filter.is_graded else ""
        for pool_category in (category, ""):
            pools = [self.get_pool(word_filter, pool_category, grade), self.get_pool(word_filter, pool_category)]
            recent_entries = []
            for entry in chain.from_iterable(_iter_shuffled(pool, rng) for pool in pools):
                if entry.text in excluded_texts:
                    continue
                if entry.text not in ages:
                    return entry
                recent_entries.append(entry)
            if recent_entries:
                return max(recent_entries, key=lambda entry: ages[entry.text])
        return None


class BuiltinWordList(WordList):
    """The packs and the dictionary of one of `LANGUAGES`, which are read on demand."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self.language, self.name, self.alphabet = language, get_builtin_list_name(language), ALPHABETS[language]
        self.keyboard_letters = self.alphabet.letters
        self.extra_characters = f"{self.alphabet.variants} -'"

    def __contains__(self, word: str) -> bool:
        return builtin_data.is_in_dictionary(word, self.language)

    @property
    def dictionary_language(self) -> str:
        return self.language

    @cached_property
    def entries(self) -> Sequence[WordEntry]:
        return builtin_data.load_entries(self.language)

    @cached_property
    def categories(self) -> list[str]:
        return builtin_data.list_categories(self.language)

    def with_language(self, language: str) -> WordList:
        return BUILTIN_LISTS.get(language, self)

    def iter_normalized_entries(self) -> Iterable[tuple[str, WordEntry]]:
        words = self.alphabet.fold_long_text("\n".join([entry.text for entry in self.entries])).split("\n")
        return zip(words, self.entries, strict=True)

    def is_missing_any(self, texts: Collection[str]) -> bool:
        """Always False, so that a saved run survives an upgrade that removes a word."""
        return False

    def get_lexicon(self, word_length: int) -> Lexicon:
        return builtin_data.load_dictionary(word_length, self.language)

    def get_pool(self, word_filter: WordFilter, category: str = "", grade: str = "") -> list[WordEntry]:
        if lengths := LANGUAGES[self.language].evil_word_lengths.get(word_filter.evil_game_key):
            word_filter = word_filter._replace(lengths=lengths)
        return super().get_pool(word_filter, category, grade)

    def get_adversary_mask(self, word_length: int, game_key: str = "") -> int:
        """Return the familiar base forms, unless `Language.evil_limits` has an entry for both arguments."""
        limit = LANGUAGES[self.language].evil_limits.get(game_key, {}).get(word_length, FamiliarityLimit())
        return sum(mask for tier, mask in self.get_lexicon(word_length).tiers if limit.includes_tier(tier))

    def get_entry_text(self, word: str) -> str:
        return self.get_lexicon(len(word)).find_spelling(word)

    def get_graded_words(self, difficulty: str) -> Collection[str]:
        return builtin_data.load_grades(self.language).get(difficulty, ())

    def is_name(self, entry: WordEntry) -> bool:
        """In the packs, a name has a non-letter, or an uppercase letter that an ordinary noun would not have."""
        if LANGUAGES[self.language].capitalizes_nouns:
            return entry.category in PLACE_CATEGORIES or not entry.text.isalpha()
        return not (entry.text.islower() and entry.text.isalpha())

    def get_daily_word(self, word_filter: WordFilter, game_key: str, day: date) -> str:
        """Return the text of the secret for `day`. A game without a calendar cycles through a shuffle of its pool.

        Raise ValueError if that pool is empty.
        """
        if not (calendar := builtin_data.load_calendars(self.language).get(game_key)):
            if not (calendar := [entry.text for entry in self.get_pool(word_filter)]):
                raise ValueError(f"No built-in word matches {word_filter} of game {game_key!r}")
            Random(game_key).shuffle(calendar)
        return calendar[day.toordinal() % len(calendar)]


def _iter_shuffled(pool: Sequence[WordEntry], rng: Random) -> Iterator[WordEntry]:
    """Run a lazy Fisher-Yates shuffle that stores only the swapped items, since a caller rarely needs more than one."""
    swapped: dict[int, WordEntry] = {}
    for last_index in reversed(range(len(pool))):
        index = rng.randint(0, last_index)
        yield swapped.get(index, pool[index])
        swapped[index] = swapped.get(last_index, pool[last_index])


def get_builtin_list_name(language: str) -> str:
    """Return the `WordList.name` of a language's built-in words. It is stored, and written to the sheet.

    A custom list is named after its file, so it cannot have an empty name, or one with a slash.
    """
    return "" if language == DEFAULT_LANGUAGE else f"built-in/{language}"


def get_builtin_list(alphabet: Alphabet) -> BuiltinWordList:
    """Return the built-in words for `--language`. Raise `ValidationError` if that language has none."""
    if alphabet.language not in BUILTIN_LISTS:
        message = gettext(
            "There are no built-in words in {language}. Choose from {codes}, or give a list of your own with --words.",
            language=alphabet.display_name,
            codes=", ".join(BUILTIN_LISTS),
        )
        raise ValidationError(message)
    return BUILTIN_LISTS[alphabet.language]


def find_builtin_list(list_name: str) -> BuiltinWordList | None:
    return next((words for words in BUILTIN_LISTS.values() if words.name == list_name), None)


def get_list_display_name(list_name: str) -> str:
    """Return a custom list's name, the translated language of built-in words, or "" for the default language."""
    return words.alphabet.label if list_name and (words := find_builtin_list(list_name)) else list_name


BUILTIN_LISTS = {language: BuiltinWordList(language) for language in LANGUAGES}
BUILTIN_WORDS = BUILTIN_LISTS[DEFAULT_LANGUAGE]
