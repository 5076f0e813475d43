"""Errors of room operations, shared by the screens and the HTTP routes.

The repository and the service raise them with values only. Their text is here, and is translated by `str(error)`.
"""

from dataclasses import dataclass

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext, ngettext


class RoomError(ValidationError):
    """A room operation was rejected and changed nothing."""


class RoomDeletedError(RoomError):
    def __str__(self) -> str:
        return gettext("That room has been deleted.")


@dataclass(eq=False)
class RoomNotFoundError(RoomError):
    code: str  # empty if the input could not be parsed as a code

    def __str__(self) -> str:
        if not self.code:
            return gettext("That is no room's link.")
        return gettext("There is no room {code}. Check the code with its host.", code=self.code)


class DuelWordSetError(RoomError):
    """A word set was sent to a duel, whose members choose the secrets."""

    def __str__(self) -> str:
        return gettext("That room is a duel, and takes no list.")


class RaceOverError(RoomError):
    """A move reached the database after the end of a timed race."""

    def __str__(self) -> str:
        return gettext("The time was up, so that answer did not count.")


class WordInPlayError(RoomError):
    """The setter of a rally's word tried to replace it after the guesser's first move."""

    def __str__(self) -> str:
        return gettext("Your friend has already begun, so the word stays.")


# Rate limits


class CodeAttemptLimitError(RoomError):
    def __str__(self) -> str:
        return gettext("Too many wrong codes were tried from here. Check the code, and try again in a minute.")


class RoomQuotaError(RoomError):
    def __str__(self) -> str:
        return gettext(
            "This device or its network has opened all the rooms that it may for today. The open ones go on working."
        )


class WordSetQuotaError(RoomError):
    def __str__(self) -> str:
        return gettext("This device or its network has given all the new words that it may for today.")


# Membership


class RoomLockedError(RoomError):
    def __str__(self) -> str:
        return gettext("The host has closed this room to new players.")


@dataclass(eq=False)
class RoomFullError(RoomError):
    capacity: int

    def __str__(self) -> str:
        return ngettext(
            "This room is full: it has seats for {count:,} player.",
            "This room is full: it has seats for {count:,} players.",
            self.capacity,
        )


class NameTakenError(RoomError):
    """A player tried to join with the name of another device's member."""

    def __str__(self) -> str:
        return gettext("That name is taken here. Choose another or, if it is yours, ask the host for a PIN.")


class RenameConflictError(RoomError):
    """A host tried to give a member the name of another."""

    def __str__(self) -> str:
        return gettext("That name is taken here.")


@dataclass(eq=False)
class DeviceInUseError(RoomError):
    """The device already has a member, and the room does not allow shared devices."""

    member_name: str

    def __str__(self) -> str:
        return gettext(
            "This device plays as {name}. To share it, ask the host for PINs, or to allow shared devices.",
            name=self.member_name,
        )


@dataclass(eq=False)
class DeviceFullError(RoomError):
    max_members: int

    def __str__(self) -> str:
        return ngettext(
            "One device may have up to {count} player.", "One device may have up to {count} players.", self.max_members
        )


@dataclass(eq=False)
class MemberDeletedError(RoomError):
    """A write was attempted for a member whose row has been deleted."""

    code: str

    def __str__(self) -> str:
        return gettext("The host has taken you out of the room {code}, or deleted it.", code=self.code)


@dataclass(eq=False)
class MembershipEndedError(RoomError):
    """The member was removed from the room, or merged with one on another device."""

    code: str
    member_name: str

    def __str__(self) -> str:
        return gettext(
            "The host has taken {name} out of the room {code}, or merged that name with another.",
            name=self.member_name,
            code=self.code,
        )


class RallySeatMovedError(RoomError):
    """The other member of a rally has unlinked this one."""

    def __str__(self) -> str:
        return gettext("Your friend has freed your seat for a new device. Open the rally's link to take it again.")


# Rosters


class RosterRequiredError(RoomError):
    """A player tried to join by name alone a room that has been given a roster."""

    def __str__(self) -> str:
        return gettext("This room now has a roster, and each pupil needs their PIN.")


class WrongPinError(RoomError):
    def __str__(self) -> str:
        return gettext("That PIN is not right. Look at your slip, and try again.")


class PinAttemptLimitError(RoomError):
    def __str__(self) -> str:
        return gettext("Too many wrong PINs were tried. Type the long PIN on your slip instead.")


class MemberNotFoundError(RoomError):
    """A host chose a member whom another host has since removed."""

    def __str__(self) -> str:
        return gettext("That name is no longer in the room.")


# Host authorization


class InvalidHostKeyError(RoomError):
    """A host link had a key that is not valid for the room."""

    def __str__(self) -> str:
        return gettext("That host link is not right, or it has been revoked, or its room has been deleted.")


class NotAHostError(RoomError):
    """A request for results had neither a valid key nor a host's device."""

    def __str__(self) -> str:
        return gettext(
            "That is for the room's host. If that is you, open your host link. "
            "If you did, the link has been revoked, or the room deleted."
        )


@dataclass(eq=False)
class HostSignedOutError(RoomError):
    code: str

    def __str__(self) -> str:
        return gettext("This device is no longer a host of the room {code}.", code=self.code)


class LastHostError(RoomError):
    """Signing out would leave the room with no host device and no host key."""

    def __str__(self) -> str:
        return gettext("This is the room's only host. Choose Host link first, and keep the link.")
