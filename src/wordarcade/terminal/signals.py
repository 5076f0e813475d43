"""Handling of SIGTERM and SIGHUP, which `kill` and a closed terminal send."""

import signal
from collections.abc import Callable
from typing import NoReturn


def set_termination_handler(handler: Callable[[], object] | None) -> None:
    """Call `handler` at the first signal, and ignore later ones so that cleanup finishes. None ignores all of them."""

    def handle_signal(*_: object) -> None:
        set_termination_handler(None)
        if handler:
            handler()

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), handle_signal if handler else signal.SIG_IGN)


def raise_interrupt() -> NoReturn:
    raise KeyboardInterrupt
