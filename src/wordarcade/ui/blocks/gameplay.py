"""The blocks of a round: its picture, word, keyboard, candidates and clues."""

from collections.abc import Sequence
from copy import replace
from math import ceil
from typing import Literal

from wordarcade.i18n import gettext
from wordarcade.ui.blocks.base import Element, Line, Style

MAX_LISTED_WORDS = 300  # a longer `PagedWordList` is collapsed until the player turns its page

_MAX_PAGE_CELLS = 1200  # the largest area that a screen has for a word list
_DEFAULT_PAGE_WIDTH, _DEFAULT_PAGE_HEIGHT = 74, 3
_WORD_SEPARATOR_WIDTH = 2

LetterMark = Literal["", "out", "in", "in place"]  # keys; `describe_letter_mark` returns their labels
PictureSize = Literal["small", "large", "huge"]


class Picture(Element, frozen=True):
    """Text art in up to three sizes, with a description for the line interface and screen readers."""

    description: str
    large: tuple[Line, ...]  # nested tuples, so that a picture can be a cache key
    small: tuple[Line, ...]
    huge: tuple[Line, ...] = ()  # for terminals from about 120x36, and projectors

    def __hash__(self) -> int:
        return hash(self.description)  # much faster than hashing every line

    def get_lines(self, size: PictureSize) -> tuple[Line, ...]:
        """Return the drawing of `size`. The large one stands in for a missing huge one."""
        if size == "small":
            return self.small
        return self.huge if size == "huge" and self.huge else self.large


class Word(Element, frozen=True):
    letters: str  # with `_` for each blank
    style: Style = "strong"
    right_to_left: bool = False

    def classify_character(self, character: str) -> Literal["blank", "letter", "mark"]:
        if character == "_":
            return "blank"
        return "letter" if character.isalpha() else "mark"


class WordPreview(Element, frozen=True):
    """A word to memorize. A front end with speech synthesis for `language` may speak it instead."""

    word: str
    language: str


class Progress(Element, frozen=True):
    label: str
    done: int
    total: int


class Letters(Element, frozen=True):
    """An alphabet that shows which letters have been guessed."""

    alphabet: str
    hits: str = ""
    misses: str = ""
    right_to_left: bool = False
    appends_to_answer: bool = False  # a tap appends the letter to the input instead of submitting it
    rows: tuple[str, ...] = ()  # `alphabet` in the language's keyboard layout, always from left to right

    @property
    def key_rows(self) -> tuple[str, ...]:
        return self.rows or (self.alphabet[::-1] if self.right_to_left else self.alphabet,)

    def get_letter_state(self, letter: str) -> Literal["", "hit", "miss"]:
        if letter in self.hits:
            return "hit"
        return "miss" if letter in self.misses else ""

    @property
    def remaining_letters(self) -> str:
        remaining = self.alphabet
        for letter in self.hits + self.misses:
            remaining = remaining.replace(letter, "")
        return remaining


class Keyboard(Element, frozen=True):
    """On-screen keys for touch input. They carry no information, so a terminal omits them."""

    letters: str
    right_to_left: bool = False
    has_backspace: bool = True
    rows: tuple[str, ...] = ()  # as in `Letters`

    @property
    def key_rows(self) -> tuple[str, ...]:
        return self.rows or (self.letters[::-1] if self.right_to_left else self.letters,)


class PagedWordList(Element, frozen=True):
    """A long list, which each front end paginates with its own page size."""

    label: str
    total: int
    word_length: int
    loaded_words: Sequence[str]  # a prefix of the list that covers the current page, for any page size
    page_turn_count: int = 0

    def get_visible_list(self) -> PagedWordList | None:
        """Return the list for a graphical front end, or None if it is collapsed. The first page turn expands it."""
        if self.total <= MAX_LISTED_WORDS:
            return self
        return replace(self, page_turn_count=self.page_turn_count - 1) if self.page_turn_count else None

    def locate_page(self, page_size: int) -> tuple[Sequence[str], int, int]:
        """Return the current page's words, its number from 1, and the page count."""
        page_size = min(page_size, get_max_page_size(self.word_length))
        page_count = max(1, ceil(self.total / page_size))
        index = self.page_turn_count % page_count
        return self.loaded_words[index * page_size : (index + 1) * page_size], index + 1, page_count

    def get_page(self, page_size: int) -> tuple[Sequence[str], str]:
        """Return the current page's words, and a label with its number if there are several pages."""
        words, number, page_count = self.locate_page(page_size)
        return words, gettext("page {number} of {total}", number=number, total=page_count) if page_count > 1 else ""


def get_max_page_size(word_length: int) -> int:
    return _MAX_PAGE_CELLS // (word_length + _WORD_SEPARATOR_WIDTH)


def get_default_page_size(word_length: int) -> int:
    """Return the page size for a front end that does not know its screen size."""
    return _DEFAULT_PAGE_HEIGHT * max(1, _DEFAULT_PAGE_WIDTH // (word_length + _WORD_SEPARATOR_WIDTH))


def count_words_to_load(total: int, word_length: int, page_turn_count: int) -> int:
    """Return the length that `PagedWordList.loaded_words` needs."""
    if total > MAX_LISTED_WORDS and not page_turn_count:
        return get_default_page_size(word_length)
    return (page_turn_count + 1) * get_max_page_size(word_length)


class Clues(Element, frozen=True):
    """The board of Word Challenge: a row for each guess, the row that is being typed, and the empty rows."""

    rows: Sequence[tuple[str, int, int]]  # guess, matching count, in-place count
    marks: Sequence[Sequence[LetterMark]] = ()  # one for each letter of each guess, or none without a notebook
    has_player_marks: bool = False  # otherwise all marks were derived from the clues
    next_row: str = ""  # for each tile `_`, or the letter that is marked in place there. Empty after the round
    empty_row_count: int = 0  # the guesses that remain after `next_row`; 0 without a limit
    right_to_left: bool = False
    marks_summary: str = ""  # the marked letters as a sentence, for the line interface and screen readers

    def get_marked_letters(self, row_index: int) -> list[tuple[str, LetterMark]]:
        guess = self.rows[row_index][0]
        return list(zip(guess, self.marks[row_index] if self.marks else [""] * len(guess), strict=True))


def format_mark_answer(letter: str, mark: LetterMark, index: int) -> str:
    """Return the answer for a tap on the `letter` at `index` of a guess, which gives it the mark after `mark`."""
    return {"": f"-{letter}", "out": f"+{letter}", "in": f"{letter}{index + 1}", "in place": f".{letter}"}[mark]


def format_pegs(matching_count: int, in_place_count: int) -> tuple[str, str]:
    """Return a filled peg for each letter in place, and a hollow one for each other matching letter."""
    return "●" * in_place_count, "○" * (matching_count - in_place_count)
