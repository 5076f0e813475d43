"""`backup` and `restore` of a million rounds, from SQLite to PostgreSQL and back; `status` and `erase` on each.

The rounds are in runs of four, by 50,000 names on 1,000 devices. Memory is the command's peak resident size.
"""

import os
import subprocess
import sys
from contextlib import closing
from time import perf_counter

from benchmarks.boards import insert_runs, rebuild_boards
from benchmarks.measure import report
from tests.support.drivers import PROGRAM, build_environment
from tests.support.postgres import PostgresCluster
from wordarcade.storage.sqlite import SQLite

ROUND_COUNT, ROUNDS_PER_RUN = 1_000_000, 4
# A child's peak size starts at its parent's size, so the command needs a parent that is smaller than this process.
LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


def create_database(path, round_count):
    with closing(SQLite(path)) as database:
        insert_runs(database, round_count // ROUNDS_PER_RUN)
        with database.transaction("schema") as sql:
            sql.execute("DROP TABLE templates")
            sql.execute("CREATE TEMPORARY TABLE browsers (number INTEGER PRIMARY KEY, id TEXT)")
            sql.executemany("INSERT INTO browsers VALUES (?, ?)", [(n, os.urandom(16).hex()) for n in range(1000)])
            sql.execute(
                "UPDATE runs SET device = (SELECT id FROM browsers WHERE number = substr(player_key, 2) % 1000)"
            )
            sql.execute(f"""
                WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT {ROUNDS_PER_RUN})
                INSERT INTO rounds (run, number, device, guesser, turn, secret, hint, category, guesses, hinted,
                                    gave_up, won, cost, points, extra, finished_at)
                SELECT id, n, device, player_key, runs.rowid * {ROUNDS_PER_RUN} + n, hex(randomblob(4)),
                       'A hint of the usual length: ' || hex(randomblob(8)), 'animals', hex(randomblob(8)), 0, 0, 1, 2,
                       10, '{{''language'': ''en''}}', scored_at
                FROM runs CROSS JOIN numbers""")
        rebuild_boards(database)


def measure_command(label, data_directory, settings, *arguments):
    command = [sys.executable, "-c", LAUNCHER, *PROGRAM, *map(str, arguments)]
    start = perf_counter()
    output = subprocess.check_output(command, env=build_environment(data_directory, **settings))
    processor_seconds, peak_kibibytes = map(float, output.split())
    times = f"{perf_counter() - start:.1f} s ({processor_seconds:.1f} s of its own processor time)"
    report(f"{label}: {arguments[0]}", f"{times}, {peak_kibibytes * 1024 / 1e6:.0f} MB")


def run(directory, round_count=ROUND_COUNT):
    create_database(directory / "source" / "word-arcade.db", round_count)
    path = directory / "arcade.backup"
    measure_command("SQLite", directory / "source", {}, "backup", path)
    report(f"File with {round_count:,} rounds", f"{path.stat().st_size / 1e6:.0f} MB")
    with PostgresCluster() as cluster:
        settings = {"DATABASE_URL": cluster.create_database()}
        for arguments in (["restore", path], ["backup", path], ["status"], ["erase", "p1000001", "--yes"]):
            measure_command("PostgreSQL", directory, settings, *arguments)
    for arguments in (["restore", path], ["status"], ["erase", "p1000001", "--yes"]):
        measure_command("SQLite", directory / "target", {}, *arguments)
