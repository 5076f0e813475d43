"""The base class of rounds: a secret, the guesses so far, and the points that they earn."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from wordarcade.core.alphabets import ALPHABETS, Alphabet
from wordarcade.core.difficulties import FIXED_SECRET_DIFFICULTIES
from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext

POINTS_PER_WORD = 10
POINTS_WITH_HINT = 5
MAX_HINT_LENGTH = 200
STORAGE_KEY = "storage_key"  # in a field's metadata


class WordEntry(NamedTuple):
    """An entry of a word list."""

    text: str
    hint: str = ""
    category: str = ""
    alternatives: tuple[str, ...] = ()  # other forms that Practice accepts, such as `b` from the list entry `a/b`
    groups: tuple[str, ...] = ()  # in a room, the groups of pupils who get the word; none means everyone

    @property
    def forms(self) -> tuple[str, ...]:
        return self.text, *self.alternatives


def store_as[T](key: str, *, default: T) -> T:
    """Declare a field of a round that is saved under `key`, so that renaming the field does not change the format."""
    return field(default=default, metadata={STORAGE_KEY: key})


@dataclass(frozen=True)
class Round(ABC):
    """The state of one word. Only the fields are saved: everything else is derived, so it cannot be inconsistent.

    A subclass may add fields with defaults, which hold strings, numbers, and tuples of those. They are saved under
    the key given to `store_as`, or else under their own name.
    """

    secret: WordEntry
    difficulty: str = "normal"
    guesses: tuple[str, ...] = ()
    hint_used: bool = False
    gave_up: bool = False
    is_review: bool = False  # in a room, the word returns from an earlier set, and is no part of this set's score
    guess_count_before_hint: int = store_as("before_hint", default=0)
    language: str = store_as("language", default="")  # a key of `ALPHABETS`
    par: int | None = store_as("par", default=None)  # the solver's cost for the same secret, if the mode computes it
    is_late: bool = store_as("late", default=False)  # a daily word played after its day, which is in no streak

    @property
    @abstractmethod
    def max_lives(self) -> int:
        """The number of lives at the start, on each of `DIFFICULTIES`."""

    @property
    @abstractmethod
    def lives(self) -> int:
        """The number of lives remaining."""

    @property
    @abstractmethod
    def cost(self) -> int:
        """The score for statistics and par, such as the number of misses. Lower is better."""

    @property
    @abstractmethod
    def feedback(self) -> Hashable:
        """Everything that the player has been shown about the secret, apart from its length.

        On Evil, the secret is only ever replaced by a word for which this value is the same.
        """

    @property
    def alphabet(self) -> Alphabet:
        return ALPHABETS[self.language]

    @cached_property
    def normalized_secret(self) -> str:
        """The secret, folded for comparison with guesses. Its non-letters are visible from the start."""
        return self.alphabet.fold(self.secret.text)

    @property
    def is_adversarial(self) -> bool:
        """Whether the secret is reselected after each guess."""
        return self.difficulty not in FIXED_SECRET_DIFFICULTIES

    @property
    def won(self) -> bool:
        return self.normalized_secret in self.guesses

    @property
    def misses(self) -> tuple[str, ...]:
        """The wrong guesses."""
        return self.guesses[:-1] if self.won else self.guesses

    @cached_property
    def is_over(self) -> bool:
        return self.won or self.gave_up or self.lives <= 0

    @property
    def points(self) -> int:
        return (POINTS_WITH_HINT if self.hint_used else POINTS_PER_WORD) if self.won else 0

    @property
    def over_par(self) -> int:
        """The score of a finished round minus `par`."""
        return self.compute_score(self.cost, won=self.won) - (self.par or 0)

    def compute_score(self, cost: int, *, won: bool) -> int:
        """Return the score of this round if it ended with `cost`. A loss costs at least `max_lives`."""
        return cost if won else max(cost, self.max_lives)

    def with_guess(self, guess: str) -> Self:
        """Append `guess`, which must be normalized already. Raise ValidationError if it is a repeat."""
        if guess not in self.guesses:
            return replace(self, guesses=(*self.guesses, guess))
        uppercase_guess = self.alphabet.to_uppercase(guess)
        if guess[-1] in ".!?":
            raise ValidationError(gettext("You have already tried {sentence}", sentence=uppercase_guess))
        raise ValidationError(gettext("You have already tried {guess}.", guess=uppercase_guess))

    def with_hint(self) -> Self:
        """Reveal the hint. Raise ValidationError if there is none, or it is revealed already."""
        if self.is_adversarial:
            raise ValidationError(gettext("A word that dodges has no hint."))
        if not self.secret.hint:
            raise ValidationError(gettext("This word has no hint, so it keeps its full points."))
        if self.hint_used:
            raise ValidationError(gettext("You already have the hint."))
        return replace(self, hint_used=True, guess_count_before_hint=len(self.guesses))

    def give_up(self) -> Self:
        return replace(self, gave_up=True)
