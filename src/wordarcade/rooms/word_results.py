"""A member's result for each word, as the results screens and the CSV export report it."""

from collections.abc import Sequence
from typing import NamedTuple

from wordarcade.core.rounds import Round
from wordarcade.core.spelling import SpellingRound
from wordarcade.games import GAMES
from wordarcade.storage.records import RoundRecord


class WordResult(NamedTuple):
    """The finished rounds in which one member played one word. Only in Practice are there several."""

    rounds: list[Round]
    finished_at: str  # the UTC timestamp of the last round, or "" if it is from before format 6

    @property
    def word(self) -> str:
        return self.rounds[0].secret.text

    @property
    def is_review(self) -> bool:
        """Whether the word returned from an earlier set."""
        return self.rounds[0].is_review

    @property
    def found(self) -> bool:
        return self.rounds[-1].won

    @property
    def hinted(self) -> bool:
        return self.rounds[-1].hint_used

    @property
    def gave_up(self) -> bool:
        return any(round_.gave_up for round_ in self.rounds)

    @property
    def points(self) -> int:
        """Only the first attempt earns points, and a returning word earns none."""
        return 0 if self.is_review else self.rounds[0].points

    @property
    def guess_count(self) -> int:
        """In Practice, the number of attempts, including those that were given up."""
        return len(self.rounds) if isinstance(self.rounds[0], SpellingRound) else len(self.rounds[0].guesses)

    @property
    def misses(self) -> list[str]:
        return [guess for round_ in self.rounds for guess in round_.misses]

    @property
    def accepted_answer(self) -> str:
        """In Practice, the text that was accepted, which may be another form of the word. Otherwise empty."""
        last_round = self.rounds[-1]
        return last_round.guesses[-1] if isinstance(last_round, SpellingRound) and last_round.won else ""


def build_run_results(records: Sequence[RoundRecord]) -> list[WordResult]:
    """Group one run's finished rounds by word, in the order in which each word was last played."""
    results: dict[str | int, WordResult] = {}
    for index, record in enumerate(records):
        round_ = record.to_run(GAMES[record.run_key.board.game].round_type).round
        key = round_.secret.text if isinstance(round_, SpellingRound) else index  # a duel may repeat a word
        earlier_rounds = results.pop(key).rounds if key in results else []
        results[key] = WordResult([*earlier_rounds, round_], record.finished_at)
    return list(results.values())
