"""Timed races and the end of any race, driven as flows. Time passes by moving the stored times."""

import re

import pytest

from tests.support.drivers import create_app_context, extract_room_code, start_browser_flow
from tests.support.flows import assert_lines_shown, render_screen_text
from tests.support.rooms import (
    PLAY_TOGETHER,
    RoomFixture,
    advance_room_time,
    get_current_word,
    list_waiting_rooms,
    play_all_words,
)
from wordarcade.rooms.clock import COUNTDOWN_SECONDS, RacePhase
from wordarcade.ui.flow import ROOM_UPDATED

TIME_UP = "Time is up: the result is final."


@pytest.fixture
def room(connect):
    return RoomFixture(connect())


def open_timed_room(room, game="Hangman"):
    host = start_browser_flow(room.context, device="host")
    host.send_answers(*PLAY_TOGETHER, "My words", "cat, lion, tiger", "/minutes", "2", game)
    room.code = extract_room_code(host)
    return host


def advance_time(room, *drivers, **duration):
    advance_room_time(room.context.store.database, **duration)
    for driver in drivers:
        room.deliver_update(driver)


def start_race(room, host, *members):
    host.send_answers("Start")
    advance_time(room, host, *members, seconds=COUNTDOWN_SECONDS)


def get_remaining_seconds(driver):
    return driver.prompt.page.countdown.remaining_milliseconds / 1000


def test_race_from_lobby_to_podium(room):
    host = open_timed_room(room)
    ann, bob = room.join("Ann"), room.join("Bob")
    assert_lines_shown(room.deliver_update(ann), "You are in! The host will start the race.", "2 players", "Bob, Ann")
    host.send_answers("Start")
    room.deliver_update(ann)
    assert [driver.prompt.page.countdown.is_prominent for driver in (host, ann)] == [True, True]
    advance_time(room, host, ann, bob, seconds=COUNTDOWN_SECONDS + 30)
    play_all_words(ann)
    bob.send_answers(get_current_word(bob), "", "z")
    assert_lines_shown(room.deliver_update(ann), "Still playing: Bob.")
    assert_lines_shown(room.deliver_update(host), "Still playing: Bob")
    late = room.join("Late")
    assert late.prompt.text == "Guess"
    assert 0 < get_remaining_seconds(late) <= 90
    advance_time(room, host, ann, bob, late, seconds=90)
    for driver in (host, ann, bob, late, room.join("Later"), room.join("Bob")):
        assert_lines_shown(driver.lines, f"Ann wins! {TIME_UP}", "1. Ann: 30 points", "2. Bob: 10 points")
        assert driver.prompt.page.countdown is None
        assert "scroll" not in render_screen_text(driver.prompt, 80, 24)
    assert_lines_shown(bob.lines, "You finished 1 of 3 words, for 10 points.")
    assert (len(room.export_results()), room.count_rows("runs")) == (4, 3)


@pytest.mark.parametrize("game", ["Hangman", "Word Challenge", "Practice"])
def test_nothing_is_shown_or_played_before_start(room, game):
    host, ann = open_timed_room(room, game), room.join("Ann")
    for host_answer in ("Results", "Start"):
        host.send_answers(host_answer)
        for answer in ("cat", "lion", "tiger", "/giveup", "", "1", "Start"):
            ann.send_answers(answer)
            assert ann.prompt.text == "Waiting for the start"
            assert not re.search(r"\b(cat|lion|tiger|Word|Clues)\b(?! Challenge)", f"{ann.prompt} {host.prompt}")
    assert room.count_rows("room_scores") == 0
    assert_lines_shown(ann.send_answers("/menu"), "1 Start Game")


def test_start_needs_no_database(room, monkeypatch):
    host, ann = open_timed_room(room), room.join("Ann")
    start_race(room, host)
    monkeypatch.setattr(room.context.store.database, "transaction", None)
    assert ann.flow.send(ROOM_UPDATED).text == "Guess"


def test_countdown_hides_other_changes_from_subscribers(room):
    open_timed_room(room).send_answers("Start")
    room.join("Ann")
    assert room.context.rooms.snapshots.poll_versions([room.code]) == {room.code: (None, RacePhase.COUNTDOWN)}


@pytest.mark.parametrize("cause", ["clock", "host"])
def test_late_answer_on_another_server_is_not_saved(room, connect, cause):
    host = open_timed_room(room)
    start_race(room, host)
    ann = start_browser_flow(create_app_context(connect()), device="Ann", resume_token=f"room:{room.code}")
    ann.send_answers("Ann")
    if cause == "clock":
        advance_time(room, minutes=2)
    else:
        host.send_answers("End now", "n", "End now", "y")
    assert_lines_shown(
        ann.send_answers(get_current_word(ann)), "The time was up, so that answer did not count.", TIME_UP
    )
    assert (room.export_results(), room.count_rows("room_scores")) == ([], 0)


def test_host_starts_from_lobby_and_plays(room):
    host = start_browser_flow(room.context, device="host")
    assert "Type 1 to 180 minutes" in "".join(host.send_answers(*PLAY_TOGETHER, "Race", "1", "Time limit", "181"))
    assert host.send_answers("1", "Go")[0].startswith("Hangman, 5 words, 1 minute")
    room.code = extract_room_code(host)
    second_tab = start_browser_flow(room.context, device="host", resume_token=f"host:{room.code}")
    assert_lines_shown(host.send_answers("Play", "", "1"), "Get ready!")
    advance_room_time(room.context.store.database, seconds=30)
    second_tab.send_answers("Start")
    room.deliver_update(host)
    assert get_remaining_seconds(host) <= 35  # a second Start has not restarted the clock
    assert "finish your own first" in "".join(host.send_answers("/host", "Results"))
    advance_time(room, host, minutes=1)
    assert_lines_shown(host.send_answers("Results"), "Host: nothing yet")


def test_new_words_keep_limit_and_return_to_lobby(room):
    host, ann = open_timed_room(room), room.join("Ann")
    start_race(room, host, ann)
    play_all_words(ann)
    host.send_answers("New words", "My words", "zebra, otter", "1")
    assert_lines_shown(room.deliver_update(ann), "Waiting for the start > ")
    assert_lines_shown(host.send_answers("Results"), "Ann: cat right, lion right, tiger right")
    assert not re.search("zebra|Latest words", host.text)
    host.send_answers("Back", "New words", "My words", "zebra, otter", "/minutes", "0", "1")
    assert_lines_shown(room.deliver_update(ann), "Guess > ")


def test_self_paced_result_is_final_once_joins_stop(room):
    host = room.open()
    play_all_words(ann := room.join("Ann"))
    bob = room.join("Bob")
    assert_lines_shown(room.deliver_update(ann), "Still playing: Bob.")
    pending_key = ann.prompt.prompt_key
    play_all_words(bob, cat=["z"])
    assert_lines_shown(
        room.deliver_update(ann),
        "Ann wins! Everyone has finished: the result is final, unless someone else joins.",
        "Tie: Ann had fewer wrong guesses than Bob, 0 to 1.",
    )
    assert ann.prompt.prompt_key != pending_key
    assert_lines_shown(host.send_answers("Stop joins"), "Ann wins! Everyone has finished: the result is final.")


def test_menu_lists_recent_unfinished_sets(room):
    host, ann = open_timed_room(room), room.join("Ann")
    start_race(room, host, ann)
    ann.send_answers("/giveup")
    assert list_waiting_rooms(room.context, "Ann") == [(f"Room {room.code}", "2 words left")]
    advance_time(room, minutes=2)
    assert list_waiting_rooms(room.context, "Ann") == []
    room.open()
    play_all_words(room.join("Bob")), room.join("Ann")
    assert [len(list_waiting_rooms(room.context, device)) for device in ("Ann", "Bob", "host")] == [1, 0, 0]
    advance_time(room, days=8)
    assert list_waiting_rooms(room.context, "Ann") == []


def test_menu_lists_duel_that_waits(room):
    def list_waiting_devices():
        return [device for device in ("Ann", "Bob") if list_waiting_rooms(room.context, device)]

    start_browser_flow(room.context, device="Ann").send_answers("1", "Ann", "5", "Duel", "4", "jazz")
    room.code = room.context.rooms.hosts.list_room_codes("Ann")[0]
    for device, answers, expected in (
        ("Bob", [], ["Bob"]),
        ("Bob", ["frog"], ["Ann", "Bob"]),
        ("Bob", ["jazz"], ["Ann"]),
        ("Ann", ["frog"], []),
        ("Ann", ["y", "lion"], ["Bob"]),
        ("Bob", ["n"], []),
        ("Bob", ["y", "bear"], ["Ann", "Bob"]),
    ):
        room.join(device).send_answers(*answers)
        assert list_waiting_devices() == expected, (device, answers)
    assert list_waiting_rooms(room.context, "Ann") == [("Duel with Bob", "Your turn")]
