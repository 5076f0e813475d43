"""The modes that the menu can start, and the restoration of their saved runs."""

from typing import Any

from wordarcade.core.difficulties import get_difficulty_name
from wordarcade.core.runs import Run, RunKey
from wordarcade.games import GAMES
from wordarcade.i18n import gettext
from wordarcade.modes.base import MenuMode
from wordarcade.modes.computer import ComputerDuelMode
from wordarcade.modes.daily import DailyMode
from wordarcade.modes.daily_recorder import get_daily_date
from wordarcade.modes.practice import PracticeMode
from wordarcade.modes.solo import SoloMode
from wordarcade.modes.two_players import TwoPlayerMode
from wordarcade.session import PlayerSession
from wordarcade.storage.records import DAMAGED_RECORD_ERRORS, RoundRecord
from wordarcade.ui.dates import format_short_date
from wordarcade.words.categories import get_category_name
from wordarcade.words.word_list import BUILTIN_WORDS, find_builtin_list

MODES: dict[str, type[MenuMode[Any]]] = {
    SoloMode.key: SoloMode,
    TwoPlayerMode.key: TwoPlayerMode,
    ComputerDuelMode.key: ComputerDuelMode,
    DailyMode.key: DailyMode,
    PracticeMode.key: PracticeMode,
}


def can_resume_run(session: PlayerSession, record: RoundRecord) -> bool:
    """Return whether `session` has the word list that the run of `record` was played with."""
    return MODES[record.run_key.mode].get_word_list(session).name == record.run_key.board.word_list


def restore_run(session: PlayerSession, record: RoundRecord) -> tuple[MenuMode[Any], Run[Any]]:
    """Return the mode and the run of `record`.

    A run that cannot be resumed gets built-in words, so that it can still be displayed and reviewed.
    """
    mode_type = MODES[record.run_key.mode]
    if can_resume_run(session, record):
        words = mode_type.get_word_list(session)
    else:
        words = find_builtin_list(record.run_key.board.word_list) or BUILTIN_WORDS
    mode = mode_type.create(session, GAMES[record.run_key.board.game], words, record.run_key)
    return mode, record.to_run(mode.recorder.round_type)


def try_restore_run(session: PlayerSession, record: RoundRecord) -> tuple[MenuMode[Any], Run[Any]] | None:
    """As `restore_run`, but return None if `record` is damaged, or is of a mode or game that is not registered."""
    try:
        mode, run = restore_run(session, record)
        _ = run.round.is_over, run.round.lives, describe_run(run.key)  # these evaluate the stored values
    except DAMAGED_RECORD_ERRORS:
        return None
    return mode, run


def describe_run(run_key: RunKey) -> str:
    """Return a short label that tells a run from the player's other runs of the same game."""
    match run_key.mode:
        case SoloMode.key:
            return get_difficulty_name(run_key.board.difficulty)
        case DailyMode.key:
            return gettext("Daily {date}", date=format_short_date(get_daily_date(run_key)))
        case PracticeMode.key:
            return get_category_name(run_key.discriminator)
        case mode_key:
            return gettext(MODES[mode_key].title)
