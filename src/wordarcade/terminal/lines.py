"""The line interface: for pipes, screen readers and the output of commands."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO
lazy from getpass import getpass

lazy import colorama

from wordarcade.gc_tuning import end_terminal_startup
from wordarcade.i18n import gettext
from wordarcade.terminal.line_reader import LineReader
from wordarcade.terminal.signals import raise_interrupt, set_termination_handler
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.flow import ROOM_UPDATED, UPDATE_POLL_SECONDS, Flow, advance_flow
from wordarcade.ui.plain_text import format_input_prompt, render_page_lines, render_prompt_lines
lazy from wordarcade.terminal.spans import Line

_SYMBOLS = "─═│║╔╕┌┐└┘█▀♥♡●○·›↑↓…▄←★░\N{NO-BREAK SPACE}🟩🟨🟥⬜🔥💡"
_ASCII_FALLBACKS = str.maketrans(_SYMBOLS, '-=||++++++#"*.*o.>^v~m<*: #+x.*?') | str.maketrans("„“”«»", '"' * 5)


def is_terminal(stream: TextIO) -> bool:
    """Check the file descriptor, since `isatty()` of the streams of IDLE and other editors wrongly returns True."""
    try:
        return os.isatty(stream.fileno())
    except OSError:
        return False


def should_use_color() -> bool:
    return is_terminal(sys.stdout) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def has_unicode_output() -> bool:
    return sys.stdout.encoding.lower().startswith("utf")


def apply_ascii_fallback(text: str) -> str:
    """Replace the game's symbols with ASCII if standard output does not have a Unicode encoding."""
    return text if has_unicode_output() else text.translate(_ASCII_FALLBACKS)


def print_lines(lines: Iterable[Line]) -> None:
    codes: dict[object, str] = {}
    reset = ""
    if should_use_color():
        colorama.just_fix_windows_console()
        codes = {
            "strong": colorama.Style.BRIGHT,
            "accent": colorama.Fore.CYAN,
            "good": colorama.Fore.GREEN,
            "bad": colorama.Fore.RED,
            "magic": colorama.Fore.MAGENTA,
            "hit edge": colorama.Fore.GREEN,
            "lost edge": colorama.Fore.RED,
        }
        reset = colorama.Style.RESET_ALL
    for line in lines:
        output = "".join(f"{codes[style]}{text}{reset}" if style in codes else text for style, text in line)
        print(apply_ascii_fallback(output))


def print_page(page: Page) -> None:
    print_lines([span] for span in render_page_lines(page))


def run_flow[T](flow: Flow[T]) -> T:
    """Run `flow` and return its result. Raise EOFError if the input ends first."""
    set_termination_handler(raise_interrupt)
    reader = LineReader(sys.stdin)
    try:
        prompt = advance_flow(flow)
        end_terminal_startup()
        while True:
            if prompt.is_retry:
                if (notice := prompt.page.notice).text:
                    print_lines([[(notice.style, notice.text)]])
                prompt = advance_flow(flow, "")
                continue
            if prompt.discards_type_ahead and is_terminal(sys.stdin):  # a pipe is a script: every line counts
                reader.discard_type_ahead()
            if prompt.clears_screen and is_terminal(sys.stdout):
                _clear_screen()
            print_lines([span] for span in render_prompt_lines(prompt))
            was_quick, prompt = prompt.settings.quick, _read_next_prompt(prompt, flow, reader)
            if prompt.settings.quick and not was_quick:
                print_lines([[("accent", gettext("In plain lines, a guess still needs Enter."))]])
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        set_termination_handler(None)


def _read_next_prompt[T](prompt: Prompt, flow: Flow[T], reader: LineReader) -> Prompt:
    """Read and send an answer, and return the next prompt.

    Return early if a room update replaces `prompt`. An update that only changes its page is not printed.
    """
    try:
        if prompt.masked and is_terminal(sys.stdin) and not reader.is_reading:
            answer = _read_masked_answer(prompt)
        else:
            print(format_input_prompt(prompt), end="", flush=True)
            while (line := reader.read_line(UPDATE_POLL_SECONDS if prompt.subscribed_room_code else None)) is None:
                updated_prompt = advance_flow(flow, ROOM_UPDATED)
                while updated_prompt.is_retry and not is_terminal(sys.stdin):
                    updated_prompt = advance_flow(flow, "")
                is_interrupted = updated_prompt.is_retry or (
                    updated_prompt.discards_type_ahead and is_terminal(sys.stdin)
                )
                if is_interrupted or updated_prompt.prompt_key != prompt.prompt_key:
                    return updated_prompt
            answer = line
    finally:
        print()  # a pipe echoes no line break, and on a terminal this separates the screens
    return advance_flow(flow, answer)


def _clear_screen() -> None:
    if os.environ.get("TERM") == "dumb":
        print("\n" * 100)
        return
    colorama.just_fix_windows_console()
    print(colorama.ansi.clear_screen() + colorama.Cursor.POS(1, 1), end="")


def _read_masked_answer(prompt: Prompt) -> str:
    secret = getpass(format_input_prompt(prompt), sys.stdout)
    print("*" * len(secret[:20]))
    return secret
