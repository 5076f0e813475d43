"""Resume tokens: a player's current screen as a short string, which a client stores and sends on reconnection."""

from enum import StrEnum
from typing import NamedTuple


class TokenKind(StrEnum):
    """The screen that a token identifies. The values are sent to clients."""

    MENU = "menu"
    TODAY = "today"  # the daily words of today, or of the date in `detail`
    CALENDAR = "calendar"
    PAST_ROUNDS = "rounds"
    LAST_REVIEW = "last"
    REVIEW = "review"
    RUN = "run"
    ROOM = "room"  # a member's screen
    HOST = "host"
    ROOM_LINK = "open"  # leads to one of the previous two
    PLAY_TOGETHER = "together"  # its menu, or the screen behind it in `detail`


MENU_TOKEN = TokenKind.MENU.value


class ResumeToken(NamedTuple):
    kind: TokenKind
    name: str = ""  # a run's id, a room's code, or a player's name in hexadecimal
    detail: str = ""  # a room's member id, a date, a month, a page number or a round number
    step: str = ""  # changes with each saved move, and is ignored by `parse_resume_token`

    def __str__(self) -> str:
        return ":".join(self).rstrip(":")


def parse_resume_token(text: str) -> ResumeToken:
    """Parse untrusted `text`. An unknown kind means the menu, and a field that is not ASCII alphanumeric is empty."""
    kind, *fields = text.split(":")[:3]
    if kind not in TokenKind:
        return ResumeToken(TokenKind.MENU)
    return ResumeToken(TokenKind(kind), *[field if field.isascii() and field.isalnum() else "" for field in fields])
