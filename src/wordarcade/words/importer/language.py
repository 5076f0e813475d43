"""Parsing of `--language`, and detection of a list's alphabet from its letters and words."""

import re
from collections.abc import Iterable, Sequence
from math import ceil

from wordarcade.core.alphabets import ALPHABETS, Alphabet
from wordarcade.core.errors import ValidationError
from wordarcade.core.text import ENGLISH_LETTERS, fold_case_and_accents
from wordarcade.i18n import gettext
from wordarcade.words import builtin_data
from wordarcade.words.languages import DEFAULT_LANGUAGE, LANGUAGES

SAMPLE_WORD_COUNT = 300
DICTIONARY_SAMPLE_SIZE, MIN_DICTIONARY_SAMPLE_SIZE = 12, 5  # entries
MIN_MATCH_RATIO = 0.8
MIN_FOREIGN_WORD_COUNT = 2  # one may be a typo: French `danse` as `dance`
_LANGUAGE_ALIASES = {"nb": "no", "nn": "no", "other": ""}
_ARTICLES = {
    "de": "der die das ein eine",
    "fr": "le la les un une",
    "es": "el la los las un una",
    "it": "il lo la i gli le un uno una",
    "pt": "o a os as um uma",
    "nl": "de het een",
    "sv": "en ett",
    "en": "the a an",
}
ALL_ARTICLES = frozenset(" ".join(_ARTICLES.values()).split())


def parse_language(name: str) -> Alphabet:
    """Return the alphabet for a code such as `es` or `es-MX`, or for an English name. Raise `ValidationError`."""
    code = re.split("[-_]", name.strip().lower())[0]
    for alphabet in ALPHABETS.values():
        if code and _LANGUAGE_ALIASES.get(code, code) in (alphabet.language, alphabet.english_name.lower()):
            return alphabet
    codes = ", ".join(sorted(filter(None, ALPHABETS)))
    raise ValidationError(
        gettext("must be one of {codes}; or other, where no accent makes a letter of its own.", codes=codes)
    )


def detect_alphabet(texts: Sequence[str], preferred_language: str = DEFAULT_LANGUAGE) -> Alphabet:
    """Return English for English words, including loanwords; otherwise the alphabet that spells the most words.

    Another `preferred_language` of `LANGUAGES` is returned unless the letters or the dictionaries contradict it.
    """
    non_ascii_texts = _sample_texts([text for text in texts if not text.isascii()])
    words = {word for word in re.findall(r"[^\W\d_]+", " ".join(non_ascii_texts)) if not word.isascii()}
    if preferred_language != DEFAULT_LANGUAGE and _can_spell_words(preferred_language, words):
        return ALPHABETS[_select_dictionary_language(texts, preferred_language)]
    if not words:
        return _match_dictionary(texts, ALPHABETS["en"])
    if _is_english(_sample_texts(texts)):
        return ALPHABETS["en"]
    loanwords = {word for word in words if word.lower() in builtin_data.load_word_set("loanwords.txt")}
    first_words = [text.split()[0].lower() for text in _sample_texts(texts) if " " in text]
    if len(words) == len(loanwords) == 1 and len(texts) > 4 and ALL_ARTICLES.isdisjoint(first_words):
        return ALPHABETS["en"]
    words = {word for word in words if not word.lower().replace("é", "e").isascii()} or words  # `é` is borrowed widely
    words = words - loanwords or words

    def count_matches(alphabet: Alphabet) -> tuple[int, int]:
        """Return the numbers of words that `alphabet` can spell, and of its language's articles."""
        articles = _ARTICLES.get(alphabet.language, "").split()
        return len(_select_spellable_words(alphabet, words)), sum(map(first_words.count, articles))

    best = max(ALPHABETS.values(), key=count_matches)
    match_count, _ = count_matches(best)
    if match_count >= MIN_MATCH_RATIO * len(words) or match_count == len(words) - 1 > 1:
        return _match_dictionary(texts, best)
    return ALPHABETS[""]


def _select_spellable_words(alphabet: Alphabet, words: set[str], extra_letters: str = "") -> set[str]:
    letters = set(alphabet.letters + alphabet.variants + ENGLISH_LETTERS + extra_letters)
    return {word for word in words if letters.issuperset(alphabet.to_lowercase(word))}


def _can_spell_words(language: str, words: set[str]) -> bool:
    """Return whether `MIN_MATCH_RATIO` of `words` have only letters of `language`, or are its loanwords."""
    other_words = words - _select_spellable_words(ALPHABETS[language], words, "é")
    foreign_count = len(other_words) - _count_dictionary_words(other_words, language)
    return len(words) - foreign_count >= MIN_MATCH_RATIO * len(words)


def _count_dictionary_words(words: Iterable[str], language: str) -> int:
    return sum(builtin_data.is_in_dictionary(ALPHABETS[language].fold(word), language) for word in words)


def _select_dictionary_language(texts: Sequence[str], preferred_language: str) -> str:
    """Return `preferred_language`, unless another dictionary has nearly all words, and several that it lacks."""
    sample = _sample_dictionary_words(texts)
    known_count = _count_dictionary_words(sample, preferred_language)
    min_match_count = MIN_MATCH_RATIO * len(sample)
    required_count = max(min_match_count, known_count + MIN_FOREIGN_WORD_COUNT)
    if known_count >= min_match_count or required_count > len(sample):
        return preferred_language
    languages = (language for language in LANGUAGES if _count_dictionary_words(sample, language) >= required_count)
    return next(languages, preferred_language)


def _sample_dictionary_words(texts: Sequence[str]) -> list[str]:
    return re.findall(r"[^\W\d_]+", " ".join(texts[:: 1 + len(texts) // DICTIONARY_SAMPLE_SIZE]))


def _match_dictionary(texts: Sequence[str], alphabet: Alphabet) -> Alphabet:
    """Return `alphabet`, unless its dictionary lacks most words and another has nearly all: `perro`, `gato`, `café`."""
    if alphabet.language not in LANGUAGES or len(texts) < MIN_DICTIONARY_SAMPLE_SIZE:
        return alphabet
    sample = _sample_dictionary_words(texts)

    def has_words(language: str, min_ratio: float) -> bool:
        """Stop as soon as the result is known, since each word length reads a file."""
        required_count = ceil(min_ratio * len(sample))
        allowed_miss_count = len(sample) - required_count
        for word in sample:
            if builtin_data.is_in_dictionary(ALPHABETS[language].fold(word), language):
                required_count -= 1
            else:
                allowed_miss_count -= 1
            if required_count == 0 or allowed_miss_count < 0:
                break
        return required_count == 0

    if has_words(alphabet.language, 0.5):
        return alphabet
    return next((ALPHABETS[language] for language in LANGUAGES if has_words(language, MIN_MATCH_RATIO)), alphabet)


def _is_english(texts: Sequence[str]) -> bool:
    loanwords = builtin_data.load_word_set("loanwords.txt")
    known_count = unknown_count = 0
    for word in re.findall(r"[^\W\d_]{2,}|[^\W\d_a-zA-Z]", " ".join(texts)):
        if word.lower() in loanwords or (word.isascii() and builtin_data.is_in_dictionary(fold_case_and_accents(word))):
            known_count += 1
        elif not (word.isascii() and word.istitle()):  # a proper name is no evidence
            unknown_count += 1
    return known_count >= MIN_MATCH_RATIO * (known_count + unknown_count)


def _sample_texts(texts: Sequence[str]) -> Sequence[str]:
    return texts[:: 1 + len(texts) // SAMPLE_WORD_COUNT]
