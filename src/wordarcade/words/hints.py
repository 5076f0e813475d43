"""Masking a secret and its inflected forms in its hint."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import filterfalse, groupby, islice
from unicodedata import category

from wordarcade.core.alphabets import ALPHABETS, Alphabet, expand_ligatures
from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import fold_case_and_accents
from wordarcade.words import builtin_data
from wordarcade.words.inflections import MIN_STEM_LENGTH, find_stems, get_function_words

MASK = "____"
MIN_COMPOUND_PART_LENGTH = 5  # a shorter secret is often part of an unrelated word, as `star` is of `start`

# Thai, Lao, Myanmar, Khmer, Japanese, Chinese and Korean, which join words or particles without spaces.
# Not compiled at import, which would add 2 ms to every start.
_UNSPACED_SCRIPT = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]"


@lru_cache(maxsize=4096)
def mask_hint(secret: WordEntry, language: str) -> str:
    """Return `secret.hint` with `MASK` for each form of the secret, or "" if that leaves only function words."""
    alphabet, hint = ALPHABETS[language], secret.hint
    if not hint:
        return ""
    for form in secret.forms:
        if not form.isascii() and re.search(_UNSPACED_SCRIPT, form):
            hint = hint.replace(form, MASK)
    tokens = _split_tokens(hint)
    words = {index: _normalize_word(token, alphabet) for index, token in enumerate(tokens) if _is_word_part(token[0])}
    indexes, hint_words = list(words), list(words.values())
    for form in secret.forms:
        form_words = [_normalize_word(token, alphabet) for token in _split_tokens(form) if _is_word_part(token[0])]
        reveals_form = _build_matcher(form_words, hint_words, language)
        for start, word in enumerate(hint_words):
            if form_words and hint_words[start : start + len(form_words)] == form_words:
                first, last = indexes[start], indexes[start + len(form_words) - 1]
                tokens[first : last + 1] = [MASK, *[""] * (last - first)]
            elif tokens[indexes[start]] and reveals_form(word):
                tokens[indexes[start]] = MASK
    masked_hint = "".join(tokens)
    remaining_words = {word for index, word in words.items() if tokens[index] not in (MASK, "")}
    return "" if masked_hint != secret.hint and remaining_words <= get_function_words() else masked_hint


def _build_matcher(form_words: list[str], hint_words: list[str], language: str) -> Callable[[str], bool]:
    """Return a predicate for the hint words that reveal a content word of `form_words`."""
    content_words = [word for word in form_words if word not in get_function_words(language)] or form_words
    if len(content_words) > 1:
        content_words = [word for word in content_words if len(word) >= MIN_STEM_LENGTH]
    if language == "en" and not _is_english(content_words):  # a list without accents passes for English
        language = ""
    if language != "en" and _is_english(hint_words):  # a translation: `tomato` is no form of `tomate`
        language, stems = "en", set(content_words)
    else:
        stems = {stem for word in content_words for stem in find_stems(word, language)}
    compound_parts = [word for word in content_words if len(word) >= MIN_COMPOUND_PART_LENGTH]
    return lambda word: any(part in word for part in compound_parts) or bool(stems & find_stems(word, language))


def _is_english(words: list[str]) -> bool:
    """One word in five may be unknown, such as a name. Short words are tested first, since their files are small."""
    candidates = sorted((word for word in words if len(word) > 1 and word.isalpha()), key=len)
    unknown_words = filterfalse(builtin_data.is_in_dictionary, candidates)
    return next(islice(unknown_words, len(words) // 5, None), None) is None


def _normalize_word(word: str, alphabet: Alphabet) -> str:
    """Remove case and all accents, since inflection changes them too: `Apfel`, `Äpfel`."""
    return expand_ligatures(fold_case_and_accents(alphabet.fold(word)))


def _split_tokens(text: str) -> list[str]:
    """Split `text` into words and the separators between them."""
    return ["".join(characters) for _, characters in groupby(text, _is_word_part)]


def _is_word_part(character: str) -> bool:
    return category(character)[0] in "LMN"  # `\w` excludes vowel signs
