"""The server, run inside the test process."""

import asyncio
import functools
from contextlib import asynccontextmanager

from aiohttp.test_utils import TestServer

from tests.support.drivers import create_app_context, create_client_session, create_word_list
from wordarcade.cli.server_dependencies import build_server_dependencies
from wordarcade.server.app import ArcadeServer
from wordarcade.server.rate_limits import ServerLimits

TIMEOUT_SECONDS = 120


def run_async(test):
    """Make a coroutine function a synchronous test, which fails after `TIMEOUT_SECONDS`."""

    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), TIMEOUT_SECONDS))

    return run


@asynccontextmanager
async def run_test_server(database, flow=None, trust_forwarded_headers=False, **limits):
    """Serve in this process, with `cake` as the only secret. Yield the URL and a client session."""
    dependencies = build_server_dependencies(create_app_context(database), create_word_list("cake"))._replace(
        trust_forwarded_headers=trust_forwarded_headers, limits=ServerLimits(**limits)
    )
    dependencies = dependencies._replace(create_flow=flow or dependencies.create_flow)
    async with TestServer(ArcadeServer(dependencies).app) as server, create_client_session() as session:
        yield str(server.make_url("")), session
