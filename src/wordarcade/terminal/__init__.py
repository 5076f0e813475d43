"""The two terminal front ends: the line interface and the full screen."""

import os
import sys
from importlib import import_module

from wordarcade.terminal import lines
from wordarcade.ui.blocks import Text
from wordarcade.ui.flow import Flow
lazy from wordarcade.terminal.fullscreen import run_flow as run_full_screen

_REEXPORTING_PACKAGES = "", ".completion", ".formatted_text", ".layout", ".styles"  # of prompt_toolkit


def is_full_screen(*, plain: bool) -> bool:
    is_interactive = lines.is_terminal(sys.stdin) and lines.is_terminal(sys.stdout)
    return is_interactive and not plain and os.environ.get("TERM") != "dumb"


def run_in_terminal[T](flow: Flow[T], notice: Text | None = None, *, plain: bool) -> T | None:
    """Run `flow` and return its result, or None if the player quits. Only the full screen shows `notice`."""
    try:
        if is_full_screen(plain=plain):
            _preload_prompt_toolkit()
            return run_full_screen(flow, notice)
        return lines.run_flow(flow)
    except KeyboardInterrupt, EOFError:
        return None


def _preload_prompt_toolkit() -> None:
    """Make the library's re-exports lazy, so that its dialogs, completers and HTML parser are never imported."""
    previous_mode = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        for name in _REEXPORTING_PACKAGES:
            import_module(f"prompt_toolkit{name}")
    finally:
        sys.set_lazy_imports(previous_mode)
