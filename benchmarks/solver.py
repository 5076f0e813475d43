"""The solver's strength beside plain baselines, and its speed. Seeds are fixed."""

from random import Random
from statistics import mean
from time import perf_counter

from benchmarks.measure import get_p99, report, time_call
from wordarcade.core.challenge import DUEL_WORD_LENGTHS, DuelRound
from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.hangman import LetterRound, UfoRound
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES
from wordarcade.words import coach, opponent, solver
from wordarcade.words.word_list import BUILTIN_WORDS


def play_challenge(secret, choose, words=BUILTIN_WORDS):
    round_ = DuelRound(secret, language=words.language)
    lexicon = words.get_lexicon(len(round_.normalized_secret))
    while not round_.won:
        round_ = round_.with_guess(choose(lexicon, round_.clues))
    return round_


def play_letters(round_, choose):
    lexicon = BUILTIN_WORDS.with_language(round_.language).get_lexicon(len(round_.normalized_secret))
    while not round_.won:
        round_ = round_.with_guess(choose(lexicon, lexicon.match_round(round_), round_.guesses))
    return round_


def run(directory):
    rng, move_times = Random(1), []

    def make_opponent(level):
        def choose(lexicon, clues):
            start = perf_counter()
            guess = opponent.choose_guess(lexicon, clues, level, rng)
            move_times.append((perf_counter() - start) * 1000)
            return guess

        return choose

    def choose_at_random(lexicon, clues):
        return rng.choice(lexicon.list_words(lexicon.match_clues(clues)))

    for length in DUEL_WORD_LENGTHS:
        words = BUILTIN_WORDS.get_lexicon(length).words
        secrets = BUILTIN_WORDS.get_pool(GAMES["challenge"].get_word_filter("normal", length)) or [
            WordEntry(word) for word in words[:300]
        ]
        move_times.clear()
        costs = {
            level: [play_challenge(secret, make_opponent(level)).cost for secret in secrets]
            for level in DIFFICULTIES[:2]
        }
        move_times.clear()
        hard = [play_challenge(secret, make_opponent("hard")).cost for secret in secrets]
        baseline = mean(play_challenge(secret, choose_at_random).cost for secret in secrets)
        report(
            f"Word Challenge, {len(secrets)} secrets of {length}",
            f"Hard {mean(hard):.2f} (worst {max(hard)}), random {baseline:.2f}, Normal {mean(costs['normal']):.1f}, "
            f"Easy {mean(costs['easy']):.1f}; move p99 {get_p99(move_times):.0f} ms",
        )
        played = [play_challenge(secret, make_opponent("easy")) for secret in rng.sample(secrets, 50)]
        played += [DuelRound(secret, guesses=tuple(rng.sample(words, 20))) for secret in rng.sample(secrets, 50)]
        report(
            "  review",
            f"p99 {get_p99([time_call(coach.review_word_guesses, round_, BUILTIN_WORDS) for round_ in played]):.0f} ms",
        )

    secrets = BUILTIN_WORDS.get_pool(GAMES["ufo"].get_word_filter("normal", 0))
    baseline_misses = mean(play_letters(LetterRound(secret), solver.find_most_common_letter).cost for secret in secrets)
    solver_misses = mean(play_letters(LetterRound(secret), solver.find_best_letter).cost for secret in secrets)
    report(
        f"Hangman, {len(secrets)} secrets",
        f"{solver_misses:.2f} misses against {baseline_misses:.2f}: {1 - solver_misses / baseline_misses:.0%} fewer",
    )
    for level in ("normal", "hard"):
        played = [
            play_letters(UfoRound(secret, level), solver.find_most_common_letter) for secret in rng.sample(secrets, 300)
        ]
        report(
            f"  review, UFO {level}",
            f"p99 {get_p99([time_call(coach.review_letter_guesses, r, BUILTIN_WORDS) for r in played]):.0f} ms",
        )
