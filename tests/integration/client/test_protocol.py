"""The encoding between the server and the page or `join`: prompt hashes and the version."""

import asyncio
import json
from itertools import count

import pytest

from tests.support.drivers import run_cli
from tests.support.server import run_async, run_test_server
from tests.support.stub_server import assert_one_line_error, make_message_handler, run_stub_server
from wordarcade.server.messages import OutdatedClientEncoder
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.serialization import PROTOCOL_VERSION


@pytest.mark.parametrize("parameters", ["", "&terminal"])
@run_async
async def test_server_rejects_answer_for_another_prompt(database, parameters):
    answers = []

    def create_flow(connection):
        for version in count():
            answers.append(
                (yield Prompt(Page("Same title"), "Say", resume_token=f"run:1::{version}", prompt_id="test"))
            )

    async with run_test_server(database, create_flow) as (url, session):
        socket = await session.ws_connect(f"{url}/play?protocol={PROTOCOL_VERSION}{parameters}")
        first = await socket.receive_json()
        prompt_hash, stale_flags = first.get("changes", first)["prompt_id"], []
        for message in (f"{prompt_hash} two words", f"{prompt_hash} two words", "no id", ""):
            await socket.send_str(message)
            stale_flags.append("stale" in await socket.receive_json())
    assert (answers, stale_flags) == (["two words"], [False, True, True, True])


@pytest.mark.parametrize("parameters", ["terminal&place=menu", "terminal&protocol=1", "changes&tz=UTC&place=menu"])
@run_async
async def test_outdated_client_is_told_to_upgrade(database, parameters):
    async with run_test_server(database) as (url, session):
        socket = await session.ws_connect(f"{url}/play?{parameters}")
        message = await socket.receive_json()
        assert (await socket.receive()).data == 4000
    assert "reload this page" in "".join(map(str, message["changes"]["page"]))
    legacy_fields = message["question"]["Ask"]
    assert (len(legacy_fields), "Upgrade" in json.dumps(legacy_fields)) == (12, True)


def test_join_reports_other_protocol_version(data_directory):
    with run_stub_server(make_message_handler(OutdatedClientEncoder().encode_upgrade_notice().decode())) as port:
        assert_one_line_error(
            run_cli(data_directory, "join", f"http://127.0.0.1:{port}"), "Upgrade to the same release"
        )


@run_async
async def test_join_retries_full_server_at_each_answer(database, data_directory):
    async with run_test_server(database, max_connections=0) as (url, _):
        result = await asyncio.to_thread(run_cli, data_directory, "join", url, stdin_text="\n\n")
    assert (result.returncode, result.stderr, result.stdout.count("the arcade is full")) == (0, "", 3)
