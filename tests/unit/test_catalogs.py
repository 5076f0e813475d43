"""Every catalog is complete, valid and compiled. `make messages ARGS="list LOCALE"` shows what is left to translate."""

import argparse
import ast
import inspect
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

from tools.messages import catalogs
from tools.messages.checks import find_problem
from tools.messages.worksheet import apply_worksheet, compute_key, format_worksheet
from wordarcade import i18n
from wordarcade.cli.argparse_translation import ARGPARSE_MESSAGES
from wordarcade.screens.shortcuts import CONTINUE_KEY, PAST_DAYS_KEY, ROOM_KEYS, TODAY_KEY
from wordarcade.ui.prompts import normalize_answer

for_each_locale = pytest.mark.parametrize("locale", catalogs.TRANSLATED_LOCALES)


@pytest.fixture(scope="module")
def template():
    return catalogs.extract_catalog()


def list_ids(catalog):
    return {(message.context, *catalogs.list_forms(message.id)) for message in catalogs.list_messages(catalog)}


def parse_compiled_catalog(data):
    """Return the translations and the plural rule. The rest of the header names a version of Babel."""
    translations = GNUTranslations(BytesIO(data))
    return translations._catalog | {"": translations.info()["plural-forms"]}


def test_template_is_current(template):
    assert list_ids(read_po(BytesIO(catalogs.TEMPLATE_PATH.read_bytes()))) == list_ids(template)


def test_message_keys_are_unique(template):
    assert len(set(map(compute_key, catalogs.list_messages(template)))) == len(template)


def test_every_catalog_has_an_entry():
    assert {path.name for path in i18n.LOCALE_DIRECTORY.glob("*/")} == set(catalogs.TRANSLATED_LOCALES)


@for_each_locale
def test_catalog_has_exactly_the_current_messages(template, locale):
    catalog = catalogs.read_catalog(locale)
    assert (list_ids(catalog), catalog.obsolete) == (list_ids(template), {})


@for_each_locale
def test_translations_are_valid(locale):
    catalog = catalogs.read_catalog(locale)
    problems = [(message.id, find_problem(message, catalog.num_plurals)) for message in catalogs.list_messages(catalog)]
    assert [(text, problem) for text, problem in problems if problem] == []


@for_each_locale
def test_catalog_is_compiled(locale):
    expected = catalogs.compile_catalog(catalogs.read_catalog(locale))
    saved = catalogs.get_catalog_path(locale, ".mo").read_bytes()
    assert parse_compiled_catalog(saved) == parse_compiled_catalog(expected)


@for_each_locale
def test_confirmation_keys_do_not_clash(locale):
    """A repeated answer must not select a shortcut of the menu that follows, and English answers keep their meaning."""
    with i18n.use_locale(locale):
        yes = i18n.pgettext("key for Yes", "Y"), i18n.gettext("Yes")
        no = i18n.pgettext("key for No", "N"), i18n.gettext("No")
    assert all(len(key) == 1 and key.isupper() for key, _ in (yes, no))
    groups = (*yes, "y", "yes"), (*no, "n", "no"), (TODAY_KEY, CONTINUE_KEY, PAST_DAYS_KEY, *ROOM_KEYS)
    answers = [answer for group in groups for answer in set(map(normalize_answer, group))]
    assert len(answers) == len(set(answers))


def test_argparse_has_the_marked_messages():
    literals = {node.value for node in ast.walk(ast.parse(inspect.getsource(argparse))) if type(node) is ast.Constant}
    assert set(ARGPARSE_MESSAGES) <= literals


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("Hi {name}", "{name}, hallo", ""),
        ("{limit:,} words", "{limit} Wörter", ""),
        (("{count} day", "{count} days"), ("ein Tag", "{count} Tage"), ""),
        ("Hi", "", "missing"),
        (("day", "days"), ("Tag", ""), "missing"),
        (("day", "days"), ("Tag", "Tage", "Tagen"), "expected 2 forms"),
        (("{count} day", "{count} days"), ("{count} Tag", "Tage"), "omitted placeholders"),
        ("Hi {name}", "Hallo", "omitted placeholders"),
        ("Hi %(name)s", "Hallo %s", "unknown placeholders"),
        ("Hi {name}", "Hallo {Name}", "unknown placeholders"),
        ("Hi {name}", "Hallo {name", "invalid placeholder"),
        ("Hi {name}", "Hallo {name:d}", "invalid placeholder"),
        ("Type /notes", "Tippe /notizen", "omitted commands"),
        ("Add --yes", "Mit --ja", "omitted commands"),
        ("Hi", "Hallo\x1b[2J", "expected the line breaks"),
        ("Menu", "Menu\u0308", "expected NFC"),
    ],
)
def test_find_problem(source, translation, expected):
    problem = find_problem(Message(source, translation), plural_count=2)
    assert problem.startswith(expected) and bool(problem) == bool(expected)


def test_new_locale_is_translated_compiled_and_updated(tmp_path, monkeypatch):
    def build_template(*sources):
        template = Catalog()
        for line_number, source in enumerate(sources):
            template.add(source, locations=[("a.py", line_number)])
        return template

    monkeypatch.setattr(i18n, "LOCALE_DIRECTORY", tmp_path)
    days = "{count} day", "{count} days"
    catalog = catalogs.merge_catalog("pl", build_template("Start the game", days, " or ", "Obsolete"))
    keys = [line.split()[0] for line in format_worksheet(catalogs.list_messages(catalog)) if line[0] != "#"]
    texts = "Graj", "dzień | {count} dni | {count} dnia", '" lub "', "Stare"
    lines = [*map(" ".join, zip(keys, texts, strict=True)), "# comment", "0000000 x", f"{keys[0]} {{x}}"]
    assert len(apply_worksheet(catalog, lines)) == 2
    catalogs.write_catalog(catalog)
    with i18n.use_locale("pl"):
        assert (i18n.gettext("Start the game"), i18n.gettext(" or ")) == ("Graj", " lub ")
        assert [i18n.ngettext(*days, count) for count in (1, 2, 5)] == ["dzień", "2 dni", "5 dnia"]
    catalog = catalogs.merge_catalog("pl", build_template("Start a game", days))
    assert "#   was: Start the game" in format_worksheet(catalogs.list_messages(catalog))
    catalogs.write_catalog(catalog)
    reworded, unchanged = catalogs.list_messages(catalog := catalogs.read_catalog("pl"))
    assert (find_problem(reworded, 3), find_problem(unchanged, 3), catalog.obsolete) == ("outdated", "", {})
