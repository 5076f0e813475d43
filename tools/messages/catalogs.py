"""Extraction of the marked messages, and reading, merging and writing of the catalogs."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from wordarcade import i18n

SOURCE_DIRECTORY = Path(i18n.__file__).parent
TEMPLATE_PATH = i18n.LOCALE_DIRECTORY / f"{i18n.DOMAIN}.pot"
KEYWORDS = {"gettext": None, "gettext_noop": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
TRANSLATED_LOCALES = [locale for locale in i18n.LOCALE_NAMES if locale != i18n.SOURCE_LOCALE]

_PO_FORMAT = {"width": 120, "include_lineno": False, "sort_output": True}


def extract_catalog():
    """Return a catalog of every marked message, with its locations and any comment that begins `Translators:`."""
    catalog = Catalog()
    messages = extract_from_dir(SOURCE_DIRECTORY, keywords=KEYWORDS, comment_tags=["Translators:"])
    for file_name, line_number, message, comments, context in messages:
        catalog.add(message, locations=[(file_name, line_number)], auto_comments=comments, context=context)
    return catalog


def write_template(template):
    with TEMPLATE_PATH.open("wb") as file:
        write_po(file, template, omit_header=True, **_PO_FORMAT)


def get_catalog_path(locale, suffix=".po"):
    return i18n.LOCALE_DIRECTORY / locale / "LC_MESSAGES" / f"{i18n.DOMAIN}{suffix}"


def read_catalog(locale):
    """Return the saved catalog of `locale`, or an empty one with its plural rule from CLDR."""
    if not (path := get_catalog_path(locale)).exists():
        return Catalog(locale, project="Word Arcade", fuzzy=False, header_comment="")
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def merge_catalog(locale, template):
    """Return the catalog of `locale` with the messages of `template`. A reworded one keeps a fuzzy translation."""
    catalog = read_catalog(locale)
    catalog.update(template, update_creation_date=False)
    return catalog


def write_catalog(catalog):
    """Write the source and the compiled file of `catalog`, without its obsolete messages."""
    (path := get_catalog_path(catalog.locale_identifier)).parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, ignore_obsolete=True, **_PO_FORMAT)
    path.with_suffix(".mo").write_bytes(compile_catalog(catalog))


def compile_catalog(catalog):
    write_mo(buffer := BytesIO(), catalog)
    return buffer.getvalue()


def list_messages(catalog):
    """Return the messages of `catalog` without its header."""
    return [message for message in catalog if message.id]


def list_forms(text):
    """Return the plural forms of a message's `id` or `string`, or a list of the one text."""
    return list(text) if isinstance(text, list | tuple) else [text or ""]
