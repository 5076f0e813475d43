"""Each language beside English: the solver, the simulated player of `difficulty`, start-up time and memory.

A figure is followed by its ratio to English and, if it is a sample's mean, by that ratio's standard error.
"""

import compileall
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import hypot, sqrt
from random import Random
from statistics import mean, median, stdev
from typing import NamedTuple

from benchmarks.difficulty import choose_ordinary_guess, choose_solver_guess, count_guesses, measure_win_rate
from benchmarks.load_generator import get_rss_megabytes
from benchmarks.measure import report
from benchmarks.solver import play_challenge, play_letters
from benchmarks.startup import time_pipe_startup
from tests.support.drivers import ROOT, ServerProcess
from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.hangman import LetterRound
from wordarcade.games import GAMES
from wordarcade.words import opponent, solver
from wordarcade.words.word_list import BUILTIN_LISTS

ROUND_COUNT = 1500  # for each win rate of the simulated player
SOLVER_ROUND_COUNT = 150  # in a letter game
SOLVER_CHALLENGE_COUNT = 40  # rounds of each length
STARTUP_COUNT = 9
MAX_DEVIATION = 0.15
# An English server. Once a language is written to the FIFO, it loads all that players can make it load, and replies.
SERVER_SCRIPT = """
import pathlib, runpy, sys, threading
from wordarcade.words.word_list import BUILTIN_LISTS

def load_words(fifo):
    words = BUILTIN_LISTS[fifo.read_text()]
    words.build_indexes()
    for length in range(2, 46):
        for letter in words.keyboard_letters:
            words.get_lexicon(length).match_letter(letter)
        "q" * length in words, words.is_unsuitable("q" * length)
    fifo.write_text("loaded")

threading.Thread(target=load_words, args=[pathlib.Path(sys.argv.pop())], daemon=True).start()
runpy.run_path("run.py", run_name="__main__")
"""


class Figure(NamedTuple):
    value: float
    standard_error: float = 0


def estimate_mean(samples):
    return Figure(mean(samples), stdev(samples) / sqrt(len(samples)))


def measure_solver(words, rng):
    """Map the name of each figure to its `Figure`."""
    figures, game, choose_word = {}, GAMES["challenge"], cache(solver.find_best_word)
    for length in game.word_lengths:
        secrets = rng.sample(words.get_pool(game.get_word_filter("normal", length)), SOLVER_CHALLENGE_COUNT)
        costs = [play_challenge(secret, choose_word, words).cost for secret in secrets]
        figures[f"the solver's guesses, {length} letters"] = estimate_mean(costs)
    secrets = words.get_pool(GAMES["ufo"].get_word_filter("normal", 0))
    rounds = [LetterRound(secret, language=words.language) for secret in secrets]
    misses = [play_letters(round_, solver.find_best_letter).cost for round_ in rounds]
    figures["the solver's misses in Hangman"] = Figure(mean(misses))
    for level in opponent.PROFILES_BY_DIFFICULTY:
        costs = [count_guesses(level, secret, rng, words) for secret in words.get_pool(game.get_word_filter(level, 5))]
        figures[f"the computer's guesses on {level}"] = estimate_mean(costs)
    return figures


def measure_win_rates(words, rng):
    """Map the name of each figure to its `Figure`."""

    def estimate_percentage(game, level, length, strategy, round_count):
        rate = measure_win_rate(game, level, length, strategy, round_count, rng, [], words)
        return Figure(100 * rate, 100 * sqrt(rate * (1 - rate) / round_count))

    figures = {}
    for game in (GAMES["hangman"], GAMES["ufo"], GAMES["challenge"]):
        boards = [("evil", length) for length in game.word_lengths] or [(level, 0) for level in DIFFICULTIES]
        for level, length in boards:
            name = f"{game.title} {level} {length or ''}".strip()
            figures[f"% won, {name}"] = estimate_percentage(game, level, length, choose_ordinary_guess, ROUND_COUNT)
            if level == "evil":
                round_count = SOLVER_CHALLENGE_COUNT if length else SOLVER_ROUND_COUNT
                figures[f"% won by the solver, {name}"] = estimate_percentage(
                    game, level, length, choose_solver_guess, round_count
                )
    return figures


def measure_play(language):
    words, rng = BUILTIN_LISTS[language], Random(1)
    return measure_solver(words, rng) | measure_win_rates(words, rng)


def measure_startup(directory):
    """Map each language to its median times to a first guess, in milliseconds."""
    compileall.compile_dir(ROOT / "src", quiet=1)
    samples = {language: {"hangman": [], "ufo": [], "challenge": []} for language in BUILTIN_LISTS}
    for index in range(STARTUP_COUNT):
        for language, times_by_game in samples.items():
            for game, times in times_by_game.items():
                arguments = "play", game, "--name", f"Ann{index}", "--language", language
                times.append(time_pipe_startup(directory / "home", *arguments))
    return {
        language: {f"ms to the first screen, {game}": Figure(median(times)) for game, times in times_by_game.items()}
        for language, times_by_game in samples.items()
    }


def measure_memory(directory, language):
    """Return the megabytes that the words of `language` add to an English server's resident memory."""
    os.mkfifo(fifo := directory / f"{language}.fifo")
    program = [sys.executable, "-c", SERVER_SCRIPT, "serve", str(fifo)]
    with ServerProcess(directory / language, program=program, PYTHONPATH=str(ROOT / "src")) as server:
        initial_megabytes = get_rss_megabytes(server)
        fifo.write_text(language)
        fifo.read_text()
        return get_rss_megabytes(server) - initial_megabytes


def format_comparison(figure, english):
    """Return `figure` with its ratio to `english`, marked with `!` if that deviates by more than `MAX_DEVIATION`."""
    ratio = figure.value / english.value
    error = hypot(figure.standard_error, ratio * english.standard_error) / english.value
    error_text = f" ±{error:.2f}" if error else ""
    return f"{figure.value:.2f} ({ratio:.2f}x{error_text}){'!' if abs(ratio - 1) > MAX_DEVIATION else ''}"


def report_ratios(figures_by_language):
    for name, english in figures_by_language.pop("en").items():
        texts = [f"{code} {format_comparison(figures[name], english)}" for code, figures in figures_by_language.items()]
        report(name, ", ".join([f"en {english.value:.2f}", *texts]))


def run(directory):
    report_ratios(measure_startup(directory))
    sizes = [f"{language} {measure_memory(directory, language)}" for language in BUILTIN_LISTS if language != "en"]
    report("MB added to a server, with every length loaded", ", ".join(sizes))
    with ProcessPoolExecutor() as pool:
        report_ratios(dict(zip(BUILTIN_LISTS, pool.map(measure_play, BUILTIN_LISTS), strict=True)))
