"""The leaderboard commands: `scores`, `board` and `sheet`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple
lazy import json

from wordarcade.cli import bootstrap
from wordarcade.cli.commands.list_options import get_list_name
from wordarcade.cli.confirmation import require_confirmation
from wordarcade.core.difficulties import DIFFICULTIES, get_difficulty_name
from wordarcade.core.errors import CommandError
from wordarcade.core.names import get_visual_name_key
from wordarcade.core.periods import Period
from wordarcade.core.runs import Board, LeaderboardEntry
from wordarcade.core.text import strip_control_characters
from wordarcade.games import GAMES, get_scored_games
from wordarcade.i18n import gettext, ngettext
from wordarcade.storage.boards import LeaderboardRepository
from wordarcade.terminal import lines
from wordarcade.ui.blocks import Page
from wordarcade.ui.boards import build_leaderboard_table, get_period_name
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.words.word_list import get_list_display_name

SHEET_READ_TIMEOUT_SECONDS = 8


def run_scores_command(options: Namespace) -> None:
    list_name, period = get_list_name(options.words, options.language), Period(options.period)
    games = [options.game] if options.game else get_scored_games()
    difficulties = [options.difficulty] if options.difficulty else DIFFICULTIES
    boards = [Board(game, difficulty, list_name) for game in games for difficulty in difficulties]
    with bootstrap.open_app_context() as app:
        app.leaderboard_sync.wait_for_first_read(timeout_seconds=SHEET_READ_TIMEOUT_SECONDS)
        if staleness_message := app.leaderboard_sync.refresh():
            bootstrap.print_to_stderr(staleness_message)
        top_entries = app.store.leaderboards.load_top_entries([(board, period) for board in boards], options.top)
        entries_by_board = {board: top_entries[board, period] for board in boards}
        if options.json:
            print(json.dumps([_build_json_row(board, entry) for board in boards for entry in entries_by_board[board]]))
            return
        tables = [
            build_leaderboard_table(_format_board_title(board), entries)
            for board, entries in entries_by_board.items()
            if entries or board.difficulty == (options.difficulty or "normal")
        ]
        status = join_with_commas(
            "" if period is Period.ALL else get_period_name(period), get_list_display_name(list_name)
        )
        lines.print_page(Page(gettext("Highscores"), tables, status))


def _format_board_title(board: Board) -> str:
    return join_with_commas(GAMES[board.game].title, get_difficulty_name(board.difficulty))


def _build_json_row(board: Board, entry: LeaderboardEntry) -> dict[str, object]:
    return {
        "game": board.game,
        "difficulty": board.difficulty,
        "rank": entry.rank,
        "name": entry.name,
        "points": entry.points,
    }


def run_board_remove_command(options: Namespace) -> None:
    name = strip_control_characters(options.name.strip())
    _remove_entries(
        lambda _, name_key: get_visual_name_key(name_key) == get_visual_name_key(name),
        partial(_describe_name_removal, name),
        skip_confirmation=options.yes,
    )


def run_board_clear_command(options: Namespace) -> None:
    list_name = get_list_name(options.words, options.language)
    _remove_entries(
        lambda board_key, _: Board.from_key(board_key).word_list == list_name,
        partial(_describe_list_removal, get_list_display_name(list_name)) if list_name else _describe_builtin_removal,
        skip_confirmation=options.yes,
    )


class _RemovalMessages(NamedTuple):
    not_found: str
    found: str
    removed: str


def _remove_entries(
    matches: Callable[[str, str], bool], describe: Callable[[str, int], _RemovalMessages], *, skip_confirmation: bool
) -> None:
    """Remove the leaderboard entries for which `matches(board_key, name_key)` is true.

    `describe(database_name, entry_count)` supplies the messages. Raise `CommandError` if nothing is removed.
    """
    if bootstrap.has_google_credentials():
        raise CommandError(
            gettext("The boards are kept in Google Sheets, so nothing was changed: edit or delete the rows there.")
        )
    with closing(bootstrap.open_existing_server_database()) as database:
        leaderboards = LeaderboardRepository(database)
        entry_keys = [key for key in leaderboards.list_entry_keys() if matches(*key)]
        messages = describe(database.name, len(entry_keys))
        if not entry_keys:
            raise CommandError(messages.not_found)
        if not skip_confirmation:
            require_confirmation(join_sentences(messages.found, gettext("Take them off the boards for good?")))
        leaderboards.remove_entries(entry_keys)
    print(join_sentences(messages.removed, gettext("Saved games and statistics are as they were.")))


def _describe_name_removal(name: str, database: str, count: int) -> _RemovalMessages:
    return _RemovalMessages(
        gettext("{database} has no scores under the name '{name}'.", database=database, name=name),
        ngettext(
            "{database} has {count} score under the name '{name}'.",
            "{database} has {count} scores under the name '{name}'.",
            count,
            database=database,
            name=name,
        ),
        ngettext(
            "Took {count} score under the name '{name}' off the boards.",
            "Took {count} scores under the name '{name}' off the boards.",
            count,
            name=name,
        ),
    )


def _describe_list_removal(name: str, database: str, count: int) -> _RemovalMessages:
    return _RemovalMessages(
        gettext("{database} has no scores for the list '{name}'.", database=database, name=name),
        ngettext(
            "{database} has {count} score for the list '{name}'.",
            "{database} has {count} scores for the list '{name}'.",
            count,
            database=database,
            name=name,
        ),
        ngettext(
            "Took {count} score for the list '{name}' off the boards.",
            "Took {count} scores for the list '{name}' off the boards.",
            count,
            name=name,
        ),
    )


def _describe_builtin_removal(database: str, count: int) -> _RemovalMessages:
    return _RemovalMessages(
        gettext("{database} has no scores for the built-in words.", database=database),
        ngettext(
            "{database} has {count} score for the built-in words.",
            "{database} has {count} scores for the built-in words.",
            count,
            database=database,
        ),
        ngettext(
            "Took {count} score for the built-in words off the boards.",
            "Took {count} scores for the built-in words off the boards.",
            count,
        ),
    )


def run_sheet_sync_command(options: Namespace) -> None:
    with closing(bootstrap.open_database()) as database:
        sent_count, read_count = bootstrap.create_sheet_synchronizer(database).sync_all()
    print(
        ngettext(
            "Sent {count} run to the sheet, and read {read_count} from it.",
            "Sent {count} runs to the sheet, and read {read_count} from it.",
            sent_count,
            read_count=read_count,
        )
    )


def run_sheet_import_command(options: Namespace) -> None:
    with closing(bootstrap.open_database()) as database:
        found_count, added_count, skipped_count = bootstrap.create_sheet_synchronizer(database).import_tab(options.tab)
    summary = ngettext(
        "Found {count} score, and added {added_count} to the Hangman Normal board.",
        "Found {count} scores, and added {added_count} to the Hangman Normal board.",
        found_count,
        added_count=added_count,
    )
    warning = ngettext(
        "Passed over {count} row without a name and a score.",
        "Passed over {count} rows without a name and a score.",
        skipped_count,
    )
    print(join_sentences(summary, warning) if skipped_count else summary)
