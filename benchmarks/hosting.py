"""A host's actions in every interface, for a class and for ten times that (median / worst, in ms)."""

import asyncio
import re
from contextlib import closing
from itertools import batched
from random import Random

from benchmarks.load_generator import DeltaClient, time_awaitable
from benchmarks.measure import format_median_and_max, generate_words, report, time_call
from benchmarks.tours import CLIENTS, COOKIE, DEVICE, Step, list_steps, report_tour, time_tour
from tests.support.drivers import ServerProcess, create_client_session, run_cli
from tests.support.term import create_term
from wordarcade.storage.sqlite import SQLite

REPETITION_COUNT, WORDS_PLAYED = 3, 10
SET_COUNT, WORDS_PER_SET = 12, 20  # of the room with a roster
COOKIE_HEADER = {"Cookie": f"word_arcade={COOKIE}"}
# Each tour leads from the host's screen back to it.
RESULTS_TOUR = list_steps(
    Step("Results", "results", "Hardest words"),
    Step("Hardest words", "hardest words", "Press Enter"),
    "",
    Step("p0001", "a pupil's guesses", "Press Enter"),
    "",
    Step("Back", "host's screen", "Host link"),
)
PLAY_TOUR = list_steps(
    *("Play", "Host"),
    *(Step(letter, "a guess in the room", "Guess >") for letter in "eaqio"),
    *("/host", "player Host", "Remove", "y"),
)
TERM_TOUR = list_steps(
    Step("Progress", f"progress, {SET_COUNT} sets", "Trend|right first time"),
    Step("Pupil 001", "a pupil's progress", "Press Enter"),
    *("", "Back"),
    Step("Pupils", "pupils", "Add pupils"),
    "/back",
    Step("Sets", "sets", "Week 1"),
    "/back",
)


async def play_lesson(url, code, member_count):
    async def play_as_member(number):
        client = await DeltaClient(session).connect(url, f"room={code}")
        await client.send_answers(f"p{number:04}")
        for _ in range(WORDS_PLAYED):
            await asyncio.sleep(0.5)  # the server's limit on answers a second
            await client.send_answers(*Random(number).sample("etaoinsr", 3), "/giveup", "")

    async with create_client_session() as session:
        await asyncio.gather(*map(play_as_member, range(member_count)))


async def time_http_requests(url, code, key, data):
    """Return the times of list uploads and of CSV downloads."""

    async def upload():
        async with session.post(f"{url}/upload", data=data, headers=COOKIE_HEADER, raise_for_status=True):
            await client.send_answers("/upload")

    async def download():
        async with session.get(f"{url}/r/{code}/results.csv", headers=COOKIE_HEADER, raise_for_status=True) as response:
            await response.read()

    async with create_client_session() as session:
        await session.post(f"{url}/r/{code}/host", headers=COOKIE_HEADER | {"Authorization": f"Bearer {key}"})
        (client := DeltaClient(session)).cookie = COOKIE
        await (await client.connect(url, "place=menu")).send_answers("1", "Host", "5", "My words")
        uploads = []
        for _ in range(REPETITION_COUNT):
            uploads.append(await time_awaitable(upload()))
            await client.send_answers("/again")
        return uploads, [await time_awaitable(download()) for _ in range(REPETITION_COUNT)]


def create_class_room(data_directory, pupil_count):
    """Return the code of a room with a roster, whose pupils have played `SET_COUNT` sets."""
    names = [f"Pupil {number:03}" for number in range(pupil_count)]
    word_lists = list(batched(generate_words(SET_COUNT * WORDS_PER_SET), WORDS_PER_SET, strict=True))
    with closing(SQLite(data_directory / "word-arcade.db")) as database:
        return create_term(database, names, word_lists, DEVICE).code


def measure(data_directory, member_count, words):
    data_directory.mkdir()
    (path := data_directory / "list.tsv").write_text(
        "".join(f"{word}\tA hint.\n" for word in generate_words(words, seed=3))
    )
    report(f"{member_count} pupils, {words} words, {WORDS_PLAYED} played", "".join(f"{name:>16}" for name in CLIENTS))
    with ServerProcess(data_directory / "server") as server:
        host_command = "host", server.url, "--game", "hangman", "--words", path
        link, code, key = re.search(
            r"Host link: (\S+/(\w+)#(\w+))", run_cli(data_directory / "own", *host_command).stdout
        ).groups()
        asyncio.run(play_lesson(server.url, code, member_count))
        uploads, downloads = asyncio.run(time_http_requests(server.url, code, key, path.read_bytes()))
        term_code = create_class_room(data_directory / "server", member_count)
        steps = [
            *list_steps(code, *RESULTS_TOUR * REPETITION_COUNT, *PLAY_TOUR, "/menu"),
            *list_steps(term_code, *TERM_TOUR * REPETITION_COUNT, "/menu"),
        ]
        times = {}
        for name, open_client in CLIENTS.items():  # one after the other, since they are the same device
            with open_client(server, data_directory / name) as time_answer:
                times |= time_tour({name: time_answer}, steps)
        report_tour(times)
        report("  upload, until it is shown", format_median_and_max(uploads))
        report("  CSV", format_median_and_max(downloads))
        for command in (host_command, ("results", link)):
            report(
                f"  the command {command[0]}",
                format_median_and_max(
                    [time_call(run_cli, data_directory / "own", *command) for _ in range(REPETITION_COUNT)]
                ),
            )


def run(directory):
    measure(directory / "usual", member_count=30, words=20)
    measure(directory / "large", member_count=300, words=200)
