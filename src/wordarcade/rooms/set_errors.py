"""Errors of playing and editing a room's word sets."""

from dataclasses import dataclass

from wordarcade.i18n import gettext
from wordarcade.rooms.errors import RoomError
from wordarcade.rooms.models import MAX_ROOM_WORDS


class WordSetDeletedError(RoomError):
    def __str__(self) -> str:
        return gettext("That set has been deleted.")


class WordSetChangedError(RoomError):
    """The set has been edited or deleted since the caller read it."""

    def __str__(self) -> str:
        return gettext("The words have just been changed in another window. Please look again.")


class NoWordsError(RoomError):
    """Every word of the set is for other groups than the member's."""

    def __str__(self) -> str:
        return gettext("This set has no words for you yet. Please tell your teacher.")


class CurrentSetError(RoomError):
    def __str__(self) -> str:
        return gettext("That is the current set. Give the room new words before you delete it.")


class ClosedSetError(RoomError):
    """An edit would add a word that nobody can play."""

    def __str__(self) -> str:
        return gettext("Nobody can play this set any more, so a misspelt word can only be dropped.")


@dataclass(eq=False)
class DuplicateWordError(RoomError):
    word: str

    def __str__(self) -> str:
        return gettext("The list already has {word}.", word=self.word)


class LastWordError(RoomError):
    def __str__(self) -> str:
        return gettext("That is the only word. Change it, or add another first.")


class TooManyWordsError(RoomError):
    def __str__(self) -> str:
        return gettext("A room has 1 to {limit:,} words.", limit=MAX_ROOM_WORDS)
