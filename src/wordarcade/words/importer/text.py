"""Split text into rows of cells: CSV and the like, `cat - a pet` on each line, or a whole list on one line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import chain, islice

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, ngettext
from wordarcade.words.importer import anki
from wordarcade.words.importer.rows import (
    BRACKETS,
    IMPLIED_HEADER,
    SAMPLE_ROW_COUNT,
    Row,
    get_texts,
    is_data_row,
    is_majority,
    strip_numbering,
)
from wordarcade.words.importer.titles import FORM, is_unambiguous_header
from wordarcade.words.importer.warnings import WarningLog

MAX_LINES = 250_000
MAX_CELLS = 2_000_000
MAX_WORDS_PER_LINE = 10_000

_SEPARATORS = "\t;,|؛،；，、"
_PROSE_SEPARATOR = re.compile("[,;،؛] |[，；、]")  # Chinese puts no space after its marks
# A dash, an arrow, a colon or the like, unless it is in a number or in brackets.
_HINT_SEPARATOR = re.compile(
    r"(?=\W)(?:<?[-=]+>|-+\s|--+|[—=→|~：]+|[/\\#@^<>%$&]{2,}|(?:[–:]+|[,;](?!\s))(?!\d)|\s{3}(?=[^-\s—=→|~–:]))(?![^(]*\))"
)
_SEPARATOR_PATTERNS = (
    re.compile("\t"),
    re.compile(f"[,;،؛](?! )|{_HINT_SEPARATOR.pattern}"),
    _PROSE_SEPARATOR,
)  # by priority


def parse_text_rows(text: str, warnings: WarningLog) -> Iterator[Row]:
    for ending in ("\r\n", "\r", "\v", "\f", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    if "\n" not in text.strip():
        text = _split_cards(text, warnings)
    if text.count("\n") > MAX_LINES:
        raise ValidationError(gettext("a list may have up to {limit:,} lines.", limit=MAX_LINES))
    if max(text.count(separator) for separator in _SEPARATORS) > MAX_CELLS:
        raise ValidationError(gettext("a list may have up to {limit:,} cells, counting empty ones.", limit=MAX_CELLS))
    if settings := anki.parse_settings(text):
        separator = anki.SEPARATORS.get(settings.get("separator", ""), "\t")
        return anki.read_cards(_parse_csv_rows(text, separator, warnings), settings, warnings)
    text = re.sub(r"\Asep=.(?=\n)", "", text)  # Excel's separator directive
    sample = [
        line[:500] for line in text.lstrip().split("\n", SAMPLE_ROW_COUNT)[:SAMPLE_ROW_COUNT] if is_data_row([line])
    ]
    separator = _detect_separator(sample, warnings)
    has_quoted_cells = '"' in text and re.search(f'(?m)(^|[{separator}]) *"', text)
    rows = _parse_csv_rows(text, separator, warnings) if has_quoted_cells else _split_rows(text, sample, separator)
    if anki.MARKUP.search(text[:20_000]):
        warnings.add(gettext("it seems to hold HTML, which is taken out."))
        return ((line, [anki.extract_text(cell) for cell in cells]) for line, cells in rows)
    return rows


def _split_cards(line: str, warnings: WarningLog) -> str:
    """Return Quizlet's `cat,a pet;dog,barks` with one card per line. A hint may itself contain a semicolon."""
    first, *pieces = line.strip().rstrip(";").split(";", MAX_LINES + 1)
    mark = re.search("\t", first) or _HINT_SEPARATOR.search(first[:100]) or re.search(",", first)
    if not mark or not any(mark[0] in piece for piece in pieces):
        return line
    warnings.add(
        gettext("its one line is taken as cards with semicolons between them, and each is numbered as a line.")
    )
    return first + "".join(f"\n{piece}" if mark[0] in piece else f";{piece}" for piece in pieces)


def _detect_separator(sample: list[str], warnings: WarningLog) -> str:
    """Return the separator that follows the word in most lines, ignoring the commas in hints."""
    lines = (BRACKETS.sub("", re.sub('"[^"]*"', "x", strip_numbering(line))).strip() for line in sample)
    marks = [next((match[0] for mark in _SEPARATOR_PATTERNS if (match := mark.search(line))), "") for line in lines]
    if is_majority([mark == "" for mark in marks]):  # among plain words, `Yes, please` is a phrase
        marks = [mark for mark in marks if not _PROSE_SEPARATOR.match(mark)]
    elif is_majority([mark in (", ", "، ") for mark in marks]):
        warnings.add(gettext("each line is split at its commas. To keep a phrase whole, put it in quotation marks."))
    votes = Counter(
        mark[0] if mark[0] in _SEPARATORS else "\t" for mark in marks if mark
    )  # a tab leaves `cat - a pet` whole
    return max(_SEPARATORS, key=lambda separator: votes[separator])


def _split_rows(text: str, sample: list[str], separator: str) -> Iterator[Row]:
    """Split unquoted lines. In `cat,a pet, furry` the second comma is text, if that equalizes the cell counts."""
    unspaced = re.compile(f"[{separator}](?! )")
    counts = {len(unspaced.findall(line)) for line in sample if separator in line}
    cell_boundary = unspaced if len(counts) == 1 and 0 not in counts else re.compile(f"[{separator}]")
    for number, line in enumerate(text.split("\n"), 1):
        if line.isalpha():
            yield number, [line]
        elif is_data_row(cells := cell_boundary.split(line)):
            yield number, cells


def _parse_csv_rows(text: str, separator: str, warnings: WarningLog) -> Iterator[Row]:
    """Yield CSV records. A line that is invalid CSV, such as `cat,"Meow" is its cry`, is split without quoting."""
    lines = StringIO(re.sub(f'" +(?=[{separator}\n])', '"', text + "\n")).readlines()
    index = parsed_line_count = 0
    while index < len(lines):
        offset, remaining_lines = index, map(lines.__getitem__, range(index, len(lines)))
        reader = csv.reader(remaining_lines, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if cells and (cells[0].isalpha() or is_data_row(cells)):
                    yield index + 1, cells
                index = offset + reader.line_num
        except csv.Error:
            line, index = lines[index], index + 1
            if (parsed_line_count := parsed_line_count + reader.line_num) > 5 * len(lines):  # bounds the backtracking
                raise ValidationError(
                    gettext("line {line} is one of many with a quotation mark that is never closed.", line=index)
                ) from None
            if line.count('"') % 2:
                warnings.add(gettext("line {line} has a quotation mark that is never closed.", line=index))
            yield index, line.replace('"', "", line.count('"') % 2).rstrip().split(separator)


def normalize_rows(rows: Iterator[Row], warnings: WarningLog) -> Iterator[Row]:
    """Give inline hints their own cells, and give each word of a one-line list its own row."""
    sample = list(islice(rows, SAMPLE_ROW_COUNT))
    if not is_majority([len(get_texts(cells)) > 1 for _, cells in sample]):
        sample, rows = list(map(_split_inline_hint, sample)), map(_split_inline_hint, rows)
    if len(sample) != 1 or not _is_line_of_words(get_texts(sample[0][1])):
        return chain(sample, rows)
    line, words = sample[0][0], [cell for cell in sample[0][1] if cell.strip()]
    if len(words) > MAX_WORDS_PER_LINE:
        raise ValidationError(
            gettext("a line may have up to {limit:,} words. Put one word on each line.", limit=MAX_WORDS_PER_LINE)
        )
    warnings.add(
        ngettext(
            "line {line} is taken as {count} word, with no hints.",
            "line {line} is taken as {count} words, with no hints.",
            len(words),
            line=line,
        )
    )
    return chain([IMPLIED_HEADER], ((line, [word, ""]) for word in words))


def _is_line_of_words(texts: list[str]) -> bool:
    """Return True for `cat, dog` and `cat,dog,owl`, and False for `cat, a pet` and `cat,a pet,animals`."""
    if len(texts) == 2:
        return texts[1].startswith(" ") and len(texts[1].split()) == 1 and not texts[0].endswith(" ")
    has_hint = len(texts) == 3 and " " in texts[1] and not texts[1].startswith(" ")
    return len(texts) > 2 and not has_hint and not is_unambiguous_header([text[:100] for text in texts])


def _split_inline_hint(row: Row) -> Row:
    """Split `cat - a pet` into two cells, if it is the only text in `row`."""
    line, cells = row
    if cells[-1].isalpha() or len(texts := cells if len(cells) == 1 else get_texts(cells)) != 1:
        return row
    text = strip_numbering(texts[0].strip())
    mark = _HINT_SEPARATOR.search(text, 1, 100)
    if not mark or mark.end() == len(text) or "\n" in text or FORM.fullmatch(text[:100]):
        return row
    rest = text[mark.end() :].lstrip()
    others = re.split(" {3,}", rest, maxsplit=MAX_WORDS_PER_LINE) if "   " in rest else [rest]  # aligned columns
    return line, [*cells[: cells.index(texts[0])], text[: mark.start()].rstrip(), *others]
