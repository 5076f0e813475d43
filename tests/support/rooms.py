"""A room with a host and members, driven as flows."""

import csv
import io
from contextlib import closing
from datetime import datetime, timedelta

from tests.support.drivers import create_app_context, extract_room_code, start_browser_flow
from wordarcade.i18n import gettext
from wordarcade.rooms.export import generate_csv
from wordarcade.rooms.repository.roster import Roster
from wordarcade.rooms.screens.waiting import build_waiting_option
from wordarcade.storage.sqlite import SQLite
from wordarcade.ui.flow import ROOM_UPDATED

PLAY_TOGETHER = "1", "Host", "5"
ROOM_WORD_LIST = "word,hint\ncat,It purrs.\nlion,It roars.\ntiger,It has stripes."
WORD_BY_LENGTH = {3: "cat", 4: "lion", 5: "tiger"}
TIME_COLUMNS = (
    *(("rooms", "changed"), ("room_members", "confirmed_at"), ("room_scores", "moved")),
    *(("room_sets", name) for name in ("created_at", "starts_at", "ends_at")),
)


class RoomFixture:
    """One room in `database`. `open` returns the host's driver, and `join` a member's."""

    def __init__(self, database):
        self.context = create_app_context(database)

    def open(self, words=ROOM_WORD_LIST, game="Hangman"):
        self.host = start_browser_flow(self.context, device="host")
        self.host.send_answers(*PLAY_TOGETHER, "My words")
        self.context.rooms.uploads.save("host", words.encode())
        self.host.send_answers("/upload", game)
        self.code = extract_room_code(self.host)
        return self.host

    def join(self, name, device=None):
        member = start_browser_flow(self.context, device=device or name, resume_token=f"room:{self.code}")
        member.send_answers(*([name] if member.prompt.text == "Name" else []))
        return member

    def import_roster(self, text):
        """Paste `text` at the host's screen, and return there."""
        self.context.rooms.uploads.save("host", text.encode())
        self.deliver_update(self.host)
        return self.host.send_answers("Pupils", "Add pupils", "/upload", "y", "Back")

    def list_pupils(self):
        return Roster(self.context.store.database, self.code).list_pupils()

    def get_pin(self, name):
        return next(pupil.pin for pupil in self.list_pupils() if pupil.name == name)

    def open_page(self, device, resume_token=None):
        """Return the driver of a page that opens the room's link, or reconnects at `resume_token`."""
        token = resume_token or f"open:{self.code}"
        return start_browser_flow(self.context, device=device, resume_token=token, is_page=True)

    def sign_in(self, name, device=None):
        (pupil := self.open_page(device or name)).send_answers(name, self.get_pin(name))
        return pupil

    def deliver_update(self, driver):
        """Refresh the screen of `driver`, as the server does when the room changes."""
        self.context.rooms.snapshots.poll_versions([self.code])
        return driver.send_answers(ROOM_UPDATED)

    def export_results(self):
        return list(csv.DictReader(io.StringIO("".join(generate_csv(self.context.rooms, self.code)))))

    def count_rows(self, table):
        with self.context.store.database.transaction() as sql:
            return sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def get_current_word(member):
    prefix = gettext("Word: {letters}", letters="")
    letters = next(line.removeprefix(prefix) for line in member.lines if line.startswith(prefix))
    return WORD_BY_LENGTH[len(letters.split())]


def play_all_words(member, **answers_before):
    """Guess every word, each after its `answers_before`, and return the words in the order played."""
    order = []
    while member.prompt.text == gettext("Guess"):
        order.append(word := get_current_word(member))
        member.send_answers(*answers_before.get(word, ()))
        member.send_answers(*([word] if member.prompt.text == gettext("Guess") else []), "")
    return order


def list_waiting_rooms(context, device):
    """Return the label and the detail of each room that the menu offers to `device`."""
    options = map(build_waiting_option, context.rooms.waiting.list_by_device(device))
    return [(option.label, option.detail) for option in options]


def advance_room_time(database, **duration):
    """Move the stored times of all rooms back by `duration`, as if it had passed."""
    with database.transaction("write") as sql:
        for table, column in TIME_COLUMNS:
            for (timestamp,) in sql.execute(f"SELECT {column} FROM {table} WHERE {column} <> '' ORDER BY 1").fetchall():
                earlier = (datetime.fromisoformat(timestamp) - timedelta(**duration)).isoformat(" ", "microseconds")
                sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (earlier, timestamp))
        sql.execute("UPDATE rooms SET version = version + 1")


def advance_server_time(data_directory, **duration):
    """Call `advance_room_time` on the SQLite file of a running server."""
    with closing(SQLite(data_directory / "word-arcade.db")) as database:
        advance_room_time(database, **duration)
