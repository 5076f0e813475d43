"""A TCP proxy on loopback that injects latency and loss."""

import socket
import socketserver
import threading
import time
from contextlib import suppress


class FaultyProxy(socketserver.ThreadingTCPServer):
    """Delays traffic by `delay` seconds each way, and discards it in `dropped_directions` ("up", "down")."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), ProxyHandler)
        self.port, self.url = port, f"http://127.0.0.1:{self.server_address[1]}"
        self.delay, self.dropped_directions, self.sockets = 0, set(), []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.close_connections()
        self.server_close()

    def close_connections(self):
        """Close every connection, and stop dropping traffic."""
        sockets, self.sockets = self.sockets, []
        for connection in sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.dropped_directions = set()


class ProxyHandler(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.port)) as upstream:
            self.server.sockets += [self.request, upstream]
            threading.Thread(target=self.forward, args=(self.request, upstream, "up"), daemon=True).start()
            self.forward(upstream, self.request, "down")

    def forward(self, source, sink, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                if direction not in self.server.dropped_directions:
                    time.sleep(self.server.delay)
                    sink.sendall(data)
            if direction not in self.server.dropped_directions:
                sink.shutdown(socket.SHUT_WR)
