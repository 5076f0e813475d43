"""The copy of a SQLite database that is kept before a migration."""

import filecmp
import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from wordarcade.storage.wal import flush_file


def create_backup(source: sqlite3.Connection, database_path: Path, schema_version: int) -> Path:
    """Copy the database beside `database_path`, and return the copy's path. The caller must hold the write lock.

    An existing copy is never overwritten, and an identical one is reused, so a failing migration leaves only one.
    """
    temporary_path = database_path.with_name(f"{database_path.name}-backup")
    temporary_path.unlink(missing_ok=True)  # left by a killed process
    try:
        temporary_path.touch(mode=0o600)
        with closing(sqlite3.connect(temporary_path)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
        flush_file(temporary_path)
        _copy_permissions(database_path, temporary_path)
        for number in count(1):
            number_suffix = f".{number}" if number > 1 else ""
            backup_path = database_path.with_stem(f"{database_path.stem}.format-{schema_version}{number_suffix}")
            if not backup_path.exists(follow_symlinks=False):
                temporary_path.rename(backup_path)
                flush_directory(backup_path.parent)
                break
            with suppress(OSError):
                if filecmp.cmp(temporary_path, backup_path, shallow=False):
                    break
        return backup_path
    finally:
        temporary_path.unlink(missing_ok=True)


def _copy_permissions(source_path: Path, target_path: Path) -> None:
    """Copy the mode and owner, as far as the file system has them and this user may set them."""
    with suppress(OSError):
        shutil.copymode(source_path, target_path)
        if sys.platform != "win32":
            status = source_path.stat()
            os.chown(target_path, status.st_uid, status.st_gid)


def flush_directory(path: Path) -> None:
    with suppress(OSError):  # Windows, and some file systems, cannot
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
