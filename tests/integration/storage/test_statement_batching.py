"""Statements that share a round trip to PostgreSQL each get their own values and result."""

from contextlib import closing

import pytest

from tests.support.jobs import record_round_trips
from tests.support.runs import save_guess, start_run, win_rounds
from wordarcade.storage.errors import StoreError
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.store import Store

INSERT = "INSERT INTO devices (id, seen, name) VALUES (?, ?, ?)"


@pytest.fixture
def postgres(cluster):
    with closing(Postgres(cluster.create_database())) as database:
        yield database


@pytest.fixture
def round_trips(postgres, monkeypatch):
    return record_round_trips(monkeypatch)


def list_devices(database):
    with database.transaction() as sql:
        return sql.execute("SELECT id, seen, name FROM devices ORDER BY seen").fetchall()


def test_round_trips_per_new_run_guess_and_win(postgres, round_trips):
    run = start_run(store := Store(postgres))
    assert len(round_trips) == 1
    run = save_guess(store, run, "a")
    assert len(round_trips) == 1 + 1
    win_rounds(store, run)
    assert len(round_trips) == 1 + 1 + 2


@pytest.mark.parametrize(
    "statement", ["SELECT 1 FROM devices WHERE id = ?", "UPDATE devices SET seen = 2 WHERE id = ?"]
)
def test_missing_required_row_rolls_back(connect, statement):
    with (database := connect()).transaction("write") as sql:
        sql.execute(INSERT, ("a", 2, ""))
        sql.require_row(statement, ("a",), KeyError)
    with pytest.raises(IndexError), database.transaction("write") as sql:
        sql.execute(INSERT, ("b", 1, ""))
        sql.require_row(statement, ("b",), KeyError)
        sql.require_row(statement, ("c",), IndexError)
        sql.execute(INSERT, ("d", 1, ""))
    assert list_devices(database) == [("a", 2, "")]


def test_results_match_their_statements(postgres):
    with postgres.transaction("write") as sql:
        first = sql.execute("SELECT ?", ("first",))
        deletion = sql.execute("DELETE FROM devices -- a comment must not swallow what follows")
        second = sql.execute("SELECT ? AS named", ("second",))
        assert (second.description[0][0], deletion.rowcount) == ("named", 0)
        assert sql.execute("SELECT 3").fetchone() == (3,)
        assert (first.fetchall(), second.fetchone()) == ([("first",)], ("second",))


@pytest.mark.parametrize("setting", ["on", "off"])
def test_backslashes_are_escaped_under_any_default(cluster, setting):
    url = f"{cluster.create_database()}?options=-c%20standard_conforming_strings%3D{setting}"
    values = "\\'); --", "\\", "'", b"\x00\\'\xff", -1, None
    with closing(Postgres(url)) as database, database.transaction() as sql:
        assert sql.execute("SELECT ?, ?, ?, ?, 0-?, ?", values).fetchone() == (*values[:4], 1, None)


@pytest.mark.parametrize(
    "text", ["'; DELETE FROM devices; --", "\\'); --", "? %s %(id)s %", "$$ $1", "E'\\n'\n", "猫🐱"]
)
def test_values_are_escaped(connect, text):
    with (database := connect()).transaction("write") as sql:
        sql.executemany(INSERT, [("a", -1, "Ann"), (text, 2, text), ("c", 3, "Cat")])
    assert list_devices(database) == [("a", -1, "Ann"), (text, 2, text), ("c", 3, "Cat")]


def test_large_transaction_is_split(postgres, round_trips):
    rows = [(str(number), number, "") for number in range(1200)]
    with postgres.transaction("write") as sql:
        sql.executemany(INSERT, rows)
    assert list(map(len, round_trips)) == [506, 500, 202]
    assert list_devices(postgres) == rows


@pytest.mark.parametrize("count", [1, 700])
def test_unread_failure_raises_and_rolls_back(postgres, count):
    with pytest.raises(StoreError, match="UniqueViolation"), postgres.transaction("write") as sql:
        sql.executemany(INSERT, [(str(number % count), number, "") for number in range(count + 1)])
    assert list_devices(postgres) == []


def test_exception_rolls_back_sent_and_pending_statements(postgres):
    with pytest.raises(KeyError), postgres.transaction("write") as sql:
        assert sql.execute(INSERT, ("sent", 1, "")).rowcount == 1
        sql.execute(INSERT, ("pending", 2, ""))
        raise KeyError
    assert list_devices(postgres) == []
