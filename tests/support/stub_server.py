"""Loopback servers that send the client invalid responses."""

import asyncio
import json
import threading
from contextlib import contextmanager, suppress

from aiohttp import web
from msgspec import to_builtins

from tests.support.blocks import SAMPLE_BLOCKS
from wordarcade.ui.blocks import Element, Prompt


@contextmanager
def run_stub_server(handler, tls=None):
    """Serve every request with `handler` on a background thread, and yield the port."""
    loop, app = asyncio.new_event_loop(), web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    loop.run_until_complete((runner := web.AppRunner(app, shutdown_timeout=0.1)).setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start())
    (thread := threading.Thread(target=loop.run_forever)).start()
    try:
        yield runner.addresses[0][1]
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


def make_message_handler(message):
    """Return a WebSocket handler that sends `message` and ignores what it receives."""

    async def handle_request(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        with suppress(ConnectionError):
            await (socket.send_bytes if isinstance(message, bytes) else socket.send_str)(message)
            async for _ in socket:
                pass
        return socket

    return handle_request


def assert_one_line_error(result, cause):
    assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (1, 1, True), result.stderr


TAGS = {element_type.__name__ for element_type in (*Element.__subclasses__(), Prompt)}


def encode_as_lists(element):
    return json.loads(json.dumps(to_builtins(element)))


def corrupt_data(data, rng):
    """Return `data` with one random element replaced, dropped or repeated."""
    if isinstance(data, list) and data and rng.random() < 0.9:
        index = rng.randrange(1 if data[0] in list(TAGS) else 0, len(data))
        return [*data[:index], corrupt_data(data[index], rng), *data[index + 1 :]]
    if isinstance(data, list):
        return rng.choice(
            [
                [],
                data[:1],
                data * 2,
                [encode_as_lists(rng.choice(SAMPLE_BLOCKS))],
                [[encode_as_lists(rng.choice(SAMPLE_BLOCKS))]],
            ]
        )
    return rng.choice(["", "猫" * 400, " ", "\u0301"] if isinstance(data, str) else [0, 1, -1, 10**9, None, 0.5])
