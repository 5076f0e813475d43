"""Draw the home-screen icons and the link preview from pixel art: `python -m tools.build_icons`."""

import struct
import zlib
from itertools import groupby

from wordarcade.server.assets import STATIC_DIRECTORY
from wordarcade.server.documents import BACKGROUND_COLOR, ICON_SIZES, PREVIEW_SIZE
from wordarcade.ui.art import BANNER

type Bitmap = list[str]  # rows of equal length, whose characters are keys of `PALETTE`

PALETTE = {
    ".": BACKGROUND_COLOR,
    "c": "#5fd7e5",
    "m": "#d9a0ff",
    "g": "#5fd776",
    "y": "#ffd75f",
    "b": "#1d4450",
    "k": "#3b4859",
}
ICON_ART_FRACTION = 0.66  # of the icon's width, so that a launcher's round mask does not clip the art
PREVIEW_SCALE = 14
SAUCER = [
    ".......ccccc.......",
    "......ccccccc......",
    "...mmmmmmmmmmmmm...",
    ".mmymmmymmmymmmymm.",
    "...mmmmmmmmmmmmm...",
    "......bbbbbbb......",
    ".....bbbbbbbbb.....",
]
LETTER_TILE = [
    ".ggggggggg.",
    "ggggggggggg",
    "gg.ggggg.gg",
    "gg.ggggg.gg",
    "gg.gg.gg.gg",
    "gg.gg.gg.gg",
    "gg.gg.gg.gg",
    "ggg..g..ggg",
    "ggggggggggg",
    ".ggggggggg.",
]
QUESTION_TILE = [
    ".ggggggggg.",
    "gggg...gggg",
    "ggg.ggg.ggg",
    "ggggggg.ggg",
    "gggggg.gggg",
    "ggggg.ggggg",
    "ggggggggggg",
    "ggggg.ggggg",
    "ggggggggggg",
    ".ggggggggg.",
]
BLANK_TILE = [".kkkkkkkkk.", *["k.........k"] * 6, "k..kkkkk..k", "k.........k", ".kkkkkkkkk."]


def stack_bitmaps(*bitmaps: Bitmap) -> Bitmap:
    width = max(len(bitmap[0]) for bitmap in bitmaps)
    return [row.center(width, ".") for bitmap in bitmaps for row in bitmap]


def draw_preview() -> Bitmap:
    """Return the title above a row of tiles, none of which holds a letter."""
    colors = {"accent": "c", "magic": "m"}
    title = [
        "".join(colors[style] if character in filled else "." for style, text in line for character in text)
        for line in BANNER.large
        for filled in ("█▀", "█▄")  # a character is two pixels high
    ]
    tiles = [
        "..".join([blank] * 2 + [tile] + [blank] * 2) for blank, tile in zip(BLANK_TILE, QUESTION_TILE, strict=True)
    ]
    return stack_bitmaps(title, ["."] * 5, SAUCER, tiles)


def encode_png(bitmap: Bitmap, scale: int, width: int, height: int) -> bytes:
    """Return an indexed PNG of `width` by `height` pixels, with `bitmap` magnified by `scale` at its center."""

    def encode_chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    indexes = list(PALETTE)
    rows = [bytes(indexes.index(key) for key in row for _ in range(scale)) for row in bitmap for _ in range(scale)]
    top_margin = (height - len(rows)) // 2
    rows = [b""] * top_margin + rows + [b""] * (height - len(rows) - top_margin)
    scanlines = b"".join(b"\0" + row.center(width, b"\0") for row in rows)
    return (
        b"\x89PNG\r\n\x1a\n"
        + encode_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
        + encode_chunk(b"PLTE", b"".join(bytes.fromhex(color[1:]) for color in PALETTE.values()))
        + encode_chunk(b"IDAT", zlib.compress(scanlines, 9))
        + encode_chunk(b"IEND", b"")
    )


def encode_svg(bitmap: Bitmap) -> bytes:
    outlines = dict.fromkeys(PALETTE, "")
    size = len(bitmap[0])
    for y, row in enumerate(bitmap, (size - len(bitmap)) // 2):
        for key, cells in groupby(enumerate(row), key=lambda cell: cell[1]):
            columns = [x for x, _ in cells]
            outlines[key] += f"M{columns[0]} {y}h{len(columns)}v1H{columns[0]}"
    paths = "".join(f'<path fill="{PALETTE[key]}" d="{d}"/>' for key, d in outlines.items() if d and key != ".")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" shape-rendering="crispEdges">'
        f'<rect width="{size}" height="{size}" rx="3" fill="{BACKGROUND_COLOR}"/>{paths}</svg>\n'
    ).encode()


def build_images() -> dict[str, bytes]:
    """Return the contents of each image by its file name."""
    icon = stack_bitmaps(SAUCER, LETTER_TILE)
    return {
        "icon.svg": encode_svg(icon),
        "preview.png": encode_png(draw_preview(), PREVIEW_SCALE, *PREVIEW_SIZE),
        **{
            f"icon-{size}.png": encode_png(icon, round(size * ICON_ART_FRACTION / len(icon[0])), size, size)
            for size in ICON_SIZES
        },
    }


if __name__ == "__main__":
    for name, contents in build_images().items():
        (STATIC_DIRECTORY / name).write_bytes(contents)
