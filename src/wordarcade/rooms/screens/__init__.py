"""The room screens: creating a room, playing in one, and hosting one.

Each top-level screen returns the resume token of the next one, or None for the main menu.
"""

from copy import replace

from wordarcade.rooms.codes import parse_room_code
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.screens.celebration import celebrate_podiums
from wordarcade.rooms.screens.host import run_host_screen
from wordarcade.rooms.screens.menu import resolve_link, run_together_screen
from wordarcade.rooms.screens.player import run_member_screen
from wordarcade.rooms.screens.waiting import build_waiting_option
from wordarcade.session import PlayerSession
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.prompts import Option
from wordarcade.ui.resume_token import ResumeToken, TokenKind


class RoomRouter:
    """The `RoomNavigator` of one connection."""

    def __init__(self, context: RoomContext) -> None:
        self._context = context

    @property
    def is_browser(self) -> bool:
        return self._context.is_browser

    def list_waiting_rooms(self, session: PlayerSession) -> list[Option[ResumeToken]]:
        return list(map(build_waiting_option, self._context.service.list_waiting_rooms(session.device)))

    def open_link(self, session: PlayerSession, text: str) -> Flow[None]:
        return self.run_screens(session, resolve_link(self._context.service, session.device, text))

    def run_screens(self, session: PlayerSession, token: ResumeToken | None) -> Flow[None]:
        context = self._context
        while token:
            match token.kind:
                case TokenKind.PLAY_TOGETHER:
                    token = yield from _disable_resend(run_together_screen(session, context, token))
                case TokenKind.HOST if room := context.service.find_hosted_room(token.name, session.device):
                    host_flow = _disable_resend(run_host_screen(session, context, room, token.detail))
                    token = yield from celebrate_podiums(session, host_flow)
                case TokenKind.ROOM_LINK:
                    token = self._choose_screen(session.device, parse_room_code(token.name))
                case _:
                    flow = run_member_screen(session, context, parse_room_code(token.name), token.detail)
                    token = yield from celebrate_podiums(session, flow)

    def _choose_screen(self, device: str, code: str) -> ResumeToken:
        """Return the host's screen for a host, except in a duel, where the host is a player."""
        service = self._context.service
        snapshot = service.load_snapshot(code) if service.is_host(code, device) else None
        return ResumeToken(TokenKind.HOST if snapshot and not snapshot.room.is_duel else TokenKind.ROOM, code)


def _disable_resend[T](flow: Flow[T]) -> Flow[T]:
    """Mark the prompts of a flow whose writes do not change its resume token, so that no client repeats an answer."""
    return map_prompts(flow, lambda prompt: replace(prompt, allows_resend=False))
