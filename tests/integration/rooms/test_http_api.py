"""Word lists and room requests over HTTP."""

import pytest

from tests.support.drivers import WebSocketClient
from tests.support.server import run_async, run_test_server


@pytest.mark.parametrize("path", ["upload", "rooms"])
@run_async
async def test_invalid_gzip_body_is_rejected(database, path):
    async with run_test_server(database) as (url, session):
        response = await session.post(f"{url}/{path}", data=b"cat, lion, tiger", headers={"Content-Encoding": "gzip"})
        assert (response.status, await response.text()) == (400, "The list did not arrive whole. Please try again.")


@pytest.mark.parametrize(
    ("count", "expected"),
    [("3", "3 words"), ("00003", "3 words"), ("0", "1 to 1,000"), ("1001", "1 to 1,000"), ("9" * 5000, "1 to 1,000")],
    ids=["3", "00003", "0", "1001", "5000 digits"],
)
@run_async
async def test_request_and_menu_parse_count_alike(database, count, expected):
    async with run_test_server(database) as (url, session):
        await (host := WebSocketClient(session)).connect(url)
        await host.send_answers("1", "Host", "Play Together", "Race", "Hangman", "Words", count)
        response = await session.post(f"{url}/rooms", params={"game": "hangman", "count": count})
        if response.ok:
            assert expected in await WebSocketClient(session).connect(url, f"?room={(await response.json())['room']}")
            assert expected in await host.send_answers("Go")
        else:
            assert expected in await response.text()
            assert expected in host.text


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({"game": "hangman", "minutes": "181"}, "Type 1 to 180 minutes, or 0 for no limit."),
        ({"game": "practice", "difficulty": "hard"}, "Practice has no --difficulty."),
    ],
)
@run_async
async def test_invalid_setting_is_rejected(database, parameters, expected):
    async with run_test_server(database) as (url, session):
        response = await session.post(f"{url}/rooms", params=parameters)
        assert (response.status, await response.text()) == (409, expected)
