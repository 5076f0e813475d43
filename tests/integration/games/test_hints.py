"""Masking a secret and its inflected forms in its hint."""

import pytest

from tests.support.flows import HANGMAN, PRACTICE, SOLO, UFO, assert_lines_shown
from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.rounds import WordEntry
from wordarcade.words import builtin_data
from wordarcade.words.hints import mask_hint
from wordarcade.words.inflections import find_stems


@pytest.mark.parametrize(
    ("language", "word", "hint", "expected"),
    [
        ("en", "island", "We rowed to the ISLAND.", "We rowed to the ____."),
        ("en", "island", "An islander's home", "An ____'s home"),
        ("en", "baby", "Two babies cried.", "Two ____ cried."),
        ("en", "run", "She ran, and is still running.", "She ____, and is still ____."),
        ("en", "bake", "He baked while baking.", "He ____ while ____."),
        ("en", "leaf", "Green leaves", "Green ____"),
        ("en", "mouse", "Three blind mice", "Three blind ____"),
        ("en", "boxes", "More than one box", "More than one ____"),
        ("en", "café", "Cafes sell coffee.", "____ sell coffee."),
        ("en", "ice cream", "Cold ice-cream, or two ice creams", "Cold ____, or two ____ ____"),
        ("en", "to jump", "Frogs like to jump, and one jumped to me.", "Frogs like ____, and one ____ to me."),
        ("en", "don't", "I don't know", "I ____ know"),
        ("en", "gato", "Dos gatas duermen.", "Dos ____ duermen."),
        ("es", "el coche", "Los coches son rápidos.", "Los ____ son rápidos."),
        ("es", "luz", "Apaga las luces.", "Apaga las ____."),
        ("es", "pensar", "Yo pienso mucho.", "Yo ____ mucho."),
        ("es", "¿Qué tal?", "Hola, ¿qué tal?", "Hola, ¿____?"),
        ("de", "der Apfel", "Äpfel wachsen am Apfelbaum.", "____ wachsen am ____."),
        ("de", "spielen", "Wir haben gespielt.", "Wir haben ____."),
        ("fr", "cheval", "Les chevaux courent.", "Les ____ courent."),
        ("fr", "l'école", "Je vais à l'école.", "Je vais à ____."),
        ("it", "amico", "Le mie amiche", "Le mie ____"),
        ("pt", "limão", "Dois limões", "Dois ____"),
        ("nl", "huis", "Twee huizen", "Twee ____"),
        ("sv", "flicka", "Två flickor", "Två ____"),
        ("da", "hus", "Husene er røde.", "____ er røde."),
        ("no", "bil", "Bilene kjører.", "____ kjører."),
        ("fi", "talo", "Asun talossa.", "Asun ____."),
        ("pl", "kot", "Nie mam kota.", "Nie mam ____."),
        ("cs", "kočka", "Pět koček", "Pět ____"),
        ("tr", "kitap", "Kitabı okudum.", "____ okudum."),
        ("el", "δρόμος", "Οι δρόμοι της πόλης", "Οι ____ της πόλης"),
        ("ru", "кошка", "У кошек есть усы.", "У ____ есть усы."),
        ("uk", "кіт", "Два коти сплять.", "Два ____ сплять."),
        ("he", "יֶלֶד", "הילדים משחקים", "____ משחקים"),
        ("ar", "مدرسة", "ذهبت إلى المدرسة", "ذهبت إلى ____"),
        ("", "किताब", "मेरी किताबें", "मेरी ____"),
        ("", "学校", "私は学校に行く", "私は____に行く"),
        ("en", "piano", "the piano", ""),
        ("es", "el piano", "the piano (m.)", ""),
        ("fr", "hôtel", "hotel", ""),
    ],
)
def test_mask_hint_replaces_forms(language, word, hint, expected):
    assert mask_hint(WordEntry(word, hint), language) == expected


@pytest.mark.parametrize(
    ("language", "word", "hint"),
    [
        ("en", "cat", "A category of pet that may scatter cattle"),
        ("en", "car", "Take care with this card"),
        ("en", "star", "Start looking up"),
        ("es", "tomate", "tomato"),
        ("es", "el", "the"),
        ("es", "casa", "Un castillo pequeño"),
        ("fr", "visiter", "to visit"),
        ("ru", "кот", "Зверь, который мяукает"),
        ("en", "?!", "Two marks"),
    ],
)
def test_mask_hint_keeps_other_words(language, word, hint):
    assert mask_hint(WordEntry(word, hint), language) == hint


def test_mask_hint_replaces_alternatives():
    secret = WordEntry("rápido", "Muy veloz, como los rápidos trenes", alternatives=("veloz",))
    assert mask_hint(secret, "es") == "Muy ____, como los ____ trenes"


def test_builtin_hints_are_unchanged():
    assert [secret for secret in builtin_data.load_entries() if mask_hint(secret, "en") != secret.hint] == []


@pytest.mark.parametrize("language", ALPHABETS)
def test_every_language_has_valid_rules(language):
    assert "word" in find_stems("word", language)


@pytest.mark.parametrize("answers", [HANGMAN, UFO, (*SOLO, "7")])
def test_game_masks_hint_until_round_ends(start_session, answers):
    play = start_session(WordEntry("giraffe", "Two giraffes ate leaves."))
    assert_lines_shown(play.send_answers(*answers, "?"), "Hint: Two ____ ate leaves.")
    assert_lines_shown(play.send_answers("/giveup"), "Hint: Two giraffes ate leaves.")


def test_fully_masked_hint_is_not_offered(start_session):
    play = start_session(WordEntry("piano", "the piano"))
    play.send_answers(*HANGMAN)
    assert "?" not in [command.name for command in play.prompt.commands]
    assert "keeps its full points" in "".join(play.send_answers("?"))
    assert_lines_shown(play.send_answers("piano"), "Points: 10")


def test_practice_previews_word_with_fully_masked_hint(start_session):
    play = start_session(WordEntry("piano", "the piano"))
    assert_lines_shown(play.send_answers(*PRACTICE), "Look: piano")
    assert_lines_shown(play.send_answers(""), "Now spell it.")
    assert play.prompt.clears_screen
