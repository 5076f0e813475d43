"""The animations of the full screen, frame by frame."""

from copy import replace
from itertools import pairwise

import pytest

from tests.support.flows import HANGMAN, SOLO, UFO, render_screen_text
from wordarcade.core.rounds import WordEntry
from wordarcade.terminal.layout import View, build_screen, get_screen_dimensions
from wordarcade.terminal.motion import FRAME_SECONDS, Motion
from wordarcade.terminal.spans import get_style
from wordarcade.ui import blocks as b

BANANA = WordEntry("banana", "A fruit.", "food")
SCENARIOS = {
    "hit": [*HANGMAN, "a"],
    "miss": [*HANGMAN, "z"],
    "lift": [*UFO, *"zqx"],
    "win": [*HANGMAN, "a", "banana"],
    "loss": [*UFO, "/giveup"],
    "rejection": [*SOLO, "6", "qqq"],
    "clue": [*SOLO, "6", "bandit"],
}


@pytest.fixture
def play(start_session):
    def play_scenario(name):
        (driver := start_session(BANANA)).send_answers(*SCENARIOS[name])
        return driver.prompt

    return play_scenario


def list_motions(prompt):
    """Return the state at each frame, up to the first at rest."""
    motions = [Motion(prompt.page.events, 0)]
    while motions[-1].is_active:
        motions.append(Motion(prompt.page.events, len(motions) * FRAME_SECONDS))
    return motions


def list_distinct(prompt, extract):
    """Return `extract(text)` for each frame, without consecutive repetitions."""
    values = [extract(render_screen_text(prompt, 80, 24, motion=motion)) for motion in list_motions(prompt)]
    return [values[0], *(value for previous, value in pairwise(values) if value != previous)]


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (200, 55)])
@pytest.mark.parametrize("name", SCENARIOS)
def test_animation_is_short_and_ends_at_still_screen(play, name, size):
    motions = list_motions(prompt := play(name))
    frames = [render_screen_text(prompt, *size, typed_text="x", motion=motion) for motion in motions]
    assert motions[-1].elapsed_seconds <= (1.5 if name == "win" else 0.6)
    assert len(set(frames)) > 1
    assert frames[-1] == render_screen_text(prompt, *size, typed_text="x", motion=Motion(prompt.page.events))
    assert len({tuple(frame.splitlines()[-4:]) for frame in frames}) == 1  # the notice is there from the first frame


@pytest.mark.parametrize("name", ["hit", "win", "clue"])
def test_no_cell_takes_a_fill_twice(play, name):
    prompt, fills_by_cell = play(name), {}
    for motion in list_motions(prompt):
        content = build_screen(prompt, *get_screen_dimensions(80, 24), View(motion=motion)).content
        for row, line in enumerate(content):
            for column, style in enumerate(get_style(span) for span in line for _ in span[1]):
                if (history := fills_by_cell.setdefault((row, column), []))[-1:] != [style]:
                    history.append(style)
    assert max(history.count(fill) for history in fills_by_cell.values() for fill in ("prize", "selected", "tile")) == 1


def test_found_letters_turn_one_by_one(play):
    assert list_distinct(play("hit"), lambda text: text.splitlines()[3].count("A")) == [0, 1, 2, 3]


def test_miss_shakes_word_and_takes_heart(play):
    columns = list_distinct(prompt := play("miss"), lambda text: text.splitlines()[2].index("▄"))
    assert min(columns) < columns[-1] < max(columns)
    assert list_distinct(prompt, lambda text: text.count("♥")) == [6, 5]


def test_picture_plays_its_frames(play):
    assert len(list_distinct(play("lift"), lambda text: [line[:26] for line in text.splitlines()[5:14]])) > 1


def test_pegs_appear_one_by_one(play):
    assert list_distinct(play("clue"), lambda text: text.partition("░")[0].count("●")) == [0, 1, 2, 3]


def test_win_counts_points_and_announces_rank(play):
    prompt = play("win")
    assert list_distinct(prompt, lambda text: int(text.partition("Points:")[2].split()[0])) == list(range(11))
    assert list_distinct(prompt, lambda text: "★ Top 5! You are number 1. ★" in text) == [False, True]
    particle_counts = [len(list(motion.list_particles(80, 24))) for motion in list_motions(prompt)]
    assert particle_counts[10] > 20
    assert particle_counts[-1] == 0


@pytest.mark.parametrize(
    ("countdown", "expected"),
    [(b.Countdown("Time left", 64_200), "Time left: 1:05"), (b.Countdown("Starts in", 1000, True), "████")],
)
def test_countdown_is_drawn(countdown, expected):
    prompt = b.Prompt(b.Page("Race", countdown=countdown), "Wait", prompt_id="test")
    assert expected in render_screen_text(prompt, 80, 24)


def test_bar_chart_marks_highlighted_row():
    chart = b.BarChart("Misses", [("0", 3), ("1", 7)])
    for index in (0, 1):
        prompt = b.Prompt(b.Page("", [replace(chart, highlighted_index=index)]), "", prompt_id="test")
        marked_rows = [line[0] for line in render_screen_text(prompt, 80, 24).splitlines() if line.endswith("<")]
        assert marked_rows == [str(index)]
