"""One server on loopback, with real rounds and saves. The players run on the same machine."""

import asyncio
from random import Random
from time import perf_counter

import uvloop

from benchmarks.load_generator import (
    WORDS,
    DeltaClient,
    configure_load_generator,
    connect_players,
    generate_load,
    get_rss_megabytes,
    time_awaitable,
)
from benchmarks.measure import format_latencies, report
from tests.support.drivers import ServerProcess, create_client_session
from tests.support.fake_google import FakeGoogle
from tests.support.postgres import PostgresCluster

DURATION_SECONDS = 30


async def prepare_review_load(session, server, rng):
    """Return a coroutine in which 20 players repeatedly request the review of 14 guesses at once."""
    clients = [DeltaClient(session) for _ in range(20)]
    for client in clients:
        await client.connect(server.url)
        await client.send_answers("1", "Ann", "3", "1", "7", *rng.sample(WORDS, 14), "/giveup")

    async def request_reviews():
        times, end = [], perf_counter() + 10
        while perf_counter() < end:
            times += await asyncio.gather(*(time_awaitable(client.send_answers("/review", "")) for client in clients))
        return times

    return request_reviews()


async def measure(label, server, *, with_waves):
    rng = Random(1)
    async with create_client_session() as session:
        report(f"{label}: idle", f"{get_rss_megabytes(server)} MB")
        clients = await connect_players(session, server, 1000, rng)
        report(f"{label}: 1,000 in mid-round", f"{get_rss_megabytes(server)} MB")
        report("  each answering every 2 s", format_latencies(await generate_load(clients, rng, DURATION_SECONDS)))
        report(
            "  connection to menu",
            format_latencies([await time_awaitable(DeltaClient(session).connect(server.url)) for _ in range(200)]),
        )
        review_load = await prepare_review_load(session, server, rng)
        other_latencies, review_latencies = await asyncio.gather(generate_load(clients, rng, 10), review_load)
        report("  the others, while 20 ask for reviews", format_latencies(other_latencies))
        report("  those 20", format_latencies(review_latencies))
    for wave in range(1, 4) if with_waves else ():
        async with create_client_session() as session:
            clients = await connect_players(session, server, 5000, rng)
            peak_megabytes = get_rss_megabytes(server)
            if wave == 1:
                report(
                    "  1,000 of 5,000 answering every 2 s",
                    format_latencies(await generate_load(clients[:1000], rng, 10)),
                )
        await asyncio.sleep(15)
        report(
            f"{label}: 5,000 in mid-round, wave {wave}",
            f"{peak_megabytes} MB; {get_rss_megabytes(server)} MB after they left",
        )


async def time_shutdown(server, google, fault):
    """Time a shutdown with players connected and scores not yet sent to the sheet."""
    async with create_client_session() as session:
        clients = await connect_players(session, server, 1000, rng := Random(1))
        await generate_load(clients, rng, 14)
        google.fault, rows = (lambda kind: fault), len(google.book.tabs["word-arcade"].rows)
        seconds = await time_awaitable(asyncio.to_thread(server.stop)) / 1000
        return f"{seconds:.1f} s, sending {len(google.book.tabs['word-arcade'].rows) - rows} runs"


@configure_load_generator()
def run(directory):
    with ServerProcess(directory / "sqlite") as server:
        uvloop.run(measure("SQLite", server, with_waves=True))
    with (
        PostgresCluster() as cluster,
        ServerProcess(directory / "postgres", DATABASE_URL=cluster.create_database()) as server,
    ):
        uvloop.run(measure("PostgreSQL", server, with_waves=False))
    for label, fault in (("answering", None), ("hanging", "hang")):
        with FakeGoogle(directory) as google, ServerProcess(directory / label, DYNO="web.1", **google.env) as server:
            report(f"SIGTERM with 1,000 players, Google {label}", uvloop.run(time_shutdown(server, google, fault)))
