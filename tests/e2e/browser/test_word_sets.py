"""A list's way from a file to a pupil's page, with a correction while it is being played."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, get_room_link, send_answers, wait_for_text
from tests.support.drivers import query_database, run_cli
from wordarcade.rooms.repository.rooms import decode_word_set


def test_typos_are_corrected_before_and_during_play(harness, tmp_path):
    (path := tmp_path / "week_3.csv").write_text("word,hint\nbecuase,For the reason that.\nfreind,A pal.\n")
    host = harness.start_server().open_page(profile=PHONE)
    send_answers(host, "1", "Host", "5", "My words")
    host.locator(".upload input").set_input_files(path)
    expect(host.locator("main")).to_contain_text("Is it 'because'?")
    for label in ("Correct it", "Practice"):
        host.get_by_role("button", name=label).click()
        expect(host.locator("main")).not_to_contain_text("Is it 'because'?")
    expect(host.locator("main")).to_contain_text("week 3, Practice, 2 words")
    send_answers(pupil := harness.open_page(get_room_link(host)), "Ann")
    for _ in range(2):
        send_answers(pupil, "freind" if "A pal." in pupil.locator("main").text_content() else "because")
    wait_for_text(pupil, "2 of 2 right first time.")
    send_answers(host, "Sets", "week 3", "Edit words", "freind", "Make it friend", "Yes")
    wait_for_text(pupil, "The host has corrected the words.")
    send_answers(pupil, "friend")
    wait_for_text(pupil, "2 of 2 right first time.")


def test_commands_warn_and_label_the_set(harness, tmp_path):
    (words := tmp_path / "week4.csv").write_text("word,hint,group\nfreind,A pal.,Red\nowl,It hoots.,Blue\n")
    (roster := tmp_path / "class.csv").write_text("name,group\nAnn,red\nBob,\n")
    warning = "'freind' is not in the dictionary. Is it 'friend'?"
    listing = run_cli(tmp_path / "cli", "words", words)
    assert warning in listing.stderr
    assert "A pal.  (for Red)" in listing.stdout
    arguments = "host", harness.start_server().server.url, "--game", "practice", "--words", words, "--roster", roster
    assert "YYYY-MM-DD" in run_cli(tmp_path / "cli", *arguments, "--date", "11/01/2027").stderr
    result = run_cli(tmp_path / "cli", *arguments, "--date", "2027-01-11", "--ignore-accents")
    for note in (warning, "No pupil is in the group Blue.", "Bob has no words."):
        assert f"Note: {note}" in result.stderr
    host = harness.open_page(re.search("Host link: (.*)", result.stdout)[1])
    wait_for_text(host, "week4")
    send_answers(host, "Sets", "1")
    wait_for_text(host, "11 Jan 2027")
    [(stored,)] = query_database(harness.data_directory, "SELECT words FROM room_sets")
    assert decode_word_set(stored).ignores_accents
