"""The text about a run's ranks. Each period has its own message, so that translations are whole phrases."""

from wordarcade.core.periods import Period
from wordarcade.core.runs import LeaderboardEntry
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.modes.rank_tracker import RankGain, RankGoal, count_missing_points
from wordarcade.ui.blocks import LabeledValue, Text

_RANK_LABELS = {
    Period.TODAY: gettext_noop("No. {rank} today"),
    Period.WEEK: gettext_noop("No. {rank} this week"),
    Period.ALL: gettext_noop("No. {rank} of all time"),
}
_GAIN_MESSAGES = {
    Period.TODAY: gettext_noop("You are now no. {rank} today!"),
    Period.WEEK: gettext_noop("You are now no. {rank} this week!"),
    Period.ALL: gettext_noop("You are now no. {rank} of all time!"),
}


def build_goal_value(goal: RankGoal) -> LabeledValue:
    return LabeledValue(gettext(_RANK_LABELS[goal.period], rank=goal.rank), _format_missing_points(goal.missing_points))


def build_record_value(points: int, record_points: int) -> LabeledValue:
    """Return the goal of a player who leads every period, and whose current run has `points`."""
    return LabeledValue(gettext("A new record"), _format_missing_points(count_missing_points(points, record_points)))


def build_rank_text(period: Period, entry: LeaderboardEntry, run_points: int) -> Text:
    """Return the player's rank in `period`, with their best score there unless it equals `run_points`."""
    text = gettext(_RANK_LABELS[period], rank=entry.rank)
    if entry.points != run_points:
        text = gettext("{rank_label} (best {points})", rank_label=text, points=entry.points)
    return Text(text, "good")


def format_gain(gain: RankGain) -> str:
    return gettext(_GAIN_MESSAGES[gain.period], rank=gain.rank)


def _format_missing_points(count: int) -> str:
    return ngettext("{count} point to go", "{count} points to go", count)
