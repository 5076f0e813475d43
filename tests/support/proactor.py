"""asyncio's proactor event loop on Linux, with `select` in place of the completion ports of Windows."""

import asyncio
import select
from asyncio.proactor_events import BaseProactorEventLoop

ERROR_NETNAME_DELETED = 64


class SelectProactor:
    """The first `failure_count` accepts fail, as `AcceptEx` does when a client resets its connection."""

    def __init__(self, failure_count):
        self.failure_count = failure_count
        self.pending_reads = {}  # future: (socket, operation)

    def set_loop(self, loop):
        self.loop = loop

    def register_read(self, connection, operation):
        future = self.loop.create_future()
        self.pending_reads[future] = connection, operation
        return future

    def accept(self, listener):
        def finish_accept():
            connection, address = listener.accept()
            if self.failure_count:
                self.failure_count -= 1
                connection.close()
                raise OSError(ERROR_NETNAME_DELETED, "The specified network name is no longer available")
            return connection, address

        async def accept_coro(future):  # as in `IocpProactor.accept`
            await future

        future = self.register_read(listener, finish_accept)
        asyncio.ensure_future(accept_coro(future), loop=self.loop)  # noqa: RUF006
        return future

    def recv(self, connection, size):
        return self.register_read(connection, lambda: connection.recv(size))

    def recv_into(self, connection, buffer):
        return self.register_read(connection, lambda: connection.recv_into(buffer))

    def send(self, connection, data):
        connection.sendall(data)
        future = self.loop.create_future()
        future.set_result(len(data))
        return future

    def select(self, timeout):
        self.pending_reads = {future: read for future, read in self.pending_reads.items() if not future.done()}
        readable, _, _ = select.select([connection for connection, _ in self.pending_reads.values()], [], [], timeout)
        for future, (connection, operation) in self.pending_reads.items():
            if connection in readable:
                try:
                    future.set_result(operation())
                except OSError as error:
                    future.set_exception(error)
        return []

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


def run_on_proactor(coroutine, failure_count):
    def create_loop():
        loop = BaseProactorEventLoop(SelectProactor(failure_count))
        loop.call_soon(loop._loop_self_reading)
        return loop

    asyncio.run(coroutine, loop_factory=create_loop)
