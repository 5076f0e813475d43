"""The importer of rosters. The word-list importer decodes the file and splits its rows, and this finds the names.

As there, warnings and errors begin in lower case, because callers put a label before them.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.errors import ValidationError
from wordarcade.core.groups import get_group_key
from wordarcade.core.names import ROOM_NAME_RULE, get_visual_name_key, parse_player_name
from wordarcade.core.text import fold_case_and_accents
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.rooms.labels import parse_group
from wordarcade.rooms.models import MAX_MEMBERS, RosterEntry
from wordarcade.words.builtin_data import load_dictionary
from wordarcade.words.importer.encoding import EncodingError
from wordarcade.words.importer.formats import read_rows
from wordarcade.words.importer.rows import (
    BRACKETS,
    MAX_COLUMNS,
    Row,
    get_texts,
    is_majority,
    quote_cell,
    strip_numbering,
)
from wordarcade.words.importer.text import normalize_rows
from wordarcade.words.importer.titles import MAX_TITLES, SECTION
from wordarcade.words.importer.warnings import WarningLog, append_fix
from wordarcade.words.languages import LANGUAGES

MAX_REPORTED_ERRORS = 5
MIN_ROWS_TO_DETECT_SURNAMES = 6  # in fewer rows, groups need not repeat
LAYOUT_FIX = gettext_noop("If that is wrong, head the columns: name, group.")


class _Column(Enum):
    GROUP = auto()
    OTHER = auto()
    LAST_NAME = auto()
    FIRST_NAME = auto()
    NAME = auto()


_HEADING_WORDS = {  # without case, accents or a plural `s`
    _Column.GROUP: """group groupe grupo gruppe set table team level niveau nivel equipo equipe mesa tisch color colour
        couleur farbe""",
    _Column.OTHER: "id no nr number pin class form year dob email gender note clase classe klasse curso correo",
    _Column.LAST_NAME: "last lastname surname family famille apellido nachname familienname",
    _Column.FIRST_NAME: "first firstname forename given prenom vor vorname",
    _Column.NAME: """name fullname nickname pupil student child children learner player nom eleve enfant nombre alumno
        alumna estudiante schuler schulerin""",
}
_QUALIFIERS = {
    "",
    *[
        "full",
        "preferred",
        "legal",
        "of",
        "the",
        "and",
        "de",
        "del",
        "du",
        "l",
        "y",
        "et",
        "und",
        "complet",
        "completo",
    ],
}
_COLUMN_BY_WORD = {word.removesuffix("s"): column for column, words in _HEADING_WORDS.items() for word in words.split()}
# Colours that are also common names, such as Rosa, Violette and Braun, are omitted.
_GROUP_NAME = re.compile(
    r"""(?ix) .? | .*\d.* | .*\b(group|table|set|team|grupo|mesa\ \w+|equipo|groupe|[eé]quipe|gruppe|tisch)\b.*
    | red | blue | green | yellow | orange | purple | gold | silver | top | middle | bottom
    | (roj|amarill|morad|dorad)[oa]s? | azul(es)? | verdes? | naranjas?
    | (rouge|bleue?|verte?|jaune|mauve)s? | (rot|blau|gr(ü|ue)n|gelb)e? | silber"""
)
_TITLE_OR_TOTAL = re.compile(
    r"""(?ix) .*\b(class | register | roster | list | pupils | students | total | exported
    | clase | curso | lista | alumn[oa]s | classe | liste | élèves | klasse | klassenliste | gesamt)\b.*"""
)


class _Layout(NamedTuple):
    name_indexes: Sequence[int]  # of the cells that form a name, in that order
    group_index: int | None = None
    header: Sequence[str] = ()


def parse_roster(data: bytes, encoding: str | None = None) -> tuple[list[RosterEntry], WarningLog]:
    """Return the pupils in `data` and the warnings, or raise `ValidationError` with the lines that are wrong.

    The error is an `EncodingError` if another `encoding` may help.
    """
    warnings = WarningLog()
    try:
        rows = _read_roster_rows(data, encoding, warnings)
        entries = _parse_entries(*_detect_layout(rows, warnings), warnings)
    except EncodingError as error:
        raise EncodingError(_format_error(str(error)), _format_error(error.screen_text)) from None
    except ValidationError as error:
        raise ValidationError(_format_error(str(error))) from None
    warnings.truncate(lambda count: ngettext("there is {count} more note.", "there are {count} more notes.", count))
    return entries, warnings


def _format_error(reason: str) -> str:
    return gettext("Cannot use that roster: {reason}", reason=reason)


def _read_roster_rows(data: bytes, encoding: str | None, warnings: WarningLog) -> list[Row]:
    rows = list(read_rows(data, "cp1252", encoding, warnings))
    comma_warning = gettext("each line is split at its commas. To keep a phrase whole, put it in quotation marks.")
    warnings[:] = [warning for warning in warnings if warning.text != comma_warning]  # the layout has its own warning
    if len(rows) != 1:
        split_rows = list(normalize_rows(iter(rows), warnings))  # `Ann - Red`
        is_split = is_majority([row != split_row for row, split_row in zip(rows, split_rows, strict=True)])
        return [(line, cells[:MAX_COLUMNS]) for line, cells in (split_rows if is_split else rows)]
    line, cells = rows[0]
    if _read_header(cells):
        return rows
    names = get_texts(cells)
    if [*map(_is_group_name, filter(str.strip, cells))] == [False, True]:  # `Ann, Red`
        return rows
    if len(names) > 1:
        warnings.add(gettext("each part of line {line} is taken as one pupil's name.", line=line))
    return [(line, [cell]) for cell in (cells if len(cells) > MAX_COLUMNS else names)]


def _classify_heading(heading: str) -> _Column | None:
    text = fold_case_and_accents(BRACKETS.sub("", heading[:100]))
    words = {word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", text)} - _QUALIFIERS
    columns = {_COLUMN_BY_WORD.get(word) for word in words}
    if None in columns:  # `Spelling group`, but not `Parent name`
        return _Column.GROUP if "group" in words else None
    if columns >= {_Column.FIRST_NAME, _Column.LAST_NAME}:  # `Surname, Forename` in one cell
        return _Column.NAME
    return next((column for column in _Column if column in columns), None)


def _read_header(cells: Sequence[str]) -> _Layout | None:
    """Return the layout that `cells` describe, or None if they are not a header."""
    columns = list(map(_classify_heading, cells))
    index_by_column = {column: columns.index(column) for column in _Column if column in columns}
    first, last, name = map(index_by_column.get, (_Column.FIRST_NAME, _Column.LAST_NAME, _Column.NAME))
    if len(index_by_column) < min(2, len(get_texts([*cells]))) and "name" not in " ".join(cells).lower():
        return None  # `Ann,Child`
    if name is not None and (first is None) != (last is None):  # `Prénom,Nom` or `Nombre,Apellido`
        first, last = (name, last) if first is None else (first, name)
    indexes = (name,) if first is None and name is not None else (first, last)
    name_indexes = [index for index in indexes if index is not None]
    return _Layout(name_indexes, index_by_column.get(_Column.GROUP), cells) if name_indexes else None


def _detect_layout(rows: list[Row], warnings: WarningLog) -> tuple[list[Row], _Layout]:
    """Return the rows that may hold pupils, and their layout."""
    headers = {
        index: layout
        for index, (_, cells) in enumerate(rows[:MAX_TITLES])
        if (layout := _read_header(cells)) and not (len(cells) == 1 and re.search(r"\d", cells[0]))
    }
    if not headers:
        rows = [row for row in rows if not _skip_title(row, warnings)]
        return rows, _infer_layout([cells for _, cells in rows], warnings)
    index = max(headers, key=lambda index: len(get_texts(rows[index][1])))
    for line, cells in rows[:index]:
        _warn_of_skipped_row(line, cells, warnings)
    layout = headers[index]
    rows = [row for row in rows[index + 1 :] if row[1] != layout.header and not _skip_title(row, warnings)]
    if len(layout.header) == 1:  # a comma is then part of `Last, First`
        rows = [(line, [",".join(filter(str.strip, cells))]) for line, cells in rows]
    return rows, layout


def _skip_title(row: Row, warnings: WarningLog) -> bool:
    """Return True, with a warning, if the row is a title, a section's heading or a total."""
    line, cells = row
    first, *others = [text.strip()[:100] for text in get_texts(cells)] or [""]
    is_title = not first or bool(_TITLE_OR_TOTAL.fullmatch(first) or (not others and SECTION.fullmatch(first)))
    if is_title and (first or len([*filter(str.strip, cells)]) > 1):
        _warn_of_skipped_row(line, cells, warnings)
    return is_title


def _warn_of_skipped_row(line: int, cells: Sequence[str], warnings: WarningLog) -> None:
    text = quote_cell(" ".join(cells))
    warnings.add(gettext("line {line} is not taken as a pupil: {text}.", line=line, text=text))


def _infer_layout(rows: Sequence[list[str]], warnings: WarningLog) -> _Layout:
    """Without a header, the names are in the first column of text. The next may hold groups or the rest of a name."""
    width = max(map(len, rows), default=0)
    columns = [[_get_cell(cells, index) for cells in rows] for index in range(width)]
    first = next((index for index, cells in enumerate(columns) if len(get_texts(cells[:50])) > len(cells[:50]) / 2), 0)
    other_indexes = [index for index in range(first + 1, width) if any(map(str.strip, columns[index]))]
    if not other_indexes:
        return _Layout([first])
    second = other_indexes.pop(0)
    values = [cell for cell in columns[second] if cell.strip()]
    follows_comma = is_majority([value.startswith(" ") for value in values])
    is_group = is_majority([*map(_is_group_name, values)])
    is_repeated = len(set(map(get_visual_name_key, values))) <= len(values) * 2 / 3
    if not (is_group or is_repeated) and len(rows) < MIN_ROWS_TO_DETECT_SURNAMES:
        is_group = not follows_comma
        if is_majority([*map(_is_ordinary_word, values)]) != is_group:  # `Ann, Owls` or `Ann,Kaur`
            raise ValidationError(
                gettext(
                    "{cell} may be a group or part of a name. Head the columns: name, group. Or remove the commas.",
                    cell=quote_cell(values[0]),
                )
            )
    if is_group or is_repeated:
        layout, assumption = _Layout([first], second), gettext("the text after each name is taken as a group.")
    elif follows_comma:
        layout = _Layout([second, first], next(iter(other_indexes), None))
        assumption = gettext("each line is taken as a last name, a comma and a first name.")
    else:
        layout = _Layout([first, second], next(iter(other_indexes), None))
        assumption = gettext("its first two columns are taken as a first name and a last name.")
    warnings.add(append_fix(assumption, LAYOUT_FIX))
    return layout


def _is_group_name(cell: str) -> bool:
    return bool(_GROUP_NAME.fullmatch(cell[:200].strip()))


def _is_ordinary_word(cell: str) -> bool:
    """Return whether the last word of `cell` may be suggested in some language, as few names may."""
    word_by_language = {language: ALPHABETS[language].fold(cell.split()[-1]) for language in LANGUAGES}
    return any(word in load_dictionary(len(word), language) for language, word in word_by_language.items())


def _get_cell(cells: Sequence[str], index: int) -> str:
    return cells[index][:200] if index < len(cells) else ""


def _clean_cell(cell: str) -> str:
    """Normalize the spaces, and remove Markdown's bold and the apostrophe that protects an exported formula."""
    return re.sub("^'(?=[-=+@])", "", " ".join(re.sub(r"[\u200b\ufeff]|\*\*", "", cell).split()))


def _read_name(cells: Sequence[str], layout: _Layout) -> str:
    name = _clean_cell(" ".join(strip_numbering(_get_cell(cells, index)) for index in layout.name_indexes))
    last, _, first = name.partition(",")
    return f"{first.strip()} {last.strip()}".strip() if len(layout.name_indexes) == 1 and "," not in first else name


def _parse_entries(rows: Sequence[Row], layout: _Layout, warnings: WarningLog) -> list[RosterEntry]:
    entries: list[RosterEntry] = []
    errors: list[str] = []
    line_by_name_key: dict[str, int] = {}
    group_by_key: dict[str, str] = {}  # the first spelling of each
    for line, name, group in _read_pupils(rows, layout, warnings):
        try:
            parse_player_name(name, ROOM_NAME_RULE)
            group = group and group_by_key.setdefault(get_group_key(group), parse_group(group))
            _check_is_new(name, line_by_name_key)
        except ValidationError as error:
            errors.append(gettext("line {line}, {name}: {reason}", line=line, name=quote_cell(name), reason=error))
            continue
        line_by_name_key[get_visual_name_key(name)] = line
        entries.append(RosterEntry(name, group))
        if len(entries) > MAX_MEMBERS:
            raise ValidationError(
                gettext("line {line} is one pupil too many: a room has up to {limit:,}.", line=line, limit=MAX_MEMBERS)
            )
    if (hidden_count := len(errors) - MAX_REPORTED_ERRORS) > 0:
        summary = ngettext("{count} more line is wrong.", "{count} more lines are wrong.", hidden_count)
        errors[MAX_REPORTED_ERRORS:] = [summary]
    if errors or not entries:
        raise ValidationError(" ".join(errors) or gettext("it has no names."))
    return entries


def _read_pupils(rows: Sequence[Row], layout: _Layout, warnings: WarningLog) -> Iterator[tuple[int, str, str | None]]:
    """Yield the line number, the name and the group of each row that has a name."""
    for line, cells in rows:
        if any(map(str.isalnum, name := _read_name(cells, layout))):
            if not all(_get_cell(cells, index).strip() for index in layout.name_indexes):
                warnings.add(
                    gettext("line {line} has only a part of a name: {name}.", line=line, name=quote_cell(name))
                )
            yield line, name, None if layout.group_index is None else _clean_cell(_get_cell(cells, layout.group_index))
        else:
            _warn_of_skipped_row(line, cells, warnings)


def _check_is_new(name: str, line_by_name_key: dict[str, int]) -> None:
    if first_line := line_by_name_key.get(get_visual_name_key(name)):
        raise ValidationError(gettext("Line {line} has the same name. Add an initial to each.", line=first_line))
