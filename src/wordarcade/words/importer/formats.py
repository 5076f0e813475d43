"""Detection of a file's format and encoding from its content."""

import re
from collections.abc import Iterator

import chardet

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.words.importer.encoding import EncodingError
from wordarcade.words.importer.rows import ANSI_ESCAPE, Row
from wordarcade.words.importer.text import parse_text_rows
from wordarcade.words.importer.warnings import FORMAT_FIX, ListWarning, WarningLog, append_fix
lazy from wordarcade.words.importer.workbook import read_workbook  # openpyxl is slow to load

_ZIP_SIGNATURE = b"PK\x03\x04"
_UNSUPPORTED_BINARY_FORMATS = {
    rb"%PDF-": gettext_noop("it is a PDF."),
    rb"\xd0\xcf\x11\xe0": gettext_noop("it is an old Office file (.xls or .doc), or one with a password."),
    rb"\{\\rtf": gettext_noop("it is rich text (RTF)."),
    rb"PK.{28}mimetype.{0,99}opendocument": gettext_noop("it is an OpenDocument file (.ods or .odt)."),
    rb"PK\x03\x04.*word/document\.xml": gettext_noop("it is a Word document (.docx)."),
    rb"PK\x03\x04.*ppt/presentation\.xml": gettext_noop("it is a PowerPoint file (.pptx)."),
    rb"PK\x03\x04.*xl/workbook\.bin": gettext_noop("it is a binary workbook (.xlsb)."),
    rb"PK\x03\x04.*Index/Document\.iwa": gettext_noop("it is a Numbers or Pages file."),
    rb"PK\x03\x04.*collection\.anki2": gettext_noop("it is an Anki package (.apkg)."),
}
_AFFIXED_WORD = r"\w*[^\W\dA-Z]/(\d|[A-Z]\b|[a-zA-Z]+[A-Z])"  # `bake/DSG`, but not `he/she`
_UNSUPPORTED_TEXT_FORMATS = {
    r"(?i)<(!doctype html|html|head|body|meta|table|ul|ol)\b": gettext_noop("it is a web page (HTML)."),
    r"<\?xml|<[!\w][^\t\n]*>\s*(\n|$)": gettext_noop("it is XML."),
    r'\{\s*["}]|\[\s*["{[\]]': gettext_noop("it is JSON."),
    rf"\d+\s*\n(.*\n){{0,50}}?{_AFFIXED_WORD}|(?>(\S*\r?\n)*?{_AFFIXED_WORD}\S*\s*){{2}}": gettext_noop(
        "it is a Hunspell dictionary."
    ),
}


def read_rows(data: bytes, code_page: str, encoding: str | None, warnings: WarningLog) -> Iterator[Row]:
    """Return the rows of a workbook or a text file. Raise `ValidationError` for any other format."""
    for signature, message in _UNSUPPORTED_BINARY_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise ValidationError(append_fix(gettext(message), FORMAT_FIX))
    if data.startswith(_ZIP_SIGNATURE):
        return iter(read_workbook(data, warnings))
    encoding = encoding or _detect_encoding(data, code_page, warnings)
    try:
        text = ANSI_ESCAPE.sub("", data.decode(encoding).lstrip("\ufeff"))
    except UnicodeError:
        raise EncodingError(
            gettext("it is not text in {encoding}. Save it as UTF-8, or give its --encoding.", encoding=encoding),
            gettext("it is not text in {encoding}. Save it as UTF-8, or choose its encoding.", encoding=encoding),
        ) from None
    for pattern, message in _UNSUPPORTED_TEXT_FORMATS.items():
        if re.match(pattern, text[:2000].lstrip()):
            raise ValidationError(append_fix(gettext(message), FORMAT_FIX))
    return parse_text_rows(text, warnings)


def _detect_encoding(data: bytes, code_page: str, warnings: WarningLog) -> str:
    candidates = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", code_page]
    padded_data = data + b"\n\n"  # or a final `é` could be taken for a truncated UTF-8 sequence
    detection = chardet.detect(
        padded_data,
        include_encodings=candidates,
        no_match_encoding=code_page,
        max_bytes=len(padded_data),
        compat_names=False,
    )
    encoding = detection["encoding"] or "utf-8"  # None for data with control characters
    if b"\0" in data and not encoding.startswith("utf-16"):
        raise ValidationError(append_fix(gettext("it is not a text file."), FORMAT_FIX))
    if encoding == code_page and not data.isascii():
        problem = gettext("it is not UTF-8, so it is read as {encoding}.", encoding=code_page)
        text = append_fix(problem, gettext_noop("If letters look wrong, give its --encoding."))
        screen_text = append_fix(problem, gettext_noop("If letters look wrong, use /encoding."))
        warnings.append(ListWarning(text, screen_text, suggests_encoding=True))
    return encoding
