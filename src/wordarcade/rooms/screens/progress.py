"""The host's progress screens: every member against every word set, and one member's page."""

from copy import replace
from enum import Enum, auto
from math import ceil

from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.models import Member
from wordarcade.rooms.progress import MemberProgress, sort_by_need
from wordarcade.rooms.progress_pages import build_progress_table, load_member_report
from wordarcade.rooms.reports import RoomHistory
from wordarcade.rooms.results_matrix import MEMBERS_PER_PAGE
from wordarcade.rooms.screens.common import get_private_status, show_private_page
from wordarcade.rooms.screens.print_links import build_csv_link, build_links_block, build_print_block, build_print_link
from wordarcade.rooms.screens.results import format_page_number, prompt_for_option_or_member
from wordarcade.rooms.service import HostedRoom
from wordarcade.ui.blocks import BLANK_LINE, Block, Heading, Page, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option

SETS_PER_PAGE = 14  # a term of weekly sets
RECENT_SET_COUNT = 8  # that a member's page lists before their words
MAX_MISSED_WORDS = 100


class ProgressAction(Enum):
    BACK = auto()
    NEXT_PAGE = auto()
    EARLIER_SETS = auto()
    LATEST_SETS = auto()


def show_progress(context: RoomContext, room: HostedRoom) -> Flow[None]:
    """Run the progress menu, starting at the latest sets and at those who need help most."""
    page_index = skipped_set_count = 0
    while True:
        history, progress = yield from _load_progress(room)
        page_count = max(1, ceil(len(progress) / MEMBERS_PER_PAGE))
        page_index %= page_count
        end = max(len(history.word_sets) - skipped_set_count, 1)
        set_slice = slice(max(0, end - SETS_PER_PAGE), end)
        options = [Option(ProgressAction.BACK, gettext("Back"))]
        if page_count > 1:
            options.append(Option(ProgressAction.NEXT_PAGE, gettext("Next page")))
        if set_slice.start:
            options.append(Option(ProgressAction.EARLIER_SETS, gettext("Earlier sets")))
        if skipped_set_count:
            options.append(Option(ProgressAction.LATEST_SETS, gettext("Latest sets")))
        member_slice = slice(page_index * MEMBERS_PER_PAGE, (page_index + 1) * MEMBERS_PER_PAGE)
        blocks: list[Block] = [Text(gettext("Nobody has joined yet."), centered=True)]
        if progress:
            blocks = [
                _build_links(context, room.code),
                build_progress_table(history, progress, member_slice, set_slice),
            ]
        notice = _build_notice(context, progress, format_page_number(page_index, page_count))
        page = Page(gettext("Progress"), blocks, get_private_status(), notice)
        match (yield from prompt_for_option_or_member(page, options, history.members, prompt_id="progress.menu")):
            case Member() as member:
                yield from allow_back(show_member_progress(context, room, member))
            case ProgressAction.BACK:
                return
            case ProgressAction.NEXT_PAGE:
                page_index += 1
            case ProgressAction.EARLIER_SETS:
                skipped_set_count += SETS_PER_PAGE
            case ProgressAction.LATEST_SETS:
                skipped_set_count = 0


def _load_progress(room: HostedRoom) -> Flow[tuple[RoomHistory, list[MemberProgress]]]:
    yield BLOCKING_STEP
    history, progress = room.reports.load_history(), []
    for members in history.batch_members():
        progress += room.reports.load_progress(history, members)
        yield BLOCKING_STEP
    return history, sort_by_need(progress)


def _build_links(context: RoomContext, code: str) -> Block:
    links = [
        build_print_link(context, code, "overview", gettext("Print this")),
        build_print_link(context, code, "reports", gettext("Print reports")),
        build_csv_link(context, code, "summary", gettext("Summary as CSV")),
    ]
    return build_links_block(context, links, gettext("As CSV: word-arcade results HOSTLINK --summary"))


def _build_notice(context: RoomContext, progress: list[MemberProgress], page_number: str) -> Text:
    if not progress:
        return BLANK_LINE
    count = sum(bool(entry.concerns) for entry in progress)
    summary = ngettext("{count} may need help, at the top.", "{count} may need help, at the top.", count)
    usage = gettext("Tap or type a name for more.") if context.is_browser else gettext("Type a name for more.")
    return Text(join_sentences(summary if count else "", page_number, usage), "quiet")


def show_member_progress(context: RoomContext, room: HostedRoom, member: Member) -> Flow[None]:
    yield BLOCKING_STEP
    report = load_member_report(room, room.reports.load_history(), member)
    link = build_print_block(context, room.code, "reports", gettext("Print this"), pupil=member.id)
    earlier_rows, recent_rows = report.sets.rows[:-RECENT_SET_COUNT], report.sets.rows[-RECENT_SET_COUNT:]
    blocks = [link, *report.summary, BLANK_LINE, replace(report.sets, rows=recent_rows), BLANK_LINE]
    blocks += report.build_word_blocks(MAX_MISSED_WORDS)
    if earlier_rows:
        blocks += BLANK_LINE, Heading(gettext("Earlier sets")), replace(report.sets, rows=earlier_rows)
    page = Page(gettext("Progress of {name}", name=member.name), blocks)
    yield from show_private_page(page, prompt_id=f"progress.member:{member.id}")
