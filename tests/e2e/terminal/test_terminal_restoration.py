"""Leaving the full screen turns mouse reporting off. `wait_for_exit` checks that too, for quitting and for signals."""

import shlex
import termios

import pytest

from tests.support import drivers
from tests.support.drivers import PROGRAM, ServerProcess, wait_until
from tests.support.terminals import MouseTerminal, patch_program

CRASHES = {
    "flow": "from wordarcade.games import letter_game as m; m.LetterGame.apply_guess = lambda *_: 1 / 0",
    "key": "from wordarcade.terminal import keyboard_input as m; m.KeyboardInput.submit_input = lambda _: 1 / 0",
    "drawing": "from wordarcade.terminal import motion as m; m.Motion.get_turn_phase = lambda *_: 1 / 0",
}


@pytest.mark.parametrize("site", CRASHES)
def test_crash_restores_terminal(start_game, monkeypatch, site):
    patch_program(monkeypatch, CRASHES[site])
    with start_game("hangman") as terminal:
        terminal.wait_for_text("Guess >")
        assert terminal.is_reporting_mouse
        terminal.type("e\r")
        wait_until(lambda: terminal.text is not None and terminal.process.poll())
        assert not terminal.is_reporting_mouse
        assert termios.tcgetattr(terminal.master_fd) == terminal.initial_modes
        assert b"ZeroDivisionError" in terminal.output.rpartition(b"\x1b[?1049l")[2]


def test_lost_server_restores_terminal(data_directory, tmp_path, monkeypatch):
    with ServerProcess(data_directory) as server:
        patch_program(monkeypatch, "from wordarcade.client import session; session.RECONNECT_TIMEOUT_SECONDS = 0")
        with MouseTerminal(tmp_path / "guest", "join", server.url) as terminal:
            terminal.wait_for_text("Start Game")
            assert terminal.is_reporting_mouse
            server.process.kill()
            assert terminal.wait_for_exit() != 0


def test_suspension_restores_terminal_until_resumed(data_directory, monkeypatch):
    monkeypatch.setattr(drivers, "PROGRAM", ["sh", "-i"])
    with MouseTerminal(data_directory, PS1="shell$ ") as terminal:
        terminal.type(f"{shlex.join(PROGRAM)}\r")
        terminal.wait_for_text("Start Game")
        terminal.type("\x1a")
        terminal.wait_for_text("Stopped")
        assert not terminal.is_reporting_mouse
        assert termios.tcgetattr(terminal.master_fd) == terminal.initial_modes
        terminal.type("fg; exit\r")
        wait_until(lambda: terminal.is_reporting_mouse)
        terminal.click("Quit")
        assert terminal.wait_for_exit() == 0


def test_interrupt_during_last_animation_prints_result(start_game, monkeypatch):
    patch_program(monkeypatch, "from wordarcade.terminal import motion; motion.WIN_SECONDS = 100")
    with start_game("hangman") as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type("planet\r")
        terminal.wait_for_text("You found the word")
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 0
        assert b"The word was PLANET" in terminal.output.rpartition(b"\x1b[?1049l")[2]
