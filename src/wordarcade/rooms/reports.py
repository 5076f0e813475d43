"""What a host reads about a room's members: their results, their progress and their missed words."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import batched
from typing import NamedTuple

from wordarcade.core.groups import ALL_GROUPS
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.errors import RoomDeletedError
from wordarcade.rooms.models import Member, Room, WordSet, sort_by_name
from wordarcade.rooms.progress import MemberProgress, SetResult, assess_member, classify_attendance
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.repository.progress import MissedWord, ProgressRepository, RunSummary
from wordarcade.rooms.repository.results import WordStatistics
from wordarcade.rooms.word_results import WordResult, build_run_results
from wordarcade.storage.records import RoundRecord
from wordarcade.ui.blocks import Score

RESULTS_PER_CHUNK = 1500  # members times sets. Other hosts' work runs between two chunks


class RoomHistory(NamedTuple):
    """A room with all the word sets that have results."""

    room: Room
    members: Sequence[Member]  # ordered by name
    word_sets: Mapping[int, WordSet]  # by number, oldest first
    player_counts: Mapping[int, int]  # of the members who have moved in each set

    def batch_members(self) -> Iterator[Sequence[Member]]:
        return batched(self.members, max(1, RESULTS_PER_CHUNK // max(1, len(self.word_sets))), strict=False)


def count_started_sets(room: Room) -> int:
    """Return the highest number of a set with results. A timed race has none, and shows no word, until it starts."""
    return room.set_number - (room.phase < RacePhase.RUNNING)


def get_played_group(room: Room, member: Member, run: RunSummary | None) -> str:
    """Return the group that selects the member's words. Pass their `run` only if its set has groups, which it pins."""
    if run:
        return run.group
    return member.group if room.has_roster else ALL_GROUPS


class RoomReports:
    """The part of `HostedRoom` that reads results. Each method takes a few short queries."""

    def __init__(self, repositories: RoomRepositories, code: str) -> None:
        self._repositories = repositories
        self._progress = ProgressRepository(repositories.database, code)
        self._code = code

    def load_history(self) -> RoomHistory:
        """Raise `RoomDeletedError`."""
        if not (snapshot := self._repositories.snapshots.load(self._code, force_refresh=True)):
            raise RoomDeletedError
        word_sets, player_counts = self._progress.load_word_sets()
        last_number = count_started_sets(snapshot.room)
        started_sets = {number: word_set for number, word_set in word_sets.items() if number <= last_number}
        return RoomHistory(snapshot.room, sort_by_name(snapshot.members), started_sets, player_counts)

    def load_progress(self, history: RoomHistory, members: Sequence[Member]) -> list[MemberProgress]:
        """Return the progress of `members`, which should be one of `history.batch_members()`."""
        runs = self.load_run_summaries(members)
        count_words = cache(lambda number, group: history.word_sets[number].count_words(group))
        has_groups = {number: word_set.has_groups for number, word_set in history.word_sets.items()}
        is_latest_set_due = 2 * history.player_counts.get(max(history.word_sets, default=0), 0) > len(history.members)

        def build_result(member: Member, number: int) -> SetResult:
            run = runs.get((member.id, number))
            score, group = (
                run.score if run else Score(),
                get_played_group(history.room, member, run if has_groups[number] else None),
            )
            word_count = count_words(number, group)
            attendance = classify_attendance(
                score.finished_count,
                word_count,
                is_current=number == history.room.set_number,
                is_expected=number >= member.first_set and number in history.player_counts,
            )
            return SetResult(number, attendance, score, word_count, group)

        return [
            assess_member(
                member,
                [build_result(member, number) for number in history.word_sets],
                is_latest_set_due=is_latest_set_due,
            )
            for member in members
        ]

    def load_run_summaries(
        self, members: Sequence[Member], set_number: int | None = None
    ) -> dict[tuple[str, int], RunSummary]:
        """Return the runs of every set or of one, by member id and set number."""
        return self._progress.load_run_summaries([member.id for member in members], set_number)

    def load_review_scores(
        self, members: Sequence[Member], set_number: int | None = None
    ) -> dict[tuple[str, int], Score]:
        """Return the scores of returning words, by member id and the number of the set in which they returned."""
        return self._progress.load_review_scores([member.id for member in members], set_number)

    def list_missed_words(self, member: Member) -> list[MissedWord]:
        return self._progress.list_missed_words(member.id)

    def list_set_numbers(self) -> list[int]:
        return self._progress.list_set_numbers()

    def load_results(
        self, set_number: int, members: Sequence[Member], words: Sequence[str] = ()
    ) -> dict[str, list[WordResult]]:
        """Return the results of one set by member id: of every word, returning ones included, or only of `words`."""
        run_ids = [run_id for run_id, _ in self.list_runs(set_number, members)]
        records_by_run = self.load_finished_rounds(run_ids, words)
        return {records[0].guesser: build_run_results(records) for records in records_by_run}

    def load_finished_rounds(self, run_ids: Sequence[str], words: Sequence[str] = ()) -> list[list[RoundRecord]]:
        """Return the finished rounds of each of the runs from `list_runs` that has some: all, or those of `words`."""
        return self._repositories.results.load_finished_rounds(run_ids, words)

    def list_runs(self, set_number: int | None, members: Sequence[Member]) -> list[tuple[str, int]]:
        """Return the id and round count of each run of `members`, in one set or in all."""
        return self._repositories.results.list_runs(self._code, [member.id for member in members], set_number)

    def load_word_statistics(self, run_ids: Sequence[str]) -> dict[str, WordStatistics]:
        """Return the statistics by word of runs from one call of `list_runs`."""
        return self._repositories.results.load_word_statistics(run_ids)
