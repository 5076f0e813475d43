"""What a solo run, Highscores and `scores` say about the periods."""

import json

import pytest

from tests.support.clock import FakeClock
from tests.support.drivers import get_latest_secret, run_cli
from tests.support.flows import assert_lines_shown
from wordarcade.core.runs import RunScore
from wordarcade.sheets.cache import SheetCache
from wordarcade.storage.boards import LeaderboardRepository
from wordarcade.storage.timestamps import format_utc_timestamp
from wordarcade.ui.blocks import TopRankReached

WORDS = "cake", "frog", "lion", "milk", "star", "tree"
TODAY, MONDAY, LAST_YEAR = "2027-01-08 09:00:00", "2027-01-04 09:00:00", "2026-06-01 09:00:00"


@pytest.fixture
def clock(monkeypatch):
    return FakeClock(monkeypatch)


@pytest.fixture
def win_word(data_directory):
    return lambda player: player.send_answers(get_latest_secret(data_directory))


def save_scores(database, *scores, word_list="own"):
    """Save `(name, points, date)` scores on the Hangman Normal board."""
    rows = [RunScore(f"r{index}", f"hangman/normal/{word_list}", *score) for index, score in enumerate(scores)]
    SheetCache(database).merge("tab", rows)


def list_rank_events(player):
    return [event.rank for event in player.prompt.page.events if isinstance(event, TopRankReached)]


@pytest.mark.parametrize(
    ("scores", "expected_goal"),
    [
        ([], "No. 1 today: 10 points to go"),
        ([("Old", 900, LAST_YEAR), ("Bob", 10, TODAY)], "No. 2 today: 10 points to go"),
        ([(f"Kid{n}", 25 + 10 * n, TODAY) for n in range(7)], "No. 5 today: 50 points to go"),
        ([(f"Kid{n}", 20, TODAY) for n in range(7)], "No. 1 today: 30 points to go"),
        ([("Bob", 50, TODAY), ("ANN", 40, TODAY)], "No. 1 today: 60 points to go"),
        ([("Ann", 10, TODAY), ("Bob", 30, MONDAY)], "No. 1 this week: 40 points to go"),
        ([("Ann", 10, TODAY), ("Bob", 30, LAST_YEAR)], "No. 1 of all time: 40 points to go"),
        ([("Ann", 30, TODAY)], "A new record: 40 points to go"),
    ],
)
def test_goal_is_next_rank_of_shortest_period(database, start_session, clock, scores, expected_goal):
    save_scores(database, *scores)
    assert_lines_shown(start_session(*WORDS).send_answers("1", "Ann", "1"), expected_goal)


def test_gained_ranks_are_announced_once(database, start_session, clock, win_word):
    save_scores(database, ("Bob", 20, TODAY), *((f"Kid{n}", 30, MONDAY) for n in range(5)))
    player = start_session(*WORDS)
    player.send_answers("1", "Ann", "1")
    for expected_ranks, sentence in [([2], "2 today"), ([], ""), ([1], "1 today"), ([1], "1 of all time")]:
        text = " ".join(win_word(player))
        assert list_rank_events(player) == expected_ranks
        assert f"You are now no. {sentence}!" in text if sentence else "You are now" not in text
        assert "You are now" not in " ".join(player.send_answers("y"))
        assert list_rank_events(player) == []


def test_resumed_win_is_not_announced_again(start_session, clock, win_word):
    (player := start_session(*WORDS)).send_answers("1", "Ann", "1")
    win_word(player)
    assert "You are now" not in " ".join(start_session(*WORDS).send_answers("1", "Ann", "1"))


def test_last_word_of_list_announces_rank(start_session, clock):
    player = start_session("cake")
    assert "You are now no. 1 of all time!" in " ".join(player.send_answers("1", "Ann", "1", "cake"))
    assert list_rank_events(player) == [1]


def test_guesses_do_not_read_boards_until_midnight(database, start_session, clock, monkeypatch):
    save_scores(database, ("Bob", 20, TODAY))
    (player := start_session(*WORDS)).send_answers("1", "Ann", "1")
    with monkeypatch.context() as patch:
        patch.delattr(LeaderboardRepository, "load_top_scores")
        assert_lines_shown(player.send_answers("z", "q"), "No. 2 today: 10 points to go")
    clock.advance_time(days=1)
    assert_lines_shown(player.send_answers("x"), "No. 1 today: 10 points to go")


def test_final_page_shows_rank_in_each_period(database, start_session, clock, win_word):
    save_scores(database, ("Ann", 40, MONDAY), ("Bob", 20, TODAY), ("Old", 90, LAST_YEAR))
    (player := start_session(*WORDS)).send_answers("1", "Ann", "1")
    win_word(player)
    assert_lines_shown(player.send_answers("n"), "2. Ann 40", "No. 2 today", "No. 1 this week (best 40)")


def test_highscores_keep_period_and_difficulty(database, start_session, clock):
    save_scores(database, ("Ann", 40, MONDAY), ("Bob", 20, TODAY), ("Old", 90, LAST_YEAR))
    player = start_session(*WORDS)
    assert_lines_shown(player.send_answers("3"), "All time", "1. Old 90")
    assert_lines_shown(player.send_answers("/week"), "This week", "Ends in 2 days", "1. Ann 40")
    assert_lines_shown(player.send_answers("/hard", "/today", "/normal"), "Today", "Ends in 10 hours", "1. Bob 20")
    assert_lines_shown(player.send_answers("/all"), "3. Bob 20")


def test_scores_command_selects_period(database, data_directory):
    save_scores(database, ("Bob", 20, format_utc_timestamp()), ("Old", 90, "2020-01-01 09:00:00"), word_list="")
    assert json.loads(run_cli(data_directory, "scores", "--json", "--period", "week").stdout) == [
        {"game": "hangman", "difficulty": "normal", "rank": 1, "name": "Bob", "points": 20}
    ]
    assert_lines_shown(run_cli(data_directory, "scores").stdout.splitlines(), "Highscores", "1. Old 90")
