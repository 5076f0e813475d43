"""The full-screen front end, on prompt_toolkit: a page, an input line and a line of key hints."""

import os
import signal
import sys
from asyncio import AbstractEventLoop, get_running_loop
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context
from functools import partial
from time import monotonic
from typing import Any
lazy import shutil

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from wordarcade.gc_tuning import end_terminal_startup
from wordarcade.terminal import lines
from wordarcade.terminal.controller import Controller
from wordarcade.terminal.frame import Frame
from wordarcade.terminal.keyboard_input import KeyboardInput
from wordarcade.terminal.layout import MAX_WIDTH, draw_static_page
from wordarcade.terminal.mouse_input import MouseInput
from wordarcade.terminal.signals import set_termination_handler
from wordarcade.terminal.theme import detect_color_depth
from wordarcade.ui.blocks import Page, Text
from wordarcade.ui.flow import Flow, advance_flow
from wordarcade.ui.update_signal import set_update_listener

if sys.platform != "win32":
    import termios

ESCAPE_TIMEOUT_SECONDS = 0.05  # Esc may be the start of an arrow key's escape sequence
WINDOWS_RESIZE_POLL_SECONDS = 0.5  # other systems send SIGWINCH


class _ClickReportingOutput(Vt100_Output):
    def enable_mouse_support(self) -> None:
        """Request clicks and the wheel. The library also requests every movement, each of which costs a wake-up."""
        self.write_raw("\x1b[?1000h\x1b[?1006h")


def run_flow[T](flow: Flow[T], notice: Text | None = None) -> T:
    """Run `flow`, with `notice` on its first page, and return its result. Raise KeyboardInterrupt on quitting."""
    result: T
    try:
        prompt = advance_flow(flow)
    except StopIteration as stop:
        result = stop.value
        return result
    controller = Controller(flow, prompt.with_notice(notice) if notice else prompt)
    application = _create_application(controller)

    def exit_with_error(_: AbstractEventLoop, context: dict[str, Any]) -> None:
        """Make `run` raise the error of a callback, once the terminal is restored."""
        if "exception" in context and application.future and not application.is_done:
            application.exit(exception=context["exception"])

    def start() -> None:
        loop = get_running_loop()
        loop.set_exception_handler(exit_with_error)
        # An exception that a signal handler raises inside the event loop can leave the loop hanging.
        set_termination_handler(partial(_call_in_loop, loop, copy_context(), controller.quit))
        set_update_listener(partial(_call_in_loop, loop, copy_context(), controller.handle_update))
        controller.start()

    end_terminal_startup()
    try:
        result = application.run(pre_run=start, set_exception_handler=False)
    finally:
        set_termination_handler(None)
        set_update_listener(None)
    return result


def _call_in_loop(loop: AbstractEventLoop, context: Context, callback: Callable[[], None]) -> None:
    """Schedule `callback` from another thread or a signal handler, unless `loop` has closed."""
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(callback, context=context)


def print_page(page: Page) -> None:
    """Print `page` to the normal screen, in the full screen's style."""
    lines.print_lines(draw_static_page(page, max(20, min(MAX_WIDTH, shutil.get_terminal_size().columns - 2))))


def _create_application(controller: Controller) -> Application[Any]:
    color_depth = detect_color_depth()
    frame = Frame(controller, color_depth)
    keyboard = KeyboardInput(controller, frame)
    mouse = MouseInput(controller, frame, keyboard)
    frame.mouse_handler = mouse.handle_event
    bindings = keyboard.create_bindings()
    mouse.add_binding(bindings)
    _bind_suspension(bindings)
    application = Application[Any](
        Layout(frame),
        key_bindings=bindings,
        full_screen=True,
        color_depth=color_depth,
        mouse_support=Condition(lambda: mouse.is_reporting),
        include_default_pygments_style=False,
        terminal_size_polling_interval=WINDOWS_RESIZE_POLL_SECONDS if sys.platform == "win32" else None,
        output=_create_output(),
    )
    application.ttimeoutlen = ESCAPE_TIMEOUT_SECONDS

    def prepare_for_key(_: object) -> None:
        mouse.resume_reporting()
        if controller.prompt.is_final and monotonic() > controller.late_key_deadline:
            controller.quit()

    application.key_processor.before_key_press += prepare_for_key
    return application


def _bind_suspension(bindings: KeyBindings) -> None:
    """Bind Ctrl-Z. The library's own suspension leaves flow control off."""
    if sys.platform != "win32":
        initial_modes = termios.tcgetattr(sys.stdin)

        def suspend() -> None:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, initial_modes)
            os.kill(0, signal.SIGTSTP)

        bindings.add("c-z")(lambda _: run_in_terminal(suspend))


def _create_output() -> Output:
    if sys.platform == "win32":
        return create_output()
    return _ClickReportingOutput.from_pty(sys.stdout, enable_bell=False)
