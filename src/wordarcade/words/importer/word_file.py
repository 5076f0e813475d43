"""Loading of a `CustomWordList` from a file or from bytes."""

import re
from pathlib import Path

from wordarcade.core.alphabets import ALPHABETS, Alphabet
from wordarcade.core.errors import ValidationError
from wordarcade.core.groups import deduplicate_groups
from wordarcade.core.rounds import MAX_HINT_LENGTH, WordEntry
from wordarcade.core.text import fold_case_and_accents, has_combining_marks, normalize_text, strip_control_characters
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.words.custom_list import CustomWordList
from wordarcade.words.importer.language import detect_alphabet, parse_language
from wordarcade.words.importer.warnings import WarningLog
from wordarcade.words.languages import DEFAULT_LANGUAGE
from wordarcade.words.word_list import find_builtin_list
lazy from wordarcade.words.importer.parsing import MAX_BYTES, parse_list_data  # slow, and unused for a list's name

MAX_ALTERNATIVES = 20  # after duplicates are merged


class ImportedWordList(CustomWordList):
    title = ""  # the line above the words, if there is one


def load_word_list(
    path: Path,
    alphabet: Alphabet | None = None,
    encoding: str | None = None,
    preferred_language: str = DEFAULT_LANGUAGE,
) -> tuple[CustomWordList, list[str]]:
    """Return the list in `path`, and its warnings for the command line. Raise `ValidationError` if it is unusable."""
    data = read_file_prefix(path, MAX_BYTES)
    try:
        words, warnings = parse_word_list(data, derive_list_name(path), alphabet, encoding, preferred_language)
    except ValidationError as error:
        message = gettext("Cannot use {path}: {reason}", path=strip_control_characters(str(path)), reason=error)
        raise ValidationError(message) from None
    texts = [warning.text for warning in warnings]
    if not alphabet and not (words.extra_characters.isascii() and words.alphabet.language == "en"):
        message = gettext_noop("its letters are taken as those of {language}. If that is wrong, give its --language.")
        texts.append(gettext(message, language=words.alphabet.display_name))
    return words, [
        gettext("{path}: {warning}", path=strip_control_characters(path.name), warning=text) for text in texts
    ]


def read_file_prefix(path: Path, limit: int) -> bytes:
    """Read at most `limit + 1` bytes, so that the caller can reject an oversized or endless file."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        name = strip_control_characters(str(path))
        raise ValidationError(gettext("Cannot read {path}: {reason}.", path=name, reason=error.strerror)) from None


def parse_word_list(
    data: bytes,
    name: str,
    alphabet: Alphabet | None = None,
    encoding: str | None = None,
    preferred_language: str = DEFAULT_LANGUAGE,
) -> tuple[ImportedWordList, WarningLog]:
    """Return the list in `data`, and its warnings. Raise `ValidationError` if it is unusable.

    Without `alphabet`, the language comes from the header, or else from `detect_alphabet`.
    """
    entries, warnings, language, title = parse_list_data(data, (alphabet or ALPHABETS["en"]).code_page, encoding)
    texts = [entry.text for entry in entries]
    alphabet = alphabet or (parse_language(language) if language else detect_alphabet(texts, preferred_language))
    words = ImportedWordList(name, _merge_duplicates(entries, alphabet), alphabet)
    words.title = title
    if not words.keyboard_letters and any(map(has_combining_marks, texts)):
        warnings.add(
            gettext("its vowel signs cannot be guessed letter by letter, so words with them are for Practice only.")
        )
    return words, warnings


def derive_list_name(path: Path) -> str:
    """Return the name that identifies the list's leaderboards. It is never that of built-in words."""
    name = normalize_text(strip_control_characters(path.stem)).lower() or "list"
    return name.replace("/", "-") if find_builtin_list(name) else name  # a full-width slash is normalized to `/`


def _merge_duplicates(entries: list[WordEntry], alphabet: Alphabet) -> list[WordEntry]:
    """Merge entries whose words differ only by case, joining their hints up to `MAX_HINT_LENGTH`."""
    merged: dict[str, WordEntry] = {}
    keys = alphabet.to_lowercase("\n".join([entry.text for entry in entries])).split("\n")
    for key, entry in zip(keys, entries, strict=True):
        first = merged.setdefault(key, entry)
        if first is not entry:
            hints = f"{first.hint}; {entry.hint}" if first.hint else entry.hint
            hint = hints if len(hints) <= MAX_HINT_LENGTH and entry.hint not in first.hint else first.hint
            alternatives = tuple(dict.fromkeys(first.alternatives + entry.alternatives))[:MAX_ALTERNATIVES]
            groups = deduplicate_groups(*first.groups, *entry.groups) if first.groups and entry.groups else ()
            merged[key] = first._replace(hint=hint, alternatives=alternatives, groups=groups)
    return _merge_categories(list(merged.values()))


def _merge_categories(entries: list[WordEntry]) -> list[WordEntry]:
    """Give categories that differ only by case, accents, spacing or punctuation their first spelling, in lower case."""
    first_spellings: dict[str, str] = {}
    renamed = {}
    for category in dict.fromkeys([entry.category for entry in entries]):
        key = " ".join(re.findall(r"\d+|[^\W\d_]+|[^-\s.,;:!?_'。]", fold_case_and_accents(category))).removesuffix("s")
        if (name := first_spellings.setdefault(key, category.lower().rstrip(" .,;:。"))) != category:
            renamed[category] = name
    return [
        entry._replace(category=renamed[entry.category]) if entry.category in renamed else entry for entry in entries
    ]
