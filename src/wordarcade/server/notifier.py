"""Polls the versions of rooms, once for the whole process, and notifies the subscribers of those that changed."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from random import random

from wordarcade.server.dependencies import ServerDependencies
from wordarcade.server.scheduler import BatchScheduler

POLL_INTERVAL_SECONDS = 0.25
MIN_UPDATE_INTERVAL_SECONDS = 1.0  # for one subscriber
JITTER_SECONDS_PER_SUBSCRIBER = 0.001  # spreads the updates of a large room over time
_DELETED = None, None  # the version and the phase of a room that no longer exists


class RoomUpdateNotifier:
    def __init__(self, dependencies: ServerDependencies, scheduler: BatchScheduler) -> None:
        self._dependencies = dependencies
        self._scheduler = scheduler
        # All are keyed by room code.
        self._subscriber_counts = Counter[str]()
        self._versions: Mapping[str, tuple[object, object]] = {}
        self._events: dict[str, asyncio.Event] = defaultdict(asyncio.Event)

    async def poll_rooms(self) -> None:
        """Poll until cancelled. Return at once if the server has no rooms."""
        while rooms := self._dependencies.rooms:
            await asyncio.sleep(POLL_INTERVAL_SECONDS)
            with suppress(self._dependencies.store_error_type):
                codes = list(self._subscriber_counts)
                versions = await self._scheduler.submit(rooms.poll_versions, codes)
                previous_versions = self._versions
                self._versions = {code: versions.get(code, _DELETED) for code in codes}
                for code in codes:
                    if previous_versions.get(code) != self._versions[code] and code in self._events:
                        self._events.pop(code).set()

    async def subscribe_to_room(self, code: str, send_update: Callable[[], Awaitable[bool]]) -> None:
        """Until cancelled, call `send_update` when the room may have changed. It returns whether it sent a message."""
        self._subscriber_counts[code] += 1
        try:
            seen_version = None
            while True:
                if seen_version == self._versions.get(code):
                    await self._events[code].wait()
                    await asyncio.sleep(self._choose_jitter_seconds(code, seen_version))
                seen_version = self._versions.get(code)
                if await send_update():
                    await asyncio.sleep(MIN_UPDATE_INTERVAL_SECONDS)
        finally:
            self._subscriber_counts[code] -= 1
            if not self._subscriber_counts[code]:
                del self._subscriber_counts[code]
                self._events.pop(code, None)

    def _choose_jitter_seconds(self, code: str, seen_version: tuple[object, object] | None) -> float:
        """Return 0 if the phase has changed, so that all members get the start and the end of a race together."""
        _, phase = self._versions.get(code, _DELETED)
        if seen_version and seen_version[1] != phase:
            return 0
        max_jitter_seconds = JITTER_SECONDS_PER_SUBSCRIBER * self._subscriber_counts[code]
        return random() * min(MIN_UPDATE_INTERVAL_SECONDS, max_jitter_seconds)
