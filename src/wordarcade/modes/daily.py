"""Daily Word: one attempt at each game's word of a day, scored against par."""

import dataclasses
from collections.abc import Iterable
from copy import replace
from datetime import date
from functools import lru_cache
from typing import Any, Self

from wordarcade.core.rounds import Round, WordEntry
from wordarcade.core.runs import Run, RunKey
from wordarcade.games import get_scored_games
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.modes.base import EndCondition, MenuMode, RunResult
from wordarcade.modes.calendar import get_daily_secret
from wordarcade.modes.daily_card import build_share_card, format_par_result
from wordarcade.modes.daily_recorder import GRACE_PERIOD, DailyRecorder, get_daily_date
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.view import RunView
from wordarcade.session import PlayerSession
from wordarcade.storage.history import HistoryRepository
from wordarcade.storage.records import RoundRecord
from wordarcade.ui.blocks import Block, Page, Text
from wordarcade.ui.dates import format_short_date
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.words.word_list import BUILTIN_WORDS, WordList

type DailyRuns = dict[Game[Any], Run[Any] | None]  # None for a game that has not been started that day


class DailyView[R: Round](RunView[R]):
    def format_status(self, run: Run[R]) -> str:
        day = format_short_date(get_daily_date(run.key))
        status = gettext("{name}, Daily {date}", name=run.key.player.name, date=day)
        return join_with_commas(status, self.source.words.display_name)

    def build_opening_notice(self, run: Run[R]) -> Text:
        notice, day = super().build_opening_notice(run), get_daily_date(run.key)
        if not run.round.is_late and self.session.get_today() <= day + GRACE_PERIOD:
            return notice
        warning = gettext("{date} is over, so this word will not count for a streak.", date=format_short_date(day))
        return Text(warning, "accent")

    def build_final_page(self, run: Run[R]) -> Page:
        par_result = format_par_result(ensure_par(self.game, run.round))
        return self.build_result_page(run, suffix=join_sentences(par_result, self._format_next_words_message(run)))

    def build_exit_blocks(self, run: Run[R]) -> list[Block]:
        day = get_daily_date(run.key)
        return build_card_blocks(self.session, day, load_daily_runs(self.session, day))

    def _format_next_words_message(self, run: Run[R]) -> str:
        if run.round.is_late:
            return gettext("You played it late.")
        today = self.session.get_today()
        if get_daily_date(run.key) < today:
            return gettext("A new day has begun, with new words.")
        if list_unfinished_games(load_daily_runs(self.session, today)):
            return ""
        return gettext("There are new words tomorrow.")


class DailyMode[R: Round](MenuMode[R]):
    """Always on Normal with built-in words, so that results are comparable. The discriminator is the ISO date."""

    key = "daily"
    title = gettext_noop("Daily Word")
    view_type = DailyView
    end_condition = EndCondition.ANY_ROUND
    is_single_attempt = True

    @classmethod
    def supports_game(cls, game: Game[Any]) -> bool:
        return False  # it has its own entry in the main menu

    @classmethod
    def get_word_list(cls, session: PlayerSession) -> WordList:
        return session.builtin_words

    @classmethod
    def create(cls, session: PlayerSession, game: Game[R], words: WordList, run_key: RunKey) -> Self:
        mode = super().create(session, game, words, run_key)
        mode.recorder = DailyRecorder(session.store, run_key, game.round_type, session)
        return mode

    @classmethod
    def create_for_day(cls, session: PlayerSession, game: Game[R], day: date) -> Self:
        return cls.create_for_session(session, game, "normal", day.isoformat())

    @classmethod
    def start_from_menu(cls, session: PlayerSession, game: Game[R]) -> Flow[RunResult]:
        return cls.create_for_day(session, game, session.get_today()).start()

    def start(self) -> Flow[RunResult]:
        """Play the day's word, or show its final page if it has been played. The day must not be in the future."""
        day = get_daily_date(self.run_key)
        if not (run := self.recorder.find_run()):
            yield BLOCKING_STEP
            secret = get_daily_secret(self.game, day, self.source.words.alphabet.language)
            round_ = ensure_par(self.game, self.create_round(secret))
            return (yield from play_new_run(self, Run(self.run_key, round_, self.run_key.player.key)))
        result = yield from play_run(self, run)
        if not run.ended:
            return result
        if day == self.session.get_today():
            message = gettext("You have already played today's word. There is a new one tomorrow.")
        else:
            message = gettext("You have already played the word of {date}.", date=format_short_date(day))
        return result._replace(page=replace(result.page, notice=Text(message, "accent")))


def list_daily_keys(session: PlayerSession, *days: date) -> list[RunKey]:
    games = get_scored_games().values()
    return [DailyMode.create_for_day(session, game, day).run_key for day in days for game in games]


def load_daily_runs(session: PlayerSession, day: date) -> DailyRuns:
    return select_daily_runs(
        HistoryRepository(session.store.database).list_daily_runs(list_daily_keys(session, day)), day
    )


def select_daily_runs(records: Iterable[RoundRecord], day: date) -> DailyRuns:
    by_game = {record.run_key.board.game: record for record in records if get_daily_date(record.run_key) == day}
    return {
        game: by_game[key].to_run(game.round_type) if key in by_game else None
        for key, game in get_scored_games().items()
    }


def select_finished_runs(runs: DailyRuns) -> dict[Game[Any], Run[Any]]:
    return {game: run for game, run in runs.items() if run and run.round.is_over}


def list_unfinished_games(runs: DailyRuns) -> list[Game[Any]]:
    """Return the games that have been begun, and then those that have not."""
    games = [game for game, run in runs.items() if not (run and run.round.is_over)]
    return sorted(games, key=lambda game: runs[game] is None)


def build_card_blocks(session: PlayerSession, day: date, runs: DailyRuns) -> list[Block]:
    """Return the share card of the finished `runs`, or no blocks if none is finished."""
    if not (rounds := {game: ensure_par(game, run.round) for game, run in select_finished_runs(runs).items()}):
        return []
    words, day_count = session.builtin_words, 0
    # An ephemeral server's daily restart would end every streak.
    if not session.app.is_ephemeral and any(round_.won and not round_.is_late for round_ in rounds.values()):
        day_count = HistoryRepository(session.store.database).load_streak(session.player, words.name, day).day_count
    return [build_share_card(day, rounds, day_count, session.origin, words.display_name)]


def ensure_par[R: Round](game: Game[R], round_: R) -> R:
    """Return `round_` with its par, which a new round and one saved by an earlier release lack."""
    if round_.par is not None:
        return round_
    return dataclasses.replace(round_, par=_compute_par(game, round_.secret, round_.language))


@lru_cache(maxsize=256)
def _compute_par(game: Game[Any], secret: WordEntry, language: str) -> int:
    return game.compute_par(game.round_type(secret, language=language), BUILTIN_WORDS.with_language(language))
