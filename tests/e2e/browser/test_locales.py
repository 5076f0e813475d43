"""The page in other locales: choosing one, and the fit of German, whose text is the longest, on a narrow phone."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, BrowserHarness, get_room_link, send_answers, wait_for_text
from tests.support.drivers import ServerProcess
from tests.support.flows import HANGMAN
from tests.support.page_screens import InterceptedWindow
from tests.support.screen_fit import draw_80x24, record_translated_screens
from tools.messages.catalogs import TRANSLATED_LOCALES
from wordarcade.i18n import use_locale

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
# Returns the text that overflows its box or the viewport, or has a line break inside a word.
LIST_TOO_WIDE_SCRIPT = """() => [...document.querySelectorAll("html, main *")].filter(element => {
    const box = element.getBoundingClientRect();
    const texts = [...element.childNodes].filter(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!texts.length && !element.matches("html, #screen")) return false;
    const mayOverflow = element.closest(".results-matrix, .scene, #live, #status, #live-values, pre, thead");
    if (box.width <= 1 || mayOverflow) return false;
    const isClipped = element.clientWidth && element.scrollWidth > element.clientWidth + 1;
    const splitsWord = texts.some(node =>
        [...node.data.matchAll(/\\p{L}+/gu)].some(match => {
            const range = new Range();
            range.setStart(node, match.index);
            range.setEnd(node, match.index + match[0].length);
            return new Set([...range.getClientRects()].map(rect => Math.round(rect.top))).size > 1;
        }));
    return isClipped || splitsWord || box.right > innerWidth + 1;
}).map(element => element.textContent.slice(0, 80))"""
GAME_SELECTOR = (
    ".word b, .labeled-value, #page > p:not(:empty):not(.quiet), #notice p:not(:empty), .words h2, "
    "#page > .list li:last-child, .letters button"
)
CONTROLS_SELECTOR = "nav button:visible, #inline-choices button"


@pytest.fixture
def browser(chromium, data_directory):
    with ExitStack() as stack:
        yield (harness := BrowserHarness(chromium, data_directory, stack).start_server())
    assert harness.page_errors == []


@pytest.fixture(scope="module")
def english_screens(tmp_path_factory):
    return record_translated_screens(tmp_path_factory.mktemp("english"), "en")


def tap(page, name):
    page.get_by_role("button", name=name).click()


def test_page_follows_browser_until_a_locale_is_chosen(browser):
    page = browser.open_page(profile=PHONE | {"locale": "de-AT"})
    wait_for_text(page, "Spiel starten")
    expect(page.locator("#screen")).to_have_attribute("aria-label", "Anzeige")
    for name in "Optionen", "English", "English":
        tap(page, name)
    expect(page.locator("#screen")).to_have_attribute("aria-label", "Screen")
    expect(page.locator("main")).to_contain_text("Start Game")
    assert page.url == f"{browser.server.url}/"
    (tab := page.context.new_page()).goto(f"{browser.server.url}/scores")
    expect(tab.locator("html")).to_have_attribute("lang", "en")


def test_link_sets_locale_of_one_player_in_a_room(browser):
    host = browser.open_page(f"{browser.server.url}/?locale=de")
    send_answers(host, "1", "Ida", "5", "2", "zebra", "", "1")
    wait_for_text(host, "Ergebnisse")
    link = get_room_link(host)
    assert "locale" not in host.url + link
    wait_for_text(browser.open_page(link, DESKTOP | {"locale": "it"}), "What is your name?")
    host.reload()
    wait_for_text(host, "Ergebnisse")


def test_scripts_and_requests_use_page_locale(browser):
    page = browser.open_page(f"{browser.server.url}/?locale=de")
    send_answers(page, *HANGMAN)
    page.get_by_role("button", name="/giveup").click()
    expect(page.locator("#notice")).to_contain_text("Sicher? Dann tippe noch mal")
    page.goto(f"{browser.server.url}/r/K7M2QX?locale=de#{'0' * 32}")
    expect(page.locator("#notice")).to_contain_text("Dieser Host-Link ist falsch")
    assert page.url == f"{browser.server.url}/"
    browser.server.stop()
    expect(page.get_by_role("alert")).to_have_text("Verbinde neu… Antworten sind pausiert.")


def list_misfits(window):
    """Return what does not fit on the current screen. A game must not need scrolling, nor any screen's controls."""
    is_game = window.page.locator(".word, .letters").count()
    clipped = window.list_clipped(f"{GAME_SELECTOR}, {CONTROLS_SELECTOR}" if is_game else CONTROLS_SELECTOR)
    return clipped + window.page.evaluate(LIST_TOO_WIDE_SCRIPT)


@pytest.mark.parametrize("locale", TRANSLATED_LOCALES)
def test_fullest_screens_fit_narrow_phone_and_80x24(chromium, english_screens, tmp_path, locale):
    screens, misfits = record_translated_screens(tmp_path, locale), {}
    assert [prompt.prompt_id.partition(":")[0] for prompt in screens.values()] == [
        prompt.prompt_id.partition(":")[0] for prompt in english_screens.values()
    ]
    english_faults = {name: draw_80x24(prompt)[1] for name, prompt in english_screens.items()}
    with ServerProcess(tmp_path / "home") as server, chromium.new_context(**NARROW_PHONE) as context:
        window = InterceptedWindow(context.new_page(), f"{server.url}/?locale={locale}", screens)
        with use_locale(locale):
            for name in window.iter_screens():
                if faults := [*list_misfits(window), *draw_80x24(screens[name])[1] - english_faults[name]]:
                    misfits[name] = faults
    assert not misfits, "\n".join(f"{name}: {faults}" for name, faults in misfits.items())
