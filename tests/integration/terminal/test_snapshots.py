"""Snapshots of the full screen. To accept a change: UPDATE_SCREENS=1 pytest tests/integration/terminal"""

import os
import re

import pytest
from prompt_toolkit.output import ColorDepth

from tests.support.drivers import BUILTIN_WORDS, ROOT, create_app_context, extract_room_code, start_browser_flow
from tests.support.flows import render_screen_text
from wordarcade.core.rounds import WordEntry
from wordarcade.terminal.layout import build_screen
from wordarcade.terminal.spans import get_style
from wordarcade.terminal.theme import build_styles
from wordarcade.terminal.viewport import Graphics
from wordarcade.ui.blocks import LabeledValue, Page, Picture, Prompt, Row
from wordarcade.ui.flow import ROOM_UPDATED
from wordarcade.ui.plain_text import format_input_prompt

PLANET = WordEntry("planet", "It goes round a star.", "space")
SIX_LETTER_WORDS = BUILTIN_WORDS.get_lexicon(6).words[:19]
ANSWERS_BY_SNAPSHOT = {
    "menu": [],
    "rules": ["2"],
    "hangman": ["1", "Ann", "1", *"easoi", "?"],
    "ufo": ["1", "Ann", "2", *"ezaq"],
    "hangman-lost": ["1", "Ann", "1", *"zqxjvk"],
    "challenge": ["1", "Ann", "3", "1", "6", "stream", "golden"],
    "notebook": ["1", "Ann", "3", "1", "6", "stream", "golden", "church", "-s +ea t6"],
    "today": ["4", "Ann", "", *"eaz", "/giveup", "", "e", "/menu", "4", ""],
    "practice": ["1", "Ann", "4"],
    "practice-miss": ["1", "Ann", "4", "plannit"],
    "statistics": ["1", "Ann", "1", "z", "planet", "5"],
}


SNAPSHOT_SIZES = (80, 24), (40, 16), (200, 55)
COLOR_CODES = {
    "black": "k",
    "red": "r",
    "green": "g",
    "yellow": "y",
    "blue": "b",
    "magenta": "m",
    "cyan": "c",
    "gray": "w",
}


def render_basic_colors(prompt):
    """Return a letter for the color of each visible cell: a capital for a background, or else the foreground."""
    styles, screen = build_styles(ColorDepth.DEPTH_4_BIT, False), build_screen(prompt, 78, 24)

    def encode_span(span):
        colors = dict(re.findall(r"(bg:|)ansi(\w+)", styles[get_style(span)]))
        if "bg:" in colors:
            return COLOR_CODES[colors["bg:"]].upper() * len(span[1])
        return re.sub(r"\S", COLOR_CODES[colors[""]] if colors else ".", span[1])

    return "".join("".join(map(encode_span, line)).rstrip() + "\n" for line in screen.content)


def remove_spaces(text):
    return text.replace(" ", "")


@pytest.mark.parametrize("name", ANSWERS_BY_SNAPSHOT)
def test_screen_matches_snapshot(start_session, name):
    (driver := start_session(PLANET)).send_answers(*ANSWERS_BY_SNAPSHOT[name])
    sections = {
        f"{columns}x{rows}": render_screen_text(driver.prompt, columns, rows) for columns, rows in SNAPSHOT_SIZES
    }
    sections["80x24 in 8 colors"] = render_basic_colors(driver.prompt)
    sections["80x24 without color"] = render_screen_text(driver.prompt, 80, 24, graphics=Graphics.OUTLINES)
    rendered = "".join(f"===== {title}\n{text}" for title, text in sections.items())
    path = ROOT / "tests" / "screens" / f"{name}.txt"
    if os.environ.get("UPDATE_SCREENS"):
        path.write_text(rendered, "utf-8")
    assert rendered == path.read_text("utf-8")
    assert build_screen(driver.prompt, 78, 24).overflow_count == 0


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (120, 36), (200, 55)])
def test_twenty_clues_stay_readable(start_session, size):
    (driver := start_session(PLANET)).send_answers("7", "1", "1", "1", "Ann", "3", "1", "6", *SIX_LETTER_WORDS)
    assert all(word.upper() in remove_spaces(render_screen_text(driver.prompt, *size)) for word in SIX_LETTER_WORDS)
    driver.send_answers("planet")
    assert all(word.upper() in remove_spaces(render_screen_text(driver.prompt, 80, 24)) for word in SIX_LETTER_WORDS)


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
def test_long_duel_shows_newest_guess_and_typed_letters(start_session, size):
    words = BUILTIN_WORDS.get_lexicon(6).words[:100]
    (driver := start_session()).send_answers("1", "Ann", "3", "2", "Bob", "6", "planet", *words)
    text = remove_spaces(render_screen_text(driver.prompt, *size, typed_text="xyz"))
    assert words[-1].upper() in text
    assert "XYZ___" in text


@pytest.mark.parametrize("game", "12")
@pytest.mark.parametrize("size", [(80, 24), (40, 16), (120, 36)])
def test_keyboard_position_is_stable(start_session, game, size):
    (driver := start_session(PLANET)).send_answers("1", "Ann", game)
    positions = set()
    for answer in ("z", "7", "e", "zzzzzz", "e", "?", "q"):
        driver.send_answers(answer)
        lines = render_screen_text(driver.prompt, *size).splitlines()
        positions.add(next((n, line.rindex("F")) for n, line in enumerate(lines) if "FGH" in remove_spaces(line)))
    assert len(positions) == 1


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
def test_wide_characters_wrap_by_width(start_session, size):
    (driver := start_session(WordEntry("cat", "猫" * 52))).send_answers("1", "Ann", "1", "?")
    assert render_screen_text(driver.prompt, *size).count("猫") == 52


def test_room_of_35_fits_host_and_player_screens(database):
    context = create_app_context(database)
    (host := start_browser_flow(context, device="host")).send_answers("1", "Host", "5", "Race", "UFO", "Go")
    assert "█ ███ █" in render_screen_text(host.prompt, 80, 24)
    for number in range(35):
        (
            pupil := start_browser_flow(context, device=str(number), resume_token=f"room:{extract_room_code(host)}")
        ).send_answers(f"WWWWWWWW{number}", "z")
    host.send_answers(ROOM_UPDATED)
    assert len(re.findall(r"\d WWWWWWWW\d+ ", render_screen_text(host.prompt, 80, 24))) == 35
    assert "Done  Pts" in render_screen_text(host.prompt, 80, 24)
    assert "██●███●███●███●██" in render_screen_text(pupil.prompt, 80, 24)
    for size in ((80, 24), (40, 16)):
        assert "Place: 35 of 35" in render_screen_text(pupil.prompt, *size)
        assert build_screen(pupil.prompt, size[0] - 2, size[1]).overflow_count == 0


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
def test_duel_live_values_are_not_truncated(database, size):
    def assert_shown_after_update(*texts):
        context.rooms.snapshots.poll_versions([code])
        ann.send_answers(ROOM_UPDATED)
        assert [text for text in texts if text not in render_screen_text(ann.prompt, *size)] == []

    context = create_app_context(database)
    (ann := start_browser_flow(context, device="ann")).send_answers("1", "Ann", "5", "Duel", "6", "planet")
    code = extract_room_code(ann)
    assert len(format_input_prompt(ann.prompt)) < 39
    (bob := start_browser_flow(context, device="bob", resume_token=f"room:{code}")).send_answers(
        "Maximilian", "golden", *SIX_LETTER_WORDS[:12]
    )
    assert_shown_after_update("Place: 1 of 2", "Rival: Maximilian, guess 12 got")
    bob.send_answers("/giveup")
    assert_shown_after_update("To beat: just find it", "Rival: Maximilian, gave up")
    ann.send_answers("golden", "y", "stream")
    assert_shown_after_update("Wins: 1 to 0", "Rival: Maximilian, no rematch yet")


def test_uploaded_list_scrolls_above_choices(database):
    context, words = create_app_context(database), [*BUILTIN_WORDS.get_lexicon(6).words[:39], "cat"]
    (host := start_browser_flow(context, device="host")).send_answers("1", "Host", "5", "My words")
    context.rooms.uploads.save("host", "\n".join(words).encode())
    host.send_answers("/upload", "/all")
    rendered = render_screen_text(host.prompt, 80, 24)
    assert [text for text in ("40 words", "3 Word Challenge (39 of them)", "scroll") if text not in rendered] == []


@pytest.mark.parametrize("width", [0, 20, 36, 74, 78, 90])
def test_wide_picture_keeps_adjacent_column(width):
    lines = ((("plain", "#" * width),),)
    picture = [Picture("A bar", lines, lines)]
    for columns in ([picture, [LabeledValue("Lives", "6")]], [picture, picture, [LabeledValue("Lives", "6")]]):
        rendered = build_screen(Prompt(Page("", [Row(columns), Row([picture])]), "", prompt_id="test"), 78, 24)
        assert "6" in "".join(text for line in rendered.content for _, text in line)


def test_script_without_big_font_keeps_ordinary_tiles(start_session):
    (driver := start_session("привет")).send_answers("1", "Ann", "1", "п", "р")
    assert "П     Р" in render_screen_text(driver.prompt, 200, 55).partition("Lives")[0]
