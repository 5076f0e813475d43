"""Previewing, labelling, correcting, reusing and deleting word sets; groups; and words that return."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from random import Random

import pytest

from tests.support.drivers import start_terminal_flow, wait_until
from tests.support.rooms import PLAY_TOGETHER, get_current_word, list_waiting_rooms, play_all_words
from tests.support.word_sets import HINT_BY_WORD, ClassFixture, get_clued_word, spell_words
from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.set_errors import ClosedSetError
from wordarcade.rooms.word_edits import WordEdit


@pytest.fixture
def room(connect):
    return ClassFixture(connect())


@pytest.fixture
def sqlite_room(database):
    return ClassFixture(database)


def list_words(room, set_number=1):
    return [secret.text for secret in room.hosted_room.sets.load(set_number).secrets]


def list_result_words(room, name):
    return sorted(row["word"] for row in room.export_results() if row["name"] == name)


def assert_scores_match_results(room):
    rows = [row for row in room.export_results() if row["found"] == "yes"]
    for name, (finished_count, points, _) in room.load_scores().items():
        own_rows = [row for row in rows if row["name"] == name]
        assert (finished_count, points) == (len(own_rows), sum(int(row["points"]) for row in own_rows))


def test_preview_edits_words_and_labels(sqlite_room):
    room = sqlite_room
    edits = "/edit", "cat", "Drop it", "2", "Change the hint", "It is wise.", "/add", "big/large", "Huge.", "/back"
    room.open("cat freind owl", "Practice", "/fix", *edits, "/title", "Week 1", "/date", "2027-01-11")
    word_set = room.hosted_room.sets.load(1)
    assert (word_set.title, word_set.date) == ("Week 1", date(2027, 1, 11))
    assert word_set.secrets == [
        WordEntry("friend", "A pal."),
        WordEntry("owl", "It is wise."),
        WordEntry("big", "Huge.", alternatives=("large",)),
    ]


def test_preview_warns_and_rejects_invalid_edits(sqlite_room):
    host = sqlite_room.host = sqlite_room.start_flow("host")
    host.send_answers(*PLAY_TOGETHER, "My words")
    sqlite_room.context.rooms.uploads.save("host", b"freind\ncat")
    host.send_answers("/upload week_3.txt")
    assert "week 3, 8 Jan 2027" in host.text
    assert "'freind' is not in the dictionary. Is it 'friend'?" in host.text
    host.send_answers("/keep")
    assert "dictionary" not in host.text
    host.send_answers("/edit", "1", "Change the word", "CAT")
    assert "The list already has CAT." in host.text
    host.send_answers("c_t")
    assert "Cannot use that word: a word cannot hold '_'." in host.text
    host.send_answers("/back", "1", "Drop it", "1", "Drop it")
    assert "That is the only word." in host.text


def test_corrected_word_is_replayed_and_other_results_stay(room):
    room.open("cat freind owl")
    finished, midway = room.join("Ann"), room.join("Bob")
    while finished.prompt.prompt_id.startswith("practice."):
        if finished.prompt.prompt_id == "practice.correction":
            finished.send_answers("")
        else:
            word = get_clued_word(finished)
            finished.send_answers("freind" if word == "friend" else word)
    spell_words(midway, until="friend")
    room.edit_set("freind", "Make it friend")
    assert "The result of 1 player for freind will be deleted." in room.host.text
    room.host.send_answers("y")
    assert room.load_scores()["Ann"] == (2, 20, 0)
    for member in (finished, midway):
        room.deliver_update(member)
        assert "The host has corrected the words." in member.text
        assert "friend" in spell_words(member)
        assert "3 of 3 right first time." in member.text
    assert list_result_words(room, "Ann") == list_result_words(room, "Bob") == ["cat", "friend", "owl"]
    assert room.load_scores() == {"Ann": (3, 30, 0), "Bob": (3, 30, 0)}


def test_dropped_word_leaves_a_race_consistent(room):
    room.open("cat lion tiger", "Hangman")
    member = room.join("Ann")
    member.send_answers("z", dropped := get_current_word(member), "", "q")
    current = get_current_word(member)
    room.edit_set(dropped, "Drop it", "y")
    room.deliver_update(member)
    assert member.prompt.page.title == "Hangman, 1 of 2"
    assert get_current_word(member) == current
    assert dropped not in play_all_words(member)
    assert "You found 2 of 2 words, for 20 points." in member.text
    assert room.load_scores() == {"Ann": (2, 20, 1)}
    assert_scores_match_results(room)


def test_changed_hint_and_capital_keep_results(room):
    room.open("cat owl")
    finished, waiting = room.join("Ann"), room.join("Bob")
    spell_words(finished)
    spell_words(waiting, until="owl")
    room.edit_set("owl", "Change the hint", "It is wise.", "cat", "Change the word", "Cat")
    assert "Clue: It is wise." in "\n".join(room.deliver_update(waiting))
    assert "2 of 2 right first time." in "\n".join(room.deliver_update(finished))
    assert list_result_words(room, "Ann") == ["Cat", "owl"]


@pytest.mark.parametrize("move_count", [0, 1])
def test_session_with_outdated_words_saves_nothing(room, move_count):
    room.open("cat lion tiger")
    member = room.join("Ann")
    for _ in range(move_count):
        member.send_answers(get_clued_word(member))
    word = get_clued_word(member)
    room.hosted_room.sets.edit_word(1, WordEdit(WordEntry(word, HINT_BY_WORD[word]), None))  # the snapshot stays stale
    member.send_answers(word)
    assert word not in spell_words(member)
    assert word not in list_result_words(room, "Ann")
    assert room.load_scores() == {"Ann": (2, 20, 0)}


def test_edits_during_concurrent_moves_keep_scores_consistent(room, connect):
    words = "cat lion tiger owl dog cow horse duck"
    room.open(words)
    names = "Ann", "Bob", "Cyd"

    def play(name):
        client = ClassFixture(connect())
        client.code, client.hosted_room = room.code, room.hosted_room
        return spell_words(client.join(name), misses=Random(name).sample(words.split(), 3))

    with ThreadPoolExecutor(len(names)) as executor:
        futures = [executor.submit(play, name) for name in names]
        for row_count, word in enumerate(words.split()[:5], 1):
            wait_until(lambda: room.count_rows("rounds") > 2 * row_count or all(f.done() for f in futures))  # noqa: B023
            room.hosted_room.sets.edit_word(1, WordEdit(WordEntry(word, HINT_BY_WORD[word]), None))
        for future in futures:
            future.result()
    for name in names:
        assert list_result_words(room, name) == ["cow", "duck", "horse"]
    assert_scores_match_results(room)


def test_earlier_set_is_reused_and_deleted(room):
    room.open("cat lion tiger")
    spell_words(room.join("Ann"), misses=["cat"])
    room.give_words("owl dog")
    room.return_to_host_menu().send_answers("New words", "Earlier words", "2", "Hangman")
    assert room.hosted_room.sets.load(3).date == room.today
    play_all_words(room.join("Ann"))
    room.edit_set("cat", position="3")
    assert "can only be dropped" in room.host.text
    with pytest.raises(ClosedSetError):
        room.hosted_room.sets.edit_word(1, WordEdit(None, WordEntry("cats")))
    room.host.send_answers("/back", "/back", "Delete", "y")
    assert list(room.hosted_room.sets.load_all()) == [2, 3]
    assert {row["set"] for row in room.export_results()} == {"3"}
    assert (room.count_rows("runs"), room.count_rows("room_scores")) == (1, 1)
    room.host.send_answers("1")
    assert "Delete" not in [choice.label for choice in room.host.prompt.choices]
    room.give_words("owl dog")
    assert sorted(spell_words(room.join("Ann"))) == ["dog", "owl"]


def test_groups_get_their_own_words(room):
    room.open("cat:red lion:Red/Blue tiger:BLUE owl:Green")
    assert len(spell_words(room.join("Early"))) == 4
    room.set_roster(Ann="Red", Bob="blue", Cyd="", Early="Red")
    room.give_words("cat:red lion:Red/Blue tiger:BLUE owl:Green")
    assert "No pupil is in the group Green. Cyd has no words." in room.host.text
    ann, bob, cyd = map(room.join, ("Ann", "Bob", "Cyd"))
    assert "This set has no words for you yet." in cyd.text
    assert sorted(spell_words(ann)) == ["cat", "lion"]
    assert "2 of 2 right first time." in ann.text
    assert not list_waiting_rooms(room.context, "Ann")
    room.set_roster(Ann="Blue", Bob="Green", Cyd="Blue")
    for member, expected in ((ann, []), (bob, ["owl"]), (cyd, ["lion", "tiger"])):
        room.deliver_update(member)
        assert sorted(spell_words(member)) == expected
    assert not room.context.rooms.snapshots.load(room.code, force_refresh=True).playing_members


@pytest.mark.parametrize("game", ["Hangman", "UFO", "Word Challenge", "Practice"])
def test_prompts_do_not_depend_on_other_groups_words(sqlite_room, game):
    room, pages = sqlite_room, []
    room.open("cat owl")
    room.set_roster(Ann="Red", Bob="Blue")
    for other_words in ("zebra", "zzyzx,,Blue\nκαλός,,Blue\nR2-D2"):
        room.context.rooms.uploads.save(
            "host", f"word,hint,group\ntiger,It has stripes.,Red\n{other_words},,Blue".encode()
        )
        room.return_to_host_menu().send_answers("New words", "My words", "/upload", "/language", "English", game)
        member = room.join("Ann")
        assert member.prompt.prompt_id in ("round.guess", "practice.spell")
        blocks = [member.prompt.page.blocks]
        if game != "Practice":
            member.send_answers("zzyzx" if game == "Word Challenge" else "z")
        pages.append((blocks, member.prompt.page.blocks, member.prompt.guess_letters))
    assert pages[0] == pages[1]


def test_missed_words_return_until_correct_on_two_days(room):
    room.open("cat lion tiger owl dog cow horse")
    missed_words = spell_words(room.join("Ann"), misses=HINT_BY_WORD)
    spell_words(room.join("Bob"))
    room.give_words("duck friend")
    assert len(spell_words(room.join("Bob"))) == 2
    member = room.join("Ann")
    assert "A word from before" in member.text
    member.send_answers(get_clued_word(member))
    member = room.join("Ann")
    assert spell_words(member, misses=missed_words[1:2])[:4] == missed_words[1:5]
    assert "2 of 2 right first time.\nWords from before: 4 of 5 right first time." in member.text
    assert room.load_scores()["Ann"] == (2, 20, 0)
    for days_later in (0, 1):
        room.give_words("duck friend", days_later=days_later)
        assert spell_words(room.join("Ann"))[:-2] == missed_words[:5]
    assert room.hosted_room.sets.list_due_words(get_member_id(room, "Ann")) == missed_words[5:]


def get_member_id(room, name):
    return room.context.rooms.members.list_by_device(room.code, name)[0].id


def test_dropped_word_does_not_return_after_a_missed_review(room):
    room.open("cat lion tiger", "Hangman")
    play_all_words(room.join("Ann"), cat=["/giveup"], lion=["/giveup"])
    room.give_words("owl lion")
    assert spell_words(room.join("Ann"), misses=["cat"])[0] == "cat"
    assert room.load_scores()["Ann"] == (2, 20, 0)
    room.edit_set("cat", "Drop it", "y", position="2")
    room.give_words("owl dog")
    assert sorted(spell_words(room.join("Ann"))) == ["dog", "lion", "owl"]


def test_new_words_default_to_the_current_game(sqlite_room):
    sqlite_room.open("cat owl")
    sqlite_room.give_words("lion dog", game="")
    assert sqlite_room.hosted_room.sets.load(2).game == "practice"


def test_hardest_words_make_a_set(room):
    room.open("cat lion tiger").send_answers("New words", "Hardest words")
    assert "Nobody has missed a word yet." in room.host.text
    spell_words(room.join("Ann"), misses=["cat", "tiger"])
    spell_words(room.join("Bob"), misses=["tiger"])
    room.host.send_answers("Hardest words")
    assert (room.hosted_room.sets.load(2).game, list_words(room, 2)) == ("practice", ["tiger", "cat"])


@pytest.mark.parametrize(("answers", "expected_points"), [((), 0), (("/accents",), 10)])
def test_accents_count_unless_the_host_chooses(sqlite_room, answers, expected_points):
    sqlite_room.open("café", "Practice", *answers)
    sqlite_room.join("Ann").send_answers("cafe")
    assert sqlite_room.load_scores()["Ann"][1] == expected_points


def test_solo_practice_uses_the_same_rule(database):
    entries = [WordEntry(word, hint) for word, hint in HINT_BY_WORD.items() if word != "freind"]

    def play_practice_run(day_offset, misses=()):
        player = start_terminal_flow(database, *entries, today=date(2027, 1, 8) + timedelta(day_offset))
        player.send_answers("1", "Ann", "Practice")
        return spell_words(player, misses)

    missed_words = play_practice_run(0, misses=HINT_BY_WORD)
    assert play_practice_run(0, misses=missed_words[5:])[:5] == missed_words[:5]
    assert play_practice_run(0, misses=missed_words[5:])[:5] == missed_words[:5]
    assert play_practice_run(1, misses=missed_words[5:])[:5] == missed_words[:5]
    assert play_practice_run(1)[:5] == missed_words[5:]
