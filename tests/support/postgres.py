"""A temporary PostgreSQL cluster on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "hunter2-s3cret"


def find_program_directory():
    """Return the directory of PostgreSQL's server programs, or None if they are not installed."""
    candidates = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return Path(candidates[0]).parent if candidates[0] else None


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgresCluster:
    """A context manager. `fsync=False` is faster, and loses nothing unless the operating system crashes."""

    def __init__(self, *, fsync=True):
        self.fsync = fsync

    def __enter__(self):
        self.directory = Path(tempfile.mkdtemp(prefix="word-arcade-postgres-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL does not run as root
        (self.directory / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.directory, self.user)
        self._run("initdb", "-U", "arcade", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync")
        self.port = find_free_port()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.directory)

    def _run(self, program, *arguments):
        command = [find_program_directory() / program, "-D", "data", *arguments]
        env = os.environ | {"LC_ALL": "C.UTF-8"}  # the developer's locale would set the collation and the messages
        subprocess.run(command, cwd=self.directory, env=env, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.directory} -c fsync={'on' if self.fsync else 'off'}"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def stop(self):
        """Stop without a checkpoint, as in a crash."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def create_database(self, options=""):
        """Create a database with these `options` of CREATE DATABASE, and return its URL."""
        name = f"d{os.urandom(6).hex()}"
        self._execute(f"CREATE DATABASE {name} {options}")
        return self._build_url("arcade", name)

    def drop_database(self, url):
        """Free the 7 MB of the database at `url`. Once they are flushed to disk, deleting them is slow."""
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def create_limited_database(self, connection_limit):
        """Return the URL of a new database whose owner may open `connection_limit` connections."""
        role = f"r{os.urandom(6).hex()}"
        self._execute(f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}' CONNECTION LIMIT {connection_limit}")
        self._execute(f"CREATE DATABASE {role} OWNER {role}")
        return self._build_url(role, role)

    def count_backends(self, url, condition="true"):
        """Count the client backends of the database at `url` whose pg_stat_activity row meets `condition`."""
        query = f"""SELECT count(*) FROM pg_stat_activity
                    WHERE datname = '{url.rpartition("/")[2]}' AND backend_type = 'client backend' AND {condition}"""
        return self._execute(query).fetchone()[0]

    def _execute(self, statement):
        with psycopg.connect(self._build_url("arcade", "postgres"), autocommit=True) as connection:
            return connection.execute(statement)

    def _build_url(self, role, database_name):
        return f"postgres://{role}:{PASSWORD}@127.0.0.1:{self.port}/{database_name}"
