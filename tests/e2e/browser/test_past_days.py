"""The personal menu, the calendar and the day's card, by taps on a phone."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser import PHONE, BrowserHarness, send_answers, wait_for_text
from tests.support.daily import finish_daily_round, get_daily_word, open_session
from tests.support.drivers import create_app_context


def tap_button(page, answer):
    """A click event has no coordinates, so two in a row are not taken for a double tap."""
    expect(button := page.locator(f'button[value="{answer}"]')).to_be_in_viewport(ratio=1)
    button.dispatch_event("click")


def test_missed_day_is_played_and_compared(chromium, data_directory, database):
    day = datetime.now(UTC).date().replace(day=1) - timedelta(1)
    finish_daily_round(open_session(create_app_context(database), day, "Bob"), "hangman", day, won=False)
    with ExitStack() as stack:
        harness = BrowserHarness(chromium, data_directory, stack).start_server()
        page = harness.open_page(profile={**PHONE, "timezone_id": "UTC"})
        send_answers(page, "1", "Ann", "/menu")
        wait_for_text(page, "Welcome back, Ann!")
        for answer, text in (("P", "Past days"), ("/prev", f"{day:%b %Y}"), (day.day, "One attempt at each word")):
            tap_button(page, answer)
            wait_for_text(page, text)
            page.reload()
            wait_for_text(page, text)
        send_answers(page, "1", get_daily_word("hangman", day), "/menu", "p", str(day))
        wait_for_text(page, "you beat the other player")
        expect(page.locator(".copyable-text")).to_contain_text("(played late)")
        assert harness.page_errors == []
