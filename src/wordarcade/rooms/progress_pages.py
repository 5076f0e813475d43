"""The blocks that show progress, which the host's screens and the printouts share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordarcade.i18n import gettext, ngettext, pgettext
from wordarcade.rooms.models import Member, WordSet
from wordarcade.rooms.progress import Concern, MemberProgress
from wordarcade.rooms.reports import RoomHistory
from wordarcade.rooms.repository.progress import MissedWord
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_sets import format_set_title
from wordarcade.ui.blocks import (
    BLANK_LINE,
    Attendance,
    Block,
    Heading,
    ProgressColumn,
    ProgressRow,
    ProgressTable,
    Score,
    Table,
    Text,
)
from wordarcade.ui.dates import format_short_date
from wordarcade.ui.formatting import end_sentence, join_sentences, join_with_commas
from wordarcade.ui.labels import (
    describe_set_result,
    describe_total,
    format_percentage,
    format_score,
    format_unlisted_count,
)

MAX_MISSPELLINGS = 5  # of one word


class MemberReport(NamedTuple):
    """The parts of a member's page."""

    summary: Sequence[Block]
    sets: Table
    missed_words: Sequence[Text]  # most urgent first

    def build_word_blocks(self, limit: int) -> list[Block]:
        blocks: list[Block] = [Heading(gettext("Words to work on")), *self.missed_words[:limit]]
        if len(self.missed_words) > limit:
            blocks.append(Text(format_unlisted_count(len(self.missed_words) - limit), "quiet"))
        return blocks if self.missed_words else [*blocks, Text(gettext("Nothing to work on."), "good")]


def format_set_date(word_set: WordSet) -> str:
    return format_short_date(word_set.date) if word_set.date else ""


def build_progress_table(
    history: RoomHistory, progress: Sequence[MemberProgress], member_slice: slice, set_slice: slice
) -> ProgressTable:
    """Return a part of the table. Its totals cover all of `progress`."""
    columns = [
        ProgressColumn(
            number,
            format_set_title(number, word_set),
            format_set_date(word_set),
            Score.add_all(entry.results[index].score for entry in progress),
        )
        for index, (number, word_set) in list(enumerate(history.word_sets.items()))[set_slice]
    ]
    rows = [
        ProgressRow(
            entry.member.name,
            [(result.attendance, result.score) for result in entry.results[set_slice]],
            entry.score,
            entry.trend,
            entry.absence_count,
            _describe_concerns(entry, history.word_sets),
        )
        for entry in progress[member_slice]
    ]
    return ProgressTable(columns, rows, Score.add_all(entry.score for entry in progress))


def _describe_concerns(progress: MemberProgress, word_sets: Mapping[int, WordSet]) -> Text:
    if not progress.concerns:
        return BLANK_LINE
    earlier, recent = format_percentage(progress.earlier_score), format_percentage(progress.recent_score)

    def describe_concern(concern: Concern, set_numbers: Sequence[int]) -> str:
        count = len(set_numbers)
        titles = join_with_commas(*(format_set_title(number, word_sets[number]) for number in set_numbers))
        match concern:
            case Concern.FALLING:
                return ngettext(
                    "Falling: from {earlier} to {recent} in the last set.",
                    "Falling: from {earlier} to {recent} in the last {count} sets.",
                    count,
                    earlier=earlier,
                    recent=recent,
                )
            case Concern.LOW:
                return ngettext(
                    "Low: {recent} in the last set.", "Low: {recent} in the last {count} sets.", count, recent=recent
                )
            case Concern.ABSENT:
                return end_sentence(gettext("Absent for {titles}", titles=titles))
            case Concern.UNFINISHED:
                return end_sentence(gettext("Did not finish {titles}", titles=titles))
            case Concern.NOT_STARTED:
                return end_sentence(gettext("Has not started {titles}", titles=titles))

    is_urgent = Concern.FALLING in progress.concerns or Concern.LOW in progress.concerns
    sentences = (describe_concern(*item) for item in progress.concerns.items())
    return Text(join_sentences(*sentences), "bad" if is_urgent else "magic")


def load_member_report(room: HostedRoom, history: RoomHistory, member: Member) -> MemberReport:
    [progress] = room.reports.load_progress(history, [member])
    review_scores = {number: score for (_, number), score in room.reports.load_review_scores([member]).items()}
    total = describe_total(progress.score, progress.trend, progress.absence_count)
    summary = [Text(gettext("In all: {total}.", total=total), "strong")]
    if progress.concerns:
        summary.append(_describe_concerns(progress, history.word_sets))
    if review_scores:
        review_total = describe_total(Score.add_all(review_scores.values()))
        summary.append(Text(gettext("Review of missed words: {total}.", total=review_total)))
    due_words = set(room.sets.list_due_words(member.id))
    missed_words = sorted(room.reports.list_missed_words(member), key=lambda missed: missed.word not in due_words)
    lines = [_describe_missed_word(missed, is_due=missed.word in due_words) for missed in missed_words]
    return MemberReport(summary, _build_sets_table(history, progress, review_scores), lines)


def _build_sets_table(history: RoomHistory, progress: MemberProgress, review_scores: Mapping[int, Score]) -> Table:
    rows = [
        [
            format_set_title(result.set_number, history.word_sets[result.set_number]),
            format_set_date(history.word_sets[result.set_number]),
            describe_set_result(result.attendance, result.score),
            format_score(review_scores[result.set_number]) if result.set_number in review_scores else "–",
        ]
        for result in progress.results
        if result.attendance is not Attendance.NOT_ASSIGNED
    ]
    columns = [pgettext("of words", "Set"), gettext("Date"), gettext("Score"), get_review_label()]
    if review_scores:
        template = gettext(
            "{title}, {date}: {score}. Review: {review}", title="{0}", date="{1}", score="{2}", review="{3}"
        )
        return Table("", columns, rows, template)
    return Table("", columns[:-1], [row[:-1] for row in rows], "{0}, {1}: {2}", empty_text=gettext("No sets yet."))


def get_review_label() -> str:
    """Return the heading of a column of scores of returning words."""
    return pgettext("narrow column: words that returned", "Review")


def _describe_missed_word(missed: MissedWord, *, is_due: bool) -> Text:
    misspellings = [
        f"{text} ×{count}" if count > 1 else text
        for text, count in Counter(filter(None, missed.lost_rounds)).most_common(MAX_MISSPELLINGS)
    ]
    text = join_sentences(
        ngettext("{word}: missed once.", "{word}: missed {count} times.", len(missed.lost_rounds), word=missed.word),
        end_sentence(gettext("Typed: {attempt}", attempt=join_with_commas(*misspellings))) if misspellings else "",
        "" if is_due else gettext("Since learned."),
    )
    return Text(text, "plain" if is_due else "quiet")
