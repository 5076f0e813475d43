"""The benchmarks are not part of the suite, so these tests detect renames and migrations that break them."""

import importlib
import pkgutil

import benchmarks
from benchmarks.measure import BOARDS, populate_database
from wordarcade.storage.boards import LeaderboardRepository


def test_benchmarks_import():
    for module in pkgutil.iter_modules(benchmarks.__path__):
        if module.name != "__main__":
            importlib.import_module(f"benchmarks.{module.name}")


def test_generated_runs_appear_on_leaderboard(database):
    populate_database(database, runs=100, names=20)
    assert len(LeaderboardRepository(database).list_top_entries(BOARDS[0])) == 5
