"""The format of the server's log, which omits any text that may come from a player."""

import errno
import logging
import sys
import threading
import time
import traceback
from typing import Any

logger = logging.getLogger("wordarcade")


class RedactingFormatter(logging.Formatter):
    """Omits the message of an exception, and of any record from a library, since either may quote a request."""

    def format(self, record: logging.LogRecord) -> str:
        is_own = record.name == logger.name
        message = record.getMessage() if is_own else f"Reported by {record.name} at {record.filename}:{record.lineno}"
        timestamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([f"{timestamp} {record.levelname} {message}", *_format_traceback(error)])


def configure_logging() -> None:
    """Log to stderr, with the exceptions that Python itself would print there."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(RedactingFormatter())
    logging.basicConfig(handlers=[handler], force=True)
    logger.setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.unraisablehook = threading.excepthook = _log_uncaught_exception


def _log_uncaught_exception(arguments: Any) -> None:
    logger.error("An exception was not caught", exc_info=arguments.exc_value)


def _format_traceback(error: BaseException | None) -> list[str]:
    """Return the frames and the type of `error` and of its causes, innermost cause first."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return [_format_exception(error) for error in reversed(chain)]


def _format_exception(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    code = errno.errorcode.get(error.errno or 0, "") if isinstance(error, OSError) else ""
    return f"Traceback (most recent call last):\n{frames}{type(error).__qualname__} {code}".rstrip()
