"""Images of an emulated terminal's cells. Needs the DejaVu fonts."""

from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, MARGIN = 10, 20, 16, 10
COLOR_NAMES = "foreground", "background", "black", "red", "green", "brown", "blue", "magenta", "cyan", "white"
PALETTE = dict(
    zip(COLOR_NAMES, "d9e1ea 10151c 10151c ff7b7b 5fd07a e8c35a 3b6fd4 d9a0ff 5fd7e5 d0d6de".split(), strict=True)  # noqa: SIM905
)
# Terminals draw these themselves, so that they join. Left, top, right and bottom, in halves of a cell.
BLOCK_ELEMENTS = {"█": (0, 0, 2, 2), "▀": (0, 0, 2, 1), "▄": (0, 1, 2, 2), "▌": (0, 0, 1, 2), "▐": (1, 0, 2, 2)}


def render_screen(screen):
    """Return an image of a `tests.support.terminals.EmulatedScreen`."""
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, f"#{PALETTE['background']}")
    for row in range(screen.lines):
        for column, char in screen.buffer[row].items():
            foreground = _get_color(char.fg, "foreground")
            background = _get_color(char.bg, "background")
            if char.reverse:
                foreground, background = background, foreground
            if char.italics:  # stands for dim
                foreground = tuple(
                    (3 * front + 2 * back) // 5 for front, back in zip(foreground, background, strict=True)
                )
            cell = _render_cell(char.data, foreground, background, char.bold, char.underscore, char.strikethrough)
            image.paste(cell, (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT))
    return image


def _get_color(name, default_name):
    name = default_name if name == "default" else name.removeprefix("bright")
    return ImageColor.getrgb(f"#{PALETTE.get(name, name)}")


@cache
def _render_cell(text, foreground, background, is_bold, is_underlined, is_struck):
    cell = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), background)
    draw = ImageDraw.Draw(cell)
    if text in BLOCK_ELEMENTS:
        left, top, right, bottom = BLOCK_ELEMENTS[text]
        half_width, half_height = CELL_WIDTH // 2, CELL_HEIGHT // 2
        draw.rectangle(
            (left * half_width, top * half_height, right * half_width - 1, bottom * half_height - 1), foreground
        )
    else:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if is_bold else ''}.ttf", FONT_SIZE)
        draw.text((0, 0), text, foreground, font)
    for is_drawn, y in ((is_underlined, CELL_HEIGHT - 2), (is_struck, CELL_HEIGHT // 2)):
        if is_drawn:
            draw.line((0, y, CELL_WIDTH, y), foreground)
    return cell
