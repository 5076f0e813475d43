"""Measurement and arrangement of lines of styled text, in terminal cells."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple, get_args

import wcwidth

from wordarcade.ui import blocks

# A fill has a background color, which its edge has as the foreground.
type Fill = Literal["tile", "key", "hit", "miss", "lost", "present", "selected", "prize", "title"]
type Edge = Literal[
    "tile edge",
    "key edge",
    "hit edge",
    "miss edge",
    "lost edge",
    "present edge",
    "selected edge",
    "prize edge",
    "title edge",
]
type Style = blocks.Style | Fill | Edge | Shadow
# "confirm" submits at a second click, and "mark" submits without clearing the input.
type ClickAction = Literal["submit", "confirm", "mark", "insert", "backspace", "enter", "copy"]

EDGE_STYLES: dict[Fill, Edge] = dict(zip(get_args(Fill.__value__), get_args(Edge.__value__), strict=True))

_NARROW_SYMBOLS = str.maketrans("", "", "█▀▄░─›↑↓·")  # those of the first screen


class Shadow(NamedTuple):
    """A style with a darker shade of the background color of `fill` as its foreground."""

    fill: Fill


class Clickable(NamedTuple):
    """Takes the place of a span's style, and adds what a click on the span does."""

    style: Style
    action: ClickAction
    text: str  # the answer to submit, or the text to insert


type Span = tuple[Style | Clickable, str]
type Line = Sequence[Span]


@lru_cache(maxsize=4096)
def count_cells(text: str) -> int:
    """Return the width of `text`. wcwidth loads its tables on first use, which the first screen does not wait for."""
    return len(text) if text.translate(_NARROW_SYMBOLS).isascii() else wcwidth.width(text)


def get_style(span: Span) -> Style:
    return span[0].style if isinstance(span[0], Clickable) else span[0]


def make_clickable(line: Line, text: str, action: ClickAction = "submit") -> Line:
    """Return `line` with spans that perform `action` with `text` when they are clicked."""
    return [(Clickable(get_style(span), action, text), span[1]) for span in line]


def measure_width(*lines: Line) -> int:
    """Return the width of the widest line."""
    max_width = 0
    for line in lines:  # generators take three times as long, and a screen needs hundreds of calls
        width = 0
        for _, text in line:
            width += count_cells(text)
        max_width = max(max_width, width)
    return max_width


def make_padding(width: int) -> Span:
    return "plain", " " * width


def indent_lines(lines: Sequence[Line], width: int) -> list[Line]:
    return [[make_padding(width), *line] for line in lines] if width else [*lines]


def find_clickable(line: Line, column: int) -> Clickable | None:
    """Return what a click on the cell of `line` at `column` does."""
    for style, text in line:
        if 0 <= column < count_cells(text):
            return style if isinstance(style, Clickable) else None
        column -= count_cells(text)
    return None


def truncate_text(text: str, width: int) -> str:
    return text if count_cells(text) <= width else wcwidth.clip(text, 0, width - 1) + "…"


def center_text(text: str, width: int) -> str:
    """Return `text` truncated or padded to exactly `width` cells."""
    text = truncate_text(text, max(1, width))
    padding = width - count_cells(text)
    return " " * (padding // 2) + text + " " * (padding - padding // 2)


@lru_cache(maxsize=64)
def wrap_text(text: str, style: Style, width: int) -> list[Line]:
    """Wrap `text` to `width`. Return one empty line for empty text."""
    if count_cells(text) <= width and text.isprintable():
        return [[(style, text.rstrip())]]
    lines = wcwidth.wrap(text, width, break_on_hyphens=False, line_break="ascii")
    return [[(style, line)] for line in lines or [""]]


def pack_items(items: Sequence[Line], width: int, gap: int) -> list[Line]:
    """Put as many `items` on each line as fit `width`, `gap` cells apart."""
    lines: list[list[Span]] = []
    remaining_width = 0  # of the last line
    for item in items:
        item_width = measure_width(item)
        if lines and gap + item_width <= remaining_width:
            lines[-1] += make_padding(gap), *item
            remaining_width -= gap + item_width
        else:
            lines.append([*item])
            remaining_width = width - item_width
    return [*lines]


def center_block(lines: Sequence[Line], width: int, offset: int = 0) -> list[Line]:
    """Center `lines` with one common margin, and move them right by as much of `offset` as `width` allows."""
    spare_width = width - measure_width(*lines)
    margin = make_padding(min(spare_width, spare_width // 2 + offset))
    return [[margin, *line] for line in lines]


def center_lines(lines: Sequence[Line], width: int) -> list[Line]:
    """Center each line separately."""
    return [center_block([line], width)[0] for line in lines]


def join_columns(columns: Sequence[Sequence[Line]], widths: Sequence[int], gap: int) -> list[Line]:
    lines: list[Line] = []
    for parts in zip_longest(*columns, fillvalue=()):
        padded = [
            [make_padding(gap), *part, make_padding(width - measure_width(part))]
            for part, width in zip(parts, widths, strict=True)
        ]
        lines.append([span for part in padded for span in part][1:])
    return lines


def split_into_columns(items: Sequence[Line], height: int, gap: int) -> list[Line]:
    """Arrange `items` in column-major order, with `height` items in each column."""
    columns = [items[start : start + height] for start in range(0, len(items), height)]
    return join_columns(columns, [measure_width(*column) for column in columns], gap) if items else []
