"""How often a simulated ordinary player wins, over 1,000 secrets for each board; and on Evil, the solver too.

The player knows the words up to SCOWL size 50, and guesses common letters with some noise. Once half the word shows,
or when UFO's list is down to a page, they think of a word that fits and try one of its letters. In Word Challenge the
player is the computer on Normal.
"""

from collections import Counter
from datetime import date
from functools import partial
from random import Random
from statistics import mean
from time import perf_counter

from benchmarks.measure import get_p99, report
from tools.build_words.grades import sort_letters_by_frequency
from wordarcade.core.challenge import DuelRound
from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.rounds import WordEntry
from wordarcade.games import get_scored_games
from wordarcade.modes.calendar import get_reserved_words
from wordarcade.words import opponent, solver
from wordarcade.words.adversary import get_candidate_mask
from wordarcade.words.coach import strip_non_letters
from wordarcade.words.word_list import BUILTIN_LISTS, BUILTIN_WORDS

PAGE_SIZE = 30
GAMES = get_scored_games()


def choose_ordinary_guess(game, rng, round_):
    lexicon = BUILTIN_LISTS[round_.language].get_lexicon(len(round_.normalized_secret))
    if game.key == "challenge":
        return opponent.choose_guess(lexicon, round_.clues, "normal", rng)
    pattern, possible = round_.pattern, lexicon.match_round(round_)
    known = possible & sum(words for tier, words in lexicon.tiers if tier.scowl_size <= 50)
    if known and (pattern.count("_") * 2 <= len(pattern) or (game.key == "ufo" and possible.bit_count() <= PAGE_SIZE)):
        word = rng.choice(lexicon.list_words(known, 5))
        if known.bit_count() == 1 or (round_.hits_cost_lives and round_.lives == 1):
            return word
        return rng.choice([letter for letter in word if letter not in round_.guesses])
    letters = sort_letters_by_frequency(round_.language)
    return rng.choice([letter for letter in letters if letter not in round_.guesses][:4])


def choose_solver_guess(game, rng, round_):
    lexicon = BUILTIN_LISTS[round_.language].get_lexicon(len(round_.normalized_secret))
    if game.key == "challenge":
        return solver.find_best_word(lexicon, round_.clues)
    return solver.find_best_letter(lexicon, lexicon.match_round(round_), round_.guesses)


def measure_win_rate(game, level, length, strategy, round_count, rng, reselect_times, words=BUILTIN_WORDS):
    wins, choose, reserved_words = 0, partial(strategy, game, rng), get_reserved_words(date.today(), words.language)
    for _ in range(round_count):
        secret = words.pick_entry(game.get_word_filter(level, length), level, "", (), (), rng)
        round_ = game.round_type(secret, level, language=words.language)
        round_ = round_ if game.key == "challenge" else strip_non_letters(round_)
        round_id = str(rng.random())
        while not round_.is_over:
            guess = choose(round_)
            if round_.is_adversarial:
                start = perf_counter()
                candidates = get_candidate_mask(
                    words, len(round_.normalized_secret), reserved_words, round_id, game.key
                )
                round_ = game.reselect_secret(round_, round_.with_guess(guess), words, candidates, rng)
                reselect_times.append((perf_counter() - start) * 1000)
            else:
                round_ = round_.with_guess(guess)
        wins += round_.won
    return wins / round_count


def count_guesses(level, secret, rng, words=BUILTIN_WORDS):
    round_ = DuelRound(WordEntry(secret.text), language=words.language)
    lexicon = words.get_lexicon(len(round_.normalized_secret))
    while not round_.won:
        round_ = round_.with_guess(opponent.choose_guess(lexicon, round_.clues, level, rng))
    return round_.cost


def run(directory):
    rng, reselect_times = Random(1), []
    for game in (GAMES["hangman"], GAMES["ufo"]):
        rates = [
            f"{level} {measure_win_rate(game, level, 0, choose_ordinary_guess, 1000, rng, reselect_times):.0%}"
            for level in DIFFICULTIES
        ]
        solver_rate = measure_win_rate(game, "evil", 0, choose_solver_guess, 1000, rng, reselect_times)
        report(game.title, f"{', '.join(rates)}; the solver on Evil {solver_rate:.0%}")
    game = GAMES["challenge"]
    for length in game.word_lengths:
        ordinary_rate, solver_rate = (
            measure_win_rate(game, "evil", length, strategy, round_count, rng, reselect_times)
            for strategy, round_count in ((choose_ordinary_guess, 1000), (choose_solver_guess, 200))
        )
        report(f"{game.title}, {length} letters", f"evil {ordinary_rate:.0%}; the solver {solver_rate:.0%}")
    report("reselecting a secret", f"p99 {get_p99(reselect_times):.1f} ms, worst {max(reselect_times):.1f} ms")
    for level in opponent.PROFILES_BY_DIFFICULTY:
        costs = [
            count_guesses(level, secret, rng) for secret in BUILTIN_WORDS.get_pool(game.get_word_filter(level, 5)) * 2
        ]
        shares = ", ".join(f"{cost}: {count / len(costs):.0%}" for cost, count in sorted(Counter(costs).items()))
        report(f"the computer on {level}, five letters", f"mean {mean(costs):.1f}; {shares}")
