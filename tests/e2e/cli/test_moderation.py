"""`board remove` and `board clear`."""

import json
from contextlib import closing
from urllib.request import urlopen

import pytest

from tests.support.drivers import ServerProcess, run_cli, start_terminal_flow
from tests.support.flows import assert_lines_shown
from tests.support.runs import BOARD, find_entry, finish_run, start_run, win_rounds
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request):
    return {"DATABASE_URL": request.getfixturevalue("cluster").create_database()} if request.param == "postgres" else {}


@pytest.fixture
def store(data_directory, settings):
    with closing(
        Postgres(settings["DATABASE_URL"]) if settings else SQLite(data_directory / "word-arcade.db")
    ) as database:
        (
            finish_run(store := Store(database), "Rude", 30),
            finish_run(store, "rude", 10, "a browser"),
            finish_run(store, "Ann", 20),
        )
        for name in ("RUDE", "Eve"):
            start_terminal_flow(database, "cake").send_answers("1", name, "2", "cake")
        yield store


def list_board_names(store, *secrets):
    return [
        line.split()[1] for line in start_terminal_flow(store.database, *secrets).send_answers("3") if line[0].isdigit()
    ]


def test_remove_updates_server_and_keeps_history(data_directory, store, settings):
    with ServerProcess(data_directory, **settings) as server:
        assert b"Rude" in urlopen(f"{server.url}/scores").read()
        result = run_cli(data_directory, "board", "remove", "rUDE", "--yes", **settings)
        assert (result.returncode, "Took 2 scores" in result.stdout) == (0, True)
        assert b"rude" not in urlopen(f"{server.url}/scores").read().lower()
    assert (list_board_names(store), list_board_names(store, "cake")) == (["Ann"], ["Eve"])
    assert find_entry(store.leaderboards, "ann").rank == 1
    assert_lines_shown(
        start_terminal_flow(store.database, device="terminal").send_answers("5", "/name", "Rude"), "Best run: 30"
    )


def test_clear_affects_one_list(data_directory, store, settings):
    run = win_rounds(store, start_run(store, "Bob"))
    run_cli(data_directory, "board", "clear", "--words", "gone/Own.csv", "--yes", **settings)
    assert (list_board_names(store), list_board_names(store, "cake")) == (["Rude", "Ann", "Bob"], [])
    run_cli(data_directory, "board", "clear", "--yes", **settings)
    assert list_board_names(store) == []
    win_rounds(store, run, 2)
    assert store.leaderboards.list_top_entries(BOARD) == [(1, "Bob", 20)]


@pytest.mark.parametrize(("stdin_text", "remaining_count"), [("", 2), ("\n", 2), ("n\n", 2), ("Y\n", 0)])
def test_confirmation(data_directory, store, settings, stdin_text, remaining_count):
    result = run_cli(data_directory, "board", "clear", stdin_text=stdin_text, **settings)
    assert ("Y/N" in result.stdout, len(list_board_names(store)), result.returncode) == (
        True,
        remaining_count,
        1 if remaining_count else 0,
    )


def test_remove_matches_lookalike_names(data_directory, store, settings):
    finish_run(store, "A\u200dnn", 10), finish_run(store, "Bob  B", 10)
    for name in ("Ann", "Bob B"):
        run_cli(data_directory, "board", "remove", name, "--yes", **settings)
    assert list_board_names(store) == ["Rude"]


def test_remove_unknown_name(data_directory, store, settings):
    assert (
        "no scores under the name 'Nobody'" in run_cli(data_directory, "board", "remove", "Nobody", **settings).stderr
    )


def test_sheet_blocks_removal(data_directory, database, google):
    finish_run(Store(database), "Rude", 10)
    for arguments in (["remove", "Rude"], ["clear"]):
        result = run_cli(data_directory, "board", *arguments, "--yes", **google.env)
        assert (result.returncode, "Google Sheets" in result.stderr) == (1, True)
    assert (len(json.loads(run_cli(data_directory, "scores", "--json").stdout)), google.calls) == (1, [])


def test_foreign_database_is_not_modified(data_directory, cluster):
    url = cluster.create_database()
    for _ in range(2):
        assert "has no Word Arcade in it" in run_cli(data_directory, "board", "clear", "--yes", DATABASE_URL=url).stderr
