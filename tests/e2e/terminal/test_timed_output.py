"""What the full screen writes without a key press: animations, the countdown and the bell."""

import pytest

from tests.support.drivers import wait_until
from tests.support.terminals import END_OF_FRAME, TRUE_COLOR, MouseTerminal, patch_program

COUNTDOWN_PROGRAM = """
from wordarcade.terminal import run_in_terminal
from wordarcade.ui.blocks import Countdown, Page, Prompt
from wordarcade.ui.update_signal import signal_update
from threading import Timer

def repeat_prompt():
    while True:
        timer = Timer(0.1, signal_update)
        timer.daemon = True
        timer.start()
        yield Prompt(Page("Race", countdown=Countdown("Time left", 2000)), "Guess", is_remote=True, prompt_id="test")

sys.exit(run_in_terminal(repeat_prompt(), plain=False))
"""


@pytest.mark.parametrize(
    ("options", "is_animated", "bell_count"), [("", True, 0), ("7\rMotion\rSound\r/menu\r", False, 1)]
)
def test_motion_and_bell_follow_options(start_game, options, is_animated, bell_count):
    with start_game() as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type(f"{options}1\rAnn\r1\r")
        terminal.wait_for_text("Guess >")
        start = len(terminal.output)
        terminal.type("z\rq\r")
        terminal.wait_for_text("Misses:   Z Q")
        while terminal.receive(0.7):  # ends only if the screen comes to rest
            pass
        assert (terminal.output[start:].count(END_OF_FRAME) > 1) == is_animated
        assert terminal.output.count(b"\a") == bell_count


def test_high_contrast_changes_colors(start_game):
    with start_game(**TRUE_COLOR) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("7\rHigh contrast\r/menu\r1\rAnn\r1\rl\r")
        wait_until(lambda: terminal.get_cell("L\n").bg == "0050d7")


def test_countdown_runs_down_despite_repeated_prompts(data_directory, monkeypatch):
    patch_program(monkeypatch, COUNTDOWN_PROGRAM)
    with MouseTerminal(data_directory) as terminal:
        terminal.wait_for_text("Time left: 0:00")
        assert terminal.output.count(END_OF_FRAME) <= 5
