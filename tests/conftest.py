"""Options, scheduling and fixtures of the whole suite."""

import os
import shutil
import signal
from contextlib import closing
from functools import partial

import pytest
lazy from playwright.sync_api import expect, sync_playwright

from tests.support import postgres
from tests.support.drivers import start_terminal_flow
from tests.support.fake_google import FakeGoogle
from tests.support.programs import require_program
from wordarcade.i18n import SOURCE_LOCALE, use_locale
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store

WORKERS_PER_CPU = 2  # tests also wait for subprocesses and timers
MAX_WORKERS = 12
# A file runs on one worker, so the slowest must start first. The others follow in collection order.
SLOWEST_PATHS = (
    "tests/unit/words/test_coach.py",
    "tests/integration/sheets/",
    "tests/e2e/",
    "tests/integration/server/",
    "tests/unit/words/",
)
# In order of preference. The headless shell has no browser UI, which takes about a second to start for each context.
CHROMIUM_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"


def pytest_addoption(parser):
    parser.addoption("--scratch-sheet", help="URL of a real spreadsheet on which to run the Google contract tests")


def pytest_configure():
    """A shell's background job ignores SIGINT. Subprocesses would inherit that, and then ignore Ctrl-C."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    return min(WORKERS_PER_CPU * os.process_cpu_count(), MAX_WORKERS)


def pytest_collection_modifyitems(config, items):
    def get_priority(item):
        indexes = (index for index, path in enumerate(SLOWEST_PATHS) if item.nodeid.startswith(path))
        return next(indexes, len(SLOWEST_PATHS))

    if hasattr(config, "workerinput"):  # an xdist worker
        items.sort(key=get_priority)


@pytest.fixture(autouse=True)
def isolate_locale():
    """Keep a locale that a flow switches to from reaching the next test."""
    with use_locale(SOURCE_LOCALE):
        yield


@pytest.fixture
def data_directory(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def database(data_directory):
    with closing(SQLite(data_directory / "word-arcade.db")) as database:
        yield database


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL cluster. Each worker has its own, because some tests stop or suspend it."""
    require_program(postgres.find_program_directory(), "PostgreSQL")
    with postgres.PostgresCluster(fsync=False) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def connect(request, data_directory):
    """A function that opens a new connection to the test's database. The test runs once on each engine."""
    cluster = request.param == "postgres" and request.getfixturevalue("cluster")
    url = cluster and cluster.create_database()
    databases = []

    def connect():
        databases.append(database := Postgres(url) if url else SQLite(data_directory / "word-arcade.db"))
        return database

    yield connect
    for database in databases:
        database.close()
    if cluster:
        cluster.drop_database(url)


@pytest.fixture
def start_session(database):
    """`start_terminal_flow` on the `database` fixture."""
    return partial(start_terminal_flow, database)


@pytest.fixture
def google(tmp_path, monkeypatch):
    """A fake Google server, with the environment variables that direct this process and its children to it."""
    with FakeGoogle(tmp_path) as google:
        for name, value in google.env.items():
            monkeypatch.setenv(name, value)
        yield google


@pytest.fixture
def create_store(tmp_path):
    """A function that returns a store on a new SQLite file, as on a separate installation."""
    databases = []

    def create_store():
        databases.append(SQLite(tmp_path / f"{len(databases)}.db"))
        return Store(databases[-1])

    yield create_store
    for database in databases:
        database.close()


@pytest.fixture(scope="module")
def chromium():
    """A browser for one module. While Playwright runs, it occupies the thread's event loop and `asyncio.run` fails."""
    expect.set_options(timeout=15_000)
    path = require_program(next(filter(None, map(shutil.which, CHROMIUM_PROGRAMS)), None), "Chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]) as chromium,
    ):
        yield chromium
