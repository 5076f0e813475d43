"""The server, through its protocol."""

import asyncio
import re
import signal
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import aiohttp
import esprima
import ifaddr
import psycopg
import pytest

from tests.support.drivers import (
    ROOT,
    ServerProcess,
    WebSocketClient,
    create_client_session,
    get_latest_secret,
    query_database,
    run_cli,
    wait_until,
)
from tests.support.flows import HANGMAN
from tests.support.postgres import PASSWORD
from tests.support.server import run_async, run_test_server
from tests.support.sheets import count_requests, get_sheet_rows
from wordarcade.cli.bootstrap import create_sheet_synchronizer
from wordarcade.server import app
from wordarcade.server.assets import STATIC_DIRECTORY
from wordarcade.server.listening import format_startup_message, list_reachable_hosts
from wordarcade.sheets.background_sync import SERVER_POLICY, BackgroundLeaderboardSync
from wordarcade.storage.postgres import Postgres
from wordarcade.ui.blocks import Page, Prompt


@run_async
async def test_run_is_keyed_by_browser_and_name(database):
    async with run_test_server(database) as (url, session):
        ann, other = WebSocketClient(session), WebSocketClient(session)
        await ann.connect(url), await other.connect(url)
        assert "Word: _ A _ _\n" in await ann.send_answers(*HANGMAN, "a")
        assert "cake" not in str(ann.message).lower()
        assert "Word: _ _ _ _\n" in await other.send_answers(*HANGMAN)
        assert "Word: _ A _ _\n" in await ann.connect(url)
        other.cookie = ann.cookie
        await other.connect(url), await other.send_answers("/menu"), await ann.send_answers("z")
        assert "Misses: Z" in await ann.connect(url)
        assert "Welcome back, Ann!" in await ann.send_answers("/menu", "8")
        assert "Welcome back, Ann!" in await ann.connect(url)
        await ann.send_answers("1", "", "3", "2", "Bob", "4", "jazz", "lake")
        assert "LAKE: 1 matching" in await ann.connect(url)
        assert "jazz" not in str(ann.message).lower()


@run_async
async def test_daily_word_uses_client_timezone(database):
    async with run_test_server(database) as (url, session):
        for requested, zone in [
            *((name, name) for name in ("Pacific/Kiritimati", "Etc/GMT%2B12", "America/Chicago")),
            *((invalid, "UTC") for invalid in ("../x", "__init__/x", "America", "%00")),
        ]:
            await (client := WebSocketClient(session)).connect(url, f"?tz={requested}")
            today = datetime.now(ZoneInfo(zone.replace("%2B", "+"))).date()
            assert f"Daily {today.day} {today:%b}" in await client.send_answers("4", "Ann", "1")


@pytest.mark.parametrize("behind_router", [False, True])
@run_async
async def test_cookie_and_security_headers(database, behind_router):
    async with run_test_server(database, trust_forwarded_headers=behind_router) as (url, session):
        page = await session.get(url, headers={"X-Forwarded-Proto": "https"})
        cookie = page.cookies["word_arcade"]
        assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "Lax", str(400 * 86_400))
        assert bool(cookie["secure"]) == behind_router
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
        second_page = await session.get(url, headers={"Cookie": f"word_arcade={cookie.value}"})
        assert second_page.cookies["word_arcade"].value == cookie.value
        await WebSocketClient(session).connect(url, Origin=url)
        for origin in ("https://elsewhere.example", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await WebSocketClient(session).connect(url, Origin=origin)


@run_async
async def test_stored_device_id_is_not_valid_cookie(database, data_directory):
    async with run_test_server(database) as (url, session):
        ann, reader = WebSocketClient(session), WebSocketClient(session)
        await ann.connect(url), await ann.send_answers(*HANGMAN, "a")
        ((reader.cookie,),) = query_database(data_directory, "SELECT id FROM devices")
        assert "Welcome!" in await reader.connect(url)


@run_async
async def test_reconnect_after_last_miss_shows_result(database):
    async with run_test_server(database) as (url, session):
        await (ann := WebSocketClient(session)).connect(url)
        await ann.send_answers(*HANGMAN, *"zqxjvw")
        assert "The word was CAKE." in await ann.connect(url)


@run_async
async def test_resume_token_is_bound_to_browser(database):
    async with run_test_server(database) as (url, session):
        await (ann := WebSocketClient(session)).connect(url)
        await ann.send_answers(*HANGMAN, "a")
        for token in (ann.message["place"], "run:%00", "room:%00:%00", "host:", ":"):
            assert "Welcome!" in await WebSocketClient(session).connect(url, f"?place={token}")


@pytest.mark.parametrize("behind_router", [False, True])
@run_async
async def test_http_redirects_to_https_behind_router(database, behind_router):
    async with run_test_server(database, trust_forwarded_headers=behind_router) as (url, session):
        for path in ("/", "/scores?still"):
            page = await session.get(url + path, headers={"X-Forwarded-Proto": "http"}, allow_redirects=False)
            assert page.headers.get("Location") == (url.replace("http", "https") + path if behind_router else None)
            assert not (behind_router and page.cookies)


@run_async
async def test_content_security_policy_names_socket(database):
    async with run_test_server(database) as (url, session):
        assert f" {url.replace('http', 'ws')} " in (await session.get(url)).headers["Content-Security-Policy"]
        forged = await session.get(url, headers={"Host": "x; script-src *"})
        assert "*" not in forged.headers["Content-Security-Policy"]


def test_static_files_support_older_safari():
    for script in STATIC_DIRECTORY.glob("*.js"):
        esprima.parseModule(script.read_text("utf-8"))  # rejects anything newer than ES2017
    style = "".join(path.read_text("utf-8") for path in STATIC_DIRECTORY.glob("*.css"))
    assert re.findall(r":has\(|:is\(|dvh", style) == []
    assert re.findall(r"content: ([^;]*?); content: \1 /", style) == re.findall(r"content: ([^;]*?) /", style)


def test_wildcard_host_prints_reachable_addresses(monkeypatch):
    ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "192.0.2.7", ("fe80::1", 0, 0), "169.254.1.1", "198.51.100.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    monkeypatch.setattr("wordarcade.server.listening.list_reachable_hosts", list_reachable_hosts.__wrapped__)
    assert re.findall(r"http\S+", format_startup_message("0.0.0.0", 8000)) == [
        "http://192.0.2.7:8000/",
        "http://198.51.100.7:8000/",
        "http://192.0.2.7:8000/scores",
    ]
    assert "http://[::1]:80/ " in format_startup_message("::1", 80)


@run_async
async def test_two_servers_sync_uninterrupted_run_once(cluster, google, tmp_path):
    (tmp_path / "list.txt").write_text("cake\nscone\nmuffin")
    arguments, settings = ("--words", tmp_path / "list.txt"), {"DATABASE_URL": cluster.create_database(), **google.env}
    with (
        closing(Postgres(settings["DATABASE_URL"])) as database,
        ServerProcess(tmp_path / "a", *arguments, **settings) as a,
    ):
        other = BackgroundLeaderboardSync(
            create_sheet_synchronizer(database), SERVER_POLICY._replace(min_interval_seconds=0)
        )
        async with create_client_session() as session:
            await (ann := WebSocketClient(session)).connect(a.url)
            await ann.send_answers(*HANGMAN)
            for _ in range(3):
                reads = count_requests(google, "read")
                await ann.send_answers({4: "cake", 5: "scone", 6: "muffin"}[ann.text.count("_")])
                other._try_sync(is_read_requested=True)  # as when its leaderboards are viewed
                assert count_requests(google, "read") > reads
                await ann.send_answers("y")
        other.close()
    assert [row[:2] for row in get_sheet_rows(google)[1:]] == [["Ann", 30]]


@pytest.mark.parametrize("behind_router", [False, True])
@run_async
async def test_connection_limits(database, behind_router):
    async with run_test_server(
        database, trust_forwarded_headers=behind_router, max_connections=3, max_connections_per_address=1
    ) as (
        url,
        session,
    ):
        clients = [WebSocketClient(session) for _ in range(5)]
        forwarded_headers = ["a, school", "b, school", "home", "cafe", "train"]
        screens = [
            await client.connect(url, **{"X-Forwarded-For": header})
            for client, header in zip(clients, forwarded_headers, strict=True)
        ]
        assert ("your network" in screens[1]) == behind_router
        assert "arcade is full" in screens[4]
        await clients[0].socket.close()
        await asyncio.sleep(0.1)
        assert "Welcome" in await clients[4].connect(url)


@run_async
async def test_memory_is_released_one_sweep_late(database, monkeypatch):
    events = []
    monkeypatch.setattr(app.MessageRateLimiter, "evict_idle_clients", lambda _: events.append("sweep"))
    monkeypatch.setattr(app.ConnectionLimiter, "should_release_memory", lambda _: events == ["sweep"])
    monkeypatch.setattr(app, "release_memory", lambda: events.append("release"))
    async with run_test_server(database, idle_timeout_seconds=0.1):
        while len(events) < 5:
            await asyncio.sleep(0.05)
    assert events[:5] == ["sweep", "sweep", "release", "sweep", "sweep"]


@run_async
async def test_rate_size_and_idle_limits(database):
    async with run_test_server(database, idle_timeout_seconds=1) as (url, session):
        await (client := WebSocketClient(session)).connect(url)
        for _ in range(50):
            await client.socket.send_str("x")
        is_rejected = ["too fast" in await client.receive_message() for _ in range(50)]
        assert not any(is_rejected[:20])
        assert any(is_rejected)
        await (client := WebSocketClient(session)).connect(url)
        assert "too long" in await client.send_answers("x" * 10_000)
        await client.socket.send_str("x" * 20_000)
        assert (await client.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        await client.connect(url)
        assert "away a while" in await client.receive_message()


@run_async
async def test_failed_flow_and_stalled_client_are_isolated(database):
    closed = []

    def create_flow(connection):
        title = "Hello"
        try:
            while True:
                title = {"big": "x" * 1_000_000, "hello": "Hello"}[(yield Prompt(Page(title), "Say", prompt_id="test"))]
        finally:
            closed.append(connection)

    async with run_test_server(database, create_flow, send_timeout_seconds=0.3) as (url, session):
        failing, stalled, healthy = clients = [WebSocketClient(session) for _ in range(3)]
        for client in clients:
            await client.connect(url)
        assert "something went wrong" in await failing.send_answers("unknown")
        for _ in range(25):
            await stalled.socket.send_str("big")
        await asyncio.to_thread(wait_until, lambda: len(closed) == 2)
        assert "Hello" in await healthy.send_answers("hello")


def test_dyno_requires_durable_store(data_directory):
    result = run_cli(data_directory, "serve", DYNO="web.1")
    assert (result.returncode, "DATABASE_URL" in result.stderr, "CREDS" in result.stderr) == (1, True, True)
    assert "key cannot be read" in run_cli(data_directory, "serve", DYNO="web.1", CREDS="oops").stderr


def test_port_in_use(data_directory):
    with ServerProcess(data_directory) as server:
        result = run_cli(data_directory, "serve", "--port", server.port)
    assert (result.returncode, "in use" in result.stderr, result.stderr.count("\n")) == (1, True, 1)


@run_async
async def test_procfile_keeps_leaderboard_across_disk_wipe(google, tmp_path):
    line = (ROOT / "Procfile").read_text().removeprefix("web: ").strip()
    dyno = {"program": ["sh", "-c", f"exec {line}"], "DYNO": "web.1", "PATH": f"{Path(sys.executable).parent}:/bin"}
    async with create_client_session() as session:
        with ServerProcess(tmp_path / "one", **dyno, **google.env) as server:
            for name in ("<b>x</b>", "Bob", "Eve"):
                await (client := WebSocketClient(session)).connect(server.url)
                await client.send_answers("1", name, "1")
                await client.send_answers(get_latest_secret(tmp_path / "one"))
                await asyncio.sleep(0.5)
            assert len(get_sheet_rows(google)) < 4  # the last scores are waiting for their batch
            server.process.send_signal(signal.SIGTERM)
            assert (await client.socket.receive()).data == aiohttp.WSCloseCode.GOING_AWAY
            assert server.stop() == 0
        with ServerProcess(tmp_path / "two", **dyno, **google.env) as server:
            page = await (await session.get(f"{server.url}/scores")).text()
    assert page.index("&lt;b&gt;x&lt;/b&gt;") < page.index("Bob") < page.index("Eve")


@pytest.mark.parametrize("url", ["postgres://u:{}@127.0.0.1:1/d", "postgres://u:{}%zz@127.0.0.1:1/d", "{}"])
def test_invalid_database_url_hides_password(data_directory, url):
    result = run_cli(data_directory, "serve", DATABASE_URL=url.format(PASSWORD))
    assert (result.returncode, result.stderr.count("\n"), PASSWORD in result.stderr) == (1, 1, False)


@run_async
async def test_two_servers_share_round_and_sheet(cluster, google, tmp_path):
    (tmp_path / "list.txt").write_text("cake")
    arguments, settings = ("--words", tmp_path / "list.txt"), {"DATABASE_URL": cluster.create_database(), **google.env}
    with (
        ServerProcess(tmp_path / "a", *arguments, **settings) as a,
        ServerProcess(tmp_path / "b", *arguments, **settings) as b,
    ):
        async with create_client_session() as session:
            one, two = WebSocketClient(session), WebSocketClient(session)
            two.cookie = one.cookie
            await one.connect(a.url), await one.send_answers(*HANGMAN), await two.connect(b.url)
            screens = await asyncio.gather(one.send_answers("z"), two.send_answers("q"))
            assert all("Lives: 5" in text for text in screens)
            assert sum("another window" in text for text in screens) == 1
            await one.send_answers("cake"), await two.send_answers("cake")
        assert (a.stop(), b.stop()) == (0, 0)
    assert [row[:2] for row in get_sheet_rows(google)[1:]] == [["Ann", 10]]


@run_async
async def test_acknowledged_guesses_survive_outages(cluster, tmp_path):
    url, rng = cluster.create_database(), Random(1)
    guesses, points, retried_names, is_playing = set(), {}, set(), True

    async def run_player(name, server):
        client = WebSocketClient(session)
        await client.connect(server.url)
        await client.send_answers("1", name, "2")
        while is_playing or client.message["retry"]:
            await asyncio.sleep(0.2 + rng.random() * 0.4)
            values = dict(line.split(": ", 1) for line in client.text.splitlines() if ": " in line)
            candidates = next((value for label, value in values.items() if label.startswith("Possible")), "")
            remaining = [letter for letter in "EARIOTNSLCUDPMHGBFYWKVXZJQ" if letter in values.get("Letters left", "")]
            prompts = {"Play": "y", "Name": name, "Choose": "2" if "Which game" in client.text else "1", "Press": ""}
            answer = (
                (remaining[0] if "," in candidates else candidates)
                if candidates
                else prompts[client.message["prompt"].split()[0]]
            )
            try:
                text = await client.send_answers(answer)
            except TypeError, aiohttp.ClientError, ConnectionError:
                await client.connect(surviving_server.url)
                continue
            if client.message["retry"]:
                retried_names.add(name)
            elif candidates:
                assert "Right!" in text or "Wrong" in text, text
                guesses.add((name, answer.lower(), sum(guess[:2] == (name, answer.lower()) for guess in guesses)))
                points[name] = max(points.get(name, 0), int(text.split("Points: ")[1].split()[0]))

    async def get_health_status():
        return (await session.get(f"{surviving_server.url}/healthz")).status

    with (
        ServerProcess(tmp_path / "a", DATABASE_URL=url) as killed_server,
        ServerProcess(tmp_path / "b", DATABASE_URL=url) as surviving_server,
    ):
        async with create_client_session() as session:
            players = asyncio.gather(
                *(run_player(f"kid{n}", (killed_server, surviving_server)[n % 2]) for n in range(200))
            )
            await asyncio.to_thread(wait_until, lambda: len(points) == 200, 60)
            killed_server.process.kill()
            await asyncio.sleep(2)
            await asyncio.to_thread(cluster.stop)
            await asyncio.sleep(3)
            status, count_before = await get_health_status(), len(guesses)
            await asyncio.to_thread(cluster.start)
            await asyncio.to_thread(wait_until, lambda: len(guesses) > count_before + 600 or players.done(), 60)
            is_playing = False
            await players
            assert (status, await get_health_status()) == (503, 200)
    with psycopg.connect(url) as database:
        saved = [(n, g) for n, moves in database.execute("SELECT guesser, guesses FROM rounds") for g in moves.split()]
        bests = dict(database.execute("SELECT name, points FROM board_entries WHERE period LIKE '% all'").fetchall())
    assert retried_names
    assert any(points.values())
    assert all(saved.count((name, guess)) > repeat_count for name, guess, repeat_count in guesses)
    assert all(bests.get(name, 0) >= best for name, best in points.items())
    assert PASSWORD not in surviving_server.log.read_text()
    assert "Traceback" not in surviving_server.log.read_text()
