"""The preferences of each terminal or browser, and the deletion of abandoned ones."""

from time import time
from typing import Any, NamedTuple

from wordarcade.storage.database import Database, build_insert_statement, build_upsert_clause, retry_on_conflict
from wordarcade.storage.timestamps import SECONDS_PER_DAY

TERMINAL_DEVICE = "terminal"  # the device of everyone who plays outside a browser
COOKIE_LIFETIME_DAYS = 400  # the longest that browsers allow
IDLE_RETENTION_DAYS = 7


class DevicePreferences(NamedTuple):
    name: str = ""
    difficulty: str = "normal"
    category: str = ""
    word_language: str = ""  # of the built-in words, or "" for the default of the command or server
    run_id: str = ""  # of the run on screen, which a new session resumes
    motion: bool = True
    sound: bool = False
    high_contrast: bool = False
    gallows: bool = True
    quick_players: tuple[str, ...] = ()  # the name keys of the players who guess with one key
    shown_tips: tuple[str, ...] = ()  # each is a tip's key, a slash and a name key; oldest first


_COLUMN_BY_FIELD = {
    "name": "name",
    "difficulty": "difficulty",
    "category": "category",
    "word_language": "word_language",
    "run_id": "run",
    "motion": "motion",
    "sound": "sound",
    "high_contrast": "high_contrast",
    "gallows": "gallows",
    "quick_players": "quick_players",
    "shown_tips": "shown_tips",
}

type PreferenceValue = str | bool | tuple[str, ...]


class DeviceRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load_preferences(self, device: str) -> DevicePreferences:
        """Return the preferences, and update `seen` once a day. An unknown device gets the defaults, and no row."""
        with self._database.transaction() as sql:
            query = f"SELECT seen, {', '.join(_COLUMN_BY_FIELD.values())} FROM devices WHERE id = ?"
            if not (row := sql.execute(query, (device,)).fetchone()):
                return DevicePreferences()
        seen, *values = row
        if seen < time() - SECONDS_PER_DAY:
            self.save_preferences(device)
        return DevicePreferences(**dict(map(_decode_field, _COLUMN_BY_FIELD, values, strict=True)))

    @retry_on_conflict
    def save_preferences(self, device: str, **fields: PreferenceValue) -> None:
        """Save the given `fields` of `DevicePreferences`, and record the device as seen now."""
        changes = {"seen": int(time())} | {_COLUMN_BY_FIELD[name]: _encode_value(fields[name]) for name in fields}
        row = {"id": device, **changes}
        upsert = f"{build_insert_statement('devices', row)} ON CONFLICT (id) {build_upsert_clause(*changes)}"
        with self._database.transaction("write") as sql:
            sql.execute(upsert, [*row.values()])

    def delete_abandoned_devices(self) -> None:
        """Delete the browsers whose cookie has expired, and idle ones without a move or a changed display or language.

        Their scores remain.
        """
        query = """SELECT id FROM devices WHERE id <> ? AND seen < ? AND (seen < ? OR (
                       (motion, sound, high_contrast, gallows, quick_players, word_language) = (1, 0, 0, 1, '', '')
                       AND NOT EXISTS (SELECT 1 FROM runs WHERE device = devices.id AND version > 0))) LIMIT 200"""
        now = int(time())
        idle_cutoff = now - IDLE_RETENTION_DAYS * SECONDS_PER_DAY
        expiry_cutoff = now - (COOKIE_LIFETIME_DAYS + 1) * SECONDS_PER_DAY
        while True:
            with self._database.transaction() as sql:
                if not (devices := sql.execute(query, (TERMINAL_DEVICE, idle_cutoff, expiry_cutoff)).fetchall()):
                    return
            self._delete_devices(devices)

    @retry_on_conflict
    def _delete_devices(self, devices: list[tuple[str]]) -> None:
        with self._database.transaction("write") as sql:  # locks the tables in the same order as a move
            sql.executemany("DELETE FROM runs WHERE device = ? AND (points = 0 OR ranked = 0)", devices)
            sql.executemany("UPDATE runs SET seat = NULL, ended = 1 WHERE device = ?", devices)
            sql.executemany("DELETE FROM rounds WHERE device = ?", devices)
            sql.executemany("DELETE FROM daily_wins WHERE device = ?", devices)
            sql.executemany("DELETE FROM devices WHERE id = ?", devices)


def _encode_value(value: PreferenceValue) -> str | int:
    if isinstance(value, tuple):
        return "\n".join(value)
    return int(value) if isinstance(value, bool) else value


def _decode_field(name: str, stored_value: Any) -> tuple[str, Any]:
    match DevicePreferences._field_defaults[name]:
        case tuple():
            return name, tuple(stored_value.split("\n")) if stored_value else ()
        case bool():
            return name, bool(stored_value)
    return name, stored_value
