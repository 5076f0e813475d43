"""Timing a fixed sequence of answers through the interfaces, each of which is a function that sends one `Step`."""

import asyncio
import re
from contextlib import closing, contextmanager
from functools import partial
from hashlib import sha256
from time import perf_counter, sleep
from typing import NamedTuple

from benchmarks.load_generator import PageClient
from benchmarks.measure import format_median_and_max, report, time_call
from tests.support.drivers import PipeDriver, PtyDriver, create_client_session
from wordarcade.storage.devices import TERMINAL_DEVICE, DeviceRepository
from wordarcade.storage.sqlite import SQLite

MIN_STEP_SECONDS = 0.1  # the server's limit on one device's answers
SILENCE_SECONDS = 0.015  # without output, after which a terminal's frame is complete
REPLY_TIMEOUT_SECONDS = 15


def hash_identifier(text):
    return sha256(text.encode()).hexdigest()[:32]


COOKIE = "0" * 32
DEVICE = hash_identifier(COOKIE)


class Step(NamedTuple):
    answer: str
    feature: str = ""  # under which the latency is reported, if it is
    expected_pattern: str = ""  # matches the next screen in every interface, which detects a tour that has derailed

    def check_screen(self, text):
        assert re.search(self.expected_pattern, text), f"Expected the screen after {self}, got:\n{text}"


def list_steps(*steps):
    """Convert each string to an unreported step."""
    return [Step(step) if isinstance(step, str) else step for step in steps]


@contextmanager
def open_full_screen(data_directory, *arguments, **settings):
    def read_frames():
        """Wait for output, and return the time of its last byte. The emulator gets it afterwards, since it is slow."""
        chunks = [terminal.receive(REPLY_TIMEOUT_SECONDS)]
        while chunks[-1]:
            end = perf_counter()
            chunks.append(terminal.receive(SILENCE_SECONDS))
        assert chunks[0], f"Expected more output after:\n{terminal.text}"
        terminal.stream.feed(b"".join(chunks))
        return end

    def read_page_lines():
        """Return the screen without the input line and the key hints."""
        return terminal.screen.display[:-2]

    def time_answer(step):
        previous_lines = lines = read_page_lines()
        if step.answer and step.feature:  # the echo is not timed
            terminal.type(step.answer)
            read_frames()
            previous_lines = lines = read_page_lines()
        start = perf_counter()
        terminal.type("\r" if step.feature else f"{step.answer}\r")
        while lines == previous_lines or not re.search(step.expected_pattern, "\n".join(terminal.screen.display)):
            end, lines = read_frames(), read_page_lines()
        return (end - start) * 1000

    with closing(SQLite(data_directory / "word-arcade.db")) as database:  # an animation would count as latency
        DeviceRepository(database).save_preferences(TERMINAL_DEVICE, motion=False)
    with PtyDriver(data_directory, *arguments, **settings) as terminal:
        terminal.wait_for_text("Choose")
        yield time_answer


@contextmanager
def open_line_interface(data_directory, *arguments, **settings):
    def time_answer(step):
        milliseconds = time_call(pipe.send_answers, step.answer)
        step.check_screen(pipe.text)
        return milliseconds

    with PipeDriver(data_directory, *arguments, **settings) as pipe:
        yield time_answer


@contextmanager
def open_browser(server, data_directory):
    """Use the page's protocol. The time that a browser takes to draw is not included."""

    async def connect():
        (client := PageClient(create_client_session())).cookie = COOKIE
        return await client.connect(server.url, "place=menu")

    def time_answer(step):
        milliseconds = time_call(runner.run, client.send_answers(step.answer))
        step.check_screen(client.text)
        return milliseconds

    with asyncio.Runner() as runner:
        client = runner.run(connect())
        try:
            yield time_answer
        finally:
            runner.run(client.session.close())


def open_join_client(open_interface, server, data_directory):
    (data_directory / "servers").mkdir(parents=True)
    (data_directory / "servers" / hash_identifier(server.url)).write_text(COOKIE)
    return open_interface(data_directory, "join", server.url)


CLIENTS = {
    "browser": open_browser,
    "join": partial(open_join_client, open_full_screen),
    "join, lines": partial(open_join_client, open_line_interface),
}


def time_tour(interfaces, steps, min_step_seconds=MIN_STEP_SECONDS):
    """Return the latencies by interface and feature. The interfaces take each step in turn, and so share its pause."""
    times = {name: {} for name in interfaces}
    for step in steps:
        deadline = perf_counter() + min_step_seconds
        for name, time_answer in interfaces.items():
            milliseconds = time_answer(step)
            if step.feature:
                times[name].setdefault(step.feature, []).append(milliseconds)
        sleep(max(0, deadline - perf_counter()))
    return times


def report_tour(times):
    """Print a row for each feature, with a dash for an interface that lacks it."""
    for feature in {feature: None for latencies in times.values() for feature in latencies}:
        cells = (format_median_and_max(row[feature]) if feature in row else "-".rjust(16) for row in times.values())
        report(f"  {feature}", "".join(cells))
