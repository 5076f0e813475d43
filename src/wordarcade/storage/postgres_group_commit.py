"""Group commit on PostgreSQL: the transactions of all waiting jobs share one round trip.

That is possible for a read, and for a write that reads no result. Reads have a queue of their own, so that they wait
for no commit. A transaction that fails there, is slow or waits for a lock is removed, and the others are sent again.
It is then repeated on a connection of its own, with the usual timeouts.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import accumulate

from psycopg.pq.abc import PGresult

from wordarcade.storage.database import AccessMode
from wordarcade.storage.jobs import BatchQueue, wait_for_coroutine
from wordarcade.storage.postgres_connection import ReadTimeoutConnection
from wordarcade.storage.postgres_errors import is_connection_failure
from wordarcade.storage.statement_batching import BEGIN, COMMIT, build_local_settings, get_error

LOCK_TIMEOUT_SECONDS, STATEMENT_TIMEOUT_SECONDS = 0.05, 0.25  # for which one transaction can delay the others
MAX_SHARED_STATEMENTS = 50  # of one transaction
MAX_ATTEMPTS = 4  # for one batch. After that, the cause is probably common to all of its transactions
QUEUE_COUNT = 2


class _Request:
    def __init__(self, statements: list[bytes]) -> None:
        self.statements = statements
        self.results: list[PGresult] | None = None  # set only once they are committed


class GroupCommit:
    def __init__(self, connect: Callable[[], AbstractContextManager[ReadTimeoutConnection]], pool_size: int) -> None:
        self._connect = connect
        settings = build_local_settings(LOCK_TIMEOUT_SECONDS, STATEMENT_TIMEOUT_SECONDS)
        self._reads = BatchQueue(partial(self._send_batch, settings, []))
        self._writes = BatchQueue(partial(self._send_batch, [BEGIN, *settings], [COMMIT]))
        self._unshared_slots = asyncio.Semaphore(max(1, pool_size - QUEUE_COUNT))

    def try_execute(self, access: AccessMode, statements: list[bytes], *, is_commit: bool) -> list[PGresult] | None:
        """Return the results of a transaction's first round trip, or None if it needs a connection of its own."""
        is_shareable = access == "read" or (access == "write" and is_commit)
        if not is_shareable or not 0 < len(statements) <= MAX_SHARED_STATEMENTS:
            return None
        (self._reads if access == "read" else self._writes).submit_item(request := _Request(statements))
        return request.results

    @contextmanager
    def reserve_connection(self) -> Iterator[None]:
        """Wait until the job can take a connection and still leave one for each queue."""
        wait_for_coroutine(self._unshared_slots.acquire())
        try:
            yield
        finally:
            self._unshared_slots.release()

    def _send_batch(self, preamble: Sequence[bytes], epilogue: Sequence[bytes], requests: list[_Request]) -> None:
        with self._connect() as connection:
            for _ in range(min(MAX_ATTEMPTS, len(requests))):
                statements = [statement for request in requests for statement in request.statements]
                results = connection.execute_statements([*preamble, *statements, *epilogue])
                offsets = list(accumulate((len(request.statements) for request in requests), initial=len(preamble)))
                spans = list(map(range, offsets, offsets[1:], strict=False))
                if not (error := get_error(results)):
                    for request, span in zip(requests, spans, strict=True):
                        request.results = results[span.start : span.stop]
                    return
                if is_connection_failure(error):
                    raise error
                connection.rollback()
                requests = [
                    request for request, span in zip(requests, spans, strict=True) if len(results) - 1 not in span
                ]
