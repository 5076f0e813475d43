"""Anki's "Notes in Plain Text": `#key:value` header lines, then fields that may contain HTML."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from wordarcade.i18n import gettext
from wordarcade.words.importer.rows import IMPLIED_HEADER, MAX_COLUMNS, Row
from wordarcade.words.importer.warnings import WarningLog

MARKUP = re.compile(r"<br ?/?>|</(b|i|u|p|div|span|em|strong|style)>|<img |&nbsp;|\[sound:")
SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "} | {c: c for c in ",;|:"}

_SETTING = re.compile(r"(?m)^#(separator|html|tags|columns|notetype|deck|if matches|\w+ column):(.*)")
_SOUND_OR_INVALID_REFERENCE = re.compile(r"\[sound:[^][]*\]|&#\d{100,}")  # `int` raises on thousands of digits


class _TextExtractor(HTMLParser):
    text = ""

    def handle_starttag(self, tag: str, attrs: object = None) -> None:
        self.text += "\n" if tag in ("br", "div", "p", "li", "hr", "td", "th") else ""

    handle_endtag = handle_starttag

    def handle_data(self, data: str) -> None:
        self.text += "" if self.cdata_elem in ("style", "script") else data


def parse_settings(text: str) -> dict[str, str]:
    """Return the `#key:value` lines at the start of `text`, which only Anki writes."""
    return {key: value.strip().lower() for key, value in _SETTING.findall(text[:2000])} if text[:1] == "#" else {}


def read_cards(rows: Iterator[Row], settings: dict[str, str], warnings: WarningLog) -> Iterator[Row]:
    """Yield a header, then the first two fields of each note."""
    warnings.add(gettext("it is Anki's, so each note's first field is taken as the word, and its second as the hint."))
    metadata_columns = {number for key, number in settings.items() if key.endswith(" column")}
    columns = [column for column in range(MAX_COLUMNS) if str(column + 1) not in metadata_columns][:2]
    is_html = settings.get("html") != "false"
    yield IMPLIED_HEADER
    for line, cells in rows:
        if not _SETTING.match(cells[0]):
            yield line, [extract_text(cells[column], is_html) if column < len(cells) else "" for column in columns]


def extract_text(field: str, is_html: bool = True) -> str:
    """Return the visible text of `field`, without markup and sound references."""
    field = _SOUND_OR_INVALID_REFERENCE.sub("", field)
    if not is_html or ("<" not in field and "&" not in field):
        return field
    parser = _TextExtractor()
    parser.feed(field[:100_000])
    parser.close()
    return parser.text
