"""Conversion of rows to word entries."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise, repeat, zip_longest
from unicodedata import category as unicode_category
from unicodedata import east_asian_width, is_normalized, normalize

from wordarcade.core.errors import ValidationError
from wordarcade.core.groups import split_groups
from wordarcade.core.rounds import MAX_HINT_LENGTH, WordEntry
from wordarcade.core.text import normalize_text, strip_control_characters
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.words.importer.alternatives import SEPARATOR, split_forms
from wordarcade.words.importer.layout import ADJACENT_NUMBER, ColumnLayout, is_word_row
from wordarcade.words.importer.rows import (
    BRACKETS,
    MAX_WORD_CHARACTERS,
    SAMPLE_ROW_COUNT,
    Row,
    quote_cell,
    strip_numbering,
)
from wordarcade.words.importer.titles import SECTION
from wordarcade.words.importer.warnings import WarningLog

MAX_CATEGORY_LENGTH = 30
MAX_ENTRY_LENGTH = 100  # including alternatives and bracketed notes
MAX_SKIPPED_ROWS = 5000

_BATCH_ROW_COUNT = 100
_TOO_LONG = gettext_noop("a word has up to {limit} characters.")
_HINT_TRUNCATED = gettext_noop("line {line}: its hint is truncated to {limit} characters.")
_CATEGORY_TRUNCATED = gettext_noop("line {line}: its category is truncated to {limit} characters.")
_MAX_CELL_LENGTHS = (MAX_WORD_CHARACTERS, MAX_HINT_LENGTH, MAX_CATEGORY_LENGTH)
_NOT_A_LETTER = re.compile(r"[\W\d_]")
_FOOTNOTE_MARK = re.compile(r"([ *+•·†‡§¶※^\u2190-\u27bf]| [#°])+$|^[*†‡]+(?=\S+$)| /[^/ ][^/]*/$")  # or `/kæt/`
_SUPERSCRIPT = re.compile(r"[¹²³⁰⁴-⁹](?<=\w{4})[¹²³⁰⁴-⁹]*")  # `normalize_text` would make these digits
_FORBIDDEN_PUNCTUATION = "_()[]{}\\*@#•"  # `_` is the games' blank
_ALLOWED_SYMBOLS = " +$€£°\u200c\u200d"


def parse_entries(
    rows: Iterator[Row], layout: ColumnLayout, warnings: WarningLog
) -> tuple[list[WordEntry], WarningLog]:
    """Return the entries, and a warning for each skipped row. Raise `ValidationError` above `MAX_SKIPPED_ROWS`."""
    entries: list[WordEntry] = []
    skipped = WarningLog()
    while batch := list(islice(rows, _BATCH_ROW_COUNT)):
        if clean_entries := _parse_clean_batch([cells for _, cells in batch], layout):
            entries += clean_entries
            continue
        for line, cells in batch:
            try:
                entries.append(_parse_entry(line, cells, layout, warnings))
            except ValidationError as error:
                skipped.add(gettext("line {line} is left out: {reason}", line=line, reason=error))
        if len(skipped) > MAX_SKIPPED_ROWS:
            raise ValidationError(
                gettext(
                    "over {limit:,} of its lines have no usable word; {warning}",
                    limit=MAX_SKIPPED_ROWS,
                    warning=skipped[0].text,
                )
            )
    return _fill_categories_down(entries, warnings), skipped


def _fill_categories_down(entries: list[WordEntry], warnings: WarningLog) -> list[WordEntry]:
    """Copy a category that is written once per group, as a merged cell is, to the following entries."""
    categories = [entry.category for entry in entries[:SAMPLE_ROW_COUNT]]
    if all(categories) or not categories[0] or any(above and above == below for above, below in pairwise(categories)):
        return entries
    warnings.add(gettext("each word with no category is given that of the word above it."))
    return list(accumulate(entries, lambda above, entry: entry._replace(category=entry.category or above.category)))


def _parse_clean_batch(table: list[list[str]], layout: ColumnLayout) -> list[WordEntry]:
    """Return what `_parse_entry` would for each row, or [] if any row needs normalization or a warning.

    This fast path checks whole columns at once. Without it, a list of 200,000 words takes twice as long to load.
    """
    widths = set(map(len, table))
    if layout.group_column is not None or max(widths) > layout.width or (1 in widths and not layout.is_plain):
        return []
    cells_by_column = dict(enumerate(zip_longest(*table, fillvalue="")))
    words, hints, categories = columns = [cells_by_column.get(n, ("",) * len(table)) for n in layout.columns]
    is_within_limits = all(
        max(map(len, cells)) <= limit for cells, limit in zip(columns, _MAX_CELL_LENGTHS, strict=True)
    )
    if layout.header in table or not is_within_limits or min(map(len, words)) < 2:
        return []
    letters, text = "".join(words), " ".join(filter(None, words + hints + categories))
    is_clean = text.isprintable() and "  " not in f" {text} " and is_normalized("NFC", text)
    if not (is_clean and letters.replace(" ", "").isalpha() and normalize_text(letters) == letters):
        return []
    fields = zip(words, hints, categories, repeat(()), repeat(()))
    return list(map(tuple.__new__, repeat(WordEntry), fields))  # skips the Python-level `WordEntry.__new__`


def _parse_entry(line: int, cells: list[str], layout: ColumnLayout, warnings: WarningLog) -> WordEntry:
    """Return the entry in a row, or raise `ValidationError` with the reason to skip it."""
    if len(cells) > 1 and cells == layout.header:
        raise ValidationError(gettext("it repeats the header."))
    word, hint, category = [cells[n] if n < len(cells) else "" for n in layout.columns]
    text, *alternatives = _parse_forms(word.strip(), line, layout.has_adjacent_numbers, warnings)
    has_extra_cells = bool("".join(cells[layout.width :]).strip())
    if (len(alternatives) > 1 and not hint and "/" not in word) or (
        has_extra_cells and layout.is_plain and is_word_row(cells)
    ):
        raise ValidationError(gettext("it has several words."))
    if alternatives:
        forms, word = quote_cell(", ".join(alternatives)), quote_cell(text)
        warnings.add(
            gettext("line {line}: Practice accepts {forms} for the word {word}.", line=line, forms=forms, word=word)
        )
    if has_extra_cells:
        warnings.add(
            gettext("line {line} has more cells than there are columns. Those at its end are not used.", line=line)
        )
    elif len(cells) == 1 and not layout.is_plain:
        warnings.add(
            gettext("line {line} has no hint, but {word} is taken as a word.", line=line, word=quote_cell(text))
        )
    hint = hint and _normalize_cell(hint, MAX_HINT_LENGTH, _HINT_TRUNCATED, line, warnings)
    category = category and _normalize_cell(category, MAX_CATEGORY_LENGTH, _CATEGORY_TRUNCATED, line, warnings)
    groups = () if layout.group_column is None else split_groups("".join(cells[layout.group_column :][:1]))
    return WordEntry(text, hint, category, tuple(alternatives), groups)


def parse_word_forms(text: str) -> list[str]:
    """Return the forms of one typed word, as if it were a word's cell. Raise `ValidationError` if it is unusable."""
    return _parse_forms(text.strip(), 1, False, WarningLog())


def _parse_forms(cell: str, line: int, strip_number: bool, warnings: WarningLog) -> list[str]:
    """Return the forms of the word in `cell`, without its number, footnote marks and bracketed notes."""
    if not cell:
        raise ValidationError(gettext("its word is missing."))
    if "\n" in cell and "\n" in BRACKETS.sub("", cell[:MAX_ENTRY_LENGTH]).strip():
        raise ValidationError(gettext("its word's cell holds several lines. Give each word a row of its own."))
    if len(cell) > MAX_ENTRY_LENGTH:
        raise ValidationError(gettext(_TOO_LONG, limit=MAX_WORD_CHARACTERS))
    text = " ".join((cell if cell.isascii() else _SUPERSCRIPT.sub("*", cell)).split())
    original = strip_numbering(normalize_text(strip_control_characters(text)))
    has_gap = "  " in cell and "  " in strip_numbering(cell)  # as between columns
    if 2 <= len(original) <= MAX_WORD_CHARACTERS and original.replace(" ", "").isalpha() and not has_gap:
        return [original]
    original = ADJACENT_NUMBER.sub("", original) if strip_number else original
    entry = " ".join(BRACKETS.sub("", original).split())
    word, *others = (_FOOTNOTE_MARK.sub("", form) for form in split_forms(_FOOTNOTE_MARK.sub("", entry)))
    _validate_word(word)
    if word != original and not others:
        warnings.add(
            gettext(
                "line {line}: {cell} is taken as {word}.", line=line, cell=quote_cell(original), word=quote_cell(word)
            )
        )
    elif has_gap or SEPARATOR.search(word) or " - " in word:
        warnings.add(gettext("line {line}: {cell} is taken as one phrase.", line=line, cell=quote_cell(word)))
    return list(dict.fromkeys([word, *(form for form in others if len(form.encode()) > 1 and "_" not in form)]))


def _validate_word(word: str) -> None:
    if len(word) > MAX_WORD_CHARACTERS:
        raise ValidationError(gettext(_TOO_LONG, limit=MAX_WORD_CHARACTERS))
    if SECTION.fullmatch(word):
        raise ValidationError(gettext("it looks like a heading."))
    marks = [char for char in _NOT_A_LETTER.findall(word) if unicode_category(char)[0] != "M"]  # M: a vowel sign
    for char in marks:
        if char in _FORBIDDEN_PUNCTUATION or (unicode_category(char)[0] not in "PN" and char not in _ALLOWED_SYMBOLS):
            raise ValidationError(gettext("a word cannot hold {character}.", character=quote_cell(char)))
    first = next(filter(str.isalpha, word), None)
    if first is None or (len(word) - len(marks) < 2 and east_asian_width(first) != "W"):  # 猫 is a word
        raise ValidationError(gettext("a word has at least 2 letters."))


def _normalize_cell(cell: str, limit: int, truncation_message: str, line: int, warnings: WarningLog) -> str:
    """Return a hint or a category as one printable line of at most `limit` characters."""
    text = normalize("NFC", strip_control_characters(" ".join(cell.split())[: limit * 3]))
    if len(text) <= limit:
        return text
    warnings.add(gettext(truncation_message, line=line, limit=limit))
    return f"{text[: limit - 1].rstrip()}…"
