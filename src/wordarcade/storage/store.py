"""The repository of runs and rounds."""

import os
import time
from collections.abc import Callable
from typing import Any

from wordarcade.core.names import Player
from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run, RunKey
from wordarcade.storage.boards import LeaderboardRepository
from wordarcade.storage.database import (
    Database,
    QueryResult,
    Transaction,
    build_insert_statement,
    build_upsert_clause,
    format_placeholders,
    retry_on_conflict,
)
from wordarcade.storage.devices import DeviceRepository
from wordarcade.storage.ranking import rerank_entry
from wordarcade.storage.records import (
    RoundRecord,
    build_round_row,
    build_run_row,
    select_round_records,
)
from wordarcade.storage.timestamps import format_utc_timestamp
lazy from wordarcade.core.statistics import RoundResult

RECENT_ROUND_COUNT = 500  # within which a player does not get the same secret again

type TransactionHook = Callable[[Transaction], object]

_GUESSED_BY = "rounds.device = ? AND guesser = ?"


class VersionConflictError(Exception):
    """Another session changed or created the run first, so nothing was saved."""


class Store:
    """Load and save runs, with optimistic locking. Every method raises StoreError if the database fails."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.leaderboards = LeaderboardRepository(database)
        self.devices = DeviceRepository(database)

    @retry_on_conflict
    def create_run[R: Round](self, run: Run[R], before_insert: TransactionHook | None = None) -> Run[R]:
        """Insert `run` and return it with its id. Raise VersionConflictError if another run has its key."""
        run = run._replace(id=_generate_run_id())
        row = build_run_row(run)
        insert = f"{build_insert_statement('runs', row)} ON CONFLICT DO NOTHING"
        with self.database.transaction("write") as sql:
            if before_insert:
                before_insert(sql)
            sql.require_row(insert, [*row.values()], VersionConflictError)
            _upsert_round(sql, run)
        return run

    @retry_on_conflict
    def save_run[R: Round](self, run: Run[R], on_round_changed: TransactionHook | None = None) -> Run[R]:
        """Save `run`, its current round and its points atomically, and return it with its new version.

        `on_round_changed` is called in the transaction, unless the round had already been saved as finished. It should
        read no result. Raise VersionConflictError if `run.version` is out of date.
        """
        key, round_ = run.key, run.round
        is_ranked_win, is_in_progress = key.is_ranked and round_.won, bool(round_.guesses) and not round_.is_over
        # No result is read unless the round is over, so that a guess shares its round trip with other players'.
        with self.database.transaction("shared" if is_ranked_win else "write", durable=round_.is_over) as sql:
            _increment_version(sql, run)
            if round_.won:
                update = """UPDATE runs SET points = ?, scored_at = ? WHERE id = ?
                            AND NOT EXISTS (SELECT 1 FROM rounds WHERE run = ? AND number = ? AND won IS NOT NULL)"""
                sql.execute(update, (run.points, format_utc_timestamp(), run.id, run.id, run.round_number))
            round_result = _update_round(sql, run) if is_in_progress else _upsert_round(sql, run)
            if on_round_changed and (not round_.is_over or round_result.rowcount):
                on_round_changed(sql)
            if key.player.device:  # another window may have returned to the menu, but the device resumes at this move
                sql.execute("UPDATE devices SET run = ? WHERE id = ? AND run <> ?", (run.id, key.player.device, run.id))
            if is_ranked_win:
                _rerank_run(sql, run)
        if is_in_progress and not round_result.rowcount:
            self._insert_round(run)
        return run._replace(version=run.version + 1)

    @retry_on_conflict
    def _insert_round(self, run: Run[Any]) -> None:
        """Store a round that its mode has started with guesses. An upsert for every guess would cost far more."""
        with self.database.transaction("write") as sql:
            _upsert_round(sql, run)

    def set_category[R: Round](self, run: Run[R], category: str) -> Run[R]:
        """Set the category of the run's next secrets. The version is unchanged, so other windows get no conflict."""
        with self.database.transaction("write") as sql:
            sql.execute("UPDATE runs SET category = ? WHERE id = ?", (category, run.id))
        return run._replace(category=category)

    def check_writable(self) -> None:
        """Raise StoreError if a move could not be saved now."""
        with self.database.transaction("write") as sql:
            sql.execute("SELECT format FROM word_arcade").fetchall()

    def load_run(self, run_id: str) -> RoundRecord | None:
        """Return the run at its latest round, or None if it does not exist."""
        return self._select_first_record("id = ? ORDER BY number DESC", run_id)

    def find_run_by_key(self, key: RunKey) -> RoundRecord | None:
        """Return the run that has `key`, at its latest round. An ended run has it only if it is a single attempt."""
        where = "id = (SELECT id FROM runs WHERE device = ? AND player_key = ? AND seat = ?) ORDER BY number DESC"
        return self._select_first_record(where, key.player.device, key.player.key, key.storage_key)

    def find_open_run_opponent(self, player: Player, mode: str) -> str:
        """Return the opponent's name in the player's latest unfinished run of `mode`, or an empty string."""
        query = """SELECT opponent_name FROM runs WHERE device = ? AND player_key = ? AND contest = ? AND ended = 0
                   AND opponent_name IS NOT NULL ORDER BY id DESC"""
        return next(iter(self._select_column(query, player.device, player.key, mode)), "")

    def load_run_secrets(self, run: Run[Any]) -> frozenset[str]:
        """Return the secrets of a saved run. In its first round that takes no query."""
        if not run.round_number:
            return frozenset({run.round.secret.text})
        return frozenset(self._select_column("SELECT secret FROM rounds WHERE run = ?", run.id))

    def list_recent_secrets(self, player: Player) -> list[str]:
        """Return the secrets of the player's last `RECENT_ROUND_COUNT` rounds, newest first."""
        query = f"SELECT secret FROM rounds WHERE {_GUESSED_BY} ORDER BY turn DESC LIMIT ?"
        return self._select_column(query, player.device, player.key, RECENT_ROUND_COUNT)

    def list_device_results(self, device: str, mode: str) -> list[RoundResult]:
        """Return the results of `mode` of all players on `device`, unordered."""
        return self._select_results("run IN (SELECT id FROM runs WHERE device = ? AND contest = ?)", device, mode)

    def list_run_results(self, run: Run[Any]) -> list[RoundResult]:
        return self._select_results("run = ? ORDER BY number", run.id)

    def _select_column(self, query: str, *values: object) -> list[str]:
        with self.database.transaction() as sql:
            return [text for (text,) in sql.execute(query, values).fetchall()]

    def _select_first_record(self, where: str, *values: object) -> RoundRecord | None:
        with self.database.transaction() as sql:
            return next(iter(select_round_records(sql, f"{where} LIMIT 1", *values)), None)

    def _select_results(self, where: str, *values: object) -> list[RoundResult]:
        query = f"SELECT run, number, guesser, won, cost FROM rounds WHERE won IS NOT NULL AND {where}"
        with self.database.transaction() as sql:
            return list(map(RoundResult._make, sql.execute(query, values).fetchall()))


def _generate_run_id() -> str:
    """Return a unique id that sorts by creation time."""
    return f"r{time.time_ns() // 1000:014x}{os.urandom(4).hex()}"


def _increment_version(sql: Transaction, run: Run[Any]) -> None:
    """Lock the run's row, or raise VersionConflictError. An ended run keeps its key only if it is a single attempt."""
    if run.ended:
        update = "UPDATE runs SET version = version + 1, ended = 1, seat = ? WHERE id = ? AND version = ?"
        retained_key = run.key.storage_key if run.key.is_single_attempt else None
        sql.require_row(update, (retained_key, run.id, run.version), VersionConflictError)
    else:
        update = "UPDATE runs SET version = version + 1 WHERE id = ? AND version = ?"
        sql.require_row(update, (run.id, run.version), VersionConflictError)


def _update_round(sql: Transaction, run: Run[Any]) -> QueryResult:
    """Save a round that is not over. It keeps its `turn`, and so updates no index."""
    row = build_round_row(run.round)
    update = f"UPDATE rounds SET {' = ?, '.join(row)} = ? WHERE run = ? AND number = ? AND won IS NULL"
    return sql.execute(update, (*row.values(), run.id, run.round_number))


def _upsert_round(sql: Transaction, run: Run[Any]) -> QueryResult:
    """Insert or update the run's current round. If it is stored as finished, no row changes."""
    row = build_round_row(run.round)
    action = build_upsert_clause("turn", *row) if run.round.is_over else build_upsert_clause(*row)
    upsert = f"""INSERT INTO rounds (run, number, device, guesser, turn, {", ".join(row)})
                 VALUES (?, ?, ?, ?, (SELECT coalesce(max(turn), 0) + 1 FROM rounds WHERE {_GUESSED_BY}),
                         {format_placeholders(row)})
                 ON CONFLICT (run, number) {action} WHERE rounds.won IS NULL"""
    guesser = run.key.player.device, run.guesser_key
    return sql.execute(upsert, (run.id, run.round_number, *guesser, *guesser, *row.values()))


def _rerank_run(sql: Transaction, run: Run[Any]) -> None:
    """Assume the player's own name, to save a round trip. The owner of the sheet may have renamed the run."""
    stored_key_result = sql.execute("SELECT board, shown_key FROM runs WHERE id = ?", (run.id,))
    rerank_entry(sql, own_key := (run.key.board.key, run.key.player.key))
    if (stored_key := stored_key_result.fetchone()) != own_key:
        rerank_entry(sql, stored_key)
