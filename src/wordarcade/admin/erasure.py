"""Erasing what `name_search` has found, in one transaction.

In a game for two, one side's results depend on the other's. There the erased side becomes `ERASED_NAME`.
"""

from wordarcade.admin.name_search import NameData, RoomMember, SharedRun, get_tip_name_key
from wordarcade.admin.schema_model import describe_schema
from wordarcade.admin.status import ERASED_NAME
from wordarcade.core.names import get_name_key, get_visual_name_key
from wordarcade.rooms.models import RoomKind
from wordarcade.rooms.repository.deletion import RoomDeletionRepository
from wordarcade.sheets.cache import hash_run_id
from wordarcade.sheets.synchronizer import acquire_sync_lock
from wordarcade.storage.bulk import fetch_for_each
from wordarcade.storage.database import Database, Transaction, retry_on_conflict
from wordarcade.storage.ranking import rerank_entries
from wordarcade.storage.schema import MIGRATIONS

ERASED_DEVICE = "erased"  # no browser's, and not empty, which would let anyone continue as that member


def erase_name_data(database: Database, data: NameData) -> None:
    deletion = RoomDeletionRepository(database)
    for member in data.members:
        if member.is_alone:
            deletion.delete_room(member.room_code)
    while deletion.purge_next_chunk():
        pass
    with acquire_sync_lock(database):  # a sync in progress would write back the rows that it has read
        _erase_rows(database, data)


@retry_on_conflict
def _erase_rows(database: Database, data: NameData) -> None:
    with database.transaction("exclusive", durable=True) as sql:
        for member in data.members:
            _erase_member(sql, member)
        _erase_runs(sql, data)
        for run in data.shared_runs:
            _anonymize_shared_run(sql, run)
        sql.executemany("DELETE FROM daily_wins WHERE device = ? AND player_key = ?", set(data.daily_wins))
        sql.executemany("DELETE FROM uploads WHERE device = ?", [(device,) for device in data.upload_devices])
        _erase_preferences(sql, data)


def _erase_member(sql: Transaction, member: RoomMember) -> None:
    """Unlike a host's Remove, this does not restart a duel, which would delete the rival's results."""
    key = member.room_code, member.id
    sql.execute("UPDATE rooms SET version = version + 1 WHERE code = ?", (member.room_code,))
    if member.room_kind is RoomKind.GROUP:
        sql.execute("DELETE FROM room_members WHERE room = ? AND id = ?", key)
    else:
        update = """UPDATE room_members SET name = ?, name_key = ?, device = ?, pin = '', group_name = ''
                    WHERE room = ? AND id = ?"""
        sql.execute(update, (ERASED_NAME, ERASED_NAME, ERASED_DEVICE, *key))
    sql.execute("DELETE FROM room_devices WHERE room = ? AND member = ?", key)
    if member.room_kind is RoomKind.DUEL:  # the winner of each match is derived from both sides' rounds
        return
    run_ids = sql.execute("DELETE FROM runs WHERE room_code = ? AND player_key = ? RETURNING id", key).fetchall()
    sql.executemany("DELETE FROM rounds WHERE run = ?", run_ids)
    for table in describe_schema(len(MIGRATIONS)).tables.values():
        if {"room", "member"}.issubset(table.column_names):
            sql.execute(f"DELETE FROM {table.name} WHERE room = ? AND member = ?", key)


def _erase_runs(sql: Transaction, data: NameData) -> None:
    """Delete the runs and the sheet's cached rows, and update the boards."""
    run_ids = [(run_id,) for run_id in {*data.run_ids, *data.sheet_run_ids}]
    deleted_runs = fetch_for_each(sql, "DELETE FROM runs WHERE id = ? RETURNING id, offered", run_ids)
    sql.executemany("DELETE FROM rounds WHERE run = ?", run_ids)
    sql.executemany("DELETE FROM sheet_scores WHERE id = ?", run_ids)
    offered_ids = {run_id for rows in deleted_runs for run_id, offered in rows if offered}  # also since the search
    id_hashes = [(hash_run_id(run_id),) for run_id in data.sheet_run_ids | offered_ids]
    sql.executemany("INSERT INTO erased_scores VALUES (?) ON CONFLICT DO NOTHING", id_hashes)
    rerank_entries(sql, data.entry_keys)
    # Reranking ignores the entries of expired periods.
    own_keys = [(board, key) for board, key in data.entry_keys if get_visual_name_key(key) == data.name_key]
    sql.executemany("DELETE FROM board_entries WHERE board = ? AND name_key = ?", own_keys)


def _anonymize_shared_run(sql: Transaction, run: SharedRun) -> None:
    """End the run, and make it the other side's. Of the erased side's rounds, the outcome stays and the guesses go."""
    other_key = get_name_key(run.other_name)
    update = """UPDATE runs SET player_name = ?, shown_name = ?, player_key = ?, shown_key = ?, opponent_name = ?,
                                seat = NULL, ended = 1, version = version + 1 WHERE id = ?"""
    sql.execute(update, (run.other_name, run.other_name, other_key, other_key, ERASED_NAME, run.id))
    update = "UPDATE rounds SET guesser = ?, guesses = '' WHERE run = ? AND guesser <> ?"
    sql.execute(update, (ERASED_NAME, run.id, other_key))


def _erase_preferences(sql: Transaction, data: NameData) -> None:
    def is_other_name(name: str) -> bool:
        return get_visual_name_key(name) != data.name_key

    query = "SELECT id, name, quick_players, shown_tips FROM devices WHERE id = ?"
    for rows in fetch_for_each(sql, query, [(device,) for device in data.devices]):
        for device, name, players, tips in rows:
            other_players = "\n".join(filter(is_other_name, players.split("\n")))
            other_tips = "\n".join(tip for tip in tips.split("\n") if is_other_name(get_tip_name_key(tip)))
            update = "UPDATE devices SET quick_players = ?, shown_tips = ? WHERE id = ?"
            sql.execute(update, (other_players, other_tips, device))
            if not is_other_name(name):
                sql.execute("UPDATE devices SET name = '', run = '' WHERE id = ?", (device,))
