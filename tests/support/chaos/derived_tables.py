"""Recomputes the tables that are derived from runs and rounds, without the game's code, and compares them."""

from collections import Counter
from datetime import date, timedelta

from tests.support.drivers import query_database


def check_daily_tables(data_directory):
    """Assert that the charts and the streaks are those of the daily rounds that were finished on time."""
    query = """SELECT runs.device, player_key, board, daily_date, won, cost FROM runs JOIN rounds ON run = id
               WHERE contest = 'daily' AND won IS NOT NULL AND extra NOT LIKE '%''late'': True%'"""
    score_counts, wins = Counter(), set()
    for device, player, board, day, won, cost in query_database(data_directory, query):
        score_counts[day, board, cost if won else -1] += 1
        if won:
            wins.add((device, player, board.split("/", 2)[2], date.fromisoformat(day).toordinal()))
    saved_scores = query_database(data_directory, "SELECT daily_date, board, score, player_count FROM daily_scores")
    assert {tuple(key): count for *key, count in saved_scores} == score_counts

    def find_first_day(*key):
        *owner, day = key
        return find_first_day(*owner, day - 1) if (*owner, day - 1) in wins else day

    query = "SELECT device, player_key, word_list, day, first_day FROM daily_wins"
    assert set(query_database(data_directory, query)) == {(*win, find_first_day(*win)) for win in wins}


def check_period_boards(data_directory, today):
    """Assert that the boards of `today`, its week and all time have each name's best run, and are counted right."""
    monday = today - timedelta(today.weekday())
    first_day_by_period = {f"{today} day": today, f"{monday + timedelta(6)} week": monday, f"{date.max} all": date.min}
    query = """SELECT board, player_key, id, points, scored_at FROM runs WHERE contest = 'solo' AND points > 0
               ORDER BY points DESC, scored_at, id"""
    runs = query_database(data_directory, query)
    for period, first_day in first_day_by_period.items():
        best_runs = {}
        for board, player, run_id, points, scored_at in runs:
            if scored_at >= str(first_day):
                best_runs.setdefault((board, player), (run_id, points))
        query = f"SELECT board, name_key, id, points FROM board_entries WHERE period = '{period}'"
        assert {row[:2]: row[2:] for row in query_database(data_directory, query)} == best_runs, period
        query = f"SELECT board, points, entry_count FROM board_counts WHERE period = '{period}' AND prefix_length = 0"
        expected_counts = Counter((board, points) for (board, _), (_, points) in best_runs.items())
        assert {row[:2]: row[2] for row in query_database(data_directory, query)} == expected_counts, period
