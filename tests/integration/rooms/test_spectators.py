"""What those who only watch are shown: the setter of a rally's word, and everyone at the end of a race."""

import pytest

from tests.support.drivers import extract_room_code, start_browser_flow
from tests.support.rooms import PLAY_TOGETHER, RoomFixture, play_all_words
from wordarcade.ui import blocks as b
from wordarcade.ui.block_search import find_blocks


@pytest.fixture
def room(database):
    return RoomFixture(database)


def open_rally(room, game):
    """Return the drivers of the setter and of the guesser."""
    (setter := start_browser_flow(room.context, device="setter")).send_answers(
        *PLAY_TOGETHER, "Rally", "otter", "", game
    )
    room.code = extract_room_code(setter)
    return setter, room.join("Sam")


def list_update_events(room, driver):
    room.deliver_update(driver)
    return [type(event) for event in driver.prompt.page.events]


@pytest.mark.parametrize(
    ("game", "answers", "expected"),
    [
        ("Hangman", ["t"], [b.LettersFound]),
        ("Hangman", ["z"], [b.GuessMissed, b.LifeLost, b.PictureChanged]),
        ("Hangman", ["t", "otter"], [b.LettersFound, b.PictureChanged, b.RoundWon]),
        ("Word Challenge", ["other"], [b.ClueGiven]),
        ("Word Challenge", ["-q"], []),
    ],
)
def test_setter_gets_events_of_new_guesses_once(room, game, answers, expected):
    setter, guesser = open_rally(room, game)
    guesser.send_answers(*answers)
    assert list_update_events(room, setter) == expected
    assert list_update_events(room, setter) == []
    assert start_browser_flow(room.context, device="setter", resume_token=f"room:{room.code}").prompt.page.events == ()


def test_setter_sees_no_notebook_and_no_input_row(room):
    setter, guesser = open_rally(room, "Word Challenge")
    guesser.send_answers("other", "-h t2")
    room.deliver_update(setter)
    assert find_blocks(setter.prompt.page, b.Clues) == [b.Clues([("OTHER", 4, 4)])]


def test_new_podium_is_celebrated_once(room):
    host, ann, bob = room.open(), room.join("Ann"), room.join("Bob")
    play_all_words(ann)
    assert list_update_events(room, host) == []
    play_all_words(bob)
    for driver in host, ann:
        assert list_update_events(room, driver) == [b.RoundWon]
        assert list_update_events(room, driver) == []
    assert find_blocks((reloaded := room.join("Ann")).prompt.page, b.Podium)
    assert reloaded.prompt.page.events == ()
