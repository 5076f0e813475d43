"""The data directory, the retention of devices, and errors of an unusable database."""

import pytest

from tests.support.runs import finish_run
from wordarcade.storage.circuit_breaker import COOLDOWN_SECONDS, CircuitBreaker
from wordarcade.storage.devices import COOKIE_LIFETIME_DAYS, IDLE_RETENTION_DAYS
from wordarcade.storage.errors import DatabaseCorruptError, DatabaseUnwritableError, StoreError
from wordarcade.storage.sqlite import SQLite
from wordarcade.storage.store import Store
from wordarcade.storage.timestamps import SECONDS_PER_DAY


def test_open_creates_parent_directories(tmp_path):
    path = tmp_path / "share" / "word-arcade" / "word-arcade.db"
    SQLite(path).close()
    assert path.is_file()


@pytest.mark.parametrize(("has_played", "days"), [(False, IDLE_RETENTION_DAYS), (True, COOKIE_LIFETIME_DAYS + 1)])
def test_device_expires_after_retention_period(database, monkeypatch, has_played, days):
    now, store = 1000 * SECONDS_PER_DAY, Store(database)
    monkeypatch.setattr("wordarcade.storage.devices.time", lambda: now)
    store.devices.save_preferences("tablet", name="Ann")
    if has_played:
        finish_run(store, "Ann", 10, "tablet")

    def purge_and_list_names():
        store.devices.delete_abandoned_devices()
        with database.transaction() as sql:
            return sql.execute("SELECT name FROM devices").fetchall()

    now += days * SECONDS_PER_DAY - 60
    assert purge_and_list_names() == [("Ann",)]
    now += 120
    assert purge_and_list_names() == []


def test_circuit_breaker_closes_after_cooldown(monkeypatch):
    now, breaker = 100, CircuitBreaker()
    monkeypatch.setattr("wordarcade.storage.circuit_breaker.monotonic", lambda: now)
    breaker.open(StoreError("Away."))
    now += COOLDOWN_SECONDS / 2
    with pytest.raises(StoreError, match="Away"):
        breaker.raise_if_open()
    now += COOLDOWN_SECONDS
    breaker.raise_if_open()


def test_full_disk_error(database):
    with pytest.raises(DatabaseUnwritableError, match="the disk is full"), database.transaction("write") as sql:
        sql.execute("PRAGMA max_page_count = 1")
        sql.execute("INSERT INTO devices (id, seen) VALUES (?, 0)", ("x" * 100_000,))


def test_loading_preferences_extends_retention(database, monkeypatch):
    now, devices = 1000 * SECONDS_PER_DAY, Store(database).devices
    monkeypatch.setattr("wordarcade.storage.devices.time", lambda: now)
    devices.save_preferences("tablet", name="Ann")
    for _ in range(IDLE_RETENTION_DAYS):
        now += 2 * SECONDS_PER_DAY
        devices.delete_abandoned_devices()
        assert devices.load_preferences("tablet").name == "Ann"


def test_integrity_check_detects_corruption(database):
    database.check_integrity()
    with database.transaction("write") as sql:
        sql.execute("INSERT INTO devices (id, seen) VALUES ('tablet', 0)")
        sql.execute("PRAGMA writable_schema = ON")
        sql.execute("UPDATE sqlite_master SET sql = replace(sql, '(seen)', '(name)') WHERE name = 'devices_by_age'")
        sql.execute("PRAGMA writable_schema = RESET")
    with pytest.raises(DatabaseCorruptError, match="is damaged"):
        database.check_integrity()
