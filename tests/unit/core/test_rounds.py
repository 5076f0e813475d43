"""Lives and derived values of rounds."""

import pytest

from wordarcade.core.challenge import MAX_GUESSES_BY_DIFFICULTY, DuelRound
from wordarcade.core.hangman import LIVES_BY_DIFFICULTY, LetterRound, UfoRound
from wordarcade.core.rounds import WordEntry


def test_duel_round_has_no_guess_limit():
    guesses = tuple(f"word{number}" for number in range(max(MAX_GUESSES_BY_DIFFICULTY.values()) + 1))
    assert not DuelRound(WordEntry("cake"), guesses=guesses).is_over


@pytest.mark.parametrize(("guess", "secret"), [("x", "ox"), ("on", "on")])
def test_get_secret_solved_by(guess, secret):
    assert LetterRound(WordEntry("of"), guesses=("o",)).get_secret_solved_by(guess) == secret


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_ufo_hit_is_free_below_hard(difficulty):
    assert UfoRound(WordEntry("cake"), difficulty).apply_guess("a").lives == LIVES_BY_DIFFICULTY[difficulty]
