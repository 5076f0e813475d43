"""Clues, guesses and statistics."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordarcade.core.challenge import ChallengeRound, compute_clue
from wordarcade.core.errors import ValidationError
from wordarcade.core.hangman import LetterRound, UfoRound
from wordarcade.core.rounds import WordEntry
from wordarcade.core.statistics import DailyResult, compute_daily_streak, compute_streak
from wordarcade.core.text import ENGLISH_LETTERS


def apply_guesses(round_, *answers):
    for answer in answers:
        round_ = round_.apply_guess(answer)
    return round_


@pytest.mark.parametrize(
    ("secret", "guess", "clue"),
    [
        ("abcba", "cacde", (2, 1)),
        ("those", "geese", (2, 2)),
        ("dread", "added", (4, 1)),
        ("abcde", "aaaaa", (1, 1)),
        ("essay", "sease", (4, 0)),
    ],
)
def test_clues(secret, guess, clue):
    assert compute_clue(guess, secret)[1:] == clue


@settings(derandomize=True, max_examples=500)
@given(st.text("abcd", max_size=8), st.text("abcd", max_size=8))
def test_clues_match_reference_implementation(guess, secret):
    in_place = [index for index in range(min(len(guess), len(secret))) if guess[index] == secret[index]]
    unmatched, misplaced_count = [letter for index, letter in enumerate(secret) if index not in in_place], 0
    for index, letter in enumerate(guess):
        if index not in in_place and letter in unmatched:
            unmatched.remove(letter)
            misplaced_count += 1
    assert compute_clue(guess, secret)[1:] == (len(in_place) + misplaced_count, len(in_place))


@pytest.mark.parametrize("answer", ["e", "E", "e ", "é", "É", "e\u0301"])
def test_guess_ignores_case_spaces_and_accents(answer):
    assert LetterRound(WordEntry("cake")).apply_guess(answer).pattern == "___e"


@pytest.mark.parametrize("answer", ["", " ", "7", "z", "Z", "A", "bat", "ab", "cats", "c-t", "\x1b", "ж"])
def test_empty_invalid_or_repeated_guess_is_rejected(answer):
    with pytest.raises(ValidationError):
        apply_guesses(LetterRound(WordEntry("cat")), "z", "a", "bat").apply_guess(answer)


def test_wrong_word_costs_one_life_and_reveals_nothing():
    round_ = apply_guesses(LetterRound(WordEntry("cat")), "bat", "xyz")
    assert (round_.lives, round_.misses, round_.pattern, round_.won) == (4, ("bat", "xyz"), "___", False)


@pytest.mark.parametrize("answer", ["new york", "NEWYORK", " new  york "])
def test_phrase_is_guessed_with_or_without_spaces(answer):
    round_ = LetterRound(WordEntry("New York"))
    assert round_.pattern == "___ ____"
    assert round_.apply_guess(answer).won


def test_hard_ufo_allows_six_guesses():
    round_ = apply_guesses(UfoRound(WordEntry("penguin"), "hard"), *"pengu")
    assert (round_.lives, round_.is_over) == (1, False)
    assert round_.apply_guess("i").won
    assert round_.apply_guess("z").is_over
    assert not round_.apply_guess("z").won


@pytest.mark.parametrize(("difficulty", "lives", "guess_count"), [("easy", 8, 20), ("normal", 6, 15), ("hard", 4, 10)])
def test_max_lives(difficulty, lives, guess_count):
    assert LetterRound(WordEntry("cat"), difficulty).lives == lives
    assert ChallengeRound(WordEntry("cake"), difficulty).lives == guess_count


@pytest.mark.parametrize(
    ("secret", "right", "wrong"),
    [("wireless", "wireleß", "harmleß"), ("Straße", "strasse", "strosse"), ("cœur", "coeur", "soeur"),
     ("aerial", "ærial", "ærify")],
)  # fmt: skip
def test_ligature_spelling_can_win_or_miss(secret, right, wrong):
    round_ = LetterRound(WordEntry(secret))
    keyboard_letters = ENGLISH_LETTERS + "".join(set(secret.lower()) - set(ENGLISH_LETTERS))
    assert round_.apply_guess(right, keyboard_letters).won
    assert round_.apply_guess(wrong, keyboard_letters).lives == 5


def test_streaks():
    assert compute_streak([]) == (0, 0)
    assert compute_streak([True, True, False, True]) == (1, 2)
    assert compute_streak([True, False]) == (0, 1)


@pytest.mark.parametrize(
    ("days", "streak"),
    [({8: True, 9: True}, (2, 2)), ({9: True, 10: True}, (2, 2)), ({7: True, 8: True}, (0, 2)),
     ({7: True, 9: True, 10: True}, (2, 2)), ({9: True, 10: False}, (0, 1)), ({10: True, 11: True}, (1, 2))],
)  # fmt: skip
def test_daily_streak_requires_every_day_except_today(days, streak):
    results = [DailyResult(date(2027, 1, day), "cat", won, 0, 0, is_late=False) for day, won in days.items()]
    assert compute_daily_streak(results, date(2027, 1, 10)) == streak
