"""The main menu's entries for the rooms that wait for the player."""

from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.labels import format_room_title
from wordarcade.rooms.models import RoomKind
from wordarcade.rooms.repository.waiting import WaitingRoom
from wordarcade.ui.prompts import Option
from wordarcade.ui.resume_token import ResumeToken, TokenKind


def build_waiting_option(room: WaitingRoom) -> Option[ResumeToken]:
    token = ResumeToken(TokenKind.ROOM, room.code)
    match room.kind:
        case RoomKind.GROUP:
            detail = ngettext("{count} word left", "{count} words left", room.remaining_word_count)
            return Option(token, format_room_title(room.code), detail)
        case RoomKind.DUEL:
            return Option(token, gettext("Duel with {name}", name=room.opponent_name), gettext("Your turn"))
        case RoomKind.RALLY:
            return Option(token, gettext("Rally with {name}", name=room.opponent_name), _describe_rally(room))


def _describe_rally(room: WaitingRoom) -> str:
    if room.is_setter:
        return gettext("Your word was played")
    return gettext("Your turn to guess") if room.remaining_word_count else gettext("Your turn to send one back")
