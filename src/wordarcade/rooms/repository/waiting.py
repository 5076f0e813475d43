"""The rooms that wait for a device, for the main menu."""

from typing import NamedTuple

from wordarcade.rooms.models import RoomKind
from wordarcade.rooms.repository.rooms import decode_word_set
from wordarcade.storage.database import Database
from wordarcade.storage.timestamps import SECONDS_PER_DAY, format_utc_timestamp

MAX_WAITING_ROOMS = 4
RECENT_SET_DAYS = 7

# `scores` is the row of the current set's guesser: in a rally, whoever did not set its word, and otherwise `me`.
_SELECT_SQL = """
    SELECT code, kind, coalesce(other.name, ''), coalesce(word_count - coalesce(done, 0), 0),
           CASE WHEN setter = me.id THEN 1 ELSE 0 END,
           CASE WHEN has_groups = 1 AND has_roster = 1 THEN words END, me.group_name
    FROM room_members AS me
    JOIN rooms ON code = me.room
    JOIN room_sets AS sets ON sets.room = code AND number = rooms.set_number
    LEFT JOIN room_members AS other ON other.room = CASE WHEN kind <> 'group' THEN code END AND other.id <> me.id
    LEFT JOIN room_scores AS scores ON scores.room = code AND scores.set_number = number
        AND scores.member = CASE WHEN setter = me.id THEN other.id ELSE me.id END
    WHERE me.device = ? AND CASE kind
        WHEN 'group' THEN created_at > ? AND coalesce(done, 0) < word_count AND (ends_at IS NULL OR ends_at > ?)
        WHEN 'rally' THEN setter <> me.id OR (done > 0 AND me.seen_set < number)
        ELSE EXISTS ( -- the rival has set the secret of the next match, and `me` has not declined it
            SELECT 1 FROM room_secrets AS secrets
            WHERE secrets.room = code AND secrets.member = other.id AND secrets.number = coalesce(done, 0)
        ) AND (me.declined_match = 0 OR me.declined_match <> done OR EXISTS (
            SELECT 1 FROM room_secrets AS secrets
            WHERE secrets.room = code AND secrets.member = me.id AND secrets.number = done
        ))
    END
    ORDER BY changed DESC"""


class WaitingRoom(NamedTuple):
    code: str
    kind: RoomKind
    opponent_name: str  # empty in a group room
    remaining_word_count: int  # for the guesser of the current word set; not meaningful in a duel
    is_setter: bool  # of a rally's current word, whose result the member has not seen


class WaitingRoomRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_by_device(self, device: str) -> list[WaitingRoom]:
        """Return the rooms in which a member of `device` can play or has a result to see, latest change first."""
        values = device, format_utc_timestamp(RECENT_SET_DAYS * SECONDS_PER_DAY), format_utc_timestamp()
        with self._database.transaction() as sql:
            rows = sql.execute(_SELECT_SQL, values).fetchall()
        room_by_code = {}  # a shared device has a row for each of its members
        for code, kind, opponent_name, remaining_count, is_setter, grouped_words, group in rows:
            room = WaitingRoom(code, RoomKind(kind), opponent_name, remaining_count, bool(is_setter))
            if grouped_words:
                word_set = decode_word_set(grouped_words)
                other_groups_count = len(word_set.secrets) - word_set.count_words(group)
                room = room._replace(remaining_word_count=remaining_count - other_groups_count)
            if not grouped_words or room.remaining_word_count > 0:
                room_by_code[code] = room
        return list(room_by_code.values())[:MAX_WAITING_ROOMS]
