"""The room repositories: caching, lock order, deletion, and the number of rows read."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import psycopg
import pytest

from tests.support.drivers import ROOT
from tests.support.flows import assert_lines_shown
from tests.support.rooms import RoomFixture, play_all_words
from tests.support.server import run_async
from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.export import generate_csv
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.repository import snapshots
from wordarcade.storage.errors import TransactionConflictError
from wordarcade.storage.jobs import start_job
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.records import RoundRecord
from wordarcade.storage.sqlite import SQLite

ROOM_TABLES = "rooms", "deleted_rooms", "room_sets", "room_hosts", "room_members", "room_scores", "runs", "rounds"


@pytest.fixture
def room(connect):
    return RoomFixture(connect())


def count_rows(room):
    return {table: room.count_rows(table) for table in ROOM_TABLES}


def purge_deleted_rooms(room):
    """Return the number of transactions that it took."""
    return sum(1 for _ in iter(room.context.rooms.deletion.purge_next_chunk, False))


@run_async
async def test_rolled_back_words_reach_no_cache(database):
    host = (room := RoomFixture(database)).open()
    ann, cache = room.join("Ann"), room.context.rooms.snapshots
    database.enable_group_commit()
    database._writer.connection.set_authorizer(lambda _, name, *rest: sqlite3.SQLITE_DENY * (name == "COMMIT"))
    await start_job(partial(host.send_answers, "New words", "My words", "hippopotamus, crocodile", "Hangman"))
    database._writer.connection.set_authorizer(None)
    assert host.prompt.is_retry
    assert (cache.get_cached(room.code).room.set_number, cache.load(room.code).room.set_number) == (1, 1)
    room.deliver_update(ann)
    assert sorted(play_all_words(ann)) == ["cat", "lion", "tiger"]


@run_async
async def test_committed_batch_reaches_cache(database):
    host = (room := RoomFixture(database)).open()
    database.enable_group_commit()
    await start_job(partial(host.send_answers, "Stop joins"))
    assert room.context.rooms.snapshots.get_cached(room.code).room.is_locked


def test_older_snapshot_never_replaces_newer(cluster, monkeypatch):
    with closing(Postgres(cluster.create_database())) as database, ThreadPoolExecutor(1) as executor:
        (room := RoomFixture(database)).open()
        repositories, select_snapshot = room.context.rooms, snapshots._select_snapshot
        has_read, may_continue = threading.Event(), threading.Event()

        def read_and_wait(*arguments):
            snapshot = select_snapshot(*arguments)
            if not has_read.is_set():
                has_read.set()
                may_continue.wait(10)
            return snapshot

        repositories.rooms.set_flag(room.code, "shared_devices", enabled=True)
        monkeypatch.setattr(snapshots, "_select_snapshot", read_and_wait)
        slow_read = executor.submit(repositories.snapshots.load, room.code)
        assert has_read.wait(10)
        repositories.rooms.set_flag(room.code, "locked", enabled=True)
        repositories.snapshots.load(room.code)
        may_continue.set()
        slow_read.result()
        assert repositories.snapshots.get_cached(room.code).room.is_locked


def test_removal_deletes_only_that_members_rows(room):
    host = room.open()
    play_all_words(room.join("Bob"))
    expected = count_rows(room)
    play_all_words(room.join("Ann"))
    room.deliver_update(host)
    host.send_answers("Ann", "Remove", "y")
    assert count_rows(room) == expected
    assert {row["name"] for row in room.export_results()} == {"Bob"}


def test_removed_member_starts_no_run(room, monkeypatch):
    room.open()
    repositories, create_run = room.context.rooms, room.context.store.create_run

    def remove_and_create(run, *arguments):
        repositories.members.remove(room.code, run.guesser_key)
        return create_run(run, *arguments)

    monkeypatch.setattr(room.context.store, "create_run", remove_and_create)
    assert "taken you out" in room.join("Ann").text
    assert room.count_rows("runs") == 0


def test_large_room_is_purged_in_chunks(room, monkeypatch):
    monkeypatch.setattr("wordarcade.rooms.repository.deletion.ROUNDS_PER_TRANSACTION", 3)
    room.open()
    play_all_words(room.join("Zoë"))
    expected = count_rows(room)
    host = room.open()
    for name in ("Ann", "Bob", "Eve"):
        play_all_words(room.join(name))
    for _ in range(7):
        host.send_answers("New words", "Race", "1", "Go")
    assert_lines_shown(host.send_answers("Delete", "y"), "That room has been deleted.")
    assert "There is no room" in room.join("Max").text
    assert purge_deleted_rooms(room) == 3
    assert count_rows(room) == expected


def test_deleting_busy_rooms_causes_no_deadlock(cluster, monkeypatch):
    def play(member):
        barrier.wait()
        with suppress(StopIteration):  # `play_all_words` finds no word once the room is deleted
            play_all_words(member, cat="zqx", lion="zqx", tiger="zqx")
        return member.text

    conflicts = []
    monkeypatch.setattr(TransactionConflictError, "__init__", lambda _, *arguments: conflicts.append(arguments))
    with closing(Postgres(cluster.create_database())) as database, ThreadPoolExecutor(6) as executor:
        room = RoomFixture(database)
        for trial in range(6):
            host, barrier = room.open(), threading.Barrier(7)
            members = [room.join(f"Kid{number}") for number in range(6)]
            host.send_answers("Delete")
            screens = executor.map(play, members)
            barrier.wait()
            threading.Event().wait(0.01 * trial)
            assert_lines_shown(host.send_answers("y"), "That room has been deleted.")
            assert not [screen for screen in screens if "cannot reach" in screen]
        assert conflicts == []
        assert count_rows(room) == dict.fromkeys(ROOM_TABLES, 0)


def test_results_read_only_shown_rounds(database, monkeypatch):
    host = (room := RoomFixture(database)).open()
    ann, words = room.join("Ann"), [WordEntry(f"word{letter}") for letter in "abcdefghijklmnopqrstuvwxy"]
    for _ in range(4):
        room.context.rooms.rooms.add_word_set(room.code, WordSet("hangman", secrets=words, is_custom=True))
        room.deliver_update(ann)
        ann.send_answers(*["/giveup", ""] * len(words))
    room.deliver_update(host)
    rows, initialize = [], RoundRecord.__init__
    monkeypatch.setattr(RoundRecord, "__init__", lambda record, row: rows.append(row) or initialize(record, row))
    assert "".join(host.send_answers("Results")).count(" lost") == len(rows) == 20


def test_chunked_results_equal_unchunked(room, monkeypatch):
    host = room.open()
    for name in ("Eve", "Ann", "Bob"):
        play_all_words(room.join(name), cat=["/giveup"], lion=["z"])
    expected_csv, expected_page = ("".join(generate_csv(room.context.rooms, room.code)), host.send_answers("1", "2"))
    monkeypatch.setattr("wordarcade.rooms.export.ROUNDS_PER_CHUNK", 3)
    monkeypatch.setattr("wordarcade.rooms.export.MEMBERS_PER_QUERY", 2)
    monkeypatch.setattr("wordarcade.rooms.screens.results.ROUNDS_PER_STEP", 3)
    chunks = list(generate_csv(room.context.rooms, room.code))
    assert (len(chunks), "".join(chunks)) == (4, expected_csv)
    assert host.send_answers("", "2") == expected_page
    assert_lines_shown(expected_page, "cat: played by 3. Lost: 3. Misses in all: 0.")


@pytest.fixture(params=["sqlite", "postgres"])
def open_format_4(request, tmp_path):
    """A function that migrates a saved database of format 4, after running one more statement on it."""

    def open_format_4(name, extra_statement):
        script = (ROOT / "tests" / "saved" / f"format-4.{request.param}.sql").read_text("utf-8") + extra_statement
        if request.param == "sqlite":
            with closing(sqlite3.connect(tmp_path / name)) as connection:
                connection.executescript(script)
            return closing(SQLite(tmp_path / name))
        with psycopg.connect(url := request.getfixturevalue("cluster").create_database()) as connection:
            connection.execute(script)
        return closing(Postgres(url))

    return open_format_4


@pytest.mark.parametrize(("word_length", "expected"), [(0, "group"), (4, "duel")])
def test_upgrade_sets_room_kind(open_format_4, word_length, expected):
    update = f"""UPDATE room_sets SET words = replace(words, '"duel_length": 0', '"duel_length": {word_length}');"""
    with open_format_4("kinds.db", update) as database, database.transaction() as sql:
        assert sql.execute("SELECT kind FROM rooms").fetchall() == [(expected,)]


def test_upgrade_deletes_only_orphan_rows(open_format_4):
    with open_format_4("whole.db", "") as intact, open_format_4("orphans.db", "DELETE FROM room_members;") as cleaned:
        before, after = count_rows(RoomFixture(intact)), count_rows(RoomFixture(cleaned))
    differences = {table: before[table] - after[table] for table in ROOM_TABLES if before[table] != after[table]}
    assert differences == {"room_members": 1, "room_scores": 1, "runs": 1, "rounds": 2}
