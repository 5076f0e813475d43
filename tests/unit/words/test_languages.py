"""The built-in words of every language other than English, which `test_builtin_data.py` covers."""

import re
from datetime import date
from pathlib import Path

import pytest

from tools.build_words.grades import format_grades
from wordarcade.core.hangman import EVIL_WORD_LENGTHS
from wordarcade.core.keyboards import arrange_keys
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES, get_scored_games
from wordarcade.modes.calendar import get_daily_secret
from wordarcade.words import builtin_data
from wordarcade.words.categories import BUILTIN_CATEGORY_NAMES
from wordarcade.words.custom_list import CustomWordList, RoomWordList
from wordarcade.words.hints import mask_hint
from wordarcade.words.importer.language import detect_alphabet
from wordarcade.words.importer.word_file import derive_list_name
from wordarcade.words.languages import LANGUAGES
from wordarcade.words.profanity import is_profane
from wordarcade.words.word_list import BUILTIN_LISTS, BUILTIN_WORDS, find_builtin_list

EVERYDAY_WORDS_DIRECTORY = Path(__file__).parent / "everyday"


@pytest.fixture(
    params=[words for words in BUILTIN_LISTS.values() if words is not BUILTIN_WORDS], ids=lambda words: words.language
)
def words(request):
    return request.param


def is_suggested(words, spelling):
    word = words.alphabet.fold(spelling)
    return word in words.get_lexicon(len(word))


def test_enough_distinct_secrets(words):
    assert len(words.entries) >= 1200
    assert len(words.categories) >= 20
    assert len(dict(words.iter_normalized_entries())) == len(words.entries)
    for length in GAMES["challenge"].word_lengths:
        assert len(words.get_pool(GAMES["challenge"].get_word_filter("normal", length))) >= 120


def test_category_names_match_packs():
    assert list(BUILTIN_CATEGORY_NAMES) == sorted({key for words in BUILTIN_LISTS.values() for key in words.categories})


def test_entries_are_suitable_and_hints_omit_secret(words):
    for entry in words.entries:
        assert re.fullmatch(r".{8,63}\.", entry.hint), entry
        assert mask_hint(entry, words.language) == entry.hint
        entry_words = re.findall(r"[^\W\d_]+", words.alphabet.fold(f"{entry.text} {entry.hint}"))
        assert not any(map(words.is_unsuitable, entry_words)), entry


def test_secrets_are_listed_with_their_spelling(words):
    for entry in words.get_pool(GAMES["ufo"].get_word_filter("normal", 0)):
        assert is_suggested(words, entry.text)
        assert words.get_entry_text(words.alphabet.fold(entry.text)) == entry.text


def test_every_secret_is_won_by_taps_and_by_typing(words):
    def play_answers(game, entry, answers):
        round_ = game.round_type(entry, language=words.language)
        for answer in answers:
            round_ = game.apply_guess(round_, answer, words)
        return round_

    keys = "".join(arrange_keys(words.keyboard_letters, words.language, uppercase=True))
    key_by_letter = {words.alphabet.fold(key): key for key in keys}
    for game in get_scored_games().values():
        for length in game.word_lengths or [0]:
            for entry in words.get_pool(game.get_word_filter("normal", length)):
                taps = [key_by_letter[letter] for letter in words.alphabet.fold(entry.text) if letter.isalpha()]
                for typed_word in (entry.text, entry.text.upper(), "".join(taps)):  # `upper` turns `ß` into `SS`
                    assert play_answers(game, entry, [typed_word]).won, (game.key, typed_word)
                if not length:
                    assert play_answers(game, entry, dict.fromkeys(taps)).won, (game.key, entry)
    practice_keys = words.keyboard_letters + words.extra_characters
    for entry in words.entries:
        assert set(entry.text.lower()) <= set(practice_keys), entry
        assert play_answers(GAMES["practice"], entry, [entry.text.lower()]).won, entry


def test_everyday_words_are_accepted(words):
    lines = builtin_data.read_data_lines(EVERYDAY_WORDS_DIRECTORY / f"{words.language}.txt")
    assert [word for word in " ".join(lines).split() if words.alphabet.fold(word) not in words] == []


def test_listed_words_are_not_suggested(words):
    assert [word for word in builtin_data.load_unsuitable_words(words.language) if is_suggested(words, word)] == []
    assert [word for word in ("john", "michael", "would", "with", "zzzzz") if is_suggested(words, word)] == []
    assert ("zzzzz" in words, "john" in words) == (False, False)


@pytest.mark.parametrize(
    ("language", "unsuitable", "suitable"),
    [
        ("es", "coño ano putas jodiendo follaron asesinaron drogadictos", "cono año disputa follaje cómputo"),
        ("fr", "putes enculés niquait égorgeaient merdique connasses", "salopette député connexion râpe retard"),
        ("de", "fickte arschlöcher scheiße scheisse ermordeten sexfilm", "marsch methoden gleichen vögel sextett"),
    ],
)
def test_unsuitable_forms_are_accepted_but_not_suggested(language, unsuitable, suitable):
    words = BUILTIN_LISTS[language]
    assert [word for word in unsuitable.split() if is_suggested(words, word)] == []
    assert [word for word in unsuitable.split() if words.alphabet.fold(word) not in words] == []
    assert [word for word in suitable.split() if not is_suggested(words, word)] == []


@pytest.mark.parametrize(
    ("language", "pattern", "expected", "unexpected"),
    [
        ("es", "ni_o", "niño", "nino"),
        ("es", "camio_", "camión", "camion"),
        ("fr", "coeu_", "cœur", "coeur"),
        ("de", "h_user", "Häuser", "häuser"),
        ("de", "gro_", "groß", "Groß"),
        ("de", "mu_", "Mut", "muß"),
        ("de", "gro___", "großen", "grosse"),
    ],
)
def test_candidates_have_accents_and_capitals(language, pattern, expected, unexpected):
    lexicon = BUILTIN_LISTS[language].get_lexicon(len(pattern))
    spellings = lexicon.list_spellings(lexicon.match_pattern(pattern))
    assert (expected in spellings, unexpected in spellings) == (True, False)


def test_calendars_have_distinct_playable_secrets(words):
    calendars = builtin_data.load_calendars(words.language)
    all_texts = [text for calendar in calendars.values() for text in calendar]
    assert len(set(all_texts)) == len(all_texts)
    for key, game in get_scored_games().items():
        pool = words.get_pool(game.get_word_filter("normal", game.default_word_length))
        assert len(calendars[key]) >= 300
        assert set(calendars[key]) <= {entry.text for entry in pool}


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("es", ["cigüeña", "cabalgata", "barro"]),
        ("fr", ["aimant", "sourcil", "poète"]),
        ("de", ["Oase", "Banane", "Leder"]),
    ],
)
def test_daily_words_are_pinned(language, expected):
    assert [get_daily_secret(game, date(2027, 3, 1), language).text for game in get_scored_games().values()] == expected


@pytest.mark.parametrize("game_key", ["hangman", "ufo"])
def test_evil_has_word_lengths_of_language(words, game_key):
    pool = words.get_pool(GAMES[game_key].get_word_filter("evil", 0))
    lengths = {len(words.alphabet.fold(entry.text)) for entry in pool}
    assert lengths == set(LANGUAGES[words.language].evil_word_lengths.get(game_key, EVIL_WORD_LENGTHS))


def test_generated_data_is_up_to_date(words):
    """If this fails, run `make words`."""
    for file_name in ("additions.txt", "guess-only.txt"):
        spellings = builtin_data.load_word_set(file_name, words.language)
        assert [word for word in spellings if words.alphabet.fold(word) not in words] == []
    directory = builtin_data.DATA_DIRECTORY / words.language
    assert (directory / "grades.tsv").read_text("utf-8") == format_grades(words.language)
    assert "CC BY-SA 4.0" in (directory / "dictionary" / "NOTICE").read_text("utf-8")


def test_custom_list_uses_dictionary_of_its_language():
    entries = [WordEntry(text) for text in ("niño", "árbol", "perro", "Xóchitl", "camión")]
    words = CustomWordList("own", entries, BUILTIN_LISTS["es"].alphabet)
    assert [word in words for word in ("gatos", "xochitl", "zzzzz")] == [True, True, False]
    assert [words.get_lexicon(7).find_spelling(word) for word in ("xochitl", "cancion")] == ["xóchitl", "canción"]
    room_lexicon = RoomWordList("", entries, words.alphabet).get_display_lexicon("xochitl")
    assert room_lexicon is BUILTIN_LISTS["es"].get_lexicon(7)


def test_list_that_only_shares_an_alphabet_has_no_dictionary():
    entries = [WordEntry(text) for text in ("txakur", "katu", "etxea", "mendi", "zuhaitz", "ñabar")]
    words = CustomWordList("own", entries, BUILTIN_LISTS["es"].alphabet)
    assert ("zzzzz" in words, words.get_lexicon(5).words) == (True, ["etxea", "mendi", "ñabar"])


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("perro gato caballo vaca oveja", "es"),
        ("perro gato caballo bebé oveja", "es"),
        ("chien cheval mouton oiseau poisson", "fr"),
        ("Hund Katze Pferd Schaf Vogel", "de"),
        ("table train fruit orange animal", "en"),
        ("gatto cavallo pecora uccello mucca", "en"),
        ("perro gato", "en"),
    ],
)
def test_language_is_detected_by_dictionary(texts, expected):
    assert detect_alphabet(texts.split()).language == expected


@pytest.mark.parametrize("file_name", ["es.txt", "Spanish.txt", "built-in es.txt", "built-in／es.txt"])
def test_custom_list_never_has_builtin_name(file_name):
    assert find_builtin_list(derive_list_name(Path(file_name))) is None


@pytest.mark.parametrize("name", ["Puta", "Mierda99", "c0nnard", "Enculé", "Arschloch", "Scheiße", "xXfotzeXx"])
def test_profane_name_is_detected(name):
    assert is_profane(name)


@pytest.mark.parametrize("name", ["Concha", "Peter", "Penélope", "Computa", "Marschall", "Conner", "Monique", "Gil"])
def test_ordinary_name_is_not_profane(name):
    assert not is_profane(name)
