"""A font of 5 by 5 pixels, drawn with half blocks: each cell holds two pixels, one above the other."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import batched
from unicodedata import normalize

from wordarcade.terminal.spans import Line, Style

GLYPH_SIZE = 5

# Digits are narrow and square, so that 2, 5 and 8 in a room's code cannot be read as Z, S and B.
_FONT_SHEETS = {
    "ABCDEFGHIJKLMNOPQRS": """
.###. ####. .#### ####. ##### ##### .#### #...# .###. ..### #...# #.... #...# #...# .###. ####. .###. ####. .####
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..# #...# #...# #...# #...# #....
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.# #.#.# #...# ####. #.#.# ####. .###.
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..## #...# #.... #..#. #..#. ....#
#...# ####. .#### ####. ##### #.... .###. #...# .###. .###. #...# ##### #...# #...# .###. #.... .##.# #...# ####.
""",
    "TUVWXYZ0123456789": """
##### #...# #...# #...# #...# #...# ##### .###. ..#.. .###. .###. .#.#. .###. .###. .###. .###. .###.
..#.. #...# #...# #...# .#.#. .#.#. ...#. .#.#. .##.. ...#. ...#. .#.#. .#... .#... ...#. .#.#. .#.#.
..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. .#.#. ..#.. .###. ..##. .###. .###. .###. ...#. .###. .###.
..#.. #...# .#.#. ##.## .#.#. ..#.. .#... .#.#. ..#.. .#... ...#. ...#. ...#. .#.#. ...#. .#.#. ...#.
..#.. .###. ..#.. #...# #...# ..#.. ##### .###. .###. .###. .###. ...#. .###. .###. ...#. .###. .###.
""",
    " :-'+/ß": """
..... ..... ..... ..#.. ..... ...#. .##..
..... ..#.. ..... ..#.. ..#.. ...#. #..#.
..... ..... .###. ..... .###. ..#.. #.##.
..... ..#.. ..... ..... ..#.. .#... #...#
..... ..... ..... ..... ..... .#... #.##.
""",
}
_GLYPHS = {
    character: [row.split()[index] for row in sheet.strip().split("\n")]
    for characters, sheet in _FONT_SHEETS.items()
    for index, character in enumerate(characters)
}
_EMPTY_ROW = "." * GLYPH_SIZE
_ACCENTS = {"\u0300": ".##..", "\u0301": "..##.", "\u0302": "..#..", "\u0303": ".###.", "\u0308": ".#.#."}
_CEDILLA = "\u0327"


def get_glyph(character: str) -> list[str] | None:
    """Return the pixel rows of `character`, with `#` for a set pixel, or None if the font lacks it.

    An accent adds two rows above, and a cedilla one below.
    """
    decomposed = normalize("NFD", character)
    base, marks = decomposed[:1], decomposed[1:]
    if (glyph := _GLYPHS.get(base)) is None or not marks:
        return glyph
    if marks == _CEDILLA:
        return [*glyph, "..#.."]
    return [accent, _EMPTY_ROW, *glyph] if (accent := _ACCENTS.get(marks)) else None


def convert_to_half_blocks(pixel_rows: Sequence[str]) -> list[str]:
    """Return a line of text for each pair of `pixel_rows`. An odd last row is paired with an empty one."""
    rows = [*pixel_rows, "." * len(pixel_rows[0])][: len(pixel_rows) + len(pixel_rows) % 2]
    return [
        "".join(" ▄▀█"[2 * (upper == "#") + (lower == "#")] for upper, lower in zip(*pair, strict=True))
        for pair in batched(rows, 2, strict=True)
    ]


@lru_cache(maxsize=16)
def draw_big_text(text: str, style: Style, scale: int = 1) -> list[Line] | None:
    """Draw `text` in capitals, with pixels `scale` cells wide. Return None if the font lacks one of its characters."""
    glyphs = [_GLYPHS.get(character, []) for character in text.upper()]
    if not glyphs or not all(glyphs):
        return None
    rows = [".".join(parts) for parts in zip(*map(_trim_glyph, glyphs), strict=True)]
    return [[(style, line)] for line in convert_to_half_blocks(scale_pixels(rows, scale))]


def scale_pixels(pixel_rows: Sequence[str], scale: int) -> list[str]:
    return ["".join(pixel * scale for pixel in row) for row in pixel_rows for _ in range(scale)]


def _trim_glyph(glyph: list[str]) -> list[str]:
    """Remove the outer columns of a narrow glyph."""
    return glyph if any("#" in row[0] + row[-1] for row in glyph) else [row[1:-1] for row in glyph]
