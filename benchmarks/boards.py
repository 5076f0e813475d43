"""Each period's top 5, a player's rank and a win, with a million runs by 200,000 names.

Half of the runs are from this week, and half of those from today. Half are on the measured board.
"""

from contextlib import closing
from datetime import timedelta
from random import Random

from benchmarks.measure import BOARDS, analyze_tables, format_latencies, report, time_call
from tests.support.postgres import PostgresCluster
from tests.support.runs import save_guess, start_run
from wordarcade.core.periods import Period
from wordarcade.core.runs import TOP_COUNT
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.ranking import rebuild_entries
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store
from wordarcade.storage.timestamps import get_utc_time

RUN_COUNT, RUNS_PER_NAME = 1_000_000, 5
TEMPLATE_COUNT = 10_000  # of random rows, each of which the database repeats under many names
SAMPLE_COUNT = 500


def generate_templates():
    """Yield the number, board, points and time of each template. Most have few points, so that many runs tie."""
    rng, midnight = Random(1), get_utc_time().replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    for number in range(TEMPLATE_COUNT):
        days_ago = rng.choice([0, rng.randint(0, midnight.weekday()), rng.randint(7, 365), rng.randint(7, 365)])
        time = midnight + timedelta(days=-days_ago, seconds=rng.randrange(86_400))
        board = rng.choice([BOARDS[0], rng.choice(BOARDS[1:])])
        yield number, board.key, 10 + 10 * int(rng.expovariate(0.4)), str(time)


def insert_runs(database, run_count):
    """Insert finished runs. `RUNS_PER_NAME` consecutive ones share a name, which fills the indexes in order."""
    name = f"'p' || (1000000 + n / {RUNS_PER_NAME})"
    with database.transaction("schema") as sql:
        sql.execute("CREATE TABLE templates (number INTEGER PRIMARY KEY, board TEXT, points INTEGER, time TEXT)")
        sql.executemany("INSERT INTO templates VALUES (?, ?, ?, ?)", generate_templates())
        sql.execute(f"""
            WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {run_count})
            INSERT INTO runs (id, device, player_key, player_name, board, contest, discriminator, category, length,
                              scored_at, points, ended, shown_name, shown_key, forfeited)
            SELECT 'r' || (10000000 + n), 'terminal', {name}, {name}, board, 'solo', '', '', 0,
                   time || '.' || (100000 + n % 900000), points, 1, {name}, {name}, 0
            FROM numbers JOIN templates ON number = (n + n / {TEMPLATE_COUNT}) % {TEMPLATE_COUNT}""")


def rebuild_boards(database):
    with database.transaction("schema") as sql:
        rebuild_entries(sql)


def measure_boards(label, database, run_count):
    with closing(database):
        insert_runs(database, run_count)
        analyze_tables(database)
        report(f"{label}: ranking every run, as an upgrade does", f"{time_call(rebuild_boards, database) / 1000:.1f} s")
        analyze_tables(database)
        store, rng, board = Store(database), Random(1), BOARDS[0]
        boards = store.leaderboards
        for period in Period:
            with database.transaction() as sql:
                query = "SELECT name_key FROM board_entries WHERE board = ? AND period = ?"
                rows = sql.execute(query, (board.key, period.get_key(get_utc_time().date()))).fetchall()
            names = [name for (name,) in rng.choices(rows, k=SAMPLE_COUNT)]
            times = [time_call(boards.list_top_entries, board, TOP_COUNT, period) for _ in names]
            report(f"{label}, {period}: top 5", format_latencies(times))
            times = [time_call(boards.find_entries, [(board, period)], name) for name in names]
            report(f"{label}, {period}: rank among {len(rows):,}", format_latencies(times))
        runs = [start_run(store, name) for name in set(names[:200])]
        report(f"{label}: saving a win", format_latencies([time_call(save_guess, store, run, "cat") for run in runs]))


def run(directory, run_count=RUN_COUNT):
    measure_boards("SQLite", SQLite(directory / "word-arcade.db"), run_count)
    with PostgresCluster() as cluster:
        measure_boards("PostgreSQL", Postgres(cluster.create_database()), run_count)
