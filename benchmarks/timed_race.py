"""A timed race of 1,000 players: how late each gets the start, and whether an answer counts after the end."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime
from itertools import cycle
from random import Random
from time import time

import uvloop

from benchmarks.load_generator import DeltaClient, configure_load_generator, get_cpu_seconds
from benchmarks.measure import format_latencies, report
from tests.support.drivers import ServerProcess, create_client_session, extract_room_code
from tests.support.postgres import PostgresCluster
from tests.support.rooms import advance_room_time
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite

PLAYER_COUNT = 1000
LATECOMER_COUNT = 10  # of those, who join during the countdown
PLAY_SECONDS = 6  # to which the race is shortened
TIMEOUT_SECONDS = 120


class Racer(DeltaClient):
    """Records when it first gets a word, and when the result."""

    started_at = ended_at = None

    def on_message(self):
        if not self.started_at and self.is_guessing:
            self.started_at = time()
        elif not self.ended_at and "the result is final" in self.text:
            self.ended_at = time()


def fetch_row(database, query):
    with database.transaction() as sql:
        return sql.execute(query).fetchone()


def load_time(database, column):
    (timestamp,) = fetch_row(database, f"SELECT {column} FROM room_sets")
    return datetime.fromisoformat(timestamp).replace(tzinfo=UTC).timestamp()


async def wait_for_all(racers, attribute):
    while not all(getattr(racer, attribute) for racer in racers):
        await asyncio.sleep(0.1)


async def measure(label, servers, database, player_count=PLAYER_COUNT):
    async def join_room(number):
        async with semaphore:
            racer = await Racer(session).connect(next(urls), f"room={code}")
            await racer.send_answers(f"p{number:04}")
        return racer

    async def play(racer):
        """Answer every 2 s, and once more within 0.2 s of the end. Return if that was late, and if accepted too."""
        for due in (
            *(ends_at - seconds - rng.random() * 2 for seconds in (2.5, 0.5)),
            ends_at + rng.uniform(-0.2, 0.2),
        ):
            await asyncio.sleep(due - time())
            is_late = time() >= ends_at
            await racer.send_answers("x" if racer.ended_at else racer.choose_answer(rng))
        return is_late, is_late and not racer.ended_at

    rng, semaphore, urls = Random(1), asyncio.Semaphore(20), cycle(server.url for server in servers)
    async with create_client_session() as session, asyncio.timeout(TIMEOUT_SECONDS):
        host = await DeltaClient(session).connect(servers[0].url)
        await host.send_answers("1", "Host", "5", "Race", "Hangman", "Time limit", "1", "Go")
        code = extract_room_code(host)
        racers = await asyncio.gather(*map(join_room, range(player_count - LATECOMER_COUNT)))
        await host.send_answers("Start")
        starts_at = load_time(database, "starts_at")
        for number in range(len(racers), player_count):
            await asyncio.sleep(0.45)
            racers.append(await join_room(number))
        cpu_seconds = -sum(map(get_cpu_seconds, servers))
        await wait_for_all(racers, "started_at")
        cpu_seconds += sum(map(get_cpu_seconds, servers))
        delays = [(racer.started_at - starts_at) * 1000 for racer in racers]
        assert min(delays) >= 0, f"Expected no word before the start, got one at {min(delays):.0f} ms"
        report(f"{label}: {player_count:,} get the start after", format_latencies(delays))
        report("  the servers' processor time for it", f"{cpu_seconds:.2f} s")

        await asyncio.to_thread(
            advance_room_time, database, seconds=load_time(database, "ends_at") - time() - PLAY_SECONDS
        )
        ends_at = load_time(database, "ends_at")
        late_count, accepted_count = map(sum, zip(*await asyncio.gather(*map(play, racers)), strict=True))
        await wait_for_all(racers, "ended_at")
        (saved_count,) = fetch_row(database, "SELECT count(*) FROM room_scores, room_sets WHERE moved >= ends_at")
        report("  answers sent after the end", f"{late_count}: {accepted_count} accepted, {saved_count} saved")
        report("  they get the result after", format_latencies([(racer.ended_at - ends_at) * 1000 for racer in racers]))


@configure_load_generator()
def run(directory):
    with (
        ServerProcess(directory / "sqlite") as server,
        closing(SQLite(directory / "sqlite" / "word-arcade.db")) as database,
    ):
        uvloop.run(measure("SQLite", [server], database))
    with PostgresCluster() as cluster:
        url = cluster.create_database()
        with (
            ServerProcess(directory / "a", DATABASE_URL=url) as a,
            ServerProcess(directory / "b", DATABASE_URL=url) as b,
            closing(Postgres(url)) as database,
        ):
            uvloop.run(measure("Two servers on PostgreSQL", [a, b], database))
