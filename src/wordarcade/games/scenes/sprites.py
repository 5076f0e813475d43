"""What the scenes share: the player's figure, the celebration of a win, and pieces of scenery."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from wordarcade.games.scenes.base import SceneState
from wordarcade.ui.art import Stroke
from wordarcade.ui.blocks import PictureSize, Style

type Pose = Literal["standing", "cheering", "flailing"]

FIGURE_HEIGHTS: dict[PictureSize, int] = {"small": 3, "large": 4, "huge": 7}
STARTLED_FACE = "OoO"


class Limbs(NamedTuple):
    """The text of a pose. Each is a row, a column and text, relative to the top of the figure's centre line."""

    left_arm: tuple[int, int, str]
    right_arm: tuple[int, int, str]
    left_leg: tuple[int, int, str]
    right_leg: tuple[int, int, str]


_LIMBS: dict[PictureSize, dict[Pose, Limbs]] = {
    "small": {
        "standing": Limbs((1, -1, "/"), (1, 1, "\\"), (2, -1, "/"), (2, 1, "\\")),
        "cheering": Limbs((0, -1, "\\"), (0, 1, "/"), (2, -1, "/"), (2, 1, "\\")),
        "flailing": Limbs((1, -1, "-"), (1, 1, "-"), (2, -1, "<"), (2, 1, ">")),
    },
    "large": {
        "standing": Limbs((2, -2, "/"), (2, 2, "\\"), (3, -2, "▄█▀"), (3, 1, "█▄")),
        "cheering": Limbs((1, -3, "\\\n ▀"), (1, 2, " /\n▀"), (3, -2, "▄█▀"), (3, 1, "█▄")),
        "flailing": Limbs((2, -3, "▀▀"), (2, 2, "▀▀"), (3, -2, "▄▀▀"), (3, 1, "▀▄")),
    },
    "huge": {
        "standing": Limbs((3, -3, "▄▀\n▀"), (3, 2, "▀▄\n ▀"), (5, -2, " █▀\n▄█"), (5, 1, "█\n█▄")),
        "cheering": Limbs((2, -5, "▀▄\n  ▀▀"), (2, 2, "  ▄▀\n▀▀"), (5, -2, " █▀\n▄█"), (5, 1, "█\n█▄")),
        "flailing": Limbs((3, -5, "▀▀▀▀"), (3, 2, "▀▀▀▀"), (5, -3, " ▄█▀\n▀▀"), (5, 1, "█▄\n ▀▀")),
    },
}
_SHIRTS: dict[PictureSize, Stroke] = {
    "small": ("accent", 1, 0, "│"),
    "large": ("accent", 2, -1, "███"),
    "huge": ("accent", 3, -1, "███\n███"),
}
_FIREWORK_PHASES = "\n  ·", "\n -*-", " \\│/\n- * -\n /│\\", "· ' ·\n-   -\n· . ·"


def move_strokes(strokes: Iterable[Stroke], rows: int, columns: int) -> list[Stroke]:
    return [(style, top + rows, left + columns, text) for style, top, left, text in strokes]


def clip_strokes(strokes: Iterable[Stroke], start_row: int, end_row: int) -> list[Stroke]:
    """Return the lines of `strokes` from `start_row` to just above `end_row`."""
    return [
        (style, row, left, line)
        for style, top, left, text in strokes
        for row, line in enumerate(text.split("\n"), top)
        if start_row <= row < end_row
    ]


def select_face(state: SceneState, frame_index: int | None = None) -> str:
    """Return two eyes and a mouth, which grow more worried as the lives run out."""
    if frame_index is not None:
        return STARTLED_FACE
    if state.lives == state.max_lives:
        return "^u^"
    return {0: ">o<", 1: "O~O", 2: "o.O"}.get(state.lives, "o.o")


def draw_figure_parts(size: PictureSize, top: int, center: int, face: str, pose: Pose) -> list[list[Stroke]]:
    """Return the strokes of the head, the body, each arm and each leg. The small size has no room for `face`."""
    limbs = _LIMBS[size][pose]
    left_eye, mouth, right_eye = face[0], face[1], face[2]
    heads: dict[PictureSize, list[Stroke]] = {
        "small": [("strong", 0, 0, "O")],
        "large": [("rose", 0, -2, "▄███▄_"), ("strong", 1, -2, f"({face})")],
        "huge": [("rose", 0, -3, "▄█████▄▄"), ("strong", 1, -3, f"( {left_eye} {right_eye} )\n \\ {mouth} /")],
    }
    parts: list[list[Stroke]] = [
        heads[size],
        [_SHIRTS[size]],
        [("accent", *limbs.left_arm)],
        [("accent", *limbs.right_arm)],
        [("sky", *limbs.left_leg)],
        [("sky", *limbs.right_leg)],
    ]
    return [move_strokes(part, top, center) for part in parts]


def draw_figure(size: PictureSize, top: int, center: int, face: str, pose: Pose) -> list[Stroke]:
    return [stroke for part in draw_figure_parts(size, top, center, face, pose) for stroke in part]


def draw_dancing_figure(size: PictureSize, top: int, center: int, frame_index: int | None) -> list[Stroke]:
    """Draw a winner, whose pose alternates between the frames."""
    if frame_index is not None and frame_index % 2:
        return draw_figure(size, top, center, "^u^", "flailing")
    return draw_figure(size, top, center, "^o^", "cheering")


def draw_firework(style: Style, top: int, left: int, frame_index: int | None) -> Stroke:
    """Draw a burst of 3 rows and 5 columns, which opens during the frames."""
    return style, top, left, _FIREWORK_PHASES[2 if frame_index is None else frame_index]


def draw_tree(top: int, left: int) -> list[Stroke]:
    """Draw an apple tree of 7 rows and 9 columns."""
    crown = "  ▄███▄\n▄███████▄\n█████████\n▀███████▀"
    return move_strokes([("leaf", 0, 0, crown), ("wood", 4, 3, " █\n █\n▄█▄"), ("rose", 4, 1, "●     ●")], top, left)


def draw_sun(top: int, left: int) -> Stroke:
    return "gold", top, left, " \\ ▄▄▄ /\n- █████ -\n / ▀▀▀ \\"


def draw_cloud(top: int, left: int) -> Stroke:
    return "sky", top, left, "  ░░░░\n░░░░░░░░░"
