"""Parsing the date of a row, which the owner may have typed or Sheets may have converted.

A result depends only on the cell, and never on the clock or the locale, so that every machine reads the same date.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from wordarcade.core.text import fold_case_and_accents
from wordarcade.storage.timestamps import SECONDS_PER_DAY

_SERIAL_EPOCH, _MAX_SERIAL_DAYS = datetime(1899, 12, 30), 1_000_000
_MONTH_NAMES = (  # in English, Spanish, French and German, without accents
    "january enero janvier januar",
    "february febrero fevrier februar",
    "march marzo mars marz",
    "april abril avril",
    "may mayo mai",
    "june junio juin juni",
    "july julio juillet juli",
    "august agosto aout",
    "september septiembre septembre",
    "october octubre octobre oktober",
    "november noviembre novembre",
    "december diciembre decembre dezember",
)
_TIME_PATTERN = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,6}))?)? ?(?:([ap])\.?m\b)?", re.ASCII)


def parse_serial_date(days: float) -> datetime | None:
    """Convert the number of days that Sheets stores for a date. Its precision is a millisecond."""
    if isinstance(days, bool) or not 0 < days < _MAX_SERIAL_DAYS:
        return None
    return _SERIAL_EPOCH + timedelta(milliseconds=round(days * SECONDS_PER_DAY * 1000))


def parse_date_text(text: str) -> datetime | None:
    """Return a naive time in UTC, or None unless `text` has one unambiguous date with a year."""
    with suppress(ValueError, OverflowError):
        timestamp = datetime.fromisoformat(text)
        return timestamp.astimezone(UTC).replace(tzinfo=None) if timestamp.tzinfo else timestamp
    text = fold_case_and_accents(text)
    with suppress(ValueError):
        return datetime.combine(_parse_day(_TIME_PATTERN.sub(" ", text)), _parse_time(text))
    return None


def _parse_time(text: str) -> time:
    if not (match := _TIME_PATTERN.search(text)):
        return time()
    hour, minute, second, fraction, meridiem = match.groups("")
    hour_of_day = int(hour) % 12 + 12 * (meridiem == "p") if meridiem else int(hour)
    return time(hour_of_day, int(minute), int(second or 0), int(fraction.ljust(6, "0")))


def _parse_day(text: str) -> date:
    """Raise ValueError if `text` is not a date, or if its day and month could be exchanged."""
    numbers = re.findall("[0-9]{1,4}", text)
    if len(numbers) == 2:
        day, year = sorted(numbers, key=lambda number: len(number) == 4)
        month = _find_month(text)
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        year, month, day = numbers[0], int(numbers[1]), numbers[2]
    else:
        first, second, year = numbers
        if (
            re.search(r"\d\. ?\d", text) or int(first) > 12 or int(first) == int(second)
        ):  # a dotted date begins with its day
            day, month = first, int(second)
        elif int(second) > 12:
            day, month = second, int(first)
        else:
            raise ValueError(f"The order of day and month in {text!r} is ambiguous")
    if len(year) not in (2, 4):
        raise ValueError(f"Expected a year of 2 or 4 digits, got {year!r}")
    return date(int(year) + 2000 * (len(year) == 2), month, int(day))


def _find_month(text: str) -> int:
    """Return the number of the last month that `text` names or abbreviates. An earlier word may be a weekday."""
    for word in reversed(re.findall("[a-z]{3,}", text)):
        months = [number for number, names in enumerate(_MONTH_NAMES, 1) if f" {word}" in f" {names}"]
        if len(months) == 1:
            return months[0]
    raise ValueError(f"Expected the name of a month in {text!r}")
