"""A member's progress over a room's word sets: the one computation behind the screens, the printouts and the CSV."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from wordarcade.rooms.models import Member
from wordarcade.ui.blocks import LOW_PERCENTAGE, Attendance, Score, Trend

RECENT_SET_COUNT = 3  # of the played sets that are compared with all earlier ones
MIN_TREND_SET_COUNT = 3
# The least change in percentage points that is a trend, by the number of recent sets. Fewer words vary more by chance.
TREND_THRESHOLDS = {1: 25, 2: 20, 3: 15}
ATTENDANCE_SET_COUNT = 6  # of the latest sets, in which an absence is a concern
MIN_UNFINISHED_SET_COUNT = 2  # among those


class Concern(StrEnum):
    """A reason to help a member, most urgent first. The values are public, in the summary CSV."""

    FALLING = auto()
    LOW = auto()
    ABSENT = auto()
    UNFINISHED = auto()
    NOT_STARTED = auto()  # the latest set, which most of the room has begun


class SetResult(NamedTuple):
    """One member in one word set."""

    set_number: int
    attendance: Attendance
    score: Score  # without returning words
    word_count: int
    group: str  # the member's, when they began the set


class MemberProgress(NamedTuple):
    member: Member
    results: Sequence[SetResult]  # for every set, oldest first
    score: Score
    earlier_score: Score  # the trend compares `recent_score` with this
    recent_score: Score
    trend: Trend
    absence_count: int
    concerns: Mapping[Concern, Sequence[int]]  # each with the numbers of the sets that it is about


def classify_attendance(finished_count: int, word_count: int, *, is_current: bool, is_expected: bool) -> Attendance:
    """`is_expected` means that others played the set, and that the member was in the room before they began."""
    if finished_count:
        return Attendance.FINISHED if finished_count >= word_count else Attendance.UNFINISHED
    if word_count and is_current:
        return Attendance.NOT_YET
    return Attendance.ABSENT if word_count and is_expected else Attendance.NOT_ASSIGNED


def assess_member(member: Member, results: Sequence[SetResult], *, is_latest_set_due: bool) -> MemberProgress:
    """`results` must cover every set. `is_latest_set_due` means that most of the room has begun the last of them."""
    is_in_progress = bool(results) and results[-1].attendance is not Attendance.FINISHED
    settled_results = results[:-1] if is_in_progress else results  # a first wrong word must not raise an alarm
    played_results = [result for result in settled_results if result.score.finished_count]
    recent_count = max(1, min(RECENT_SET_COUNT, len(played_results) // 2))
    earlier_score = Score.add_all(result.score for result in played_results[:-recent_count])
    recent_score = Score.add_all(result.score for result in played_results[-recent_count:])
    trend = Trend.UNKNOWN
    if len(played_results) >= MIN_TREND_SET_COUNT:
        change, threshold = recent_score.percentage - earlier_score.percentage, TREND_THRESHOLDS[recent_count]
        trend = Trend.RISING if change >= threshold else Trend.FALLING if change <= -threshold else Trend.STEADY

    concerns: dict[Concern, Sequence[int]] = {}
    recent_numbers = [result.set_number for result in played_results[-recent_count:]]
    if trend is Trend.FALLING:
        concerns[Concern.FALLING] = recent_numbers
    elif played_results and recent_score.percentage < LOW_PERCENTAGE:
        concerns[Concern.LOW] = recent_numbers
    if numbers := _list_set_numbers(results[-ATTENDANCE_SET_COUNT:], Attendance.ABSENT):
        concerns[Concern.ABSENT] = numbers
    numbers = _list_set_numbers(results[-ATTENDANCE_SET_COUNT:-1], Attendance.UNFINISHED)
    if len(numbers) >= MIN_UNFINISHED_SET_COUNT:
        concerns[Concern.UNFINISHED] = numbers
    if is_latest_set_due and (numbers := _list_set_numbers(results[-1:], Attendance.NOT_YET)):
        concerns[Concern.NOT_STARTED] = numbers

    score = Score.add_all(result.score for result in results)
    absence_count = len(_list_set_numbers(results, Attendance.ABSENT))
    return MemberProgress(member, results, score, earlier_score, recent_score, trend, absence_count, concerns)


def sort_by_need(progress: Iterable[MemberProgress]) -> list[MemberProgress]:
    """Put members with concerns first: by their most urgent one, then by its severity. The sort is stable."""
    urgency_by_concern = {concern: index for index, concern in enumerate(Concern)}

    def get_sort_key(entry: MemberProgress) -> tuple[int, int]:
        for concern, set_numbers in entry.concerns.items():
            is_about_score = concern in (Concern.FALLING, Concern.LOW)
            return urgency_by_concern[concern], entry.recent_score.percentage if is_about_score else -len(set_numbers)
        return len(urgency_by_concern), 0

    return sorted(progress, key=get_sort_key)


def _list_set_numbers(results: Iterable[SetResult], attendance: Attendance) -> list[int]:
    return [result.set_number for result in results if result.attendance is attendance]
