"""The blocks that show results: tables, charts, calendars and the standings of rooms."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from math import ceil
from typing import Self

from wordarcade.ui.blocks.base import BLANK_LINE, Element, Line, Span, Text

PLAYER_ANSWER_PREFIX = "player "  # precedes a name that was tapped in a block
LOW_PERCENTAGE = 60  # of words correct at the first attempt, below which a player may need help

_MAX_BAR_LENGTH = 8


class Table(Element, frozen=True):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    row_template: str  # a row as a sentence, with `{0}`, `{1}`, ... for its cells
    highlighted_index: int | None = None  # of the player's own row
    empty_text: str = ""
    shows_header: bool = True  # otherwise only screen readers get the column names


class BarChart(Element, frozen=True):
    title: str
    rows: Sequence[tuple[str, int]]  # label, count
    highlighted_index: int | None = None  # of the row that holds the player's own result

    def build_bars(self) -> list[tuple[str, str, int]]:
        """Return the label, the bar and the count of each row."""
        max_count = max(count for _, count in self.rows) or 1
        return [(label, "█" * ceil(_MAX_BAR_LENGTH * count / max_count), count) for label, count in self.rows]


class CalendarDay(Element, frozen=True):
    number: int  # of the day in its month, or 0 for a cell outside the month
    marks: Line = ()  # a symbol for each game's result
    description: str = ""  # the date and the results in words, if there is anything to say
    answer: str = ""  # selects the day; empty if it cannot be selected
    is_today: bool = False


class Calendar(Element, frozen=True):
    """One month."""

    title: str
    weekday_labels: Sequence[str]
    weeks: Sequence[Sequence[CalendarDay]]


class RoomOverview(Element, frozen=True):
    """A room's code, link and players. It holds no secret, so it may be projected."""

    code: str
    link: str
    players: Sequence[tuple[str, int, int]]  # name, finished word count, points; in rank order
    word_count: int  # if 0, only the names are shown
    unlisted_count: int = 0  # of players omitted from `players`


class Podium(Element, frozen=True):
    places: Sequence[tuple[int, str, str]]  # rank, name and score, for up to three members in rank order


class MatrixMark(StrEnum):
    """A player's result for one word. `describe_matrix_mark` returns its label."""

    NOT_PLAYED = ""
    NOT_ASSIGNED = auto()  # the word is for another group
    RIGHT = auto()
    RIGHT_AFTER_MISSES = auto()
    RIGHT_WITH_HINT = auto()
    LOST = auto()
    LOST_WITH_HINT = auto()


UNPLAYED_SYMBOLS: dict[MatrixMark, Span] = {
    MatrixMark.NOT_PLAYED: ("quiet", "·"),
    MatrixMark.NOT_ASSIGNED: ("quiet", " "),
}
MATRIX_SYMBOLS: dict[MatrixMark, Span] = {  # in the order of the legend
    MatrixMark.RIGHT: ("good", "●"),
    MatrixMark.RIGHT_AFTER_MISSES: ("accent", "○"),
    MatrixMark.RIGHT_WITH_HINT: ("magic", "?"),
    MatrixMark.LOST: ("bad", "x"),
    MatrixMark.LOST_WITH_HINT: ("bad", "x?"),
}


class Score(Element, frozen=True):
    correct_count: int = 0  # at the first attempt. Outside Practice, a word has one attempt: its round
    finished_count: int = 0

    @classmethod
    def add_all(cls, scores: Iterable[Self]) -> Self:
        correct_count = finished_count = 0
        for score in scores:
            correct_count += score.correct_count
            finished_count += score.finished_count
        return cls(correct_count, finished_count)

    @property
    def percentage(self) -> int:
        """Rounded half up. It is 0 if no word is finished."""
        return (200 * self.correct_count + self.finished_count) // (2 * self.finished_count or 1)


class ResultsMatrix(Element, frozen=True):
    words: Sequence[str]
    rows: Sequence[tuple[str, Sequence[MatrixMark]]]  # a player's name, and a mark for each word
    totals: Sequence[tuple[str, Sequence[Score]]] = ()  # a column's label, and a score for each row
    word_scores: Sequence[Score] = ()  # of all rows, for each word


class Attendance(StrEnum):
    """How much of one word set a member has played. The values are public, in the summary CSV."""

    FINISHED = auto()
    UNFINISHED = auto()
    ABSENT = auto()  # others played it, and a later set has replaced it
    NOT_YET = auto()
    NOT_ASSIGNED = auto()  # it precedes the member, has no word for their group, or was replaced before anyone played


class Trend(StrEnum):
    """The values are public, in the summary CSV."""

    UNKNOWN = ""
    RISING = auto()
    STEADY = auto()
    FALLING = auto()


TREND_SYMBOLS: dict[Trend, Span] = {
    Trend.RISING: ("good", "↑"),
    Trend.STEADY: ("quiet", "→"),
    Trend.FALLING: ("bad", "↓"),
}


class ProgressColumn(Element, frozen=True):
    """A word set."""

    number: int
    title: str
    date: str
    score: Score  # of the whole room


class ProgressRow(Element, frozen=True):
    """A member. Only `results` is limited to the table's columns: the other fields cover every set."""

    name: str
    results: Sequence[tuple[Attendance, Score]]
    score: Score
    trend: Trend = Trend.UNKNOWN
    absence_count: int = 0
    note: Text = BLANK_LINE  # why they need help


class ProgressTable(Element, frozen=True):
    columns: Sequence[ProgressColumn]
    rows: Sequence[ProgressRow]
    score: Score  # of the whole room, in every set
