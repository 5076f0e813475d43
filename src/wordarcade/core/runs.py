"""Runs and boards: a run is a sequence of rounds, and a board ranks each name's best run."""

from typing import NamedTuple, Self

from wordarcade.core.names import Player, get_name_key
from wordarcade.core.rounds import Round

TOP_COUNT = 5  # of the names that a board shows


class Board(NamedTuple):
    """Identifies a leaderboard."""

    game: str
    difficulty: str = "normal"
    word_list: str = ""  # the name of a custom list, or "" for the built-in words

    @property
    def key(self) -> str:
        return f"{self.game}/{self.difficulty}/{self.word_list}"

    @classmethod
    def from_key(cls, key: str) -> Self:
        return cls(*key.split("/", 2))


class RunKey(NamedTuple):
    """Identifies the run to resume. At most one run with a given key is open."""

    player: Player
    board: Board
    mode: str
    discriminator: str = ""  # distinguishes a player's runs within the mode, which alone interprets it
    is_ranked: bool = False  # the run's points go on the board
    is_single_attempt: bool = False  # an ended run keeps the key, so no other can begin
    room_code: str = ""  # if set, `player` has no device, and a member's id for a name

    @property
    def storage_key(self) -> str:
        """Unique among the keys of one player."""
        key = f"{self.mode}/{self.board.key}/{get_name_key(self.discriminator)}"
        return f"{key}/{self.room_code}" if self.room_code else key


class Run[R: Round](NamedTuple):
    key: RunKey
    round: R
    guesser_key: str  # the name key of the player of the current round
    category: str = ""
    length: int = 0  # of every secret, if the player chose one; in Practice, the number of words
    round_number: int = 0  # of the current round, from 0
    previous_points: int = 0  # of the earlier rounds
    ended: bool = False
    id: str = ""  # assigned by the store
    version: int = 0  # incremented by each save, for optimistic locking

    @property
    def points(self) -> int:
        return self.previous_points + self.round.points

    def with_round(self, round_: R) -> Self:
        """Replace the state of the current round."""
        return self._replace(round=round_)

    def start_next_round(self, round_: R) -> Self:
        return self._replace(round=round_, round_number=self.round_number + 1, previous_points=self.points)

    def with_guesser(self, guesser_key: str) -> Self:
        return self._replace(guesser_key=guesser_key)

    def end_run(self) -> Self:
        return self._replace(ended=True)


class RunScore(NamedTuple):
    """A run's points, as a board ranks them."""

    id: str
    board_key: str
    name: str
    points: int
    achieved_at: str  # when the run reached these points. The earlier wins a tie

    @property
    def sort_key(self) -> tuple[int, str, str]:
        """Lower for the better of two scores."""
        return -self.points, self.achieved_at, self.id


class LeaderboardEntry(NamedTuple):
    rank: int
    name: str
    points: int
