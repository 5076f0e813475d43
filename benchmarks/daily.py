"""The menu with a year of history, the calendar, and a day's card among 100,000 players."""

import compileall
from contextlib import closing
from datetime import date
from functools import partial
from random import Random
from statistics import median

from benchmarks.measure import analyze_tables, format_latencies, report, time_call
from benchmarks.startup import time_full_screen_startup
from tests.support.daily import open_session, win_daily_rounds
from tests.support.drivers import ROOT, create_app_context, start_browser_flow
from tests.support.postgres import PostgresCluster
from tests.support.runs import finish_run, start_run
from wordarcade.core.runs import Board
from wordarcade.games import get_scored_games
from wordarcade.storage.history import LOST_SCORE
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite

DAY_COUNTS = {"one day": 1, "a year": 365}


def populate_history(database, device, day_count):
    """Give Ann three daily wins and a solo run of three words for each day, and one saved run."""
    context = create_app_context(database)
    win_daily_rounds(context, date.today(), day_count, device)
    for _ in range(day_count):
        finish_run(context.store, "Ann", 30, device)
    start_run(context.store, "Ann", device)


def populate_other_players(database, player_count):
    """Insert the runs and rounds of today's words, and add them to `daily_scores` as their moves would have."""
    rng, today = Random(1), str(date.today())
    for game_key in get_scored_games():
        board, scores = Board(game_key).key, [rng.randrange(LOST_SCORE, 6) for _ in range(player_count)]
        with database.transaction("schema") as sql:
            sql.execute(
                """WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
                   INSERT INTO runs (id, device, player_key, player_name, board, contest, discriminator, daily_date,
                                     category, length, scored_at, ended, shown_name, shown_key, forfeited, ranked, seat)
                   SELECT ? || n, 'other' || n, 'bob', 'Bob', ?, 'daily', '', ?, '', 0, ?, 1, 'Bob', 'bob', 0, 0, ?
                   FROM numbers""",
                (player_count, game_key, board, today, today, board),
            )
            sql.execute(
                """INSERT INTO rounds (run, number, device, guesser, turn, secret, hint, category, guesses, hinted,
                                       gave_up, won, cost, points)
                   SELECT id, 0, device, 'bob', 1, 'tiger', '', '', 'tiger', 0, 0, 1, 1, 10 FROM runs
                   WHERE player_key = 'bob' AND board = ?""",
                (board,),
            )
            sql.executemany(
                """INSERT INTO daily_scores VALUES (?, ?, ?, ?) ON CONFLICT (daily_date, board, score)
                   DO UPDATE SET player_count = daily_scores.player_count + excluded.player_count""",
                [(today, board, score, scores.count(score)) for score in set(scores)],
            )
    analyze_tables(database)


def compare_medians(label, trials, trial_count):
    """Run `trials` in turn, each of which returns milliseconds, and report the last against each of the others."""
    times = {name: [] for name in trials}
    for _ in range(trial_count):
        for name, trial in trials.items():
            times[name].append(trial())
    medians = {name: median(samples) for name, samples in times.items()}
    *others, last = medians
    for name in others:
        report(f"{label}: {name}", f"{medians[name]:.2f} ms")
    ratios = ", ".join(f"{medians[last] / medians[name]:.2f}x {name}" for name in others)
    report(f"{label}: {last}", f"{medians[last]:.2f} ms, {ratios}")


def measure_terminal(directory, trial_count=25):
    compileall.compile_dir(ROOT / "src", quiet=1)
    for name, day_count in DAY_COUNTS.items():
        with closing(SQLite(directory / name / "word-arcade.db")) as database:
            populate_history(database, "terminal", day_count)
    trials = {name: partial(time_full_screen_startup, directory / name) for name in ("no history", *DAY_COUNTS)}
    compare_medians("Start to the full screen's menu", trials, trial_count)


def measure_server(label, database, player_count=100_000):
    with closing(database):
        context = create_app_context(database)
        for device, day_count in DAY_COUNTS.items():
            populate_history(database, device, day_count)
        populate_other_players(database, player_count)

        def time_screen(device, token="menu"):
            return time_call(start_browser_flow, context, device=device, resume_token=token)

        trials = {device: partial(time_screen, device) for device in ("no history", *DAY_COUNTS)}
        compare_medians(f"{label}: a connection's menu", trials, 300)
        name = open_session(context, date.today(), device="a year").player.name.encode().hex()
        for screen, kind in ((f"card among {player_count:,} players", "today"), ("calendar", "calendar")):
            times = [time_screen("a year", f"{kind}:{name}") for _ in range(200)]
            report(f"{label}: {screen}", format_latencies(times))


def run(directory):
    measure_terminal(directory)
    measure_server("SQLite", SQLite(directory / "word-arcade.db"))
    with PostgresCluster() as cluster:
        measure_server("PostgreSQL", Postgres(cluster.create_database()))
