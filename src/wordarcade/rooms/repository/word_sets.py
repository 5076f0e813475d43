"""A host's operations on the word sets that a room already has."""

from collections.abc import Callable
from typing import NamedTuple

from wordarcade.core.groups import is_for_group
from wordarcade.core.names import Player
from wordarcade.core.runs import Board, RunKey
from wordarcade.modes.practice import load_due_rounds
from wordarcade.rooms.models import Room, WordSet
from wordarcade.rooms.repository.deletion import delete_run_chunk
from wordarcade.rooms.repository.reviews import edit_reviews, withdraw_current_reviews
from wordarcade.rooms.repository.rooms import (
    increment_room_version,
    lock_members,
    lock_room,
    select_word_set,
    select_word_sets,
    update_word_set,
)
from wordarcade.rooms.repository.set_runs import edit_runs
from wordarcade.rooms.set_errors import ClosedSetError, CurrentSetError, WordSetChangedError
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.storage.database import Database, retry_on_conflict

_AFTER_LAST_SET = 2**31 - 1


class HardWord(NamedTuple):
    text: str
    set_number: int  # of the latest set in which it was missed


def check_edit(room: Room, set_number: int, word_set: WordSet, edit: WordEdit) -> None:
    """Raise `RoomError` unless `edit` can be applied to `word_set`, which is the stored set `set_number`."""
    old, new = edit
    if old and old not in word_set.secrets:
        raise WordSetChangedError
    is_same_word = old and new and edit.keeps_results(word_set) and old.groups == new.groups
    if new and not is_same_word and not room.is_set_open(set_number):
        raise ClosedSetError
    edit.apply(word_set)


class WordSetRepository:
    """Bound to one room. A write raises `RoomError` if the room or the set has been deleted."""

    def __init__(self, database: Database, code: str) -> None:
        self._database, self._code = database, code

    def load(self, set_number: int) -> WordSet:
        with self._database.transaction() as sql:
            return select_word_set(sql, self._code, set_number)

    def load_all(self) -> dict[int, WordSet]:
        with self._database.transaction() as sql:
            return select_word_sets(sql, self._code)

    @retry_on_conflict
    def relabel(self, set_number: int, change: Callable[[WordSet], WordSet]) -> None:
        """Store `change(word_set)`, which may differ only in its title and date."""
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, self._code)
            update_word_set(sql, self._code, set_number, change(select_word_set(sql, self._code, set_number)))

    @retry_on_conflict
    def edit_word(self, set_number: int, edit: WordEdit) -> None:
        """Apply `edit` to a set and to its results. Raise `RoomError` if it is invalid, or `edit.old` has changed."""
        with self._database.transaction("write", durable=True) as sql:
            room = lock_room(sql, self._code)
            word_set = select_word_set(sql, self._code, set_number)
            check_edit(room, set_number, word_set, edit)
            update_word_set(sql, self._code, set_number, edit.apply(word_set))
            edit_runs(sql, self._code, set_number, word_set, edit)
            if set_number < room.set_number:
                edit_reviews(sql, room, set_number, edit)

    def count_lost_results(self, set_number: int, word_set: WordSet, edit: WordEdit) -> int:
        """Return the number of members whose finished rounds of `edit.old` would be deleted."""
        query = """SELECT category FROM runs WHERE room_code = ? AND set_number = ? AND EXISTS (
                       SELECT 1 FROM rounds WHERE run = id AND secret = ? AND won IS NOT NULL AND is_review = 0)"""
        with self._database.transaction() as sql:
            rows = sql.execute(query, (self._code, set_number, edit.old.text if edit.old else "")).fetchall()
        kept_entry = edit.new if edit.keeps_results(word_set) else None
        return sum(not (kept_entry and is_for_group(kept_entry, group)) for (group,) in rows)

    @retry_on_conflict
    def delete_chunk(self, set_number: int) -> bool:
        """Delete some runs of an earlier set, and with the last of them the set. Return whether it is gone."""
        key = self._code, set_number
        with self._database.transaction("write", durable=True) as sql:
            room = lock_room(sql, self._code)
            if room.set_number == set_number:
                raise CurrentSetError
            lock_members(sql, self._code)
            if not delete_run_chunk(sql, "room_code = ? AND set_number = ?", *key):
                return False
            withdraw_current_reviews(sql, room)
            sql.execute("DELETE FROM room_scores WHERE room = ? AND set_number = ?", key)
            sql.execute("DELETE FROM room_sets WHERE room = ? AND number = ?", key)
            return True

    def list_hardest_words(self, last_set_number: int) -> list[HardWord]:
        """Return the missed words up to that set, by the number of members who missed each, and then by recency."""
        query = """SELECT secret, max(set_number) FROM runs JOIN rounds ON run = id
                   WHERE room_code = ? AND set_number <= ? AND won = 0 AND is_review = 0
                   GROUP BY secret ORDER BY count(DISTINCT player_key) DESC, 2 DESC, 1"""
        with self._database.transaction() as sql:
            return list(map(HardWord._make, sql.execute(query, (self._code, last_set_number)).fetchall()))

    def list_due_words(self, member_id: str) -> list[str]:
        """Return the words that are due to return for a member, after the current set too."""
        key = RunKey(Player("", member_id), Board(""), "", str(_AFTER_LAST_SET), room_code=self._code)
        return [round_.secret.text for round_ in load_due_rounds(self._database, key)]
