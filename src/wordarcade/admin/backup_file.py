"""The format of a backup: JSON Lines in gzip. It is a stored format, which docs/administration.md specifies.

A file holds only values. Its names of tables and columns are compared with the schema's, and never put into SQL.
"""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import msgspec

from wordarcade import __version__
from wordarcade.admin.connection import Row
from wordarcade.admin.schema_model import Schema, TableSchema, describe_schema
from wordarcade.core.errors import CommandError
from wordarcade.i18n import gettext
from wordarcade.storage.schema import MIGRATIONS
from wordarcade.storage.timestamps import format_utc_timestamp

FILE_VERSION = 1  # of the layout of the lines. The schema version is separate
MAX_LINE_BYTES = 32_000_000  # far above the largest row, which is a list of words
BUFFER_BYTES = 1 << 18
COMPRESSION_LEVEL = 3

_SIGNATURE = b'{"word_arcade_backup":'
_GZIP_ERRORS = gzip.BadGzipFile, EOFError, zlib.error
_VALUE_TYPES: dict[str, Any] = {"TEXT": str, "INTEGER": int, "BIGINT": int, "BYTEA": bytes}  # bytes are in base64


class _VersionHeader(msgspec.Struct):
    """The part of the header that every file version has."""

    word_arcade_backup: int


class BackupHeader(_VersionHeader):
    schema_version: int
    release: str
    created_at: str


class _TableHeader(msgspec.Struct):
    table: str
    columns: list[str]


class _Trailer(msgspec.Struct):
    sha256: str  # of all earlier lines


class DamagedBackupError(CommandError):
    def __init__(self, path: Path) -> None:
        super().__init__(gettext("{path} is damaged or incomplete, so nothing was changed.", path=path))


class BackupWriter:
    """A context manager. The trailer is written only if the block ends without an exception."""

    def __init__(self, file: IO[bytes], schema_version: int) -> None:
        self._file = gzip.GzipFile("", "wb", COMPRESSION_LEVEL, file)
        self._digest, self._buffer, self._encoder = hashlib.sha256(), bytearray(), msgspec.json.Encoder()
        self._write_lines([BackupHeader(FILE_VERSION, schema_version, __version__, format_utc_timestamp())])

    def __enter__(self) -> BackupWriter:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with self._file:
            if not error_type:
                self._write_lines([_Trailer(self._digest.hexdigest())])

    def write_table(self, table: TableSchema, rows: Iterable[Row]) -> None:
        self._write_lines([_TableHeader(table.name, table.column_names)])
        self._write_lines(rows)

    def _write_lines(self, values: Iterable[object]) -> None:
        buffer, encode_into = self._buffer, self._encoder.encode_into
        for value in values:
            encode_into(value, buffer, -1)
            buffer += b"\n"
            if len(buffer) >= BUFFER_BYTES:
                self._flush_buffer()
        self._flush_buffer()

    def _flush_buffer(self) -> None:
        self._digest.update(self._buffer)
        self._file.write(self._buffer)
        self._buffer.clear()


class BackupReader:
    """Reads `file` from its start. Raises `CommandError` if it is damaged, too new, or not a backup."""

    def __init__(self, file: IO[bytes], path: Path) -> None:
        if not has_backup_signature(file):
            raise CommandError(gettext("{path} was not made by the command backup, so nothing was changed.", path=path))
        self._path, self._file, self._digest = path, gzip.GzipFile(mode="rb", fileobj=file), hashlib.sha256()
        self._line = b""  # the next one to be parsed
        self._read_line()
        is_newer = self._parse_line(_VersionHeader).word_arcade_backup > FILE_VERSION
        if is_newer or self._parse_line(BackupHeader).schema_version > len(MIGRATIONS):
            raise CommandError(
                gettext("{path} is from a newer Word Arcade, so nothing was changed. Upgrade the game.", path=path)
            )
        self.header = self._parse_line(BackupHeader)
        if self.header.schema_version < 1:
            raise DamagedBackupError(path)
        self.schema: Schema = describe_schema(self.header.schema_version)

    def read_tables(self) -> Iterator[tuple[TableSchema, Iterator[Row]]]:
        """Yield each table and its rows, which are skipped unless read at once. Verify the checksum after the last."""
        unread_tables = dict(self.schema.tables)
        self._read_line()
        while unread_tables:
            header = self._parse_line(_TableHeader)
            table = unread_tables.pop(header.table, None)
            if not table or header.columns != table.column_names:
                raise DamagedBackupError(self._path)
            self._read_line()
            yield table, self._read_rows(table)
            while self._line.startswith(b"["):
                self._read_line()
        if self._parse_line(_Trailer).sha256 != self._digest.hexdigest() or self._read_line():
            raise DamagedBackupError(self._path)

    def _read_rows(self, table: TableSchema) -> Iterator[Row]:
        value_types = tuple(_VALUE_TYPES[column.sql_type] | None for column in table.columns)
        decode_row = msgspec.json.Decoder(tuple[value_types]).decode  # type: ignore[valid-type]
        try:
            while self._line.startswith(b"["):
                yield decode_row(self._line)
                self._read_line()
        except msgspec.DecodeError, UnicodeDecodeError:
            raise DamagedBackupError(self._path) from None

    def _read_line(self) -> bytes:
        self._digest.update(self._line)
        try:
            self._line = self._file.readline(MAX_LINE_BYTES)
        except _GZIP_ERRORS:
            raise DamagedBackupError(self._path) from None
        return self._line

    def _parse_line[T](self, line_type: type[T]) -> T:
        try:
            return msgspec.json.decode(self._line, type=line_type)
        except msgspec.DecodeError, UnicodeDecodeError, RecursionError:
            raise DamagedBackupError(self._path) from None


def has_backup_signature(file: IO[bytes]) -> bool:
    """Return whether `file` begins as a backup does, and rewind it."""
    file.seek(0)
    try:
        return zlib.decompressobj(wbits=31).decompress(file.read(4096), len(_SIGNATURE)) == _SIGNATURE
    except zlib.error:
        return False
    finally:
        file.seek(0)
