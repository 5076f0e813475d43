"""Finding what is stored under a name. Keys are compared in Python, since SQL cannot normalize them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import batched
from typing import NamedTuple

from wordarcade.admin.connection import AdminConnection, Row
from wordarcade.admin.schema_model import Schema
from wordarcade.admin.status import ERASED_NAME
from wordarcade.core.names import get_visual_name_key
from wordarcade.core.text import fold_case_and_accents
from wordarcade.rooms.models import RoomKind
from wordarcade.rooms.repository.rooms import decode_word_set
from wordarcade.storage.bulk import MAX_PARAMETER_COUNT
from wordarcade.storage.database import format_placeholders
from wordarcade.storage.ranking import LeaderboardEntryKey


class SharedRun(NamedTuple):
    """A duel at one keyboard, whose other side stays."""

    id: str
    other_name: str


class RoomMember(NamedTuple):
    room_code: str
    room_title: str
    room_kind: RoomKind
    id: str
    name: str
    group: str
    round_count: int
    is_alone: bool  # in a duel or a rally, which nobody else has joined or from which they were erased


@dataclass
class NameData:
    """Everything that is stored under the name whose visual key is `name_key`."""

    name_key: str
    spellings: set[str] = field(default_factory=set)
    run_ids: list[str] = field(default_factory=list)  # outside rooms, without `shared_runs`
    shared_runs: list[SharedRun] = field(default_factory=list)
    round_count: int = 0  # of both
    daily_wins: list[tuple[str, str]] = field(default_factory=list)  # the device and the player's key of each
    entry_keys: set[LeaderboardEntryKey] = field(default_factory=set)
    sheet_run_ids: set[str] = field(default_factory=set)  # of the runs that may have rows in the sheet
    devices: list[str] = field(default_factory=list)  # whose preferences have the name
    members: list[RoomMember] = field(default_factory=list)
    upload_devices: list[str] = field(default_factory=list)
    # These are reported, and not erased:
    similar_names: set[str] = field(default_factory=set)
    mentioning_room_codes: set[str] = field(default_factory=set)  # with the name in a title, a word or a hint

    @property
    def is_empty(self) -> bool:
        outside_rooms = self.run_ids, self.shared_runs, self.daily_wins, self.entry_keys, self.devices
        return not any((*outside_rooms, self.sheet_run_ids, self.members, self.upload_devices))


def find_name_data(connection: AdminConnection, name: str) -> NameData:
    """Search one snapshot of a database that has the latest schema."""
    with connection.read_snapshot() as schema:
        return _NameSearch(connection, schema, name).search_tables()


def get_tip_name_key(shown_tip: str) -> str:
    """Return the name's key in a line of `devices.shown_tips`. The tip's own key may begin with a slash."""
    return shown_tip.removeprefix("/").partition("/")[2]


class _NameSearch:
    def __init__(self, connection: AdminConnection, schema: Schema, name: str) -> None:
        self._connection, self._schema = connection, schema
        self._data = NameData(get_visual_name_key(name))
        self._words = set(fold_case_and_accents(self._data.name_key).split())
        self._mention_pattern = re.compile(rf"(?<!\w){re.escape(self._data.name_key)}(?!\w)")
        self._match_name = lru_cache(maxsize=10_000)(self._compare_name)

    def search_tables(self) -> NameData:
        data = self._data
        self._search_runs()
        self._search_boards()
        self._search_devices()
        self._search_rooms()
        wins = self._stream_rows("daily_wins", "device", "player_key")
        data.daily_wins = [(device, key) for device, key in wins if self._is_own_key(key)]
        uploads = self._stream_rows("uploads", "device", "data")
        data.upload_devices = [device for device, content in uploads if self._may_mention_name(content)]
        return data

    def _search_runs(self) -> None:
        """A run also counts if the sheet's owner has given it this name."""
        data, has_read_sheet = self._data, self._connection.fetch_value("SELECT read_at FROM sheet")
        rows = self._stream_rows("runs", "id", "room_code", "player_name", "shown_name", "opponent_name", "offered")
        for run_id, room_code, name, shown_name, opponent, offered in rows:
            if room_code:
                continue
            is_owner = self._match_name(name) | self._match_name(shown_name)
            if not (is_owner or (opponent and self._match_name(opponent))):
                continue
            other_name = opponent if is_owner else name
            if other_name and other_name != ERASED_NAME and not self._match_name(other_name):
                data.shared_runs.append(SharedRun(run_id, other_name))
                continue
            data.run_ids.append(run_id)
            if offered and has_read_sheet:
                data.sheet_run_ids.add(run_id)
        for run_ids in batched(
            [*data.run_ids, *(run.id for run in data.shared_runs)], MAX_PARAMETER_COUNT, strict=False
        ):
            query = f"SELECT count(*) FROM rounds WHERE run IN ({format_placeholders(run_ids)})"
            data.round_count += self._connection.fetch_value(query, *run_ids)

    def _search_boards(self) -> None:
        data, run_ids = self._data, set(self._data.run_ids)
        for run_id, name in self._stream_rows("sheet_scores", "id", "name"):
            if self._match_name(name) or run_id in run_ids:
                data.sheet_run_ids.add(run_id)
        for run_id, board, name, key in self._stream_rows("board_entries", "id", "board", "name", "name_key"):
            if self._match_name(name) or run_id in run_ids:
                data.entry_keys.add((board, key))

    def _search_devices(self) -> None:
        for device, name, players, tips in self._stream_rows("devices", "id", "name", "quick_players", "shown_tips"):
            keys = {*players.split("\n"), *map(get_tip_name_key, tips.split("\n"))}
            if self._match_name(name) or any(map(self._is_own_key, keys)):
                self._data.devices.append(device)

    def _search_rooms(self) -> None:
        data = self._data
        rows = self._stream_rows("room_members", "room", "id", "name", "group_name")
        data.members = [
            self._describe_member(*row) for row in sorted(tuple(row) for row in rows if self._match_name(row[2]))
        ]
        for code, title in self._stream_rows("rooms", "code", "title"):
            if self._mentions_name(title):
                data.mentioning_room_codes.add(code)
        for code, words in self._stream_rows("room_sets", "room", "words"):
            word_set = decode_word_set(words)
            secrets = word_set.secrets if word_set.is_custom else ()
            if self._mentions_name("\n".join([word_set.title, *(f"{entry.text}\n{entry.hint}" for entry in secrets)])):
                data.mentioning_room_codes.add(code)

    def _describe_member(self, code: str, member_id: str, name: str, group: str) -> RoomMember:
        connection = self._connection
        room_row = connection.execute("SELECT title, kind FROM rooms WHERE code = ?", (code,)).fetchone()
        title, kind = room_row or ("", RoomKind.GROUP.value)  # the members of a deleted room may not be purged yet
        query = "SELECT count(*) FROM runs JOIN rounds ON run = id WHERE room_code = ? AND player_key = ?"
        round_count = connection.fetch_value(query, code, member_id)
        query = "SELECT count(*) FROM room_members WHERE room = ? AND name <> ?"
        is_alone = RoomKind(kind) is not RoomKind.GROUP and connection.fetch_value(query, code, ERASED_NAME) == 1
        return RoomMember(code, title, RoomKind(kind), member_id, name, group, round_count, is_alone)

    def _stream_rows(self, table: str, *columns: str) -> Iterator[Row]:
        return self._connection.stream_rows(self._schema.tables[table], columns)

    def _is_own_key(self, key: str) -> bool:
        return get_visual_name_key(key) == self._data.name_key

    def _compare_name(self, name: str) -> bool:
        """Return whether `name` is a spelling of the name. Record it if so, or if it has accents or words besides."""
        key = get_visual_name_key(name)
        if is_match := key == self._data.name_key:
            self._data.spellings.add(name)
        elif self._words.issubset(fold_case_and_accents(key).split()):
            self._data.similar_names.add(name)
        return is_match

    def _mentions_name(self, text: str) -> bool:
        return bool(self._mention_pattern.search(get_visual_name_key(text)))

    def _may_mention_name(self, content: bytes) -> bool:
        """Search a file in UTF-8. A workbook, or text in another encoding, may be a roster with any name."""
        try:
            return b"\0" in content or self._mentions_name(content.decode())
        except UnicodeDecodeError:
            return True
