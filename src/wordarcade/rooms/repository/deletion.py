"""Room deletion. The `rooms` row goes at once; the rest is purged in transactions too short to delay a move."""

from wordarcade.rooms.repository.results import ROUND_COUNT_SQL, partition_runs
from wordarcade.storage.database import Database, Transaction, format_placeholders, retry_on_conflict
from wordarcade.storage.timestamps import SECONDS_PER_DAY, format_utc_timestamp

ROUNDS_PER_TRANSACTION, RUNS_PER_TRANSACTION, SETS_PER_TRANSACTION = 1000, 200, 5

_IS_EXPIRED_SQL = "changed < ? AND NOT EXISTS (SELECT 1 FROM room_scores WHERE room = code AND moved >= ?)"


class RoomDeletionRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    @retry_on_conflict
    def delete_room(self, code: str) -> None:
        """Delete a room and its first chunk of rows, which for most rooms is all of them."""
        with self._database.transaction("write", durable=True) as sql:
            if sql.execute("DELETE FROM rooms WHERE code = ?", (code,)).rowcount:
                sql.execute("INSERT INTO deleted_rooms VALUES (?)", (code,))
                _purge_chunk(sql, code)

    def delete_expired_rooms(self) -> None:
        """Delete the rooms with no activity within their `retention_days`. `purge_next_chunk` removes their rows."""
        with self._database.transaction() as sql:
            retention_periods = sql.execute("SELECT DISTINCT retention_days FROM rooms").fetchall()
        for (days,) in retention_periods:
            cutoff = format_utc_timestamp(days * SECONDS_PER_DAY)
            with self._database.transaction() as sql:
                query = f"SELECT code FROM rooms WHERE retention_days = ? AND {_IS_EXPIRED_SQL}"
                codes = sql.execute(query, (days, cutoff, cutoff)).fetchall()
            for (code,) in codes:
                self._delete_if_expired(code, cutoff)

    @retry_on_conflict
    def _delete_if_expired(self, code: str, cutoff: str) -> None:
        with self._database.transaction("write") as sql:
            if sql.execute(f"DELETE FROM rooms WHERE code = ? AND {_IS_EXPIRED_SQL}", (code, cutoff, cutoff)).rowcount:
                sql.execute("INSERT INTO deleted_rooms VALUES (?)", (code,))

    @retry_on_conflict
    def purge_next_chunk(self) -> bool:
        """Remove some rows of a deleted room. Return False if there was no such room."""
        with self._database.transaction() as sql:
            if not (row := sql.execute("SELECT code FROM deleted_rooms LIMIT 1").fetchone()):
                return False
        with self._database.transaction("write") as sql:
            if sql.execute("UPDATE deleted_rooms SET code = code WHERE code = ?", row).rowcount:  # locks the row
                _purge_chunk(sql, *row)
        return True


def delete_run_chunk(sql: Transaction, where: str, *values: str | int) -> bool:
    """Delete as many of the matching runs as fit one transaction, with their rounds. Return whether that was all."""
    query = f"SELECT id, {ROUND_COUNT_SQL} FROM runs WHERE {where} LIMIT ?"
    runs = sql.execute(query, (*values, RUNS_PER_TRANSACTION + 1)).fetchall()
    if run_ids := next(partition_runs(runs[:RUNS_PER_TRANSACTION], ROUNDS_PER_TRANSACTION), []):
        sql.execute(f"DELETE FROM runs WHERE id IN ({format_placeholders(run_ids)})", run_ids)
        sql.execute(f"DELETE FROM rounds WHERE run IN ({format_placeholders(run_ids)})", run_ids)
    return len(run_ids) == len(runs)


def _purge_chunk(sql: Transaction, code: str) -> None:
    for table in ("room_hosts", "room_members", "room_devices", "room_secrets"):
        sql.execute(f"DELETE FROM {table} WHERE room = ?", (code,))
    if not delete_run_chunk(sql, "room_code = ?", code):
        return
    (last_set,) = sql.execute("SELECT coalesce(max(number), 0) FROM room_sets WHERE room = ?", (code,)).fetchone()
    remaining_set_count = last_set - SETS_PER_TRANSACTION
    sql.execute("DELETE FROM room_scores WHERE room = ? AND set_number > ?", (code, remaining_set_count))
    sql.execute("DELETE FROM room_sets WHERE room = ? AND number > ?", (code, remaining_set_count))
    if remaining_set_count <= 0:
        sql.execute("DELETE FROM deleted_rooms WHERE code = ?", (code,))
