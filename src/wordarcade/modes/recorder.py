"""Persistence of a run."""

from dataclasses import dataclass

from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run, RunKey
from wordarcade.storage.store import Store


@dataclass(frozen=True)
class RunRecorder[R: Round]:
    """Loads and saves the run of `run_key`, whose rounds are of `round_type`."""

    store: Store
    run_key: RunKey
    round_type: type[R]

    def find_run(self) -> Run[R] | None:
        """Return the run that holds `run_key`, if there is one."""
        record = self.store.find_run_by_key(self.run_key)
        return record.to_run(self.round_type) if record else None

    def reload_run(self, run: Run[R]) -> Run[R] | None:
        """Return the stored version of `run`, or None if it has been deleted."""
        record = self.store.load_run(run.id)
        return record.to_run(self.round_type) if record else None

    def create_run(self, run: Run[R]) -> Run[R]:
        """Insert `run` and return it with its id. Raise `VersionConflictError` if another run holds its key."""
        return self.store.create_run(run)

    def save_run(self, run: Run[R]) -> Run[R]:
        """Save `run` and return it with its next version. Raise `VersionConflictError` if it is out of date."""
        return self.store.save_run(run)
