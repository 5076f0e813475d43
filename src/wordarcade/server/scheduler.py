"""Schedules the jobs that use the store, so that neither a slow store nor a slow job delays other clients.

A quick job runs on the event loop, since handing it to a thread would cost more than the job. The store suspends it for
each transaction, and commits those of all waiting jobs together. A slow job runs in a thread.

Every job runs in a copy of its submitter's context, and so in its locale.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from wordarcade.server.process import reduce_switch_interval
from wordarcade.server.rate_limits import ClientIdentity

TICK_SECONDS_PER_SESSION = 5e-6
MIN_TICK_SECONDS = 0.001  # the resolution of the event loop's timers
MAX_TICK_SECONDS = 0.015


class BatchScheduler:
    def __init__(self, start_job: Callable[[Callable[[], Any]], asyncio.Future[Any]]) -> None:
        self._start_job = start_job
        self.session_count = 0
        self._tick: asyncio.Event | None = None
        self._latest_job: asyncio.Future[Any] | None = None
        self._executor = ThreadPoolExecutor(1, "scheduler")
        self._blocking_lock = asyncio.Lock()
        self._fairness_locks = WeakValueDictionary[str, asyncio.Lock]()

    async def wait_for_tick(self) -> None:
        """On a busy server, wait a few milliseconds for other answers.

        Each stage then runs for many answers in turn, with its code in the processor's cache, and they share a commit.
        """
        if not self._tick:
            if (seconds := self.session_count * TICK_SECONDS_PER_SESSION) < MIN_TICK_SECONDS:
                return
            self._tick = asyncio.Event()
            asyncio.get_running_loop().call_later(min(seconds, MAX_TICK_SECONDS), self._end_tick, self._tick)
        await self._tick.wait()

    def _end_tick(self, tick: asyncio.Event) -> None:
        self._tick = None
        tick.set()

    def submit[T](self, function: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        """Start a quick job, which takes at most a few milliseconds apart from its waits for the store."""
        self._latest_job = self._start_job(partial(function, *arguments))
        return self._latest_job

    async def run_blocking[T](self, client: ClientIdentity, function: Callable[..., T], *arguments: object) -> T:
        """Run a slow job in a thread, one at a time.

        A browser has one slot in its address's queue, and an address has one in the server's, however many tabs wait.
        """
        async with (
            self._get_fairness_lock(f"device {client.device}"),
            self._get_fairness_lock(f"address {client.address}"),
            self._blocking_lock,
        ):
            await self._wait_for_quick_jobs()
            with reduce_switch_interval():
                job = partial(copy_context().run, function, *arguments)
                return await asyncio.get_running_loop().run_in_executor(self._executor, job)

    async def _wait_for_quick_jobs(self) -> None:
        """Give the answers that have arrived a short time without competition for the GIL."""
        await self.wait_for_tick()
        await asyncio.sleep(0)  # the other tasks of that tick submit their jobs
        if self._latest_job and not self._latest_job.done():
            await asyncio.wait([self._latest_job], timeout=MAX_TICK_SECONDS)

    def _get_fairness_lock(self, key: str) -> asyncio.Lock:
        return self._fairness_locks.setdefault(key, asyncio.Lock())
