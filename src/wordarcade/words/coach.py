"""Reviewing a finished round: what each guess achieved, and what the solver would have played.

A guess is rated only by what the player could know at the time, never by the secret or the outcome. The player may
have reasoned from the dictionary, the category or the hint, so the guess gets the best of its ratings against those.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from wordarcade.core.challenge import ChallengeRound
from wordarcade.core.hangman import LetterRound
from wordarcade.core.rounds import Round
from wordarcade.words import solver
from wordarcade.words.lexicon import Lexicon
from wordarcade.words.word_list import WordList

MAX_REVIEWED_GUESSES = 40
MAX_COMPARED_GUESSES = 900  # alternatives to the first guess. Each later guess is compared with fewer
MIN_COMPARED_GUESSES = 100


class GuessReview(NamedTuple):
    guess: str
    candidate_count_before: int
    candidate_count_after: int
    relative_value: float  # its rating as a fraction of the best rating
    best_guess: str


def review_letter_guesses(round_: LetterRound, words: WordList, category: str = "") -> list[GuessReview]:
    """Review a round of Hangman or UFO. `category` is the secret's, if the player was shown it."""
    if round_.normalized_secret not in words.get_lexicon(len(round_.normalized_secret)):
        round_ = strip_non_letters(round_)
    counted_lexicon = words.get_lexicon_with(round_.normalized_secret)
    known_lexicons = [words.get_lexicon(counted_lexicon.word_length)]
    if category:
        category_words = [word for word, entry in words.iter_normalized_entries() if entry.category == category]
        known_lexicons.append(_build_lexicon(category_words, counted_lexicon.word_length))
    reviews = []
    for index, guess in enumerate(round_.guesses[:MAX_REVIEWED_GUESSES]):
        before, after = (replace(round_, guesses=round_.guesses[:count]) for count in (index, index + 1))
        ratings_by_lexicon = [
            _rate_letters(lexicon, candidate_mask, before, guess, words.keyboard_letters)
            for lexicon in [*known_lexicons, *_get_hint_lexicons(round_, index)]
            if (candidate_mask := lexicon.match_round(before))
        ]
        mask_before, mask_after = counted_lexicon.match_round(before), counted_lexicon.match_round(after)
        reviews.append(_build_review(guess, mask_before, mask_after, ratings_by_lexicon, words))
    return reviews


def review_word_guesses(round_: ChallengeRound, words: WordList) -> list[GuessReview]:
    """Review a round of Word Challenge."""
    counted_lexicon = words.get_lexicon_with(round_.normalized_secret)
    dictionary = words.get_lexicon(counted_lexicon.word_length)
    dictionary_mask, mask_before = dictionary.all_words_mask, counted_lexicon.all_words_mask
    reviews = []
    for index, clue in enumerate(round_.clues[:MAX_REVIEWED_GUESSES]):
        hint_candidates = [(lexicon, lexicon.all_words_mask) for lexicon in _get_hint_lexicons(round_, index)]
        ratings_by_lexicon = [
            _rate_words(lexicon, candidate_mask, clue.guess, index, is_last_guess=index == round_.max_lives - 1)
            for lexicon, candidate_mask in [(dictionary, dictionary_mask), *hint_candidates]
            if candidate_mask
        ]
        mask_after = mask_before & counted_lexicon.match_clues([clue])
        reviews.append(_build_review(clue.guess, mask_before, mask_after, ratings_by_lexicon, words))
        dictionary_mask &= dictionary.match_clues([clue])
        mask_before = mask_after
    return reviews


def strip_non_letters(round_: LetterRound) -> LetterRound:
    """Remove the non-letters of the secret and the guesses, so that a phrase can be rated against the dictionary."""
    secret = round_.secret._replace(text=_extract_letters(round_.normalized_secret))
    return replace(round_, secret=secret, guesses=tuple(map(_extract_letters, round_.guesses)))


def _extract_letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _build_lexicon(words: Sequence[str], word_length: int) -> Lexicon:
    """Index those of `words` that have `word_length`, with or without their non-letters."""
    spellings = {*words, *map(_extract_letters, words)}
    return Lexicon(word_length, {}).with_words(spelling for spelling in spellings if len(spelling) == word_length)


def _get_hint_lexicons(round_: Round, guess_index: int) -> list[Lexicon]:
    """Return a lexicon of the secret alone if the hint was revealed before this guess, and otherwise none."""
    if round_.hint_used and round_.guess_count_before_hint <= guess_index:
        return [_build_lexicon([round_.normalized_secret], len(round_.normalized_secret))]
    return []


def _rate_letters(
    lexicon: Lexicon, candidate_mask: int, round_: LetterRound, guess: str, keyboard_letters: str
) -> solver.Ratings:
    """Rate `guess` and its alternatives as the next move of `round_`."""
    options = [*solver.list_letter_options(lexicon, candidate_mask, round_.guesses, keyboard_letters), guess]
    if not round_.hits_cost_lives:
        return solver.rate_letters(lexicon, candidate_mask, options)
    if round_.lives > 1:
        return solver.rate_letters(lexicon, candidate_mask, options, by_information=True)
    secrets_by_guess = {option: round_.get_secret_solved_by(option) for option in options}
    return solver.rate_final_guesses(lexicon, candidate_mask, secrets_by_guess)


def _rate_words(
    lexicon: Lexicon, candidate_mask: int, guess: str, guess_index: int, *, is_last_guess: bool
) -> solver.Ratings:
    if is_last_guess:
        options = solver.find_likeliest_word(lexicon, candidate_mask), guess
        return solver.rate_final_guesses(lexicon, candidate_mask, {word: word for word in options})
    max_compared = max(MIN_COMPARED_GUESSES, MAX_COMPARED_GUESSES // (guess_index + 1))
    return solver.rate_words(lexicon, candidate_mask, [guess], max_compared)


def _build_review(
    guess: str, mask_before: int, mask_after: int, ratings_by_lexicon: Sequence[solver.Ratings], words: WordList
) -> GuessReview:
    """Use the ratings that favor `guess` most. If there are none, the secret is unknown, and it gets full value."""
    evaluations = (_evaluate_guess(guess, ratings, words) for ratings in ratings_by_lexicon)
    relative_value, best_guess = max(evaluations, key=lambda evaluation: evaluation[0], default=(1.0, ""))
    return GuessReview(guess, mask_before.bit_count(), mask_after.bit_count(), relative_value, best_guess)


def _evaluate_guess(guess: str, ratings: solver.Ratings, words: WordList) -> tuple[float, str]:
    """Return the relative value of `guess`, and the best guess. It wins ties. No unsuitable word is suggested."""
    ranked_guesses = sorted(filter(ratings.__getitem__, (guess, *ratings)), key=ratings.__getitem__, reverse=True)
    best_guess = next((word for word in ranked_guesses if not words.is_unsuitable(word)), "")
    return ratings[guess] / max(ratings.values()), best_guess
