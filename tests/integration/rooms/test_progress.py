"""The progress screens, a set's totals, the summary CSV and the printouts."""

import csv
import io
from datetime import date
from string import ascii_lowercase

import pytest

from tests.support.drivers import FlowDriver, UnlimitedRoomLimiter
from tests.support.flows import assert_lines_shown
from tests.support.rooms import RoomFixture, play_all_words
from tests.support.term import create_term
from wordarcade.rooms.export import generate_csv
from wordarcade.rooms.printouts import build_printout
from wordarcade.rooms.service import HostedRoom
from wordarcade.screens.server_session import run_server_session
from wordarcade.server.print_html import generate_print_document
from wordarcade.terminal.grid_drawing import draw_grid
from wordarcade.terminal.spans import measure_width
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.words.word_list import BUILTIN_WORDS

PRACTICE_LIST = "word,hint\ncat,It purrs.\nlion,It roars.\ntiger,It has stripes."
WORD_BY_CLUE = {"It purrs.": "cat", "It roars.": "lion", "It has stripes.": "tiger"}
SUMMARY_COLUMNS = "name", "set", "words", "finished", "correct_first_try", "status"


@pytest.fixture
def room(connect):
    return RoomFixture(connect())


def read_summary(room, columns=SUMMARY_COLUMNS):
    rows = csv.DictReader(io.StringIO("".join(generate_csv(room.context.rooms, room.code, "summary"))))
    return [" ".join(row[column] for column in columns) for row in rows]


def give_words(room, words, game="Hangman", title=""):
    room.context.rooms.uploads.save("host", words.encode())
    room.deliver_update(room.host)
    room.host.send_answers("New words", "My words", "/upload", *(["/title", title] if title else []), game)


def spell_words(pupil, missed_words=(), word_count=10):
    """Miss each of `missed_words` once, and stop after `word_count` attempts."""
    missed_words = set(missed_words)
    for _ in range(word_count):
        if pupil.prompt.text != "Spell":
            return
        [word] = (word for clue, word in WORD_BY_CLUE.items() if clue in pupil.text)
        pupil.send_answers(*([f"{word}x", ""] if word in missed_words else [word]))
        missed_words.discard(word)


def open_term(room, names, set_count):
    word_lists = [
        [f"word{'abcdefgh'[index // 8]}{'abcdefgh'[index % 8]}{letter}" for letter in "ab"]
        for index in range(set_count)
    ]
    room.code = create_term(room.context.store.database, names, word_lists).code
    return room.open_page("host", f"host:{room.code}")


def render_printout(room, name, link="https://arcade.example", **query):
    printout = build_printout(HostedRoom(room.context.rooms, room.code, "host"), name, query, link)
    return printout and "".join(generate_print_document(printout))


def test_word_counts_once_it_is_attempted(room):
    host = room.open(PRACTICE_LIST, "Practice")
    spell_words(room.join("Ann"), ["cat"])
    spell_words(room.join("Bob"), WORD_BY_CLUE.values(), word_count=2)
    room.join("Eve")
    assert read_summary(room) == ["Ann 1 3 3 2 finished", "Bob 1 3 2 0 unfinished", "Eve 1 3 0 0 not_yet"]
    assert_lines_shown(host.send_answers("Results"), "Total: Ann 2 of 3, Bob 0 of 2")
    assert host.send_answers("Back", "Progress")[-7:-3] == [
        "Eve: nothing yet. Has not started Set 1. Set 1: not yet.",
        "Ann: 2 of 3 right first time (67%). Set 1: 2 of 3.",
        "Bob: 0 of 2 right first time (0%). Set 1: 0 of 2 (unfinished).",
        "Everyone: 2 of 5 right first time (40%). Set 1: 40%.",
    ]


def test_found_word_is_correct_outside_practice(room):
    host = room.open()
    play_all_words(room.join("Ann"), cat=["z"], lion=["?"], tiger=["/giveup"])
    assert read_summary(room) == ["Ann 1 3 3 2 finished"]
    assert_lines_shown(
        host.send_answers("Results"), "Total: Ann 2 of 3", "Everyone: cat 1 of 1, lion 1 of 1, tiger 0 of 1"
    )
    assert_lines_shown(host.send_answers("Back", "Progress", "Ann"), "tiger: missed once.")


def test_absence_needs_membership_and_other_players(room):
    room.open()
    room.import_roster("Ann\nBob")
    play_all_words(room.sign_in("Ann"))
    room.import_roster("Eve")
    give_words(room, "dog\nhen")  # which is replaced before anyone plays
    give_words(room, "fox\nowl")
    assert read_summary(room, ("name", "status", "needs_help")) == [
        *("Ann finished ", "Ann not_assigned ", "Ann not_yet "),
        *("Bob absent absent", "Bob not_assigned absent", "Bob not_yet absent"),
        *("Eve not_assigned ", "Eve not_assigned ", "Eve not_yet "),
    ]


def test_returning_words_are_reported_apart(room):
    host = room.open("word,hint\ncat,It purrs.\nlion,It roars.", "Practice")
    room.import_roster("Ann")
    spell_words(room.sign_in("Ann"), ["cat", "lion"])
    give_words(room, "word,hint\ntiger,It has stripes.", "Practice")
    spell_words(room.sign_in("Ann"), ["cat"])
    assert read_summary(room, (*SUMMARY_COLUMNS, "review_words", "review_correct_first_try")) == [
        "Ann 1 2 2 0 finished 0 0",
        "Ann 2 1 1 1 finished 2 1",
    ]
    assert_lines_shown(host.send_answers("Results"), "Ann: tiger right", "Total: Ann 1 of 1", "Review: Ann 1 of 2")
    assert "cat" not in "".join(host.send_answers("Hardest words"))
    assert_lines_shown(host.send_answers("", "Ann"), "Review of missed words")
    lines = host.send_answers("", "Back", "Progress", "Ann")
    assert_lines_shown(lines, "cat: missed 2 times. Typed: catx ×2.", "lion: missed once. Typed: lionx.")


def test_regrouped_pupil_keeps_earlier_words(room):
    host = room.open("word,group\ncat,Red\nlion,Blue\ntiger,Blue")
    room.import_roster("name,group\nAnn,Red\nBob,Blue")
    play_all_words(room.sign_in("Ann"))
    room.import_roster("name,group\nAnn,Blue")
    assert read_summary(room, (*SUMMARY_COLUMNS, "group")) == ["Ann 1 1 1 1 finished Red", "Bob 1 2 0 0 not_yet Blue"]
    host.send_answers("Results")
    assert host.prompt.page.blocks[-1].rows == [
        ("Bob", ["not_assigned", "", ""]),
        ("Ann", ["right", *["not_assigned"] * 2]),
    ]


def test_groups_with_many_words_have_own_pages(room):
    rows = [f"{group.lower()}{letter},{group}" for group in ("Red", "Blue") for letter in ascii_lowercase[:12]]
    host = room.open("\n".join(["word,group", *rows]))
    room.import_roster("name,group\nAnn,Red\nBob,Blue")
    for answer, group, name in (("Results", "Blue", "Bob"), ("Next page", "Red", "Ann")):
        assert f"Group: {group}." in "".join(host.send_answers(answer))
        matrix = host.prompt.page.blocks[-1]
        assert (matrix.rows, matrix.words[0]) == ([(name, [""] * 12)], f"{group.lower()}a")


def test_results_follow_moves_and_skip_deleted_set(room):
    host, ann = room.open(), room.join("Ann")
    assert_lines_shown(host.send_answers("Results"), "Ann: nothing yet")
    play_all_words(ann)
    assert_lines_shown(room.deliver_update(host), "Total: Ann 3 of 3")
    host.send_answers("Back")
    give_words(room, "dog\nhen", title="Second")
    give_words(room, "fox\nowl")
    host.send_answers("Sets", "Second", "Delete", "y", "/back")
    assert_lines_shown(host.send_answers("Results", "Earlier words"), "Total: Ann 3 of 3")
    assert read_summary(room, ["set"]) == ["1", "3"]


def test_pages_cover_all_pupils_and_sets(room, monkeypatch):
    host = open_term(room, [f"Pupil {number:02}" for number in range(41)], set_count=40)
    expected_summary = read_summary(room)
    monkeypatch.setattr("wordarcade.rooms.reports.RESULTS_PER_CHUNK", 400)
    assert read_summary(room) == expected_summary
    tables = []
    for answer in ("Progress", "Next page", "Earlier sets", "Next page", "Earlier sets", "Next page"):
        host.send_answers(answer)
        tables.append(host.prompt.page.blocks[-1])
    shown = [
        f"{row.name} {column.number} 2 {score.finished_count} {score.correct_count} {attendance}"
        for table in tables
        for row in table.rows
        for column, (attendance, score) in zip(table.columns, row.results, strict=True)
    ]
    assert sorted(shown) == sorted(expected_summary)
    assert measure_width(*draw_grid(tables[0], 78)) <= 78


def test_user_text_stays_text(room):
    room.open()
    room.import_roster("name,group\n=1+1,@<i>")
    give_words(room, "dog\nhen", title="-<script>")
    assert read_summary(room, ("name", "title", "group"))[1] == "'=1+1 '-<script> '@<i>"
    assert "'=1+1,'@<i>," in "".join(generate_csv(room.context.rooms, room.code, "roster"))
    for name in ("list", "overview", "reports"):
        assert "-&lt;script&gt;" in render_printout(room, name)


@pytest.mark.parametrize(
    ("name", "query"), [("slips", {}), ("list", {"set": "2"}), ("list", {"set": "x"}), ("reports", {"pupil": "Ann"})]
)
def test_missing_subject_has_no_printout(room, name, query):
    room.open(), room.join("Ann")
    assert render_printout(room, name, **query) is None


def test_terminal_host_is_told_how_to_print(room):
    room.open(), room.join("Ann")
    connection = ConnectionInfo("host", date.today, f"host:{room.code}", "", UnlimitedRoomLimiter(), in_browser=False)
    lines = FlowDriver(run_server_session(room.context, BUILTIN_WORDS, connection)).send_answers("Progress")
    assert_lines_shown(
        lines, "To print, open the Host link in a browser. As CSV: word-arcade results HOSTLINK --summary"
    )


@pytest.mark.parametrize(("link", "has_warning"), [("http://127.0.0.1:8000/r/A", True), ("https://example.org", False)])
def test_slips_warn_of_loopback_address(room, link, has_warning):
    room.open(), room.import_roster("Ann")
    assert ("Only this machine" in render_printout(room, "slips", link)) == has_warning
