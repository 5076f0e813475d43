"""Words that are not in their language's dictionary, and corrections for them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wordarcade.core.rounds import WordEntry
from wordarcade.i18n import gettext, ngettext
from wordarcade.words.builtin_data import load_word_set
from wordarcade.words.custom_list import MIN_LANGUAGE_SAMPLE_SIZE
from wordarcade.words.importer.rows import quote_cell
from wordarcade.words.importer.warnings import MAX_WARNINGS
from wordarcade.words.lexicon import Lexicon, iter_set_bits
from wordarcade.words.word_list import BUILTIN_LISTS, BuiltinWordList

MAX_CHECKED_ENTRIES = 1000  # all of a room's list, and the start of a longer one
MIN_CHECKED_LENGTH = 3
MIN_LENGTH_FOR_TWO_EDITS = 5
MIN_LENGTH_FOR_ACCENT_CHECK = 5  # shorter words often differ only by an accent: `papa`, `papá`

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_ELIDED_PREFIX = re.compile(r"\b\w'(?=\w{4})")  # of `l'école`
_ENGLISH_NAMES = """Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February April June July
    September October November December Christmas Easter Halloween Diwali Eid Hanukkah Ramadan Mrs English
    French German Spanish British American European African Asian Roman Greek Viking Britain England Scotland Wales"""


class Misspelling(NamedTuple):
    text: str  # of an entry
    word: str  # its first word that the dictionary lacks
    language: str

    def suggest_texts(self, limit: int = 1) -> list[str]:
        """Return `text` with up to `limit` corrections of `word`, the likeliest first."""
        pattern = re.compile(rf"(?<![^\W\d_]){re.escape(self.word)}(?![^\W\d_])")
        corrections = _suggest_corrections(self.word, BUILTIN_LISTS[self.language])[:limit]
        return [pattern.sub(_copy_case(self.word, correction), self.text) for correction in corrections]


def find_misspelling(text: str, language: str) -> Misspelling | None:
    """Return None also if `language` has no dictionary. The dictionaries have no contractions, so those pass."""
    if not (words := BUILTIN_LISTS.get(language)):
        return None
    for word in _WORD.findall(_ELIDED_PREFIX.sub("", text)):
        if len(word) < MIN_CHECKED_LENGTH or "'" in word:
            continue
        is_unknown = (folded := words.alphabet.fold(word)) not in words and folded not in _load_names(words)
        if is_unknown or word.lower() in _load_accented_spellings(words):
            return Misspelling(text, word, language)
    return None


def find_misspellings(entries: Sequence[WordEntry], language: str) -> list[Misspelling]:
    return list(filter(None, (find_misspelling(entry.text, language) for entry in entries[:MAX_CHECKED_ENTRIES])))


def suggests_other_language(misspelling_count: int, entry_count: int) -> bool:
    """Return whether so many words are unknown that correcting them would be wrong."""
    return (
        misspelling_count >= MIN_LANGUAGE_SAMPLE_SIZE and misspelling_count > min(entry_count, MAX_CHECKED_ENTRIES) / 2
    )


def list_spelling_warnings(entries: Sequence[WordEntry], language: str) -> list[str]:
    """Return the warnings for the command line."""
    misspellings = find_misspellings(entries, language)
    if suggests_other_language(len(misspellings), len(entries)):
        message = gettext(
            "most of its words are not in the dictionary of {language}. If it is in another, give its --language.",
            language=BUILTIN_LISTS[language].alphabet.display_name,
        )
        return [message]
    warnings = [_format_warning(misspelling) for misspelling in misspellings[:MAX_WARNINGS]]
    if count := len(misspellings) - len(warnings):
        warnings.append(
            ngettext(
                "{count} more word is not in the dictionary.", "{count} more words are not in the dictionary.", count
            )
        )
    return warnings


def _format_warning(misspelling: Misspelling) -> str:
    word = quote_cell(misspelling.word)
    if texts := misspelling.suggest_texts():
        return gettext(
            "{word} is not in the dictionary. Is it {suggestion}?", word=word, suggestion=quote_cell(texts[0])
        )
    return gettext("{word} is not in the dictionary.", word=word)


@cache
def _load_names(words: BuiltinWordList) -> dict[str, str]:
    """Return the spellings of the capitalized words that a dictionary lacks, such as `February`, by folded word."""
    texts = [entry.text for entry in words.entries if words.is_name(entry)]
    names = [*_WORD.findall(" ".join(texts)), *(_ENGLISH_NAMES.split() if words.language == "en" else ())]
    return {words.alphabet.fold(name): name for name in names}


@cache
def _load_accented_spellings(words: BuiltinWordList) -> dict[str, str]:
    """Return the spellings of the secrets that need an accent, by folded word: `lápiz` for `lapiz`.

    The dictionary cannot serve, since it has one spelling for `canto` and `cantó`. English accents are optional.
    """
    if words.language == "en":
        return {}
    texts = [entry.text for entry in words.entries if len(entry.text) >= MIN_LENGTH_FOR_ACCENT_CHECK]
    homographs = load_word_set("homographs.txt", words.language)
    return {
        folded: text
        for text in texts
        if (folded := words.alphabet.fold(text)) != words.alphabet.normalize_spelling(text).lower()
        and folded not in homographs
    }


def _suggest_corrections(word: str, words: BuiltinWordList) -> list[str]:
    """Return the suitable words that are one edit from `word`, or else two.

    First come those with the same letters, since swapped and doubled letters are the commonest mistakes; then those
    with the same first letter; then the more familiar.
    """
    if spelling := _load_accented_spellings(words).get(folded := words.alphabet.fold(word)):
        return [spelling]
    for edit_count in (1, 2) if len(folded) >= MIN_LENGTH_FOR_TWO_EDITS else (1,):
        ranked_spellings = [
            (set(candidate) != set(folded), candidate[0] != folded[0], tier, lexicon.get_spelling(index))
            for length in range(len(folded) - edit_count, len(folded) + edit_count + 1)
            for lexicon in (words.get_lexicon(length), _build_name_lexicon(words, length))
            for matches in [_match_similar_words(lexicon, folded, edit_count)]
            for tier, mask in lexicon.tiers
            for index in iter_set_bits(mask & matches)
            if (candidate := lexicon.get_word(index)) != folded
        ]
        if ranked_spellings:
            return list(dict.fromkeys(_capitalize_name(spelling, words) for *_, spelling in sorted(ranked_spellings)))
    return []


@cache
def _build_name_lexicon(words: BuiltinWordList, length: int) -> Lexicon:
    names = {word: name for word, name in _load_names(words).items() if len(word) == length and word not in words}
    return Lexicon(length, {}).with_words(names, names)


def _match_similar_words(lexicon: Lexicon, word: str, max_edit_count: int) -> int:
    """Match the words within `max_edit_count` insertions, deletions, substitutions and transpositions of `word`."""

    @cache
    def match_suffixes(index: int, position: int, edit_count: int) -> int:
        """Compare `word[index:]` with the suffix of each word of the lexicon from `position`."""
        suffix_lengths = len(word) - index, lexicon.word_length - position
        if abs(suffix_lengths[0] - suffix_lengths[1]) > edit_count:
            return 0
        if not all(suffix_lengths):
            return lexicon.all_words_mask
        mask = lexicon.match_position(position, word[index]) & match_suffixes(index + 1, position + 1, edit_count)
        if edit_count:
            for word_step, position_step in ((1, 1), (1, 0), (0, 1)):
                mask |= match_suffixes(index + word_step, position + position_step, edit_count - 1)
            if min(suffix_lengths) > 1:
                swapped = lexicon.match_position(position, word[index + 1])
                swapped &= lexicon.match_position(position + 1, word[index])
                mask |= swapped & match_suffixes(index + 2, position + 2, edit_count - 1)
        return mask

    return match_suffixes(0, 0, max_edit_count) if lexicon.word_count else 0


def _capitalize_name(spelling: str, words: BuiltinWordList) -> str:
    """The English dictionary has some of `_ENGLISH_NAMES` in lower case."""
    is_name = words.language == "en" and spelling.title() in _ENGLISH_NAMES.split()
    return spelling.title() if is_name else spelling


def _copy_case(original: str, correction: str) -> str:
    if original.isupper():
        return correction.upper()
    return correction[0].upper() + correction[1:] if original[0].isupper() else correction
