"""Loaders for the word data in this package. Files are read on first use. `language` is a key of `LANGUAGES`."""

from bisect import bisect_left
from functools import cache
from pathlib import Path

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.rounds import WordEntry
from wordarcade.words.languages import DEFAULT_LANGUAGE
from wordarcade.words.lexicon import FamiliarityTier, Lexicon

DATA_DIRECTORY = Path(__file__).parent / "data"
MAX_WORD_LENGTH = 45


def read_data_lines(path: Path) -> list[str]:
    """Return the lines of `path`, without empty lines and comments."""
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


def _read_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in read_data_lines(path)]


@cache
def load_word_set(file_name: str, language: str = DEFAULT_LANGUAGE) -> frozenset[str]:
    """Return the words of a file of `language`, which are none if it has no such file."""
    path = DATA_DIRECTORY / language / file_name
    return frozenset(" ".join(read_data_lines(path)).split() if path.exists() else ())


def load_unsuitable_words(language: str = DEFAULT_LANGUAGE) -> frozenset[str]:
    """Return the spellings of the words that are accepted as guesses, but never selected or suggested."""
    return load_word_set("unsuitable.txt", language)


@cache
def _load_dictionary_file(word_length: int, language: str) -> tuple[Lexicon, frozenset[str]]:
    """Return the suitable and the unsuitable words of one length."""
    path, alphabet = DATA_DIRECTORY / language / "dictionary" / f"{word_length}.txt", ALPHABETS[language]
    words_by_tier, spellings, unsuitable_words = {}, dict[str, str](), frozenset[str]()
    for line in read_data_lines(path) if path.exists() else ():
        label, form, text = line.split(" ", 2)
        folded_text = alphabet.fold_long_text(text)
        words = folded_text.split()
        if label == "unsuitable":
            unsuitable_words = frozenset(words)
            continue
        words_by_tier[FamiliarityTier(int(label), form == "inflected")] = words
        if folded_text != text:
            spellings.update(zip(words, text.split(), strict=True))
    return Lexicon(word_length, words_by_tier, spellings), unsuitable_words


def load_dictionary(word_length: int, language: str = DEFAULT_LANGUAGE) -> Lexicon:
    """Return the suitable words of one length."""
    if word_length > MAX_WORD_LENGTH:
        return Lexicon(word_length, {})
    return _load_dictionary_file(word_length, language)[0]


def is_in_dictionary(word: str, language: str = DEFAULT_LANGUAGE) -> bool:
    """Return whether the normalized `word` is a word of `language`, suitable or not."""
    if len(word) > MAX_WORD_LENGTH:
        return False
    lexicon, unsuitable_words = _load_dictionary_file(len(word), language)
    return word in lexicon or word in unsuitable_words or _is_guess_only(word, language)


def is_unsuitable(word: str, language: str) -> bool:
    """Return whether the normalized `word` is an unsuitable word of `language`, or a form of one."""
    if len(word) > MAX_WORD_LENGTH:
        return False
    return word in _load_dictionary_file(len(word), language)[1] or word in load_unsuitable_words(language)


@cache
def _load_guess_only_text(word_length: int, language: str) -> str:
    """Return the sorted words, each followed by a space. As a set, they would take ten times the memory."""
    path = DATA_DIRECTORY / language / "dictionary" / f"{word_length}-guess-only.txt"
    return " ".join([*read_data_lines(path), ""]) if path.exists() else ""


def _is_guess_only(word: str, language: str) -> bool:
    text, stride = _load_guess_only_text(len(word), language), len(word) + 1
    index = bisect_left(range(0, len(text), stride), word, key=lambda offset: text[offset : offset + len(word)])
    return text.startswith(f"{word} ", index * stride)


def list_categories(language: str = DEFAULT_LANGUAGE) -> list[str]:
    return sorted(path.stem for path in (DATA_DIRECTORY / language / "packs").glob("*.tsv"))


def load_entries(language: str = DEFAULT_LANGUAGE) -> list[WordEntry]:
    """Read the entries of all categories. The result is not cached."""
    entries = []
    for category in list_categories(language):
        for line in read_data_lines(DATA_DIRECTORY / language / "packs" / f"{category}.tsv"):
            text, _, hint = line.partition("\t")
            entries.append(WordEntry(text, hint, category))
    return entries


@cache
def load_calendars(language: str = DEFAULT_LANGUAGE) -> dict[str, list[str]]:
    """Map each game's key to its cycle of daily words."""
    return {game_key: words for game_key, *words in _read_rows(DATA_DIRECTORY / language / "calendar.tsv")}


@cache
def load_grades(language: str = DEFAULT_LANGUAGE) -> dict[str, frozenset[str]]:
    """Map each graded difficulty to the lowercase secrets that suit it."""
    rows = _read_rows(DATA_DIRECTORY / language / "grades.tsv")
    return {difficulty: frozenset(words) for difficulty, *words in rows}
