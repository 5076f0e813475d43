"""Wakes an idle front end when a server has sent something, so that it need not poll its flow."""

from collections.abc import Callable

_listener: Callable[[], object] | None = None


def set_update_listener(listener: Callable[[], object] | None) -> None:
    """`listener` is called in the thread of a connection."""
    global _listener  # a process has one terminal
    _listener = listener


def signal_update() -> None:
    if listener := _listener:
        listener()
