"""A database of either kind on which to run the owner's commands in this process."""

import io
import os
import signal
import sqlite3
from collections import Counter
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import psycopg

from tests.support.drivers import ROOT, build_environment
from wordarcade.admin.postgres import connect_to_postgres
from wordarcade.admin.sqlite import connect_to_sqlite
from wordarcade.cli.main import main
from wordarcade.storage.postgres import Postgres
from wordarcade.storage.sqlite import SQLite

SAVED_DIRECTORY = ROOT / "tests" / "saved"


class CommandResult(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


class Installation:
    """A data directory, and the `url` of a PostgreSQL database if that is its store."""

    def __init__(self, directory, url=""):
        self.directory, self.url, self.path = directory, url, directory / "word-arcade.db"
        self.settings = {"DATABASE_URL": url} if url else {}

    def open_database(self):
        return closing(Postgres(self.url) if self.url else SQLite(self.path))

    def connect(self):
        return connect_to_postgres(self.url) if self.url else connect_to_sqlite(self.path)

    def execute_script(self, script):
        if self.url:
            with psycopg.connect(self.url) as connection:
                connection.execute(script)
        else:
            self.directory.mkdir(exist_ok=True)
            with closing(sqlite3.connect(self.path)) as connection:
                connection.executescript(script)

    def load_dump(self, schema_version):
        """Load a saved database, without migrating it."""
        kind = "postgres" if self.url else "sqlite"
        self.execute_script((SAVED_DIRECTORY / f"format-{schema_version}.{kind}.sql").read_text("utf-8"))
        return self

    def read_tables(self):
        """Return the rows of every table that the database itself lists. A row is pairs of column and value."""
        tables = {}
        with self.connect() as connection:
            for table in connection.list_table_names():
                result = connection.execute(f"SELECT * FROM {table}")
                columns = [column[0] for column in result.description]
                tables[table] = Counter(tuple(zip(columns, row, strict=True)) for row in result.fetchall())
        return tables

    def run_command(self, *arguments, stdin_text="", **settings):
        environment = build_environment(self.directory, **self.settings, **settings)
        handler = signal.getsignal(signal.SIGTERM)
        with (
            patch.dict(os.environ, environment, clear=True),
            patch("sys.stdin", io.StringIO(stdin_text)),
            redirect_stdout(io.StringIO()) as stdout,
            redirect_stderr(io.StringIO()) as stderr,
        ):
            returncode = main([*map(str, arguments)])
        signal.signal(signal.SIGTERM, handler)
        return CommandResult(returncode, stdout.getvalue(), stderr.getvalue())

    def require_success(self, *arguments, **options):
        """Run a command that must succeed, and return its output."""
        result = self.run_command(*arguments, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def require_failure(self, *arguments, **options):
        """Run a command that must fail with one line, and return that."""
        result = self.run_command(*arguments, **options)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1), result
        return result.stderr
