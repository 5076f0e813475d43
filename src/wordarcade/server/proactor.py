"""A workaround for the event loop of Windows: https://github.com/python/cpython/issues/93821."""

import asyncio
import logging
from asyncio.proactor_events import BaseProactorEventLoop
from socket import socket

ACCEPT_RETRY_SECONDS = 0.01  # keeps a persistent error, such as a lack of handles, from becoming a busy loop


def retry_failed_accepts(loop: asyncio.AbstractEventLoop) -> None:
    """Keep a proactor `loop` listening after `accept` raises OSError. Other loops already do.

    asyncio would close the listening socket, although the usual cause is one client's reset during the handshake.
    Retrying below asyncio, instead of listening again, preserves the connections in the backlog.
    """
    if not isinstance(loop, BaseProactorEventLoop):
        return
    proactor = loop._proactor  # type: ignore[attr-defined]
    accept_once = proactor.accept

    async def accept_with_retries(listener: socket) -> object:
        while True:
            try:
                return await accept_once(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
            await asyncio.sleep(ACCEPT_RETRY_SECONDS)

    proactor.accept = lambda listener: loop.create_task(accept_with_retries(listener))
    # The proactor awaits each accept in a task of its own too, whose copy of the error would be logged as a traceback.
    logging.getLogger("asyncio").addFilter(lambda record: "accept_coro" not in record.getMessage())
