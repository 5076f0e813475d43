"""The main menu of a returning player."""

from datetime import date, timedelta
from unittest.mock import patch

import pytest

from tests.support.daily import begin_daily_round, finish_daily_round, get_daily_word, open_session, win_daily_rounds
from tests.support.drivers import BUILTIN_WORDS, FlowDriver, create_app_context, extract_room_code, start_browser_flow
from tests.support.flows import DUEL, HANGMAN, PETS, PRACTICE, UFO, assert_lines_shown, render_screen_text
from tests.support.rooms import RoomFixture
from wordarcade.screens.terminal_session import run_terminal_session
from wordarcade.session import PlayerSession
from wordarcade.storage.errors import DatabaseUnavailableError
from wordarcade.storage.history import HistoryRepository

DAY = date(2027, 1, 20)
AT_RISK = "🔥 Streak: 4 days. Win a daily word today to keep it!"


def open_menu(context, today=DAY):
    return start_browser_flow(context, today=lambda: today, resume_token="menu")


def list_shortcut_keys(player):
    return [choice.key for choice in player.prompt.choices if choice.is_shortcut]


def test_streak_and_words_left_follow_the_day(connect):
    win_daily_rounds(context := create_app_context(connect()), DAY - timedelta(1), 4, game_keys=["ufo"])
    player = open_menu(context)
    assert_lines_shown(player.lines, "Welcome back, Ann!", AT_RISK, "T Today's Hangman: 3 words left today", "8 Quit")
    assert_lines_shown(player.send_answers("t"), "Hangman (Ann, Daily 20 Jan)")
    assert_lines_shown(player.send_answers("/giveup", "/menu"), AT_RISK, "T Today's UFO: 2 words left today")
    player.send_answers("T", get_daily_word("ufo", DAY), "/menu")
    assert_lines_shown(player.lines, "🔥 Streak: 5 days", "T Today's Word Challenge: 1 word left today")
    assert_lines_shown(player.send_answers("t", "/giveup", "/menu"), "T Today's card: New words tomorrow")
    assert_lines_shown(player.send_answers("t"), "Today (Ann, 20 Jan)", "🔥 Streak: 5 days")
    assert "Streak" not in open_menu(context, DAY + timedelta(2)).text


def test_streak_is_hidden_once_every_word_is_lost(database):
    win_daily_rounds(context := create_app_context(database), DAY - timedelta(1), 4)
    for game_key in ("hangman", "ufo", "challenge"):
        assert AT_RISK in open_menu(context).lines
        finish_daily_round(open_session(context, DAY), game_key, DAY, won=False)
    assert "Streak" not in open_menu(context).text


@pytest.mark.parametrize(("begin_offset", "menu_offset", "expected"), [(0, 1, True), (1, 1, False), (0, 2, False)])
def test_menu_says_that_yesterdays_begun_word_still_counts(database, begin_offset, menu_offset, expected):
    win_daily_rounds(context := create_app_context(database), DAY - timedelta(1), 4, game_keys=["ufo"])
    begin_daily_round(open_session(context, DAY + timedelta(begin_offset)), "ufo", DAY)
    assert ("Finish yesterday's word today" in open_menu(context, DAY + timedelta(menu_offset)).text) == expected


def test_ephemeral_server_shows_no_streak(database):
    win_daily_rounds(context := create_app_context(database)._replace(is_ephemeral=True), DAY, 2)
    assert "Streak" not in open_menu(context).text


def test_today_shortcut_prefers_begun_word(start_session):
    (player := start_session()).send_answers("4", "Ann", "2", "z", "/menu")
    assert_lines_shown(player.lines, "T Today's UFO: 3 words left today")
    assert list_shortcut_keys(player) == ["T", "P"]


@pytest.mark.parametrize(
    ("answers", "entry"),
    [
        ((*HANGMAN, "z"), "C Continue Hangman: Normal, 0 points"),
        (("7", "1", "1", "/menu", *UFO, "z"), "C Continue UFO: Easy, 0 points"),
        ((*DUEL, "4", "cake", "bake"), "C Continue Word Challenge: Two players"),
        (PRACTICE, "C Continue Practice"),
    ],
)
def test_saved_run_is_one_answer_away(start_session, answers, entry):
    (player := start_session()).send_answers(*answers)
    assert_lines_shown((returning_player := start_session()).lines, entry)
    returning_player.send_answers("c")
    assert returning_player.prompt.resume_token == player.prompt.resume_token


def test_latest_playable_run_is_offered(start_session):
    start_session().send_answers(*HANGMAN, "z")
    start_session(*PETS).send_answers(*UFO, "z")
    assert "C Continue UFO" in start_session(*PETS).text
    assert "C Continue Hangman" in start_session().text
    assert "C" not in list_shortcut_keys(start_session(*PETS, name="other"))
    assert "C" not in list_shortcut_keys(start_session("yak", "emu"))  # the list has lost the run's word


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE rounds SET extra = '{'",
        "UPDATE rounds SET extra = '{\"unknown\": 1}'",
        "UPDATE runs SET board = 'chess/normal/'",
        "UPDATE runs SET board = 'hangman/absurd/'",
        "UPDATE runs SET contest = 'unknown'",
        "DELETE FROM rounds",
    ],
)
def test_damaged_run_is_not_offered(start_session, database, damage):
    start_session().send_answers(*HANGMAN, "z")
    with database.transaction("write") as sql:
        sql.execute(damage)
    assert list_shortcut_keys(start_session()) == ["T", "P"]


def test_run_deleted_under_the_menu_gives_message(start_session, database):
    (player := start_session()).send_answers(*HANGMAN, "z", "/menu")
    with database.transaction("write") as sql:
        sql.execute("DELETE FROM runs")
    assert_lines_shown(player.send_answers("c"), "That game is no longer saved.")


def test_room_is_one_answer_away_while_it_is_the_players_turn(database):
    room = RoomFixture(database)
    (sam := start_browser_flow(room.context, device="Sam")).send_answers("1", "Sam", "5", "Rally", "otter", "", "1")
    room.code = extract_room_code(sam)
    guess_token = room.join("Ann", "tab").prompt.resume_token
    assert_lines_shown((ann := open_menu(room.context)).lines, "R Rally with Sam: Your turn to guess")
    assert list_shortcut_keys(start_browser_flow(room.context, device="Sam", resume_token="menu")) == ["T", "P"]
    ann.send_answers("r")
    assert ann.prompt.resume_token == guess_token


def test_deleted_room_is_not_offered(database):
    (room := RoomFixture(database)).open()
    room.join("Ann", "tab").send_answers("z")
    stale_menu = open_menu(room.context)
    assert list_shortcut_keys(stale_menu) == ["T", "R", "P"]
    room.context.rooms.deletion.delete_room(room.code)
    stale_menu.send_answers("r")
    assert (stale_menu.prompt.page.notice.style, list_shortcut_keys(stale_menu)) == ("bad", ["T", "P"])


def test_shared_terminal_shows_nothing_personal(database):
    win_daily_rounds(context := create_app_context(database), DAY, 2, device="terminal")
    session = PlayerSession(context, BUILTIN_WORDS, "terminal", lambda: DAY, persist_preferences=False)
    first_lines = (player := FlowDriver(run_terminal_session(session))).lines
    assert player.send_answers(*HANGMAN, "z", "/menu") == first_lines
    assert_lines_shown(player.send_answers("c"), "Choose a number from 1 to 8.")


def test_new_visitor_costs_one_query(database):
    context = create_app_context(database)
    with patch.object(database, "transaction", wraps=database.transaction) as transaction:
        open_menu(context)
    assert transaction.call_count == 1  # for the preferences


def test_menu_cost_is_independent_of_history(database):
    context, step_counts = create_app_context(database), []
    for device, day_count in (("new", 2), ("old", 60)):
        win_daily_rounds(context, DAY, day_count, device)
        steps = []
        with database.transaction() as sql:
            sql.set_progress_handler(lambda steps=steps: steps.append(1), 1)
        start_browser_flow(context, device=device, today=lambda: DAY)
        step_counts.append(len(steps))
    assert 0 < step_counts[1] <= 1.1 * step_counts[0]


def test_menu_opens_while_history_is_unreadable(start_session):
    start_session().send_answers(*HANGMAN)
    with patch.object(HistoryRepository, "load_overview", side_effect=DatabaseUnavailableError("unavailable")):
        assert_lines_shown(start_session().lines, "1 Start Game")


def test_shortcuts_keep_prompt_key_and_default(start_session):
    first_prompt = (player := start_session()).prompt
    player.send_answers(*HANGMAN, "/menu")
    assert (player.prompt.prompt_key, player.prompt.default) == (first_prompt.prompt_key, "1")
    assert_lines_shown(player.send_answers("9"), "Choose a number from 1 to 8. Or type one of T, C, P.")


def test_letter_after_last_guess_is_no_shortcut(start_session):
    assert_lines_shown(start_session().send_answers(*HANGMAN, "/giveup", "t"), "Choose a number from 1 to 3.")


def test_menu_fits_80x24(database):
    win_daily_rounds(context := create_app_context(database), DAY - timedelta(1), 4)
    (player := open_menu(context)).send_answers("1", "", "3", "3", "4", "cake", "/menu")
    screen = render_screen_text(player.prompt, 80, 24)
    for text in ("█", AT_RISK, "Quit", "3 words left today", "Against the computer", "Past days"):
        assert text in screen, screen
