"""Decoding of the prompts that a server sends to `join`. They are untrusted, and are validated before being drawn."""

import re
from enum import Enum
from typing import Any

import msgspec

from wordarcade.ui import blocks as b

PROTOCOL_VERSION = "3"  # of the private encoding that the page and `join` use; also in connection.js
MAX_DEPTH = 16
MAX_INTEGER = 10**9
MAX_HEART_COUNT = 100
MAX_WORD_LENGTH = 100
MAX_EMPTY_ROW_COUNT = 100
MAX_EVENT_COUNT = MAX_FRAME_COUNT = 16
MAX_PODIUM_PLACE_COUNT = 3
MAX_LINK_LENGTH = 300  # it must fit a QR code
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def sanitize_text(text: str) -> str:
    """Remove control characters, bidirectional overrides and lone surrogates, which could corrupt a terminal."""
    return _CONTROL_CHARACTERS.sub("", text)


def decode_prompt(data: object) -> b.Prompt:
    """Convert parsed JSON to a prompt. Raise ValueError if it has the wrong structure or cannot be drawn."""
    try:
        prompt: b.Prompt = _sanitize(msgspec.convert(data, b.Prompt), MAX_DEPTH)
    except (msgspec.ValidationError, RecursionError) as error:
        raise ValueError(f"Expected a prompt: {error}") from None
    return prompt


def _sanitize(value: Any, remaining_depth: int) -> Any:
    """Return a copy of `value` with tuples for lists and no control characters. Raise ValueError beyond a limit."""
    if isinstance(value, Enum):
        return value
    if isinstance(value, str):
        return sanitize_text(value)
    if value is None or isinstance(value, int):
        if value and not 0 <= value <= MAX_INTEGER:
            raise ValueError(f"Expected an integer from 0 to {MAX_INTEGER}, got {value}")
        return value
    if remaining_depth == 0:
        raise ValueError(f"The prompt is nested too deep: expected at most {MAX_DEPTH} levels")
    if not isinstance(value, b.Element):
        return tuple([_sanitize(item, remaining_depth - 1) for item in value])
    fields = msgspec.structs.asdict(value)
    element = type(value)(**{name: _sanitize(field, remaining_depth - 1) for name, field in fields.items()})
    if not _is_drawable(element):
        raise ValueError(f"The fields of a {type(element).__name__} are inconsistent or out of range")
    return element


def _is_drawable(value: b.Element) -> bool:
    """Return whether `value` meets the invariants that the front ends rely on and that its types cannot express."""
    match value:
        case b.Row(columns):
            return bool(columns) and all(columns) and not isinstance(columns[-1][0], b.Picture)
        case b.Table(_, columns, rows):
            is_rectangular = bool(columns) and all(len(row) == len(columns) for row in rows)
            return is_rectangular and (value.highlighted_index or 0) <= len(rows)
        case b.ResultsMatrix(words, rows):
            return (
                all(len(marks) == len(words) for _, marks in rows)
                and all(len(scores) == len(rows) for _, scores in value.totals)
                and len(value.word_scores) in (0, len(words))
            )
        case b.ProgressTable(columns, rows):
            return all(len(row.results) == len(columns) for row in rows)
        case b.Clues(rows, marks):
            return (
                (not marks or [len(guess) for guess, _, _ in rows] == list(map(len, marks)))
                and all(in_place <= matching <= len(guess) for guess, matching, in_place in rows)
                and len(value.next_row) <= MAX_WORD_LENGTH
                and value.empty_row_count <= MAX_EMPTY_ROW_COUNT
            )
        case b.Letters(letters) | b.Keyboard(letters):
            return not value.rows or (all(value.rows) and set("".join(value.rows)) == set(letters))
        case b.BarChart(_, rows):
            return (value.highlighted_index or 0) < len(rows)
        case b.Calendar(_, weekday_labels, weeks):
            return bool(weekday_labels) and all(len(week) == len(weekday_labels) for week in weeks)
        case b.Podium(places):
            return 0 < len(places) <= MAX_PODIUM_PLACE_COUNT and all(rank for rank, _, _ in places)
        case b.Page():
            return len(value.events) <= MAX_EVENT_COUNT
        case b.LettersFound(indexes):
            return all(index < MAX_WORD_LENGTH for index in indexes)
        case b.RoundWon(points_before, points_after):
            return points_before <= points_after
        case b.PictureChanged(large, small, huge):
            return len(large) == len(small) <= MAX_FRAME_COUNT and len(huge) in (0, len(large))
        case b.LabeledValue():
            return sum(value.hearts) <= MAX_HEART_COUNT
        case b.Progress(_, done, total):
            return done <= total
        case b.PagedWordList():
            return value.word_length <= MAX_WORD_LENGTH
        case b.RoomOverview():
            return len(value.link) <= MAX_LINK_LENGTH
    return True
