"""Queries on a player's own history, and the tables that are derived from daily rounds."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from wordarcade.core.names import Player
from wordarcade.core.rounds import Round
from wordarcade.core.runs import Board, Run, RunKey
from wordarcade.storage.database import Database, QueryResult, Transaction, format_placeholders, retry_on_conflict
from wordarcade.storage.records import RoundRecord, fetch_round_records, query_round_records, select_round_records

LOST_SCORE = -1  # in `daily_scores`, where any other score is the cost of a win
MAX_OPEN_RUNS = 10  # that an overview reads
MAX_TIME_ZONE_DIFFERENCE = timedelta(2)  # between the local dates of two time zones at one instant

_OWNED_BY = "runs.device = ? AND player_key = ?"
_SELECT_LATEST_DATE = "SELECT latest_date FROM devices WHERE id = ?"
_SELECT_STREAK = """SELECT first_day, day FROM daily_wins
                    WHERE device = ? AND player_key = ? AND word_list = ? AND day BETWEEN ? AND ?
                    ORDER BY day DESC LIMIT 1"""


class DailyStreak(NamedTuple):
    day_count: int = 0
    is_at_risk: bool = False  # its last day is yesterday


class PlayerOverview(NamedTuple):
    streak: DailyStreak
    daily_runs: list[RoundRecord]
    open_runs: list[RoundRecord]  # at their latest rounds; first the run that last started or won a round


class HistoryRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load_overview(self, daily_keys: Sequence[RunKey], today: date) -> PlayerOverview:
        """Read the overview of the player of `daily_keys` in one round trip, and record `today` for their device."""
        player, word_list = daily_keys[0].player, daily_keys[0].board.word_list
        open_runs_filter = f"""{_OWNED_BY} AND ended = 0
                               AND number = (SELECT max(number) FROM rounds AS latest WHERE latest.run = runs.id)
                               ORDER BY scored_at DESC LIMIT {MAX_OPEN_RUNS}"""
        with self._database.transaction() as sql:
            date_result = sql.execute(_SELECT_LATEST_DATE, (player.device,))
            streak_result = _query_streak(sql, player, word_list, today, today + MAX_TIME_ZONE_DIFFERENCE)
            daily_result = _query_daily_runs(sql, daily_keys)
            open_result = query_round_records(sql, open_runs_filter, player.device, player.key)
            date_row, streak_row = date_result.fetchone(), streak_result.fetchone()
            daily_runs, open_runs = fetch_round_records(daily_result), fetch_round_records(open_result)
        latest_date = self._update_latest_date(player.device, date_row, today)
        return PlayerOverview(_to_streak(streak_row, latest_date), daily_runs, open_runs)

    def record_date(self, device: str, today: date) -> date:
        """Record the local date of `device`, and return the latest that it has reported in any time zone."""
        with self._database.transaction() as sql:
            row = sql.execute(_SELECT_LATEST_DATE, (device,)).fetchone()
        return self._update_latest_date(device, row, today)

    def load_streak(self, player: Player, word_list: str, day: date) -> DailyStreak:
        """Return the streak as it stood on `day`."""
        with self._database.transaction() as sql:
            return _to_streak(_query_streak(sql, player, word_list, day, day).fetchone(), day)

    def list_daily_runs(self, keys: Sequence[RunKey]) -> list[RoundRecord]:
        """Return the runs that have any of `keys`, which are one player's."""
        with self._database.transaction() as sql:
            return fetch_round_records(_query_daily_runs(sql, keys))

    def count_daily_scores(self, day: date, boards: Collection[Board]) -> dict[Board, dict[int, int]]:
        """Return the number of players with each score on each of `boards`, without those who played late."""
        counts: dict[Board, dict[int, int]] = {board: {} for board in boards}
        query = f"""SELECT board, score, player_count FROM daily_scores
                    WHERE daily_date = ? AND board IN ({format_placeholders(boards)})"""
        with self._database.transaction() as sql:
            for board_key, score, count in sql.execute(query, (str(day), *(board.key for board in boards))).fetchall():
                counts[Board.from_key(board_key)][score] = count
        return counts

    def list_finished_rounds(
        self, player: Player, games: Collection[str], limit: int, offset: int = 0
    ) -> list[RoundRecord]:
        """Return the rounds that `player` finished in any of `games`, newest first."""
        game_filter = " OR ".join("board LIKE ?" for _ in games)
        where = f"""rounds.device = ? AND guesser = ? AND won IS NOT NULL AND ({game_filter})
                    ORDER BY turn DESC LIMIT ? OFFSET ?"""
        patterns = [f"{game}/%" for game in games]
        with self._database.transaction() as sql:
            return select_round_records(sql, where, player.device, player.key, *patterns, limit, offset)

    def find_finished_round(self, device: str, run_id: str, round_number: int) -> RoundRecord | None:
        """Return None unless the round exists, is over and was played on `device`."""
        where = "id = ? AND number = ? AND runs.device = ? AND won IS NOT NULL"
        with self._database.transaction() as sql:
            return next(iter(select_round_records(sql, where, run_id, round_number, device)), None)

    @retry_on_conflict
    def _update_latest_date(self, device: str, row: tuple[str] | None, today: date) -> date:
        """Replace a stored date before `today`, or one so far after it that it must have come from a wrong clock."""
        if row and str(today) <= row[0] <= str(today + MAX_TIME_ZONE_DIFFERENCE):
            return date.fromisoformat(row[0])
        if row:
            with self._database.transaction("write") as sql:
                sql.execute("UPDATE devices SET latest_date = ? WHERE id = ?", (str(today), device))
        return today


def get_daily_score[R: Round](run: Run[R]) -> int:
    return run.round.cost if run.round.won else LOST_SCORE


def save_daily_result(sql: Transaction, run: Run[Any]) -> None:
    """Add a finished daily round to the streak and to the day's scores. No result is read, so it adds no round trip."""
    key = run.key
    if run.round.won:
        owner = key.player.device, key.player.key, key.board.word_list
        day = date.fromisoformat(key.discriminator).toordinal()
        owned_by = "device = ? AND player_key = ? AND word_list = ?"
        first_day = f"(SELECT first_day FROM daily_wins WHERE {owned_by} AND day = ?)"
        insert = f"INSERT INTO daily_wins VALUES (?, ?, ?, ?, coalesce({first_day}, ?)) ON CONFLICT DO NOTHING"
        sql.execute(insert, (*owner, day, *owner, day - 1, day))
        # A round that was begun before midnight may end after a win of the next day, and so joins two streaks.
        update = f"UPDATE daily_wins SET first_day = {first_day} WHERE {owned_by} AND day > ? AND first_day = ?"
        sql.execute(update, (*owner, day, *owner, day, day + 1))
    upsert = """INSERT INTO daily_scores VALUES (?, ?, ?, 1) ON CONFLICT (daily_date, board, score)
                DO UPDATE SET player_count = daily_scores.player_count + 1"""
    sql.execute(upsert, (key.discriminator, key.board.key, get_daily_score(run)))


def _query_daily_runs(sql: Transaction, keys: Sequence[RunKey]) -> QueryResult:
    player, where = keys[0].player, f"{_OWNED_BY} AND seat IN ({format_placeholders(keys)})"
    return query_round_records(sql, where, player.device, player.key, *(key.storage_key for key in keys))


def _query_streak(sql: Transaction, player: Player, word_list: str, day: date, max_day: date) -> QueryResult:
    """Select the latest win from the day before `day` up to `max_day`."""
    return sql.execute(_SELECT_STREAK, (player.device, player.key, word_list, day.toordinal() - 1, max_day.toordinal()))


def _to_streak(row: tuple[int, int] | None, today: date) -> DailyStreak:
    if not row or row[1] < today.toordinal() - 1:
        return DailyStreak()
    first_day, last_day = row
    return DailyStreak(last_day - first_day + 1, is_at_risk=last_day < today.toordinal())
