"""The rules for attendance, trends and concerns."""

import pytest

from wordarcade.rooms.models import Member
from wordarcade.rooms.progress import SetResult, assess_member, classify_attendance, sort_by_need
from wordarcade.ui.blocks import Attendance, Score

WORD_COUNT = 20
UNPLAYED = {"absent": Attendance.ABSENT, "new": Attendance.NOT_ASSIGNED, "open": Attendance.NOT_YET}


def assess_history(history, name="Ann", *, is_latest_set_due=False):
    """`history` has an item for each set: a score out of `WORD_COUNT`, `correct/finished`, or a key of `UNPLAYED`."""
    results = []
    for number, item in enumerate(history.split(), 1):
        if item in UNPLAYED:
            attendance, score = UNPLAYED[item], Score()
        elif "/" in item:
            attendance, score = Attendance.UNFINISHED, Score(*map(int, item.split("/")))
        else:
            attendance, score = Attendance.FINISHED, Score(int(item), WORD_COUNT)
        results.append(SetResult(number, attendance, score, WORD_COUNT, ""))
    return assess_member(Member(name, name, "", 0), results, is_latest_set_due=is_latest_set_due)


@pytest.mark.parametrize(
    ("finished_count", "word_count", "is_current", "is_expected", "expected"),
    [
        (5, 5, False, False, "finished"),
        (4, 5, True, True, "unfinished"),
        (0, 5, True, True, "not_yet"),
        (0, 5, False, True, "absent"),
        (0, 5, False, False, "not_assigned"),
        (0, 0, False, True, "not_assigned"),
        (0, 0, True, True, "not_assigned"),
    ],
)
def test_attendance(finished_count, word_count, is_current, is_expected, expected):
    assert classify_attendance(finished_count, word_count, is_current=is_current, is_expected=is_expected) == expected


@pytest.mark.parametrize(
    ("history", "trend", "concerns"),
    [
        ("", "", ""),
        ("20 12", "", ""),
        ("20 11", "", "low"),
        ("20 18 14", "falling", "falling"),
        ("20 18 15", "steady", ""),
        ("19 18 17 16 15 14", "falling", "falling"),
        ("18 16 19 17 15 18", "steady", ""),
        ("8 9 10 14 16 18", "rising", ""),
        ("4 5 4 9 10 11", "rising", "low"),
        ("20 20 19 19 18 18 17 17 16 16 15 15 14 14", "falling", "falling"),  # too slow to show within six sets
        ("18 18 18 0/1", "steady", ""),  # the set in progress
        ("18 absent 18 18", "steady", "absent"),
        ("absent 18 18 18 18 18 18", "steady", ""),
        ("new new 18", "", ""),
        ("18 3/3 18 18", "steady", ""),
        ("18 3/3 2/2 18", "steady", "unfinished"),
        ("20 absent 20 9 8", "falling", "falling absent"),
        ("18 open", "", ""),
    ],
)
def test_trend_and_concerns(history, trend, concerns):
    progress = assess_history(history)
    assert (progress.trend, " ".join(progress.concerns)) == (trend, concerns)


def test_totals_cover_every_set():
    progress = assess_history("new absent 18 absent 2/5")
    assert (progress.score, progress.absence_count) == (Score(20, 25), 2)


def test_most_urgent_members_are_first():
    histories = {
        "Ann": "18 18 18",
        "Bob": "18 18 open",
        "Cy": "absent 18 18",
        "Di": "absent absent 18",
        "Ed": "11 11 11",
        "Flo": "5 5 5",
        "Gus": "20 20 14",
        "Hal": "20 20 20",
    }
    progress = [assess_history(history, name, is_latest_set_due=True) for name, history in histories.items()]
    assert " ".join(entry.member.name for entry in sort_by_need(progress)) == "Gus Flo Ed Di Cy Bob Ann Hal"
