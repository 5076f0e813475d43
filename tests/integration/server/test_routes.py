"""The server's HTTP routes and background tasks."""

import asyncio
import threading
from contextlib import asynccontextmanager

from aiohttp.test_utils import TestClient as HttpClient
from aiohttp.test_utils import TestServer as LoopbackServer

from tests.support.drivers import WebSocketClient
from tests.support.server import run_async, run_test_server
from wordarcade.server.app import ArcadeServer
from wordarcade.server.dependencies import ServerDependencies
from wordarcade.storage.errors import StoreError
from wordarcade.storage.jobs import start_job
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.scores_overview import ScoresOverview


def raise_store_error(*_):
    raise StoreError("The database at /srv/arcade does not answer.")


@asynccontextmanager
async def open_client(**overrides):
    defaults = ServerDependencies(None, lambda _: ScoresOverview("", []), int, int, start_job, StoreError, 400)
    async with HttpClient(LoopbackServer(ArcadeServer(defaults._replace(**overrides)).app)) as client:
        yield client


@run_async
async def test_store_error_returns_503_without_details():
    async with open_client(build_scores_overview=raise_store_error, check_health=raise_store_error) as client:
        scores, health = await client.get("/scores"), await client.get("/healthz")
        assert (scores.status, health.status) == (503, 503)
        assert 'http-equiv="refresh"' in await scores.text()
        assert "back in a moment" in await scores.text()
        assert "/srv" not in await scores.text() + await health.text()


@run_async
async def test_expired_data_is_deleted_at_startup():
    was_called = threading.Event()
    async with open_client(delete_expired_data=was_called.set):
        assert await asyncio.to_thread(was_called.wait, 3)


@run_async
async def test_forwarded_headers_are_untrusted_by_default():
    async with open_client() as client:
        assert (await client.get("/", headers={"X-Forwarded-Proto": "http"}, allow_redirects=False)).status == 200


@run_async
async def test_cookie_hash_is_stable(database):
    """Otherwise an upgrade would disconnect every browser from its saved games."""

    def create_flow(connection):
        yield Prompt(Page(connection.device), "", prompt_id="test")

    async with run_test_server(database, create_flow) as (url, session):
        ann = WebSocketClient(session)
        ann.cookie = "0" * 32
        await ann.connect(url)
        assert ann.message["title"] == "84e0c0eafaa95a34c293f278ac52e45c"
