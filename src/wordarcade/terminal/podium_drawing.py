"""Rendering of a race's podium for the full screen."""

from collections.abc import Sequence

from wordarcade.terminal.big_text import draw_big_text
from wordarcade.terminal.spans import (
    Fill,
    Line,
    center_block,
    center_lines,
    center_text,
    join_columns,
    truncate_text,
)
from wordarcade.terminal.viewport import Graphics, Size, Viewport
from wordarcade.ui.blocks import Podium

STEP_FILLS: Sequence[Fill] = "prize", "selected", "key"  # from the winner's
MIN_STEP_WIDTH, HUGE_STEP_WIDTH = 12, 22  # the first fits any name, with a gap to the next
CROWN = r"\^^^/"
BIG_CROWN = "▄ ▄█▄ ▄", "███████"


def get_podium_width(viewport: Viewport) -> int:
    """Return the width that a podium needs beside another column."""
    return len(STEP_FILLS) * (HUGE_STEP_WIDTH if viewport.is_huge else MIN_STEP_WIDTH)


def draw_podium(podium: Podium, viewport: Viewport) -> list[Line]:
    """Draw a step for each rank, with the winner's in the middle."""
    step_viewport = viewport._replace(width=max(1, min(HUGE_STEP_WIDTH, viewport.width // len(STEP_FILLS))))
    places = podium.places[: len(STEP_FILLS)]
    steps = [_draw_step(index, place, len(places) - index - 1, step_viewport) for index, place in enumerate(places)]
    steps = [[*[[]] * (len(steps[0]) - len(step)), *step] for step in steps]
    steps[:2] = reversed(steps[:2])
    return center_block(join_columns(steps, [step_viewport.width] * len(steps), 0), viewport.width)


def _draw_step(index: int, place: tuple[int, str, str], lower_step_count: int, viewport: Viewport) -> list[Line]:
    """Each step is lower than the previous. Without color, it has an outline instead of a fill."""
    (rank, name, score), fill, width = place, STEP_FILLS[index], viewport.width
    is_filled = viewport.graphics is Graphics.FILLS
    digit = draw_big_text(str(rank), fill) if viewport.size is Size.GIANT and is_filled else None
    texts = ["", *(text for line in digit for _, text in line)] if digit else [str(rank)]
    texts += score, *[""] * lower_step_count * (2 if digit else 1)
    step: list[Line] = [[(fill, center_text(text, width))] for text in texts]
    if not is_filled:
        sides: list[Line] = [[("plain", f"│{center_text(text, width - 2)}│")] for text in texts]
        step = [[("plain", f"┌{texts[0].center(width - 2, '─')}┐")], *sides[1:]]
    crown = () if index else BIG_CROWN if digit else (CROWN[:width],)
    crown_lines: list[Line] = [[("prize edge", text)] for text in crown]
    return [*center_lines([*crown_lines, [("strong", truncate_text(name, width))]], width), *step]
