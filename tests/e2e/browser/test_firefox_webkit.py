"""A game and a room in Firefox and WebKit. `test_gameplay.py` and `test_rooms.py` cover the same in Chromium."""

from contextlib import ExitStack
from itertools import count

import pytest

from tests.support import selenium_browsers
from tests.support.drivers import get_latest_secret
from tests.support.logs import list_logged_errors
from tests.support.rooms import ROOM_WORD_LIST, WORD_BY_LENGTH

# The warning comes from Selenium's own WebKit driver.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture
def server(server):
    yield server
    assert list_logged_errors(server) == []


@pytest.fixture(params=[selenium_browsers.launch_firefox, selenium_browsers.launch_webkit], ids=["Firefox", "WebKit"])
def open_browser(request, tmp_path):
    """A function that opens a URL in a new browser with separate cookies."""
    browser_indexes = count()
    with ExitStack() as stack:

        def open_browser(url):
            browser = stack.enter_context(request.param(tmp_path / f"browser {next(browser_indexes)}"))
            browser.open(url)
            return browser

        yield open_browser


def test_hangman_game(open_browser, server, data_directory):
    ann = open_browser(server.url)
    ann.tap("#choices button[value='1']")
    ann.wait_for_text("What is your name?")
    ann.send_answers("Zoë", "")
    secret = get_latest_secret(data_directory).upper()
    miss = next(letter for letter in "ZQXJVK" if letter not in secret)
    ann.send_answers(secret[0])
    ann.wait_for_text(f"Right! {secret[0]} is in the word")
    ann.reload()
    ann.wait_for_text("Welcome back")
    ann.tap(f"#keyboard button[value='{miss}' i]")
    ann.wait_for_text(f"Wrong: {miss} is not in the word.")
    ann.send_answers(secret)
    ann.wait_for_text("You found the word.")
    ann.tap("#inline-choices button[value='N']")
    ann.wait_for_text("Top 5")
    ann.wait_for_text("Zoë10", within="tr")


def test_room(open_browser, server, tmp_path):
    (tmp_path / "week 3.csv").write_text(ROOM_WORD_LIST)
    host = open_browser(server.url)
    host.send_answers("1", "Teacher", "5", "2")
    host.find_element("input[type=file]").send_keys(str(tmp_path / "week 3.csv"))
    host.wait_for_text("lion - It roars.")
    host.send_answers("")
    host.wait_for_text("Waiting for players")

    ann = open_browser(host.get_text(".invitation pre"))
    ann.send_answers("Ann")
    for done_count in range(3):
        host.wait_for_text(f"Ann{done_count}/3{10 * done_count}", within=".roster li")
        ann.send_answers("z")
        ann.reload()
        ann.wait_for_text("Misses: Z")
        ann.wait_for_text(f"{done_count + 1} of 3", within="#title")
        ann.send_answers(WORD_BY_LENGTH[len(ann.get_texts(".word b"))], "")
    ann.wait_for_text("You found 3 of 3 words, for 30 points.")
    host.wait_for_text("Ann3/330", within=".roster li")

    host.reload()
    host.wait_for_text("Ann3/330", within=".roster li")
    host.send_answers("Results", "Ann")
    host.wait_for_text("tiger: right after misses. Guesses: z, tiger")
