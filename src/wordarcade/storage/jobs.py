"""Jobs: synchronous functions that run on a server's event loop, each in a greenlet.

Where a thread would block on the database, a job is suspended. So the same repositories serve a terminal and a server,
and the back ends can combine the transactions of all suspended jobs. A job must hold no thread lock across a
transaction. Only a server imports this module.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from copy import copy
from functools import partial
from select import select
from typing import Any

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

MAX_THREADS = 8  # more than a database has connections
MAX_IDLE_GREENLETS = 100  # for reuse, since a new greenlet maps memory for its frames


class Job(greenlet):  # type: ignore[misc]
    def resume(self, value: object = None) -> None:
        """Run until the job ends or is suspended again. Its call of `suspend_job` returns `value`.

        Never call this from a socket's or a timer's callback, but only from a job, a task or a future's callback. In
        the former, uvloop has pointers into the C stack, which a switch of greenlets overwrites.
        """
        self.parent = getcurrent()
        self.switch(value)


class _IdleJobs(threading.local):
    def __init__(self) -> None:
        self.jobs: list[Job] = []


_idle = _IdleJobs()
# Jobs that a closed event loop has left suspended must not be collected, since their generators cannot be closed.
_active_jobs: set[Job] = set()
# Not the event loop's executor, which rejects calls during a shutdown: the commit of an open batch must still run.
_executor = ThreadPoolExecutor(MAX_THREADS, "job")


def start_job[T](function: Callable[[], T]) -> asyncio.Future[T]:
    """Call `function` in a copy of the current context, and return when it ends or is first suspended."""
    future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    if not _idle.jobs:
        Job(_run_functions).resume()
    _idle.jobs.pop().resume(partial(_resolve_future, future, partial(copy_context().run, function)))
    return future


def _run_functions(_: None) -> None:
    job = get_current_job()
    while len(_idle.jobs) < MAX_IDLE_GREENLETS:
        _idle.jobs.append(job)
        function = suspend_job()
        _active_jobs.add(job)
        function()
        _active_jobs.remove(job)
        del function  # an idle job must not keep a session alive


def _resolve_future[T](future: asyncio.Future[T], function: Callable[[], T]) -> None:
    try:
        _set_first_result(future, function())
    except asyncio.CancelledError:  # the event loop is closing
        future.cancel()
    except Exception as error:
        if not future.cancelled():
            future.set_exception(error)


def is_in_job() -> bool:
    return type(getcurrent()) is Job


def get_current_job() -> Job:
    job = getcurrent()
    assert type(job) is Job, f"Expected to run in a job, got {job!r}"
    return job


def suspend_job() -> Any:
    """Return control to the caller of `Job.resume`, until the next call of it."""
    parent = getcurrent().parent
    assert parent, "Expected to run in a job, got the main greenlet"
    return parent.switch()


def wait_for_future[T](future: asyncio.Future[T]) -> T:
    if not future.done():
        future.add_done_callback(get_current_job().resume)
        suspend_job()
    return future.result()


def wait_for_coroutine[T](coroutine: Coroutine[Any, Any, T]) -> T:
    return wait_for_future(asyncio.Task(coroutine, loop=asyncio.get_running_loop(), eager_start=True))


def wait_for_thread[T](function: Callable[[], T]) -> T:
    """Call `function` in a thread. It runs to its end even if the event loop closes."""
    return wait_for_future(asyncio.get_running_loop().run_in_executor(_executor, function))


def wait_for_socket(descriptor: int, timeout_seconds: float, *, or_writable: bool) -> bool:
    """Return whether the socket became readable in time."""
    loop = asyncio.get_running_loop()
    is_ready: asyncio.Future[bool] = loop.create_future()
    try:
        loop.add_reader(descriptor, _set_first_result, is_ready, True)
    except NotImplementedError:  # the event loop of Windows
        writers = [descriptor] if or_writable else []
        return any(wait_for_thread(partial(select, [descriptor], writers, [], timeout_seconds)))
    if or_writable:
        loop.add_writer(descriptor, _set_first_result, is_ready, True)
    timer = loop.call_later(timeout_seconds, _set_first_result, is_ready, False)
    wait_for_future(is_ready)
    timer.cancel()
    loop.remove_reader(descriptor)
    if or_writable:
        loop.remove_writer(descriptor)
    return is_ready.result()


def sleep_in_job(seconds: float) -> None:
    loop = asyncio.get_running_loop()
    loop.call_later(seconds, _set_first_result, has_elapsed := loop.create_future(), True)
    wait_for_future(has_elapsed)


def _set_first_result[T](future: asyncio.Future[T], result: T) -> None:
    if not future.done():
        future.set_result(result)


class BatchQueue[T]:
    """Passes the items of all waiting jobs to one call of `process_batch`, which runs as a job. Calls never overlap."""

    def __init__(self, process_batch: Callable[[list[T]], object]) -> None:
        self._process_batch = process_batch
        self._pending_items: dict[Job, T] = {}
        self._is_running = False

    def submit_item(self, item: T) -> None:
        """Suspend the current job until its batch has been processed. Raise what `process_batch` raised."""
        self._pending_items[get_current_job()] = item
        if not self._is_running:
            self._is_running = True
            asyncio.get_running_loop().call_soon(start_job, self._process_batches)
        self.wait_for_batch()

    def wait_for_batch(self) -> None:
        """Wait as `submit_item` does. This is for a job that `process_batch` itself has resumed."""
        if error := suspend_job():
            raise copy(error) from error  # each job needs its own traceback

    def _process_batches(self) -> None:
        while items := self._pending_items:
            self._pending_items, failure = {}, None
            try:
                self._process_batch(list(items.values()))
            except Exception as error:
                failure = error
            for job in items:
                job.resume(failure)
        self._is_running = False
