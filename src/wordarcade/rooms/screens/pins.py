"""The host's screens that show PINs. Each is behind a warning, since the host's screen may be projected."""

from collections.abc import Sequence
from copy import replace
from itertools import batched
from math import ceil

from wordarcade.i18n import gettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.errors import MemberNotFoundError
from wordarcade.rooms.labels import format_room_title
from wordarcade.rooms.models import Member, Pupil
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import build_room_page, get_private_status, show_private_page
from wordarcade.rooms.screens.print_links import build_print_block
from wordarcade.rooms.service import HostedRoom
from wordarcade.storage.timestamps import format_utc_timestamp
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Prompt, Row, Table, Text
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.prompts import Option, choose_option, confirm

PIN_PROMPT_PREFIX = "pins."  # of the id of each prompt that shows a PIN
MAX_SINGLE_TABLE_ROWS = 14
LIMIT_WARNING_SECONDS = 60 * 60


def clear_screen_after_pins[T](flow: Flow[T]) -> Flow[T]:
    """Run `flow`, and erase each prompt that has shown a PIN, also from the scrollback of a line interface."""
    has_shown_pins = False

    def mark_prompt(prompt: Prompt) -> Prompt:
        nonlocal has_shown_pins
        follows_pins, has_shown_pins = has_shown_pins, prompt.prompt_id.startswith(PIN_PROMPT_PREFIX)
        return replace(prompt, clears_screen=True) if follows_pins else prompt

    return map_prompts(flow, mark_prompt)


def list_limited_members(snapshot: RoomSnapshot) -> list[Member]:
    """Return the pupils whose PINs have recently been rate-limited."""
    cutoff = format_utc_timestamp(LIMIT_WARNING_SECONDS)
    return [member for member in snapshot.members if member.pin_limited_at > cutoff]


def confirm_roster_of_members(room: HostedRoom) -> Flow[bool]:
    """Make the room's members its roster if the host confirms, and return whether they did."""
    page = build_room_page(room.code, gettext("Everyone who has joined gets a PIN, which works on any device."))
    effect = Text(gettext("Their results stay. From then on, only they and those you add can play."), centered=True)
    page = replace(page, blocks=[*page.blocks, effect, BLANK_LINE])
    if is_confirmed := bool(
        (yield from confirm(page, gettext("Give out PINs?"), prompt_id=f"roster.adopt:{room.code}"))
    ):
        room.roster.import_entries([])
    return is_confirmed


def show_all_pins(context: RoomContext, room: HostedRoom) -> Flow[None]:
    if not (yield from _confirm_showing_pins(room.code)):
        return
    pupils = room.roster.list_pupils()
    row_count = max(MAX_SINGLE_TABLE_ROWS, ceil(len(pupils) / 2))
    tables: list[list[Block]] = [[_build_pin_table(part)] for part in batched(pupils, row_count, strict=False)]
    blocks = [build_print_block(context, room.code, "slips", gettext("Print the slips")), Row(tables or [[BLANK_LINE]])]
    yield from show_private_page(Page(gettext("PINs"), blocks), prompt_id=f"{PIN_PROMPT_PREFIX}all:{room.code}")


def run_pin_menu(context: RoomContext, room: HostedRoom, member: Member) -> Flow[None]:
    """Show a pupil's PIN, and offer to replace it."""
    if not (yield from _confirm_showing_pins(room.code)):
        return
    detail = gettext("The old one stops working, and {name} is signed out", name=member.name)
    options, notice = [Option(False, gettext("Back")), Option(True, gettext("New PIN"), detail)], BLANK_LINE
    while True:
        if not (pupil := next((pupil for pupil in room.roster.list_pupils() if pupil.id == member.id), None)):
            raise MemberNotFoundError
        blocks = [
            BLANK_LINE,
            Text(gettext("PIN of {name}: {pin}", name=pupil.name, pin=pupil.pin), "strong", centered=True),
            Text(gettext("Long PIN: {pin}", pin=pupil.format_long_pin()), centered=True),
            build_print_block(context, room.code, "slips", gettext("Print this slip"), pupil=pupil.id),
            BLANK_LINE,
        ]
        page = Page(format_room_title(room.code), blocks, get_private_status(), notice)
        if not (yield from choose_option(page, options, prompt_id=f"{PIN_PROMPT_PREFIX}pupil:{member.id}")):
            return
        room.roster.replace_pin(member)
        notice = Text(gettext("This is the new PIN."), "good")


def _confirm_showing_pins(code: str) -> Flow[bool]:
    page = build_room_page(code, gettext("The next screen shows PINs: turn the projector off first."))
    return bool((yield from confirm(page, gettext("Is it off?"), prompt_id=f"roster.projector:{code}")))


def _build_pin_table(pupils: Sequence[Pupil]) -> Table:
    return Table("", [gettext("Name"), gettext("PIN")], [(pupil.name, pupil.pin) for pupil in pupils], "{0}: {1}")
