"""Answers typed in the wrong script."""

from itertools import permutations

import pytest

from tests.support.drivers import create_word_list
from tests.support.flows import PRACTICE, assert_lines_shown
from wordarcade.core.challenge import parse_word_guess
from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES

# By script: a word of five letters, its language, and how the message names its alphabet.
SAMPLES = {
    "Latin": ("crane", "en", "the English alphabet"),
    "Cyrillic": ("книга", "ru", "the Russian alphabet"),
    "Greek": ("λόγος", "el", "the Greek alphabet"),
    "Hebrew": ("שולחן", "he", "the Hebrew alphabet"),
    "Arabic": ("مدرسة", "ar", "the Arabic alphabet"),
    "Georgian": ("წიგნი", "", "Georgian letters"),
}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_wrong_script_names_expected_alphabet(game):
    for list_script, typed_script in permutations(SAMPLES, 2):
        (secret, language, alphabet_name), typed_word = SAMPLES[list_script], SAMPLES[typed_script][0]
        round_ = game.round_type(WordEntry(secret), language=language)
        words = create_word_list(secret, language=language)
        for answer in (typed_word[0], typed_word, secret[:-1] + typed_word[0]):
            with pytest.raises(ValidationError, match=f"{typed_script} letters.*{alphabet_name}"):
                game.apply_guess(round_, answer, words)


def test_duel_secret_and_notebook_name_expected_alphabet():
    words, game = create_word_list("книга"), GAMES["challenge"]
    with pytest.raises(ValidationError, match="Russian alphabet"):
        parse_word_guess("crane", 5, words)
    with pytest.raises(ValidationError, match="Russian alphabet"):
        game.apply_annotation(game.round_type(WordEntry("книга"), language="ru"), "-a", words)


@pytest.mark.parametrize(("game", "answer"), [("hangman", "ї"), ("ufo", "ї"), ("challenge", "їжаки")])
def test_letter_of_related_alphabet_names_expected_alphabet(game, answer):
    with pytest.raises(ValidationError, match="Russian alphabet"):
        GAMES[game].apply_guess(
            GAMES[game].round_type(WordEntry("книга"), language="ru"), answer, create_word_list("книга")
        )


@pytest.mark.parametrize(("secrets", "answer"), [(("кот", "wifi"), "a"), (("学校",), "が")])
def test_scripts_of_list_are_accepted(secrets, answer):
    words, game = create_word_list(*secrets), GAMES["hangman"]
    round_ = game.round_type(WordEntry(secrets[0]), language=words.alphabet.language)
    assert game.apply_guess(round_, answer, words).cost == 1


def test_wrong_script_is_no_miss_in_practice(start_session):
    play = start_session(WordEntry("кот", "cat"))
    assert "Russian alphabet" in "".join(play.send_answers(*PRACTICE, "kot"))
    assert_lines_shown(play.send_answers("кот"), "1 of 1 right first time.")
