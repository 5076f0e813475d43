"""Failing fast while the database is unavailable."""

from copy import copy
from time import monotonic

from wordarcade.storage.errors import StoreError

COOLDOWN_SECONDS = 1


class CircuitBreaker:
    """Repeat an error for `COOLDOWN_SECONDS`, so that queued transactions do not each wait for the same timeout."""

    def __init__(self) -> None:
        self._error: StoreError | None = None
        self._open_until = 0.0

    def open(self, error: StoreError) -> StoreError:
        """Start the cooldown, and return `error` for the caller to raise."""
        self._error, self._open_until = copy(error), monotonic() + COOLDOWN_SECONDS
        return error

    def raise_if_open(self) -> None:
        if self._error and monotonic() < self._open_until:
            raise copy(self._error)  # each thread needs its own traceback
