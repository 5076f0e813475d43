"""Detecting the names and scores in the tab of another hangman game, whatever its layout."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from hashlib import sha256
from typing import NamedTuple

from wordarcade.core.names import get_name_key
from wordarcade.core.runs import Board, RunScore
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.sheets.cells import MAX_NAME_CELL_LENGTH, UNDATED, SheetRow, parse_label, parse_points, parse_text
from wordarcade.storage.errors import SheetError

LEGACY_BOARD = Board("hangman")
MAX_HEADER_ROW = 10


class _ColumnRole(NamedTuple):
    label_pattern: re.Pattern[str]
    missing_message: str
    ambiguous_message: str

    def find_labeled_columns(self, row: SheetRow) -> list[int]:
        labels = (parse_label(cell).rstrip(":") for cell in row)
        return [column for column, label in enumerate(labels) if self.label_pattern.fullmatch(label)]

    def require_single_column(self, columns: list[int]) -> int:
        """Return the only item of `columns`, or raise SheetError."""
        if not columns:
            raise SheetError(self.missing_message)
        if len(columns) > 1:
            raise SheetError(self.ambiguous_message, columns=_format_columns(columns))
        return columns[0]


_NAMES = _ColumnRole(
    re.compile(r"((user|player|nick|first)s?'?s? ?)?names?|players?|users?|nick|who"),
    gettext_noop("No column holds names, so nothing was copied: head just one column 'name' and just one 'score'."),
    gettext_noop(
        "Columns {columns} could each hold the names, so nothing was copied: "
        "head just one column 'name' and just one 'score'."
    ),
)
_SCORES = _ColumnRole(
    re.compile(r"((user|player|high|hi|best|top|total|final)[ -]?)?(scores?|points|pts)|total"),
    gettext_noop("No column holds scores, so nothing was copied: head just one column 'name' and just one 'score'."),
    gettext_noop(
        "Columns {columns} could each hold the scores, so nothing was copied: "
        "head just one column 'name' and just one 'score'."
    ),
)


class _LegacyLayout(NamedTuple):
    first_row: int
    name_column: int
    score_column: int


def parse_legacy_scores(rows: Sequence[SheetRow]) -> tuple[list[RunScore], int]:
    """Return the scores, and the number of rows without one. Raise SheetError if the layout is ambiguous.

    An id is a hash of the name and the points, so that every import of a score gives the same one.
    """
    rows = [row for row in rows if any(map(parse_text, row))]
    layout = _detect_layout_by_header(rows) or _detect_layout_by_content(rows)
    scores: dict[str, RunScore] = {}
    skipped_row_count = 0
    for row in rows[layout.first_row :]:
        name = parse_text(_get_cell(row, layout.name_column))[:MAX_NAME_CELL_LENGTH]
        points = parse_points(_get_cell(row, layout.score_column))
        if name and points:
            run_id = "old" + sha256(f"{points} {get_name_key(name)}".encode()).hexdigest()[:20]
            scores.setdefault(run_id, RunScore(run_id, LEGACY_BOARD.key, name, points, UNDATED))
        else:
            skipped_row_count += 1
    return list(scores.values()), skipped_row_count


def _detect_layout_by_header(rows: Sequence[SheetRow]) -> _LegacyLayout | None:
    for index, row in enumerate(rows[:MAX_HEADER_ROW]):
        name_columns, score_columns = _NAMES.find_labeled_columns(row), _SCORES.find_labeled_columns(row)
        if name_columns and score_columns:
            name_column = _NAMES.require_single_column(name_columns)
            return _LegacyLayout(index + 1, name_column, _SCORES.require_single_column(score_columns))
    return None


def _detect_layout_by_content(rows: Sequence[SheetRow]) -> _LegacyLayout:
    rows = [row for row in rows if any(map(_is_number, row))]  # drops titles
    name_column = _NAMES.require_single_column(sorted(_find_majority_columns(rows, _has_letters)))
    number_columns = _find_majority_columns(rows, _is_number)
    rank_columns = {column for column in number_columns if _is_rank_column(rows, column)}
    score_columns = number_columns - rank_columns
    # A name with no number in those columns reveals another column of scores, such as one for each difficulty.
    for row in rows:
        filled = {column for column, cell in enumerate(row) if parse_points(cell)} - rank_columns - {name_column}
        if _has_letters(_get_cell(row, name_column)) and not filled & score_columns:
            score_columns |= filled
    return _LegacyLayout(0, name_column, _SCORES.require_single_column(sorted(score_columns or rank_columns)))


def _find_majority_columns(rows: Sequence[SheetRow], predicate: Callable[[object], bool]) -> set[int]:
    """Return the columns whose cell satisfies `predicate` in more than half of `rows`."""
    counts = Counter(column for row in rows for column, cell in enumerate(row) if predicate(cell))
    return {column for column, count in counts.items() if count * 2 > len(rows)}


def _is_rank_column(rows: Sequence[SheetRow], column: int) -> bool:
    return len(rows) > 2 and all(parse_points(_get_cell(row, column)) == rank for rank, row in enumerate(rows, 1))


def _get_cell(row: SheetRow, column: int) -> object:
    return row[column] if column < len(row) else ""


def _is_number(cell: object) -> bool:
    return parse_points(cell) is not None


def _has_letters(cell: object) -> bool:
    return any(map(str.isalpha, parse_text(cell)))


def _format_columns(columns: list[int]) -> str:
    labels = (chr(ord("A") + column) if column < 26 else str(column + 1) for column in columns)
    return reduce(lambda first, second: gettext("{first} and {second}", first=first, second=second), labels)
