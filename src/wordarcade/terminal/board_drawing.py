"""Rendering of Word Challenge's board: a row of tiles for each guess, with its clue as pegs and numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import batched, zip_longest
from math import ceil
from typing import NamedTuple

from wordarcade.i18n import pgettext
from wordarcade.terminal import tiles
from wordarcade.terminal.big_text import draw_big_text
from wordarcade.terminal.spans import (
    Fill,
    Line,
    Style,
    center_block,
    count_cells,
    indent_lines,
    join_columns,
    make_padding,
    measure_width,
)
from wordarcade.terminal.tiles import TileShape, draw_tile, join_tiles
from wordarcade.terminal.viewport import Graphics, Viewport
from wordarcade.ui import blocks as b
from wordarcade.ui.labels import format_in_place_count, format_matching_count

MIN_VISIBLE_ROW_COUNT = 5  # of an open round; smaller tiles are preferred to fewer rows
COLUMN_GAP = 3
_MARK_FILLS: dict[b.LetterMark, Fill] = {"": "key", "out": "miss", "in": "present", "in place": "hit"}
_NOT_A_GUESS = re.compile(r"^[/?+.-]|\d")  # a command or a mark


class _Format(NamedTuple):
    shape: TileShape
    has_labels: bool = False  # otherwise the counts are bare, under a legend
    has_pegs: bool = True

    @property
    def column_gap(self) -> int:
        return 1 if self.shape == tiles.BARE_TILE else COLUMN_GAP


def draw_board_with_keyboard(clues: b.Clues, letters: b.Letters, viewport: Viewport) -> list[Line]:
    """Fill `flexible_height` lines. On a small screen, the keyboard shrinks when the board needs its rows."""
    keyboard = tiles.draw_keyboard(letters, viewport, is_flat=not viewport.is_huge)
    if not keyboard or (not viewport.is_large and len(clues.rows) + 2 + len(keyboard) > viewport.flexible_height):
        keyboard = tiles.draw_alphabet(letters, viewport.width)
    keyboard = [*[[]] * viewport.is_huge, *keyboard]
    height = max(1, viewport.flexible_height - len(keyboard))
    board = draw_board(clues, viewport._replace(flexible_height=height))
    return [*board, *[[]] * (height - len(board)), *keyboard]


def draw_board(clues: b.Clues, viewport: Viewport) -> list[Line]:
    """Draw the largest tiles with which all guesses fit. If none do, exceed `flexible_height` with the smallest."""
    if not (row_count := len(clues.rows) + bool(clues.next_row)):
        return []
    for board_format in _list_formats(viewport, is_open=bool(clues.next_row)):
        rows_per_column = (viewport.flexible_height - (not board_format.has_labels)) // board_format.shape.height
        row_width = _measure_row(clues, board_format)
        max_column_count = (viewport.width + board_format.column_gap) // (row_width + board_format.column_gap)
        is_too_low = board_format.shape.height > 1 and rows_per_column < min(MIN_VISIBLE_ROW_COUNT, row_count + 4)
        if not is_too_low and 0 < row_count <= rows_per_column * max_column_count:
            break
    else:
        rows_per_column = ceil(row_count / max(1, max_column_count))
    if not clues.next_row:  # columns of equal length
        rows_per_column = ceil(row_count / ceil(row_count / rows_per_column))
    slot_count = min(row_count + clues.empty_row_count, ceil(row_count / rows_per_column) * rows_per_column)
    rows = [_draw_row(clues, index, board_format, viewport) for index in range(slot_count)]
    columns = [[line for row in column for line in row] for column in batched(rows, rows_per_column, strict=False)]
    has_room = len(columns) * (row_width + COLUMN_GAP) - COLUMN_GAP <= viewport.width
    lines = join_columns(columns, [row_width] * len(columns), COLUMN_GAP if has_room else board_format.column_gap)
    # A single column has its tiles above the middle of the keyboard, and its clues beside them.
    offset = (row_width - _measure_tiles(clues, board_format.shape)) // 2 if clues.next_row and len(columns) == 1 else 0
    lines = center_block(lines, viewport.width, offset)
    return lines if board_format.has_labels else [*_draw_legend(clues, viewport.width), *lines]


def _list_formats(viewport: Viewport, *, is_open: bool) -> Iterator[_Format]:
    """The tiles of a finished board are smaller than those of the word above it."""
    shapes = [tiles.BIG_TILE] * (viewport.has_big_tiles and viewport.graphics is Graphics.FILLS and is_open)
    shapes += [tiles.SQUARE_TILE] * viewport.is_huge + [tiles.SHADOWED_TILE] * viewport.is_large
    for shape in (*shapes, tiles.FLAT_TILE._replace(gap=0), tiles.BARE_TILE):
        if shape != tiles.BIG_TILE:  # which has big numbers
            yield _Format(shape, has_labels=True)
        yield _Format(shape)
    yield _Format(tiles.BARE_TILE, has_pegs=False)


def _draw_legend(clues: b.Clues, width: int) -> list[Line]:
    matching_label, in_place_label = pgettext("clue legend", "matching"), pgettext("clue legend", "in place")
    legend: Line = [("accent", matching_label), ("quiet", "/"), ("good", in_place_label)]
    return center_block([legend if clues.rows else []], width)


def _get_word_length(clues: b.Clues) -> int:
    return max([len(clues.next_row), *(len(guess) for guess, _, _ in clues.rows)])


def _measure_tiles(clues: b.Clues, shape: TileShape) -> int:
    word_width = max(map(count_cells, [clues.next_row, *(guess for guess, _, _ in clues.rows)]))
    return word_width + _get_word_length(clues) * (shape.width - 1 + shape.gap) - shape.gap


def _measure_row(clues: b.Clues, board_format: _Format) -> int:
    """Return a width that does not depend on the clues' values, so that the board does not move."""
    length = _get_word_length(clues)
    clue_width = max(measure_width(*_draw_clue(count, count, length, board_format, 1)) for count in (1, length))
    return _measure_tiles(clues, board_format.shape) + clue_width


def _draw_row(clues: b.Clues, index: int, board_format: _Format, viewport: Viewport) -> list[Line]:
    shape, clue = board_format.shape, []
    if index < len(clues.rows):
        event = viewport.motion.find_active_event(b.ClueGiven)
        is_new = event is not None and event.row_index == index
        row = _draw_guess_tiles(clues, index, shape, viewport, is_new=is_new)
        progress = viewport.motion.get_progress(0.3, 0.9) if is_new else 1
        clue = _draw_clue(*clues.rows[index][1:], _get_word_length(clues), board_format, progress)
    elif index == len(clues.rows) and clues.next_row:
        row = _draw_entry_tiles(clues.next_row, shape, viewport)
    else:
        row = [tiles.draw_empty_slot(shape)] * len(clues.next_row)
    lines = join_tiles(row[::-1] if clues.right_to_left else row, shape.gap)
    if index == len(clues.rows):
        lines = [[make_padding(max(0, viewport.motion.shake_offset)), *line] for line in lines]
    return [[*line, *clue_line] for line, clue_line in zip_longest(lines, clue, fillvalue=())]


def _draw_guess_tiles(
    clues: b.Clues, row_index: int, shape: TileShape, viewport: Viewport, *, is_new: bool
) -> list[list[Line]]:
    guess, _, in_place_count = clues.rows[row_index]
    row = []
    for index, (letter, mark) in enumerate(clues.get_marked_letters(row_index)):
        phase = viewport.motion.get_turn_phase(index, len(guess)) if is_new else 1
        fill: Fill = "selected" if phase < 0 else "hit" if in_place_count == len(guess) else _MARK_FILLS[mark]
        text = tiles.format_marked(letter, fill) if clues.has_player_marks else letter
        tile = draw_tile(text, fill, shape, viewport.graphics, phase == 0)
        answer = b.format_mark_answer(letter, mark, index)
        row.append(tiles.make_tile_clickable(tile, answer, "mark") if clues.next_row else tile)
    return row


def _draw_entry_tiles(next_row: str, shape: TileShape, viewport: Viewport) -> list[list[Line]]:
    """Draw the typed letters, and after them the letters that are marked in place."""
    typed_text = viewport.typed_text.strip()
    letters = (
        []
        if _NOT_A_GUESS.search(typed_text)
        else [char for char in tiles.convert_to_capitals(typed_text) if char.isalpha()]
    )
    return [
        draw_tile(letters[index], "selected", shape, viewport.graphics)
        if index < len(letters) and count_cells(letters[index]) == 1
        else draw_tile(placeholder, "tile", shape, viewport.graphics)
        for index, placeholder in enumerate(next_row)
    ]


def _draw_clue(matching: int, in_place: int, word_length: int, board_format: _Format, progress: float) -> list[Line]:
    """As `progress` rises to 1, the pegs appear one by one, and then the numbers."""
    shape, visible_count = board_format.shape, int(progress * (matching + 1))
    filled_pegs, hollow_pegs = b.format_pegs(min(matching, visible_count), min(in_place, visible_count))
    pegs: Line = [
        ("good", filled_pegs),
        ("strong", hollow_pegs),
        ("quiet", "·" * (word_length - len(filled_pegs + hollow_pegs))),
    ]
    numbers: Sequence[tuple[Style, str]] = [("accent", str(matching)), ("quiet", "/"), ("good", str(in_place))]
    if shape == tiles.BIG_TILE:
        digits = join_tiles([draw_big_text(text, style) or [] for style, text in numbers], 1)
        spaced_pegs = [(style, "".join(f"{peg} " for peg in text)) for style, text in pegs]
        return indent_lines([*(digits if progress == 1 else [[]] * len(digits)), spaced_pegs], 2)
    if board_format.has_labels:
        numbers = [("accent", f"{format_matching_count(matching)}  "), ("good", format_in_place_count(in_place))]
    line = [make_padding(min(2, shape.height)), *pegs] if board_format.has_pegs else []
    return tiles.center_vertically([*line, make_padding(1), *numbers] if progress == 1 else line, shape)
