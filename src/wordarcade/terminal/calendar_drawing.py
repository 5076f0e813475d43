"""Rendering of a month for the full screen."""

from wordarcade.terminal.big_text import draw_big_text
from wordarcade.terminal.spans import (
    Fill,
    Line,
    Style,
    center_block,
    center_lines,
    center_text,
    join_columns,
    make_clickable,
    make_padding,
    measure_width,
    truncate_text,
)
from wordarcade.terminal.tiles import draw_panel
from wordarcade.terminal.viewport import Graphics, Size, Viewport
from wordarcade.ui.blocks import Calendar, CalendarDay

MIN_CELL_WIDTH, MAX_CELL_WIDTH = 4, 9
TILE_WIDTHS = {Size.LARGE: 10, Size.HUGE: 13, Size.GIANT: 15}
TILE_GAP = 1


def draw_calendar(calendar: Calendar, viewport: Viewport) -> list[Line]:
    """Draw a tile for each day if they fit, and otherwise each week as a line of numbers above a line of marks."""
    column_width = (viewport.width + TILE_GAP) // max(1, len(calendar.weekday_labels))
    has_tiles = viewport.graphics is Graphics.FILLS and TILE_WIDTHS.get(viewport.size, column_width) < column_width
    width = TILE_WIDTHS[viewport.size] if has_tiles else max(MIN_CELL_WIDTH, min(MAX_CELL_WIDTH, column_width))
    rows: list[list[list[Line]]] = [
        [[[("quiet", center_text(truncate_text(label, width - 1), width))]] for label in calendar.weekday_labels]
    ]
    for week in calendar.weeks:
        rows.append([_draw_tile(day, viewport.size) if has_tiles else _draw_cell(day, width) for day in week])
    lines = [line for row in rows for line in join_columns(row, [width] * len(row), TILE_GAP * has_tiles)]
    title: Line = [("accent", truncate_text(calendar.title, viewport.width))]
    return [*center_lines([title], viewport.width), *center_block(lines, viewport.width)]


def _format_number(day: CalendarDay) -> str:
    return f"[{day.number}]" if day.is_today else str(day.number or "")


def _draw_tile(day: CalendarDay, size: Size) -> list[Line]:
    """A day with a good mark is filled like a found letter, so that a streak is a row of such tiles."""
    number, marks, width = _format_number(day), "".join(text for _, text in day.marks), TILE_WIDTHS[size]
    if size is Size.GIANT and (digits := draw_big_text(str(day.number), "plain")):
        texts = [*(text for line in digits for _, text in line), f"[ {marks} ]" if day.is_today else marks]
    else:
        texts = [number, marks] if size is Size.HUGE else [f"{number} {marks}".strip()]
    texts = [center_text(text if day.number else "", width) for text in texts]
    if not day.answer:
        lines: list[Line] = [[("quiet", text)] for text in texts]
        return [*lines, []] if len(lines) == 1 else [[], *lines]  # aligned with a panel
    fill: Fill = "selected" if day.is_today else "hit" if any(style == "good" for style, _ in day.marks) else "tile"
    return [make_clickable(line, day.answer) for line in draw_panel(texts, fill)]


def _draw_cell(day: CalendarDay, width: int) -> list[Line]:
    style: Style = "accent" if day.is_today else "strong" if day.answer else "quiet"
    lines: list[Line] = []
    for content in ([(style, _format_number(day))], day.marks):
        spare_width = max(0, width - measure_width(content))
        line: Line = [make_padding(spare_width - spare_width // 2), *content, make_padding(spare_width // 2)]
        lines.append(make_clickable(line, day.answer) if day.answer else line)
    return lines
