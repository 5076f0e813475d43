"""Flushing and checkpointing SQLite's write-ahead log (WAL)."""

import errno
import os
import sqlite3
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path
lazy import fcntl  # which Windows lacks

POLL_INTERVAL_SECONDS = 1.5  # a checkpoint begins between one and two intervals after the last write


def flush_file(path: Path) -> None:
    """Wait until the file would survive a power failure. On macOS, `fsync` alone stops at the drive's cache."""
    with open(path, "r+b") as file:
        if sys.platform != "win32" and (full_fsync := getattr(fcntl, "F_FULLFSYNC", None)):
            try:
                fcntl.fcntl(file.fileno(), full_fsync)
                return
            except OSError as error:
                if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):  # the file system lacks it
                    raise
        os.fsync(file.fileno())


class IdleCheckpointer:
    """Copy the WAL into the database file whenever all processes have stopped writing, and on `close`.

    It polls in a thread, on a `connection` that it owns, so that a write costs nothing extra. While writes continue it
    leaves checkpoints to SQLite's `wal_autocheckpoint`.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._is_closing = connection, threading.Event()
        self._thread = threading.Thread(target=self._poll_until_closed, name="checkpoint", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closing.set()
        self._thread.join()

    def _poll_until_closed(self) -> None:
        previous_version = checkpointed_version = None
        with closing(self._connection):
            while not self._is_closing.wait(POLL_INTERVAL_SECONDS):
                with suppress(sqlite3.DatabaseError, UnicodeDecodeError):  # the next poll retries, and a save reports
                    (version,) = self._connection.execute("PRAGMA data_version").fetchone()
                    if version == previous_version and version != checkpointed_version:
                        is_complete, frame_count = self._run_checkpoint()
                        if is_complete:
                            checkpointed_version = version
                            if frame_count > 1:  # a single frame is another process's restart
                                self._restart_wal()
                    previous_version = version
            with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
                self._run_checkpoint()  # SQLite does so only for the last connection of all processes

    def _run_checkpoint(self) -> tuple[bool, int]:
        """Return whether every frame of the WAL was copied, and their number. PASSIVE blocks no reader or writer."""
        is_busy, frame_count, copied_count = self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return not is_busy and copied_count == frame_count, frame_count

    def _restart_wal(self) -> None:
        """Make a write that changes nothing. The first after a checkpoint needs an fsync, which would delay a guess."""
        self._connection.execute("PRAGMA user_version = 0")
