"""A rally and a timed race, each between Chromium and `join` in a pseudo-terminal."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, get_room_link, send_answers, wait_for_text
from tests.support.drivers import PtyDriver, query_database, run_cli, wait_until
from tests.support.rooms import advance_server_time
from wordarcade.rooms.clock import COUNTDOWN_SECONDS


@pytest.fixture
def harness(harness):
    return harness.start_server()


def answer_prompts(terminal, *steps):
    """For each step, wait for its text and then type its answer."""
    for text, answer in steps:
        terminal.wait_for_text(text)
        terminal.type(f"{answer}\r")


def test_rally_of_four_turns_over_days(harness, tmp_path):
    def open_menu_next_day():
        ann.goto("about:blank")
        advance_server_time(harness.data_directory, days=1)
        ann.goto(harness.server.url)
        ann.get_by_role("button", name="Rally with Sam").click()

    send_answers(ann := harness.open_page(profile=PHONE), "1", "Ann", "5", "Rally", "otetr", "otter", "", "Hangman")
    wait_for_text(ann, "Ann has a word for you, in Hangman!")
    link = get_room_link(ann)
    with PtyDriver(tmp_path / "sam", "join", link) as sam:
        answer_prompts(sam, ("Ann has a word for you", "Sam"), ("Guess >", "t"))
        wait_for_text(ann, "Guesses: T")
        assert b"otter" not in sam.output.lower()
        send_answers(ann, "/menu")
        answer_prompts(sam, ("Right!", "otter"), ("Send one back", ""), ("Your word >", "lion"))
        answer_prompts(sam, ("Hint >", ""), ("which game", "Word Challenge"))
        sam.wait_for_text("waiting for Ann")

    open_menu_next_day()
    wait_for_text(ann, "Sam found your word, for 10 points.")
    send_answers(ann, "", "loin")
    assert not re.search(r"\blion\b", str(harness.frames_by_page[ann]).lower())
    send_answers(ann, "lion", "Send one back", "zebra", "", "UFO", "/menu")
    wait_for_text(harness.open_page(link, PHONE), "This rally is between Ann and Sam")

    advance_server_time(harness.data_directory, days=1)
    with PtyDriver(tmp_path / "sam", "join", link) as sam:
        answer_prompts(sam, ("Ann found your word", ""), ("Guess >", "/giveup"), ("Send one back", ""))
        answer_prompts(sam, ("Your word >", "tiger"), ("Hint >", ""), ("which game", "Hangman"))
        sam.wait_for_text("waiting for Ann")
        open_menu_next_day()
        wait_for_text(ann, "Sam gave up on your word.")
        send_answers(ann, "", "tiger")
        wait_for_text(ann, "Ann 20, Sam 10")
        sam.wait_for_text("Ann found your word", "Turn: 4", "Sam 10, Ann 20")


def test_timed_race_through_killed_server(harness, tmp_path):
    def run_host_command(url, *arguments):
        result = run_cli(tmp_path / "teacher", "host", url, "--game", "hangman", *arguments)
        return re.search("Host link: (.*)", result.stdout)[1]

    (tmp_path / "words.txt").write_text("cat\nlion\n")
    host_link = run_host_command(
        run_host_command(harness.server.url), "--words", tmp_path / "words.txt", "--minutes", 5
    )
    host, link = harness.open_page(host_link), host_link.partition("#")[0]
    send_answers(ann := harness.open_page(link, PHONE), "Ann")
    with PtyDriver(tmp_path / "bob", "join", link) as bob:
        answer_prompts(bob, ("Name >", "Bob"))
        wait_for_text(ann, "2 players")
        send_answers(host, "Start")
        expect(host.locator("main")).to_contain_text("Get ready!")
        advance_server_time(harness.data_directory, seconds=COUNTDOWN_SECONDS)
        wait_for_text(ann, "Time left")
        bob.wait_for_text("Time left")
        send_answers(ann, "cat" if ann.locator(".word b").count() == 3 else "lion")
        deadline = query_database(harness.data_directory, "SELECT max(ends_at) FROM room_sets")

        harness.restart_server()
        assert query_database(harness.data_directory, "SELECT max(ends_at) FROM room_sets") == deadline
        wait_for_text(host, "Still playing")
        send_answers(ann, "")
        ann.keyboard.type("half")
        wait_until(lambda: "Guess >" in bob.text)
        bob.type("half")
        bob.wait_for_text("Guess > half")
        advance_server_time(harness.data_directory, minutes=5)
        for page in (host, ann):
            wait_for_text(page, "Ann wins! Time is up: the result is final.")
            expect(page.locator(".podium li")).to_have_text(["Ann 10 points1"])
        assert "half" not in bob.wait_for_text("Ann wins!", "10 points")
        expect(ann.locator("#answer")).to_have_value("")


def test_setter_of_rally_sees_guess_animated(harness):
    send_answers(ann := harness.start_server().open_page(), "1", "Ann", "5", "Rally", "otter", "", "Hangman")
    ann.context.new_cdp_session(ann).send("Animation.setPlaybackRate", {"playbackRate": 0})
    send_answers(harness.open_page(get_room_link(ann)), "Sam", "t")
    ann.locator("main", has_text="Guesses: T").wait_for()
    assert ann.locator(".word b").evaluate_all("all => all.map(tile => tile.getAnimations().length)") == [0, 1, 1, 0, 0]
