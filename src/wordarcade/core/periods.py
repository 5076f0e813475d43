"""The periods that a board ranks. Days and weeks are in UTC, so that machines which share a sheet agree."""

from datetime import date, timedelta
from enum import StrEnum, auto


class Period(StrEnum):
    """In order of length. The values are public, in `scores --period` and the commands of Highscores."""

    TODAY = auto()
    WEEK = auto()  # from Monday
    ALL = auto()

    def get_last_day(self, day: date) -> date:
        """Return the last day of the period that contains `day`."""
        if self is Period.ALL:
            return date.max
        return day + timedelta(days=6 - day.weekday()) if self is Period.WEEK else day

    def get_key(self, day: date) -> str:
        """Return the stored name of the period that contains `day`. Keys sort by the period's last day."""
        return f"{self.get_last_day(day)} {_KEY_SUFFIXES[self]}"


_KEY_SUFFIXES = {Period.TODAY: "day", Period.WEEK: "week", Period.ALL: "all"}
