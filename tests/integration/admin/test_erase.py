"""`erase`."""

from datetime import date

import pytest

from tests.support.admin import Installation
from tests.support.daily import finish_daily_round, open_session
from tests.support.drivers import create_word_list, extract_room_code, start_browser_flow, start_terminal_flow
from tests.support.flows import assert_lines_shown
from tests.support.rooms import RoomFixture, play_all_words
from tests.support.runs import BOARD, find_entry, finish_run
from tests.support.sheets import get_sheet_rows, sync_store
from wordarcade.admin.schema_model import describe_schema
from wordarcade.core.names import get_visual_name_key
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.store import Store

NAME = "Zoëlla"
# Every text or binary column of the schema: first those that can hold a name, then the others. Add a new column here.
# If it can hold a name, make `admin/name_search.py` and `admin/erasure.py` handle it, and `play_everywhere` fill it.
COLUMNS_BY_TABLE = {
    "board_counts": ("", "board period date_prefix"),
    "board_entries": ("name name_key", "board period id date"),
    "daily_scores": ("", "daily_date board"),
    "daily_wins": ("player_key", "device word_list"),
    "deleted_rooms": ("", "code"),
    "devices": ("name quick_players shown_tips", "id difficulty category run word_language latest_date"),
    "erased_scores": ("", "id_hash"),
    "room_devices": ("", "room device member signed_in_at"),
    "room_hosts": ("", "holder room"),
    "room_members": ("name name_key", "room id device pin long_pin pin_limited_at group_name confirmed_at"),
    "room_scores": ("", "room member reached moved"),
    "room_secrets": ("", "room member secret"),
    "room_sets": ("", "room words setter created_at starts_at ends_at"),
    "rooms": ("", "code changed kind title"),
    "rounds": ("guesser", "run device secret hint category guesses extra finished_at"),
    "runs": (
        "player_name player_key shown_name shown_key opponent_name seat",
        "id device board contest discriminator category scored_at started_at daily_date practice_category room_code",
    ),
    "sheet": ("", "tab"),
    "sheet_scores": ("name name_key", "id board date"),
    "uploads": ("data", "device made"),
}


@pytest.fixture
def room(installation):
    with installation.open_database() as database:
        yield RoomFixture(database)


def find_columns(installation, text):
    """Scan every value, and return the columns in which any spelling of `text` occurs."""
    return {
        f"{table}.{column}"
        for table, rows in installation.read_tables().items()
        for row in rows
        for column, value in row
        if get_visual_name_key(text) in get_visual_name_key(value.decode() if isinstance(value, bytes) else str(value))
    }


def play_keyboard_duel(database, name, opponent_name):
    """The opponent needs two guesses and the player one. The rematch is left unfinished."""
    answers = "1", name, "3", "2", opponent_name, "4", "jazz", "lake", "jazz", "frog", "frog", "y", "lion", "lamb"
    start_terminal_flow(database).send_answers(*answers)


def open_room_for_two(room, name, *answers):
    (player := start_browser_flow(room.context, device="first")).send_answers("1", name, "5", *answers)
    room.code = extract_room_code(player)
    return player


def play_everywhere(room):
    """Return the member id of the pupil in a room with a roster."""
    store = room.context.store
    for index, spelling in enumerate((NAME, "ZOËLLA", "Zoe\u0308lla", "Ｚoëlla", "Zoë\u200dlla", "Bob", "Zoella")):
        finish_run(store, spelling, 10 + 10 * index, device=f"device {index}")
    sync_store(store)
    finish_run(store, NAME, 10)
    finish_daily_round(open_session(room.context, day := date(2027, 1, 2), NAME), "hangman", day)
    start_terminal_flow(store.database, "cake").send_answers("1", NAME, "1", "/quick", "cake")
    play_keyboard_duel(store.database, "Bob", NAME)
    play_keyboard_duel(store.database, NAME, "Eve")
    open_room_for_two(room, NAME, "Rally", "otter", "", "Hangman")
    open_room_for_two(room, NAME, "Duel", "4", "jazz")
    room.join("Bob").send_answers("frog", "cake")
    room.open()
    play_all_words(room.join(NAME, "second"))
    room.open()
    room.import_roster(f"name,group\n{NAME},Reds\nBob,Blues")
    for name in (NAME, "Bob"):
        play_all_words(room.sign_in(name, "tablet"))
    return next(pupil.id for pupil in room.list_pupils() if pupil.name == NAME)


def test_every_column_is_classified():
    assert {table: set(" ".join(columns).split()) for table, columns in COLUMNS_BY_TABLE.items()} == {
        name: {column.name for column in table.columns if "INT" not in column.sql_type}
        for name, table in describe_schema(len(MIGRATIONS)).tables.items()
    }


def test_no_column_holds_the_name_afterwards(installation, room, google):
    member_id, store = play_everywhere(room), room.context.store
    name_columns = {f"{table}.{column}" for table, (names, _) in COLUMNS_BY_TABLE.items() for column in names.split()}
    assert find_columns(installation, NAME) == name_columns
    other_results = [row for row in room.export_results() if row["name"] == "Bob"]

    output = installation.require_success("erase", "zoëlla", stdin_text="y\n")
    preview, _, remains = output.partition("Y/N > ")
    for text in ("In 4 rooms:", f"{room.code}: {NAME}, group Reds, 3 rounds", "different people", "stay: Zoella."):
        assert text in preview
    assert "The sheet may still have the rows of 5 runs" in remains
    assert find_columns(installation, NAME) == find_columns(installation, member_id) == set()
    if not installation.url:  # the database is still open, so it has a WAL
        for path in installation.directory.iterdir():
            assert "oëlla".encode() not in path.read_bytes(), path

    sync_store(store)
    assert NAME in [row[0] for row in get_sheet_rows(google)]
    assert find_columns(installation, NAME) == set()
    assert store.leaderboards.list_top_entries(BOARD) == [(1, "Zoella", 70), (2, "Bob", 60)]
    assert find_entry(store.leaderboards, "bob").rank == 2
    assert other_results
    assert room.export_results() == other_results
    assert "nothing under" in installation.require_failure("erase", NAME, "--yes")


@pytest.mark.parametrize("answer", ["", "n\n", "maybe\n"])
def test_only_yes_erases(data_directory, database, answer):
    finish_run(Store(database), NAME, 10)
    expected = (installation := Installation(data_directory)).read_tables()
    assert "Nothing was changed" in installation.require_failure("erase", NAME, stdin_text=answer)
    assert "stay: Zoëlla" in installation.require_failure("erase", "Zoella", stdin_text="y\n")
    assert "Give the name" in installation.require_failure("erase", " ", "--yes")
    assert installation.read_tables() == expected


@pytest.mark.parametrize(
    ("players", "tally"), [(("Bob", NAME), "1 won, 0 drawn, 0"), ((NAME, "Bob"), "0 won, 0 drawn, 1")]
)
def test_keyboard_duel_keeps_the_other_side(installation, room, players, tally):
    play_keyboard_duel(database := room.context.store.database, *players)
    installation.require_success("erase", NAME, "--yes")
    assert_lines_shown(start_terminal_flow(database).send_answers("5", "Bob"), f"Two players: {tally} lost")
    installation.require_success("erase", "Bob", "--yes")
    assert (room.count_rows("runs"), room.count_rows("rounds")) == (0, 0)


def test_room_duel_keeps_the_rivals_wins(installation, room):
    erased = open_room_for_two(room, NAME, "Duel", "4", "jazz")
    room.join("Bob").send_answers("frog", "jazz")
    room.deliver_update(erased)
    erased.send_answers("lion", "frog")
    installation.require_success("erase", NAME, "--yes")
    assert "Wins: Bob 1, ? 0." in room.join("Bob").text
    assert "is full" in room.join(NAME, "first").text
    installation.require_success("erase", "Bob", "--yes")
    assert (room.count_rows("rooms"), room.count_rows("rounds")) == (0, 0)


def test_rally_keeps_the_friends_score(installation, room):
    open_room_for_two(room, NAME, "Rally", "otter", "", "Hangman")
    room.open_page("Sam").send_answers("Sam", "otter", "", "lion", "", "Hangman")
    room.open_page("first").send_answers("", "lion")
    installation.require_success("erase", NAME, "--yes")
    assert_lines_shown((friend := room.open_page("Sam")).lines, "Score: Sam 10, ? 0")
    assert "Sam played otter" in "".join(friend.send_answers("Turns"))
    assert room.count_rows("rounds") == 1


def test_open_sessions_do_not_restore_the_name(installation, room):
    room.open()
    member = room.join(NAME, "tablet")
    (player := start_browser_flow(room.context, create_word_list("cake"))).send_answers("1", NAME, "1", "c")
    start_terminal_flow(room.context.store.database, "cake").send_answers("1", NAME, "1", "/quick", "cake")
    (sibling := start_terminal_flow(room.context.store.database, "cake")).send_answers("1", "Bob", "1")
    installation.require_success("erase", NAME, "--yes")
    sibling.send_answers("/quick", "cake")
    for driver in (member, player):
        driver.send_answers("a", "/menu")
    assert find_columns(installation, NAME) == set()


def test_expired_board_entries_are_erased(installation, room):
    finish_run(room.context.store, NAME, 10)
    installation.execute_script("UPDATE board_entries SET period = '2020-01-01 day' WHERE period LIKE '% day'")
    installation.require_success("erase", NAME, "--yes")
    assert find_columns(installation, NAME) == set()


def test_renamed_run_and_old_copy(data_directory):
    """The sheet's owner has renamed Rude to Kind."""
    installation = Installation(data_directory).load_dump(6)
    assert str(data_directory / "word-arcade.format-6.db") in installation.require_success("erase", "Rude", "--yes")
    assert find_columns(installation, "Rude") == find_columns(installation, "Kind") == set()


def test_words_with_the_name_are_reported_and_kept(installation, room):
    room.open(f"word,hint\ncat,{NAME}'s pet")
    room.join(NAME, "tablet")
    room.context.rooms.uploads.save("workbook", b"PK\x03\x04\0")
    room.context.rooms.uploads.save("other", b"cat,dog")
    assert f"in these rooms: {room.code}." in installation.require_success("erase", NAME, "--yes")
    assert (room.count_rows("uploads"), room.count_rows("room_sets")) == (1, 1)
