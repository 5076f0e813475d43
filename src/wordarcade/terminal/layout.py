"""Layout of a whole screen for a terminal size: header, page, choices, notice and key hints."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from wordarcade.i18n import gettext
from wordarcade.terminal.big_text import draw_big_text, get_glyph
from wordarcade.terminal.choice_drawing import draw_inline_choices, draw_key_hints, draw_menu, is_menu, is_selected_line
from wordarcade.terminal.drawing import draw_page_blocks, get_text_margin, is_picture_row
from wordarcade.terminal.motion import Motion
from wordarcade.terminal.spans import (
    Line,
    center_block,
    center_lines,
    count_cells,
    indent_lines,
    make_padding,
    measure_width,
    pack_items,
    truncate_text,
    wrap_text,
)
from wordarcade.terminal.viewport import Graphics, Size, Viewport
from wordarcade.ui import blocks as b
from wordarcade.ui.block_search import find_blocks
from wordarcade.ui.formatting import format_label

# The width and height from which each size is used, and those beyond which a terminal has margins.
MIN_DIMENSIONS = {
    Size.GIANT: (128, 48),
    Size.HUGE: (108, 34),
    Size.LARGE: (66, 22),
    Size.SMALL: (36, 0),
    Size.TINY: (0, 0),
}
MAX_DIMENSIONS = {Size.GIANT: (160, 56), Size.HUGE: (128, 42), Size.LARGE: (78, 30)}
MAX_WIDTH, MAX_HEIGHT = 78, 60  # for the other sizes
MIN_WIDTH = 10
RESERVED_HEIGHT = 2  # the input line and the key hints
NOTICE_HEIGHT = 2  # reserved on a large screen, so that a notice does not move the page
URGENT_SECONDS = 10  # of a countdown


class View(NamedTuple):
    """The state of the front end that affects a screen."""

    selected_index: int | None = None
    scroll_offset: int | None = None  # None until the player scrolls
    typed_text: str = ""
    motion: Motion = Motion()
    graphics: Graphics = Graphics.FILLS


class Screen(NamedTuple):
    content: list[Line]  # everything above the input line
    key_hints: Line
    overflow_count: int  # lines of the page that are reachable only by scrolling
    scroll_offset: int


class _Sections(NamedTuple):
    header: list[Line]
    body: list[Line]  # the only section that scrolls
    footer: list[Line]


def get_screen_dimensions(columns: int, rows: int) -> tuple[int, int]:
    """Return the width and the height to use in a terminal of this size."""
    width = max(MIN_WIDTH, columns - 2)
    max_width, max_height = MAX_DIMENSIONS.get(_list_sizes(width, rows)[0], (MAX_WIDTH, MAX_HEIGHT))
    return min(width, max_width), min(rows, max_height)


def build_screen(prompt: b.Prompt, width: int, height: int, view: View = View()) -> Screen:  # noqa: B008
    """Draw `prompt` in the largest size that fits. If none fits, scroll the smallest."""
    content_height = height - RESERVED_HEIGHT
    for header, body, footer in _list_layouts(prompt, width, height, view):
        if len(header) + len(body) + len(footer) <= content_height:
            break
    body_height = max(1, content_height - len(header) - len(footer))
    overflow_count = max(0, len(body) - body_height)
    if overflow_count and view.selected_index is not None and is_menu(prompt):
        scroll_offset = next((row for row, line in enumerate(body) if is_selected_line(line)), 0) - body_height + 1
    elif view.scroll_offset is None:
        scroll_offset = overflow_count if _has_open_board(prompt.page) else 0  # its newest row is the last
    else:
        scroll_offset = view.scroll_offset
    scroll_offset = max(0, min(scroll_offset, overflow_count))
    if not _is_round(prompt.page):  # a round is top-aligned, so that it does not move as it grows
        body = [*[[]] * ((body_height - len(body)) // 3), *body]
    body = [*body[scroll_offset : scroll_offset + body_height], *[[]] * (body_height - len(body))]
    content = [*header, *body, *footer][-max(1, content_height) :]
    return Screen(content, draw_key_hints(prompt, width, can_scroll=overflow_count > 0), overflow_count, scroll_offset)


def draw_static_page(page: b.Page, width: int) -> list[Line]:
    """Draw a page to print after the full screen has closed."""
    size = Size.LARGE if width >= MIN_DIMENSIONS[Size.LARGE][0] else Size.SMALL
    viewport = Viewport(width, size, Graphics.OUTLINES, flexible_height=10)
    status = truncate_text(page.status, max(1, width - count_cells(page.title) - 2))
    title: Line = [("strong", page.title), make_padding(width - count_cells(page.title + status)), ("quiet", status)]
    blocks = [*page.live_values, *page.blocks, page.notice, *([b.Text(page.tip, "accent")] if page.tip else [])]
    return [title, [("quiet", "─" * width)], *draw_page_blocks(blocks, viewport)]


def shows_typed_text(page: b.Page) -> bool:
    return _has_open_board(page) or any(isinstance(block, b.Keyboard) for block in page.blocks)


def _has_open_board(page: b.Page) -> bool:
    return any(isinstance(block, b.Clues) and block.next_row for block in page.blocks)


def _list_sizes(width: int, height: int) -> list[Size]:
    return [size for size, minimum in MIN_DIMENSIONS.items() if width >= minimum[0] and height >= minimum[1]]


def _is_round(page: b.Page) -> bool:
    return any(isinstance(block, b.Word | b.Clues) for block in page.blocks)


def _list_tile_letters(page: b.Page) -> Iterator[str]:
    for block in page.blocks:
        match block:
            case b.Word(letters) | b.Letters(letters) | b.Keyboard(letters):
                yield from letters.upper()


def _list_layouts(prompt: b.Prompt, width: int, height: int, view: View) -> Iterator[_Sections]:
    selected = prompt.choices[view.selected_index] if prompt.choices and view.selected_index is not None else None
    has_glyphs = all(get_glyph(letter) for letter in set(_list_tile_letters(prompt.page)) if letter.isalpha())
    for size in _list_sizes(width, height):
        viewport = Viewport(width, size, view.graphics, 1, view.typed_text, view.motion, has_glyphs)
        yield _draw_sections(prompt, viewport, height, selected, is_spacious=viewport.is_large)
        if viewport.is_large:
            yield _draw_sections(prompt, viewport, height, selected, is_spacious=False)


def _draw_sections(
    prompt: b.Prompt, viewport: Viewport, height: int, selected: b.Choice | None, *, is_spacious: bool
) -> _Sections:
    """Without `is_spacious`, omit the lines that are only decoration or spacing."""
    page = prompt.page
    header = [_draw_title_bar(page, viewport), *_draw_live_values(page, viewport.width)]
    if is_spacious and len(header) == 1 and (viewport.is_huge or any(map(is_picture_row, page.blocks))):
        header.append([])  # in place of the live values, which a round loses when it ends
    footer = _draw_footer(prompt, viewport, height, selected, is_spacious=is_spacious)
    heading = _draw_prominent_countdown(page, viewport) or (_draw_big_title(page, viewport) if is_spacious else [])
    blocks = page.blocks if is_spacious else [block for block in page.blocks if block != b.BLANK_LINE]
    body_height = height - RESERVED_HEIGHT - len(header) - len(footer) - len(heading)
    menu = []
    if prompt.choices and not prompt.inline_choices:
        menu = draw_menu(prompt.choices, selected, viewport, body_height - len(draw_page_blocks(blocks, viewport)))
    flexible_height = max(1, body_height - len(menu))
    while True:  # a long list or a board fills the remaining rows
        body = [*draw_page_blocks(blocks, viewport._replace(flexible_height=flexible_height)), *menu]
        if len(body) <= body_height or flexible_height == 1:
            return _Sections(header, [*heading, *body], footer)
        flexible_height = max(1, flexible_height - (len(body) - body_height))


def _draw_footer(
    prompt: b.Prompt, viewport: Viewport, height: int, selected: b.Choice | None, *, is_spacious: bool
) -> list[Line]:
    """Draw the notice, the tip and the inline choices."""
    page, margin = prompt.page, get_text_margin(viewport.width)
    width = viewport.width - 2 * margin
    lines = [*wrap_text(page.notice.text, page.notice.style, width)] if page.notice.text else []
    if page.tip and viewport.size is not Size.TINY:
        lines += wrap_text(page.tip, "accent", width)
    if not viewport.is_large:
        lines = lines[: max(1, height // 2 - 3)]
    if prompt.inline_choices:
        lines += draw_inline_choices(
            prompt.choices,
            selected,
            viewport._replace(width=width + margin),
            is_raised=is_spacious and viewport.is_huge,
        )
    reserved_height = NOTICE_HEIGHT + (viewport.is_huge and _is_round(page)) if is_spacious else 0
    return indent_lines([*[[]] * (reserved_height - len(lines)), *lines], margin)


def _draw_title_bar(page: b.Page, viewport: Viewport) -> Line:
    """A new place in the top 5 replaces the status with a badge, which slides in from the right."""
    title, motion = truncate_text(f" {page.title} ", viewport.width), viewport.motion
    spare_width = viewport.width - count_cells(title)
    if reached := motion.find_event(b.TopRankReached):
        text = truncate_text(gettext("Top 5! You are number {rank}.", rank=reached.rank), max(1, spare_width - 4))
        badge = f"★ {text} ★".center(spare_width + len(text) - count_cells(text))
        badge = badge[: ceil(len(badge) * motion.get_progress(0, 0.5))]
        return [("title", title + " " * (spare_width - count_cells(badge))), ("prize", badge)]
    status = f"{truncate_text(page.status, spare_width - 2)} " if spare_width > 3 else ""
    return [("title", title + " " * (spare_width - count_cells(status)) + status)]


def _draw_big_title(page: b.Page, viewport: Viewport) -> list[Line]:
    """Draw a race's winner or clock, a room's code or else the title, to be read from a projector."""
    titles: list[tuple[str, b.Style]] = [(podium.places[0][1], "gold") for podium in find_blocks(page, b.Podium)]
    if page.countdown:
        clock = _format_clock(page.countdown)
        titles.append((clock.value, "bad" if clock.style == "bad" else "gold"))
    titles += ((overview.code, "magic") for overview in find_blocks(page, b.RoomOverview))
    title, style = titles[0] if titles else (page.title, "magic")
    has_own_art = _is_round(page) or any(isinstance(block, b.Picture) for block in page.blocks)
    if viewport.has_big_text and not has_own_art:
        for scale in range(viewport.size - Size.LARGE, 0, -1):
            if (lines := draw_big_text(title, style, scale)) and measure_width(*lines) <= viewport.width:
                return [*center_block(lines, viewport.width), *[[]] * scale]
    return []


def _format_clock(countdown: b.Countdown) -> b.LabeledValue:
    minutes, seconds = divmod(ceil(countdown.remaining_milliseconds / 1000), 60)
    if countdown.is_prominent:
        return b.LabeledValue(countdown.label, f"{minutes}:{seconds:02}" if minutes else str(seconds), "gold")
    is_urgent = not minutes and seconds <= URGENT_SECONDS
    return b.LabeledValue(countdown.label, f"{minutes}:{seconds:02}", "bad" if is_urgent else "strong")


def _draw_prominent_countdown(page: b.Page, viewport: Viewport) -> list[Line]:
    if not (page.countdown and page.countdown.is_prominent):
        return []
    clock = _format_clock(page.countdown)
    digits = draw_big_text(clock.value, clock.style, scale=max(1, viewport.size - Size.SMALL + 1))
    if (
        not digits
        or viewport.graphics is Graphics.ASCII
        or viewport.size is Size.TINY
        or measure_width(*digits) > viewport.width
    ):
        digits = [[("strong", clock.value)]]
    return center_lines([*wrap_text(clock.label, "strong", viewport.width), [], *digits, []], viewport.width)


def _draw_live_values(page: b.Page, width: int) -> list[Line]:
    """Truncate the values to one line above a picture, so that it does not move. Otherwise wrap them."""
    items: list[Line] = []
    remaining_width, is_single_line = width, any(map(is_picture_row, page.blocks))
    clocks = [_format_clock(page.countdown)] if page.countdown and not page.countdown.is_prominent else []
    for block in (*clocks, *page.live_values):
        label = f"{format_label(block.label)} "
        if (value_width := remaining_width - len(label)) > 3:
            items.append([("quiet", label), (block.style, truncate_text(block.value, value_width))])
            if is_single_line:
                remaining_width -= measure_width(items[-1]) + 3
    return center_lines(pack_items(items, width, 3), width)
