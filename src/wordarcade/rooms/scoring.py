"""What a finished round adds to a member's score. A correction subtracts the same."""

from wordarcade.core.rounds import Round
from wordarcade.core.spelling import SpellingRound
from wordarcade.rooms.models import ScoreDelta


def score_round(round_: Round) -> ScoreDelta:
    return ScoreDelta(finished_count=1, points=round_.points, wrong_guess_count=len(round_.misses))


def score_group_round(round_: Round) -> ScoreDelta:
    """Score a round of a race or of Practice.

    The lives left at giving up count as wrong guesses, so that giving up never wins a tie against trying.
    """
    if round_.is_review:
        return ScoreDelta()
    if isinstance(round_, SpellingRound):
        points = 0 if round_.is_retry else round_.points
        return ScoreDelta(finished_count=int(round_.won), points=points, wrong_guess_count=int(not round_.won))
    delta = score_round(round_)
    return delta._replace(wrong_guess_count=delta.wrong_guess_count + round_.lives) if round_.gave_up else delta
