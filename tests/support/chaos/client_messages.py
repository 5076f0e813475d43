"""Fuzz `join` with a server that sends corrupted copies of real prompts."""

import json
import re
from collections import Counter, deque
from contextlib import closing, suppress
from random import Random
from typing import get_args

from aiohttp import web
from msgspec import to_builtins

from tests.support.chaos.generators import generate_text
from tests.support.drivers import run_cli
from tests.support.stub_server import TAGS, assert_one_line_error, corrupt_data, encode_as_lists, run_stub_server
from wordarcade.client.address import RemoteError, parse_address
from wordarcade.client.connection import ServerClient
from wordarcade.client.session import RemoteSession
from wordarcade.terminal.layout import build_screen
from wordarcade.ui.blocks import Attendance, LetterMark, MatrixMark, Page, PictureSize, Prompt, Style, Trend
from wordarcade.ui.flow import advance_flow
from wordarcade.ui.plain_text import format_input_prompt, render_prompt_lines

MESSAGES_PER_SESSION = 6
CONTROL_SEQUENCES = "\x1b[2J", "\x1b]0;title\x07", "\x9b31m", "\r", "\n", "\x08", "\u202e", "\ud800"
KEYWORDS = {
    *get_args(Style),
    *get_args(LetterMark),
    *get_args(PictureSize),
    *MatrixMark,
    *Attendance,
    *Trend,
    *TAGS,
    "Esc",
    "Tab",
}  # corrupting one makes the message invalid
CONTROL_CHARACTER_PATTERN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]")
FINAL_MESSAGE = json.dumps(
    {"question": to_builtins(Prompt(Page("Goodbye"), "", is_final=True, prompt_id="test")), "prompt_id": "0"}
)


def fuzz_join(data_directory, prompts, session_count, seed):
    """Assert that each session completes or ends in a one-line error, and return the count of each outcome.

    Most sessions run in this process; every 40th runs the command.
    """
    rng, pending_messages, outcomes = Random(seed), deque(), Counter()

    async def send_messages(request):
        """Send one message on connection, and one for each answer."""
        await (socket := web.WebSocketResponse()).prepare(request)
        with suppress(ConnectionError):
            while not socket.closed:
                message = pending_messages.popleft() if pending_messages else FINAL_MESSAGE
                await (socket.send_bytes if isinstance(message, bytes) else socket.send_str)(message)
                if (await socket.receive()).type is not web.WSMsgType.TEXT:
                    break
        return socket

    with run_stub_server(send_messages) as port:
        for session_index in range(session_count):
            pending_messages.clear()
            pending_messages.extend(
                _build_corrupt_message(prompt, rng) for prompt in rng.sample(prompts, MESSAGES_PER_SESSION)
            )
            url = f"127.0.0.1:{port}"
            outcomes[_run_join_command(data_directory, url) if session_index % 40 == 0 else _run_session(url, rng)] += 1
    return outcomes


def _build_corrupt_message(prompt, rng):
    data, roll = _inject_control_sequences(encode_as_lists(prompt), rng), rng.random()
    flags = {rng.choice(["parting", "text", "more"]): rng.choice([True, None, "yes", []])}
    text = json.dumps({"question": corrupt_data(data, rng) if roll < 0.25 else data, "prompt_id": str(roll), **flags})
    if roll < 0.95:
        return text
    index = rng.randrange(len(text))
    return rng.choice(
        [text[:index], text[:index] + text[index + 1 :], text.encode(), generate_text(rng), "null", "[]", "1e999"]
    )


def _inject_control_sequences(data, rng, sequences=CONTROL_SEQUENCES):
    if isinstance(data, list):
        if data[:1] in (["Letters"], ["Keyboard"]):  # whose rows no longer fit if sanitizing leaves part of a sequence
            sequences = [sequence for sequence in sequences if len(sequence) == 1]
        return [_inject_control_sequences(item, rng, sequences) for item in data]
    return data + rng.choice(sequences) if isinstance(data, str) and data not in KEYWORDS else data


def _run_session(url, rng):
    with closing(RemoteSession(ServerClient(parse_address(url), "0" * 32)).play()) as flow:
        try:
            prompt = advance_flow(flow)
            while True:
                screen = build_screen(prompt, rng.choice([10, 38, 78]), 24)
                spans = [
                    *render_prompt_lines(prompt),
                    *screen.key_hints,
                    *(span for line in screen.content for span in line),
                ]
                assert not CONTROL_CHARACTER_PATTERN.search(
                    "".join(text for _, text in spans) + format_input_prompt(prompt)
                )
                prompt = advance_flow(flow, "1")
        except StopIteration:
            return "played"
        except RemoteError as error:
            assert str(error).isprintable()
            return "refused"


def _run_join_command(data_directory, url):
    result = run_cli(data_directory, "join", url, stdin_text="1\n" * 2 * MESSAGES_PER_SESSION)
    assert not CONTROL_CHARACTER_PATTERN.search(result.stdout.replace("\n", ""))
    if result.returncode == 0:
        assert result.stderr == ""
        return "played"
    assert_one_line_error(result, "is not Word Arcade")
    return "refused"
