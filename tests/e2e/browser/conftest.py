"""Fixtures of the browser tests. A module overrides `server` to start it with other arguments."""

from contextlib import ExitStack

import pytest

from tests.support.browser import BrowserHarness
from tests.support.drivers import ServerProcess
from tests.support.proxy import FaultyProxy


@pytest.fixture
def server(data_directory):
    with ServerProcess(data_directory) as server:
        yield server


@pytest.fixture
def proxy(server):
    with FaultyProxy(server.port) as proxy:
        yield proxy


@pytest.fixture
def harness(chromium, data_directory):
    """A `BrowserHarness` with no server yet. A page error or a traceback in the server's log fails the test."""
    with ExitStack() as stack:
        yield (harness := BrowserHarness(chromium, data_directory, stack))
    assert harness.page_errors == []
    assert "Traceback" not in harness.server.log.read_text()
