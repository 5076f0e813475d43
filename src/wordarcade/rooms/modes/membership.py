"""The word source and the recorder that all room modes use in place of the standard ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any, NamedTuple, Self

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.names import Player
from wordarcade.core.rounds import Round, WordEntry
from wordarcade.core.runs import Board, Run, RunKey
from wordarcade.games import GAMES
from wordarcade.modes.recorder import RunRecorder
from wordarcade.modes.word_source import WordSource
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.models import Room, ScoreDelta, WordSet
from wordarcade.rooms.repository.set_runs import check_revision
from wordarcade.rooms.scoring import score_group_round
from wordarcade.rooms.set_errors import WordSetChangedError
from wordarcade.session import PlayerSession
from wordarcade.storage.database import Transaction
from wordarcade.words.custom_list import RoomWordList
from wordarcade.words.word_list import BUILTIN_LISTS, WordList

ROOM_MODE_KEY = "room"  # stored with the runs of every room mode


def create_word_source(session: PlayerSession, word_set: WordSet) -> RoomWordSource[Any]:
    language = word_set.language
    words = _get_word_list(tuple(word_set.secrets), language) if word_set.is_custom else BUILTIN_LISTS[language]
    return RoomWordSource(session, GAMES[word_set.game], words, word_set.secrets)


class Membership(NamedTuple):
    """A member of `room` in one session, for the word set that `room` has."""

    session: PlayerSession
    context: RoomContext
    room: Room
    member_id: str

    def create_source(self) -> RoomWordSource[Any]:
        return create_word_source(self.session, self.room.word_set)

    @property
    def run_key(self) -> RunKey:
        """Has the member's id and the set's number, so that the run survives a change of name or device."""
        room = self.room
        player, board = Player("", self.member_id), Board(room.word_set.game, room.word_set.difficulty)
        return RunKey(player, board, ROOM_MODE_KEY, str(room.set_number), is_single_attempt=True, room_code=room.code)

    def create_recorder[R: Round](self, round_type: type[R], score: Callable[[R], ScoreDelta]) -> RoomRecorder[R]:
        return RoomRecorder(self.session.store, self.run_key, round_type, self, score)


@dataclass(frozen=True)
class RoomWordSource[R: Round](WordSource[R]):
    """Selects only `secrets`, in an order that differs for each member, so that a neighbor's screen is no help."""

    secrets: Sequence[WordEntry]

    def pick_secret(
        self, run_key: RunKey, category: str, length: int, used_words: frozenset[str] = frozenset()
    ) -> WordEntry | None:
        member_id = run_key.player.key
        candidates = (secret for secret in self.secrets if secret.text not in used_words)
        return min(candidates, key=lambda secret: blake2b(f"{member_id} {secret.text}".encode()).digest(), default=None)


@dataclass(frozen=True)
class RoomRecorder[R: Round](RunRecorder[R]):
    """Updates the member's standing in the transaction of each move, by `score` of each finished round."""

    membership: Membership
    score: Callable[[R], ScoreDelta]

    def create_run(self, run: Run[R]) -> Run[R]:
        _, context, room, member_id = self.membership
        return self.store.create_run(run, partial(context.service.lock_member, room.code, member_id))

    def save_run(self, run: Run[R]) -> Run[R]:
        """Raise `RaceOverError`, and save nothing, if a timed race has ended."""
        _, context, room, member_id = self.membership
        delta = self.score(run.round) if run.round.is_over else ScoreDelta()
        run = self.store.save_run(run, partial(context.service.record_move, room, member_id, delta))
        if run.round.is_over:
            context.service.load_snapshot(room.code)  # so that the next page has the new standings
        return run


@dataclass(frozen=True)
class GroupRecorder[R: Round](RoomRecorder[R]):
    """For a set that the host may edit. Reading or creating a run raises `WordSetChangedError` after an edit."""

    group: str  # whose words the member plays
    word_count: int  # replaces the stored `Run.length`, which an edit may have outdated

    @classmethod
    def create(cls, membership: Membership, round_type: type[R], group: str, word_count: int = 0) -> Self:
        store, run_key = membership.session.store, membership.run_key
        return cls(store, run_key, round_type, membership, score_group_round, group, word_count)

    def find_run(self) -> Run[R] | None:
        return self._check_run(run) if (run := super().find_run()) else None

    def reload_run(self, run: Run[R]) -> Run[R] | None:
        return self._check_run(super().reload_run(run))

    def create_run(self, run: Run[R]) -> Run[R]:
        _, context, room, member_id = self.membership

        def lock_and_check(sql: Transaction) -> None:
            context.service.lock_member(room.code, member_id, sql)
            check_revision(sql, room)

        return self.store.create_run(run._replace(category=self.group), lock_and_check)

    def _check_run(self, run: Run[R] | None) -> Run[R] | None:
        with self.store.database.transaction() as sql:
            check_revision(sql, self.membership.room)
        if not run:
            return None
        if run.category != self.group and self.membership.room.word_set.has_groups:
            raise WordSetChangedError
        return run._replace(length=self.word_count)


@lru_cache(maxsize=64)
def _get_word_list(secrets: tuple[WordEntry, ...], language: str) -> WordList:
    """Return the list that the members with the same words share."""
    return RoomWordList("", secrets, ALPHABETS[language])
