"""Immutable models of a room, its word sets and its members."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from itertools import batched
from typing import NamedTuple

from wordarcade.core.names import get_name_key
from wordarcade.rooms.clock import RaceClock, RacePhase
from wordarcade.rooms.word_set import WordSet as WordSet

MAX_MEMBERS = 1000
PIN_LENGTH, LONG_PIN_LENGTH = 6, 16
MAX_ROOM_WORDS = 1000
MAX_MEMBERS_PER_DEVICE = 40  # if the host allows shared devices


class RoomKind(StrEnum):
    """The values are stored."""

    GROUP = "group"  # a host gives word sets, and all members play the current one
    DUEL = "duel"  # two members set a secret each for every match of one word set
    RALLY = "rally"  # two members and no host. Each turn is a set of one word, which one gives and the other plays


class Room(NamedTuple):
    code: str
    kind: RoomKind
    set_number: int  # of the current word set, from 1
    word_set: WordSet
    is_locked: bool  # no new member may join
    version: int  # incremented by every change except a move
    allows_shared_devices: bool  # whether one device may have several members
    deletion_date: date  # in UTC, unless there is activity after the room's last change
    setter_id: str | None  # in a rally, the member who gave the current word
    clock: RaceClock | None  # if the current word set has a time limit
    title: str = ""
    has_roster: bool = False  # the host decides who is a member, and each signs in with a PIN
    shows_ranks: bool = True  # if False, nobody may be shown an order by score

    @property
    def phase(self) -> RacePhase:
        """Depends on the current time."""
        return self.clock.get_phase() if self.clock else RacePhase.RUNNING

    @property
    def is_duel(self) -> bool:
        return self.kind is RoomKind.DUEL

    @property
    def capacity(self) -> int:
        return MAX_MEMBERS if self.kind is RoomKind.GROUP else 2

    def is_set_open(self, set_number: int) -> bool:
        """Return whether members can still play the word set `set_number`."""
        return set_number == self.set_number and self.phase is not RacePhase.OVER


class ScoreDelta(NamedTuple):
    """What a move adds to a member's score."""

    finished_count: int = 0  # words
    points: int = 0
    wrong_guess_count: int = 0


class Member(NamedTuple):
    """A player in a room, with their score in the current word set or, in a rally, in all turns."""

    id: str
    name: str
    device: str  # empty for a pupil who is signed in nowhere, and for a rally's free seat
    joined_version: int  # the room's version when the member joined
    group: str = ""  # selects the words of a list that has groups
    first_set: int = 1  # earlier word sets are not the member's absences
    confirmed_set: int = 0  # the latest word set for which the player on `device` has said that they are this member
    pin_limited_at: str = ""  # the UTC timestamp of a recent attempt at their PIN that a rate limit rejected
    declined_match: int = 0  # in a duel, the number of the latest rematch that they have declined
    finished_count: int = 0
    points: int = 0
    wrong_guess_count: int = 0
    last_scored_at: str = ""  # the UTC timestamp of the latest points
    move_count: int = 0

    def is_present(self, room: Room) -> bool:
        """Return whether the member has come to the current word set of `room`."""
        return self.confirmed_set >= room.set_number or self.move_count > 0


class Pupil(NamedTuple):
    """A member of a room with a roster, as only a host may see them."""

    id: str
    name: str
    group: str
    pin: str
    long_pin: str  # too long to guess, so it needs no rate limit and works while `pin` is rejected

    def format_long_pin(self) -> str:
        """Return groups of four digits, which are easier to copy, and which a spreadsheet does not round."""
        return " ".join(map("".join, batched(self.long_pin, 4, strict=True)))


class RosterEntry(NamedTuple):
    name: str
    group: str | None = None  # None if the roster has no groups, so that a pupil keeps theirs


class ClassProgress(NamedTuple):
    """Totals of the members who have come to the current word set."""

    finished_count: int = 0  # words
    word_count: int = 0


def rank_members(members: Iterable[Member]) -> list[Member]:
    """Sort by most points, fewest wrong guesses, most finished words, earliest points, most moves and earliest join.

    The time of a lost word is ignored, so that giving up quickly gains nothing.
    """

    def get_sort_key(member: Member) -> tuple[int, int, int, str, int, int]:
        score = -member.points, member.wrong_guess_count, -member.finished_count
        move_count = member.move_count if member.finished_count else 0  # so that first guesses reorder nobody
        return *score, member.last_scored_at, -move_count, member.joined_version

    return sorted(members, key=get_sort_key)


def sort_by_name(members: Iterable[Member]) -> list[Member]:
    return sorted(members, key=lambda member: get_name_key(member.name))


def group_by_shared_device(members: Iterable[Member]) -> list[list[Member]]:
    """Return the members of each device that has more than one."""
    members_by_device = defaultdict(list)
    for member in members:
        members_by_device[member.device].append(member)
    return [group for device, group in members_by_device.items() if device and len(group) > 1]
