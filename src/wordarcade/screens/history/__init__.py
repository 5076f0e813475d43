"""The screens of a player's own history: a day's words, the calendar, past rounds and their reviews.

Each screen returns the resume token of the next one, the result of a run that was played, or None for the main menu.
"""

from copy import replace
from functools import partial

from wordarcade.core.errors import ValidationError
from wordarcade.modes.base import RunResult
from wordarcade.screens.history.tokens import Destination, build_player_token
from wordarcade.session import PlayerSession, validate_player_name
from wordarcade.ui.blocks import Prompt
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.resume_token import ResumeToken, TokenKind
lazy from wordarcade.screens.history.calendar import show_calendar
lazy from wordarcade.screens.history.day import show_day
lazy from wordarcade.screens.history.rounds import show_last_review, show_past_rounds, show_round_review

HISTORY_TOKEN_KINDS = (
    TokenKind.TODAY,
    TokenKind.CALENDAR,
    TokenKind.PAST_ROUNDS,
    TokenKind.LAST_REVIEW,
    TokenKind.REVIEW,
)


def open_history_screen(session: PlayerSession, kind: TokenKind, detail: str = "") -> Flow[RunResult | None]:
    """Start at a screen of the session's player. Raise `ValidationError` if it cannot be opened."""
    return _run_screens(session, build_player_token(session, kind, detail))


def resume_history_screen(session: PlayerSession, token: ResumeToken) -> Flow[RunResult | None]:
    """Start at the screen of an untrusted `token`, as the player that it names. Return None if that name is invalid."""
    if token.kind != TokenKind.REVIEW:
        try:
            name = validate_player_name(bytes.fromhex(token.name).decode())
        except ValueError, ValidationError:
            return None
        session.set_player_name(name)
    return (yield from _run_screens(session, token))


def _run_screens(session: PlayerSession, token: ResumeToken) -> Flow[RunResult | None]:
    destination: Destination = token
    previous_token = None
    while isinstance(destination, ResumeToken):
        token = destination
        match token.kind:
            case TokenKind.TODAY:
                screen = show_day(session, token.detail)
            case TokenKind.CALENDAR:
                screen = show_calendar(session, token.detail)
            case TokenKind.PAST_ROUNDS:
                screen = show_past_rounds(session, token.detail)
            case TokenKind.LAST_REVIEW:
                screen = show_last_review(session)
            case _:
                screen = show_round_review(session, token, previous_token)
        destination = yield from map_prompts(screen, partial(_attach_token, token))
        previous_token = token
    return destination


def _attach_token(token: ResumeToken, prompt: Prompt) -> Prompt:
    """Keep the token of a run that the screen plays."""
    return prompt if prompt.resume_token else replace(prompt, resume_token=str(token))
