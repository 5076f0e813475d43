"""The state that the room screens and modes of one connection share."""

from collections.abc import Callable
from typing import NamedTuple, Self

from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.service import RoomService
from wordarcade.ui.connection_info import ConnectionInfo, RoomLimiter
from wordarcade.ui.flow import INTERRUPTED, Flow, subscribe_until


class RoomContext(NamedTuple):
    service: RoomService
    origin: str  # the server's public base URL
    rate_limiter: RoomLimiter
    is_browser: bool
    is_page: bool = False

    @classmethod
    def from_connection(cls, service: RoomService, connection: ConnectionInfo) -> Self:
        return cls(service, connection.origin, connection.limiter, connection.in_browser, connection.is_page)

    def subscribe_until_snapshot[T](
        self, flow: Flow[T], code: str, condition: Callable[[RoomSnapshot], bool]
    ) -> Flow[T | INTERRUPTED]:
        """Run `flow` until the room's cached snapshot meets `condition` or is gone. It makes no query."""

        def is_met() -> bool:
            snapshot = self.service.get_cached_snapshot(code)
            return snapshot is None or condition(snapshot)

        return subscribe_until(flow, code, is_met)

    def build_room_link(self, code: str) -> str:
        return f"{self.origin}/r/{code}"

    def build_host_link(self, code: str, key: str) -> str:
        """Return a link with `key` in its fragment, which browsers send to no server."""
        return f"{self.build_room_link(code)}#{key}"
