"""The aiohttp application: its routes, its WebSocket sessions and its background tasks."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler

from wordarcade.gc_tuning import release_memory, scale_gc_threshold
from wordarcade.i18n import gettext
from wordarcade.server.activity import ActivityLog, log_limit_hits
from wordarcade.server.assets import Asset, build_index_asset, build_manifest_asset, load_static_assets
from wordarcade.server.dependencies import ServerDependencies
from wordarcade.server.locales import remember_chosen_locale, with_browser_locale, with_query_locale
from wordarcade.server.messages import select_encoder
from wordarcade.server.notifier import RoomUpdateNotifier
from wordarcade.server.rate_limits import SECONDS_PER_DAY, ClientIdentity, ConnectionLimiter, MessageRateLimiter
from wordarcade.server.requests import (
    build_connection_info,
    build_response_headers,
    get_public_origin,
    identify_client,
    require_https,
    require_same_origin,
)
from wordarcade.server.room_limits import RoomRateLimiter
from wordarcade.server.room_routes import RoomRoutes
from wordarcade.server.scheduler import BatchScheduler
from wordarcade.server.scores_page import ScoresRoutes
from wordarcade.server.session import SessionServices, WebSocketSession, close_for_shutdown, close_with_message

INDEX_PATHS = "/", "/index.html", "/r/{code}", "/r/{code}/"
HEARTBEAT_SECONDS = 25  # Heroku closes a connection that is idle for 55
EXPIRY_INTERVAL_SECONDS = 3600
PURGE_INTERVAL_SECONDS = 5  # between checks for deleted rooms
PURGE_PAUSE_SECONDS = 0.02  # between two chunks of one room
MAINTENANCE_CLIENT = ClientIdentity("", "")  # the fairness key of background jobs


class ArcadeServer:
    """`page_locale` replaces the browser's language for those who have chosen none."""

    def __init__(self, dependencies: ServerDependencies, page_locale: str = "") -> None:
        limits = dependencies.limits.with_rate_names()
        self._dependencies = dependencies
        self._scheduler = BatchScheduler(dependencies.start_job)
        self._connection_limiter = ConnectionLimiter(limits)
        self._message_limiter = MessageRateLimiter(limits)
        self._room_limiter = RoomRateLimiter(limits)
        self._room_notifier = RoomUpdateNotifier(dependencies, self._scheduler)
        self._activity = ActivityLog()
        self._services = SessionServices(
            dependencies, self._scheduler, self._message_limiter, self._room_notifier, self._activity
        )
        self._sessions: set[WebSocketSession] = set()
        self.app = web.Application(client_max_size=limits.max_upload_bytes + 1)
        self.app.add_routes(
            web.route(route.method, route.path, with_browser_locale(route.handler, page_locale), **route.kwargs)
            for route in self._build_document_routes()
        )
        self.app.add_routes(
            web.route(route.method, route.path, with_query_locale(route.handler), **route.kwargs)
            for route in self._build_other_routes()
        )
        self.app.on_shutdown.append(self._close_sockets)
        self.app.cleanup_ctx.append(self._run_background_tasks)

    def _build_document_routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._handle_index) for path in INDEX_PATHS),
            web.get("/manifest.webmanifest", self._handle_manifest),
            *ScoresRoutes(self._dependencies, self._scheduler).build_routes(),
        ]

    def _build_other_routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._create_asset_handler(asset)) for path, asset in load_static_assets().items()),
            web.get("/play", self._handle_play),
            web.get("/healthz", self._handle_health_check),
            *RoomRoutes(self._dependencies, self._scheduler, self._room_limiter).build_routes(),
        ]

    def _create_asset_handler(self, asset: Asset) -> Handler:
        async def handle_asset(request: web.Request) -> web.Response:
            require_https(self._dependencies, request)
            return asset.build_response(request)

        return handle_asset

    async def _handle_index(self, request: web.Request) -> web.Response:
        require_https(self._dependencies, request)
        asset = build_index_asset(get_public_origin(self._dependencies, request), "code" in request.match_info)
        response = asset.build_response(request)
        identify_client(self._dependencies, request, response)
        remember_chosen_locale(request, response, self._dependencies.cookie_lifetime_days * SECONDS_PER_DAY)
        return response

    async def _handle_manifest(self, request: web.Request) -> web.Response:
        require_https(self._dependencies, request)
        return build_manifest_asset().build_response(request)

    async def _handle_play(self, request: web.Request) -> web.StreamResponse:
        require_same_origin(request)
        max_bytes = self._dependencies.limits.max_message_bytes
        socket = web.WebSocketResponse(compress=False, heartbeat=HEARTBEAT_SECONDS, max_msg_size=max_bytes)
        client = identify_client(self._dependencies, request, socket)
        encoder = select_encoder(request.query)
        if not self._message_limiter.consume_connection_token(client):
            message = gettext("Too many connections from your network. Please try again shortly.")
            raise web.HTTPTooManyRequests(text=message)
        try:
            await socket.prepare(request)
            socket.cookies.clear()  # they have been sent, and would retain a kilobyte for each session
            if rejection_message := self._connection_limiter.get_rejection_message(client.address):
                await close_with_message(socket, encoder, rejection_message)
                return socket
            limiter = self._room_limiter.bind_client(client)
            connection = build_connection_info(self._dependencies, request, client.device, limiter)
            flow = self._dependencies.create_flow(connection)
            session = WebSocketSession(socket, flow, encoder, client, self._services)
            with self._connection_limiter.track_connection(client.address), self._track_session(session):
                await session.run_session()
        except ConnectionError, TimeoutError:
            if request.transport:
                request.transport.abort()
        return socket

    @contextmanager
    def _track_session(self, session: WebSocketSession) -> Iterator[None]:
        self._sessions.add(session)
        scale_gc_threshold(len(self._sessions))
        self._record_session_count()
        try:
            yield
        finally:
            self._sessions.remove(session)
            self._record_session_count()

    def _record_session_count(self) -> None:
        self._activity.record_player_count(len(self._sessions))
        self._scheduler.session_count = len(self._sessions)

    async def _handle_health_check(self, request: web.Request) -> web.Response:
        headers = build_response_headers(request)
        try:
            await self._scheduler.submit(self._dependencies.check_health)
        except self._dependencies.store_error_type:
            return web.Response(text=gettext("The database does not answer.") + "\n", status=503, headers=headers)
        return web.Response(text="ok\n", headers=headers)  # not translated: clients compare it

    async def _close_sockets(self, _: web.Application) -> None:
        closings = [close_for_shutdown(session.socket) for session in self._sessions]
        await asyncio.gather(*closings, return_exceptions=True)

    async def _run_background_tasks(self, _: web.Application) -> AsyncIterator[None]:
        coroutines = [
            self._room_notifier.poll_rooms(),
            self._delete_expired_data(),
            self._sweep_clients(),
            self._purge_deleted_rooms(),
            self._activity.log_periodically(),
        ]
        tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
        yield
        for task in tasks:
            task.cancel()
        log_limit_hits()
        self._activity.log_final_activity()

    async def _delete_expired_data(self) -> None:
        while True:
            with suppress(self._dependencies.store_error_type):
                await self._scheduler.run_blocking(MAINTENANCE_CLIENT, self._dependencies.delete_expired_data)
            await asyncio.sleep(EXPIRY_INTERVAL_SECONDS)

    async def _purge_deleted_rooms(self) -> None:
        while rooms := self._dependencies.rooms:
            with suppress(self._dependencies.store_error_type):
                while await self._scheduler.run_blocking(MAINTENANCE_CLIENT, rooms.purge_next_chunk):
                    await asyncio.sleep(PURGE_PAUSE_SECONDS)
            await asyncio.sleep(PURGE_INTERVAL_SECONDS)

    async def _sweep_clients(self) -> None:
        """Periodically enforce the sessions' timeouts, and free the memory of clients that have left."""
        limits = self._dependencies.limits
        should_release_memory = False
        while True:
            await asyncio.sleep(min(limits.idle_timeout_seconds, limits.send_timeout_seconds) / 2)
            for session in self._sessions:
                session.enforce_timeouts()
            self._message_limiter.evict_idle_clients()
            self._room_limiter.evict_idle_clients()
            if should_release_memory:  # one sweep late, since aiohttp may still have referenced the closed connections
                release_memory()
            should_release_memory = self._connection_limiter.should_release_memory()
