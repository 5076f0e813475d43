"""The calendar, late play, past rounds, and the distribution on a day's card."""

from datetime import date, timedelta

import pytest

from tests.support.daily import begin_daily_round, finish_daily_round, get_daily_word, open_session, win_daily_rounds
from tests.support.drivers import create_app_context, run_cli, start_browser_flow
from tests.support.flows import HANGMAN, assert_lines_shown, render_screen_text
from wordarcade.modes.calendar import FIRST_DAILY_DATE
from wordarcade.ui.blocks import Calendar, Row

DAY = date(2027, 1, 20)
YESTERDAY = DAY - timedelta(1)
GAME_KEYS = "hangman", "ufo", "challenge"
ANN = b"Ann".hex()


@pytest.fixture
def context(database):
    return create_app_context(database)


def open_tab(context, token="menu", today=DAY, device="tab"):
    return start_browser_flow(context, device=device, today=lambda: today, resume_token=token)


def get_marks(player):
    (calendar,) = (block for block in player.prompt.page.blocks if isinstance(block, Calendar))
    return {day.answer: "".join(text for _, text in day.marks) for week in calendar.weeks for day in week if day.answer}


def list_charts(player):
    return [column[0] for block in player.prompt.page.blocks if isinstance(block, Row) for column in block.columns]


def test_calendar_marks_results_without_words(context):
    finish_daily_round(open_session(context, YESTERDAY), "hangman", YESTERDAY)
    finish_daily_round(session := open_session(context, DAY), "ufo", YESTERDAY)
    finish_daily_round(session, "ufo", DAY, won=False)
    begin_daily_round(session, "challenge", DAY)
    (player := open_tab(context)).send_answers("p")
    assert get_marks(player) == {str(day): "···" for day in range(1, 19)} | {"19": "●○·", "20": "·x~"}
    assert_lines_shown(player.lines, "19 Jan: Hangman won, UFO won late, Word Challenge to play", "Day [20] > ")
    for answers in ([], ["19"], ["5", "20"]):
        player.send_answers(*answers)
        prompt_text = repr(player.prompt).lower()
        assert not [key for key in GAME_KEYS for day in (DAY, YESTERDAY) if get_daily_word(key, day) in prompt_text]


def test_calendar_stays_within_daily_words(context):
    player = open_tab(context, f"calendar:{ANN}")
    assert "/next" not in player.text
    assert "Oct 2026" in player.send_answers("/prev", "/prev", "/prev")
    assert "/prev" not in player.text
    assert len(get_marks(player)) == 31
    assert_lines_shown(player.send_answers("/next", "30"), "30 Nov 2026 (Ann)")
    assert "Nov 2026" in player.send_answers("5")
    assert "Jan 2027" in open_tab(context, f"calendar:{ANN}:99991231").lines
    assert "Oct 2026" in open_tab(context, f"calendar:{ANN}:00010101").lines


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("21", "21 Jan 2027 has no word yet: today is 20 Jan 2027."),
        *((answer, "Choose a day from 1 to 20.") for answer in ("0", "32", "-1", "monday", "9" * 150)),
        ("2026-09-30", "30 Sep 2026 has no word: the daily words begin on 1 Oct 2026."),
        ("2027-02-30", "That is not a date. Write it as YYYY-MM-DD, such as 2027-01-20."),
    ],
)
def test_calendar_rejects_invalid_day(context, answer, message):
    assert_lines_shown(open_tab(context, f"calendar:{ANN}").send_answers(answer), message)


def test_late_play_repairs_no_streak(connect):
    win_daily_rounds(context := create_app_context(connect()), DAY - timedelta(2), 3, game_keys=["hangman"])
    player = open_tab(context)
    assert_lines_shown(player.send_answers("p", "19", ""), "19 Jan is over, so this word will not count for a streak.")
    assert_lines_shown(player.send_answers(get_daily_word("hangman", YESTERDAY)), "4 UFO of 19 Jan")
    assert_lines_shown(player.send_answers("", "/giveup", "", "/giveup"), "4 Card of 19 Jan")
    assert player.send_answers("")[0] == "19 Jan 2027 (Ann)"
    assert (player.text.count("(played late)"), player.text.count("Streak")) == (3, 0)
    assert_lines_shown(player.send_answers("/menu", "t", get_daily_word("hangman", DAY), "/menu"), "🔥 Streak: 1 day")
    assert_lines_shown(player.send_answers("5"), "Played: 5", "Daily: 1, best 3")


def test_earlier_time_zone_repairs_no_streak(context):
    win_daily_rounds(context, DAY - timedelta(2), 3)
    open_tab(context)
    player = open_tab(context, today=YESTERDAY)
    assert "Streak" not in player.text
    assert "You played it late." in "".join(player.send_answers("t", get_daily_word("hangman", YESTERDAY)))
    assert "Streak" not in open_tab(context).text


def test_wrong_clock_makes_no_later_round_late(context):
    finish_daily_round(open_session(context, date(2035, 1, 1)), "ufo", date(2035, 1, 1))
    win_daily_rounds(context, DAY, 2)
    assert "🔥 Streak: 2 days" in open_tab(context).lines


@pytest.mark.parametrize(("delay_days", "streak"), [(1, "🔥 Streak: 4 days"), (2, "🔥 Streak: 2 days")])
def test_begun_round_counts_until_end_of_next_day(context, delay_days, streak):
    begin_day = DAY - timedelta(delay_days)
    win_daily_rounds(context, begin_day - timedelta(1), 2)
    run = begin_daily_round(open_session(context, begin_day), "hangman", begin_day)
    win_daily_rounds(context, DAY, delay_days)
    player = open_tab(context, f"run:{run.id}")
    assert ("will not count" in player.text) == (delay_days == 2)
    assert_lines_shown(player.send_answers(run.round.secret.text, "/menu"), streak)


def test_token_opens_no_future_day_and_no_unfinished_review(context):
    assert_lines_shown(open_tab(context, f"today:{ANN}:20270121").lines, "1 Start Game")
    begun_run = begin_daily_round(session := open_session(context, DAY), "ufo", DAY)
    finished_run = finish_daily_round(session, "hangman", DAY)
    assert open_tab(context, f"review:{finished_run.id}:0").prompt.prompt_id == "review.close"
    assert open_tab(context, f"review:{finished_run.id}:0", device="other").prompt.prompt_id == "menu"
    for token in (f"review:{begun_run.id}:0", "review", f"rounds:{ANN}:999999", "rounds:zz", "last:41"):
        assert open_tab(context, token).prompt.prompt_id == "menu"


@pytest.mark.parametrize(
    "answers",
    [
        ["p"],
        ["p", "/prev"],
        ["p", "19"],
        ["p", "19", "2"],
        ["p", ""],
        ["6", ""],
        ["6", "", "/rounds"],
        ["6", "", "/rounds", "/older"],
        ["6", "", "/rounds", "/older", "3"],
    ],
)
def test_reload_returns_to_screen(context, answers):
    win_daily_rounds(context, DAY, 4)
    (player := open_tab(context)).send_answers(*answers)
    open_session(context, DAY, "Bob")  # in another tab
    assert player.prompt.resume_token != "menu"
    assert open_tab(context, player.prompt.resume_token).lines == player.lines


def test_daily_round_is_reviewed_from_calendar(context):
    win_daily_rounds(context, YESTERDAY, 1)
    player = open_tab(context)
    assert player.send_answers("p", "19", "2")[0] == f"Review (UFO, {get_daily_word('ufo', YESTERDAY).upper()})"
    for tab in (open_tab(context, player.prompt.resume_token), player):
        assert tab.send_answers("")[0] == "19 Jan 2027 (Ann)"


def test_any_finished_round_is_reviewed_from_list(start_session, database):
    player, words = start_session(*(f"word{letter}" for letter in "abcdefghijkl")), []
    player.send_answers(*HANGMAN)
    for _ in range(10):
        words.append(load_open_secret(database))
        player.send_answers(words[-1], "y")
    assert player.send_answers("/menu", "6")[0] == f"Review (Hangman, {words[-1].upper()})"
    assert_lines_shown(player.send_answers("/rounds"), f"8 {words[2].upper()}: Hangman, Normal, won")
    assert load_open_secret(database).upper() not in player.text
    assert player.send_answers("/older", "2")[0] == f"Review (Hangman, {words[0].upper()})"
    assert player.send_answers("")[0] == "Past rounds (Ann, page 2)"
    assert player.send_answers("/newer")[0] == "Past rounds (Ann, page 1)"


def load_open_secret(database):
    with database.transaction() as sql:
        return sql.execute("SELECT secret FROM rounds WHERE won IS NULL").fetchone()[0]


def add_other_players(context, miss_counts, today=DAY):
    """A miss count of None is a loss."""
    for index, count in enumerate(miss_counts):
        session = open_session(context, today, f"Other{index}", f"{today}{index}")
        for game_key in ("hangman", "ufo"):
            finish_daily_round(session, game_key, DAY, won=count is not None, miss_count=count or 0)


@pytest.mark.parametrize(
    ("miss_counts", "summary"),
    [
        ([], "You are the first here today. Come back to see how the others do."),
        ([3], "Hangman: you beat the other player."),
        ([2], "Hangman: you tied with the other player."),
        ([0], "Hangman: the other player did better."),
        ([2, 2], "Hangman: you tied with 2 others."),
        ([1, 2], "Hangman: 1 of 2 others did better."),
        ([0, 2, 5, None], "Hangman: you beat 2 of 4 others."),
    ],
)
def test_card_compares_finished_games(context, miss_counts, summary):
    add_other_players(context, miss_counts)
    add_other_players(context, [0, None], today=DAY + timedelta(1))
    finish_daily_round(session := open_session(context, DAY), "hangman", DAY, miss_count=2)
    begin_daily_round(session, "ufo", DAY)
    player = open_tab(context, f"today:{ANN}")
    assert player.prompt.page.notice.text == summary
    assert "Other" not in repr(player.prompt)
    charts = [(sum(count for _, count in chart.rows), chart.highlighted_index) for chart in list_charts(player)]
    assert charts == ([(len(miss_counts) + 1, 2)] if miss_counts else [])


def test_late_player_is_compared_but_not_counted(connect):
    add_other_players(context := create_app_context(connect()), [0, None])
    finish_daily_round(open_session(context, DAY + timedelta(3)), "hangman", DAY, won=False)
    (chart,) = list_charts(open_tab(context, f"today:{ANN}:20270120", DAY + timedelta(3)))
    assert (chart.rows[0], chart.rows[chart.highlighted_index]) == (("0", 1), ("lost", 2))
    assert "you beat the other player" in open_tab(context, f"today:{b'Other0'.hex()}", device=f"{DAY}0").text


def test_terminal_shows_no_distribution(context, start_session):
    add_other_players(context, [1])
    player = start_session(today=DAY)
    assert "other" not in "".join(player.send_answers("4", "Ann", "1", "/giveup", "/menu", "4", ""))


def test_screens_fit_80x24(context):
    last_day = date(2027, 5, 31)  # of a month with six weeks
    for device in ("tab", "other"):
        win_daily_rounds(context, last_day, 3, device)
    player = open_tab(context, today=last_day)
    for answers, texts in (
        (["p"], ["May 2027", "[31]", "begun"]),
        ([""], ["Streak: 3 days", "Word Challenge: Guesses", "lost", "Past days"]),
        (["/menu", "6", "/rounds"], ["Word Challenge, Daily 31 May, won", "/older"]),
    ):
        player.send_answers(*answers)
        screen = render_screen_text(player.prompt, 80, 24)
        assert all(text in screen for text in texts), screen
        assert "scroll" not in screen


def test_date_option_plays_missed_day(data_directory):
    arguments = "play", "hangman", "--name", "Ann", "--daily", "--date", FIRST_DAILY_DATE
    result = run_cli(data_directory, *arguments, stdin_text=f"{get_daily_word('hangman', FIRST_DAILY_DATE)}\n")
    assert result.stdout.splitlines()[-1].endswith("(played late)")
    assert "You have already played the word of 1 Oct." in run_cli(data_directory, *arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--daily", "--date", "9999-12-31"], "31 Dec 9999 has no word yet"),
        (["--daily", "--date", "0001-01-01"], "the daily words begin on 1 Oct 2026."),
        (["--daily", "--date", "20261001"], "Write it as YYYY-MM-DD"),
        (["--daily", "--date", ""], "Write it as YYYY-MM-DD"),
        (["--date", "2026-10-01"], "it needs --daily."),
    ],
)
def test_invalid_date_option_is_an_error(data_directory, arguments, message):
    result = run_cli(data_directory, "play", "ufo", "--name", "Ann", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
