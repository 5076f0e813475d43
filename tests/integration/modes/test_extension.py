"""The examples of docs/extending.md, and a game that uses the remaining freedoms of a round."""

import re
import sys
from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType
from unittest.mock import patch

import pytest

from tests.support.drivers import ROOT, create_app_context, extract_room_code, get_latest_secret, start_browser_flow
from tests.support.flows import HANGMAN, assert_lines_shown
from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.hangman import LetterRound
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES, register_game
from wordarcade.games.hangman import Hangman
from wordarcade.modes.calendar import get_reserved_words
from wordarcade.modes.registry import MODES
from wordarcade.ui.blocks import GuessMissed, LabeledValue, LifeLost, RoundWon
from wordarcade.words.word_list import BUILTIN_WORDS

BETWEEN = "1", "Ann", "Between"
FIVE_LETTER_WORDS = sorted(BUILTIN_WORDS.get_lexicon(5).words)


@pytest.fixture(autouse=True)
def restore_registries():
    get_reserved_words.cache_clear()  # its result depends on the registered games
    with patch.dict(GAMES), patch.dict(MODES):
        yield
    get_reserved_words.cache_clear()


@pytest.fixture
def install_example(monkeypatch):
    """A function that runs the documented module `name` of `package`, and then the block that registers it."""
    text = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    code_by_path = dict(re.findall(r"```python\n# src/wordarcade/(\S+)\n(.*?)```", text, re.DOTALL))

    def install_example(package, name):
        module = ModuleType(f"wordarcade.{package}.{name}")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(code_by_path[f"{package}/{name}.py"], vars(module))
        registry = {"games": "__init__", "modes": "registry"}[package]
        module = import_module(f"wordarcade.{package}.{registry}".removesuffix(".__init__"))
        exec(code_by_path[f"{package}/{registry}.py"], dict(vars(module)))

    return install_example


@pytest.fixture
def between(install_example):
    install_example("games", "between")


def solve_between(player):
    """Win by binary search, reading only the screen. Return the guesses."""
    candidates, guesses = FIVE_LETTER_WORDS, []
    while player.prompt.prompt_id == "round.guess":
        guesses.append(guess := candidates[len(candidates) // 2])
        is_later = f"The word comes after {guess.upper()}." in player.send_answers(guess)
        candidates = [word for word in candidates if word != guess and (word > guess) == is_later]
    assert_lines_shown(player.lines, f"The word was {guesses[-1].upper()}.")
    assert "You found the word." in player.text
    return guesses


@pytest.mark.usefixtures("between")
class TestExampleGame:
    def test_events_need_no_code(self, start_session):
        (player := start_session("those", "crane")).send_answers(*BETWEEN, "daily")
        assert player.prompt.page.events == (GuessMissed(), LifeLost(15))
        player.send_answers("those")
        player.send_answers(*["crane"] if player.prompt.prompt_id == "round.guess" else [])
        assert player.prompt.page.events[0] == RoundWon(0, 10)

    @pytest.mark.parametrize("difficulty", DIFFICULTIES)
    def test_solo_run(self, start_session, difficulty):
        (player := start_session()).send_answers("7", "1", difficulty, *BETWEEN)
        solve_between(player)
        assert "You win 10 points." in player.text
        assert_lines_shown(player.send_answers("y", "/giveup"), "Points: 10", "1. Ann 10")
        assert_lines_shown(player.send_answers("3"), f"Highscores ({difficulty.title()})", "Between", "1. Ann 10")

    def test_evil_reselects_secret(self, start_session, data_directory):
        (player := start_session()).send_answers("7", "1", "evil", *BETWEEN)
        first_secret = get_latest_secret(data_directory)
        player.send_answers(first_secret)
        assert player.prompt.prompt_id == "round.guess"
        assert get_latest_secret(data_directory) != first_secret

    def test_loss_after_last_life(self, start_session):
        (player := start_session("zebra")).send_answers(*BETWEEN, *FIVE_LETTER_WORDS[:16])
        assert_lines_shown(player.lines, "Lives: 0", "The word was ZEBRA.")

    def test_resume_and_hint(self, start_session):
        entry = WordEntry("mango", "A fruit.")
        start_session(entry).send_answers(*BETWEEN, "apple", "zebra", "?")
        lines = (player := start_session(entry)).send_answers(*BETWEEN)
        assert_lines_shown(lines, "After: APPLE", "Before: ZEBRA", "Lives: 14", "Hint: A fruit.")
        assert_lines_shown(player.send_answers("mango"), "Points: 5")

    def test_daily_word(self, start_session):
        (player := start_session()).send_answers("4", "Ann", "Between")
        par = len(solve_between(player))
        assert f"Par is {par}, so that is level par." in player.text
        lines = player.send_answers("/menu", "4", "")
        assert_lines_shown(lines, f"4 Between: Guesses: {par}, par {par}", f"{'🟥' * (par - 1)}🟩 Between par")
        assert_lines_shown(player.send_answers("/menu", "5"), "Daily: 1, best 1", "To par: +0.0")

    def test_statistics_and_rules(self, start_session):
        (player := start_session("mango")).send_answers(*BETWEEN, "apple", "mango")
        lines = player.send_answers("5")
        assert_lines_shown(lines, "Between", "Played: 1", "Best run: 10", "Guesses per win: 1 with 1-7")
        assert_lines_shown(player.send_answers("", "2"), GAMES["between"].description)

    def test_review(self, start_session):
        (player := start_session()).send_answers(*BETWEEN)
        guesses = solve_between(player)
        lines = player.send_answers("/review")
        assert lines[0] == f"Review (Between, {guesses[-1].upper()})"
        assert lines[1].startswith(f"{guesses[0].upper()}: possible words {len(FIVE_LETTER_WORDS)} before")
        assert player.text.count("Verdict: best.") == len(guesses)
        assert player.send_answers("", "/menu", "6")[:-2] == lines[:-2]  # the commands differ

    def test_review_is_optional(self, start_session, monkeypatch):
        monkeypatch.delattr(type(GAMES["between"]), "review_round")
        (player := start_session("mango", "lemon")).send_answers(*BETWEEN)
        solve_between(player)
        assert "/review" not in player.text
        assert "/review" not in "".join(player.send_answers("n"))
        assert "no round to review" in "".join(player.send_answers("6"))

    def test_race(self, database):
        app = create_app_context(database)
        host = start_browser_flow(app, device="host")
        host.send_answers("1", "Host", "Play Together", "Race", "Between", "Words", "3", "Go")
        member = start_browser_flow(app, device="member")
        member.send_answers(extract_room_code(host), "Ann")
        for number in (1, 2, 3):
            assert member.prompt.page.title == f"Between, {number} of 3"
            solve_between(member)
            member.send_answers("")
        assert_lines_shown(member.lines, "You found 3 of 3 words, for 30 points.", "1. Ann 30")


def test_example_mode(install_example, start_session):
    install_example("modes", "warm_up")
    start_session("warm").send_answers(*HANGMAN, "Warm-up", "w")
    (player := start_session("warm")).send_answers(*HANGMAN, "Warm-up")
    assert_lines_shown(player.lines, "Hangman (warming up)", "Word: W _ _ _")
    assert_lines_shown(player.send_answers("warm"), "Right! You found the word. Now for real.")
    assert "Ann" not in "".join(player.send_answers("3", "/easy"))
    assert_lines_shown(player.send_answers("/menu", "6"), "Review (Hangman, WARM)")


@dataclass(frozen=True)
class MirrorRound(LetterRound):
    reversal_count: int = 0

    @property
    def max_lives(self):
        return 11


class Mirror(Hangman):
    """Reverses the secret after each guess."""

    key, title, round_type = "mirror-word", "Mirror", MirrorRound

    def apply_guess(self, round_, answer, words):
        round_ = super().apply_guess(round_, answer, words)
        if round_.is_over:
            return round_
        return replace(round_, secret=WordEntry(round_.secret.text[::-1]), reversal_count=round_.reversal_count + 1)

    def build_info_blocks(self, round_, words):
        return [LabeledValue("Turned", str(round_.reversal_count))]


def test_custom_field_and_changing_secret_are_saved(start_session):
    register_game(Mirror())
    start_session("stop").send_answers("1", "Ann", "Mirror", "s", "z", "q")
    (player := start_session("stop", "pots")).send_answers("1", "Ann", "Mirror")
    assert_lines_shown(player.lines, "Word: _ _ _ S", "Lives: 9", "Turned: 3")
    assert_lines_shown(player.send_answers("pots", "n"), "1. Ann 10")
    assert_lines_shown(player.send_answers("3"), "Mirror", "1. Ann 10")
    assert_lines_shown(player.send_answers("/menu", "5"), "Mirror", "Best run: 10")
