"""The words for blocks that are otherwise only drawn."""

import pytest

from wordarcade.ui import blocks as b
from wordarcade.ui.plain_text import render_page_lines


def render_lines(*blocks, **fields):
    return [text for _, text in render_page_lines(b.Page("", blocks, **fields))]


@pytest.mark.parametrize(
    ("milliseconds", "expected"),
    [(0, "0 seconds"), (1, "1 second"), (60_000, "1 minute"), (150_000, "2 minutes, 30 seconds")],
)
def test_countdown(milliseconds, expected):
    assert render_lines(countdown=b.Countdown("Time left", milliseconds)) == [f"Time left: {expected}"]


def test_highlighted_bar():
    chart = b.BarChart("Misses", [("0", 2), ("1", 0), ("2", 5)], highlighted_index=2)
    assert render_lines(chart) == ["Misses: 2 with 0, 5 with 2 (including you)"]


def test_events_add_no_line():
    notice = b.Text("Right!")
    assert render_lines(notice=notice, events=[b.LettersFound((0,)), b.RoundWon(0, 10)]) == ["Right!"]
