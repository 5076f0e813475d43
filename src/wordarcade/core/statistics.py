"""Streaks, records and trends, all derived from finished rounds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from wordarcade.i18n import pgettext

TREND_WINDOW_DAYS = 7
MIN_TREND_BASELINE_DAYS = 3
MIN_TREND_CHANGE = 0.3  # in the mean score over par


class RoundResult(NamedTuple):
    """A finished round of a run that may have two guessers."""

    run_id: str
    round_number: int
    guesser_key: str
    won: bool
    cost: int


class SoloResult(NamedTuple):
    run_id: str
    won: bool
    cost: int
    points: int


class DailyResult(NamedTuple):
    day: date
    secret: str
    won: bool
    cost: int
    par: int | None  # None for a round of a release that stored none
    is_late: bool


class GameResults(NamedTuple):
    """A player's finished rounds of one game, oldest first."""

    solo: list[SoloResult]
    daily: list[DailyResult]


class Streak(NamedTuple):
    current: int
    best: int


def compute_streak(wins: Iterable[bool]) -> Streak:
    lengths = [sum(group) for _, group in groupby(wins)] or [0]
    return Streak(lengths[-1], max(lengths))


def compute_daily_streak(results: Iterable[DailyResult], today: date) -> Streak:
    """Count consecutive days with a win on time. A day without a result ends a streak, unless it is `today`."""
    won_by_day: dict[date, bool] = {}
    for result in results:
        if not result.is_late:
            won_by_day[result.day] = won_by_day.get(result.day) or result.won
    last_day = today if today in won_by_day else today - timedelta(1)
    days = sorted({*won_by_day, *(day + timedelta(1) for day in won_by_day)})  # with the first day of each gap
    current = compute_streak(won_by_day.get(day, False) for day in days if day <= last_day).current
    return Streak(current, compute_streak(won_by_day.get(day, False) for day in days).best)


def describe_par_trend(scores_over_par: Sequence[int]) -> str:
    """Return a label that compares the last `TREND_WINDOW_DAYS` scores with the earlier ones, or "" if too few."""
    baseline, recent = scores_over_par[:-TREND_WINDOW_DAYS], scores_over_par[-TREND_WINDOW_DAYS:]
    if len(baseline) < MIN_TREND_BASELINE_DAYS:
        return ""
    change = sum(recent) / len(recent) - sum(baseline) / len(baseline)
    if abs(change) < MIN_TREND_CHANGE:
        return pgettext("trend", "steady")
    return pgettext("trend", "improving") if change < 0 else pgettext("trend", "slipping")


def compute_best_run_points(results: Iterable[SoloResult]) -> int:
    points_by_run = defaultdict[str, int](int)
    for result in results:
        points_by_run[result.run_id] += result.points
    return max(points_by_run.values(), default=0)
