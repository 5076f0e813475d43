"""A host's actions in a very large room, and the worst latency that it causes for others (ms)."""

import asyncio
from contextlib import closing
from math import prod
from time import perf_counter

from benchmarks.load_generator import time_awaitable
from benchmarks.measure import analyze_tables, generate_words, report
from tests.support.drivers import ServerProcess, WebSocketClient, create_client_session, extract_room_code
from tests.support.postgres import PostgresCluster
from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.repository.rooms import encode_word_set
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite

PROBE_INTERVAL_SECONDS = 0.12  # within the server's limit on one browser's answers


def fill_room(database, code, pupil_count, set_count, word_count):
    """Replace the room's words with `set_count` sets, each of which every pupil has finished."""
    words, device = generate_words(word_count), ""
    word_set = encode_word_set(WordSet("hangman", secrets=list(map(WordEntry, words)), is_custom=True))
    with database.transaction("schema") as sql:
        insert = "INSERT INTO room_sets (room, number, words) VALUES (?, ?, ?)"
        sql.executemany(insert, [(code, index + 2, word_set) for index in range(set_count)])
    for pupil in (f"p{number:04}" for number in range(pupil_count)):
        runs = {f"{code} {pupil} {number}": number + 2 for number in range(set_count)}
        with database.transaction("schema") as sql:
            insert = "INSERT INTO room_members (room, id, name, name_key, device, joined) VALUES (?, ?, ?, ?, ?, 0)"
            sql.execute(insert, (code, *[pupil] * 4))
            sql.executemany(
                """INSERT INTO runs (id, device, player_key, player_name, shown_name, shown_key, board, contest,
                                     room_code, set_number, discriminator, category, length, scored_at, forfeited,
                                     ranked)
                   VALUES (?, ?, ?, ?, ?, ?, 'hangman/normal/', 'room', ?, ?, '', '', 0, '', 0, 0)""",
                [(run, device, *[pupil] * 4, code, number) for run, number in runs.items()],
            )
            sql.executemany(
                """INSERT INTO rounds (run, number, device, guesser, turn, secret, hint, category, guesses, hinted,
                                       gave_up, won, cost, points)
                   VALUES (?, ?, ?, ?, ?, ?, '', '', ?, 0, 0, 1, 1, 10)""",
                [
                    (run, index, device, pupil, number * word_count + index, word, f"e\na\n{word}")
                    for run, number in runs.items()
                    for index, word in enumerate(words)
                ],
            )
    with database.transaction("schema") as sql:
        sql.execute("UPDATE rooms SET set_number = ?, version = version + 1 WHERE code = ?", (set_count + 1, code))
    analyze_tables(database)


async def open_room(session, url):
    await (host := WebSocketClient(session)).connect(url)
    await host.send_answers("1", "Host", "5", "My words", "cat, dog", "1")
    return host


async def probe_latency(client, choose_answer, task):
    """Answer until `task` is done, and return the worst latency."""
    latencies = []
    while not task.done():
        latencies.append(await time_awaitable(client.send_answers(choose_answer(client.text))))
        await asyncio.sleep(PROBE_INTERVAL_SECONDS)
    return max(latencies)


def choose_game_answer(text):
    """Each answer writes to the database."""
    return "/giveup" if "Guess >" in text else "1"


def choose_host_answer(text):
    """Every other answer is a blocking step."""
    return "Results" if "Host link" in text else "Back"


async def measure_room(url, database, size):
    async def download_csv():
        headers = {"Cookie": f"word_arcade={host.cookie}"}
        async with session.get(f"{url}/r/{code}/results.csv", headers=headers, raise_for_status=True) as response:
            assert (await response.read()).count(b"\n") == 1 + prod(size)

    async def delete_room():
        await host.send_answers("y")
        start = perf_counter()
        while await asyncio.to_thread(has_rows):
            await asyncio.sleep(0.2)
        report("    its last rows are gone after", f"{perf_counter() - start:.1f} s")

    def has_rows():
        with database.transaction() as sql:
            return sql.execute("SELECT 1 FROM room_sets WHERE room = ? LIMIT 1", (code,)).fetchone()

    async def measure_action(label, action):
        task = asyncio.create_task(time_awaitable(action))
        probes = probe_latency(player, choose_game_answer, task), probe_latency(other_host, choose_host_answer, task)
        move_latency, host_latency = await asyncio.gather(*probes)
        report(f"  {label}", f"{task.result():7.0f}; others' moves {move_latency:.0f}, other hosts {host_latency:.0f}")

    async with create_client_session() as session:
        code = extract_room_code(host := await open_room(session, url))
        await asyncio.to_thread(fill_room, database, code, *size)
        other_host, player = await open_room(session, url), WebSocketClient(session)
        await player.connect(url), await player.send_answers("1", "Ann"), await host.connect(url, f"?place=host:{code}")
        await measure_action("Results", host.send_answers("Results"))
        await measure_action("Hardest words", host.send_answers("Hardest words"))
        await measure_action("CSV", download_csv())
        await host.send_answers("", "Back", "Delete")
        await measure_action("Delete", delete_room())


def run(directory):
    with PostgresCluster() as cluster:
        for size in ((30, 52, 20), (300, 1, 1000)):
            for engine, url in (("SQLite", ""), ("PostgreSQL", cluster.create_database())):
                report("{} pupils, {} sets of {} words, ".format(*size) + engine, "")
                data_directory = directory / f"{engine} {size[0]}"
                with (
                    ServerProcess(data_directory, DATABASE_URL=url) as server,
                    closing(Postgres(url) if url else SQLite(data_directory / "word-arcade.db")) as database,
                ):
                    asyncio.run(measure_room(server.url, database, size))
