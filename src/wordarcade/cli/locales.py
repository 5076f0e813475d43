"""Selection of a command's locale: from `--locale`, the saved choice, or the system's settings."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from locale import windows_locale
from pathlib import Path
lazy import ctypes
lazy import plistlib

from wordarcade.i18n import SOURCE_LOCALE, find_locale, switch_locale
lazy from wordarcade.cli.bootstrap import get_data_directory, is_on_dyno
lazy from wordarcade.storage.errors import StoreError
lazy from wordarcade.ui.blocks import LocaleChosen, Prompt
lazy from wordarcade.ui.flow import Flow, map_prompts

LOCALE_FILE_NAME = "locale"  # in the data directory, since `join` and `--help` open no database
MACOS_PREFERENCES_PATH = Path("~/Library/Preferences/.GlobalPreferences.plist")


def is_interactive() -> bool:
    """Return whether a person is at a terminal. Otherwise a program may parse the output, which must not vary."""
    return os.isatty(0) and os.isatty(1)


def select_locale(arguments: Sequence[str]) -> str:
    """Return the locale in which to parse `arguments`, so that help and usage errors are translated too."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    if requested := find_locale(reversed([value for flag, value in pairwise(words) if flag == "--locale"])):
        return requested
    if not is_interactive():
        return SOURCE_LOCALE
    return load_saved_locale() or find_locale(list_system_languages()) or SOURCE_LOCALE


def list_system_languages() -> list[str]:
    """Return the user's language tags, most preferred first. The variables have the precedence of GNU gettext."""
    posix_locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if posix_locale in ("C", "POSIX"):
        return []
    tags = os.environ.get("LANGUAGE", "").split(":")
    return [*tags, posix_locale] if posix_locale else [*tags, *_list_desktop_languages()]


def _list_desktop_languages() -> list[str]:
    if sys.platform == "win32":
        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        with suppress(OSError, ValueError, RuntimeError), MACOS_PREFERENCES_PATH.expanduser().open("rb") as file:
            return list(map(str, plistlib.load(file).get("AppleLanguages", ())))
    return []


def load_saved_locale() -> str:
    try:
        return find_locale([(get_data_directory() / LOCALE_FILE_NAME).read_text("ascii")])
    except OSError, UnicodeError, StoreError, ModuleNotFoundError:  # the command reports those that matter
        return ""


def save_locale(locale: str) -> None:
    """Do nothing on a dyno, which strangers share. A failure must not end the game, so it is ignored."""
    if is_on_dyno():
        return
    with suppress(OSError, StoreError):
        (directory := get_data_directory()).mkdir(parents=True, exist_ok=True)
        (directory / LOCALE_FILE_NAME).write_text(f"{locale}\n", "ascii")


def save_locale_choices[T](flow: Flow[T], requested_locale: str) -> Flow[T]:
    """Run `flow`, saving each choice in Options (also a server's), and `--locale` unless a script gave it."""

    def apply_choice(prompt: Prompt) -> Prompt:
        for event in prompt.page.events:
            if isinstance(event, LocaleChosen) and (locale := find_locale([event.locale])):
                switch_locale(locale)
                save_locale(locale)
        return prompt

    if requested_locale and is_interactive():
        save_locale(requested_locale)
    return map_prompts(flow, apply_choice)
