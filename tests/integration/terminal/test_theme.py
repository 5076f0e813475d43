"""The colors and the big font of the full screen."""

from string import ascii_uppercase, digits
from typing import get_args

import pytest
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import _256_colors

from wordarcade.terminal import theme, tiles
from wordarcade.terminal.big_text import get_glyph
from wordarcade.terminal.spans import measure_width
from wordarcade.terminal.viewport import Graphics
from wordarcade.ui.blocks import Style


def compute_luminance(color):
    """As WCAG 2 defines it."""
    channels = [value / 255 for value in bytes.fromhex(color[1:])]
    red, green, blue = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def compute_contrast(*colors):
    darker, lighter = sorted(map(compute_luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(("fills", "min_ratio"), [(theme.FILLS, 4.5), (theme.HIGH_CONTRAST_FILLS, 6.5)])
def test_text_on_fills_is_legible(fills, min_ratio):
    assert [name for name, colors in fills.items() if compute_contrast(*colors) < min_ratio] == []


def test_text_on_fills_is_legible_in_256_colors():
    def find_nearest_color(color):
        return "#" + bytes(_256_colors.colors[_256_colors[*bytes.fromhex(color[1:])]]).hex()

    contrast_by_fill = {
        name: compute_contrast(*map(find_nearest_color, colors)) for name, colors in theme.FILLS.items()
    }
    assert [name for name, contrast in contrast_by_fill.items() if contrast < 4.5] == []


@pytest.mark.parametrize("other_fill", ["lost", "present", "key"])
def test_high_contrast_hit_differs_in_lightness(other_fill):
    assert compute_contrast(theme.HIGH_CONTRAST_FILLS["hit"][1], theme.HIGH_CONTRAST_FILLS[other_fill][1]) > 2.5


@pytest.mark.parametrize("is_high_contrast", [False, True])
@pytest.mark.parametrize("color_depth", ColorDepth)
def test_every_style_is_defined(color_depth, is_high_contrast):
    assert set(get_args(Style)) <= set(theme.build_styles(color_depth, is_high_contrast))


@pytest.mark.parametrize(
    ("terminal_name", "color_term", "expected"),
    [
        ("xterm", "", ColorDepth.DEPTH_4_BIT),
        ("xterm-color", "truecolor", ColorDepth.DEPTH_4_BIT),
        ("tmux-256color", "", ColorDepth.DEPTH_8_BIT),
        ("xterm-256color", "truecolor", ColorDepth.DEPTH_24_BIT),
    ],
)
def test_color_depth_follows_environment(monkeypatch, terminal_name, color_term, expected):
    monkeypatch.setattr(theme, "should_use_color", lambda: True)
    monkeypatch.setenv("TERM", terminal_name)
    monkeypatch.setenv("COLORTERM", color_term)
    assert theme.detect_color_depth() is expected


def test_glyphs_are_distinct():
    characters = ascii_uppercase + digits + "ÁÀÂÄÇÑß"
    assert len({tuple(get_glyph(character)) for character in characters}) == len(characters)


@pytest.mark.parametrize("graphics", Graphics)
@pytest.mark.parametrize("shape", [shape for shape in vars(tiles).values() if isinstance(shape, tiles.TileShape)])
def test_tile_has_its_shape_for_any_letter(shape, graphics):
    for letter in "A_ÑÇßЖ":
        for is_turning in (False, True):
            lines = tiles.draw_tile(letter, "hit", shape, graphics, is_turning)
            assert [measure_width(line) for line in lines] == [shape.width] * shape.height
