"""The line of standings above a member's page."""

from wordarcade.i18n import pgettext
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.labels import abbreviate_name
from wordarcade.rooms.models import Member
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.ui.blocks import LabeledValue
from wordarcade.ui.formatting import join_with_commas

LEADER_COUNT = 3


def build_rank_value(rank: int, member_count: int) -> LabeledValue:
    return LabeledValue(pgettext("rank", "Place"), pgettext("rank", "{rank} of {total}", rank=rank, total=member_count))


def format_points(member: Member) -> str:
    return f"{abbreviate_name(member.name)} {member.points}"


def build_standings_values(snapshot: RoomSnapshot, member_id: str) -> list[LabeledValue]:
    """Return the member's rank and the leaders. A member who joined a large room after `snapshot` ranks last."""
    if snapshot.room.phase < RacePhase.RUNNING or not snapshot.room.shows_ranks:
        return []
    rank = snapshot.rank_by_member_id.get(member_id, len(snapshot.members) + 1)
    values = [build_rank_value(rank, max(rank, len(snapshot.present_members)))]
    if leaders := [format_points(member) for member in snapshot.members[:LEADER_COUNT] if member.points]:
        values.append(LabeledValue(pgettext("leaders", "Top"), join_with_commas(*leaders), "plain"))
    return values
