"""Selection of a run's secrets."""

from dataclasses import dataclass
from typing import Any

from wordarcade.core.rounds import Round, WordEntry
from wordarcade.core.runs import Run, RunKey
from wordarcade.games.base import Game
from wordarcade.modes.calendar import get_reserved_words
from wordarcade.session import PlayerSession
from wordarcade.words.adversary import get_candidate_mask
from wordarcade.words.word_list import BuiltinWordList, WordList


@dataclass(frozen=True)
class WordSource[R: Round]:
    """Selects secrets for `game` from `words`, at random, avoiding those that the player has seen recently."""

    session: PlayerSession
    game: Game[R]
    words: WordList

    def get_round_words(self, round_: R) -> WordList:
        """Return `words` in the alphabet that `round_` was started in, which the list may no longer use."""
        return self.words.with_language(round_.language)

    def pick_secret(
        self, run_key: RunKey, category: str, length: int, used_words: frozenset[str] = frozenset()
    ) -> WordEntry | None:
        """Return a secret that is not in `used_words`, or None if the list has no other for the game."""
        difficulty = run_key.board.difficulty
        return self.words.pick_entry(
            self.game.get_word_filter(difficulty, length),
            difficulty,
            category,
            self._add_reserved_words(used_words),
            self.session.store.list_recent_secrets(run_key.player),
            self.session.app.rng,
        )

    def pick_next_secret(self, run: Run[R]) -> WordEntry | None:
        """Return a secret that `run` has not had, or None if there is none."""
        return self.pick_secret(run.key, run.category, run.length, self.session.store.load_run_secrets(run))

    def reselect_secret(self, run: Run[R], guessed_round: R) -> R:
        """Return `guessed_round`, which is `run.round` after one more guess, with the adversary's new secret."""
        words = self.get_round_words(run.round)
        excluded_words = self._add_reserved_words(self.session.store.load_run_secrets(run) - {run.round.secret.text})
        length, seed = len(guessed_round.normalized_secret), f"{run.id} {run.round_number}"
        candidate_mask = get_candidate_mask(words, length, excluded_words, seed, self.game.key)
        return self.game.reselect_secret(run.round, guessed_round, words, candidate_mask, self.session.app.rng)

    def has_missing_secrets(self, run: Run[Any]) -> bool:
        """Return whether a secret of `run` has been removed from the list since it was played."""
        return self.words.is_missing_any(self.session.store.load_run_secrets(run))

    def _add_reserved_words(self, used_words: frozenset[str]) -> frozenset[str]:
        if not isinstance(self.words, BuiltinWordList):
            return used_words
        return used_words | get_reserved_words(self.session.get_today(), self.words.language)
