"""Options, `/quick`, and the tips of a player's first rounds."""

import pytest

from tests.support.drivers import FlowDriver, create_app_context, create_word_list, start_terminal_flow
from tests.support.flows import HANGMAN, PRACTICE, SOLO, UFO, assert_lines_shown
from tests.support.rooms import RoomFixture
from wordarcade.core.rounds import WordEntry
from wordarcade.screens.player_state import format_quick_offer
from wordarcade.screens.terminal_session import run_terminal_session
from wordarcade.session import MAX_SHOWN_TIP_COUNT, PlayerSession
from wordarcade.storage.devices import IDLE_RETENTION_DAYS
from wordarcade.storage.store import Store
from wordarcade.storage.timestamps import SECONDS_PER_DAY
from wordarcade.ui.blocks import Page, Prompt, Settings

MAX_TIP_LENGTH = 76  # one line of an 80-column terminal


def get_tip(driver, *answers):
    driver.send_answers(*answers)
    assert len(driver.prompt.page.tip) <= MAX_TIP_LENGTH
    return driver.prompt.page.tip


def list_command_names(driver):
    return [command.name for command in driver.prompt.commands]


class TestOptions:
    def test_switches_are_changed_together_and_remembered(self, connect):
        player = start_terminal_flow(connect())
        assert player.prompt.settings == Settings(quick=False, motion=True, sound=False, high_contrast=False)
        lines = player.send_answers("7", "3", "Ann", "4", "5", "6", "7")
        assert_lines_shown(lines, "1 Difficulty: Normal", "2 Category: All", "3 One-key guesses: On", "4 Motion: Off")
        assert_lines_shown(lines, "5 Sound: On", "6 High contrast: On", "7 Hangman's picture: Balloons", "10 Done")
        expected = Settings(quick=True, motion=False, sound=True, high_contrast=True, gallows=False)
        assert player.prompt.settings == expected
        player.send_answers("")
        assert player.prompt.prompt_id == "menu"
        player = start_terminal_flow(connect())
        assert player.prompt.settings == expected
        assert start_terminal_flow(connect(), device="other").prompt.settings == Settings()
        player.send_answers("7", "3", "", "4", "5", "6", "7")
        assert start_terminal_flow(connect()).prompt.settings == Settings()

    def test_switch_changes_prompt_key(self, start_session):
        """Otherwise an answer that is resent after a reconnection would switch the setting back."""
        (player := start_session()).send_answers("7")
        key = player.prompt.prompt_key
        player.send_answers("motion")
        assert player.prompt.prompt_key != key

    def test_balloons_replace_gallows_everywhere(self, start_session):
        (player := start_session("cake")).send_answers("7", "Hangman's picture", "")
        assert "pops one of your 6 balloons" in "".join(player.send_answers("2"))
        assert_lines_shown(player.send_answers("/menu", *HANGMAN, "z"), "5 balloons hold you above the pond.")
        assert "pops a balloon" in player.prompt.page.tip
        assert_lines_shown(player.send_answers(*"qxjvw"), "Splash! You have joined the duck in the pond.")

    def test_shared_device_stores_nothing(self, database):
        session = PlayerSession(create_app_context(database), create_word_list(), "terminal", persist_preferences=False)
        (player := FlowDriver(run_terminal_session(session))).send_answers("7", "motion", "", *HANGMAN, "/quick")
        assert player.prompt.settings == Settings(quick=True, motion=False)
        assert start_terminal_flow(database).prompt.settings == Settings()

    @pytest.mark.parametrize(
        ("local_answers", "expected"),
        [
            ((), Settings(sound=True)),
            (("7", "Motion", "High contrast", ""), Settings(sound=True, motion=False, high_contrast=True)),
        ],
    )
    def test_remote_prompt_has_server_settings_and_local_accessibility(self, database, local_answers, expected):
        def join_server(url):
            while True:
                answer = yield Prompt(Page(url), "", settings=Settings(sound=True), is_remote=True, prompt_id="remote")
                url = answer

        session = PlayerSession(create_app_context(database), create_word_list(), "terminal")
        session.join_server = join_server
        (player := FlowDriver(run_terminal_session(session))).send_answers(
            *local_answers, "1", "Ann", "5", "link", "/quick"
        )
        assert (player.prompt.page.title, player.prompt.settings) == ("/quick", expected)

    def test_idle_device_keeps_changed_settings(self, connect, monkeypatch):
        now, devices = 1000 * SECONDS_PER_DAY, Store(connect()).devices
        monkeypatch.setattr("wordarcade.storage.devices.time", lambda: now)
        devices.save_preferences("changed", name="Ann", high_contrast=True)
        devices.save_preferences("unchanged", name="Bob", shown_tips=("ufo/bob",))
        now += (IDLE_RETENTION_DAYS + 1) * SECONDS_PER_DAY
        devices.delete_abandoned_devices()
        assert [devices.load_preferences(device).name for device in ("changed", "unchanged")] == ["Ann", ""]


class TestQuick:
    def test_command_toggles_without_costing_a_guess(self, start_session):
        (player := start_session("cake")).send_answers(*HANGMAN, "a")
        assert (player.prompt.quick_letters, "/quick" in list_command_names(player)) == ("", True)
        assert_lines_shown(player.send_answers(" /QUICK "), "Lives: 6", "Word: _ A _ _")
        assert "are on" in player.prompt.page.notice.text
        assert {"a", "Z"} <= set(player.prompt.quick_letters)
        assert_lines_shown(player.send_answers("z"), "Wrong: Z is not in the word.")
        player.send_answers("/quick")
        assert (player.prompt.quick_letters, "are off" in player.text) == ("", True)

    def test_setting_belongs_to_one_name(self, start_session):
        start_session("cake").send_answers(*HANGMAN, "/quick")
        for name, expected in (("Bob", False), ("ANN", True)):
            (player := start_session("cake")).send_answers("1", name, "2")
            assert bool(player.prompt.quick_letters) is expected

    @pytest.mark.parametrize("answers", [(), (*SOLO, ""), PRACTICE, (*HANGMAN, "/giveup")])
    def test_only_letter_guesses_are_quick(self, start_session, answers):
        (player := start_session("those")).send_answers(*HANGMAN, "/quick", "/menu", *answers)
        assert (player.prompt.settings.quick, player.prompt.quick_letters) == (True, "")

    @pytest.mark.parametrize(("secret", "expected"), [("cañón", "ñÑóÓ"), ("ёжик", "жЖёЁ"), ("ねこ", "")])
    def test_letters_follow_the_list(self, start_session, secret, expected):
        (player := start_session(secret)).send_answers(*HANGMAN, "/quick")
        assert set(expected) <= set(player.prompt.quick_letters)
        assert bool(player.prompt.quick_letters) is bool(expected)

    def test_command_needs_a_player(self, start_session):
        assert "Choose a number" in "".join(start_session().send_answers("/quick"))

    def test_offer_follows_first_round_once(self, start_session):
        player = start_session("cake", "bake", "lake")
        assert get_tip(player, *HANGMAN, "/giveup") == format_quick_offer()
        assert (player.prompt.prompt_id, "/quick" in list_command_names(player)) == ("menu.after_run", True)
        assert get_tip(player, "/quick") == ""
        assert (player.prompt.prompt_id, player.prompt.settings.quick) == ("menu.after_run", True)
        assert get_tip(start_session("cake"), "1", "Bob", "2", "/giveup") == format_quick_offer()
        assert get_tip(start_session("cake"), "1", "Bob", "1", "/giveup") == ""

    @pytest.mark.parametrize("answers", [(*SOLO, "", "/giveup"), (*HANGMAN, "/quick", "/quick", "/giveup")])
    def test_no_offer_where_it_is_useless(self, start_session, answers):
        assert get_tip(start_session("those"), *answers) == ""

    def test_offer_and_notice_outlast_room_updates(self, database):
        (room := RoomFixture(database)).open()
        member = room.join("Ann")
        member.send_answers("/giveup")
        assert format_quick_offer() in room.deliver_update(member)
        member.send_answers("/quick")
        assert "are on" in "".join(room.deliver_update(member))
        assert get_tip(member, "") == ""
        assert member.prompt.quick_letters


class TestTips:
    @pytest.mark.parametrize("answers", [HANGMAN, UFO, (*SOLO, ""), PRACTICE])
    def test_only_first_round_has_tips(self, start_session, answers):
        entries = [WordEntry(word, "A clue") for word in ("those", "crane", "daily")]
        player = start_session(*entries)
        assert (tip := get_tip(player, *answers)) in player.lines
        assert tip == get_tip(player, "42") != ""
        player.send_answers("/giveup")
        assert get_tip(start_session(*entries), *answers) == ""

    def test_each_game_and_name_is_taught(self, start_session):
        start_session("cake").send_answers(*HANGMAN, "/giveup")
        assert get_tip(start_session("cake"), *UFO)
        assert get_tip(start_session("cake"), "1", "Bob", "1")

    def test_challenge_explains_clues_as_they_come(self, start_session):
        player = start_session("those")
        assert "how many" in get_tip(player, *SOLO, "")
        assert "●" in get_tip(player, "crane")
        assert "mark" in get_tip(player, "daily")
        assert get_tip(player, "mouse") == ""

    def test_veteran_of_earlier_release_is_not_taught(self, start_session, database):
        start_session("cake").send_answers(*HANGMAN, "/giveup")
        Store(database).devices.save_preferences("terminal", shown_tips=())
        assert get_tip(start_session("cake"), *HANGMAN) == ""

    def test_round_in_room_counts_as_first(self, database):
        (room := RoomFixture(database)).open()
        member = room.join("Ann")
        assert get_tip(member)
        member.send_answers("/giveup", "")
        assert get_tip(room.join("Ann")) == ""

    def test_stored_tips_are_bounded(self, database):
        session = PlayerSession(create_app_context(database), create_word_list(), "terminal")
        session.record_tips(*map(str, range(MAX_SHOWN_TIP_COUNT + 1)))
        assert (session.has_seen_tip("0"), session.has_seen_tip("1")) == (False, True)


@pytest.mark.parametrize(("words", "expected"), [("cat,\ndog,", True), ("sea lion,\nred fox,", False)])
def test_ufo_offers_more_only_with_a_list(database, words, expected):
    (room := RoomFixture(database)).open(f"word,hint\n{words}", "UFO")
    member = room.join("Ann")
    assert ("/more" in list_command_names(member), "Possible words" in member.text) == (expected, expected)
