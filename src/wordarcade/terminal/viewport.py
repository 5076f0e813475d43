"""What a block is drawn for: the space, the level of detail, the terminal's abilities and the current animation."""

from enum import IntEnum, auto
from typing import NamedTuple

from wordarcade.terminal.motion import Motion


class Size(IntEnum):
    """The level of detail of a screen."""

    TINY = auto()  # without pictures
    SMALL = auto()
    LARGE = auto()  # for 80x24
    HUGE = auto()  # for 120x36
    GIANT = auto()  # for 200x55


class Graphics(IntEnum):
    """How tiles and keys can be drawn."""

    ASCII = auto()  # outlined, and without half blocks
    OUTLINES = auto()  # without color
    FILLS = auto()


class Viewport(NamedTuple):
    width: int
    size: Size
    graphics: Graphics = Graphics.FILLS
    flexible_height: int = 1  # for the one block that fills the rows that the others leave
    typed_text: str = ""
    motion: Motion = Motion()
    has_glyphs: bool = True  # the big font has all the letters of the page
    label_width: int = 10  # at least, so that the values of a column align

    @property
    def is_large(self) -> bool:
        return self.size >= Size.LARGE

    @property
    def is_huge(self) -> bool:
        return self.size >= Size.HUGE

    @property
    def has_big_text(self) -> bool:
        return self.is_huge and self.graphics is not Graphics.ASCII

    @property
    def has_big_tiles(self) -> bool:
        return self.has_big_text and self.has_glyphs
