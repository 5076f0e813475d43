"""`backup`, `restore` and `status`."""

import gzip
import hashlib
import json
import re

import pytest

from tests.support.admin import SAVED_DIRECTORY, Installation
from tests.support.databases import run_pgbouncer
from tests.support.drivers import create_app_context, start_browser_flow
from tests.support.postgres import PASSWORD
from tests.support.rooms import RoomFixture
from tests.support.runs import find_entry, finish_run, start_run, win_rounds
from tests.support.sheets import get_sheet_rows, sync_store
from wordarcade.admin import backups
from wordarcade.admin.backup_file import BackupWriter
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.store import Store

OLD_SAMPLE_PATH = SAVED_DIRECTORY / "format-6.backup"
AWKWARD_TEXT = '\'); DROP TABLE runs; -- \\N \\. \t\r\n %s ? "日本" \U0001f600'


def fill_every_table(installation):
    """Add a row with awkward values to each table of the saved database, whatever its columns are."""
    values = {"TEXT": AWKWARD_TEXT, "INTEGER": -(2**31), "BIGINT": 2**63 - 1, "BYTEA": bytes(range(256))}
    with installation.load_dump(6).open_database() as database, installation.connect() as connection:
        tables = connection.require_schema().tables.values()
        with database.transaction("write") as sql:
            for table in tables:
                row = [values[column.sql_type] for column in table.columns]
                sql.execute(f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(row))})", row)


def edit_backup(old, new, *, updates_checksum=True):
    """Return the old sample with one replacement in its text."""
    *lines, trailer = gzip.decompress(OLD_SAMPLE_PATH.read_bytes()).splitlines(keepends=True)
    text = b"".join(lines)
    assert old in text
    text = text.replace(old, new, 1)
    new_trailer = b'{"sha256":"%s"}\n' % hashlib.sha256(text).hexdigest().encode()
    return gzip.compress(text + (new_trailer if updates_checksum else trailer))


def test_round_trip_is_equal_in_every_table(tmp_path, cluster, backup_path):
    fill_every_table(first := Installation(tmp_path / "first"))
    expected = first.read_tables()
    assert all(expected.values())
    with run_pgbouncer(cluster) as url:
        for source, target in (
            (first, middle := Installation(tmp_path, url)),
            (middle, Installation(tmp_path / "new")),
        ):
            source.require_success("backup", backup_path)
            target.require_success("restore", backup_path)
            assert target.read_tables() == expected


def test_restore_creates_every_index(installation):
    def list_indexes():
        query = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'"
        with installation.connect() as connection:
            return sorted(connection.execute(query if installation.url else "SELECT name FROM sqlite_master"))

    with installation.open_database():
        expected = list_indexes()
    installation.require_success("restore", OLD_SAMPLE_PATH)
    assert list_indexes() == expected


def test_cookies_pins_and_host_links_survive_a_move(tmp_path, cluster, backup_path):
    source, target = Installation(tmp_path / "source"), Installation(tmp_path, cluster.create_database())
    with source.open_database() as database:
        (room := RoomFixture(database)).open()
        room.import_roster("name\nAnn\nBob")
        key, pin = room.context.rooms.hosts.create_key(room.code), room.get_pin("Ann")
        (player := start_browser_flow(room.context, device="cookie")).send_answers("1", "Eve", "1", "q")
    source.require_success("backup", backup_path)
    target.require_success("restore", backup_path)
    with target.open_database() as database:
        room.context = create_app_context(database)
        assert start_browser_flow(room.context, device="cookie").prompt.resume_token == player.prompt.resume_token
        room.context.rooms.hosts.add_device(room.code, key, "new device")
        assert "Guess > " in room.open_page("tablet").send_answers("Ann", pin)


@pytest.mark.parametrize("schema_version", range(1, len(MIGRATIONS) + 1))
def test_backup_of_any_format_restores_as_a_migration(installation, schema_version, tmp_path, backup_path):
    """From format 6, the backup is the saved sample, which every later release must restore."""
    source = Installation(tmp_path / "source").load_dump(schema_version)
    content = source.path.read_bytes()
    source.require_success("backup", backup_path)
    assert json.loads(source.require_success("status", "--json"))["format"] == schema_version
    assert (source.path.read_bytes(), list(source.directory.iterdir())) == (content, [source.path])
    sample_path = SAVED_DIRECTORY / f"format-{schema_version}.backup"
    installation.require_success("restore", sample_path if schema_version >= 6 else backup_path)
    with source.open_database():
        assert installation.read_tables() == source.read_tables()


def test_backup_during_play_is_one_snapshot(installation, backup_path, monkeypatch):
    """A win is saved after each table is written, which would time out if the backup held a lock."""
    write_table = BackupWriter.write_table
    with installation.open_database() as database:
        runs = [win_rounds(store := Store(database), start_run(store))]
        expected = installation.read_tables()

        def write_table_and_play(*arguments):
            write_table(*arguments)
            runs.append(win_rounds(store, runs[-1]))

        monkeypatch.setattr(BackupWriter, "write_table", write_table_and_play)
        assert "1 player, 1 round, 0 rooms" in installation.require_success("backup", backup_path)
        assert find_entry(store.leaderboards, "ann").points > 100
        installation.require_success("restore", backup_path, "--yes")
        assert installation.read_tables() == expected


def test_restore_refuses_data_without_yes(installation):
    with installation.open_database() as database:
        finish_run(Store(database), "Ann", 10)
    expected = installation.read_tables()
    assert "--yes" in installation.require_failure("restore", OLD_SAMPLE_PATH, stdin_text="y\n")
    assert installation.read_tables() == expected


def test_restore_leaves_tables_of_other_programs(installation):
    installation.execute_script("CREATE TABLE customers (id INTEGER); INSERT INTO customers VALUES (1)")
    installation.require_failure("restore", OLD_SAMPLE_PATH)
    assert installation.run_command("restore", OLD_SAMPLE_PATH, "--yes").returncode == (0 if installation.url else 1)
    assert installation.read_tables()["customers"]


def test_bad_file_changes_nothing(installation, backup_path):
    sample = OLD_SAMPLE_PATH.read_bytes()
    *lines, _ = gzip.decompress(sample).splitlines(keepends=True)
    contents_by_message = {
        "not made by": [b"", b"name,points\n", gzip.compress(b"DROP TABLE runs;\n"), b"SQLite format 3\0"],
        "newer": [edit_backup(b'backup":1', b'backup":2'), edit_backup(b'version":6', b'version":999')],
        "damaged": [
            *(sample[:length] for length in (len(sample) // 2, -9, -1)),
            sample[:1000] + bytes([sample[1000] ^ 1]) + sample[1001:],
            sample + sample,
            gzip.compress(b"".join(lines)),
            edit_backup(b"Far", b"Fur", updates_checksum=False),
            edit_backup(b'version":6', b'version":-1'),
            edit_backup(b'"table":"rounds"', b'"table":"rounds; DROP TABLE runs"'),
            edit_backup(b'"secret"', b'"secret) VALUES (1); --"'),
            edit_backup(b'"Far",70', b'"Far","70"'),
            edit_backup(b'"Far",70', b'"Far",null'),
            edit_backup(b'"Far",70', b'"Far",%d' % 10**19),
            edit_backup(b'"Far",70', b'"Far"'),
            edit_backup(lines[2], lines[2] * 2),
        ],
    }
    backup_path.write_bytes(sample[:-1])
    installation.require_failure("restore", backup_path)
    assert not installation.directory.exists()
    with installation.open_database() as database:
        finish_run(Store(database), "Ann", 10)
    expected = installation.read_tables()
    for message, contents in contents_by_message.items():
        for content in contents:
            backup_path.write_bytes(content)
            assert message in installation.require_failure("restore", backup_path, "--yes")
    for path in (backup_path.parent, backup_path.with_name("missing")):
        assert "cannot be read" in installation.require_failure("restore", path, "--yes")
    assert installation.read_tables() == expected


def test_interruption_changes_nothing(installation, backup_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    installation.load_dump(5).require_success("backup", backup_path)
    expected = installation.read_tables(), backup_path.read_bytes()
    monkeypatch.setattr(backups, "count_contents", interrupt)  # the last step before a restore commits
    monkeypatch.setattr(BackupWriter, "write_table", lambda _, table, rows: interrupt(next(rows)))
    assert installation.run_command("restore", OLD_SAMPLE_PATH, "--yes").returncode == 130
    assert installation.run_command("backup", backup_path).returncode == 130
    assert (installation.read_tables(), backup_path.read_bytes()) == expected
    assert not list(backup_path.parent.glob("*.partial"))


def test_backup_is_private_and_replaces_only_a_backup(data_directory, backup_path, tmp_path):
    installation = Installation(data_directory).load_dump(6)
    backup_path.write_bytes(OLD_SAMPLE_PATH.read_bytes())
    backup_path.chmod(0o644)
    installation.require_success("backup", backup_path)
    assert backup_path.stat().st_mode & 0o777 == 0o600
    (tmp_path / "link").symlink_to(installation.path)
    (tmp_path / "words.txt").write_text("cat")
    content = installation.path.read_bytes()
    for name in ("home/word-arcade.db", "home/word-arcade.db-wal", "link", "words.txt", "home", "missing/file"):
        assert name in installation.require_failure("backup", tmp_path / name)
    assert (installation.path.read_bytes(), list(data_directory.iterdir())) == (content, [installation.path])


def test_backup_on_a_dyno_says_how_to_keep_it(tmp_path, cluster, backup_path):
    installation = Installation(tmp_path, cluster.create_database()).load_dump(6)
    assert "heroku config:get" in installation.run_command("backup", backup_path, DYNO="run.1").stderr
    assert "no DATABASE_URL" in Installation(tmp_path).require_failure("backup", backup_path, DYNO="run.1")


def test_open_session_continues_after_restore(installation, backup_path):
    with installation.open_database() as database:
        (room := RoomFixture(database)).open()
        (player := start_browser_flow(room.context, device="tab")).send_answers("1", "Ann", "1", "?")
        installation.require_success("backup", backup_path)
        saved_token = player.prompt.resume_token
        player.send_answers("q")
        installation.require_success("restore", backup_path, "--yes")
        player.send_answers("z")
        assert player.prompt.resume_token == saved_token


@pytest.mark.parametrize("later_round_count", [0, 2])
def test_restore_adds_no_rows_to_the_sheet(installation, backup_path, google, later_round_count):
    with installation.open_database() as database:
        run = win_rounds(store := Store(database), start_run(store))
        installation.require_success("backup", backup_path)
        win_rounds(store, run, later_round_count)
        sync_store(store)
        rows = list(get_sheet_rows(google))
        installation.require_success("restore", backup_path, "--yes")
        sync_store(store)
        sync_store(store)
        assert get_sheet_rows(google) == rows
        assert find_entry(store.leaderboards, "ann").points == 10 + 10 * later_round_count


def test_status_reports_counts(installation):
    status = json.loads(installation.load_dump(6).require_success("status", "--json"))
    assert status.pop("size_bytes") > 100_000
    kind = "postgresql" if installation.url else "sqlite"
    assert status == {"kind": kind, "format": 6, "players": 5, "rounds": 19, "rooms": 1}
    output = installation.require_success("status")
    assert re.search("Format: 6, which the next start upgrades.*Players: 5\nRounds: 19\nRooms: 1", output, re.DOTALL)
    assert PASSWORD not in output


def test_commands_create_no_database(installation, backup_path):
    for arguments in (["status"], ["backup", backup_path], ["erase", "Ann", "--yes"]):
        installation.require_failure(*arguments)
    assert not list(backup_path.parent.iterdir())
    assert not installation.url or not installation.read_tables()


def test_newer_database_is_refused(installation, backup_path):
    installation.load_dump(6).execute_script("INSERT INTO word_arcade VALUES (999)")
    for arguments in (["status"], ["backup", backup_path], ["restore", OLD_SAMPLE_PATH, "--yes"]):
        assert "newer" in installation.require_failure(*arguments)


def test_connection_error_omits_the_url(tmp_path, cluster):
    for url in (cluster.create_database() + "missing", f"not a URL {PASSWORD}"):
        assert PASSWORD not in Installation(tmp_path, url).require_failure("status")


def test_malformed_database_url_is_explained(data_directory):
    assert "the URL's host" in Installation(data_directory, "nonsense").require_failure("status")


def test_backup_names_its_database(installation, backup_path):
    first_line = installation.load_dump(6).require_success("backup", backup_path).splitlines()[0]
    assert first_line == installation.require_success("status").splitlines()[0]
