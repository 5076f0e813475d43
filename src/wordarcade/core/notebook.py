"""A player's annotations on the letters of a Word Challenge round. They cost nothing, and may be wrong."""

import re
from typing import Literal, NamedTuple

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, gettext_noop, ngettext

type LetterAnnotation = Literal["", "out", "in", "in place"]

ANNOTATION_HELP = gettext_noop("To mark letters: -qz are out, +ea are in, e5 is in place 5, and .qz rubs marks out.")
# A sign and its letters, or a letter and its position in either order.
_ANNOTATION_PATTERN = re.compile(r"([-+.])([^\W\d_]+)|([^\W\d_])=?([1-9])|([1-9])=?([^\W\d_])")


class Notebook(NamedTuple):
    absent: str = ""
    present: str = ""
    position_pattern: str = ""  # such as `____e`, or "" if no letter has a position

    def get_annotations(self, guess: str) -> list[LetterAnnotation]:
        """Return the annotation of each letter of `guess`."""
        if not any(self):
            return [""] * len(guess)
        return [self._get_annotation(letter, index) for index, letter in enumerate(guess)]

    def _get_annotation(self, letter: str, index: int) -> LetterAnnotation:
        if self.position_pattern[index : index + 1] == letter:
            return "in place"
        if letter in self.present:
            return "in"
        return "out" if letter in self.absent else ""

    def apply_annotations(self, text: str, word_length: int) -> Notebook:
        """Apply the annotations in `text`. Raise ValidationError for bad syntax, or a position above `word_length`."""
        if _ANNOTATION_PATTERN.sub("", text).strip(" ,"):
            raise ValidationError(gettext(ANNOTATION_HELP))
        notebook = self
        for sign, letters, *position_groups in _ANNOTATION_PATTERN.findall(text):
            if sign:
                notebook = notebook._annotate_letters(sign, letters)
            else:
                position, letter = sorted(filter(None, position_groups))  # a digit sorts first
                notebook = notebook._annotate_position(letter, int(position), word_length)
        return notebook

    def _annotate_letters(self, sign: str, letters: str) -> Notebook:
        absent, present = set(self.absent) - set(letters), set(self.present) - set(letters)
        if sign == "-":
            absent |= set(letters)
        elif sign == "+":
            present |= set(letters)
        pattern = "".join("_" if letter in letters else letter for letter in self.position_pattern)
        return Notebook("".join(sorted(absent)), "".join(sorted(present)), pattern if pattern.strip("_") else "")

    def _annotate_position(self, letter: str, position: int, word_length: int) -> Notebook:
        """`position` counts from 1."""
        if position > word_length:
            raise ValidationError(
                ngettext("The word has only {count} place.", "The word has only {count} places.", word_length)
            )
        pattern = self.position_pattern.ljust(word_length, "_")
        pattern = pattern[: position - 1] + letter + pattern[position:]
        return self._annotate_letters("+", letter)._replace(position_pattern=pattern)


def is_annotation(answer: str) -> bool:
    """Return whether `answer` is meant as an annotation rather than a guess."""
    return bool(re.search(r"^\s*[-+.]|\d", answer))
