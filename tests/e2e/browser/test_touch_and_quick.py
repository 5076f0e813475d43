"""One-key guesses, the board of Word Challenge, and the controls of a touch screen, in Chromium."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, get_room_link, send_answers, tap_keys, wait_for_text
from tests.support.drivers import query_database

PASTE_SCRIPT = "text => navigator.clipboard.writeText(text)"


def get_guesses(harness):
    return query_database(harness.data_directory, "SELECT guesses FROM rounds")[0][0].split()


def compose_text(page, *stages):
    """Show each of `stages` as the text of an input method's composition, which is left unfinished."""
    devtools = page.context.new_cdp_session(page)
    for text in stages:
        devtools.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})


def paste_text(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate(PASTE_SCRIPT, text)
    page.keyboard.press("Control+v")


def is_line_shown(page):
    return page.locator("form").bounding_box()["height"] > 1


def test_one_key_is_a_guess_and_space_opens_the_line(harness):
    send_answers(page := harness.start_server("planet").open_page(), "1", "Ann", "1")
    page.keyboard.type("p")
    expect(page.locator("#answer")).to_have_value("p")
    send_answers(page, "", "/quick")
    page.keyboard.type("Lz")
    wait_for_text(page, "Misses: Z")
    page.keyboard.type(" ")
    page.keyboard.press("Backspace")
    page.keyboard.type("a")
    expect(page.locator(".word")).to_have_text("PLA___")
    send_answers(page, " plates")
    page.keyboard.down("q"), page.keyboard.down("q"), page.keyboard.up("q")
    expect(page.locator("#notice")).to_contain_text("Q is not in the word")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    send_answers(page, " planet")
    for expected in "", "n":  # the first is too soon after the round to be meant for its result
        page.keyboard.type("n")
        expect(page.locator("#answer")).to_have_value(expected)
        page.clock.run_for(500)
    assert get_guesses(harness) == [*"plza", "plates", "q", "planet"]


def test_composed_letters_are_guesses_and_pastes_are_not(harness):
    send_answers(page := harness.start_server("camión\nañadió").open_page(), "1", "Ann", "1", "/quick")
    compose_text(page, "a")  # as on Android
    expect(page.locator("#notice")).to_contain_text("A is in the word")
    compose_text(page, "´")
    expect(page.locator("#answer")).to_have_value("´")
    page.keyboard.insert_text("ó")
    expect(page.locator("#notice")).to_contain_text("O is in the word")
    for text, expected in ("z", "z"), ("zq", "zq"), ("z\nq\nx\n", "z q x"):
        paste_text(page, text)
        expect(page.locator("#answer")).to_have_value(expected)
        for _ in expected:
            page.keyboard.press("Backspace")
    page.keyboard.type("i")
    expect(page.locator("#notice")).to_contain_text("I is in the word")
    assert get_guesses(harness) == [*"aoi"]


def test_board_by_taps(harness):
    send_answers(page := harness.start_server("those").open_page(profile=PHONE), "1", "Ann", "3", "1", "")
    next_row = page.locator(".next-row b")
    page.get_by_role("button", name="Give up").click()  # not confirmed, so the next taps must cancel it
    expect(page.locator("#notice")).to_have_text("Tap Give up again if you are sure.")
    tap_keys(page, *"GEESQX")
    expect(next_row).to_have_text("GEESQ")
    tap_keys(page, "Enter")
    expect(page.locator("#notice")).to_contain_text("not in the dictionary")
    tap_keys(page, "Erase", "E", "Enter")
    expect(page.locator(".clues li").first).to_have_text("GEESE 2 matching 2 in place")
    assert (page.locator(".pegs .placed").count(), page.locator(".pegs .matching").count()) == (2, 0)
    tap_keys(page, "T")
    last_letter = page.locator(".clues button").nth(4)
    for mark in ("out", "in", "in place"):
        last_letter.click()
        expect(last_letter).to_have_attribute("data-mark", mark)
    expect(next_row).to_have_text("T")
    expect(page.locator(".next-row u").last).to_have_attribute("data-ghost", "E")
    wait_for_text(page, "Guesses left: 14")
    assert (is_line_shown(page), page.locator("#answer").get_attribute("inputmode")) == (False, "none")


def test_typed_letters_fill_the_board_and_commands_do_not(harness):
    send_answers(page := harness.start_server("those").open_page(), "1", "Ann", "3", "1", "")
    for text, expected_row, line_opacity in ("sho", "SHO", "0"), ("/menu", "", "1"), ("shouts", "SHOUT", "1"):
        page.locator("#answer").fill(text)
        expect(page.locator(".next-row b")).to_have_text(expected_row)
        expect(page.locator("#answer")).to_have_css("opacity", line_opacity)
    page.locator("#answer").fill("")
    send_answers(page, "shout", "-u +h")
    assert (page.locator(".pegs .placed").count(), page.locator(".pegs .matching").count()) == (2, 2)
    wait_for_text(page, "4 matching")


def test_touch_screen_shows_line_only_for_typing(harness):
    send_answers(host := harness.start_server().open_page(), "1", "Host", "5", "My words", "cat", "", "Hangman")
    page = harness.open_page(profile=PHONE)
    assert not is_line_shown(page)
    page.get_by_role("button", name="Type", exact=True).click()
    assert (is_line_shown(page), page.locator("#answer").get_attribute("inputmode")) == (True, "text")
    send_answers(page, get_room_link(host).rpartition("/")[2])
    assert is_line_shown(page)
    send_answers(page, "Ann")
    assert not is_line_shown(page)
    assert "/" not in page.locator("nav").inner_text()
    page.get_by_role("button", name="Whole word").click()
    tap_keys(page, *"CAT")
    expect(page.locator("#answer")).to_have_value("CAT")
    page.get_by_role("button", name="Send").click()
    wait_for_text(page, "You found the word")
    assert (get_guesses(harness), is_line_shown(page)) == (["cat"], False)
