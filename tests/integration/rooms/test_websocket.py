"""Rooms, through the server's WebSocket and HTTP routes."""

import asyncio
import re
from time import monotonic

import aiohttp
import pytest

from tests.support.drivers import (
    ServerProcess,
    WebSocketClient,
    create_client_session,
    extract_room_code,
    query_database,
    wait_until,
)
from tests.support.logs import list_logged_errors
from tests.support.server import run_async, run_test_server
from wordarcade.server.rate_limits import SECONDS_PER_DAY, ClientIdentity, Rate, ServerLimits
from wordarcade.server.room_limits import RoomRateLimiter
from wordarcade.storage.errors import StoreError
from wordarcade.storage.timestamps import format_utc_timestamp

NO_REFILL = 1e-9  # tokens per second


async def open_room(session, url, words="cat, lion, tiger", **headers):
    await (host := WebSocketClient(session)).connect(url, **headers)
    await host.send_answers("1", "Host", "5", "My words", words, "1")
    return host


async def join_room(session, url, code, name, **headers):
    await (member := WebSocketClient(session)).connect(url, f"?room={code}", **headers)
    if "Name >" in member.text:
        await member.send_answers(name)
    return member


def build_cookie_header(client):
    return {"Cookie": f"word_arcade={client.cookie}"}


async def collect_messages(client, seconds):
    messages = []
    try:
        async with asyncio.timeout(seconds):
            while await client.receive_message():
                messages.append((monotonic(), client.message))
    except TimeoutError:
        return messages


@run_async
async def test_updates_are_throttled_and_sent_only_on_change(database):
    async with run_test_server(database) as (url, session):
        code = extract_room_code(host := await open_room(session, url))
        ann, outsider = await join_room(session, url, code, "Ann"), WebSocketClient(session)
        await outsider.connect(url)

        async def join_members():
            for number in range(25):
                members.append(await join_room(session, url, code, f"Kid{number}"))
                await asyncio.sleep(0.08)

        members = []
        updates, _ = await asyncio.gather(collect_messages(ann, 4), join_members())
        assert all(update["update"] is True and "Misses: \n" in update["text"] for _, update in updates)
        assert 2 <= len(updates) <= 4
        assert "Place: 1 of 26" in await ann.wait_for_text("of 26")
        await members[0].send_answers("z")
        assert await asyncio.gather(collect_messages(ann, 1.5), collect_messages(outsider, 1.5)) == [[], []]
        assert "26. Kid24" in await host.wait_for_text("Kid24")
        assert "Place: 1 of 26" in await ann.connect(url, f"?room={code.lower()}")


@run_async
async def test_host_routes_require_credential(database, data_directory):
    async with run_test_server(database) as (url, session):
        code = extract_room_code(host := await open_room(session, url, "año, cat, lion"))
        ann = await join_room(session, url, code, "Zoë")
        await ann.send_answers("/giveup")
        link, key = re.search("Host link: (.*)#(.*)", await host.send_answers("Host link")).groups()
        assert (link, len(bytes.fromhex(key))) == (f"{url}/r/{code}", 16)
        assert key not in str(query_database(data_directory, "SELECT * FROM room_hosts"))

        async def fetch_status(method, path, **headers):
            return (await session.request(method, f"{link}/{path}", headers=headers)).status

        results = await session.get(f"{link}/results.csv", headers=build_cookie_header(host))
        assert (await results.read()).startswith(
            "\ufeffname,word,found,guesses,wrong,hint,points,set,game,gave_up,answer,shared_device,finished_at,review\r\nZoë,".encode()
        )
        assert results.headers["Content-Disposition"] == f'attachment; filename="room-{code}.csv"'
        assert await fetch_status("GET", "results.csv", Authorization=f"Bearer {key}") == 200
        assert await fetch_status("GET", "results.csv", **build_cookie_header(ann)) == 403
        assert (
            await fetch_status("GET", "results.csv", **build_cookie_header(host), **{"Sec-Fetch-Site": "cross-site"})
            == 403
        )
        other_key = re.search("#(.*)", await (await open_room(session, url)).send_answers("Host link"))[1]
        for headers in (
            {},
            {"Authorization": f"Bearer {other_key}"},
            {"Authorization": f"Bearer {key}", "Origin": "https://elsewhere.example"},
        ):
            assert await fetch_status("POST", "host", **build_cookie_header(ann), **headers) == 403
        assert await fetch_status("POST", "host", **build_cookie_header(ann), Authorization=f"Bearer {key}") == 200
        assert "Results" in await ann.connect(url, f"?place=host:{code}")


@run_async
async def test_wrong_code_limit_exempts_known_codes(database):
    limits = {"browser_wrong_codes": Rate(NO_REFILL, 3), "address_wrong_codes": Rate(NO_REFILL, 8)}
    home, school = ({"X-Forwarded-For": address} for address in ("home", "school"))
    async with run_test_server(database, trust_forwarded_headers=True, **limits) as (url, session):
        known_code, other_code = [extract_room_code(await open_room(session, url, **home)) for _ in range(2)]
        await (mistyping := WebSocketClient(session)).connect(url, **school)
        assert ["Too many" in await mistyping.send_answers("222222") for _ in range(20)] == [False] * 3 + [True] * 17
        assert "Too many" in await mistyping.send_answers(known_code)
        assert "Place" in (await join_room(session, url, known_code, "Ann", **school)).text
        assert ["Too many" in (await join_room(session, url, "222222", "", **school)).text for _ in range(6)][4:] == [
            False,
            True,
        ]
        assert "Too many" in (await join_room(session, url, other_code, "Bob", **school)).text
        assert "Place" in (await join_room(session, url, known_code, "Bob", **school)).text


@run_async
async def test_upload_and_room_limits(database):
    async with run_test_server(database, address_rooms=Rate(NO_REFILL, 1), address_uploads=Rate(NO_REFILL, 2)) as (
        url,
        session,
    ):

        async def generate_oversized_body():
            for _ in range(50):
                yield b"x" * 100_000

        for data, fetch_status in (
            (b"x" * 1_000_001, 413),
            (generate_oversized_body(), 413),
            (b"x" * 1_000_000, 200),
            (b"cat", 429),
        ):
            assert (await session.post(f"{url}/upload", data=data)).status == fetch_status
        assert (await session.post(f"{url}/upload", data=b"cat", headers={"Origin": "null"})).status == 403
        assert ["may for today" in (await open_room(session, url)).text for _ in range(2)] == [False, True]


@run_async
async def test_room_spans_two_servers(cluster, tmp_path):
    settings = {"DATABASE_URL": cluster.create_database()}
    with ServerProcess(tmp_path / "a", **settings) as a, ServerProcess(tmp_path / "b", **settings) as b:
        async with create_client_session() as session:
            await (host := WebSocketClient(session)).connect(a.url)
            await host.send_answers("1", "Host", "5", "My words")
            await session.post(f"{b.url}/upload", data=b"cake - A treat.", headers=build_cookie_header(host))
            await host.send_answers("/upload", "1")
            rivals = await asyncio.gather(
                *(join_room(session, server.url, extract_room_code(host), "Ann") for server in (a, b))
            )
            assert sorted("taken" in rival.text for rival in rivals) == [False, True]
            await (bob := await join_room(session, b.url, extract_room_code(host), "Bob")).send_answers("cake")
            await host.wait_for_text("1. Bob: 1 of 1 done, 10 points")
            await host.send_answers("Bob", "Remove", "y")
            await bob.wait_for_text("out of the room")
    assert list_logged_errors(a) + list_logged_errors(b) == []


@pytest.mark.parametrize("has_database", [False, True])
@run_async
async def test_dyno_offers_rooms_only_with_database(data_directory, google, cluster, has_database):
    settings = {"DATABASE_URL": cluster.create_database()} if has_database else google.env
    with ServerProcess(data_directory, DYNO="web.1", **settings) as server:
        async with create_client_session() as session:
            await (host := WebSocketClient(session)).connect(server.url)
            assert ("vanish daily" in await host.send_answers("1", "Host", "5")) != has_database


@run_async
async def test_host_screen_has_no_idle_timeout(database):
    async with run_test_server(database, idle_timeout_seconds=1) as (url, session):
        code = extract_room_code(host := await open_room(session, url))
        await asyncio.sleep(2.2)
        assert f"Room: {code}" in await host.send_answers("Stop joins")
        await host.send_answers("Results")
        await host.wait_for_text("away a while")


def test_room_quota_is_separate_from_word_set_quota():
    limiter = RoomRateLimiter(ServerLimits())
    assert all(
        limiter.bind_client(ClientIdentity(f"pupil {number % 1000}", "school")).try_open_room(0)
        for number in range(9000)
    )
    assert (
        sum(limiter.bind_client(ClientIdentity("persistent pupil", "school")).try_open_room(0) for _ in range(500))
        == 100
    )
    assert (
        sum(
            limiter.bind_client(ClientIdentity(f"script {number}", "school")).try_open_room(0) for number in range(2000)
        )
        == 900
    )
    assert limiter.bind_client(ClientIdentity("teacher", "school")).try_add_word_set(1000)
    assert (
        sum(
            limiter.bind_client(ClientIdentity(f"script {number}", "home")).try_open_room(1000) for number in range(300)
        )
        == 243
    )


@run_async
async def test_room_limit_exempts_word_sets_and_other_browsers(database):
    async with run_test_server(database, browser_rooms=Rate(NO_REFILL, 1)) as (url, session):
        code = extract_room_code(host := await open_room(session, url))
        assert "may for today" in await host.send_answers("/menu", "1", "Host", "5", "Duel", "4")
        assert "Everyone has the new words" in await host.send_answers(code, "New words", "Race", "1", "Go")
        assert "may for today" in await host.send_answers("New words", "Race", "1", "Go")
        assert "Room: " in (await open_room(session, url)).text


@run_async
async def test_download_counts_as_activity(database, data_directory):
    async with run_test_server(database) as (url, session):
        code = extract_room_code(host := await open_room(session, url))
        with database.transaction("write") as sql:
            sql.execute("UPDATE rooms SET changed = ?", (format_utc_timestamp(3 * SECONDS_PER_DAY),))
        await session.get(f"{url}/r/{code}/results.csv", headers=build_cookie_header(host))
        assert query_database(data_directory, "SELECT changed FROM rooms")[0][0] > format_utc_timestamp(SECONDS_PER_DAY)


@run_async
async def test_outage_aborts_download(database, monkeypatch):
    def fail(*_):
        raise StoreError("outage")

    async with run_test_server(database) as (url, session):
        code = extract_room_code(host := await open_room(session, url))
        await (await join_room(session, url, code, "Ann")).send_answers("/giveup")
        monkeypatch.setattr("wordarcade.rooms.repository.results.RoomResultRepository.load_finished_rounds", fail)
        with pytest.raises(aiohttp.ClientError):
            await (await session.get(f"{url}/r/{code}/results.csv", headers=build_cookie_header(host))).read()


@run_async
async def test_server_purges_deleted_room(database, data_directory, monkeypatch):
    monkeypatch.setattr("wordarcade.server.app.PURGE_INTERVAL_SECONDS", 0.05)
    monkeypatch.setattr("wordarcade.rooms.repository.deletion.RUNS_PER_TRANSACTION", 1)
    async with run_test_server(database) as (url, session):
        code = extract_room_code(host := await open_room(session, url))
        for name in ("Ann", "Bob", "Eve"):
            await join_room(session, url, code, name)
        await host.send_answers("Delete", "y")
        await asyncio.to_thread(
            wait_until, lambda: not query_database(data_directory, "SELECT 1 FROM runs UNION SELECT 1 FROM room_sets")
        )


@run_async
async def test_countdown_ends_without_jitter_or_change_in_database(database, monkeypatch):
    monkeypatch.setattr("wordarcade.rooms.clock.COUNTDOWN_SECONDS", 3)
    async with run_test_server(database) as (url, session):
        await (host := WebSocketClient(session)).connect(url)
        await host.send_answers("1", "Host", "5", "My words", "cat, lion", "/minutes", "1", "1")
        ann = await join_room(session, url, code := extract_room_code(host), "Ann")
        await join_room(session, url, code, "Bob")
        await ann.wait_for_text("2 players"), await host.wait_for_text("2 players")
        monkeypatch.setattr("wordarcade.server.notifier.random", lambda: 1e9)  # any jitter now outlasts the test
        await host.send_answers("Start")
        assert "Time left" in await ann.wait_for_text("Guess >")
