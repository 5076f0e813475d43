"""The periodic lines of the log: players and latency each hour, and the limits that were reached each minute."""

import asyncio
import logging
from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import ceil
from time import monotonic

ACTIVITY_INTERVAL_SECONDS = 3600
LIMITS_INTERVAL_SECONDS = 60
LATENCY_BOUNDS_SECONDS = [0.0001 * 1.1**index for index in range(150)]  # 10% apart, from 0.1 ms to over 2 minutes

logger = logging.getLogger("wordarcade")
_limit_hits = Counter[str]()  # for the whole process, as its log is


def record_limit_hit(name: str) -> None:
    """Count a rejection by the limit `name`, which is a field of `ServerLimits`."""
    _limit_hits[name] += 1


def log_limit_hits() -> None:
    counts = [f"{name} {_limit_hits.pop(name)}" for name in sorted(_limit_hits)]
    if counts:
        logger.warning("Limits reached: %s", ", ".join(counts))


class ActivityLog:
    """Counts connections and answers. A latency is counted in a histogram, in constant time and memory."""

    def __init__(self) -> None:
        self._player_count = self._peak_player_count = 0
        self._start_period()

    def record_player_count(self, player_count: int) -> None:
        self._player_count = player_count
        self._peak_player_count = max(self._peak_player_count, player_count)

    def record_latency(self, seconds: float) -> None:
        self._latency_counts[bisect_left(LATENCY_BOUNDS_SECONDS, seconds, hi=len(LATENCY_BOUNDS_SECONDS) - 1)] += 1

    async def log_periodically(self) -> None:
        """Run until cancelled."""
        while True:
            await asyncio.sleep(LIMITS_INTERVAL_SECONDS)
            log_limit_hits()
            if monotonic() - self._started_at >= ACTIVITY_INTERVAL_SECONDS:
                self.log_activity()

    def log_final_activity(self) -> None:
        """Log the rest of the last hour, unless nobody connected in it."""
        if self._peak_player_count:
            self.log_activity()

    def log_activity(self) -> None:
        """Log the period since the last call, and start another."""
        cumulative_counts = list(accumulate(self._latency_counts))
        answer_count, minutes = cumulative_counts[-1], (monotonic() - self._started_at) / 60
        message = f"Last {minutes:.0f} min: players {self._player_count} (peak {self._peak_player_count})"
        message += f", answers {answer_count}"
        if answer_count:
            median, p99, worst = (
                1000 * LATENCY_BOUNDS_SECONDS[bisect_left(cumulative_counts, ceil(answer_count * fraction))]
                for fraction in (0.5, 0.99, 1)
            )
            message += f", latency median {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms"
        logger.info("%s", message)
        self._start_period()

    def _start_period(self) -> None:
        self._started_at, self._peak_player_count = monotonic(), self._player_count
        self._latency_counts = [0] * len(LATENCY_BOUNDS_SECONDS)
