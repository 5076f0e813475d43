"""Parsing rows that Sheets or the owner has reformatted."""

import pytest

from wordarcade.core.runs import RunScore
from wordarcade.sheets.cells import (
    BUILTIN_LIST_LABEL,
    MAX_POINTS,
    UNDATED,
    SheetLayout,
    parse_date,
    parse_points,
    parse_scores,
)
from wordarcade.sheets.legacy_import import parse_legacy_scores

RUN_ID = "r" + "0" * 22


def build_row(points):
    return ["Ann", points, "hangman", "normal", BUILTIN_LIST_LABEL, "2027-01-02", RUN_ID]


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        (46389, "2027-01-02 00:00:00"),
        (46389.75, "2027-01-02 18:00:00"),
        ("2027-01-02 18:00:00.123456", "2027-01-02 18:00:00.123456"),
        (0, UNDATED),
        (-5, UNDATED),
        (20270102, UNDATED),
        (True, UNDATED),
        (46389 + 86399.7 / 86400, "2027-01-02 23:59:59.700000"),
        ("2027-01-02", "2027-01-02 00:00:00"),
        ("2027-01-02T23:30:00-02:00", "2027-01-03 01:30:00"),
        ("2027-01-02 9:05:00,5", "2027-01-02 09:05:00.500000"),
        ("2027-01-02 (checked)", "2027-01-02 00:00:00"),
        ("2027/1/2", "2027-01-02 00:00:00"),
        ("2.1.27 18:00", "2027-01-02 18:00:00"),
        ("13/1/2027", "2027-01-13 00:00:00"),
        ("1/13/2027 6:30 p.m.", "2027-01-13 18:30:00"),
        ("1/13/2027 12:30 AM", "2027-01-13 00:30:00"),
        ("Saturday, January 2nd, 2027", "2027-01-02 00:00:00"),
        ("2-Jan-27", "2027-01-02 00:00:00"),
        ("mar. 2 févr. 2027", "2027-02-02 00:00:00"),
        ("2. März 2027", "2027-03-02 00:00:00"),
        ("1/2/2027", UNDATED),
        ("2 Jan", UNDATED),
        ("2027-02-30", UNDATED),
        ("2027-01-02 25:00", UNDATED),
        ("9999-99-99", UNDATED),
        ("", UNDATED),
        ("Saturday", UNDATED),
    ],
)
def test_parse_date(cell, date):
    assert parse_date(cell) == date


@pytest.mark.parametrize("points", [(10, 30, 20), (30, 20, 10), (10, 20, 30)])
def test_highest_duplicate_row_counts(points):
    assert parse_scores([*map(build_row, points)], SheetLayout())[RUN_ID].points == 30


@pytest.mark.parametrize("indent", range(5))
def test_misaligned_row_is_parsed(indent):
    layout = SheetLayout(0, 2, tuple(range(2, 9)))
    assert parse_scores([[""] * indent + build_row(10)], layout)[RUN_ID].name == "Ann"


def test_legacy_rank_column_is_ignored():
    scores, skipped_row_count = parse_legacy_scores([[1, "Mira", 100], [2, "Tom", 90], [3, "Eve", 20]])
    assert ([(score.name, score.points) for score in scores], skipped_row_count) == (
        [("Mira", 100), ("Tom", 90), ("Eve", 20)],
        0,
    )


def test_legacy_rows_without_score_are_counted():
    scores, skipped_row_count = parse_legacy_scores([["name", "score"], ["Mira", 100], ["Tom", "absent"], ["", 5]])
    assert (len(scores), skipped_row_count) == (1, 2)


def test_points_above_maximum_are_rejected():
    assert [parse_points(cell) for cell in (MAX_POINTS, MAX_POINTS + 1, 2**63)] == [MAX_POINTS, None, None]


def test_truncated_row_is_skipped():
    assert parse_scores([build_row(10)[:length] for length in range(7)], SheetLayout(0, 1, tuple(range(1, 8)))) == {}


@pytest.mark.parametrize("board", ["hangman/normal/", "hangman/hard/week 1"])
def test_board_key_round_trips(board):
    score = RunScore(RUN_ID, board, "Ann", 10, "2027-01-02 11:30:00.482113")
    assert parse_scores([SheetLayout().build_row(score)], SheetLayout()) == {RUN_ID: score}
