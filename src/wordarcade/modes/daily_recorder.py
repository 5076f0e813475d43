"""Persistence of a daily run, which decides whether its round counts for its day."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run, RunKey
from wordarcade.modes.recorder import RunRecorder
from wordarcade.session import PlayerSession
from wordarcade.storage.history import HistoryRepository, save_daily_result

GRACE_PERIOD = timedelta(1)  # after its day, in which a round that was begun on time may still be finished on time


def get_daily_date(run_key: RunKey) -> date:
    return date.fromisoformat(run_key.discriminator)


@dataclass(frozen=True)
class DailyRecorder[R: Round](RunRecorder[R]):
    """Marks a round as late by the latest date that the device has reported, which no time zone or token moves back."""

    session: PlayerSession

    def create_run(self, run: Run[R]) -> Run[R]:
        return super().create_run(self._mark_if_late(run, timedelta()))

    def save_run(self, run: Run[R]) -> Run[R]:
        if run.round.is_over:
            run = self._mark_if_late(run, GRACE_PERIOD)
        if run.round.is_late or not run.round.is_over:
            return super().save_run(run)
        return self.store.save_run(run, partial(save_daily_result, run=run))

    def _mark_if_late(self, run: Run[R], grace_period: timedelta) -> Run[R]:
        latest_date = HistoryRepository(self.store.database).record_date(self.session.device, self.session.get_today())
        is_late = latest_date > get_daily_date(run.key) + grace_period
        return run.with_round(replace(run.round, is_late=True)) if is_late else run
