"""A host's operations on the roster of one room."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from wordarcade.core.names import get_name_key, get_visual_name_key
from wordarcade.rooms.errors import MemberNotFoundError, RoomFullError
from wordarcade.rooms.models import (
    LONG_PIN_LENGTH,
    MAX_MEMBERS,
    PIN_LENGTH,
    Member,
    Pupil,
    Room,
    RosterEntry,
    sort_by_name,
)
from wordarcade.rooms.repository.members import insert_member, select_members
from wordarcade.rooms.repository.merging import count_shared_sets, merge_members
from wordarcade.rooms.repository.rooms import increment_room_version, lock_room
from wordarcade.rooms.word_set import LIST_RETENTION_DAYS
from wordarcade.storage.database import Database, Transaction, retry_on_conflict

_MIN_PIN = 10 ** (PIN_LENGTH - 1)  # a spreadsheet would drop a leading zero
_SET_GROUP_SQL = "UPDATE room_members SET group_name = ? WHERE room = ? AND id = ?"


class RosterChanges(NamedTuple):
    """The effect of importing a roster, which never removes a member."""

    added: Sequence[RosterEntry]
    regrouped: Sequence[Member]  # with their new groups
    unlisted: Sequence[Member]  # who are in the room and not among the entries


def compare_roster(members: Sequence[Member], entries: Sequence[RosterEntry]) -> RosterChanges:
    """Match `entries` to `members` by name. Raise `RoomFullError` if together they exceed `MAX_MEMBERS`."""
    unlisted = {get_visual_name_key(member.name): member for member in members}
    added, regrouped = [], []
    for entry in entries:
        if not (member := unlisted.pop(get_visual_name_key(entry.name), None)):
            added.append(entry)
        elif entry.group is not None and entry.group != member.group:
            regrouped.append(member._replace(group=entry.group))
    if len(members) + len(added) > MAX_MEMBERS:
        raise RoomFullError(MAX_MEMBERS)
    return RosterChanges(added, regrouped, sort_by_name(unlisted.values()))


class Roster:
    """Part of `HostedRoom`. A write raises `RoomDeletedError` if the room no longer exists."""

    def __init__(self, database: Database, code: str) -> None:
        self._database = database
        self._code = code

    def list_pupils(self) -> list[Pupil]:
        """Return the pupils, sorted by name. A room without a roster has none."""
        query = "SELECT id, name, group_name, pin, long_pin FROM room_members WHERE room = ? AND pin <> ''"
        with self._database.transaction() as sql:
            pupils = [Pupil(*row) for row in sql.execute(query, (self._code,)).fetchall()]
        return sorted(pupils, key=lambda pupil: get_name_key(pupil.name))

    @retry_on_conflict
    def import_entries(self, entries: Sequence[RosterEntry]) -> RosterChanges:
        """Make the room's members and `entries` its roster, and give a PIN to each who has none.

        A group room's first roster hides its ranks, and keeps it through a school holiday. Raise `RoomFullError`.
        """
        code = self._code
        with self._database.transaction("write", durable=True) as sql:
            room = lock_room(sql, code)
            if not room.has_roster:
                update = (
                    "UPDATE rooms SET has_roster = 1, locked = 0, shows_ranks = ?, retention_days = ? WHERE code = ?"
                )
                sql.execute(update, (int(room.is_duel), LIST_RETENTION_DAYS, code))
            changes = compare_roster(select_members(sql, code), entries)
            groups = [(member.group, code, member.id) for member in changes.regrouped]
            first_set = _select_first_set(sql, room)
            for name, group in changes.added:
                groups.append((group or "", code, insert_member(sql, code, name, "", room.version, first_set).id))
            sql.executemany(_SET_GROUP_SQL, groups)
            pin_by_member_id = _select_pins(sql, code)
            used_pins = set(pin_by_member_id.values())
            pins = [(*_generate_pins(used_pins), code, id_) for id_, pin in pin_by_member_id.items() if not pin]
            sql.executemany("UPDATE room_members SET pin = ?, long_pin = ? WHERE room = ? AND id = ?", pins)
        return changes

    @retry_on_conflict
    def replace_pin(self, member: Member) -> None:
        """Give a pupil a new PIN and long PIN, and sign them out. Raise `MemberNotFoundError`."""
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, self._code)
            pins = _generate_pins(set(_select_pins(sql, self._code).values()))
            update = """UPDATE room_members SET pin = ?, long_pin = ?, pin_limited_at = '', device = ''
                        WHERE room = ? AND id = ? AND pin <> '' """
            if not sql.execute(update, (*pins, self._code, member.id)).rowcount:
                raise MemberNotFoundError

    def set_group(self, member: Member, group: str) -> None:
        self._update(_SET_GROUP_SQL, group, self._code, member.id)

    def set_title(self, title: str) -> None:
        self._update("UPDATE rooms SET title = ? WHERE code = ?", title, self._code)

    def set_shows_ranks(self, *, enabled: bool) -> None:
        self._update("UPDATE rooms SET shows_ranks = ? WHERE code = ?", int(enabled), self._code)

    def count_shared_sets(self, first: Member, second: Member) -> int:
        """Return the number of word sets in which both members have made a move."""
        with self._database.transaction() as sql:
            return count_shared_sets(sql, self._code, first.id, second.id)

    @retry_on_conflict
    def merge_members(self, kept: Member, duplicate: Member) -> None:
        """Move the results of `duplicate` to `kept`, and delete `duplicate`. Raise `MemberNotFoundError`."""
        with self._database.transaction("write", durable=True) as sql:
            merge_members(sql, lock_room(sql, self._code), kept.id, duplicate.id)

    @retry_on_conflict
    def _update(self, statement: str, *values: str | int) -> None:
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, self._code)
            sql.execute(statement, values)


def _select_first_set(sql: Transaction, room: Room) -> int:
    """Return the first set for which a new pupil counts as absent: not one that the class has begun without them."""
    query = "SELECT 1 FROM room_scores WHERE room = ? AND set_number = ? LIMIT 1"
    return room.set_number + bool(sql.execute(query, (room.code, room.set_number)).fetchone())


def _select_pins(sql: Transaction, code: str) -> dict[str, str]:
    return dict(sql.execute("SELECT id, pin FROM room_members WHERE room = ?", (code,)).fetchall())


def _generate_pins(used_pins: set[str]) -> tuple[str, str]:
    """Return a PIN and a long PIN. The PIN is new to `used_pins`, so that a tap on the wrong name is rejected."""
    while (pin := str(_MIN_PIN + secrets.randbelow(9 * _MIN_PIN))) in used_pins:
        pass
    used_pins.add(pin)
    return pin, f"{secrets.randbelow(10**LONG_PIN_LENGTH):0{LONG_PIN_LENGTH}}"
