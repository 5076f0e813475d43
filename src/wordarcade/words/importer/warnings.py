"""Warnings about a list that was imported: the assumptions that were made, and the rows that were skipped.

Warnings and errors begin in lower case, because callers put a label such as the file name before them.
"""

from collections.abc import Callable
from typing import NamedTuple

from wordarcade.i18n import gettext, gettext_noop

MAX_WARNINGS = 10

# Suggested fixes, which follow a warning or an error.
LAYOUT_FIX = gettext_noop("Put one word on each line, or head the columns: word, hint, category.")
FORMAT_FIX = gettext_noop("Save the list as .xlsx, CSV or plain text.")


class ListWarning(NamedTuple):
    text: str  # for the command line, where a setting is an option such as `--encoding`
    screen_text: str  # for a screen, where it is a command such as `/encoding`
    suggests_encoding: bool = False


class WarningLog(list[ListWarning]):
    def add(self, text: str) -> None:
        self.append(ListWarning(text, text))

    def truncate(self, format_summary: Callable[[int], str]) -> None:
        """Replace the warnings after `MAX_WARNINGS`, if there are several, with a summary of their count."""
        if (excess_count := len(self) - MAX_WARNINGS) > 1:
            del self[MAX_WARNINGS:]
            self.add(format_summary(excess_count))


def append_fix(problem: str, fix: str) -> str:
    """Join the translated sentence `problem` and the translation of the constant `fix`."""
    return f"{problem} {gettext(fix)}"
