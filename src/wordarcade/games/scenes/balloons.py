"""Hangman's picture without a gallows: a balloon for each life holds the player above a duck pond."""

from typing import NamedTuple

from wordarcade.games.scenes import sprites
from wordarcade.games.scenes.base import DIMENSIONS, Scene, SceneState
from wordarcade.i18n import gettext, ngettext
from wordarcade.ui.art import Stroke
from wordarcade.ui.blocks import PictureSize, Style


class _Balloon(NamedTuple):
    row: int
    column: int
    string: tuple[int, int, str] = 0, 0, ""  # row, column and text


class _BalloonLayout(NamedTuple):
    shape: str
    burst: tuple[str, str, str]  # replaces `shape` in the frames after a miss
    balloons: tuple[_Balloon, ...]  # the last is the first to burst
    figure_top: int
    figure_center: int


_COLORS: tuple[Style, ...] = "rose", "gold", "sky", "leaf", "magic", "accent", "gold", "rose"
_LAYOUTS: dict[PictureSize, _BalloonLayout] = {
    "small": _BalloonLayout(
        shape="●",
        burst=("O", "*", "·"),
        balloons=(
            _Balloon(0, 5, (1, 5, "│")),
            _Balloon(0, 4, (1, 4, "\\")),
            _Balloon(0, 6, (1, 6, "/")),
            *(_Balloon(0, column) for column in (3, 7, 2, 8, 1)),
        ),
        figure_top=2,
        figure_center=5,
    ),
    "large": _BalloonLayout(
        shape="▄██▄\n▀██▀",
        burst=("/''\\\n\\../", " \\/\n /\\", "·  ·\n·  ·"),
        balloons=(
            _Balloon(0, 11, (2, 13, "│")),
            _Balloon(0, 8, (2, 11, "'.")),
            _Balloon(0, 14, (2, 14, ".'")),
            _Balloon(0, 5, (2, 8, "'-.")),
            _Balloon(0, 17, (2, 16, ".-'")),
            _Balloon(0, 2, (2, 5, "'--")),
            _Balloon(0, 20, (2, 19, "--'")),
            _Balloon(2, 0, (3, 4, "'-")),
        ),
        figure_top=3,
        figure_center=13,
    ),
    "huge": _BalloonLayout(
        shape="▄███▄\n▀███▀",
        burst=("/ ' \\\n\\ . /", " \\│/\n /│\\", "·   ·\n·   ·"),
        balloons=(
            _Balloon(2, 20, (4, 22, "│\n│")),
            _Balloon(2, 14, (4, 17, "'-.\n   '.")),
            _Balloon(2, 26, (4, 23, "  .-'\n.'")),
            _Balloon(0, 17, (2, 19, "│\n│\n \\")),
            _Balloon(0, 23, (2, 24, " │\n │\n/")),
            _Balloon(0, 11, (2, 13, "│\n│\n '--")),
            _Balloon(0, 29, (2, 28, "   │\n   │\n--'")),
            _Balloon(2, 8, (4, 11, "'--")),
        ),
        figure_top=6,
        figure_center=22,
    ),
}
_SCENERY: dict[PictureSize, list[Stroke]] = {
    "small": [("wood", 3, 0, "▄"), ("leaf", 4, 0, "│\n▀         ▀"), ("sky", 5, 1, "~" * 9)],
    "large": [
        ("wood", 5, 0, "  ▄\n█ ▀"),
        ("leaf", 7, 0, "│ │/\n▀▀▀▀"),
        ("sky", 7, 4, "  ~~\n" + "▀" * 21),
        ("gold", 6, 20, "▄▄\n▀███▀"),  # the duck
        ("rose", 6, 19, "_"),
    ],
    "huge": [
        sprites.draw_cloud(5, 1),
        sprites.draw_sun(0, 35),
        ("quiet", 5, 35, "-v-\n     -v-"),
        *sprites.draw_tree(8, 0),
        ("wood", 11, 40, "█\n  █"),
        ("leaf", 12, 39, " │\n │ │\n\\│ │/"),
        ("leaf", 15, 0, "▀" * 10 + " " * 28 + "▀" * 6),
        ("sky", 14, 10, "  ~~  ~\n" + "▀" * 28),
        ("gold", 13, 31, "██   ▄\n▀████▀"),  # the duck
        ("rose", 13, 30, "▄"),
    ],
}


class BalloonScene(Scene):
    def describe(self, state: SceneState) -> str:
        if state.won:
            return gettext("You float safely over the pond.")
        if not state.lives:
            return gettext("Splash! You have joined the duck in the pond.")
        return ngettext(
            "{count} balloon holds you above the pond.", "{count} balloons hold you above the pond.", state.lives
        )

    def draw_scenery(self, size: PictureSize) -> list[Stroke]:
        return _SCENERY[size]

    def draw_danger(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        layout, face = _LAYOUTS[size], sprites.select_face(state, frame_index)
        strokes = _draw_balloons(layout, state.lives)
        if frame_index is not None and state.lives < len(_COLORS):
            row, column, _ = layout.balloons[state.lives]
            strokes.insert(0, (_COLORS[state.lives], row, column, layout.burst[frame_index]))
        top, center = layout.figure_top, layout.figure_center
        if state.lives:
            pose: sprites.Pose = "flailing" if state.lives == 1 else "standing"
            return [*strokes, *sprites.draw_figure(size, top, center, face, pose)]
        water_row = DIMENSIONS[size][0] - 1
        if frame_index != 0:  # the figure falls after the first frame
            top = water_row - (sprites.FIGURE_HEIGHTS[size] + 1) // 2
            strokes.append(("sky", top - 1, center - 2, "· ' ·"))
        if frame_index != 0 and size != "small":
            strokes.append(("sky", top, center - 7, "·             ·\n \\           /"))
        return [*strokes, *sprites.clip_strokes(sprites.draw_figure(size, top, center, face, "cheering"), 0, water_row)]

    def draw_win(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        layout = _LAYOUTS[size]
        top, center = layout.figure_top, layout.figure_center
        strokes = [*_draw_balloons(layout, state.lives), *sprites.draw_dancing_figure(size, top, center, frame_index)]
        if size != "small":
            row, distance = (top + 2, 9) if size == "huge" else (top, 7)
            strokes.append(sprites.draw_firework("gold", row, center - distance - 2, frame_index))
            strokes.append(sprites.draw_firework("rose", row, center + distance - 2, frame_index))
        return strokes


def _draw_balloons(layout: _BalloonLayout, count: int) -> list[Stroke]:
    strokes: list[Stroke] = []
    for color, (row, column, string) in zip(_COLORS[:count], layout.balloons, strict=False):
        strokes[:0] = ("quiet", *string), (color, row, column, layout.shape)  # behind the earlier ones
    return strokes


BALLOON_SCENE = BalloonScene()
