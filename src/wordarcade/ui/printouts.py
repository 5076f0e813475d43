"""Documents that a host prints."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordarcade.ui.blocks import Page


class Slip(NamedTuple):
    """What a pupil needs to sign in."""

    name: str
    pin: str
    long_pin: str


class SlipSheet(NamedTuple):
    room_title: str
    link: str
    slips: Sequence[Slip]


class Printout(NamedTuple):
    title: str
    # Each starts a sheet of paper. A step of the iterator may query the database, and gives None if it needs another.
    sheets: Iterator[Page | SlipSheet | None]
    warning: str = ""  # shown on the screen, and not printed
