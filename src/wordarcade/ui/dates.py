"""Dates in the current locale. `strftime` would use the process's locale, which all players of a server share."""

from datetime import date

from wordarcade.i18n import gettext, gettext_noop, pgettext

_MONTH_ABBREVIATIONS = (
    gettext_noop("Jan"),
    gettext_noop("Feb"),
    gettext_noop("Mar"),
    gettext_noop("Apr"),
    gettext_noop("May"),
    gettext_noop("Jun"),
    gettext_noop("Jul"),
    gettext_noop("Aug"),
    gettext_noop("Sep"),
    gettext_noop("Oct"),
    gettext_noop("Nov"),
    gettext_noop("Dec"),
)
_WEEKDAY_ABBREVIATIONS = (
    gettext_noop("Mon"),
    gettext_noop("Tue"),
    gettext_noop("Wed"),
    gettext_noop("Thu"),
    gettext_noop("Fri"),
    gettext_noop("Sat"),
    gettext_noop("Sun"),
)


def list_weekday_labels() -> list[str]:
    """Return the abbreviations of the weekdays, from Monday."""
    return [gettext(abbreviation) for abbreviation in _WEEKDAY_ABBREVIATIONS]


def format_month(day: date) -> str:
    """Return the month of `day`, such as `Jan 2027`."""
    return pgettext("date", "{month} {year}", month=_get_month_abbreviation(day), year=day.year)


def format_short_date(day: date) -> str:
    """Return a date such as `2 Jan`."""
    return pgettext("date", "{day} {month}", day=_format_day(day), month=_get_month_abbreviation(day))


def format_date(day: date) -> str:
    """Return a date such as `2 Jan 2027`."""
    month = _get_month_abbreviation(day)
    return pgettext("date", "{day} {month} {year}", day=_format_day(day), month=month, year=day.year)


def _format_day(day: date) -> str:
    # Translators: the {day} of a date on the first of a month, such as 1er in French.
    return pgettext("first day of a month", "1") if day.day == 1 else str(day.day)


def _get_month_abbreviation(day: date) -> str:
    return gettext(_MONTH_ABBREVIATIONS[day.month - 1])
