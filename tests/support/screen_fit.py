"""Checks that translated screens fit."""

import re
from contextlib import closing
from unittest.mock import patch

from tests.support.drivers import FlowDriver
from tests.support.page_screens import record_all_screens
from tests.support.seeded_session import SeededSession
from wordarcade.i18n import gettext, use_locale
from wordarcade.storage.sqlite import SQLite
from wordarcade.terminal.layout import build_screen, get_screen_dimensions
from wordarcade.terminal.spans import measure_width


def describe_layout(prompt):
    """Return a value that is equal for English prompts that differ only in their numbers, words and letters."""
    page = prompt.page
    texts = page.title, page.status, page.notice.text, page.tip, *(getattr(block, "text", "") for block in page.blocks)
    wording = re.sub(r"\b[A-ZÀ-Þ\d]+\b", "", " ".join(texts))
    return prompt.prompt_id.partition(":")[0], len(prompt.choices), wording, *map(type, page.blocks)


def draw_80x24(prompt):
    """Return the text of the screen, and the names of the ways in which it does not fit."""
    width, height = get_screen_dimensions(80, 24)
    screen = build_screen(prompt, width, height)
    lines = [*screen.content, screen.key_hints]
    text = "\n".join("".join(text for _, text in line) for line in lines)
    faults = {
        "scrolls": screen.overflow_count,
        "too wide": measure_width(*lines) > width,
        "truncated": "…" in text,
        "details omitted": any(choice.detail not in text for choice in prompt.choices),
        "commands omitted": any(command.name not in text for command in prompt.commands if not command.key),
    }
    return text, {name for name, is_present in faults.items() if is_present}


def record_translated_screens(directory, locale):
    """Return `record_all_screens` and the screens of a term, in `locale`. Answers that are labels are translated."""
    send_answers = FlowDriver.send_answers

    def send_translated_answers(driver, *answers):
        for answer in answers:
            label = gettext(answer[:1].upper() + answer[1:]) if isinstance(answer, str) and answer else None
            is_label = label and any(choice.label == label for choice in driver.prompt.choices)
            send_answers(driver, label if is_label else answer)

    with use_locale(locale), patch.object(FlowDriver, "send_answers", send_translated_answers):
        screens = record_all_screens(directory)
    with use_locale(locale), closing(SQLite(directory / "term.db")) as database:
        (session := SeededSession(database, seed=1)).play(0)
    return screens | {prompt.prompt_id.partition(":")[0]: prompt for prompt in session.prompts}
