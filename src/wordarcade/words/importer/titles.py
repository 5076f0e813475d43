"""Detection of the title rows and the header row at the start of a list."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from wordarcade.words.importer.labels import (
    AMBIGUOUS_LABELS,
    CATEGORY,
    HINT,
    LANGUAGE,
    METADATA,
    WORD,
    get_kind,
    is_group_heading,
)
from wordarcade.words.importer.rows import Row, get_texts, is_majority

MAX_TITLES = 10

UNIT = re.compile(
    r"(?i:(week|unit|lesson|list|chapter|page|year|grade|term|set|level|group|semana|unidad|lección|semaine|unité|leçon"
    r"|woche|lektion|kapitel|урок) ?#?\d+\b.*)"
)
FORM = re.compile(r"[^:]+: *(?=[_.…]{2}).*([_.…]{2}|[:\d])")  # `Name: ____  Date: ____`
SECTION = re.compile(f"{UNIT.pattern}|{FORM.pattern}|.*[:：]")  # never a word, in any row
_LIST_DESCRIPTION = re.compile(r"(?i)(?=[^\W\d].* ).*\b(words|spellings?|list|vocab\w*|title|export(ed)?|report|\d+)\b")
_PROSE = re.compile(r"(an?|to) |(An?|To) .* |.* .*\.$")


def count_titles(rows: list[Row]) -> int:
    """Return the number of rows above the header, or above the words if there is none."""
    indexes = range(min(len(rows) - 1, MAX_TITLES))
    first = next((n for n in indexes if not _has_title(rows[n : n + 20])), len(indexes))
    return next((index for index in indexes if is_unambiguous_header(rows[index][1])), first)


def select_list_title(rows: list[Row]) -> str:
    """Return the list's own title, from the `rows` that are above its header or its words, or ""."""
    texts = (" ".join(filter(None, cells)).rstrip(":： ") for _, cells in rows if get_texts(cells))
    return next((text for text in texts if not FORM.match(text) and "__" not in text), "")


def find_titles(rows: list[Row]) -> Iterator[str]:
    """Yield the words that may be titles: each is alone in its row, and opens a block or mentions the list."""
    texts_by_line = {line: texts for line, cells in rows if (texts := get_texts(cells))}
    for line, (text, *others) in texts_by_line.items():
        below = "".join(texts_by_line.get(line + offset, [""])[0] for offset in (1, 2))
        has_distinct_case = (text[0].isupper() and below.islower()) or (text.isupper() and below != below.upper())
        mentions_list = _LIST_DESCRIPTION.match(text) and text.replace(" ", "").isalpha()
        if not others and ((has_distinct_case and line - 1 not in texts_by_line) or mentions_list):
            yield text


def is_unambiguous_header(cells: list[str]) -> bool:
    """Return whether `cells` head words and also hints, categories or groups, in terms that are unlikely to be data."""
    labels = [text for text in get_texts(cells) if text.lower() not in AMBIGUOUS_LABELS and not UNIT.fullmatch(text)]
    kinds = {get_kind(label, is_exact=True) for label in labels}
    return WORD in kinds and (not kinds.isdisjoint({HINT, CATEGORY}) or any(map(is_group_heading, labels)))


def has_header(rows: list[Row]) -> bool:
    """Return whether the first row holds a known heading, or is capitalized above rows that are not."""
    texts, *below = (get_texts(cells) for _, cells in rows[:20])
    if is_unambiguous_header(texts) or not below or not texts or any(map(_PROSE.match, texts)):
        return is_unambiguous_header(texts)
    kinds = {get_kind(text, is_exact=True) for text in texts}
    is_capitalized = all(text[0].isupper() and text.count(" ") < 3 for text in texts)
    is_distinct = is_capitalized and is_majority(["".join(text[0] for text in row[:2]).islower() for row in below])
    if len(texts) == 1:  # `Spanish`, `term` and `spelling` may be words
        is_label = texts[0].lower() not in AMBIGUOUS_LABELS and texts[0] not in ("term", "spelling")
        return kinds <= {WORD, LANGUAGE} and (is_distinct or (kinds == {WORD} and is_label))
    if any(map(SECTION.fullmatch, texts)) and not all(text.endswith(":") for text in texts):
        return all(map(UNIT.fullmatch, texts))
    if ("" not in kinds and kinds != {METADATA}) or (is_distinct and len(below) > 1):
        return True
    columns = zip_longest(texts, *below, fillvalue="")  # a label that recurs is data: `naming word`, `doing word`
    return any(_is_label(heading) and sum(map(_is_label, cells)) < len(below) / 3 for heading, *cells in columns)


def _is_label(text: str) -> bool:
    return get_kind(text) not in ("", METADATA) and text not in AMBIGUOUS_LABELS


def _has_title(rows: list[Row]) -> bool:
    """Return whether the first row is a title, by its text or else by its position."""
    texts, *below = (get_texts(cells) for _, cells in rows)
    if len(texts) < len(below[0]) and has_header(rows[1:]):
        return len(texts) < 2 or not has_header(rows)
    is_unit_column = is_majority(
        [len(cells) > 1 and (not cells[0] or bool(UNIT.fullmatch(cells[0]))) for _, cells in rows]
    )
    if has_header(rows) or (len(texts) > 1 and is_unit_column):  # `Week 1,because`
        return False
    if not texts or SECTION.fullmatch(texts[0]) or (len(texts) == 2 and not texts[1].strip("_ ")):
        return True
    if _LIST_DESCRIPTION.match(texts[0]) and not is_majority(
        [bool(row and _LIST_DESCRIPTION.match(row[0])) for row in below]
    ):
        return True
    if len(texts) > 1 or texts[0].islower() or len(below) < 2:
        return False
    has_blank_line_below = rows[1][0] > rows[0][0] + 1 and rows[2][0] == rows[1][0] + 1
    return has_blank_line_below or (" " in texts[0] and all(len(row) > 1 for row in below))
