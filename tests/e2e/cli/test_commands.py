"""The commands, with piped standard streams."""

import json
import re
import resource
import subprocess
import sys

import pytest

from tests.support.drivers import PROGRAM, ROOT, PipeDriver, build_environment, get_latest_secret, run_cli


@pytest.fixture
def pets_path(tmp_path):
    (tmp_path / "Pets.txt").write_text("cat\n")
    return tmp_path / "Pets.txt"


def test_play_records_score(data_directory, pets_path):
    played = run_cli(
        data_directory, "--words", pets_path, "play", "hangman", "--name", "Zoë", stdin_text="q\ncat\nnever read\n"
    )
    assert (played.returncode, played.stderr, "\x1b" in played.stdout) == (0, "", False)
    assert {"Word: _ _ _", "Lives: 5", "Misses: Q", "Points: 10", "The word was CAT."} < set(played.stdout.split("\n"))
    row = {"game": "hangman", "difficulty": "normal", "rank": 1, "name": "Zoë", "points": 10}
    assert json.loads(run_cli(data_directory, "scores", "--json", "--words", "elsewhere/pets.csv").stdout) == [row]
    assert json.loads(run_cli(data_directory, "scores", "--json", "--words", pets_path, "--game", "ufo").stdout) == []
    assert json.loads(run_cli(data_directory, "scores", "--json").stdout) == []


def test_suggest(data_directory):
    words = run_cli(data_directory, "suggest", "_e___", "--not", "ai").stdout.split()
    assert {"lemon", "berry"} < set(words)
    assert not {"geese", "fence", "beach"} & set(words)
    assert run_cli(data_directory, "suggest", "_ E _ _ _", "--not", "A,I").stdout.split() == words


@pytest.mark.parametrize(
    "arguments",
    [
        "play chess --name Ann",
        "play ufo --name Al",
        "play ufo --name Ann --category nope",
        "play ufo --name Ann --length 5",
        "play ufo --name Ann --daily --difficulty hard",
        "play challenge --name Ann --length 9",
        "scores --top 0",
        "suggest _3_",
        "suggest _a_ --not a",
        pytest.param("suggest " + "_" * 10_000, id="suggest 10,000 blanks"),
        "board",
        "words missing.txt",
        "--language it",
        "scores --language klingon",
        "scores --game practice",
        "play practice --name Ann --daily",
        "--words missing.txt",
        "serve --port 70000",
        "sheet",
        "sheet sync",
    ],
)
def test_usage_error_is_reported(data_directory, arguments):
    result = run_cli(data_directory, *arguments.split())
    assert (result.returncode in (1, 2), result.stdout) == (True, "")
    assert "word-arcade" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_unencodable_output_is_replaced(data_directory, pets_path, encoding):
    run_cli(data_directory, "play", "ufo", "--name", "李小龍", "--words", pets_path, stdin_text="cat\n")
    assert (
        "1. ??? 10"
        in run_cli(data_directory, "--words", pets_path, stdin_text="3\né\n", PYTHONIOENCODING=encoding).stdout
    )


def test_eof_at_any_prompt_exits_cleanly(data_directory):
    answers = ["2", "y", "Ann", "3", "2", "Bob", "4", "cake", "lake"]
    for count in range(len(answers) + 1):
        result = run_cli(data_directory, stdin_text="\n".join(answers[:count]))
        assert (result.returncode, result.stderr) == (0, "")
    assert "Your game is saved" in result.stdout


def test_dyno_does_not_remember_name(data_directory):
    run_cli(data_directory, stdin_text="1\nAnn\n")
    assert "Ann" in run_cli(data_directory, stdin_text="1\n").stdout
    assert "Ann" not in run_cli(data_directory, stdin_text="1\n", DYNO="web.1").stdout


def test_terminal_ignores_database_url(data_directory):
    assert run_cli(data_directory, "scores", DATABASE_URL="postgres://127.0.0.1:1/other").returncode == 0


def run_shell(data_directory, script, **options):
    line = script.format(subprocess.list2cmdline(PROGRAM))
    env = build_environment(data_directory)
    return subprocess.run(line, shell=True, capture_output=True, text=True, env=env, timeout=30, **options)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("{} suggest ________ | head -1", ""),
        ("yes 2 | {} | head -1", ""),
        ("{} <&- >&-", ""),
        ("{} scores >/dev/full", "No space left"),
        ("{} </dev/zero", "went on past"),
        ("{} --words /dev/zero", "10 MB"),
    ],
)
def test_broken_streams(data_directory, script, message):
    errors = run_shell(data_directory, script).stderr
    assert message in errors
    assert errors.count("\n") == bool(message)


def test_unknown_home_directory(data_directory):
    result = run_cli(data_directory, "scores", WORD_ARCADE_HOME="~nobody2/x")
    assert (result.returncode, result.stderr.count("\n"), "WORD_ARCADE_HOME" in result.stderr) == (1, 1, True)


def test_unwritable_data_directory(tmp_path):
    (tmp_path / "file").touch()
    assert "word-arcade.db cannot be written" in run_cli(tmp_path / "file", "scores").stderr


def test_full_disk_keeps_displayed_guesses(data_directory):
    with PipeDriver(data_directory, "play", "hangman", "--name", "Ann", "--difficulty", "easy") as game:
        miss, other, *_ = (letter for letter in "zqxjvkw" if letter not in get_latest_secret(data_directory).lower())
        game.send_answers(miss)
        size = (data_directory / "word-arcade.db-wal").stat().st_size
        resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (size, size))
        assert "Misses" not in game.send_answers(other)
        assert game.process.wait() == 1
    resumed = run_cli(data_directory, "play", "hangman", "--name", "Ann", "--difficulty", "easy").stdout
    assert f"Misses: {miss.upper()}\n" in resumed


def list_imported_modules(data_directory, *arguments):
    program = [sys.executable, "-v", ROOT / "run.py", *arguments]
    result = subprocess.run(program, input="e\n", capture_output=True, text=True, env=build_environment(data_directory))
    return re.findall(r"(?m)^import '(\S+)'", result.stderr)


def test_pipe_imports_no_heavy_modules(data_directory):
    modules = list_imported_modules(data_directory, "play", "ufo", "--name", "Ann")
    assert "wordarcade.cli.commands.play" in modules
    libraries = "gspread|prompt_toolkit|aiohttp|psycopg|chardet|openpyxl|segno|shutil|inspect|typing_extensions"
    assert not [name for name in modules if re.search(f"{libraries}|rooms|remote|client|screens.menu", name)]


def test_suggest_imports_no_storage(data_directory):
    modules = list_imported_modules(data_directory, "suggest", "_e___")
    assert "wordarcade.cli.commands.lists" in modules
    assert not [name for name in modules if re.search("storage|sqlite3|importer", name)]


def test_menu_survives_invalid_link(data_directory):
    result = run_cli(data_directory, stdin_text="1\nAnn\n5\nftp://127.0.0.1:1\n")
    assert (result.returncode, result.stderr, result.stdout.count("Link >")) == (0, "", 2)
