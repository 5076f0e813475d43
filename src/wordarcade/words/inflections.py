"""Stemming: two words count as forms of one word if their sets of possible stems intersect."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple
lazy import tomllib

from wordarcade.core.text import fold_case_and_accents
from wordarcade.words import builtin_data

MIN_STEM_LENGTH = 3
MAX_PREFIX_LENGTH = 4

# Each suffix, with the endings of the base form that it may replace.
_ENGLISH_SUFFIXES = {
    **dict.fromkeys(("s", "ly"), ("",)),
    **dict.fromkeys(("ed", "ing", "er", "ers", "est"), ("", "e")),
    **dict.fromkeys(("ies", "ied", "ier", "iest", "ily"), ("y",)),
    "es": ("", "is"),
    "ves": ("f", "fe"),
    "men": ("man",),
}


class Morphology(NamedTuple):
    """A section of `inflections.toml`."""

    prefix_pattern: re.Pattern[str]
    suffix_pattern: re.Pattern[str]
    stem_changes: Sequence[tuple[str, str]]


def find_stems(word: str, language: str) -> set[str]:
    """Return the possible stems of `word`, which must be folded. An unknown `language` gets a generic rule."""
    if language == "en":
        return _find_english_stems(word)
    if language not in _load_sections():
        return {word, *(word[:-length] for length in (1, 2, 3) if len(word) - length >= MIN_STEM_LENGTH + length // 3)}
    morphology = _compile_morphology(language)
    starts = [index for index in range(MAX_PREFIX_LENGTH + 1) if morphology.prefix_pattern.fullmatch(word[:index])]
    ends = [index for index in range(len(word) + 1) if morphology.suffix_pattern.fullmatch(word[index:])]
    stems = {word[start:end] for start in starts for end in ends if end - start >= MIN_STEM_LENGTH}
    return {word, *stems, *(_normalize_stem(stem, morphology) for stem in stems)}


@cache
def get_function_words(language: str | None = None) -> frozenset[str]:
    """Return the folded articles and similar words of `language`, or of all languages if it is None."""
    sections = [section for code, section in _load_sections().items() if language in (None, code)]
    return frozenset(
        fold_case_and_accents(word) for section in sections for word in section.get("function_words", "").split()
    )


def _find_english_stems(word: str) -> set[str]:
    stems = {
        word.removesuffix(suffix) + ending
        for suffix, endings in _ENGLISH_SUFFIXES.items()
        if word.endswith(suffix)
        for ending in endings
    }
    stems |= {stem[:-1] for stem in stems if re.search(r"([^aeiou])\1$|ck$", stem)}  # running, panicked
    return {_load_irregular_forms().get(word, word), word, *(stem for stem in stems if len(stem) >= MIN_STEM_LENGTH)}


def _normalize_stem(stem: str, morphology: Morphology) -> str:
    normalized = re.sub(r"(.)\1", r"\1", stem)  # kat and katten, boom and bomen
    for pattern, replacement in morphology.stem_changes:
        normalized = re.sub(pattern, replacement, normalized)
    return normalized if len(normalized) >= MIN_STEM_LENGTH else stem


@cache
def _load_irregular_forms() -> dict[str, str]:
    """Map each irregular English form to its base form."""
    entries = (entry.split("/") for entry in sorted(builtin_data.load_word_set("irregular-forms.txt")))
    return {form: base_form for base_form, *forms in entries for form in forms}


@cache
def _load_sections() -> dict[str, dict[str, Any]]:
    return tomllib.loads((builtin_data.DATA_DIRECTORY / "inflections.toml").read_text("utf-8"))


@cache
def _compile_morphology(language: str) -> Morphology:
    section = _load_sections()[language]
    prefixes, suffixes = (re.compile("|".join(["", *section.get(key, "").split()])) for key in ("prefixes", "suffixes"))
    return Morphology(prefixes, suffixes, section.get("stem_changes", ()))
