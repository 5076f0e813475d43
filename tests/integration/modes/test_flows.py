"""Scenarios for the menu, Solo, the duels, Statistics and Review, checked against the line interface's output."""

import re
from datetime import date, timedelta

import pytest

from tests.support.drivers import BUILTIN_WORDS, create_app_context, get_latest_secret, start_browser_flow
from tests.support.flows import DUEL, HANGMAN, PETS, SOLO, UFO, assert_lines_shown, render_screen_text
from wordarcade.core.names import NAME_RULE
from wordarcade.core.rounds import WordEntry
from wordarcade.games import get_scored_games


def win_rounds(player, data_directory, round_count):
    for _ in range(round_count - 1):
        player.send_answers(get_latest_secret(data_directory), "y")
    return player.send_answers(get_latest_secret(data_directory))


@pytest.mark.parametrize("entry", ["2", "3"])
def test_rules_and_highscores_offer_game(start_session, entry):
    for answer in ("", "1", "yeah", "nope"):
        assert_lines_shown(start_session().send_answers(entry, answer), "Please answer Y or N.", "Start a game? Y/N > ")
    assert_lines_shown(start_session().send_answers(entry, " YES "), "Name > ")
    (player := start_session()).send_answers(entry, "n")
    assert player.is_finished


def test_name_default_and_validation(start_session):
    player = start_session()
    for name in ("", "Al", "x" * 5000, "shit", "/x"):
        assert NAME_RULE in "\n".join(player.send_answers("/menu", "1", name))
    player.send_answers("Ann")
    assert_lines_shown(start_session().send_answers("1", ""), "Which game, Ann?")


def test_rejected_guess_is_free(start_session):
    player = start_session("cake")
    player.send_answers(*HANGMAN, "a", "q")
    for answer in ("q", "Q", "7", "", "ca", "/oops", "?", "z" * 10_000):
        assert_lines_shown(player.send_answers(answer), "Word: _ A _ _", "Lives: 5", "Misses: Q", "Points: 0")
        assert player.prompt.page.notice.style == "bad"


def test_loss_ends_run_and_keeps_points(start_session, data_directory):
    player = start_session(*PETS)
    player.send_answers(*HANGMAN)
    player.send_answers(get_latest_secret(data_directory), "y", *"zqxjvk")
    assert_lines_shown(
        player.lines, "Lives: 0", "Misses: Z Q X J V K", "Points: 10", "The figure is complete.", "1. Ann 10"
    )
    assert_lines_shown(player.lines, f"The word was {get_latest_secret(data_directory).upper()}.")
    assert "You lose" in player.text
    assert "Thanks for playing" in player.text
    assert_lines_shown(player.send_answers("1", "", "1"), "Word: _ _ _", "Lives: 6", "Misses: ", "Points: 0")


def test_run_has_one_leaderboard_entry(start_session, data_directory):
    (player := start_session(*PETS)).send_answers(*HANGMAN)
    win_rounds(player, data_directory, 3)
    assert [line for line in start_session(*PETS).send_answers("3") if "Ann" in line] == ["1. Ann 30"]


def test_exhausted_list_ends_run(start_session, data_directory):
    (player := start_session(*PETS)).send_answers(*UFO)
    assert_lines_shown(win_rounds(player, data_directory, 4), "1. Ann 40")
    assert "completes the list" in player.text


def test_rank_outside_top_five(start_session, data_directory):
    for number in range(6):
        (player := start_session(*PETS)).send_answers("1", f"Kid{number}", "1")
        player.send_answers(get_latest_secret(data_directory), "n")
    assert "Your rank is 6" in player.text
    assert "Kid5 10" not in player.text
    assert_lines_shown(player.send_answers("3"), "5. Kid4 10", "6. Kid5 10")
    assert "Kid" not in "".join(player.send_answers("/easy"))


def test_hint_halves_points(start_session):
    player = start_session(WordEntry("cat", "It purrs."))
    assert "purrs" not in "".join(player.send_answers(*HANGMAN))
    assert_lines_shown(player.send_answers("?", "?"), "Hint: It purrs.", "You already have the hint.")
    assert_lines_shown(player.send_answers("cat"), "Points: 5")
    assert_lines_shown(player.send_answers(*UFO, "/giveup"), "Hint: It purrs.")
    assert_lines_shown(start_session("cat").send_answers(*HANGMAN, "?", "cat"), "Points: 10")


def test_each_board_has_own_run(start_session):
    start_session("cake").send_answers(*HANGMAN, "a", "z", "/menu", "7", "1", "3")
    assert_lines_shown(start_session("cake").send_answers("1", "ANN", "1"), "Lives: 4", "Misses: ")
    assert_lines_shown(start_session("cake").send_answers("7", "1", "2", *HANGMAN), "Word: _ A _ _", "Misses: Z")
    assert_lines_shown(start_session("cake", device="another").send_answers(*HANGMAN), "Word: _ _ _ _")


def test_changed_list_ends_run(start_session, data_directory):
    (player := start_session("freind", "cat", "dog")).send_answers(*HANGMAN)
    win_rounds(player, data_directory, 2), player.send_answers("y")
    assert_lines_shown(
        start_session(WordEntry("freind", "A pal."), "dog", "cat").send_answers(*HANGMAN),
        "Welcome back: your game was saved.",
    )
    (player := start_session("friend", "cat", "dog")).send_answers(*HANGMAN)
    assert "The word list has changed, so this run ends here. Thanks for playing, Ann! You scored 20" in player.text
    assert_lines_shown(player.send_answers(*HANGMAN), "Points: 0")
    assert_lines_shown(win_rounds(player, data_directory, 3), "1. Ann 30")


@pytest.mark.parametrize(
    ("answers", "exhausted_words"),
    [((*SOLO, "7"), "7-letter words"), (("7", "1", "3", *UFO), "words of 7 letters or more")],
)
def test_partial_exhaustion_names_lengths(start_session, answers, exhausted_words):
    assert f"The list's {exhausted_words} are used up." in "".join(
        start_session(*PETS, "cake", "penguin").send_answers(*answers, "penguin")
    )


def test_stale_window_reloads_run(start_session):
    first_window, second_window = start_session("cake"), start_session("cake")
    first_window.send_answers(*HANGMAN), second_window.send_answers(*HANGMAN), first_window.send_answers("z")
    assert_lines_shown(second_window.send_answers("q"), "Misses: Z", "Lives: 5")
    assert "another window" in second_window.text


def test_category_change_applies_to_next_word(start_session, data_directory):
    (player := start_session()).send_answers("7", "2", "bugs", *HANGMAN, "/menu", "7", "2", "birds", *HANGMAN)
    assert_lines_shown(player.lines, "Category: Bugs", "Your run goes on, and its next word will be from Birds.")
    assert "next word" not in "".join(start_session().send_answers(*HANGMAN))
    assert_lines_shown(player.send_answers(get_latest_secret(data_directory), "y"), "Category: Birds")


def test_empty_category_warning(start_session):
    assert "Cities has no words for this game" in "".join(start_session().send_answers("7", "2", "cities", *UFO))


def test_paging_lists_each_candidate_once(start_session):
    player = start_session("cake")
    player.send_answers(*UFO, "e", "a")
    total, pages = (int(re.search(pattern, player.text)[1]) for pattern in (r"words \((\d+)\)", r"page 1 of (\d+)"))
    seen = [
        w for _ in range(pages) for w in re.search(r"\): (.*)", "\n".join(player.send_answers("/more")))[1].split(", ")
    ]
    assert len(seen) == len(set(seen)) == total
    assert "cake" in seen


def test_non_ascii_words(start_session):
    assert_lines_shown(start_session("Straße").send_answers(*HANGMAN, "ß", "é"), "Word: _ _ _ _ ß E")
    assert_lines_shown(
        start_session("λόγος").send_answers("1", "Bob", "2", "Ο", "Σ"), "Word: _ Ό _ Ο Σ", "Possible words (1): λόγος"
    )
    assert_lines_shown(start_session("λόγος").send_answers("1", "Eve", "1", "o", "β"), "Misses: Β")
    assert_lines_shown(start_session("cœur").send_answers("1", "Tom", "1", "coeur"), "The word was CŒUR.")


def test_error_for_list_without_playable_words(start_session):
    assert "words of 4 to 7 letters" in "".join(start_session("cat").send_answers(*SOLO))
    assert "7 letters or more" in "".join(start_session("cat").send_answers("7", "1", "3", *UFO))


def test_solo_word_challenge(start_session):
    player = start_session("those", "cat")
    assert_lines_shown(player.send_answers(*SOLO, "", "geese"), "GEESE: 2 matching, 2 in place", "Guesses left: 14")
    for answer in ("geese", "cat", "xxxxx"):
        assert_lines_shown(player.send_answers(answer), "Guesses left: 14")
    assert_lines_shown(start_session("those").send_answers(*SOLO, "those"), "The word was THOSE.", "1. Ann 10")


def test_two_player_duel(start_session):
    player = start_session()
    player.send_answers(*DUEL, "4")
    for answer in ("qqqq", "jazzy", "jazz", "cake", "/menu", *DUEL[:-1], ""):
        masked = player.prompt.masked
        assert not re.search("(?i)jazz|qqqq", "\n".join(player.send_answers(answer)))
        assert masked == (answer in ("qqqq", "jazzy", "jazz"))
    assert_lines_shown(
        player.send_answers("jazz"), "CAKE: 1 matching, 1 in place", "The word was JAZZ.", "Bob, your secret > "
    )
    assert "Ann wins! Wins: Ann 1, Bob 0." in "".join(player.send_answers("frog", "frog"))
    assert "A draw! Wins: Ann 1, Bob 0, drawn 1." in "".join(player.send_answers("y", "cake", "cake", "lion", "lion"))
    assert "Ann gave up. Bob wins!" in "".join(player.send_answers("y", "cake", "cake", "lion", "/giveup"))
    assert "Ann" not in "".join(player.send_answers("n", "3"))
    assert_lines_shown(player.send_answers("/menu", "5", "/name", "bob"), "Two players: 1 won, 1 drawn, 1 lost")
    player.send_answers("", "1", "Cat", "1", "/giveup")
    assert "Two players" not in "".join(player.send_answers("5"))


def test_computer_duel(start_session, data_directory):
    player = start_session()
    assert_lines_shown(player.send_answers("1", "Ann", "3", "3", "5", "bitch"), "Please choose a friendlier word.")
    assert_lines_shown(player.send_answers("jazzy"), "JAZZY: 5 matching, 5 in place")
    assert get_latest_secret(data_directory) == "jazzy"
    player.send_answers("")
    assert "Ann wins!" in "".join(player.send_answers(get_latest_secret(data_directory)))
    assert_lines_shown(player.send_answers("n", "5"), "Against the computer: 1 won, 0 drawn, 0 lost")


def test_statistics_counts_and_streak(start_session, data_directory):
    (player := start_session(*PETS)).send_answers(*HANGMAN, "z", "q")
    win_rounds(player, data_directory, 2)
    lines = player.send_answers("y", "/giveup", "5")
    assert lines[2:8] == ["Hangman", "Played: 3", "Won: 2", "Streak: 0, best 2", "Daily: 0, best 0", "Best run: 20"]
    assert lines[9].startswith("Misses per win: 1 with 0, 1 with 2")
    assert not [line for line in lines if line.endswith(": none") or "0 won, 0 drawn, 0 lost" in line]


def test_review_returns_to_same_prompt(start_session):
    assert "no round to review" in "".join(start_session().send_answers("6", "Ann"))
    player = start_session("cake", "cakes")
    before = player.send_answers(*HANGMAN, "/quick", "q", "/giveup")  # /quick is otherwise offered, only once
    assert re.match(r"Q: possible words \d+ before, \d+ after. Verdict: weak.", player.send_answers("/review")[1])
    review = player.lines
    assert player.send_answers("") == before
    assert start_session("cake", "cakes").send_answers("6", "")[:-2] == review[:-2]  # the commands differ


def test_new_run_avoids_recent_secrets(start_session, data_directory):
    secrets = []
    for _ in PETS:  # each session uses the same seed
        start_session(*PETS).send_answers(*HANGMAN, "/giveup")
        secrets.append(get_latest_secret(data_directory))
    assert sorted(secrets) == sorted(PETS)


def test_review_opens_latest_round(start_session, data_directory):
    (player := start_session(*PETS)).send_answers(*HANGMAN)
    win_rounds(player, data_directory, 3)
    assert player.send_answers("/menu", "6")[0] == f"Review (Hangman, {get_latest_secret(data_directory).upper()})"


def test_best_run_counts_one_run(start_session, data_directory):
    for round_count in (2, 1):
        (player := start_session(*PETS)).send_answers(*HANGMAN)
        win_rounds(player, data_directory, round_count)
        player.send_answers("n")
    assert_lines_shown(player.send_answers("5"), "Won: 3", "Best run: 20")


@pytest.mark.parametrize("name", ["Ann", "Alexandria"])
def test_name_length_limits(start_session, name):
    assert_lines_shown(start_session().send_answers("1", name), f"Which game, {name}?")


def test_opponent_name_is_case_insensitive(start_session):
    assert "needs another name" in "".join(start_session().send_answers("1", "Ann", "3", "2", "ANN"))
    start_session().send_answers(*DUEL, "4", "jazz", "cake")
    assert_lines_shown(start_session().send_answers("1", "Ann", "3", "2", "BOB"), "CAKE: 1 matching, 1 in place")


def test_removed_secret_remains_guessable(start_session):
    start_session("zorp").send_answers(*DUEL, "4", "zorp", "cake")
    assert_lines_shown(start_session("blip").send_answers(*DUEL, "zorp"), "The word was ZORP.")


def test_ending_old_run_keeps_latest_review(start_session, data_directory):
    (player := start_session(*PETS)).send_answers(*HANGMAN)
    player.send_answers(get_latest_secret(data_directory), "/menu", *UFO, "/giveup", *HANGMAN, "n")
    assert player.send_answers("6")[0].startswith("Review (UFO")


def test_solo_excludes_upcoming_daily_words(start_session, data_directory):
    days = [date(2027, 1, 2) + timedelta(offset) for offset in range(31)]
    daily = {
        BUILTIN_WORDS.get_daily_word(g.get_word_filter("normal", g.default_word_length), g.key, day)
        for g in get_scored_games().values()
        for day in days
    }
    (player := start_session()).send_answers("7", "2", "bugs", *HANGMAN)
    seen_words = set()
    while "Category: Bugs" in player.lines:
        seen_words.add(get_latest_secret(data_directory))
        player.send_answers(get_latest_secret(data_directory), "y")
    reserved_words = {text for text in daily if BUILTIN_WORDS.get_entry(text).category == "bugs"}
    assert reserved_words
    assert len(seen_words) > 30
    assert seen_words.isdisjoint(reserved_words)


def test_statistics_of_other_name(start_session):
    start_session(device="another").send_answers("1", "Bob", "1", "/giveup")
    (player := start_session()).send_answers(*HANGMAN, "/giveup")
    assert_lines_shown(player.send_answers("5", "/name", "Bob"), "No statistics for Bob here yet.")
    assert "0" not in player.text
    assert_lines_shown(player.send_answers("", "5"), "Statistics (Ann)")
    assert_lines_shown(start_session().send_answers("1"), "Name [Ann] > ")


@pytest.mark.parametrize("earlier_answers", [(), ("jazz", "jazz")], ids=["first secret", "second secret"])
def test_concurrent_duel_secret_reports_conflict(start_session, earlier_answers):
    first_window, second_window = start_session(), start_session()
    (
        first_window.send_answers(*DUEL, "4", *earlier_answers),
        second_window.send_answers(*DUEL, *([] if earlier_answers else ["4"])),
    )
    assert "locked" in "".join(first_window.send_answers("cake"))
    assert "another window, so that answer was not used" in "".join(second_window.send_answers("frog"))
    assert "locked" not in second_window.text


def test_computer_rejects_own_name(start_session):
    assert "The computer has that name" in "".join(start_session().send_answers("1", "COMPUTER", "3", "3"))


@pytest.mark.parametrize(("answers", "has_notice"), [(("3", "n"), False), (("2", "n"), False), (("8",), True)])
def test_only_quit_shows_close_tab_notice(database, answers, has_notice):
    player = start_browser_flow(create_app_context(database))
    assert ("close this tab" in "".join(player.send_answers(*answers))) == has_notice


def test_losing_hit_in_hard_ufo(start_session):
    notice = start_session("penguin").send_answers("7", "1", "3", *UFO, *"zqxjvp")[1]
    assert notice.startswith("P is in the word, but that was your last guess. You lose.")


def test_hint_command_shows_penalty(start_session):
    assert "? for a hint (-5 points)" in "".join(start_session().send_answers(*HANGMAN))


def test_ufo_lists_candidates_when_few_remain(start_session):
    (player := start_session("planet")).send_answers(*UFO)
    assert re.search(r"Possible words \(\d{4,}\): \w+, ", player.text)
    assert "page" not in player.text
    assert "listed once fewer are left" in render_screen_text(player.prompt, 80, 24)
    player.send_answers("/more")
    assert "page 1 of" in render_screen_text(player.prompt, 80, 24)
    player.send_answers(*"lan")
    assert "planet" in render_screen_text(player.prompt, 80, 24)


def test_sessions_use_separate_word_lists(start_session, data_directory):
    pets, cakes = start_session(*PETS, name="pets"), start_session("scone", name="cakes")
    pets.send_answers(*HANGMAN)
    pet = get_latest_secret(data_directory)
    assert_lines_shown(cakes.send_answers(*HANGMAN), "Hangman (Ann, Normal, cakes)", "Word: _ _ _ _ _")
    assert_lines_shown(pets.send_answers(pet), "Hangman (Ann, Normal, pets)", "Points: 10")
    assert_lines_shown(cakes.send_answers("/giveup"), "The word was SCONE.", "No scores yet")


@pytest.mark.parametrize("mode", [("2", "Bob"), ("3",)], ids=["two players", "computer"])
def test_resumed_duel_summary_starts_with_first_half(start_session, mode):
    opponent_guesses = ["jazz"] if "Bob" in mode else []
    (player := start_session()).send_answers("1", "Ann", "3", *mode, "4", "jazz", *opponent_guesses)
    assert re.match(r"(Bob|Computer) found it in ", player.prompt.page.notice.text)
    assert start_session().send_answers("1", "Ann", "3", *mode) == player.lines
