"""Links to a room's printouts and CSV files. A host's cookie authorizes them, so they contain no key."""

from urllib.parse import urlencode

from wordarcade.i18n import gettext
from wordarcade.rooms.context import RoomContext
from wordarcade.ui.blocks import Block, Link, Row, Text


def build_print_link(context: RoomContext, code: str, name: str, label: str, **query: str | int) -> Link:
    url = f"{context.build_room_link(code)}/print/{name}"
    return Link(label, f"{url}?{urlencode(query)}" if query else url)


def build_csv_link(context: RoomContext, code: str, name: str, label: str) -> Link:
    return Link(label, f"{context.build_room_link(code)}/{name}.csv")


def build_print_block(context: RoomContext, code: str, name: str, label: str, **query: str | int) -> Block:
    return build_links_block(context, [build_print_link(context, code, name, label, **query)])


def build_links_block(context: RoomContext, links: list[Link], csv_advice: str = "") -> Block:
    """Return `links`, of which at least one is to a printout. A terminal gets instructions, with `csv_advice`."""
    if context.is_browser:
        return Row([[link] for link in links])
    advice = gettext("To print, open the Host link in a browser.")
    return Text(f"{advice} {csv_advice}".strip(), "quiet", centered=True)
