"""Deadlocks, timeouts, connection limits and encodings on a real PostgreSQL server."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import psycopg
import pytest

from tests.support.databases import run_pgbouncer
from tests.support.drivers import run_cli, wait_until
from tests.support.postgres import PASSWORD
from tests.support.runs import BOARD, finish_run
from wordarcade.cli import bootstrap
from wordarcade.storage.database import retry_on_conflict
from wordarcade.storage.errors import DatabaseTimeoutError, StoreError, TransactionConflictError
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.store import Store

INCREMENT = "UPDATE devices SET seen = seen + 1 WHERE id = ?"


@pytest.fixture
def url(cluster):
    return cluster.create_database()


@pytest.fixture
def postgres(url):
    """A database with the devices `a`, `b` and `c`, each with `seen` at 0."""
    with closing(Postgres(url)) as database:
        with database.transaction("write") as sql:
            sql.executemany("INSERT INTO devices (id, seen) VALUES (?, 0)", ["a", "b", "c"])
        yield database


def fetch_rows(database, query, access="read"):
    with database.transaction(access) as sql:
        return sql.execute(query).fetchall()


def get_counters(database):
    return dict(fetch_rows(database, "SELECT id, seen FROM devices"))


def increment_counter(database, device):
    with database.transaction("write") as sql:
        sql.execute(INCREMENT, (device,))


@contextmanager
def hold_lock(url, statement):
    with psycopg.connect(url) as connection:
        connection.execute(statement)
        yield


def fail_first_write(url, table, operation, condition):
    """Make the first `operation` on `table` fail with the SQLSTATE named `condition`."""
    with psycopg.connect(url) as connection:
        connection.execute(
            f"""CREATE SEQUENCE attempts;
                CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    IF nextval('attempts') = 1 THEN RAISE {condition}; END IF;
                    RETURN NULL;
                END $$;
                CREATE TRIGGER fail_once AFTER {operation} ON {table} EXECUTE FUNCTION fail_once()"""
        )


def test_deadlock_is_retried(postgres):
    barrier, attempts = threading.Barrier(2), []

    @retry_on_conflict
    def increment_both(devices):
        attempts.append(devices)
        with postgres.transaction("write") as sql:
            assert sql.execute(INCREMENT, devices[0]).rowcount == 1
            if attempts.count(devices) == 1:
                barrier.wait(10)
            sql.execute(INCREMENT, devices[1])

    with ThreadPoolExecutor(2) as executor:
        list(executor.map(increment_both, ["ab", "ba"]))
    assert len(attempts) > 2
    assert get_counters(postgres) == {"a": 2, "b": 2, "c": 0}


@pytest.mark.parametrize(
    ("condition", "expected_type"),
    [
        ("deadlock_detected", TransactionConflictError),
        ("serialization_failure", TransactionConflictError),
        ("lock_not_available", DatabaseTimeoutError),
        ("query_canceled", DatabaseTimeoutError),
        ("program_limit_exceeded", StoreError),
    ],
)
def test_statement_error_keeps_connection(postgres, url, condition, expected_type):
    fail_first_write(url, "devices", "UPDATE", condition)
    backend_pid = fetch_rows(postgres, "SELECT pg_backend_pid()")
    with pytest.raises(StoreError) as raised:
        increment_counter(postgres, "a")
    assert raised.type is expected_type
    assert fetch_rows(postgres, "SELECT pg_backend_pid()") == backend_pid


def test_save_preferences_retries(postgres, url):
    fail_first_write(url, "devices", "INSERT", "deadlock_detected")
    Store(postgres).devices.save_preferences("tablet", name="Ann")
    assert Store(postgres).devices.load_preferences("tablet").name == "Ann"


def test_device_cleanup_retries(postgres, url):
    fail_first_write(url, "devices", "DELETE", "deadlock_detected")
    Store(postgres).devices.delete_abandoned_devices()
    assert get_counters(postgres) == {}


def test_board_removal_retries(postgres, url):
    finish_run(store := Store(postgres), "Ann", 10)
    fail_first_write(url, "board_entries", "DELETE", "deadlock_detected")
    store.leaderboards.remove_entries(store.leaderboards.list_entry_keys())
    assert store.leaderboards.list_top_entries(BOARD) == []


@pytest.mark.parametrize("access", ["read", "write", "exclusive"])
def test_timeouts_are_transaction_local(cluster, access):
    query = "SELECT current_setting('lock_timeout'), current_setting('statement_timeout')"
    with run_pgbouncer(cluster) as url, closing(Postgres(url)) as database:
        with database.transaction(access) as sql:
            for _ in range(2):
                assert "0" not in sql.execute(query).fetchone()
        with psycopg.connect(url) as other_client:
            assert other_client.execute(query).fetchone() == ("0", "0")


def test_table_lock_leaves_no_backends(cluster, postgres, url):
    with hold_lock(url, "LOCK TABLE devices"), ThreadPoolExecutor(4) as executor:
        futures = [executor.submit(increment_counter, postgres, device) for device in "abc"]
        futures.append(executor.submit(get_counters, postgres))
        assert all(isinstance(future.exception(), StoreError) for future in futures)
        assert cluster.count_backends(url, "state = 'active'") == 0
    assert get_counters(postgres) == {"a": 0, "b": 0, "c": 0}


def test_row_lock_spares_other_rows(postgres, url):
    def get_lock_timeout():
        return fetch_rows(postgres, "SELECT setting::int FROM pg_settings WHERE name = 'lock_timeout'", "write")

    default_timeout = get_lock_timeout()
    with hold_lock(url, "UPDATE devices SET name = 'Ann' WHERE id = 'a'"):
        with pytest.raises(StoreError, match="locked"):
            increment_counter(postgres, "a")
        increment_counter(postgres, "b")
        assert get_lock_timeout() < default_timeout  # so that blocked writers do not occupy every thread
    assert get_counters(postgres) == {"a": 0, "b": 1, "c": 0}


def test_slow_write_never_commits(cluster, postgres, url):
    """Each statement is within statement_timeout, but the round trip as a whole is not."""
    with pytest.raises(StoreError, match="too long"), postgres.transaction("write") as sql:
        sql.execute(INCREMENT, "a")
        sql.executemany("SELECT pg_sleep(?)", [(2,), (2,)])
    assert cluster.count_backends(url, "state <> 'idle'") == 0
    assert get_counters(postgres)["a"] == 0


def test_silent_read_is_cancelled_through_pooler(cluster):
    with run_pgbouncer(cluster) as url, closing(Postgres(url)) as database:
        with pytest.raises(StoreError, match="too long"):
            fetch_rows(database, "SELECT pg_sleep(20)")
        assert cluster.count_backends(url, "state = 'active'") == 0


def test_streaming_reply_does_not_time_out(postgres):
    query = "SELECT repeat('x', 20000), pg_sleep(0.25) FROM generate_series(1, 14)"
    with ThreadPoolExecutor(3) as executor:
        results = executor.map(partial(fetch_rows, postgres, query), ["read", "write", "exclusive"])
        assert [len(rows) for rows in results] == [14] * 3


def test_slow_write_never_commits_without_cancellation(cluster, postgres, url, monkeypatch):
    monkeypatch.setattr(psycopg.Connection, "cancel_safe", lambda *_, **__: None)
    with pytest.raises(StoreError), postgres.transaction("write") as sql:
        assert sql.execute(INCREMENT, "a").rowcount == 1
        sql.execute("SELECT pg_sleep(4)")
    wait_until(lambda: cluster.count_backends(url, "state <> 'idle'") == 0)
    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT max(seen) FROM devices").fetchone() == (0,)


def test_abandoned_write_releases_its_locks(cluster, postgres, url):
    """The server cannot tell this client from one whose machine has vanished."""
    with pytest.raises(StoreError), postgres.transaction("write") as sql:
        assert sql.execute(INCREMENT, "a").rowcount == 1
        wait_until(lambda: cluster.count_backends(url, "state <> 'idle'") == 0)
    assert get_counters(postgres)["a"] == 0


def test_concurrent_migrations_finish_through_pooler(cluster, monkeypatch):
    """The migration outlasts the usual timeouts and the database's defaults, and the second process waits for it."""
    with run_pgbouncer(cluster) as url:
        with psycopg.connect(url) as connection:
            for default in ("statement_timeout = '1s'", "default_transaction_isolation = serializable"):
                connection.execute(f"ALTER DATABASE {connection.info.dbname} SET {default}")
            connection.commit()
            with suppress(psycopg.OperationalError):  # so that the pooler reconnects, with the new defaults
                connection.execute("SELECT pg_terminate_backend(pg_backend_pid())")
        monkeypatch.setattr("wordarcade.storage.migrations.MIGRATIONS", [*MIGRATIONS, "SELECT pg_sleep(3.5)"])
        with ThreadPoolExecutor(2) as executor:
            for database in executor.map(Postgres, [url] * 2):
                with closing(database):
                    assert fetch_rows(database, "SELECT count(*) FROM word_arcade") == [(len(MIGRATIONS) + 1,)]


def test_one_connection_per_terminal(cluster, monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    monkeypatch.setenv("DATABASE_URL", url := cluster.create_limited_database(20))
    with ExitStack() as stack, ThreadPoolExecutor(2) as executor:
        for _ in range(11):
            database = stack.enter_context(closing(bootstrap.open_database()))
            with database.try_sync_lock() as is_acquired:  # as the sheet's thread does, while the player saves
                assert is_acquired
                list(executor.map(fetch_rows, [database] * 2, ["SELECT pg_sleep(0.01)"] * 2))
        wait_until(lambda: cluster.count_backends(url) == 11)


def test_connection_limit_is_named(cluster, data_directory):
    with psycopg.connect(url := cluster.create_limited_database(1)):
        result = run_cli(data_directory, "scores", DYNO="web.1", DATABASE_URL=url)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "CONNECTION LIMIT" in result.stderr
    assert "password" not in result.stderr
    assert PASSWORD not in result.stderr


def test_sync_at_connection_limit_keeps_breaker_closed(cluster):
    with closing(Postgres(cluster.create_limited_database(1))) as database:
        with pytest.raises(StoreError, match="CONNECTION LIMIT"), database.try_sync_lock():
            pass
        assert get_counters(database) == {}


@pytest.mark.parametrize(("encoding", "url_query"), [("SQL_ASCII", ""), ("UTF8", "?client_encoding=LATIN1")])
def test_encoding_stores_any_name(cluster, encoding, url_query):
    url = cluster.create_database(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0") + url_query
    with closing(Postgres(url)) as database:
        finish_run(Store(database), "Zoë 李", 10)
    with closing(Postgres(url)) as database:
        assert Store(database).leaderboards.list_top_entries(BOARD) == [(1, "Zoë 李", 10)]


def test_latin1_is_rejected_unchanged(cluster):
    url = cluster.create_database("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(StoreError, match=r"LATIN1.*UTF8"):
        Postgres(url)
    with psycopg.connect(url) as connection:
        assert connection.execute(Postgres.list_tables_query).fetchall() == []
