"""Motion, sound, the countdown and the high-contrast theme, in Chromium."""

from copy import replace

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, get_room_link, send_answers, switch_option, wait_for_text
from tests.support.page_screens import InterceptedWindow
from wordarcade.server.messages import PageEncoder
from wordarcade.ui import blocks as b

# Records the class of each animated element with its end time, and the frequency of each note.
RECORD_EFFECTS_SCRIPT = """
window.animations = [];
window.notes = [];
const {animate} = Element.prototype;
Element.prototype.animate = function (...parameters) {
    const animation = animate.apply(this, parameters);
    const name = `${this.parentNode.id || this.parentNode.className || this.parentNode.localName} > ${this.className}`;
    animations.push([name, animation.effect.getComputedTiming().endTime]);
    return animation;
};
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (time) { notes.push(this.frequency.value); start.call(this, time); };
"""


def open_recorded_page(harness, url=None, profile=DESKTOP):
    (page := harness.open_page(url, profile)).add_init_script(RECORD_EFFECTS_SCRIPT)
    page.evaluate(f"() => {{{RECORD_EFFECTS_SCRIPT}}}")
    return page


def record_animations(page, answer):
    """Send `answer`, and return the names of the elements that it animates and the time at which the last one ends."""
    page.keyboard.type(answer)
    page.evaluate("animations.length = 0")
    send_answers(page, "")
    animations = page.evaluate("animations.splice(0)")
    return [name for name, _ in animations], max((end_time for _, end_time in animations), default=0)


def test_each_event_is_animated_briefly_and_once(harness):
    send_answers(page := open_recorded_page(harness.start_server("noun")), "1", "Ann", "1")
    names, end_time = record_animations(page, "n")
    assert (names, end_time <= 600) == (["word strong > "] * 2, True)
    for letter in "zq":
        names, end_time = record_animations(page, letter)
        assert {"word strong > blank", "bad > overlay bad"} < set(names)
        assert (any(name.startswith("huge > overlay") for name in names), end_time <= 600) == (True, True)
    assert page.locator("#live").text_content().count("Q is not in the word") == 1
    assert record_animations(page, "q")[0] == ["feedback > "]
    page.reload()
    wait_for_text(page, "Welcome back")
    assert page.evaluate("animations") == []

    send_answers(page, "o", "u")
    animations = page.evaluate("animations")
    assert {"effects > overlay rank", "effects > overlay magic", "span > overlay gold"} < {
        name for name, _ in animations
    }
    assert max(end_time for _, end_time in animations) == 1500
    assert page.evaluate("notes") == []


def test_answer_during_celebration_acts_at_once(harness):
    send_answers(page := harness.start_server("cat\ndog").open_page(), "1", "Ann", "1")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    send_answers(page, "cat")
    if "Misses: CAT" in page.locator("main").text_content():
        send_answers(page, "dog")
    expect(page.locator("#effects .overlay").first).to_be_attached()
    expect(page.locator(".points")).to_have_text("10")
    page.get_by_role("button", name="Yes").click()
    expect(page.locator(".word")).to_have_text("___")
    expect(page.locator(".overlay")).to_have_count(0)


def test_option_and_system_setting_switch_motion_off(harness):
    harness.start_server("noun")
    by_system = open_recorded_page(harness, profile={**DESKTOP, "reduced_motion": "reduce"})
    switch_option(by_option := open_recorded_page(harness), "Motion")
    for page in by_system, by_option:
        send_answers(page, "1", "Ann", "1", "n", "z", "noun")
        expect(page.locator("#notice")).to_contain_text("You found the word")
        assert page.evaluate("animations") == []


def test_room_update_replays_nothing(harness):
    send_answers(host := harness.start_server().open_page(), "1", "Host", "5", "My words", "cat", "", "Hangman")
    send_answers(ann := open_recorded_page(harness, get_room_link(host)), "Ann")
    assert record_animations(ann, "z")[0] != []
    announcement = ann.locator("#live").text_content()
    send_answers(harness.open_page(get_room_link(host)), "Bob", "cat")
    expect(ann.locator("#live-values")).to_contain_text("2 of 2")
    assert (ann.evaluate("animations"), ann.locator("#live").text_content()) == ([], announcement)
    assert sum('"events"' in frame for frame in harness.frames_by_page[ann]) == 1


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_sound_and_high_contrast_options(harness, color_scheme):
    page = open_recorded_page(harness.start_server("noun"), profile={**DESKTOP, "color_scheme": color_scheme})
    send_answers(page, "7", "Sound", "High contrast", "Done", "1", "Ann", "1")
    melodies = []
    for letter in "nz":
        send_answers(page, letter)
        melodies.append(page.evaluate("notes.splice(0)"))
    assert (melodies[0][0] < melodies[0][1], melodies[1][0] > melodies[1][1]) == (True, True)
    expected_blue = {"light": "rgb(0, 79, 176)", "dark": "rgb(108, 192, 255)"}[color_scheme]
    expect(page.locator(".word b").first).to_have_css("background-color", expected_blue)
    wait_for_text(page, "Misses: Z")


def test_countdown_runs_down_without_announcements(chromium, server):
    with chromium.new_context(**DESKTOP) as context:
        (page := context.new_page()).clock.install()
        window, encoder = InterceptedWindow(page, server.url, {}), PageEncoder()
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
        prompt = b.Prompt(b.Page("Race", countdown=b.Countdown("Time left", 61_000)), "Guess", prompt_id="test")
        window.socket.send(encoder.encode_reply(prompt).decode())
        expect(timer := page.get_by_role("timer")).to_have_text("Time left 1:01")
        announcement = page.locator("#live").text_content()
        for elapsed_ms, expected in (2000, "0:59"), (90_000, "0:00"):
            page.clock.run_for(elapsed_ms)
            expect(timer).to_have_text(f"Time left {expected}")
        assert page.locator("#live").text_content() == announcement

        start_page = replace(prompt.page, countdown=b.Countdown("Starting in", 3000, is_prominent=True))
        window.socket.send(encoder.encode_update(replace(prompt, page=start_page), prompt).decode())
        expect(timer).to_have_text("Starting in 3")
        assert timer.bounding_box()["height"] > 150
        window.socket.send(encoder.encode_reply(replace(prompt, page=b.Page("Race"))).decode())
        expect(page.locator("#countdown")).to_be_hidden()
