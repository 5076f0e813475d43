"""Playing in a room, driven as flows: one for each device, over one store."""

import re
from datetime import date

import pytest

from tests.support.drivers import (
    BUILTIN_WORDS,
    FlowDriver,
    UnlimitedRoomLimiter,
    create_app_context,
    extract_room_code,
    start_browser_flow,
)
from tests.support.flows import assert_lines_shown
from tests.support.rooms import PLAY_TOGETHER, RoomFixture, get_current_word, list_waiting_rooms, play_all_words
from wordarcade.screens.server_session import run_server_session
from wordarcade.storage.records import RoundRecord
from wordarcade.storage.timestamps import SECONDS_PER_DAY, format_utc_timestamp
from wordarcade.ui.connection_info import ConnectionInfo


@pytest.fixture
def room(connect):
    return RoomFixture(connect())


def test_class_plays_list_and_host_reads_results(room):
    host = room.open()
    assert_lines_shown(host.lines, f"Link: https://arcade.example/r/{room.code}")
    assert "the room is deleted on" in host.text
    ann, bob, eve = (room.join(name) for name in ("Ann", "Bob", "=1+1"))
    assert_lines_shown(room.deliver_update(ann), "Place: 1 of 3")
    play_all_words(bob, cat=["z", "bat"], lion=["?"])
    play_all_words(eve, tiger=[*"zqxjvk"], cat=["/giveup"])
    assert_lines_shown(room.deliver_update(ann), "Place: 3 of 3", "Top: Bob 25, =1+1 10")
    play_all_words(ann)
    assert_lines_shown(
        ann.lines, "Place: 1 of 3", "You found 3 of 3 words, for 30 points.", "1. Ann 30", "2. Bob 25", "3. =1+1 10"
    )
    assert_lines_shown(room.deliver_update(host), "1. Ann: 3 of 3 done, 30 points", "3. =1+1: 3 of 3 done, 10 points")
    assert not re.search("cat|lion|tiger", host.text)

    assert_lines_shown(
        host.send_answers("Results"), "Bob: cat right after misses, lion right with the hint, tiger right"
    )
    assert_lines_shown(host.lines, "=1+1: cat lost, lion right, tiger lost")
    assert host.send_answers("Hardest words")[1].startswith("tiger: played by 3. Lost: 1")
    assert_lines_shown(host.send_answers("", "bob"), "cat: right after misses. Guesses: z, bat, cat")
    rows = {(row["name"], row["word"]): list(row.values())[2:12] for row in room.export_results()}
    assert len(rows) == 9
    assert rows["Bob", "cat"] == ["yes", "3", "z bat", "no", "10", "1", "hangman", "no", "", "no"]
    assert rows["Bob", "lion"][:5] == ["yes", "1", "", "yes", "5"]
    assert rows["'=1+1", "tiger"][:5] == ["no", "6", "z q x j v k", "no", "0"]
    assert "Ann" not in "".join(ann.send_answers("/menu", "3"))
    assert "No statistics" in "".join(ann.send_answers("/menu", "5"))


def test_standings_tie_breaks(room):
    host = room.open()
    late, slip, early, hint = (room.join(name) for name in ("Late", "Slip", "Early", "Hint"))
    play_all_words(hint, cat=["?"])
    play_all_words(slip, cat=["z"])
    play_all_words(early)
    play_all_words(late)
    assert re.findall(r"\d\. (\w+): 3 of", "\n".join(room.deliver_update(host))) == ["Early", "Late", "Slip", "Hint"]
    assert_lines_shown(
        host.lines, "Tie: Early got those points before Late.", "Tie: Late had fewer wrong guesses than Slip, 0 to 1."
    )


def test_word_order_differs_by_member(room):
    room.open()
    assert len({tuple(play_all_words(room.join(f"Kid{number}"))) for number in range(12)}) > 1


def test_prompts_show_rank_and_no_future_word(room):
    room.open()
    play_all_words(room.join("Bob"), cat=["bat"])
    ann, sent_answers = room.join("Ann"), {"nothing"}
    for _ in range(3):
        word = get_current_word(ann)
        for answer in ("7", "z", word, ""):
            sent_answers |= {answer}
            ann.send_answers(answer)
            assert [line for line in ann.lines if re.fullmatch("Place: [12] of 2", line)]
            assert set(re.findall(r"\b(cat|lion|tiger|bat)\b", str(ann.prompt).lower())) <= sent_answers


def test_code_typed_at_menu(room):
    room.open()
    assert_lines_shown(start_browser_flow(room.context).send_answers(room.code.lower(), "Ann"), "Place: 1 of 1")
    assert "There is no room 222222" in "".join(start_browser_flow(room.context).send_answers("222222"))


def test_names_are_unique_on_shared_device(room):
    room.open().send_answers("Devices", "Allow shared devices")
    ann = room.join("Ann", "tablet")
    ann.send_answers("z")
    assert_lines_shown(room.join("ANN", "phone").lines, "Name > ")
    assert_lines_shown(room.join("Ann", "tablet").lines, "Misses: Z")
    assert ["taken" in room.join(name).text for name in ("Al B", "Al  B")] == [False, True]
    assert_lines_shown(ann.send_answers("/name", "Bob"), "Misses: ", "Place: 3 of 3")
    assert_lines_shown(ann.send_answers("/name"), "Name > ")
    ann.send_answers("Bob")
    assert_lines_shown(
        start_browser_flow(room.context, device="tablet", resume_token=ann.prompt.resume_token).lines, "Misses: "
    )
    assert_lines_shown(room.join("ann", "tablet").lines, "Misses: Z")
    assert start_browser_flow(room.context, device="phone", resume_token=ann.prompt.resume_token).prompt.text == "Name"


def test_rename_and_remove_member(room):
    host = room.open()
    renamed, other = room.join("Results"), room.join("Bob")
    play_all_words(renamed)
    assert "taken" in "".join(host.send_answers("player Results", "Rename", "bob"))
    assert_lines_shown(host.send_answers("Eve"), "1. Eve: 3 of 3 done, 30 points")
    assert f"(Eve, {room.code})" in room.deliver_update(renamed)[0]
    assert_lines_shown(host.send_answers("eve", "Remove", "y"), "1. Bob: 0 of 3 done, 0 points")
    assert "Eve:" not in host.text
    assert "taken Results out of the room" in "".join(room.deliver_update(renamed))
    assert_lines_shown(room.deliver_update(other), "Place: 1 of 1")
    assert (room.export_results(), room.count_rows("runs")) == ([], 1)


def test_member_of_locked_room_moves_to_new_device_with_pin(room):
    host = room.open()
    (ann := room.join("Ann")).send_answers("z")
    host.send_answers("Stop joins")
    assert "closed this room" in room.join("Bob").text
    assert "taken" in room.join("Ann", "new phone").text
    host.send_answers("Allow joins")
    assert_lines_shown(room.join("Bob").lines, "Place: 2 of 2")
    host.send_answers("Stop joins", "Ann", "PIN", "y", "y")
    assert_lines_shown(host.lines, f"PIN of Ann: {room.get_pin('Ann')}")
    assert_lines_shown(room.sign_in("Ann", "new phone").lines, "Misses: Z")
    assert_lines_shown(room.deliver_update(ann), "Who is playing?")


def test_new_word_set_keeps_members_and_results(room):
    host = room.open()
    play_all_words(ann := room.join("Ann"))
    bob = room.join("Bob")
    assert_lines_shown(
        host.send_answers("New words", "My words", "zebra - It has stripes too.", "UFO"),
        "1. Ann: 0 of 1 done, 0 points",
    )
    for member in (ann, bob):
        assert_lines_shown(room.deliver_update(member), "Word: _ _ _ _ _", "The host has given new words.")
    bob.send_answers("zebra")
    assert [(row["name"], row["set"], row["game"]) for row in room.export_results()][2:] == [
        ("Ann", "1", "hangman"),
        ("Bob", "2", "ufo"),
    ]
    assert_lines_shown(host.send_answers("Results"), "Bob: zebra right", "Ann: nothing yet")
    assert_lines_shown(host.send_answers("Earlier words"), "Ann: cat right, lion right, tiger right")


def test_single_word_challenge_can_be_returned(room):
    host = start_browser_flow(room.context, device="host")
    assert_lines_shown(host.send_answers(*PLAY_TOGETHER, "2", "Priya", "My sister"), "1 Hangman")
    host.send_answers("1")
    room.code = extract_room_code(host)
    friend = room.join("Sam")
    assert_lines_shown(friend.send_answers("?", "priya", ""), "1. Sam 5", "1 Send one back: Start a rally of words")
    friend.send_answers("1", "otter", "", "1")
    assert "Your word is waiting for Host" in friend.text
    assert list_waiting_rooms(room.context, "host") == [("Rally with Sam", "Your turn to guess")]


def test_race_hides_words_from_playing_host(room):
    host = start_browser_flow(room.context, device="host")
    host.send_answers(
        *PLAY_TOGETHER, "Race", "Word Challenge", "Words", "2", "Category", "animals", "Difficulty", "hard", "Go"
    )
    assert host.lines[0].startswith("Word Challenge, Hard, 2 words")
    assert "play first" in "".join(host.send_answers("Results"))
    assert_lines_shown(host.send_answers("n", "Play", ""), "Guesses left: 10")
    assert "finish your own first" in "".join(host.send_answers("/host", "Results"))
    host.send_answers("Play", "/giveup", "", "/giveup", "", "/host", "Results")
    assert re.search(r"Host: \w{5} lost, \w{5} lost", host.text)


def test_practice_scores_first_attempts(room):
    host = room.open("word,hint\naño,year\nniña,girl", "Practice")
    ann, bob, words = room.join("Ann"), room.join("Bob"), {"Clue: year": "año", "Clue: girl": "niña"}
    for member, misses in ((ann, ["no", "nope"]), (bob, [])):
        while member.prompt.text == "Spell":
            word = next(words[line] for line in member.lines if line in words)
            member.send_answers(*([misses.pop(), ""] if word == "año" and misses else [word]))
    assert_lines_shown(ann.lines, "To work on: año")
    assert_lines_shown(room.deliver_update(host), "1. Bob: 2 of 2 done, 20 points", "2. Ann: 2 of 2 done, 10 points")
    assert ["Ann", "año", "yes", "3", "nope no", "no", "0"] in [list(row.values())[:7] for row in room.export_results()]
    assert_lines_shown(host.send_answers("Results"), "Ann: año right after misses, niña right")


def test_list_preview_and_language(room):
    (host := start_browser_flow(room.context, device="host")).send_answers(*PLAY_TOGETHER, "My words")
    assert_lines_shown(
        host.send_answers("año, niña, sol"), "3 words, in the letters of Spanish:", "año", "3 Word Challenge: 1 of them"
    )
    assert_lines_shown(host.send_answers("/language", "English"), "3 words, in the letters of English:")
    for data, expected_error in (
        (b"%PDF-1.4", "it is a PDF"),
        (b"".join(b"w%dx\n" % n for n in range(1001)), "up to 1,000 words"),
    ):
        room.context.rooms.uploads.save("host", data)
        assert expected_error in "".join(host.send_answers("/again", "/upload"))
    assert room.count_rows("rooms") == 0


def test_full_room_rejects_new_members(room, monkeypatch):
    monkeypatch.setattr("wordarcade.rooms.models.MAX_MEMBERS", 2)
    room.open()
    assert ["is full" in room.join(name).text for name in ("Ann", "Bob", "Eve", "Ann")] == [False, False, True, False]


def test_host_screen_requires_host_device(room):
    room.open()
    ann = room.join("Ann")
    assert "The commands here" in "".join(ann.send_answers("/host"))
    assert start_browser_flow(room.context, device="Ann", resume_token=f"host:{room.code}").prompt.text == "Guess"
    assert_lines_shown(
        start_browser_flow(room.context, device="host").send_answers(*PLAY_TOGETHER, "Your rooms"),
        f"1 {room.code}: Hangman, 3 words, 1 player",
    )


@pytest.mark.parametrize("cause", ["host", "expiry"])
def test_deleted_room_leaves_no_rows(room, monkeypatch, cause):
    host = room.open()
    (ann := room.join("Ann")).send_answers("z")
    if cause == "expiry":
        with room.context.store.database.transaction("write") as sql:
            sql.execute("UPDATE rooms SET changed = ?", (format_utc_timestamp(500 * SECONDS_PER_DAY),))
        for days, room_count in ((399, 1), (401, 0)):
            monkeypatch.setattr(
                "wordarcade.rooms.repository.deletion.format_utc_timestamp",
                lambda ago, days=days: format_utc_timestamp(ago - days * SECONDS_PER_DAY),
            )
            room.context.rooms.deletion.delete_expired_rooms()
            assert room.context.rooms.deletion.purge_next_chunk() == (not room_count)
            assert room.count_rows("rooms") == room_count
    else:
        assert_lines_shown(host.send_answers("Delete", "n"), f"Room: {room.code}")
        host.send_answers("Delete", "y")
    assert_lines_shown(room.deliver_update(ann), "That room has been deleted.")
    tables = "rooms", "room_sets", "room_hosts", "room_members", "room_scores", "runs", "rounds", "uploads"
    assert {table: room.count_rows(table) for table in tables} == dict.fromkeys(tables, 0) | {"uploads": 1}


def test_duel_is_asynchronous(room):
    (ann := start_browser_flow(room.context, device="Ann")).send_answers("1", "Ann", "5", "Duel", "4")
    assert ann.prompt.masked
    assert "dictionary" in "".join(ann.send_answers("qqqq"))
    ann.send_answers("jazz")
    room.code = extract_room_code(ann)
    (bob := room.join("Bob")).send_answers("frog", "cake")
    assert_lines_shown(bob.lines, "CAKE: 1 matching, 1 in place", "Rival: Ann, no guesses yet")
    assert "is full" in room.join("Eve").text
    assert "no hints" in "".join(bob.send_answers("?"))
    assert_lines_shown((ann := room.join("Ann")).lines, "Rival: Bob, guess 1 got 1/1", "Guess > ")
    assert not re.search("frog|cake", str(ann.prompt).lower())
    assert "still guessing" in "".join(ann.send_answers("frog", "", "y"))
    assert_lines_shown(room.deliver_update(bob), "To beat: 1 guess")
    assert "Ann wins! Wins: Bob 0, Ann 1." in "".join(bob.send_answers("jazz"))
    assert "To beat" not in bob.text
    assert_lines_shown(bob.send_answers("y", "lion"), "Place: 2 of 2", "Wins: 0 to 1")
    assert "Ann wins! Wins: Ann 1, Bob 0." in "".join(room.deliver_update(ann))
    assert_lines_shown(ann.lines, "Rival: Bob, wants a rematch")
    ann.send_answers("y", "bear", "/giveup")
    room.deliver_update(bob)
    assert "Bob wins! Wins: Bob 1, Ann 1." in "".join(bob.send_answers("bear"))


def test_duel_exports_matches_and_restarts_with_new_rival(room):
    (ann := start_browser_flow(room.context, device="Ann")).send_answers("1", "Ann", "5", "Duel", "4", "jazz")
    room.code = extract_room_code(ann)
    assert "/name" not in ann.text
    (bob := room.join("Bob")).send_answers("frog", "jazz")
    room.deliver_update(ann)
    ann.send_answers("frog", "y", "lion")
    room.deliver_update(bob)
    assert_lines_shown(ann.lines, "Rival: Bob, no rematch yet")
    bob.send_answers("y", "frog")
    room.deliver_update(ann)
    ann.send_answers("/giveup")
    assert [(row["found"], row["points"]) for row in room.export_results() if row["name"] == "Ann"] == [
        ("yes", "10"),
        ("no", "0"),
    ]
    assert not re.search("Results|points", "".join(ann.send_answers("/host")))
    assert "Guesses" not in "".join(ann.send_answers("Bob"))
    ann.send_answers("Remove", "y", "Play", "bear")
    assert_lines_shown(room.join("Cat").send_answers("wolf", "bear"), "The word was BEAR.")
    room.deliver_update(ann)
    assert "Wins: Ann 0, Cat 0, drawn 1." in "".join(ann.send_answers("wolf"))


@pytest.mark.parametrize("words", ["der Hund, die Katze, der Bär", "кошка, мышка, чашка", "Mr. Bean, zorp, zarp"])
def test_ufo_hides_non_dictionary_list(room, words):
    room.open(words, "UFO")
    ann, remaining_words = room.join("Ann"), set(words.lower().split(", "))
    while ann.prompt.text == "Guess":
        ann.send_answers("z")
        assert not [word for word in remaining_words if word in str(ann.prompt).lower()]
        remaining_words.remove(re.search("The word was (.*)\\.", "\n".join(ann.send_answers("/giveup")))[1].lower())
        ann.send_answers("")


def test_update_keeps_secret_prompt(room):
    (ann := start_browser_flow(room.context, device="Ann")).send_answers("1", "Ann", "5", "Duel", "4", "jazz")
    room.code = extract_room_code(ann)
    (bob := room.join("Bob")).send_answers("frog", "jazz")
    room.deliver_update(ann)
    ann.send_answers("frog", "y")
    room.deliver_update(bob)
    bob.send_answers("y", "lion")
    room.deliver_update(ann)
    assert ann.prompt.masked


def test_duel_update_decodes_each_round_once(room, monkeypatch):
    (ann := start_browser_flow(room.context, device="Ann")).send_answers("1", "Ann", "5", "Duel", "4", "jazz")
    room.code = extract_room_code(ann)
    room.join("Bob").send_answers("frog", "cake")
    room.deliver_update(ann)
    ann.send_answers("lion")
    room.deliver_update(ann)
    decoded, to_run = [], RoundRecord.to_run
    monkeypatch.setattr(
        RoundRecord, "to_run", lambda record, round_type: decoded.append(record) or to_run(record, round_type)
    )
    room.deliver_update(ann)
    assert len(decoded) == 3  # each player's round, and the rival's for its clue


def start_flow_at_origin(database, origin="https://arcade.example", *, in_browser=True):
    return FlowDriver(
        run_server_session(
            create_app_context(database),
            BUILTIN_WORDS,
            ConnectionInfo("tab", date.today, "", origin, UnlimitedRoomLimiter(), in_browser),
        )
    )


@pytest.mark.parametrize("answers", [("Race", "1", "Go"), ("Duel", "4", "jazz")])
@pytest.mark.parametrize(
    ("origin", "has_warning"), [("http://localhost:8000", True), ("http://192.168.1.5:8000", False)]
)
def test_loopback_link_has_warning(database, answers, origin, has_warning):
    assert (
        "Only this machine" in "".join(start_flow_at_origin(database, origin).send_answers(*PLAY_TOGETHER, *answers))
    ) == has_warning


@pytest.mark.parametrize(("in_browser", "expected"), [(True, "Tap or type a name"), (False, "Type a name")])
def test_only_browser_is_told_to_tap(database, in_browser, expected):
    host = start_flow_at_origin(database, in_browser=in_browser)
    assert f"{expected} to change it" in "".join(host.send_answers(*PLAY_TOGETHER, "My words", "cat, dog", "1"))
    assert f"{expected} for their guesses" in "".join(host.send_answers("Results"))


def test_unavailable_rooms_are_explained(start_session, database):
    assert "server" in "".join(start_session().send_answers(*PLAY_TOGETHER))
    app = create_app_context(database)._replace(rooms=None, rooms_unavailable_message="They would vanish.")
    assert_lines_shown(start_browser_flow(app).send_answers(*PLAY_TOGETHER), "They would vanish.")
    assert_lines_shown(start_browser_flow(app, resume_token="room:222222").lines, "They would vanish.")
