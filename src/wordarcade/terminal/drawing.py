"""Rendering of blocks as lines of styled text for the full screen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import assert_never

from wordarcade.i18n import gettext, pgettext
from wordarcade.terminal.big_text import draw_big_text
from wordarcade.terminal.spans import (
    Line,
    Span,
    center_block,
    center_lines,
    count_cells,
    indent_lines,
    join_columns,
    make_clickable,
    make_padding,
    measure_width,
    pack_items,
    truncate_text,
    wrap_text,
)
from wordarcade.terminal.viewport import Size, Viewport
from wordarcade.ui import blocks as b
from wordarcade.ui.formatting import format_label
from wordarcade.ui.labels import TOO_MANY_WORDS, format_progress
lazy from wordarcade.terminal.board_drawing import draw_board, draw_board_with_keyboard
lazy from wordarcade.terminal.calendar_drawing import draw_calendar
lazy from wordarcade.terminal.grid_drawing import draw_grid
lazy from wordarcade.terminal.podium_drawing import draw_podium, get_podium_width
lazy from wordarcade.terminal.room_drawing import draw_room_overview
lazy from wordarcade.terminal.table_drawing import draw_bar_chart, draw_table
lazy from wordarcade.terminal.tiles import draw_alphabet, draw_keyboard, draw_typed_word, draw_word
lazy from wordarcade.ui.art import apply_frame

MAX_TEXT_WIDTH = 90  # on a wider screen, left-aligned blocks form a centered column
MIN_SMALL_COLUMN_WIDTH, MIN_LARGE_COLUMN_WIDTH = 18, 22
KEYBOARD_COLUMN_WIDTHS = {Size.LARGE: 47, Size.HUGE: 65, Size.GIANT: 87}  # beside a picture
MAX_COLUMN_PADDING, MAX_GIANT_COLUMN_PADDING = 8, 16


def get_text_margin(width: int) -> int:
    return max(0, width - MAX_TEXT_WIDTH) // 2


def draw_page_blocks(blocks: Sequence[b.Block], viewport: Viewport) -> list[Line]:
    """Draw the top-level blocks of a page."""
    match blocks:
        case [*leading_blocks, b.Clues() as clues, b.Letters() as letters]:
            leading_blocks += [b.BLANK_LINE] * (viewport.size is Size.GIANT)
            return [*draw_page_blocks(leading_blocks, viewport), *draw_board_with_keyboard(clues, letters, viewport)]
    margin = get_text_margin(viewport.width)
    text_viewport = viewport._replace(width=viewport.width - 2 * margin)
    lines: list[Line] = []
    for block in _move_keyboard_beside_picture(blocks, viewport) if viewport.size in KEYBOARD_COLUMN_WIDTHS else blocks:
        if isinstance(
            block, b.Text | b.Heading | b.LabeledValue | b.Link | b.CopyableText | b.BarChart | b.PagedWordList
        ) or (isinstance(block, b.Table) and block.title):
            lines += indent_lines(_draw_block(block, text_viewport), margin)
        else:
            lines += _draw_block(block, viewport)
    return lines


def is_picture_row(block: b.Block) -> bool:
    return isinstance(block, b.Row) and isinstance(block.columns[0][0], b.Picture)


def _move_keyboard_beside_picture(blocks: Sequence[b.Block], viewport: Viewport) -> Sequence[b.Block]:
    """Put the word above the picture and the keyboard beside it, where there are enough rows for raised keys."""
    match [block for block in blocks if block != b.BLANK_LINE]:
        case [b.Row([[b.Picture()] as picture, status, *columns]), b.Word() as word, *other_blocks]:
            keyboards = [block for block in other_blocks if isinstance(block, b.Letters)]
            values = status if viewport.is_huge else [block for block in status if block != b.BLANK_LINE]
            row = b.Row([picture, [*values, b.BLANK_LINE, *keyboards], *columns])
            spacing = [b.BLANK_LINE] * (blocks[0] == b.BLANK_LINE)
            margin = [b.BLANK_LINE] * (viewport.size is Size.GIANT) * (1 + len(spacing))
            return [
                *margin,
                word,
                *margin,
                *spacing,
                row,
                *margin,
                *spacing,
                *(block for block in other_blocks if block not in keyboards),
            ]
    return blocks


def _draw_blocks(blocks: Sequence[b.Block], viewport: Viewport) -> list[Line]:
    label_widths = [len(format_label(block.label)) + 1 for block in blocks if isinstance(block, b.LabeledValue)]
    viewport = viewport._replace(label_width=max([viewport.label_width, *label_widths]))
    return [line for block in blocks for line in _draw_block(block, viewport)]


def _draw_block(block: b.Block, viewport: Viewport) -> Sequence[Line]:
    width = viewport.width
    match block:
        case b.Text(text, style, centered):
            lines = wrap_text(text, style, width) if text or viewport.is_large else []
            return center_lines(lines, width) if centered else lines
        case b.Heading(text):
            return [[("accent", truncate_text(text, width))]]
        case b.Picture():
            return center_block(_select_picture(block, viewport), width)
        case b.Word():
            return draw_word(block, viewport)
        case b.WordPreview(word):
            label = format_label(pgettext("before a word to memorize", "Look")) + " "
            return center_block([[("quiet", label), ("strong", truncate_text(word, width - len(label)))]], width)
        case b.Progress():
            return _draw_progress(block, viewport)
        case b.Upload():
            return []
        case b.Keyboard():
            keys = draw_keyboard(block, viewport) if viewport.is_large else []
            is_word = not block.letters.isdecimal()
            return [*(draw_typed_word(block, viewport) if is_word else ()), [], *keys] if keys else []
        case b.LabeledValue():
            return _draw_labeled_value(block, viewport)
        case b.Letters():
            keys = draw_keyboard(block, viewport) if viewport.is_large else []
            return keys or draw_alphabet(block, width)
        case b.PagedWordList():
            return _draw_word_list(block, viewport)
        case b.Clues():
            return draw_board(block, viewport)
        case b.Table():
            return draw_table(block, viewport)
        case b.BarChart():
            return draw_bar_chart(block, viewport)
        case b.CopyableText(texts):  # left-aligned, since a selection would include the padding
            lines = [line for text in texts for line in wrap_text(text, "strong", width)]
            return [make_clickable(line, "\n".join(texts), "copy") for line in lines]
        case b.Link(label, url):
            return [
                [("quiet", format_label(label))],
                *(make_clickable(line, url, "copy") for line in wrap_text(url, "accent", width)),
            ]
        case b.RoomOverview():
            return draw_room_overview(block, width, spare_height=viewport.flexible_height - 1)
        case b.Calendar():
            return draw_calendar(block, viewport)
        case b.Podium():
            return draw_podium(block, viewport)
        case b.ResultsMatrix() | b.ProgressTable():
            lines = draw_grid(block, width)
            return center_block(lines, width) if viewport.is_huge else lines
        case b.Row():
            return _draw_row(block, viewport)
        case _:
            assert_never(block)


def _select_picture(picture: b.Picture, viewport: Viewport) -> Sequence[Line]:
    """Return the lines for the viewport's size, at the current frame of its animation."""
    if viewport.size is Size.TINY:
        return []
    size: b.PictureSize = "huge" if viewport.has_big_text else "large" if viewport.is_large else "small"
    lines, change = picture.get_lines(size), viewport.motion.find_active_event(b.PictureChanged)
    if change and (frames := change.get_frames(size)) and (progress := viewport.motion.get_progress(0, 0.8)) < 1:
        return apply_frame(lines, frames[int(progress * len(frames))])
    return lines


def _draw_progress(progress: b.Progress, viewport: Viewport) -> list[Line]:
    bar_width = 40 if viewport.is_huge else 20 if viewport.is_large else 10
    filled_width = bar_width * progress.done // max(1, progress.total)
    line: Line = [
        ("quiet", f"{format_label(progress.label)} "),
        ("good", "█" * filled_width),
        ("quiet", "·" * (bar_width - filled_width)),
        ("strong", f" {format_progress(progress.done, progress.total)}"),
    ]
    return center_block([line], viewport.width)


def _draw_labeled_value(block: b.LabeledValue, viewport: Viewport) -> list[Line]:
    label = f"{format_label(block.label)} ".ljust(viewport.label_width if viewport.is_large else 0)
    value, style = block.value, block.style
    if block.is_points and (win := viewport.motion.find_active_event(b.RoundWon)):
        gain = win.points_after - win.points_before
        value = str(win.points_before + int(gain * viewport.motion.get_progress(0.15, 0.7))).rjust(len(value))
        style = "good"
    if (
        block.is_points
        and viewport.size is Size.GIANT
        and viewport.has_big_text
        and (digits := draw_big_text(value, "gold"))
    ):
        return [[], *join_columns([[[], [("quiet", label)]], digits], [count_cells(label), 0], 0)]
    if " " not in value and count_cells(label + value) > viewport.width:
        return [[("quiet", label)], *wrap_text(value, style, viewport.width)]
    first_line, *other_lines = wrap_text(value, style, max(4, viewport.width - len(label)))
    return [[("quiet", label), *first_line, *_draw_hearts(block, viewport)], *indent_lines(other_lines, len(label))]


def _draw_hearts(block: b.LabeledValue, viewport: Viewport) -> Line:
    full_count, empty_count = block.hearts
    hearts: list[Span] = [("bad", "♥")] * full_count
    hearts += [("quiet", "♡")] * empty_count
    if (loss := viewport.motion.find_active_event(b.LifeLost)) and loss.remaining_count < len(hearts):
        hearts[loss.remaining_count] = ("lost", "♥") if viewport.motion.get_progress(0, 0.6) < 1 else ("bad", "♡")
    return (
        [make_padding(1), *pack_items([[heart] for heart in hearts], 2 * len(hearts), int(viewport.is_huge))[0]]
        if hearts
        else []
    )


def _draw_word_list(block: b.PagedWordList, viewport: Viewport) -> list[Line]:
    """Draw exactly `flexible_height` lines, so that a short last page does not change the page size."""
    title, width, height = f"{block.label} ({block.total})", viewport.width, viewport.flexible_height
    lines: list[Line]
    if word_list := block.get_visible_list():
        is_ascii = "".join(word_list.loaded_words).isascii()
        word_width = word_list.word_length if is_ascii else max(map(count_cells, word_list.loaded_words))
        words, page_label = word_list.get_page(max(1, (width + 2) // (word_width + 2)) * max(1, height - 1))
        heading: Line = [("accent", title), ("quiet", truncate_text(f"  {page_label}", max(1, width - len(title))))]
        lines = [heading, *pack_items([[("plain", word)] for word in words], width, 2)]
    else:
        lines = [[("accent", title)], *wrap_text(gettext(TOO_MANY_WORDS), "quiet", width)]
    return [*lines, *[[]] * height][:height]


def _draw_row(row: b.Row, viewport: Viewport) -> list[Line]:
    """Draw as many columns as fit side by side, and wrap the rest below them."""
    columns, gap = row.columns, 4 if viewport.is_large else 2
    if viewport.size is Size.TINY and isinstance(columns[0][0], b.Picture):
        columns = columns[1:]
    if all(len(column) == 1 and isinstance(column[0], b.LabeledValue) for column in columns):
        items = [_draw_blocks(column, viewport._replace(size=Size.SMALL))[0] for column in columns]
        return center_lines(pack_items(items, viewport.width, gap), viewport.width)
    widths = _compute_column_widths(columns, viewport, gap)
    drawn_columns = [
        _draw_blocks(column, viewport._replace(width=width)) for column, width in zip(columns, widths, strict=False)
    ]
    lines = center_block(join_columns(drawn_columns, widths, gap), viewport.width)
    if wrapped_columns := columns[len(widths) :]:
        lines += _draw_blocks([b.BLANK_LINE, b.Row(wrapped_columns)], viewport)
    return lines


def _compute_column_widths(columns: Sequence[Sequence[b.Block]], viewport: Viewport, gap: int) -> list[int]:
    """Return the widths of the leading columns that fit.

    Only a table's width depends on its text, so no column moves during a round.
    """
    first_block = columns[0][0]
    if isinstance(first_block, b.Picture):
        picture_width = measure_width(*_select_picture(first_block, viewport))
        remainder = viewport._replace(width=viewport.width - picture_width - gap)
        if len(columns) == 1 or remainder.width <= 0:
            return [max(1, picture_width)]
        widths = _compute_column_widths(columns[1:], remainder, gap)
        total_width = min(KEYBOARD_COLUMN_WIDTHS.get(viewport.size, 0), remainder.width)  # the same after the round
        widths[-1] += max(0, total_width - sum(widths) - gap * (len(widths) - 1))
        return [picture_width, *widths]
    min_widths = [_measure_min_width(column, viewport) for column in columns]
    right_edges = accumulate(width + gap for width in min_widths)
    column_count = max(1, sum(edge <= viewport.width + gap for edge in right_edges))
    if isinstance(first_block, b.Clues) and column_count > 1 and viewport.is_large:
        return [min(MAX_TEXT_WIDTH, viewport.width - gap - min_widths[1]), min_widths[1]]
    spare_width = viewport.width - sum(min_widths[:column_count]) - gap * (column_count - 1)
    max_padding = MAX_GIANT_COLUMN_PADDING if viewport.size is Size.GIANT else MAX_COLUMN_PADDING
    return [width + min(spare_width // column_count, max_padding) for width in min_widths[:column_count]]


def _measure_min_width(column: Sequence[b.Block], viewport: Viewport) -> int:
    if isinstance(column[0], b.Podium):
        return min(viewport.width, get_podium_width(viewport))
    tables = [block for block in column if isinstance(block, b.Table)]
    min_width = MIN_LARGE_COLUMN_WIDTH if viewport.is_large else MIN_SMALL_COLUMN_WIDTH
    return max(min_width, measure_width(*_draw_blocks(tables, viewport._replace(width=0))))
