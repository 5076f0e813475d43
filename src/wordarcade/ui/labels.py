"""Translated labels for the keys and counts in blocks, which all front ends share."""

from wordarcade.i18n import SOURCE_LOCALE, get_locale, gettext, gettext_noop, ngettext, pgettext
from wordarcade.ui.blocks import Attendance, Command, LetterMark, MatrixMark, Score, Trend
from wordarcade.ui.formatting import join_with_commas

TOO_MANY_WORDS = gettext_noop("They are listed once fewer are left.")
_MATRIX_LABELS = {
    MatrixMark.NOT_PLAYED: gettext_noop("not yet"),
    MatrixMark.NOT_ASSIGNED: gettext_noop("not given"),
    MatrixMark.RIGHT: gettext_noop("right"),
    MatrixMark.RIGHT_AFTER_MISSES: gettext_noop("right after misses"),
    MatrixMark.RIGHT_WITH_HINT: gettext_noop("right with the hint"),
    MatrixMark.LOST: gettext_noop("lost"),
    MatrixMark.LOST_WITH_HINT: gettext_noop("lost with the hint"),
}
_ATTENDANCE_LABELS = {
    Attendance.FINISHED: gettext_noop("finished"),
    Attendance.UNFINISHED: gettext_noop("unfinished"),
    Attendance.ABSENT: gettext_noop("absent"),
    Attendance.NOT_YET: gettext_noop("not yet"),
    Attendance.NOT_ASSIGNED: gettext_noop("not given"),
}
_TREND_LABELS = {
    Trend.RISING: gettext_noop("rising"),
    Trend.STEADY: gettext_noop("steady"),
    Trend.FALLING: gettext_noop("falling"),
}


def get_button_label(command: Command) -> str:
    """Return the text of a touch button. A command without a `button_label` gets its name."""
    return gettext(command.button_label) if command.button_label else command.name.removeprefix("/").capitalize()


def translate_command_name(command: Command) -> str:
    """Return the meaning of the English `command.name` in the current locale, or "" if it needs no translation."""
    return gettext(command.button_label) if command.button_label and get_locale() != SOURCE_LOCALE else ""


def describe_matrix_mark(mark: MatrixMark) -> str:
    return gettext(_MATRIX_LABELS[mark])


def describe_attendance(attendance: Attendance) -> str:
    return gettext(_ATTENDANCE_LABELS[attendance])


def describe_trend(trend: Trend) -> str:
    return gettext(_TREND_LABELS[trend]) if trend else ""


def describe_set_result(attendance: Attendance, score: Score) -> str:
    if attendance is Attendance.UNFINISHED:
        return gettext("{score} (unfinished)", score=format_score(score))
    return format_score(score) if attendance is Attendance.FINISHED else describe_attendance(attendance)


def format_score(score: Score) -> str:
    return format_progress(score.correct_count, score.finished_count)


def format_percentage(score: Score) -> str:
    """Return an empty string if no word is finished."""
    return gettext("{percentage}%", percentage=score.percentage) if score.finished_count else ""


def describe_total(score: Score, trend: Trend = Trend.UNKNOWN, absence_count: int = 0) -> str:
    """Return a phrase such as `48 of 60 right first time (80%), steady, 1 absence`."""
    total = gettext(
        "{score} right first time ({percentage})", score=format_score(score), percentage=format_percentage(score)
    )
    return join_with_commas(
        total if score.finished_count else gettext("nothing yet"),
        describe_trend(trend),
        ngettext("{count} absence", "{count} absences", absence_count) if absence_count else "",
    )


def describe_letter_mark(mark: LetterMark) -> str:
    match mark:
        case "out":
            return pgettext("letter mark", "out")
        case "in":
            return pgettext("letter mark", "in")
        case "in place":
            return pgettext("letter mark", "in place")
        case "":
            return ""


def format_matching_count(count: int) -> str:
    return ngettext("{count} matching", "{count} matching", count)


def format_in_place_count(count: int) -> str:
    return ngettext("{count} in place", "{count} in place", count)


def format_progress(done: int, total: int) -> str:
    return gettext("{done} of {total}", done=done, total=total)


def format_unlisted_count(count: int) -> str:
    return ngettext("And {count} more.", "And {count} more.", count)
