"""A database of every schema version migrates without loss. `tools/save_databases.py` created their contents."""

import sqlite3
from contextlib import closing
from datetime import date

import psycopg
import pytest

from tests.support.drivers import ROOT, create_app_context, extract_room_code, start_browser_flow, start_terminal_flow
from tests.support.flows import assert_lines_shown
from tests.support.rooms import RoomFixture
from wordarcade.cli.bootstrap import create_sheet_synchronizer
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.sqlite import SQLite


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1), ids="format {}".format)
def schema_version(request):
    return request.param


@pytest.fixture(params=["sqlite", "postgres"])
def migrated_database(request, schema_version, tmp_path):
    script = (ROOT / "tests" / "saved" / f"format-{schema_version}.{request.param}.sql").read_text("utf-8")
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "saved.db")) as connection:
            connection.executescript(script)
        database = SQLite(tmp_path / "saved.db")
    else:
        with psycopg.connect(url := request.getfixturevalue("cluster").create_database()) as connection:
            connection.execute(script)
        database = Postgres(url)
    with closing(database):
        yield database


def test_leaderboards_and_statistics(migrated_database):
    assert_lines_shown(start_terminal_flow(migrated_database, "cake").send_answers("3"), "1. Far 70", "2. Kind 10")
    assert "Gone" not in "".join(start_terminal_flow(migrated_database, "cake").send_answers("3"))
    assert_lines_shown(start_terminal_flow(migrated_database).send_answers("3"), "1. Zoë 15")
    lines = start_terminal_flow(migrated_database).send_answers("5", "")
    assert_lines_shown(lines, "Daily: 2, best 2", "Streak: 2, best 2", "Best run: 15")
    assert_lines_shown(lines, "Two players: 1 won, 0 drawn, 0 lost", "Against the computer: 1 won, 0 drawn, 0 lost")
    assert "Verdict" in "".join(start_terminal_flow(migrated_database).send_answers("6", ""))


def test_open_runs_resume(migrated_database):
    driver = start_terminal_flow(migrated_database)
    assert "Hint: " in "".join(driver.send_answers("1", "Zoë", "2"))
    assert_lines_shown(driver.lines, "Points: 15")
    assert_lines_shown(driver.send_answers("/giveup"), "1. Zoë 15")
    assert_lines_shown(
        start_terminal_flow(migrated_database, "Straße").send_answers("1", "Zoë", "1"), "Word: _ _ _ _ ß _", "Misses: Q"
    )
    assert_lines_shown(
        start_terminal_flow(migrated_database, "Straße").send_answers("1", "Zoë", "1", "strasse"),
        "Points: 10",
        "3. Zoë 10",
    )
    assert_lines_shown(
        start_terminal_flow(migrated_database, "año", device="a browser").send_answers("1", "", "1", "a", "o"),
        "The word was AÑO.",
        "Points: 10",
    )


def test_duel_resumes(migrated_database):
    driver = start_terminal_flow(migrated_database)
    assert_lines_shown(
        driver.send_answers("1", "Zoë", "3", "2", ""), "Word Challenge (Bob guesses)", "LAMB: 1 matching, 1 in place"
    )
    assert "Zoë wins! Wins: Zoë 2, Bob 0." in "".join(driver.send_answers("lion", "cake", "cake"))


def test_practice_and_rooms_resume(migrated_database, schema_version):
    if schema_version >= 4:
        assert_lines_shown(
            start_terminal_flow(migrated_database, "rhythm").send_answers("1", "Zoë", "4", "", "rhythm"),
            "To work on: rhythm",
        )
        host = start_browser_flow(create_app_context(migrated_database), device="a host")
        host.send_answers("1", "", "5", "Your rooms", "1")
        assert_lines_shown(host.lines, "1. Eve: 1 of 3 done, 0 points")
        pupil = start_browser_flow(
            create_app_context(migrated_database), device="a pupil", resume_token=f"room:{extract_room_code(host)}"
        )
        lines = (
            pupil.send_answers("Eve") if schema_version >= 5 else pupil.lines
        )  # since format 5, the device has two members
        assert_lines_shown(lines, "Misses: Z")
    else:
        assert "Your rooms" not in "".join(
            start_browser_flow(create_app_context(migrated_database)).send_answers("1", "Ann", "5")
        )


def test_room_settings_are_migrated(migrated_database, schema_version):
    with migrated_database.transaction() as sql:
        query = "SELECT retention_days, shared_devices FROM rooms JOIN room_hosts ON room = code WHERE holder = ?"
        rooms = sql.execute(query, ("a host",)).fetchall()
        names = sql.execute("SELECT name FROM room_members WHERE device = 'a pupil' ORDER BY name").fetchall()
    expected = {4: ([(400, 0)], [("Eve",)]), 5: ([(400, 1)], [("Eve",), ("Max",)])}
    assert (rooms, names) == expected.get(min(schema_version, 5), ([], []))


def test_run_columns_are_backfilled(migrated_database, schema_version):
    query = """SELECT DISTINCT contest, discriminator, daily_date, opponent_name, practice_category, set_number
               FROM runs ORDER BY contest, daily_date"""
    with migrated_database.transaction() as sql:
        rows = sql.execute(query).fetchall()
        room_codes = sql.execute("SELECT DISTINCT room_code FROM runs WHERE room_code IS NOT NULL").fetchall()
        assert set(room_codes) == set(sql.execute("SELECT code FROM rooms").fetchall())
    since_format_4 = [("practice", "", None, None, "", None), ("room", "", None, None, None, 1)]
    assert rows == [
        ("computer", "", None, None, None, None),
        ("daily", "", "2027-01-01", None, None, None),
        ("daily", "", "2027-01-02", None, None, None),
        ("duel", "", None, "Bob", None, None),
        *(since_format_4 if schema_version >= 4 else []),
        ("solo", "", None, None, None, None),
    ]


def test_unrecorded_times_are_null(migrated_database, schema_version):
    with migrated_database.transaction() as sql:
        runs = sql.execute("SELECT points, started_at FROM runs").fetchall()
        rounds = sql.execute("SELECT won, finished_at FROM rounds").fetchall()
    assert all((started_at is None) == (schema_version < 6 and points > 0) for points, started_at in runs)
    assert all((finished_at is None) == (schema_version < 6 or won is None) for won, finished_at in rounds)


def test_daily_word_stays_finished(migrated_database):
    assert_lines_shown(
        start_terminal_flow(migrated_database, today=date(2027, 1, 2)).send_answers("4", "Zoë", "1"),
        "You have already played today's word. There is a new one tomorrow.",
    )
    assert_lines_shown(
        start_terminal_flow(migrated_database, today=date(2027, 1, 2)).send_answers("4", "Zoë"), "🔥 Streak: 2 days"
    )


@pytest.mark.parametrize("schema_version", range(7, len(MIGRATIONS) + 1))
def test_class_and_rally_resume(migrated_database):
    room = RoomFixture(migrated_database)
    (room.code,) = room.context.rooms.hosts.list_room_codes("host")
    assert sorted((row["word"], row["found"]) for row in room.export_results()) == [("cat", "yes"), ("lion", "no")]
    assert "It roars." in room.sign_in("Jo", "a new tablet").text
    assert "It roars." not in room.sign_in("Christopher").text
    (friend := start_browser_flow(room.context, device="a friend", resume_token="menu")).send_answers("R")
    assert friend.prompt.settings.quick
    assert_lines_shown(friend.lines, "Misses: Z")
    assert_lines_shown(friend.send_answers("otter"), "Score: Sam 10, Ida 0")


def test_sync_state_is_migrated(migrated_database, google):
    create_sheet_synchronizer(migrated_database).sync()
    assert sorted(row[:2] for row in google.book.tabs["word-arcade"].rows[1:]) == [["Kind", 10], ["Zoë", 15]]


@pytest.mark.parametrize("schema_version", [4, 5])
def test_saved_room_can_be_given_a_roster(migrated_database):
    room = RoomFixture(migrated_database)
    (room.code,) = room.context.rooms.hosts.list_room_codes("a pupil")[-1:]
    results = room.export_results()
    room.host = start_browser_flow(room.context, device="a host", resume_token=f"open:{room.code}")
    room.host.send_answers("Pupils", "Add pupils", "eve, Jo", "y")
    assert {"Eve", "Jo"} <= {pupil.name for pupil in room.list_pupils()}
    assert_lines_shown(room.sign_in("Eve", "a new tablet").lines, "Misses: Z")
    assert [row["word"] for row in room.export_results()] == [row["word"] for row in results] != []
