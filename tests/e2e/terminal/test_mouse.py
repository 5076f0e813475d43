"""Clicks, the wheel, copying and selecting in a real pseudo-terminal."""

import re
from base64 import b64decode

from tests.support.drivers import ServerProcess, run_cli, wait_until
from tests.support.terminals import WHEEL_DOWN, WHEEL_UP, MouseTerminal


def test_hangman_is_played_by_clicks(start_game):
    with start_game(TERM="xterm-256color") as terminal:
        terminal.click("Start Game")
        terminal.type("Ann\r")
        terminal.click("Hangman", count=2)  # the second click would hit a key
        terminal.wait_for_text("Guess >")
        key_color = terminal.get_cell(" W ").bg
        terminal.click(" Z ")
        terminal.click("L\n")
        terminal.wait_for_text("Lives:    5", "Misses:   Z\n", "L is in the word")
        assert terminal.get_cell("L\n").bg not in (key_color, "default")
        terminal.click("/menu")
        terminal.click("Quit")
        assert terminal.wait_for_exit() == 0


def test_destructive_command_needs_confirmation(start_game):
    with start_game("hangman") as terminal:
        terminal.click("/giveup", count=2)
        terminal.wait_for_text("To confirm /giveup", "Guess > /giveup")
        terminal.click(" Z ")
        assert "> /giveup" not in terminal.wait_for_text("Misses:   Z")
        terminal.click("/giveup")
        terminal.wait_for_text("To confirm /giveup")
        column, row = terminal.find_text("/giveup")
        terminal.drag((column + 1, row), (column + 1, row))
        terminal.wait_for_text("The word was PLANET")


def test_board_takes_keys_and_marks(data_directory, tmp_path):
    (word_file := tmp_path / "list.txt").write_text("cabin")  # a clue of 0 matching would mark every letter as out
    with MouseTerminal(data_directory, "play", "challenge", "--name", "Ann", "--words", word_file) as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type("jazy")
        terminal.click("←")
        terminal.click(" Z ")
        terminal.click(" Y ")
        terminal.wait_for_text("J   A   Z   Z   Y", "> jazZY")
        terminal.click("Enter")
        terminal.wait_for_text("Guesses left: 14")
        terminal.type("wh")
        terminal.click("J   A   Z")
        terminal.wait_for_text("J   a   Z", "W   H\n", "Guess > wh")
        terminal.click("J   a   Z")
        wait_until(lambda: terminal.get_cell("J   A   Z").bg == "brown")


def test_wheel_scrolls_menu_page_and_word_list(start_game):
    with start_game(size=(40, 16)) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.turn_wheel(WHEEL_DOWN)
        terminal.click("› 2 Rules")
        assert "Scoring" not in terminal.wait_for_text("scroll")
        for _ in range(6):
            terminal.turn_wheel(WHEEL_DOWN)
        terminal.wait_for_text("Scoring")
        terminal.type("y\rAnn\r2\r/more\r/more\r")
        terminal.wait_for_text("page 2 of")
        terminal.turn_wheel(WHEEL_UP)
        terminal.wait_for_text("page 1 of")
        wait_until(lambda: terminal.turn_wheel(WHEEL_DOWN) or "page 3 of" in terminal.text)


def test_card_is_copied_and_can_be_selected(data_directory):
    with MouseTerminal(data_directory) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("4\rAnn\r1\r/giveup\r/menu\r4\r\r")
        terminal.wait_for_text("Hangman lost", "Ctrl-Y copy")
        terminal.type("\x19")
        terminal.wait_for_text("Copied")
        (encoded,) = re.findall(rb"\x1b\]52;c;([^\x1b]*)", terminal.output)
        assert re.fullmatch(r"Word Arcade, .*\n.*Hangman lost", b64decode(encoded).decode())
        column, row = terminal.find_text("Word Arcade,")
        terminal.drag((column, row), (column + 10, row))
        wait_until(lambda: not terminal.is_reporting_mouse)
        terminal.type("1")
        wait_until(lambda: terminal.is_reporting_mouse)


def test_unknown_mouse_reports_are_ignored(start_game):
    with start_game("hangman") as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type("\x1b[M0!!\x1b[<0;1M\x1b[<999;5;5M\x1b[<0;9999;9999M\x1b[<0;9999;9999m\x1b[<0;0;0mz\r")
        terminal.wait_for_text("Misses:   Z")


def test_calendar_day_is_clicked(data_directory):
    with MouseTerminal(data_directory) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("4\rAnn\r1\r/giveup\r/menu\r")
        terminal.click("Your calendar")  # an earlier screen has "Past days" too
        today = re.search(r"\[\d+\]", terminal.wait_for_text("Mon", "Day ["))
        lines = terminal.text.split("\n")
        row = next(index for index, line in enumerate(lines) if today[0] in line)
        terminal.drag(*[(lines[row].index(today[0]) + 1, row)] * 2)
        terminal.wait_for_text("Hangman lost")


def test_host_clicks_pupil_name(data_directory, tmp_path):
    with ServerProcess(data_directory) as server, MouseTerminal(tmp_path / "host", "join", server.url) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("1\rHost\r5\rRace\rUFO\rGo\r")
        link = re.search(r"http\S+", terminal.wait_for_text("/r/"))[0]
        run_cli(tmp_path / "pupil", "join", link, stdin_text="Zoe\n")
        terminal.click("1 Zoe")
        terminal.wait_for_text("Rename")
