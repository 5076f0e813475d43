"""Changes in mid-term that involve several features: groups, returning words, merges, PINs and reports."""

import csv
import io
from unittest.mock import patch

import pytest

from tests.support.chaos.classes import ClassSimulation
from tests.support.chaos.rooms import play_random_rooms
from tests.support.drivers import UnlimitedRoomLimiter
from tests.support.word_sets import ClassFixture, get_clued_word, spell_words
from wordarcade.core.errors import ValidationError
from wordarcade.rooms.export import generate_csv
from wordarcade.rooms.roster_file import parse_roster
from wordarcade.words.importer.parsing import parse_list_data


@pytest.fixture
def room(connect):
    return ClassFixture(connect())


def test_random_classes_leak_nothing_and_match_model(connect):
    prompt_texts = {prompt.text for prompt in play_random_rooms(connect(), 3, 1, ClassSimulation)}
    assert {"PIN", "Spell", "Guess"} < prompt_texts


@pytest.mark.parametrize("change", [("Edit words", "freind", "Drop it", "y"), ("Delete", "y")], ids=["word", "set"])
def test_removed_word_leaves_an_open_run(room, change):
    room.open("freind cat")
    ann = room.join("Ann")
    while "A pal." not in ann.text:
        ann.send_answers("cat")
    ann.send_answers("friend")
    room.give_words("dog owl")
    room.deliver_update(ann)
    assert "A word from before" in ann.text
    ann.send_answers("friend", "")
    room.return_to_host_menu().send_answers("Sets", "2", *change)
    room.deliver_update(ann)
    assert sorted(spell_words(ann, until="friend")) == ["dog", "owl"]
    assert "A pal." not in ann.text
    assert "freind" not in {row["word"] for row in room.export_results()}


def test_corrected_hint_reaches_a_returning_word(room):
    room.open("cat")
    spell_words(ann := room.join("Ann"), misses=["cat"])
    room.give_words("dog")
    room.deliver_update(ann)
    room.edit_set("cat", "Change the hint", "It meows.", position="2")
    assert "Clue: It meows." in room.deliver_update(ann)


def test_earlier_set_offers_only_the_edits_that_it_accepts(room):
    room.open("freind cat")
    room.give_words("dog")
    room.edit_set(position="2")
    assert "/add" not in room.host.text
    room.host.send_answers("freind")
    assert [choice.label for choice in room.host.prompt.choices] == ["Change the hint", "Drop it"]


def test_returning_word_becomes_an_own_word_in_a_new_group(room):
    room.open("cat")
    room.set_roster(Ann="Red")
    spell_words(ann := room.join("Ann"), misses=["cat"])
    room.give_words("dog:Red cat:Blue owl:Blue")
    room.deliver_update(ann)
    ann.send_answers("cat")
    room.set_roster(Ann="Blue")
    room.deliver_update(ann)
    spell_words(ann)
    assert room.load_scores()["Ann"] == (2, 20, 0)


def test_merge_keeps_the_words_of_both_tries(room):
    words = "cat lion tiger owl dog cow"
    room.open(words)
    orders = {}
    for name in ("Chris", "Christopher"):
        with patch("secrets.token_hex", return_value=name.lower()):  # the id determines the order of the words
            member, orders[name] = room.join(name), []
        for _ in range(2):
            orders[name].append(get_clued_word(member))
            member.send_answers(orders[name][-1])
    room.return_to_host_menu().send_answers("Christopher", "Merge", "Chris", "y")
    finished = {*orders["Chris"], *orders["Christopher"]}
    assert len(finished) > 2
    assert {row["word"] for row in room.export_results()} == finished
    assert room.load_scores() == {"Christopher": (len(finished), 10 * len(finished), 0)}
    room.deliver_update(member)
    assert set(spell_words(member)) == set(words.split()) - finished
    assert "6 of 6 right first time." in member.text


def test_hardest_words_are_given_in_one_step_and_to_each_group(room):
    room.open("cat:Red lion:Blue tiger:Blue owl:Blue")
    room.set_roster(Ann="Red", Bob="Blue", Cy="Blue")
    for name, misses in {"Ann": ["cat"], "Bob": ["lion", "tiger", "owl"], "Cy": ["lion", "tiger"]}.items():
        spell_words(room.join(name), misses)
    with patch("wordarcade.rooms.screens.new_words.HARDEST_WORD_COUNT", 2):
        room.return_to_host_menu().send_answers("New words", "Hardest words")
    assert room.host.prompt.prompt_id == "host.menu"
    assert [secret.text for secret in room.hosted_room.sets.load(2).secrets] == ["lion", "tiger", "cat"]


def test_long_pin_works_while_pins_are_limited_and_host_is_told(room):
    room.open("cat")
    room.set_roster(Jo="", Ann="")
    _, row = csv.DictReader(io.StringIO("".join(generate_csv(room.context.rooms, room.code, "roster"))))
    with patch.object(UnlimitedRoomLimiter, "allows_pin_attempt", return_value=False):
        (tablet := room.open_page("tablet")).send_answers("Jo", row["pin"])
        assert "Type the long PIN" in tablet.text
        version = room.context.rooms.snapshots.load(room.code).version
        tablet.send_answers("000000", room.list_pupils()[0].long_pin)
        assert "not right" in tablet.text
        assert room.context.rooms.snapshots.load(room.code).version == version  # no write for each attempt
        tablet.send_answers(row["long_pin"])
    assert tablet.prompt.text == "Spell"
    host = room.return_to_host_menu()
    assert "Too many wrong PINs were tried. Pupils says whose." in host.text
    assert "Too many wrong PINs were tried for: Jo." in host.send_answers("Pupils")
    assert f"Long PIN: {row['long_pin']}" in host.send_answers("Change a pupil", "Jo", "PIN", "y")
    host.send_answers("New PIN")
    assert "not right" in "".join(room.open_page("tablet").send_answers("Jo", row["long_pin"]))
    assert "Too many" not in room.return_to_host_menu().text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Christopher", "Christopher"),
        ("Maya Featherstone", "Maya F."),
        ("Alexandria White", "Alexandria"),
        ("A" * 20, "A" * 10 + "…"),
    ],
)
def test_long_name_is_abbreviated_in_standings(database, name, expected):
    (room := ClassFixture(database)).open("cat")
    spell_words(member := room.join(name))
    assert f"Top: {expected} 10" in member.lines


@pytest.mark.parametrize(
    ("text", "last_word"),
    [
        ("word,letters\ncat,3\nlion,4\nTotal,7", "lion"),
        ("word,hint\ncat,It purrs.\nlion,It roars.\nTOTAL:,2 words", "lion"),
        ("cat\nlion\nTotal", "lion"),
        ("cat\nlion\nTotal: 2", "lion"),
        ("cat\nlion\ntotal", "total"),
        ("Cat\nLion\nTotal", "Total"),
        ("word,hint\ncat,It purrs.\nTotal,The sum.", "Total"),
    ],
)
def test_total_row_is_no_word(text, last_word):
    parsed = parse_list_data(text.encode())
    assert parsed.entries[-1].text == last_word
    assert any("total" in warning.text for warning in parsed.warnings) == (last_word == "lion")


@pytest.mark.parametrize("data", [b"%PDF-1.4", b"PK\x03\x04broken", b"Ann\n" * 2_000_000], ids=["pdf", "zip", "long"])
def test_roster_errors_do_not_mention_words(data):
    with pytest.raises(ValidationError) as error:
        parse_roster(data)
    assert "word" not in str(error.value)
