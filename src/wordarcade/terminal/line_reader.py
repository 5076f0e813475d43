"""Line input with an optional timeout."""

import io
import sys
import threading
from contextlib import suppress
from typing import TextIO

from wordarcade.i18n import gettext

if sys.platform == "win32":
    lazy import msvcrt
else:
    lazy import termios

MAX_LINE_LENGTH = 10_000_000


class LineTooLongError(Exception):
    """The input has no line break within `MAX_LINE_LENGTH` characters."""


class LineReader:
    """Reads in a daemon thread when a timeout is given, since that works for pipes and consoles on every system."""

    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
            # A thread that is blocked in a buffered read holds a lock that interpreter shutdown needs.
            unbuffered = open(stream.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
            stream = io.TextIOWrapper(unbuffered, stream.encoding, stream.errors)
        self._stream = stream
        self._line, self._has_line = "", threading.Event()
        self.is_reading = False  # a thread is waiting for a line

    def read_line(self, timeout_seconds: float | None) -> str | None:
        """Return the next line, or None after `timeout_seconds`. Raise EOFError or `LineTooLongError`."""
        if not self.is_reading and timeout_seconds is None:
            self._read()
        elif not self.is_reading:
            self.is_reading = True
            threading.Thread(target=self._read, daemon=True).start()
        if not self._has_line.wait(timeout_seconds):
            return None
        self._has_line.clear()
        line, self.is_reading = self._line, False
        if not line:
            raise EOFError
        if len(line) == MAX_LINE_LENGTH:
            limit = f"{MAX_LINE_LENGTH:,}"
            raise LineTooLongError(gettext("A line of input went on past {limit} characters.", limit=limit))
        return line.lstrip("\ufeff").rstrip("\r\n")

    def discard_type_ahead(self) -> None:
        """Drop the input that a terminal has buffered, and a line that the reader thread has already taken."""
        if sys.platform == "win32":
            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            with suppress(termios.error):  # the terminal has been closed, which the next read reports
                termios.tcflush(self._stream, termios.TCIFLUSH)
        if self._has_line.is_set():
            self.read_line(0)

    def _read(self) -> None:
        try:
            self._line = self._stream.readline(MAX_LINE_LENGTH)
        except OSError:  # the terminal has been closed
            self._line = ""
        self._has_line.set()
