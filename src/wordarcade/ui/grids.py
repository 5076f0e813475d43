"""The layout that every front end gives to a `ResultsMatrix` and a `ProgressTable`: names against columns."""

from collections.abc import Sequence
from typing import NamedTuple

from wordarcade.i18n import gettext, pgettext
from wordarcade.ui import blocks as b
from wordarcade.ui.labels import describe_attendance, describe_matrix_mark, describe_trend, format_percentage

GOOD_PERCENTAGE = 80
MAX_SET_HEADING_LENGTH = 7  # such as `Week 12`


class Cell(NamedTuple):
    text: str = ""
    style: b.Style = "plain"
    description: str = ""  # for screen readers, if `text` is a symbol


class Column(NamedTuple):
    number: int  # replaces a `label` that does not fit, which is then listed in a key
    label: str
    detail: str = ""


class GridRow(NamedTuple):
    name: str
    totals: Sequence[Cell]
    cells: Sequence[Cell]
    note: b.Text = b.BLANK_LINE
    is_player: bool = True  # otherwise the row holds the totals of the columns


class Grid(NamedTuple):
    title: str  # for screen readers
    legend: Sequence[Cell]
    total_labels: Sequence[str]
    columns: Sequence[Column]
    rows: Sequence[GridRow]
    is_chronological: bool = False  # the last columns matter most


def build_grid(block: b.ResultsMatrix | b.ProgressTable) -> Grid:
    return _build_results_grid(block) if isinstance(block, b.ResultsMatrix) else _build_progress_grid(block)


def _build_results_grid(matrix: b.ResultsMatrix) -> Grid:
    cell_by_mark = {
        mark: Cell(symbol, style, describe_matrix_mark(mark))
        for mark, (style, symbol) in (b.MATRIX_SYMBOLS | b.UNPLAYED_SYMBOLS).items()
    }
    rows = [
        GridRow(
            name, [_format_score(scores[index]) for _, scores in matrix.totals], [*map(cell_by_mark.__getitem__, marks)]
        )
        for index, (name, marks) in enumerate(matrix.rows)
    ]
    if matrix.word_scores:
        cells = [
            Cell(str(score.correct_count) if score.finished_count else "", "strong") for score in matrix.word_scores
        ]
        totals = [_format_total(b.Score.add_all(scores)) for _, scores in matrix.totals]
        rows.append(GridRow(gettext("Everyone"), totals, cells, is_player=False))
    return Grid(
        title=pgettext("results matrix", "Marks"),
        legend=[cell_by_mark[mark] for mark in b.MATRIX_SYMBOLS],
        total_labels=[label for label, _ in matrix.totals],
        columns=[Column(number, word) for number, word in enumerate(matrix.words, 1)],
        rows=rows,
    )


def _build_progress_grid(table: b.ProgressTable) -> Grid:
    cell_by_attendance = {
        b.Attendance.UNFINISHED: Cell("*", "plain", describe_attendance(b.Attendance.UNFINISHED)),
        b.Attendance.ABSENT: Cell(
            pgettext("absent, in a narrow column", "abs"), "magic", describe_attendance(b.Attendance.ABSENT)
        ),
        b.Attendance.NOT_YET: Cell("·", "quiet", describe_attendance(b.Attendance.NOT_YET)),
        b.Attendance.NOT_ASSIGNED: Cell(),
    }
    cell_by_trend = {
        trend: Cell(symbol, style, describe_trend(trend)) for trend, (style, symbol) in b.TREND_SYMBOLS.items()
    }

    def format_result(attendance: b.Attendance, score: b.Score) -> Cell:
        if attendance is b.Attendance.FINISHED:
            return _format_score(score)
        cell = cell_by_attendance[attendance]
        return _format_score(score, cell.text) if attendance is b.Attendance.UNFINISHED else cell

    rows = [
        GridRow(
            row.name,
            [
                _format_total(row.score),
                cell_by_trend.get(row.trend, Cell()),
                Cell(str(row.absence_count or ""), "magic"),
            ],
            [format_result(*result) for result in row.results],
            row.note,
        )
        for row in table.rows
    ]
    class_cells = [_format_total(column.score) for column in table.columns]
    rows.append(
        GridRow(gettext("Everyone"), [_format_total(table.score), Cell(), Cell()], class_cells, is_player=False)
    )
    return Grid(
        title=gettext("Progress"),
        legend=[
            Cell("8/10", "good", gettext("right first time")),
            *(cell for cell in cell_by_attendance.values() if cell.text),
        ],
        total_labels=[
            pgettext("narrow column", "Total"),
            pgettext("narrow column", "Trend"),
            pgettext("narrow column", "Away"),
        ],
        columns=[Column(column.number, column.title, column.date) for column in table.columns],
        rows=rows,
        is_chronological=True,
    )


def _format_score(score: b.Score, suffix: str = "") -> Cell:
    if not score.finished_count:
        return Cell()
    percentage = score.percentage
    style: b.Style = "good" if percentage >= GOOD_PERCENTAGE else "bad" if percentage < b.LOW_PERCENTAGE else "plain"
    return Cell(f"{score.correct_count}/{score.finished_count}{suffix}", style)


def _format_total(score: b.Score) -> Cell:
    return Cell(format_percentage(score), "strong")
