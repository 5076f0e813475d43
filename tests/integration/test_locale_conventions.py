"""What follows the user's language besides messages: the language of lists, rosters, punctuation and links."""

import re
from urllib.request import Request, urlopen

import pytest

from tests.support.blocks import SAMPLE_BLOCKS
from tests.support.drivers import ServerProcess, create_app_context, create_word_list, start_browser_flow
from tests.support.flows import HANGMAN, render_screen_text
from wordarcade.cli.commands import list_options
from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, use_locale
from wordarcade.rooms.roster_file import parse_roster
from wordarcade.ui.formatting import format_decimal
from wordarcade.ui.plain_text import render_block_lines
from wordarcade.words.importer.rows import quote_cell
from wordarcade.words.importer.spell_check import find_misspelling
from wordarcade.words.importer.word_file import parse_word_list


@pytest.mark.parametrize(
    ("preferred_language", "text", "expected"),
    [
        ("es", "gatto, perro, casa", "es"),
        ("es", "José", "es"),
        ("es", "café, bebé", "es"),
        ("es", "butterfly, window, kitchen", "en"),
        ("es", "Hund, Katze, Tür", "de"),
        ("es", "кошка, собака", "ru"),
        ("es", "coração, pão, irmão", "pt"),
        ("fr", "dance", "fr"),
        ("fr", "table, orange, lion", "fr"),
        ("de", "Hund, Katze, Maus", "de"),
        ("de", "Café", "de"),
        ("de", "niño, señor", "es"),
        ("en", "gatto, perro, casa", "en"),
    ],
)
def test_list_defaults_to_preferred_language(preferred_language, text, expected):
    assert parse_word_list(text.encode(), "", preferred_language=preferred_language)[0].alphabet.language == expected


@pytest.mark.parametrize(
    "answers",
    [("My words", "gatto, perro, casa"), ("My words", "perro, casa", "1", "New words", "My words", "gatto, casa")],
    ids=["first set", "later set"],
)
def test_room_list_defaults_to_host_word_language(database, answers):
    host = start_browser_flow(create_app_context(database))
    host.send_answers("7", "Word language", "Spanish", "1", "Ann", "5", *answers)
    assert "in the letters of Spanish" in host.text
    assert "'gato'" in host.text


def test_rally_name_defaults_to_setter_word_language(database):
    setter = start_browser_flow(create_app_context(database))
    setter.send_answers("7", "Word language", "Spanish", "1", "Ann", "5", "Rally", "Zoé Noé", "Keep it", "")
    assert "In the letters of Spanish." in setter.text


@pytest.mark.parametrize(("is_interactive", "expected"), [(True, "es"), (False, "en")])
def test_word_file_defaults_to_locale_except_in_pipe(tmp_path, monkeypatch, is_interactive, expected):
    (path := tmp_path / "list.txt").write_text("perro\ncasa\n")
    monkeypatch.setattr(list_options, "is_interactive", lambda: is_interactive)
    with use_locale("es"):
        assert list_options.load_words(path, None, None)[0].alphabet.language == expected


@pytest.mark.parametrize("locale", ["es", "fr", "de"])
def test_translated_headings_are_recognized(locale):
    with use_locale(locale):
        header = ",".join(map(gettext, ("Word", "Hint", "Category")))
        (entry,) = parse_word_list(f"{header}\nlama,an animal,zoo".encode(), "")[0].entries
        assert (entry.text, entry.hint, entry.category) == ("lama", "an animal", "zoo")
        assert parse_roster(f"{gettext('Name')},{gettext('Group')}\nAna,Sol".encode())[0] == [("Ana", "Sol")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lucía, Rojo\nPablo, Azul", [("Lucía", "Rojo"), ("Pablo", "Azul")]),
        ("Amara, Rot\nBen, Grün", [("Amara", "Rot"), ("Ben", "Grün")]),
        ("Léa, Bleus\nHugo, Équipe nord", [("Léa", "Bleus"), ("Hugo", "Équipe nord")]),
        ("Lucía, Rojo", [("Lucía", "Rojo")]),
        ("Lucía;Leones\nPablo;Tigres", [("Lucía", "Leones"), ("Pablo", "Tigres")]),
        ("García, Lucía\nRuiz, Álvaro", [("Lucía García", None), ("Álvaro Ruiz", None)]),
        ("Klasse 3b\nAmara\nBen", [("Amara", None), ("Ben", None)]),
        ("Lista de clase\nLucía\nPablo", [("Lucía", None), ("Pablo", None)]),
        ("Nombre y apellidos;Equipo\nLucía García;Sol", [("Lucía García", "Sol")]),
        ("Vor- und Nachname;Tisch\nIda Braun;Eulen", [("Ida Braun", "Eulen")]),
    ],
)
def test_roster_in_other_languages(text, expected):
    assert parse_roster(text.encode())[0] == expected


@pytest.mark.parametrize(
    "text",
    ["Lucía, Leones\nPablo, Tigres", "Ann, Owls\nBen, Foxes", "García, Rosa\nRuiz, Violeta", "Ann,Kaur\nBen,Ruiz"],
)
def test_ambiguous_roster_is_rejected(text):
    with pytest.raises(ValidationError, match="may be a group or part of a name"):
        parse_roster(text.encode())


@pytest.mark.parametrize(
    ("locale", "expected"),
    [("en", "+1.5 'a'"), ("es", "+1,5 «a»"), ("fr", "+1,5 «\xa0a\xa0»"), ("de", "+1,5 „a“")],
)
def test_decimal_separator_and_quotation_marks(locale, expected):
    with use_locale(locale):
        assert f"{format_decimal(1.5, '+')} {quote_cell('a')}" == expected


def test_french_lines_have_space_before_colon():
    with use_locale("fr"):
        lines = [text for block in SAMPLE_BLOCKS for _, text in render_block_lines(block)]
    assert any("\xa0: " in line for line in lines)
    assert [line for line in lines if re.search(r"\S: ", line)] == []


def test_scores_links_keep_english_locale(tmp_path):
    with ServerProcess(tmp_path) as server:
        request = Request(f"{server.url}/scores?locale=en", headers={"Accept-Language": "de"})
        with urlopen(request) as response:
            urls = re.findall(r'<a href="([^"]*)"', response.read().decode())
    assert urls
    assert all(url.endswith("locale=en") for url in urls)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "lapiz", ["lápiz"]),
        ("es", "Cigueña", ["Cigüeña"]),
        ("fr", "elephant", ["éléphant"]),
        *(("es", text, None) for text in ("lápiz", "papa", "canto", "sabana")),
        ("fr", "coeur", None),
        ("de", "Café", None),
    ],
)
def test_missing_accent_is_reported(language, text, expected):
    misspelling = find_misspelling(text, language)
    assert (misspelling and misspelling.suggest_texts()) == expected


@pytest.mark.parametrize(
    ("secret", "answer", "expected"),
    [
        ("Bäume", "ae", "_ Ä _ _ _"),
        ("Bäume", "baeume", "B Ä U M E"),
        ("Grüße", "ss", "_ _ _ ß _"),
        ("Grüße", "gruesse", "G R Ü ß E"),
        ("Flüsse", "fluesse", "F L Ü S S E"),
        ("Feuerlöscher", "feuerloescher", "F E U E R L Ö S C H E R"),
    ],
)
def test_german_letters_can_be_typed_on_english_keyboard(database, secret, answer, expected):
    player = start_browser_flow(create_app_context(database), create_word_list(secret, language="de"))
    assert f"Word: {expected}" in player.send_answers(*HANGMAN, answer)


@pytest.mark.parametrize(("locale", "expected"), [("en", "/giveup[ ,] +/menu"), ("es", "/giveup Me rindo")])
def test_terminal_translates_command_names(database, locale, expected):
    with use_locale(locale):
        player = start_browser_flow(create_app_context(database))
        player.send_answers(*HANGMAN)
        assert re.search(expected, player.text)
        assert re.search(expected, render_screen_text(player.prompt, 80, 24))
