"""Letter annotations and status lines in Word Challenge."""

import pytest

from tests.support.flows import DUEL, SOLO, assert_lines_shown, render_screen_text
from wordarcade.core.errors import ValidationError
from wordarcade.core.notebook import Notebook
from wordarcade.ui.blocks import Clues, format_mark_answer


def get_board(driver):
    return next(block for block in driver.prompt.page.blocks if isinstance(block, Clues))


@pytest.mark.parametrize(
    ("annotations", "expected"),
    [
        ("-zq", ("qz", "", "")),
        ("-ab +b", ("a", "b", "")),
        ("e5", ("", "e", "____e")),
        ("5e, 1=e -x", ("x", "e", "e___e")),
        ("e5 a5", ("", "ae", "____a")),
        ("e5 -e", ("e", "", "")),
        ("e5 +a -z .eaz", ("", "", "")),
    ],
)
def test_apply_annotations(annotations, expected):
    assert Notebook().apply_annotations(annotations, 5) == expected


@pytest.mark.parametrize("annotations", ["-", "5", "e6", "e0", "+a b", "ab12"])
def test_invalid_annotation_is_rejected(annotations):
    with pytest.raises(ValidationError):
        Notebook().apply_annotations(annotations, 5)


def test_annotations_are_free_displayed_and_saved(start_session):
    (play := start_session("those")).send_answers(*SOLO, "", "crane", "daily")
    assert "-qz are out" in "".join(play.send_answers("/notes"))
    lines = play.send_answers("-CR +É e5 +t")
    assert_lines_shown(lines, "Guesses left: 13", "Word: _ _ _ _ E", "Marked in: E T. Out: A C D I L R Y.")
    assert_lines_shown(lines, "CRANE: 1 matching, 1 in place", "  C out, R out, A out, E in place")
    assert "craNE" in render_screen_text(play.prompt, 80, 24).replace(" ", "")
    assert start_session("those").send_answers(*SOLO)[2:] == lines[1:]
    assert_lines_shown(play.send_answers("those"), "CRANE: 1 matching, 1 in place", "Points: 10")


def test_letters_of_unmatched_guess_are_marked_absent(start_session):
    (play := start_session("those")).send_answers(*SOLO, "", "daily", "crane")
    assert get_board(play).get_marked_letters(1) == [
        ("C", ""),
        ("R", ""),
        ("A", "out"),
        ("N", ""),
        ("E", ""),
    ]


def test_annotations_are_hidden_from_rival(start_session):
    (play := start_session()).send_answers(*DUEL, "4", "jazz", "cake", "+a")
    assert "Marked" not in "".join(play.send_answers("jazz")) + "".join(play.send_answers("frog"))


def test_duel_shows_score_to_beat_and_computer_level(start_session):
    assert_lines_shown(
        start_session().send_answers(*DUEL, "4", "jazz", "cake", "jazz", "frog", "lion", "7"), "To beat: 2 guesses"
    )
    (play := start_session()).send_answers("7", "1", "easy", "1", "Ann", "3", "3", "4", "jazz")
    guesses = next(line for line in play.lines if line.startswith("Guesses: ")).split()[1]
    assert_lines_shown(play.send_answers("", "able"), f"To beat: {guesses} guesses", "Computer: Easy")


def test_first_duel_guesser_sees_goal(start_session):
    assert_lines_shown(start_session().send_answers(*DUEL, "4", "jazz"), "Goal: set the score to beat")


def test_finished_round_shows_no_score_to_beat(start_session):
    play = start_session()
    assert "to beat" not in "".join(play.send_answers(*DUEL, "4", "jazz", "jazz")).lower()
    assert "To beat" not in "".join(play.send_answers("frog", "frog"))


def test_taps_cycle_a_mark(start_session):
    (play := start_session("those")).send_answers(*SOLO, "", "crane")
    states = []
    for _ in range(4):
        play.send_answers(format_mark_answer(*get_board(play).get_marked_letters(0)[4], 4))
        states.append((get_board(play).marks[0][4], get_board(play).next_row))
    assert states == [("out", "_____"), ("in", "_____"), ("in place", "____E"), ("", "_____")]


def test_board_has_a_row_for_each_guess_left(start_session):
    (play := start_session("those")).send_answers(*SOLO, "", "crane")
    assert (len(get_board(play).rows), get_board(play).empty_row_count) == (1, 13)
    assert play.prompt.page.blocks[-1].key_rows == ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
    play.send_answers("/menu", *DUEL, "4", "jazz")
    assert (get_board(play).next_row, get_board(play).empty_row_count) == ("____", 0)
