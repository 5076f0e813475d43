"""SQL text and read consistency mean the same on SQLite and PostgreSQL."""

from contextlib import closing

import pytest

from tests.support.runs import find_entry, finish_run
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.postgres_connection import ReadTimeoutConnection
from wordarcade.storage.store import Store

QUERIES = [
    ("SELECT 7 % 4", (), (3,)),
    ("SELECT '100%', '%s', '%%', ?", ("%",), ("100%", "%s", "%%", "%")),
    ("SELECT 'Why?', ?", (1,), ("Why?", 1)),
    ("SELECT 'it''s ?', ?, '--', ?", (1, 2), ("it's ?", 1, "--", 2)),
    ('SELECT ? AS "what?"', (1,), (1,)),
    ("SELECT ? -- isn't this 5%?\n, ?", (1, 2), (1, 2)),
    ("SELECT /* who's\n there? */ ?", (1,), (1,)),
]


def test_only_bare_question_marks_are_placeholders(connect):
    database = connect()
    for query, values, expected_row in QUERIES:
        with database.transaction() as sql:
            assert sql.execute(query, values).fetchone() == expected_row


@pytest.fixture
def stores(cluster):
    url = cluster.create_database()
    with closing(Postgres(url)) as first, closing(Postgres(url)) as second:
        yield Store(first), Store(second)


def test_rank_during_board_clear(stores, monkeypatch):
    def execute_then_clear(connection, statements):
        monkeypatch.undo()
        results = connection.execute_statements(statements)
        owner.leaderboards.remove_entries(owner.leaderboards.list_entry_keys())
        return results

    player, owner = stores
    finish_run(player, "Ann", 10), finish_run(player, "Bob", 20)
    monkeypatch.setattr(ReadTimeoutConnection, "execute_statements", execute_then_clear)
    assert find_entry(player.leaderboards, "ann") == (2, "Ann", 10)
    assert find_entry(player.leaderboards, "ann") is None
