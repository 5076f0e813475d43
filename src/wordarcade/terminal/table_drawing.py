"""Rendering of tables and bar charts for the full screen."""

from math import ceil

from wordarcade.terminal.big_text import draw_big_text
from wordarcade.terminal.spans import (
    Line,
    Span,
    Style,
    center_block,
    count_cells,
    join_columns,
    make_padding,
    measure_width,
    truncate_text,
)
from wordarcade.terminal.tiles import draw_panel, join_tiles
from wordarcade.terminal.viewport import Graphics, Size, Viewport
from wordarcade.ui import blocks as b

MIN_NAME_WIDTH = 10
MAX_CELL_WIDTH = 20
MIN_RULE_WIDTH = 30
COLUMN_GAPS = {Size.LARGE: 2, Size.HUGE: 2, Size.GIANT: 3}
HEADING_HEIGHT = 2
RANK_WIDTH, MAX_PANEL_WIDTH = 5, 44
MAX_BAR_LENGTH = 30
OWN_ROW_MARKER: Span = "good", "<"


def draw_bar_chart(chart: b.BarChart, viewport: Viewport) -> list[Line]:
    """On a giant screen with enough rows, a bar is one and a half lines thick, with a gap to the next."""
    width, is_thick = viewport.width, _has_spare_rows(viewport, 2 * len(chart.rows)) and viewport.has_big_text
    label_width = max(count_cells(label) for label, _ in chart.rows)
    max_count = max(count for _, count in chart.rows) or 1
    max_length = max(1, min(MAX_BAR_LENGTH, width - label_width - len(f" │ {max_count} <")))
    lines: list[Line] = [[("quiet", truncate_text(chart.title, width))]]
    for index, (label, count) in enumerate(chart.rows):
        is_own = index == chart.highlighted_index
        bar_style: Style = "prize edge" if is_own else "accent"
        bar_length = ceil(max_length * count / max_count)
        line: list[Span] = [
            ("strong" if is_own else "quiet", f"{label:>{label_width}} │"),
            (bar_style, "█" * bar_length),
            ("strong" if is_own else "plain", f" {count or ''}"),
        ]
        lines.append([*line, make_padding(1), OWN_ROW_MARKER] if is_own else line)
        if is_thick:
            lines.append([("quiet", f"{'':{label_width}} │"), (bar_style, "▀" * bar_length)])
    return lines


def _has_spare_rows(viewport: Viewport, row_count: int) -> bool:
    """Return whether a block of `row_count` lines and a heading fits a giant screen."""
    return viewport.size is Size.GIANT and row_count + HEADING_HEIGHT <= viewport.flexible_height


def draw_table(table: b.Table, viewport: Viewport) -> list[Line]:
    if panels := _draw_leaderboard_panels(table, viewport):
        return [[("accent", table.title)], *panels]
    lines: list[Line] = [[("quiet", table.empty_text)]]
    if table.rows:
        columns = [_draw_column(table, index) for index in range(len(table.columns))]
        lines = join_columns(columns, [measure_width(*column) for column in columns], COLUMN_GAPS.get(viewport.size, 1))
    if table.highlighted_index is not None and table.highlighted_index < len(table.rows):
        index = table.highlighted_index + table.shows_header
        lines[index] = [*(("hit", text) for _, text in lines[index]), make_padding(1), OWN_ROW_MARKER]
    if _has_spare_rows(viewport, 2 * len(lines)):
        lines = [line for row in lines for line in (row, [])][:-1]
    if not table.title:
        return center_block(lines, viewport.width) if table.rows else lines
    rule: list[Line] = [[("quiet", "─" * min(max(MIN_RULE_WIDTH, measure_width(*lines)), viewport.width))]]
    return [[("accent", table.title)], *rule * viewport.is_large, *lines]


def _draw_leaderboard_panels(table: b.Table, viewport: Viewport) -> list[Line]:
    """Draw each row of rank, name and points as a filled panel. Return no lines if `viewport` has no room for them."""
    is_leaderboard = bool(table.title) and not table.shows_header and len(table.columns) == 3
    if not (is_leaderboard and viewport.is_huge and viewport.graphics is Graphics.FILLS):
        return []
    width = min(MAX_PANEL_WIDTH, viewport.width)
    for is_big in (True, False) if viewport.size is Size.GIANT else (False,):
        panels = [_draw_leaderboard_row(table, index, width, is_big=is_big) for index in range(len(table.rows))]
        if all(panels) and sum(map(len, panels)) < viewport.flexible_height:
            return [line for panel in panels for line in panel]
    return []


def _draw_leaderboard_row(table: b.Table, index: int, width: int, *, is_big: bool) -> list[Line]:
    """Return no lines if the row does not fit `width`."""

    def draw_number(number: str) -> list[str]:
        digits = draw_big_text(number, "plain") if is_big else None
        return [text for line in digits for _, text in line] if digits else [number]

    rank, name, points = map(str, table.rows[index])
    is_own, ranks, scores = index == table.highlighted_index, draw_number(rank), draw_number(points)
    label = f" {name} {OWN_ROW_MARKER[1] * is_own}"
    rank_width = max(RANK_WIDTH, len(ranks[0]) + 2)
    label_width = width - rank_width - len(scores[0]) - 1
    if count_cells(label) > label_width or len(ranks) != len(scores):
        return []
    label += " " * (label_width - count_cells(label))
    texts = [f"{label if row == len(scores) // 2 else ' ' * label_width}{score} " for row, score in enumerate(scores)]
    rank_panel = draw_panel([text.center(rank_width) for text in ranks], "prize" if rank == "1" else "key")
    return join_tiles([rank_panel, draw_panel(texts, "hit" if is_own else "tile")], 0)


def _draw_column(table: b.Table, index: int) -> list[Line]:
    """Align numbers to the right, and text to the left."""
    spans: list[Span] = [("quiet", truncate_text(table.columns[index], MAX_CELL_WIDTH))] if table.shows_header else []
    spans += (("plain", truncate_text(str(row[index]), MAX_CELL_WIDTH)) for row in table.rows)
    width = max(count_cells(text) for _, text in spans)
    if isinstance(table.rows[0][index], int):
        return [[make_padding(width - count_cells(text)), (style, text)] for style, text in spans]
    if not table.shows_header:
        width = max(width, MIN_NAME_WIDTH)  # so that adjacent leaderboards have equal widths
    return [[(style, text), make_padding(width - count_cells(text))] for style, text in spans]
