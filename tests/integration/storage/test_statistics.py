"""The query behind Statistics, on both databases."""

from datetime import date, timedelta

from tests.support.daily import PAR, finish_daily_round, get_daily_word, open_session
from tests.support.drivers import create_app_context
from tests.support.runs import finish_run, start_run
from wordarcade.storage.statistics import load_game_results
from wordarcade.storage.store import Store

TODAY = date(2027, 1, 8)
YESTERDAY = TODAY - timedelta(1)


def test_results_are_grouped_by_game_and_mode(connect):
    store = Store(connect())
    session = open_session(create_app_context(store.database), TODAY)
    run = finish_run(store, "Ann", 20, "tab")
    finish_run(store, "Bob", 10, "tab"), finish_run(store, "Ann", 10, "other tab"), start_run(store, "Ann", "tab")
    finish_daily_round(session, "ufo", TODAY, miss_count=3)
    finish_daily_round(session, "ufo", YESTERDAY, won=False, miss_count=1)
    daily_results = [
        (TODAY, get_daily_word("ufo", TODAY), True, 3, PAR, False),
        (YESTERDAY, get_daily_word("ufo", YESTERDAY), False, 1, PAR, True),
    ]
    assert load_game_results(store.database, session.player, lambda _: True) == {
        "hangman": ([(run.id, True, 0, 10)] * 2, []),
        "ufo": ([], daily_results),
    }
    assert list(load_game_results(store.database, session.player, lambda board: board.game == "ufo")) == ["ufo"]
