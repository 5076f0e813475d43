"""A host's screens after 40 sets of 20 words, and another player's latency meanwhile (median / worst, in ms)."""

import asyncio
from contextlib import closing
from hashlib import sha256
from itertools import batched

from benchmarks.large_room import PROBE_INTERVAL_SECONDS, choose_game_answer
from benchmarks.load_generator import time_awaitable
from benchmarks.measure import analyze_tables, format_median_and_max, generate_words, report
from tests.support.drivers import ServerProcess, WebSocketClient, create_client_session
from tests.support.postgres import PostgresCluster
from tests.support.term import create_term
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite

PUPIL_COUNTS, SET_COUNT, WORD_COUNT = (35, 350), 40, 20
REPETITION_COUNT = 7
HOST_COOKIE = "a" * 32
# (screen, answer), from the host's screen and back to it.
TOUR = [
    *[("Progress", "Progress"), ("Progress", "Earlier sets"), ("a pupil's progress", "Pupil 001"), ("Progress", "")],
    *[("host's screen", "Back"), ("Results", "Results"), ("Hardest words", "Hardest words"), ("Results", "")],
    *[("a pupil's guesses", "Pupil 001"), ("Results", ""), ("host's screen", "Back")],
    *[("Pupils", "Pupils"), ("host's screen", "/back"), ("Sets", "Sets"), ("host's screen", "/back")],
]
DOWNLOADS = "summary.csv", "print/overview", "print/slips", "print/reports"


async def collect_latencies(player, latencies):
    """Play until cancelled."""
    while True:
        latencies.append(await time_awaitable(player.send_answers(choose_game_answer(player.text))))
        await asyncio.sleep(PROBE_INTERVAL_SECONDS)


async def measure_room(url, code):
    async def download(path):
        headers = {"Cookie": f"word_arcade={HOST_COOKIE}"}
        async with session.get(f"{url}/r/{code}/{path}", headers=headers, raise_for_status=True) as response:
            await response.read()

    async with create_client_session() as session:
        host, player = WebSocketClient(session), WebSocketClient(session)
        host.cookie = HOST_COOKIE
        await host.connect(url, f"?place=host:{code}"), await player.connect(url), await player.send_answers("1", "Ann")
        times, latencies = {}, []
        probe = asyncio.create_task(collect_latencies(player, latencies))
        await asyncio.sleep(REPETITION_COUNT * 3 * PROBE_INTERVAL_SECONDS)
        report("  another player's move, with the host idle", format_median_and_max(latencies))
        latencies.clear()
        for screen, answer in TOUR * REPETITION_COUNT:
            times.setdefault(screen, []).append(await time_awaitable(host.send_answers(answer)))
            assert "Choose a number" not in host.text, f"The answer {answer!r} was rejected"
            await asyncio.sleep(PROBE_INTERVAL_SECONDS)
        for path in DOWNLOADS:
            times[path] = [await time_awaitable(download(path)) for _ in range(3)]
        probe.cancel()
    for label, samples in (*times.items(), ("another player's move meanwhile", latencies)):
        report(f"  {label}", format_median_and_max(samples))


def run(directory):
    word_lists = list(batched(generate_words(SET_COUNT * WORD_COUNT), WORD_COUNT, strict=True))
    host_device = sha256(HOST_COOKIE.encode()).hexdigest()[:32]
    with PostgresCluster() as cluster:
        for pupil_count in PUPIL_COUNTS:
            for engine, url in (("SQLite", ""), ("PostgreSQL", cluster.create_database())):
                report(f"{pupil_count} pupils, {engine}", "")
                data_directory = directory / f"{engine} {pupil_count}"
                with closing(Postgres(url) if url else SQLite(data_directory / "word-arcade.db")) as database:
                    names = [f"Pupil {number:03}" for number in range(pupil_count)]
                    code = create_term(database, names, word_lists, host_device).code
                    analyze_tables(database)
                with ServerProcess(data_directory, DATABASE_URL=url) as server:
                    asyncio.run(measure_room(server.url, code))
