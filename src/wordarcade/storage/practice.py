"""Queries for Practice, whose results grow with the number of words, and not with the number of attempts."""

from wordarcade.core.runs import RunKey
from wordarcade.storage.database import Database
from wordarcade.storage.records import RoundRecord, select_round_records


def load_latest_rounds(database: Database, run_id: str, count: int) -> list[RoundRecord]:
    """Return the last `count` rounds of the run, oldest first."""
    with database.transaction() as sql:
        return select_round_records(sql, "id = ? ORDER BY number DESC LIMIT ?", run_id, count)[::-1]


def load_won_rounds(database: Database, run_id: str) -> list[RoundRecord]:
    """Return the won rounds of the run in order, using the index `won_rounds`."""
    with database.transaction() as sql:
        return select_round_records(sql, "id = ? AND won = 1 ORDER BY number", run_id)


def load_won_secrets(database: Database, run_id: str) -> frozenset[str]:
    """Return the secrets of the won rounds of the run, using the index `won_rounds`."""
    with database.transaction() as sql:
        rows = sql.execute("SELECT secret FROM rounds WHERE run = ? AND won = 1", (run_id,)).fetchall()
    return frozenset(secret for (secret,) in rows)


def load_first_attempts(database: Database, key: RunKey) -> list[RoundRecord]:
    """Return each run's first round of every word that the player has ever lost, oldest first.

    The runs are the player's other runs with `key` or, in a room, their runs of the sets before that of `key`.
    """
    values: tuple[object, ...]
    if key.room_code:
        runs = "room_code = ? AND player_key = ? AND set_number < ?"
        values = key.room_code, key.player.key, int(key.discriminator)
    else:
        runs = "runs.device = ? AND player_key = ? AND board = ? AND practice_category = ?"
        values = key.player.device, key.player.key, key.board.key, key.discriminator
    # Without `runs` in the outer query too, SQLite scans all rounds.
    rounds = f"runs JOIN rounds ON run = id WHERE {runs}"
    where = f"""{runs} AND (run, number) IN (
                    SELECT run, min(number) FROM {rounds} AND won IS NOT NULL
                    AND secret IN (SELECT secret FROM {rounds} AND won = 0) GROUP BY run, secret
                ) ORDER BY id, number"""
    with database.transaction() as sql:
        return select_round_records(sql, where, *values, *values, *values)


def load_reviews(database: Database, key: RunKey) -> list[RoundRecord]:
    """Return the rounds of returning words in a member's run, in order, using the index `review_rounds`."""
    where = "room_code = ? AND player_key = ? AND set_number = ? AND is_review = 1 ORDER BY number"
    with database.transaction() as sql:
        return select_round_records(sql, where, key.room_code, key.player.key, int(key.discriminator))
