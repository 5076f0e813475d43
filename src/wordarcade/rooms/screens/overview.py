"""The part of the host's screen for a projector: the invitation, and the standings or the class's progress."""

from copy import replace

from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.labels import format_member_names
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import format_member_count
from wordarcade.rooms.screens.lobby import build_countdown, build_countdown_blocks
from wordarcade.rooms.screens.pins import list_limited_members
from wordarcade.rooms.screens.standings import (
    RaceOutcome,
    build_class_progress_blocks,
    build_outcome_blocks,
    build_playing_values,
    build_podium,
    build_tie_blocks,
    get_outcome,
    tag_with_outcome,
)
from wordarcade.ui.blocks import Block, LabeledValue, Prompt, RoomOverview, Text
from wordarcade.ui.formatting import join_with_commas

MAX_LISTED_MEMBERS = 60
MAX_ABSENT_NAMES = 4


def add_overview(prompt: Prompt, snapshot: RoomSnapshot, link: str) -> Prompt:
    page = replace(
        prompt.page,
        blocks=_build_blocks(snapshot, link),
        status=_format_status(snapshot),
        live_values=build_playing_values(snapshot) or _build_absent_values(snapshot),
        countdown=build_countdown(snapshot.room),
    )
    prompt = replace(prompt, page=page)
    if page.notice.style in ("quiet", "good") and list_limited_members(snapshot):
        warning = Text(gettext("Too many wrong PINs were tried. Pupils says whose."), "accent")  # names nobody
        # The page and the line interface show the notice of an update only if its prompt is a new one.
        prompt = replace(prompt.with_notice(warning), prompt_id=f"{prompt.prompt_id}:pin_warning")
    return tag_with_outcome(prompt, get_outcome(snapshot))


def _build_blocks(snapshot: RoomSnapshot, link: str) -> list[Block]:
    room, members, outcome = snapshot.room, snapshot.present_members, get_outcome(snapshot)
    if room.phase is RacePhase.COUNTDOWN:
        return build_countdown_blocks()
    listed_members = members[:MAX_LISTED_MEMBERS]
    unlisted_count = len(members) - len(listed_members)
    if not room.shows_ranks:  # `join` receives the block itself, so it must not hold the scores
        names = [(member.name, 0, 0) for member in listed_members]
        return [*build_class_progress_blocks(snapshot), RoomOverview(room.code, link, names, 0, unlisted_count)]
    rows = [(member.name, member.finished_count, member.points) for member in listed_members]
    max_word_count = max(snapshot.word_count_by_member_id.values(), default=len(room.word_set.secrets))
    word_count = max_word_count if room.phase >= RacePhase.RUNNING else 0
    overview = RoomOverview(room.code, link, rows, word_count, unlisted_count)
    if outcome is RaceOutcome.PENDING:
        return [overview]
    podium = build_podium(snapshot, outcome)
    blocks = [*build_outcome_blocks(snapshot, outcome, podium), *build_tie_blocks(members), overview]
    return [podium, *blocks] if podium else blocks


def _format_status(snapshot: RoomSnapshot) -> str:
    member_count = len(snapshot.members)
    if snapshot.room.has_roster:
        present_count = len(snapshot.present_members)
        return ngettext(
            "{here} of {count} pupil here", "{here} of {count} pupils here", member_count, here=present_count
        )
    locked_label = gettext("no new joins") if snapshot.room.is_locked else ""
    return join_with_commas(format_member_count(member_count), locked_label)


def _build_absent_values(snapshot: RoomSnapshot) -> list[LabeledValue]:
    """Name the pupils who have yet to sign in, once some have."""
    if not 0 < len(snapshot.present_members) < len(snapshot.members):
        return []
    absent = [member for member in snapshot.members if not member.is_present(snapshot.room)]
    return [LabeledValue(gettext("Not here yet"), format_member_names(absent, MAX_ABSENT_NAMES), "plain")]
