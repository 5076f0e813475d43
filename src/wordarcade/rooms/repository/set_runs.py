"""The runs of a word set that the host may edit.

An edit locks every member, increments the version of every run of the set, and increments the set's revision. So a
concurrent move is either committed before the edit reads the rounds, or fails its version check; and a move reads
nothing more. A session calls `check_revision` after it has read a run, and before it inserts one.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from wordarcade.core.groups import ALL_GROUPS, is_for_group
from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run
from wordarcade.games import GAMES
from wordarcade.rooms.errors import MemberDeletedError
from wordarcade.rooms.models import Member, Room, WordSet
from wordarcade.rooms.repository.members import lock_member
from wordarcade.rooms.repository.rooms import lock_members
from wordarcade.rooms.scoring import score_group_round
from wordarcade.rooms.set_errors import WordSetChangedError
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.storage.database import Database, Transaction, retry_on_conflict
from wordarcade.storage.records import select_round_records

_RUNS_OF_SET = "room_code = ? AND set_number = ?"
_HAS_RESULT = "EXISTS (SELECT 1 FROM rounds WHERE run = id AND won IS NOT NULL AND is_review = 0)"


def check_revision(sql: Transaction, room: Room) -> None:
    """Raise `WordSetChangedError` unless the word set of `room` is still stored unchanged."""
    query = "SELECT 1 FROM room_sets WHERE room = ? AND number = ? AND revision = ?"
    if not sql.execute(query, (room.code, room.set_number, room.word_set.revision)).fetchone():
        raise WordSetChangedError


def restart_sessions(sql: Transaction, room: Room) -> None:
    """Make every session of the current set of `room` read its words and its run again. The room must be locked."""
    key = room.code, room.set_number
    sql.execute("UPDATE room_sets SET revision = revision + 1 WHERE room = ? AND number = ?", key)
    _lock_runs(sql, *key)


def _lock_runs(sql: Transaction, code: str, set_number: int) -> None:
    lock_members(sql, code)
    sql.execute(f"UPDATE runs SET version = version + 1 WHERE {_RUNS_OF_SET}", (code, set_number))


def edit_runs(sql: Transaction, code: str, set_number: int, word_set: WordSet, edit: WordEdit) -> None:
    """Make the runs and the scores of `word_set` agree with `edit`."""
    old, new = edit
    keeps_results = edit.keeps_results(word_set)
    _lock_runs(sql, code, set_number)
    where = f"{_RUNS_OF_SET} AND secret = ? AND is_review = ?"
    if new:  # a member may have had it as a returning word
        reviews = select_rounds(sql, where, code, set_number, new.text, 1)
        delete_rounds(sql, [run for run in reviews if is_for_group(new, run.category)])
    kept_run_ids, invalid_rounds = set(), []
    for run in select_rounds(sql, where, code, set_number, old.text, 0) if old else ():
        if old and new and keeps_results and is_for_group(new, run.category):
            kept_run_ids.add(run.id)
            if old.alternatives == new.alternatives or run.round.is_over:
                continue
        invalid_rounds.append(run)
    delete_rounds(sql, invalid_rounds)
    if not new:
        return
    if old:
        update = "UPDATE rounds SET secret = ?, hint = ? WHERE run = ? AND secret = ? AND is_review = 0"
        sql.executemany(update, [(new.text, new.hint, run_id, old.text) for run_id in kept_run_ids])
    ended_runs = sql.execute(f"SELECT id, category FROM runs WHERE {_RUNS_OF_SET} AND ended = 1", (code, set_number))
    run_ids = {run_id for run_id, group in ended_runs.fetchall() if is_for_group(new, group)} - kept_run_ids
    sql.executemany("UPDATE runs SET ended = 0 WHERE id = ?", [(run_id,) for run_id in run_ids])


@retry_on_conflict
def resolve_group(database: Database, room: Room, member_id: str) -> str:
    """Return the group whose words the member plays: their own or, once they have a result, that of their run."""
    run = f"{_RUNS_OF_SET} AND player_key = ?"
    run_values = room.code, room.set_number, member_id
    with database.transaction("write") as sql:
        lock_member(room.code, member_id, sql)
        query = "SELECT has_roster, group_name FROM rooms JOIN room_members ON room = code WHERE code = ? AND id = ?"
        if not (row := sql.execute(query, (room.code, member_id)).fetchone()):
            raise MemberDeletedError(room.code)
        group: str = row[1] if row[0] else ALL_GROUPS
        run_row = sql.execute(f"SELECT category, {_HAS_RESULT} FROM runs WHERE {run}", run_values).fetchone()
        if not run_row or run_row[0] == group:
            return group
        if run_row[1]:
            return str(run_row[0])
        sql.execute(f"UPDATE runs SET version = version + 1 WHERE {run}", run_values)  # waits for a concurrent move
        if row := sql.execute(f"SELECT category FROM runs WHERE {run} AND {_HAS_RESULT}", run_values).fetchone():
            return str(row[0])
        sql.execute(f"UPDATE runs SET category = ?, ended = 0 WHERE {run}", (group, *run_values))
        own_words = {secret.text.casefold() for secret in room.word_set.select_secrets(group)}
        rounds = select_rounds(sql, run, *run_values)  # a returning word may be one of the new group's
        delete_rounds(
            sql, [each for each in rounds if not each.round.is_review or each.round.secret.text.casefold() in own_words]
        )
        return group


def select_word_counts(sql: Transaction, room: Room, members: Sequence[Member]) -> list[int]:
    """Return the number of words that each of `members` has in the current set. See `resolve_group`."""
    if not room.word_set.has_groups:
        return [len(room.word_set.secrets)] * len(members)
    query = f"SELECT player_key, category FROM runs WHERE {_RUNS_OF_SET} AND {_HAS_RESULT}"
    group_by_member_id = dict(sql.execute(query, (room.code, room.set_number)).fetchall())
    count_words = cache(room.word_set.count_words)
    return [
        count_words(group_by_member_id.get(member.id, member.group if room.has_roster else ALL_GROUPS))
        for member in members
    ]


def select_rounds(sql: Transaction, where: str, *values: object) -> list[Run[Any]]:
    """Return each matching round as its run, the latest first."""
    records = select_round_records(sql, f"{where} ORDER BY id, number DESC", *values)
    return [record.to_run(GAMES[record.run_key.board.game].round_type) for record in records]


def delete_rounds(sql: Transaction, runs: Iterable[Run[Any]]) -> None:
    """Delete rounds from `select_rounds` with their scores, and any run that is left empty."""
    for run in runs:
        round_key = run.id, run.round_number
        sql.execute("DELETE FROM rounds WHERE run = ? AND number = ?", round_key)
        # Renumbered through negative values, since the primary key is checked after each row.
        sql.execute("UPDATE rounds SET number = -number WHERE run = ? AND number > ?", round_key)
        sql.execute("UPDATE rounds SET number = -number - 1 WHERE run = ? AND number < 0", (run.id,))
        sql.execute("DELETE FROM runs WHERE id = ? AND NOT EXISTS (SELECT 1 FROM rounds WHERE run = id)", (run.id,))
        if run.round.is_over:
            add_round_score(sql, run, run.round, -1)


def add_round_score(sql: Transaction, run: Run[Any], round_: Round, sign: int = 1) -> None:
    """Add the score of a finished round to `run` and to its member's standing, or with a `sign` of -1 subtract it."""
    sql.execute("UPDATE runs SET points = points + ? WHERE id = ?", (sign * round_.points, run.id))
    finished_count, points, wrong_count = (sign * value for value in score_group_round(round_))
    sql.execute(
        """UPDATE room_scores SET done = done + ?, points = points + ?, wrong = wrong + ?,
               reached = CASE WHEN points + ? = 0 THEN '' WHEN reached = '' THEN moved ELSE reached END
           WHERE room = ? AND set_number = ? AND member = ?""",
        (finished_count, points, wrong_count, points, run.key.room_code, int(run.key.discriminator), run.guesser_key),
    )
