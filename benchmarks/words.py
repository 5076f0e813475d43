"""Possible words against a list comprehension, and starting with a large custom list."""

from random import Random
from statistics import median

from benchmarks.measure import generate_words, report, time_call
from benchmarks.startup import time_pipe_startup
from tests.support.drivers import BUILTIN_WORDS
from wordarcade.core.hangman import LetterRound
from wordarcade.games import GAMES
from wordarcade.words import builtin_data


def match_by_comprehension(words, pattern, tried):
    return [
        word
        for word in words
        if len(word) == len(pattern)
        and all(
            letter not in tried if shown == "_" else letter == shown
            for letter, shown in zip(word, pattern, strict=True)
        )
    ]


def match_by_index(round_):
    lexicon = BUILTIN_WORDS.get_lexicon(len(round_.normalized_secret))
    possible = lexicon.match_round(round_)
    return possible.bit_count(), lexicon.list_words(possible, 30)


def run(directory):
    rng = Random(1)
    all_words = [word for length in range(2, 46) for word in builtin_data.load_dictionary(length).words]
    secrets = rng.sample(BUILTIN_WORDS.get_pool(GAMES["ufo"].get_word_filter("normal", 0)), 200)
    rounds = [LetterRound(secret, guesses=tuple(rng.sample("eariotnslcu", rng.randint(1, 5)))) for secret in secrets]
    for r in rounds:
        assert match_by_index(r)[0] == len(match_by_comprehension(all_words, r.pattern, r.guesses))
    baseline_ms = median(time_call(match_by_comprehension, all_words, r.pattern, r.guesses) for r in rounds)
    index_ms = median(time_call(match_by_index, r) for r in rounds)
    report(
        "count and first page",
        f"{index_ms * 1000:.0f} us against {baseline_ms:.1f} ms: {baseline_ms / index_ms:.0f}x faster",
    )

    words = generate_words(200_000)
    for name, text in (
        ("plain.txt", "\n".join(words)),
        ("hints.csv", "word,hint,category\n" + "".join(f'{word},"A hint, of a kind.",c{word[0]}\n' for word in words)),
        ("accents.txt", "\n".join(words).replace("e", "é")),
    ):
        (directory / name).write_text(text, "utf-8")
        times = [
            time_pipe_startup(directory / "home", "play", "ufo", "--name", f"Ann{n}", "--words", directory / name)
            for n in range(5)
        ]
        report(f"200,000 words, {name}: first guess", f"{median(times):.0f} ms")
