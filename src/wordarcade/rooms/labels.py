"""A room's title, a pupil's group, lists of names, and the sentences that report a roster's changes."""

from collections.abc import Sequence

from wordarcade.core.errors import ValidationError
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.models import Member, Room
from wordarcade.rooms.repository.roster import RosterChanges
from wordarcade.ui.formatting import join_with_commas

MAX_TITLE_LENGTH, MAX_GROUP_LENGTH = 40, 30
MAX_LISTED_NAMES = 6
MAX_LIVE_NAME_LENGTH = 11


def parse_room_title(text: str) -> str:
    return _parse_label(
        text, MAX_TITLE_LENGTH, gettext("A title has up to {limit} characters.", limit=MAX_TITLE_LENGTH)
    )


def parse_group(text: str) -> str:
    return _parse_label(
        text, MAX_GROUP_LENGTH, gettext("A group has up to {limit} characters.", limit=MAX_GROUP_LENGTH)
    )


def _parse_label(text: str, max_length: int, length_message: str) -> str:
    label = strip_control_characters(" ".join(text.split()))
    if len(label) > max_length:
        raise ValidationError(length_message)
    if label.startswith("/"):
        raise ValidationError(gettext("Only commands begin with a slash."))
    return label


def format_room_title(code: str) -> str:
    return gettext("Room {code}", code=code)


def get_room_name(room: Room) -> str:
    return room.title or format_room_title(room.code)


def abbreviate_name(name: str) -> str:
    """Fit `name` to a line of live values on a phone: by an initial for its second word, or else by truncation."""
    if len(name) <= MAX_LIVE_NAME_LENGTH:
        return name
    first, _, rest = name.partition(" ")
    candidates = (f"{first} {rest[0]}.", first) if rest else ()
    return next(
        (text for text in candidates if len(text) <= MAX_LIVE_NAME_LENGTH), f"{name[: MAX_LIVE_NAME_LENGTH - 1]}…"
    )


def format_name_list(names: Sequence[str], max_count: int = MAX_LISTED_NAMES) -> str:
    """List up to `max_count` of `names`, and count the others."""
    listed = join_with_commas(*names[:max_count])
    if (unlisted_count := len(names) - max_count) > 0:
        return ngettext("{names} and {count} more", "{names} and {count} more", unlisted_count, names=listed)
    return listed


def format_member_names(members: Sequence[Member], max_count: int = MAX_LISTED_NAMES) -> str:
    return format_name_list([member.name for member in members], max_count)


def describe_kept_members(changes: RosterChanges) -> list[str]:
    """Return a sentence about the members whose group changes, and one about those who are not in the list."""
    sentences = []
    if changes.regrouped:
        names = format_member_names(changes.regrouped)
        sentences.append(gettext("In a new group: {names}.", names=names))
    if changes.unlisted:
        names = format_member_names(changes.unlisted)
        sentences.append(gettext("Not in this list, but kept until you remove or merge them: {names}.", names=names))
    return sentences
