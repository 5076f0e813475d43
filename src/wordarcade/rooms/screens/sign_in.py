"""Establishing which member is playing: a pupil's name and PIN, or without a roster a confirmation."""

from copy import replace
from functools import partial
from unicodedata import normalize

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.errors import MemberNotFoundError
from wordarcade.rooms.labels import get_room_name
from wordarcade.rooms.models import PIN_LENGTH, Member, Room
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import build_member_prompt, parse_member
from wordarcade.rooms.word_sets import describe_word_set
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Keyboard, Page, Prompt, Text
from wordarcade.ui.flow import INTERRUPTED, Flow
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import confirm, prompt_for_value, prompt_with_commands

PIN_KEYPAD = Keyboard("1234567890", rows=("123", "456", "789", "0"))


def sign_in_pupil(
    context: RoomContext, code: str, device: str, commands: list[Command]
) -> Flow[Member | Command | None]:
    """Prompt for a name on the roster and its PIN. Return the signed-in member, or the chosen one of `commands`.

    Return None if the room no longer has a roster, as after a player was removed from a duel.
    """

    def has_roster_changed(latest: RoomSnapshot) -> bool:
        return latest.roster_hash != snapshot.roster_hash

    while True:
        snapshot = context.service.require_snapshot(code)
        if not snapshot.room.has_roster:
            return None
        flow = _prompt_for_pupil(snapshot, commands)
        selected = yield from context.subscribe_until_snapshot(flow, code, has_roster_changed)
        if isinstance(selected, Command):
            return selected
        if selected is not INTERRUPTED and (
            member := (yield from allow_back(_prompt_for_pin(context, snapshot.room, selected, device)))
        ):
            return member


def _prompt_for_pupil(snapshot: RoomSnapshot, commands: list[Command]) -> Flow[Member | Command]:
    room = snapshot.room
    blocks = [Text(gettext("Who is playing?"), "strong", centered=True)]
    page = Page(get_room_name(room), blocks, room.code if room.title else "")
    prompt = replace(build_member_prompt(page, snapshot.members, prompt_id="room.pupil"), commands=commands)
    return prompt_with_commands(prompt, partial(parse_member, snapshot.members))


def _prompt_for_pin(context: RoomContext, room: Room, member: Member, device: str) -> Flow[Member | None]:
    """Return None if the pupil has meanwhile been removed."""

    def check_pin(answer: str) -> Member | None:
        if not (pin := "".join(normalize("NFKC", answer).split())):
            raise ValidationError(gettext("Your PIN is the {length} digits on your slip.", length=PIN_LENGTH))
        try:
            return context.service.sign_in_pupil(room, member.id, pin, device, context.rate_limiter)
        except MemberNotFoundError:
            return None

    blocks: list[Block] = [
        BLANK_LINE,
        Text(gettext("Hello, {name}!", name=member.name), "accent", centered=True),
        Text(gettext("Type the PIN on your slip."), "strong", centered=True),
        Text(gettext("Not you? Go back."), "quiet", centered=True),
        PIN_KEYPAD,
    ]
    page = Page(get_room_name(room), blocks)
    # With a resume token and without `allows_resend`, no client keeps the answer for a replay.
    prompt = Prompt(page, gettext("PIN"), masked=True, allows_resend=False, prompt_id=f"room.pin:{member.id}")
    return prompt_for_value(prompt, check_pin)


def confirm_identity(room: Room, member: Member, commands: list[Command]) -> Flow[bool | Command]:
    """Ask whether the player is the member who last used this device."""
    blocks = [
        BLANK_LINE,
        Text(gettext("There are new words!"), "strong", centered=True),
        Text(describe_word_set(room.word_set), "accent", centered=True),
        BLANK_LINE,
    ]
    page = Page(get_room_name(room), blocks)
    question = gettext("Are you {name}?", name=member.name)
    return confirm(page, question, *commands, prompt_id=f"room.identity:{member.id}")
