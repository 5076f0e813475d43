"""UFO's candidate words for a list that is not English, and for a room's private list."""

import pytest

from tests.support.drivers import (
    create_app_context,
    create_word_list,
    extract_room_code,
    query_database,
    start_browser_flow,
)
from tests.support.flows import UFO, assert_lines_shown

DICTIONARY_CAVEAT = "The word need not be in the list below."
SPANISH_WORDS = "perro", "queso", "leche", "libro", "playa", "verde"
ITALIAN_WORDS = "gatto", "fiore", "acqua", "cielo", "pesce", "mucca"


def join_ufo_room(database, words):
    context = create_app_context(database)
    host = start_browser_flow(context, device="host")
    host.send_answers("1", "Host", "5", "My words")
    context.rooms.uploads.save("host", "\n".join(["word,hint", *(f"{word},A hint." for word in words)]).encode())
    host.send_answers("/upload", "UFO")
    player = start_browser_flow(context, resume_token=f"room:{extract_room_code(host)}")
    player.send_answers("Ann")
    return player


@pytest.mark.parametrize("language", ["it", None])
def test_list_without_dictionary_has_only_its_words(start_session, language):
    play = start_session(*ITALIAN_WORDS, language=language)
    assert_lines_shown(play.send_answers(*UFO), f"Possible words (6): {', '.join(sorted(ITALIAN_WORDS))}")
    assert DICTIONARY_CAVEAT not in play.lines


@pytest.mark.parametrize("language", ["es", None])
def test_spanish_list_has_spanish_dictionary(language):
    lexicon = create_word_list(*SPANISH_WORDS, language=language).get_lexicon(5)
    assert ("abajo" in lexicon, "about" in lexicon) == (True, False)


def test_english_list_with_names_keeps_dictionary():
    assert "about" in create_word_list("Shrek", "Fiona", "ogre", "swamp", "donkey").get_lexicon(5)


def test_room_has_possible_words_only_with_dictionary(database):
    assert "Possible words" not in join_ufo_room(database, ITALIAN_WORDS).text
    assert "abajo, abril" in join_ufo_room(database, SPANISH_WORDS).text


def test_caveat_does_not_reveal_whether_secret_is_in_dictionary(database):
    players = [join_ufo_room(database, [word]) for word in ("Shrek", "Shred")]
    for player in players:
        assert_lines_shown(player.send_answers(*"shre"), DICTIONARY_CAVEAT, "Possible words (2): shred, shrew")
    assert players[0].prompt.page.blocks == players[1].prompt.page.blocks


def test_computer_sets_no_english_secret_after_list_is_exhausted(start_session, data_directory):
    start_session("книга").send_answers("1", "Ann", "3", "3", "5", "книга", "")
    assert query_database(data_directory, "SELECT secret FROM rounds") == [("книга",), ("книга",)]
