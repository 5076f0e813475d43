"""The host's screen, which shows no words and so may be projected, and its actions."""

from enum import Enum, auto

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.errors import HostSignedOutError
from wordarcade.rooms.links import get_link_warning
from wordarcade.rooms.models import Member, Room
from wordarcade.rooms.reports import count_started_sets
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.access import run_devices_menu, show_host_link
from wordarcade.rooms.screens.common import (
    build_room_page,
    parse_option_or_member,
)
from wordarcade.rooms.screens.members import run_member_menu
from wordarcade.rooms.screens.new_words import run_new_words
from wordarcade.rooms.screens.overview import add_overview
from wordarcade.rooms.screens.pins import clear_screen_after_pins
from wordarcade.rooms.screens.progress import show_progress
from wordarcade.rooms.screens.pupils import PUPILS_SCREEN, run_pupils_menu
from wordarcade.rooms.screens.results import confirm_showing_words, show_results
from wordarcade.rooms.screens.sets import run_sets_menu
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_sets import describe_word_set
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Page, Prompt, Text
from wordarcade.ui.dates import format_date
from wordarcade.ui.flow import (
    BLOCKING_STEP,
    INTERRUPTED,
    Flow,
    intercept_answers,
    subscribe_until,
    subscribe_while,
)
from wordarcade.ui.formatting import format_labeled_value, join_sentences, join_with_commas
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, confirm, number_options, prompt_for_value
from wordarcade.ui.resume_token import ResumeToken, TokenKind


class HostAction(Enum):
    START_RACE = auto()
    END_RACE = auto()
    SHOW_RESULTS = auto()
    ADD_WORD_SET = auto()
    LOCK_ROOM = auto()
    UNLOCK_ROOM = auto()
    PLAY = auto()
    SHOW_HOST_LINK = auto()
    DELETE_ROOM = auto()
    MANAGE_DEVICES = auto()
    MANAGE_PUPILS = auto()
    SHOW_PROGRESS = auto()
    MANAGE_SETS = auto()
    SHOW_RANKS = auto()
    HIDE_RANKS = auto()


def run_host_screen(session: PlayerSession, context: RoomContext, room: HostedRoom, screen: str) -> Flow[ResumeToken]:
    """Start at the sub-screen `screen`, if it is one, and return the next screen.

    Raise `RoomError`, from any sub-screen, once the device is no longer a host.
    """

    def check_answer(prompt: Prompt, answer: str) -> None:
        room.check_authorization()

    def is_signed_out() -> bool:
        snapshot = context.service.get_cached_snapshot(room.code)
        return snapshot is not None and session.device not in snapshot.host_devices

    room.record_visit()
    menu: Flow[ResumeToken] = intercept_answers(_run_host_menu(session, context, room, screen), check_answer)
    if (token := (yield from subscribe_until(clear_screen_after_pins(menu), room.code, is_signed_out))) is INTERRUPTED:
        raise HostSignedOutError(room.code)
    return token


def _run_host_menu(session: PlayerSession, context: RoomContext, room: HostedRoom, screen: str) -> Flow[ResumeToken]:
    if screen == PUPILS_SCREEN and not context.service.require_snapshot(room.code).room.is_duel:
        yield from allow_back(run_pupils_menu(context, room, session.device))
    notice = BLANK_LINE
    while True:
        snapshot = context.service.require_snapshot(room.code, force_refresh=True)
        action = yield from _prompt_for_action(context, snapshot.room, notice)
        if action is INTERRUPTED:
            continue
        if action is HostAction.PLAY:
            return ResumeToken(TokenKind.ROOM, room.code)
        snapshot = context.service.get_cached_snapshot(room.code) or snapshot
        try:
            notice = (yield from allow_back(_run_action(session, context, room, snapshot, action))) or BLANK_LINE
        except ValidationError as error:
            notice = Text(str(error), "bad")


def _prompt_for_action(context: RoomContext, room: Room, notice: Text) -> Flow[HostAction | Member | INTERRUPTED]:
    """Show the live overview and the menu. Return `INTERRUPTED` once the menu that was built for `room` is stale."""
    phase = room.phase
    options, menu_state = _build_options(room, phase), _get_menu_state(room, phase)

    def get_matching_snapshot() -> RoomSnapshot | None:
        snapshot = context.service.get_cached_snapshot(room.code)
        if snapshot and _get_menu_state(snapshot.room, snapshot.room.phase) == menu_state:
            return snapshot
        return None

    def parse_answer(answer: str) -> HostAction | Member | INTERRUPTED:
        snapshot = get_matching_snapshot()
        return parse_option_or_member(options, snapshot.members, answer) if snapshot else INTERRUPTED

    def render_prompt(prompt: Prompt, snapshot: RoomSnapshot) -> Prompt:
        return add_overview(prompt, snapshot, context.build_room_link(room.code))

    description = join_with_commas(room.word_set.title, describe_word_set(room.word_set))
    title = format_labeled_value(room.title, description) if room.title else description
    prompt = Prompt(
        Page(title, notice=notice if notice.text else _build_default_notice(context, room)),
        gettext("Choose"),
        number_options(options),
        inline_choices=True,
        resume_token=str(ResumeToken(TokenKind.HOST, room.code, step=str(room.set_number))),
        disables_idle_timeout=True,
        accepts_text=True,
        prompt_id="host.menu",
    )
    return subscribe_while(prompt_for_value(prompt, parse_answer), room.code, get_matching_snapshot, render_prompt)


def _get_menu_state(room: Room, phase: RacePhase) -> tuple[object, ...]:
    """Return the values that the menu's title and options depend on."""
    return room.set_number, room.word_set.revision, room.is_locked, room.has_roster, room.shows_ranks, room.title, phase


def _build_options(room: Room, phase: RacePhase) -> list[Option[HostAction]]:
    options = []
    if phase is RacePhase.LOBBY:
        options.append(Option(HostAction.START_RACE, gettext("Start")))
    elif phase is RacePhase.RUNNING and room.clock:
        options.append(Option(HostAction.END_RACE, gettext("End now")))
    if not room.is_duel:  # a duel's results are on its players' screens
        if count_started_sets(room):
            options.append(Option(HostAction.SHOW_RESULTS, gettext("Results")))
        options.append(Option(HostAction.ADD_WORD_SET, gettext("New words")))
    options += [
        _build_toggle_option(room),
        Option(HostAction.PLAY, gettext("Play")),
        Option(HostAction.SHOW_HOST_LINK, gettext("Host link")),
        Option(HostAction.DELETE_ROOM, gettext("Delete")),
        Option(HostAction.MANAGE_DEVICES, gettext("Devices")),
    ]
    if not room.is_duel:
        options.append(Option(HostAction.MANAGE_PUPILS, gettext("Pupils")))
        options.append(Option(HostAction.SHOW_PROGRESS, gettext("Progress")))
        options.append(Option(HostAction.MANAGE_SETS, gettext("Sets")))
    return options


def _build_toggle_option(room: Room) -> Option[HostAction]:
    """Nobody can join a room with a roster uninvited, so its ranks take the number of Stop joins."""
    if room.has_roster and not room.is_duel:
        if room.shows_ranks:
            return Option(HostAction.HIDE_RANKS, gettext("Hide ranks"))
        return Option(HostAction.SHOW_RANKS, gettext("Show ranks"))
    if room.is_locked:
        return Option(HostAction.UNLOCK_ROOM, gettext("Allow joins"))
    return Option(HostAction.LOCK_ROOM, gettext("Stop joins"))


def _build_default_notice(context: RoomContext, room: Room) -> Text:
    if room.phase is RacePhase.LOBBY:
        advice = gettext("Choose Start once everyone is in. To race too, choose Play first.")
        return Text(join_sentences(advice, get_link_warning(context)), "accent")
    if room.phase is RacePhase.COUNTDOWN:
        return BLANK_LINE
    usage = gettext("Tap or type a name to change it.") if context.is_browser else gettext("Type a name to change it.")
    expiry = gettext("If unused, the room is deleted on {date}.", date=format_date(room.deletion_date))
    return Text(join_sentences(usage, expiry, get_link_warning(context)), "quiet")


def _run_action(
    session: PlayerSession, context: RoomContext, room: HostedRoom, snapshot: RoomSnapshot, action: HostAction | Member
) -> Flow[Text]:
    """Perform `action`, and return the notice for the host's screen."""
    match action:
        case Member():
            return (yield from run_member_menu(context, room, snapshot, action, session.device))
        case HostAction.START_RACE:
            room.start_race(snapshot.room)
        case HostAction.END_RACE:
            page = build_room_page(room.code, gettext("The clock will stop, and the result will be final."))
            if (yield from confirm(page, gettext("End the race now?"), prompt_id=f"host.end_race:{room.code}")):
                room.end_race(snapshot.room)
        case HostAction.SHOW_RESULTS:
            if (yield from confirm_showing_words(snapshot, session.device)):
                yield from show_results(context, room)
        case HostAction.SHOW_PROGRESS:
            if (yield from confirm_showing_words(snapshot, session.device)):
                yield from show_progress(context, room)
        case HostAction.ADD_WORD_SET:
            return (yield from run_new_words(session, context, room))
        case HostAction.MANAGE_SETS:
            return (yield from run_sets_menu(session, context, room))
        case HostAction.LOCK_ROOM | HostAction.UNLOCK_ROOM:
            room.set_locked(enabled=action is HostAction.LOCK_ROOM)
        case HostAction.SHOW_RANKS:
            page = build_room_page(room.code, gettext("Everyone will see who is first and who is last."))
            if (yield from confirm(page, gettext("Show ranks?"), prompt_id=f"host.show_ranks:{room.code}")):
                room.roster.set_shows_ranks(enabled=True)
        case HostAction.HIDE_RANKS:
            room.roster.set_shows_ranks(enabled=False)
        case HostAction.MANAGE_PUPILS:
            yield from run_pupils_menu(context, room, session.device)
        case HostAction.SHOW_HOST_LINK:
            yield from show_host_link(context, room)
        case HostAction.MANAGE_DEVICES:
            return (yield from run_devices_menu(room, snapshot))
        case HostAction.DELETE_ROOM:
            page = build_room_page(room.code, gettext("Its words, names and results will be gone for good."))
            if (yield from confirm(page, gettext("Delete the room?"), prompt_id=f"host.delete:{room.code}")):
                yield BLOCKING_STEP
                room.delete()
    return BLANK_LINE
