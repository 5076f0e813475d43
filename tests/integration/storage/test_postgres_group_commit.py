"""Jobs share round trips to PostgreSQL, and one that fails, is slow or waits for a lock holds up no other."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psycopg
import pytest

from tests.support.databases import run_pgbouncer
from tests.support.jobs import record_round_trips, run_jobs
from tests.support.runs import BOARD, CAT, find_entry, save_guess, start_run, win_rounds
from tests.support.server import run_async
from wordarcade.core.hangman import LetterRound
from wordarcade.core.names import Player
from wordarcade.core.runs import Board, Run, RunKey
from wordarcade.storage import postgres, postgres_group_commit
from wordarcade.storage.errors import DatabaseUnavailableError, StoreError
from wordarcade.storage.jobs import start_job
from wordarcade.storage.postgres import DEFAULT_POOL_SIZE, Postgres
from wordarcade.storage.ranking import rebuild_entries, rerank_entry
from wordarcade.storage.store import Store


@pytest.fixture
def url(cluster):
    return cluster.create_database()


@pytest.fixture
def store(url):
    with closing(Postgres(url)) as database:
        database.enable_group_commit()
        yield Store(database)


@pytest.fixture
def long_timeouts(monkeypatch):
    """Only an event ends a wait on a connection of its own, so that the machine's speed does not matter."""
    monkeypatch.setattr(postgres, "LOCK_TIMEOUT_SECONDS", 60)
    monkeypatch.setattr(postgres, "_SET_COMMIT_TIMEOUT", b"SELECT 1")
    monkeypatch.setattr("wordarcade.storage.postgres_connection.READ_TIMEOUT_SECONDS", 60)


def start_runs(store, count):
    return [start_run(store, f"Kid{number}") for number in range(count)]


def start_run_on_board(store, board, name):
    player = Player(name, name)
    return store.create_run(Run(RunKey(player, board, "solo", is_ranked=True), LetterRound(CAT), player.key))


def fetch_rows(store, query):
    with store.database.transaction() as sql:
        return sql.execute(query).fetchall()


def assert_boards_match_rebuild(store):
    def read_boards():
        return [sorted(fetch_rows(store, f"SELECT * FROM {table}")) for table in ("board_entries", "board_counts")]

    maintained_rows = read_boards()
    with store.database.transaction("schema") as sql:
        rebuild_entries(sql)
    assert maintained_rows == read_boards()


@run_async
async def test_guesses_share_one_round_trip_and_reads_another(url, monkeypatch):
    monkeypatch.setattr(postgres_group_commit, "STATEMENT_TIMEOUT_SECONDS", 60)
    with closing(Postgres(url)) as database:
        database.enable_group_commit()
        runs, round_trips = start_runs(store := Store(database), 30), record_round_trips(monkeypatch)
        saved_runs = await run_jobs(*(partial(save_guess, store, run, "a") for run in runs))
        records = await run_jobs(*(partial(store.load_run, run.id) for run in runs))
    assert [record.to_run(LetterRound) for record in records] == saved_runs
    assert len(round_trips) == 2


@pytest.mark.parametrize("failure_count", [1, postgres_group_commit.MAX_ATTEMPTS + 1])
@pytest.mark.parametrize("query", ["SELECT 1 / 0", "SELECT syntax error here"])
@run_async
async def test_failed_reads_fail_alone(store, query, failure_count):
    queries = ["SELECT 1", *[query] * failure_count, "SELECT 2"]
    first, *failures, last = await run_jobs(*(partial(fetch_rows, store, query) for query in queries))
    assert (first, set(map(type, failures)), last) == ([(1,)], {StoreError}, [(2,)])


@run_async
async def test_slow_read_leaves_its_batch(store):
    slow, quick = (start_job(partial(fetch_rows, store, f"SELECT pg_sleep({seconds})")) for seconds in (1, 0))
    await quick
    assert not slow.done()
    assert await slow == [("",)]


@pytest.mark.usefixtures("long_timeouts")
@run_async
async def test_locked_rows_delay_no_other_guess(cluster, store, url):
    """More jobs wait for locks than the pool has connections."""
    *blocked_runs, run = start_runs(store, DEFAULT_POOL_SIZE + 1)
    with psycopg.connect(url) as connection:
        connection.execute("SELECT 1 FROM runs WHERE id <> %s FOR UPDATE", (run.id,))
        blocked = []
        for blocked_run, letter in zip(blocked_runs, "uvwxy", strict=True):
            blocked.append(start_job(partial(save_guess, store, blocked_run, letter)))
            run = await start_job(partial(save_guess, store, run, letter))
            assert await start_job(partial(store.load_run, run.id))
        assert not any(future.done() for future in blocked)
        assert cluster.count_backends(url) <= DEFAULT_POOL_SIZE + 1
    assert [run.version for run in await asyncio.gather(*blocked)] == [1] * DEFAULT_POOL_SIZE


@pytest.mark.parametrize(("board", "name"), [(Board("ufo"), "Ann"), (BOARD, "Bob")], ids=["board", "name"])
@run_async
async def test_win_does_not_wait_for_another_servers_win(store, url, board, name):
    """The other server stalls between reading its entries and committing. Waiting for it would raise a timeout."""
    own_run, other_run = start_run_on_board(store, board, name), start_run(store)
    with closing(Postgres(url)) as other_server, other_server.transaction("shared") as sql:
        sql.execute("UPDATE runs SET points = 20 WHERE id = ?", (other_run.id,))
        rerank_entry(sql, (BOARD.key, "ann"))
        if board != BOARD:
            sql.execute("SELECT 1").fetchone()  # so it has written its entries too, and holds its board's lock
        await start_job(partial(win_rounds, store, own_run))
        assert store.leaderboards.list_top_entries(board) == [(1, name, 10)]
    assert find_entry(store.leaderboards, "ann") == (1, "Ann", 20)


def test_concurrent_wins_on_two_servers_match_a_rebuild(cluster):
    """Each name plays on both servers, which reach the database through a pooler."""

    def play_on_server(number):
        with closing(Postgres(url)) as database:
            database.enable_group_commit()
            store = Store(database)
            runs = [start_run(store, f"Kid{index % 4}", f"device {number} {index}") for index in range(8)]
            return asyncio.run(run_jobs(*(partial(win_rounds, store, run, 2 + number) for run in runs)))

    with run_pgbouncer(cluster) as url, closing(Postgres(url)) as database, ThreadPoolExecutor(2) as executor:
        points = [[run.points for run in runs] for runs in executor.map(play_on_server, range(2))]
        assert points == [[20] * 8, [30] * 8]
        assert_boards_match_rebuild(Store(database))


@pytest.mark.usefixtures("long_timeouts")
@run_async
async def test_wins_of_one_name_take_turns(cluster, store, url):
    """Otherwise both would count the name as a new entry."""
    own_run, other_run = start_run(store, device="tablet"), start_run(store)
    with closing(Postgres(url)) as other_server, other_server.transaction("shared") as sql:
        sql.execute("UPDATE runs SET points = 20 WHERE id = ?", (other_run.id,))
        rerank_entry(sql, (BOARD.key, "ann"))
        win = start_job(partial(win_rounds, store, own_run))
        while not (win.done() or cluster.count_backends(url, "wait_event_type = 'Lock'")):
            await asyncio.sleep(0.01)
    await win
    assert_boards_match_rebuild(store)


def test_opposite_batches_of_two_servers_do_not_deadlock(store, url):
    def increment_counter(database, device):
        with database.transaction("write") as sql:
            sql.execute("UPDATE devices SET seen = seen + 1 WHERE id = ?", (device,))
            sql.execute("SELECT pg_sleep(0.1)")

    def run_batch(database, devices):
        database.enable_group_commit()
        return asyncio.run(run_jobs(*(partial(increment_counter, database, device) for device in devices)))

    with store.database.transaction("write") as sql:
        sql.executemany("INSERT INTO devices (id, seen) VALUES (?, 0)", ["a", "b"])
    with closing(Postgres(url)) as other, ThreadPoolExecutor(2) as executor:
        assert list(executor.map(run_batch, [store.database, other], ["ab", "ba"])) == [[None, None]] * 2
    assert fetch_rows(store, "SELECT seen FROM devices") == [(2,), (2,)]


@run_async
async def test_lost_connection_fails_batch_and_is_not_resent(store, url):
    """The commit may have happened, so a second attempt could apply a write twice."""
    runs = start_runs(store, 3)
    with psycopg.connect(url) as connection:
        connection.execute("""SELECT pg_terminate_backend(pid, 15000) FROM pg_stat_activity
                              WHERE datname = current_database() AND pid <> pg_backend_pid()""")
    results = await run_jobs(*(partial(save_guess, store, run, "a") for run in runs))
    assert list(map(type, results)) == [DatabaseUnavailableError] * 3
