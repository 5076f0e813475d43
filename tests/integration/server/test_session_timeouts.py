"""Limits on one WebSocket session: idle timeouts and flows that never prompt."""

import asyncio
import time
from copy import replace
from itertools import count, repeat

import pytest
from aiohttp import web

from tests.support.drivers import WebSocketClient, create_app_context, create_client_session, create_word_list
from tests.support.server import run_async, run_test_server
from wordarcade.cli.server_dependencies import build_server_dependencies
from wordarcade.server.app import ArcadeServer
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.flow import BLOCKING_STEP

HELLO = Prompt(Page("Hello"), "Say", prompt_id="test")


@run_async
async def test_idle_timeout_can_be_disabled(database):
    def create_flow(connection):
        while True:
            yield replace(HELLO, disables_idle_timeout=connection.resume_token == "projector")

    async with run_test_server(database, create_flow, idle_timeout_seconds=0.2) as (url, session):
        await (projector := WebSocketClient(session)).connect(url, "?place=projector")
        await (player := WebSocketClient(session)).connect(url)
        assert "away a while" in await player.receive_message()
        assert "Hello" in await projector.send_answers("")


@pytest.mark.parametrize(("is_ephemeral", "expected"), [(False, "is saved"), (True, "until the arcade next restarts")])
@run_async
async def test_idle_message_describes_persistence(database, is_ephemeral, expected):
    def create_flow(connection):
        yield replace(HELLO, is_ephemeral=is_ephemeral)

    async with run_test_server(database, create_flow, idle_timeout_seconds=0.1) as (url, session):
        await (player := WebSocketClient(session)).connect(url)
        assert expected in await player.receive_message()


@pytest.mark.parametrize("trigger", ["answer", "update"])
@pytest.mark.parametrize(("step_count", "expected"), [(100, "Done"), (101, "something went wrong")])
@run_async
async def test_blocking_steps_are_bounded(database, trigger, step_count, expected):
    def create_flow(connection):
        yield replace(HELLO, subscribed_room_code="room" if trigger == "update" else "")
        for step in repeat(BLOCKING_STEP, step_count):  # noqa: UP028, since `repeat` has no `send`
            yield step
        yield Prompt(Page("Done"), "Say", prompt_id="test")

    async with run_test_server(database, create_flow) as (url, session):
        await (player := WebSocketClient(session)).connect(url)
        assert expected in await (player.send_answers("") if trigger == "answer" else player.receive_message())


@run_async
async def test_disconnect_stops_blocking_steps(database):
    step_counter, is_closed = count(), []

    def create_flow(connection):
        try:
            while next(step_counter) < 100:
                time.sleep(0.02)
                yield BLOCKING_STEP
            yield HELLO
        finally:
            is_closed.append(True)

    # Unlike `serve`, aiohttp's test server cancels a handler whose client has disconnected.
    dependencies = build_server_dependencies(create_app_context(database), create_word_list())
    runner = web.AppRunner(ArcadeServer(dependencies._replace(create_flow=create_flow)).app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    async with create_client_session() as session:
        await session.ws_connect(f"http://127.0.0.1:{runner.addresses[0][1]}/play")
    while not is_closed:
        await asyncio.sleep(0.02)
    await runner.cleanup()
    assert next(step_counter) < 100
