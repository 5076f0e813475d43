"""Scoring of duels."""

import pytest

from wordarcade.core.statistics import RoundResult
from wordarcade.modes.matches import MatchHalf, compute_match_tally


@pytest.mark.parametrize(
    ("player_result", "opponent_result", "expected"),
    [
        ((True, 3), (True, 4), (1, 0, 0)),
        ((True, 4), (True, 4), (0, 1, 0)),
        ((False, 1), (True, 30), (0, 0, 1)),
        ((False, 1), (False, 2), (0, 1, 0)),
    ],
)
def test_fewer_guesses_win_and_giving_up_loses(player_result, opponent_result, expected):
    halves = [MatchHalf(0, "bob", *opponent_result), MatchHalf(0, "ann", *player_result)]
    assert compute_match_tally(halves, "ann") == expected
    assert compute_match_tally(halves[:1], "ann") == (0, 0, 0)


@pytest.mark.parametrize(
    ("run_id", "round_number", "is_same_match"), [("first", 3, True), ("first", 1, False), ("second", 3, False)]
)
def test_match_is_two_consecutive_rounds_of_one_run(run_id, round_number, is_same_match):
    first = MatchHalf.from_result(RoundResult("first", 2, "bob", True, 4))
    second = MatchHalf.from_result(RoundResult(run_id, round_number, "ann", True, 3))
    assert (first.match_id == second.match_id) == is_same_match
