"""What a host sees and controls: members, devices, navigation, results and retention."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.drivers import extract_room_code, start_browser_flow
from tests.support.flows import assert_lines_shown
from tests.support.rooms import PLAY_TOGETHER, RoomFixture, play_all_words
from wordarcade.storage.timestamps import SECONDS_PER_DAY, format_utc_timestamp

SPANISH_LIST, WORDS_BY_CLUE = "word,hint\naño,year\nniña,girl", {"Clue: year": "año", "Clue: girl": "niña"}


@pytest.fixture
def room(database):
    return RoomFixture(database)


def get_clued_word(member):
    return next(WORDS_BY_CLUE[line] for line in member.lines if line in WORDS_BY_CLUE)


def finish_practice(member, **mistakes):
    """Finish Practice, giving each word's `mistakes` before its spelling."""
    while member.prompt.text == "Spell":
        word = get_clued_word(member)
        member.send_answers(*([mistakes[word].pop(0), ""] if mistakes.get(word) else [word]))


def create_host_link(host):
    link = re.search("Host link: (.*)", "\n".join(host.send_answers("Host link")))[1]
    host.send_answers("")
    return link


def set_last_activity(room, days_ago):
    with room.context.store.database.transaction("write") as sql:
        sql.execute(
            "UPDATE rooms SET changed = ?, version = version + 1", (format_utc_timestamp(days_ago * SECONDS_PER_DAY),)
        )


def open_duel(room):
    """Return both players, at the rematch prompt."""
    (ann := start_browser_flow(room.context, device="Ann")).send_answers("1", "Ann", "5", "Duel", "4", "jazz")
    room.code = extract_room_code(ann)
    (bob := room.join("Bob")).send_answers("frog", "jazz")
    room.deliver_update(ann)
    ann.send_answers("frog")
    room.deliver_update(bob)
    return ann, bob


def test_device_has_one_member(room):
    room.open()
    (ann := room.join("Ann")).send_answers("z")
    assert "This device plays as Ann" in "".join(ann.send_answers("/name", "Spy"))
    assert room.count_rows("room_members") == 1
    assert_lines_shown(ann.send_answers(""), "Misses: Z")
    room.join("Bob")
    assert "That name is taken" in "".join(ann.send_answers("/name", "Bob"))


def test_shared_devices_are_marked_and_existing_members_stay(room):
    host = room.open()
    host.send_answers("Devices", "Allow shared devices")
    (tablet := room.join("Ann", "tablet")).send_answers("/giveup", "/name", "Bob", "/giveup")
    room.join("Eve").send_answers("/giveup")
    assert {row["name"]: row["shared_device"] for row in room.export_results()} == {
        "Ann": "yes",
        "Bob": "yes",
        "Eve": "no",
    }
    assert_lines_shown(host.send_answers("Results"), "Sharing a device: Ann, Bob.")
    host.send_answers("Back", "Devices", "Stop shared devices")
    assert "This device plays as" in "".join(tablet.send_answers("/name", "Spy"))
    assert f"(Ann, {room.code})" in tablet.send_answers("Ann")[0]


def test_shared_device_member_limit(room):
    room.open().send_answers("Devices", "Allow shared devices")
    tablet = room.join("Kid0", "tablet")
    for number in range(1, 41):
        tablet.send_answers("/name", f"Kid{number}")
    assert "up to 40 players" in tablet.text
    assert room.count_rows("room_members") == 40


def test_remove_needs_confirmation(room):
    host = room.open()
    play_all_words(room.join("Ann"))
    room.deliver_update(host)
    assert_lines_shown(
        host.send_answers("Ann", "3"), "All of Ann's results will be deleted for good: 3 finished words in 1 set."
    )
    host.send_answers("3", "", "n")
    assert len(room.export_results()) == 3
    assert "Removed Ann." in "".join(host.send_answers("Ann", "3", "y"))
    assert room.export_results() == []


def test_code_and_link_lead_host_to_host_screen(room):
    room.open()
    link = f"https://arcade.example/r/{room.code}"
    for answers in ([room.code], [link], [*PLAY_TOGETHER, "Join", room.code]):
        assert_lines_shown(start_browser_flow(room.context, device="host").send_answers(*answers), f"Room: {room.code}")
    assert_lines_shown(
        start_browser_flow(room.context, device="host", resume_token=f"open:{room.code}").lines, f"Room: {room.code}"
    )
    assert_lines_shown(
        start_browser_flow(room.context, device="host", resume_token=f"room:{room.code}").send_answers("/host"),
        f"Room: {room.code}",
    )
    assert start_browser_flow(room.context, device="pupil", resume_token=f"open:{room.code}").prompt.text == "Name"
    assert start_browser_flow(room.context, device="pupil").send_answers(link)[-1] == "Name > "


@pytest.mark.parametrize("answers", [(), (*PLAY_TOGETHER, "Join")], ids=["menu", "join"])
def test_pasted_host_link(room, answers):
    link = create_host_link(room.open())
    assert "not right" in "".join(
        start_browser_flow(room.context, device="laptop").send_answers(*answers, link[:-4] + "zzzz")
    )
    assert_lines_shown(
        start_browser_flow(room.context, device="laptop").send_answers(*answers, link), f"Room: {room.code}"
    )


@pytest.mark.parametrize(
    ("parent_answers", "answer"),
    [
        (["Ann"], "Rename"),
        (["Ann"], "Remove"),
        ([], "Ann"),
        ([], "New words"),
        (["New words"], "My words"),
        (["New words", "Race", "Hangman"], "Category"),
        (["Results"], "Hardest words"),
        (["Results"], "Ann"),
        (["Devices"], "Sign out all others"),
        ([], "Delete"),
    ],
)
def test_escape_goes_one_level_up(room, parent_answers, answer):
    host = room.open()
    room.join("Ann")
    room.deliver_update(host)
    expected = host.send_answers(*parent_answers)
    assert host.send_answers(answer) != expected
    assert host.send_answers(host.prompt.escape_command) == expected


def test_sign_out_here(room):
    host = room.open()
    assert "only host" in "".join(host.send_answers("Devices", "Sign out here"))
    link = create_host_link(host)
    assert "no longer a host" in "".join(host.send_answers("Devices", "Sign out here", "y"))
    assert "Your rooms" not in "".join(host.send_answers(*PLAY_TOGETHER))
    assert_lines_shown(host.send_answers("/menu", link), f"Room: {room.code}")


def test_revoking_closes_other_devices_and_links(room):
    link = create_host_link(host := room.open())
    subscribed, answering = (
        start_browser_flow(room.context, device="pc 1"),
        start_browser_flow(room.context, device="pc 2"),
    )
    subscribed.send_answers(link, "Results")
    answering.send_answers(link, "Delete")
    room.deliver_update(host)
    assert_lines_shown(host.send_answers("Devices"), "The host is signed in on 3 devices.")
    assert_lines_shown(host.send_answers("Sign out all others", "y"), f"Room: {room.code}")
    assert "no longer a host" in "".join(answering.send_answers("y"))
    assert "no longer a host" in "".join(room.deliver_update(subscribed))
    assert "revoked" in "".join(subscribed.send_answers(link))
    assert room.count_rows("rooms") == 1


@pytest.mark.parametrize(("answers", "days"), [(("2", "cat, dog", "1"), 400), (("2", "cat", "", "1"), 90)])
def test_retention_period(room, answers, days):
    deletion_date = datetime.now(UTC) + timedelta(days)
    lines = start_browser_flow(room.context).send_answers(*PLAY_TOGETHER, *answers)
    assert f"deleted on {deletion_date.day} {deletion_date:%b %Y}" in "".join(lines)
    for days_ago, room_count in ((days - 1, 1), (days + 1, 0)):
        set_last_activity(room, days_ago)
        room.context.rooms.deletion.delete_expired_rooms()
        assert room.count_rows("rooms") == room_count


def test_later_race_keeps_list_retention(room):
    room.open().send_answers("New words", "Race", "1", "Go")
    set_last_activity(room, 399)
    room.context.rooms.deletion.delete_expired_rooms()
    assert room.count_rows("rooms") == 1


def test_host_visit_counts_as_activity(room):
    expected = room.open().lines
    set_last_activity(room, 401)
    assert start_browser_flow(room.context, device="host", resume_token=f"host:{room.code}").lines == expected
    room.context.rooms.deletion.delete_expired_rooms()
    assert room.count_rows("rooms") == 1


@pytest.mark.parametrize("game", ["Hangman", "UFO", "Word Challenge"])
def test_race_offers_only_fillable_settings(room, game):
    (host := start_browser_flow(room.context, today=lambda: date(2027, 1, 2))).send_answers(
        *PLAY_TOGETHER, "Race", game, "Category"
    )
    categories = [choice.label for choice in host.prompt.choices[1:]]
    assert ("Countries" in categories) == (game == "Hangman")
    for category in categories:
        host.send_answers("/menu", *PLAY_TOGETHER, "Race", game, "Category", category, "Words", "1000")
        max_count = re.search(r"have only (\d+) words", host.text)[1]
        assert all(int(choice.key) <= int(max_count) for choice in host.prompt.choices)
        host.send_answers(max_count, "Go")
        secrets = room.context.rooms.snapshots.load(extract_room_code(host)).room.word_set.secrets
        assert [secret.category for secret in secrets] == [category.lower()] * int(max_count)


def test_race_difficulty_never_overfills_category(room):
    (host := start_browser_flow(room.context)).send_answers(*PLAY_TOGETHER, "Race", "Word Challenge", "Words", "1000")
    max_count = re.search(r"have only (\d+) words", host.text)[1]
    for difficulty in ("Easy", "Hard"):
        host.send_answers(
            "/menu", *PLAY_TOGETHER, "Race", "Word Challenge", "Words", max_count, "Difficulty", difficulty
        )
        count = host.prompt.choices[1].detail
        assert f"{count} words" in host.send_answers("Go")[0]


def test_giving_up_costs_remaining_lives(room):
    host = room.open()
    quitter, guesser = room.join("Quitter"), room.join("Trier")
    play_all_words(quitter, cat=["/giveup"])
    play_all_words(guesser, cat=[*"zqx", "?"], lion=["?"])
    assert re.findall(r"\d\. (\w+): .* (\d+) points", "\n".join(room.deliver_update(host))) == [
        ("Trier", "20"),
        ("Quitter", "20"),
    ]


@pytest.mark.parametrize("answers", [[*"zqx", "/giveup"], [*"cazqxjvk"]], ids=["gives up later", "loses"])
def test_giving_up_first_wins_no_tie(room, answers):
    host = room.open("cat\nact")
    quitter, guesser = room.join("Quitter"), room.join("Trier")
    quitter.send_answers("/giveup"), guesser.send_answers(*answers)
    assert re.findall(r"\d\. (\w+): 1 of 2 done, 0", "\n".join(room.deliver_update(host))) == ["Trier", "Quitter"]


def test_practice_hardest_words_count_members(room):
    host = room.open(SPANISH_LIST, "Practice")
    finish_practice(room.join("Ann"), año=["a", "b", "c", "d"])
    finish_practice(room.join("Bob"), niña=["a"])
    eve = room.join("Eve")
    eve.send_answers(*(["año"] if get_clued_word(eve) == "año" else []), "nina")
    lines = host.send_answers("Results", "Hardest words")
    assert lines[1] == "niña: played by 3. Missed by: 2. Lost: 1."
    assert re.fullmatch(r"año: played by [23]\. Missed by: 1\. Lost: 0\.", lines[2])


def test_practice_results_record_giving_up(room):
    host = room.open(SPANISH_LIST, "Practice")
    finish_practice(room.join("Ann"), año=["/giveup"])
    columns = "found", "guesses", "points", "gave_up", "answer"
    assert {row["word"]: [row[column] for column in columns] for row in room.export_results()} == {
        "año": ["yes", "2", "0", "yes", "año"],
        "niña": ["yes", "1", "10", "no", "niña"],
    }
    assert_lines_shown(host.send_answers("Results", "Ann"), "año: right after misses. Guesses: (gave up), año")


def test_declined_rematch_ends_wait(room):
    ann, bob = open_duel(room)
    ann.send_answers("y", "lion")
    bob.send_answers("n")
    assert_lines_shown(room.deliver_update(ann), "Bob has declined the rematch.")
    assert_lines_shown(room.join("Ann").send_answers(""), "1 Start Game")
    room.join("Bob").send_answers("y", "bear")
    assert_lines_shown(room.deliver_update(ann), "Guess > ")


def test_declined_rematch_shows_before_answering(room):
    ann, bob = open_duel(room)
    bob.send_answers("n")
    assert_lines_shown(room.deliver_update(ann), "Rival: Bob, declined a rematch")


def test_new_words_warn_about_projector(room):
    host = room.open()
    assert "turn the projector off" in "".join(host.send_answers("New words"))
    assert "not for the projector" in host.send_answers("My words", "zebra, horse")[0]


def test_error_below_run_names_shown_choices(start_session):
    assert "Choose a number from 1 to 3." in "".join(
        start_session("cake").send_answers("1", "Ann", "1", "/giveup", "99")
    )


def test_answer_to_stale_menu_is_discarded(room):
    host = room.open()
    other_tab = start_browser_flow(room.context, device="host", resume_token=f"host:{room.code}")
    other_tab.send_answers("Stop joins")
    assert "no new joins" in host.send_answers("Delete")[0]
    assert "Allow joins" in host.text
