"""How a player's daily results compare with everyone else's, without names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from math import inf
from typing import Any, NamedTuple

from wordarcade.core.runs import Run
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, ngettext, pgettext
from wordarcade.screens.cost_chart import build_cost_rows, get_bucket_index
from wordarcade.session import PlayerSession
from wordarcade.storage.history import LOST_SCORE, HistoryRepository, get_daily_score
from wordarcade.ui.blocks import BarChart
from wordarcade.ui.formatting import join_sentences


class Comparison(NamedTuple):
    charts: Sequence[BarChart] = ()
    summary: str = ""


def compare_with_others(session: PlayerSession, day: date, finished_runs: Mapping[Game[Any], Run[Any]]) -> Comparison:
    """Return a chart and a sentence for each of `finished_runs` whose word someone else finished on time."""
    boards = [run.key.board for run in finished_runs.values()]
    counts_by_board = HistoryRepository(session.store.database).count_daily_scores(day, boards)
    charts, sentences = [], []
    for game, run in finished_runs.items():
        score = get_daily_score(run)
        other_counts = Counter(counts_by_board[run.key.board]) - Counter([] if run.round.is_late else [score])
        if other_counts:
            charts.append(_build_chart(game, score, other_counts))
            sentences.append(_format_standing(game, score, other_counts))
    if charts:
        return Comparison(charts, join_sentences(*sentences))
    if day == session.get_today():
        return Comparison(summary=gettext("You are the first here today. Come back to see how the others do."))
    return Comparison()


def _build_chart(game: Game[Any], score: int, other_counts: Counter[int]) -> BarChart:
    """The counts include the player, whose row is therefore never empty."""
    counts = other_counts + Counter([score])
    lost_row = pgettext("bar chart", "lost"), counts.pop(LOST_SCORE, 0)
    rows = [*build_cost_rows(game, counts), lost_row]
    title = gettext("{game}: {cost_label}", game=game.title, cost_label=game.cost_label)
    return BarChart(title, rows, len(rows) - 1 if score == LOST_SCORE else get_bucket_index(game, score))


def _format_standing(game: Game[Any], score: int, other_counts: Counter[int]) -> str:
    own_cost, total = _to_cost(score), other_counts.total()
    better_count = sum(count for other, count in other_counts.items() if _to_cost(other) < own_cost)
    worse_count = sum(count for other, count in other_counts.items() if _to_cost(other) > own_cost)
    if worse_count:
        return ngettext(
            "{game}: you beat the other player.",
            "{game}: you beat {worse} of {count} others.",
            total,
            game=game.title,
            worse=worse_count,
        )
    if better_count:
        return ngettext(
            "{game}: the other player did better.",
            "{game}: {better} of {count} others did better.",
            total,
            game=game.title,
            better=better_count,
        )
    return ngettext(
        "{game}: you tied with the other player.", "{game}: you tied with {count} others.", total, game=game.title
    )


def _to_cost(score: int) -> float:
    return inf if score == LOST_SCORE else score
