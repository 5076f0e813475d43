"""Fuzz the HTTP routes that upload a list and create a room."""

import asyncio
import io
from collections import Counter
from random import Random
from urllib.parse import quote
from zipfile import ZipFile

from openpyxl import Workbook

from tests.support.chaos.generators import generate_text, generate_word_list
from tests.support.drivers import ServerProcess, WebSocketClient, create_client_session
from tests.support.logs import list_logged_errors
from wordarcade.core.text import strip_control_characters

TRIALS_PER_SERVER = 250  # a server allows an address 300 rooms a day
VALID_LIST = "word,hint\ncat,It purrs.\nStraße,\nice cream,Cold.\ntiger,=1+1"
PARAMETER_VALUES = {
    "game": ["hangman", "ufo", "challenge", "practice"],
    "difficulty": ["easy", "normal", "hard"],
    "count": ["3", "03", "00003", "٣", "0", "1001", "-1", "9" * 5000],
    "category": ["", "animals"],
    "language": ["en", "es", "de", "tr", "el", "other"],
    "list": [""],
}


async def fuzz_room_routes(data_directory, server_count, seed):
    """Assert that each request creates a playable room or gets a plain-text error. Return the outcome counts."""
    rng, outcomes = Random(seed), Counter()
    for _ in range(server_count):
        with ServerProcess(data_directory) as server:
            async with create_client_session() as session:
                for _ in range(TRIALS_PER_SERVER):
                    attempt = rng.choices([_upload, _create_room, _abort_upload], [10, 10, 1])[0]
                    outcomes[await attempt(session, server, rng)] += 1
            server.stop()
        assert list_logged_errors(server) == []
    return outcomes


async def _upload(session, server, rng):
    await (host := WebSocketClient(session)).connect(server.url)
    await host.send_answers("1", "Host", "Play Together", "My words")
    if not await _post_random_file(session, f"{server.url}/upload", rng, Cookie=f"word_arcade={host.cookie}"):
        outcome = "refused"
    elif "Cannot use that list" in await host.send_answers("/upload"):
        outcome = "unreadable"
    else:
        await host.send_answers(*[""] * (2 if "Hint >" in host.text else 1))
        await _play_room(session, server, host.text.partition("Room: ")[2][:6], rng)
        outcome = "uploaded"
    assert all(strip_control_characters(line) == line for line in host.text.split("\n"))
    await host.socket.close()
    return outcome


async def _create_room(session, server, rng):
    parameters = {
        name: rng.choice(values) for name, values in PARAMETER_VALUES.items() if name == "game" or rng.random() < 0.6
    }
    if rng.random() < 0.3:
        parameters[rng.choice([*PARAMETER_VALUES, "room"])] = generate_text(rng)[:300]
    headers = (
        {"Authorization": f"Bearer {strip_control_characters(generate_text(rng)[:300])}"} if rng.random() < 0.1 else {}
    )
    code = quote(generate_text(rng)[:300], safe="")
    path = rng.choices(["rooms", f"r/{code}/host"], [10, 1])[0]
    if not (response := await _post_random_file(session, f"{server.url}/{path}", rng, parameters, **headers)):
        return "refused"
    links = await response.json()
    assert all(strip_control_characters(note) == note for note in links["notes"])
    await _play_room(session, server, links["room"], rng)
    return "created"


async def _post_random_file(session, url, rng, query=None, **headers):
    """Return the response, or None if the request was rejected."""
    data = _generate_file(rng)
    response = await session.post(url, params=query, data=io.BytesIO(data), headers=headers)
    text = await response.text()
    if response.ok:
        return response
    assert (response.status < 500, response.content_type) == (True, "text/plain"), (
        url,
        query,
        headers,
        data[:200],
        text,
    )
    assert text and strip_control_characters(text) == text, text
    return None


async def _abort_upload(session, server, rng):
    """Close the connection in the middle of the request body."""
    _, writer = await asyncio.open_connection("127.0.0.1", server.port)
    path = rng.choice(["upload", "rooms"])
    writer.write(f"POST /{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000\r\n\r\ncat\n".encode())
    await session.get(f"{server.url}/healthz")  # a round trip, so the server has begun to read
    writer.close()
    await writer.wait_closed()
    return "aborted"


async def _play_room(session, server, code, rng):
    await (member := WebSocketClient(session)).connect(server.url, f"?room={code}")
    for answer in ("Ann", "", "?", "a", generate_text(rng)[:300], "/giveup", ""):
        assert "Place: 1 of 1" in await member.send_answers(answer), member.text
        assert all(strip_control_characters(line) == line for line in member.text.split("\n"))
        if "Standings" in member.text:
            break
    await member.socket.close()


def _generate_file(rng):
    match rng.choices(["text", "workbook", "list", "bytes", "large"], [10, 5, 3, 1, 0.3])[0]:
        case "text":
            return generate_word_list(rng)
        case "workbook":
            return _generate_workbook(rng)
        case "list":
            return _corrupt_bytes(VALID_LIST.encode(), rng)
        case "bytes":
            return rng.choice([b"", b"PK\x03\x04", b"%PDF-", b"\xff\xfe"]) + rng.randbytes(rng.randrange(200))
        case _:
            return b"cat\n" * 250_001


def _generate_workbook(rng):
    """Return a workbook with unusual cells, and possibly with one part or the whole archive corrupted."""
    book, original, corrupted = Workbook(), io.BytesIO(), io.BytesIO()
    cells = ["cat", "lion", "word", "hint", None, 1e300, True, "=A1", "_xD800_", "_x001B_[2J", "a_x0000_b"]
    for _ in range(rng.randrange(5)):
        book.active.append(rng.choices([*cells, strip_control_characters(generate_text(rng)[:300])], k=3))
    book.save(original)
    with ZipFile(original) as parts, ZipFile(corrupted, "w") as archive:
        for name in parts.namelist():
            archive.writestr(name, _corrupt_bytes(parts.read(name), rng) if rng.random() < 0.05 else parts.read(name))
    return _corrupt_bytes(corrupted.getvalue(), rng) if rng.random() < 0.2 else corrupted.getvalue()


def _corrupt_bytes(data, rng):
    start = rng.randrange(len(data))
    return data[:start] + generate_text(rng)[:300].encode() + data[start + rng.randrange(5) :]
