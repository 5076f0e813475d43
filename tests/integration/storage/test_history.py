"""The tables that are derived from daily rounds equal a model of those rounds."""

from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from tests.support.daily import begin_daily_round, finish_daily_round, open_session, win_daily_rounds
from tests.support.drivers import create_app_context
from wordarcade.core.names import Player
from wordarcade.storage.history import HistoryRepository
from wordarcade.storage.schema import MIGRATIONS

ANN = Player("tab", "Ann")
DERIVED_TABLES = "daily_wins", "daily_scores"


def read_derived_tables(database):
    with database.transaction() as sql:
        return [sorted(sql.execute(f"SELECT * FROM {table}").fetchall()) for table in DERIVED_TABLES]


def count_streak_days(won_days, day):
    return 1 + count_streak_days(won_days, day - timedelta(1)) if day in won_days else 0


@pytest.mark.parametrize("seed", range(2))
def test_streak_and_scores_equal_model(connect, seed):
    rng, database = Random(seed), connect()
    context, history = create_app_context(database), HistoryRepository(database)
    begin_dates, finished_rounds, won_days, scores = {}, set(), set(), Counter()
    for today in (date(2027, 12, 20) + timedelta(offset) for offset in range(25)):
        session = open_session(context, today)
        for _ in range(rng.randrange(7)):
            round_key = game_key, day = (
                rng.choice(["hangman", "ufo"]),
                today - timedelta(rng.choice([0, 0, 0, 1, 1, 2])),
            )
            if round_key not in begin_dates:
                begin_dates[round_key] = today
                begin_daily_round(session, game_key, day)
            elif round_key not in finished_rounds:
                finished_rounds.add(round_key)
                run = finish_daily_round(session, game_key, day, won=rng.random() < 0.9)
                is_late = begin_dates[round_key] > day or today > day + timedelta(1)
                assert run.round.is_late == is_late
                if not is_late:
                    won_days |= {day} if run.round.won else set()
                    scores[str(day), run.key.board.key, 0 if run.round.won else -1] += 1
        expected = count_streak_days(won_days, today) or count_streak_days(won_days, today - timedelta(1))
        assert history.load_streak(ANN, "", today) == (expected, bool(expected) and today not in won_days)
    assert read_derived_tables(database)[1] == sorted((*key, count) for key, count in scores.items())


def test_migration_derives_tables_from_rounds_without_times(connect):
    context = create_app_context(database := connect())
    for last_day, day_count in ((date(2027, 1, 2), 4), (date(2027, 3, 2), 4), (date(2028, 3, 2), 5)):
        win_daily_rounds(context, last_day, day_count, game_keys=["hangman", "ufo"])
    win_daily_rounds(context, date(2027, 1, 1), 2, "other")
    finish_daily_round(open_session(context, date(2028, 3, 3)), "ufo", date(2028, 3, 3), won=False)
    expected = read_derived_tables(database)
    statements = [statement for migration in MIGRATIONS for statement in migration.split(";")]
    with database.transaction("schema") as sql:
        sql.execute("UPDATE rounds SET finished_at = NULL")
        sql.execute("UPDATE runs SET started_at = NULL")
        for table in DERIVED_TABLES:
            sql.execute(f"DELETE FROM {table}")
            sql.execute(next(statement for statement in statements if f"INSERT INTO {table}" in statement))
    assert read_derived_tables(database) == expected


def test_streak_belongs_to_player_and_word_list(database):
    win_daily_rounds(create_app_context(database), day := date(2027, 1, 2), 2)
    history = HistoryRepository(database)
    keys = [(ANN, ""), (ANN, "es"), (Player("tab", "Bob"), ""), (Player("other", "Ann"), "")]
    assert [history.load_streak(player, word_list, day).day_count for player, word_list in keys] == [2, 0, 0, 0]


def test_expired_device_leaves_only_anonymous_scores(database):
    win_daily_rounds(context := create_app_context(database), date(2027, 1, 2), 1)
    with database.transaction("write") as sql:
        sql.execute("UPDATE devices SET seen = 0")
    context.store.devices.delete_abandoned_devices()
    assert list(map(len, read_derived_tables(database))) == [0, 3]
