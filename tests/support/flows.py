"""Answer sequences and assertions for flow tests."""

from wordarcade.core.rounds import WordEntry
from wordarcade.terminal.layout import View, build_screen, get_screen_dimensions
from wordarcade.terminal.spans import measure_width

# The answers that start each game from the main menu.
HANGMAN, UFO, SOLO = ("1", "Ann", "1"), ("1", "Ann", "2"), ("1", "Ann", "3", "1")
DUEL = ("1", "Ann", "3", "2", "Bob")
PETS = ("cat", "dog", "hen", "cow")
PRACTICE = "1", "Ann", "4"
PRACTICE_ENTRIES = [WordEntry(f"word{letter}", f"Clue {letter}") for letter in "abcdefghijklmnopqrstuvwxy"]


def assert_lines_shown(lines, *expected_lines):
    assert [line for line in expected_lines if line not in lines] == [], "\n".join(lines)


def get_prompted_word(driver):
    """Return the word of `PRACTICE_ENTRIES` whose clue is on screen."""
    (clue,) = (line.removeprefix("Clue: ") for line in driver.lines if line.startswith("Clue: "))
    return next(entry.text for entry in PRACTICE_ENTRIES if entry.hint == clue)


def render_screen_text(prompt, columns, rows, **view_fields):
    """Return the full screen for `prompt` as text, after asserting that it fits `columns` and `rows`."""
    width, height = get_screen_dimensions(columns, rows)
    content, key_hints, *_ = build_screen(prompt, width, height, View(0 if prompt.default else None, **view_fields))
    assert len(content) == height - 2
    assert measure_width(*content, key_hints) <= width
    return "".join("".join(text for _, text in line).rstrip() + "\n" for line in [*content, [], key_hints])
