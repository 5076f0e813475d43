"""Past days: a month of the player's daily results. It holds no secret."""

from collections.abc import Mapping
from copy import replace
from datetime import date, timedelta
from functools import partial
from itertools import batched
from typing import Any, Literal, NamedTuple

from wordarcade.core.errors import ValidationError
from wordarcade.core.runs import Run
from wordarcade.games import get_scored_games
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.modes.calendar import get_first_daily_date, parse_daily_date, validate_daily_date
from wordarcade.modes.daily import DailyRuns, list_daily_keys, select_daily_runs
from wordarcade.screens.history.tokens import Destination, build_player_token, decode_date, encode_date
from wordarcade.session import PlayerSession
from wordarcade.storage.history import HistoryRepository
from wordarcade.ui.blocks import BLANK_LINE, Block, Calendar, CalendarDay, Command, Page, Prompt, Style, Text
from wordarcade.ui.dates import format_month, format_short_date, list_weekday_labels
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import format_labeled_value, join_with_commas
from wordarcade.ui.prompts import normalize_answer, prompt_with_commands
from wordarcade.ui.resume_token import TokenKind

DAYS_PER_WEEK = 7
PREVIOUS_COMMAND = Command("/prev", button_label=gettext_noop("Previous month"))
NEXT_COMMAND = Command("/next", button_label=gettext_noop("Next month"))

type _Result = Literal["won", "late", "lost", "begun", "unplayed"]


class _Mark(NamedTuple):
    style: Style
    symbol: str
    label: str


def show_calendar(session: PlayerSession, encoded_date: str) -> Flow[Destination]:
    """Show the month of the date, or the nearest month that has daily words."""
    today = session.get_today()
    first_date = get_first_daily_date(today)
    month = _list_month_days(min(max(decode_date(encoded_date, today), first_date), today))
    days = [day for day in month if first_date <= day <= today]
    yield BLOCKING_STEP
    records = HistoryRepository(session.store.database).list_daily_runs(list_daily_keys(session, *days))
    runs_by_day = {day: select_daily_runs(records, day) for day in days}
    adjacent_days = {PREVIOUS_COMMAND: month[0] - timedelta(1), NEXT_COMMAND: month[-1] + timedelta(1)}
    days_by_command = {
        replace(command, label=format_month(day)): day
        for command, day in adjacent_days.items()
        if first_date <= day <= today
    }
    prompt = Prompt(
        _build_page(session, _build_calendar(month, runs_by_day, today)),
        gettext("Day"),
        default=str(today.day) if today in month else "",
        commands=list(days_by_command),
        prompt_id="daily.calendar",
    )
    answer = yield from prompt_with_commands(prompt, partial(_parse_day, month, today))
    if isinstance(answer, Command):
        return build_player_token(session, TokenKind.CALENDAR, encode_date(days_by_command[answer], today))
    return build_player_token(session, TokenKind.TODAY, encode_date(answer, today))


def _list_month_days(day: date) -> list[date]:
    days = (day.replace(day=1) + timedelta(offset) for offset in range(31))
    return [other for other in days if other.month == day.month]


def _parse_day(month: list[date], today: date, answer: str) -> date:
    """Accept the number of a day in `month`, or any full date."""
    answer = normalize_answer(answer)
    if "-" in answer[1:]:
        return parse_daily_date(answer, today)
    if answer.isdecimal() and 1 <= int(answer) <= len(month):
        return validate_daily_date(month[int(answer) - 1], today)
    raise ValidationError(gettext("Choose a day from {first} to {last}.", first=1, last=min(month[-1], today).day))


def _build_page(session: PlayerSession, calendar: Calendar) -> Page:
    entries = (f"{mark.symbol} {mark.label}".replace(" ", "\N{NO-BREAK SPACE}") for mark in _build_marks().values())
    legend = join_with_commas(*entries)
    games = join_with_commas(*(game.title for game in get_scored_games().values()))
    blocks: list[Block] = [
        calendar,
        BLANK_LINE,
        Text(gettext("A mark each for {games}:", games=games), "quiet", centered=True),
        Text(legend, "quiet", centered=True),
    ]
    notice = Text(gettext("Choose a day, to play its words or to review them."), "quiet")
    status = join_with_commas(session.player.name, session.builtin_words.display_name)
    return Page(gettext("Past days"), blocks, status, notice)


def _build_calendar(month: list[date], runs_by_day: Mapping[date, DailyRuns], today: date) -> Calendar:
    """A day that is not in `runs_by_day` cannot be selected."""
    cells = [CalendarDay(0)] * month[0].weekday()
    marks = _build_marks()
    for day in month:
        if day not in runs_by_day:
            cells.append(CalendarDay(day.day))
            continue
        day_marks = {game: marks[_classify_run(run)] for game, run in runs_by_day[day].items()}
        description = ""
        if any(runs_by_day[day].values()):
            results = join_with_commas(*(f"{game.title} {mark.label}" for game, mark in day_marks.items()))
            description = format_labeled_value(format_short_date(day), results)
        spans = [(mark.style, mark.symbol) for mark in day_marks.values()]
        cells.append(CalendarDay(day.day, spans, description, str(day.day), day == today))
    cells += [CalendarDay(0)] * (-len(cells) % DAYS_PER_WEEK)
    return Calendar(format_month(month[0]), list_weekday_labels(), list(batched(cells, DAYS_PER_WEEK, strict=True)))


def _build_marks() -> dict[_Result, _Mark]:
    """Return the marks in the order of the legend."""
    return {
        "won": _Mark("good", "●", pgettext("calendar", "won")),
        "late": _Mark("accent", "○", pgettext("calendar", "won late")),
        "lost": _Mark("bad", "x", pgettext("calendar", "lost")),
        "begun": _Mark("magic", "~", pgettext("calendar", "begun")),
        "unplayed": _Mark("quiet", "·", pgettext("calendar", "to play")),
    }


def _classify_run(run: Run[Any] | None) -> _Result:
    if not run:
        return "unplayed"
    if run.round.won:
        return "late" if run.round.is_late else "won"
    return "lost" if run.round.is_over else "begun"
