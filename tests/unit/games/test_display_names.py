"""Names and descriptions are translated when they are read, into the current locale."""

import pytest

from tests.support.pseudo_locale import PSEUDO_LOCALE, compile_pseudo_catalog, pseudo_translate
from wordarcade import i18n
from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.difficulties import DIFFICULTIES, get_difficulty_name
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES
from wordarcade.ui.blocks import Row
from wordarcade.words.categories import get_category_name
from wordarcade.words.word_list import BUILTIN_WORDS


@pytest.fixture
def pseudo_locale(tmp_path, monkeypatch):
    compile_pseudo_catalog(tmp_path)
    monkeypatch.setattr(i18n, "LOCALE_DIRECTORY", tmp_path)
    return PSEUDO_LOCALE


def get_picture_description(game):
    blocks = game.build_round_blocks(game.round_type(WordEntry("cake"), guesses=("z",)), 0, BUILTIN_WORDS)
    return next(block for block in blocks if isinstance(block, Row)).columns[0][0].description


def list_display_names():
    return [
        *map(get_difficulty_name, DIFFICULTIES),
        *map(get_category_name, BUILTIN_WORDS.categories),
        *(name for alphabet in ALPHABETS.values() for name in (alphabet.display_name, alphabet.label)),
        *(text for game in GAMES.values() for text in (game.title, game.description, game.rules, game.chart_title)),
        *(get_picture_description(GAMES[key]) for key in ("hangman", "ufo")),
    ]


def test_display_names_follow_current_locale(pseudo_locale):
    english_names = list_display_names()
    with i18n.use_locale(pseudo_locale):
        assert list_display_names() == list(map(pseudo_translate, english_names))
        assert ALPHABETS["es"].english_name == "Spanish"
    assert list_display_names() == english_names


@pytest.mark.parametrize(("category", "expected"), [("bugs", "Bugs"), ("week 3", "Week 3"), ("", "")])
def test_get_category_name(category, expected):
    assert get_category_name(category) == expected
