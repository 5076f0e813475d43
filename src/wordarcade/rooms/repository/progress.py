"""Queries across all the word sets of a room. Their cost grows with the number of runs, and not of rounds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from wordarcade.core.rounds import POINTS_PER_WORD
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.repository.rooms import select_word_sets
from wordarcade.storage.database import Database, format_placeholders
from wordarcade.ui.blocks import Score

_IS_PRACTICE = "substr(board, 1, 9) = 'practice/'"


class RunSummary(NamedTuple):
    group: str
    score: Score  # without returning words


class MissedWord(NamedTuple):
    word: str
    lost_rounds: list[str]  # the misspelling in each, or "" if it was given up or was not in Practice


class ProgressRepository:
    def __init__(self, database: Database, code: str) -> None:
        self._database = database
        self._code = code

    def load_word_sets(self) -> tuple[dict[int, WordSet], dict[int, int]]:
        """Return the sets by number, and the count of members who have moved in each set that has any."""
        query = "SELECT set_number, count(*) FROM room_scores WHERE room = ? GROUP BY set_number"
        with self._database.transaction() as sql:
            player_counts = sql.execute(query, (self._code,))
            return select_word_sets(sql, self._code), dict(player_counts.fetchall())

    def list_set_numbers(self) -> list[int]:
        query = "SELECT number FROM room_sets WHERE room = ? ORDER BY number"
        with self._database.transaction() as sql:
            return [number for (number,) in sql.execute(query, (self._code,)).fetchall()]

    def load_run_summaries(
        self, member_ids: Sequence[str], set_number: int | None
    ) -> dict[tuple[str, int], RunSummary]:
        """Return the runs of every set or of one, by member id and set number.

        In Practice, only a first attempt earns points, and `done` omits a missed word until it is spelled, so rounds
        are read only for an open run. The other games count entries of the index `won_rounds`. Correlated subqueries
        would raise PostgreSQL's estimate to where it compiles the query, which takes far longer than running it.
        """
        query = f"""
            WITH selected AS (
                SELECT id, room_code, player_key, set_number, category, ended, {_IS_PRACTICE} AS is_practice
                FROM runs WHERE {{runs}}
            ), found AS (
                SELECT run, count(*) AS word_count FROM rounds
                WHERE run IN (SELECT id FROM selected WHERE NOT is_practice) AND won = 1 GROUP BY run
            ), attempted AS (
                SELECT run, count(DISTINCT secret) AS word_count FROM rounds
                WHERE run IN (SELECT id FROM selected WHERE is_practice AND ended = 0)
                AND won IS NOT NULL AND is_review = 0 GROUP BY run
            )
            SELECT player_key, selected.set_number, category,
                   coalesce(CASE WHEN is_practice THEN points / {POINTS_PER_WORD} ELSE found.word_count END, 0),
                   coalesce(attempted.word_count, done, 0)
            FROM selected LEFT JOIN found ON found.run = id LEFT JOIN attempted ON attempted.run = id
            LEFT JOIN room_scores ON room = room_code AND room_scores.set_number = selected.set_number
                AND member = player_key"""
        return {
            (member_id, number): RunSummary(group, Score(correct_count, finished_count))
            for member_id, number, group, correct_count, finished_count in self._select_from_runs(
                query, member_ids, set_number
            )
        }

    def load_review_scores(self, member_ids: Sequence[str], set_number: int | None) -> dict[tuple[str, int], Score]:
        """Return the scores of returning words, by member id and set number."""
        query = """SELECT player_key, set_number, sum(always_won), count(*) FROM (
                       SELECT player_key, set_number, min(won) AS always_won FROM runs JOIN rounds ON run = id
                       WHERE {runs} AND is_review = 1 AND won IS NOT NULL GROUP BY player_key, set_number, secret
                   ) AS words GROUP BY player_key, set_number"""
        return {
            (member_id, number): Score(int(correct_count), finished_count)
            for member_id, number, correct_count, finished_count in self._select_from_runs(
                query, member_ids, set_number
            )
        }

    def list_missed_words(self, member_id: str) -> list[MissedWord]:
        """Return the words of a member's lost rounds: the most often lost first, and then the most recently."""
        query = f"""SELECT secret, CASE WHEN {_IS_PRACTICE} THEN guesses ELSE '' END FROM runs JOIN rounds ON run = id
                    WHERE {{runs}} AND won = 0 ORDER BY set_number DESC, number DESC"""
        words: dict[str, MissedWord] = {}
        for word, misspelling in self._select_from_runs(query, [member_id], None):
            words.setdefault(word, MissedWord(word, [])).lost_rounds.insert(0, misspelling)
        return sorted(words.values(), key=lambda word: -len(word.lost_rounds))

    def _select_from_runs(self, query: str, member_ids: Sequence[str], set_number: int | None) -> list[Any]:
        """Run `query`, whose `{runs}` becomes the condition for the members' runs of every set or of one."""
        if not member_ids:
            return []
        condition = f"room_code = ? AND player_key IN ({format_placeholders(member_ids)})"
        values: list[str | int] = [self._code, *member_ids]
        if set_number:
            condition += " AND runs.set_number = ?"
            values.append(set_number)
        with self._database.transaction() as sql:
            return sql.execute(query.format(runs=condition), values).fetchall()
