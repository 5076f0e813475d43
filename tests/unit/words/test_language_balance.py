"""The data that makes another language's guesses and difficulties comparable to English."""

import pytest

from wordarcade.words.adversary import get_candidate_mask
from wordarcade.words.word_list import BUILTIN_LISTS


@pytest.mark.parametrize(
    ("language", "guess_only", "rejected"),
    [
        ("es", "arbolito pueblito golazo ponme tomarle pistolas panoli", "arbolazito ponmete"),
        ("fr", "liké googler lapinou fusils nigaud", "chevals travails"),
        ("de", "gibts kannste epische rausgeht Pistolen dumme Wagener", "bischen özgür"),
    ],
)
def test_derived_and_borderline_words_are_only_accepted(language, guess_only, rejected):
    words = BUILTIN_LISTS[language]
    for word in words.alphabet.fold(guess_only).split():
        assert (word in words, word in words.get_lexicon(len(word))) == (True, False), word
    assert [word for word in rejected.split() if word in words] == []


@pytest.mark.parametrize(
    ("language", "plural", "game_key", "expected"),
    [("fr", "tables", "challenge", True), ("fr", "tables", "hangman", False), ("en", "tables", "challenge", False)],
)
def test_evil_limits_apply_to_their_language_and_game(language, plural, game_key, expected):
    words = BUILTIN_LISTS[language]
    masks = [get_candidate_mask(words, len(plural), (), str(seed), game_key) for seed in range(10)]
    assert any(mask & words.get_lexicon(len(plural)).match_word(plural) for mask in masks) == expected
