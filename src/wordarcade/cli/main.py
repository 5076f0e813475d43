"""Execution of a command, and conversion of every failure to a one-line message and an exit status."""

import io
import os
import sys
from collections.abc import Sequence

from wordarcade.cli.argparse_translation import translate_argparse
from wordarcade.cli.locales import select_locale
from wordarcade.core.errors import CommandError, ValidationError
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext, switch_locale, use_locale
lazy from wordarcade.cli.parser import parse_arguments  # imports libraries, which `main` may have to report as missing
lazy from wordarcade.storage.errors import SheetError, StoreError
lazy from wordarcade.terminal.line_reader import LineTooLongError

EXIT_FAILURE = 1
EXIT_INTERNAL_ERROR = 70  # EX_SOFTWARE
EXIT_INTERRUPTED = 130  # 128 + SIGINT


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command in `arguments` (by default, in `sys.argv`), and return its exit status.

    Usage errors, `--help` and `--version` raise `SystemExit`.
    """
    _configure_standard_streams()
    translate_argparse()
    arguments = sys.argv[1:] if arguments is None else arguments
    with use_locale(select_locale(arguments)):
        return _run_command(arguments)


def _run_command(arguments: Sequence[str]) -> int:
    try:
        options = parse_arguments(arguments)
        if options.locale:  # `select_locale` does not recognize an abbreviated flag
            switch_locale(options.locale)
        options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would fail again
        if not isinstance(error, BrokenPipeError):
            _print_error(f"{error.strerror}.")
        return EXIT_FAILURE
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0]
        _print_error(gettext("{package} is missing. Run: pip install -r requirements.txt", package=package))
        return EXIT_FAILURE
    except (CommandError, ValidationError, StoreError, SheetError, LineTooLongError) as error:
        _print_error(str(error))
        return EXIT_FAILURE
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        summary = repr(error)[:200]
        _print_error(gettext("stopped by {error}. Please report this; PYTHONDEVMODE=1 shows where.", error=summary))
        return EXIT_INTERNAL_ERROR
    return 0


def _configure_standard_streams() -> None:
    """Substitute the null device for streams that the parent closed, and replace unencodable characters."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _print_error(message: str) -> None:
    print(f"word-arcade: {strip_control_characters(message)}", file=sys.stderr)
