"""Validation of a game's definition, and the defaults of the base class."""

from dataclasses import dataclass, field, replace
from datetime import date
from random import Random

import pytest

from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.rounds import Round, WordEntry
from wordarcade.games import GAMES, register_game, validate_game
from wordarcade.games.base import Game
from wordarcade.ui.blocks import Text
from wordarcade.words.adversary import get_candidate_mask
from wordarcade.words.word_list import BUILTIN_WORDS, WordFilter


class BisectRound(Round):
    """Each guess is told whether the secret sorts after it."""

    max_lives = 12

    @property
    def lives(self):
        return self.max_lives - self.cost

    @property
    def cost(self):
        return len(self.guesses)

    @property
    def feedback(self):
        return tuple(guess < self.normalized_secret for guess in self.guesses)


MINIMAL_MEMBERS = {
    "key": "bisect",
    "round_type": BisectRound,
    "title": "Bisect",
    "description": "Find the word in the dictionary",
    "cost_label": "Guesses",
    "get_word_filter": lambda self, difficulty, word_length: WordFilter(),
    "apply_guess": lambda self, round_, answer, words: round_.with_guess(answer),
    "format_guess_feedback": lambda self, round_: Text("Later" if round_.feedback[-1] else "Earlier"),
    "format_round_result": lambda self, round_: "Over",
    "build_round_blocks": lambda self, round_, *arguments: [],
    "compute_par": lambda self, round_, words: 10,
}


def create_game(**overrides):
    return type("Bisect", (Game,), MINIMAL_MEMBERS | overrides)()


class RoundWithoutEvil(BisectRound):
    @property
    def max_lives(self):
        return {"easy": 14, "normal": 12, "hard": 10}[self.difficulty]


@dataclass(frozen=True)
class RoundWithRequiredField(BisectRound):
    bonus: int = field(kw_only=True)


@pytest.mark.parametrize("name", MINIMAL_MEMBERS)
def test_required_member_is_abstract(name):
    members = {key: value for key, value in MINIMAL_MEMBERS.items() if key != name}
    with pytest.raises(TypeError, match=f"abstract method '{name}'"):
        type("Bisect", (Game,), members)()


@pytest.mark.parametrize(
    ("overrides", "error_type", "message"),
    [
        ({"key": "a/b"}, ValueError, "Bisect.key.*'a/b'"),
        ({"word_lengths": (4, 5)}, ValueError, "default_word_length.*got 0"),
        ({"cost_buckets": ()}, ValueError, "cost_buckets"),
        ({"cost_buckets": (1, 3, 3)}, ValueError, "cost_buckets"),
        ({"round_type": str}, TypeError, "subclass of Round"),
        ({"round_type": Round}, TypeError, "does not define cost, feedback, lives, max_lives"),
        ({"round_type": RoundWithRequiredField}, TypeError, "bonus has no default"),
        ({"round_type": RoundWithoutEvil}, ValueError, "difficulty='evil'.*KeyError"),
        ({"round_type": type("Unhashable", (BisectRound,), {"feedback": []})}, ValueError, "unhashable"),
        ({"round_type": type("Lifeless", (BisectRound,), {"max_lives": 0})}, ValueError, "lives=0"),
        ({"get_word_filter": lambda self, difficulty, _: {"easy": WordFilter()}[difficulty]}, ValueError, "'normal'"),
    ],
)
def test_invalid_game_is_not_registered(overrides, error_type, message):
    game = create_game(**overrides)
    with pytest.raises(error_type, match=message):
        register_game(game)
    assert game.key not in GAMES


def test_duplicate_key_is_rejected():
    with pytest.raises(ValueError, match="'ufo' is already registered by Ufo"):
        register_game(create_game(key="ufo"))


def test_minimal_game_has_defaults():
    validate_game(game := create_game())
    assert (game.rules, game.chart_title) == (game.description, "Guesses per win")
    assert game.format_share_grid(BisectRound(WordEntry("cake"), guesses=("lion", "cake"))) == "🟥🟩"
    assert not game.supports_review
    assert all(game.supports_review for game in GAMES.values() if game.is_scored)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("game", [*GAMES.values(), create_game()], ids=lambda game: game.key)
def test_builtin_words_supply_every_difficulty(game, difficulty):
    for word_length in game.word_lengths or [0]:
        assert BUILTIN_WORDS.pick_entry(
            game.get_word_filter(difficulty, word_length), difficulty, "", (), (), Random(0)
        )


def test_daily_word_without_matching_entries_names_game():
    with pytest.raises(ValueError, match="of game 'bisect'"):
        BUILTIN_WORDS.get_daily_word(WordFilter(range(50, 51)), "bisect", date(2027, 1, 1))


def test_default_adversary_keeps_larger_half():
    game, rng = create_game(), Random(0)
    candidate_mask = get_candidate_mask(BUILTIN_WORDS, 4, (), "seed")
    candidates = sorted(BUILTIN_WORDS.get_lexicon(4).list_words(candidate_mask))
    round_ = BisectRound(WordEntry(candidates[0]), "evil")
    while len(candidates) > 1:
        index = (len(candidates) - 1) // 3
        round_ = game.reselect_secret(round_, round_.with_guess(candidates[index]), BUILTIN_WORDS, candidate_mask, rng)
        candidates = candidates[index + 1 :]
        assert round_.normalized_secret in candidates
    assert game.reselect_secret(round_, round_.with_guess(candidates[0]), BUILTIN_WORDS, candidate_mask, rng).won


def test_secret_is_kept_without_candidates():
    current = (previous := BisectRound(WordEntry("cake"), "evil")).with_guess("lion")
    assert create_game().reselect_secret(previous, current, BUILTIN_WORDS, 0, Random(0)) == current


@pytest.mark.parametrize(
    ("game_key", "guesses"),
    [
        ("hangman", ("e", "picture", "a", "kitchen", "t")),
        ("ufo", ("i", "s", "chicken")),
        ("challenge", ("picture", "balloon", "kitchen")),
    ],
)
def test_bitset_partitions_match_default(game_key, guesses):
    game, lexicon = GAMES[game_key], BUILTIN_WORDS.get_lexicon(7)
    candidate_mask = BUILTIN_WORDS.get_adversary_mask(7)
    previous = game.round_type(WordEntry("chicken"), "evil")
    for guess in guesses:
        current = replace(previous, guesses=(*previous.guesses, guess))
        expected = Game.partition_candidates(game, previous, current, lexicon, candidate_mask)
        assert (
            set(game.partition_candidates(previous, current, lexicon, candidate_mask)) - {0} == set(expected) != set()
        )
        previous = current
