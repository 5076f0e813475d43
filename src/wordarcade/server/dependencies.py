"""The interfaces through which the server uses the games and the store, neither of which it imports."""

from asyncio import Future
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from wordarcade.server.rate_limits import ServerLimits
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.ui.flow import Flow
from wordarcade.ui.printouts import Printout
from wordarcade.ui.scores_overview import ScoresOverview


class RoomRequestError(Exception):
    """A request about a room was rejected. The message is translated for the client; the route selects the status."""


class RoomOperations(Protocol):
    def poll_versions(self, codes: Collection[str], /) -> Mapping[str, tuple[object, object]]:
        """Return the version and the race phase of each of `codes` whose room exists. Either changes with the room."""

    def save_upload(self, device: str, data: bytes, /) -> None:
        """Store a word list until the flow of `device` reads it."""

    def purge_next_chunk(self) -> bool:
        """Delete some rows of a deleted room. Return False if there were none."""

    def authorize_host(self, code: str, key: str, device: str, /) -> None:
        """Make `device` a host of the room. Raise RoomRequestError unless `key` is its host key."""

    def create_room(
        self, connection: ConnectionInfo, parameters: Mapping[str, str], data: bytes, key: str, /
    ) -> dict[str, object]:
        """Create a room, or a word set for an existing one, and return the JSON response. Raise RoomRequestError."""

    def export_csv(self, name: str, code: str, key: str, device: str, /) -> Iterator[str]:
        """Return chunks of CSV. Raise RoomRequestError unless `key`, or without one `device`, belongs to a host."""

    def build_printout(
        self, name: str, query: Mapping[str, str], origin: str, code: str, key: str, device: str, /
    ) -> Printout | None:
        """Return None if the room has nothing to print for `query`. Raise RoomRequestError as `export_csv` does."""


class ServerDependencies(NamedTuple):
    create_flow: Callable[[ConnectionInfo], Flow[Any]]
    build_scores_overview: Callable[[str], ScoresOverview]  # for one of `word_languages`, or "" for the server's words
    check_health: Callable[[], object]
    delete_expired_data: Callable[[], object]  # called hourly
    start_job: Callable[[Callable[[], Any]], Future[Any]]  # on the event loop; the store suspends it, and never blocks
    store_error_type: type[Exception]  # raised while the database is unavailable; flows handle it themselves
    cookie_lifetime_days: int
    word_languages: Collection[str] = ()
    rooms: RoomOperations | None = None
    rooms_unavailable_message: str = ""  # marked with `gettext_noop`, and translated for each request
    trust_forwarded_headers: bool = False  # only behind Heroku's router
    listen_host: str = "127.0.0.1"
    limits: ServerLimits = ServerLimits()
