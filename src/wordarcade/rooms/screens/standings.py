"""The state of a race, for members and hosts: who is still playing, the podium, and what broke a tie.

A room that shows no ranks has the class's progress instead.
"""

from collections.abc import Sequence
from copy import replace
from enum import Enum, auto

from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.labels import format_member_names
from wordarcade.rooms.models import Member, RoomKind
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.ui.blocks import BLANK_LINE, Block, LabeledValue, Podium, Progress, Prompt, Row, Table, Text
from wordarcade.ui.boards import build_leaderboard_table
from wordarcade.ui.formatting import join_sentences

PODIUM_SIZE = 3
MAX_STANDINGS_ROWS, MAX_ROWS_WITH_PODIUM = 8, 5  # and the member's own row, if it is lower
MAX_PLAYING_NAMES = 3


class RaceOutcome(Enum):
    PENDING = auto()
    PROVISIONAL = auto()  # all members have finished, but another may join
    FINAL = auto()


def get_outcome(snapshot: RoomSnapshot) -> RaceOutcome:
    room = snapshot.room
    if room.phase is RacePhase.OVER:
        return RaceOutcome.FINAL
    if room.kind is not RoomKind.GROUP or not snapshot.present_members or snapshot.playing_members:
        return RaceOutcome.PENDING
    is_complete = len(snapshot.present_members) == len(snapshot.members) if room.has_roster else room.is_locked
    return RaceOutcome.FINAL if is_complete else RaceOutcome.PROVISIONAL


def tag_with_outcome(prompt: Prompt, outcome: RaceOutcome) -> Prompt:
    """Give a decided race a prompt of its own, which screen readers and the line interface announce."""
    return prompt if outcome is RaceOutcome.PENDING else replace(prompt, prompt_id=f"{prompt.prompt_id}:{outcome.name}")


def build_playing_values(snapshot: RoomSnapshot) -> list[LabeledValue]:
    """Return the members who have not finished, while a race with ranks runs."""
    members = snapshot.playing_members
    if not members or snapshot.room.phase is not RacePhase.RUNNING or not snapshot.room.shows_ranks:
        return []
    return [LabeledValue(gettext("Still playing"), format_member_names(members, MAX_PLAYING_NAMES), "plain")]


def build_podium(snapshot: RoomSnapshot, outcome: RaceOutcome) -> Podium | None:
    """Return None while the race is pending, if nobody has scored, or if its only member may still get a rival."""
    if outcome is RaceOutcome.PENDING or (len(snapshot.present_members) == 1 and not snapshot.room.clock):
        return None
    places = [
        (rank, member.name, ngettext("{count} point", "{count} points", member.points))
        for rank, member in enumerate(snapshot.members[:PODIUM_SIZE], 1)
        if member.points
    ]
    return Podium(places) if places else None


def build_outcome_blocks(snapshot: RoomSnapshot, outcome: RaceOutcome, podium: Podium | None) -> list[Block]:
    """Return the winner, and whether the result is final."""
    if outcome is RaceOutcome.PENDING:
        return []
    if snapshot.room.phase is RacePhase.OVER:
        finality = gettext("Time is up: the result is final.")
    elif outcome is RaceOutcome.FINAL:
        finality = gettext("Everyone has finished: the result is final.")
    else:
        finality = gettext("Everyone has finished: the result is final, unless someone else joins.")
    winner = gettext("{name} wins!", name=snapshot.members[0].name) if podium else ""
    return [Text(join_sentences(winner, finality), "accent", centered=True)]


def build_tie_blocks(members: Sequence[Member], own_rank: int = 0) -> list[Block]:
    """Explain each tie for a rank on the podium, and the one that put a member at `own_rank`."""
    lower_ranks = {rank for rank in (*range(2, PODIUM_SIZE + 2), own_rank) if 2 <= rank <= len(members)}
    pairs = [(members[rank - 2], members[rank - 1]) for rank in sorted(lower_ranks)]
    return [
        Text(_describe_tie_break(higher, lower), "quiet", centered=True)
        for higher, lower in pairs
        if higher.points == lower.points > 0
    ]


def _describe_tie_break(higher: Member, lower: Member) -> str:
    """Name the first criterion of `rank_members` that separates two members with equal points."""
    names = {"higher": higher.name, "lower": lower.name}
    if higher.wrong_guess_count != lower.wrong_guess_count:
        return gettext(
            "Tie: {higher} had fewer wrong guesses than {lower}, {fewer} to {more}.",
            fewer=higher.wrong_guess_count,
            more=lower.wrong_guess_count,
            **names,
        )
    if higher.finished_count != lower.finished_count:
        return gettext("Tie: {higher} finished more words than {lower}.", **names)
    return gettext("Tie: {higher} got those points before {lower}.", **names)


def build_class_progress_blocks(snapshot: RoomSnapshot) -> list[Block]:
    """Return the words that the class has finished together, which reveal nothing about any one pupil."""
    blocks: list[Block] = []
    if snapshot.class_progress.word_count and snapshot.room.phase >= RacePhase.RUNNING:
        blocks.append(Progress(gettext("Our class"), *snapshot.class_progress))
    if snapshot.room.phase is RacePhase.OVER:
        blocks.append(Text(gettext("Time is up. Well done, everyone!"), "accent", centered=True))
    elif get_outcome(snapshot) is not RaceOutcome.PENDING:
        blocks.append(Text(gettext("Everyone here has finished. Well done!"), "accent", centered=True))
    return blocks


def add_standings(prompt: Prompt, snapshot: RoomSnapshot, member_id: str) -> Prompt:
    """Append the state of the race to a member's final page. A page without blocks gets the member's score first."""
    member, outcome = snapshot.get_member(member_id), get_outcome(snapshot)
    own_blocks = prompt.page.blocks or _build_score_blocks(snapshot, member)
    if snapshot.room.shows_ranks:
        room_blocks = _build_ranked_blocks(snapshot, member_id)
    else:
        room_blocks = [BLANK_LINE, *build_class_progress_blocks(snapshot)]
    page = replace(prompt.page, blocks=[*own_blocks, *room_blocks, BLANK_LINE])
    return tag_with_outcome(replace(prompt, page=page), outcome)


def _build_ranked_blocks(snapshot: RoomSnapshot, member_id: str) -> list[Block]:
    member, outcome = snapshot.get_member(member_id), get_outcome(snapshot)
    podium = build_podium(snapshot, outcome)
    table = _build_table(snapshot, member, MAX_ROWS_WITH_PODIUM if podium else MAX_STANDINGS_ROWS)
    return [
        *build_outcome_blocks(snapshot, outcome, podium),
        *(
            Text(gettext("Still playing: {names}.", names=value.value), "accent", centered=True)
            for value in build_playing_values(snapshot)
        ),
        BLANK_LINE,
        Row([[podium], [table]] if podium else [[table]]),
        *build_tie_blocks(snapshot.members, snapshot.rank_by_member_id.get(member_id, 0)),
    ]


def _build_score_blocks(snapshot: RoomSnapshot, member: Member | None) -> list[Block]:
    if not member or not member.move_count:
        return []
    text = ngettext(
        "You finished {done} of {total} words, for {count} point.",
        "You finished {done} of {total} words, for {count} points.",
        member.points,
        done=member.finished_count,
        total=snapshot.word_count_by_member_id[member.id],
    )
    return [Text(text, "strong", centered=True)]


def _build_table(snapshot: RoomSnapshot, member: Member | None, row_count: int) -> Table:
    rows = [(rank, other.name, other.points) for rank, other in enumerate(snapshot.present_members[:row_count], 1)]
    own_row = (snapshot.rank_by_member_id[member.id], member.name, member.points) if member else None
    if own_row and own_row not in rows:
        rows.append(own_row)
    return build_leaderboard_table(gettext("Standings"), rows, own_row)
