"""What a host can print: the pupils' slips, a word set, the progress table and the members' reports."""

from collections.abc import Iterator, Mapping, Sequence
from copy import replace
from itertools import accumulate, batched
from math import ceil

from wordarcade.core.groups import ALL_GROUPS, deduplicate_groups
from wordarcade.core.rounds import WordEntry
from wordarcade.i18n import gettext
from wordarcade.rooms.labels import get_room_name
from wordarcade.rooms.links import get_url_warning
from wordarcade.rooms.models import Member, Room, WordSet
from wordarcade.rooms.progress import MemberProgress, sort_by_need
from wordarcade.rooms.progress_pages import MemberReport, build_progress_table, load_member_report
from wordarcade.rooms.reports import RoomHistory
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_sets import format_set_title
from wordarcade.ui.blocks import Page, Row, Table
from wordarcade.ui.dates import format_date
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.printouts import Printout, Slip, SlipSheet

# What fits both A4 and Letter, with print.css.
SLIPS_PER_SHEET, SETS_PER_SHEET = 10, 8
REPORT_LINE_COUNT, REPORT_LINE_LENGTH = 40, 80  # below the summary
MAX_SINGLE_TABLE_SETS = 14  # of a report. More are split into two tables, side by side
SPLIT_TITLE_LENGTH = 14  # that fits one line of such a table
MIN_REPORT_WORD_COUNT = 5


def build_printout(room: HostedRoom, name: str, query: Mapping[str, str], link: str) -> Printout | None:
    """Return the printout `name`, or None if the room lacks the `pupil` or `set` in `query`. `link` is the room's."""
    history = room.reports.load_history()
    members = [member for member in history.members if query.get("pupil", member.id) == member.id]
    match name:
        case "slips" if members and history.room.has_roster:
            return Printout(
                gettext("Slips"), _generate_slip_sheets(room, history.room, members, link), get_url_warning(link)
            )
        case "list":
            word_sets = {**history.word_sets, history.room.set_number: history.room.word_set}
            number_by_text = {str(number): number for number in word_sets}
            if number := number_by_text.get(query.get("set", str(history.room.set_number))):
                title = format_set_title(number, word_sets[number])
                return Printout(title, _generate_list_pages(history, title, word_sets[number]))
        case "overview":
            return Printout(gettext("Progress"), _generate_overview_pages(room, history))
        case "reports" if members:
            pages = (
                _build_report_page(history, member, load_member_report(room, history, member)) for member in members
            )
            return Printout(members[0].name if len(members) == 1 else gettext("Reports"), pages)
    return None


def _generate_slip_sheets(room: HostedRoom, state: Room, members: Sequence[Member], link: str) -> Iterator[SlipSheet]:
    member_ids = {member.id for member in members}
    slips = [
        Slip(pupil.name, pupil.pin, pupil.format_long_pin())
        for pupil in room.roster.list_pupils()
        if pupil.id in member_ids
    ]
    for batch in batched(slips, SLIPS_PER_SHEET, strict=False):
        yield SlipSheet(get_room_name(state), link, batch)


def _generate_list_pages(history: RoomHistory, title: str, word_set: WordSet) -> Iterator[Page]:
    """Yield a page for each group of the list, and one for the pupils who are in none of them."""
    groups: Sequence[str] = [ALL_GROUPS]
    if word_set.has_groups and history.room.has_roster:
        groups = deduplicate_groups(*(group for secret in word_set.secrets for group in secret.groups))
        common_count = word_set.count_words("")
        if common_count and common_count in map(word_set.count_words, {member.group for member in history.members}):
            groups = [*groups, ""]
    date = format_date(word_set.date) if word_set.date else ""
    for group in groups:
        status = join_with_commas(get_room_name(history.room), "" if group == ALL_GROUPS else group, date)
        yield Page(title, [_build_word_table(word_set.select_secrets(group))], status)


def _build_word_table(secrets: Sequence[WordEntry]) -> Table:
    column_count = 3 if any(secret.hint for secret in secrets) else 2
    rows = [(number, " / ".join(secret.forms), secret.hint)[:column_count] for number, secret in enumerate(secrets, 1)]
    return Table("", ("#", gettext("Word"), gettext("Hint"))[:column_count], rows, "")


def _generate_overview_pages(room: HostedRoom, history: RoomHistory) -> Iterator[Page | None]:
    progress: list[MemberProgress] = []
    for members in history.batch_members():
        progress += room.reports.load_progress(history, members)
        yield None
    progress = sort_by_need(progress)
    for start in range(0, len(history.word_sets) or 1, SETS_PER_SHEET):
        table = build_progress_table(history, progress, slice(None), slice(start, start + SETS_PER_SHEET))
        yield Page(gettext("Progress"), [table], get_room_name(history.room))


def _build_report_page(history: RoomHistory, member: Member, report: MemberReport) -> Page:
    """List as many missed words as fit the rest of one sheet."""
    rows, title_length = report.sets.rows, REPORT_LINE_LENGTH // 2
    tables = [report.sets]
    if len(rows) > MAX_SINGLE_TABLE_SETS:
        tables = [replace(report.sets, rows=half) for half in batched(rows, ceil(len(rows) / 2), strict=False)]
        title_length = SPLIT_TITLE_LENGTH
    table_line_count = max(sum(ceil(len(str(row[0])) / title_length) for row in table.rows) for table in tables)
    line_counts = accumulate(ceil(len(line.text) / REPORT_LINE_LENGTH) for line in report.missed_words)
    word_count = sum(table_line_count + line_count <= REPORT_LINE_COUNT for line_count in line_counts)
    word_blocks = report.build_word_blocks(max(MIN_REPORT_WORD_COUNT, word_count))
    blocks = [*report.summary, Row([[table] for table in tables]), *word_blocks]
    return Page(member.name, blocks, get_room_name(history.room))
