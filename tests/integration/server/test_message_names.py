"""The documented names in WebSocket messages, which must not follow when a Python name changes."""

import json

import pytest
from msgspec import to_builtins

from tests.support.server import run_async, run_test_server
from wordarcade.client.address import parse_address
from wordarcade.client.connection import ServerClient
from wordarcade.client.session import RemoteSession
from wordarcade.server.messages import DeltaEncoder, MessageEncoder
from wordarcade.server.rate_limits import Rate
from wordarcade.ui.blocks import Page, Prompt

PROMPT = Prompt(Page("Title"), "Say", prompt_id="test")


def repeat_prompt(connection_info):
    while True:
        yield PROMPT


def test_prompt_members():
    assert json.loads(MessageEncoder().encode_reply(PROMPT))["text"] == "Title\nSay > "
    changes = json.loads(DeltaEncoder().encode_reply(PROMPT))["changes"]
    assert (changes["text"], changes["page"]) == (["Title", "Say > ", 0], [0])


def test_update_flag():
    assert json.loads(MessageEncoder().encode_update(PROMPT, PROMPT))["update"] is True


@run_async
async def test_again_flag(database):
    async with run_test_server(database, repeat_prompt, browser_messages=Rate(2, 2)) as (url, session):
        socket = await session.ws_connect(f"{url}/play")
        await socket.receive_json()
        for _ in range(4):
            await socket.send_str("x")
        assert True in [(await socket.receive_json()).get("again") for _ in range(4)]


@run_async
async def test_parting_flag(database):
    def fail(connection_info):
        raise RuntimeError
        yield

    async with run_test_server(database, fail) as (url, session):
        socket = await session.ws_connect(f"{url}/play")
        assert (await socket.receive_json())["parting"] is True
        assert (await socket.receive()).data == 4000


@pytest.mark.parametrize("flag", ["update", "again", "parting", "stale"])
def test_client_reads_flags(flag):
    client = RemoteSession(ServerClient(parse_address("http://127.0.0.1:1"), "0" * 32))  # never connects
    message = client._decode_message(json.dumps({"question": to_builtins(PROMPT), "prompt_id": "1", flag: True}))
    flags = {
        "update": message.is_update,
        "again": message.is_rate_limited,
        "parting": message.is_closing,
        "stale": message.is_stale,
    }
    assert [name for name, is_set in flags.items() if is_set] == [flag]
