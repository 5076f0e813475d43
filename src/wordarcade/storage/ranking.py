"""Maintaining the tables that are derived from the view `scores`, so that no read has to scan a board.

`board_entries` has each name's best run for all time and for each day and week that has not expired. That includes
future periods, in which a sheet may date a run. `board_counts` counts the entries by their points and by prefixes of
their date, from which a rank is summed.

An update reads only the rows of its own names, and writes only those of its own boards. So a win locks its name, and
locks its board only for the round trip that commits.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from wordarcade.core.periods import Period
from wordarcade.core.runs import RunScore
from wordarcade.storage.bulk import fetch_for_each, upsert_rows
from wordarcade.storage.database import Transaction, build_upsert_clause, format_placeholders
from wordarcade.storage.timestamps import get_utc_time

DAY_PREFIX_LENGTH, HOUR_PREFIX_LENGTH = len("YYYY-MM-DD"), len("YYYY-MM-DD HH")
PREFIX_LENGTHS = 0, DAY_PREFIX_LENGTH, HOUR_PREFIX_LENGTH
# Each new entry pays for deleting this many expired rows of each table. It exceeds the rows that an entry adds.
PURGED_ROWS_PER_ENTRY = 16
ALL_TIME_KEY = Period.ALL.get_key(date.min)
RANK_ORDER = "ORDER BY points DESC, date, id"

type LeaderboardEntryKey = tuple[str, str]  # a board's key and a name's key

_ENTRY_KEY_COLUMNS = "board, name_key, period"
_COUNT_KEY_COLUMNS = "board, period, prefix_length, points, date_prefix"
_DATE_LIMIT = "9999"  # exceeds every date that has periods, and is less than the text of an undated score

# The view `scores`, inlined: through the view, SQLite would sort all of a name's runs instead of using its indexes.
_SELECT_SHEET_SCORES = "SELECT '', id, board, name, points, date FROM sheet_scores WHERE board = ? AND name_key = ?"
_SELECT_UNSENT_SCORES = """SELECT '', id, board, shown_name, points - forfeited + kept, scored_at FROM runs
                           WHERE board = ? AND shown_key = ? AND ranked = 1 AND points > sent"""
# A name's stored entries, and with an empty period its candidates: its best run and its recent runs.
_SELECT_ENTRIES_AND_CANDIDATES = f"""
    SELECT period, id, board, name, points, date FROM board_entries WHERE board = ? AND name_key = ?
    UNION ALL SELECT * FROM ({_SELECT_SHEET_SCORES} UNION ALL {_SELECT_UNSENT_SCORES} {RANK_ORDER} LIMIT 1) AS best
    UNION ALL {_SELECT_SHEET_SCORES} AND date BETWEEN ? AND '{_DATE_LIMIT}'
    UNION ALL {_SELECT_UNSENT_SCORES} AND scored_at >= ?"""


def rerank_entry(sql: Transaction, entry_key: LeaderboardEntryKey) -> None:
    """Do what `rerank_entries` does for one name, in a "shared" transaction."""
    sql.acquire_lock(f"entry {entry_key}")
    rerank_entries(sql, [entry_key])


def rerank_entries(sql: Transaction, entry_keys: Iterable[LeaderboardEntryKey]) -> None:
    """Update these names' entries in every period, in an "exclusive" transaction. Only differences are written."""
    oldest_day = _get_oldest_retained_day()
    since, oldest_key = _get_week_start(oldest_day), str(oldest_day)
    entry_keys = sorted(set(entry_keys))
    results = fetch_for_each(
        sql, _SELECT_ENTRIES_AND_CANDIDATES, [(*key * 4, since, *key, since) for key in entry_keys]
    )
    changes = _EntryChanges()
    for entry_key, result in zip(entry_keys, results, strict=True):
        rows = [(period, RunScore(*columns)) for period, *columns in result]
        stored = {period: entry for period, entry in rows if period >= oldest_key}
        best = _select_best_entries(entry for period, entry in rows if not period)
        for period in sorted(stored.keys() | best.keys()):
            if period >= oldest_key:
                changes.record_change(entry_key, period, stored.get(period), best.get(period))
    changes.write_changes(sql)
    for board_key, entry_count in changes.new_entry_counts.items():
        _purge_expired_rows(sql, board_key, oldest_key, entry_count * PURGED_ROWS_PER_ENTRY)


def rebuild_entries(sql: Transaction) -> None:
    """Recompute both tables for every board, in bulk."""
    oldest_day = _get_oldest_retained_day()
    insert = f"""INSERT INTO board_entries SELECT board, name_key, ?, id, name, points, date FROM (
                     SELECT *, row_number() OVER (PARTITION BY board, name_key {RANK_ORDER}) AS position
                     FROM {{source}}) AS ranked WHERE position = 1"""
    sql.execute("DELETE FROM board_entries")
    sql.execute("DELETE FROM board_counts")
    sql.execute(insert.format(source="scores"), (ALL_TIME_KEY,))
    sql.execute(
        "CREATE TEMPORARY TABLE recent_scores AS "
        f"SELECT *, substr(date, 1, {DAY_PREFIX_LENGTH}) AS day FROM scores "
        f"WHERE date BETWEEN '{_get_week_start(oldest_day)}' AND '{_DATE_LIMIT}'"
    )
    sql.execute("CREATE INDEX recent_scores_by_day ON recent_scores (day)")
    days_by_period: dict[str, list[str]] = {}
    for (day,) in sql.execute("SELECT DISTINCT day FROM recent_scores").fetchall():
        for period in _list_period_keys(day):
            if period >= str(oldest_day) and period != ALL_TIME_KEY:
                days_by_period.setdefault(period, []).append(day)
    for period, days in days_by_period.items():
        source = f"recent_scores WHERE day IN ({format_placeholders(days)})"
        sql.execute(insert.format(source=source), (period, *days))
    sql.execute("DROP TABLE recent_scores")
    for length in PREFIX_LENGTHS:
        sql.execute(f"""INSERT INTO board_counts
                        SELECT board, period, {length}, points, substr(date, 1, {length}), count(*) FROM board_entries
                        GROUP BY board, period, points, substr(date, 1, {length})""")


class _EntryChanges:
    """Collects changes to entries, and writes them in a few statements."""

    def __init__(self) -> None:
        self.new_entry_counts = Counter[str]()  # by board key
        self._saved_rows: list[tuple[object, ...]] = []
        self._deleted_keys: list[tuple[str, str, str]] = []
        self._count_deltas = Counter[tuple[str, str, int, int, str]]()

    def record_change(self, key: LeaderboardEntryKey, period: str, old: RunScore | None, new: RunScore | None) -> None:
        if old == new:
            return
        board_key, _ = key
        if new:
            self._saved_rows.append((*key, period, new.id, new.name, new.points, new.achieved_at))
        else:
            self._deleted_keys.append((*key, period))
        if not old:
            self.new_entry_counts[board_key] += 1
        for entry, delta in ((old, -1), (new, +1)):
            if entry:
                for length in PREFIX_LENGTHS:
                    self._count_deltas[board_key, period, length, entry.points, entry.achieved_at[:length]] += delta

    def write_changes(self, sql: Transaction) -> None:
        for board_key in sorted({board_key for board_key, *_ in self._count_deltas}):
            sql.acquire_lock(f"board {board_key}")  # or two wins could deadlock on the rows of `board_counts`
        sql.executemany("DELETE FROM board_entries WHERE board = ? AND name_key = ? AND period = ?", self._deleted_keys)
        overwrite = build_upsert_clause("id", "name", "points", "date")
        upsert_rows(sql, "board_entries", self._saved_rows, f"({_ENTRY_KEY_COLUMNS}) {overwrite}")
        deltas = [(*key, delta) for key, delta in self._count_deltas.items() if delta]
        add = "DO UPDATE SET entry_count = board_counts.entry_count + excluded.entry_count"
        upsert_rows(sql, "board_counts", deltas, f"({_COUNT_KEY_COLUMNS}) {add}")
        decremented_boards = {(board_key,) for (board_key, *_), delta in self._count_deltas.items() if delta < 0}
        sql.executemany("DELETE FROM board_counts WHERE board = ? AND entry_count = 0", decremented_boards)


def _purge_expired_rows(sql: Transaction, board_key: str, oldest_key: str, limit: int) -> None:
    for table, columns in (("board_entries", _ENTRY_KEY_COLUMNS), ("board_counts", _COUNT_KEY_COLUMNS)):
        expired = f"SELECT {columns} FROM {table} WHERE board = ? AND period < ? ORDER BY period LIMIT ?"
        sql.execute(f"DELETE FROM {table} WHERE ({columns}) IN ({expired})", (board_key, oldest_key, limit))


def _select_best_entries(candidates: Iterable[RunScore]) -> dict[str, RunScore]:
    """Return the best of `candidates` in each period that has one, by the period's key."""
    best: dict[str, RunScore] = {}
    for entry in sorted(candidates, key=lambda entry: entry.sort_key):
        for period in _list_period_keys(entry.achieved_at[:DAY_PREFIX_LENGTH]):
            best.setdefault(period, entry)
    return best


@lru_cache(maxsize=64)
def _list_period_keys(day: str) -> Sequence[str]:
    """Return the keys of the periods that contain `day`. If it is not a valid date, that is only all time."""
    with suppress(ValueError):
        if day < _DATE_LIMIT:
            return [period.get_key(date.fromisoformat(day)) for period in Period]
    return [ALL_TIME_KEY]


def _get_oldest_retained_day() -> date:
    """Return yesterday. A period expires a day after its end, since another process's clock may be behind."""
    return get_utc_time().date() - timedelta(days=1)


def _get_week_start(day: date) -> str:
    return str(day - timedelta(days=day.weekday()))
