"""Play every mode, and save a dump of each back end and a backup in `tests/saved`: `make saved`."""

import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from tests.support import postgres
from tests.support.drivers import ROOT, create_app_context, extract_room_code, start_browser_flow, start_terminal_flow
from tests.support.fake_google import FakeGoogle
from tests.support.rooms import RoomFixture, play_all_words
from wordarcade.admin.backups import write_backup
from wordarcade.admin.sqlite import connect_to_sqlite
from wordarcade.cli.bootstrap import create_sheet_synchronizer
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.sqlite import SQLite


def populate_database(database, directory):
    def get_secret():
        with database.transaction() as sql:
            return sql.execute("SELECT secret FROM rounds WHERE guesser = 'zoë' ORDER BY turn DESC").fetchone()[0]

    for name in ("Gone", "Rude"):
        start_terminal_flow(database, "cake", today=date(2027, 1, 1)).send_answers("1", name, "1", "cake")
    with FakeGoogle(directory) as google:
        os.environ.update(google.env)
        create_sheet_synchronizer(database).sync()
        rows = google.book.tabs["word-arcade"].rows
        del rows[1]
        rows[1][0] = "Kind"
        rows.append(["Far", 70, "hangman", "normal", "own", "2026-12-01 10:00:00", "r" + "0" * 22])
        create_sheet_synchronizer(database).sync()
    for day in (1, 2):
        (game := start_terminal_flow(database, today=date(2027, 1, day))).send_answers("4", "Zoë", "1")
        game.send_answers(get_secret())
    game.send_answers("1", "", "2", "?")
    game.send_answers(get_secret(), "y")
    game.send_answers(get_secret(), "y", "?", "/menu")
    game.send_answers(
        "1", "", "3", "2", "Bob", "4", "jazz", "lake", "jazz", "frog", "frog", "y", "lion", "lamb", "/menu"
    )
    game.send_answers("1", "", "3", "3", "5", "jazzy", "")
    game.send_answers(get_secret(), "n")
    start_terminal_flow(database, "Straße").send_answers("1", "Zoë", "1", "ß", "q")
    start_terminal_flow(database, "año", device="a browser", language="en").send_answers("1", "Eve", "1", "n")
    start_terminal_flow(database, "rhythm").send_answers("1", "Zoë", "4", "", "rythm", "")
    host = start_browser_flow(create_app_context(database), device="a host")
    host.send_answers("1", "Host", "5", "2", "año, niña, caña", "1")
    join_room(database, extract_room_code(host)).send_answers("Eve", "/giveup", "", "z")
    host.send_answers("Devices", "Allow shared devices")
    join_room(database, extract_room_code(host)).send_answers("/name", "Max", "/giveup")
    populate_class(database)
    populate_rally(database)


def populate_class(database):
    """Leave Jo at the start of a second set, with a missed word of the first that is due to return."""
    (room := RoomFixture(database)).open(
        "word,hint,group\ncat,It purrs.,\nlion,It roars.,Red\ntiger,It has stripes.,Blue"
    )
    room.import_roster("name,group\nJo,Red\nChristopher,Blue")
    play_all_words(room.sign_in("Jo"), lion=["/giveup"])
    room.deliver_update(room.host)
    room.host.send_answers("New words", "My words", "duck, friend", "Practice")


def populate_rally(database):
    (setter := start_browser_flow(create_app_context(database), device="a setter")).send_answers(
        "1", "Ida", "5", "Rally"
    )
    setter.send_answers("otter", "It swims.", "Hangman")
    token = f"open:{extract_room_code(setter)}"
    start_browser_flow(create_app_context(database), device="a friend", resume_token=token).send_answers(
        "Sam", "z", "/quick"
    )


def join_room(database, code):
    return start_browser_flow(create_app_context(database), device="a pupil", resume_token=f"room:{code}")


def main(directory):
    dump_path = ROOT / "tests" / "saved" / f"format-{len(MIGRATIONS)}"
    with closing(SQLite(directory / "word-arcade.db")) as database:
        populate_database(database, directory)
    with closing(sqlite3.connect(directory / "word-arcade.db")) as connection:
        dump_path.with_suffix(".sqlite.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
    with connect_to_sqlite(directory / "word-arcade.db") as connection:
        write_backup(connection, dump_path.with_suffix(".backup"))
    with postgres.PostgresCluster() as cluster:
        with closing(Postgres(url := cluster.create_database())) as database:
            populate_database(database, directory)
        dump = subprocess.check_output(
            [postgres.find_program_directory() / "pg_dump", "--inserts", "--no-owner", url], text=True
        )
    statements = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\", "SET", "SELECT"))]
    dump_path.with_suffix(".postgres.sql").write_text("\n".join(statements) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory))
