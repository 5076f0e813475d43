"""Rallies. The member who did not set the current word has the turn: first to guess it, and then to set the next."""

from collections.abc import Sequence

from wordarcade.core.names import Player
from wordarcade.rooms.errors import WordInPlayError
from wordarcade.rooms.models import Room, RoomKind, WordSet
from wordarcade.rooms.repository.members import insert_member
from wordarcade.rooms.repository.rooms import increment_room_version, insert_room, insert_word_set, lock_members
from wordarcade.storage.database import Database, Transaction, retry_on_conflict
from wordarcade.storage.store import VersionConflictError


class RallyRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    @retry_on_conflict
    def create(self, word_set: WordSet, players: Sequence[Player]) -> str:
        """Create a rally of one or two `players`, the first of whom sets `word_set`. Return its code."""
        with self._database.transaction("write", durable=True) as sql:
            code = insert_room(sql, RoomKind.RALLY)
            members = [insert_member(sql, code, player.name, player.device, 0) for player in players]
            insert_word_set(sql, code, word_set, members[0].id)
        return code

    @retry_on_conflict
    def set_word(self, room: Room, member_id: str, word_set: WordSet) -> None:
        """Begin the next turn or, for the setter of the current word, replace that word.

        Raise `VersionConflictError` if the word set of `room` is no longer the current one, or `WordInPlayError`.
        """
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, room.code)
            (set_number,) = sql.execute("SELECT set_number FROM rooms WHERE code = ?", (room.code,)).fetchone()
            if set_number != room.set_number:
                raise VersionConflictError
            if member_id == room.setter_id:
                _delete_unplayed_run(sql, room)
            insert_word_set(sql, room.code, word_set, member_id)

    def mark_result_seen(self, room: Room) -> None:
        """Record that the setter has seen the result of the current word."""
        update = "UPDATE room_members SET seen_set = ? WHERE room = ? AND id = ? AND seen_set < ?"
        with self._database.transaction("write") as sql:
            sql.execute(update, (room.set_number, room.code, room.setter_id, room.set_number))


def _delete_unplayed_run(sql: Transaction, room: Room) -> None:
    """Delete the run of the current word, if there is one. Raise `WordInPlayError` if it has a move."""
    lock_members(sql, room.code)
    query = "SELECT id FROM runs WHERE room_code = ? AND set_number = ?"
    if row := sql.execute(query, (room.code, room.set_number)).fetchone():
        if not sql.execute("DELETE FROM runs WHERE id = ? AND version = 0", row).rowcount:
            raise WordInPlayError
        sql.execute("DELETE FROM rounds WHERE run = ?", row)
