"""A pupil whose PIN is rate-limited, in Chromium."""

import csv
import io

from playwright.sync_api import expect

from tests.support.browser import PHONE, get_room_link, send_answers


def test_limited_pupil_taps_long_pin_and_projector_warns(harness):
    teacher = harness.start_server().open_page()
    send_answers(teacher, "1", "Teacher", "Play Together", "My words", "cat, dog", "Hangman")
    send_answers(teacher, "Pupils", "Add pupils", "Jo", "y", "Back")
    link = get_room_link(teacher)
    [pupil] = csv.DictReader(io.StringIO(teacher.request.get(f"{link}/roster.csv").text()))
    tablet = harness.open_page(link, PHONE)
    tablet.get_by_role("button", name="Jo").tap()
    expect(tablet.locator("main")).to_contain_text("Hello, Jo!")
    tablet.locator("#answer").focus()
    send_answers(tablet, *["000000"] * 5, pupil["pin"])
    expect(tablet.locator("#notice")).to_contain_text("Type the long PIN")
    expect(teacher.locator("#notice")).to_have_text("Too many wrong PINs were tried. Pupils says whose.")
    for key in (*pupil["long_pin"].replace(" ", ""), "Enter"):
        tablet.locator("#keyboard").get_by_role("button", name=key).tap()
    expect(tablet.locator("#status")).to_contain_text("Jo,")
