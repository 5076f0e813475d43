"""Comparison of spellings, and the order of retries."""

import pytest

from wordarcade.core.alphabets import ALPHABETS, fit_to_length
from wordarcade.core.differences import mark_differences
from wordarcade.core.errors import ValidationError
from wordarcade.core.hangman import LetterRound
from wordarcade.core.rounds import WordEntry
from wordarcade.core.spelling import SpellingRound, find_word_to_retry
from wordarcade.core.text import ENGLISH_LETTERS

GERMAN_LETTERS = ALPHABETS["de"].letters


@pytest.mark.parametrize(
    ("attempt", "word", "expected"),
    [
        ("кит", "кот", ("к[и]т", "к[о]т")),
        ("कीताब", "किताब", ("[की]ताब", "[कि]ताब")),
        ("किताब", "कितीब", ("कि[ता]ब", "कि[ती]ब")),
        ("freind", "friend", ("fr[ei]nd", "fr[ie]nd")),
        ("untill", "until", ("until[l]", "until[_]")),
        ("wrong", "rong", ("[w]rong", "[_]rong")),
    ],
)
def test_mark_differences(attempt, word, expected):
    assert mark_differences(attempt, word) == expected


@pytest.mark.parametrize(
    ("typed", "length", "keyboard_letters", "word"),
    [
        ("strasse", 6, GERMAN_LETTERS, "straße"),
        ("strasse", 6, ENGLISH_LETTERS, ""),
        ("schlossstrasse", 13, GERMAN_LETTERS, "schloßstrasse"),
        ("fussballgrösse", 12, GERMAN_LETTERS, "fußballgröße"),
        ("poet", 3, ENGLISH_LETTERS, ""),
        ("oel", 2, GERMAN_LETTERS, "öl"),
        ("feuer", 4, GERMAN_LETTERS, ""),
    ],
)
def test_fit_to_length_contracts_only_keyboard_ligatures(typed, length, keyboard_letters, word):
    assert fit_to_length(typed, length, keyboard_letters) == word


@pytest.mark.parametrize("answer", ["ß", "я", "мясо"])
def test_letter_missing_from_keyboard_is_rejected(answer):
    with pytest.raises(ValidationError, match="No word in this game has the letter"):
        LetterRound(WordEntry("mass"), language="en").apply_guess(answer)


def build_attempts(*typed):
    """Return a round for each word, which is misspelled if it ends with `*`."""
    return [SpellingRound(WordEntry(word.rstrip("*"))).apply_guess(word.replace("*", "x")) for word in typed]


def test_oldest_miss_is_retried_after_three_words():
    assert find_word_to_retry(build_attempts("one*", "two", "three*"), has_new_words=True) is None
    assert find_word_to_retry(build_attempts("one*", "two", "three", "four*"), has_new_words=True) == WordEntry("one")


def test_only_hebrew_and_arabic_are_right_to_left():
    assert {language for language, alphabet in ALPHABETS.items() if alphabet.right_to_left} == {"he", "ar"}
