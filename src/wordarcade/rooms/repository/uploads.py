"""Uploaded word lists, one for each device, stored until the prompt that asked for one reads it."""

from wordarcade.storage.database import Database, build_upsert_clause
from wordarcade.storage.timestamps import format_utc_timestamp

UPLOAD_TTL_SECONDS = 3600


class UploadRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, device: str, data: bytes) -> None:
        with self._database.transaction("write") as sql:
            insert = f"INSERT INTO uploads VALUES (?, ?, ?) ON CONFLICT (device) {build_upsert_clause('data', 'made')}"
            sql.execute(insert, (device, data, format_utc_timestamp()))

    def load(self, device: str) -> bytes | None:
        with self._database.transaction() as sql:
            row = sql.execute("SELECT data FROM uploads WHERE device = ?", (device,)).fetchone()
        return bytes(row[0]) if row else None

    def delete_expired(self) -> None:
        with self._database.transaction("write") as sql:
            sql.execute("DELETE FROM uploads WHERE made < ?", (format_utc_timestamp(UPLOAD_TTL_SECONDS),))
