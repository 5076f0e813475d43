"""Group commit: no step is shown before it is committed, and a failed step affects no other."""

import asyncio
import sqlite3
import threading
from functools import partial

import pytest

from tests.support.databases import lock_sqlite_file
from tests.support.drivers import WebSocketClient, query_database
from tests.support.flows import HANGMAN
from tests.support.jobs import run_jobs
from tests.support.runs import CAT, save_guess, start_run
from tests.support.server import run_async, run_test_server
from wordarcade.core.hangman import LetterRound
from wordarcade.storage import jobs
from wordarcade.storage.errors import StoreError
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store, VersionConflictError
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.flow import BLOCKING_STEP

INSERT_DEVICE = "INSERT INTO devices (id, seen) VALUES (?, 0)"


def insert_device(database, device, *, then=None):
    with database.transaction("write") as sql:
        sql.execute(INSERT_DEVICE, (device,))
        if then:
            sql.execute(then)


def list_devices(database):
    with database.transaction() as sql:
        return [device for (device,) in sql.execute("SELECT id FROM devices ORDER BY id").fetchall()]


@pytest.fixture
def store(connect):
    (database := connect()).enable_group_commit()
    return Store(database)


@pytest.mark.parametrize("failing_sql", ["INSERT INTO devices (id, seen) VALUES ('b', 0)", "no statement"])
@run_async
async def test_failed_transaction_rolls_back_alone(store, failing_sql):
    insert = partial(insert_device, store.database)
    results = await run_jobs(partial(insert, "a"), partial(insert, "b", then=failing_sql), partial(insert, "c"))
    assert [result and type(result) for result in results] == [None, StoreError, None]
    assert list_devices(store.database) == ["a", "c"]


@run_async
async def test_version_conflict_rolls_back_alone(store):
    def reload_after_conflict():
        with pytest.raises(VersionConflictError):
            store.save_run(run.with_round(run.round.apply_guess("z")), lambda sql: sql.execute(INSERT_DEVICE, "z"))
        return store.load_run(run.id).to_run(LetterRound)

    run = start_run(store)
    insert = partial(insert_device, store.database, "c")
    saved_run, reloaded_run, _ = await run_jobs(partial(save_guess, store, run, "a"), reload_after_conflict, insert)
    assert (saved_run.round.guesses, reloaded_run, list_devices(store.database)) == (("a",), saved_run, ["c"])


@run_async
async def test_job_continues_only_after_its_commit(store, connect):
    def insert_and_look(device):
        insert_device(store.database, device)
        return device in list_devices(other_process)

    other_process = connect()
    assert await run_jobs(*(partial(insert_and_look, device) for device in "abc")) == [True] * 3


@run_async
async def test_round_that_starts_with_guesses_is_saved(store):
    run = start_run(store).start_next_round(LetterRound(CAT).apply_guess("a"))
    saved_run = await jobs.start_job(partial(store.save_run, run))
    assert (saved_run.version, store.load_run(run.id).to_run(LetterRound)) == (1, saved_run)


@run_async
async def test_jobs_share_one_commit_and_one_flush(database, monkeypatch):
    def insert_durably(device):
        with database.transaction("write", durable=True) as sql:
            sql.execute(INSERT_DEVICE, device)

    statements, flushes = [], []
    database.enable_group_commit()
    database._writer.connection.set_trace_callback(statements.append)
    monkeypatch.setattr("wordarcade.storage.sqlite.flush_file", flushes.append)
    assert await run_jobs(*(partial(insert_durably, device) for device in "abc")) == [None] * 3
    assert (statements.count("COMMIT"), len(flushes)) == (1, 1)


@run_async
async def test_full_disk_fails_whole_batch(database, data_directory):
    with database.transaction("write") as sql:
        sql.execute("PRAGMA max_page_count = 1")
    database.enable_group_commit()
    errors = await run_jobs(*(partial(insert_device, database, device) for device in ("a", "b" * 1_000_000, "c")))
    assert ["the disk is full" in str(error) for error in errors] == [True] * 3
    insert_device(database, "d")
    assert query_database(data_directory, "SELECT id FROM devices") == [("d",)]


@pytest.mark.parametrize("holder", ["process", "thread"])
@run_async
async def test_batch_waits_for_write_lock(database, data_directory, holder):
    database.enable_group_commit()
    with lock_sqlite_file(data_directory) if holder == "process" else database.transaction("write"):
        insertion = jobs.start_job(partial(insert_device, database, "a"))
        await asyncio.sleep(0.05)
        assert (insertion.done(), await jobs.start_job(partial(list_devices, database))) == (False, [])
    await insertion
    assert list_devices(database) == ["a"]


@pytest.mark.parametrize("iteration_count", range(8))
def test_shutdown_leaves_no_batch_open(data_directory, iteration_count):
    """An open batch holds SQLite's write lock, so closing the database would block forever."""

    def insert_after_iterations():
        for _ in range(iteration_count):
            (future := asyncio.get_running_loop().create_future()).get_loop().call_soon(future.set_result, None)
            jobs.wait_for_future(future)
        insert_device(database, "a")

    async def start_insertion():
        jobs.start_job(insert_after_iterations)

    (database := SQLite(data_directory / "word-arcade.db")).enable_group_commit()
    asyncio.run(start_insertion())
    assert database._writer.lock.acquire(timeout=5)
    database._writer.lock.release()
    database.close()


@run_async
async def test_uncommitted_guess_is_not_shown(database):
    def deny_commit(_, statement, *rest):
        return sqlite3.SQLITE_DENY if statement == "COMMIT" else sqlite3.SQLITE_OK

    connection = database._writer.connection
    async with run_test_server(database) as (url, session):
        await (ann := WebSocketClient(session)).connect(url)
        await ann.send_answers(*HANGMAN, "a")
        connection.set_authorizer(deny_commit)
        assert "One moment" in await ann.send_answers("k")
        assert "Word: _ A _ _\n" in await ann.send_answers("")
        assert "One moment" in await ann.send_answers("k")
        connection.set_authorizer(None)
        assert "Word: _ A _ _\n" in await ann.send_answers("")
        assert "Word: _ A K _\n" in await ann.send_answers("k")


@run_async
async def test_locked_database_blocks_only_its_users(database, data_directory):
    async with run_test_server(database) as (url, session):
        ann, bob = WebSocketClient(session), WebSocketClient(session)
        await ann.connect(url), await bob.connect(url), await ann.send_answers(*HANGMAN)
        with lock_sqlite_file(data_directory):
            pending_guess = asyncio.create_task(ann.send_answers("a"))
            async with asyncio.timeout(5):  # shorter than the busy timeout
                await asyncio.sleep(0.1)
                assert "Scoring" in await bob.send_answers("2")
            assert not pending_guess.done()
        assert "Word: _ A _ _\n" in await pending_guess


@run_async
async def test_slow_flush_blocks_only_finished_rounds(database, monkeypatch):
    async with run_test_server(database) as (url, session):
        ann, bob = WebSocketClient(session), WebSocketClient(session)
        for client in (ann, bob):
            await client.connect(url), await client.send_answers(*HANGMAN)
        flushed = threading.Event()
        monkeypatch.setattr("os.fsync", lambda _: flushed.wait(10))
        win = asyncio.create_task(ann.send_answers("cake"))
        await asyncio.sleep(0.1)
        assert "Word: _ A _ _\n" in await bob.send_answers("a")
        assert not win.done()
        flushed.set()
        assert "10 points" in await win


@run_async
async def test_answer_to_failed_flow_keeps_server_running(database):
    failing = threading.Event()

    def run_flow(connection):
        yield Prompt(Page("Hello"), "Say", subscribed_room_code=connection.resume_token, prompt_id="test")
        if connection.resume_token:  # resumed by a room update
            yield BLOCKING_STEP
            failing.wait(10)
            raise ValueError

    async with run_test_server(database, run_flow) as (url, session):
        await (ann := WebSocketClient(session)).connect(url, "?place=room")
        await asyncio.sleep(0.6)
        await ann.socket.send_str("waiting its turn")
        await asyncio.sleep(0.1)
        failing.set()
        assert "something went wrong" in await ann.receive_message()
        async with asyncio.timeout(5):
            assert "Hello" in await WebSocketClient(session).connect(url)


@run_async
async def test_closing_message_ignores_unsent_screen(database):
    def run_flow(connection):
        yield Prompt(Page("Hello", status="Ann"), "Say", prompt_id="test")
        yield Prompt(Page("Word Arcade"), "\ud800", prompt_id="test")  # which JSON cannot carry

    async with run_test_server(database, run_flow) as (url, session), session.ws_connect(f"{url}/play?changes") as page:
        await page.receive(), await page.send_str("go")
        changes = (await page.receive_json())["changes"]
    assert (changes["title"], changes["status"]) == ("Word Arcade", "")
