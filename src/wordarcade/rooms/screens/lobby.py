"""The start of a timed race: the lobby, the countdown and the clock."""

from contextlib import suppress

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.rooms.clock import RacePhase, count_milliseconds_until
from wordarcade.rooms.labels import format_member_names
from wordarcade.rooms.models import Room
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import format_member_count
from wordarcade.rooms.word_sets import describe_word_set
from wordarcade.ui.blocks import BLANK_LINE, Block, Choice, Countdown, Page, Prompt, Text
from wordarcade.ui.flow import ROOM_UPDATED, Flow, Reply, forward_prompts
from wordarcade.ui.navigation import is_command
from wordarcade.ui.prompts import MENU_COMMAND, Option, ReturnToMenu, number_options, parse_option

MAX_LOBBY_NAMES = 12


def build_countdown(room: Room) -> Countdown | None:
    """Return the clock that runs down to the start or to the end, if the race has begun and is not over."""
    if not (room.clock and room.clock.starts_at and room.clock.ends_at):
        return None
    match room.phase:
        case RacePhase.COUNTDOWN:
            return Countdown(gettext("Starts in"), count_milliseconds_until(room.clock.starts_at), is_prominent=True)
        case RacePhase.RUNNING:
            return Countdown(gettext("Time left"), count_milliseconds_until(room.clock.ends_at))
        case _:
            return None


def build_countdown_blocks() -> list[Block]:
    return [BLANK_LINE, Text(gettext("Get ready!"), "strong", centered=True)]


def withhold_until_start[T](flow: Flow[T], membership: Membership, *, is_host: bool) -> Flow[T]:
    """Run `flow`, but show none of its prompts until the race runs."""

    def handle_prompt(prompt: Prompt) -> Flow[Reply]:
        yield from _wait_for_start(membership, is_host=is_host)
        return (yield prompt)

    return forward_prompts(flow, handle_prompt)


def _wait_for_start(membership: Membership, *, is_host: bool) -> Flow[None]:
    """Show the lobby and then the countdown, until the race runs. A host may start it from here.

    A room update makes no query and no blocking step, so that a thousand members can start at once.
    """
    session, context, room, _ = membership
    while True:
        snapshot = context.service.get_cached_snapshot(room.code)
        if (phase := (snapshot.room if snapshot else room).phase) >= RacePhase.RUNNING:
            return
        is_lobby = phase is RacePhase.LOBBY
        options = [Option(True, gettext("Start"))] if is_host and is_lobby else []
        blocks = _build_lobby_blocks(snapshot, is_host=is_host) if snapshot and is_lobby else build_countdown_blocks()
        reply = yield Prompt(
            Page(describe_word_set(room.word_set), blocks),
            gettext("Choose") if options else gettext("Waiting for the start"),
            number_options(options) or [Choice("", gettext("Refresh"))],
            inline_choices=True,
            commands=[MENU_COMMAND],
            subscribed_room_code=room.code,
            prompt_id="race.lobby" if is_lobby else "race.countdown",
        )
        if reply is ROOM_UPDATED:
            continue
        if is_command(reply, MENU_COMMAND):
            raise ReturnToMenu
        with suppress(ValidationError):
            parse_option(options, reply)
            if hosted_room := context.service.find_hosted_room(room.code, session.device):
                hosted_room.start_race(room)
        context.service.load_snapshot(room.code, force_refresh=bool(options))


def _build_lobby_blocks(snapshot: RoomSnapshot, *, is_host: bool) -> list[Block]:
    if is_host:
        message = gettext("You are in. Choose Start once everyone else is.")
    else:
        message = gettext("You are in! The host will start the race.")
    members = sorted(snapshot.present_members, key=lambda member: -member.joined_version)
    return [
        BLANK_LINE,
        Text(message, "strong", centered=True),
        BLANK_LINE,
        Text(format_member_count(len(members)), "accent", centered=True),
        Text(format_member_names(members, MAX_LOBBY_NAMES), "quiet", centered=True),
        BLANK_LINE,
    ]
