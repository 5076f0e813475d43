"""The responses of `/scores`, and how often they read the database."""

import asyncio
import re

import pytest

from tests.support.clock import FakeClock
from tests.support.runs import finish_run
from tests.support.server import run_async, run_test_server
from wordarcade.core.runs import RunScore
from wordarcade.server import scores_page
from wordarcade.sheets.cache import SheetCache
from wordarcade.storage.boards import LeaderboardRepository
from wordarcade.storage.store import Store
from wordarcade.ui.boards import build_leaderboard_table
from wordarcade.ui.scores_overview import BoardGroup, PeriodBoards, ScoresOverview


@pytest.fixture
def clock(monkeypatch):
    return FakeClock(monkeypatch)


def save_scores(database, *difficulties):
    scores = [RunScore(key, f"ufo/{key}/own", "Ann", 10, "2027-01-08 09:00:00") for key in difficulties]
    SheetCache(database).merge("tab", scores)


@run_async
async def test_page_updates_unless_still(database):
    async with run_test_server(database) as (url, session):
        live, still = [await (await session.get(f"{url}/scores{query}")).text() for query in ("", "?still")]
    for markup in ('src="/scores.js"', '<noscript><meta http-equiv="refresh" content="15">', '?still">Stop refreshing'):
        assert (markup in live, markup in still) == (True, False)
    assert '"/scores">Refresh' in still


@pytest.mark.parametrize(
    ("query", "expected_keys"),
    [("", ["normal", "hard"]), ("?difficulty=Hard&still", ["hard"]), ("?difficulty=<b>", ["normal", "hard"])],
)
@run_async
async def test_difficulty_selects_groups(database, query, expected_keys):
    save_scores(database, "hard")
    async with run_test_server(database) as (url, session):
        assert re.findall('data-key="(.*?)"', await (await session.get(f"{url}/scores{query}")).text()) == expected_keys


@run_async
async def test_polls_share_one_read(database, clock, monkeypatch):
    def count_and_load(*arguments):
        reads.append(arguments)
        return load_top_entries(*arguments)

    reads, load_top_entries = [], LeaderboardRepository.load_top_entries
    monkeypatch.setattr(LeaderboardRepository, "load_top_entries", count_and_load)
    monkeypatch.setattr(scores_page, "SNAPSHOT_TTL_SECONDS", 3600)
    async with run_test_server(database) as (url, session):
        headers = {"If-None-Match": (await session.get(f"{url}/scores")).headers["ETag"]}
        finish_run(Store(database), "Ann", 10)
        responses = await asyncio.gather(*(session.get(f"{url}/scores", headers=headers) for _ in range(50)))
    assert ({response.status for response in responses}, len(reads)) == ({304}, 1)


@run_async
async def test_periods_end_at_midnight(database, clock, monkeypatch):
    monkeypatch.setattr(scores_page, "SNAPSHOT_TTL_SECONDS", 0)
    save_scores(database, "normal")
    async with run_test_server(database) as (url, session):
        etag = '"none"'
        for hours, entry_count, text in [(9.9, 3, "Ends in 6 minutes"), (0.2, 2, "47 hours"), (48, 1, "6 days")]:
            clock.advance_time(hours=hours)
            response = await session.get(f"{url}/scores", headers={"If-None-Match": etag})
            document, etag = await response.text(), response.headers["ETag"]
            assert (document.count("Ann"), text in document) == (entry_count, True)


def test_text_is_escaped():
    text = '"><script>'
    period = PeriodBoards(text, text, [build_leaderboard_table(text, [(1, text, 10)])])
    overview = ScoresOverview(text, [BoardGroup(text, text, [period]), BoardGroup("other", text, [])], text)
    assert "<script>" not in scores_page.render_scores_document(overview, scores_page.ScoresQuery(difficulty=text))
