"""Jobs are suspended and resumed on any event loop, and `BatchQueue` gives each the outcome of its own batch."""

import asyncio
import socket
from contextvars import ContextVar
from functools import partial

import pytest
import uvloop

from tests.support.jobs import run_jobs
from tests.support.server import run_async
from wordarcade.storage import jobs
from wordarcade.storage.errors import StoreError


class LoopWithoutReaders(asyncio.SelectorEventLoop):
    """Rejects `add_reader`, as the event loop of Windows does."""

    def add_reader(self, *_):
        raise NotImplementedError


@pytest.mark.parametrize("loop_factory", [asyncio.SelectorEventLoop, uvloop.new_event_loop, LoopWithoutReaders])
def test_job_waits_for_socket(loop_factory):
    def read_bytes():
        readiness = [jobs.wait_for_socket(reader.fileno(), 0.01, or_writable=flag) for flag in (False, True)]
        for _ in range(50):
            jobs.start_job(partial(writer.send, b"x"))
            readiness.append(jobs.wait_for_socket(reader.fileno(), 15, or_writable=False) and reader.recv(9) == b"x")
        return readiness

    reader, writer = socket.socketpair()
    with reader, writer:
        assert asyncio.run(run_jobs(read_bytes), loop_factory=loop_factory) == [[False] + [True] * 51]


@run_async
async def test_jobs_keep_their_contexts():
    def read_variable():
        jobs.sleep_in_job(0)
        return variable.get()

    variable, futures = ContextVar("variable"), []
    for number in range(jobs.MAX_IDLE_GREENLETS * 2):
        variable.set(number)
        futures.append(jobs.start_job(read_variable))
    assert await asyncio.gather(*futures) == list(range(len(futures)))
    assert await run_jobs(jobs.is_in_job) == [True]
    assert not jobs.is_in_job()


@pytest.mark.parametrize("error", [None, StoreError("fsync failed")], ids=["success", "failure"])
@run_async
async def test_items_that_arrive_during_a_batch_share_the_next(error):
    def process_batch(items):
        batches.append(items)
        has_started.set()
        jobs.wait_for_coroutine(allowed_batches.acquire())
        if error and len(batches) == 2:
            raise error

    batches, has_started, allowed_batches = [], asyncio.Event(), asyncio.Semaphore(0)
    queue = jobs.BatchQueue(process_batch)
    first = jobs.start_job(partial(queue.submit_item, "a"))
    await has_started.wait()
    others = [jobs.start_job(partial(queue.submit_item, item)) for item in "bcd"]
    allowed_batches.release()
    await first
    assert not any(future.done() for future in others)
    allowed_batches.release()
    assert list(map(type, await asyncio.gather(*others, return_exceptions=True))) == [type(error)] * 3
    assert batches == [["a"], ["b", "c", "d"]]


@run_async
async def test_cancelled_waiter_does_not_stop_its_batch():
    queue = jobs.BatchQueue(lambda _: None)
    cancelled, other = (jobs.start_job(partial(queue.submit_item, item)) for item in "ab")
    cancelled.cancel()
    assert await other is None
