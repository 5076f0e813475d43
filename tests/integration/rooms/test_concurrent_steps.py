"""Rooms on PostgreSQL, where the steps of many sessions overlap at each query."""

from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from tests.support.drivers import extract_room_code, start_browser_flow
from tests.support.jobs import record_round_trips, run_jobs
from tests.support.rooms import PLAY_TOGETHER, RoomFixture, advance_room_time
from tests.support.server import run_async
from wordarcade.rooms.clock import COUNTDOWN_SECONDS
from wordarcade.rooms.errors import CodeAttemptLimitError, RoomNotFoundError
from wordarcade.rooms.service import RoomService
from wordarcade.server.rate_limits import ClientIdentity, Rate, ServerLimits
from wordarcade.server.room_limits import RoomRateLimiter
from wordarcade.storage.postgres import Postgres


@pytest.fixture
def room(cluster, monkeypatch):
    monkeypatch.setattr("wordarcade.storage.postgres_group_commit.STATEMENT_TIMEOUT_SECONDS", 60)
    with closing(Postgres(cluster.create_database())) as database:
        database.enable_group_commit()
        yield RoomFixture(database)


@run_async
async def test_guesses_in_timed_race_share_one_round_trip(room, monkeypatch):
    host = start_browser_flow(room.context, device="host")
    host.send_answers(*PLAY_TOGETHER, "My words", "cat, lion", "/minutes", "2", "Hangman")
    room.code = extract_room_code(host)
    members = [room.join(name) for name in ("Ann", "Bob", "Cat")]
    room.deliver_update(host), host.send_answers("Start")
    advance_room_time(room.context.store.database, seconds=COUNTDOWN_SECONDS)
    for member in members:
        room.deliver_update(member)
    round_trips = record_round_trips(monkeypatch)
    await run_jobs(*(partial(member.send_answers, "z") for member in members))
    assert [member.prompt.page.notice.text for member in members] == ["Wrong: Z is not in the word."] * 3
    assert len(round_trips) == 1


@run_async
async def test_simultaneous_wrong_codes_count_against_limit(room):
    limits = ServerLimits(browser_wrong_codes=Rate(1e-6, 3.5))
    limiter = RoomRateLimiter(limits).bind_client(ClientIdentity("tablet", "school"))
    find_room = partial(RoomService(room.context.rooms).find_room, "BCDFGH", limiter, is_known=False)
    assert Counter(map(type, await run_jobs(*[find_room] * 10))) == {RoomNotFoundError: 3, CodeAttemptLimitError: 7}
