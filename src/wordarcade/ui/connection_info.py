"""The information about a client that a server passes to its flow."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple, Protocol


class RoomLimiter(Protocol):
    """The server's rate limits on one client's room operations."""

    def allows_code_attempt(self, code: str) -> bool:
        """Return False after too many wrong codes, which prevents the enumeration of rooms."""

    def record_code_attempt(self, code: str, *, found: bool) -> None: ...

    def allows_pin_attempt(self, target: str, last_pupil_id: str) -> bool:
        """Return False after too many wrong PINs for `target`, which identifies a pupil and their current PIN.

        `last_pupil_id` is the pupil of that room who last signed in on this device, or empty.
        """

    def record_wrong_pin(self, target: str, last_pupil_id: str) -> None: ...

    def try_open_room(self, word_count: int) -> bool:
        """Consume today's quota for one room of `word_count` words. Return False if it is exhausted."""

    def try_add_word_set(self, word_count: int) -> bool:
        """Consume today's quota for one more word set in an existing room. Return False if it is exhausted."""


class ConnectionInfo(NamedTuple):
    device: str
    today: Callable[[], date]  # returns the date in the client's time zone
    resume_token: str
    origin: str  # this server's public origin, such as `https://example.org`
    limiter: RoomLimiter
    in_browser: bool = True  # False for `join`, whose menu has Quit
    is_page: bool = False  # the client is the server's own page, and neither `join` nor a program
    is_piped: bool = False  # the client is `join`, and its input or output is not a terminal
