"""The SQLite file: complete without its WAL, copied before an upgrade, and flushed to the disk."""

import errno
import fcntl
import os
import resource
import shutil
import sqlite3
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.support.drivers import (
    PROGRAM,
    ROOT,
    PtyDriver,
    ServerProcess,
    WebSocketClient,
    build_environment,
    create_client_session,
    fetch_rows,
    run_cli,
    wait_until,
)
from tests.support.flows import HANGMAN
from tests.support.programs import require_program
from tests.support.runs import save_guess, start_run, win_rounds
from tests.support.server import run_async
from wordarcade.storage.errors import StoreError
from wordarcade.storage.jobs import start_job
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store

OLD_FORMAT_SCRIPT = ROOT / "tests" / "saved" / "format-3.sqlite.sql"
BACKUP_NAME = "word-arcade.format-3.db"
DEVICE_NAMES = "SELECT name FROM devices"


def dump_database(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def get_schema_version(path):
    return fetch_rows(path, "SELECT max(format) FROM word_arcade")[0][0]


def query_file_copy(path, query):
    """Query a copy of the file alone. Another process copies it, since closing a file drops this one's locks on it."""
    subprocess.run(["cp", path, copy_path := path.parent.with_name("copy.db")], check=True)
    try:
        return fetch_rows(copy_path, query)
    except sqlite3.DatabaseError:
        return None


@pytest.fixture
def path(data_directory):
    return data_directory / "word-arcade.db"


@pytest.fixture
def fast_checkpoints(monkeypatch):
    monkeypatch.setattr("wordarcade.storage.wal.POLL_INTERVAL_SECONDS", 0.02)


@pytest.fixture
def old_path(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(OLD_FORMAT_SCRIPT.read_text("utf-8"))
        connection.execute("PRAGMA journal_mode = WAL")
    return path


def test_file_is_complete_at_terminal_prompt(data_directory, path):
    arguments = [*PROGRAM, "play", "hangman", "--name", "Ann"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=build_environment(data_directory)
    ) as game:
        game.stdin.write(b"q\n"), game.stdin.flush()
        wait_until(lambda: path.exists() and "q" in str(query_file_copy(path, "SELECT guesses FROM rounds")))
        assert game.poll() is None


@run_async
async def test_file_is_complete_on_idle_server(data_directory, path):
    with ServerProcess(data_directory) as server:
        async with create_client_session() as session:
            await (client := WebSocketClient(session)).connect(server.url)
            await client.send_answers(*HANGMAN, "q")
            wait_until(lambda: "q" in str(query_file_copy(path, "SELECT guesses FROM rounds")))


@run_async
async def test_file_is_complete_after_batch(fast_checkpoints, database, path):
    database.enable_group_commit()
    for name in ("Ann", "Bob"):
        await start_job(partial(Store(database).devices.save_preferences, "tablet", name=name))
        wait_until(lambda: query_file_copy(path, DEVICE_NAMES) == [(name,)])  # noqa: B023


def test_checkpoint_resumes_after_long_read(fast_checkpoints, database, path):
    devices = Store(database).devices
    devices.save_preferences("tablet", name="Ann")
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN").execute(DEVICE_NAMES).fetchall()
        devices.save_preferences("tablet", name="Bob")
        threading.Event().wait(0.2)
        assert query_file_copy(path, DEVICE_NAMES) != [("Bob",)]
    wait_until(lambda: query_file_copy(path, DEVICE_NAMES) == [("Bob",)])


def test_checkpoint_covers_other_writers(fast_checkpoints, database, path):
    with closing(sqlite3.connect(path, autocommit=True)) as other_writer:
        other_writer.execute("INSERT INTO devices (id, seen, name) VALUES ('tablet', 0, 'Ann')")
    wait_until(lambda: query_file_copy(path, DEVICE_NAMES) == [("Ann",)])


def test_close_checkpoints_despite_other_connections(database, path):
    with closing(sqlite3.connect(path)) as viewer:
        viewer.execute(DEVICE_NAMES).fetchall()
        Store(database).devices.save_preferences("tablet", name="Ann")
        database.close()
        assert query_file_copy(path, DEVICE_NAMES) == [("Ann",)]


def test_upgrade_keeps_copy_with_wal_contents(old_path):
    old_path.chmod(0o640)
    with closing(sqlite3.connect(old_path, autocommit=True)) as old_release:
        old_release.execute("INSERT INTO devices (id, seen) VALUES ('only in the WAL', 0)")
        expected_dump = list(old_release.iterdump())
        SQLite(old_path).close()
    assert {file.name for file in old_path.parent.iterdir()} == {old_path.name, BACKUP_NAME}
    assert stat.S_IMODE(old_path.with_name(BACKUP_NAME).stat().st_mode) == 0o640
    assert dump_database(old_path.with_name(BACKUP_NAME)) == expected_dump
    assert get_schema_version(old_path) == len(MIGRATIONS)


@pytest.mark.parametrize("arguments", [(), ("scores", "--json"), ("board", "clear", "--yes")], ids=str)
def test_upgrade_is_reported_once(data_directory, old_path, arguments):
    assert run_cli(data_directory, *arguments).stderr.count(str(data_directory / BACKUP_NAME)) == 1
    assert BACKUP_NAME not in run_cli(data_directory, *arguments).stderr


@pytest.mark.parametrize("arguments", [(), ("play", "hangman", "--name", "Kim")], ids=str)
def test_upgrade_is_reported_on_full_screen(data_directory, old_path, arguments):
    with PtyDriver(data_directory, *arguments) as terminal:
        assert BACKUP_NAME in "".join(terminal.wait_for_text("Ctrl-C quit").split())  # the path may wrap


def test_new_database_has_no_copy(data_directory, path):
    assert run_cli(data_directory, "scores").stderr == ""
    assert list(data_directory.iterdir()) == [path]


def test_upgrade_never_overwrites_copy(old_path):
    old_path.with_name(BACKUP_NAME).write_bytes(b"an earlier copy")
    with closing(SQLite(old_path)) as database:
        assert database.backup_path == old_path.with_name("word-arcade.format-3.2.db")
        assert get_schema_version(database.backup_path) == 3
    assert old_path.with_name(BACKUP_NAME).read_bytes() == b"an earlier copy"


def test_failing_migration_keeps_one_copy(old_path, monkeypatch):
    monkeypatch.setattr("wordarcade.storage.migrations.MIGRATIONS", [*MIGRATIONS, "DROP TABLE missing"])
    for _ in range(3):
        with pytest.raises(StoreError):
            SQLite(old_path)
    assert {file.name for file in old_path.parent.iterdir()} == {old_path.name, BACKUP_NAME}


def test_concurrent_upgrades_make_one_copy(old_path, monkeypatch):
    def open_database(_):
        with closing(SQLite(old_path, 0.3)) as database:
            return database.backup_path

    monkeypatch.setattr("os.fsync", lambda _: threading.Event().wait(0.5))  # the copy outlasts the usual busy timeout
    with ThreadPoolExecutor(3) as executor:
        backup_paths = list(executor.map(open_database, range(3)))
    assert list(filter(None, backup_paths)) == [old_path.with_name(BACKUP_NAME)]
    assert get_schema_version(old_path.with_name(BACKUP_NAME)) == 3


def test_no_upgrade_without_space_for_copy(data_directory, old_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    with closing(sqlite3.connect(old_path, autocommit=True)) as connection:
        connection.execute("INSERT INTO devices (id, seen) VALUES (?, 0)", ("x" * 500_000,))
    original_bytes = old_path.read_bytes()
    result = subprocess.run(
        [*PROGRAM, "scores"],
        env=build_environment(data_directory),
        preexec_fn=limit_file_size,
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "was not upgraded" in result.stderr
    assert list(data_directory.iterdir()) == [old_path]
    assert old_path.read_bytes() == original_bytes


@pytest.fixture
def symlink_path(path, tmp_path):
    path.parent.mkdir(exist_ok=True)
    (link := tmp_path / "link.db").symlink_to(path)
    return link


def test_symlinked_database_flushes_wal(path, symlink_path, monkeypatch):
    flushed_inodes = []
    with closing(SQLite(symlink_path)) as database:
        monkeypatch.setattr("os.fsync", lambda file: flushed_inodes.append(os.fstat(file).st_ino))
        win_rounds(store := Store(database), start_run(store))
        assert flushed_inodes == [Path(f"{path}-wal").stat().st_ino]


def test_symlinked_database_shares_sync_lock(database, symlink_path):
    with closing(SQLite(symlink_path)) as linked, database.try_sync_lock() as first, linked.try_sync_lock() as second:
        assert (first, second) == (True, False)


@pytest.mark.parametrize(
    ("error_number", "expected_calls"), [(0, ["F_FULLFSYNC"]), (errno.ENOTSUP, ["F_FULLFSYNC", "fsync"])]
)
def test_simulated_macos_uses_full_fsync(database, monkeypatch, error_number, expected_calls):
    def control_file(file, operation):
        calls.append({51: "F_FULLFSYNC"}[operation])
        if error_number:
            raise OSError(error_number, os.strerror(error_number))

    calls = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control_file)
    monkeypatch.setattr("os.fsync", lambda _: calls.append("fsync"))
    run = save_guess(store := Store(database), start_run(store), "z")
    assert calls == []
    win_rounds(store, run)
    assert calls == expected_calls


def test_sqlite_itself_uses_full_fsync(database):
    with database.transaction("write") as sql:
        assert sql.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_guess_after_checkpoint_needs_no_fsync(data_directory, path, tmp_path):
    """Restarting the WAL needs an fsync. It belongs in the checkpoint thread, which strace does not trace here."""
    log_path = tmp_path / "strace.log"
    strace = [
        require_program(shutil.which("strace"), "strace"),
        "-s",
        "999",
        "-e",
        "fsync,fdatasync,read,write",
        "-o",
        log_path,
    ]
    (tmp_path / "list.txt").write_text("cake\nbake")
    arguments = [*strace, *PROGRAM, "play", "hangman", "--name", "Ann", "--words", tmp_path / "list.txt"]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=build_environment(data_directory)
    ) as game:
        wait_until(lambda: path.exists() and query_file_copy(path, "SELECT 1 FROM rounds"))
        threading.Event().wait(0.5)
        game.communicate(b"z\n")
    log = log_path.read_text()
    assert "sync(" not in log[log.index('"z\\n"') : log.index("Wrong: Z")]
