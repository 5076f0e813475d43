"""Find the columns that hold the words, the hints and the categories."""

import re
import sys
from itertools import pairwise, zip_longest
from typing import NamedTuple

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.words.importer.labels import CATEGORY, HINT, LANGUAGE, METADATA, WORD, get_kind, is_group_heading
from wordarcade.words.importer.rows import (
    MAX_COLUMNS,
    MAX_WORD_CHARACTERS,
    Row,
    get_texts,
    is_majority,
    quote_cell,
    strip_numbering,
)
from wordarcade.words.importer.titles import (
    UNIT,
    count_titles,
    find_titles,
    has_header,
    is_unambiguous_header,
    select_list_title,
)
from wordarcade.words.importer.warnings import LAYOUT_FIX, WarningLog, append_fix

ADJACENT_NUMBER = re.compile(r"^(\d+|[A-Z]\.) |( \d[\d.,%]*)+$")  # in `1 cat`, or in a frequency list's `the 5000`

_NO_COLUMN = sys.maxsize  # past the end of every row
_ITEM_NUMBER = re.compile(r"\(?\d+[.)](?!\d)")
_SECOND_WORD = re.compile(r" \W*\w")
_SENTENCE = re.compile(r".* .*[.!?]$|.*[。！？]$|[A-Z]\w* \w+ [a-z]")
_SPACE_SEPARATED_WORDS = re.compile(
    r"(?i)(?!.*\b(the|and|you|for|are|with|der|die|das|ich|les|los|que)\b)(\w{3,}( |$)){4,}"
)
_PLAIN_LIST_FIX = gettext_noop(
    "Put one word on each line, with any hint beside it (cat - a pet), or head a list of phrases: word."
)

type Columns = tuple[int, int, int]  # indexes of the word, the hint and the category
type Table = dict[int, list[str]]  # the non-empty cells of each text column, by index


class ColumnLayout(NamedTuple):
    first_row_index: int  # after the titles and the header
    columns: Columns
    width: int  # cells past it get a warning
    header: list[str]
    is_plain: bool  # most rows hold a single text
    has_adjacent_numbers: bool  # most words have a number beside them
    group_column: int | None
    title: str  # the list's own, or ""


def detect_layout(rows: list[Row], warnings: WarningLog) -> ColumnLayout:
    """Return the layout of a list that begins with `rows`. Raise `ValidationError` if it is not a list of words."""
    rows = [(line, [" ".join(cell.strip()[:100].split()) for cell in cells[:MAX_COLUMNS]]) for line, cells in rows]
    start = count_titles(rows)
    for line, _ in rows[:start]:
        warnings.add(gettext("line {line} is taken as a title.", line=line))
    line, header = rows[start] if has_header(rows[start:]) else (0, [])
    if header and not is_unambiguous_header(header):
        warnings.add(gettext("line {line} is taken as a header.", line=line))
    body = rows[start + bool(header) :]
    if (group_column := _find_group_column(header)) is not None:  # blanked, so that it is taken for nothing else
        body = [(line, ["" if n == group_column else cell for n, cell in enumerate(cells)]) for line, cells in body]
    is_plain = is_majority([len(get_texts(cells)) < 2 for _, cells in body])
    headings = dict(enumerate(header)) if len(get_texts(header)) > 1 else {}
    regular_rows = [cells for _, cells in body if headings or not (is_plain and is_word_row(cells))]
    cells_by_column = [list(filter(None, cells)) for cells in zip_longest(*regular_rows)]
    width = max((n + 1 for n in headings if headings[n]), default=len(cells_by_column))
    table = {n: cells for n, cells in enumerate(cells_by_column[:width]) if get_texts(cells)} or {0: [""]}
    if group_column is not None:
        headings[group_column] = ""
    word, hint, category = _select_columns(headings, table, regular_rows, warnings)
    if group_column is not None and hint == _NO_COLUMN:  # earlier releases took it for the hints
        message = gettext_noop("the column {heading} names groups of pupils. If it holds hints, head it: hint.")
        warnings.add(gettext(message, heading=quote_cell(header[group_column])))
    if not headings and any(cells and n > word and n not in table for n, cells in enumerate(cells_by_column)):
        warnings.add(gettext("a column of numbers is not used. For hints, head the columns: word, hint."))
    elif not headings and len(table) == 1:  # a row past the sample may have a hint
        hint, width = word + 1, word + 2

    words = table.get(word, [])
    has_numbers = len(words) > 1 and is_majority([bool(ADJACENT_NUMBER.search(text)) for text in words])
    if has_numbers:
        warnings.add(gettext("the number beside each word is not taken as part of it."))
    elif is_plain and not header:
        _check_plain_list([strip_numbering(text).split(" (")[0] for text in words], warnings)
    for text in () if header else find_titles(body):
        warnings.add(
            gettext("{cell} is taken as a word. If it is a title, end it with a colon.", cell=quote_cell(text))
        )
    columns, title = (word, hint, category), select_list_title(rows[:start])
    return ColumnLayout(start + bool(header), columns, width, header, is_plain, has_numbers, group_column, title)


def _find_group_column(header: list[str]) -> int | None:
    """Return the first column of groups, unless the words can be in no other, as in a list of bands."""
    others = [heading for heading in get_texts(header) if not is_group_heading(heading)]
    if all(get_kind(heading) in (HINT, CATEGORY, METADATA) for heading in others):
        return None
    return next((index for index, heading in enumerate(header) if is_group_heading(heading)), None)


def is_word_row(cells: list[str]) -> bool:
    """Return whether a row is like `big,large,huge`, and unlike a word with its hint."""
    return len(cells) > 2 and len(texts := get_texts(cells)) > 2 and _has_single_words(texts)


def _select_columns(headings: dict[int, str], table: Table, rows: list[list[str]], warnings: WarningLog) -> Columns:
    """Return the columns of the word, the hint and the category: by their headings, or else by position."""
    ranked = sorted(headings, key=lambda n: (not get_kind(headings[n], True), "word" not in headings[n].lower()))
    kinds = {n: get_kind(headings[n]) for n in ranked} or {_find_category(table, rows): CATEGORY}
    words, hints, languages = ([n for n in kinds if kinds[n] == kind] for kind in (WORD, HINT, LANGUAGE))
    unlabelled = [n for n in table if kinds.get(n, "") in ("", LANGUAGE)]
    word = [*words, *(languages if len(languages) > 1 else unlabelled), *table][0]
    category = next((n for n in kinds if kinds[n] == CATEGORY and n != word), _NO_COLUMN)
    others = [n for n in table if n not in (word, category)]
    candidates = sorted(others, key=lambda n: -sum(map(len, table[n]))) if headings else others
    hint = next((n for n in hints + languages + candidates if n != word), _NO_COLUMN)

    has_label = hints or any(get_kind(text, True) and not UNIT.fullmatch(text) for text in headings.values())
    full_columns = [table[n] for n in table if n != category and (headings or len(table[n]) >= len(rows) / 2)]
    is_grid = not has_label and len(full_columns) > (1 if headings else 2) and all(map(_has_single_words, full_columns))
    is_numbered_twice = len({match[0] for match in map(_ITEM_NUMBER.match, table.get(hint, [])) if match}) > 1
    repeats_heading = len({headings[n].lower().strip(" 0123456789") for n in words}) < len(words)
    if is_grid or repeats_heading or (is_numbered_twice and not headings):
        problem = gettext("its lines have several words, in several columns of words.")
        raise ValidationError(append_fix(problem, LAYOUT_FIX))

    if headings and (word not in words or hint not in (*hints, _NO_COLUMN)):
        heading = quote_cell(headings[word])
        if hint in headings:
            message = gettext_noop("the words are taken from the column {heading}, and the hints from {hint_heading}.")
            warnings.add(gettext(message, heading=heading, hint_heading=quote_cell(headings[hint])))
        else:
            warnings.add(gettext("the words are taken from the column {heading}.", heading=heading))
    messages = {
        category: gettext_noop("with no header, cells such as {cell} are taken as categories."),
        hint: gettext_noop("with no header, cells such as {cell} are taken as hints, not as words."),
    }
    for n in table:
        if headings and n in others and n != hint:
            warnings.add(gettext("the column {heading} is not used.", heading=quote_cell(headings[n])))
        elif not headings and n != word and (n != hint or _has_single_words(table[n])):
            message = messages.get(n, gettext_noop("with no header, cells such as {cell} are not used."))
            warnings.add(gettext(message, cell=quote_cell(table[n][0])))
    return word, hint, category


def _find_category(table: Table, rows: list[list[str]]) -> int:
    """Return the first column if it is like `Week 1`, or else one whose values repeat, unless it is the only hint."""
    first, *others = table
    if others and is_majority([bool(UNIT.fullmatch(cell)) for cell in table[first]]):
        return first
    merged = [n for n in others if 1 < len(table[n]) <= len(rows) / 2 and any(rows[0][n : n + 1])]  # once per group
    repeating = [n for n in others[:2] if n in merged or len(set(table[n])) <= 0.8 * len(table[n])]
    return repeating[-1] if repeating and others != [first + 1] else _NO_COLUMN


def _check_plain_list(words: list[str], warnings: WarningLog) -> None:
    """Reject a list with example sentences or with several words on each line, and report lines that may be hints."""
    phrases = [(word, below) for word, below in pairwise(words) if _SECOND_WORD.search(below) or _SENTENCE.match(below)]
    sentences = {below for word, below in phrases if word in below.split() and below.count(" ") > 1}
    sentences.update(filter(_SENTENCE.match, words))
    examples = [(word, below) for word, below in phrases if below in sentences and word not in sentences]
    word_count = sum(word not in sentences for word in words)
    repetition_count = sum(word[:5].lower() in below.lower() for word, below in examples)
    if len(examples) > max(1, 0.75 * word_count) or repetition_count > word_count / 4:
        problem = gettext("its words have sentences or hints below them: {cell}.", cell=quote_cell(examples[0][1]))
        raise ValidationError(append_fix(problem, _PLAIN_LIST_FIX))
    is_too_long = (
        all(" " in word for word in words) and sum(len(word) > MAX_WORD_CHARACTERS for word in words) >= len(words) / 2
    )
    if is_too_long or (all(map(_SPACE_SEPARATED_WORDS.fullmatch, words)) and len(" ".join(words).split()) > 4):
        problem = gettext("its lines have several words with spaces between: {cell}.", cell=quote_cell(words[0]))
        raise ValidationError(append_fix(problem, _PLAIN_LIST_FIX))
    if all(re.search(r"[-\s.,;:!%&+]", word) for word in words):
        problem = gettext("each line, such as {cell}, is taken whole.", cell=quote_cell(words[0]))
        warnings.add(append_fix(problem, _PLAIN_LIST_FIX))
    elif len(hints := [below for word, below in phrases if " " not in word]) >= max(2, len(words) / 3):
        problem = gettext("a line such as {cell} may be a hint, but is taken as a word.", cell=quote_cell(hints[0]))
        warnings.add(append_fix(problem, _PLAIN_LIST_FIX))


def _has_single_words(cells: list[str]) -> bool:
    return is_majority([" " not in strip_numbering(cell).strip() for cell in cells])
