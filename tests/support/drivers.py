"""Drivers for tests and benchmarks: a flow in this process, a command, a pipe, a pseudo-terminal and a server."""

import asyncio
import fcntl
import os
import pty
import re
import select
import sqlite3
import struct
import subprocess
import sys
import termios
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random

import aiohttp
import pyte

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.rounds import WordEntry
from wordarcade.i18n import gettext
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.screens.server_session import run_server_session
from wordarcade.screens.terminal_session import run_terminal_session
from wordarcade.session import AppContext, PlayerSession
from wordarcade.storage.leaderboard_sync import NullLeaderboardSync
from wordarcade.storage.store import Store
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.ui.flow import advance_flow
from wordarcade.ui.plain_text import format_input_prompt, render_page_lines, render_prompt_lines
from wordarcade.words.custom_list import CustomWordList
from wordarcade.words.importer.language import detect_alphabet
from wordarcade.words.word_list import BUILTIN_WORDS

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, str(ROOT / "run.py")]
UNINHERITED_VARIABLES = (
    *("CREDS", "SHEET", "DATABASE_URL", "DYNO", "PORT", "NO_COLOR", "COLORTERM", "PYTHONIOENCODING"),
    "PYTHONDONTWRITEBYTECODE",  # with it, each subprocess compiles the package again
)


def create_app_context(database, seed=1, leaderboard_sync=None):
    return AppContext(
        Store(database), leaderboard_sync or NullLeaderboardSync(), Random(seed), RoomRepositories(database)
    )


def create_word_list(*entries, name="own", language=None):
    """Return a list of `entries`, which are `WordEntry` objects or strings; with none, the built-in words."""
    entries = [entry if isinstance(entry, WordEntry) else WordEntry(entry) for entry in entries]
    alphabet = ALPHABETS[language] if language else detect_alphabet([entry.text for entry in entries])
    return CustomWordList(name, entries, alphabet) if entries else BUILTIN_WORDS


def start_terminal_flow(database, *entries, today=date(2027, 1, 2), device="terminal", name="own", language=None):
    """Return a driver at the main menu of a terminal session. See `create_word_list` for `entries`."""
    words = create_word_list(*entries, name=name, language=language)
    return FlowDriver(run_terminal_session(PlayerSession(create_app_context(database), words, device, lambda: today)))


class UnlimitedRoomLimiter:
    def allows_code_attempt(self, code):
        return True

    def record_code_attempt(self, code, *, found):
        pass

    def allows_pin_attempt(self, target, last_pupil_id):
        return True

    def record_wrong_pin(self, target, last_pupil_id):
        pass

    def try_open_room(self, word_count):
        return True

    def try_add_word_set(self, word_count):
        return True


def start_browser_flow(context, words=BUILTIN_WORDS, device="tab", today=date.today, resume_token="", is_page=False):
    """Return a driver for a browser's session, without a server."""
    return FlowDriver(
        run_server_session(
            context,
            words,
            ConnectionInfo(
                device, today, resume_token, "https://arcade.example", UnlimitedRoomLimiter(), True, is_page
            ),
        )
    )


def extract_room_code(driver):
    return re.search("^" + gettext("Room: {code}", code="(.*)"), driver.text, re.MULTILINE)[1]


class FlowDriver:
    """Sends answers to a flow. `prompt` is its latest prompt, and `lines` what the line interface would print."""

    def __init__(self, flow):
        self.flow, self.is_finished = flow, False
        self.send_answers(None)

    def send_answers(self, *answers):
        for answer in answers:
            try:
                self.prompt = advance_flow(self.flow, answer)
                self.lines = [*(text for _, text in render_prompt_lines(self.prompt)), format_input_prompt(self.prompt)]
            except StopIteration as end:
                self.is_finished = True
                self.lines = [text for _, text in render_page_lines(end.value)] if end.value else []
        return self.lines

    @property
    def text(self):
        return "\n".join(self.lines)


def build_environment(data_directory, **settings):
    """Return the environment for a subprocess, without the developer's own configuration."""
    inherited = {name: value for name, value in os.environ.items() if name not in UNINHERITED_VARIABLES}
    defaults = {"WORD_ARCADE_HOME": str(data_directory), "PYTHONUTF8": "1", "TERM": "xterm", "LANGUAGE": "en"}
    return inherited | defaults | settings


def run_cli(data_directory, *arguments, stdin_text="", **settings):
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=stdin_text,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=build_environment(data_directory, **settings),
        cwd=Path(data_directory).parent,
        timeout=60,
    )


def fetch_rows(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def query_database(data_directory, sql):
    return fetch_rows(Path(data_directory) / "word-arcade.db", sql)


def get_latest_secret(data_directory):
    return query_database(data_directory, "SELECT secret FROM rounds ORDER BY rowid DESC LIMIT 1")[0][0]


def wait_until(condition, timeout_seconds=15):
    """Poll `condition`, and return its first true result."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Condition not met within {timeout_seconds} s"
        time.sleep(0.02)
    return result


class ProcessDriver:
    """A context manager that kills `self.process` on exit."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()


class PipeDriver(ProcessDriver):
    """The line interface in a subprocess, read one prompt at a time."""

    def __init__(self, data_directory, *arguments, **settings):
        pipe, env = subprocess.PIPE, build_environment(data_directory, **settings)
        program = [*PROGRAM, *map(str, arguments)]
        self.process = subprocess.Popen(
            program,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            env=env,
            cwd=Path(data_directory).parent,
            bufsize=0,
        )
        self.read()

    def read(self):
        """Return the output up to the next prompt, or to the end of the stream."""
        data = b""
        while not data.endswith(b"> ") and (chunk := self.process.stdout.read(65536)):
            data += chunk
        self.text = data.decode()
        return self.text

    def send_answers(self, *answers):
        for answer in answers:
            self.process.stdin.write(f"{answer}\n".encode())
            self.read()
        return self.text


class PtyDriver(ProcessDriver):
    """The program in a pseudo-terminal, and the screen that it draws there."""

    def __init__(self, data_directory, *arguments, size=(80, 24), **settings):
        self.master_fd, self.slave_fd = pty.openpty()
        self.open_fds = [self.master_fd, self.slave_fd]
        self.screen, self.output = pyte.Screen(*size), b""
        self.stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.initial_modes = termios.tcgetattr(self.slave_fd)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *PROGRAM, *map(str, arguments)],
            stdin=self.slave_fd,
            stdout=self.slave_fd,
            stderr=self.slave_fd,
            env=build_environment(data_directory, **settings),
            cwd=Path(data_directory).parent,
        )

    def __exit__(self, *_):
        super().__exit__()
        self.close_pty()

    def close_pty(self):
        """Close both ends, as closing the terminal window does."""
        while self.open_fds:
            os.close(self.open_fds.pop())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master_fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def receive(self, timeout_seconds):
        """Return the next chunk of output, or no bytes after `timeout_seconds`."""
        data = os.read(self.master_fd, 65536) if select.select([self.master_fd], [], [], timeout_seconds)[0] else b""
        self.output += data
        return data

    @property
    def text(self):
        while data := self.receive(0.02):
            self.stream.feed(data)
        return "\n".join(line.rstrip() for line in self.screen.display)

    def type(self, keys):
        os.write(self.master_fd, keys.encode())

    def wait_for_text(self, *texts):
        deadline = time.monotonic() + 15
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline, f"{texts} not in\n{self.text}"
        return self.text

    def wait_for_exit(self):
        """Return the exit status, after asserting that the terminal modes and the primary screen were restored."""
        wait_until(lambda: self.text is not None and self.process.poll() is not None)
        assert "Traceback" not in self.text
        assert termios.tcgetattr(self.master_fd) == self.initial_modes
        assert self.output.count(b"\x1b[?1049h") == self.output.count(b"\x1b[?1049l")
        assert self.output.count(b"\x1b[?1000h") == self.output.count(b"\x1b[?1000l")  # mouse reporting
        return self.process.returncode


class ServerProcess(ProcessDriver):
    """`serve`, or another `program` that prints its URL first. `log` is the file that receives its stderr."""

    def __init__(self, data_directory, *arguments, port=0, program=None, **settings):
        self.log = Path(f"{data_directory}.log")
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                program or [*PROGRAM, "serve", *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=log,
                env=build_environment(data_directory, PORT=str(port), **settings),
                cwd=ROOT if program else Path(data_directory).parent,
                text=True,
            )
        address = re.search(r":(\d+)/", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.port = int(address[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)


def create_client_session():
    """Return a session without a connection limit or a cookie jar, which any number of clients can share."""
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


class WebSocketClient:
    """A client of `/play` with its own cookie. `message` is the latest message, and `text` its text."""

    def __init__(self, session):
        self.session, self.cookie = session, os.urandom(16).hex()

    async def connect(self, url, query="", **headers):
        headers = {"Cookie": f"word_arcade={self.cookie}", **headers}
        self.socket = await self.session.ws_connect(f"{url}/play{query}", headers=headers)
        return await self.receive_message()

    async def receive_message(self):
        async with asyncio.timeout(30):
            self.message = await self.socket.receive_json()
        self.text = self.message["text"]
        return self.text

    async def wait_for_text(self, text):
        """Receive messages until one contains `text`."""
        while text not in self.text:
            await self.receive_message()
        return self.text

    async def send_answers(self, *answers):
        for answer in answers:
            await self.socket.send_str(answer)
            await self.receive_message()
            while self.message.get("update"):
                await self.receive_message()
        return self.text
