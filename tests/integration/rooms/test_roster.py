"""Rosters, signing in, merging and hidden ranks, driven as flows."""

import re

import pytest

from tests.support.drivers import start_browser_flow
from tests.support.flows import assert_lines_shown
from tests.support.rooms import RoomFixture, advance_room_time, get_current_word, play_all_words

ROSTER = "name,group\nJo,Red\nChristopher,Blue\nZoë,Red"
NEW_WORDS = "New words", "My words", "cat, lion", "Hangman"


@pytest.fixture
def room(connect):
    (room := RoomFixture(connect())).open()
    return room


def list_results(room):
    return sorted((row["name"], row["set"], row["word"], row["found"]) for row in room.export_results())


def give_new_words(room):
    room.deliver_update(room.host)
    room.host.send_answers(*NEW_WORDS)


def test_pupil_continues_on_any_device_and_only_with_own_pin(room):
    room.import_roster(ROSTER)
    (first := room.sign_in("Jo", "tablet 1")).send_answers("z")
    second = room.open_page("tablet 2")
    assert [choice.label for choice in second.prompt.choices] == ["Christopher", "Jo", "Zoë"]
    assert "not on the list" in "".join(second.send_answers("Stranger"))
    assert "Hello, Zoë!" in second.send_answers("zoe")
    assert "not right" in "".join(second.send_answers(room.get_pin("Jo")))
    assert second.prompt.masked
    assert_lines_shown(second.send_answers("/back", "2", f" {room.get_pin('Jo')} "), "Misses: Z")
    assert_lines_shown(room.deliver_update(first), "Who is playing?")


def test_pooled_tablet_never_continues_as_previous_pupil(room):
    room.import_roster(ROSTER)
    (tablet := room.sign_in("Jo", "tablet")).send_answers("z")
    token = tablet.prompt.resume_token
    assert_lines_shown(room.open_page("tablet", token).lines, "Misses: Z")
    assert room.open_page("other tablet", token).prompt.prompt_id == "room.pupil"
    assert room.open_page("tablet").prompt.prompt_id == "room.pupil"
    assert_lines_shown(room.open_page("tablet", "menu").send_answers("R"), "Who is playing?")
    advance_room_time(room.context.store.database, minutes=31)
    assert room.open_page("tablet", token).prompt.prompt_id == "room.pupil"

    tablet = room.sign_in("Jo", "tablet")
    give_new_words(room)
    assert room.open_page("tablet", token).prompt.prompt_id == "room.pupil"
    assert_lines_shown(room.deliver_update(tablet), "Who is playing?")


def test_next_player_signs_previous_one_out(room):
    room.import_roster(ROSTER)
    play_all_words(tablet := room.sign_in("Jo", "tablet"))
    token = tablet.prompt.resume_token
    assert f"(Christopher, {room.code})" in tablet.send_answers("Next player", "1", room.get_pin("Christopher"))[0]
    assert room.open_page("tablet", token).prompt.prompt_id == "room.pupil"
    assert room.context.store.devices.load_preferences("tablet").name == ""  # too long for a leaderboard


def test_new_pin_signs_pupil_out(room):
    room.import_roster(ROSTER)
    tablet, old_pin = room.sign_in("Jo"), room.get_pin("Jo")
    assert old_pin not in "".join(room.host.send_answers("Jo", "PIN"))
    room.host.send_answers("y", "New PIN")
    assert room.get_pin("Jo") in room.host.text
    assert_lines_shown(room.deliver_update(tablet), "Who is playing?")
    assert "not right" in "".join(tablet.send_answers("Jo", old_pin))
    assert tablet.send_answers(room.get_pin("Jo"))[-1].startswith("Guess")
    room.host.send_answers("Back")
    assert room.host.prompt.clears_screen


def test_second_roster_keeps_pupils_pins_and_results(room):
    room.import_roster(ROSTER)
    play_all_words(room.sign_in("Zoë"))
    pins, results = {pupil.name: pupil.pin for pupil in room.list_pupils()}, list_results(room)
    room.context.rooms.uploads.save("host", b"name,group\nJO,Blue\nChristopher,Blue\nAmara,Red")
    room.host.send_answers("Pupils", "Add pupils", "/upload")
    assert_lines_shown(room.host.lines, "1 new pupil:", "Group Red: Amara", "In a new group: Jo.")
    assert "kept until you remove or merge them: Zoë." in room.host.text
    room.host.send_answers("y", "Add pupils", "Jo, Ben", "y", "Change a pupil", "Ben", "Group", "red")
    groups = {pupil.name: pupil.group for pupil in room.list_pupils()}
    assert groups == {"Amara": "Red", "Ben": "Red", "Christopher": "Blue", "Jo": "Blue", "Zoë": "Red"}
    assert pins.items() < {pupil.name: pupil.pin for pupil in room.list_pupils()}.items()
    assert list_results(room) == results


def test_name_prompt_cannot_join_after_roster_is_given(room):
    stranger = room.open_page("phone")
    room.import_roster(ROSTER)
    assert_lines_shown(stranger.send_answers("Jo"), "Who is playing?")
    room.host.send_answers("Jo", "Remove", "y")
    assert "Jo" not in "".join(room.deliver_update(stranger))


def test_page_confirms_player_before_new_set_without_roster(room):
    (page := room.open_page("tablet")).send_answers("Jo")
    program = room.join("Christopher Robin Jr")
    give_new_words(room)
    assert room.deliver_update(program)[-1].startswith("Guess")
    assert room.deliver_update(page)[-1].startswith("Are you Jo?")
    assert room.open_page("tablet", "menu").send_answers("R")[-1].startswith("Are you Jo?")
    assert "give out PINs" in "".join(page.send_answers("n"))
    assert page.prompt.default == ""
    assert room.open_page("tablet").send_answers("y")[-1].startswith("Guess")
    assert room.open_page("tablet").prompt.text == "Guess"


def test_merge_keeps_each_set_and_the_further_try(room):
    old, new = room.join("Chris"), room.join("Christopher")
    play_all_words(old)
    new.send_answers("/giveup")
    give_new_words(room)
    for driver in (old, new):
        room.deliver_update(driver)
    play_all_words(new)
    give_new_words(room)
    room.deliver_update(old)
    old.send_answers(word := get_current_word(old), "", "z")
    assert "Both played 1 set." in "".join(room.host.send_answers("Christopher", "Merge", "Chris"))
    room.host.send_answers("y")
    expected = [("1", "cat"), ("1", "lion"), ("1", "tiger"), ("2", "cat"), ("2", "lion"), ("3", word)]
    assert list_results(room) == [("Christopher", *result, "yes") for result in expected]
    assert (room.count_rows("runs"), room.count_rows("room_scores")) == (3, 3)
    assert "merged" in "".join(room.deliver_update(old))
    assert_lines_shown(room.deliver_update(new) and room.join("Christopher").lines, "Misses: Z", "Points: 10")


def test_ranks_are_hidden_until_host_shows_them(room):
    room.import_roster(ROSTER)
    jo, zoe = room.sign_in("Jo"), room.sign_in("Zoë")
    play_all_words(zoe)
    play_all_words(jo, cat=["/giveup"])
    for driver in (jo, zoe, room.host):
        room.deliver_update(driver)
        assert not re.search("Place|Top|Podium|Standings|wins|Tie|Still", repr(driver.prompt))
        assert "Our class: 6 of 6" in driver.text
    assert room.host.prompt.page.blocks[-1].players == [("Jo", 0, 0), ("Zoë", 0, 0)]
    assert_lines_shown(room.host.lines, "Not here yet: Christopher")
    assert_lines_shown(room.host.send_answers("Show ranks", "y"), "1. Zoë: 30 points")
    assert_lines_shown(room.deliver_update(jo), "Place: 2 of 2")
    room.host.send_answers("Hide ranks")
    assert "Place" not in "".join(room.deliver_update(jo))


def test_duel_player_moves_to_new_device_with_pin(room):
    host = start_browser_flow(room.context, device="ann")
    host.send_answers("1", "Ann", "5", "Duel", "")
    room.code = host.prompt.subscribed_room_code
    room.join("Bob")
    room.deliver_update(host)
    host.send_answers("/host", "Bob", "PIN", "y", "y", "Back")
    assert f"(Bob, {room.code})" in room.sign_in("Bob", "new phone").lines[0]
    room.deliver_update(host)
    host.send_answers("Bob", "Remove", "y")
    assert f"(Cy, {room.code})" in room.join("Cy").lines[0]


def test_deleted_room_leaves_no_sign_ins(room):
    room.import_roster(ROSTER)
    room.sign_in("Jo")
    room.host.send_answers("Delete", "y")
    assert (room.count_rows("room_devices"), room.count_rows("room_members")) == (0, 0)


def test_roster_extends_retention(connect):
    (room := RoomFixture(connect())).open("cat - It purrs.")
    deletion_date = room.context.rooms.snapshots.load(room.code).room.deletion_date
    room.import_roster(ROSTER)
    assert (room.context.rooms.snapshots.load(room.code).room.deletion_date - deletion_date).days >= 400 - 90


def test_connected_program_goes_on_to_timed_set_without_ranks(room):
    room.import_roster(ROSTER)
    (program := room.join("Jo")).send_answers(room.get_pin("Jo"))
    room.host.send_answers("New words", "My words", "cat, lion", "/minutes", "5", "Hangman")
    assert_lines_shown(room.deliver_update(program), "1 player", "Jo")
    room.deliver_update(room.host)
    room.host.send_answers("Start")
    advance_room_time(room.context.store.database, seconds=10)
    room.deliver_update(program)
    program.send_answers(get_current_word(program))
    advance_room_time(room.context.store.database, minutes=6)
    for driver in (program, room.host):
        assert_lines_shown(room.deliver_update(driver), "Our class: 1 of 2", "Time is up. Well done, everyone!")
        assert not re.search("Place|Podium|Standings|wins", repr(driver.prompt))
