"""A rally, driven as flows: one for each device, over one store."""

import re

import pytest

from tests.support.chaos.rallies import play_random_rally
from tests.support.drivers import extract_room_code, start_browser_flow
from tests.support.flows import assert_lines_shown, render_screen_text
from tests.support.rooms import RoomFixture, advance_room_time, list_waiting_rooms


@pytest.fixture
def room(connect):
    return RoomFixture(connect())


def begin_rally(room):
    """Return Ann's driver at the prompt for her first word."""
    (ann := start_browser_flow(room.context, device="Ann")).send_answers("1", "Ann", "5", "Rally")
    return ann


def open_rally(room, *answers):
    (ann := begin_rally(room)).send_answers(*answers or ("otter", "It swims.", "Hangman"))
    room.code = extract_room_code(ann)
    return ann


def open_link(room, device):
    return start_browser_flow(room.context, device=device, resume_token=f"open:{room.code}")


def test_four_turns_on_separate_days(room):
    def list_menus():
        advance_room_time(room.context.store.database, days=9)
        return [list_waiting_rooms(room.context, device) for device in ("Ann", "Sam")]

    assert_lines_shown(open_rally(room).lines, "Ann has a word for you, in Hangman!")
    assert list_menus() == [[], []]
    assert_lines_shown((sam := open_link(room, "Sam")).lines, "Ann has a word for you, in Hangman!", "Name > ")
    sam.send_answers("Sam", "z", "?")
    assert list_menus() == [[], [("Rally with Ann", "Your turn to guess")]]
    assert_lines_shown(open_link(room, "Sam").send_answers("otter"), "Turn: 1", "Score: Sam 5, Ann 0")
    assert list_menus() == [
        [("Rally with Sam", "Your word was played")],
        [("Rally with Ann", "Your turn to send one back")],
    ]
    assert "Sam found your word, for 5 points." in open_link(room, "Ann").text
    assert list_menus()[0] == []
    open_link(room, "Sam").send_answers("", "lion", "", "UFO")
    assert list_menus() == [[("Rally with Sam", "Your turn to guess")], []]

    assert_lines_shown((ann := open_link(room, "Ann")).lines, "Guesses: Z, OTTER", "Turn: 2")
    assert "Now Sam has a word for you, in UFO!" in ann.text
    ann.send_answers("", "lion", "Send one back", "tiger", "", "Word Challenge")
    open_link(room, "Sam").send_answers("", "/giveup", "", "zebra", "", "Hangman")
    ann = open_link(room, "Ann")
    assert "Sam gave up on your word." in ann.text
    assert_lines_shown(ann.send_answers("", "zebra"), "Turn: 4", "Score: Ann 20, Sam 5")
    assert [line for line in ann.send_answers("Turns") if " played " in line] == [
        "Turn 4: Ann played zebra. Points: 10.",
        "Turn 3: Sam played tiger. Points: 0.",
        "Turn 2: Ann played lion. Points: 10.",
        "Turn 1: Sam played otter. Points: 5.",
    ]
    assert f"1 {room.code}: Rally with Sam" in ann.send_answers("/menu", "1", "", "5", "Your rooms")


@pytest.mark.parametrize(
    ("game", "guess", "expected_line"),
    [
        ("Hangman", "t", "Word: _ T T _ _"),
        ("UFO", "z", "Guesses: Z"),
        ("Word Challenge", "other", "OTHER: 4 matching, 4 in place"),
    ],
)
def test_setter_watches_and_no_screen_has_open_secret(room, game, guess, expected_line):
    ann, sam = open_rally(room, "otter", "It swims.", game), room.join("Sam")
    prompts = [ann.prompt, sam.prompt]
    sam.send_answers(guess)
    assert_lines_shown(room.deliver_update(ann), expected_line, "Sam is guessing your word.")
    assert ann.prompt.prompt_key != prompts[0].prompt_key
    assert [choice.label for choice in ann.prompt.choices] == ["New device", "End rally"]
    assert "Letters left" not in ann.text
    for prompt in (*prompts, ann.prompt, sam.prompt):
        assert "scroll" not in render_screen_text(prompt, 80, 24)
        assert game == "UFO" or not re.search(r"\botter|swims", str(prompt).lower())  # UFO lists the dictionary


def test_rally_has_no_host(room):
    ann = open_rally(room)
    assert "The commands here" in "".join(ann.send_answers("/host"))
    assert start_browser_flow(room.context, device="Ann", resume_token=f"host:{room.code}").text.startswith("Rally")
    assert room.count_rows("room_hosts") == 0


def test_third_person_gets_explanation(room):
    open_rally(room)
    eve = open_link(room, "Eve")
    assert "Ann is in this rally on another device" in "".join(eve.send_answers("ann"))
    room.join("Sam")
    assert_lines_shown(room.deliver_update(eve), "This rally is between Ann and Sam, and it is for two.")
    assert_lines_shown(
        eve.send_answers("Start my own rally", "Eve", "cake", "", "1"), "Eve has a word for you, in Hangman!"
    )
    assert extract_room_code(eve) != room.code


def test_friend_moves_to_new_device(room):
    ann = open_rally(room)
    (old_phone := room.join("Sam")).send_answers("z")
    assert not old_phone.prompt.choices  # a guesser could otherwise take the setter's seat
    new_phone = open_link(room, "new phone")
    room.deliver_update(ann)
    assert "Sam can now open" in "".join(ann.send_answers("New device", "y"))
    assert "freed your seat" in "".join(room.deliver_update(old_phone))
    assert_lines_shown(room.deliver_update(new_phone), "Name [Sam] > ")
    assert "is full" in "".join(new_phone.send_answers("Eve"))
    assert_lines_shown(new_phone.send_answers(""), "Misses: Z")


def test_word_can_be_changed_until_first_move(room):
    ann, sam = open_rally(room), room.join("Sam")
    room.deliver_update(ann)
    assert "Your word is “otter”" in "".join(ann.send_answers("Change word"))
    ann.send_answers("cat", "", "Hangman", "Change word", "lion", "")
    assert_lines_shown(room.deliver_update(sam), "Your friend has changed the word.", "Word: _ _ _", "Turn: 1")
    sam.send_answers("z")
    assert "already begun" in "".join(ann.send_answers("Hangman"))
    assert_lines_shown(sam.send_answers("cat"), "Score: Sam 10, Ann 0")
    assert room.count_rows("runs") == room.count_rows("rounds") == 1


def test_two_tabs_send_one_word(room):
    ann = open_rally(room)
    room.join("Sam").send_answers("otter")
    first, second = room.join("Sam"), room.join("Sam")
    first.send_answers("", "cat", ""), second.send_answers("", "lion", "")
    first.send_answers("1")
    assert "another window" in "".join(second.send_answers("1"))
    room.deliver_update(ann)
    assert_lines_shown(ann.send_answers(""), "Word: _ _ _", "Turn: 2")


def test_either_friend_can_end_rally(room):
    ann = open_rally(room)
    room.join("Sam").send_answers("otter", "End rally", "n", "End rally", "y")
    assert_lines_shown(room.deliver_update(ann), "That room has been deleted.")
    assert [room.count_rows(table) for table in ("rooms", "room_sets", "room_members", "runs")] == [0] * 4


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["123"], "Type a word"),
        (["cat, dog"], "One word at a time"),
        (["sh1t"], "friendlier"),
        (["cat", "You bitch!"], "friendlier"),
        (["otetr"], "OTETR is not in the dictionary"),
        (["otetr", "1"], "Your word > "),
        (["otetr", "otter", ""], "\nOTTER\n"),
        (["Priya", "Keep it", "My sister"], "PRIYA\nHint: My sister"),
        (["ice cream - Cold."], "ICE CREAM\nHint: Cold."),
        (["cat", ""], "Word Challenge takes single words of 4 to 7 letters."),
        (["cat", "", "/again"], "Your word > "),
        (["кошка", ""], "letters of Russian"),
        (["año", "", "/language", "English"], "letters of English"),
    ],
)
def test_word_is_checked(database, answers, expected):
    assert expected in "\n".join(begin_rally(RoomFixture(database)).send_answers(*answers))


def test_word_in_another_alphabet_is_playable(room):
    open_rally(room, "кошка", "", "Hangman")
    assert_lines_shown(room.join("Sam").send_answers("к"), "Word: К _ _ К _")


def test_word_sent_back_from_class_room_is_not_given_to_host(room):
    room.open("cat - It purrs.")
    room.join("Bob")
    assert "Send this to one friend" in "".join(room.join("Sam").send_answers("cat", "", "1", "lion", "", "1"))
    assert list_waiting_rooms(room.context, "host") == []


@pytest.mark.parametrize("screen", ["My words", "Rally"])
def test_reload_returns_to_word_prompt(database, screen):
    context = RoomFixture(database).context
    (tab := start_browser_flow(context)).send_answers("1", "Ann", "5", screen)
    assert start_browser_flow(context, resume_token=tab.prompt.resume_token).lines == tab.lines


def test_random_rally_leaks_no_secret_and_keeps_score(database):
    assert play_random_rally(database, 1000, seed=1) > 5
