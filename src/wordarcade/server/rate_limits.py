"""Rate limits and connection limits, which keep one client from degrading the server for the others."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple

from wordarcade.i18n import gettext
from wordarcade.server.activity import record_limit_hit

SECONDS_PER_DAY = 86_400
WORDS_PER_TOKEN = 25
LOOPBACK_ADDRESSES = "127.0.0.1", "::1"  # exempt from address limits: the owner, or a reverse proxy for all clients


class Rate(NamedTuple):
    per_second: float
    burst: float
    name: str = ""  # for the log


class ServerLimits(NamedTuple):
    max_message_bytes: int = 16_384
    browser_messages: Rate = Rate(10, 30)  # shared by all of a browser's tabs
    browser_daily_messages: Rate = Rate(20_000 / SECONDS_PER_DAY, 20_000)
    address_messages: Rate = Rate(1000, 10_000)  # includes connections; a school shares one address
    address_daily_messages: Rate = Rate(2_000_000 / SECONDS_PER_DAY, 2_000_000)
    browser_wrong_codes: Rate = Rate(1 / 30, 10)
    address_wrong_codes: Rate = Rate(1 / 60, 200)
    # Wrong PINs for one pupil: see `PinRateLimiter`.
    browser_wrong_pins: Rate = Rate(1 / 30, 5)
    source_wrong_pins: Rate = Rate(1 / 300, 30)
    unknown_device_wrong_pins: Rate = Rate(1 / 150, 90)
    # New rooms. New word sets have the same limits, in separate buckets.
    browser_rooms: Rate = Rate(100 / SECONDS_PER_DAY, 100)
    # Each costs one token, and one more for every `WORDS_PER_TOKEN` words.
    address_rooms: Rate = Rate(10_000 / SECONDS_PER_DAY, 10_000)
    browser_uploads: Rate = Rate(200 / SECONDS_PER_DAY, 200)
    address_uploads: Rate = Rate(600 / SECONDS_PER_DAY, 400)
    max_upload_bytes: int = 1_000_000
    max_connections: int = 6000
    max_connections_per_address: int = 1200  # a full room and its hosts
    idle_timeout_seconds: float = 30 * 60
    send_timeout_seconds: float = 10  # for a client to read a message

    def with_rate_names(self) -> ServerLimits:
        """Name each rate after its field."""
        rates: dict[str, Any] = {
            name: value._replace(name=name) for name, value in self._asdict().items() if isinstance(value, Rate)
        }
        return self._replace(**rates)


class ClientIdentity(NamedTuple):
    device: str
    address: str


class TokenBuckets:
    """A token bucket for each key, stored as the time at which it will be full again."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._full_at: dict[str, float] = {}

    def has_tokens(self, key: str, token_count: int = 1) -> bool:
        missing_count = max(0, self._full_at.get(key, 0) - monotonic()) * self._rate.per_second
        if not (has_tokens := missing_count <= self._rate.burst - token_count):
            record_limit_hit(self._rate.name)
        return has_tokens

    def consume_tokens(self, key: str, token_count: int = 1) -> bool:
        """Consume `token_count` tokens and return True, or consume none and return False."""
        if has_tokens := self.has_tokens(key, token_count):
            self._full_at[key] = max(monotonic(), self._full_at.get(key, 0)) + token_count / self._rate.per_second
        return has_tokens

    def evict_full_buckets(self) -> None:
        now = monotonic()
        for key, full_at in list(self._full_at.items()):  # a copy, since worker threads consume tokens too
            if full_at <= now:
                del self._full_at[key]


class MessageRateLimiter:
    """Short-term and daily limits on the messages of each browser and each address. They outlive a connection."""

    def __init__(self, limits: ServerLimits) -> None:
        self._browser_buckets = TokenBuckets(limits.browser_messages)
        self._browser_daily_buckets = TokenBuckets(limits.browser_daily_messages)
        self._address_buckets = TokenBuckets(limits.address_messages)
        self._address_daily_buckets = TokenBuckets(limits.address_daily_messages)

    def consume_connection_token(self, client: ClientIdentity) -> bool:
        return client.address in LOOPBACK_ADDRESSES or self._address_buckets.consume_tokens(client.address)

    def consume_message_token(self, client: ClientIdentity) -> bool:
        return self._browser_buckets.consume_tokens(client.device) and self.consume_connection_token(client)

    def consume_daily_token(self, client: ClientIdentity) -> bool:
        if not self._browser_daily_buckets.consume_tokens(client.device):
            return False
        return client.address in LOOPBACK_ADDRESSES or self._address_daily_buckets.consume_tokens(client.address)

    def evict_idle_clients(self) -> None:
        self._browser_buckets.evict_full_buckets()
        self._browser_daily_buckets.evict_full_buckets()
        self._address_buckets.evict_full_buckets()
        self._address_daily_buckets.evict_full_buckets()


class ConnectionLimiter:
    """Counts open connections, in total and for each address."""

    def __init__(self, limits: ServerLimits) -> None:
        self._limits = limits
        self._open_count = 0
        self._closed_count = 0  # since `should_release_memory` last returned True
        self._count_by_address = Counter[str]()

    def get_rejection_message(self, address: str) -> str | None:
        """Return the text to show a new connection from `address` that would exceed a limit, or None."""
        if self._open_count >= self._limits.max_connections:
            record_limit_hit("max_connections")
            return gettext("Sorry, the arcade is full. Please try again in a minute.")
        is_address_full = self._count_by_address[address] >= self._limits.max_connections_per_address
        if is_address_full and address not in LOOPBACK_ADDRESSES:
            record_limit_hit("max_connections_per_address")
            return gettext("Sorry, too many people are playing from your network. Please try again in a minute.")
        return None

    def should_release_memory(self) -> bool:
        """Return True, once, when the closed connections far outnumber the open ones."""
        if should_release := self._closed_count > 200 + 2 * self._open_count:
            self._closed_count = 0
        return should_release

    @contextmanager
    def track_connection(self, address: str) -> Iterator[None]:
        self._open_count += 1
        self._count_by_address[address] += 1
        try:
            yield
        finally:
            self._open_count -= 1
            self._closed_count += 1
            self._count_by_address[address] -= 1
            if not self._count_by_address[address]:
                del self._count_by_address[address]
