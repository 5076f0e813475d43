"""Scoring of duels. A match has two halves, one for each side, and the half with fewer guesses wins."""

from collections.abc import Hashable, Iterable, Sequence
from math import inf
from typing import NamedTuple, Self

from wordarcade.core.statistics import RoundResult
from wordarcade.i18n import gettext, ngettext
from wordarcade.ui.blocks import LabeledValue
from wordarcade.ui.formatting import join_sentences


class MatchHalf(NamedTuple):
    """One side's finished round."""

    match_id: Hashable  # equal for the two halves of a match
    guesser_key: str
    won: bool
    guess_count: int

    @classmethod
    def from_result(cls, result: RoundResult) -> Self:
        """Convert a round of a run that holds both sides, in which each match is two consecutive rounds."""
        return cls((result.run_id, result.round_number // 2), result.guesser_key, result.won, result.cost)


class MatchTally(NamedTuple):
    won: int
    drawn: int
    lost: int


def select_halves(halves: Iterable[MatchHalf], match_id: Hashable) -> list[MatchHalf]:
    return [half for half in halves if half.match_id == match_id]


def compute_match_tally(halves: Iterable[MatchHalf], player_key: str) -> MatchTally:
    """Count the player's results in the matches of which `halves` has both. Giving up loses to any guess count."""
    player_costs: dict[Hashable, float] = {}
    opponent_costs: dict[Hashable, float] = {}
    for half in halves:
        costs = player_costs if half.guesser_key == player_key else opponent_costs
        costs[half.match_id] = half.guess_count if half.won else inf
    match_ids = player_costs.keys() & opponent_costs.keys()
    won = sum(player_costs[match_id] < opponent_costs[match_id] for match_id in match_ids)
    lost = sum(player_costs[match_id] > opponent_costs[match_id] for match_id in match_ids)
    return MatchTally(won, len(match_ids) - won - lost, lost)


def build_target_value(opponent_half: MatchHalf) -> LabeledValue:
    """Return the score that the side that guesses second must beat."""
    if not opponent_half.won:
        return LabeledValue(gettext("To beat"), gettext("just find it"))
    return LabeledValue(gettext("To beat"), ngettext("{count} guess", "{count} guesses", opponent_half.guess_count))


class Scoreboard(NamedTuple):
    """The finished halves of a duel, described from one player's side."""

    halves: Sequence[MatchHalf]
    player_key: str
    player_name: str
    opponent_name: str

    def format_halves(self, match_id: Hashable) -> str:
        """Return a sentence for each finished half of a match."""
        return join_sentences(*map(self._format_half, select_halves(self.halves, match_id)))

    def format_match_result(self, match_id: Hashable) -> str:
        """Return both halves of a finished match, its winner, and the tally of all matches."""
        tally = compute_match_tally(select_halves(self.halves, match_id), self.player_key)
        winner_name = self.player_name if tally.won else self.opponent_name
        winner = gettext("A draw!") if tally.drawn else gettext("{name} wins!", name=winner_name)
        return join_sentences(self.format_halves(match_id), winner, self.format_tally())

    def format_tally(self) -> str:
        tally = compute_match_tally(self.halves, self.player_key)
        values = {"player": self.player_name, "won": tally.won, "opponent": self.opponent_name, "lost": tally.lost}
        if tally.drawn:
            return gettext("Wins: {player} {won}, {opponent} {lost}, drawn {drawn}.", drawn=tally.drawn, **values)
        return gettext("Wins: {player} {won}, {opponent} {lost}.", **values)

    def _format_half(self, half: MatchHalf) -> str:
        name = self.player_name if half.guesser_key == self.player_key else self.opponent_name
        if not half.won:
            return gettext("{name} gave up.", name=name)
        return ngettext(
            "{name} found it in {count} guess.", "{name} found it in {count} guesses.", half.guess_count, name=name
        )
