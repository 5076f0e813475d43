import pytest

from wordarcade.core.rounds import WordEntry
from wordarcade.words.importer.spell_check import find_misspelling, list_spelling_warnings


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "becuase", "because"),
        ("en", "otetr", "otter"),
        ("en", "becuse", "because"),
        ("en", "wierd", "weird"),
        ("en", "neccesary", "necessary"),
        ("en", "Seperate", "Separate"),
        ("en", "febuary", "February"),
        ("en", "ice craem", "ice cream"),
        ("es", "el perrro", "el perro"),
        ("fr", "l'écolle", "l'école"),
        ("de", "Fahrad", "Fahrrad"),
    ],
)
def test_first_suggestion(language, text, expected):
    assert find_misspelling(text, language).suggest_texts() == [expected]


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "couldn't"), ("en", "Wednesday"), ("en", "café"), ("fr", "grand-mère"), ("de", "Straße"), ("it", "gato")],
)
def test_word_is_accepted(language, text):
    assert find_misspelling(text, language) is None


def test_warnings_are_limited():
    entries = [WordEntry("cat")] * 20 + [WordEntry("freind")] * 12
    warnings = list_spelling_warnings(entries, "en")
    assert warnings[9:] == [
        "'freind' is not in the dictionary. Is it 'friend'?",
        "2 more words are not in the dictionary.",
    ]


def test_other_language_gets_one_warning():
    entries = [WordEntry(text) for text in ("gatto", "cavallo", "uccello", "farfalla", "tartaruga")]
    (warning,) = list_spelling_warnings(entries, "en")
    assert "--language" in warning
