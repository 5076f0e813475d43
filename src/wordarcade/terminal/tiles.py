"""Rendering of tiles and keys: a word, and the on-screen keyboard."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wordarcade.i18n import pgettext
from wordarcade.terminal.big_text import GLYPH_SIZE, convert_to_half_blocks, get_glyph, scale_pixels
from wordarcade.terminal.spans import (
    EDGE_STYLES,
    Clickable,
    ClickAction,
    Fill,
    Line,
    Shadow,
    Span,
    Style,
    center_block,
    center_lines,
    center_text,
    count_cells,
    get_style,
    make_clickable,
    make_padding,
    measure_width,
    pack_items,
)
from wordarcade.terminal.viewport import Graphics, Size, Viewport
from wordarcade.ui import blocks as b


class TileShape(NamedTuple):
    """A tile's size in cells. Its height includes the gap to the tile below."""

    width: int
    height: int
    gap: int = 1  # to the next tile in its row


BIG_TILE, SQUARE_TILE, SHADOWED_TILE = TileShape(9, 5), TileShape(5, 3), TileShape(3, 2)
GIANT_TILE = TileShape(16, 8, gap=2)
NARROW_TILE = TileShape(3, 3)  # for a long word
FLAT_TILE, BARE_TILE = TileShape(3, 1), TileShape(1, 1, gap=0)

MAX_TYPED_TILE_COUNT = 30

_GUESS_KEY_SHAPES = {Size.GIANT: TileShape(7, 4), Size.HUGE: SQUARE_TILE, Size.LARGE: SHADOWED_TILE}
_TYPING_KEY_SHAPES = {Size.GIANT: SQUARE_TILE, Size.HUGE: TileShape(5, 2), Size.LARGE: SHADOWED_TILE}
_WORD_FILLS: dict[Style, Fill] = {"bad": "lost", "accent": "selected"}
_BARE_STYLES: dict[Fill, Style] = {
    "key": "strong",
    "tile": "quiet",
    "hit": "placed",
    "present": "found",
    "miss": "out",
    "lost": "bad",
    "selected": "accent",
}


@lru_cache(maxsize=1024)
def draw_tile(text: str, fill: Fill, shape: TileShape, graphics: Graphics, is_turning: bool = False) -> list[Line]:
    """Draw `text`, or a blank for `_`. The tile is widened for text that is wider than one cell."""
    if shape == BARE_TILE:
        return [[(_BARE_STYLES.get(fill, fill), text)]]
    width, edge = shape.width + max(0, count_cells(text) - 1), EDGE_STYLES[fill]
    is_outlined = graphics is not Graphics.FILLS and shape.height >= SQUARE_TILE.height
    if shape.height == 1 and fill == "key":  # without a gap between rows, fills would merge into stripes
        return [[("strong", text.center(len(text) + shape.width - 1))]]
    if is_turning:
        return center_vertically([(edge, ("─" if is_outlined else "▄") * width)], shape)
    if text == "_" and shape.gap and (is_outlined or graphics is Graphics.FILLS):
        text = " "
    inner_width, row_count = width - 2 * is_outlined, max(1, shape.height - 1 - (is_outlined or shape.height == 3))
    if big_face := _draw_big_face(text, inner_width, row_count):
        face, fill = big_face, "tile" if is_outlined else fill  # in reverse video, a glyph would merge with its outline
    else:
        face = [center_text(text if row == row_count // 2 else "", inner_width) for row in range(row_count)]
    if is_outlined:
        border = "─" * (width - 2)
        sides: list[Line] = [[(edge, "│"), (fill, row), (edge, "│")] for row in face]
        return [[(edge, f"┌{border}┐")], *sides, [(edge, f"└{border}┘")]]
    lines: list[Line] = [[(fill, row)] for row in face]
    if shape.height == SQUARE_TILE.height:
        return [[(edge, "▄" * width)], *lines, [(edge, "▀" * width)]]
    if shape.height > 1:
        has_lower_edge = graphics is Graphics.FILLS
        lines.append([(Shadow(fill) if shape.height == 2 else edge, ("▀" if has_lower_edge else " ") * width)])
    return lines


def _draw_big_face(letter: str, width: int, row_count: int) -> list[str] | None:
    """Return `row_count` rows of `width` cells, or None if the font cannot show `letter` in them."""
    if len(letter) != 1 or not (glyph := get_glyph(convert_to_capitals(letter))):
        return None
    if not (scale := min(width // GLYPH_SIZE, 2 * row_count // len(glyph), 1 + row_count // 6)):
        return None
    rows = scale_pixels(glyph, scale)
    if len(rows) == 2 * row_count and (gap := "." * len(rows[0])) in rows:  # an accent must not touch the upper edge
        rows.remove(gap)
    rows = [*[""] * ((2 * row_count - len(rows) + 1) // 2), *rows, *[""] * 2 * row_count][: 2 * row_count]
    return convert_to_half_blocks([row.center(width, ".") for row in rows])


def draw_panel(texts: Sequence[str], fill: Fill) -> list[Line]:
    """Fill `texts`, which have equal widths, and add a line that separates the panel from one above or below it."""
    lines: list[Line] = [[(fill, text)] for text in texts]
    width = count_cells(texts[0])
    return [*lines, [(Shadow(fill), "▀" * width)]] if len(lines) == 1 else [[(EDGE_STYLES[fill], "▄" * width)], *lines]


def draw_empty_slot(shape: TileShape) -> list[Line]:
    """Draw the place of a future tile."""
    if shape.height < SQUARE_TILE.height:
        return center_vertically(
            [("quiet", "·".center(shape.width) if shape.height == 1 else "░" * shape.width)], shape
        )
    border, inside = "─" * (shape.width - 2), " " * (shape.width - 2)
    return [[("quiet", row)] for row in (f"┌{border}┐", *[f"│{inside}│"] * (shape.height - 2), f"└{border}┘")]


def convert_to_capitals(text: str) -> str:
    """Keep a letter whose capital is longer, such as `ß`."""
    return "".join(capital if len(capital := letter.upper()) == 1 else letter for letter in text)


def center_vertically(line: Line, shape: TileShape) -> list[Line]:
    """Return `shape.height` lines of equal width, with `line` at the height of a tile's letter."""
    empty_line = [make_padding(measure_width(line))]
    return [line if row == (shape.height - 1) // 2 else empty_line for row in range(shape.height)]


def join_tiles(tiles: Sequence[Sequence[Line]], gap: int) -> list[Line]:
    """Put `tiles` side by side. They must be equally high, and each must have lines of equal width."""
    padding = make_padding(gap)
    return [[span for part in parts for span in (padding, *part)][1:] for parts in zip(*tiles, strict=True)]


def make_tile_clickable(tile: Sequence[Line], text: str, action: ClickAction) -> list[Line]:
    return [make_clickable(line, text, action) for line in tile]


def draw_word(word: b.Word, viewport: Viewport) -> list[Line]:
    """Draw the largest tiles that fit, and otherwise one line of text."""
    shapes = [BIG_TILE] * viewport.has_big_tiles + [SQUARE_TILE, NARROW_TILE] * viewport.is_large
    if viewport.size is Size.GIANT and viewport.has_big_tiles:
        shapes.insert(0, GIANT_TILE)
    for shape in (*shapes, FLAT_TILE):
        tiles = [_draw_word_tile(word, index, shape, viewport) for index in range(len(word.letters))]
        lines = join_tiles(tiles[::-1] if word.right_to_left else tiles, shape.gap)
        if lines and measure_width(*lines) <= viewport.width:
            break
    else:
        letters = word.letters[::-1] if word.right_to_left else word.letters
        spaced_letters = " ".join(letters)
        lines = [[(word.style, spaced_letters if count_cells(spaced_letters) <= viewport.width else letters)]]
    lines += [[]] * ((shapes[0].height if shapes else 1) - len(lines))  # the same height for a word of any length
    return center_block(lines, viewport.width, viewport.motion.shake_offset)


def _draw_word_tile(word: b.Word, index: int, shape: TileShape, viewport: Viewport) -> list[Line]:
    letter, motion = word.letters[index], viewport.motion
    if word.classify_character(letter) == "mark":
        return center_vertically([("strong", f" {letter} ")], shape)
    turning_indexes: Sequence[int] = ()
    if found := motion.find_active_event(b.LettersFound):
        turning_indexes = found.indexes
    elif motion.find_active_event(b.RoundLost) or motion.find_active_event(b.RoundWon):
        turning_indexes = range(len(word.letters))
    phase = motion.get_turn_phase(turning_indexes.index(index), len(turning_indexes)) if index in turning_indexes else 1
    if letter == "_" or phase < 0:
        return draw_tile(
            "_" if count_cells(letter) == 1 else " " * count_cells(letter), "tile", shape, viewport.graphics
        )
    fill = "prize" if motion.is_under_wave(index, len(word.letters)) else _WORD_FILLS.get(word.style, "hit")
    return draw_tile(letter, fill, shape, viewport.graphics, phase == 0)


def draw_typed_word(keyboard: b.Keyboard, viewport: Viewport) -> list[Line]:
    """Draw the input as tiles, with a blank for its next letter. A command, or a script without keys, gets none."""
    text = convert_to_capitals(viewport.typed_text)[:MAX_TYPED_TILE_COUNT]
    is_spelled = all(character in keyboard.letters for character in viewport.typed_text.lower().replace(" ", ""))
    return draw_word(b.Word(f"{text if is_spelled else ''}_", "accent", keyboard.right_to_left), viewport)


def draw_keyboard(keyboard: b.Letters | b.Keyboard, viewport: Viewport, *, is_flat: bool = False) -> list[Line]:
    """Draw the rows of keys, or nothing if they do not fit."""
    letters = keyboard if isinstance(keyboard, b.Letters) else _convert_to_letters(keyboard)
    shapes = _TYPING_KEY_SHAPES if letters.appends_to_answer or not viewport.has_big_text else _GUESS_KEY_SHAPES
    size_limit = viewport.size if letters.alphabet.isascii() else min(viewport.size, Size.HUGE)  # no room for accents
    raised_shapes = [shape for size, shape in shapes.items() if size <= size_limit and not is_flat]
    for shape in (*raised_shapes, FLAT_TILE, FLAT_TILE._replace(gap=0)):
        lines = _draw_keys(letters, shape, viewport.graphics, pgettext("key name", "Enter"))
        if measure_width(*lines) <= viewport.width:
            return center_block(lines, viewport.width)
    return []


def _convert_to_letters(keyboard: b.Keyboard) -> b.Letters:
    return b.Letters(keyboard.letters, appends_to_answer=True, rows=keyboard.key_rows)


@lru_cache(maxsize=16)
def _draw_keys(letters: b.Letters, shape: TileShape, graphics: Graphics, enter_label: str) -> list[Line]:
    rows = [[_draw_key(letters, letter, shape, graphics) for letter in row] for row in letters.key_rows if row]
    if rows and letters.appends_to_answer:
        rows[-1].insert(0, make_tile_clickable(draw_tile(enter_label, "selected", shape, graphics), "", "enter"))
        rows[-1].append(make_tile_clickable(draw_tile("←", "selected", shape, graphics), "", "backspace"))
    lines = [line for row in rows for line in join_tiles(row, shape.gap)]
    width = measure_width(*lines)
    if shape.height > 1 or graphics is not Graphics.FILLS:
        return center_lines(lines, width)
    return [_fill_background([*line, make_padding(width - measure_width(line))]) for line in center_lines(lines, width)]


def _fill_background(line: Line) -> Line:
    """Put flat keys on one panel."""
    filled_line: list[Span] = []
    for style, text in line:
        if get_style((style, text)) in ("plain", "strong"):
            style = style._replace(style="tile") if isinstance(style, Clickable) else "tile"
        filled_line.append((style, text))
    return filled_line


def _draw_key(letters: b.Letters, letter: str, shape: TileShape, graphics: Graphics) -> list[Line]:
    state = letters.get_letter_state(letter)
    if letters.appends_to_answer:  # the states are the player's marks, so every key still types
        fill: Fill = "key" if not state else "present" if state == "hit" else "miss"
        return make_tile_clickable(draw_tile(format_marked(letter, fill), fill, shape, graphics), letter, "insert")
    if state == "miss":
        return center_vertically([("bad", "·".center(shape.width + count_cells(letter) - 1))], shape)
    tile = draw_tile(letter, "hit" if state else "key", shape, graphics)
    return tile if state else make_tile_clickable(tile, letter, "submit")


def format_marked(letter: str, fill: Fill) -> str:
    """Return a letter that is marked as out in lowercase, so that the mark does not depend on color."""
    return letter.lower() if fill == "miss" and len(letter.lower()) == 1 else letter


def draw_alphabet(letters: b.Letters, width: int) -> list[Line]:
    """Draw the letters in alphabetical order, for a screen that has no room for keys."""

    def draw_letter(letter: str) -> Line:
        if letter in letters.misses:
            return [("bad", "·")]
        line: Line = [("found" if letter in letters.hits else "plain", letter)]
        return make_clickable(line, letter, "insert" if letters.appends_to_answer else "submit")

    gap = 1 if 2 * len(letters.alphabet) <= width else 0
    lines = pack_items([draw_letter(letter) for letter in letters.alphabet], width, gap)
    return center_lines([line[::-1] for line in lines] if letters.right_to_left else lines, width)
