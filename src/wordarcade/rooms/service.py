"""Room operations, with their authorization and rate limits. The screens and the HTTP routes both call these.

`RoomService` has what any client may do. What only a host may do is on `HostedRoom`, which the service returns only
for a valid credential, and to the creator of a room.
"""

from collections.abc import Collection, Iterator, Sequence
from hmac import compare_digest

from wordarcade.core.names import Player
from wordarcade.rooms.errors import (
    CodeAttemptLimitError,
    HostSignedOutError,
    InvalidHostKeyError,
    LastHostError,
    NotAHostError,
    PinAttemptLimitError,
    RoomDeletedError,
    RoomNotFoundError,
    RoomQuotaError,
    WordSetQuotaError,
    WrongPinError,
)
from wordarcade.rooms.export import generate_csv
from wordarcade.rooms.models import PIN_LENGTH, Member, Room, ScoreDelta, WordSet
from wordarcade.rooms.reports import RoomReports
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.repository.hosts import hash_host_key
from wordarcade.rooms.repository.members import lock_member
from wordarcade.rooms.repository.roster import Roster
from wordarcade.rooms.repository.snapshots import PolledVersion, RoomSnapshot
from wordarcade.rooms.repository.waiting import WaitingRoom
from wordarcade.rooms.repository.word_sets import WordSetRepository
from wordarcade.storage.database import Transaction
from wordarcade.ui.connection_info import RoomLimiter


class RoomService:
    """Stateless: the snapshot cache that the process shares is in its repositories."""

    def __init__(self, repositories: RoomRepositories) -> None:
        self._repositories = repositories

    # Snapshots

    def get_cached_snapshot(self, code: str) -> RoomSnapshot | None:
        """Return the latest snapshot without a query, or None if the room is deleted or was not loaded recently."""
        return self._repositories.snapshots.get_cached(code)

    def load_snapshot(self, code: str, *, force_refresh: bool = False) -> RoomSnapshot | None:
        """Return the room's snapshot, or None. That of a large room may be slightly stale without `force_refresh`."""
        return self._repositories.snapshots.load(code, force_refresh=force_refresh)

    def require_snapshot(self, code: str, *, force_refresh: bool = False) -> RoomSnapshot:
        """Return `load_snapshot(code)`, or raise `RoomDeletedError`."""
        if snapshot := self.load_snapshot(code, force_refresh=force_refresh):
            return snapshot
        raise RoomDeletedError

    def poll_versions(self, codes: Collection[str]) -> dict[str, PolledVersion]:
        """Refresh the snapshots of `codes`, and return the version and phase of each room that exists."""
        return self._repositories.snapshots.poll_versions(codes)

    # Finding and joining

    def find_room(self, code: str, limiter: RoomLimiter, *, is_known: bool) -> Room:
        """Return the room, or raise `RoomNotFoundError` or `CodeAttemptLimitError`.

        `is_known` means that the device is already a host or member, which exempts it from the limit.
        """
        snapshot = self.load_snapshot(code)  # first, since other sessions may use up the limit during the query
        if not is_known and not limiter.allows_code_attempt(code):
            raise CodeAttemptLimitError
        limiter.record_code_attempt(code, found=snapshot is not None)
        if not snapshot:
            raise RoomNotFoundError(code)
        return snapshot.room

    def list_room_codes(self, device: str) -> list[str]:
        """Return the codes of the rooms that `device` hosts or plays in, most recently changed first."""
        return self._repositories.hosts.list_room_codes(device)

    def list_waiting_rooms(self, device: str) -> list[WaitingRoom]:
        return self._repositories.waiting.list_by_device(device)

    def list_device_members(self, code: str, device: str) -> list[Member]:
        return self._repositories.members.list_by_device(code, device)

    def join_room(self, room: Room, device: str, name: str) -> Member:
        """Return the member called `name`, linked to `device` and created if necessary. Raise `RoomError`."""
        return self._repositories.members.join(room, device, name)

    def confirm_member(self, room: Room, member: Member) -> None:
        """Record that the player on the member's device is that member, for the word set of `room`."""
        self._repositories.members.confirm(room, member)

    def sign_in_pupil(self, room: Room, member_id: str, pin: str, device: str, limiter: RoomLimiter) -> Member:
        """Return the member, linked to `device`. Raise `RoomError`, such as `WrongPinError`.

        `pin` may be the long PIN. That has no rate limit, so no attack on the short one locks the pupil out.
        """
        sign_ins = self._repositories.sign_ins
        challenge = sign_ins.load_challenge(room.code, member_id, device)
        target = f"{member_id} {challenge.pin}"  # so that a new PIN starts with no wrong attempts
        is_short = len(pin) == PIN_LENGTH
        if is_short and not limiter.allows_pin_attempt(target, challenge.last_pupil_id):
            sign_ins.record_limited_attempt(room.code, member_id, challenge)
            raise PinAttemptLimitError
        expected_pin = challenge.pin if is_short else challenge.long_pin
        if not (pin and compare_digest(pin.encode(errors="replace"), expected_pin.encode())):
            if is_short:
                limiter.record_wrong_pin(target, challenge.last_pupil_id)
            raise WrongPinError
        return sign_ins.sign_in(room, member_id, challenge.pin, device)

    def is_recently_active(self, room: Room, member: Member) -> bool:
        return self._repositories.sign_ins.is_recently_active(room, member.id)

    # Playing

    def lock_member(self, code: str, member_id: str, sql: Transaction) -> None:
        """Keep a member from being deleted during `sql`, which creates their run. Raise `MemberDeletedError`."""
        lock_member(code, member_id, sql)

    def record_move(self, room: Room, member_id: str, delta: ScoreDelta, sql: Transaction) -> None:
        """Add `delta` to the member's score, within the transaction that saves the move. Raise `RaceOverError`."""
        self._repositories.results.record_move(room, member_id, delta, sql)

    def set_duel_secret(self, code: str, member_id: str, match_number: int, secret: str) -> None:
        """Store the member's secret for their rival. Raise `VersionConflictError` if the match already has one."""
        self._repositories.results.set_duel_secret(code, member_id, match_number, secret)

    def decline_rematch(self, code: str, member_id: str, match_number: int) -> None:
        self._repositories.members.decline_rematch(code, member_id, match_number)

    # Rallies, which have no host: the caller must have checked that the device is a member's

    def create_rally(self, word_set: WordSet, players: Sequence[Player], limiter: RoomLimiter) -> str:
        """Create a rally in which the first of `players` sets `word_set`. Return its code. Raise `RoomQuotaError`."""
        if not limiter.try_open_room(len(word_set.secrets)):
            raise RoomQuotaError
        code = self._repositories.rallies.create(word_set, players)
        limiter.record_code_attempt(code, found=True)
        return code

    def set_rally_word(self, room: Room, member_id: str, word_set: WordSet, limiter: RoomLimiter) -> None:
        """Begin the next turn, or replace the member's own word. Raise `RoomError` or `VersionConflictError`."""
        if not limiter.try_add_word_set(len(word_set.secrets)):
            raise WordSetQuotaError
        self._repositories.rallies.set_word(room, member_id, word_set)

    def mark_rally_result_seen(self, room: Room) -> None:
        self._repositories.rallies.mark_result_seen(room)

    def unlink_rally_member(self, room: Room, member: Member) -> None:
        """Let the next device that joins with the member's name continue as that member."""
        self._repositories.members.unlink_device(room.code, member.id)

    def delete_rally(self, room: Room) -> None:
        self._repositories.deletion.delete_room(room.code)

    # Becoming a host

    def create_room(
        self, word_set: WordSet, device: str, limiter: RoomLimiter, *, allows_shared_devices: bool = False
    ) -> HostedRoom:
        """Create a room with `device` as its host, or raise `RoomQuotaError`."""
        if not limiter.try_open_room(len(word_set.secrets)):
            raise RoomQuotaError
        code = self._repositories.rooms.create(word_set, device, allows_shared_devices=allows_shared_devices)
        limiter.record_code_attempt(code, found=True)
        return HostedRoom(self._repositories, code, device)

    def sign_in_host(self, code: str, key: str, device: str) -> None:
        """Make `device` a host, or raise `InvalidHostKeyError` if `key` is not valid for the room."""
        self._repositories.hosts.add_device(code, key, device)

    def is_host(self, code: str, device: str) -> bool:
        return self._repositories.hosts.has_credential(code, device)

    def find_hosted_room(self, code: str, device: str) -> HostedRoom | None:
        """Return the room's host operations, or None unless `device` is a host."""
        return HostedRoom(self._repositories, code, device) if self.is_host(code, device) else None

    def authorize_key(self, code: str, key: str) -> HostedRoom:
        """Return the room's host operations, or raise `InvalidHostKeyError`."""
        if not self._repositories.hosts.has_credential(code, credential := hash_host_key(key)):
            raise InvalidHostKeyError
        return HostedRoom(self._repositories, code, credential)

    def authorize_download(self, code: str, key: str, device: str) -> HostedRoom:
        """Record a visit. Raise `NotAHostError` unless `key`, or without one `device`, is a host's."""
        if not self._repositories.hosts.has_credential(code, credential := hash_host_key(key) if key else device):
            raise NotAHostError
        room = HostedRoom(self._repositories, code, credential)
        room.record_visit()
        return room

    # Uploads and retention

    def save_upload(self, device: str, data: bytes) -> None:
        self._repositories.uploads.save(device, data)

    def load_upload(self, device: str) -> bytes | None:
        return self._repositories.uploads.load(device)

    def delete_expired_data(self) -> None:
        self._repositories.deletion.delete_expired_rooms()
        self._repositories.uploads.delete_expired()

    def purge_next_chunk(self) -> bool:
        """Remove some rows of a deleted room. Return False if there was no such room."""
        return self._repositories.deletion.purge_next_chunk()


class HostedRoom:
    """A host's operations on one room. A write raises `RoomDeletedError` if the room no longer exists.

    The credential was valid when the object was created. A caller that keeps it across prompts must call
    `check_authorization` at each answer, because another host may revoke the credential.
    """

    def __init__(self, repositories: RoomRepositories, code: str, credential: str) -> None:
        self._repositories = repositories
        self._credential = credential  # a device id, or the hash of a host key
        self.code = code
        self.reports = RoomReports(repositories, code)
        self.sets = WordSetRepository(repositories.database, code)
        self.roster = Roster(repositories.database, code)

    def check_authorization(self) -> None:
        """Raise `HostSignedOutError` or `RoomDeletedError` if the credential is no longer valid."""
        if self._repositories.hosts.has_credential(self.code, self._credential):
            return
        if self._repositories.snapshots.load(self.code, force_refresh=True):
            raise HostSignedOutError(self.code)
        raise RoomDeletedError

    # The room

    def record_visit(self) -> None:
        """Restart the retention period."""
        self._repositories.rooms.record_host_visit(self.code)

    def add_word_set(self, word_set: WordSet, limiter: RoomLimiter) -> None:
        """Make `word_set` the current set, keeping earlier results. Raise `WordSetQuotaError`."""
        if not limiter.try_add_word_set(len(word_set.secrets)):
            raise WordSetQuotaError
        self._repositories.rooms.add_word_set(self.code, word_set)

    def start_race(self, room: Room) -> None:
        """Begin the countdown of the timed word set of `room`, unless it has already begun."""
        self._repositories.rooms.start_race(room)

    def end_race(self, room: Room) -> None:
        self._repositories.rooms.end_race(room)

    def set_locked(self, *, enabled: bool) -> None:
        self._repositories.rooms.set_flag(self.code, "locked", enabled=enabled)

    def set_shared_devices(self, *, enabled: bool) -> None:
        self._repositories.rooms.set_flag(self.code, "shared_devices", enabled=enabled)

    def delete(self) -> None:
        self._repositories.deletion.delete_room(self.code)

    # Credentials

    def create_key(self) -> str:
        """Return a new host key, which cannot be retrieved later. Earlier keys stay valid."""
        return self._repositories.hosts.create_key(self.code)

    def check_can_sign_out(self) -> None:
        """Raise `LastHostError` if this is the room's only credential."""
        if self._repositories.hosts.count_credentials(self.code) <= 1:
            raise LastHostError

    def sign_out(self) -> None:
        self._repositories.hosts.remove_device(self.code, self._credential)

    def revoke_other_credentials(self) -> None:
        self._repositories.hosts.revoke_others(self.code, self._credential)

    # Members

    def rename_member(self, member: Member, name: str) -> None:
        """Raise `RenameConflictError` if another member's name looks like `name`."""
        self._repositories.members.rename(self.code, member.id, name)

    def remove_member(self, member: Member) -> None:
        """Delete a member and their results. A duel restarts."""
        self._repositories.members.remove(self.code, member.id)

    # Results

    def export_csv(self, name: str) -> Iterator[str]:
        return generate_csv(self._repositories, self.code, name)

    def count_finished_words(self, member: Member) -> tuple[int, int]:
        """Return how many words `member` has finished, and in how many sets."""
        return self._repositories.results.count_finished_words(self.code, member.id)
