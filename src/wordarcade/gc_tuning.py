"""All tuning of the cyclic garbage collector.

Importing, loading a word list and playing allocate many objects, but almost no cyclic garbage. A collection at those
times frees nothing, and pauses for a time proportional to the number of objects that it traverses.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
lazy import ctypes

_STARTUP_THRESHOLD = 200_000
_TERMINAL_THRESHOLD = 700
_SERVER_BASE_THRESHOLD = 10_000
_OBJECTS_PER_SESSION = 50


def begin_startup() -> None:
    """Postpone collection, which would delay the first screen."""
    gc.set_threshold(_STARTUP_THRESHOLD)


def end_terminal_startup() -> None:
    """Keep collections short from now on: one that traversed the imported modules would delay a guess."""
    gc.freeze()
    gc.set_threshold(_TERMINAL_THRESHOLD)


def end_server_startup() -> None:
    gc.freeze()
    scale_gc_threshold(0)


def scale_gc_threshold(session_count: int) -> None:
    """Collect only when there are more new objects than the screens of `session_count` sessions account for.

    A collection that traverses 5,000 sessions pauses all of them for half a second.
    """
    gc.set_threshold(_SERVER_BASE_THRESHOLD + _OBJECTS_PER_SESSION * session_count)


@contextmanager
def suspend_collection() -> Iterator[None]:
    """Disable collection while long-lived data is loaded, and then exclude that data from later collections."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def release_memory() -> None:
    """Run a full collection, and return free heap memory to the operating system."""
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has `malloc_trim`, and only glibc needs it
            ctypes.CDLL(None).malloc_trim(0)


def skip_final_collection() -> None:
    """Keep the interpreter from traversing every object at exit."""
    gc.freeze()
