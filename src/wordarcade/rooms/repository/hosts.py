"""Host credentials. A credential, in the column `holder`, is a device id or the hash of a host link's key."""

import secrets
from hashlib import sha256

from wordarcade.rooms.errors import InvalidHostKeyError
from wordarcade.rooms.repository.rooms import increment_room_version
from wordarcade.storage.database import Database, Transaction, retry_on_conflict

MAX_LISTED_ROOMS = 99
KEY_CREDENTIAL_PREFIX = "key "


class HostRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has_credential(self, code: str, credential: str) -> bool:
        with self._database.transaction() as sql:
            return _has_credential(sql, code, credential)

    @retry_on_conflict
    def add_device(self, code: str, key: str, device: str) -> None:
        """Make `device` a host. Raise `InvalidHostKeyError` unless `key` is valid for the room."""
        key_hash = hash_host_key(key)
        with self._database.transaction("write", durable=True) as sql:
            if not _has_credential(sql, code, key_hash):  # before the lock, which a wrong key must not take
                raise InvalidHostKeyError
            increment_room_version(sql, code)
            insert = "INSERT INTO room_hosts SELECT ?, room FROM room_hosts WHERE holder = ? AND room = ?"
            sql.execute(f"{insert} ON CONFLICT DO NOTHING", (device, key_hash, code))

    def count_credentials(self, code: str) -> int:
        """Return the number of host devices and host links."""
        with self._database.transaction() as sql:
            return int(sql.execute("SELECT count(*) FROM room_hosts WHERE room = ?", (code,)).fetchone()[0])

    @retry_on_conflict
    def remove_device(self, code: str, device: str) -> None:
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, code)
            sql.execute("DELETE FROM room_hosts WHERE room = ? AND holder = ?", (code, device))

    @retry_on_conflict
    def revoke_others(self, code: str, device: str) -> None:
        """Revoke every host link, and every host device but `device`."""
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, code)
            sql.execute("DELETE FROM room_hosts WHERE room = ? AND holder <> ?", (code, device))

    @retry_on_conflict
    def create_key(self, code: str) -> str:
        """Return a new host key, of which only the hash is stored. Earlier keys stay valid."""
        key = secrets.token_hex(16)
        with self._database.transaction("write", durable=True) as sql:
            increment_room_version(sql, code)
            sql.execute("INSERT INTO room_hosts VALUES (?, ?)", (hash_host_key(key), code))
        return key

    def list_room_codes(self, device: str) -> list[str]:
        """Return the codes of the rooms that `device` hosts or plays in, most recently changed first."""
        query = """SELECT code FROM rooms WHERE code IN (
                       SELECT room FROM room_hosts WHERE holder = ? UNION SELECT room FROM room_members WHERE device = ?
                   ) ORDER BY changed DESC LIMIT ?"""
        with self._database.transaction() as sql:
            return [code for (code,) in sql.execute(query, (device, device, MAX_LISTED_ROOMS)).fetchall()]


def _has_credential(sql: Transaction, code: str, credential: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM room_hosts WHERE holder = ? AND room = ?", (credential, code)).fetchone())


def hash_host_key(key: str) -> str:
    """Return the credential of a host key. Its prefix distinguishes it from a device id."""
    return KEY_CREDENTIAL_PREFIX + sha256(key.encode(errors="replace")).hexdigest()
