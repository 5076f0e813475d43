"""A locale that replaces every Latin letter of every marked message, so that unmarked English stands out."""

import re
import shutil
from contextlib import contextmanager
from string import ascii_lowercase
from unittest.mock import patch

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from tools.messages.catalogs import extract_catalog
from wordarcade import i18n
from wordarcade.words.importer.spell_check import find_misspelling
from wordarcade.words.word_list import BUILTIN_LISTS

PSEUDO_LOCALE = "xx"
_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_TABLE = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _LETTERS + _LETTERS.upper())
_TOKEN_PATTERN = re.compile(r"\{[^}]*\}|%(?:\(\w+\))?[rs]|([^{%]+)")  # argparse has printf-style placeholders


def pseudo_translate(message):
    """Return `message` in Cyrillic letters, with its placeholders unchanged."""
    return _TOKEN_PATTERN.sub(lambda match: match[1].translate(_TABLE) if match[1] else match[0], message)


def compile_pseudo_catalog(locale_directory):
    catalog = Catalog(locale="en", fuzzy=False)
    for message in filter(lambda message: message.id, extract_catalog()):
        text = tuple(map(pseudo_translate, message.id)) if message.pluralizable else pseudo_translate(message.id)
        catalog.add(message.id, text, context=message.context)
    (directory := locale_directory / PSEUDO_LOCALE / "LC_MESSAGES").mkdir(parents=True)
    with (directory / f"{i18n.DOMAIN}.mo").open("wb") as file:
        write_mo(file, catalog)


@contextmanager
def install_pseudo_locale(locale_directory):
    """Make `PSEUDO_LOCALE` available beside the real locales."""
    shutil.copytree(i18n.LOCALE_DIRECTORY, locale_directory, dirs_exist_ok=True)
    compile_pseudo_catalog(locale_directory)
    with patch.object(i18n, "LOCALE_DIRECTORY", locale_directory), patch.dict(i18n.LOCALE_NAMES, {PSEUDO_LOCALE: "XX"}):
        yield PSEUDO_LOCALE


def find_english_lines(session, english_words=None):
    """Return the lines of a `SeededSession` in the current locale with English besides commands, links and data.

    Without `english_words`, every word in Latin letters counts as English.
    """
    with session.database.transaction() as sql:
        guesses = [text for row in sql.execute("SELECT secret, guesses FROM rounds").fetchall() for text in row]
    answers = [answer for answer, _ in session.screens]
    misspellings = [find_misspelling(word, language) for word in session.data_words for language in BUILTIN_LISTS]
    corrections = [text for misspelling in filter(None, misspellings) for text in misspelling.suggest_texts(10)]
    data_words = set(re.findall(r"\w+", " ".join([*guesses, *answers, *corrections, *session.data_words]).casefold()))
    hints = {entry.hint for words in BUILTIN_LISTS.values() for entry in words.entries}
    word_list_label = i18n.gettext("Possible words")

    def is_hint(text):
        """The word editor truncates a long hint."""
        return any(hint.startswith(text[:-1]) for hint in hints) if text.endswith("…") else text in hints

    def has_english(line):
        label, value = [*re.split(": | - ", line, maxsplit=1), ""][:2]  # a list's preview has `word - hint`
        text = label if word_list_label in label or is_hint(value) else line
        words = re.findall(r"\w+", re.sub(r"https://\S+|/\w+|[][_]", "", text))
        words = {word.casefold() for word in words if re.search("[A-Za-z][a-z]", word)} - data_words
        return bool(words if english_words is None else words & english_words)

    return list(filter(has_english, dict.fromkeys(line for _, lines in session.screens for line in lines)))
