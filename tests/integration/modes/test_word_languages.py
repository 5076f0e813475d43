"""Choosing a language of built-in words, and what each language keeps apart."""

import re
from datetime import date, timedelta
from urllib.request import urlopen

import pytest

from tests.support.drivers import (
    ServerProcess,
    UnlimitedRoomLimiter,
    create_app_context,
    create_word_list,
    extract_room_code,
    start_browser_flow,
)
from tests.support.flows import HANGMAN, SOLO, UFO, render_screen_text
from wordarcade.core.errors import ValidationError
from wordarcade.core.runs import Board, RunScore
from wordarcade.games import GAMES
from wordarcade.modes.calendar import get_daily_secret, get_reserved_words
from wordarcade.rooms.creation import handle_room_request
from wordarcade.rooms.service import RoomService
from wordarcade.screens.highscores import build_scores_overview
from wordarcade.sheets.cells import SheetLayout, parse_scores
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.words.word_list import BUILTIN_LISTS, BUILTIN_WORDS

DAY = date(2027, 3, 1)
SPANISH_WORDS = BUILTIN_LISTS["es"]


@pytest.fixture
def context(database):
    return create_app_context(database)


def open_browser(context, language_name="", day=DAY, **arguments):
    """Return a driver at the menu, after choosing `language_name` in Options if there is one."""
    driver = start_browser_flow(context, today=lambda: day, **arguments)
    if language_name:
        driver.send_answers("7", "Word language", language_name)
    return driver


def load_secret(context):
    """Return the secret of the newest run's current round."""
    with context.store.database.transaction() as sql:
        return sql.execute("SELECT secret FROM rounds ORDER BY run DESC, number DESC").fetchall()[0][0]


def is_secret_of(language, text):
    return any(entry.text == text for entry in BUILTIN_LISTS[language].entries)


def test_choice_is_remembered_for_one_device(context):
    driver = open_browser(context)
    driver.send_answers("7")
    assert "Word language" in render_screen_text(driver.prompt, 80, 24)
    driver.send_answers("Word language")
    assert "Deutsch" in render_screen_text(driver.prompt, 80, 24)
    driver.send_answers("German")
    statuses = [open_browser(context, device=device).prompt.page.status for device in ("tab", "other")]
    assert [driver.prompt.page.status, *statuses] == ["Normal, German", "Normal, German", "Normal"]


def test_choice_overrides_server_default(context):
    assert open_browser(context, words=SPANISH_WORDS).prompt.page.status == "Normal, Spanish"
    open_browser(context, "English", words=SPANISH_WORDS)
    assert open_browser(context, words=SPANISH_WORDS).prompt.page.status == "Normal"


def test_custom_list_stays_and_daily_word_follows_choice(context):
    driver = open_browser(context, "French", words=create_word_list("cat"))
    driver.send_answers(*HANGMAN)
    assert load_secret(context) == "cat"
    driver.send_answers("/menu", "4", "Ann", "1")
    assert load_secret(context) == get_daily_secret(GAMES["hangman"], DAY, "fr").text


def test_challenge_uses_dictionary(context):
    driver = open_browser(context, "Spanish")
    driver.send_answers(*SOLO, "5")
    for rejected_guess in ("zzzzz", "house"):
        driver.send_answers(rejected_guess)
        assert "That word is not in the dictionary." in driver.text
    driver.send_answers("Comió", "niños", "/giveup", "/review")
    assert re.search(r"COMIO: possible words \d{4} before", driver.text), driver.text


@pytest.mark.parametrize("language", ["es", "fr", "de"])
def test_evil_secret_is_spelled_and_consistent(context, language):
    words = BUILTIN_LISTS[language]
    driver = open_browser(context, words=words)
    driver.send_answers("7", "Difficulty", "Evil", *UFO, "e", "a")
    secret = load_secret(context)
    assert words.get_entry_text(words.alphabet.fold(secret)) == secret
    assert words.alphabet.fold(secret) in words.get_lexicon(len(words.alphabet.fold(secret)))
    assert "Possible words" in driver.text


def test_computer_solves_secret_with_own_letter(context):
    driver = open_browser(context, "German")
    driver.send_answers("1", "Ann", "3", "3", "5", "Arsch")
    assert "Please choose a friendlier word." in driver.text
    driver.send_answers("Größe")
    assert (driver.prompt.prompt_id, "GRÖßE" in driver.text) == ("duel.swap", True)


def test_boards_and_statistics_are_separate(context):
    driver = open_browser(context, "Spanish")
    driver.send_answers(*HANGMAN)
    assert is_secret_of("es", load_secret(context))
    driver.send_answers(load_secret(context), "n")

    def list_screens():
        driver.send_answers("3")
        has_score = "Ann" in driver.text
        driver.send_answers("n", "5")
        has_statistics = "Played: 1" in driver.text
        driver.send_answers("")
        return has_score, has_statistics

    assert list_screens() == (True, True)
    driver.send_answers("7", "Word language", "English")
    assert list_screens() == (False, False)
    english, spanish = (build_scores_overview(context, BUILTIN_WORDS, language) for language in ("", "es"))
    assert (english.word_list, english.other_languages, "Ann" in str(english)) == ("", [("es", "Spanish")], False)
    assert (spanish.word_list, spanish.other_languages, "Ann" in str(spanish)) == ("Spanish", [("en", "English")], True)


def test_daily_words_and_streaks_are_separate(context):
    open_browser(context, "German")
    for day in (DAY, DAY + timedelta(1)):
        driver = open_browser(context, day=day, resume_token="menu")
        driver.send_answers("4", "Ann", "1", get_daily_secret(GAMES["hangman"], day, "de").text, "/menu", "4", "")
    assert re.search(r"^Word Arcade, .* \(German\)$", driver.text, re.MULTILINE)
    assert "Streak: 2 days" in driver.text
    driver = open_browser(context, "English", day=day, resume_token="menu")
    assert "Win a daily word to start a streak." in driver.text
    assert "3 words left today" in driver.text


def test_run_resumes_in_its_language_after_another_tab_changes_it(context):
    first_tab = open_browser(context, "French")
    first_tab.send_answers(*UFO, "e")
    open_browser(context, "German", resume_token="menu")
    reloaded_tab = open_browser(context, resume_token=first_tab.prompt.resume_token)
    assert reloaded_tab.prompt.page.blocks == first_tab.prompt.page.blocks


def test_race_has_hosts_language_for_every_member(context):
    host = open_browser(context, "French", device="host")
    host.send_answers("1", "Host", "5", "Race", "Word Challenge")
    assert "French" in host.text
    host.send_answers("Word language", "Spanish", "Go")
    assert "Word Challenge, Spanish, 5 words" in host.text
    member = open_browser(context, device="member", resume_token=f"room:{extract_room_code(host)}")
    member.send_answers("Ann", "house")
    assert "That word is not in the dictionary." in member.text
    assert is_secret_of("es", load_secret(context))


@pytest.mark.parametrize(("parameters", "expected"), [({}, "de"), ({"language": "es"}, "es")])
def test_host_request_defaults_to_server_language(context, parameters, expected):
    service = RoomService(context.rooms)
    connection = ConnectionInfo("host", lambda: DAY, "", "https://arcade.example", UnlimitedRoomLimiter())
    response = handle_room_request(service, connection, {"game": "ufo", "count": "1000", **parameters}, b"", "", "de")
    word_set = service.require_snapshot(response["room"]).room.word_set
    assert word_set.language == expected
    assert get_reserved_words(DAY, expected).isdisjoint(secret.text for secret in word_set.secrets)
    with pytest.raises(ValidationError, match="no built-in words in Italian"):
        handle_room_request(service, connection, {"game": "ufo", "language": "it"}, b"", "", "de")


def test_rally_corrects_spelling_in_players_language(context):
    driver = open_browser(context, "Spanish")
    driver.send_answers("1", "Ann", "5", "Rally", "cancoin")
    assert "canción" in driver.text


@pytest.mark.parametrize(("word", "is_rejected"), [("râpe", False), ("niquait", True), ("fuck", True)])
def test_rally_filters_words_in_players_language(context, word, is_rejected):
    driver = open_browser(context, "French")
    driver.send_answers("1", "Ann", "5", "Rally", word)
    assert ("Please choose friendlier words." in driver.text) == is_rejected


def test_saved_round_of_custom_list_resumes_with_guesses_outside_dictionary(context):
    """Without a Spanish dictionary, earlier releases accepted any letters."""
    words = create_word_list("señor", language="es")
    driver = open_browser(context, words=words)
    driver.send_answers(*SOLO, "", "perro")
    with context.store.database.transaction("write") as sql:
        sql.execute("UPDATE rounds SET guesses = 'zzzzz'")
    driver = open_browser(context, words=words, resume_token=driver.prompt.resume_token)
    assert "ZZZZZ: 0 matching, 0 in place" in driver.lines
    assert "Points: 10" in driver.send_answers("señor")


def test_sheet_keeps_languages_apart():
    names = [*(words.name for words in BUILTIN_LISTS.values()), "es"]
    scores = [RunScore(f"r{index}", Board("ufo", "easy", name).key, "Ann", 10, "") for index, name in enumerate(names)]
    rows = list(map(SheetLayout().build_row, scores))
    assert [row[4] for row in rows] == ["(built-in)", "built-in/es", "built-in/fr", "built-in/de", "es"]
    assert [score.board_key for score in parse_scores(rows, SheetLayout()).values()] == [s.board_key for s in scores]


def test_scores_page_has_each_language(data_directory):
    with ServerProcess(data_directory, "--language", "de") as server:
        pages = {
            query: urlopen(f"{server.url}/scores{query}").read().decode()
            for query in ("", "?language=fr", "?language=xx")
        }
    assert ["Highscores German" in page for page in pages.values()] == [True, False, True]
    assert "Highscores French" in pages["?language=fr"]
    assert '<a href="/scores?language=de">German</a>' in pages["?language=fr"]
