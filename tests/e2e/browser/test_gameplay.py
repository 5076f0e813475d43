"""Single-player games in Chromium, on a desktop and on a phone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import DEVICE_PROFILES, PHONE, send_answers, wait_for_text
from tests.support.drivers import ServerProcess, get_latest_secret


@pytest.fixture(params=DEVICE_PROFILES)
def page(request, chromium, server):
    with chromium.new_context(
        **DEVICE_PROFILES[request.param], permissions=["clipboard-read", "clipboard-write"]
    ) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(server.url)
        wait_for_text(page, "Start Game")
        yield page
        assert errors == []


def test_hangman_survives_reload_and_restart(page, server, data_directory):
    page.get_by_role("button", name="Start Game").click()
    wait_for_text(page, "What is your name?")
    send_answers(page, "<b>x</b>", "")
    secret = get_latest_secret(data_directory).upper()
    miss = next(letter for letter in "ZQXJVK" if letter not in secret)
    page.get_by_role("button", name=miss, exact=True).click()
    wait_for_text(page, f"Misses: {miss}")
    assert "Lives: 5" in page.locator("#live").text_content()
    assert "Points" not in page.locator("#live").text_content()
    page.reload()
    wait_for_text(page, f"Misses: {miss}")
    server.stop()
    wait_for_text(page, "Reconnecting")
    with ServerProcess(data_directory, port=server.port):
        expect(page.locator("#status")).to_have_text("<b>x</b>, Normal")
        send_answers(page, secret, "n")
        wait_for_text(page, "Top 5")
        send_answers(page, "3")
        wait_for_text(page, "<b>x</b>")
        page.goto(f"{server.url}/scores")
        wait_for_text(page, "<b>x</b>")


def test_ufo_with_arrow_keys_and_onscreen_keyboard(page):
    send_answers(page, "1", "Ann")
    page.keyboard.press("ArrowDown")
    send_answers(page, "")
    wait_for_text(page, "Possible words")
    page.locator("[value='/more']").click()
    wait_for_text(page, "page 1 of")
    page.set_viewport_size({"width": 360, "height": 280})
    send_answers(page, "e")
    for part in (".word", "#answer"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    page.keyboard.press("Escape")
    wait_for_text(page, "Welcome")


def test_word_challenge_solo_duel_and_computer(page):
    send_answers(page, "1", "Ann", "3", "1", "", "those", "which")
    wait_for_text(page, "matching")
    send_answers(page, "/giveup", "/review")
    wait_for_text(page, "Verdict")
    send_answers(page, "", "1", "", "3", "2", "Bob", "5")
    expect(page.locator("#answer")).to_have_css("-webkit-text-security", "disc")
    assert page.locator("input[type=password]").count() == 0
    send_answers(page, "jazzy")
    wait_for_text(page, "locked: *****")
    assert "jazzy" not in page.content().lower()
    send_answers(page, "/menu", "1", "", "3", "3", "8", "absolute")
    wait_for_text(page, "Computer found it")


def test_daily_card_copy_and_menu_screens(page, data_directory):
    send_answers(page, "4", "Ann", "2")
    send_answers(page, get_latest_secret(data_directory))
    send_answers(page, "/menu", "4", "")
    page.get_by_role("button", name="Copy").click()
    wait_for_text(page, "Copied")
    assert "🟩 UFO" in page.evaluate("navigator.clipboard.readText()")
    for answers, text in ((["4", "5"], "Best run"), (["", "7", "2"], "Vegetables"), (["", "2"], "Scoring")):
        send_answers(page, *answers)
        wait_for_text(page, text)


FAKE_SPEECH_SCRIPT = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{lang: "es-MX", localService: %s}, {lang: "en-GB", localService: true}];
speechSynthesis.speak = (utterance) => spoken.push(`${utterance.lang} ${utterance.text}`);
"""


@contextmanager
def open_page_with_list(chromium, data_directory, text, init_script=""):
    (path := data_directory.parent / "list.txt").write_text(text, "utf-8")
    with (
        ServerProcess(data_directory, "--words", path) as server,
        chromium.new_context(**PHONE) as context,
    ):
        context.add_init_script(init_script)
        (page := context.new_page()).goto(server.url)
        wait_for_text(page, "Start Game")
        yield page


def test_practice_with_speech_and_taps(chromium, data_directory):
    with open_page_with_list(chromium, data_directory, "año\nallí", FAKE_SPEECH_SCRIPT % "true") as page:
        send_answers(page, "1", "Ann", "4")
        wait_for_text(page, f"Look: {(first_word := get_latest_secret(data_directory))}")
        page.get_by_role("button", name="Hear the words instead").click()
        wait_for_text(page, "Say it again")
        page.wait_for_timeout(600)  # longer than the double-tap interval
        for letter in ("x", "Erase", *first_word):
            page.get_by_role("button", name=letter, exact=True).click()
        page.get_by_role("button", name="Send").click()
        wait_for_text(page, f"Right: {first_word.upper()}.")
        page.get_by_role("button", name="Say it again").click()
        assert (second_word := get_latest_secret(data_directory)) not in page.content()
        assert page.evaluate("spoken") == [f"es-MX {first_word}", f"es-MX {second_word}", f"es-MX {second_word}"]
        send_answers(page, "ano")
        wait_for_text(page, "Typed")


def test_foreign_and_remote_voices_are_not_offered(chromium, data_directory):
    with open_page_with_list(chromium, data_directory, "año", FAKE_SPEECH_SCRIPT % "false") as page:
        send_answers(page, "1", "Ann", "4")
        wait_for_text(page, "Look: año")
        assert page.get_by_role("button", name="Hear").count() == 0
        send_answers(page, "")
        assert "año" not in page.content()


def test_hebrew_tiles_run_right_to_left(chromium, data_directory):
    with open_page_with_list(chromium, data_directory, "שלום") as page:
        send_answers(page, "1", "Ann", "1")
        page.get_by_role("button", name="מ").click()
        wait_for_text(page, "is in the word")
        left_edges = [tile.bounding_box()["x"] for tile in page.locator(".word b").all()]
        assert (left_edges, page.locator(".word b").last.text_content()) == (sorted(left_edges, reverse=True), "ם")
