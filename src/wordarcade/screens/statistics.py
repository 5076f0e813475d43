"""The Statistics screen: a column for each game."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from wordarcade.core.names import Player
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import Board
from wordarcade.core.statistics import (
    DailyResult,
    GameResults,
    Streak,
    compute_best_run_points,
    compute_daily_streak,
    compute_streak,
    describe_par_trend,
)
from wordarcade.games import get_scored_games
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.modes.registry import MODES
from wordarcade.screens.cost_chart import build_cost_rows
from wordarcade.session import PlayerSession, validate_player_name
from wordarcade.storage.history import HistoryRepository
from wordarcade.storage.statistics import load_game_results
from wordarcade.ui.blocks import BLANK_LINE, BarChart, Block, Command, Heading, LabeledValue, Page, Prompt, Row, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import format_decimal, join_sentences, join_with_commas
from wordarcade.ui.prompts import build_prompt_page, pause, prompt_for_value
from wordarcade.words.word_list import BUILTIN_WORDS, find_builtin_list


def show_statistics(session: PlayerSession) -> Flow[None]:
    """Show the statistics of the session's player, and on `/name` those of another player of the device."""
    player = session.player
    name_command = Command("/name", gettext("for another player"), button_label=gettext_noop("Another player"))
    while True:
        yield BLOCKING_STEP
        page = build_statistics_page(session, player)
        if not (yield from pause(page, gettext("Press Enter for the menu"), name_command, prompt_id="statistics")):
            return
        page = build_prompt_page(gettext("Statistics"), gettext("Whose statistics?"))
        prompt = Prompt(page, gettext("Name"), default=session.player.name, prompt_id="statistics.name")
        player = Player(session.device, (yield from prompt_for_value(prompt, validate_player_name)))


def build_statistics_page(session: PlayerSession, player: Player) -> Page:
    store, games = session.store, get_scored_games()
    results = load_game_results(store.database, player, partial(_is_counted, session))
    if not (results or HistoryRepository(store.database).list_finished_rounds(player, games, limit=1)):
        return _build_empty_page(player)
    columns = [_build_column(session, game, results.get(key)) for key, game in games.items()]
    mode_blocks = [block for mode_type in MODES.values() for block in mode_type.build_statistics_blocks(store, player)]
    status = join_with_commas(player.name, session.builtin_words.display_name)
    legend = Text(_format_legend(is_ephemeral=session.app.is_ephemeral), "quiet")
    return Page(gettext("Statistics"), [Row(columns), BLANK_LINE, *mode_blocks], status, legend)


def _is_counted(session: PlayerSession, board: Board) -> bool:
    """Each language has its own statistics. Custom lists count with the default language, and while they are played."""
    builtin_words = find_builtin_list(board.word_list) or BUILTIN_WORDS
    return builtin_words is session.builtin_words or board.word_list == session.words.name


def _build_empty_page(player: Player) -> Page:
    message = Text(gettext("No statistics for {name} here yet.", name=player.name), "strong", centered=True)
    explanation = Text(gettext("They count the rounds finished in this browser or terminal."), "quiet", centered=True)
    return Page(gettext("Statistics"), [BLANK_LINE, message, BLANK_LINE, explanation], player.name)


def _format_legend(*, is_ephemeral: bool) -> str:
    scope = gettext("Streak (words in a row) and Best run leave out daily words.")
    if is_ephemeral:
        return join_sentences(scope, gettext("All last only until the arcade restarts."))
    return join_sentences(scope, gettext("Daily is days in a row; To par is a daily average."))


def _build_column(session: PlayerSession, game: Game[Any], results: GameResults | None) -> list[Block]:
    if results is None:
        return [Heading(game.title), Text(gettext("Not played solo yet."), "quiet")]
    solo, daily = results
    win_counts = Counter(
        [result.cost for result in solo if result.won] + [result.cost for result in daily if result.won]
    )
    word_streak = _format_streak(compute_streak(result.won for result in solo)) if solo else ""
    blocks: list[Block] = [
        Heading(game.title),
        LabeledValue(pgettext("statistics", "Played"), str(len(solo) + len(daily))),
        LabeledValue(pgettext("statistics", "Won"), str(win_counts.total())),
        _build_optional_value(pgettext("statistics", "Streak"), word_streak),
    ]
    if not session.app.is_ephemeral:
        daily_streak = compute_daily_streak(daily, session.get_today())
        blocks.append(LabeledValue(pgettext("statistics", "Daily"), _format_streak(daily_streak)))
    best_run = str(compute_best_run_points(solo)) if solo else ""
    blocks.append(_build_optional_value(pgettext("statistics", "Best run"), best_run))
    blocks.append(_build_optional_value(pgettext("statistics", "To par"), _format_mean_over_par(game, daily)))
    chart = BarChart(game.chart_title, build_cost_rows(game, win_counts))
    return [*blocks, BLANK_LINE, chart] if win_counts else blocks


def _build_optional_value(label: str, value: str) -> LabeledValue:
    """An empty `value` means that no round counts towards it, which a zero would misreport as a poor result."""
    return LabeledValue(label, value) if value else LabeledValue(label, gettext("not yet"), "quiet")


def _format_streak(streak: Streak) -> str:
    return gettext("{current}, best {best}", current=streak.current, best=streak.best)


def _format_mean_over_par(game: Game[Any], results: Sequence[DailyResult]) -> str:
    """Return the mean with its trend, or an empty string if no round has a par."""
    scores = [
        game.round_type(WordEntry(result.secret)).compute_score(result.cost, won=result.won) - result.par
        for result in results
        if result.par is not None
    ]
    return f"{format_decimal(sum(scores) / len(scores), '+')} {describe_par_trend(scores)}".rstrip() if scores else ""
