"""The host's menu for one member."""

from copy import replace
from enum import Enum, auto
from functools import partial

from wordarcade.core.names import ROOM_NAME_RULE, get_visual_name_key, parse_player_name
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.labels import format_name_list, format_room_title, parse_group
from wordarcade.rooms.models import Member, Room
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import build_member_prompt, build_room_page, parse_member
from wordarcade.rooms.screens.pins import confirm_roster_of_members, run_pin_menu
from wordarcade.rooms.screens.results import confirm_showing_words, show_guesses
from wordarcade.rooms.service import HostedRoom
from wordarcade.session import validate_player_name
from wordarcade.ui.blocks import BLANK_LINE, Page, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, choose_option, confirm, prompt_for_value


class MemberAction(Enum):
    BACK = auto()
    RENAME = auto()
    REMOVE = auto()
    MANAGE_PIN = auto()
    SHOW_GUESSES = auto()
    SET_GROUP = auto()
    MERGE = auto()


def run_member_menu(
    context: RoomContext, room: HostedRoom, snapshot: RoomSnapshot, member: Member, host_device: str
) -> Flow[Text]:
    """Run the member's menu, and return the notice for the host's screen."""
    page, options = build_room_page(room.code, member.name), _build_options(snapshot, member)
    notice = None
    while notice is None:  # /back in a sub-screen returns to this menu
        match (yield from choose_option(page, options, prompt_id=f"member.menu:{member.id}")):
            case MemberAction.BACK:
                notice = BLANK_LINE
            case MemberAction.RENAME:
                notice = yield from allow_back(_rename_member(room, member, has_roster=snapshot.room.has_roster))
            case MemberAction.REMOVE:
                notice = yield from allow_back(_remove_member(room, member, snapshot.room))
            case MemberAction.MANAGE_PIN:
                notice = yield from allow_back(_manage_pin(context, room, member))
            case MemberAction.SHOW_GUESSES:
                notice = yield from allow_back(_show_current_guesses(room, snapshot, member, host_device))
            case MemberAction.SET_GROUP:
                notice = yield from allow_back(_set_group(room, snapshot, member))
            case MemberAction.MERGE:
                notice = yield from allow_back(_merge_duplicate(room, snapshot, member))
    return notice


def _build_options(snapshot: RoomSnapshot, member: Member) -> list[Option[MemberAction]]:
    room, has_others = snapshot.room, len(snapshot.members) > 1
    options = [
        Option(MemberAction.BACK, gettext("Back")),
        Option(MemberAction.RENAME, gettext("Rename")),
        Option(MemberAction.REMOVE, gettext("Remove"), gettext("With their results")),
    ]
    if has_others or not room.is_duel:  # a roster would keep a duel's second player out
        detail = gettext("Show it, or make a new one") if room.has_roster else gettext("To play on another device")
        options.append(Option(MemberAction.MANAGE_PIN, gettext("PIN"), detail))
    if room.is_duel:
        return options
    options.append(Option(MemberAction.SHOW_GUESSES, gettext("Guesses"), gettext("Shows words: not for the projector")))
    if room.has_roster:
        options.append(Option(MemberAction.SET_GROUP, gettext("Group"), member.group))
    if has_others:
        options.append(Option(MemberAction.MERGE, gettext("Merge"), gettext("If they are here under two names")))
    return options


def _rename_member(room: HostedRoom, member: Member, *, has_roster: bool) -> Flow[Text]:
    parse_name = parse_player_name if has_roster else validate_player_name  # a real name may fail the profanity filter
    page = build_room_page(room.code, gettext("What shall {name} be called?", name=member.name))
    prompt = Prompt(page, gettext("New name"), prompt_id=f"member.rename:{member.id}")
    yield from prompt_for_value(prompt, lambda answer: room.rename_member(member, parse_name(answer, ROOM_NAME_RULE)))
    return Text(gettext("Renamed."), "good")


def _manage_pin(context: RoomContext, room: HostedRoom, member: Member) -> Flow[Text]:
    has_roster = context.service.require_snapshot(room.code, force_refresh=True).room.has_roster
    if has_roster or (yield from confirm_roster_of_members(room)):
        yield from run_pin_menu(context, room, member)
    return BLANK_LINE


def _set_group(room: HostedRoom, snapshot: RoomSnapshot, member: Member) -> Flow[Text]:
    group_by_key = {get_visual_name_key(other.group): other.group for other in snapshot.members if other.group}
    page = build_room_page(room.code, gettext("Which group is {name} in? Press Enter for none.", name=member.name))
    if group_by_key:
        groups = gettext("Groups: {groups}", groups=format_name_list(sorted(group_by_key.values())))
        page = replace(page, blocks=[*page.blocks, Text(groups, "quiet", centered=True)])
    prompt = Prompt(page, gettext("Group"), prompt_id=f"member.group:{member.id}")
    group = yield from prompt_for_value(prompt, parse_group)
    room.roster.set_group(member, group_by_key.get(get_visual_name_key(group), group))
    return Text(
        gettext("Saved. If {name} has finished a word of this set, it counts from the next set.", name=member.name),
        "good",
    )


def _merge_duplicate(room: HostedRoom, snapshot: RoomSnapshot, kept: Member) -> Flow[Text]:
    others = [member for member in snapshot.members if member.id != kept.id]
    question = Text(gettext("Which other name is also {name}?", name=kept.name), "strong", centered=True)
    prompt = build_member_prompt(Page(format_room_title(room.code), [question]), others, prompt_id="member.duplicate")
    duplicate = yield from prompt_for_value(prompt, partial(parse_member, others))
    names = {"kept": kept.name, "duplicate": duplicate.name}
    page = build_room_page(
        room.code, gettext("{kept} gets the results of {duplicate}, whose name is removed.", **names)
    )
    if shared_count := room.roster.count_shared_sets(kept, duplicate):
        warning = ngettext(
            "Both played {count} set. For a word that both finished, the result of the try that got further stays.",
            "Both played {count} sets. For a word that both finished, the result of the try that got further stays.",
            shared_count,
        )
        page = replace(page, blocks=[*page.blocks, Text(warning, "accent", centered=True), BLANK_LINE])
    if not (yield from confirm(page, gettext("Merge them?"), prompt_id=f"member.merge:{kept.id}:{duplicate.id}")):
        return BLANK_LINE
    yield BLOCKING_STEP
    room.roster.merge_members(kept, duplicate)
    return Text(gettext("Merged {duplicate} into {kept}.", **names), "good")


def _remove_member(room: HostedRoom, member: Member, settings: Room) -> Flow[Text]:
    yield BLOCKING_STEP
    page = build_room_page(room.code, _format_removal_warning(room, member, is_duel=settings.is_duel))
    question = gettext("Remove {name}?", name=member.name)
    if not (yield from confirm(page, question, prompt_id=f"member.remove:{member.id}")):
        return BLANK_LINE
    yield BLOCKING_STEP
    room.remove_member(member)
    if settings.has_roster:
        return Text(gettext("Removed {name}.", name=member.name), "good")
    return Text(gettext("Removed {name}. To keep them out, stop joins.", name=member.name), "good")


def _format_removal_warning(room: HostedRoom, member: Member, *, is_duel: bool) -> str:
    if is_duel:
        return gettext("{name} will be removed, and the duel's wins and secrets deleted for good.", name=member.name)
    word_count, set_count = room.count_finished_words(member)
    if not word_count:
        return gettext("{name} has not finished a word, so no results will be deleted.", name=member.name)
    return ngettext(
        "All of {name}'s results will be deleted for good: {count} finished word in {sets}.",
        "All of {name}'s results will be deleted for good: {count} finished words in {sets}.",
        word_count,
        name=member.name,
        sets=ngettext("{count} set", "{count} sets", set_count),
    )


def _show_current_guesses(room: HostedRoom, snapshot: RoomSnapshot, member: Member, host_device: str) -> Flow[Text]:
    if (yield from confirm_showing_words(snapshot, host_device)):
        yield from show_guesses(room, snapshot.room.set_number, member)
    return BLANK_LINE
