"""What the server logs, and what it never does."""

import asyncio
import logging
import re
from contextlib import closing, suppress

import pytest

from tests.support.databases import lock_sqlite_file
from tests.support.drivers import ServerProcess, WebSocketClient, create_client_session, wait_until
from tests.support.postgres import PASSWORD
from tests.support.server import run_async, run_test_server
from wordarcade import __version__
from wordarcade.admin import outage_log
from wordarcade.server import activity
from wordarcade.server.log_format import RedactingFormatter
from wordarcade.server.rate_limits import Rate
from wordarcade.storage import circuit_breaker
from wordarcade.storage.errors import StoreError
from wordarcade.storage.sqlite import SQLite


@pytest.fixture(autouse=True)
def capture_log(caplog):
    activity.log_limit_hits()  # those of earlier tests
    caplog.clear()
    caplog.set_level(logging.INFO, "wordarcade")


@run_async
async def test_outage_of_many_players_is_logged_once(data_directory, cluster):
    with ServerProcess(data_directory, DATABASE_URL=cluster.create_database()) as server:
        async with create_client_session() as session:
            clients = [WebSocketClient(session) for _ in range(3)]
            for client in clients:
                await client.connect(server.url)
                await client.send_answers("1", "Zoëlla", "1")
            cluster.stop()
            try:
                assert all(
                    "One moment" in text for text in await asyncio.gather(*(c.send_answers("q") for c in clients))
                )
            finally:
                cluster.start()
            while "recovered" not in server.log.read_text():
                await clients[0].send_answers("" if "One moment" in clients[0].text else "/giveup")
                await asyncio.sleep(0.3)
        server.stop()
    started, outage, recovery, summary = (line.partition("Z ")[2] for line in server.log.read_text().splitlines())
    assert started.startswith(f"INFO Started Word Arcade {__version__} on PostgreSQL, format ")
    assert outage.startswith("ERROR Database outage: The database at DATABASE_URL does not answer.")
    assert recovery.startswith("INFO Database recovered after ")
    assert re.fullmatch(r"INFO Last 0 min: players \d \(peak 3\), answers \d+, latency median .* ms", summary)
    assert not re.search(f"{PASSWORD}|oëlla|127.0.0.1", server.log.read_text())


def test_reads_do_not_end_an_outage_of_writes(data_directory, caplog, monkeypatch):
    monkeypatch.setattr(outage_log, "QUIET_PERIOD_SECONDS", 0)
    monkeypatch.setattr(circuit_breaker, "COOLDOWN_SECONDS", 0)

    def run_transaction(access):
        with suppress(StoreError), database.transaction(access) as sql:
            sql.execute("SELECT 1")

    with closing(outage_log.OutageLoggingDatabase(SQLite(data_directory / "word-arcade.db", 0))) as database:
        for _ in range(2):
            with lock_sqlite_file(data_directory):
                for access in ("write", "read", "write", "read"):
                    run_transaction(access)
            run_transaction("write")
            run_transaction("write")
    assert [record.levelname for record in caplog.records] == ["ERROR", "INFO"] * 2


@run_async
async def test_limits_and_activity_are_logged_periodically(database, caplog, monkeypatch):
    monkeypatch.setattr(activity, "LIMITS_INTERVAL_SECONDS", 0.02)
    monkeypatch.setattr(activity, "ACTIVITY_INTERVAL_SECONDS", 0.02)
    async with run_test_server(database, max_connections=1, browser_daily_messages=Rate(1e-6, 1)) as (url, session):
        await (client := WebSocketClient(session)).connect(url)
        await WebSocketClient(session).connect(url)
        await client.send_answers("2", "")
        for text in ("max_connections 1", "browser_daily_messages 1", "(peak 1), answers 1, latency"):
            await asyncio.to_thread(wait_until, lambda text=text: text in caplog.text)


def test_limit_hits_are_aggregated(caplog):
    for name in ["browser_messages"] * 500 + ["max_connections"]:
        activity.record_limit_hit(name)
    activity.log_limit_hits()
    activity.log_limit_hits()
    assert caplog.messages == ["Limits reached: browser_messages 500, max_connections 1"]


def test_latency_percentiles(caplog):
    log = activity.ActivityLog()
    for seconds in [0.002] * 98 + [0.05, 3]:
        log.record_latency(seconds)
    log.log_activity()
    log.record_latency(1e6)
    log.log_activity()
    assert [*map(float, re.findall(r"([\d.]+) ms", caplog.messages[0]))] == pytest.approx([2, 50, 3000], rel=0.1)
    assert "answers 1," in caplog.messages[1]


@pytest.mark.parametrize("logger_name", ["wordarcade", "aiohttp.server", "asyncio"])
def test_tracebacks_and_libraries_quote_no_values(logger_name, caplog):
    name = "Zoëlla"
    try:
        try:
            {}[name]
        except KeyError as error:
            error.add_note(name)
            raise OSError(24, name, name) from error
    except OSError:
        logging.getLogger(logger_name).exception("Failed" if logger_name == "wordarcade" else f"Failed for {name}")
    text = RedactingFormatter().format(caplog.records[0])
    assert name not in text
    assert re.search(r"ERROR .*\{\}\[name\].*KeyError\n.*OSError EMFILE$", text, re.DOTALL)
