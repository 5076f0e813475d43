"""A load generator, and the server's resource usage."""

import asyncio
import gc
import os
import re
import resource
import zlib
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from msgspec.json import decode

from tests.support.drivers import BUILTIN_WORDS, WebSocketClient
from wordarcade.ui.serialization import PROTOCOL_VERSION

WORDS = BUILTIN_WORDS.get_lexicon(7).words[:2000]
ANSWER_INTERVAL_SECONDS = 2


@contextmanager
def configure_load_generator():
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    gc.disable()  # the load generator's pauses would count as server latency
    yield
    gc.enable()


def get_rss_megabytes(server):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) // 1024


def get_cpu_seconds(server):
    return read_cpu_seconds(server.process.pid)


def read_cpu_seconds(pid):
    """Return the user and system time of a process, and of its children that have exited."""
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:17])) / os.sysconf("SC_CLK_TCK")


async def time_awaitable(awaitable):
    start = perf_counter()
    await awaitable
    return (perf_counter() - start) * 1000


def apply_delta(old_fragments, changes):
    fragments = []
    for change in changes:
        fragments += [change] if isinstance(change, str) else old_fragments[len(fragments) : len(fragments) + change]
    return fragments


class DeltaClient(WebSocketClient):
    """A client that receives deltas, and processes room updates in a background task."""

    def __init__(self, session):
        super().__init__(session)
        self.update_count, self.guess_bytes, self.message, self.lines = 0, [], {"prompt": ""}, []

    async def connect(self, url, query=""):
        cookie = {"Cookie": f"word_arcade={self.cookie}"}
        self.socket = await self.session.ws_connect(f"{url}/play?changes&{query}", headers=cookie)
        self.reply = asyncio.get_running_loop().create_future()
        self.listener_task = asyncio.create_task(self.listen())
        self.listener_task.add_done_callback(lambda _: self.reply.cancel())
        await self.reply
        return self

    async def listen(self):
        async for message in self.socket:
            data = message.data
            received = decode(zlib.decompress(data) if isinstance(data, bytes) else data)
            was_guessing = self.is_guessing
            self.apply_changes(received["changes"])
            self.on_message()
            if received.get("update"):
                self.update_count += 1
                continue
            if was_guessing:
                self.guess_bytes.append(len(data))
            self.reply.set_result(None)

    def apply_changes(self, changes):
        self.message |= changes
        self.lines = apply_delta(self.lines, changes["text"])
        self.text = "\n".join(self.lines)

    def on_message(self):
        """Do nothing. A benchmark may replace this hook."""

    @property
    def is_guessing(self):
        return self.message["prompt"].startswith("Guess")

    async def send_answers(self, *answers):
        for answer in answers:
            self.reply = asyncio.get_running_loop().create_future()
            await self.socket.send_str(answer)
            await self.reply

    def choose_answer(self, rng):
        """Return an answer that continues play, through wins and losses in every game."""
        if self.is_guessing:
            if "Guesses left" in self.text:
                return rng.choice(WORDS)
            if candidates := re.search(r"Possible words \(\d\): (\w+)", self.text):
                return candidates[1]
            letters_left = re.search("Letters left: (.*)", self.text)[1]
            return next(letter for letter in "EARIOTNSLCUDPMHGBFYWKVXZJQ" if letter in letters_left)
        if "Which game" in self.text:
            return rng.choice("123")
        answer_by_prompt = {"Name": f"p{rng.randrange(10**6):06}", "Play": "y", "Length": "7", "Press": ""}
        return answer_by_prompt.get(self.message["prompt"].split()[0], "1")


class PageClient(DeltaClient):
    """A client of the page's private protocol, which also has events and compression."""

    async def connect(self, url, query=""):
        return await super().connect(url, f"protocol={PROTOCOL_VERSION}&deflate&{query}")

    async def send_answers(self, *answers):
        for answer in answers:
            await super().send_answers(f"{self.message['prompt_id']} {answer}")


async def connect_players(session, server, count, rng, client_type=DeltaClient):
    """Return `count` connected clients, at random stages of their rounds."""

    async def connect_player():
        async with semaphore:
            client = await client_type(session).connect(server.url)
            while not client.is_guessing:
                await client.send_answers(client.choose_answer(rng))
            for _ in range(1 + rng.randrange(8)):
                await client.send_answers(client.choose_answer(rng))
        return client

    semaphore = asyncio.Semaphore(100)
    return await asyncio.gather(*(connect_player() for _ in range(count)))


async def generate_load(clients, rng, seconds):
    """Return each answer's latency in milliseconds from its scheduled time, which avoids coordinated omission."""

    async def play(client):
        due = perf_counter() + 0.1 + rng.random() * ANSWER_INTERVAL_SECONDS
        while due < end:
            await asyncio.sleep(due - perf_counter())
            await client.send_answers(client.choose_answer(rng))
            times.append((perf_counter() - due) * 1000)
            due += ANSWER_INTERVAL_SECONDS

    times, end = [], perf_counter() + seconds
    await asyncio.gather(*map(play, clients))
    return times
