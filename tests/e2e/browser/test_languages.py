"""Built-in words of another language, by taps on a phone."""

from tests.support.browser import PHONE, send_answers, tap_keys, wait_for_text
from tests.support.drivers import query_database
from wordarcade.words.word_list import BUILTIN_LISTS


def test_language_is_chosen_and_played_by_taps(harness, data_directory):
    page = harness.start_server().open_page(profile=PHONE)
    for label in ("Options", "Word language", "Deutsch"):
        page.get_by_role("button", name=label).click()
    wait_for_text(page, "Start Game")
    send_answers(page, "1", "Ann", "2")
    tap_keys(page, "ß")
    [(secret,)] = query_database(data_directory, "SELECT secret FROM rounds")
    alphabet = BUILTIN_LISTS["de"].alphabet
    for letter in dict.fromkeys(alphabet.to_uppercase(secret).replace("ß", "")):
        tap_keys(page, letter)
    wait_for_text(page, "You found the word.")
