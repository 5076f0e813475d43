"""The stages of the importer: bytes are split into rows, the column layout is detected, and each row gives an entry.

A stage logs a warning for each assumption that it makes, or raises `ValidationError` with the cause and a fix.
"""

import re
from itertools import chain, islice
from typing import NamedTuple

from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.i18n import gettext, ngettext
from wordarcade.words.importer.encoding import EncodingError
from wordarcade.words.importer.entries import parse_entries
from wordarcade.words.importer.formats import read_rows
from wordarcade.words.importer.labels import get_language
from wordarcade.words.importer.layout import detect_layout
from wordarcade.words.importer.rows import SAMPLE_ROW_COUNT, Row
from wordarcade.words.importer.text import normalize_rows
from wordarcade.words.importer.warnings import LAYOUT_FIX, WarningLog, append_fix

MAX_BYTES = 10_000_000

_TOTAL_ROW = re.compile(
    r"(?=[A-Z])(?i:((grand |sub)?totals?|gesamt|summe)( words)?:?(?P<count> \d[\d .,/%]*(words)?)?)"
)


class ParsedList(NamedTuple):
    entries: list[WordEntry]  # in file order, including duplicates
    warnings: WarningLog
    language: str  # the code that the word column's heading names, or ""
    title: str


def parse_list_data(data: bytes, code_page: str = "cp1252", encoding: str | None = None) -> ParsedList:
    """Parse a workbook or a text file. Without `encoding`, text that is not Unicode is decoded with `code_page`."""
    if len(data) > MAX_BYTES:
        raise ValidationError(gettext("a word list may be up to {size} MB.", size=MAX_BYTES // 1_000_000))
    warnings = WarningLog()
    rows = normalize_rows(read_rows(data, code_page, encoding, warnings), warnings)
    sample = list(islice(rows, SAMPLE_ROW_COUNT))
    if 1 < len(sample) < SAMPLE_ROW_COUNT and _ends_with_total(sample):
        warnings.add(gettext("line {line} is taken as a total, and left out.", line=sample.pop()[0]))
    if not sample:
        raise ValidationError(gettext("it has no words."))
    layout = detect_layout(sample, warnings)
    entries, skipped = parse_entries(chain(sample[layout.first_row_index :], rows), layout, warnings)
    if not entries:
        if skipped:
            problem = gettext("it has no usable words; {warning}", warning=skipped[0].text)
        else:
            problem = gettext("it has no words below its header.")
        may_be_misdecoded = encoding or any(warning.suggests_encoding for warning in warnings)
        raise (EncodingError if may_be_misdecoded else ValidationError)(append_fix(problem, LAYOUT_FIX))
    # Truncated separately, so that assumptions cannot displace the skipped rows.
    warnings.truncate(lambda count: ngettext("{count} more guess was made.", "{count} more guesses were made.", count))
    skipped.truncate(
        lambda count: ngettext("{count} more line is left out.", "{count} more lines are left out.", count)
    )
    warnings += skipped
    word_heading = "".join(layout.header[layout.columns[0] :][:1])
    return ParsedList(
        entries, warnings, get_language(word_heading), layout.title or _find_comment_title(data, encoding)
    )


def _ends_with_total(rows: list[Row]) -> bool:
    """Return whether the last row is a label such as `Total`: with a number, or as the only capitalized word."""
    *above, last = (" ".join(cell[:50].strip() for cell in cells if cell.strip()) for _, cells in rows)
    if not (match := _TOTAL_ROW.fullmatch(last)):
        return False
    return bool(match["count"]) or (len(above) > 1 and not any(text[:1].isupper() for text in above[1:]))


def _find_comment_title(data: bytes, encoding: str | None) -> str:
    """Return the text of a first line such as `# Week 3`, which is never a row, or "" if it cannot be decoded."""
    first_line = data[:500].decode(encoding or "utf-8", "replace").lstrip("\ufeff \r\n")
    match = re.match('"?# ([^\r\n\t"\ufffd]*)(?:[\r\n\t"]|$)', first_line)
    return match[1].strip(" ,;") if match else ""
