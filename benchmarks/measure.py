"""Timing, and the inputs that several benchmarks use."""

from random import Random
from statistics import median
from time import perf_counter

from wordarcade.core.runs import Board
from wordarcade.core.text import ENGLISH_LETTERS
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.ranking import rebuild_entries

BOARDS = [Board(game, level) for game in ("hangman", "ufo", "challenge") for level in ("normal", "easy", "hard")]


def time_call(function, *arguments, **options):
    """Call `function`, and return the elapsed milliseconds."""
    start = perf_counter()
    function(*arguments, **options)
    return (perf_counter() - start) * 1000


def get_p99(times):
    return sorted(times)[int(len(times) * 0.99)]


def format_latencies(times):
    return f"median {median(times):.2f} ms, p99 {get_p99(times):.2f} ms, worst {max(times):.1f} ms"


def format_median_and_max(times):
    return f"{median(times):.1f} / {max(times):.0f}".rjust(16)


def report(label, result):
    print(f"  {label:<48} {result}", flush=True)


def generate_words(count, seed=1):
    rng, words = Random(seed), set()
    while len(words) < count:
        words.add("".join(rng.choices(ENGLISH_LETTERS, k=rng.randint(4, 12))))
    return sorted(words)


def populate_database(database, runs, names, device="terminal"):
    """Insert `runs` finished runs by `names` players: half on Hangman Normal, and most with few points."""
    rng = Random(1)
    for start in range(0, runs, 50_000):
        rows = []
        for n in range(start, min(runs, start + 50_000)):
            board, name = BOARDS[0 if n % 2 else rng.randrange(1, 9)].key, f"p{rng.randrange(names):06}"
            points, date = (
                10 + 10 * int(rng.expovariate(0.4)),
                f"2026-{1 + 12 * n // runs:02}-{1 + 336 * n // runs % 28:02} 12:00:00",
            )
            rows.append((f"r{n:022}", name, name, board, date, points, name, name))
        with database.transaction("schema") as sql:
            sql.executemany(
                f"""INSERT INTO runs (id, device, player_key, player_name, board, contest, discriminator, category,
                                      length, scored_at, points, ended, shown_name, shown_key, forfeited)
                    VALUES (?, '{device}', ?, ?, ?, 'solo', '', '', 0, ?, ?, 1, ?, ?, 0)""",
                rows,
            )
            sql.executemany(
                f"""INSERT INTO rounds (run, number, device, guesser, turn, secret, hint, category, guesses, hinted,
                                        gave_up, won, cost, points)
                    VALUES (?, 0, '{device}', ?, ?, 'tiger', '', '', 'tiger', 0, 0, 1, 1, 10)""",
                [(row[0], row[1], turn) for turn, row in enumerate(rows, start)],
            )
    analyze_tables(database)
    with database.transaction("schema") as sql:
        rebuild_entries(sql)
    analyze_tables(database)


def analyze_tables(database):
    """Update PostgreSQL's planner statistics, as autovacuum would have during real play."""
    if isinstance(database, Postgres):
        with database.transaction("schema") as sql:
            sql.execute("ANALYZE")
