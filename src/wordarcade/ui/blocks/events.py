"""Events: what the previous answer or a change in the room caused, for a front end to animate.

An event holds nothing that its page does not show, so a front end may ignore any of them but `LocaleChosen`.
"""

from collections.abc import Sequence

from wordarcade.ui.blocks.base import Element, Style
from wordarcade.ui.blocks.gameplay import PictureSize

Patch = tuple[Style, int, int, str]  # style, row, column, and one line of text that replaces the cells there
PictureFrame = tuple[Patch, ...]  # the differences from the page's own picture


class LettersFound(Element, frozen=True):
    indexes: tuple[int, ...]  # into the letters of the page's `Word`, ascending


class GuessMissed(Element, frozen=True):
    pass


class LifeLost(Element, frozen=True):
    remaining_count: int  # also the index of the heart that was emptied


class ClueGiven(Element, frozen=True):
    row_index: int  # into the rows of the page's `Clues`


class WordSpelled(Element, frozen=True):
    """A right answer in Practice. The page already asks for the next word."""


class AnswerRejected(Element, frozen=True):
    """The answer was invalid, and cost nothing. The notice gives the reason."""


class RoundWon(Element, frozen=True):
    """Also a race that has just got its winner, with no change of points."""

    points_before: int  # of the run
    points_after: int


class RoundLost(Element, frozen=True):
    pass


class TopRankReached(Element, frozen=True):
    rank: int  # the player's new rank in the top 5, from 1


class PictureChanged(Element, frozen=True):
    """The frames to show, in order, before the page's `Picture`. Each size has the same number, or none."""

    large: tuple[PictureFrame, ...]
    small: tuple[PictureFrame, ...]
    huge: tuple[PictureFrame, ...] = ()

    def get_frames(self, size: PictureSize) -> Sequence[PictureFrame]:
        """Return the frames that belong to `Picture.get_lines(size)`."""
        if size == "small":
            return self.small
        return self.huge if size == "huge" and self.huge else self.large


class LocaleChosen(Element, frozen=True):
    """The page is already in `locale`. The front end remembers the choice, and switches its own text."""

    locale: str


type Event = (
    LettersFound
    | GuessMissed
    | LifeLost
    | ClueGiven
    | WordSpelled
    | AnswerRejected
    | RoundWon
    | RoundLost
    | TopRankReached
    | PictureChanged
    | LocaleChosen
)
