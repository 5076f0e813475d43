"""The entry point, for `run.py` and the `word-arcade` script."""

import codecs
import locale
import os
import sys
from contextlib import suppress
from importlib import import_module

from wordarcade import gc_tuning
lazy from wordarcade.cli import main as cli  # after `begin_startup`


def main() -> int:
    if _needs_locale_encoding():
        os.execv(sys.executable, [sys.executable, "-X", "utf8=0", *sys.orig_argv[1:]])
    gc_tuning.begin_startup()
    _preload_msgspec()
    status = cli.main()
    gc_tuning.skip_final_collection()
    return status


def _preload_msgspec() -> None:
    """Import the core of msgspec alone, which saves about 10% of every command's start-up time.

    Its other submodules load on first use. It prefers typing_extensions to `typing`, but needs only the latter.
    """
    if "typing_extensions" in sys.modules:
        return
    previous_mode = sys.get_lazy_imports()
    sys.modules["typing_extensions"] = None  # type: ignore[assignment]  # importing it now raises ImportError
    sys.set_lazy_imports("all")
    try:
        with suppress(ModuleNotFoundError):  # raised again, and reported, in `cli.main`
            _ = import_module("msgspec").Struct
    finally:
        sys.set_lazy_imports(previous_mode)
        del sys.modules["typing_extensions"]


def _needs_locale_encoding() -> bool:
    """Return whether Python's default UTF-8 mode overrides a locale with another encoding, such as ISO-8859-1.

    The mode decides how arguments, the environment, the standard streams and `getpass` are decoded, and can be turned
    off only by restarting the interpreter. A Windows console is Unicode in any locale, and an ASCII locale usually
    means that none is configured.
    """
    is_explicit = "utf8" in sys._xoptions or bool(os.environ.get("PYTHONUTF8"))
    is_embedded = sys.stdin is not sys.__stdin__  # as in IDLE, whose process must not be replaced
    if sys.platform == "win32" or is_explicit or is_embedded:
        return False
    try:
        return codecs.lookup(locale.getencoding()).name not in ("utf-8", "ascii")
    except LookupError:  # Python would not start in this encoding
        return False
