"""PINs over real sockets: their rate limits, and what each client is sent."""

import csv
import io
import json
import logging
import re
from random import Random

import aiohttp
import pytest

from tests.support.server import run_async, run_test_server
from wordarcade.server.rate_limits import ClientIdentity, Rate, ServerLimits
from wordarcade.server.room_limits import RoomRateLimiter
from wordarcade.ui.serialization import PROTOCOL_VERSION

NAMES = "Jo", "Christopher", "Amara"
WORDS = "cat", "lion", "tiger"
UNLIMITED = Rate(1000, 1000)
ENCODINGS = {"public": "", "page": f"&protocol={PROTOCOL_VERSION}", "join": f"&protocol={PROTOCOL_VERSION}&terminal"}


def open_browser():
    """Return a session with cookies of its own. aiohttp keeps those of an IP address only if `unsafe` is set."""
    return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))


class RawClient:
    """A socket in any encoding, which keeps every message as it was received."""

    def __init__(self, session, url, encoding="public"):
        self.session, self.url, self.encoding = session, url, encoding
        self.messages, self.fields, self.socket = [], {}, None

    async def connect(self, query):
        if self.socket:
            await self.socket.close()
        self.socket = await self.session.ws_connect(f"{self.url}/play?{query}{ENCODINGS[self.encoding]}")
        await self.receive_reply()
        return self

    async def receive_reply(self):
        while True:
            self.messages.append(await self.socket.receive_str())
            message = json.loads(self.messages[-1])
            self.fields |= message.get("changes", message)
            if not message.get("update"):
                return message

    async def send_answers(self, *answers):
        for answer in answers:
            while True:
                prefix = "" if self.encoding == "public" else f"{self.fields['prompt_id']} "
                await self.socket.send_str(prefix + answer)
                if not (await self.receive_reply()).get("stale"):
                    break
        return self.messages[-1]


async def open_room(session, url):
    """Return the room's code, and the PIN of each pupil."""
    roster = "\n".join(NAMES).encode()
    parameters = {"game": "hangman", "list": "", "title": "Owls", "roster_bytes": len(roster)}
    response = await session.post(f"{url}/rooms", params=parameters, data=roster + "\n".join(WORDS).encode())
    code = (await response.json())["room"]
    text = await (await session.get(f"{url}/r/{code}/roster.csv")).text("utf-8-sig")
    return code, {row["name"]: row["pin"] for row in csv.DictReader(io.StringIO(text))}


@run_async
async def test_guessing_with_new_cookies_is_limited_and_locks_nobody_out(database):
    async with (
        run_test_server(database, source_wrong_pins=Rate(1e-6, 8)) as (url, _),
        open_browser() as host,
        open_browser() as own_tablet,
        open_browser() as pooled_tablet,
    ):
        code, pins = await open_room(host, url)

        async def sign_in(session, name, *attempts):
            client = await RawClient(session, url).connect(f"room={code}")
            assert client.fields["prompt"].startswith("Name")
            await client.send_answers(name)
            assert (client.fields["prompt"], client.fields["masked"]) == ("PIN > ", True)
            return await client.send_answers(*attempts)

        await sign_in(own_tablet, "Jo", pins["Jo"])
        await sign_in(pooled_tablet, "Amara", pins["Amara"])
        for _ in range(4):
            async with open_browser() as new_browser:
                assert "not right" in await sign_in(new_browser, "Jo", "000000", "000001")
        async with open_browser() as new_browser:
            assert "Too many" in await sign_in(new_browser, "Jo", pins["Jo"])  # or the limit would not hide the PIN
            roster = await (await host.get(f"{url}/r/{code}/roster.csv")).text()
            assert "Guess" in await sign_in(new_browser, "Jo", re.search("Jo,.*,([0-9 ]+)", roster)[1])
            assert "Guess" in await sign_in(new_browser, "Christopher", pins["Christopher"])
        for tablet in (own_tablet, pooled_tablet):
            assert "Guess" in await sign_in(tablet, "Jo", pins["Jo"])


@pytest.mark.parametrize(
    ("get_device", "get_address", "last_pupil_id", "expected_count"),
    [
        pytest.param(lambda _: "tab", lambda _: "school", "", 5, id="one browser"),
        pytest.param(str, lambda _: "school", "", 30, id="new cookies"),
        pytest.param(str, str, "", 90, id="new addresses"),
        pytest.param(str, str, "classmate", 30, id="a classmate who signs in with each new cookie"),
    ],
)
def test_documented_attempt_limits(get_device, get_address, last_pupil_id, expected_count):
    limiter, attempt_count = RoomRateLimiter(ServerLimits()), 0
    for number in range(200):
        client = limiter.bind_client(ClientIdentity(get_device(number), get_address(number)))
        if client.allows_pin_attempt("Jo", last_pupil_id):
            client.record_wrong_pin("Jo", last_pupil_id)
            attempt_count += 1
    assert attempt_count == expected_count
    assert limiter.bind_client(ClientIdentity("own tablet", "school")).allows_pin_attempt("Jo", "Jo")


@pytest.mark.parametrize("encoding", ENCODINGS)
@run_async
async def test_random_pupil_and_projector_get_no_pin_rank_or_guess_of_another(database, encoding, caplog):
    caplog.set_level(logging.DEBUG)
    rng = Random(encoding)
    async with (
        run_test_server(database, browser_messages=UNLIMITED, browser_wrong_pins=UNLIMITED) as (url, _),
        open_browser() as host,
        open_browser() as tablet,
    ):
        code, pins = await open_room(host, url)
        projector = await RawClient(host, url, encoding).connect(f"place=host:{code}")
        victim = await RawClient(tablet, url).connect(f"room={code}")
        await victim.send_answers("Amara", pins["Amara"], "z")
        for _ in WORDS:
            blank_count = re.search("Word: (.*)", victim.fields["text"])[1].count("_")
            await victim.send_answers("zzzzz"[:blank_count], WORDS[blank_count - 3], "")
        assert "You found 3 of 3" in victim.fields["text"]
        queries = [f"place={victim.fields['place']}", f"place=host:{code}:pupils", f"room={code}", "place=menu"]

        pupil = await RawClient(tablet, url, encoding).connect(f"room={code}")  # on the same tablet
        await pupil.send_answers("Jo", pins["Jo"])
        answers = [*NAMES, *WORDS, *"123456789yR", "", "000000", "/name", "/host", "/back", "/giveup", code]
        for _ in range(40):
            await pupil.connect(rng.choice(queries))
            if rng.random() < 0.5 and "on your slip" in await pupil.send_answers("Jo"):
                await pupil.send_answers(pins["Jo"])
            await pupil.send_answers(*rng.choices(answers, k=4))
        await projector.send_answers("Pupils", "PINs", "n", "Change a pupil", "Jo", "PIN", "n", "Back")
        assert (await tablet.get(f"{url}/r/{code}/roster.csv")).status == 403

    projected, received = "".join(projector.messages), "".join(pupil.messages)
    assert "Our class" in projected
    assert f"Jo, {code}" in received
    assert f"Amara, {code}" not in received
    assert not re.search("(?i)zzz", received + projected)
    for text in (received, projected, "".join(victim.messages), caplog.text):
        assert not re.search(rf"\b({'|'.join(pins.values())})\b", text)
        assert not re.search("Place:|Top:|Standings|[Pp]odium|data-rank|Amara wins", text)
