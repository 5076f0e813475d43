"""The steps of many sessions overlap on the event loop."""

import asyncio

from tests.support.drivers import WebSocketClient, run_cli
from tests.support.flows import HANGMAN
from tests.support.server import run_async, run_test_server
from wordarcade.server import scheduler
from wordarcade.server.scheduler import BatchScheduler
from wordarcade.storage.jobs import start_job


@run_async
async def test_only_busy_server_waits_for_tick():
    (batch_scheduler := BatchScheduler(start_job)).session_count = 100
    assert asyncio.create_task(batch_scheduler.wait_for_tick(), eager_start=True).done()
    batch_scheduler.session_count = 1000
    for _ in range(2):
        cancelled, *tasks = [asyncio.create_task(batch_scheduler.wait_for_tick(), eager_start=True) for _ in range(3)]
        assert not any(task.done() for task in tasks)
        cancelled.cancel()
        await asyncio.gather(*tasks)


@run_async
async def test_guesses_of_one_tick_share_a_commit(database, monkeypatch):
    async def guess_after(seconds, client):
        await asyncio.sleep(seconds)
        return await client.send_answers("a")

    async with run_test_server(database) as (url, session):
        clients, statements = [WebSocketClient(session) for _ in range(4)], []
        for client in clients:
            await client.connect(url), await client.send_answers(*HANGMAN)
        monkeypatch.setattr(scheduler, "TICK_SECONDS_PER_SESSION", 1)
        monkeypatch.setattr(scheduler, "MAX_TICK_SECONDS", 1)
        database._writer.connection.set_trace_callback(statements.append)
        texts = await asyncio.gather(*(guess_after(index / 100, client) for index, client in enumerate(clients)))
    assert all("Word: _ A _ _\n" in text for text in texts)
    assert statements.count("COMMIT") == 1


def test_terminal_imports_no_jobs(data_directory):
    arguments = "play", "hangman", "--name", "Ann"
    result = run_cli(data_directory, *arguments, stdin_text="e\n", PYTHONPROFILEIMPORTTIME="1")
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "wordarcade.storage.sqlite" in modules
    assert not modules & {"asyncio", "greenlet", "wordarcade.storage.jobs"}
