"""Frequent words that are accepted as guesses without changing the solver."""

import pytest

from tests.support.flows import SOLO, assert_lines_shown
from wordarcade.words import builtin_data


@pytest.mark.parametrize("word", ["admin", "admins", "carb", "mixtape", "muslim", "swiss"])
def test_frequent_word_is_accepted(start_session, word):
    assert_lines_shown(start_session().send_answers(*SOLO, str(len(word)), word), "Guesses left: 14")


def test_guess_only_words_are_unknown_to_solver():
    """Par comes from the solver's lexicons, so a word added to them could change a day's par."""
    assert [
        word for word in builtin_data.load_word_set("guess-only.txt") if word in builtin_data.load_dictionary(len(word))
    ] == []
