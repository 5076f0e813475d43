"""Thousands of players on one server, each answering every 2 s, on SQLite and on PostgreSQL 2 ms away.

For one short case: `python -m benchmarks.concurrency --players 1000 --databases PostgreSQL --repetitions 1`.
"""

import sys
import tempfile
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

import psycopg
import uvloop

from benchmarks.load_generator import (
    PageClient,
    configure_load_generator,
    connect_players,
    generate_load,
    get_cpu_seconds,
    get_rss_megabytes,
    read_cpu_seconds,
)
from benchmarks.measure import get_p99, report, time_call
from tests.support.drivers import ServerProcess, create_client_session
from tests.support.postgres import PostgresCluster

DATABASES = "SQLite", "PostgreSQL"
PLAYER_COUNTS = 2000, 3000, 4000, 5000
REPETITION_COUNT, DURATION_SECONDS = 3, 5
MAX_P99_MILLISECONDS = 100


class Sample(NamedTuple):
    median_milliseconds: float
    p99_milliseconds: float
    server_microseconds: float  # of processor time for each answer, as is the next field
    cluster_microseconds: float


class Target:
    """A server and its players. `cluster` is None on SQLite."""

    def __init__(self, name, server, cluster=None):
        self.name, self.server, self.cluster = name, server, cluster
        self.clients, self.held_count, self.rng = [], 0, Random(1)

    async def add_players(self, session, total_count):
        self.clients += await connect_players(
            session, self.server, total_count - len(self.clients), self.rng, PageClient
        )

    async def take_sample(self, seconds):
        before = self._get_cpu_seconds()
        times = await generate_load(self.clients, self.rng, seconds)
        costs = [1e6 * (end - start) / len(times) for start, end in zip(before, self._get_cpu_seconds(), strict=True)]
        return Sample(median(times), get_p99(times), *costs)

    def _get_cpu_seconds(self):
        if not self.cluster:
            return get_cpu_seconds(self.server), 0
        pid = (self.cluster.directory / "data" / "postmaster.pid").read_text().split()[0]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return get_cpu_seconds(self.server), sum(map(read_cpu_seconds, [pid, *children]))


async def measure(targets, player_counts, repetition_count, seconds):
    """Alternate between the servers, since a machine's speed varies from minute to minute. Report the medians."""
    async with create_client_session() as session:
        for player_count in player_counts:
            samples = {target: [] for target in targets}
            for target in targets:
                await target.add_players(session, player_count)
            for target in targets * repetition_count:
                samples[target].append(await target.take_sample(seconds))
            results = [Sample(*map(median, zip(*samples[target], strict=True))) for target in targets]
            for target, result in zip(targets, results, strict=True):
                report_result(target, result, results[0])
                if result.p99_milliseconds <= MAX_P99_MILLISECONDS:
                    target.held_count = player_count
        for target in targets:
            label = f"{target.name}: most players at a p99 of {MAX_P99_MILLISECONDS} ms"
            report(label, f"{target.held_count:,}" if target.held_count else f"fewer than {player_counts[0]:,}")
        sizes = [size for client in targets[0].clients for size in client.guess_bytes]
        report("Bytes for a guess", f"mean {mean(sizes):.0f}, p99 {get_p99(sizes)}")


def report_result(target, result, first_result):
    latencies = f"median {result.median_milliseconds:.0f} ms, p99 {result.p99_milliseconds:.0f} ms"
    report(f"{target.name}, {len(target.clients):,} players", f"{latencies}, {get_rss_megabytes(target.server)} MB")
    cost = f"{result.server_microseconds:.0f} µs"
    if result is not first_result:
        cost += f", {result.server_microseconds / first_result.server_microseconds:.2f} times SQLite's"
    if target.cluster:
        cost += f", and {result.cluster_microseconds:.0f} µs in PostgreSQL itself"
    report("  processor time an answer", cost)


def start_postgres_target(stack, directory):
    cluster = stack.enter_context(PostgresCluster())
    program = [sys.executable, "-m", "benchmarks.latency_proxy", str(cluster.port)]
    proxy = stack.enter_context(ServerProcess(directory / "proxy", program=program))
    url = cluster.create_database().replace(f":{cluster.port}/", f":{proxy.port}/")
    with psycopg.connect(url, autocommit=True) as connection:
        milliseconds = median(time_call(connection.execute, "SELECT 1") for _ in range(50))
    report("A round trip to PostgreSQL", f"{milliseconds:.1f} ms")
    return Target("PostgreSQL", stack.enter_context(ServerProcess(directory / "postgres", DATABASE_URL=url)), cluster)


def run(directory, databases=DATABASES, players=PLAYER_COUNTS, repetitions=REPETITION_COUNT, seconds=DURATION_SECONDS):
    with configure_load_generator(), ExitStack() as stack:
        targets = []
        if "SQLite" in databases:
            targets.append(Target("SQLite", stack.enter_context(ServerProcess(directory / "sqlite"))))
        if "PostgreSQL" in databases:
            targets.append(start_postgres_target(stack, directory))
        uvloop.run(measure(targets, sorted(players), repetitions, seconds))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--players", nargs="+", type=int, default=PLAYER_COUNTS)
    parser.add_argument("--repetitions", type=int, default=REPETITION_COUNT)
    parser.add_argument("--seconds", type=float, default=DURATION_SECONDS)
    with tempfile.TemporaryDirectory() as temporary_directory:
        run(Path(temporary_directory), **vars(parser.parse_args()))
