"""The host's Pupils menu: the roster, the PINs and the room's title."""

from collections import Counter
from copy import replace
from enum import Enum, auto
from functools import partial

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.group_warnings import list_group_warnings, list_pupils
from wordarcade.rooms.labels import format_name_list, get_room_name, parse_room_title
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import build_member_prompt, build_room_page, parse_member
from wordarcade.rooms.screens.members import run_member_menu
from wordarcade.rooms.screens.pins import confirm_roster_of_members, list_limited_members, show_all_pins
from wordarcade.rooms.screens.roster_input import run_roster_import
from wordarcade.rooms.service import HostedRoom
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Prompt, Text
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, choose_option, prompt_for_value
from wordarcade.ui.resume_token import ResumeToken, TokenKind

PUPILS_SCREEN = "pupils"  # the `detail` of a `HOST` token


class PupilsAction(Enum):
    BACK = auto()
    ADD = auto()
    ADOPT_MEMBERS = auto()
    SHOW_PINS = auto()
    EDIT = auto()
    SET_TITLE = auto()


def run_pupils_menu(context: RoomContext, room: HostedRoom, device: str) -> Flow[None]:
    notice = BLANK_LINE
    while True:
        snapshot = context.service.require_snapshot(room.code, force_refresh=True)
        page = Page(gettext("Pupils"), _build_summary_blocks(snapshot), get_room_name(snapshot.room), notice)
        menu = choose_option(page, _build_options(snapshot), prompt_id="pupils.menu")
        action = yield from map_prompts(menu, partial(_attach_token, snapshot))
        if action is PupilsAction.BACK:
            return
        try:
            notice = (yield from allow_back(_run_action(context, room, device, action))) or BLANK_LINE
        except ValidationError as error:
            notice = Text(str(error), "bad")


def _attach_token(snapshot: RoomSnapshot, prompt: Prompt) -> Prompt:
    """The token changes with the roster, which makes the page discard its draft of a pasted list."""
    token = ResumeToken(TokenKind.HOST, snapshot.room.code, PUPILS_SCREEN, str(len(snapshot.members)))
    return replace(prompt, resume_token=str(token))


def _build_summary_blocks(snapshot: RoomSnapshot) -> list[Block]:
    if snapshot.room.has_roster:
        heading = ngettext("{count} pupil", "{count} pupils", len(snapshot.members))
        counts = Counter(member.group or gettext("no group") for member in snapshot.members)
        groups = format_name_list([f"{group} ({count})" for group, count in sorted(counts.items())])
        has_groups = any(member.group for member in snapshot.members)
        detail = gettext("Groups: {groups}", groups=groups) if has_groups else gettext("Only they can play here.")
    else:
        heading = gettext("Give this room a roster.")
        detail = gettext("Each pupil gets a PIN, and is themselves on any device.")
    warnings = list_group_warnings(snapshot.room.word_set.secrets, list_pupils(snapshot))
    if names := [member.name for member in list_limited_members(snapshot)]:
        warnings += (
            gettext("Too many wrong PINs were tried for: {names}.", names=format_name_list(names)),
            gettext("The long PIN on a slip always works. A new PIN resets the count."),
        )
    return [
        BLANK_LINE,
        Text(heading, "strong", centered=True),
        Text(detail, centered=True),
        *(Text(warning, "accent", centered=True) for warning in warnings),
        BLANK_LINE,
    ]


def _build_options(snapshot: RoomSnapshot) -> list[Option[PupilsAction]]:
    options = [
        Option(PupilsAction.BACK, gettext("Back")),
        Option(PupilsAction.ADD, gettext("Add pupils"), gettext("A name, or a whole class list")),
        Option(PupilsAction.SET_TITLE, gettext("Title"), gettext("Such as your class's name")),
    ]
    if not snapshot.members:
        return options
    if snapshot.room.has_roster:
        options.append(Option(PupilsAction.SHOW_PINS, gettext("PINs"), gettext("And slips to print")))
        detail = gettext("Name, group or PIN; merge or remove")
        return [*options, Option(PupilsAction.EDIT, gettext("Change a pupil"), detail)]
    return [*options, Option(PupilsAction.ADOPT_MEMBERS, gettext("PINs"), gettext("For those who have joined"))]


def _run_action(context: RoomContext, room: HostedRoom, device: str, action: PupilsAction) -> Flow[Text]:
    snapshot = context.service.require_snapshot(room.code)
    match action:
        case PupilsAction.ADD:
            return (yield from run_roster_import(context.service, room, device))
        case PupilsAction.ADOPT_MEMBERS:
            if (yield from confirm_roster_of_members(room)):
                yield from show_all_pins(context, room)
        case PupilsAction.SHOW_PINS:
            yield from show_all_pins(context, room)
        case PupilsAction.EDIT:
            page = Page(gettext("Pupils"), [Text(gettext("Which pupil?"), "strong", centered=True)])
            prompt = build_member_prompt(page, snapshot.members, prompt_id="pupils.edit")
            member = yield from prompt_for_value(prompt, partial(parse_member, snapshot.members))
            return (yield from run_member_menu(context, room, snapshot, member, device))
        case PupilsAction.SET_TITLE:
            page = build_room_page(room.code, gettext("What shall the room be called? Press Enter for no title."))
            prompt = Prompt(page, gettext("Title"), prompt_id="pupils.title")
            room.roster.set_title((yield from prompt_for_value(prompt, parse_room_title)))
    return BLANK_LINE
