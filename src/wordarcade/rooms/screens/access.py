"""The host's screens for host links, host devices and shared devices."""

from enum import Enum, auto

from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.labels import format_room_title
from wordarcade.rooms.models import Room
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import build_room_page, show_private_page
from wordarcade.rooms.service import HostedRoom
from wordarcade.ui.blocks import BLANK_LINE, Link, Page, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, choose_option, confirm


class DeviceAction(Enum):
    BACK = auto()
    SIGN_OUT = auto()
    SIGN_OUT_OTHERS = auto()
    ALLOW_SHARING = auto()
    STOP_SHARING = auto()


def show_host_link(context: RoomContext, room: HostedRoom) -> Flow[None]:
    """Create a host key, and show its link."""
    warning = gettext("Whoever has this link is a host of the room, and sees all its results.")
    link = Link(gettext("Host link"), context.build_host_link(room.code, room.create_key()), private=True)
    page = Page(format_room_title(room.code), [BLANK_LINE, Text(warning, "strong", centered=True), BLANK_LINE, link])
    yield from show_private_page(page, prompt_id=f"host.link:{room.code}")


def run_devices_menu(room: HostedRoom, snapshot: RoomSnapshot) -> Flow[Text]:
    """Run the Devices menu, and return the notice for the host's screen."""
    summary = ngettext(
        "The host is signed in on {count} device.",
        "The host is signed in on {count} devices.",
        len(snapshot.host_devices),
    )
    page, options = build_room_page(room.code, summary), _build_options(snapshot.room)
    while True:
        match (yield from choose_option(page, options, prompt_id=f"host.devices:{room.code}")):
            case DeviceAction.BACK:
                return BLANK_LINE
            case DeviceAction.SIGN_OUT:
                if (yield from allow_back(_confirm_sign_out(room))):
                    room.sign_out()
                    return BLANK_LINE
            case DeviceAction.SIGN_OUT_OTHERS:
                if (yield from allow_back(_confirm_sign_out_others(room.code))):
                    room.revoke_other_credentials()
                    return Text(gettext("Only this device is a host now. Host link makes a new link."), "good")
            case DeviceAction.ALLOW_SHARING:
                room.set_shared_devices(enabled=True)
                return Text(gettext("Players may now share a device, with /name. The results mark them."), "good")
            case DeviceAction.STOP_SHARING:
                room.set_shared_devices(enabled=False)
                return Text(gettext("Each device now has one player. Those who already share one stay."), "good")


def _build_options(room: Room) -> list[Option[DeviceAction]]:
    options = [
        Option(DeviceAction.BACK, gettext("Back")),
        Option(DeviceAction.SIGN_OUT, gettext("Sign out here"), gettext("This device stops being a host")),
        Option(DeviceAction.SIGN_OUT_OTHERS, gettext("Sign out all others"), gettext("And revoke every host link")),
    ]
    if room.has_roster:  # any device may be shared
        return options
    if room.allows_shared_devices:
        detail = gettext("No new second names on a device")
        options.append(Option(DeviceAction.STOP_SHARING, gettext("Stop shared devices"), detail))
    elif not room.is_duel:
        detail = gettext("Several players on one tablet")
        options.append(Option(DeviceAction.ALLOW_SHARING, gettext("Allow shared devices"), detail))
    return options


def _confirm_sign_out(room: HostedRoom) -> Flow[bool]:
    """Return whether the host confirms. Raise `LastHostError` if no host would be left."""
    room.check_can_sign_out()
    page = build_room_page(room.code, gettext("You will need a host link to host on this device again."))
    return bool((yield from confirm(page, gettext("Sign out here?"), prompt_id=f"host.sign_out:{room.code}")))


def _confirm_sign_out_others(code: str) -> Flow[bool]:
    page = build_room_page(code, gettext("Only this device will be a host. Every host link will stop working."))
    return bool((yield from confirm(page, gettext("Sign out all others?"), prompt_id=f"host.sign_out_others:{code}")))
