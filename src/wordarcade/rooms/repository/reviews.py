"""The rounds of returning words, which must follow a change to the earlier set in which they were missed."""

from wordarcade.rooms.models import Room
from wordarcade.rooms.repository.set_runs import delete_rounds, restart_sessions, select_rounds
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.storage.database import Transaction, format_placeholders

_LATER_RUNS = "room_code = ? AND set_number > ?"


def edit_reviews(sql: Transaction, room: Room, set_number: int, edit: WordEdit) -> None:
    """Apply an edit of the earlier set `set_number` to all later ones. `edit_runs` must have been called."""
    old, new = edit
    assert old, f"Expected no new word in the closed set {set_number}"
    restart_sessions(sql, room)
    if new and new.text.casefold() == old.text.casefold():
        update = f"""UPDATE rounds SET secret = ?, hint = ?
                     WHERE is_review = 1 AND secret = ? AND run IN (SELECT id FROM runs WHERE {_LATER_RUNS})"""
        sql.execute(update, (new.text, new.hint, old.text, room.code, set_number))
    else:
        _delete_orphaned_reviews(sql, room.code, f"{_LATER_RUNS} AND secret = ?", room.code, set_number, old.text)


def withdraw_current_reviews(sql: Transaction, room: Room) -> None:
    """Take the words of a set whose runs have just been deleted out of the current set's runs."""
    restart_sessions(sql, room)
    _delete_orphaned_reviews(sql, room.code, "room_code = ? AND set_number = ?", room.code, room.set_number)


def _delete_orphaned_reviews(sql: Transaction, code: str, where: str, *values: str | int) -> None:
    """Delete the matching reviews of words that their member has not missed in any earlier set."""
    if not (reviews := select_rounds(sql, f"is_review = 1 AND {where}", *values)):
        return
    words = list({run.round.secret.text for run in reviews})
    query = f"""SELECT player_key, secret, min(set_number) FROM runs JOIN rounds ON run = id
                WHERE room_code = ? AND won = 0 AND is_review = 0 AND secret IN ({format_placeholders(words)})
                GROUP BY player_key, secret"""
    first_miss_sets = {
        (member_id, word): number for member_id, word, number in sql.execute(query, (code, *words)).fetchall()
    }
    for run in reviews:
        set_number = int(run.key.discriminator)
        if first_miss_sets.get((run.guesser_key, run.round.secret.text), set_number) >= set_number:
            delete_rounds(sql, [run])
