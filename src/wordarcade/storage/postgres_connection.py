"""A connection to PostgreSQL that has a read timeout, and that suspends a job where it would block a thread."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

import psycopg
from psycopg import generators
from psycopg.abc import PQGen
from psycopg.pq.abc import PGresult
from psycopg.waiting import Ready, Wait

lazy from wordarcade.storage import jobs

READ_TIMEOUT_SECONDS = 2.5  # without a byte from the server, after which the query is cancelled
CANCEL_TIMEOUT_SECONDS = 0.5  # for the server to react to the cancellation, after which it counts as unreachable


class _ReadTimeoutError(psycopg.OperationalError):
    """The server reacted neither to a query nor to its cancellation."""


class ReadTimeoutConnection(psycopg.Connection[Any]):
    """Cancel a query when no data arrives. The server's own timeouts do not fire if the server has stalled."""

    has_read_timeout = True
    is_used_by_job = False

    def execute_statements(self, statements: Sequence[bytes]) -> list[PGresult]:
        """Execute `statements` in one round trip, up to the first that fails. Its result is then the last."""
        self.pgconn.send_query(b"\n;".join(statements))
        results: list[PGresult] = self.wait(generators.execute(self.pgconn))
        return results

    def wait(self, gen: PQGen[Any], interval: float = 0.1, timeout: float | None = None) -> Any:
        operation = self._enforce_read_timeout(gen, interval) if self.has_read_timeout else gen
        try:
            if self.is_used_by_job:
                return self._wait_in_job(operation, interval)
            return super().wait(operation, interval, timeout)
        except _ReadTimeoutError:
            self.pgconn.finish()  # or the rollback would wait as well
            raise

    def _wait_in_job(self, operation: PQGen[Any], interval: float) -> Any:
        try:
            events = next(operation)
            while True:
                is_ready = jobs.wait_for_socket(self.pgconn.socket, interval, or_writable=bool(events & Wait.W))
                events = operation.send(Ready(events) if is_ready else Ready.NONE)
        except StopIteration as stop:
            return stop.value

    def _enforce_read_timeout(self, operation: PQGen[Any], interval: float) -> PQGen[Any]:
        """Relay `operation`, which psycopg resumes with a false value after each `interval` without socket activity."""
        idle_seconds, is_cancelled = 0.0, False
        try:
            awaited_events = next(operation)
            while True:
                if ready_events := (yield awaited_events):
                    idle_seconds = 0
                elif (idle_seconds := idle_seconds + interval) >= READ_TIMEOUT_SECONDS + CANCEL_TIMEOUT_SECONDS:
                    raise _ReadTimeoutError
                elif idle_seconds >= READ_TIMEOUT_SECONDS and not is_cancelled:
                    # Closing the connection instead would leave the query running, and a COMMIT sent with it.
                    is_cancelled, start_time = True, monotonic()
                    cancel_query = partial(self.cancel_safe, timeout=CANCEL_TIMEOUT_SECONDS)
                    with suppress(psycopg.OperationalError):
                        jobs.wait_for_thread(cancel_query) if self.is_used_by_job else cancel_query()
                    idle_seconds += monotonic() - start_time
                awaited_events = operation.send(ready_events)
        except StopIteration as stop:
            return stop.value
