"""The colors of the full screen, for each color depth and for high contrast.

Text has the terminal's own palette and background, which its user has chosen to be legible together. A fill sets both
colors, so it looks the same on a light and on a dark background.
"""

import os
import sys
from functools import cache

from prompt_toolkit.output import ColorDepth

from wordarcade.terminal.lines import has_unicode_output, should_use_color
from wordarcade.terminal.spans import EDGE_STYLES, Fill, Shadow, Style
from wordarcade.terminal.viewport import Graphics

_TERMINALS_WITH_256_COLORS = "256", "direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"
_TERMINALS_WITH_8_COLORS = "xterm-color", "linux"  # even if COLORTERM was inherited from another terminal

_SHADOW_BRIGHTNESS = 0.72

# Yellow and bold green are avoided: they are illegible on white.
_TEXT_STYLES: dict[Style, str] = {
    "plain": "",
    "strong": "bold",
    "quiet": "dim",
    "accent": "ansicyan",
    "good": "ansigreen",
    "found": "ansigreen underline",
    "bad": "ansired",
    "magic": "ansimagenta",
    "out": "dim strike",
    "placed": "ansigreen reverse",
}
# For pictures: a medium color that is visible on any background, and the nearest of the first 8.
_SCENERY_STYLES: dict[Style, tuple[str, str]] = {
    "gold": ("#d7a000", "ansiyellow"),
    "wood": ("#af5f00", ""),
    "sky": ("#2a8fe0", "ansicyan"),
    "leaf": ("#2fa55a", "ansigreen"),
    "rose": ("#e0507a", "ansired"),
}

# The foreground and the background.
FILLS: dict[Fill, tuple[str, str]] = {
    "tile": ("#ffffff", "#5a5f87"),
    "key": ("#121212", "#b4b6c8"),
    "hit": ("#ffffff", "#00875a"),
    "miss": ("#bcbcbc", "#3a3a3e"),
    "lost": ("#ffffff", "#d0282e"),
    "present": ("#121212", "#e0b020"),
    "selected": ("#ffffff", "#0a66d7"),
    "prize": ("#121212", "#f5a810"),
    "title": ("#ffffff", "#5f28af"),
}
HIGH_CONTRAST_FILLS: dict[Fill, tuple[str, str]] = FILLS | {  # blue and orange, which also differ in lightness
    "tile": ("#ffffff", "#4e4e4e"),
    "key": ("#000000", "#d0d0d0"),
    "hit": ("#ffffff", "#0050d7"),
    "miss": ("#ffffff", "#262626"),
    "lost": ("#000000", "#ff8700"),
    "present": ("#000000", "#ffaf00"),
    "selected": ("#000000", "#5fd7ff"),
}
_BASIC_FILLS: dict[Fill, tuple[str, str]] = {  # `ansigray` is the white of the first 8 colors
    "tile": ("ansigray", "ansiblue"),
    "key": ("ansiblack", "ansigray"),
    "hit": ("ansiblack", "ansigreen"),
    "miss": ("ansigray", "ansiblack"),
    "lost": ("ansiblack", "ansired"),
    "present": ("ansiblack", "ansiyellow"),
    "selected": ("ansiblack", "ansicyan"),
    "prize": ("ansiblack", "ansiyellow"),
    "title": ("ansigray", "ansiblue"),
}
_BASIC_HIGH_CONTRAST_FILLS: dict[Fill, tuple[str, str]] = _BASIC_FILLS | {
    "hit": ("ansiblack", "ansicyan"),
    "lost": ("ansiblack", "ansiyellow"),
    "selected": ("ansiblack", "ansigray"),
}
_MONOCHROME_FILLS: dict[Fill, str] = {
    "tile": "bold",
    "key": "",
    "hit": "bold reverse",
    "miss": "dim",
    "lost": "bold",
    "present": "bold underline",
    "selected": "bold reverse",
    "prize": "bold reverse",
    "title": "reverse",
}


def detect_color_depth() -> ColorDepth:
    terminal_name = os.environ.get("TERM", "")
    if not should_use_color():
        return ColorDepth.DEPTH_1_BIT
    if terminal_name in _TERMINALS_WITH_8_COLORS:
        return ColorDepth.DEPTH_4_BIT
    if os.environ.get("COLORTERM") in ("truecolor", "24bit") or sys.platform == "win32":
        return ColorDepth.DEPTH_24_BIT
    has_256_colors = any(name in terminal_name for name in _TERMINALS_WITH_256_COLORS)
    return ColorDepth.DEPTH_8_BIT if has_256_colors else ColorDepth.DEPTH_4_BIT


def detect_graphics() -> Graphics:
    if not has_unicode_output():
        return Graphics.ASCII
    return Graphics.FILLS if should_use_color() else Graphics.OUTLINES


@cache
def build_styles(color_depth: ColorDepth, is_high_contrast: bool) -> dict[Style, str]:
    """Return prompt_toolkit's style string for each style."""
    is_basic = color_depth in (ColorDepth.DEPTH_1_BIT, ColorDepth.DEPTH_4_BIT)
    styles = _TEXT_STYLES | {style: colors[is_basic] for style, colors in _SCENERY_STYLES.items()}
    styles["paper"] = "ansiblack bg:ansigray" if is_basic else "#000000 bg:#ffffff"  # fixed contrast for QR codes
    if is_high_contrast:
        good, bad = ("ansicyan", "ansimagenta") if is_basic else ("#0087ff", "#d75f00")
        styles |= {"quiet": "", "out": "strike", "accent": "bold", "good": f"{good} bold", "bad": f"{bad} bold"}
        styles |= {"found": f"{good} bold underline", "placed": f"{good} bold reverse"}
        fills = _BASIC_HIGH_CONTRAST_FILLS if is_basic else HIGH_CONTRAST_FILLS
    else:
        fills = _BASIC_FILLS if is_basic else FILLS
    for fill, (foreground, background) in fills.items():
        weight = "" if foreground == "ansiblack" or fill == "miss" else "bold"  # many terminals show bold black as gray
        is_monochrome = color_depth is ColorDepth.DEPTH_1_BIT
        styles[fill] = _MONOCHROME_FILLS[fill] if is_monochrome else f"{foreground} bg:{background} {weight}"
        styles[EDGE_STYLES[fill]] = background
        styles[Shadow(fill)] = background if is_basic else _darken_color(background)
    return styles


def _darken_color(color: str) -> str:
    return "#" + bytes(int(channel * _SHADOW_BRIGHTNESS) for channel in bytes.fromhex(color[1:])).hex()
