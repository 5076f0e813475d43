"""Which locale a system's settings, a command line and a browser's header select."""

import plistlib
from datetime import date
from types import SimpleNamespace

import pytest

from wordarcade.cli import locales
from wordarcade.i18n import find_locale, use_locale
from wordarcade.server.locales import parse_accept_language
from wordarcade.ui.dates import format_date


@pytest.fixture(autouse=True)
def terminal(monkeypatch, data_directory):
    """A person's terminal, with no language set."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", "DYNO"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WORD_ARCADE_HOME", str(data_directory))
    monkeypatch.setattr(locales, "is_interactive", lambda: True)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR@euro"}, "fr"),
        ({"LANG": "it_IT.UTF-8"}, "en"),
        ({"LANG": "de_DE", "LC_MESSAGES": "es_MX"}, "es"),
        ({"LANG": "de_DE", "LC_MESSAGES": "it_IT"}, "en"),
        ({"LC_MESSAGES": "es_MX", "LC_ALL": "fr_CA"}, "fr"),
        ({"LANG": "de_DE", "LC_ALL": ""}, "de"),
        ({"LC_ALL": "fr_CA", "LANGUAGE": "ca:es:en"}, "es"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "de"}, "de"),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, "en"),
    ],
)
def test_variables_select_locale(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locales.select_locale([]) == expected


def test_windows_display_language_selects_locale(monkeypatch):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x080A)  # Spanish of Mexico
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(locales, "sys", SimpleNamespace(platform="win32"))
    assert locales.select_locale([]) == "es"


@pytest.mark.parametrize(
    ("content", "expected"),
    [(plistlib.dumps({"AppleLanguages": ["ca-ES", "fr-FR"]}, fmt=plistlib.FMT_BINARY), "fr"), (b"damaged", "en")],
)
def test_macos_preferences_select_locale(monkeypatch, tmp_path, content, expected):
    (path := tmp_path / "preferences.plist").write_bytes(content)
    monkeypatch.setattr(locales, "MACOS_PREFERENCES_PATH", path)
    monkeypatch.setattr(locales, "sys", SimpleNamespace(platform="darwin"))
    assert locales.select_locale([]) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("", "fr"), ("play --locale ES", "es"), ("--locale=en join", "en"), ("--locale es x --locale en", "en")],
)
def test_flag_overrides_saved_locale_which_overrides_system(monkeypatch, arguments, expected):
    monkeypatch.setenv("LANG", "de_DE")
    locales.save_locale("fr")
    assert locales.select_locale(arguments.split()) == expected


@pytest.mark.parametrize("content", [b"", b"it", b"\xff\xfe"])
def test_damaged_locale_file_is_ignored(monkeypatch, data_directory, content):
    monkeypatch.setenv("LANG", "de_DE")
    data_directory.mkdir()
    (data_directory / locales.LOCALE_FILE_NAME).write_bytes(content)
    assert locales.select_locale([]) == "de"


def test_dyno_saves_no_locale(monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    locales.save_locale("fr")
    assert locales.select_locale([]) == "en"


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("de-CH,de;q=0.9,en;q=0.8", "de"),
        ("en;q=0.5, fr-CA", "fr"),
        ("it, es-419 ; q=0.3, en;q=0.2", "es"),
        ("de;q=0, it", ""),
        ("de;q=high,*,,;", ""),
    ],
)
def test_accept_language_selects_locale(header, expected):
    assert find_locale(parse_accept_language(header)) == expected


@pytest.mark.parametrize(
    ("locale", "expected"),
    [("en", "1 May 2027"), ("es", "1 may 2027"), ("fr", "1er mai 2027"), ("de", "1. Mai 2027")],
)
def test_date_format(locale, expected):
    with use_locale(locale):
        assert format_date(date(2027, 5, 1)).replace("\xa0", " ") == expected
