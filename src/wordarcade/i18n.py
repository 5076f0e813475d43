"""Translation of text that users read.

A message is a whole sentence or label, with named `str.format` placeholders. It is translated when the function is
called, into the locale of the current context: so never at import time, and never into a cache that players share.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

DOMAIN = "wordarcade"
LOCALE_DIRECTORY = Path(__file__).parent / "locale"
SOURCE_LOCALE = "en"  # of the messages in the code, which need no catalog

# Every locale, with its name in its own language.
LOCALE_NAMES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch"}


@cache
def _load_catalog(locale: str) -> NullTranslations:
    if locale == SOURCE_LOCALE:
        return NullTranslations()
    with (LOCALE_DIRECTORY / locale / "LC_MESSAGES" / f"{DOMAIN}.mo").open("rb") as file:
        return GNUTranslations(file)


class _LocaleScope:
    """Mutable, so that a switch reaches every copy of the context: a player's steps run in several tasks."""

    __slots__ = "catalog", "locale"

    def __init__(self, locale: str) -> None:
        self.set_locale(locale)

    def set_locale(self, locale: str) -> None:
        self.catalog, self.locale = _load_catalog(locale), locale


_PROCESS_SCOPE = _LocaleScope(SOURCE_LOCALE)
_current_scope = ContextVar("locale", default=_PROCESS_SCOPE)


def find_locale(language_tags: Iterable[str]) -> str:
    """Return the locale of the first of `language_tags` that has one, such as `de-AT` or `de_DE.UTF-8`, or else ""."""
    for tag in language_tags:
        for separator in "-_.@":
            tag = tag.partition(separator)[0]
        if (language := tag.strip().lower()) in LOCALE_NAMES:
            return language
    return ""


def get_locale() -> str:
    return _current_scope.get().locale


@contextmanager
def use_locale(locale: str) -> Iterator[None]:
    """Translate into `locale`, a key of `LOCALE_NAMES`, within this block and the tasks that it starts."""
    with _current_scope.set(_LocaleScope(locale)):
        yield


def switch_locale(locale: str) -> None:
    """Change the locale of the innermost `use_locale` block, for the rest of that block."""
    _current_scope.get().set_locale(locale)


def gettext(message: str, /, **values: object) -> str:
    """Translate `message`. Its placeholders are filled if there are `values`, and are otherwise left as they are."""
    text = _current_scope.get().catalog.gettext(message)
    return text.format_map(values) if values else text


def pgettext(context: str, message: str, /, **values: object) -> str:
    """As `gettext`, for a short message whose meaning depends on `context`."""
    text = _current_scope.get().catalog.pgettext(context, message)
    return text.format_map(values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the plural form for `count`, which also fills the placeholder `{count}`."""
    return _current_scope.get().catalog.ngettext(singular, plural, count).format(count=count, **values)


def gettext_noop(message: str) -> str:
    """Mark a constant for extraction. Pass it to `gettext` where it is shown."""
    return message
