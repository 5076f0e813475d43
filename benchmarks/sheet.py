"""Merging a sheet of 50,000 rows into an empty store, without the transfer."""

from contextlib import closing
from random import Random

from benchmarks.measure import BOARDS, format_latencies, report, time_call
from wordarcade.sheets.cache import SheetCache
from wordarcade.sheets.cells import BUILTIN_LIST_LABEL, HEADER, detect_layout, parse_scores
from wordarcade.storage.boards import LeaderboardRepository
from wordarcade.storage.sqlite import SQLite


def merge(database, rows):
    SheetCache(database).merge("tab", parse_scores(rows, detect_layout(rows)).values())


def run(directory):
    rng = Random(1)
    for names in (500, 50_000):
        rows = [HEADER] + [
            [
                f"P{rng.randrange(names):05}",
                10 * rng.randint(1, 30),
                *rng.choice(BOARDS)[:2],
                BUILTIN_LIST_LABEL,
                "2026-05-01",
                f"r{n:022}",
            ]
            for n in range(50_000)
        ]
        with closing(SQLite(directory / f"{names}.db")) as database:
            report(
                f"{names} names",
                f"first {time_call(merge, database, rows):.0f} ms, again {time_call(merge, database, rows):.0f} ms",
            )
            report(
                "  top 5",
                format_latencies(
                    [time_call(LeaderboardRepository(database).list_top_entries, BOARDS[0]) for _ in range(200)]
                ),
            )
