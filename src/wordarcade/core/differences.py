"""Character-level differences between an attempt and the correct spelling."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from unicodedata import category

MISSING_CHARACTER = "_"

type Alignment = tuple[tuple[str, str], ...]  # pairs of an actual and an expected character


def mark_differences(attempt: str, word: str, to_lowercase: Callable[[str], str] = str.lower) -> tuple[str, str]:
    """Return both strings with brackets where they differ: `ne[s]es[_]ary` and `ne[c]es[s]ary`.

    The comparison ignores case. `word` keeps its uppercase letters, and `attempt` only those that `word` has too.
    """
    marked_attempt = marked_word = ""
    alignment = _align_characters(_split_graphemes(attempt), _split_graphemes(word), to_lowercase)
    for is_equal, pairs in groupby(alignment, lambda pair: to_lowercase(pair[0]) == to_lowercase(pair[1])):
        display_pairs = [
            (actual if actual == expected else to_lowercase(actual), expected) for actual, expected in pairs
        ]
        attempt_part, word_part = map("".join, zip(*display_pairs, strict=True))
        marked_attempt += attempt_part if is_equal else f"[{attempt_part}]"
        marked_word += word_part if is_equal else f"[{word_part}]"
    return marked_attempt, marked_word


def count_differences(attempt: str, word: str) -> int:
    """Return the edit distance between `attempt` and `word`."""
    alignment = _align_characters(_split_graphemes(attempt), _split_graphemes(word), str)
    return sum(actual != expected for actual, expected in alignment)


def _align_characters(actual: list[str], expected: list[str], normalize: Callable[[str], str]) -> Alignment:
    """Return an alignment with the minimum edit distance. difflib's longest matches are harder to read."""

    @cache
    def align_suffixes(actual_index: int, expected_index: int) -> tuple[int, Alignment]:
        has_actual, has_expected = actual_index < len(actual), expected_index < len(expected)
        edits = []
        if has_actual and has_expected:
            edits.append((actual[actual_index], expected[expected_index], actual_index + 1, expected_index + 1))
        if has_actual:
            edits.append((actual[actual_index], MISSING_CHARACTER, actual_index + 1, expected_index))
        if has_expected:
            edits.append((MISSING_CHARACTER, expected[expected_index], actual_index, expected_index + 1))
        candidates = []
        for actual_char, expected_char, *next_indexes in edits:
            distance, alignment = align_suffixes(*next_indexes)
            distance += normalize(actual_char) != normalize(expected_char)
            candidates.append((distance, ((actual_char, expected_char), *alignment)))
        return min(candidates, key=lambda candidate: candidate[0], default=(0, ()))

    return align_suffixes(0, 0)[1]


def _split_graphemes(text: str) -> list[str]:
    """Split `text` into base characters, each with its combining marks."""
    graphemes: list[str] = []
    for char in text:
        if graphemes and category(char).startswith("M"):
            graphemes[-1] += char
        else:
            graphemes.append(char)
    return graphemes
