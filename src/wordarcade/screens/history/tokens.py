"""The resume tokens of the history screens, whose fields are alphanumeric."""

from datetime import date
from typing import Any

from wordarcade.core.runs import Run
from wordarcade.modes.base import RunResult
from wordarcade.session import PlayerSession
from wordarcade.ui.resume_token import ResumeToken, TokenKind

MAX_NUMBER_LENGTH = 6  # in digits, of a page number or a round number

type Destination = ResumeToken | RunResult | None


def build_player_token(session: PlayerSession, kind: TokenKind, detail: str = "") -> ResumeToken:
    """Two tabs of one browser may have different players, so the token holds the name."""
    return ResumeToken(kind, session.player.name.encode().hex(), detail)


def build_review_token(run: Run[Any]) -> ResumeToken:
    return ResumeToken(TokenKind.REVIEW, run.id, str(run.round_number))


def encode_date(day: date, today: date) -> str:
    """Return an empty string for `today`, so that a reload after midnight shows the new day."""
    return "" if day == today else f"{day:%Y%m%d}"


def decode_date(detail: str, today: date) -> date:
    """Return `today` unless `detail` is a date. The caller must check its range."""
    try:
        return date.fromisoformat(detail)
    except ValueError:
        return today


def decode_number(detail: str) -> int:
    """Return 0 unless `detail` is a number of at most `MAX_NUMBER_LENGTH` digits."""
    return int(detail) if detail.isdecimal() and len(detail) <= MAX_NUMBER_LENGTH else 0
