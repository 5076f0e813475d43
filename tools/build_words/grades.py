"""Grading of the packs' secrets by measured difficulty."""

from collections import Counter
from functools import cache
from math import inf
from statistics import quantiles

from wordarcade.core.hangman import LIVES_BY_DIFFICULTY, LetterRound
from wordarcade.core.rounds import WordEntry
from wordarcade.words import solver
from wordarcade.words.coach import strip_non_letters
from wordarcade.words.languages import LANGUAGES
from wordarcade.words.word_list import BUILTIN_LISTS

ENGLISH_LETTERS_BY_FREQUENCY = "eariotnslcudpmhgbfywkvxzjq"  # fixed, since the published grades depend on it


@cache
def sort_letters_by_frequency(language: str) -> str:
    """Return the letters of `language`, starting with the one that is in the most familiar base forms."""
    if language == "en":
        return ENGLISH_LETTERS_BY_FREQUENCY
    words, counts = BUILTIN_LISTS[language], Counter[str]()
    for length in range(4, 15):
        lexicon, familiar_mask = words.get_lexicon(length), words.get_adversary_mask(length)
        counts.update(
            {letter: (lexicon.match_letter(letter) & familiar_mask).bit_count() for letter in lexicon.letters}
        )
    return "".join(sorted(words.keyboard_letters, key=counts.__getitem__, reverse=True))


def measure_difficulty(entry: WordEntry, language: str) -> tuple[float, int]:
    """Return a difficulty score for `entry`, and the number of misses that the solver makes on it."""
    baseline_round = solver_round = strip_non_letters(LetterRound(entry, language=language))
    word = baseline_round.normalized_secret
    lexicon = BUILTIN_LISTS[language].get_lexicon_with(word)
    while not baseline_round.won:
        guess = solver.find_most_common_letter(lexicon, lexicon.match_round(baseline_round), baseline_round.guesses)
        baseline_round = baseline_round.with_guess(guess)
    while not solver_round.won:
        guess = solver.find_best_letter(lexicon, lexicon.match_round(solver_round), solver_round.guesses)
        solver_round = solver_round.with_guess(guess)
    # The misses of a player who guesses in order of frequency, whatever the pattern.
    fixed_order_misses = max(map(sort_letters_by_frequency(language).index, word)) + 1 - len(set(word))
    scowl_size = next(tier.scowl_size for tier, mask in lexicon.tiers if mask & lexicon.match_word(word))
    return baseline_round.cost + fixed_order_misses / 3 + scowl_size / 10, solver_round.cost


def format_grades(language: str) -> str:
    """Return the text of grades.tsv. Easy has the easiest third of the words, and Hard the hardest `hard_percentage`.

    Each difficulty has only words that the solver wins with its lives.
    """
    measurements = {
        entry.text.lower(): measure_difficulty(entry, language) for entry in BUILTIN_LISTS[language].entries
    }
    scores = [score for score, _ in measurements.values()]
    max_easy_score = quantiles(scores, n=6)[1]
    min_hard_score = quantiles(scores, n=100)[-LANGUAGES[language].hard_percentage]
    lines = ["# Built by tools/build_words from the packs."]
    for difficulty, min_score, max_score in (
        ("easy", 0, max_easy_score),
        ("normal", 0, inf),
        ("hard", min_hard_score, inf),
    ):
        words = [
            word
            for word, (score, miss_count) in sorted(measurements.items())
            if min_score < score <= max_score and miss_count < LIVES_BY_DIFFICULTY[difficulty]
        ]
        lines.append("\t".join([difficulty, *words]))
    return "\n".join(lines) + "\n"
