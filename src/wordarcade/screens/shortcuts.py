"""What the main menu shows of a returning player: a greeting, the streak, and entries with a letter for a key."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from wordarcade.core.errors import ValidationError
from wordarcade.core.runs import Run
from wordarcade.i18n import gettext, ngettext
from wordarcade.modes.base import RunResult
from wordarcade.modes.daily import DailyMode, list_daily_keys, list_unfinished_games, load_daily_runs, select_daily_runs
from wordarcade.modes.daily_card import format_streak
from wordarcade.modes.daily_recorder import GRACE_PERIOD
from wordarcade.modes.loop import play_run
from wordarcade.modes.registry import can_resume_run, describe_run, restore_run, try_restore_run
from wordarcade.screens.history import open_history_screen
from wordarcade.session import NAMELESS_MEMBER_KEY, PlayerSession
from wordarcade.storage.errors import StoreError
from wordarcade.storage.history import DailyStreak, HistoryRepository
from wordarcade.storage.records import DAMAGED_RECORD_ERRORS, RoundRecord
from wordarcade.ui.blocks import Choice, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.resume_token import TokenKind

# These keys are documented, and the same in every locale.
TODAY_KEY, CONTINUE_KEY, PAST_DAYS_KEY = "T", "C", "P"
ROOM_KEYS = "R", "R2", "R3", "R4"

_UNREADABLE_HISTORY_ERRORS = StoreError, *DAMAGED_RECORD_ERRORS

type MenuAction = Callable[[], Flow[RunResult | None]]


class Shortcut(NamedTuple):
    key: str
    label: str
    detail: str
    action: MenuAction

    def to_choice(self) -> Choice:
        return Choice(self.key, self.label, self.detail, is_shortcut=True)


class PersonalMenu(NamedTuple):
    greeting: Sequence[Text] = ()
    shortcuts: Sequence[Shortcut] = ()


def load_personal_menu(session: PlayerSession) -> PersonalMenu:
    """Return an empty menu for a new visitor or a shared terminal, without a query, or if the history is unreadable."""
    if not session.persist_preferences:
        return PersonalMenu()
    if not session.preferences.name:
        return PersonalMenu(
            shortcuts=_list_room_shortcuts(session) if session.has_seen_tip(NAMELESS_MEMBER_KEY) else ()
        )
    today = session.get_today()
    daily_keys = list_daily_keys(session, today)
    try:
        overview = HistoryRepository(session.store.database).load_overview(daily_keys, today)
        games = list_unfinished_games(select_daily_runs(overview.daily_runs, today))
        daily_ids = {record.run_id for record in overview.daily_runs}
        continuation = _build_continuation(session, (run for run in overview.open_runs if run.run_id not in daily_ids))
        room_shortcuts = _list_room_shortcuts(session)
    except _UNREADABLE_HISTORY_ERRORS:
        return PersonalMenu()
    if games:
        label = gettext("Today's {game}", game=games[0].title)
        detail = ngettext("{count} word left today", "{count} words left today", len(games))
    else:
        label, detail = gettext("Today's card"), gettext("New words tomorrow")
    show_calendar = partial(open_history_screen, session, TokenKind.CALENDAR)
    shortcuts = [
        Shortcut(TODAY_KEY, label, detail, partial(_play_next_daily_word, session)),
        *continuation,
        *room_shortcuts,
        Shortcut(PAST_DAYS_KEY, gettext("Past days"), gettext("Your calendar"), show_calendar),
    ]
    welcome = Text(gettext("Welcome back, {name}!", name=session.player.name), "strong", centered=True)
    streak_text = _build_streak_text(session, overview.streak, has_words_left=bool(games))
    if continuation and not overview.streak.day_count and _is_in_grace_period(session, overview.open_runs, today):
        streak_text = Text(
            gettext("Finish yesterday's word today, and it counts for your streak."), "accent", centered=True
        )
    return PersonalMenu([welcome, streak_text], shortcuts)


def _is_in_grace_period(session: PlayerSession, open_runs: Sequence[RoundRecord], today: date) -> bool:
    """Return whether one of `open_runs` is yesterday's daily word, and was begun on time."""
    keys = list_daily_keys(session, yesterday := today - GRACE_PERIOD)
    runs = select_daily_runs((record for record in open_runs if record.run_key in keys), yesterday)
    return any(run and not run.round.is_late for run in runs.values())


def _build_streak_text(session: PlayerSession, streak: DailyStreak, *, has_words_left: bool) -> Text:
    if session.app.is_ephemeral:  # its daily restart would end every streak
        return Text(gettext("Find the words, top the board."), centered=True)
    if streak.day_count and not streak.is_at_risk:
        return Text(format_streak(streak.day_count), "good", centered=True)
    if not has_words_left:
        return Text(gettext("Tomorrow's words can start a new streak."), centered=True)
    if not streak.day_count:
        return Text(gettext("Win a daily word to start a streak."), centered=True)
    message = ngettext(
        "🔥 Streak: {count} day. Win a daily word today to keep it!",
        "🔥 Streak: {count} days. Win a daily word today to keep it!",
        streak.day_count,
    )
    return Text(message, "accent", centered=True)


def _play_next_daily_word(session: PlayerSession) -> Flow[RunResult | None]:
    """Read the day's runs again, since the menu may have been on screen over midnight or beside another window."""
    if games := list_unfinished_games(load_daily_runs(session, session.get_today())):
        return DailyMode.start_from_menu(session, games[0])
    return open_history_screen(session, TokenKind.TODAY)


def _build_continuation(session: PlayerSession, open_runs: Iterable[RoundRecord]) -> list[Shortcut]:
    """Return a shortcut to the first of `open_runs` that can be played, if there is one."""
    for record in open_runs:
        if not (restored := try_restore_run(session, record)) or not can_resume_run(session, record):
            continue
        mode, run = restored
        if not mode.is_outdated(run):
            label, action = gettext("Continue {game}", game=mode.game.title), partial(_continue_run, session, run.id)
            return [Shortcut(CONTINUE_KEY, label, _describe_saved_run(run), action)]
    return []


def _describe_saved_run(run: Run[Any]) -> str:
    points = ngettext("{count} point", "{count} points", run.points) if run.key.is_ranked else ""
    return join_with_commas(describe_run(run.key), points)


def _continue_run(session: PlayerSession, run_id: str) -> Flow[RunResult]:
    if not (record := session.store.load_run(run_id)):
        raise ValidationError(gettext("That game is no longer saved."))
    return play_run(*restore_run(session, record))


def _list_room_shortcuts(session: PlayerSession) -> list[Shortcut]:
    if not (navigator := session.room_navigator):
        return []
    return [
        Shortcut(key, option.label, option.detail, partial(navigator.run_screens, session, option.value))
        for key, option in zip(ROOM_KEYS, navigator.list_waiting_rooms(session), strict=False)
    ]
