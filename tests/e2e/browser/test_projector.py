"""`/scores` in Chromium."""

from contextlib import closing
from itertools import product

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, list_accessibility_violations
from tests.support.runs import finish_run
from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.runs import Board, RunScore
from wordarcade.games import get_scored_games
from wordarcade.sheets.cache import SheetCache
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store
from wordarcade.storage.timestamps import format_utc_timestamp

FITS_SCREEN_SCRIPT = """() => [...document.querySelectorAll("html, header, .period, td")].every(
    (element) => element.scrollWidth <= element.clientWidth && element.scrollHeight <= element.clientHeight + 2)"""


def open_scores(harness, **profile):
    """Open the page with its timers under the test's control."""
    page = harness.stack.enter_context(harness.chromium.new_context(**profile)).new_page()
    page.on("pageerror", harness.page_errors.append)
    page.clock.install()
    page.goto(f"{harness.server.url}/scores")
    return page


def fill_boards(database):
    boards = [Board(*key).key for key in product(get_scored_games(), DIFFICULTIES)]
    scores = [
        RunScore(f"{board}{number}", board, f"Wolfgang{number}", 9990 - number, format_utc_timestamp())
        for board, number in product(boards, range(10, 16))
    ]
    SheetCache(database).merge("tab", scores)


def test_full_boards_fit_projector_and_phone(harness, database):
    fill_boards(database)
    harness.start_server()
    for width, height in [(1280, 720), (1920, 1080), (1024, 768)]:
        page = open_scores(harness, viewport={"width": width, "height": height})
        expect(page.locator("section:visible")).to_have_count(1)
        assert page.evaluate(FITS_SCREEN_SCRIPT)
        assert page.locator("td").first.bounding_box()["height"] >= height / 32
    page.clock.fast_forward(12_000)
    expect(page.locator("section:visible h1")).to_contain_text("Easy")
    assert list_accessibility_violations(page) == []
    phone = open_scores(harness, **PHONE)
    expect(phone.locator("section:visible")).to_have_count(len(DIFFICULTIES))
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_page_updates_in_place_through_outage(harness, data_directory):
    page = open_scores(harness.start_server(), **DESKTOP)
    (link := page.get_by_text("Play the game")).focus()
    harness.server.process.kill()
    page.clock.fast_forward(3000)
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    expect(page.locator("table")).to_have_count(9)
    with closing(SQLite(data_directory / "word-arcade.db")) as database:
        finish_run(Store(database), "Ann", 10)
    harness.start_server(port=harness.server.port)
    expect(page.locator("tr.is-new", has_text="Ann")).to_have_count(3)
    expect(page.locator("#scores-alert")).to_be_empty()
    expect(link).to_be_focused()
