"""One key, one guess, in a real pseudo-terminal: locally and through `join`."""

from contextlib import ExitStack

import pytest

from tests.support.drivers import ServerProcess, query_database, run_cli, wait_until
from tests.support.terminals import MouseTerminal, patch_program


@pytest.fixture(params=["local", "join"])
def terminal(request, data_directory, tmp_path, monkeypatch):
    """A round of Hangman with one-key guesses, whose secret is PLANET."""
    (word_list := tmp_path / "list.txt").write_text("planet\n")
    patch_program(monkeypatch, "from wordarcade.terminal import controller; controller.LATE_KEY_SECONDS = 100")
    with ExitStack() as stack:
        if request.param == "join":
            server = stack.enter_context(ServerProcess(data_directory, "--words", word_list))
            terminal = stack.enter_context(MouseTerminal(tmp_path / "guest", "join", server.url))
        else:
            terminal = stack.enter_context(MouseTerminal(data_directory, "--words", word_list))
        terminal.wait_for_text("Start Game")
        terminal.type("1\rAnn\r1\r")
        terminal.wait_for_text("Guess >")
        terminal.type("/quick\r")
        terminal.wait_for_text("Space word")
        yield terminal


def guess_letters(terminal, letters):
    for letter in letters:
        terminal.type(letter)
        terminal.wait_for_text(f"{letter.upper()} is ")


def test_letters_guess_at_once_and_pastes_do_not(terminal, data_directory):
    guess_letters(terminal, "zE")
    assert "41m♥".encode() in terminal.output  # on red, as the miss is animated
    wait_until(lambda: not (data := terminal.receive(0.3)) or terminal.stream.feed(data))  # a poll repeats no animation
    for paste in ("\x1b[200~q\nx\nj\n\x1b[201~", "q\rx\rj\r", "qxj"):
        terminal.type(paste)
        wait_until(lambda: "Guess>qxj" in terminal.text.replace(" ", ""))
        terminal.type("\x15")
        wait_until(lambda: "Guess >\n" in terminal.text)
    terminal.type("?\r")
    terminal.wait_for_text("no hint", "Misses:   Z\n")
    terminal.type(" ")
    for count in range(1, 7):
        terminal.type("planet"[count - 1])
        terminal.wait_for_text(f">  {'planet'[:count]}")
    terminal.type("\r")
    terminal.wait_for_text("You found the word")
    assert [guesses.split() for (guesses,) in query_database(data_directory, "SELECT guesses FROM rounds")] == [
        ["z", "e", "planet"]
    ]


def test_late_keys_do_not_answer_next_prompt(terminal):
    guess_letters(terminal, "plane")
    terminal.type("t")
    terminal.wait_for_text("found the word")
    terminal.type("s\r2")
    assert "found the word" in terminal.wait_for_text("Choose [1] > 2")


def test_lines_say_that_enter_is_still_needed(data_directory):
    output = run_cli(data_directory, "play", "hangman", "--name", "Ann", stdin_text="/quick\ne\n").stdout
    assert output.count("In plain lines, a guess still needs Enter.") == 1
