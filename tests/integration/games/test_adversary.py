"""Evil difficulty."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.drivers import get_latest_secret, query_database, run_cli
from tests.support.flows import HANGMAN, SOLO, UFO, assert_lines_shown
from wordarcade.core.challenge import ChallengeRound
from wordarcade.core.hangman import LetterRound
from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import ENGLISH_LETTERS
from wordarcade.games import GAMES
from wordarcade.words import builtin_data, solver
from wordarcade.words.adversary import get_candidate_mask
from wordarcade.words.word_list import BUILTIN_WORDS

EVIL = "7", "1", "Evil"


def get_feedback(round_):
    return round_.clues if isinstance(round_, ChallengeRound) else (round_.pattern, round_.misses)


def play_guess(game, round_, guess, candidate_mask, rng):
    return GAMES[game].reselect_secret(round_, round_.with_guess(guess), BUILTIN_WORDS, candidate_mask, rng)


@pytest.mark.parametrize("game", ["hangman", "ufo", "challenge"])
@settings(derandomize=True, deadline=None, max_examples=40)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_largest_partition_is_chosen_and_feedback_stays_consistent(game, data, rng):
    length = data.draw(st.sampled_from([4, 5, 7] if game == "challenge" else [7, 8, 9]))
    candidate_mask = get_candidate_mask(BUILTIN_WORDS, length, (), str(rng.random()))
    candidates = BUILTIN_WORDS.get_lexicon(length).list_words(candidate_mask)
    round_, history = GAMES[game].round_type(WordEntry(candidates[0]), "evil"), []
    while not round_.is_over:
        guesses = candidates if game == "challenge" else [*ENGLISH_LETTERS, *candidates[:3]]
        guess = data.draw(st.sampled_from([guess for guess in guesses if guess not in round_.guesses]))
        round_ = play_guess(game, round_, guess, candidate_mask, rng)
        history.append(get_feedback(round_))
        feedback_by_word = {word: get_feedback(replace(round_, secret=WordEntry(word))) for word in candidates}
        partition_sizes = Counter(feedback_by_word.values())
        assert partition_sizes[history[-1]] == max(partition_sizes.values())
        candidates = [word for word in candidates if feedback_by_word[word] == history[-1]]
    assert [
        get_feedback(replace(round_, guesses=round_.guesses[: index + 1])) for index in range(len(history))
    ] == history
    assert round_.normalized_secret in candidates
    assert round_.normalized_secret not in builtin_data.load_unsuitable_words()


def test_candidates_are_familiar_base_forms():
    candidates = BUILTIN_WORDS.get_lexicon(7).list_words(BUILTIN_WORDS.get_adversary_mask(7))
    assert {"picture", "tickets", "walking", "zymurgy"} & set(candidates) == {"picture"}


@pytest.mark.parametrize("game", ["hangman", "challenge"])
def test_winning_guesses_usually_lose_other_rounds(game):
    start = round_ = GAMES[game].round_type(WordEntry("picture"), "evil")
    lexicon = BUILTIN_WORDS.get_lexicon(7)
    while not round_.is_over:
        if game == "challenge":
            guess = solver.find_best_word(lexicon, round_.clues)
        else:
            guess = solver.find_best_letter(lexicon, lexicon.match_round(round_), round_.guesses)
        round_ = play_guess(game, round_, guess, get_candidate_mask(BUILTIN_WORDS, 7, (), "first"), Random(0))
    outcomes = Counter()
    for seed in range(30):
        replay, rng, candidate_mask = start, Random(seed), get_candidate_mask(BUILTIN_WORDS, 7, (), str(seed))
        for guess in round_.guesses:
            replay = replay if replay.is_over else play_guess(game, replay, guess, candidate_mask, rng)
        outcomes[replay.won] += 1
    assert round_.won
    assert outcomes[False] > outcomes[True]


def test_custom_list_supplies_each_secret_once(start_session, data_directory):
    words = ["batfish", "catfish", "hatfish", "matfish", "ratfish"]
    (play := start_session(*words)).send_answers(*EVIL, *HANGMAN)
    for _ in words:
        for word in words:
            if play.prompt.text == "Guess":
                play.send_answers(word)
        play.send_answers(*["y"] if "Play again" in play.text else [])
    assert sorted(secret for (secret,) in query_database(data_directory, "SELECT secret FROM rounds")) == words
    assert_lines_shown(play.lines, "1. Ann 50")


@pytest.mark.parametrize(
    ("game", "guess", "lives"),
    [(HANGMAN, "e", "Lives: 7"), (UFO, "e", "Lives: 6"), ((*SOLO, ""), "crane", "Guesses left: 8")],
)
def test_evil_round_has_notice_no_hint_and_is_saved(start_session, data_directory, game, guess, lives):
    (play := start_session()).send_answers("7", "2", "bugs", *EVIL, *game)
    assert_lines_shown(play.lines, lives, "This word dodges your guesses, but never lies.")
    assert ("Category" in play.text, "hint" in play.text) == (False, False)
    assert_lines_shown(play.send_answers("?"), "A word that dodges has no hint.")
    played = play.send_answers(guess)
    assert start_session().send_answers(*game[:4])[2:] == played[2:]
    assert "Verdict" in "".join(play.send_answers("/giveup", "/review"))
    assert_lines_shown(play.send_answers(""), f"The word was {get_latest_secret(data_directory).upper()}.")


def test_ufo_candidate_count_is_exact(start_session, data_directory):
    (play := start_session()).send_answers(*EVIL, *UFO, *"ea")
    secret = get_latest_secret(data_directory)
    round_, lexicon = LetterRound(WordEntry(secret), guesses=("e", "a")), BUILTIN_WORDS.get_lexicon(len(secret))
    assert f"Possible words ({lexicon.match_round(round_).bit_count()}): " in play.text


def test_evil_has_separate_boards_and_no_computer_level(data_directory, start_session, tmp_path):
    (tmp_path / "list.txt").write_text("penguin")
    arguments = "play", "ufo", "--name", "Ann", "--difficulty", "evil", "--words", tmp_path / "list.txt"
    run_cli(data_directory, *arguments, stdin_text="penguin\n")
    (row,) = json.loads(run_cli(data_directory, "scores", "--json", "--words", tmp_path / "list.txt").stdout)
    assert (row["difficulty"], row["points"]) == ("evil", 10)
    assert_lines_shown(start_session("penguin", name="list").send_answers("3", "/evil"), "1. Ann 10")
    assert_lines_shown(
        start_session().send_answers(*EVIL, "1", "Ann", "3", "3", "5", "jazzy"), "Computer: Hard", "The word was JAZZY."
    )
