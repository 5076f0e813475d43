"""Word lists in the alphabets of other languages."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.drivers import create_word_list, run_cli
from tests.support.flows import HANGMAN, SOLO, UFO, assert_lines_shown, render_screen_text
from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES
from wordarcade.ui.blocks import Letters
from wordarcade.words.importer.language import detect_alphabet
from wordarcade.words.importer.word_file import parse_word_list

LANGUAGES = [language for language in ALPHABETS if language]


def type_in_uppercase(word, language):
    return word.replace("i", "İ").upper() if language == "tr" else word.upper()


@pytest.mark.parametrize("language", LANGUAGES)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(data=st.data())
def test_every_word_is_won_by_taps_and_in_either_case(language, data):
    alphabet = ALPHABETS[language]
    word = data.draw(st.text(alphabet.letters + alphabet.variants, min_size=2, max_size=10))
    word = re.sub("σ$", "ς", word.replace("ς", "σ"))  # Greek requires a final sigma at the end, and only there
    written = data.draw(st.sampled_from([word, alphabet.to_uppercase(word)]))
    words = create_word_list(written, language=language)
    for game in GAMES.values():
        start = game.round_type(WordEntry(written), "easy", language=language)
        for typed in (word, type_in_uppercase(word, language)):
            assert game.apply_guess(start, typed, words).won, (game.key, typed)

    round_ = start = GAMES["hangman"].round_type(WordEntry(written), language=language)
    (keyboard_letters,) = (
        block.alphabet for block in GAMES["hangman"].build_round_blocks(start, 0, words) if isinstance(block, Letters)
    )
    assert len(set(keyboard_letters)) == len(keyboard_letters) == len(alphabet.letters)
    for key in keyboard_letters:
        if GAMES["hangman"].apply_guess(start, key, words).cost == 0:
            round_ = GAMES["hangman"].apply_guess(round_, key, words)
    assert (round_.won, round_.cost) == (True, 0)


@pytest.mark.parametrize(
    ("words", "language"),
    [
        ("cat dog", "en"),
        ("café piñata", "en"),
        ("Café PIÑATA Paris London garden naïve", "en"),
        ("Zoë garden window pencil rhythm because", "en"),
        ("ano año cana caña", "es"),
        ("mañana señor perro gato", "es"),
        ("pan red once año", "es"),
        ("cœur", "fr"),
        ("école été chat pain", "fr"),
        ("Hand Ball Bär", "de"),
        ("Straße", "de"),
        ("città perché così", "it"),
        ("coração pão", "pt"),
        ("hår bär tårta", "sv"),
        ("æble", "da"),
        ("żółw mąka", "pl"),
        ("řeka žába", "cs"),
        ("ılık", "tr"),
        ("IŞIK", "tr"),
        ("İKİ", "tr"),
        ("λόγος", "el"),
        ("мои мой чайник", "ru"),
        ("їжак кіт", "uk"),
        ("שלום מים", "he"),
        ("مدرسة أسد", "ar"),
        ("पानी किताब", ""),
        ("nő fű tűz", ""),
    ],
)
def test_detect_alphabet(words, language):
    assert detect_alphabet(words.split()).language == language


@pytest.mark.parametrize(
    ("secret", "language", "guesses", "tiles", "misses"),
    [
        ("añadí", "es", "ni", "_ _ _ _ Í", "N"),
        ("está", "es", "a", "_ _ _ Á", ""),
        ("año", "es", ["ano", "ñ"], "_ Ñ _", "ANO"),
        ("piñata", "en", "n", "_ _ Ñ _ _ _", ""),
        ("café", "en", "e", "_ _ _ É", ""),
        ("мой", "ru", "ий", "_ _ Й", "И"),
        ("ёлка", "ru", "е", "Ё _ _ _", ""),
        ("höra", "sv", "oä", "_ _ _ _", "O Ä"),
        ("äiti", "fi", "a", "_ _ _ _", "A"),
        ("żółw", "pl", "zol", "_ _ _ _", "Z O L"),
        ("ılık", "tr", "İI", "I _ I _", "İ"),
        ("İKİ", "tr", "ıi", "İ _ İ", "I"),
        ("cœur", "fr", "o", "_ O _ _ _", ""),
        ("cœur", "fr", "oe", "_ Œ _ _", ""),
        ("שלום", "he", "מ", "_ _ _ ם", ""),
        ("שָׁלוֹם", "he", "ש", "ש _ _ _", ""),
        ("أسد", "ar", "ا", "أ _ _", ""),
        ("St. Lucia", "en", "", "_ _ .   _ _ _ _ _", ""),
        ("¿Dónde?", "es", "o", "¿ _ Ó _ _ _ ?", ""),
        ("MP3", "en", "m", "M _ 3", ""),
    ],
)
def test_letter_reveals_its_variants(start_session, secret, language, guesses, tiles, misses):
    assert_lines_shown(
        start_session(secret, language=language).send_answers(*HANGMAN, *guesses), f"Word: {tiles}", f"Misses: {misses}"
    )


@pytest.mark.parametrize(
    ("secret", "typed"), [("rock & roll", "rock & roll"), ("MP3", "mp3"), ("St. Lucia", "st lucia")]
)
def test_phrase_is_guessed_with_or_without_punctuation(start_session, secret, typed):
    assert_lines_shown(start_session(secret).send_answers(*HANGMAN, typed), "Points: 10")
    assert_lines_shown(start_session(secret).send_answers(*UFO), f"Possible words (1): {secret.lower()}")


def test_blank_never_matches_non_letter():
    lexicon = create_word_list("r2d2", "rzdz").get_lexicon(4)
    assert {"r2d2", "rzdz"} & set(lexicon.list_words(lexicon.match_pattern("r_d_"))) == {"rzdz"}


def test_hebrew_is_right_to_left_with_full_keyboard(start_session):
    (play := start_session("שלום")).send_answers(*HANGMAN, "ש", "ל")
    assert "לש" in render_screen_text(play.prompt, 80, 24).replace(" ", "").splitlines()
    assert len(next(line for line in play.lines if line.startswith("Letters left")).split()) == 2 + 20


def test_challenge_accepts_expanded_sharp_s(start_session):
    play = start_session("Straße")
    assert_lines_shown(play.send_answers(*SOLO, "6", "grösse"), "GRÖSSE: 3 matching, 1 in place")
    assert_lines_shown(play.send_answers("grossen"), "GROßEN: 3 matching, 0 in place")
    assert_lines_shown(play.send_answers("STRASSE"), "The word was STRAßE.", "Points: 10")


def test_any_word_is_accepted_without_dictionary(start_session):
    assert_lines_shown(start_session("книга").send_answers(*SOLO, "", "школа"), "Guesses left: 14")
    assert_lines_shown(start_session("книга").send_answers(*SOLO, "crane"), "Guesses left: 14")


def test_words_with_combining_marks_are_practice_only():
    words, warnings = parse_word_list("पानी\nकिताब\nघर\n".encode(), "hindi")
    assert len(words.get_pool(GAMES["practice"].get_word_filter("normal", 0))) == 3
    assert [secret.text for secret in words.get_pool(GAMES["hangman"].get_word_filter("normal", 0))] == ["घर"]
    assert "for Practice only" in warnings[-1].text


def test_hangman_explains_unplayable_list(start_session):
    assert "vowel signs" in "".join(start_session("पानी").send_answers(*HANGMAN))


def test_unknown_script_has_no_keyboard(start_session):
    lines = start_session("ბავშვი").send_answers(*HANGMAN, "ქ")
    assert_lines_shown(lines, "Lives: 5")
    assert "Letters left" not in "".join(lines)


def test_saved_round_keeps_its_alphabet(start_session):
    start_session("año", language="en").send_answers(*HANGMAN, "n")
    assert_lines_shown(start_session("año", language="es").send_answers(*HANGMAN, "a"), "Word: A Ñ _", "Lives: 6")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ano\naño\ncana\ncaña\nAÑO", "ano año cana caña"),
        ("ou\noù\ncôte\ncôté", "ou où côte côté"),
        ("мои\nмой\nвсе\nвсё", "мои мой все всё"),
        ("ılık\nilik\nILIK", "ılık ilik"),
    ],
)
def test_words_differing_by_accent_are_distinct(text, expected):
    assert [secret.text for secret in parse_word_list(text.encode(), "")[0].entries] == expected.split()


def test_duplicate_word_merges_hints():
    words, _ = parse_word_list(b"word,hint\nessen,to eat\nEssen,food\nessen,food", "")
    assert words.entries == [WordEntry("essen", "to eat; food")]


def test_russian_list_suggests_no_english(start_session):
    assert_lines_shown(start_session("книга").send_answers(*UFO), "Possible words (1): книга")
    assert re.search(
        "would play [А-Я]", "".join(start_session("книга").send_answers(*HANGMAN, "я", "/giveup", "/review"))
    )


def test_run_plays_both_words_with_same_normalization(start_session):
    assert_lines_shown(start_session("côte", "côté").send_answers(*HANGMAN, "cote", "y", "cote"), "1. Ann 20")


def test_words_command_prints_parsed_entries(data_directory, tmp_path):
    (path := tmp_path / "Kış.csv").write_bytes("word;hint;topic\nışık;light;Nature\nyağmur;;nature\n".encode("cp1254"))
    result = run_cli(data_directory, "words", path, "--language", "TR", "--json")
    assert json.loads(result.stdout) == [
        {"word": "ışık", "hint": "light", "category": "nature"},
        {"word": "yağmur", "hint": "", "category": "nature"},
    ]
    result = run_cli(data_directory, "--language", "turkish", "words", path)
    assert result.stdout == "kış: 2 words, in the letters of Turkish\n\nışık    light  [nature]\nyağmur  [nature]\n"
    assert "read as cp1252" in run_cli(data_directory, "words", path).stderr


def test_detected_language_is_reported_and_can_be_overridden(data_directory, tmp_path):
    (path := tmp_path / "list.txt").write_text("año", "utf-8")
    detected = run_cli(data_directory, "--words", path, stdin_text="1\nAnn\n1\nn\n")
    assert "those of Spanish" in detected.stderr
    assert "list, Spanish" in detected.stdout
    assert "Misses: N" in detected.stdout
    explicit = run_cli(
        data_directory, "play", "hangman", "--name", "Bob", "--words", path, "--language", "en-GB", stdin_text="n\n"
    )
    assert (explicit.stderr, "Word: _ Ñ _" in explicit.stdout) == ("", True)
    assert run_cli(data_directory, "suggest", "_ñ_", "--words", path).stdout == "año\nuña\n"
