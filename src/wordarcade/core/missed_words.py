"""The rule by which missed words return, in a room's next set and in a player's next sitting of Practice."""

from collections.abc import Iterable
from typing import NamedTuple

MAX_RETURNING_WORDS = 5
REQUIRED_DAY_COUNT = 2


class FirstAttempt(NamedTuple):
    """The first attempt at a word in one run."""

    word: str
    is_correct: bool
    day: str  # the player's local date. It is "" for all attempts of earlier releases, which so count as one day


def list_due_words(attempts: Iterable[FirstAttempt]) -> list[str]:
    """Return the words that have not been correct on `REQUIRED_DAY_COUNT` days since their latest miss.

    `attempts` are chronological. The word that has been due for longest is first, so that a word which has begun to
    return is not displaced by later misses.
    """
    correct_days_by_word: dict[str, set[str]] = {}
    for word, is_correct, day in attempts:
        if not is_correct:
            correct_days_by_word[word] = set()
        elif word in correct_days_by_word:
            correct_days_by_word[word].add(day)
            if len(correct_days_by_word[word]) == REQUIRED_DAY_COUNT:
                del correct_days_by_word[word]
    return list(correct_days_by_word)
