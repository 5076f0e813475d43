"""Validation of translations against their source messages."""

import re
import unicodedata
from string import Formatter

from tools.messages.catalogs import list_forms

# What users type, and so must read unchanged: commands, flags and environment variables.
_LITERAL_PATTERN = re.compile(r"(?<![\w/}:])/[a-z]+|(?<![\w-])--[a-z][a-z-]*[a-z]|\b[A-Z]+(?:_[A-Z]+)+\b")
_PERCENT_PLACEHOLDER_PATTERN = re.compile(r"%(?:\(\w+\))?[sr]")  # in the messages of argparse


def find_problem(message, plural_count):
    """Return why the translation of `message` cannot be used, or an empty string if it can."""
    sources, translations = list_forms(message.id), list_forms(message.string)
    if not all(translations):
        return "missing"
    if message.fuzzy:
        return "outdated"
    if len(translations) != (expected_count := plural_count if message.pluralizable else 1):
        return f"expected {expected_count} forms, got {len(translations)}"
    for index, translation in enumerate(translations):
        source = sources[min(index, len(sources) - 1)]
        if problem := _find_form_problem(source, translation, sources, is_singular=index == 0 and len(sources) > 1):
            return problem
    return ""


def _find_form_problem(source, translation, sources, *, is_singular):
    """A form may use any placeholder of `sources`, and a singular may leave out its count."""
    try:
        names = _list_placeholders(translation)
    except ValueError as error:
        return f"invalid placeholder: {error}"
    allowed = set().union(*map(_list_placeholders, sources), ["count"] if len(sources) > 1 else [])
    if unknown := names - allowed:
        return f"unknown placeholders: {sorted(unknown)}"
    if omitted := _list_placeholders(source) - names - ({"count"} if is_singular else set()):
        return f"omitted placeholders: {sorted(omitted)}"
    if omitted := set(_LITERAL_PATTERN.findall(source)) - set(_LITERAL_PATTERN.findall(translation)):
        return f"omitted commands, flags or variables: {sorted(omitted)}"
    if _list_control_characters(translation) != _list_control_characters(source):
        return "expected the line breaks of the source, and no other control characters"
    if not unicodedata.is_normalized("NFC", translation):
        return "expected NFC text"
    return ""


def _list_placeholders(text):
    """Raise `ValueError` for an unmatched brace, or a format other than a thousands separator."""
    names = set(_PERCENT_PLACEHOLDER_PATTERN.findall(text))
    for _, name, format_spec, conversion in Formatter().parse(text):
        if conversion or format_spec not in (None, "", ","):
            raise ValueError(f"{name} has a conversion or format")
        if name is not None:
            names.add(name)
    return names


def _list_control_characters(text):
    return [character for character in text if unicodedata.category(character) in ("Cc", "Cf")]
