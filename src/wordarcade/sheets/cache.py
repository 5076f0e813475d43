"""The database's copy of the sheet, and the synchronization state of local runs.

The leaderboards rank a run by its row in the copy, and by the run itself only while it has unsent points. So the
owner's edits show everywhere, and a player's rounds are never changed. Writes require the database's sync lock.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import batched
from time import sleep, time
from typing import Any, NamedTuple

from wordarcade.core.names import get_name_key
from wordarcade.core.runs import RunScore
from wordarcade.sheets.sync_state import RunSyncState, SegmentIndex, build_row_id, split_row_id
from wordarcade.storage.boards import MAX_ROWS_PER_TRANSACTION
from wordarcade.storage.database import Database, Transaction, build_upsert_clause, format_placeholders
from wordarcade.storage.ranking import LeaderboardEntryKey, rerank_entries
from wordarcade.storage.timestamps import format_utc_timestamp

ACTIVE_RUN_SECONDS = 30 * 60  # after its last points, during which an open run is assumed to be in play


class SheetCacheState(NamedTuple):
    tab_address: str  # of the tab that was last read
    read_at: int  # Unix time, or 0 for never
    attempted_at: int


class SheetCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load_state(self) -> SheetCacheState:
        with self._database.transaction() as sql:
            return SheetCacheState(*sql.execute("SELECT tab, read_at, tried_at FROM sheet").fetchone())

    def record_attempt(self) -> int:
        """Record that a sync starts now, and return that time."""
        with self._database.transaction("write") as sql:
            sql.execute("UPDATE sheet SET tried_at = ?", (now := int(time()),))
        return now

    def list_active_run_ids(self) -> set[str]:
        """Return the runs with unsent points that may gain more, in any process."""
        query = "SELECT id FROM runs WHERE ranked = 1 AND points > sent AND ended = 0 AND scored_at > ?"
        with self._database.transaction() as sql:
            return {run_id for (run_id,) in sql.execute(query, (format_utc_timestamp(ACTIVE_RUN_SECONDS),)).fetchall()}

    def list_unsent_scores(self, limit: int, deferred_run_ids: Collection[str] = ()) -> list[RunScore]:
        """Return up to `limit` rows that the sheet lacks, excluding those of `deferred_run_ids`."""
        query = """SELECT id, forfeited, board, shown_name, points - forfeited, scored_at FROM runs
                   WHERE ranked = 1 AND points > sent LIMIT ?"""
        with self._database.transaction() as sql:
            rows = sql.execute(query, (limit + len(deferred_run_ids),)).fetchall()
        return sorted(
            RunScore(build_row_id(run_id, forfeited), *columns)
            for run_id, forfeited, *columns in rows
            if run_id not in deferred_run_ids
        )[:limit]

    def merge(self, tab_address: str, rows: Iterable[RunScore]) -> None:
        """Replace the copy with `rows`, except those of erased runs, and apply the owner's edits to local runs."""
        with self._database.transaction() as sql:
            erased_hashes = {id_hash for (id_hash,) in sql.execute("SELECT id_hash FROM erased_scores").fetchall()}
        if erased_hashes:
            rows = [row for row in rows if hash_run_id(split_row_id(row.id)[0]) not in erased_hashes]
        index, cached, states = SegmentIndex(rows), self._load_cached_scores(), self._load_sync_states()
        scores = index.combine_all_runs()
        changed_scores = {run_id: score for run_id, score in scores.items() if cached.pop(run_id, None) != score}
        deleted_scores = dict.fromkeys(cached)  # those that were not popped
        changed_states = {
            run_id: new_state
            for run_id, state in states.items()
            if (new_state := state.reconcile(index.get_segments(run_id))) != state
        }
        self._apply_changes(changed_scores | deleted_scores, changed_states)
        with self._database.transaction("write") as sql:
            sql.execute("UPDATE sheet SET tab = ?, read_at = ?", (tab_address, int(time())))

    def list_local_rows(self) -> list[RunScore]:
        """Return the rows of local runs as the sheet last had them, with the owner's edits, to populate a new tab."""
        cached = self._load_cached_scores()
        rows: list[RunScore] = []
        for run_id, state in self._load_sync_states().items():
            if run_id in cached:
                score = RunScore(*cached[run_id])
                earlier = score._replace(points=state.kept)
                current = score._replace(id=build_row_id(run_id, state.forfeited), points=score.points - state.kept)
                rows += (row for row in (earlier, current) if row.points > 0)
        return sorted(rows)

    def mark_offered(self, scores: Sequence[RunScore]) -> None:
        """Record that `scores` are about to be appended to the sheet."""
        updates = [(score.points, split_row_id(score.id)[0]) for score in scores]
        for chunk in batched(updates, MAX_ROWS_PER_TRANSACTION, strict=False):
            with self._database.transaction("write") as sql:
                sql.executemany("UPDATE runs SET offered = forfeited + ? WHERE id = ?", chunk)

    def mark_sent(self, scores: Sequence[RunScore], existing_rows: Iterable[RunScore]) -> None:
        """Record that `scores` have been appended to a sheet that had `existing_rows`."""
        index, states = SegmentIndex([*existing_rows, *scores]), {}
        for score in scores:
            run_id, forfeited = split_row_id(score.id)
            points = forfeited + score.points
            state = RunSyncState(score.name, forfeited, sent=points, offered=points, kept=0)
            states[run_id] = state.reconcile(index.get_segments(run_id))
        self._apply_changes({run_id: index.combine_segments(run_id) for run_id in states}, states)

    def _load_cached_scores(self) -> dict[str, tuple[Any, ...]]:
        """Return the copy by run id, as plain tuples that equal their `RunScore` and are faster to create."""
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT id, board, name, points, date FROM sheet_scores").fetchall()
        return {row[0]: row for row in rows}

    def _load_sync_states(self) -> dict[str, RunSyncState]:
        query = "SELECT id, shown_name, forfeited, sent, offered, kept FROM runs WHERE points > 0 AND ranked = 1"
        with self._database.transaction() as sql:
            return {run_id: RunSyncState(*columns) for run_id, *columns in sql.execute(query).fetchall()}

    def _apply_changes(self, scores: Mapping[str, RunScore | None], states: Mapping[str, RunSyncState]) -> None:
        """Save `scores` (None deletes one) and `states`, both by run id, and rerank the affected entries."""

        def get_sort_key(run_id: str) -> tuple[str, ...]:
            """Keep a name's runs in one chunk, so that its entry is recomputed once."""
            return (score.board_key, score.name) if (score := scores.get(run_id)) else ()

        update_state = """UPDATE runs SET shown_name = ?, forfeited = ?, sent = ?, offered = ?, kept = ?, shown_key = ?
                          WHERE id = ?"""
        upsert_score = f"""INSERT INTO sheet_scores VALUES (?, ?, ?, ?, ?, ?)
                           ON CONFLICT (id) {build_upsert_clause("board", "name", "points", "date", "name_key")}"""
        for run_ids in batched(sorted({**scores, **states}, key=get_sort_key), MAX_ROWS_PER_TRANSACTION, strict=False):
            deleted_ids = [(run_id,) for run_id in run_ids if run_id in scores and not scores[run_id]]
            score_rows = [(*score, get_name_key(score.name)) for run_id in run_ids if (score := scores.get(run_id))]
            state_rows = [
                (*state, get_name_key(state.name), run_id) for run_id in run_ids if (state := states.get(run_id))
            ]
            with self._database.transaction("exclusive") as sql:
                previous_keys = _select_entry_keys(sql, run_ids)
                sql.executemany("DELETE FROM sheet_scores WHERE id = ?", deleted_ids)
                sql.executemany(upsert_score, score_rows)
                sql.executemany(update_state, state_rows)
                rerank_entries(sql, [*previous_keys, *_select_entry_keys(sql, run_ids)])
            sleep(0)  # lets a player's thread take the write lock


def hash_run_id(run_id: str) -> str:
    """Return the key in `erased_scores`. An id that the sheet's owner has typed may itself be a name."""
    return sha256(run_id.encode()).hexdigest()


def _select_entry_keys(sql: Transaction, run_ids: Sequence[str]) -> list[LeaderboardEntryKey]:
    query = f"SELECT board, name_key FROM scores WHERE id IN ({format_placeholders(run_ids)})"
    return sql.execute(query, run_ids).fetchall()
