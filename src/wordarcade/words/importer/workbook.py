"""Read one sheet of an .xlsx workbook, within limits on the XML that is decompressed and parsed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any
from warnings import catch_warnings
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser  # `load_workbook` would parse every sheet
from openpyxl.xml.constants import SHARED_STRINGS

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.words.importer.labels import HINT, LANGUAGE, WORD, get_kind
from wordarcade.words.importer.rows import ANSI_ESCAPE, MAX_COLUMNS, Row, is_data_row, quote_cell
from wordarcade.words.importer.titles import MAX_TITLES
from wordarcade.words.importer.warnings import FORMAT_FIX, WarningLog, append_fix

MAX_XML_BYTES = 2_000_000  # of the sheet that is read, with the workbook's index and styles
MAX_STRING_BYTES, MAX_STRING_ELEMENTS = 10_000_000, 500_000  # of the string table, which all sheets share
MAX_SHEETS = 255
MAX_CELL_LENGTH = 1000  # some regular expressions take quadratic time, so longer cells are truncated
PREVIEW_BYTES = 30_000  # of each sheet, to find a header


def _make_damaged_error() -> ValidationError:
    return ValidationError(append_fix(gettext("it is a damaged workbook, or a ZIP file of another kind."), FORMAT_FIX))


class _BoundedArchive(ZipFile):
    """Count bytes as they are decompressed, since a ZIP file may misstate its sizes."""

    remaining_bytes = MAX_XML_BYTES

    def read_prefix(self, name: Any, size: int) -> bytes:
        if self.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others have no bounded read
            raise _make_damaged_error()
        xml = self.open(name).read(size)
        if b"<!ENTITY" in xml.replace(b"\0", b""):  # expands during parsing, and no spreadsheet writes one
            raise _make_damaged_error()
        if b'"http://purl.oclc.org/ooxml/spreadsheetml/main"' in xml:
            raise ValidationError(
                gettext("it is a Strict Open XML workbook. Save it as an Excel Workbook (.xlsx), or as CSV.")
            )
        if len(re.findall(rb"[<:]sheet\s", xml)) > MAX_SHEETS:
            raise ValidationError(
                gettext(
                    "a workbook may have up to {limit} sheets. Save the sheet that you need as CSV.", limit=MAX_SHEETS
                )
            )
        return xml

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        xml = self.read_prefix(name, self.remaining_bytes + 1)
        self.remaining_bytes -= len(xml)
        if self.remaining_bytes < 0:
            size = MAX_XML_BYTES // 1_000_000
            raise ValidationError(
                gettext("a sheet may unpack to {size} MB. Save the sheet that you need as CSV.", size=size)
            )
        return xml


def _parse_strings(xml: bytes) -> list[str]:
    """Return the shared strings, without openpyxl's cost of an object for each."""
    if len(xml) > MAX_STRING_BYTES or xml.count(b"<") - xml.count(b"</") > MAX_STRING_ELEMENTS:
        raise ValidationError(gettext("its sheets hold too much text. Save the sheet that you need as CSV."))
    runs_by_string = (item.findall("{*}t") or item.findall("{*}r/{*}t") for item in fromstring(xml))
    return ["".join([run.text or "" for run in runs])[:MAX_CELL_LENGTH] for runs in runs_by_string]


def read_workbook(data: bytes, warnings: WarningLog) -> list[Row]:
    """Return the rows of the first visible sheet that has a header, or else of the first that is not empty."""
    try:
        with catch_warnings(action="ignore"):  # about styles and extensions that openpyxl skips
            return _read_word_sheet(data, warnings)
    except ValidationError:
        raise
    except Exception:  # openpyxl has no exception type of its own
        raise _make_damaged_error() from None


def _read_word_sheet(data: bytes, warnings: WarningLog) -> list[Row]:
    reader: Any = ExcelReader(BytesIO(data), keep_links=False)
    reader.archive = archive = _BoundedArchive(BytesIO(data))
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(archive, book := reader.wb)
    part = reader.package.find(SHARED_STRINGS)
    strings = _parse_strings(archive.read_prefix(part.PartName[1:], MAX_STRING_BYTES + 1) if part else b"<sst/>")

    def parse_rows(xml: bytes) -> Iterator[Row]:
        parser = WorkSheetParser(BytesIO(xml), strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        for line, cells in parser.parse():
            values = {cell["column"]: cell["value"] for cell in cells if cell["value"] is not None}
            width = max((column for column in values if column <= MAX_COLUMNS), default=0)
            if is_data_row(row := [_format_cell(values.get(column, "")) for column in range(1, width + 1)]):
                yield line, row

    def rank_sheet(name: str) -> int:
        """Return 2 for a sheet with a header, 1 for another that is not empty, and otherwise 0."""
        rank = 0
        with suppress(ParseError):  # at the end of the prefix
            for _, cells in islice(parse_rows(archive.read_prefix(sheets[name], PREVIEW_BYTES)), MAX_TITLES):
                label_count = sum(get_kind(cell, is_exact=True) in (WORD, HINT, LANGUAGE) for cell in cells)
                rank = max(rank, 2 if label_count > 1 or {"word", "words"} & set(map(str.lower, cells)) else 1)
        return rank

    sheets = {sheet.name: link.target for sheet, link in reader.parser.find_sheets() if sheet.state == "visible"}
    name = max(islice(sheets, 20), key=rank_sheet)
    if not (rows := list(parse_rows(archive.read(sheets[name])))):
        raise ValidationError(gettext("its first sheet, {name}, is empty.", name=quote_cell(name)))
    if len(reader.parser.sheets) > 1:
        warnings.add(
            gettext(
                "only the sheet {name} is read. To read another, save that one as CSV.",
                name=quote_cell(name),
            )
        )
    return rows


def _format_cell(value: object) -> str:
    if isinstance(value, str):
        return value and ANSI_ESCAPE.sub("", unescape(value.strip()[:MAX_CELL_LENGTH]))
    return f"{value:.15g}" if isinstance(value, float) else str(value).upper().removesuffix(" 00:00:00")
