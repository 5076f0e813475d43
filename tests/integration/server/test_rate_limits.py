"""Connection counts and token buckets, as clients connect and disconnect."""

from contextlib import ExitStack

import pytest

from tests.support.drivers import WebSocketClient
from tests.support.server import run_async, run_test_server
from wordarcade.server.rate_limits import ClientIdentity, ConnectionLimiter, MessageRateLimiter, Rate, ServerLimits


def open_connections(limiter, stack, address):
    """Try to open ten connections, and return how many are accepted."""
    for count in range(10):
        if limiter.get_rejection_message(address):
            return count
        stack.enter_context(limiter.track_connection(address))
    return 10


@pytest.mark.parametrize(
    "limits",
    [ServerLimits(max_connections=4), ServerLimits(max_connections_per_address=4)],
    ids=["total", "per_address"],
)
def test_disconnect_frees_one_slot(limits):
    limiter = ConnectionLimiter(limits)
    with limiter.track_connection("school"):
        for _ in range(3):
            with ExitStack() as stack:
                assert open_connections(limiter, stack, "school") == 3


def test_default_address_limit():
    limiter, limit = ConnectionLimiter(ServerLimits()), ServerLimits().max_connections_per_address
    with ExitStack() as stack:
        for _ in range(limit):
            assert not limiter.get_rejection_message("school")
            stack.enter_context(limiter.track_connection("school"))
        assert "your network" in limiter.get_rejection_message("school")
        assert not limiter.get_rejection_message("home")


def test_memory_is_released_once_after_mass_disconnect():
    limiter = ConnectionLimiter(ServerLimits())
    with ExitStack() as stack:
        for index in range(300):
            stack.enter_context(limiter.track_connection(str(index)))
        for _ in range(500):
            with limiter.track_connection("transient"):
                pass
        assert not limiter.should_release_memory()
    assert [limiter.should_release_memory(), limiter.should_release_memory()] == [True, False]


def test_idle_clients_are_evicted(monkeypatch):
    now, limiter, ann = 0, MessageRateLimiter(ServerLimits()), ClientIdentity("ann", "home")
    monkeypatch.setattr("wordarcade.server.rate_limits.monotonic", lambda: now)

    def list_tracked_keys():
        return [key for buckets in vars(limiter).values() for key in buckets._full_at]

    assert limiter.consume_message_token(ann) and limiter.consume_daily_token(ann)
    limiter.evict_idle_clients()
    assert set(list_tracked_keys()) == {"ann", "home"}
    now = 3600
    limiter.evict_idle_clients()
    assert list_tracked_keys() == []


@run_async
async def test_only_rate_limited_answer_has_again_flag(database, monkeypatch):
    monkeypatch.setattr("wordarcade.server.rate_limits.monotonic", lambda: 0)
    async with run_test_server(database, browser_messages=Rate(64, 1)) as (url, session):
        ann = WebSocketClient(session)
        await ann.connect(url), await ann.send_answers("1")
        assert "again" not in ann.message
        assert "too fast" in await ann.send_answers("Ann")
        assert ann.message["again"] is True
