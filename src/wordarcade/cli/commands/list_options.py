"""Loading of the word list that `--words`, `--language` and `--encoding` select."""

from pathlib import Path

from wordarcade.cli.locales import is_interactive
from wordarcade.core.alphabets import Alphabet
from wordarcade.core.errors import CommandError
from wordarcade.gc_tuning import suspend_collection
from wordarcade.i18n import get_locale, gettext
from wordarcade.words.languages import DEFAULT_LANGUAGE, LANGUAGES
from wordarcade.words.word_list import BUILTIN_WORDS, WordList, get_builtin_list
lazy from wordarcade.cli.bootstrap import print_to_stderr
lazy from wordarcade.words.importer.word_file import derive_list_name, load_word_list


def load_words(path: Path | None, alphabet: Alphabet | None, encoding: str | None) -> tuple[WordList, list[str]]:
    """Return the list in `path`, or the built-in words, and the importer's warnings, which are also printed."""
    if path is None:
        reject_unused_encoding(encoding)
        return get_builtin_list(alphabet) if alphabet else BUILTIN_WORDS, []
    with suspend_collection():
        words, warnings = load_word_list(path, alphabet, encoding, _get_preferred_language())
    for warning in warnings:
        print_to_stderr(warning)
    return words, warnings


def _get_preferred_language() -> str:
    """Return the language of the screens, except in a pipe, whose result must not depend on the locale."""
    return get_locale() if is_interactive() and get_locale() in LANGUAGES else DEFAULT_LANGUAGE


def reject_unused_encoding(encoding: str | None) -> None:
    """Raise `CommandError` if `encoding` is set. For commands that were given no `--words`."""
    if encoding:
        raise CommandError(gettext("--encoding is for a list of your own, given with --words."))


def get_list_name(path: Path | None, alphabet: Alphabet | None = None) -> str:
    """Return the name that identifies the leaderboards of `load_words`'s result, without reading the file."""
    if path is not None:
        return derive_list_name(path)
    return (get_builtin_list(alphabet) if alphabet else BUILTIN_WORDS).name
