"""The coach rates a guess only by what the player could know, and suggests only guesses that can win."""

from dataclasses import replace
from functools import cache
from itertools import chain
from random import Random

import pytest

from wordarcade.core.challenge import ChallengeRound, DuelRound, compute_clue
from wordarcade.core.hangman import LetterRound, UfoRound
from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import ENGLISH_LETTERS
from wordarcade.games import GAMES
from wordarcade.words import builtin_data, solver
from wordarcade.words.word_list import BUILTIN_WORDS

HANGMAN, UFO, CHALLENGE = (GAMES[key] for key in ("hangman", "ufo", "challenge"))
ENTRIES_BY_TEXT = {secret.text: secret for secret in BUILTIN_WORDS.entries}


def test_review_counts_candidates_and_rates_guesses():
    first, second = HANGMAN.review_round(LetterRound(WordEntry("tiger"), guesses=("q", "e")), BUILTIN_WORDS)
    words = BUILTIN_WORDS.get_lexicon(5).words
    assert (first.candidate_count_before, first.candidate_count_after) == (
        len(words),
        sum("q" not in word for word in words),
    )
    assert (first.best_guess, second.best_guess, second.relative_value) == ("e", "e", 1)
    assert first.relative_value < 0.1


@pytest.mark.parametrize("last", ["n", "penguin"])
def test_last_hard_ufo_guess_is_rated_by_win_probability(last):
    *_, review = UFO.review_round(UfoRound(WordEntry("penguin"), "hard", (*"earti", last)), BUILTIN_WORDS)
    assert len(review.best_guess) == 7
    assert (review.relative_value > 0) == (last == "penguin")


def test_letter_that_completes_word_is_best_guess():
    *_, review = UFO.review_round(UfoRound(WordEntry("penguin"), "hard", tuple("pengui")), BUILTIN_WORDS)
    assert (review.best_guess, review.relative_value) == ("i", 1)


def test_last_challenge_suggestion_is_candidate():
    guesses = "able", "acid", "aged", "also", "area", "army", "away", "baby", "back", "kick"
    round_ = ChallengeRound(WordEntry("kick"), "hard", guesses)
    *_, review = CHALLENGE.review_round(round_, BUILTIN_WORDS)
    assert all(compute_clue(clue.guess, review.best_guess) == clue for clue in round_.clues[:-1])


def test_category_justifies_guess():
    round_ = LetterRound(ENTRIES_BY_TEXT["futon"], guesses=("o", "n", "a", "futon"))
    assert HANGMAN.review_round(round_, BUILTIN_WORDS)[-1].relative_value == 1
    assert UFO.review_round(round_, BUILTIN_WORDS)[-1].relative_value < 0.4  # UFO shows no category


@pytest.mark.parametrize("game", [HANGMAN, UFO, CHALLENGE])
def test_hint_justifies_only_later_guesses(game):
    start = game.round_type(ENTRIES_BY_TEXT["futon"]._replace(category=""))
    assert game.review_round(start.with_hint().with_guess("futon"), BUILTIN_WORDS)[0].relative_value == 1
    early = "crane" if game is CHALLENGE else "f"
    assert game.review_round(start.with_guess(early).with_hint(), BUILTIN_WORDS) == game.review_round(
        start.with_guess(early), BUILTIN_WORDS
    )


@pytest.mark.parametrize("guesses", [("bitch",), ("ditch", "pitch", "witch", "hitch", "bitch")])
def test_unsuitable_secret_is_never_suggested(guesses):
    reviews = CHALLENGE.review_round(DuelRound(WordEntry("bitch"), guesses=guesses), BUILTIN_WORDS)
    assert len(reviews) == len(guesses)
    assert builtin_data.load_unsuitable_words().isdisjoint(review.best_guess for review in reviews)


def get_visible_state(round_):
    """Return all that the player is shown of the secret."""
    return len(round_.normalized_secret), round_.clues if isinstance(round_, ChallengeRound) else round_.pattern


@cache
def list_dictionary_words(word_length):
    return BUILTIN_WORDS.get_lexicon(word_length).words


def simulate_round(game, rng):
    """Play a round at random, mostly on Hard so that many rounds reach their last guess."""
    difficulty = rng.choice(["hard", "hard", "normal"]) if game is not CHALLENGE else "hard"
    round_ = game.round_type(rng.choice(BUILTIN_WORDS.get_pool(game.get_word_filter(difficulty, 4))), difficulty)
    words = list_dictionary_words(len(round_.normalized_secret))
    while not round_.is_over:
        unused_letters = [
            letter for letter in rng.choice([ENGLISH_LETTERS, "eariotnsl"]) if letter not in round_.guesses
        ] or ENGLISH_LETTERS
        other = rng.choice(words if game is CHALLENGE or rng.random() < 0.05 else unused_letters)
        guess = round_.normalized_secret if rng.random() < 0.1 else other
        if guess not in round_.guesses:
            round_ = round_.with_guess(guess)
    return round_


def list_equivalent_rounds(game, before):
    """Return `before` with each of the secrets that would have given the same feedback."""
    secret = before.secret
    if game is HANGMAN:
        secrets = BUILTIN_WORDS.get_pool(game.get_word_filter("normal", 0), secret.category)
    else:
        lexicon = BUILTIN_WORDS.get_lexicon(len(secret.text.lower()))
        candidate_mask = lexicon.match_clues(before.clues) if game is CHALLENGE else lexicon.match_round(before)
        secrets = [WordEntry(word) for word in lexicon.list_words(candidate_mask, 200)]
    visible_state = get_visible_state(before)
    rounds = (replace(before, secret=other) for other in secrets if other.text.lower() not in before.guesses)
    return [round_ for round_ in rounds if get_visible_state(round_) == visible_state]


def can_win(before, move):
    """Return whether `move`, made with the last life, avoids losing for some consistent secret."""
    if isinstance(before, ChallengeRound):
        return all(compute_clue(clue.guess, move) == clue for clue in before.clues)
    lexicon = BUILTIN_WORDS.get_lexicon(len(before.normalized_secret))
    rounds = (replace(before, secret=WordEntry(word)) for word in lexicon.list_words(lexicon.match_round(before)))
    outcomes = (round_.with_guess(move) for round_ in chain(rounds, list_equivalent_rounds(HANGMAN, before)))
    return any(after.won or not after.is_over for after in outcomes)


@pytest.fixture
def fast_solver(monkeypatch):
    """Compare fewer words, which only weakens the suggestions, and memoize the expensive ratings by information."""
    monkeypatch.setattr("wordarcade.words.coach.MAX_COMPARED_GUESSES", 40)
    monkeypatch.setattr("wordarcade.words.coach.MIN_COMPARED_GUESSES", 4)
    rate_uncached = solver.rate_letters

    @cache
    def rate_by_information(lexicon, candidate_mask, guess):
        return rate_uncached(lexicon, candidate_mask, [guess], by_information=True)[guess]

    def rate_letters(lexicon, candidate_mask, guesses, *, by_information=False):
        if not by_information:
            return rate_uncached(lexicon, candidate_mask, guesses)
        return {guess: rate_by_information(lexicon, candidate_mask, guess) for guess in guesses}

    monkeypatch.setattr(solver, "rate_letters", rate_letters)


@pytest.mark.parametrize("game", [HANGMAN, UFO, CHALLENGE], ids=lambda game: game.key)
def test_random_reviews_are_independent_of_secret_and_can_win(game, fast_solver):
    rng, last_guess_count = Random(1), 0
    for _ in range(1000):
        round_ = simulate_round(game, rng)
        reviews = game.review_round(round_, BUILTIN_WORDS)
        index = rng.choice([rng.randrange(len(reviews)), len(reviews) - 1])
        before = replace(round_, guesses=round_.guesses[:index])
        other_round = rng.choice(list_equivalent_rounds(game, before)).with_guess(round_.guesses[index])
        review, other_review = reviews[index], game.review_round(other_round, BUILTIN_WORDS)[index]
        assert review.relative_value == other_review.relative_value, (round_, other_round)
        assert review.best_guess == other_review.best_guess, (round_, other_round)
        before = replace(round_, guesses=round_.guesses[:-1])
        if before.lives == 1 and round_.normalized_secret.isalpha():
            last_guess_count += 1
            assert can_win(before, reviews[-1].best_guess), round_
    assert last_guess_count > 200


def test_extra_guess_is_not_cached():
    lexicon = BUILTIN_WORDS.get_lexicon(5)
    assert "xylyl" in solver.rate_words(lexicon, lexicon.all_words_mask, ["xylyl"])
    assert "xylyl" not in solver.rate_words(lexicon, lexicon.all_words_mask)
