"""Reconciling a run with its rows in the sheet.

When the owner deletes a run's rows, its later points form a new *segment*, whose rows have their own id: `r7-30` holds
the points after the first 30 of `r7`. A run's score is the sum of the segments that are present, so restored rows count
again, without any record that they were deleted.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from wordarcade.core.runs import RunScore

type RunSegments = Mapping[int, RunScore]  # by offset: the run's points before the segment


class RunSyncState(NamedTuple):
    """The synchronization state of a local run. `forfeited`, `sent` and `offered` are offsets into its points."""

    name: str
    forfeited: int  # the start of the current segment
    sent: int  # known to have reached the sheet, so only these can have been deleted
    offered: int  # included in a request whose response may have been lost
    kept: int  # the sum of the earlier segments that are in the sheet

    def reconcile(self, segments: RunSegments) -> RunSyncState:
        """Return the state given the run's `segments` in the sheet, which show renames, deletions and arrivals."""
        name = segments[max(segments)].name if segments else self.name
        forfeited, sent = self.forfeited, self.sent
        if forfeited not in segments:
            forfeited = sent
        elif forfeited + segments[forfeited].points == self.offered:  # any other value is old, or the owner's edit
            sent = self.offered
        return RunSyncState(name, forfeited, sent, self.offered, _sum_points_before(forfeited, segments))


def build_row_id(run_id: str, offset: int) -> str:
    return f"{run_id}-{offset}" if offset else run_id


def split_row_id(row_id: str) -> tuple[str, int]:
    """Return the run's id and the segment's offset."""
    run_id, _, offset = row_id.partition("-")
    return (run_id, int(offset)) if offset.isdecimal() and len(run_id) > 20 else (row_id, 0)


class SegmentIndex:
    """The highest row of each segment, by run. It is optimized for the common case of a run with one segment."""

    def __init__(self, rows: Iterable[RunScore]) -> None:
        self._first_segments: dict[str, RunScore] = {}
        for row in rows:
            if row.points > self._first_segments.setdefault(row.id, row).points:
                self._first_segments[row.id] = row
        self._later_segments: dict[str, dict[int, RunScore]] = defaultdict(dict)
        for row_id in [row_id for row_id in self._first_segments if "-" in row_id]:
            run_id, offset = split_row_id(row_id)
            if offset:
                self._later_segments[run_id][offset] = self._first_segments.pop(row_id)

    def get_segments(self, run_id: str) -> RunSegments:
        first = {0: self._first_segments[run_id]} if run_id in self._first_segments else {}
        return first | self._later_segments.get(run_id, {})

    def combine_segments(self, run_id: str) -> RunScore:
        """Return the run's score for the leaderboard: its last segment, with the points of all of them."""
        segments = self.get_segments(run_id)
        last = segments[offset := max(segments)]
        return last._replace(id=run_id, points=_sum_points_before(offset, segments) + last.points)

    def combine_all_runs(self) -> dict[str, RunScore]:
        return self._first_segments | {run_id: self.combine_segments(run_id) for run_id in self._later_segments}


def _sum_points_before(end: int, segments: RunSegments) -> int:
    """Sum the segments before the offset `end`. They can overlap after a lost response, so each ends at the next."""
    offsets = [*sorted(offset for offset in segments if offset < end), end]
    return sum(min(segments[offset].points, next_offset - offset) for offset, next_offset in pairwise(offsets))
