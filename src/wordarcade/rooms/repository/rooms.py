"""Rooms, their word sets and their settings."""

import json
from datetime import date, timedelta
from random import SystemRandom
from typing import Literal

from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.clock import RaceClock, schedule_race
from wordarcade.rooms.codes import generate_room_code
from wordarcade.rooms.errors import RoomDeletedError
from wordarcade.rooms.models import Room, RoomKind, WordSet
from wordarcade.rooms.set_errors import WordSetDeletedError
from wordarcade.storage.database import Database, Transaction, retry_on_conflict
from wordarcade.storage.timestamps import format_utc_timestamp


class RoomRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    @retry_on_conflict
    def create(self, word_set: WordSet, host_device: str, *, allows_shared_devices: bool = False) -> str:
        """Create a group room or a duel, and return its code."""
        kind = RoomKind.DUEL if word_set.duel_word_length else RoomKind.GROUP
        with self._database.transaction("write", durable=True) as sql:
            code = insert_room(sql, kind, allows_shared_devices=allows_shared_devices)
            insert_word_set(sql, code, word_set)
            sql.execute("INSERT INTO room_hosts VALUES (?, ?)", (host_device, code))
        return code

    @retry_on_conflict
    def add_word_set(self, code: str, word_set: WordSet) -> None:
        """Make `word_set` the current set. The members and the results of earlier sets are kept."""
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, code)
            insert_word_set(sql, code, word_set)

    @retry_on_conflict
    def start_race(self, room: Room) -> None:
        """Begin the countdown of the word set of `room`, unless it has already begun."""
        update = "UPDATE room_sets SET starts_at = ?, ends_at = ? WHERE room = ? AND number = ? AND starts_at IS NULL"
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, room.code)
            sql.execute(update, (*schedule_race(room.word_set.minutes), room.code, room.set_number))

    @retry_on_conflict
    def end_race(self, room: Room) -> None:
        """Move the end of the race to now, unless it has passed."""
        update = "UPDATE room_sets SET ends_at = ? WHERE room = ? AND number = ? AND ends_at > ?"
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, room.code)
            now = format_utc_timestamp()
            sql.execute(update, (now, room.code, room.set_number, now))

    @retry_on_conflict
    def set_flag(self, code: str, column: Literal["locked", "shared_devices"], *, enabled: bool) -> None:
        with self._database.transaction("write") as sql:
            increment_room_version(sql, code)
            sql.execute(f"UPDATE rooms SET {column} = ? WHERE code = ?", (int(enabled), code))

    def record_host_visit(self, code: str) -> None:
        """Restart the room's retention period. A second visit on one day changes no date, and so writes nothing."""
        now = format_utc_timestamp()
        with self._database.transaction("write") as sql:
            update = "UPDATE rooms SET version = version + 1, changed = ? WHERE code = ? AND changed < ?"
            sql.execute(update, (now, code, now[:10]))


def insert_room(sql: Transaction, kind: RoomKind, *, allows_shared_devices: bool = False) -> str:
    """Insert a room without a word set, and return its code, which is not that of a room that is being purged."""
    insert = """INSERT INTO rooms (code, kind, set_number, locked, version, changed, shared_devices, retention_days)
                SELECT ?, ?, 0, 0, 0, ?, ?, 0 WHERE NOT EXISTS (SELECT 1 FROM deleted_rooms WHERE code = ?)
                ON CONFLICT DO NOTHING"""
    while True:
        code = generate_room_code(SystemRandom())
        if sql.execute(insert, (code, kind.value, format_utc_timestamp(), int(allows_shared_devices), code)).rowcount:
            return code


def insert_word_set(sql: Transaction, code: str, word_set: WordSet, setter_id: str | None = None) -> None:
    """Make `word_set` the current set of a room whose row is locked. The retention period never shrinks."""
    sql.execute("UPDATE rooms SET set_number = set_number + 1 WHERE code = ?", (code,))
    update = "UPDATE rooms SET retention_days = ? WHERE code = ? AND retention_days < ?"
    sql.execute(update, (word_set.retention_days, code, word_set.retention_days))
    insert = """INSERT INTO room_sets (room, number, words, word_count, has_groups, setter, created_at)
                SELECT code, set_number, ?, ?, ?, ?, ? FROM rooms WHERE code = ?"""
    sql.execute(insert, (*_build_word_columns(word_set), setter_id, format_utc_timestamp(), code))


def update_word_set(sql: Transaction, code: str, set_number: int, word_set: WordSet) -> None:
    """Replace a set of a room whose row is locked, and increment its revision."""
    update = """UPDATE room_sets SET words = ?, word_count = ?, has_groups = ?, revision = revision + 1
                WHERE room = ? AND number = ?"""
    sql.execute(update, (*_build_word_columns(word_set), code, set_number))


def _build_word_columns(word_set: WordSet) -> tuple[str, int, int]:
    return encode_word_set(word_set), len(word_set.secrets), int(word_set.has_groups)


def increment_room_version(sql: Transaction, code: str) -> None:
    """Lock the room's row and increment its version, or raise `RoomDeletedError`.

    Every change except a move begins with this, so that changes are serialized and subscribers are notified.
    """
    update = "UPDATE rooms SET version = version + 1, changed = ? WHERE code = ?"
    if not sql.execute(update, (format_utc_timestamp(), code)).rowcount:
        raise RoomDeletedError


def lock_room(sql: Transaction, code: str, cached: Room | None = None) -> Room:
    """Call `increment_room_version`, and return the room. See `select_room` for `cached`."""
    increment_room_version(sql, code)
    if not (room := select_room(sql, code, cached)):
        raise RoomDeletedError
    return room


def lock_members(sql: Transaction, code: str) -> None:
    """Block the creation of runs until the transaction ends. The room's row must be locked."""
    sql.execute("UPDATE room_members SET joined = joined WHERE room = ?", (code,))


def select_room(sql: Transaction, code: str, cached: Room | None = None) -> Room | None:
    """Return the room, or None. The word set of `cached` is reused if it is still the current one."""
    query = """SELECT kind, set_number, locked, version, shared_devices, changed, retention_days,
                      title, has_roster, shows_ranks, setter, starts_at, ends_at, revision
               FROM rooms JOIN room_sets ON room = code AND number = set_number WHERE code = ?"""
    if not (row := sql.execute(query, (code,)).fetchone()):
        return None
    kind, set_number, locked, version, shared_devices, changed, retention_days = row[:7]
    title, has_roster, shows_ranks, setter_id, starts_at, ends_at, revision = row[7:]
    if cached and (cached.set_number, cached.word_set.revision) == (set_number, revision):
        word_set = cached.word_set
    else:
        word_set = select_word_set(sql, code, set_number)
    return Room(
        code=code,
        kind=RoomKind(kind),
        set_number=set_number,
        word_set=word_set,
        is_locked=bool(locked),
        version=version,
        allows_shared_devices=bool(shared_devices),
        deletion_date=date.fromisoformat(changed[:10]) + timedelta(retention_days),
        setter_id=setter_id,
        clock=RaceClock(starts_at, ends_at) if word_set.minutes else None,
        title=title,
        has_roster=bool(has_roster),
        shows_ranks=bool(shows_ranks),
    )


def select_word_set(sql: Transaction, code: str, set_number: int) -> WordSet:
    """Raise `WordSetDeletedError` if the set, or the whole room, has been deleted."""
    query = "SELECT words, revision FROM room_sets WHERE room = ? AND number = ?"
    if not (row := sql.execute(query, (code, set_number)).fetchone()):
        raise WordSetDeletedError
    return decode_word_set(*row)


def select_word_sets(sql: Transaction, code: str) -> dict[int, WordSet]:
    """Return all sets by number, oldest first. A deleted set leaves a gap in the numbers."""
    rows = sql.execute("SELECT number, words, revision FROM room_sets WHERE room = ? ORDER BY number", (code,))
    return {number: decode_word_set(words, revision) for number, words, revision in rows.fetchall()}


def encode_word_set(word_set: WordSet) -> str:
    """Return the JSON for `room_sets.words`."""
    return json.dumps(
        {
            "game": word_set.game,
            "difficulty": word_set.difficulty,
            "secrets": [
                [secret.text, secret.hint, secret.category, secret.alternatives, secret.groups]
                for secret in word_set.secrets
            ],
            "language": word_set.language,
            "own": word_set.is_custom,
            "duel_length": word_set.duel_word_length,
            "minutes": word_set.minutes,
            "title": word_set.title,
            "date": word_set.date and word_set.date.isoformat(),
            "ignores_accents": word_set.ignores_accents,
        }
    )


def decode_word_set(text: str, revision: int = 0) -> WordSet:
    """Parse `room_sets.words`. An entry has alternatives since format 5; groups and the optional keys came with 7."""
    stored = json.loads(text)
    return WordSet(
        game=stored["game"],
        difficulty=stored["difficulty"],
        secrets=[
            WordEntry(word, hint, category, *map(tuple, rest)) for word, hint, category, *rest in stored["secrets"]
        ],
        language=stored["language"],
        is_custom=stored["own"],
        duel_word_length=stored["duel_length"],
        minutes=stored.get("minutes", 0),
        title=stored.get("title", ""),
        date=date.fromisoformat(stored["date"]) if stored.get("date") else None,
        ignores_accents=stored.get("ignores_accents", False),
        revision=revision,
    )
