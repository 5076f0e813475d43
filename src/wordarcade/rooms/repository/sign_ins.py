"""Pupils' sign-ins. A pupil is signed in on at most one device, and a sign-in ends any other on that device."""

from typing import NamedTuple

from wordarcade.rooms.errors import MemberNotFoundError, WrongPinError
from wordarcade.rooms.models import Member, Room
from wordarcade.rooms.repository.members import link_member, select_member
from wordarcade.rooms.repository.rooms import increment_room_version, lock_room
from wordarcade.storage.database import Database, Transaction, build_upsert_clause, retry_on_conflict
from wordarcade.storage.timestamps import format_utc_timestamp

SIGN_IN_TIMEOUT_SECONDS = 30 * 60  # without a move, after which a new connection needs the PIN again
LIMIT_RECORD_INTERVAL_SECONDS = 10 * 60  # so that rejected attempts do not each cost a write
MAX_KNOWN_DEVICES = 20  # for each pupil


class PinChallenge(NamedTuple):
    pin: str
    long_pin: str
    pin_limited_at: str
    last_pupil_id: str  # who last signed in on the device; empty if nobody has


class SignInRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load_challenge(self, code: str, member_id: str, device: str) -> PinChallenge:
        """Raise `MemberNotFoundError` unless the member exists and has a PIN."""
        query = """SELECT pin, long_pin, pin_limited_at,
                          coalesce((SELECT member FROM room_devices WHERE room = ? AND device = ?), '')
                   FROM room_members WHERE room = ? AND id = ? AND pin <> ''"""
        with self._database.transaction() as sql:
            if row := sql.execute(query, (code, device, code, member_id)).fetchone():
                return PinChallenge(*row)
        raise MemberNotFoundError

    @retry_on_conflict
    def sign_in(self, cached_room: Room, member_id: str, pin: str, device: str) -> Member:
        """Link a member to `device` for the current set. Raise `WrongPinError` if `pin` has just been replaced."""
        code = cached_room.code
        with self._database.transaction("write") as sql:
            room = lock_room(sql, code, cached_room)
            update = "UPDATE room_members SET joined = ? WHERE room = ? AND id = ? AND pin = ?"
            if not sql.execute(update, (room.version, code, member_id, pin)).rowcount:
                raise WrongPinError
            sql.execute("UPDATE room_members SET device = '' WHERE room = ? AND device = ?", (code, device))
            link_member(sql, code, member_id, device, room.set_number)
            _record_known_device(sql, code, member_id, device)
            member = select_member(sql, code, member_id)
        assert member, f"Expected the member {member_id} that the transaction has locked"
        return member

    @retry_on_conflict
    def record_limited_attempt(self, code: str, member_id: str, challenge: PinChallenge) -> None:
        """Record for the host that a rate limit has rejected an attempt at `challenge`."""
        if challenge.pin_limited_at < format_utc_timestamp(LIMIT_RECORD_INTERVAL_SECONDS):
            update = "UPDATE room_members SET pin_limited_at = ? WHERE room = ? AND id = ? AND pin = ?"
            with self._database.transaction("write") as sql:
                increment_room_version(sql, code)
                sql.execute(update, (format_utc_timestamp(), code, member_id, challenge.pin))

    def is_recently_active(self, room: Room, member_id: str) -> bool:
        """Return whether the member has signed in or made a move within `SIGN_IN_TIMEOUT_SECONDS`."""
        query = """SELECT 1 FROM room_members AS me WHERE room = ? AND id = ? AND (confirmed_at > ? OR EXISTS (
                       SELECT 1 FROM room_scores WHERE room = me.room AND set_number = ? AND member = id AND moved > ?
                   ))"""
        cutoff = format_utc_timestamp(SIGN_IN_TIMEOUT_SECONDS)
        with self._database.transaction() as sql:
            return bool(sql.execute(query, (room.code, member_id, cutoff, room.set_number, cutoff)).fetchone())


def _record_known_device(sql: Transaction, code: str, member_id: str, device: str) -> None:
    upsert = f"ON CONFLICT (room, device) {build_upsert_clause('member', 'signed_in_at')}"
    sql.execute(
        f"INSERT INTO room_devices VALUES (?, ?, ?, ?) {upsert}", (code, device, member_id, format_utc_timestamp())
    )
    delete = """DELETE FROM room_devices WHERE room = ? AND member = ? AND device NOT IN (
                    SELECT device FROM room_devices WHERE room = ? AND member = ? ORDER BY signed_in_at DESC LIMIT ?
                )"""
    sql.execute(delete, (code, member_id, code, member_id, MAX_KNOWN_DEVICES))
