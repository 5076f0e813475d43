"""Lexicons, the selection of secrets, and the computer opponent."""

from collections import Counter
from datetime import date, timedelta
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.difficulty import count_guesses
from tests.support.drivers import create_word_list
from wordarcade.core.challenge import DUEL_WORD_LENGTHS, DuelRound, compute_clue
from wordarcade.core.difficulties import FIXED_SECRET_DIFFICULTIES
from wordarcade.core.hangman import LetterRound
from wordarcade.core.rounds import WordEntry
from wordarcade.games import get_scored_games
from wordarcade.words import builtin_data, opponent
from wordarcade.words.word_list import BUILTIN_WORDS, WordFilter

LEXICON = BUILTIN_WORDS.get_lexicon(5)
five_letter_words = st.sampled_from(LEXICON.words)


@settings(derandomize=True, deadline=None)
@given(five_letter_words, st.lists(st.sampled_from("abcdeilnorstuz") | five_letter_words, unique=True, max_size=6))
def test_match_round_agrees_with_linear_search(secret, guesses):
    guesses = tuple(guess for guess in guesses if guess != secret)
    round_ = LetterRound(WordEntry(secret), guesses=guesses)
    expected = [
        word
        for word in LEXICON.words
        if word not in guesses and "".join(char if char in guesses else "_" for char in word) == round_.pattern
    ]
    assert LEXICON.list_words(LEXICON.match_round(round_)) == expected


@settings(derandomize=True, deadline=None, max_examples=40)
@given(five_letter_words, st.lists(five_letter_words, min_size=1, max_size=3))
def test_match_clues_agrees_with_linear_search(secret, guesses):
    clues = [compute_clue(guess, secret) for guess in guesses]
    expected = [word for word in LEXICON.words if all(compute_clue(clue.guess, word) == clue for clue in clues)]
    assert LEXICON.list_words(LEXICON.match_clues(clues)) == expected


def test_repeated_letters():
    assert {"geese", "fence", "beach"} & set(LEXICON.list_words(LEXICON.match_pattern("_e___"))) == {"beach"}
    assert "essay" in LEXICON.list_words(LEXICON.match_clues([compute_clue("sease", "essay")]))


def test_custom_word_sorts_among_dictionary_words():
    words = create_word_list("mmmmq", "tiger").get_lexicon(5).words
    assert words[words.index("mmmmq") - 1] < "mmmmq" < words[words.index("mmmmq") + 1]
    assert [word for word in words if word != "mmmmq"] == LEXICON.words


def test_category_is_exhausted_first_without_repeats():
    used, rng = {}, Random(1)
    for _ in range(len(BUILTIN_WORDS.get_pool(WordFilter(), "bugs")) + 5):
        secret = BUILTIN_WORDS.pick_entry(WordFilter(), "easy", "bugs", used, [], rng)
        assert secret.text not in used
        used[secret.text] = secret.category
    assert set(list(used.values())[:-5]) == {"bugs"}
    assert "bugs" not in list(used.values())[-5:]


def test_least_recent_secret_is_picked():
    words = create_word_list("cat", "dog", "hen")
    assert words.pick_entry(WordFilter(), "normal", "", (), ["cat", "dog"], Random()).text == "hen"
    assert words.pick_entry(WordFilter(), "normal", "", (), ["hen", "cat", "dog", "cat"], Random()).text == "dog"


@pytest.mark.parametrize("difficulty", FIXED_SECRET_DIFFICULTIES)
def test_picked_secrets_are_graded_for_difficulty(difficulty):
    picks = {
        BUILTIN_WORDS.pick_entry(WordFilter(), difficulty, "", (), (), Random(seed)).text.lower() for seed in range(50)
    }
    assert picks <= builtin_data.load_grades()[difficulty]


@pytest.mark.parametrize("game", get_scored_games().values(), ids=get_scored_games())
def test_daily_word_does_not_repeat_within_year(game):
    word_filter = game.get_word_filter("normal", game.default_word_length)
    days = (date(2039, 7, 1) + timedelta(offset) for offset in range(366))
    assert len({BUILTIN_WORDS.get_daily_word(word_filter, game.key, day) for day in days}) == 366


@pytest.mark.parametrize("difficulty", FIXED_SECRET_DIFFICULTIES)
@pytest.mark.parametrize("length", DUEL_WORD_LENGTHS)
def test_opponent_finds_rare_words_without_unsuitable_guesses(length, difficulty):
    lexicon, rng = BUILTIN_WORDS.get_lexicon(length), Random(length)
    for word in rng.sample(lexicon.words[-200:], 4):
        round_ = DuelRound(WordEntry(word))
        while not round_.won:
            round_ = round_.with_guess(opponent.choose_guess(lexicon, round_.clues, difficulty, rng))
        assert round_.cost < 60
        assert builtin_data.load_unsuitable_words().isdisjoint(round_.guesses)


@pytest.mark.parametrize(("difficulty", "min_mean", "max_mean"), [("easy", 10, 13), ("normal", 6.5, 8)])
def test_opponent_cost_has_human_mean_and_spread(difficulty, min_mean, max_mean):
    rng = Random(2)
    costs = [
        count_guesses(difficulty, secret, rng)
        for secret in BUILTIN_WORDS.get_pool(get_scored_games()["challenge"].get_word_filter("", 5))
    ]
    assert min_mean <= mean(costs) <= max_mean
    assert max(Counter(costs).values()) <= len(costs) / 4
