"""Parses the address of a server or a room, and stores this terminal's device token for each server."""

import os
import re
import secrets
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from yarl import URL

from wordarcade.i18n import gettext
from wordarcade.ui.serialization import sanitize_text

_LOCAL_HOST_PATTERN = re.compile(r"localhost|.*\.(local|lan|home\.arpa)|[\d.]+|.*:.*")
# A room code never has three consecutive letters, which distinguishes it from a host name.
_ROOM_CODE_PATTERN = re.compile(r"(?!.*[a-z]{3})[a-z0-9]{6}", re.ASCII | re.IGNORECASE)


class RemoteError(Exception):
    """The server cannot be used. The message is translated for the user; `retryable` means that it may be temporary."""

    def __init__(self, message: str, *, retryable: bool = False) -> None:
        super().__init__(message)
        self.retryable = retryable


class ServerAddress(NamedTuple):
    origin: URL
    room_code: str = ""
    host_key: str = ""

    @property
    def display_name(self) -> str:
        return self.origin.host_port_subcomponent or ""


def parse_address(text: str) -> ServerAddress:
    """Parse a server's address, a room link or a host link. Raise RemoteError for anything else.

    The default scheme is https, or http if there is a port or the host is on the local network.
    """
    text = text.strip()
    if _ROOM_CODE_PATTERN.fullmatch(text):
        raise RemoteError(
            gettext(
                "A code does not say which server has the room. Give its whole link, ending in /r/{code}.", code=text
            )
        )
    try:
        url = URL(text if "://" in text else f"//{text}")
        origin = _build_origin(url)
    except ValueError:
        excerpt = sanitize_text(text.partition("#")[0][:60])  # the fragment may be a host key
        raise RemoteError(gettext("'{text}' is not a server's address or a room's link.", text=excerpt)) from None
    # Prefix matches, since a link copied from a sentence may end in punctuation.
    if not (room_match := re.match("/r/([A-Za-z0-9]+)", url.path)):
        return ServerAddress(origin)
    key_match = re.match("[A-Za-z0-9]+", url.fragment)
    return ServerAddress(origin, room_match[1].upper(), key_match[0] if key_match else "")


def load_device_token(address: ServerAddress, data_directory: Path) -> str:
    """Return the cookie value for `address`, creating it on first use. Raise RemoteError if it cannot be stored.

    Each server has its own token, so that none can impersonate this terminal at another.
    """
    path = data_directory / "servers" / sha256(str(address.origin).encode()).hexdigest()[:32]
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "r+", errors="replace") as file:
            if not re.match("[0-9a-f]{32}", file.read(32)):
                file.truncate(0)
                print(secrets.token_hex(16), address.origin, file=file, flush=True)
            file.seek(0)
            return file.read(32)
    except OSError as error:
        message = gettext(
            "Cannot keep this terminal's identity in {directory}: {reason}.",
            directory=path.parent,
            reason=error.strerror,
        )
        raise RemoteError(message) from None


def _build_origin(url: URL) -> URL:
    is_local = url.explicit_port or _LOCAL_HOST_PATTERN.fullmatch(url.host or "")
    scheme, host = url.scheme or ("http" if is_local else "https"), url.raw_host or ""
    if scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host, re.ASCII):
        raise ValueError(f"Expected an HTTP or HTTPS URL with a host, got scheme {scheme!r} and host {host!r}")
    return URL.build(scheme=scheme, host=host, port=url.explicit_port)
