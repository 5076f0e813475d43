"""The page in Chromium, on a network with latency and packet loss."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, send_answers
from tests.support.drivers import ServerProcess, query_database, wait_until
from tests.support.flows import HANGMAN


@pytest.fixture
def word_list_arguments(tmp_path):
    (tmp_path / "list.txt").write_text("noun\nunion")
    return "--words", tmp_path / "list.txt"


@pytest.fixture
def server(data_directory, word_list_arguments):
    with ServerProcess(data_directory, *word_list_arguments) as server:
        yield server


@pytest.fixture
def open_tab(chromium, proxy):
    """A function that opens another tab in one phone's browser."""

    def open_tab():
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto(proxy.url)
        expect(page.locator("#prompt")).not_to_have_text(">")
        return page

    errors = []
    with chromium.new_context(**PHONE) as context:
        yield open_tab
    assert errors == []


def expect_text(page, text, selector="main"):
    expect(page.locator(selector)).to_contain_text(text)


def tap_button(page, name, tap_count=1, interval_ms=150):
    box = page.get_by_role("button", name=name, exact=len(name) == 1).first.bounding_box()
    for _ in range(tap_count):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(interval_ms)


def wait_for_round_trips(page, proxy):
    """Wait for two round trips, so that an answer sent by mistake has had its effect."""
    page.wait_for_timeout(400 + 4000 * proxy.delay)


def get_saved_guesses(data_directory):
    return query_database(data_directory, "SELECT guesses FROM rounds ORDER BY rowid DESC")[0][0].split()


@pytest.mark.parametrize("delay", [0, 0.3])
def test_double_tap_is_one_action(open_tab, proxy, data_directory, delay):
    send_answers(page := open_tab(), "7")
    proxy.delay = delay
    tap_button(page, "Difficulty", 2, interval_ms=100), wait_for_round_trips(page, proxy)
    expect_text(page, "How hard?")
    send_answers(page, "", "1", "Ann")
    tap_button(page, "UFO", 2, interval_ms=100), wait_for_round_trips(page, proxy)
    expect_text(page, "Possible words")
    assert get_saved_guesses(data_directory) == []


def test_second_tap_on_winning_letter_does_not_answer_next_prompt(open_tab, proxy, data_directory):
    send_answers(page := open_tab(), *HANGMAN, "o", "u", "i")
    proxy.delay = 0.5
    tap_button(page, "N", 2, interval_ms=600), wait_for_round_trips(page, proxy)
    expect_text(page, "Play again?")


def test_fast_taps_and_typing_lose_no_input(open_tab, proxy, data_directory):
    proxy.delay = 0.1
    (page := open_tab()).keyboard.type("1\nAnn\n\nz\n")
    expect_text(page, "Misses: Z")
    tap_button(page, "Q", interval_ms=0), tap_button(page, "X", interval_ms=0), tap_button(page, "O", interval_ms=0)
    expect_text(page, "O is in the word")
    proxy.delay = 0
    submit_script = "answers => answers.forEach(text => { answer.value = text; form.requestSubmit(); })"
    page.evaluate(submit_script, [*"z" * 40, *"jv"])  # exceeds the server's burst limit
    expect_text(page, "Misses: Z Q X J V")


def test_result_is_shown_after_lost_reply_and_reload(open_tab, proxy, data_directory):
    send_answers(page := open_tab(), *HANGMAN, *"zqxjv")
    proxy.dropped_directions = {"down"}
    page.keyboard.type("k\n")
    wait_until(lambda: "k" in get_saved_guesses(data_directory))
    proxy.close_connections()
    expect_text(page, "The word was")
    page.reload()
    expect_text(page, "The word was")
    send_answers(page, "/menu")
    page.reload()
    expect_text(page, "Welcome back, Ann!")


@pytest.mark.parametrize("dropped_directions", [{"up", "down"}, {"down"}], ids=["answer lost", "reply lost"])
def test_outage_disables_taps_and_pending_answer_counts_once(open_tab, proxy, data_directory, dropped_directions):
    send_answers(page := open_tab(), *HANGMAN)
    proxy.dropped_directions = dropped_directions
    for letter in "ZQXJV":
        tap_button(page, letter, interval_ms=400)
    expect_text(page, "Answers are paused", "#connection-alert")
    expect_text(page, "Reconnecting…", "#status")
    proxy.close_connections()
    expect_text(page, "Misses: Z"), wait_for_round_trips(page, proxy)
    assert get_saved_guesses(data_directory) == ["z"]
    assert query_database(data_directory, "SELECT version FROM runs") == [(1,)]


def test_answer_retyped_during_outage_counts_once(open_tab, proxy, data_directory):
    send_answers(page := open_tab(), *HANGMAN)
    proxy.dropped_directions = {"up"}
    page.keyboard.type("z\n"), page.wait_for_timeout(1200), page.keyboard.type("z\n")
    proxy.close_connections()
    expect_text(page, "Misses: Z"), wait_for_round_trips(page, proxy)
    expect_text(page, "Wrong: Z", "#notice")


def test_answer_to_stale_prompt_is_reported_as_discarded(open_tab, proxy, server):
    send_answers(page := open_tab(), "5", "Ann", "", "5")  # only a new connection prompts for the name again
    proxy.dropped_directions = {"up"}
    page.keyboard.type("/name\n")
    page.wait_for_timeout(200)
    proxy.close_connections()
    expect_text(page, "did not count", "#notice")


def test_each_tab_resumes_its_own_game(open_tab, server, data_directory, word_list_arguments):
    send_answers(ann := open_tab(), *HANGMAN, "z")
    send_answers(bob := open_tab(), "/menu", "1", "Bob", "2", "q")
    send_answers(idle := open_tab(), "/menu")
    server.stop()
    expect_text(ann, "Reconnecting")
    with ServerProcess(data_directory, *word_list_arguments, port=server.port):
        for _ in range(2):
            expect_text(ann, "Ann, Normal", "#status"), expect_text(bob, "Bob, Normal", "#status")
            expect(idle.locator("#status")).to_have_text("Normal, list")
            for page in (ann, bob, idle):
                page.reload()


@pytest.mark.parametrize("earlier_answers", [(), ("jazz", "jazz", "cake", "cake", "y")], ids=["first", "rematch"])
def test_secret_input_survives_reconnect(open_tab, proxy, data_directory, earlier_answers):
    send_answers(page := open_tab(), "1", "Ann", "3", "2", "Bob", "4", *earlier_answers)
    page.keyboard.type("fr")
    proxy.close_connections()
    expect_text(page, "Reconnecting", "#status")
    expect(page.locator("#status")).not_to_have_text("Reconnecting…")
    page.keyboard.type("og")
    expect(page.locator("#answer")).to_have_css("-webkit-text-security", "disc")
    send_answers(page, "")
    expect_text(page, "locked")
    assert query_database(data_directory, "SELECT secret FROM rounds ORDER BY rowid DESC")[0] == ("frog",)


def test_secret_for_stale_prompt_stays_masked_and_unsent(open_tab, proxy, data_directory):
    send_answers(page := open_tab(), "1", "Ann", "3", "2", "Bob", "4", "jazz", "jazz")
    send_answers(open_tab(), "cake")
    page.keyboard.type("fr")
    proxy.close_connections()
    expect_text(page, "Guess", "#prompt")
    page.keyboard.type("og")
    expect(page.locator("#answer")).to_have_css("-webkit-text-security", "disc")
    send_answers(page, "")
    expect_text(page, "not used", "#notice")
    assert get_saved_guesses(data_directory) == []


def test_give_up_requires_second_tap(open_tab):
    send_answers(page := open_tab(), *HANGMAN)
    tap_button(page, "Give up", interval_ms=600)
    expect_text(page, "Tap Give up again", "#notice")
    tap_button(page, "Give up")
    expect_text(page, "You gave up")
