"""The rules of Hangman and UFO: guessing a secret letter by letter."""

from functools import cached_property
from typing import Self

from wordarcade.core.alphabets import expand_ligatures, fit_to_length
from wordarcade.core.errors import ValidationError
from wordarcade.core.guesses import check_keyboard_letters, parse_letters
from wordarcade.core.rounds import Round
from wordarcade.core.text import ENGLISH_LETTERS
from wordarcade.i18n import gettext

BLANK = "_"
LIVES_BY_DIFFICULTY = {"easy": 8, "normal": 6, "hard": 4, "evil": 7}
EVIL_WORD_LENGTHS = range(7, 10)


class LetterRound(Round):
    @property
    def hits_cost_lives(self) -> bool:
        return False

    @property
    def max_lives(self) -> int:
        return LIVES_BY_DIFFICULTY[self.difficulty]

    @property
    def lives(self) -> int:
        return self.max_lives - len(self.guesses if self.hits_cost_lives else self.misses)

    @property
    def cost(self) -> int:
        return len(self.misses)

    @property
    def feedback(self) -> str:
        return self.pattern

    @property
    def won(self) -> bool:
        return BLANK not in self.pattern

    @cached_property
    def misses(self) -> tuple[str, ...]:
        return tuple(guess for guess in self.guesses if not self.is_hit(guess))

    @cached_property
    def pattern(self) -> str:
        """The normalized secret with `BLANK` for each unrevealed letter: `_a__`."""
        secret = self.normalized_secret
        if secret in self.guesses:
            return secret
        return "".join(BLANK if char.isalpha() and char not in self.guesses else char for char in secret)

    @property
    def display_pattern(self) -> str:
        """`pattern` with the secret's own accents. Œ is two blanks until both of its letters are revealed."""
        if self.secret.text.isascii():
            return self.pattern
        display_pattern, remainder = "", self.pattern
        for char in self.secret.text:
            width = len(self.alphabet.fold(char))
            part, remainder = remainder[:width], remainder[width:]
            display_pattern += char if part and BLANK not in part else part
        return display_pattern

    def get_secret_solved_by(self, guess: str) -> str:
        """Return the only secret for which `guess` would win immediately."""
        return guess if len(guess) > 1 else self.pattern.replace(BLANK, guess)

    def is_hit(self, guess: str) -> bool:
        return guess in self.normalized_secret if len(guess) == 1 else guess == self.normalized_secret

    def apply_guess(self, answer: str, keyboard_letters: str = ENGLISH_LETTERS) -> Self:
        """Return the round after `answer`, a letter or a whole word. Empty `keyboard_letters` allow any letter.

        Raise ValidationError if `answer` is invalid or a repeat. That depends only on what the player can see:
        otherwise a rejected answer would be a free guess.
        """
        secret = self.normalized_secret
        letters = parse_letters(answer, self.alphabet, ignored_characters=secret)
        check_keyboard_letters(letters, keyboard_letters, self.alphabet)
        secret_letters = "".join(filter(str.isalpha, secret))
        if len(letters) == 2 != len(secret_letters):  # `ae` for `ä`
            letters = fit_to_length(letters, 1, keyboard_letters) or letters
        if len(letters) == 1:
            return self.with_guess(letters)
        letters = fit_to_length(letters, len(secret_letters), keyboard_letters)
        if not letters:
            raise ValidationError(
                gettext("Guess one letter, or the whole word of {length} letters.", length=len(secret_letters))
            )
        if expand_ligatures(letters) == expand_ligatures(secret_letters):
            return self.with_guess(secret)
        remaining_letters = iter(letters)  # the guess gets the secret's non-letters: `newyork` becomes `new york`
        return self.with_guess("".join(next(remaining_letters) if char.isalpha() else char for char in secret))


class UfoRound(LetterRound):
    """Hard allows six guesses, right or wrong. Evil has one life fewer than Hangman, since the candidates are shown."""

    @property
    def hits_cost_lives(self) -> bool:
        return self.difficulty == "hard"

    @property
    def max_lives(self) -> int:
        return 6 if self.hits_cost_lives or self.is_adversarial else super().max_lives
