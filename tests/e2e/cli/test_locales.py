"""Choosing the language of the screens in a terminal, and what stays English for programs."""

import re

import pytest

from tests.support.drivers import PipeDriver, PtyDriver, ServerProcess, query_database, run_cli

GERMAN_SYSTEM = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "de_DE.UTF-8"}


def test_full_screen_follows_system_until_a_locale_is_chosen(data_directory):
    with PtyDriver(data_directory, **GERMAN_SYSTEM) as terminal:
        terminal.wait_for_text("Spiel starten", "Strg-C", "English, Español, Français › 7")
        terminal.type("7\r9\r1\r")
        terminal.wait_for_text("Start Game", "Ctrl-C quit")
    with PtyDriver(data_directory, **GERMAN_SYSTEM) as terminal:
        terminal.wait_for_text("Start Game")


def test_flag_is_remembered_by_a_terminal_and_not_for_a_pipe(data_directory):
    with PtyDriver(data_directory, "--locale", "de") as terminal:
        terminal.wait_for_text("Spiel starten")
    assert "Start Game" in run_cli(data_directory, **GERMAN_SYSTEM).stdout
    assert "Start Game" not in run_cli(data_directory, "--locale", "fr").stdout
    with PtyDriver(data_directory, "--plain") as terminal:
        terminal.wait_for_text("Spiel starten")


@pytest.mark.parametrize(
    ("arguments", "is_existing_player", "is_german"),
    [((), False, True), ((), True, False), (("--language", "en"), False, False)],
)
def test_only_a_newcomer_gets_the_words_of_the_locale(data_directory, arguments, is_existing_player, is_german):
    if is_existing_player:
        run_cli(data_directory, stdin_text="1\nIda\n")
    with PtyDriver(data_directory, *arguments, **GERMAN_SYSTEM) as terminal:
        terminal.type("1\rIda\r1\re\r")
        terminal.wait_for_text("im Wort")
    with PipeDriver(data_directory) as pipe:  # English screens do not change the words either
        pipe.send_answers("1", "Ida", "2", "e")
    boards = {board for (board,) in query_database(data_directory, "SELECT board FROM runs")}
    assert len(boards) == 2 and all(("/de" in board) == is_german for board in boards)


def test_join_switches_and_remembers_locale(data_directory, tmp_path):
    with ServerProcess(tmp_path / "server") as server:
        with PtyDriver(data_directory, "join", server.url) as terminal:
            for text, answer in ("Start Game", "7"), ("Screen language", "9"), ("screens be?", "Deutsch"):
                terminal.wait_for_text(text)
                terminal.type(f"{answer}\r")
            terminal.wait_for_text("Spiel starten", "Strg-C")
        with PtyDriver(data_directory, "join", server.url) as terminal:
            terminal.wait_for_text("Spiel starten")
        assert "Start Game" in run_cli(data_directory, "join", server.url).stdout


def test_yes_and_no_are_understood(data_directory):
    with PipeDriver(data_directory, "--locale", "de") as pipe:
        assert "Bitte antworte mit J oder N." in pipe.send_answers("2", "vielleicht")
        for answer in "j", "JA", "yes":
            assert "Wie heißt du?" in pipe.send_answers(answer)
            pipe.send_answers("/menu", "2")
        assert "Danke fürs Spielen!" in pipe.send_answers("nein")


def test_help_and_usage_errors_are_translated(data_directory):
    assert run_cli(data_directory, "play", "--locale=de", "--help").stdout.startswith("Aufruf: word-arcade play")
    assert "Fehler: diese Argumente fehlen: URL" in run_cli(data_directory, "--locale", "de", "join").stderr
    assert "invalid choice: 'it'" in run_cli(data_directory, "--locale", "it").stderr


def test_json_and_csv_are_the_same_in_every_locale(data_directory, tmp_path):
    (words := tmp_path / "words.txt").write_text("zebra\n")
    run_cli(
        data_directory, "play", "hangman", "--name", "Ida", "--words", words, "--locale", "de", stdin_text="zebra\n"
    )
    with ServerProcess(data_directory) as server:
        output = run_cli(data_directory, "host", server.url, "--game", "ufo", "--count", "1", "--locale", "de").stdout
        link, host_link = re.findall(r"^(?:Link|Host link): (\S+)", output, re.MULTILINE)
        run_cli(data_directory, "join", link, "--locale", "de", stdin_text="Ida\n/giveup\n")
        commands = (
            ("results", host_link),
            ("results", host_link, "--summary"),
            ("scores", "--json", "--words", words),
            ("words", "--json", words),
            ("status", "--json"),
        )
        for command in commands:
            english, german = (run_cli(data_directory, *command, "--locale", name).stdout for name in ("en", "de"))
            assert english.count("\n") >= 1 and german == english
