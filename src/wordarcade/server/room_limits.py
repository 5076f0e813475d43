"""Rate limits on room codes, PINs, new rooms, word sets and uploads. They apply to loopback too."""

from time import monotonic
from typing import NamedTuple

from wordarcade.server.rate_limits import (
    SECONDS_PER_DAY,
    WORDS_PER_TOKEN,
    ClientIdentity,
    Rate,
    ServerLimits,
    TokenBuckets,
)


class ClientQuota:
    """A limit for each browser and a larger one for each address, so that one pupil cannot exhaust a school's."""

    def __init__(self, browser_rate: Rate, address_rate: Rate) -> None:
        self._browser_buckets = TokenBuckets(browser_rate)
        self._address_buckets = TokenBuckets(address_rate)

    def has_capacity(self, client: ClientIdentity, address_token_count: int = 1) -> bool:
        browser_has_token = self._browser_buckets.has_tokens(client.device)
        return browser_has_token and self._address_buckets.has_tokens(client.address, address_token_count)

    def consume(self, client: ClientIdentity, address_token_count: int = 1) -> bool:
        """Consume tokens from both buckets and return True, or from neither."""
        if has_capacity := self.has_capacity(client, address_token_count):
            self._browser_buckets.consume_tokens(client.device)
            self._address_buckets.consume_tokens(client.address, address_token_count)
        return has_capacity

    def evict_idle_clients(self) -> None:
        self._browser_buckets.evict_full_buckets()
        self._address_buckets.evict_full_buckets()


class PinRateLimiter:
    """Limits the wrong PINs for each pupil, separately for each source, so that an attack blocks few devices.

    A source is the pupil who last signed in on the device or, for a device on which none has, the address. New cookies
    give an attacker neither. All addresses also share a limit, which is too large for one of them to exhaust.
    On a blocked device the pupil uses their long PIN, which is not counted here.
    """

    def __init__(self, limits: ServerLimits) -> None:
        self._browser_buckets = TokenBuckets(limits.browser_wrong_pins)
        self._source_buckets = TokenBuckets(limits.source_wrong_pins)
        self._unknown_device_buckets = TokenBuckets(limits.unknown_device_wrong_pins)

    def select_buckets(self, client: ClientIdentity, target: str, last_pupil_id: str) -> list[tuple[TokenBuckets, str]]:
        """Return the buckets that an attempt counts against, each with its key."""
        buckets = [
            (self._browser_buckets, f"{target} {client.device}"),
            (self._source_buckets, f"{target} {last_pupil_id or client.address}"),
        ]
        return buckets if last_pupil_id else [*buckets, (self._unknown_device_buckets, target)]

    def evict_idle_clients(self) -> None:
        for buckets in (self._browser_buckets, self._source_buckets, self._unknown_device_buckets):
            buckets.evict_full_buckets()


class RoomRateLimiter:
    def __init__(self, limits: ServerLimits) -> None:
        self.wrong_codes = ClientQuota(limits.browser_wrong_codes, limits.address_wrong_codes)
        self.wrong_pins = PinRateLimiter(limits)
        self.rooms = ClientQuota(limits.browser_rooms, limits.address_rooms)
        self.word_sets = ClientQuota(limits.browser_rooms, limits.address_rooms)
        self.uploads = ClientQuota(limits.browser_uploads, limits.address_uploads)
        self.valid_code_times: dict[tuple[str, str], float] = {}  # the latest use, by address and code

    def bind_client(self, client: ClientIdentity) -> ClientRoomLimiter:
        return ClientRoomLimiter(self, client)

    def evict_idle_clients(self) -> None:
        for quota in (self.wrong_codes, self.wrong_pins, self.rooms, self.word_sets, self.uploads):
            quota.evict_idle_clients()
        for key, last_use_time in list(self.valid_code_times.items()):
            if monotonic() - last_use_time > SECONDS_PER_DAY:
                del self.valid_code_times[key]


class ClientRoomLimiter(NamedTuple):
    """The `RoomLimiter` that one client's flow receives."""

    limiter: RoomRateLimiter
    client: ClientIdentity

    def allows_code_attempt(self, code: str) -> bool:
        """Always allow a code that this address already knows to be valid, so that one pupil cannot block a class."""
        is_known_code = (self.client.address, code) in self.limiter.valid_code_times
        return is_known_code or self.limiter.wrong_codes.has_capacity(self.client)

    def record_code_attempt(self, code: str, *, found: bool) -> None:
        if found:
            self.limiter.valid_code_times[self.client.address, code] = monotonic()
        else:
            self.limiter.wrong_codes.consume(self.client)

    def allows_pin_attempt(self, target: str, last_pupil_id: str) -> bool:
        selected = self.limiter.wrong_pins.select_buckets(self.client, target, last_pupil_id)
        return all(buckets.has_tokens(key) for buckets, key in selected)

    def record_wrong_pin(self, target: str, last_pupil_id: str) -> None:
        for buckets, key in self.limiter.wrong_pins.select_buckets(self.client, target, last_pupil_id):
            buckets.consume_tokens(key)

    def try_open_room(self, word_count: int) -> bool:
        return self.limiter.rooms.consume(self.client, 1 + word_count // WORDS_PER_TOKEN)

    def try_add_word_set(self, word_count: int) -> bool:
        return self.limiter.word_sets.consume(self.client, 1 + word_count // WORDS_PER_TOKEN)
