"""The rules of Word Challenge: guessing a word from how many of its letters match."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from operator import eq
from typing import NamedTuple, Protocol, Self

from wordarcade.core.alphabets import Alphabet, expand_ligatures, fit_to_length
from wordarcade.core.errors import ValidationError
from wordarcade.core.guesses import check_keyboard_letters, check_script, parse_letters
from wordarcade.core.notebook import Notebook
from wordarcade.core.rounds import Round, store_as
from wordarcade.core.text import find_scripts, normalize_text
from wordarcade.i18n import gettext, ngettext

MAX_GUESSES_BY_DIFFICULTY = {"easy": 20, "normal": 15, "hard": 10}
EVIL_MAX_GUESSES_BY_LENGTH = {4: 9, 5: 8, 6: 7, 7: 7}
SOLO_WORD_LENGTHS = range(4, 8)
DUEL_WORD_LENGTHS = range(3, 9)
DEFAULT_WORD_LENGTH = 5


class Clue(NamedTuple):
    guess: str
    matching_count: int
    in_place_count: int


def compute_clue(guess: str, secret: str) -> Clue:
    """Match each letter at most once: `cacde` against `abcba` has 2 matching, and 1 in place."""
    unmatched = secret
    for letter in guess:
        unmatched = unmatched.replace(letter, "", 1)
    return Clue(guess, len(secret) - len(unmatched), sum(map(eq, guess, secret, strict=False)))


class Vocabulary(Protocol):
    """The words that are accepted as guesses."""

    alphabet: Alphabet
    keyboard_letters: str

    @property
    def scripts(self) -> frozenset[str]: ...

    def __contains__(self, word: str) -> bool: ...


def parse_word_guess(answer: str, length: int, words: Vocabulary, secret: str = "") -> str:
    """Return `answer` as a normalized word of `length` letters, which is `secret` or one of `words`.

    Raise ValidationError otherwise. Its message omits `answer`, which in a duel may be a secret.
    """
    check_script(answer, words.scripts | find_scripts(secret), words.alphabet)
    word = fit_to_length(parse_letters(answer, words.alphabet), length, words.keyboard_letters)
    if not word:
        raise ValidationError(
            ngettext("It must be a word of {count} letter.", "It must be a word of {count} letters.", length)
        )
    if expand_ligatures(word) == expand_ligatures(secret):  # even if it has since been removed from the list
        return secret
    if word in words:
        return word
    if words.alphabet.letters and not set(expand_ligatures(word)) <= set(words.keyboard_letters):
        language = words.alphabet.display_name
        raise ValidationError(
            gettext("That word has a letter that is not in the {language} alphabet.", language=language)
        )
    raise ValidationError(gettext("That word is not in the dictionary."))


@dataclass(frozen=True)
class ChallengeRound(Round):
    letter_annotations: tuple[str, str, str] = store_as("marks", default=("", "", ""))  # the fields of a `Notebook`

    has_guess_limit = True

    @property
    def max_lives(self) -> int:
        if not self.has_guess_limit:
            return sys.maxsize
        if self.is_adversarial:
            return EVIL_MAX_GUESSES_BY_LENGTH[len(self.normalized_secret)]
        return MAX_GUESSES_BY_DIFFICULTY[self.difficulty]

    @property
    def lives(self) -> int:
        return self.max_lives - len(self.guesses)

    @property
    def cost(self) -> int:
        return len(self.guesses)

    @property
    def feedback(self) -> tuple[Clue, ...]:
        return self.clues

    @cached_property
    def clues(self) -> tuple[Clue, ...]:
        return tuple(compute_clue(guess, self.normalized_secret) for guess in self.guesses)

    @property
    def notebook(self) -> Notebook:
        """The player's annotations, with the letters of every guess that had no match also marked as absent."""
        notebook = Notebook(*self.letter_annotations)
        unmatched = {letter for clue in self.clues if not clue.matching_count for letter in clue.guess}
        return notebook._replace(absent="".join(sorted(unmatched.difference(notebook.present).union(notebook.absent))))

    def apply_guess(self, answer: str, words: Vocabulary) -> Self:
        """Return the round after `answer`. Raise ValidationError if it is invalid or a repeat."""
        return self.with_guess(parse_word_guess(answer, len(self.normalized_secret), words, self.normalized_secret))

    def annotate_letters(self, answer: str, words: Vocabulary) -> Self:
        """Return the round with the annotations in `answer`. Raise ValidationError if they are invalid."""
        check_script(answer, words.scripts, self.alphabet)
        annotations = self.alphabet.fold(normalize_text(answer)).replace("−", "-")
        for letter in filter(str.isalpha, annotations):
            check_keyboard_letters(letter, words.keyboard_letters, self.alphabet)
        notebook = Notebook(*self.letter_annotations).apply_annotations(annotations, len(self.normalized_secret))
        # A plain tuple, since the field is saved as a literal.
        return replace(self, letter_annotations=(notebook.absent, notebook.present, notebook.position_pattern))


class DuelRound(ChallengeRound):
    """One player's half of a match, which has no guess limit."""

    has_guess_limit = False
