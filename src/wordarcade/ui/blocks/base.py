"""The base class of everything that is serialized, styles, and the blocks of text that any screen may have."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

# A style must never be the only carrier of information: the text or a symbol says the same.
TextStyle = Literal["plain", "strong", "quiet", "accent", "good", "bad", "magic", "found", "paper", "out", "placed"]
SceneryStyle = Literal["gold", "wood", "sky", "leaf", "rose"]  # only in pictures, where a colour has no meaning
Style = Literal[TextStyle, SceneryStyle]
Span = tuple[Style, str]
Line = Sequence[Span]


class Element(Struct, frozen=True, tag=True, array_like=True, forbid_unknown_fields=True):
    """Base class of blocks, pages and prompts.

    It is serialized as an array of the class name and the fields, so changing either changes `PROTOCOL_VERSION`.
    """


class Text(Element, frozen=True):
    text: str
    style: Style = "plain"
    centered: bool = False


class Heading(Element, frozen=True):
    text: str


class LabeledValue(Element, frozen=True):
    label: str
    value: str
    style: Style = "strong"
    hearts: tuple[int, int] = (0, 0)  # the counts of full and of empty hearts
    is_points: bool = False  # the value counts up at `RoundWon`


class CopyableText(Element, frozen=True):
    lines: Sequence[str]


class Link(Element, frozen=True):
    label: str
    url: str
    private: bool = False  # shown as text to copy, never as a hyperlink


class Upload(Element, frozen=True):
    """A form to paste a list or choose a file, in front ends that support one. It submits `command` afterwards."""

    command: str
    is_roster: bool = False  # the list holds names, and not words


BLANK_LINE = Text("")
