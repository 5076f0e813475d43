"""The English dictionary, from SCOWL (Debian's `scowl`)."""

import re
import sys
from collections.abc import Iterator
from math import inf
from pathlib import Path

from tools.build_words.dictionary_files import ADDITIONS_SCOWL_SIZE, Dictionary
from wordarcade.core.text import fold_case_and_accents
from wordarcade.words import builtin_data
from wordarcade.words.lexicon import FamiliarityTier

SCOWL_DIRECTORY = Path("/usr/share/dict/scowl")
SCOWL_NOTICE_PATH = Path("/usr/share/doc/scowl/copyright")
MAX_SCOWL_SIZE = 70
MAX_STEM_SIZE_DIFFERENCE = 15  # by which a stem may be rarer than its inflected form
EXTRA_LOANWORDS = {"naïve", "façade", "résumé", "décor", "crêpe", "purée", "début", "élite", "rôle", "exposé", "pâté"}
# Each suffix, with the endings of the stem that it may replace.
STEM_ENDINGS_BY_SUFFIX = {
    **dict.fromkeys(("s", "es", "ly"), ("",)),
    **dict.fromkeys(("ed", "ing", "est"), ("", "e")),
    **dict.fromkeys(("ies", "ied", "ier", "iest", "ily"), ("y",)),
    "ves": ("f", "fe"),
}


def iter_scowl_words() -> Iterator[tuple[str, int]]:
    """Yield the words of every regional spelling up to `MAX_SCOWL_SIZE`, with their size, smallest size first."""
    for path in sorted(SCOWL_DIRECTORY.glob("*-words.*"), key=lambda path: int(path.suffix[1:])):
        if (size := int(path.suffix[1:])) <= MAX_SCOWL_SIZE:
            yield from ((word, size) for word in path.read_text("utf-8").split())


def load_scowl_sizes() -> dict[str, int]:
    """Map each folded word to the smallest size that has it."""
    sizes: dict[str, int] = {}
    for spelling, size in iter_scowl_words():
        if re.fullmatch("[a-z]{2,}", word := fold_case_and_accents(spelling)):
            sizes.setdefault(word, size)
    for word in builtin_data.load_word_set("additions.txt"):
        sizes[word] = min(ADDITIONS_SCOWL_SIZE, sizes.get(word, ADDITIONS_SCOWL_SIZE))
    return sizes


def is_inflected(word: str, sizes: dict[str, int]) -> bool:
    """Return whether `word` looks like a form of a shorter word that is about as familiar."""
    stems = [
        word.removesuffix(suffix) + ending
        for suffix, endings in STEM_ENDINGS_BY_SUFFIX.items()
        if word.endswith(suffix)
        for ending in endings
    ]
    stems += [stem[:-1] for stem in stems if stem[-2:] == stem[-1:] * 2]  # `running`
    max_stem_size = sizes[word] + MAX_STEM_SIZE_DIFFERENCE
    return not word.endswith("ss") and any(len(stem) > 2 and sizes.get(stem, inf) <= max_stem_size for stem in stems)


def build_dictionary() -> Dictionary:
    if not SCOWL_DIRECTORY.is_dir():
        sys.exit(f"SCOWL is not in {SCOWL_DIRECTORY}. On Debian: apt-get install scowl")
    sizes = load_scowl_sizes()
    unsuitable_words = sizes.keys() & builtin_data.load_unsuitable_words()
    return Dictionary(
        {word: FamiliarityTier(sizes[word], is_inflected(word, sizes)) for word in sizes.keys() - unsuitable_words},
        unsuitable_words,
        set(builtin_data.load_word_set("guess-only.txt")),
        "SCOWL and the lists beside this directory",
        {"SCOWL-NOTICE": SCOWL_NOTICE_PATH.read_text("utf-8")},
    )


def format_loanwords() -> str:
    words = {word for word, _ in iter_scowl_words() if word.isalpha() and not word.isascii()} | EXTRA_LOANWORDS
    return f"# English words that have an accent. Built by tools/build_words from SCOWL.\n{' '.join(sorted(words))}\n"
