"""Calendars, podiums, leaderboards and charts at each size of the full screen."""

from itertools import batched

import pytest

from tests.support.flows import render_screen_text
from wordarcade.terminal.big_text import draw_big_text
from wordarcade.terminal.layout import View, build_screen, get_screen_dimensions
from wordarcade.terminal.spans import Clickable, get_style, measure_width
from wordarcade.terminal.viewport import Graphics
from wordarcade.ui import blocks as b
from wordarcade.ui.boards import build_leaderboard_table

SIZES = (40, 16), (68, 22), (80, 24), (110, 34), (130, 48), (200, 55)
MARKS_BY_DAY = {1: [("good", "●"), ("bad", "x")], 2: [("accent", "○"), ("bad", "x")]}
DAYS = [
    b.CalendarDay(day, MARKS_BY_DAY.get(day, ()), answer=str(day) * (0 < day <= 30), is_today=day == 30)
    for day in (*[0] * 6, *range(1, 32), *[0] * 5)
]
CALENDAR = b.Calendar(
    "Aug 2027", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], list(batched(DAYS, 7, strict=True))
)
ROWS = [(1, "Maximilian", 123450), (2, "猫猫猫猫猫", 90), (12345, "Wilhelmina", 5)]
LEADERBOARD = build_leaderboard_table("Standings", ROWS, ROWS[2])
PODIUM = b.Podium([(1, "Maximilian", "30 points"), (2, "Alexandria", "20 points"), (3, "Wilhelmina", "10 points")])
CHART = b.BarChart("Misses", [(str(index), index) for index in range(7)], 2)
BLOCKS_BY_NAME = {
    "calendar": CALENDAR,
    "leaderboards": b.Row([[LEADERBOARD]] * 3),
    "podium": b.Row([[PODIUM], [LEADERBOARD]]),
    "charts": b.Row([[CHART]] * 3),
}


def build_prompt(block):
    return b.Prompt(b.Page("Results", [block]), "Choose", prompt_id="test")


def draw_screen(block, size, graphics=Graphics.FILLS):
    return build_screen(build_prompt(block), *get_screen_dimensions(*size), View(graphics=graphics))


@pytest.mark.parametrize("name", BLOCKS_BY_NAME)
@pytest.mark.parametrize("graphics", Graphics)
def test_block_fits_every_size(name, graphics):
    for size in SIZES:
        screen = draw_screen(BLOCKS_BY_NAME[name], size, graphics)
        assert measure_width(*screen.content) <= size[0] - 2
        assert not screen.overflow_count or size == SIZES[0]


@pytest.mark.parametrize("name", ["calendar", "podium", "charts"])
def test_block_grows_on_giant_screen(name):
    def count_used_rows(size):
        return sum(any(text.strip() for _, text in line) for line in draw_screen(BLOCKS_BY_NAME[name], size).content)

    assert count_used_rows((200, 55)) >= count_used_rows((80, 24)) + 11  # the big title has 5 rows


@pytest.mark.parametrize("size", SIZES[2:])
def test_calendar_fills_days_of_streak(size):
    spans = [span for line in draw_screen(CALENDAR, size).content for span in line if isinstance(span[0], Clickable)]
    fill_by_day = {int(span[0].text): get_style(span) for span in spans if not set(span[1]) <= set("▀▄")}
    assert fill_by_day == dict.fromkeys(range(2, 30), "tile") | {1: "hit", 30: "selected"}


@pytest.mark.parametrize("size", SIZES)
def test_podium_has_whole_names_and_scores(size):
    text = render_screen_text(build_prompt(BLOCKS_BY_NAME["podium"]), *size)
    assert "…" not in text
    assert "Alexandria" in text


def test_host_of_running_race_gets_big_clock():
    overview = b.RoomOverview("K7M2PQ", "https://arcade.example/r/K7M2PQ", [], 0)
    page = b.Page("Race", [overview], countdown=b.Countdown("Time left", 59_000))
    text = render_screen_text(b.Prompt(page, "Choose", prompt_id="test"), 200, 55)
    assert all(row.strip() in text for line in draw_big_text("0:59", "gold", 2) for _, row in line)


def test_giant_screen_has_winner_and_points_in_big_font():
    table = build_leaderboard_table("Standings", [(1, "Maximilian", 470)])
    text = render_screen_text(build_prompt(b.Row([[PODIUM], [table]])), 200, 55)
    for big_lines in draw_big_text("Maximilian", "gold", 2), draw_big_text("470", "plain"):
        assert all(row.strip() in text for line in big_lines for _, row in line)
