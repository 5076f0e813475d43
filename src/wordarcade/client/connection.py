"""HTTP requests and WebSockets. Each runs in its own thread, so that the front end stays responsive."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import cache
from queue import Empty, Queue
from ssl import SSLContext, create_default_context

import aiohttp
import certifi
from yarl import URL

from wordarcade.client.address import RemoteError, ServerAddress
from wordarcade.i18n import get_locale, gettext
from wordarcade.ui.serialization import sanitize_text
from wordarcade.ui.update_signal import signal_update

MAX_MESSAGE_BYTES = 1_000_000
MAX_RESPONSE_BYTES = 200_000_000  # the results of a full room
MAX_QUEUED_MESSAGES = 16
READ_TIMEOUT_SECONDS = 35  # a sleeping dyno delays a request by up to 30
REJECTION_STATUSES = 403, 409, 413, 429  # whose plain-text body is a message for the user
RETRYABLE_STATUSES = 429, 502, 503, 504


class BackgroundConnection:
    """Runs `exchange` on an event loop in a daemon thread, in the caller's context and so in its locale."""

    def __init__(self, exchange: Callable[[BackgroundConnection], Awaitable[None]]) -> None:
        self._incoming: Queue[str | RemoteError] = Queue(MAX_QUEUED_MESSAGES)
        self.outgoing: asyncio.Queue[str] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._run_exchange(exchange))
        threading.Thread(target=self._run_event_loop, name="server", daemon=True).start()

    def send(self, text: str) -> None:
        with suppress(RuntimeError):  # the loop is closed, and `receive` will raise the cause
            self._loop.call_soon_threadsafe(self.outgoing.put_nowait, text)

    def receive(self, timeout_seconds: float) -> str | None:
        """Return the next message, or None after `timeout_seconds`. Raise the RemoteError that ended the connection."""
        try:
            item = self._incoming.get(timeout=timeout_seconds)
        except Empty:
            return None
        if isinstance(item, RemoteError):
            raise item
        return item

    def enqueue_message(self, message: str | RemoteError) -> None:
        self._incoming.put(message)
        signal_update()

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)

    def _run_event_loop(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    async def _run_exchange(self, exchange: Callable[[BackgroundConnection], Awaitable[None]]) -> None:
        try:
            await exchange(self)
        except RemoteError as error:
            self.enqueue_message(error)


class ServerClient:
    def __init__(self, address: ServerAddress, device_token: str) -> None:
        self.address = address
        self._device_token = device_token

    def open_socket(self, query: Mapping[str, str]) -> BackgroundConnection:
        """Connect to `/play`. The connection ends with a RemoteError even if the server closes it normally."""

        async def exchange(connection: BackgroundConnection) -> None:
            async with (
                self._open_session() as session,
                session.ws_connect(self._build_url("/play", query), max_msg_size=MAX_MESSAGE_BYTES) as socket,
            ):
                send_task = asyncio.create_task(_send_all(connection.outgoing, socket))
                try:
                    async for message in socket:
                        if message.type is aiohttp.WSMsgType.TEXT:
                            connection.enqueue_message(message.data)
                        elif isinstance(message.data, bytes | aiohttp.WebSocketError):  # binary, or too large
                            raise self.make_invalid_response_error()
                finally:
                    send_task.cancel()
            reason = gettext("{server} has closed the connection.", server=self.address.display_name)
            raise RemoteError(reason, retryable=True)

        return BackgroundConnection(exchange)

    def send_request(
        self, method: str, path: str, query: Mapping[str, str], data: bytes | None = None
    ) -> BackgroundConnection:
        """Send a request, with the address's host key if it has one. The connection's only message is the body."""

        async def exchange(connection: BackgroundConnection) -> None:
            headers = {"Authorization": f"Bearer {self.address.host_key}"} if self.address.host_key else {}
            async with (
                self._open_session() as session,
                session.request(method, self._build_url(path, query), headers=headers, data=data) as response,
            ):
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > MAX_RESPONSE_BYTES:
                        raise self.make_invalid_response_error()
                text = body.decode("utf-8-sig", "replace")
                if response.status in REJECTION_STATUSES and response.content_type == "text/plain":
                    raise RemoteError(sanitize_text(text[:600]))
                response.raise_for_status()
                connection.enqueue_message(text)

        return BackgroundConnection(exchange)

    def make_invalid_response_error(self) -> RemoteError:
        name = self.address.display_name
        return RemoteError(
            gettext("{server} is not Word Arcade, or not a release that this one can talk to.", server=name)
        )

    def _build_url(self, path: str, query: Mapping[str, str]) -> URL:
        return self.address.origin.with_path(path).with_query({**query, "locale": get_locale()})

    @asynccontextmanager
    async def _open_session(self) -> AsyncIterator[aiohttp.ClientSession]:
        """Open a client session. Convert any network error inside the block to RemoteError."""
        is_https = self.address.origin.scheme == "https"
        try:
            async with aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(ssl=_load_ssl_context() if is_https else True),
                headers={"Cookie": f"word_arcade={self._device_token}", "Origin": str(self.address.origin)},
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(connect=READ_TIMEOUT_SECONDS, sock_read=READ_TIMEOUT_SECONDS),
                middlewares=[self._reject_redirect],
                auto_decompress=False,
                skip_auto_headers=["Accept-Encoding"],
                trust_env=True,
            ) as session:
                yield session
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise self._convert_error(error) from None

    def _convert_error(self, error: Exception) -> RemoteError:
        name = self.address.display_name
        match error:  # subclasses precede their bases
            case aiohttp.ClientConnectorCertificateError():
                message = gettext("The certificate of {server} cannot be trusted, so nothing was sent.", server=name)
            case aiohttp.ClientSSLError():
                message = gettext(
                    "{server} does not speak https. If it is a server of your own, try http://{server}", server=name
                )
            case aiohttp.ClientProxyConnectionError() | aiohttp.ClientHttpProxyError():
                message = gettext("The proxy that the environment names gives no way to {server}.", server=name)
            case aiohttp.ClientConnectorError():
                message = gettext("Nothing answers at {server}. Check the address, and the network.", server=name)
            case aiohttp.ClientResponseError(status=status) if status in RETRYABLE_STATUSES:
                message = gettext("{server} is not ready (HTTP {status}).", server=name, status=status)
                return RemoteError(message, retryable=True)
            case aiohttp.ClientResponseError():
                return self.make_invalid_response_error()
            case _:
                return RemoteError(gettext("{server} has stopped answering.", server=name), retryable=True)
        return RemoteError(message)

    async def _reject_redirect(
        self, request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """Raise RemoteError for a redirect, since the device token and the host key are for this server only."""
        response = await handler(request)
        if 300 <= response.status < 400:
            response.close()
            location = sanitize_text(response.headers.get("Location", "").partition("?")[0][:100])
            message = gettext(
                "{server} points elsewhere, to {location}. If you trust that, give it instead.",
                server=self.address.display_name,
                location=location,
            )
            raise RemoteError(message)
        return response


@cache  # loading the certificates takes longer than connecting
def _load_ssl_context() -> SSLContext:
    context = create_default_context()
    context.load_verify_locations(certifi.where())  # for a Python without access to the system's certificates
    return context


async def _send_all(outgoing: asyncio.Queue[str], socket: aiohttp.ClientWebSocketResponse) -> None:
    with suppress(aiohttp.ClientError, OSError):  # the receive loop reports the same failure
        while True:
            await socket.send_str(await outgoing.get())
