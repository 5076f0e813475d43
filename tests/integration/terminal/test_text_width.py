"""Alignment in the full screen of text whose code points are not all one column wide."""

import pytest

from tests.support.drivers import PtyDriver, create_app_context, create_word_list, start_browser_flow
from tests.support.flows import render_screen_text
from tests.support.runs import finish_run
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import MatrixMark, Page, Prompt, ResultsMatrix, RoomOverview

JAPANESE_NAME = "あいうえおかきくけこ"
NAMES = ["प्रिया", "Ann🇬🇧", "लक्ष्मी", "👩‍👩‍👧", "Bob"]


def find_columns(terminal, character):
    """Return the columns in which the emulated terminal shows `char`, row by row."""
    screen = terminal.screen
    return [x for y in range(screen.lines) for x in range(screen.columns) if screen.buffer[y][x].data == character]


def test_table_columns_align_and_leave_no_residue(data_directory, database):
    for name in NAMES:
        finish_run(Store(database), name, 90)
    with PtyDriver(data_directory) as terminal:
        menu_text = terminal.wait_for_text("Start Game", "Choose")
        terminal.type("3\r")
        terminal.wait_for_text("Bob", "Start a game?")
        columns = find_columns(terminal, "9")
        assert columns == [columns[0]] * len(NAMES)
        terminal.type("\x1b")
        assert terminal.wait_for_text("Start Game", "Choose") == menu_text


@pytest.mark.parametrize("size", [(80, 24), (40, 60)])
@pytest.mark.parametrize("word_count", [0, 5])
@pytest.mark.parametrize(("player_count", "wide_name_step"), [(1, 1), (12, 1), (18, 7), (35, 35), (24, 1)])
def test_host_screen_shows_wide_names_whole(size, word_count, player_count, wide_name_step):
    names = ["Maximilian" if index % wide_name_step else JAPANESE_NAME for index in range(player_count)]
    overview = RoomOverview("BCDFGH", "https://arcade.example/r/BCDFGH", [(name, 3, 30) for name in names], word_count)
    text = render_screen_text(Prompt(Page("Room", [overview]), "Choose", prompt_id="test"), *size)
    assert text.count(JAPANESE_NAME) == names.count(JAPANESE_NAME)
    assert text.count("  3   30") == (player_count if word_count else 0)


@pytest.mark.parametrize("size", [(80, 24), (40, 60)])
def test_results_matrix_aligns_wide_names(size):
    matrix = ResultsMatrix(["cake"] * 25, [(name, [MatrixMark.LOST] * 25) for name in (JAPANESE_NAME, "Ann")])
    text = render_screen_text(Prompt(Page("Results", [matrix]), "Choose", prompt_id="test"), *size)
    lines = text.replace(JAPANESE_NAME, "Ann" + " " * 17).splitlines()
    rows = [line for line in lines if line.startswith("Ann")]
    assert rows[::2] == rows[1::2]
    assert "".join(rows).count("x") == 50


@pytest.mark.parametrize("size", [(80, 24), (40, 60)])
def test_leaderboards_show_wide_names_whole(database, size):
    for game_answers in (["1"], ["2"], ["3", "1", "4"]):
        player = start_browser_flow(create_app_context(database), create_word_list("cake"))
        player.send_answers("1", JAPANESE_NAME, *game_answers, "cake")
        assert render_screen_text(player.prompt, *size).count(JAPANESE_NAME) >= 2  # in the table and the exit message
    player.send_answers("3")
    assert render_screen_text(player.prompt, *size).count(JAPANESE_NAME) == 3
