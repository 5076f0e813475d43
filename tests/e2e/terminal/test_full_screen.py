"""The program in a real pseudo-terminal."""

import re
import signal
import time

import pytest

from tests.support.drivers import PtyDriver, get_latest_secret, wait_until

DOWN, ESC = "\x1b[B", "\x1b"


def encode_paste(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.fixture
def word_list_options(tmp_path):
    (tmp_path / "list.txt").write_text("cake\n")
    return "--words", tmp_path / "list.txt"


def test_round_resumes_after_kill(data_directory, word_list_options):
    with PtyDriver(data_directory, *word_list_options) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("\rAnn\r\ra\rq\r")
        terminal.wait_for_text("▄▄▄▄▄\n" + " " * 36 + "A\n", "Misses:   Q")
    with PtyDriver(data_directory, "play", "hangman", "--name", "ann", *word_list_options) as terminal:
        terminal.wait_for_text("▄▄▄▄▄\n" + " " * 36 + "A\n", "Misses:   Q")
        terminal.type("caxx\x7f\x7fke\r")
        assert terminal.wait_for_exit() == 0
        assert b"You scored 10 points" in terminal.output.rpartition(b"\x1b[?1049l")[2].replace(b"\r\n", b" ")


@pytest.mark.parametrize("settings", [{"TERM": "xterm-color"}, {"NO_COLOR": "1"}, {"PYTHONIOENCODING": "ascii"}])
def test_arrows_paging_resize_and_escape(data_directory, word_list_options, settings):
    with PtyDriver(data_directory, *word_list_options, **settings) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type(f"\rAnn\r{DOWN}\r")
        terminal.wait_for_text(".-------.", "Possible words (", "fewer are left", "Guess >")
        terminal.type("\t\t")
        terminal.wait_for_text("page 2 of")
        terminal.resize(40, 16)
        terminal.wait_for_text("Lives: 6", "ABCDEFG", "Possible words (", "Guess >")
        terminal.type(ESC)
        terminal.wait_for_text("8 Quit")
        terminal.type("8\r")
        assert terminal.wait_for_exit() == 0
    codes = {int(code) for group in re.findall(rb"\x1b\[([\d;]+)m", terminal.output) for code in group.split(b";")}
    assert max(codes) < (30 if "NO_COLOR" in settings else 48)
    assert 38 not in codes  # which starts an extended color
    assert terminal.output.isascii() == ("PYTHONIOENCODING" in settings)


@pytest.mark.parametrize("arguments", [(), ("--plain",)])
def test_duel_secret_is_not_echoed(data_directory, arguments):
    with PtyDriver(data_directory, *arguments) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("1\rAnn\r3\r2\rBob\r5\r")
        terminal.wait_for_text("Ann, your secret >")
        terminal.type("jazzy")
        if not arguments:  # the line interface echoes nothing until Enter
            terminal.wait_for_text("your secret > *****")
        terminal.type("\r")
        terminal.wait_for_text("locked: *****")
        terminal.type("crane\r")
        terminal.wait_for_text("1 matching")
        assert b"zz" not in terminal.output.lower()
        terminal.type("jazzy\r")
        terminal.wait_for_text("The word was JAZZY.", "Bob, your secret >")


def test_paste_submits_each_line(data_directory):
    with PtyDriver(data_directory, "play", "challenge", "--name", "Ann") as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type(encode_paste("those\r\nwhi") + encode_paste("ch") + "\r" + encode_paste("x" * 2000 + "\n"))
        terminal.wait_for_text("T   H   O   S   E", "W   H   I   C   H", "too long")
        terminal.type(encode_paste(f"{get_latest_secret(data_directory)}\n/review\n"))
        terminal.wait_for_text("Verdict")


def test_daily_statistics_and_computer_screens(data_directory):
    with PtyDriver(data_directory) as terminal:
        terminal.wait_for_text("Start Game")
        terminal.type("4\rAnn\r1\r/giveup\r")
        terminal.wait_for_text("Par is", "Today's UFO")
        terminal.type("5\r")
        terminal.wait_for_text("Played:   1", "To par:")
        terminal.type("\r1\r\r3\r3\r\rjazzy\r")
        terminal.wait_for_text("Computer found it in")


@pytest.mark.parametrize("arguments", [(), ("--plain",)])
@pytest.mark.parametrize("trigger", ["\x03", "\x04", signal.SIGTERM, signal.SIGHUP])
def test_exit_restores_tiny_terminal(data_directory, trigger, arguments):
    with PtyDriver(data_directory, "play", "ufo", "--name", "Ann", *arguments, size=(30, 8)) as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type(trigger) if isinstance(trigger, str) else terminal.process.send_signal(trigger)
        assert terminal.wait_for_exit() == 0
        assert b"Ann: 0 points in UFO. Your game is saved." in terminal.output


@pytest.mark.parametrize("arguments", [(), ("--plain",)])
def test_hangup_exits_and_syncs_score(data_directory, google, arguments):
    for number in range(1, 6):
        with PtyDriver(data_directory, "play", "ufo", "--name", f"Kid{number}", *arguments, **google.env) as terminal:
            terminal.wait_for_text("Guess >")
            terminal.type(f"{get_latest_secret(data_directory)}\r")
            terminal.wait_for_text("Play again?")
            terminal.close_pty()
            for _ in range(number * 3):  # a shell forwards its own SIGHUP, at an arbitrary time
                time.sleep(0.0005)
                terminal.process.send_signal(signal.SIGHUP)
            terminal.process.wait(10)
        assert google.book.tabs["word-arcade"].rows[-1][:2] == [f"Kid{number}", 10]


def test_input_line_recovers_from_overflow_and_resize(data_directory):
    with PtyDriver(data_directory, "play", "ufo", "--name", "Ann") as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type("x" * 89 + "y")
        terminal.wait_for_text("xxy")
        terminal.type("\r")
        terminal.wait_for_text("Guess one letter", "Guess >")
        terminal.resize(5, 3)
        wait_until(lambda: terminal.receive(0.1))
        terminal.resize(80, 24)
        terminal.wait_for_text("Possible words", "Guess >")


def test_large_terminal_margins_and_wide_characters(data_directory, tmp_path):
    (tmp_path / "list.tsv").write_text("cake\t猫 and x\u0301 end\n", "utf-8")
    with PtyDriver(
        data_directory, "play", "hangman", "--name", "Ann", "--words", tmp_path / "list.tsv", size=(100, 40)
    ) as terminal:
        terminal.wait_for_text("Guess >")
        terminal.type("?\r")
        lines = terminal.wait_for_text("猫 and x\u0301 end").split("\n")
    assert (lines[5].index("Hangman"), lines[33].index("Guess >"), lines[34].count("/menu")) == (12, 11, 1)
