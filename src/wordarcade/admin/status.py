"""The counts of what a database holds, in any schema version."""

from typing import NamedTuple

from wordarcade.admin.connection import AdminConnection
from wordarcade.admin.schema_model import Schema

ERASED_NAME = "?"  # replaces the name of one side of a game for two. It is too short to be a player's


class ContentCounts(NamedTuple):
    player_count: int  # of different names, in rooms or not
    round_count: int
    room_count: int


def count_contents(connection: AdminConnection, schema: Schema) -> ContentCounts:
    has_rooms = "rooms" in schema.tables
    names = "SELECT player_key FROM runs WHERE contest <> 'room'" if schema.version > 1 else "SELECT player FROM runs"
    if has_rooms:
        names += f" UNION SELECT name_key FROM room_members WHERE name_key <> '{ERASED_NAME}'"
    return ContentCounts(
        connection.fetch_value(f"SELECT count(*) FROM (SELECT DISTINCT * FROM ({names}) AS names) AS players"),
        connection.fetch_value("SELECT count(*) FROM rounds"),
        connection.fetch_value("SELECT count(*) FROM rooms") if has_rooms else 0,
    )
