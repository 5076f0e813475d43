"""The layouts of the on-screen keyboard."""

import pytest

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.keyboards import arrange_keys

MAX_ROW_LENGTH = 12


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "QWERTYUIOP ASDFGHJKL ZXCVBNM"),
        ("fr", "AZERTYUIOP QSDFGHJKLM WXCVBN"),
        ("de", "QWERTZUIOPÜ ASDFGHJKLÖÄ YXCVBNMß"),
        ("es", "QWERTYUIOP ASDFGHJKLÑ ZXCVBNM"),
        ("tr", "QWERTYUIOPĞÜ ASDFGHJKLŞİ ZXCVBNMÖÇ"),
        ("pl", "QWERTYUIOP ASDFGHJKL ZXCVBNM ĄĆĘŁŃÓŚŹŻ"),
        ("ru", "ЙЦУКЕНГШЩЗХЪ ФЫВАПРОЛДЖЭ ЯЧСМИТЬБЮ"),
        ("el", "ΕΡΤΥΘΙΟΠ ΑΣΔΦΓΗΞΚΛ ΖΧΨΩΒΝΜ"),
    ],
)
def test_usual_layout(language, expected):
    assert " ".join(arrange_keys(ALPHABETS[language].letters, language, uppercase=True)) == expected


@pytest.mark.parametrize("language", ALPHABETS)
def test_every_character_has_one_key(language):
    characters = ALPHABETS[language].letters + ALPHABETS[language].variants + "þðжω -'"
    rows = arrange_keys(characters, language)
    assert sorted("".join(rows)) == sorted(set(characters))
    assert all(0 < len(row) <= MAX_ROW_LENGTH for row in rows)


@pytest.mark.parametrize("language", sorted(ALPHABETS.keys() - {"", "pl", "cs"}))
def test_alphabet_fits_three_rows(language):
    assert len(arrange_keys(ALPHABETS[language].letters, language)) == 3


@pytest.mark.parametrize("language", ["en", "ru", "he"])
def test_unknown_language_gets_layout_of_its_script(language):
    letters = ALPHABETS[language].letters
    assert arrange_keys(letters, "") == arrange_keys(letters, language)
