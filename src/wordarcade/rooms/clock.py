"""The clock of a timed race. Its phase is derived from two stored times, so no timer has to survive a restart."""

from datetime import datetime, timedelta
from enum import IntEnum, auto
from typing import NamedTuple

from wordarcade.storage.timestamps import format_utc_timestamp

MAX_RACE_MINUTES = 180
COUNTDOWN_SECONDS = 5


class RacePhase(IntEnum):
    LOBBY = auto()
    COUNTDOWN = auto()
    RUNNING = auto()  # the only phase of a word set without a time limit
    OVER = auto()


class RaceClock(NamedTuple):
    """Two UTC timestamps, both None until a host starts the race."""

    starts_at: str | None = None
    ends_at: str | None = None

    def get_phase(self) -> RacePhase:
        if not (self.starts_at and self.ends_at):
            return RacePhase.LOBBY
        now = format_utc_timestamp()
        if now >= self.ends_at:
            return RacePhase.OVER
        return RacePhase.COUNTDOWN if now < self.starts_at else RacePhase.RUNNING


def schedule_race(minutes: int) -> RaceClock:
    """Return the clock of a race whose countdown begins now."""
    return RaceClock(format_utc_timestamp(-COUNTDOWN_SECONDS), format_utc_timestamp(-COUNTDOWN_SECONDS - 60 * minutes))


def count_milliseconds_until(timestamp: str) -> int:
    remaining = datetime.fromisoformat(timestamp) - datetime.fromisoformat(format_utc_timestamp())
    return max(0, remaining // timedelta(milliseconds=1))
