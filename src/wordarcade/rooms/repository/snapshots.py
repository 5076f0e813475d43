"""Snapshots of rooms: each is read once for each change, and shared by all subscribers in this process."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from threading import Lock
from time import monotonic
from typing import NamedTuple

from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.models import ClassProgress, Member, Room, RoomKind, rank_members, sort_by_name
from wordarcade.rooms.repository.hosts import KEY_CREDENTIAL_PREFIX
from wordarcade.rooms.repository.rooms import select_room
from wordarcade.rooms.repository.set_runs import select_word_counts
from wordarcade.storage.boards import MAX_ROWS_PER_TRANSACTION
from wordarcade.storage.database import Database, QueryResult, Transaction, format_placeholders
from wordarcade.storage.records import RoundRecord, select_round_records

LARGE_ROOM_MEMBER_COUNT = 100  # from this size, a room is too costly to reload for each member
LARGE_ROOM_MAX_AGE_SECONDS = 0.5  # how stale the snapshot of such a room may be
SNAPSHOT_TTL_SECONDS = 10  # a snapshot that has not been refreshed for this long is evicted
RECENT_TURN_COUNT = 10  # of a rally

type RoomVersion = tuple[int, int]  # `Room.version`, and the number of moves in the current word set
type PolledVersion = tuple[RoomVersion | None, RacePhase]


class RoomSnapshot(NamedTuple):
    room: Room
    version: RoomVersion
    members: Sequence[Member]  # by rank if the room shows ranks, and otherwise by name
    rank_by_member_id: Mapping[str, int]  # from 1: the position in `members`
    word_count_by_member_id: Mapping[str, int]  # in the current word set, which may differ by group
    present_members: Sequence[Member]  # all but the pupils of a roster who have not come to the current word set
    playing_members: Sequence[Member]  # those present who have not finished the word set
    host_devices: frozenset[str]
    # Only in a duel, by member id:
    duel_secrets: Mapping[str, Sequence[str]]  # those that the member has set for the rival
    duel_rounds: Mapping[str, Sequence[RoundRecord]]
    # Only in a rally:
    recent_turns: Sequence[RoundRecord]  # newest first. The current word has none until its guesser opens it
    # Only with a roster:
    class_progress: ClassProgress = ClassProgress()
    roster_hash: int = 0  # changes with the title and the members' names

    def get_member(self, member_id: str) -> Member | None:
        return self.members[self.rank_by_member_id[member_id] - 1] if member_id in self.rank_by_member_id else None

    def get_opponent(self, member_id: str) -> Member | None:
        """Return the other member of a duel or a rally."""
        return next((member for member in self.members if member.id != member_id), None)


class RoomSnapshotCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._snapshots: dict[str, tuple[float, RoomSnapshot]] = {}  # each with the time of its last refresh
        self._lock = Lock()

    def get_cached(self, code: str) -> RoomSnapshot | None:
        """Return the latest snapshot without a query, or None if the room is deleted or was not loaded recently."""
        _, snapshot = self._snapshots.get(code, (0, None))
        return snapshot

    def load(self, code: str, *, force_refresh: bool = False) -> RoomSnapshot | None:
        """Return the room's snapshot, or None. That of a large room may be slightly stale without `force_refresh`."""
        refreshed_at, snapshot = self._snapshots.get(code, (0, None))
        if (
            snapshot
            and len(snapshot.members) >= LARGE_ROOM_MEMBER_COUNT
            and monotonic() - refreshed_at < LARGE_ROOM_MAX_AGE_SECONDS
            and not force_refresh
        ):
            return self.get_cached(code)
        self._refresh([code])
        return self.get_cached(code)

    def poll_versions(self, subscribed_codes: Collection[str]) -> dict[str, PolledVersion]:
        """Refresh these rooms, evict expired snapshots, and return the version and phase of each room that exists."""
        codes = list(subscribed_codes)
        for start in range(0, len(codes), MAX_ROWS_PER_TRANSACTION):
            self._refresh(codes[start : start + MAX_ROWS_PER_TRANSACTION])
        for code, (refreshed_at, _) in list(self._snapshots.items()):
            if monotonic() - refreshed_at > SNAPSHOT_TTL_SECONDS:
                self._snapshots.pop(code, None)
        return {code: _get_polled_version(snapshot) for code in codes if (snapshot := self.get_cached(code))}

    def _refresh(self, codes: Sequence[str]) -> None:
        query = f"""SELECT code, version, (SELECT coalesce(sum(moves), 0) FROM room_scores
                                           WHERE room = code AND room_scores.set_number = rooms.set_number)
                    FROM rooms WHERE code IN ({format_placeholders(codes)})"""
        with self._database.transaction() as sql:
            versions = {code: (version, moves) for code, version, moves in sql.execute(query, codes).fetchall()}
            for code in codes:
                snapshot = self.get_cached(code) if code in versions else None
                if code in versions and (not snapshot or snapshot.version != versions[code]):
                    snapshot = _select_snapshot(sql, code, versions[code], snapshot)
                self._store(code, snapshot)

    def _store(self, code: str, snapshot: RoomSnapshot | None) -> None:
        with self._lock:
            _, latest = self._snapshots.get(code, (0, None))
            if not snapshot:
                self._snapshots.pop(code, None)
            elif not latest or latest.version <= snapshot.version:  # otherwise another thread has stored a newer one
                self._snapshots[code] = monotonic(), snapshot


def _get_polled_version(snapshot: RoomSnapshot) -> PolledVersion:
    """Hide changes during a countdown, since the minimum interval after an update would delay the start."""
    phase = snapshot.room.phase
    return None if phase is RacePhase.COUNTDOWN else snapshot.version, phase


def _select_snapshot(
    sql: Transaction, code: str, version: RoomVersion, previous: RoomSnapshot | None
) -> RoomSnapshot | None:
    if not (room := select_room(sql, code, previous.room if previous else None)):
        return None
    member_rows = _query_members(sql, room)
    query = "SELECT holder FROM room_hosts WHERE room = ? AND holder NOT LIKE ?"
    host_rows = sql.execute(query, (code, f"{KEY_CREDENTIAL_PREFIX}%"))
    members = (rank_members if room.shows_ranks else sort_by_name)(map(Member._make, member_rows.fetchall()))
    present_members = [member for member in members if member.is_present(room)] if room.has_roster else members
    if room.has_roster and room.shows_ranks:
        members.sort(key=lambda member: not member.is_present(room))
    host_devices = frozenset(device for (device,) in host_rows.fetchall())
    secrets, rounds, turns = defaultdict(list), defaultdict(list), []
    if room.is_duel:
        query = "SELECT member, secret FROM room_secrets WHERE room = ? ORDER BY number"
        for member_id, secret in sql.execute(query, (code,)).fetchall():
            secrets[member_id].append(secret)
        where = "room_code = ? AND set_number = ? ORDER BY number"
        for record in select_round_records(sql, where, code, room.set_number):
            rounds[record.guesser].append(record)
    elif room.kind is RoomKind.RALLY:
        where = "room_code = ? AND set_number <= ? ORDER BY set_number DESC LIMIT ?"
        turns = select_round_records(sql, where, code, room.set_number, RECENT_TURN_COUNT)
    ranks = {member.id: rank for rank, member in enumerate(members, 1)}
    word_counts = dict(zip(ranks, select_word_counts(sql, room, members), strict=True))
    playing_members = [member for member in present_members if member.finished_count < word_counts[member.id]]
    snapshot = RoomSnapshot(
        room,
        version,
        members,
        ranks,
        word_counts,
        present_members,
        playing_members,
        host_devices,
        secrets,
        rounds,
        turns,
    )
    if not room.has_roster:
        return snapshot
    word_count = sum(word_counts[member.id] for member in present_members)
    finished_count = min(word_count, sum(member.finished_count for member in present_members))
    roster_hash = hash((room.title, frozenset((member.id, member.name) for member in members)))
    return snapshot._replace(class_progress=ClassProgress(finished_count, word_count), roster_hash=roster_hash)


def _query_members(sql: Transaction, room: Room) -> QueryResult:
    """Select the fields of each `Member`."""
    scores = "SELECT * FROM room_scores WHERE room = ? AND set_number = ?"
    if room.kind is RoomKind.RALLY:
        scores = """SELECT member, sum(done) AS done, sum(points) AS points, sum(wrong) AS wrong,
                           max(reached) AS reached, sum(moves) AS moves
                    FROM room_scores WHERE room = ? AND set_number <= ? GROUP BY member"""
    query = f"""SELECT id, name, device, joined, group_name, first_set, confirmed_set, pin_limited_at, declined_match,
                       coalesce(done, 0), coalesce(points, 0), coalesce(wrong, 0), coalesce(reached, ''),
                       coalesce(moves, 0)
                FROM room_members LEFT JOIN ({scores}) AS scores ON member = id WHERE room_members.room = ?"""
    return sql.execute(query, (room.code, room.set_number, room.code))
