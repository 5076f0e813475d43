"""Rooms in Chromium, with members on phones, across reloads and server restarts."""

import asyncio
import csv
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, get_room_link, send_answers, wait_for_text
from tests.support.drivers import WebSocketClient, create_client_session
from tests.support.logs import list_logged_errors
from tests.support.rooms import ROOM_WORD_LIST, WORD_BY_LENGTH, advance_server_time
from wordarcade.rooms.clock import COUNTDOWN_SECONDS

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}


@pytest.fixture
def harness(harness):
    yield harness.start_server()
    assert list_logged_errors(harness.server) == []


def start_race(harness, profile):
    """Return the host's page of a new Hangman race."""
    send_answers(host := harness.open_page(profile=profile), "1", "Host", "5", "1", "1", "1")
    return host


def get_current_word(page):
    return WORD_BY_LENGTH[page.locator(".word b").count()]


def reload_page(page, text):
    page.reload()
    wait_for_text(page, text)


def test_lesson_from_upload_to_csv(harness, tmp_path):
    (tmp_path / "week 3.csv").write_text(ROOM_WORD_LIST)
    send_answers(teacher := harness.open_page(profile=PROJECTOR), "1", "Teacher", "5", "2")
    wait_for_text(teacher, "choose a file")
    teacher.locator("input[type=file]").set_input_files(tmp_path / "week 3.csv")
    wait_for_text(teacher, "lion - It roars.")
    send_answers(teacher, "")
    wait_for_text(teacher, "Waiting for players")
    pupils = {name: harness.open_page(get_room_link(teacher), PHONE) for name in ("Ann", "<b>x</b>", "=1+1")}
    played = set()
    for turn in range(3):
        for name, page in pupils.items():
            send_answers(page, *([name] if turn == 0 else []), "z")
            word = get_current_word(page)
            unplayed_words = set(WORD_BY_LENGTH.values()) - {
                played_word for player_name, played_word, _ in played if player_name == name
            }
            assert not [
                secret
                for secret in unplayed_words
                if re.search(rf"\b{secret}\b", str(harness.frames_by_page[page]), re.I)
            ]
            if turn == 1 and name == "Ann":
                reload_page(page, "Misses: Z")
                harness.restart_server()
            send_answers(page, "/giveup" if name == "=1+1" else word, "")
            played.add((name, word, "no" if name == "=1+1" else "yes"))
    wait_for_text(pupils["Ann"], "You found 3 of 3")
    wait_for_text(teacher, "<b>x</b>")
    expect(teacher.locator(".roster li")).to_have_text(["Ann3/330", "<b>x</b>3/330", "=1+13/30"])
    assert not re.search("cat|lion|tiger", teacher.locator("main").inner_text())

    send_answers(teacher, "Host link")
    host_link = teacher.locator(".copyable-text pre").text_content()
    laptop = harness.open_page(host_link, PROJECTOR)
    assert laptop.url == host_link.partition("#")[0]
    send_answers(laptop, "1")
    wait_for_text(laptop, "tiger")
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="All results as CSV").click()
    with Path(download.value.path()).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {(row["name"].removeprefix("'"), row["word"], row["found"]) for row in rows} == played
    assert [row["wrong"] for row in rows] == ["z"] * 9
    assert not [page for page in pupils.values() if host_link.partition("#")[2] in str(harness.frames_by_page[page])]
    wait_for_text(harness.open_page(host_link[:-4] + "zzzz", PHONE), "host link is not right")


def test_one_word_challenge(harness):
    send_answers(ann := harness.open_page(profile=PHONE), "1", "Ann", "5", "2")
    ann.locator("textarea").fill("Priya - My sister")
    ann.get_by_role("button", name="Use these words").click()
    wait_for_text(ann, "Which game?")
    send_answers(ann, "1")
    wait_for_text(ann, "Copy link")
    send_answers(sam := harness.open_page(get_room_link(ann) + "#_=_", PHONE), "Sam", "p")
    harness.restart_server()
    sam.goto(f"{harness.server.url}/scores")
    sam.go_back()
    wait_for_text(sam, "Place: 1 of 1")
    reload_page(sam, "Welcome back")
    assert "priya" not in str(harness.frames_by_page[sam]).lower()
    send_answers(sam, "priya", "")
    wait_for_text(sam, "Standings")
    expect(ann.locator(".roster li")).to_have_text(["Sam1/110"])
    send_answers(sam, "1", "otter", "", "1")
    wait_for_text(sam, "Your word is waiting for Ann")
    send_answers(ann, "/menu")
    wait_for_text(ann, "Rally with Sam")


def test_duel(harness):
    send_answers(ann := harness.open_page(profile=PHONE), "1", "Ann", "5", "3", "4", "jazz")
    wait_for_text(ann, "waiting for your rival")
    send_answers(bob := harness.open_page(get_room_link(ann), PHONE), "Bob")
    expect(bob.locator("#answer")).to_have_css("-webkit-text-security", "disc")
    send_answers(bob, "frog", "cake")
    wait_for_text(ann, "Bob, guess 1 got 1/1")
    reload_page(bob, "CAKE")
    harness.restart_server()
    assert not re.search("frog|cake", str(harness.frames_by_page[ann]).lower())
    assert "jazz" not in str(harness.frames_by_page[bob]).lower()
    send_answers(ann, "frog"), send_answers(bob, "jazz")
    wait_for_text(ann, "Ann wins! Wins: Ann 1, Bob 0.")
    send_answers(ann, "y", "lion"), send_answers(bob, "y", "bear", "lion")
    wait_for_text(ann, "Both secrets are locked")
    send_answers(ann, "bear")
    wait_for_text(bob, "A draw! Wins: Bob 0, Ann 1, drawn 1.")


def test_room_update_preserves_input_focus_and_live_region(harness):
    host = start_race(harness, PROJECTOR)
    send_answers(ann := harness.open_page(get_room_link(host), PHONE), "Ann")
    ann.keyboard.type("half")
    host.get_by_role("button", name="Copy link").focus()
    announcements = [page.locator("#live").text_content() for page in (ann, host)]
    send_answers(harness.open_page(get_room_link(host), PHONE), "Bob")
    expect(ann.locator("#live-values")).to_contain_text("1 of 2")
    expect(host.locator(".roster")).to_contain_text("Bob")
    expect(ann.locator("#answer")).to_have_value("half")
    expect(host.get_by_role("button", name="Copy link")).to_be_focused()
    assert [page.locator("#live").text_content() for page in (ann, host)] == announcements


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080)])
def test_roster_of_35_fits_projector(harness, width, height):
    host = harness.open_page(profile={"viewport": {"width": width, "height": height}})
    send_answers(host, "1", "Host", "5", "Race", "1", "Time limit", "5", "Go")

    async def join_pupils(code):
        async with create_client_session() as session:
            for index in range(35):
                await (pupil := WebSocketClient(session)).connect(harness.server.url, f"?room={code}")
                await pupil.send_answers(f"WWWWWWWW{index}")

    with ThreadPoolExecutor() as executor:  # Playwright's event loop occupies this thread
        executor.submit(asyncio.run, join_pupils(get_room_link(host)[-6:])).result()
    expect(host.locator(".roster li")).to_have_count(35)
    send_answers(host, "Start")
    advance_server_time(harness.data_directory, seconds=COUNTDOWN_SECONDS)
    expect(host.locator("#live-values")).to_contain_text("and 32 more")
    assert host.evaluate(
        "screen => screen.scrollHeight <= screen.clientHeight", host.locator("#screen").element_handle()
    )


def test_host_navigation(harness):
    send_answers(teacher := harness.open_page(profile=PROJECTOR), "1", "Teacher", "5", "2", "cat, lion, tiger", "1")
    send_answers(harness.open_page(link := get_room_link(teacher), PHONE), "Ann", "/giveup")
    teacher.goto(harness.server.url + "/scores"), teacher.evaluate("sessionStorage.clear()"), teacher.goto(link)
    wait_for_text(teacher, "Ann")
    for answers, parent_text in ((["Ann", "Rename"], "With their results"), (["Back", "New words"], "Host link")):
        send_answers(teacher, *answers)
        expect(teacher.locator("main")).not_to_contain_text(parent_text)
        teacher.keyboard.press("Escape")
        wait_for_text(teacher, parent_text)
    send_answers(teacher, "Ann", "3")
    wait_for_text(teacher, "All of Ann's results will be deleted for good")


def test_corrected_file_can_be_chosen_again(harness, tmp_path):
    send_answers(teacher := harness.open_page(profile=PROJECTOR), "1", "Teacher", "5", "2")
    for text, expected in (("cat\n" * 300_000, "up to 1 MB"), (ROOM_WORD_LIST, "lion - It roars.")):
        (tmp_path / "list.csv").write_text(text)
        teacher.locator("input[type=file]").set_input_files(tmp_path / "list.csv")
        expect(teacher.locator("main")).to_contain_text(expected)


def test_reload_keeps_my_words_and_its_draft(harness):
    send_answers(teacher := harness.open_page(profile=PROJECTOR), "1", "Teacher", "5", "2")
    teacher.locator("textarea").fill(ROOM_WORD_LIST)
    teacher.reload()
    expect(teacher.locator("textarea")).to_have_value(ROOM_WORD_LIST)
