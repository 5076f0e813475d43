"""Rendering of a room's overview for the full screen."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import batched
from math import ceil

from wcwidth import width as count_cells
lazy import segno

from wordarcade.i18n import pgettext
from wordarcade.terminal.spans import (
    Line,
    center_block,
    join_columns,
    make_clickable,
    make_padding,
    measure_width,
    split_into_columns,
    truncate_text,
    wrap_text,
)
from wordarcade.ui import blocks as b
from wordarcade.ui.labels import format_unlisted_count

MIN_NAME_WIDTH = 10
NUMBERS_WIDTH = 11  # of a player's rank, finished word count and points
MIN_PLAYER_WIDTH = MIN_NAME_WIDTH + NUMBERS_WIDTH
MIN_ROSTER_HEIGHT = 6
QR_CODE_GAP = 3


def draw_room_overview(overview: b.RoomOverview, width: int, spare_height: int) -> list[Line]:
    """Draw the QR code beside the text if that fits `width` and adds at most `spare_height` rows, else the text."""
    text_only = center_block(_draw_overview_text(overview, width), width)
    qr_code = _draw_qr_code(overview.link)
    text_width = width - measure_width(*qr_code) - QR_CODE_GAP
    player_width = _measure_names([name for name, _, _ in overview.players]) + NUMBERS_WIDTH
    if text_width < player_width:
        return text_only
    text = _draw_overview_text(overview, text_width)
    if max(len(qr_code), len(text)) > len(text_only) + spare_height:
        return text_only
    widths = measure_width(*qr_code), measure_width(*text)
    return center_block(join_columns([qr_code, text], widths, QR_CODE_GAP), width)


def _draw_overview_text(overview: b.RoomOverview, width: int) -> list[Line]:
    entry_count = len(overview.players) + bool(overview.unlisted_count)
    for column_count in range(max(1, (width + 2) // (MIN_PLAYER_WIDTH + 2)), 0, -1):
        roster = _draw_roster(overview, max(MIN_ROSTER_HEIGHT, ceil(entry_count / column_count)), width)
        if measure_width(*roster) <= width:
            break
    title: Line = [("quiet", f"{pgettext('before a room code', 'Room')} "), ("strong", overview.code)]
    return [title, *wrap_text(overview.link, "accent", width), *roster]


def _draw_roster(overview: b.RoomOverview, height: int, width: int) -> list[Line]:
    """Draw a heading and the players, in columns of `height` rows that are each as wide as their longest name."""
    names = [truncate_text(name, max(MIN_NAME_WIDTH, width - NUMBERS_WIDTH)) for name, _, _ in overview.players]
    name_widths = [_measure_names(column) for column in batched(names, height, strict=False)]
    entries: list[Line] = []
    for index, (name, (full_name, done, points)) in enumerate(zip(names, overview.players, strict=True)):
        button = make_clickable([("plain", name)], b.PLAYER_ANSWER_PREFIX + full_name)
        if overview.word_count:
            padding = make_padding(name_widths[index // height] - count_cells(name))
            numbers: Line = [("quiet", f"{done:>3}"), ("strong", f"{points:>5}")]
            entries.append([("quiet", f"{index + 1:>2} "), *button, padding, *numbers])
        else:
            entries.append(button)
    if overview.unlisted_count:
        entries.append([("quiet", format_unlisted_count(overview.unlisted_count))])
    heading: Line = []
    if overview.word_count and names:
        column_names = f"{pgettext('narrow column', 'Done')} {pgettext('narrow column', 'Pts'):>4}"
        heading = [("quiet", column_names.rjust(name_widths[0] + NUMBERS_WIDTH))]
    return [heading, *split_into_columns(entries, height, 2)]


def _measure_names(names: Sequence[str]) -> int:
    return max([MIN_NAME_WIDTH, *map(count_cells, names)])


@lru_cache(maxsize=4)
def _draw_qr_code(link: str) -> list[Line]:
    """Draw two rows of modules on each line, with half blocks."""
    modules = [list(row) for row in segno.make_qr(link, error="L", boost_error=False).matrix_iter(border=1)]
    modules.append([0] * len(modules))  # the row count is always odd
    return [
        [("paper", "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*row_pair, strict=True)))]
        for row_pair in batched(modules, 2, strict=True)
    ]
