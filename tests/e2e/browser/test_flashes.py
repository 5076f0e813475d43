"""No part of the page flashes more than three times a second, measured on screenshots of each animation."""

import io

from PIL import Image

from tests.support.browser import PHONE, send_answers

FRAME_MS, MAX_DURATION_MS = 50, 1500
REGION_SIZE = 20  # in pixels. WCAG 2.3.1 applies only to far larger regions
MIN_LUMINANCE_CHANGE = 0.1
MAX_CHANGES_PER_SECOND = 6  # a flash is a pair of opposing changes
LINEAR_LEVELS = [round(255 * (level / 255) ** 2.2) for level in range(256)]
PAUSE_SCRIPT = """() => {
    window.paused = document.getAnimations();
    for (const animation of paused) animation.pause();
    return Math.max(0, ...paused.map(animation => animation.effect.getComputedTiming().endTime));
}"""


def record_luminances(page, answer):
    """Send `answer`, step through its animations, and return the luminances of each region, from 0 to 1."""
    send_answers(page, answer)
    duration_ms = page.evaluate(PAUSE_SCRIPT)
    assert 0 < duration_ms <= MAX_DURATION_MS
    frames = []
    for time_ms in range(0, int(duration_ms) + 1, FRAME_MS):
        page.evaluate("time => paused.forEach(animation => animation.currentTime = time)", time_ms)
        image = Image.open(io.BytesIO(page.screenshot(type="jpeg"))).convert("L").point(LINEAR_LEVELS)
        frames.append([level / 255 for level in image.reduce(REGION_SIZE).tobytes()])
    page.evaluate("paused.forEach(animation => animation.finish())")
    return list(zip(*frames, strict=True))


def count_max_changes(luminances):
    """Return the largest number of opposing changes within one second."""
    change_indexes, extreme, direction = [], luminances[0], 0
    for index, luminance in enumerate(luminances):
        if (difference := luminance - extreme) * direction > 0:
            extreme = luminance
        elif abs(difference) >= MIN_LUMINANCE_CHANGE:
            extreme, direction = luminance, difference
            change_indexes.append(index)
    window = 1000 // FRAME_MS
    return max(
        (sum(start <= index < start + window for index in change_indexes) for start in change_indexes), default=0
    )


def test_change_counter():
    assert [count_max_changes(levels) for levels in ([0, 1] * 10, [0, 0.5, 1, 1, 0], [0, 0.05] * 9)] == [19, 2, 0]


def test_no_animation_flashes(harness):
    page = harness.start_server("planet").open_page(profile={**PHONE, "color_scheme": "dark"})
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    change_counts = {}
    for setup, answer in [
        (["1", "Ann", "2", "p", "l", "a"], "z"),
        ([], "planet"),
        (["1", "", "3", "1", ""], "please"),
    ]:
        send_answers(page, *setup)
        change_counts[answer] = max(map(count_max_changes, record_luminances(page, answer)))
    assert all(0 < count <= MAX_CHANGES_PER_SECOND for count in change_counts.values()), change_counts
