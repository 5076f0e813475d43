"""Every kind of screen in small viewports. The flows run in this process, and the real page renders their prompts."""

from collections import Counter
from contextlib import ExitStack
from copy import replace

import pytest
from playwright.sync_api import expect

from tests.support.drivers import (
    ServerProcess,
)
from tests.support.page_screens import InterceptedWindow, record_all_screens
from wordarcade.ui import blocks as b
from wordarcade.ui.blocks import Text
from wordarcade.ui.boards import build_leaderboard_table

PORTRAIT, NARROW, LANDSCAPE, ZOOMED = SMALL_VIEWPORTS = (360, 560), (320, 568), (640, 360), (683, 325)
ABOVE_KEYBOARD, PHONE, TALL, DESKTOP, PROJECTOR = (360, 300), (360, 640), (390, 844), (1280, 720), (1920, 1080)


@pytest.fixture(scope="module")
def get_window(chromium, tmp_path_factory):
    """A function that returns the window of a size, which the tests of this module share."""
    directory, windows = tmp_path_factory.mktemp("screens"), {}
    screens = record_all_screens(directory)

    def get_window(size):
        if size not in windows:
            viewport, has_touch = {"width": size[0], "height": size[1]}, size not in (ZOOMED, DESKTOP, PROJECTOR)
            context = stack.enter_context(
                chromium.new_context(viewport=viewport, is_mobile=has_touch, has_touch=has_touch)
            )
            windows[size] = InterceptedWindow(context.new_page(), server.url, screens)
        windows[size].show("name")
        return windows[size]

    with ServerProcess(directory / "home") as server, ExitStack() as stack:
        yield get_window


def with_viewports(*sizes):
    return pytest.mark.parametrize("size", sizes, ids=lambda size: f"{size[0]}x{size[1]}")


SENTENCES_SELECTOR = "#page > p:not(:empty):not(.quiet), #notice p:not(:empty)"  # includes the hint and the result
CONTROLS_SELECTOR = "body:not(.line-hidden) #answer, body:not(.line-hidden) #send, nav button:visible"
ESSENTIALS_SELECTOR = f".word b, .labeled-value, {SENTENCES_SELECTOR}, .words h2, {CONTROLS_SELECTOR}"


@with_viewports(*SMALL_VIEWPORTS, DESKTOP)
def test_games_need_no_scrolling(get_window, size):
    window, games = get_window(size), []
    for name in window.iter_screens():
        if window.page.locator(".word, .letters").count():
            games.append(name)
            latest_clue = "#page > .list li:last-child"
            assert (name, window.list_clipped(f"{ESSENTIALS_SELECTOR}, {latest_clue}, .letters button")) == (name, [])
    assert len(games) == 34


@with_viewports(*SMALL_VIEWPORTS)
@pytest.mark.parametrize("name", ["challenge hint", "room duel"])
def test_last_three_clues_are_visible(get_window, size, name):
    (window := get_window(size)).show(name)
    assert window.list_clipped(".clues li:nth-last-child(-n + 3)") == []


@with_viewports(*SMALL_VIEWPORTS)
@pytest.mark.parametrize("name", ["ufo hint", "race", "evil"])
def test_page_of_possible_words_is_visible(get_window, size, name):
    (window := get_window(size)).show(name)
    assert window.list_clipped(".words p") == []


@with_viewports(PORTRAIT, NARROW, LANDSCAPE)
def test_ufo_picture_is_visible(get_window, size):
    (window := get_window(size)).show("ufo")
    window.show("ufo hint")
    assert window.get_boxes(".scene > :first-child")[0]["height"] > 60


@with_viewports(ABOVE_KEYBOARD)
@pytest.mark.parametrize("name", ["hangman hint", "ufo words", "duel", "practice"])
def test_essentials_are_visible_above_keyboard(get_window, size, name):
    (window := get_window(size)).show(name)
    assert window.list_clipped(f"{ESSENTIALS_SELECTOR}, .clues li:last-child") == []


def test_clues_replace_evil_reminder_above_keyboard(get_window):
    (window := get_window(ABOVE_KEYBOARD)).show("evil clues")
    assert window.list_clipped(".clues li") == []


@with_viewports(*SMALL_VIEWPORTS)
def test_no_horizontal_overflow_and_44px_tap_targets(get_window, size):
    window = get_window(size)
    for name in window.iter_screens():
        too_wide = window.page.locator("html, #screen, .list:not(.results-matrix), .clues b, .word b").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
        )
        assert (name, too_wide) == (name, [])
        tap_targets = "#send, nav button, ul button, .copy, .roster button, .upload button, .upload label, #page a"
        assert (name, window.measure_min_size(tap_targets)) == (name, 44)


@with_viewports(PORTRAIT, LANDSCAPE, ZOOMED)
def test_hangman_fits_picture_and_keys_44px_high(get_window, size):
    (window := get_window(size)).show("hangman hint")
    assert min(box["height"] for box in window.get_boxes(".letters button")) >= 44
    assert window.measure_min_size(".letters button") >= 30  # ten keys share a row
    assert window.get_boxes(".scene > :first-child")[0]["height"] > 60


@with_viewports(PORTRAIT, LANDSCAPE, ZOOMED)
def test_clue_letters_shrink_only_when_needed(get_window, size):
    window, heights = get_window(size), []
    for name in ("few clues", "challenge clues", "few clues"):
        window.show(name)
        heights.append(round(window.get_boxes(".clues button")[0]["height"]))
    assert heights == [42, 32, 42]


@pytest.mark.parametrize("name", ["challenge clues", "challenge hint", "room duel"])
def test_phone_shows_seven_guesses_and_next_row(get_window, name):
    (window := get_window(PHONE)).show(name)
    assert window.list_clipped(".clues li:nth-last-child(-n + 8), .letters button") == []


def test_projector_gets_huge_picture_and_large_tiles(get_window):
    sizes = []
    for size in (DESKTOP, PROJECTOR):
        (window := get_window(size)).show("ufo hint")
        sizes.append([window.get_boxes(selector)[0]["height"] for selector in (".picture .huge", ".word b")])
    assert all(large > 1.4 * small for small, large in zip(*sizes, strict=True))


@with_viewports(*SMALL_VIEWPORTS, DESKTOP)
@pytest.mark.parametrize(
    "screen_names",
    [
        ("hangman", "hangman miss", "hangman hint"),
        ("ufo", "ufo words"),
        ("challenge", "challenge clues"),
        ("room duel begun", "room duel"),
    ],
)
def test_keys_do_not_move_between_guesses(get_window, size, screen_names):
    window, positions = get_window(size), []
    for name in screen_names:
        window.show(name)
        positions.append(window.get_boxes(".letters button"))
    assert positions == [positions[0]] * len(screen_names)


@with_viewports(PORTRAIT, ZOOMED)
@pytest.mark.parametrize(
    ("name", "last_selector"),
    [("categories", "li"), ("rules", "#page > *"), ("overview", ".roster li"), ("results", "tbody th")],
)
def test_overflow_has_indicator_and_scrolls_by_keys(get_window, size, name, last_selector):
    (window := get_window(size)).show(name)
    assert "scroll" in window.page.locator(".overflow-below").evaluate("e => getComputedStyle(e, '::after').content")
    assert window.list_clipped(f"{last_selector} >> nth=-1") != []
    for _ in range(20):
        window.page.keyboard.press("PageDown")
    expect(window.page.locator(".overflow-below")).to_have_count(0)
    assert window.list_clipped(f"{last_selector} >> nth=-1") == []


@pytest.mark.parametrize("input_method", ["taps", "keys"])
def test_wide_results_have_indicator_and_scroll_horizontally(get_window, input_method):
    (window := get_window(NARROW)).show("results")
    assert "▸" in window.page.locator(".results-matrix").evaluate("e => getComputedStyle(e, '::after').content")
    [grid] = window.get_boxes(".results-matrix")
    if input_method == "taps":
        for fraction in (0.6, 0.9):  # far enough apart not to be a double tap
            window.page.touchscreen.tap(grid["width"] * fraction, grid["bottom"] - 8)
    else:
        for _ in range(3):
            window.page.keyboard.press("ArrowRight")
    assert window.list_clipped("table:first-child thead th >> nth=-1") == []


@with_viewports(PORTRAIT, LANDSCAPE)
def test_earlier_clues_have_indicator_and_scroll_by_taps(get_window, size):
    (window := get_window(size)).show("challenge clues")
    assert "earlier" in window.page.locator(".notebook").evaluate("e => getComputedStyle(e, '::before').content")
    [clues] = window.get_boxes(".notebook")
    before = window.list_clipped(".clues li")
    window.page.touchscreen.tap(clues["x"] + clues["width"] / 2, clues["top"] + 8)
    assert before[-1] not in window.list_clipped(".clues li")


def test_first_mark_does_not_move_clues(get_window):
    (window := get_window(DESKTOP)).show("hint unmarked")
    before = window.get_boxes(".notebook")
    window.show("challenge hint")
    assert window.get_boxes(".notebook") == before


@with_viewports(*SMALL_VIEWPORTS)
@pytest.mark.parametrize("name", ["standings", "send back"])
def test_race_end_shows_own_row_and_choices(get_window, size, name):
    (window := get_window(size)).show(name)
    assert window.list_clipped(f"{SENTENCES_SELECTOR}, .leaderboard tbody tr, ul button") == []


def test_scroll_indicator_does_not_cover_standings_choices(get_window):
    (window := get_window((568, 260))).show("standings")
    expect(window.page.locator("#screen.overflow-below")).to_have_count(1)
    [button] = window.get_boxes("ul button")
    element_at_bottom = f"document.elementFromPoint({button['x'] + 20}, {button['bottom'] - 8})"
    assert window.page.evaluate(f"Boolean({element_at_bottom}.closest('button'))")


@with_viewports(*SMALL_VIEWPORTS)
def test_list_preview_keeps_games_visible(get_window, size):
    (window := get_window(size)).show("list")
    assert window.list_clipped("ul button") == []


def test_narrow_viewport_fits_warning_and_secret_input(get_window):
    (window := get_window(NARROW)).show("guesses")
    assert window.page.locator("#status").evaluate("e => e.scrollWidth <= e.clientWidth")
    window.show("swap")
    assert window.get_boxes("#answer")[0]["width"] >= 80


def test_full_highscores_fit_phone(get_window):
    rows = [(rank, "Wilhelmina", 100) for rank in range(1, 7)]
    boards = b.Row([[build_leaderboard_table("Hangman", rows)]] * 3)
    prompt = (window := get_window((360, 640))).screens["highscores"]
    window.show_prompt(replace(prompt, page=replace(prompt.page, blocks=[*prompt.page.blocks[:-1], boards])))
    assert window.list_clipped(".leaderboard tbody tr") == []


def test_only_entries_have_hanging_indent(get_window):
    (window := get_window(NARROW)).show("guesses")
    expect(window.page.locator("#page > p").first).not_to_have_css("text-indent", "0px", timeout=500)
    window.show("rules")
    expect(window.page.locator("#page > p").first).to_have_css("text-indent", "0px")


@with_viewports(TALL, ZOOMED)
def test_board_keys_have_keyboard_layout(get_window, size):
    (window := get_window(size)).show("challenge hint")
    rows = Counter(box["top"] for box in window.get_boxes(".letters button"))
    assert list(rows.values()) == [10, 9, 9]


def test_keys_reappear_after_long_notice(get_window):
    (window := get_window(PORTRAIT)).show_prompt(window.screens["hangman"].with_notice(Text("Guess a letter " * 50)))
    assert window.list_clipped(".letters") != []
    window.show("hangman")
    assert window.list_clipped(".letters") == []


def test_tap_on_scroll_indicator_only_scrolls(get_window):
    (window := get_window(PORTRAIT)).show("categories")
    [screen] = window.get_boxes("#screen")
    window.page.touchscreen.tap(screen["width"] / 4, screen["bottom"] - 8)
    assert window.list_clipped("li >> nth=0") != []


@with_viewports(PORTRAIT, ZOOMED)
def test_marking_letter_preserves_scroll_position(get_window, size):
    (window := get_window(size)).show("challenge clues")
    assert window.list_clipped(".clues li >> nth=0") != []
    for _ in range(20):
        window.page.keyboard.press("ArrowUp")
    window.show("challenge marks")
    assert window.list_clipped(".clues li >> nth=0") == []


def test_rejected_answer_preserves_scroll_position(get_window):
    (window := get_window(PORTRAIT)).show("categories")
    window.page.keyboard.press("PageDown")
    window.show("categories")
    assert window.list_clipped("li >> nth=0") != []
    window.show("rules")
    assert window.list_clipped("h2 >> nth=0") == []


@pytest.mark.parametrize("name", ["hangman lost", "ufo won", "challenge lost"])
def test_revealed_letters_are_centered(get_window, name):
    (window := get_window(LANDSCAPE)).show(name)
    center_offsets_script = """all => all.map(tile => {
        const letter = new Range();
        letter.selectNodeContents(tile);
        const [inner, outer] = [letter.getBoundingClientRect(), tile.getBoundingClientRect()];
        return Math.abs(inner.left + inner.right - outer.left - outer.right) / 2;
    })"""
    assert max(window.page.locator(".word b").evaluate_all(center_offsets_script)) < 1
