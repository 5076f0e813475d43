"""The first and only generation of a language's daily words."""

from random import Random

from wordarcade.games import GAMES
from wordarcade.words.word_list import BUILTIN_LISTS

HEADER = """\
# The daily words: a line for each game, which the days go round. Never reorder, add or remove; to drop a word,
# put another in its place.
"""


def format_calendars(language: str) -> str:
    """Return the text of calendar.tsv. No word is in two games' calendars, and the solver wins each on Normal."""
    words, rng = BUILTIN_LISTS[language], Random(language)

    def list_secrets(game_key: str, excluded_texts: list[str]) -> list[str]:
        word_filter = GAMES[game_key].get_word_filter("normal", GAMES[game_key].default_word_length)
        pool = words.get_pool(word_filter, grade="normal" if word_filter.is_graded else "")
        texts = sorted({entry.text for entry in pool}.difference(excluded_texts))
        rng.shuffle(texts)
        return texts

    challenge_texts = list_secrets("challenge", [])
    ufo_texts = list_secrets("ufo", challenge_texts)[: len(list_secrets("hangman", challenge_texts)) // 2]
    hangman_texts = list_secrets("hangman", challenge_texts + ufo_texts)
    rows = ["hangman", *hangman_texts], ["ufo", *ufo_texts], ["challenge", *challenge_texts]
    return HEADER + "".join("\t".join(row) + "\n" for row in rows)
