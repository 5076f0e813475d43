"""Process-wide settings for thousands of connections: the open file limit and the thread switch interval."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform != "win32":
    import resource

_FALLBACK_FILE_LIMIT = 10_240  # if the hard limit is infinite
_DEFAULT_SWITCH_INTERVAL_SECONDS = sys.getswitchinterval()
_SHORT_SWITCH_INTERVAL_SECONDS = 0.0001
_active_blocking_jobs: list[None] = []  # a counter with atomic updates


def raise_file_limit() -> None:
    """Raise the soft limit on open files, often 1,024, to the hard limit. Each connection is a file descriptor."""
    if sys.platform != "win32":
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft_limit = hard_limit if hard_limit > 0 else _FALLBACK_FILE_LIMIT
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft_limit, hard_limit))


@contextmanager
def reduce_switch_interval() -> Iterator[None]:
    """Shorten the switch interval during a long job in a thread, whose GIL would delay each query of a guess by 5 ms.

    The interval is not always short, since the threads that commit would then keep preempting the event loop.
    """
    _active_blocking_jobs.append(None)
    sys.setswitchinterval(_SHORT_SWITCH_INTERVAL_SECONDS)
    try:
        yield
    finally:
        _active_blocking_jobs.pop()
        if not _active_blocking_jobs:
            sys.setswitchinterval(_DEFAULT_SWITCH_INTERVAL_SECONDS)
