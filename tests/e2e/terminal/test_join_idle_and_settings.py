"""`join` in the full screen: it sleeps while idle, and keeps the terminal's accessibility settings."""

from tests.support.drivers import ServerProcess, run_cli, wait_until
from tests.support.terminals import END_OF_FRAME, TRUE_COLOR, MouseTerminal, patch_program

COUNTING_PROGRAM = """
from wordarcade.terminal import run_in_terminal
from wordarcade.ui.blocks import Countdown, Page, Prompt
from wordarcade.ui.flow import ROOM_UPDATED

def count_updates():
    update_count = 0
    while (yield Prompt(Page("", countdown=Countdown("Wait", 900)), "", is_remote=True, prompt_id="a")) is ROOM_UPDATED:
        update_count += 1
    while True:
        yield Prompt(Page(f"{update_count} updates"), "", prompt_id="b")

sys.exit(run_in_terminal(count_updates(), plain=False))
"""


def test_idle_remote_flow_is_not_polled(data_directory, monkeypatch):
    patch_program(monkeypatch, COUNTING_PROGRAM)
    with MouseTerminal(data_directory) as terminal:
        terminal.wait_for_text("Wait: 0:00")
        terminal.type("\r")
        terminal.wait_for_text(" 1 updates")  # for a message that preceded the full screen


def test_motion_and_contrast_follow_terminal_to_server(tmp_path):
    run_cli(tmp_path / "player", stdin_text="7\nMotion\nHigh contrast\n")
    (words := tmp_path / "words.txt").write_text("planet")
    with (
        ServerProcess(tmp_path / "server", "--words", words) as server,
        MouseTerminal(tmp_path / "player", "join", server.url, **TRUE_COLOR) as terminal,
    ):
        terminal.wait_for_text("Start Game")
        terminal.type("1\rAnn\r1\r")
        terminal.wait_for_text("Guess >")
        start = len(terminal.output)
        terminal.type("l\r")
        wait_until(lambda: terminal.get_cell("L\n").bg == "0050d7")
        terminal.type("planet\r")
        terminal.wait_for_text("You found the word")
        while terminal.receive(0.3):
            pass
        assert terminal.output[start:].count(END_OF_FRAME) <= 6
