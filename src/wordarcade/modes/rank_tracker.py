"""A run's progress on its board: the next rank within reach, and the ranks that a win has gained."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wordarcade.core.names import get_name_key
from wordarcade.core.periods import Period
from wordarcade.core.rounds import POINTS_PER_WORD
from wordarcade.core.runs import TOP_COUNT, Run, RunScore
from wordarcade.storage.boards import LeaderboardRepository
from wordarcade.storage.timestamps import get_utc_time


class RankGoal(NamedTuple):
    period: Period
    rank: int
    missing_points: int  # in whole words without a hint


class RankGain(NamedTuple):
    period: Period
    rank: int


class _Ranking(NamedTuple):
    """The top of one board in one period."""

    own: RunScore | None  # the player's best run, if it is near the top
    rivals: Sequence[RunScore]  # of the other names, in rank order

    def compute_rank(self, score: RunScore | None) -> int:
        """Return the rank of `score` among `rivals`, or `TOP_COUNT + 1` if it is None or lower."""
        if not score:
            return TOP_COUNT + 1
        return 1 + sum(rival.sort_key < score.sort_key for rival in self.rivals[:TOP_COUNT])


class RankTracker:
    """Reads the boards only when the run's points or the day have changed, and so never for a mere guess."""

    def __init__(self, leaderboards: LeaderboardRepository) -> None:
        self._leaderboards = leaderboards
        self._cache_key: object = None
        self._goal: RankGoal | None = None
        self._record_points = 0
        self._own_scores: Mapping[str, RunScore | None] = {}  # at the last read, by the key of the period
        self._gain: RankGain | None = None

    def find_goal(self, run: Run[Any]) -> RankGoal | None:
        """Return the next rank in the shortest period that the player does not lead, or None if they lead all."""
        self._update_rankings(run)
        return self._goal

    def get_record_points(self, run: Run[Any]) -> int:
        """Return the player's best score of all time, or 0 if it is not near the top."""
        self._update_rankings(run)
        return self._record_points

    def take_gain(self, run: Run[Any]) -> RankGain | None:
        """Return the rank that the run's latest win gained, in the longest period in which it gained one.

        A gain is returned only once.
        """
        self._update_rankings(run)
        gain, self._gain = self._gain, None
        return gain

    def _update_rankings(self, run: Run[Any]) -> None:
        today, board = get_utc_time().date(), run.key.board
        if self._cache_key == (cache_key := (run.id, run.points, today)):
            return
        # One more than `TOP_COUNT`, so that there are that many rivals.
        top_scores = self._leaderboards.load_top_scores([(board, period) for period in Period], TOP_COUNT + 1)
        rankings = {period: _build_ranking(run, top_scores[board, period]) for period in Period}
        self._goal, self._gain = _find_goal(rankings, run.points), None
        self._record_points = record.points if (record := rankings[Period.ALL].own) else 0
        for period, ranking in rankings.items():
            if self._cache_key and run.round.won and ranking.own and ranking.own.id == run.id:
                rank = ranking.compute_rank(ranking.own)
                if rank < ranking.compute_rank(self._own_scores.get(period.get_key(today))):
                    self._gain = RankGain(period, rank)
        self._own_scores = {period.get_key(today): ranking.own for period, ranking in rankings.items()}
        self._cache_key = cache_key


def count_missing_points(points: int, points_to_beat: int) -> int:
    """Return the worth of the fewest words that take `points` above `points_to_beat`, and at least of one."""
    return POINTS_PER_WORD * (max(0, points_to_beat - points) // POINTS_PER_WORD + 1)


def _find_goal(rankings: Mapping[Period, _Ranking], points: int) -> RankGoal | None:
    for period, ranking in rankings.items():
        if (rank := ranking.compute_rank(ranking.own)) > 1:
            points_to_beat = ranking.rivals[rank - 2].points if rank - 2 < len(ranking.rivals) else 0
            missing_points = count_missing_points(points, points_to_beat)
            rival_count = sum(rival.points >= points + missing_points for rival in ranking.rivals)
            return RankGoal(period, rival_count + 1, missing_points)
    return None


def _build_ranking(run: Run[Any], scores: Sequence[RunScore]) -> _Ranking:
    """Split `scores` by player. The id identifies `run` even if the owner of the sheet has renamed it."""
    own_scores = [score for score in scores if score.id == run.id or get_name_key(score.name) == run.key.player.key]
    own = next(iter(own_scores), None)
    return _Ranking(own, [score for score in scores if score is not own])
