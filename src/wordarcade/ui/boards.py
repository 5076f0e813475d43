"""Leaderboards as `Table` blocks, and the names of their periods."""

from collections.abc import Sequence

from wordarcade.core.periods import Period
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.ui.blocks import Table

type LeaderboardRow = tuple[int, str, int]  # rank, name, points

PERIOD_NAMES = {
    Period.TODAY: gettext_noop("Today"),
    Period.WEEK: gettext_noop("This week"),
    Period.ALL: gettext_noop("All time"),
}


def get_period_name(period: Period) -> str:
    return gettext(PERIOD_NAMES[period])


def build_leaderboard_table(title: str, rows: Sequence[LeaderboardRow], own: LeaderboardRow | None = None) -> Table:
    """Return a table of `rows`, with the player's `own` row highlighted if it is among them."""
    return Table(
        title,
        (gettext("Rank"), gettext("Name"), gettext("Points")),
        rows,
        row_template=pgettext("rank, name, points", "{0}. {1} {2}"),
        highlighted_index=rows.index(own) if own in rows else None,
        empty_text=gettext("No scores yet"),
        shows_header=False,
    )
