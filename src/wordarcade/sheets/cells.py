"""Formatting and parsing the rows of the game's tab. The owner can edit any cell, so each is validated."""

import re
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.runs import Board, RunScore
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext_noop
from wordarcade.sheets.dates import parse_date_text, parse_serial_date
from wordarcade.storage.errors import SheetError

TAB_TITLE = "word-arcade"
HEADER = ("name", "points", "game", "difficulty", "word list", "date", "id")
BUILTIN_LIST_LABEL = "(built-in)"  # an empty cell would split the table, and Google would append at the wrong position
UNDATED = "unknown"  # sorts after every date
MAX_POINTS = 999_999_999
MAX_NAME_CELL_LENGTH, MAX_CELL_LENGTH = 40, 255

_NUMBER_PATTERN = re.compile(r"(\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\d{1,9})(?:[.,]00?)?", re.ASCII)
_ROW_ID_PATTERN = re.compile("(r|old)[0-9a-f]{20,}(-[0-9]+)?")
_CUSTOM_LIST_SUFFIX = " (own)"  # escapes a custom list's name that begins with BUILTIN_LIST_LABEL

type SheetRow = Sequence[object]


class MissingHeaderError(SheetError):
    """The tab is not empty, but no row has all the labels of `HEADER`."""


class SheetLayout(NamedTuple):
    """The position of the table in its tab, as zero-based indexes."""

    header_row: int = 0
    first_column: int = 0
    columns: tuple[int, ...] = tuple(range(len(HEADER)))  # of each label of HEADER

    def build_row(self, score: RunScore) -> list[object]:
        game, difficulty, word_list = Board.from_key(score.board_key)
        cells = score.name, score.points, game, difficulty, _format_word_list(word_list), score.achieved_at, score.id
        cell_by_column = dict(zip(self.columns, cells, strict=True))
        return [cell_by_column.get(column, "") for column in range(self.first_column, max(self.columns) + 1)]


def _format_word_list(word_list: str) -> str:
    if not word_list:
        return BUILTIN_LIST_LABEL
    return word_list + _CUSTOM_LIST_SUFFIX if word_list.startswith(BUILTIN_LIST_LABEL) else word_list


def _parse_word_list(cell: str) -> str:
    if cell == BUILTIN_LIST_LABEL:
        return ""
    return cell.removesuffix(_CUSTOM_LIST_SUFFIX) if cell.startswith(BUILTIN_LIST_LABEL) else cell


def parse_text(cell: object) -> str:
    if not isinstance(cell, str):
        cell = str(cell).upper() if isinstance(cell, bool) else str(cell).removesuffix(".0")
    return strip_control_characters(cell[:MAX_CELL_LENGTH]).strip()


def parse_points(cell: object) -> int | None:
    """Return a whole number up to `MAX_POINTS`, or None. Text may have any locale's separators."""
    if type(cell) is int:
        return cell if 0 <= cell <= MAX_POINTS else None
    if isinstance(cell, float) and not cell.is_integer():
        return None
    number = _NUMBER_PATTERN.fullmatch(parse_label(cell))
    return int(re.sub(r"\D", "", number[1])) if number else None


def parse_label(cell: object) -> str:
    return " ".join(parse_text(cell).lower().replace("_", " ").split())


def parse_date(cell: object) -> str:
    """Return a timestamp in UTC that sorts as text, or `UNDATED`."""
    timestamp = parse_serial_date(cell) if isinstance(cell, (int, float)) else parse_date_text(parse_text(cell))
    return str(timestamp) if timestamp else UNDATED


def detect_layout(rows: Sequence[SheetRow]) -> SheetLayout:
    """Locate the first header row. Raise MissingHeaderError if there is none."""
    for index, row in enumerate(rows):
        labels = [parse_label(cell) for cell in row]
        if set(labels).issuperset(HEADER):
            first_column = next(column for column, label in enumerate(labels) if label)
            return SheetLayout(index, first_column, tuple(labels.index(label) for label in HEADER))
    raise MissingHeaderError(
        gettext_noop(
            "The header of the tab '{title}' cannot be found, so nothing was written: "
            "restore a row that reads {header}."
        ),
        title=TAB_TITLE,
        header=", ".join(HEADER),
    )


def parse_scores(rows: Sequence[SheetRow], layout: SheetLayout) -> dict[str, RunScore]:
    """Return the highest score for each row id, skipping invalid rows."""
    get_cells, width = itemgetter(*layout.columns), max(layout.columns) + 1

    @cache
    def parse_board_key(game: str, difficulty: str, word_list: str) -> str:
        game, difficulty, word_list = (parse_text(cell).lower() for cell in (game, difficulty, word_list))
        is_valid = game and "/" not in game and difficulty in DIFFICULTIES
        return Board(game, difficulty, _parse_word_list(word_list)).key if is_valid else ""

    def parse_row(row: SheetRow) -> RunScore | None:
        if len(row) < width:
            row = [*row, *[""] * width]
        name, points, game, difficulty, word_list, date, row_id = get_cells(row)
        name, points, row_id = parse_text(name)[:MAX_NAME_CELL_LENGTH], parse_points(points), parse_text(row_id)
        board = parse_board_key(str(game), str(difficulty), str(word_list))
        return RunScore(row_id, board, name, points, parse_date(date)) if name and points and row_id and board else None

    scores: dict[str, RunScore] = {}
    for row in rows:
        score = parse_row(row) or parse_row(_align_row(row, layout.columns[HEADER.index("id")]))
        if score and (score.id not in scores or score.points > scores[score.id].points):
            scores[score.id] = score
    return scores


def _align_row(row: SheetRow, id_column: int) -> SheetRow:
    """Shift `row` so that its id is in `id_column`. Google appends at the left edge of the table that it detects."""
    for column, cell in enumerate(row):
        if isinstance(cell, str) and _ROW_ID_PATTERN.fullmatch(cell):
            shift = id_column - column
            return [*[""] * shift, *row] if shift > 0 else row[-shift:]
    return ()
