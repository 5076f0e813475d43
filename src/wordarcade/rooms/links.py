"""The warning about a room link that other devices cannot open."""

from wordarcade.i18n import gettext
from wordarcade.rooms.context import RoomContext

_LOOPBACK_HOST_PREFIXES = ("127.", "localhost", "[::1]")


def get_link_warning(context: RoomContext) -> str:
    return get_url_warning(context.origin)


def get_url_warning(url: str) -> str:
    """Return a warning if the host of `url` is a loopback address, and otherwise an empty string."""
    if url.partition("://")[2].startswith(_LOOPBACK_HOST_PREFIXES):
        return gettext("Only this machine can open the link: serve with --host 0.0.0.0 for others.")
    return ""
