"""Joining a room: who is playing, the name prompt, and what a third person sees of a rally."""

from copy import replace

from wordarcade.core.errors import ValidationError
from wordarcade.core.names import ROOM_NAME_RULE
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.errors import NameTakenError, RosterRequiredError
from wordarcade.rooms.labels import get_room_name
from wordarcade.rooms.models import Member, Room, RoomKind
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.menu import RALLY_SCREEN
from wordarcade.rooms.screens.sign_in import confirm_identity, sign_in_pupil
from wordarcade.rooms.word_sets import describe_word_set
from wordarcade.session import PlayerSession, build_name_blocks, validate_player_name
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Page, Prompt, Text
from wordarcade.ui.flow import INTERRUPTED, Flow, map_prompts
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import (
    NO_DEFAULT,
    Option,
    ReturnToMenu,
    choose_option,
    prompt_for_value,
    prompt_with_commands,
)
from wordarcade.ui.resume_token import ResumeToken, TokenKind

HOST_COMMAND = Command("/host", button_label=gettext_noop("Host screen"))
NEW_MEMBER_ID = "new"  # in a resume token: prompt for a name even if the device has a member


def identify_player(
    session: PlayerSession, context: RoomContext, room: Room, member: Member | None
) -> Flow[Member | ResumeToken]:
    """Return the member who plays the word set of `room`, or the screen that the player chooses instead.

    `member` is the one whom this device would continue as. A tablet may have changed hands between two sets, so the
    page then asks: for the PIN or, without a roster, for a confirmation.
    """
    if member and (room.kind is not RoomKind.GROUP or member.is_present(room)):
        return member
    if member and not context.is_page:
        if room.has_roster:
            context.service.confirm_member(room, member)
        return member
    member_id = member.id if member and not room.has_roster else NEW_MEMBER_ID
    token = str(ResumeToken(TokenKind.ROOM, room.code, member_id))
    flow = _prompt_for_member(session, context, room, member)
    result = yield from map_prompts(flow, lambda prompt: replace(prompt, resume_token=token))
    if isinstance(result, Command):
        return ResumeToken(TokenKind.HOST, room.code)
    if isinstance(result, Member):
        session.adopt_member_name(result.name)
    return result


def _prompt_for_member(
    session: PlayerSession, context: RoomContext, room: Room, member: Member | None
) -> Flow[Member | ResumeToken | Command]:
    if room.kind is RoomKind.RALLY:
        return (yield from _join_rally(session, context, room))
    commands = [HOST_COMMAND] if context.service.is_host(room.code, session.device) else []
    if room.has_roster:
        pupil = yield from sign_in_pupil(context, room.code, session.device, commands)
        return pupil or ResumeToken(TokenKind.ROOM, room.code)
    if not member:
        return (yield from _join_hosted_room(session, context, room, commands))
    answer = yield from confirm_identity(room, member, commands)
    if answer is True:
        context.service.confirm_member(room, member)
        return ResumeToken(TokenKind.ROOM, room.code, member.id)  # which checks for changes made during the prompt
    return answer or ResumeToken(TokenKind.ROOM, room.code, NEW_MEMBER_ID)


def _join_hosted_room(
    session: PlayerSession, context: RoomContext, room: Room, commands: list[Command]
) -> Flow[Member | ResumeToken | Command]:
    def join_as(answer: str) -> Member | ResumeToken:
        try:
            return context.service.join_room(room, session.device, validate_player_name(answer, ROOM_NAME_RULE))
        except RosterRequiredError:
            return ResumeToken(TokenKind.ROOM, room.code, NEW_MEMBER_ID)

    description = Text(describe_word_set(room.word_set), "accent", centered=True)
    blocks = [BLANK_LINE, description, *build_name_blocks(ROOM_NAME_RULE)]
    device_members = context.service.list_device_members(room.code, session.device)
    default_name = session.preferences.name
    if device_members:
        default_name, names = "", join_with_commas(*(member.name for member in device_members))
        blocks.append(Text(gettext("On this device: {names}.", names=names), "quiet", centered=True))
    if len(device_members) == 1 and not room.allows_shared_devices:
        default_name = device_members[0].name if device_members[0].is_present(room) or not context.is_page else ""
        advice = gettext("For a second player, the host must allow shared devices, or give out PINs.")
        blocks.append(Text(advice, "quiet", centered=True))
    prompt = Prompt(
        Page(get_room_name(room), blocks),
        gettext("Name"),
        default=default_name,
        commands=commands,
        prompt_id="room.name",
    )
    return prompt_with_commands(prompt, join_as)


def _join_rally(session: PlayerSession, context: RoomContext, room: Room) -> Flow[Member | ResumeToken]:
    """Prompt for a name while the rally has a free seat, and otherwise explain why there is none."""
    service = context.service

    def have_members_changed(latest: RoomSnapshot) -> bool:
        return _get_devices(latest) != _get_devices(snapshot)

    while True:
        snapshot = service.require_snapshot(room.code)
        if member := next((member for member in snapshot.members if member.device == session.device), None):
            return member  # joined in another window
        is_full = len(_get_devices(snapshot)) == room.capacity
        flow: Flow[Member | ResumeToken] = (
            _show_full_rally(snapshot) if is_full else _prompt_for_rally_name(session, context, snapshot)
        )
        result = yield from context.subscribe_until_snapshot(flow, room.code, have_members_changed)
        if result is not INTERRUPTED:
            return result


def _get_devices(snapshot: RoomSnapshot) -> set[str]:
    return {member.device for member in snapshot.members if member.device}


def _prompt_for_rally_name(session: PlayerSession, context: RoomContext, snapshot: RoomSnapshot) -> Flow[Member]:
    room = snapshot.room
    sender, *others = sorted(snapshot.members, key=lambda member: not member.device)
    default_name = others[0].name if others else session.preferences.name

    def join_as(answer: str) -> Member:
        try:
            return context.service.join_room(room, session.device, validate_player_name(answer, ROOM_NAME_RULE))
        except NameTakenError:
            message = gettext(
                "{name} is in this rally on another device. If that is you, open the link there.", name=sender.name
            )
            raise ValidationError(message) from None

    if others:
        greeting = gettext("{name}, your rally with {friend} goes on here.", name=default_name, friend=sender.name)
        blocks: list[Block] = [BLANK_LINE, Text(greeting, "accent", centered=True)]
    else:
        game = GAMES[room.word_set.game].title
        greeting = gettext("{name} has a word for you, in {game}!", name=sender.name, game=game)
        rules = gettext("Guess it, then send one back.")
        blocks = [BLANK_LINE, Text(greeting, "accent", centered=True), Text(rules, centered=True)]
    page = Page(gettext("Rally"), [*blocks, *build_name_blocks(ROOM_NAME_RULE)])
    return prompt_for_value(Prompt(page, gettext("Name"), default=default_name, prompt_id="rally.name"), join_as)


def _show_full_rally(snapshot: RoomSnapshot) -> Flow[ResumeToken]:
    first, second = sorted(member.name for member in snapshot.members)
    summary = gettext("This rally is between {first} and {second}, and it is for two.", first=first, second=second)
    advice = gettext("Are you one of them, on a new device? Ask the other to choose New device in the rally.")
    blocks = [BLANK_LINE, Text(summary, "strong", centered=True), BLANK_LINE, Text(advice, centered=True), BLANK_LINE]
    options = [Option(True, gettext("Start my own rally")), Option(False, gettext("Menu"))]
    page = Page(gettext("Rally"), blocks)
    if not (yield from choose_option(page, options, prompt_id="rally.full", default=NO_DEFAULT)):
        raise ReturnToMenu
    return ResumeToken(TokenKind.PLAY_TOGETHER, detail=RALLY_SCREEN)
