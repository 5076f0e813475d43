"""The server under a stalled database, an abusive client, a connection pooler and a power failure."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import aiohttp
import psycopg
import pytest

from tests.support.databases import lock_sqlite_file, run_pgbouncer
from tests.support.drivers import PROGRAM, ServerProcess, WebSocketClient, build_environment, create_client_session
from tests.support.flows import HANGMAN
from tests.support.programs import require_program
from tests.support.runs import BOARD, finish_run
from tests.support.server import run_async, run_test_server
from wordarcade.server.rate_limits import ClientIdentity, MessageRateLimiter, Rate, ServerLimits, TokenBuckets
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.flow import BLOCKING_STEP


@contextmanager
def suspend_cluster(cluster):
    """Stop all processes of `cluster` with SIGSTOP for the duration of the block."""
    postmaster_pid = int((cluster.directory / "data" / "postmaster.pid").read_text().split()[0])
    os.kill(postmaster_pid, signal.SIGSTOP)
    pids = [
        postmaster_pid,
        *map(int, Path(f"/proc/{postmaster_pid}/task/{postmaster_pid}/children").read_text().split()),
    ]
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
@run_async
async def test_stalled_database_blocks_no_client(engine, cluster, data_directory):
    def stall_database():
        return lock_sqlite_file(data_directory) if engine == "sqlite" else suspend_cluster(cluster)

    settings = {"DATABASE_URL": cluster.create_database()} if engine == "postgres" else {}
    with ServerProcess(data_directory, **settings) as server:
        async with create_client_session() as session:
            clients = [WebSocketClient(session) for _ in range(24)]
            for client in clients:
                await client.connect(server.url), await client.send_answers(*HANGMAN)
            with stall_database():
                async with asyncio.timeout(5):
                    *texts, health = await asyncio.gather(
                        *(v.send_answers("z") for v in clients), session.get(f"{server.url}/healthz")
                    )
            assert (all("One moment" in text for text in texts), health.status) == (True, 503)
            for client in clients:
                async with asyncio.timeout(15):
                    while "One moment" in await client.send_answers(""):
                        await asyncio.sleep(0.2)
                assert "Guess >" in client.text
            with stall_database():
                for client in clients:
                    await client.socket.send_str("q")
                assert await asyncio.to_thread(server.stop) == 0
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("shared_identity", ["browser", "address"])
@run_async
async def test_blocking_steps_are_scheduled_fairly(database, shared_identity):
    executed_names, release_event = [], threading.Event()

    def create_flow(connection_info):
        while True:
            name = yield Prompt(Page(""), "Say", prompt_id="test")
            yield BLOCKING_STEP
            release_event.wait(10)
            executed_names.append(name)

    async with run_test_server(database, create_flow, trust_forwarded_headers=True) as (url, session):
        *tabs, other = clients = [WebSocketClient(session) for _ in range(21)]
        for tab in tabs:
            tab.cookie = tabs[0].cookie if shared_identity == "browser" else tab.cookie
            await tab.connect(url, **{"X-Forwarded-For": "school"})
            await tab.socket.send_str("greedy")
        await other.connect(url, **{"X-Forwarded-For": "school" if shared_identity == "browser" else "home"})
        await other.socket.send_str("other")
        await WebSocketClient(session).connect(url)  # a round trip, so the server has received "other"
        await asyncio.sleep(0.2)
        release_event.set()
        for client in clients:
            await client.receive_message()
    assert executed_names.index("other") == 1


@run_async
async def test_switch_interval_is_reduced_only_during_blocking_steps(database):
    def create_flow(connection_info):
        yield BLOCKING_STEP
        while True:
            yield Prompt(Page(str(sys.getswitchinterval() < 0.001)), "Say", prompt_id="test")

    async with run_test_server(database, create_flow) as (url, session):
        ann = WebSocketClient(session)
        assert "True" in await ann.connect(url)
        async with asyncio.timeout(10):  # the server's clean-up at start-up has blocking jobs too
            while "False" not in await ann.send_answers(""):
                await asyncio.sleep(0.05)


@run_async
async def test_reconnecting_resets_no_limit(database):
    negligible_rate = 1e-6
    limits = {
        "browser_messages": Rate(10, 1e6),
        "browser_daily_messages": Rate(negligible_rate, 4.5),
        "address_messages": Rate(negligible_rate, 20.5),
        "address_daily_messages": Rate(negligible_rate, 6.5),
    }
    async with run_test_server(database, trust_forwarded_headers=True, **limits) as (url, session):

        async def reconnect_and_answer(client, address="school"):
            await client.connect(url, **{"X-Forwarded-For": address})
            return await client.send_answers("x")

        ann = WebSocketClient(session)
        assert ["one day" in await reconnect_and_answer(ann) for _ in range(5)] == [False] * 4 + [True]
        assert ["one day" in await reconnect_and_answer(WebSocketClient(session)) for _ in range(3)] == [
            False,
            False,
            True,
        ]
        assert "one day" not in await reconnect_and_answer(WebSocketClient(session), "home")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            for _ in range(10):
                await WebSocketClient(session).connect(url, **{"X-Forwarded-For": "school"})


def test_default_limits_allow_school_and_throttle_flood(monkeypatch):
    now, limiter = 0, MessageRateLimiter(ServerLimits())
    monkeypatch.setattr("wordarcade.server.rate_limits.monotonic", lambda: now)
    pupils = [ClientIdentity(str(number), "school") for number in range(500)]
    for now in range(0, 3600, 2):  # noqa: B007
        assert all(limiter.consume_message_token(pupil) and limiter.consume_daily_token(pupil) for pupil in pupils)
    assert sum(limiter.consume_message_token(ClientIdentity("flood", "home")) for _ in range(100)) in (29, 30)


def test_bucket_is_evicted_only_when_full(monkeypatch):
    now, buckets = 0, TokenBuckets(Rate(1, 2))
    monkeypatch.setattr("wordarcade.server.rate_limits.monotonic", lambda: now)
    assert [buckets.consume_tokens("key") for _ in range(3)] == [True, True, False]
    now = 1
    buckets.evict_full_buckets()
    assert [buckets.consume_tokens("key") for _ in range(2)] == [True, False]


def test_finished_round_is_flushed_before_it_is_shown(data_directory, tmp_path):
    (tmp_path / "list.txt").write_text("cake\nbake")
    strace_command = [
        require_program(shutil.which("strace"), "strace"),
        "-s",
        "999",
        "-e",
        "trace=fsync,fdatasync,write",
        "-o",
        tmp_path / "log",
    ]
    game_command = [*PROGRAM, "play", "hangman", "--name", "Ann", "--words", tmp_path / "list.txt"]
    subprocess.run(
        [*strace_command, *game_command],
        input=b"z\nq\na\nk\ne\nb\nc\n",
        env=build_environment(data_directory),
        capture_output=True,
        check=True,
    )
    log = (tmp_path / "log").read_text()
    first_miss, last_guess, result = log.index("Wrong: Z"), log.index("Right! E"), log.index("You win 10 points")
    assert "sync(" in log[last_guess:result]
    assert "sync(" not in log[first_miss:last_guess]


def test_store_works_behind_pgbouncer(cluster):
    with run_pgbouncer(cluster) as url, closing(Postgres(url)) as database:
        with database.try_sync_lock(), database.transaction() as sql:
            sql.execute("SELECT 1")  # opens a second server connection in the pooler
        store = Store(database)
        for number in range(20):
            finish_run(store, f"Kid{number}", 10)
            with psycopg.connect(url) as other:  # advances the pooler's round robin
                other.execute("SELECT 1")
            assert len(store.leaderboards.list_top_entries(BOARD, 99)) == number + 1
