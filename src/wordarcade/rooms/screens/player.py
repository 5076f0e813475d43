"""A member's session in a room of any kind, which follows the room's changes."""

from copy import replace

from wordarcade.i18n import gettext, gettext_noop
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.errors import MembershipEndedError, RallySeatMovedError
from wordarcade.rooms.models import Member, Room, RoomKind
from wordarcade.rooms.modes import build_live_values, play_in_room
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.group import play_group_set
from wordarcade.rooms.screens.joining import HOST_COMMAND, NEW_MEMBER_ID, identify_player
from wordarcade.rooms.screens.lobby import build_countdown
from wordarcade.rooms.screens.rally import RallyScreen
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Command, Prompt, Text
from wordarcade.ui.flow import INTERRUPTED, Flow, intercept_answers, subscribe_while
from wordarcade.ui.navigation import is_command
from wordarcade.ui.resume_token import ResumeToken, TokenKind

NAME_COMMAND = Command("/name", button_label=gettext_noop("Player"))


def run_member_screen(
    session: PlayerSession, context: RoomContext, code: str, member_id: str
) -> Flow[ResumeToken | None]:
    """Play in a room as `member_id`, as the device's only member, or as whom the player says. Return the next screen.

    Raise `RoomError` if the room does not exist, or once it is deleted or the membership ends.
    """
    service = context.service
    device_members = service.list_device_members(code, session.device)
    is_known = bool(device_members) or service.is_host(code, session.device)
    room = service.find_room(code, context.rate_limiter, is_known=is_known)
    member, notice = _find_resumable_member(context, room, device_members, member_id), BLANK_LINE
    while True:
        player = yield from identify_player(session, context, room, member)
        if isinstance(player, ResumeToken):
            return player
        if player.confirmed_set > room.set_number:  # the host has given new words during the prompts
            room = service.require_snapshot(code, force_refresh=True).room
        result = yield from MemberSession(session, context, room, player, notice).run()
        if not isinstance(result, Text):
            return result
        previous_room, room = room, service.require_snapshot(code, force_refresh=room.has_roster).room
        device_members = service.list_device_members(code, session.device)
        member = next((other for other in device_members if other.id == player.id), None)
        if not member and not room.has_roster:
            raise RallySeatMovedError if room.kind is RoomKind.RALLY else MembershipEndedError(code, player.name)
        notice = result if result.text else _describe_new_set(previous_room, room, player)


def _find_resumable_member(
    context: RoomContext, room: Room, device_members: list[Member], member_id: str
) -> Member | None:
    """Return the member whom a new connection continues as. A pupil needs both a resume token and a recent move."""
    candidates = [member for member in device_members if member_id in ("", member.id)]
    if len(candidates) != 1:
        return None
    if room.has_roster and not room.is_duel:
        return candidates[0] if member_id and context.service.is_recently_active(room, candidates[0]) else None
    return candidates[0]


def _describe_new_set(previous_room: Room, room: Room, member: Member) -> Text:
    if room.set_number == previous_room.set_number:
        is_corrected = room.word_set.secrets != previous_room.word_set.secrets
        return Text(gettext("The host has corrected the words."), "accent") if is_corrected else BLANK_LINE
    match room.kind:
        case RoomKind.GROUP if room.word_set.title:
            return Text(gettext("The host has given new words: {title}", title=room.word_set.title), "accent")
        case RoomKind.GROUP:
            return Text(gettext("The host has given new words."), "accent")
        case RoomKind.DUEL:
            return Text(gettext("The host has begun the duel afresh."), "accent")
        case RoomKind.RALLY:
            is_replaced = previous_room.setter_id == room.setter_id != member.id
            return Text(gettext("Your friend has changed the word."), "accent") if is_replaced else BLANK_LINE


def _get_words_version(room: Room) -> tuple[int, int]:
    return room.set_number, room.word_set.revision


class MemberSession:
    """One member playing one word set."""

    def __init__(self, session: PlayerSession, context: RoomContext, room: Room, member: Member, notice: Text) -> None:
        self._membership = Membership(session, context, room, member.id)
        self._service, self._room, self._member = context.service, room, member
        self._notice = notice  # shown until the first answer
        self._is_host = context.service.is_host(room.code, session.device)
        self._token_by_command: dict[Command, ResumeToken] = {}
        if room.kind is RoomKind.GROUP:
            self._token_by_command[NAME_COMMAND] = ResumeToken(TokenKind.ROOM, room.code, NEW_MEMBER_ID)
        if self._is_host:
            self._token_by_command[HOST_COMMAND] = ResumeToken(TokenKind.HOST, room.code)

    def run(self) -> Flow[ResumeToken | Text | None]:
        """Play, with the room's live values, clock and commands on every prompt, and return the next screen.

        If the word set or the membership changes, or the room is deleted, return a notice, which may be blank.
        """
        self._service.load_snapshot(self._room.code)
        flow = subscribe_while(self._play(), self._room.code, self._get_matching_snapshot, self._add_room_state)
        result = yield from intercept_answers(flow, self._check_answer)
        return BLANK_LINE if result is INTERRUPTED else result

    def _check_answer(self, prompt: Prompt, answer: str) -> ResumeToken | None:
        """Clear the notice. Return the next screen if `answer` is one of the room's commands."""
        self._notice = BLANK_LINE
        for command, token in self._token_by_command.items():
            if is_command(answer, command):
                return token
        return None

    def _play(self) -> Flow[ResumeToken | Text | INTERRUPTED | None]:
        match self._room.kind:
            case RoomKind.GROUP:
                return (yield from play_group_set(self._membership, is_host=self._is_host))
            case RoomKind.DUEL:
                yield from play_in_room(self._membership)  # its run ends only when it is deleted
                return INTERRUPTED
            case RoomKind.RALLY:
                return (yield from RallyScreen(self._membership).run())

    def _get_matching_snapshot(self) -> RoomSnapshot | None:
        """Return the cached snapshot, or None if the word set or the membership is no longer this session's."""
        snapshot = self._service.get_cached_snapshot(self._room.code)
        if not snapshot or _get_words_version(snapshot.room) > _get_words_version(self._room):
            return None
        if snapshot.room.version < self._member.joined_version:  # a large room's snapshot may predate the join
            return snapshot
        member = snapshot.get_member(self._member.id)
        if not member or member.device != self._member.device:
            return None
        is_regrouped = (member.group, snapshot.room.has_roster) != (self._member.group, self._room.has_roster)
        return None if is_regrouped and snapshot.room.word_set.has_groups else snapshot

    def _add_room_state(self, prompt: Prompt, snapshot: RoomSnapshot) -> Prompt:
        room, member = self._room, snapshot.get_member(self._member.id) or self._member
        page = replace(
            prompt.page,
            status=f"{member.name}, {room.code}",
            notice=self._notice if self._notice.text else prompt.page.notice,
            live_values=build_live_values(snapshot, member.id),
            countdown=build_countdown(snapshot.room),
        )
        *game_commands, menu_command = prompt.commands
        commands = [*game_commands, *self._token_by_command, menu_command]
        token = ResumeToken(TokenKind.ROOM, room.code, member.id, f"{room.set_number} {prompt.resume_token}")
        return replace(prompt, page=page, commands=commands, resume_token=str(token))
