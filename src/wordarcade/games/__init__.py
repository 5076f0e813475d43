"""The games. Each selects its secrets, applies guesses and builds blocks; none prompts or saves anything."""

from typing import Any

from wordarcade.games.base import Game
from wordarcade.games.challenge import WordChallenge
from wordarcade.games.hangman import Hangman
from wordarcade.games.practice import SpellingGame
from wordarcade.games.ufo import Ufo
from wordarcade.games.validation import validate_game

GAMES: dict[str, Game[Any]] = {}  # by key, in menu order


def register_game(game: Game[Any]) -> None:
    """Add `game` to the menus, boards and commands. Raise as `validate_game` does, and for a duplicate key."""
    validate_game(game)
    if game.key in GAMES:
        raise ValueError(f"Game key {game.key!r} is already registered by {type(GAMES[game.key]).__name__}")
    GAMES[game.key] = game


def get_scored_games() -> dict[str, Game[Any]]:
    return {key: game for key, game in GAMES.items() if game.is_scored}


register_game(Hangman())
register_game(Ufo())
register_game(WordChallenge())
register_game(SpellingGame())
