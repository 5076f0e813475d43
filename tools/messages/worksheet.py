"""A line format for translating in bulk: a message's key, a space, and its plural forms separated by ` | `.

A line that begins with `#` is a comment. Text with a line break, or a space at either end, is a JSON string.
"""

import json
import linecache
from hashlib import sha256

from tools.messages.catalogs import SOURCE_DIRECTORY, list_forms, list_messages
from tools.messages.checks import find_problem

FORM_SEPARATOR = " | "
SOURCE_LINE_MARGIN = 2


def compute_key(message):
    """Return an identifier that changes only with the message's context or text."""
    return sha256(repr((message.context, list_forms(message.id))).encode()).hexdigest()[:7]


def format_worksheet(messages, *, includes_source=False):
    """Yield the lines for `messages` in the order of the code, each with its English text and any translation."""
    current_file_name = None
    for message in sorted(messages, key=lambda message: message.locations[0]):
        (file_name, line_number), *other_locations = message.locations
        if file_name != current_file_name:
            yield f"## {(current_file_name := file_name)}"
        yield f"{compute_key(message)} {_format_forms(message.id)}"
        notes = {
            "context": message.context,
            "note": " ".join(message.auto_comments).removeprefix("Translators: "),
            "also in": ", ".join(sorted({name for name, _ in other_locations} - {file_name})[:4]),
            "was": _format_forms(message.previous_id) if message.previous_id else "",
            "translation": _format_forms(message.string) if any(list_forms(message.string)) else "",
        }
        yield from (f"#   {label}: {text}" for label, text in notes.items() if text)
        if includes_source:
            for number in range(line_number - SOURCE_LINE_MARGIN, line_number + SOURCE_LINE_MARGIN + 1):
                yield f"#   {number:4} {linecache.getline(str(SOURCE_DIRECTORY / file_name), number).rstrip()}"


def apply_worksheet(catalog, lines):
    """Set the valid translations of `lines` in `catalog`, and return an error message for each other line."""
    message_by_key, errors = {compute_key(message): message for message in list_messages(catalog)}, []
    for line in map(str.strip, lines):
        if not line or line.startswith("#"):
            continue
        key, _, text = line.partition(" ")
        try:
            if key not in message_by_key:
                raise ValueError("no message has this key")
            _set_translation(message_by_key[key], _parse_forms(text.strip()), catalog.num_plurals)
        except ValueError as error:
            errors.append(f"{line}\n    {error}")
    return errors


def _set_translation(message, forms, plural_count):
    candidate = message.clone()
    candidate.string = forms[0] if len(forms) == 1 else tuple(forms)
    candidate.flags.discard("fuzzy")
    if problem := find_problem(candidate, plural_count):
        raise ValueError(problem)
    message.string, message.flags, message.previous_id = candidate.string, candidate.flags, []


def _format_forms(forms):
    text = FORM_SEPARATOR.join(list_forms(forms))
    return json.dumps(text, ensure_ascii=False) if text != text.strip() or "\n" in text or text[:1] == '"' else text


def _parse_forms(text):
    return (json.loads(text) if text.startswith('"') else text).split(FORM_SEPARATOR)
