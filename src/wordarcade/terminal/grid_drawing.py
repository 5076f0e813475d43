"""Rendering of a room's results and progress for the full screen."""

from collections.abc import Iterable, Sequence
from itertools import batched

from wordarcade.terminal.spans import (
    Line,
    count_cells,
    indent_lines,
    make_clickable,
    make_padding,
    pack_items,
    truncate_text,
    wrap_text,
)
from wordarcade.ui import blocks as b
from wordarcade.ui.grids import MAX_SET_HEADING_LENGTH, Cell, Grid, build_grid

MIN_NAME_WIDTH = 10
MIN_CELL_WIDTH = 2
NOTE_INDENT = 2
MAX_LEADING_KEY_HEIGHT = 4  # a longer key follows its table, which it would push off the screen


def draw_grid(block: b.ResultsMatrix | b.ProgressTable, width: int) -> list[Line]:
    """Draw a legend, and tables with as many columns each as fit `width`."""
    grid = build_grid(block)
    total_widths = [
        _measure_column([label, *(row.totals[index].text for row in grid.rows)])
        for index, label in enumerate(grid.total_labels)
    ]
    texts = {cell.text for row in grid.rows for cell in row.cells}
    texts.update(column.detail for column in grid.columns)
    cell_width = _measure_column([*texts, *_list_headings(grid)])
    name_width = min(max([0, *(count_cells(row.name) for row in grid.rows)]), width - sum(total_widths) - cell_width)
    name_width = max(MIN_NAME_WIDTH, name_width)
    column_count = max(1, (width - name_width - sum(total_widths)) // cell_width)
    indexes = range(len(grid.columns))
    legend: list[Line] = [[(cell.style, cell.text), ("quiet", f" {cell.description}")] for cell in grid.legend]
    lines = pack_items(legend, width, 2)
    for batch in batched(reversed(indexes) if grid.is_chronological else indexes, column_count, strict=False):
        widths = [name_width, *total_widths, *[cell_width] * len(batch)]
        lines += [], *_draw_table(grid, sorted(batch), widths, width)
    return lines


def _draw_table(grid: Grid, indexes: Sequence[int], widths: Sequence[int], width: int) -> list[Line]:
    """Draw the columns at `indexes`. `widths` are those of the names, the totals and these columns."""
    name_width, *cell_widths = widths

    def draw_row(name: Line, cells: Iterable[Cell]) -> Line:
        line = [*name, make_padding(name_width - sum(count_cells(text) for _, text in name))]
        for cell, cell_width in zip(cells, cell_widths, strict=True):
            line.append((cell.style, " " * (cell_width - count_cells(cell.text)) + cell.text))
        return line

    columns, all_headings = [grid.columns[index] for index in indexes], _list_headings(grid)
    headings, key = [all_headings[index] for index in indexes], list[Line]()
    if headings != [column.label for column in columns]:
        entries: list[Line] = [
            [("quiet", f"{column.number} "), ("strong", truncate_text(column.label, max(1, width - 4)))]
            for column in columns
        ]
        key = pack_items(entries, width, 2)
    lines: list[Line] = []
    lines.append(draw_row([], [Cell(text, "quiet") for text in (*grid.total_labels, *headings)]))
    if any(details := [column.detail for column in columns]):
        lines.append(draw_row([], [Cell(text, "quiet") for text in (*[""] * len(grid.total_labels), *details)]))
    for row in grid.rows:
        name: Line = [("plain" if row.is_player else "strong", truncate_text(row.name, name_width))]
        if row.is_player:
            name = make_clickable(name, b.PLAYER_ANSWER_PREFIX + row.name)
        lines.append(draw_row(name, [*row.totals, *(row.cells[index] for index in indexes)]))
        if row.note.text and indexes[-1] == len(grid.columns) - 1:
            lines += indent_lines(wrap_text(row.note.text, row.note.style, width - NOTE_INDENT), NOTE_INDENT)
    return [*key, *lines] if len(key) <= MAX_LEADING_KEY_HEIGHT else [*lines, *key]


def _list_headings(grid: Grid) -> list[str]:
    """Return the labels of the columns if they are all short titles of sets, and otherwise their numbers."""
    if grid.is_chronological and all(count_cells(column.label) <= MAX_SET_HEADING_LENGTH for column in grid.columns):
        return [column.label for column in grid.columns]
    return [str(column.number) for column in grid.columns]


def _measure_column(texts: Iterable[str]) -> int:
    return 1 + max([MIN_CELL_WIDTH, *map(count_cells, texts)])
