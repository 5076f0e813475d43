"""CSV export of a room's results, summary and roster. The columns and their values are public, and never translated."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import batched
from unicodedata import normalize

from wordarcade.core.groups import ALL_GROUPS
from wordarcade.rooms.models import group_by_shared_device
from wordarcade.rooms.progress import MemberProgress, SetResult
from wordarcade.rooms.reports import RoomHistory, RoomReports
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.repository.results import partition_runs
from wordarcade.rooms.repository.roster import Roster
from wordarcade.rooms.word_results import WordResult, build_run_results
from wordarcade.ui.blocks import Score

RESULTS_COLUMNS = (
    *("name", "word", "found", "guesses", "wrong", "hint", "points", "set", "game"),
    *("gave_up", "answer", "shared_device", "finished_at", "review"),
)
SUMMARY_COLUMNS = (
    *("name", "set", "title", "date", "words", "finished", "correct_first_try"),
    *("game", "group", "status", "review_words", "review_correct_first_try", "trend", "needs_help"),
)
ROSTER_COLUMNS = "name", "group", "pin", "long_pin"
MEMBERS_PER_QUERY, ROUNDS_PER_CHUNK = 40, 1000

type _Row = Iterable[str | int]


def generate_csv(repositories: RoomRepositories, code: str, name: str = "results") -> Iterator[str]:
    """Return the chunks of the file `name`: `results`, `summary` or `roster`."""
    if name == "roster":
        return _generate_roster(Roster(repositories.database, code))
    reports = RoomReports(repositories, code)
    return _generate_summary(reports) if name == "summary" else _generate_results(reports)


def _generate_results(reports: RoomReports) -> Iterator[str]:
    """Yield the header, and then a row for each finished word of every set. Each chunk takes one short query."""
    members = reports.load_history().members
    name_by_member_id = {member.id: member.name for member in members}
    sharing_ids = {member.id for group in group_by_shared_device(members) for member in group}
    yield _format_rows([RESULTS_COLUMNS])
    for batch in batched(members, MEMBERS_PER_QUERY, strict=False):
        for run_ids in partition_runs(reports.list_runs(None, batch), ROUNDS_PER_CHUNK):
            rows: list[_Row] = []
            for records in reports.load_finished_rounds(run_ids):
                member_id, run_key = records[0].guesser, records[0].run_key
                name, is_sharing = name_by_member_id[member_id], member_id in sharing_ids
                rows += (
                    _build_result_row(name, result, run_key.discriminator, run_key.board.game, is_sharing=is_sharing)
                    for result in build_run_results(records)
                )
            yield _format_rows(rows)


def _generate_summary(reports: RoomReports) -> Iterator[str]:
    """Yield the header, and then a row for each member and set, played or not."""
    history = reports.load_history()
    yield _format_rows([SUMMARY_COLUMNS])
    for members in history.batch_members():
        review_scores = reports.load_review_scores(members)
        yield _format_rows(
            _build_summary_row(
                history, progress, result, review_scores.get((progress.member.id, result.set_number), Score())
            )
            for progress in reports.load_progress(history, members)
            for result in progress.results
        )


def _generate_roster(roster: Roster) -> Iterator[str]:
    rows = [
        (_escape_formula(pupil.name), _escape_formula(pupil.group), pupil.pin, pupil.format_long_pin())
        for pupil in roster.list_pupils()
    ]
    yield _format_rows([ROSTER_COLUMNS, *rows])


def _format_rows(rows: Iterable[_Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _build_result_row(name: str, result: WordResult, set_number: str, game: str, *, is_sharing: bool) -> _Row:
    return (
        _escape_formula(name),
        _escape_formula(result.word),
        _format_boolean(result.found),
        result.guess_count,
        _escape_formula(" ".join(guess.replace(" ", "_") for guess in result.misses)),
        _format_boolean(result.hinted),
        result.points,
        set_number,
        game,
        _format_boolean(result.gave_up),
        _escape_formula(result.accepted_answer),
        _format_boolean(is_sharing),
        result.finished_at and f"{result.finished_at[:10]}T{result.finished_at[11:19]}Z",
        _format_boolean(result.is_review),
    )


def _build_summary_row(history: RoomHistory, progress: MemberProgress, result: SetResult, review_score: Score) -> _Row:
    word_set = history.word_sets[result.set_number]
    return (
        _escape_formula(progress.member.name),
        result.set_number,
        _escape_formula(word_set.title),
        word_set.date.isoformat() if word_set.date else "",
        result.word_count,
        result.score.finished_count,
        result.score.correct_count,
        word_set.game,
        "" if result.group == ALL_GROUPS else _escape_formula(result.group),
        result.attendance,
        review_score.finished_count,
        review_score.correct_count,
        progress.trend,
        " ".join(progress.concerns),
    )


def _format_boolean(value: bool) -> str:
    return "yes" if value else "no"


def _escape_formula(cell: str) -> str:
    """Prefix an apostrophe to a cell that a spreadsheet would evaluate as a formula."""
    return f"'{cell}" if normalize("NFKC", cell).startswith(("=", "+", "-", "@")) else cell
