"""A TCP proxy on loopback that adds `DELAY_SECONDS` in each direction. Its argument is the upstream port.

It uses `select`, since the timeouts of `epoll`, and so of an event loop, are whole milliseconds.
"""

import socket
import sys
from collections import deque
from contextlib import suppress
from select import select
from time import monotonic

DELAY_SECONDS = 0.001


def forward_connections(listener, upstream_port):
    peers, chunks = {}, deque()  # each chunk has its due time, its destination, and data that is empty at the end
    while True:
        timeout = max(0, chunks[0][0] - monotonic()) if chunks else None
        for source in select([listener, *peers], [], [], timeout)[0]:
            if source is listener:
                client, upstream = listener.accept()[0], socket.create_connection(("127.0.0.1", upstream_port))
                peers |= {client: upstream, upstream: client}
                for connection in (client, upstream):
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                continue
            data = b""
            with suppress(OSError):
                data = source.recv(65536)
            chunks.append((monotonic() + DELAY_SECONDS, peers[source] if data else peers.pop(source), data))
        while chunks and chunks[0][0] <= monotonic():
            _, destination, data = chunks.popleft()
            with suppress(OSError):
                destination.sendall(data) if data else destination.shutdown(socket.SHUT_WR)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"tcp://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    forward_connections(listener, int(sys.argv[1]))
