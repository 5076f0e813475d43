"""Taps, keys and unsent text in the page, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, DEVICE_PROFILES, PHONE, get_room_link, send_answers, wait_for_text
from tests.support.drivers import query_database, run_cli

JAPANESE_NAME = "さくらんぼのたろうこ"


def open_room(harness, profile=DESKTOP):
    """Start the server, and return the host's page of a Hangman room whose only word is `cat`."""
    host = harness.start_server().open_page(profile=profile)
    send_answers(host, "1", "Host", "5", "My words", "cat", "", "Hangman")
    return host


def join_room(harness, host, name, *answers):
    """Join the room on the page `host` with the `join` command, and send `answers`."""
    stdin_text = "".join(f"{line}\n" for line in (name, *answers))
    result = run_cli(harness.data_directory.parent / name, "join", get_room_link(host), stdin_text=stdin_text)
    assert result.returncode == 0


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_at(page, point, *offsets):
    """Click once for each of `offsets`, in milliseconds. They set the events' timestamps, whatever the system load."""
    devtools, start_time = page.context.new_cdp_session(page), page.evaluate("Date.now()")
    for offset in offsets:
        for event_type in ("mousePressed", "mouseReleased"):
            event = {"type": event_type, "x": point[0], "y": point[1], "timestamp": (start_time + offset) / 1000}
            devtools.send("Input.dispatchMouseEvent", {**event, "button": "left", "clickCount": 1})
        page.wait_for_timeout(150)


def get_focused_value(page):
    return page.evaluate("document.activeElement.value")


def test_undo_and_redo_do_not_restore_secret(harness):
    send_answers(page := harness.start_server().open_page(), "1", "Ann", "3", "2", "Bob", "4")
    page.keyboard.type("frog")
    page.keyboard.press("Control+Backspace")
    send_answers(page, "jazz")
    values = set()
    for shortcut in ["Control+z"] * 4 + ["Control+Shift+z"] * 4:
        page.keyboard.press(shortcut)
        values.add(page.locator("#answer").input_value())
    assert values == {""}
    send_answers(page, "cake")
    wait_for_text(page, "CAKE")


def test_double_tap_on_scroll_sign_is_one_action(harness):
    send_answers(page := harness.start_server().open_page(profile=PHONE), "7", "2")
    page.set_viewport_size({"width": 360, "height": 480})
    screen = page.locator("#screen.overflow-below")
    screen.evaluate("screen => screen.scrollTop = screen.scrollHeight - screen.clientHeight - 40")
    box = screen.bounding_box()
    click_at(page, (box["x"] + 80, box["y"] + box["height"] - 10), 0, 300)
    assert page.locator("#screen.overflow-below").count() == 0
    expect(page.locator("#choices")).to_contain_text("Vegetables", timeout=1)


@pytest.mark.parametrize(("interval", "expected"), [(500, "Tap /giveup again"), (600, "You gave up")])
def test_double_click_interval(harness, interval, expected):
    send_answers(page := harness.start_server().open_page(), "1", "Ann", "1")
    click_at(page, get_center(page.get_by_role("button", name="/giveup")), 0, interval)
    expect(page.locator("main")).to_contain_text(expected)


def test_every_tap_on_more_counts(harness):
    send_answers(page := harness.start_server().open_page(profile=PHONE), "1", "Ann", "2")
    click_at(page, get_center(page.get_by_role("button", name="More words")), 0, 100, 200, 300)
    expect(page.locator(".words")).to_contain_text("page 4 of")


def test_half_typed_guess_survives_taps(harness):
    send_answers(page := harness.start_server("those").open_page(), "1", "Ann", "3", "1", "", "geese")
    page.keyboard.type("th")
    page.locator(".clues button").first.click()
    expect(page.locator(".clues button").first).to_have_attribute("data-mark", "out")
    page.get_by_role("button", name="/giveup").click()
    expect(page.locator("#answer")).to_have_value("th")
    page.get_by_role("button", name="/menu").click()
    expect(page.locator("#answer")).to_have_value("")


def test_word_list_draft_is_kept_until_used(harness):
    send_answers(page := harness.start_server().open_page(), "1", "Ann", "5", "My words")
    textarea = page.locator("textarea")
    send_answers(page, "123, 456")
    expect(textarea).to_have_value("123, 456")
    textarea.fill("1\n2")
    page.get_by_role("button", name="Use these words").click()
    expect(page.locator("#notice")).to_contain_text("Cannot use")
    expect(textarea).to_have_value("1\n2")

    textarea.fill("cat\nlio")
    harness.restart_server()
    page.keyboard.type("n")
    page.get_by_role("button", name="Use these words").click()
    expect(page.locator("#prompt")).to_contain_text("Which game?")
    send_answers(page, "/again")
    expect(textarea).to_have_value("cat\nlion")

    send_answers(page, "", "Hangman", "New words")
    send_answers(page, "My words")
    expect(textarea).to_have_value("")


def test_letter_keys_are_one_tab_stop(harness, data_directory):
    send_answers(page := harness.start_server("молоко\nсобака").open_page(profile=PHONE), "1", "Ann", "1")
    page.keyboard.press("Shift+Tab")
    values = []
    for key in ("Home", "ArrowRight", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowLeft", "Home", "ArrowRight"):
        page.keyboard.press(key)
        values.append(get_focused_value(page))
    assert values[2] in "ФЫВ"
    assert [*values[:2], *values[3:]] == [*"ЙЦЦЙЮЙЦ"]
    page.keyboard.press("Enter")
    expect(page.locator(".letters .hit, .letters .miss")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#answer")).to_be_focused()
    assert query_database(data_directory, "SELECT guesses FROM rounds") == [("ц",)]


def test_accent_key_is_reached_by_keyboard(harness):
    send_answers(page := harness.start_server("año\nallí").open_page(), "1", "Ann", "4", "")
    page.keyboard.type("a")
    page.keyboard.press("Shift+Tab")
    for _ in range(40):
        if get_focused_value(page) != "ñ":
            page.keyboard.press("ArrowRight")
    page.keyboard.type(" o")
    expect(page.locator("#answer")).to_have_value("año")


def test_names_do_not_move_under_pointer(harness):
    host = open_room(harness)
    join_room(harness, host, "Ann"), join_room(harness, host, "Bob")
    names = host.locator(".roster button")
    expect(names).to_have_text(["Ann", "Bob"])
    names.first.hover()
    join_room(harness, host, "Cy3", "cat")
    expect(names).to_have_text(["Ann", "Bob", "Cy3"])
    expect(host.locator(".roster li").last).to_have_attribute("data-rank", "1")
    host.mouse.move(5, 5)
    expect(names).to_have_text(["Cy3", "Ann", "Bob"])


def test_room_link_opens_host_screen_for_host(harness):
    host = open_room(harness)
    (tab := host.context.new_page()).goto(get_room_link(host))
    expect(tab.locator("#inline-choices")).to_contain_text("Stop joins")


def test_double_click_on_name_is_one_action(harness):
    host = open_room(harness)
    for index in range(4):
        join_room(harness, host, f"Pupil{index}")
    expect(host.locator(".roster li")).to_have_count(4)
    click_at(host, get_center(host.locator(".roster button").last), 0, 430)
    expect(host.locator("#choices")).to_contain_text("With their results")


@pytest.mark.parametrize("device", DEVICE_PROFILES)
def test_wide_name_is_not_truncated(harness, device):
    host = open_room(harness, DEVICE_PROFILES[device])
    join_room(harness, host, JAPANESE_NAME, "cat")
    wait_for_text(host, "1/1")
    name = host.locator(".roster button")
    for roster_class in ("single-column", "multi-column"):
        host.locator(".roster").evaluate("(roster, name) => roster.className = `roster ${name}`", roster_class)
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
