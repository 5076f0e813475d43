"""The requirements on a game that abstract methods cannot express, checked when it is registered."""

import re
from dataclasses import MISSING, fields
from itertools import pairwise, product
from string import ascii_lowercase
from typing import Any

from wordarcade.core.difficulties import DIFFICULTIES
from wordarcade.core.rounds import Round, WordEntry
from wordarcade.games.base import Game

_KEY_PATTERN = "[a-z][a-z0-9-]*"  # a key is a command-line argument, and a segment of `Board.key`
_SAMPLE_WORD_LENGTH = 5


def validate_game(game: Game[Any]) -> None:
    """Raise TypeError or ValueError for a definition that would otherwise fail during play. This reads no word data."""
    name = type(game).__name__
    if not re.fullmatch(_KEY_PATTERN, game.key):
        raise ValueError(f"Expected {name}.key to match {_KEY_PATTERN}, got {game.key!r}")
    if game.word_lengths and game.default_word_length not in game.word_lengths:
        raise ValueError(f"Expected {name}.default_word_length in {game.word_lengths}, got {game.default_word_length}")
    if not game.cost_buckets or any(lower >= upper for lower, upper in pairwise(game.cost_buckets)):
        raise ValueError(f"Expected {name}.cost_buckets to be non-empty and increasing, got {game.cost_buckets}")
    _check_round_type(game.round_type)
    for difficulty, word_length in product(DIFFICULTIES, game.word_lengths or [game.default_word_length]):
        try:
            _check_new_round(game, difficulty, word_length)
        except Exception as error:
            raise ValueError(f"{name} cannot start a round with {difficulty=}, {word_length=}: {error!r}") from error


def _check_round_type(round_type: type[Any]) -> None:
    if not (isinstance(round_type, type) and issubclass(round_type, Round)):
        raise TypeError(f"Expected round_type to be a subclass of Round, got {round_type!r}")
    if round_type.__abstractmethods__:
        raise TypeError(f"{round_type.__name__} does not define {', '.join(sorted(round_type.__abstractmethods__))}")
    for field in fields(round_type):
        if field.name != "secret" and field.default is MISSING:
            raise TypeError(f"Field {round_type.__name__}.{field.name} has no default value")


def _check_new_round(game: Game[Any], difficulty: str, word_length: int) -> None:
    """Create a round with a sample secret, and evaluate what the modes and the store read from it."""
    lengths = game.get_word_filter(difficulty, word_length).lengths
    sample_length = _SAMPLE_WORD_LENGTH if _SAMPLE_WORD_LENGTH in lengths else lengths[0]
    round_ = game.round_type(WordEntry(ascii_lowercase[:sample_length].ljust(sample_length, "a")), difficulty)
    hash((round_.max_lives, round_.cost, round_.feedback))
    if round_.is_over:
        raise ValueError(f"The round is over before its first guess, with lives={round_.lives}")
