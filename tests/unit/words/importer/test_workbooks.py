"""Sheet selection and size limits of .xlsx workbooks."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.words.importer.parsing import parse_list_data

WORD_ROWS = [["word", "hint"], ["cat", "a pet"], ["dog", "it barks"]]
EXPECTED = [WordEntry("cat", "a pet"), WordEntry("dog", "it barks")]
NAMESPACE = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
FIRST_SHEET, SECOND_SHEET = "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"


def build_parts(**rows_by_sheet):
    book = Workbook(write_only=True)
    for name, rows in rows_by_sheet.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output := BytesIO())
    with ZipFile(output) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_parts(parts):
    with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return parse_list_data(output.getvalue())


def build_sheet(rows_xml):
    return b'<worksheet xmlns="%s"><sheetData>%s</sheetData></worksheet>' % (NAMESPACE, rows_xml)


def add_shared_strings(parts, strings_xml):
    content_type = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    override = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % content_type
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", override)
    parts["xl/sharedStrings.xml"] = b'<sst xmlns="%s">%s</sst>' % (NAMESPACE, strings_xml)


@pytest.mark.parametrize("cover_rows", [[["Spring homework"], ["Read every day"]], [["Topic", "Pets"]], []])
def test_sheet_with_header_is_preferred(cover_rows):
    parsed = read_parts(build_parts(Cover=cover_rows, Pets=[["Our pets"], *WORD_ROWS], Later=[["word", "hint"]]))
    assert parsed.entries == EXPECTED
    assert "only the sheet 'Pets' is read" in parsed.warnings[0].text


@pytest.mark.parametrize(
    ("large_sheet", "names"), [(SECOND_SHEET, ("Pets", "Marks")), (FIRST_SHEET, ("Marks", "Pets"))]
)
def test_other_sheet_does_not_count_towards_limit(large_sheet, names):
    parts = build_parts(**dict.fromkeys(names, WORD_ROWS))
    parts[large_sheet] = build_sheet(b"<row><c><v>1</v></c></row>" * 200_000)
    assert read_parts(parts).entries == EXPECTED


def test_other_sheets_strings_do_not_count_towards_limit():
    parts = build_parts(Pets=[])
    parts[FIRST_SHEET] = build_sheet(b'<row><c t="s"><v>100000</v></c></row>')
    rich_text = b"<si><r><t>c</t></r><r><t>at</t></r><rPh><t>phonetic guide</t></rPh></si>"
    add_shared_strings(parts, b"<si><t>A remark on a pupil</t></si>" * 100_000 + rich_text)
    assert read_parts(parts).entries == [WordEntry("cat")]


def test_oversized_string_table_is_rejected():
    add_shared_strings(parts := build_parts(Pets=WORD_ROWS), b"<si/>" * 500_000)
    with pytest.raises(ValidationError, match="too much text"):
        read_parts(parts)


def test_strict_workbook_is_named():
    strict_namespace = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
    parts = {name: xml.replace(NAMESPACE, strict_namespace) for name, xml in build_parts(Pets=WORD_ROWS).items()}
    with pytest.raises(ValidationError, match="Strict Open XML"):
        read_parts(parts)


@pytest.mark.parametrize(("sheet_count", "cause"), [(4000, "up to 255 sheets"), (255, "is empty")])
def test_repeated_sheet_part_is_rejected(sheet_count, cause):
    parts = build_parts(Pets=[])
    parts[FIRST_SHEET] = build_sheet(b"<row/>" * 5000)
    entries = b"".join(b'<sheet name="S%d" sheetId="%d" r:id="rId1"/>' % (n, n) for n in range(2, sheet_count + 1))
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"</sheets>", entries + b"</sheets>")
    with pytest.raises(ValidationError, match=cause):
        read_parts(parts)
