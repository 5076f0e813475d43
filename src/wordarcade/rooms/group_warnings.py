"""Warnings about a list whose groups do not fit a room's roster."""

from collections.abc import Sequence

from wordarcade.core.groups import deduplicate_groups, get_group_key, is_for_group, split_groups
from wordarcade.core.rounds import WordEntry
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.labels import format_name_list
from wordarcade.rooms.models import Member, sort_by_name
from wordarcade.rooms.repository.snapshots import RoomSnapshot

MAX_LISTED_NAMES = 3


def list_pupils(snapshot: RoomSnapshot) -> Sequence[Member]:
    """Return the members of a room with a roster, and none for any other room."""
    return snapshot.members if snapshot.room.has_roster else ()


def list_groups(secrets: Sequence[WordEntry]) -> tuple[str, ...]:
    return deduplicate_groups(*(group for secret in secrets for group in secret.groups))


def list_group_warnings(secrets: Sequence[WordEntry], pupils: Sequence[Member]) -> list[str]:
    """Return sentences that name no word. `pupils` is empty for a room without a roster."""
    if not (groups := list_groups(secrets)):
        return []
    if not pupils:
        return [gettext("The list has groups. Until the room has a roster, everyone gets every word.")]
    warnings, roster_groups = [], {pupil.group for pupil in pupils}
    roster_keys = {get_group_key(name) for group in roster_groups for name in split_groups(group)}
    if unknown := [group for group in groups if get_group_key(group) not in roster_keys]:
        warnings.append(
            ngettext(
                "No pupil is in the group {names}.",
                "No pupil is in the groups {names}.",
                len(unknown),
                names=format_name_list(unknown, MAX_LISTED_NAMES),
            )
        )
    empty_groups = {group for group in roster_groups if not any(is_for_group(secret, group) for secret in secrets)}
    if names := [pupil.name for pupil in sort_by_name(pupils) if pupil.group in empty_groups]:
        warnings.append(
            ngettext(
                "{names} has no words.",
                "{names} have no words.",
                len(names),
                names=format_name_list(names, MAX_LISTED_NAMES),
            )
        )
    return warnings
