"""The title and the roster in `POST /rooms`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.rooms.labels import describe_kept_members, parse_room_title
from wordarcade.rooms.models import Member, RosterEntry
from wordarcade.rooms.repository.roster import compare_roster
from wordarcade.rooms.service import HostedRoom
from wordarcade.words.importer.encoding import parse_encoding
lazy from wordarcade.rooms.roster_file import parse_roster


class RosterRequest(NamedTuple):
    title: str | None
    entries: Sequence[RosterEntry]  # empty if there is no roster
    warnings: Sequence[str]
    list_data: bytes  # the rest of the body

    @classmethod
    def from_request(cls, parameters: Mapping[str, str], data: bytes) -> Self:
        """The first `parameters["roster_bytes"]` bytes of `data` are the roster. Raise `ValidationError`."""
        title = parse_room_title(parameters["title"]) if "title" in parameters else None
        if (size_text := parameters.get("roster_bytes")) is None:
            return cls(title, [], [], data)
        if not (size_text.isdecimal() and len(size_text) < 10 and int(size_text) <= len(data)):
            raise ValidationError(gettext("The list did not arrive whole. Please try again."))
        roster_data, list_data = data[: int(size_text)], data[int(size_text) :]
        is_utf8 = roster_data.decode(errors="ignore").encode() == roster_data  # `encoding` is then for the words alone
        encoding = parse_encoding(parameters["encoding"]) if "encoding" in parameters and not is_utf8 else None
        entries, warnings = parse_roster(roster_data, encoding)
        texts = [gettext("in the roster, {warning}", warning=warning.text) for warning in warnings]
        return cls(title, entries, texts, list_data)

    def check_capacity(self, members: Sequence[Member]) -> None:
        """Raise `RoomFullError` if a room of `members` cannot take the roster."""
        compare_roster(members, self.entries)

    def apply_to_room(self, room: HostedRoom) -> list[str]:
        """Return the notes for the host."""
        if self.title is not None:
            room.roster.set_title(self.title)
        return (
            [*self.warnings, *describe_kept_members(room.roster.import_entries(self.entries))] if self.entries else []
        )
