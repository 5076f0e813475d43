"""How much the page is sent, and the parts of its protocol that keep that small."""

import json
import zlib
from copy import replace

import pytest

from tests.support.page_traffic import ANSWERS_BY_GAME, iter_guess_prompts, measure_first_load, measure_guess_sizes
from tests.support.server import run_async, run_test_server
from wordarcade.server.messages import PageEncoder, is_same_prompt
from wordarcade.ui import blocks as b
from wordarcade.ui.serialization import PROTOCOL_VERSION


def build_prompt(*texts, **page_fields):
    return b.Prompt(b.Page("Title", [b.Text(text) for text in texts], **page_fields), "Guess", prompt_id="test")


@run_async
async def test_first_load_is_within_60_kb(database):
    async with run_test_server(database) as (url, session):
        sizes = await measure_first_load(session, url)
    assert {"/", "/style.css", "/play.js", "/motion.js", "/icon-192.png"} <= set(sizes)
    assert sum(sizes.values()) <= 60_000


@pytest.mark.parametrize("game", ANSWERS_BY_GAME)
def test_reply_to_guess_is_within_1500_bytes(database, game):
    prompt_pairs = list(iter_guess_prompts(database, game, 14))
    for picture_size in "large", "huge":
        sizes = measure_guess_sizes(prompt_pairs, picture_size)
        assert set(sizes) == {"guess", "win", "loss"}
        assert {outcome: max(values) for outcome, values in sizes.items() if max(values) > 1500} == {}


def test_only_long_reply_is_compressed_and_only_on_request():
    short, long = (build_prompt(text, events=[b.GuessMissed()]) for text in ("a", "a" * 2000))
    assert PageEncoder(accepts_deflate=True).encode_reply(short) == PageEncoder().encode_reply(short)
    assert zlib.decompress(PageEncoder(accepts_deflate=True).encode_reply(long)) == PageEncoder().encode_reply(long)


def test_equal_events_are_sent_with_each_reply():
    encoder, prompt = PageEncoder(), build_prompt(events=[b.GuessMissed()])
    assert [json.loads(encoder.encode_reply(prompt))["events"] for _ in range(2)] == [[["GuessMissed"]]] * 2


@run_async
async def test_stale_reply_does_not_repeat_events(database):
    async with (
        run_test_server(database) as (url, session),
        session.ws_connect(f"{url}/play?protocol={PROTOCOL_VERSION}") as socket,
    ):
        prompt_hash = (await socket.receive_json())["changes"]["prompt_id"]
        replies = []
        for message in f"{prompt_hash} 99", "0 1":
            await socket.send_str(message)
            replies.append(await socket.receive_json())
    assert [(reply.get("events"), "stale" in reply) for reply in replies] == [
        ([["AnswerRejected"]], False),
        (None, True),
    ]


def test_remaining_time_is_not_a_change():
    prompt = build_prompt(countdown=b.Countdown("Time left", 9000))
    for countdown, expected in (
        (b.Countdown("Time left", 8000), True),
        (b.Countdown("Start", 9000), False),
        (None, False),
    ):
        assert is_same_prompt(replace(prompt, page=replace(prompt.page, countdown=countdown)), prompt) is expected
