"""Reading the leaderboards, and removing names from them. `ranking.py` maintains their tables."""

from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Any

from wordarcade.core.periods import Period
from wordarcade.core.runs import TOP_COUNT, Board, LeaderboardEntry, RunScore
from wordarcade.storage.bulk import MAX_PARAMETER_COUNT, fetch_for_each
from wordarcade.storage.database import Database, retry_on_conflict
from wordarcade.storage.ranking import (
    ALL_TIME_KEY,
    DAY_PREFIX_LENGTH,
    HOUR_PREFIX_LENGTH,
    RANK_ORDER,
    LeaderboardEntryKey,
    rerank_entries,
)
from wordarcade.storage.timestamps import get_utc_time

MAX_ROWS_PER_TRANSACTION = MAX_PARAMETER_COUNT  # a bulk change is split so that players' saves can interleave

type BoardPeriod = tuple[Board, Period]

_OWN_DAY, _OWN_HOUR = (f"substr(own.date, 1, {length})" for length in (DAY_PREFIX_LENGTH, HOUR_PREFIX_LENGTH))
_SUM_COUNTS = "SELECT coalesce(sum(entry_count), 0) FROM board_counts WHERE board = own.board AND period = own.period"
# The rank counts the entries with more points, and the tied ones of earlier days, of earlier hours of the same day, and
# of the same hour up to this entry. It is one statement, so that it sees one snapshot.
_SELECT_RANKED_ENTRY = f"""
    SELECT ({_SUM_COUNTS} AND prefix_length = 0 AND points > own.points)
         + ({_SUM_COUNTS} AND prefix_length = {DAY_PREFIX_LENGTH} AND points = own.points AND date_prefix < {_OWN_DAY})
         + ({_SUM_COUNTS} AND prefix_length = {HOUR_PREFIX_LENGTH} AND points = own.points
            AND date_prefix >= {_OWN_DAY} AND date_prefix < {_OWN_HOUR})
         + (SELECT count(*) FROM board_entries WHERE board = own.board AND period = own.period AND points = own.points
            AND date BETWEEN {_OWN_HOUR} AND own.date AND (date < own.date OR id <= own.id)),
           name, points
    FROM board_entries AS own WHERE board = ? AND period = ? AND name_key = ?"""
_SELECT_TOP_SCORES = f"""SELECT id, board, name, points, date FROM board_entries WHERE board = ? AND period = ?
                         {RANK_ORDER} LIMIT ?"""


class LeaderboardRepository:
    """Periods are the current ones. Each method that reads takes one round trip, for any number of boards."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def load_top_scores(self, boards: Iterable[BoardPeriod], count: int) -> dict[BoardPeriod, list[RunScore]]:
        """Return the best run of each of the first `count` names of each of `boards`, in rank order."""
        rows_by_board = self._query_boards(_SELECT_TOP_SCORES, boards, count)
        return {board: list(map(RunScore._make, rows)) for board, rows in rows_by_board.items()}

    def load_top_entries(
        self, boards: Iterable[BoardPeriod], count: int = TOP_COUNT
    ) -> dict[BoardPeriod, list[LeaderboardEntry]]:
        return {
            board: [LeaderboardEntry(rank, score.name, score.points) for rank, score in enumerate(scores, 1)]
            for board, scores in self.load_top_scores(boards, count).items()
        }

    def find_entries(self, boards: Iterable[BoardPeriod], name_key: str) -> dict[BoardPeriod, LeaderboardEntry]:
        """Return the rank and best score of a name, on those of `boards` that have it."""
        rows_by_board = self._query_boards(_SELECT_RANKED_ENTRY, boards, name_key)
        return {board: LeaderboardEntry(*row) for board, rows in rows_by_board.items() for row in rows}

    def list_top_entries(
        self, board: Board, count: int = TOP_COUNT, period: Period = Period.ALL
    ) -> list[LeaderboardEntry]:
        return self.load_top_entries([(board, period)], count)[board, period]

    def _query_boards(self, query: str, boards: Iterable[BoardPeriod], value: object) -> dict[BoardPeriod, list[Any]]:
        """Return the rows of `query` for each of `boards`. Its parameters are the board, the period and `value`."""
        today, boards = get_utc_time().date(), list(boards)
        value_rows = [(board.key, period.get_key(today), value) for board, period in boards]
        with self._database.transaction() as sql:
            return dict(zip(boards, fetch_for_each(sql, query, value_rows), strict=True))

    def list_entry_keys(self) -> list[LeaderboardEntryKey]:
        """Return the key of every entry on every board."""
        with self._database.transaction() as sql:
            return sql.execute("SELECT board, name_key FROM board_entries WHERE period = ?", (ALL_TIME_KEY,)).fetchall()

    def remove_entries(self, entry_keys: Sequence[LeaderboardEntryKey]) -> None:
        """Forfeit the points that these entries have so far. The players' rounds and statistics are unchanged."""
        for chunk in batched(entry_keys, MAX_ROWS_PER_TRANSACTION, strict=False):
            self._remove_chunk(chunk)

    @retry_on_conflict
    def _remove_chunk(self, entry_keys: Sequence[LeaderboardEntryKey]) -> None:
        forfeit_unsent = """UPDATE runs SET forfeited = points, sent = points, offered = points, kept = 0
                            WHERE board = ? AND shown_key = ? AND ranked = 1 AND points > sent"""
        forfeit_sent = """UPDATE runs SET forfeited = sent, kept = 0
                          WHERE id IN (SELECT id FROM sheet_scores WHERE board = ? AND name_key = ?)"""
        delete_cached = "DELETE FROM sheet_scores WHERE board = ? AND name_key = ?"
        delete_expired = "DELETE FROM board_entries WHERE board = ? AND name_key = ?"
        with self._database.transaction("exclusive", durable=True) as sql:
            for statement in (forfeit_unsent, forfeit_sent, delete_cached):
                sql.executemany(statement, entry_keys)
            rerank_entries(sql, entry_keys)
            sql.executemany(delete_expired, entry_keys)
