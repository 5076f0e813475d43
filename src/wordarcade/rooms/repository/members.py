"""The members of a room."""

import secrets
from functools import partial

from wordarcade.core.names import get_visual_name_key
from wordarcade.rooms.errors import (
    DeviceFullError,
    DeviceInUseError,
    MemberDeletedError,
    NameTakenError,
    RenameConflictError,
    RoomFullError,
    RoomLockedError,
    RosterRequiredError,
)
from wordarcade.rooms.models import MAX_MEMBERS_PER_DEVICE, Member, Room
from wordarcade.rooms.repository.rooms import increment_room_version, insert_word_set, lock_room, select_room
from wordarcade.storage.database import Database, Transaction, retry_on_conflict
from wordarcade.storage.timestamps import format_utc_timestamp

_SELECT_SQL = "SELECT id, name, device, joined, group_name, first_set, confirmed_set FROM room_members WHERE room = ?"


class MemberRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_by_device(self, code: str, device: str) -> list[Member]:
        """Return the members that are linked to `device`, in the order in which they joined."""
        with self._database.transaction() as sql:
            return _select_device_members(sql, code, device)

    @retry_on_conflict
    def join(self, cached_room: Room, device: str, name: str) -> Member:
        """Return the member called `name`: already on `device`, unlinked, or new. Raise `RoomError`."""
        code = cached_room.code
        with self._database.transaction("write") as sql:
            room = lock_room(sql, code, cached_room)
            if room.has_roster:
                raise RosterRequiredError
            member = _find_member_by_name(sql, code, name)
            if member and member.device not in ("", device):
                raise NameTakenError
            if not member or not member.device:
                _check_device_limit(room, _select_device_members(sql, code, device))
            if not member:
                _check_can_admit(sql, room)
                return insert_member(sql, code, name, device, room.version, room.set_number)
            link_member(sql, code, member.id, device, room.set_number)
            return member._replace(device=device, joined_version=room.version, confirmed_set=room.set_number)

    @retry_on_conflict
    def confirm(self, room: Room, member: Member) -> None:
        """Record that the player of the word set of `room` is `member`, unless they have moved to another device."""
        update = "UPDATE room_members SET confirmed_set = ?, confirmed_at = ? WHERE room = ? AND id = ? AND device = ?"
        with self._database.transaction("write") as sql:
            increment_room_version(sql, room.code)
            sql.execute(update, (room.set_number, format_utc_timestamp(), room.code, member.id, member.device))

    @retry_on_conflict
    def rename(self, code: str, member_id: str, name: str) -> None:
        with self._database.transaction("write") as sql:
            increment_room_version(sql, code)
            if (existing := _find_member_by_name(sql, code, name)) and existing.id != member_id:
                raise RenameConflictError
            update = "UPDATE room_members SET name = ?, name_key = ? WHERE room = ? AND id = ?"
            sql.execute(update, (name, get_visual_name_key(name), code, member_id))

    @retry_on_conflict
    def unlink_device(self, code: str, member_id: str) -> None:
        """Let the next device that joins with the member's name continue as that member."""
        with self._database.transaction("write") as sql:
            increment_room_version(sql, code)
            sql.execute("UPDATE room_members SET device = '' WHERE room = ? AND id = ?", (code, member_id))

    @retry_on_conflict
    def decline_rematch(self, code: str, member_id: str, match_number: int) -> None:
        with self._database.transaction("write") as sql:
            increment_room_version(sql, code)
            sql.execute(
                "UPDATE room_members SET declined_match = ? WHERE room = ? AND id = ?", (match_number, code, member_id)
            )

    @retry_on_conflict
    def remove(self, code: str, member_id: str) -> None:
        """Delete a member and their history. A duel restarts, since its secrets and tally involved both members."""
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, code)
            if not sql.execute("DELETE FROM room_members WHERE room = ? AND id = ?", (code, member_id)).rowcount:
                return
            _delete_member_history(sql, code, member_id)
            sql.execute("DELETE FROM room_devices WHERE room = ? AND member = ?", (code, member_id))
            if (room := select_room(sql, code)) and room.is_duel:
                sql.execute("UPDATE rooms SET has_roster = 0 WHERE code = ?", (code,))  # so that a new rival can join
                sql.execute("UPDATE room_members SET declined_match = 0, pin = '' WHERE room = ?", (code,))
                for (rival_id,) in sql.execute("SELECT id FROM room_members WHERE room = ?", (code,)).fetchall():
                    _delete_member_history(sql, code, rival_id)
                insert_word_set(sql, code, room.word_set)


def insert_member(
    sql: Transaction, code: str, name: str, device: str, room_version: int, set_number: int = 1
) -> Member:
    """Insert a member. Without `device`, they are a pupil who has yet to sign in."""
    confirmed_set, confirmed_at = (set_number, format_utc_timestamp()) if device else (0, "")
    member = Member(secrets.token_hex(6), name, device, room_version, "", set_number, confirmed_set)
    insert = """INSERT INTO room_members
                    (room, id, name, name_key, device, joined, first_set, confirmed_set, confirmed_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    identity = code, member.id, name, get_visual_name_key(name), device
    sql.execute(insert, (*identity, room_version, set_number, confirmed_set, confirmed_at))
    return member


def link_member(sql: Transaction, code: str, member_id: str, device: str, set_number: int) -> None:
    update = "UPDATE room_members SET device = ?, confirmed_set = ?, confirmed_at = ? WHERE room = ? AND id = ?"
    sql.execute(update, (device, set_number, format_utc_timestamp(), code, member_id))


def select_members(sql: Transaction, code: str) -> list[Member]:
    """Return all members, without their scores."""
    return [Member(*row) for row in sql.execute(_SELECT_SQL, (code,)).fetchall()]


def select_member(sql: Transaction, code: str, member_id: str) -> Member | None:
    row = sql.execute(f"{_SELECT_SQL} AND id = ?", (code, member_id)).fetchone()
    return Member(*row) if row else None


def lock_member(code: str, member_id: str, sql: Transaction) -> None:
    """Keep a member from being deleted until the transaction ends. Raise `MemberDeletedError` if they have been."""
    update = "UPDATE room_members SET joined = joined WHERE room = ? AND id = ?"
    sql.require_row(update, (code, member_id), partial(MemberDeletedError, code))


def _delete_member_history(sql: Transaction, code: str, member_id: str) -> None:
    run_ids = sql.execute("SELECT id FROM runs WHERE room_code = ? AND player_key = ?", (code, member_id)).fetchall()
    sql.executemany("DELETE FROM runs WHERE id = ?", run_ids)
    sql.executemany("DELETE FROM rounds WHERE run = ?", run_ids)
    for table in ("room_scores", "room_secrets"):
        sql.execute(f"DELETE FROM {table} WHERE room = ? AND member = ?", (code, member_id))


def _check_can_admit(sql: Transaction, room: Room) -> None:
    if room.is_locked:
        raise RoomLockedError
    if sql.execute("SELECT count(*) FROM room_members WHERE room = ?", (room.code,)).fetchone()[0] >= room.capacity:
        raise RoomFullError(room.capacity)


def _check_device_limit(room: Room, device_members: list[Member]) -> None:
    """Raise `RoomError` if the device may have no more members: a second name could be used to learn the words."""
    if device_members and not room.allows_shared_devices:
        raise DeviceInUseError(device_members[0].name)
    if len(device_members) >= MAX_MEMBERS_PER_DEVICE:
        raise DeviceFullError(MAX_MEMBERS_PER_DEVICE)


def _select_device_members(sql: Transaction, code: str, device: str) -> list[Member]:
    return [
        Member(*row) for row in sql.execute(f"{_SELECT_SQL} AND device = ? ORDER BY joined", (code, device)).fetchall()
    ]


def _find_member_by_name(sql: Transaction, code: str, name: str) -> Member | None:
    row = sql.execute(f"{_SELECT_SQL} AND name_key = ?", (code, get_visual_name_key(name))).fetchone()
    return Member(*row) if row else None
