"""Language-independent Unicode normalization and sanitizing."""

import re
from unicodedata import category, name, normalize

ENGLISH_LETTERS = "abcdefghijklmnopqrstuvwxyz"

_ACCENTS = re.compile("[\u0300-\u036f]")
_JOINERS = "\u200c\u200d"  # invisible, but required by Persian spelling and emoji sequences
_CONTROL_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
_KEYBOARD_PUNCTUATION = str.maketrans("׳`״“”„־", '\'\'""""-')
_LATIN = frozenset({"Latin"})
# By the first word of a Unicode name. These scripts are mixed within one word, so they count as one.
_EAST_ASIAN_NAMES = {"CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "BOPOMOFO"}


def normalize_text(text: str) -> str:
    """Collapse whitespace, use ASCII apostrophes and hyphens, and compose each accented letter into one character."""
    if not text.isascii():
        text = re.sub("[’‘´ʼ]", "'", re.sub("[‐‑–]", "-", text))
        text = _ACCENTS.sub("", normalize("NFKC", text))
    return " ".join(text.split())


def fold_case_and_accents(text: str) -> str:
    """Return `text` for comparison without regard to language: `É` becomes `e`, while `ß` is unchanged."""
    if text.isascii():
        return text.lower()
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", text))).lower().replace("ς", "σ")


def convert_to_uppercase(text: str) -> str:
    """Convert `text` without changing its length: `ß` does not become `SS`."""
    if text.isascii():
        return text.upper()
    return "".join(upper if len(upper := letter.upper()) == 1 else letter for letter in text)


def normalize_punctuation(text: str) -> str:
    """Replace typographic punctuation, such as the Hebrew geresh, gershayim and maqaf, with its ASCII equivalent."""
    return text.translate(_KEYBOARD_PUNCTUATION).replace("''", '"')


def find_scripts(text: str) -> frozenset[str]:
    """Return the English names of the scripts of the letters in `text`, such as `Latin` and `Cyrillic`."""
    if text.isascii():
        return _LATIN if text.lower() != text.upper() else frozenset()
    prefixes = {name(char, "MODIFIER").split()[0] for char in set(text) if char.isalpha()} - {"MODIFIER"}
    return frozenset("East Asian" if prefix in _EAST_ASIAN_NAMES else prefix.title() for prefix in prefixes)


def has_combining_marks(text: str) -> bool:
    """Return whether `text` has combining marks, such as the vowel signs of Hindi and Thai."""
    return not text.isascii() and any(category(char).startswith("M") for char in text)


def strip_control_characters(text: str) -> str:
    """Remove the characters that could control a terminal or change the text direction."""
    if text.isprintable():
        return text
    return "".join(char for char in text if char in _JOINERS or category(char) not in _CONTROL_CATEGORIES)
