"""The content of `/scores`."""

from collections.abc import Sequence
from typing import NamedTuple

from wordarcade.ui.blocks import Table


class PeriodBoards(NamedTuple):
    title: str
    description: str
    tables: Sequence[Table]  # one for each game


class BoardGroup(NamedTuple):
    """The boards that share one screen of `/scores`: those of a difficulty."""

    key: str
    title: str
    periods: Sequence[PeriodBoards]


class ScoresOverview(NamedTuple):
    word_list: str
    groups: Sequence[BoardGroup]
    notice: str = ""
    other_languages: Sequence[tuple[str, str]] = ()  # the code and the label of each that is linked to
