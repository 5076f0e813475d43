"""The Highscores screen, and the boards of `/scores`: the leaderboards of all games, side by side."""

from datetime import UTC, datetime, time, timedelta
from itertools import product
from math import ceil

from wordarcade.core.difficulties import DIFFICULTIES, DIFFICULTY_NAMES, get_difficulty_name
from wordarcade.core.periods import Period
from wordarcade.core.runs import Board
from wordarcade.games import get_scored_games
from wordarcade.i18n import gettext, ngettext
from wordarcade.session import AppContext, PlayerSession
from wordarcade.storage.timestamps import get_utc_time
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Page, Row, Text
from wordarcade.ui.boards import (
    PERIOD_NAMES,
    build_leaderboard_table,
    get_period_name,
)
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import confirm
from wordarcade.ui.scores_overview import BoardGroup, PeriodBoards, ScoresOverview
from wordarcade.words.word_list import BUILTIN_LISTS, BuiltinWordList, WordList

DEFAULT_DIFFICULTY = "normal"


def show_highscores(session: PlayerSession) -> Flow[bool]:
    """Show the boards of one difficulty and period at a time. Return whether the player wants to start a game."""
    difficulty, period = session.preferences.difficulty, Period.ALL
    sync_notice = Text(session.app.leaderboard_sync.refresh(), "quiet")
    while True:
        blocks: list[Block] = [
            Text(get_period_name(period), "accent", centered=True),
            Text(_describe_reset(period), "quiet", centered=True) if period is not Period.ALL else BLANK_LINE,
            _build_boards_row(session, difficulty, period),
        ]
        status = join_with_commas(get_difficulty_name(difficulty), session.words.display_name)
        page = Page(gettext("Highscores"), blocks, status, sync_notice)
        periods = {_build_period_command(other): other for other in Period if other is not period}
        difficulties = _build_difficulty_commands(difficulty)
        answer = yield from confirm(
            page, gettext("Start a game?"), *periods, *difficulties, prompt_id="highscores.start_game"
        )
        if not isinstance(answer, Command):
            return answer
        difficulty, period = difficulties.get(answer, difficulty), periods.get(answer, period)


def build_scores_overview(app: AppContext, default_words: WordList, language: str) -> ScoresOverview:
    """Return the boards of Normal, followed by those of each other difficulty that has a score.

    They are those of the built-in words of `language` or, if that is empty, of `default_words`.
    """
    games, sync_notice = get_scored_games(), app.leaderboard_sync.refresh()
    words = BUILTIN_LISTS[language] if language else default_words
    word_list = words.name
    boards = [Board(game_key, difficulty, word_list) for game_key in games for difficulty in DIFFICULTIES]
    top_entries = app.store.leaderboards.load_top_entries(product(boards, Period))

    def build_period_boards(difficulty: str, period: Period) -> PeriodBoards:
        tables = [
            build_leaderboard_table(game.title, top_entries[Board(game.key, difficulty, word_list), period])
            for game in games.values()
        ]
        return PeriodBoards(get_period_name(period), _describe_reset(period), tables)

    scored_difficulties = [board.difficulty for board in boards if top_entries[board, Period.ALL]]
    groups = [
        BoardGroup(key, get_difficulty_name(key), [build_period_boards(key, period) for period in Period])
        for key in (DEFAULT_DIFFICULTY, *(key for key in DIFFICULTIES if key != DEFAULT_DIFFICULTY))
        if key == DEFAULT_DIFFICULTY or key in scored_difficulties
    ]
    return ScoresOverview(words.display_name, groups, sync_notice, _list_other_languages(app, default_words, words))


def _list_other_languages(app: AppContext, default_words: WordList, words: WordList) -> list[tuple[str, str]]:
    """Return the code and label of the default language and of those that have a score, except that of `words`."""
    if not isinstance(default_words, BuiltinWordList):  # then nobody scores with built-in words
        return []
    other_lists = [other for other in BUILTIN_LISTS.values() if other is not words]
    keys = product(get_scored_games(), DIFFICULTIES, [other.name for other in other_lists])
    top_entries = app.store.leaderboards.load_top_entries([(Board(*key), Period.ALL) for key in keys], 1)
    names = {default_words.name, *(board.word_list for (board, _), entries in top_entries.items() if entries)}
    return [(other.language, other.alphabet.label) for other in other_lists if other.name in names]


def _describe_reset(period: Period) -> str:
    """Return how long the boards of `period` last, since midnight in UTC means little to most players."""
    if period is Period.ALL:
        return ""
    now = get_utc_time()
    remaining = datetime.combine(period.get_last_day(now.date()) + timedelta(days=1), time(), UTC) - now
    if (minutes := ceil(remaining / timedelta(minutes=1))) < 60:
        return ngettext("Ends in {count} minute", "Ends in {count} minutes", minutes)
    if (hours := minutes // 60) < 48:
        return ngettext("Ends in {count} hour", "Ends in {count} hours", hours)
    return ngettext("Ends in {count} day", "Ends in {count} days", hours // 24)


def _build_period_command(period: Period) -> Command:
    return Command(f"/{period}", button_label=PERIOD_NAMES[period])


def _build_difficulty_commands(current_difficulty: str) -> dict[Command, str]:
    """Map a command to each other difficulty, in cyclic order. Tab selects the first."""
    index = DIFFICULTIES.index(current_difficulty)
    others = DIFFICULTIES[index + 1 :] + DIFFICULTIES[:index]
    return {
        Command(f"/{key}", key="Tab" if key == others[0] else "", button_label=DIFFICULTY_NAMES[key]): key
        for key in others
    }


def _build_boards_row(session: PlayerSession, difficulty: str, period: Period) -> Row:
    """Return each game's top 5, followed by the player's entry if it ranks lower."""
    leaderboards, name_key = session.store.leaderboards, session.player.key
    titles = {
        (Board(key, difficulty, session.words.name), period): game.title for key, game in get_scored_games().items()
    }
    top_entries = leaderboards.load_top_entries(titles)
    own_entries = leaderboards.find_entries(titles, name_key) if name_key else {}
    columns = []
    for board, title in titles.items():
        entries, own_entry = top_entries[board], own_entries.get(board)
        if own_entry and own_entry not in entries:
            entries.append(own_entry)
        columns.append([build_leaderboard_table(title, entries, own_entry)])
    return Row(columns)
