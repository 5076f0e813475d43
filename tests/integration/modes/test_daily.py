"""Daily Word: the calendar, par and the share card."""

import re
from datetime import date, timedelta

import pytest

from tests.support.browser import send_answers, wait_for_text
from tests.support.drivers import (
    BUILTIN_WORDS,
    ServerProcess,
    create_app_context,
    get_latest_secret,
    run_cli,
    start_browser_flow,
)
from tests.support.flows import PETS, assert_lines_shown
from wordarcade.core.statistics import describe_par_trend
from wordarcade.games import GAMES
from wordarcade.modes.calendar import get_daily_secret
from wordarcade.words import builtin_data, solver

DAY = date(2027, 1, 2)


def get_card_lines(player):
    return player.prompt.page.blocks[1].lines


@pytest.mark.parametrize(
    ("day", "words"),
    [
        (date(2027, 1, 2), ["moor", "sprinkler", "clerk"]),
        (date(2027, 6, 30), ["escalator", "dinosaur", "troll"]),
        (date(2040, 2, 29), ["aisle", "platter", "tooth"]),
    ],
)
def test_calendar_is_independent_of_packs(monkeypatch, day, words):
    monkeypatch.setattr(BUILTIN_WORDS, "entries", BUILTIN_WORDS.entries[::2])
    assert [get_daily_secret(GAMES[game], day).text for game in ("hangman", "ufo", "challenge")] == words


def test_calendar_words_exist_in_packs():
    """When a word is removed from the packs, replace it in the calendar at the same index."""
    assert {text for calendar in builtin_data.load_calendars().values() for text in calendar} <= {
        s.text for s in BUILTIN_WORDS.entries
    }


def test_full_day_ends_with_share_card(database, data_directory):
    player, secrets = start_browser_flow(create_app_context(database), today=lambda: DAY), []
    assert_lines_shown(
        player.send_answers("4", "Ann"), "1 Hangman: To play", "2 UFO: To play", "3 Word Challenge: To play"
    )
    for answers in (["x"], ["?"], ["crane", "/giveup"]):
        player.send_answers("")
        secrets.append(get_latest_secret(data_directory))
        player.send_answers(*answers)
        player.send_answers(*[secrets[-1]] if player.prompt.text == "Guess" else [])
        assert re.search(r"Par is \d+, so that is (level|\d+ over|\d+ under) par", player.text)
    assert "It counts as 15. Par is" in player.text
    assert "new words tomorrow" in player.text
    player.send_answers("")
    heading, hangman, ufo, challenge, streak, link = get_card_lines(player)
    assert re.fullmatch(r"Word Arcade, 2 Jan 2027: \d+ over par", heading)
    assert re.fullmatch(r"🟥🟩 Hangman (par|[-+]\d) ?", hangman)
    assert re.fullmatch(r"🟩 UFO (par|-\d) 💡", ufo)
    assert re.fullmatch(r"[⬜🟨] Word Challenge lost", challenge)
    assert (streak, link) == ("🔥 Streak: 1 day", "https://arcade.example")
    assert not [secret for secret in secrets if secret.lower() in player.text.lower()]
    assert_lines_shown(player.send_answers(""), "1 Start Game")
    assert "Ann" not in "".join(player.send_answers("3"))


def test_par_equals_solver_cost(start_session):
    (player := start_session()).send_answers("4", "Ann", "3")
    round_ = GAMES["challenge"].round_type(get_daily_secret(GAMES["challenge"], DAY))
    while not round_.won:
        round_ = round_.with_guess(solver.find_best_word(BUILTIN_WORDS.get_lexicon(5), round_.clues))
    assert f"Par is {round_.cost}, so that is level par." in "".join(player.send_answers(*round_.guesses))
    assert_lines_shown(player.send_answers("/menu", "4", ""), "Word Arcade, 2 Jan 2027: level par", "Choose [1] > ")


def test_word_is_shared_and_played_once(start_session, data_directory):
    start_session().send_answers("4", "Ann", "1", "z")
    secret = get_latest_secret(data_directory)
    assert_lines_shown(start_session(*PETS).send_answers("4", "Bob", "1", "/giveup"), f"The word was {secret.upper()}.")
    assert_lines_shown((player := start_session()).send_answers("4", "Ann"), "1 Hangman: Begun")
    player.send_answers("", secret)
    resumed = start_session().send_answers("4", "Ann", "1")
    assert resumed[1] == "You have already played today's word. There is a new one tomorrow."
    assert resumed[2:-2] == [line for line in player.lines[2:-2] if line != player.prompt.page.tip]


def test_finish_after_midnight_offers_new_day(database):
    days = [DAY]
    (player := start_browser_flow(create_app_context(database), today=lambda: days[-1])).send_answers("4", "Ann", "1")
    days.append(DAY + timedelta(1))
    assert_lines_shown(player.send_answers("/giveup"), "4 Today's Hangman", "Choose [4] > ")
    assert "tomorrow" not in player.text
    assert_lines_shown(player.send_answers(""), "Hangman (Ann, Daily 3 Jan)")


def test_statistics_show_mean_over_par(start_session, data_directory):
    scores = []
    for number in range(10):
        (player := start_session(today=DAY + timedelta(number))).send_answers("4", "Ann", "1")
        misses = [letter for letter in "zqxjvkwfb" if letter not in get_latest_secret(data_directory).lower()][
            : 5 if number < 3 else 0
        ]
        par = re.search(r"Par is (\d+)", "".join(player.send_answers(*misses, get_latest_secret(data_directory))))[1]
        scores.append(len(misses) - int(par))
    assert_lines_shown(player.send_answers("/menu", "4", ""), "🔥 Streak: 10 days")
    assert_lines_shown(
        player.send_answers("/menu", "5"), f"To par: {sum(scores) / 10:+.1f} improving", "Best run: not yet"
    )


def test_trends():
    assert [describe_par_trend([1] * 3 + [last] * 7) for last in (0, 1, 2)] == ["improving", "steady", "slipping"]
    assert describe_par_trend([5, 0, 0]) == ""


@pytest.mark.parametrize(("encoding", "line"), [("utf-8", "🟥 Hangman lost"), ("ascii", "x Hangman lost")])
def test_card_is_printed_on_exit(data_directory, encoding, line):
    for arguments, stdin_prefix in ((["play", "hangman", "--name", "Ann", "--daily"], ""), ([], "4\nBob\n1\n")):
        miss = next(c for c in "zqxj" if c not in get_daily_secret(GAMES["hangman"], date.today()).text.lower())
        result = run_cli(
            data_directory, *arguments, stdin_text=f"{stdin_prefix}{miss}\n/giveup\n", PYTHONIOENCODING=encoding
        )
        assert result.stdout.splitlines()[-1] == line


def test_reload_keeps_tab_player(chromium, data_directory):
    with ServerProcess(data_directory) as server, chromium.new_context() as context:
        first_tab, second_tab = context.new_page(), context.new_page()
        for tab, name in ((first_tab, "Zoë"), (second_tab, "Bob")):
            tab.goto(server.url)
            wait_for_text(tab, "Start Game")
            send_answers(tab, "4", name, "1", "/giveup", "/menu", "4", name)
            wait_for_text(tab, "Hangman lost")
        first_tab.reload()
        wait_for_text(first_tab, "Hangman lost")
        wait_for_text(first_tab, "Zoë, ")
        send_answers(first_tab, "")
        wait_for_text(first_tab, "Zoë, Daily")


@pytest.mark.parametrize("token", ["today", "today:zz", "today:ff", "today:41", "today:" + "41" * 11])
def test_invalid_today_token_opens_menu(database, token):
    assert_lines_shown(start_browser_flow(create_app_context(database), resume_token=token).lines, "1 Start Game")


def test_statistics_omit_unplayed_games(start_session):
    (player := start_session()).send_answers("4", "Ann", "1", "/giveup", "/menu", "5")
    assert_lines_shown(player.lines, "Played: 1", "Streak: not yet", "Best run: not yet")
    assert player.lines.count("Not played solo yet.") == 2
    assert "Played: 0" not in player.text
