"""The row type, limits and cell helpers that the stages of the importer share."""

import re

from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import pgettext

MAX_WORD_CHARACTERS = 30
MAX_COLUMNS = 50  # further columns are ignored
SAMPLE_ROW_COUNT = 500  # rows from which the layout is detected

type Row = tuple[int, list[str]]  # line number and cells, of which at least one is not blank
IMPLIED_HEADER: Row = (0, ["word", "hint"])  # prepended to rows whose columns are already known

# `1.`, `(2)`, `3 -`, `a)` or a bullet. Microsoft Word's bullets are pasted as private-use characters.
NUMBERING = re.compile(r"\s*(\(?\d+[.)、](?!\d)|(\d+ ?[-–:]|\(?[a-zA-Z]\)|[a-z]\.|[-–*])\s|[•·◦▪●○☐\uf0a7\uf0b7])\s*")
BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]|（[^（）]*）")
ANSI_ESCAPE = re.compile(r"\x1b(\[[0-?]*[@-~]|\(B)")
_NO_TEXT = re.compile(rf"[-–*#%.,:/()\d\s]*|{NUMBERING.pattern}")


def is_data_row(cells: list[str]) -> bool:
    """Return whether the row is neither blank nor a comment."""
    return bool("".join(cells).strip()) and not cells[0].startswith("# ")


def get_texts(cells: list[str]) -> list[str]:
    """Return the cells that hold more than a number, a date or a bullet."""
    return [cell for cell in cells[:MAX_COLUMNS] if not _NO_TEXT.fullmatch(cell[:100] + " ")]


def strip_numbering(text: str) -> str:
    numbering = NUMBERING.match(text)
    return text[numbering.end() :] if numbering else text


def is_majority(flags: list[bool]) -> bool:
    return sum(flags) > len(flags) / 2


def quote_cell(cell: str) -> str:
    """Return the start of `cell` as one printable line in quotation marks, for use in a message."""
    return pgettext("quotation marks", "'{text}'", text=strip_control_characters(" ".join(cell[:40].split())))
