"""The pictures of Hangman and UFO, and the frames of their animations."""

from random import Random

import msgspec
import pytest

from wordarcade.games.scenes.balloons import BALLOON_SCENE
from wordarcade.games.scenes.base import DIMENSIONS, LAST_STEP, SceneState
from wordarcade.games.scenes.gallows import GALLOWS_SCENE
from wordarcade.games.scenes.saucer import SAUCER_SCENE
from wordarcade.ui.art import BANNER, apply_frame, compute_frame, draw_strokes, join_cells

MAX_MISS_FRAME_BYTES = 600  # of one size: the page may get 1.5 KB for a guess

each_scene = pytest.mark.parametrize("scene", [GALLOWS_SCENE, BALLOON_SCENE, SAUCER_SCENE], ids=type)
each_size = pytest.mark.parametrize("size", DIMENSIONS)


def list_rows(lines):
    return tuple("".join(text for _, text in line) for line in lines)


def list_changed_states(max_lives):
    return [SceneState(lives, max_lives, won) for lives in range(max_lives) for won in (False, True)]


@pytest.mark.parametrize("max_lives", range(1, 13))
def test_step_is_last_only_without_lives(max_lives):
    steps = [SceneState(lives, max_lives).step for lives in range(max_lives, -1, -1)]
    assert steps == sorted(steps)
    assert steps.index(LAST_STEP) == max_lives


@each_scene
@each_size
def test_each_miss_changes_picture_without_colour(scene, size):
    for max_lives in range(1, LAST_STEP + 1):
        states = [*(SceneState(lives, max_lives) for lives in range(max_lives + 1)), SceneState(1, max_lives, True)]
        assert len({list_rows(scene.get_picture(state).get_lines(size)) for state in states}) == len(states)


@each_scene
@each_size
def test_frames_move_within_the_picture(scene, size):
    height, width = DIMENSIONS[size]
    for state in [*list_changed_states(4), *list_changed_states(8)]:
        lines, frames = scene.get_picture(state).get_lines(size), scene.get_change(state).get_frames(size)
        assert [len(row) for row in list_rows(lines)] == [width] * height
        assert all(row < height and left + len(text) <= width for frame in frames for _, row, left, text in frame)
        assert len({list_rows(apply_frame(lines, frame)) for frame in frames}) > 1
        assert state.won or len(msgspec.json.encode(frames)) <= MAX_MISS_FRAME_BYTES


@each_size
def test_banner_is_rectangular(size):
    assert len(set(map(len, list_rows(BANNER.get_lines(size))))) == 1


def test_frame_restores_the_cells_that_it_was_computed_from():
    rng = Random(1)

    def draw_random_cells():
        styles = "gold", "sky", "plain"
        return draw_strokes(2, 9, [(rng.choice(styles), rng.randrange(2), rng.randrange(9), "a b") for _ in range(5)])

    for _ in range(500):
        cells, frame_cells = draw_random_cells(), draw_random_cells()
        assert apply_frame(join_cells(cells), compute_frame(cells, frame_cells)) == join_cells(frame_cells)


def test_patch_is_clipped_to_the_picture():
    lines = ((("plain", "abc"),),)
    assert list_rows(apply_frame(lines, (("gold", 0, 2, "xyz"), ("gold", 0, 9, "q"), ("gold", 5, 0, "q")))) == ("abx",)
