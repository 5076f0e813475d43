"""Scores, duel secrets and finished rounds of a room's members."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordarcade.rooms.errors import RaceOverError
from wordarcade.rooms.models import Room, ScoreDelta
from wordarcade.rooms.repository.members import lock_member
from wordarcade.rooms.repository.rooms import increment_room_version
from wordarcade.storage.database import Database, Transaction, format_placeholders, retry_on_conflict
from wordarcade.storage.records import RoundRecord, select_round_records
from wordarcade.storage.store import VersionConflictError
from wordarcade.storage.timestamps import format_utc_timestamp

# The number of rounds of a row of `runs`, found with one index seek.
ROUND_COUNT_SQL = "(SELECT coalesce(max(number) + 1, 0) FROM rounds WHERE run = id)"


class WordStatistics(NamedTuple):
    """Totals for one word over some members."""

    player_count: int = 0  # who have finished a round with it
    missed_count: int = 0  # who lost at least one such round
    lost_count: int = 0  # who have won none
    total_cost: int = 0


def partition_runs(runs: Iterable[tuple[str, int]], max_rounds: int) -> Iterator[list[str]]:
    """Group (id, round count) pairs into lists of ids with up to `max_rounds` rounds, or with one longer run."""
    chunk: list[str] = []
    total = 0
    for run_id, round_count in runs:
        total += round_count
        if chunk and total > max_rounds:
            yield chunk
            chunk, total = [], round_count
        chunk.append(run_id)
    if chunk:
        yield chunk


class RoomResultRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record_move(self, room: Room, member_id: str, delta: ScoreDelta, sql: Transaction) -> None:
        """Add `delta` to the member's score, within the transaction `sql` that saves the move.

        Raise `RaceOverError`, which rolls the move back, if a timed race has ended: a host may have ended it early.
        """
        now = format_utc_timestamp()
        if room.clock:
            query = "SELECT 1 FROM room_sets WHERE room = ? AND number = ? AND ends_at > ?"
            sql.require_row(query, (room.code, room.set_number, now), RaceOverError)
        sql.execute(
            """INSERT INTO room_scores AS old VALUES (?, ?, ?, ?, ?, ?, ?, 1, ?)
               ON CONFLICT (room, set_number, member) DO UPDATE SET
                   done = old.done + excluded.done, points = old.points + excluded.points,
                   wrong = old.wrong + excluded.wrong, moves = old.moves + 1, moved = excluded.moved,
                   reached = CASE excluded.points WHEN 0 THEN old.reached ELSE excluded.reached END""",
            (room.code, room.set_number, member_id, *delta, now if delta.points else "", now),
        )

    @retry_on_conflict
    def set_duel_secret(self, code: str, member_id: str, match_number: int, secret: str) -> None:
        """Store the member's secret for their rival. Raise `VersionConflictError` if the match already has one."""
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, code)
            lock_member(code, member_id, sql)
            insert = "INSERT INTO room_secrets VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            if not sql.execute(insert, (code, member_id, match_number, secret)).rowcount:
                raise VersionConflictError

    def list_runs(self, code: str, member_ids: Sequence[str], set_number: int | None = None) -> list[tuple[str, int]]:
        """Return the id and round count of each run, ordered as `member_ids` and then by set, or only in one set."""
        if not member_ids:
            return []
        query = f"""SELECT player_key, set_number, id, {ROUND_COUNT_SQL} FROM runs
                    WHERE room_code = ? AND player_key IN ({format_placeholders(member_ids)})"""
        values: list[str | int] = [code, *member_ids]
        if set_number:
            query += " AND set_number = ?"
            values.append(set_number)
        with self._database.transaction() as sql:
            rows = sql.execute(query, values).fetchall()
        index_by_member_id = {member_id: index for index, member_id in enumerate(member_ids)}
        rows.sort(key=lambda row: (index_by_member_id[row[0]], row[1]))
        return [(run_id, round_count) for _, _, run_id, round_count in rows]

    def load_finished_rounds(self, run_ids: Sequence[str], words: Sequence[str] = ()) -> list[list[RoundRecord]]:
        """Return the finished rounds of each run that has some, in order: all, or only those of `words`."""
        if not run_ids:
            return []
        where = f"id IN ({format_placeholders(run_ids)}) AND won IS NOT NULL"
        if words:
            where += f" AND secret IN ({format_placeholders(words)})"
        records_by_run_id: dict[str, list[RoundRecord]] = {run_id: [] for run_id in run_ids}
        with self._database.transaction() as sql:
            for record in select_round_records(sql, f"{where} ORDER BY id, number", *run_ids, *words):
                records_by_run_id[record.run_id].append(record)
        return list(filter(None, records_by_run_id.values()))

    def count_finished_words(self, code: str, member_id: str) -> tuple[int, int]:
        """Return how many words a member has finished, and in how many sets."""
        query = """SELECT count(*), count(DISTINCT run) FROM (
                       SELECT DISTINCT run, secret FROM runs JOIN rounds ON run = id
                       WHERE room_code = ? AND player_key = ? AND won IS NOT NULL
                   ) AS words"""
        with self._database.transaction() as sql:
            word_count, set_count = sql.execute(query, (code, member_id)).fetchone()
        return word_count, set_count

    def load_word_statistics(self, run_ids: Sequence[str]) -> dict[str, WordStatistics]:
        """Return the statistics of each word that was finished in runs of one set, without returning words."""
        query = f"""SELECT secret, count(*), sum(1 - always_won), sum(1 - ever_won), sum(cost) FROM (
                        SELECT secret, min(won) AS always_won, max(won) AS ever_won, sum(cost) AS cost FROM rounds
                        WHERE run IN ({format_placeholders(run_ids)}) AND won IS NOT NULL AND is_review = 0
                        GROUP BY run, secret
                    ) AS words GROUP BY secret"""
        with self._database.transaction() as sql:
            rows = sql.execute(query, run_ids).fetchall()
        return {word: WordStatistics(*map(int, counts)) for word, *counts in rows}
