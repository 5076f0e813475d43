"""The command line's help and the importer's messages under the pseudo-locale."""

import re

import pytest

from tests.support.pseudo_locale import PSEUDO_LOCALE, compile_pseudo_catalog, pseudo_translate
from wordarcade import i18n
from wordarcade.cli.argparse_translation import translate_argparse
from wordarcade.cli.parser import build_parser
from wordarcade.core.errors import ValidationError
from wordarcade.words.importer.word_file import parse_word_list


@pytest.fixture(scope="module")
def locale_directory(tmp_path_factory):
    compile_pseudo_catalog(directory := tmp_path_factory.mktemp("locale"))
    return directory


@pytest.fixture(autouse=True)
def pseudo_locale(locale_directory, monkeypatch):
    monkeypatch.setattr(i18n, "LOCALE_DIRECTORY", locale_directory)
    with i18n.use_locale(PSEUDO_LOCALE):
        yield


def test_help_is_translated():
    translate_argparse()
    help_text = build_parser().format_help()
    assert pseudo_translate("show the boards") in help_text
    assert pseudo_translate("usage: ") in help_text


@pytest.mark.parametrize(
    "text",
    [
        "кот,дом\nлес,мир",
        "кот/дом\tлес\nмир (сад)\tдом\nдуб",
        "кот\n" + "я\n" * 20,
        "кот, дом, лес",
        "кот дом лес мир сад",
        "123\n456",
        "%PDF-",
    ],
)
def test_importer_messages_are_translated(text):
    try:
        messages = [warning.text for warning in parse_word_list(text.encode(), "list")[1]]
    except ValidationError as error:
        messages = [str(error)]
    assert messages
    assert not re.search("[A-Za-z]", " ".join(messages))


def test_encoding_suggestion_does_not_depend_on_text():
    [warning] = parse_word_list("thé\ncafé".encode("cp1252"), "list")[1]
    assert warning.suggests_encoding
    assert "encoding" not in warning.text
