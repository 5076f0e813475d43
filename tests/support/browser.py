"""Playwright helpers for the page in Chromium."""

import re
import zlib

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.drivers import ServerProcess

DESKTOP = {"viewport": {"width": 1280, "height": 720}, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 360, "height": 640}, "color_scheme": "light", "is_mobile": True, "has_touch": True}
DEVICE_PROFILES = {"desktop": DESKTOP, "phone": PHONE}
LIST_VIOLATIONS_SCRIPT = """async () => {
    for (const animation of document.getAnimations()) animation.cancel();  // a fading tile has too little contrast
    const {violations} = await axe.run({resultTypes: ["violations"]});
    return violations.map(violation => [violation.id, violation.nodes[0].html]);
}"""


class BrowserHarness:
    """A restartable server, and any number of pages with separate cookies. `stack` closes them all."""

    def __init__(self, chromium, data_directory, stack):
        self.chromium, self.data_directory, self.stack = chromium, data_directory, stack
        self.page_errors = []
        self.frames_by_page = {}  # every WebSocket frame that each page has received

    def start_server(self, word_list="", port=0):
        """Start a server with `word_list` as the text of its list, or with the built-in words. Return `self`."""
        (path := self.data_directory.parent / "list.txt").write_text(word_list, "utf-8")
        arguments = ["--words", path] if word_list else []
        self.server = self.stack.enter_context(ServerProcess(self.data_directory, *arguments, port=port))
        return self

    def open_page(self, url=None, profile=DESKTOP):
        """Open `url`, or the server's root, in a new context, and wait for the first prompt."""
        page = self.stack.enter_context(self.chromium.new_context(**profile)).new_page()
        page.on("pageerror", self.page_errors.append)
        frames = self.frames_by_page[page] = []
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(inflate_frame(frame)))
        )
        page.goto(url or self.server.url)
        expect(page.locator("#prompt")).not_to_have_text(">")
        return page

    def restart_server(self):
        """Kill the server, start one with the built-in words on its port, and wait until every page has reconnected."""
        self.server.process.kill()
        for page in self.frames_by_page:
            expect(page.locator("#status")).to_have_text("Reconnecting…")
        self.start_server(port=self.server.port)
        for page in self.frames_by_page:
            expect(page.locator("#status")).not_to_have_text("Reconnecting…")


def inflate_frame(frame):
    return frame if isinstance(frame, str) else zlib.decompress(frame).decode()


def get_room_link(page):
    return page.locator(".invitation pre").text_content()


def send_answers(page, *answers):
    """Type each answer, and wait for its reply, which always rewrites the live region."""
    for answer in answers:
        page.evaluate("document.getElementById('live').textContent = 'waiting'")
        page.keyboard.type(answer)
        page.keyboard.press("Enter")
        expect(page.locator("#live")).not_to_have_text("waiting")


def list_accessibility_violations(page):
    """Return the rule id and the first element of each axe-core violation.

    Compiling axe-core and serializing its full report each cost more than the checks do. So it is injected once for
    each document, and the report is reduced in the page.
    """
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(LIST_VIOLATIONS_SCRIPT)


def wait_for_text(page, text):
    """Wait for `text`, then assert that the page is accessible, fits the viewport's width and has its input focused."""
    expect(page.locator("main")).to_contain_text(text)
    assert list_accessibility_violations(page) == []
    assert page.evaluate("[...document.querySelectorAll('html, #screen')].every(e => e.scrollWidth <= e.clientWidth)")
    if page.locator("#answer").count():
        expect(page.locator("#answer")).to_be_focused()


def tap_keys(page, *names):
    for name in names:
        page.locator(".letters").get_by_role("button", name=re.compile(f"^{name}(,|$)")).click()


def switch_option(page, label):
    """Toggle a setting from the main menu, and return there."""
    send_answers(page, "7", label, "Done")
