"""A locked SQLite file, and PostgreSQL behind PgBouncer."""

import os
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

from tests.support.drivers import wait_until
from tests.support.postgres import PASSWORD, find_free_port
from tests.support.programs import require_program


@contextmanager
def lock_sqlite_file(data_directory):
    with closing(sqlite3.connect(data_directory / "word-arcade.db", isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def run_pgbouncer(cluster):
    """Yield the URL of a new database behind PgBouncer, which rotates server connections between transactions."""
    port = find_free_port()
    (cluster.directory / "users").write_text(f'"arcade" "{PASSWORD}"\n')
    (cluster.directory / "pooler.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n"
        "pool_mode = transaction\nserver_round_robin = 1\n"
    )
    program = require_program(shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"), "PgBouncer")

    def is_listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen([program, "-q", "pooler.ini"], cwd=cluster.directory, user=cluster.user) as pooler:
        try:
            wait_until(is_listening)
            yield cluster.create_database().replace(f":{cluster.port}/", f":{port}/")
        finally:
            pooler.terminate()
