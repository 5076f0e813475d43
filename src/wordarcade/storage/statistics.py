"""The query behind Statistics. It reads a player's whole history, so it selects few columns and builds no rounds."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import cache

from wordarcade.core.names import Player
from wordarcade.core.runs import Board
from wordarcade.core.statistics import DailyResult, GameResults, SoloResult
from wordarcade.storage.database import Database
from wordarcade.storage.records import parse_extra

_SELECT_RESULTS = """SELECT board, won, cost, rounds.points, run, daily_date, secret, extra
                     FROM rounds JOIN runs ON run = id
                     WHERE rounds.device = ? AND guesser = ? AND won IS NOT NULL AND contest IN ('solo', 'daily')
                     ORDER BY turn"""


def load_game_results(
    database: Database, player: Player, is_counted: Callable[[Board], bool]
) -> dict[str, GameResults]:
    """Return the finished solo and daily rounds on the boards that `is_counted` accepts, by the key of their game."""
    results_by_game = defaultdict[str, GameResults](lambda: GameResults([], []))

    @cache
    def find_results(board_key: str) -> GameResults | None:
        board = Board.from_key(board_key)
        return results_by_game[board.game] if is_counted(board) else None

    with database.transaction() as sql:
        rows = sql.execute(_SELECT_RESULTS, (player.device, player.key)).fetchall()
    for board_key, won, cost, points, run_id, daily_date, secret, extra in rows:
        if (results := find_results(board_key)) is None:
            continue
        if daily_date:
            fields, day = parse_extra(extra), date.fromisoformat(daily_date)
            results.daily.append(DailyResult(day, secret, bool(won), cost, fields.get("par"), "late" in fields))
        else:
            results.solo.append(SoloResult(run_id, bool(won), cost, points))
    return dict(results_by_game)
