"""Merging of two members who are one person."""

from wordarcade.core.spelling import SpellingRound
from wordarcade.rooms.errors import MemberNotFoundError
from wordarcade.rooms.models import Room
from wordarcade.rooms.repository.rooms import select_word_set
from wordarcade.rooms.repository.set_runs import add_round_score, delete_rounds, restart_sessions, select_rounds
from wordarcade.storage.database import Transaction

_RUN_OF_MEMBER = "room_code = ? AND player_key = ? AND set_number = ?"

type _Score = tuple[int, int, int]  # finished words, points and moves


def count_shared_sets(sql: Transaction, code: str, first_id: str, second_id: str) -> int:
    return len(_select_scores(sql, code, first_id).keys() & _select_scores(sql, code, second_id).keys())


def merge_members(sql: Transaction, room: Room, kept_id: str, duplicate_id: str) -> None:
    """Give `kept_id` the runs and scores of `duplicate_id`, and delete that member. The room's row must be locked.

    Of two runs of one set, the one with more finished words is kept, then more points, then more moves. It gains the
    words that only the other has finished.
    """
    code = room.code
    _merge_member_rows(sql, code, kept_id, duplicate_id)
    restart_sessions(sql, room)
    update = "UPDATE runs SET version = version + 1 WHERE room_code = ? AND player_key IN (?, ?)"
    sql.execute(update, (code, kept_id, duplicate_id))  # locks those of earlier sets too
    kept_scores, duplicate_scores = _select_scores(sql, code, kept_id), _select_scores(sql, code, duplicate_id)
    query = "SELECT DISTINCT set_number FROM runs WHERE room_code = ? AND player_key = ?"
    for (set_number,) in sql.execute(query, (code, duplicate_id)).fetchall():
        is_duplicate_better = duplicate_scores.get(set_number, ()) > kept_scores.get(set_number, ())
        target_id, source_id = (duplicate_id, kept_id) if is_duplicate_better else (kept_id, duplicate_id)
        if set_number in kept_scores and set_number in duplicate_scores:
            _move_finished_words(sql, code, set_number, source_id, target_id)
        _delete_set_results(sql, code, source_id, set_number)
    update = "UPDATE rounds SET guesser = ? WHERE run IN (SELECT id FROM runs WHERE room_code = ? AND player_key = ?)"
    sql.execute(update, (kept_id, code, duplicate_id))
    update = """UPDATE runs SET player_name = ?, player_key = ?, shown_name = ?, shown_key = ?
                WHERE room_code = ? AND player_key = ?"""
    sql.execute(update, (*[kept_id] * 4, code, duplicate_id))
    for table in ("room_scores", "room_devices"):
        sql.execute(f"UPDATE {table} SET member = ? WHERE room = ? AND member = ?", (kept_id, code, duplicate_id))


def _move_finished_words(sql: Transaction, code: str, set_number: int, source_id: str, target_id: str) -> None:
    """Move the words that only the source has finished to the start of the target's run, with their scores."""
    source_rounds = select_rounds(sql, _RUN_OF_MEMBER, code, source_id, set_number)[::-1]
    if not (target_rounds := select_rounds(sql, _RUN_OF_MEMBER, code, target_id, set_number)):
        return
    target = target_rounds[0]
    own_words = {secret.text for secret in select_word_set(sql, code, set_number).select_secrets(target.category)}
    words = {  # in Practice, a missed word is unfinished until it is spelled
        round_.secret.text
        for round_ in (run.round for run in source_rounds)
        if (round_.won if isinstance(round_, SpellingRound) else round_.is_over)
        and round_.is_review != (round_.secret.text in own_words)
    } - {run.round.secret.text for run in target_rounds if run.round.is_over}
    if not (moved_rounds := [run for run in source_rounds if run.round.secret.text in words]):
        return
    # Renumbered through negative values, since the primary key is checked after each row.
    sql.execute("UPDATE rounds SET number = -number - ? WHERE run = ?", (len(moved_rounds), target.id))
    sql.execute("UPDATE rounds SET number = -number WHERE run = ?", (target.id,))
    for number, run in enumerate(moved_rounds):
        update = "UPDATE rounds SET run = ?, number = ?, guesser = ? WHERE run = ? AND number = ?"
        sql.execute(update, (target.id, number, target_id, run.id, run.round_number))
        add_round_score(sql, target, run.round)
    if not target.round.is_over and target.round.secret.text in words:
        delete_rounds(sql, [target._replace(round_number=target.round_number + len(moved_rounds))])


def _merge_member_rows(sql: Transaction, code: str, kept_id: str, duplicate_id: str) -> None:
    """Keep the name and PIN of `kept_id`. Without a PIN, the member continues on the device that was used last."""
    query = """SELECT id, device, confirmed_set, group_name, first_set FROM room_members
               WHERE room = ? AND id IN (?, ?) ORDER BY confirmed_at, joined"""
    rows = sql.execute(query, (code, kept_id, duplicate_id)).fetchall()
    if len(rows) != 2:
        raise MemberNotFoundError
    _, latest_device, latest_set, _, _ = rows[-1]
    group_by_id = {member_id: group for member_id, _, _, group, _ in rows}
    group, first_set = group_by_id[kept_id] or group_by_id[duplicate_id], min(row[-1] for row in rows)
    sql.execute("DELETE FROM room_members WHERE room = ? AND id = ?", (code, duplicate_id))
    update = "UPDATE room_members SET group_name = ?, first_set = ? WHERE room = ? AND id = ?"
    sql.execute(update, (group, first_set, code, kept_id))
    update = "UPDATE room_members SET device = ?, confirmed_set = ? WHERE room = ? AND id = ? AND pin = ''"
    if latest_device:
        sql.execute(update, (latest_device, latest_set, code, kept_id))


def _select_scores(sql: Transaction, code: str, member_id: str) -> dict[int, _Score]:
    query = "SELECT set_number, done, points, moves FROM room_scores WHERE room = ? AND member = ?"
    rows = sql.execute(query, (code, member_id)).fetchall()
    return {set_number: (done, points, moves) for set_number, done, points, moves in rows}


def _delete_set_results(sql: Transaction, code: str, member_id: str, set_number: int) -> None:
    values = code, member_id, set_number
    sql.execute(f"DELETE FROM rounds WHERE run IN (SELECT id FROM runs WHERE {_RUN_OF_MEMBER})", values)
    sql.execute(f"DELETE FROM runs WHERE {_RUN_OF_MEMBER}", values)
    sql.execute("DELETE FROM room_scores WHERE room = ? AND member = ? AND set_number = ?", values)
