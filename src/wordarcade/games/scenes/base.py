"""The base class of scenes, and the composition of their pictures and frames."""

from abc import ABC, abstractmethod
from functools import cache
from typing import NamedTuple

from wordarcade.i18n import get_locale
from wordarcade.ui.art import Cells, Stroke, compute_frame, draw_strokes, join_cells
from wordarcade.ui.blocks import Picture, PictureChanged, PictureFrame, PictureSize

LAST_STEP = 8
MISS_FRAME_COUNT, WIN_FRAME_COUNT = 3, 4
DIMENSIONS: dict[PictureSize, tuple[int, int]] = {"small": (6, 11), "large": (9, 25), "huge": (16, 44)}  # rows, columns
_STEPS_BY_PRIORITY = (8, 2, 4, 6, 3, 7, 5, 1, 0)  # a round with fewer lives omits those at the end


class SceneState(NamedTuple):
    lives: int
    max_lives: int
    won: bool = False

    @property
    def step(self) -> int:
        """The progress towards losing, from 0. It is `LAST_STEP` exactly when no lives remain."""
        lives_lost = self.max_lives - self.lives
        if self.max_lives > LAST_STEP:
            return lives_lost * LAST_STEP // self.max_lives
        return sorted(_STEPS_BY_PRIORITY[: self.max_lives + 1])[lives_lost]

    @property
    def previous_step(self) -> int:
        """The step before the last life was lost."""
        return SceneState(self.lives + 1, self.max_lives).step


class Scene(ABC):
    """A picture that changes with each lost life. A scene has no state, and its results are cached."""

    @abstractmethod
    def describe(self, state: SceneState) -> str:
        """Return a sentence for the line interface and screen readers."""

    @abstractmethod
    def draw_scenery(self, size: PictureSize) -> list[Stroke]:
        """Return the background, which never changes."""

    @abstractmethod
    def draw_danger(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        """Draw a round that is not won, or one of the `MISS_FRAME_COUNT` frames that lead to that picture."""

    @abstractmethod
    def draw_win(self, state: SceneState, size: PictureSize, frame_index: int | None) -> list[Stroke]:
        """Draw a won round, or one of the `WIN_FRAME_COUNT` frames that lead to that picture."""

    def get_picture(self, state: SceneState) -> Picture:
        return _build_picture(self, state, get_locale())

    def get_change(self, state: SceneState) -> PictureChanged:
        """Return the animation of the win, or of the lost life, that has led to `state`."""
        return _build_change(self, state)


def _draw_cells(scene: Scene, state: SceneState, size: PictureSize, frame_index: int | None = None) -> Cells:
    draw_foreground = scene.draw_win if state.won else scene.draw_danger
    return draw_strokes(*DIMENSIONS[size], [*scene.draw_scenery(size), *draw_foreground(state, size, frame_index)])


@cache
def _build_picture(scene: Scene, state: SceneState, locale: str) -> Picture:
    """`locale` is part of the cache key because the description is translated."""
    lines = {size: join_cells(_draw_cells(scene, state, size)) for size in DIMENSIONS}
    return Picture(scene.describe(state), lines["large"], lines["small"], lines["huge"])


@cache
def _build_change(scene: Scene, state: SceneState) -> PictureChanged:
    def compute_frames(size: PictureSize) -> tuple[PictureFrame, ...]:
        cells, frame_count = _draw_cells(scene, state, size), WIN_FRAME_COUNT if state.won else MISS_FRAME_COUNT
        return tuple(compute_frame(cells, _draw_cells(scene, state, size, index)) for index in range(frame_count))

    return PictureChanged(compute_frames("large"), compute_frames("small"), compute_frames("huge"))
