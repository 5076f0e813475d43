"""`--language` without `--words`."""

import json

import pytest

from tests.support.drivers import query_database, run_cli


def count_scores(data_directory, *arguments):
    return len(json.loads(run_cli(data_directory, "scores", "--json", *arguments).stdout))


def test_each_language_has_its_boards(data_directory):
    play_arguments = "play", "hangman", "--name", "Ann", "--language", "fr", "--category", "specialties"
    assert "Ann, Normal, French" in run_cli(data_directory, *play_arguments).stdout
    [(secret,)] = query_database(data_directory, "SELECT secret FROM rounds")
    run_cli(data_directory, *play_arguments, stdin_text=f"{secret}\nn\n")
    assert run_cli(data_directory, "board", "clear", "--yes").returncode == 1
    assert (count_scores(data_directory), count_scores(data_directory, "--language", "fr")) == (0, 1)
    assert "French" in run_cli(data_directory, "board", "clear", "--yes", "--language", "fr").stdout
    assert count_scores(data_directory, "--language", "fr") == 0


def test_option_overrides_preference_without_changing_it(data_directory):
    run_cli(data_directory, stdin_text="7\nWord language\nGerman\n8\n")
    assert "Normal, Spanish" in run_cli(data_directory, "--language", "es", stdin_text="8\n").stdout
    assert "Ann, Normal, German" in run_cli(data_directory, "play", "ufo", "--name", "Ann").stdout


def test_suggest_prints_spellings(data_directory):
    assert run_cli(data_directory, "suggest", "MÄDCH__", "--language", "de").stdout == "Mädchen\n"


@pytest.mark.parametrize("command", [("scores",), ("play", "ufo", "--name", "Ann"), ("serve", "--port", "0")])
def test_language_without_builtin_words_is_rejected(data_directory, command):
    result = run_cli(data_directory, *command, "--language", "it")
    assert (result.returncode, "no built-in words in Italian. Choose from en, es, fr, de" in result.stderr) == (1, True)
