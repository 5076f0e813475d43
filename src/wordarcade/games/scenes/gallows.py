"""Hangman's traditional picture: each miss adds a part to a figure under a gallows."""

import re
from typing import NamedTuple

from wordarcade.games.scenes import sprites
from wordarcade.games.scenes.base import DIMENSIONS, Scene, SceneState
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.ui.art import Stroke
from wordarcade.ui.blocks import PictureSize


class _GallowsLayout(NamedTuple):
    brace: Stroke
    rope: Stroke
    figure_top: int
    figure_center: int
    firework_position: tuple[int, int] | None


_LAYOUTS: dict[PictureSize, _GallowsLayout] = {
    "small": _GallowsLayout(("wood", 1, 2, "/"), ("gold", 1, 7, "│"), 2, 7, None),
    "large": _GallowsLayout(("wood", 1, 5, "▄▀"), ("gold", 1, 13, "│"), 2, 13, (1, 7)),
    "huge": _GallowsLayout(("wood", 3, 14, "  ▄▀\n▄▀"), ("gold", 3, 26, "│\n│"), 5, 26, (5, 16)),
}
_SCENERY: dict[PictureSize, list[Stroke]] = {
    "small": [
        ("wood", 0, 1, "╔═════╕\n║\n║\n║\n║"),
        ("gold", 0, 10, "●"),
        ("rose", 4, 10, "*"),
        ("leaf", 5, 0, "▀" * 11),
    ],
    "large": [
        ("wood", 0, 3, "▀█▀▀▀▀▀▀▀▀█▀" + "\n █" * 6 + "\n▄█▄"),
        ("gold", 0, 21, "▄██▄\n▀██▀"),
        ("leaf", 4, 19, " ▄██▄\n██████\n ▀  ▀"),
        ("wood", 6, 21, "██\n██"),
        ("rose", 6, 8, "*"),
        ("leaf", 7, 0, ",,     \\│/       ,"),
        ("leaf", 8, 0, "▀" * 25),
    ],
    "huge": [
        sprites.draw_cloud(1, 0),
        sprites.draw_sun(0, 34),
        ("quiet", 4, 36, "-v-\n     -v-"),
        *sprites.draw_tree(8, 0),
        ("wood", 2, 11, "▀██" + "▀" * 12 + "█▀▀" + "\n ██" * 11 + "\n▄██▄"),
        ("sky", 0, 18, "  ▄█\n▀██▀"),  # a bird
        ("gold", 0, 22, ">"),
        ("rose", 13, 35, "●      ●"),
        ("gold", 12, 38, "*"),
        ("leaf", 13, 17, " " * 21 + "│\n,,            ,  \\│ \\│/ \\│/"),
        ("leaf", 15, 0, "▀" * 44),
    ],
}
_DESCRIPTIONS = (  # by step
    gettext_noop("The gallows is bare."),
    gettext_noop("The picture is drawn up to the brace."),
    gettext_noop("The picture is drawn up to the rope."),
    gettext_noop("The picture is drawn up to the head."),
    gettext_noop("The picture is drawn up to the body."),
    gettext_noop("The picture is drawn up to one arm."),
    gettext_noop("The picture is drawn up to both arms."),
    gettext_noop("The picture is drawn up to one leg."),
    gettext_noop("The figure is complete."),
)


class GallowsScene(Scene):
    def describe(self, state: SceneState) -> str:
        return gettext("The figure walks free.") if state.won else gettext(_DESCRIPTIONS[state.step])

    def draw_scenery(self, size: PictureSize) -> list[Stroke]:
        return _SCENERY[size]

    def draw_danger(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        """A new part appears as dots, then as sparks, and then in gold."""
        brace, rope, top, center, _ = _LAYOUTS[size]
        figure_parts = sprites.draw_figure_parts(size, top, center, sprites.select_face(state, frame_index), "standing")
        strokes: list[Stroke] = []
        for index, part in enumerate([[brace], [rope], *figure_parts][: state.step]):
            if frame_index is None or index < state.previous_step:
                strokes += part
            else:
                replacement = ("·", "*", r"\g<0>")[frame_index]
                strokes += [("gold", row, column, re.sub(r"\S", replacement, text)) for _, row, column, text in part]
        return strokes

    def draw_win(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        brace, _, _, center, firework_position = _LAYOUTS[size]
        top = DIMENSIONS[size][0] - 1 - sprites.FIGURE_HEIGHTS[size]
        strokes = [brace, *sprites.draw_dancing_figure(size, top, center, frame_index)]
        if firework_position:
            row, column = firework_position
            strokes.append(sprites.draw_firework("gold", row, column, frame_index))
            strokes.append(sprites.draw_firework("rose", row, 2 * center - column - 4, frame_index))
        return strokes


GALLOWS_SCENE = GallowsScene()
