"""The HTTP routes for hosts: uploading a word list, creating a room, using a host link, exporting and printing."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from aiohttp import web

from wordarcade.i18n import gettext
from wordarcade.server.activity import record_limit_hit
from wordarcade.server.dependencies import RoomOperations, RoomRequestError, ServerDependencies
from wordarcade.server.print_html import generate_print_document
from wordarcade.server.rate_limits import ClientIdentity
from wordarcade.server.requests import (
    build_connection_info,
    build_response_headers,
    get_public_origin,
    identify_client,
    require_https,
    require_same_origin,
)
from wordarcade.server.room_limits import RoomRateLimiter
from wordarcade.server.scheduler import BatchScheduler

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel assumes a Windows code page
NO_STORE_HEADERS = {"Cache-Control": "no-store"}


class RoomRoutes:
    def __init__(self, dependencies: ServerDependencies, scheduler: BatchScheduler, limiter: RoomRateLimiter) -> None:
        self._dependencies = dependencies
        self._scheduler = scheduler
        self._limiter = limiter

    def build_routes(self) -> list[web.RouteDef]:
        return [
            web.post("/upload", self.handle_upload),
            web.post("/rooms", self.handle_create_room),
            web.post("/r/{code}/host", self.handle_host_login),
            web.get("/r/{code}/{name:results|summary|roster}.csv", self.handle_csv, allow_head=False),
            web.get("/r/{code}/print/{name:slips|list|overview|reports}", self.handle_printout, allow_head=False),
        ]

    async def handle_upload(self, request: web.Request) -> web.Response:
        client = self._begin_response(request, response := web.Response())
        rooms = self._require_rooms()
        data = await self._read_word_list(request, client)
        await self._run_operation(client, rooms.save_upload, client.device, data)
        return response

    async def handle_create_room(self, request: web.Request) -> web.Response:
        client = self._begin_response(request, response := web.Response())
        data = await self._read_word_list(request, client)
        rooms, key = self._require_rooms(), _get_host_key(request)
        limiter = self._limiter.bind_client(client)
        connection = build_connection_info(self._dependencies, request, client.device, limiter)
        try:
            result = await self._run_operation(client, rooms.create_room, connection, request.query, data, key)
        except RoomRequestError as error:
            raise web.HTTPConflict(text=str(error)) from None
        response.content_type, response.text = "application/json", json.dumps(result)
        return response

    async def handle_host_login(self, request: web.Request) -> web.Response:
        client = self._begin_response(request, response := web.Response())
        await self._run_host_operation(request, client, self._require_rooms().authorize_host)
        return response

    async def handle_csv(self, request: web.Request) -> web.StreamResponse:
        client, name = self._begin_response(request, response := web.StreamResponse()), request.match_info["name"]
        chunks = await self._run_host_operation(request, client, partial(self._require_rooms().export_csv, name))
        safe_code = "".join(filter(str.isalnum, request.match_info["code"]))
        suffix = "" if name == "results" else f"-{name}"
        response.headers["Content-Type"] = "text/csv; charset=utf-8"
        response.headers["Content-Disposition"] = f'attachment; filename="room-{safe_code}{suffix}.csv"'
        return await self._stream_chunks(request, response, client, chain([BYTE_ORDER_MARK], chunks))

    async def handle_printout(self, request: web.Request) -> web.StreamResponse:
        require_https(self._dependencies, request)
        client, name = self._begin_response(request, response := web.StreamResponse()), request.match_info["name"]
        origin = get_public_origin(self._dependencies, request)
        build_printout = partial(self._require_rooms().build_printout, name, request.query, origin)
        if not (printout := await self._run_host_operation(request, client, build_printout)):
            raise web.HTTPNotFound(
                text=gettext("The room has no such pupil or set to print."), headers=NO_STORE_HEADERS
            )
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        return await self._stream_chunks(request, response, client, generate_print_document(printout))

    async def _stream_chunks(
        self, request: web.Request, response: web.StreamResponse, client: ClientIdentity, chunks: Iterator[str]
    ) -> web.StreamResponse:
        """Produce each chunk in a separate blocking job, so that other hosts' jobs run in between."""
        response.headers.update(NO_STORE_HEADERS)
        try:
            await response.prepare(request)
            while (chunk := await self._scheduler.run_blocking(client, partial(next, chunks, None))) is not None:
                await response.write(chunk.encode())
        except ConnectionError, self._dependencies.store_error_type:
            if request.transport:
                request.transport.abort()  # so that the client cannot mistake a partial file for a complete one
        return response

    def _begin_response(self, request: web.Request, response: web.StreamResponse) -> ClientIdentity:
        """Check the origin of `request`, and set the common headers and the cookie on `response`."""
        require_same_origin(request)
        response.headers.update(build_response_headers(request))
        return identify_client(self._dependencies, request, response)

    def _require_rooms(self) -> RoomOperations:
        if not self._dependencies.rooms:
            raise web.HTTPConflict(text=gettext(self._dependencies.rooms_unavailable_message))
        return self._dependencies.rooms

    async def _read_word_list(self, request: web.Request, client: ClientIdentity) -> bytes:
        max_bytes = self._dependencies.limits.max_upload_bytes
        size_message = gettext("A list may be up to {megabytes} MB.", megabytes=format(max_bytes / 1e6, "g"))
        size_error = web.HTTPRequestEntityTooLarge(max_bytes, 0, text=size_message)
        if (request.content_length or 0) > max_bytes:
            record_limit_hit("max_upload_bytes")
            raise size_error
        if not self._limiter.uploads.consume(client):
            raise web.HTTPTooManyRequests(text=gettext("Too many lists have come from here. Please try again later."))
        try:
            return await request.read()
        except web.HTTPRequestEntityTooLarge:
            record_limit_hit("max_upload_bytes")
            raise size_error from None
        except web.RequestPayloadError, ConnectionError:
            raise web.HTTPBadRequest(text=gettext("The list did not arrive whole. Please try again.")) from None

    async def _run_host_operation[T](
        self, request: web.Request, client: ClientIdentity, operation: Callable[[str, str, str], T]
    ) -> T:
        """Run `operation` with the request's room code, host key and device. Raise HTTPForbidden if it rejects them."""
        code, key = request.match_info["code"], _get_host_key(request)
        try:
            return await self._run_operation(client, operation, code, key, client.device)
        except RoomRequestError as error:
            raise web.HTTPForbidden(text=str(error)) from None

    async def _run_operation[T](self, client: ClientIdentity, operation: Callable[..., T], *arguments: object) -> T:
        """Run `operation` as a blocking job. Raise HTTPServiceUnavailable if the store fails."""
        try:
            return await self._scheduler.run_blocking(client, operation, *arguments)
        except self._dependencies.store_error_type:
            message = gettext("The database does not answer. Please try again shortly.")
            raise web.HTTPServiceUnavailable(text=message) from None


def _get_host_key(request: web.Request) -> str:
    """Return the bearer token. The key travels in a header so that it never appears in a log of URLs."""
    return request.headers.get("Authorization", "").removeprefix("Bearer ").strip()
