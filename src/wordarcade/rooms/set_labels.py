"""The title and the date of a word set."""

import re
from contextlib import suppress
from datetime import date
from pathlib import PurePosixPath

from wordarcade.core.errors import ValidationError
from wordarcade.core.text import normalize_text, strip_control_characters
from wordarcade.i18n import gettext

MAX_SET_TITLE_LENGTH = 40


def parse_set_title(text: str) -> str:
    """Return `text` as one printable line. Raise `ValidationError` if it is too long."""
    if len(title := _normalize_title(text)) > MAX_SET_TITLE_LENGTH:
        raise ValidationError(gettext("A set's title has up to {limit} characters.", limit=MAX_SET_TITLE_LENGTH))
    return title


def derive_set_title(list_title: str, file_name: str) -> str:
    """Return the list's own title or else its file's name, shortened if necessary."""
    title = _normalize_title(list_title or PurePosixPath(file_name).stem.replace("_", " "))
    return title if len(title) <= MAX_SET_TITLE_LENGTH else f"{title[: MAX_SET_TITLE_LENGTH - 1].rstrip()}…"


def parse_set_date(text: str, today: date) -> date:
    """Parse `YYYY-MM-DD`, or raise `ValidationError`. Other orders are ambiguous."""
    if match := re.fullmatch(r"(2[0-9]{3})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip()):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise ValidationError(gettext("That is not a date. Write it as YYYY-MM-DD, such as {example}.", example=today))


def _normalize_title(text: str) -> str:
    return normalize_text(strip_control_characters(" ".join(text.split())))
