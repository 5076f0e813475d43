"""Word Arcade: three word games and one leaderboard."""

__version__ = "1.3.0"
