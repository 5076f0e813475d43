"""One room of 1,000, each answering every 2 s with every guess saved. The players run on the same machine."""

import asyncio
import re
from itertools import cycle
from random import Random
from time import perf_counter

import uvloop

from benchmarks.load_generator import (
    DeltaClient,
    configure_load_generator,
    generate_load,
    get_cpu_seconds,
    get_rss_megabytes,
)
from benchmarks.measure import format_latencies, report
from tests.support.drivers import ServerProcess, create_client_session, extract_room_code
from tests.support.postgres import PostgresCluster

DURATION_SECONDS = 30


async def measure(label, servers, player_count=1000, seconds=DURATION_SECONDS):
    """The standings' age is the time from a newcomer's joining until each other player's screen counts them."""

    async def join_room(url, name):
        async with semaphore:
            member = await DeltaClient(session).connect(url, f"room={code}")
            await member.send_answers(name)
        return member

    def track_standings_age(member):
        def record_ages():
            nonlocal seen_count
            total = int(re.search(r"Place: \d+ of (\d+)", member.text)[1])
            ages.extend(
                (perf_counter() - join_times[n]) * 1000 for n in range(seen_count + 1, total + 1) if n in join_times
            )
            seen_count = max(seen_count, total)

        seen_count, member.on_message = len(members), record_ages

    async def join_late_members():
        for number in range(len(members) + 1, player_count + 1):
            await asyncio.sleep(seconds / 7)
            await join_room(servers[0].url, f"late{number}")
            join_times[number] = perf_counter()

    rng, semaphore, ages, join_times = Random(1), asyncio.Semaphore(20), [], {}
    async with create_client_session() as session:
        host = await DeltaClient(session).connect(servers[0].url)
        await host.send_answers("1", "Host", "5", "Race", "Hangman", "Words", "20", "Go")
        code, start = extract_room_code(host), perf_counter()
        urls = cycle(server.url for server in servers)
        members = await asyncio.gather(*(join_room(next(urls), f"p{n:04}") for n in range(player_count - 5)))
        report(f"{label}: {player_count:,} joining at once", f"{perf_counter() - start:.1f} s")
        await asyncio.sleep(2)
        for member in members:  # so that they are at all stages of their words
            for _ in range(rng.randrange(10)):
                await member.send_answers(member.choose_answer(rng))
            track_standings_age(member)
        await asyncio.sleep(2)
        before = [member.update_count for member in members]
        cpu_seconds = -sum(map(get_cpu_seconds, servers))
        _, times = await asyncio.gather(join_late_members(), generate_load(members, rng, seconds))
        cpu_seconds += sum(map(get_cpu_seconds, servers))
        updates = [member.update_count - earlier for member, earlier in zip(members, before, strict=True)]
        report("  answers", format_latencies(times))
        report("  age of the standings", format_latencies(ages))
        report(
            "  updates a second for a player",
            f"mean {sum(updates) / len(updates) / seconds:.2f}, most {max(updates) / seconds:.2f}",
        )
        report(
            "  processor and memory",
            f"{cpu_seconds / seconds:.0%} of a core, {sum(map(get_rss_megabytes, servers))} MB",
        )


@configure_load_generator()
def run(directory):
    for player_count, seconds in ((100, 14), (1000, DURATION_SECONDS)):
        with ServerProcess(directory / f"sqlite{player_count}") as server:
            uvloop.run(measure("SQLite", [server], player_count, seconds))
    with PostgresCluster() as cluster:
        url = cluster.create_database()
        with (
            ServerProcess(directory / "a", DATABASE_URL=url) as a,
            ServerProcess(directory / "b", DATABASE_URL=url) as b,
        ):
            uvloop.run(measure("Two servers on PostgreSQL", [a, b]))
