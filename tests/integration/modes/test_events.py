"""The events that an answer causes, and that each is delivered once."""

from random import Random
from string import ascii_lowercase

import pytest

from tests.support.drivers import FlowDriver, create_app_context, create_word_list, start_browser_flow
from tests.support.flows import DUEL, HANGMAN, PRACTICE, PRACTICE_ENTRIES, SOLO, UFO, get_prompted_word
from tests.support.rooms import RoomFixture
from wordarcade.games import GAMES
from wordarcade.modes.solo import SoloMode
from wordarcade.screens.terminal_session import run_terminal_session
from wordarcade.session import PlayerSession
from wordarcade.ui import blocks as b
from wordarcade.ui.flow import advance_flow

HARD = "7", "1", "hard"


def list_events(driver, *answers):
    """Return the events after `answers`, with the type in place of a `PictureChanged` and without the top 5."""
    driver.send_answers(*answers)
    events = [event for event in driver.prompt.page.events if not isinstance(event, b.TopRankReached)]
    return [b.PictureChanged if isinstance(event, b.PictureChanged) else event for event in events]


def get_tiles(driver):
    return next(block.letters for block in driver.prompt.page.blocks if isinstance(block, b.Word))


@pytest.mark.parametrize(
    ("secret", "answers", "expected"),
    [
        ("banana", HANGMAN, []),
        ("banana", (*HANGMAN, "a"), [b.LettersFound((1, 3, 5))]),
        ("banana", (*HANGMAN, "z"), [b.GuessMissed(), b.LifeLost(5), b.PictureChanged]),
        ("banana", (*UFO, "z", "bonobo"), [b.GuessMissed(), b.LifeLost(4), b.PictureChanged]),
        ("banana", (*HANGMAN, "a", "a"), [b.AnswerRejected()]),
        ("banana", (*HANGMAN, "a", "/quick"), []),
        ("banana", (*HANGMAN, "a", "a", "/quick"), []),
        ("banana", (*UFO, "a", "/more"), []),
        ("banana", (*HANGMAN, "/giveup"), [b.RoundLost()]),
        ("banana", (*HANGMAN, "a", "banana"), [b.LettersFound((0, 2, 4)), b.PictureChanged, b.RoundWon(0, 10)]),
        ("banana", (*HANGMAN, *"zqxjvk"), [b.GuessMissed(), b.LifeLost(0), b.PictureChanged, b.RoundLost()]),
        ("penguin", (*HARD, *UFO, "n"), [b.LettersFound((2, 6)), b.LifeLost(5), b.PictureChanged]),
        ("penguin", (*HARD, *UFO, *"zqxjvp"), [b.LifeLost(0), b.PictureChanged, b.RoundLost()]),
        ("sea lion", (*HANGMAN, "l"), [b.LettersFound((4,))]),
        ("élève", (*HANGMAN, "e"), [b.LettersFound((0, 2, 4))]),
        ("cœur", (*HANGMAN, "o", "e"), [b.LettersFound((1,))]),
        ("those", (*SOLO, "", "crane", "daily"), [b.ClueGiven(1)]),
        ("those", (*SOLO, "", "crane", "-c"), []),
        ("those", (*SOLO, "", "those"), [b.ClueGiven(0), b.RoundWon(0, 10)]),
        ("those", (*DUEL, "4", "jazz", "jazz"), [b.ClueGiven(0), b.RoundWon(0, 10)]),
        ("those", ("1", "Ann", "3", "3", "4", "jazz"), []),  # the computer's win is not the player's
        ("those", ("99",), [b.AnswerRejected()]),
    ],
)
def test_answer_events(start_session, secret, answers, expected):
    assert list_events(start_session(secret), *answers) == expected


def test_points_count_up_from_earlier_rounds(start_session):
    player = start_session("cat", "lion", "tiger")
    player.send_answers(*HANGMAN)
    for points in (0, 10):
        secret = {3: "cat", 4: "lion", 5: "tiger"}[len(get_tiles(player))]
        assert list_events(player, secret)[-1] == b.RoundWon(points, points + 10)
        assert list_events(player, "y") == []


def test_practice_celebrates_only_its_end(start_session):
    (player := start_session(*PRACTICE_ENTRIES[:2])).send_answers(*PRACTICE)
    assert list_events(player, "wrong") == [b.GuessMissed()]
    assert list_events(player, "") == []
    assert list_events(player, get_prompted_word(player)) == [b.WordSpelled()]
    assert list_events(player, get_prompted_word(player)) == [b.WordSpelled(), b.RoundWon(20, 20)]


def test_review_and_resume_repeat_no_event(database):
    context, words = create_app_context(database), create_word_list("cake", "bake")
    player = start_browser_flow(context, words)
    assert list_events(player, *HANGMAN, "a")
    assert list_events(start_browser_flow(context, words)) == []
    assert list_events(player, "/giveup")
    assert list_events(player, "/review") == list_events(player, "") == []
    assert list_events(start_browser_flow(context, words)) == []


def test_discarded_answer_has_no_event(start_session):
    first, second = start_session("cake"), start_session("cake")
    first.send_answers(*HANGMAN)
    second.send_answers(*HANGMAN, "z")
    assert list_events(first, "a") == []
    assert "another window" in first.text


@pytest.mark.parametrize("answer", ["z", "42"])
def test_room_update_repeats_no_event(database, answer):
    (room := RoomFixture(database)).open()
    member = room.join("Ann")
    assert list_events(member, answer)
    room.deliver_update(member)
    assert list_events(member) == []


def test_final_page_of_play_has_events(database):
    session = PlayerSession(create_app_context(database), create_word_list("cake"), "terminal")
    session.set_player_name("Ann")
    solo = SoloMode.create_for_session(session, GAMES["hangman"], "normal")
    driver = FlowDriver(run_terminal_session(session, solo.start(None, 0)))
    with pytest.raises(StopIteration) as end:
        advance_flow(driver.flow, "/giveup")
    assert end.value.value.events == (b.RoundLost(),)


@pytest.mark.parametrize("difficulty", ["normal", "evil"])
def test_found_letters_are_exactly_the_changed_tiles(start_session, difficulty):
    rng, player = Random(1), start_session()
    player.send_answers("7", "1", difficulty)
    for _ in range(10):
        player.send_answers("/menu", *HANGMAN)
        player.send_answers(*["y"] if player.prompt.prompt_id == "solo.play_again" else [])
        for letter in [*"eaior", *rng.sample(sorted(set(ascii_lowercase) - set("eaior")), 21)]:
            before, events = get_tiles(player), list_events(player, letter)
            found = [index for event in events if isinstance(event, b.LettersFound) for index in event.indexes]
            changed = [index for index, tile in enumerate(get_tiles(player)) if tile != before[index]]
            assert found == ([] if b.RoundLost() in events else changed)
            if player.prompt.prompt_id != "round.guess":
                break
