"""UFO's picture: a beam descends on a garden at night, and each further miss lifts the player towards a saucer."""

from typing import NamedTuple

from wordarcade.games.scenes import sprites
from wordarcade.games.scenes.base import DIMENSIONS, LAST_STEP, Scene, SceneState
from wordarcade.i18n import gettext
from wordarcade.ui.art import Stroke
from wordarcade.ui.blocks import PictureSize

FULL_BEAM_STEP = 2  # the steps after it lift the figure


class _SaucerLayout(NamedTuple):
    saucer: list[Stroke]
    pilot: Stroke
    crew: list[Stroke]  # replaces `pilot` once the player is aboard, whose cap has stayed behind
    beam_top: int
    beam_half_widths: tuple[int, ...]  # by row
    beam_edge: str
    figure_tops: tuple[int, ...]  # by the number of steps lifted
    departure: tuple[Stroke, ...]  # the receding saucer in the later frames of a win, and then in its picture


_LAYOUTS: dict[PictureSize, _SaucerLayout] = {
    "small": _SaucerLayout(
        saucer=[("magic", 0, 1, " _     _\n(_ _ _ _)"), ("gold", 1, 3, "o o o")],
        pilot=("leaf", 0, 3, "(o.o)"),
        crew=[("strong", 0, 3, "(>o<)")],
        beam_top=2,
        beam_half_widths=(3, 4, 5),
        beam_edge="░",
        figure_tops=(2, 2, 1, 1, 0, 0),
        departure=(
            ("magic", 0, 2, "<=o=o=>"),
            ("magic", 0, 3, "- <=o=>"),
            ("magic", 0, 4, "- - <o>"),
            ("magic", 0, 4, "- - <o>"),
        ),
    ),
    "large": _SaucerLayout(
        saucer=[
            ("sky", 0, 7, " .-------.\n/         \\"),
            ("magic", 1, 3, " ▄▄▄           ▄▄▄\n▀██ ███ ███ ███ ██▀"),
            ("gold", 2, 6, "●   ●   ●   ●"),
        ],
        pilot=("leaf", 1, 9, "<(@.@)>"),
        crew=[("leaf", 1, 8, "(^^)"), ("strong", 1, 12, "(>o<)"), ("rose", 7, 10, "▄███▄_")],
        beam_top=3,
        beam_half_widths=(4, 5, 5, 6, 6),
        beam_edge="░",
        figure_tops=(4, 3, 3, 2, 1, 0),
        departure=(
            ("magic", 0, 8, "  .(@@).\n▀▀██████▀▀"),
            ("magic", 0, 10, "-   .-.\n  <=ooo=>"),
            ("magic", 0, 12, "- -   .-.\n  - <=ooo=>"),
            ("magic", 0, 13, "- -    .-.\n  -  <=ooo=>"),
        ),
    ),
    "huge": _SaucerLayout(
        saucer=[
            ("sky", 0, 14, "   _.-------._\n .'           '.\n/               \\"),
            ("magic", 3, 8, " ▄▄▄█████████████████████▄▄▄\n▀▀███ ████ ███████ ████ ███▀▀"),
            ("gold", 4, 13, "●    ●       ●    ●"),
        ],
        pilot=("leaf", 1, 18, "  o\\ /o\n<( @.@ )>"),
        crew=[("leaf", 1, 16, " \\ /\n(^.^)"), ("strong", 1, 23, " \\│/\n(>o<)"), ("rose", 14, 19, "▄█████▄▄")],
        beam_top=5,
        beam_half_widths=(6, 7, 7, 8, 8, 9, 9, 10, 10, 11),
        beam_edge="░░",
        figure_tops=(8, 7, 6, 5, 4, 2),
        departure=tuple(
            ("magic", 0, left, "       .----.\n- -   / (@@) \\\n  - ▀██████████▀") for left in (12, 16, 20, 24)
        ),
    ),
}
_SCENERY: dict[PictureSize, list[Stroke]] = {
    "small": [("gold", 0, 0, "·"), ("leaf", 5, 0, "▀" * 11)],
    "large": [
        ("gold", 0, 0, " *\n                        ·\n\n·                     *"),
        ("rose", 5, 0, "▄███▄"),
        ("wood", 6, 0, "█ ███\n███ █"),
        ("gold", 6, 1, "█"),
        ("leaf", 5, 20, " ▄█▄\n▀███▀"),
        ("wood", 7, 22, "█"),
        ("leaf", 8, 0, "▀" * 25),
    ],
    "huge": [
        ("gold", 0, 1, " ▄█▀\n██\n ▀█▄"),
        ("gold", 0, 9, "·\n" + " " * 32 + "*\n\n" + " " * 29 + "·"),
        ("gold", 5, 2, "*\n      ·" + " " * 27 + "*        ·"),
        ("wood", 8, 7, "▄"),
        ("rose", 9, 0, "   ▄██▄█\n▄████████▄"),
        ("wood", 11, 1, "████████\n█  ██▀▀█\n█████  █\n█████  █"),
        ("gold", 12, 2, "██"),
        *sprites.draw_tree(8, 35),
        ("leaf", 15, 0, "▀" * 44),
    ],
}


class SaucerScene(Scene):
    def describe(self, state: SceneState) -> str:
        if state.won:
            return gettext("The saucer flies off without you.")
        if state.step == LAST_STEP:
            return gettext("You are aboard the saucer.")
        if state.step > FULL_BEAM_STEP:
            return gettext("The beam has lifted you {step} of 6 steps.", step=state.step - FULL_BEAM_STEP)
        return gettext("You stand under the saucer.")

    def draw_scenery(self, size: PictureSize) -> list[Stroke]:
        return _SCENERY[size]

    def draw_danger(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        """A ring rises through the beam, and the figure moves up after the first frame."""
        layout, center = _LAYOUTS[size], DIMENSIONS[size][1] // 2
        step = state.previous_step if frame_index == 0 else state.step
        half_widths = layout.beam_half_widths[: len(layout.beam_half_widths) * step // FULL_BEAM_STEP]
        strokes: list[Stroke] = []
        ring_index = None if frame_index is None else (len(half_widths) - 1) * (2 - frame_index) // 2
        for index, half_width in enumerate(half_widths):
            interior = ("-" if index == ring_index else " ") * (2 * (half_width - len(layout.beam_edge)) + 1)
            beam_row = layout.beam_edge + interior + layout.beam_edge
            strokes.append(("gold", layout.beam_top + index, center - half_width, beam_row))
        if step < LAST_STEP:
            lift = max(0, step - FULL_BEAM_STEP)
            pose: sprites.Pose = "standing" if not lift else "cheering" if lift % 2 else "flailing"
            figure = sprites.draw_figure(size, layout.figure_tops[lift], center, sprites.select_face(state), pose)
            strokes += sprites.clip_strokes(figure, layout.beam_top, DIMENSIONS[size][0])
        return [*strokes, *layout.saucer, *(layout.crew if step == LAST_STEP else [layout.pilot])]

    def draw_win(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        layout, center = _LAYOUTS[size], DIMENSIONS[size][1] // 2
        strokes = sprites.draw_dancing_figure(size, layout.figure_tops[0], center, frame_index)
        strokes.append(layout.departure[-1 if frame_index is None else frame_index])
        if size != "small":
            row, distance = (4, 9) if size == "huge" else (2, 6)
            strokes.append(sprites.draw_firework("accent", row, center - distance - 2, frame_index))
            strokes.append(sprites.draw_firework("rose", row, center + distance - 2, frame_index))
        return strokes


SAUCER_SCENE = SaucerScene()
