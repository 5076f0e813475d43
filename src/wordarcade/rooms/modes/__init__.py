"""The modes of a room. The room's word set selects one, so none is registered in `MODES`."""

from wordarcade.games import GAMES
from wordarcade.modes.base import RunResult
from wordarcade.modes.practice import PracticeMode
from wordarcade.rooms.models import RoomKind
from wordarcade.rooms.modes.duel import RoomDuelMode, build_duel_values
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.modes.practice import play_room_practice
from wordarcade.rooms.modes.race import play_race
from wordarcade.rooms.modes.rally import build_rally_values
from wordarcade.rooms.modes.standings import build_standings_values
from wordarcade.rooms.repository.set_runs import resolve_group
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.set_errors import NoWordsError
from wordarcade.ui.blocks import LabeledValue
from wordarcade.ui.flow import Flow


def play_in_room(membership: Membership) -> Flow[RunResult]:
    """Play the member's saved run for the word set of a group room or a duel, or a new one.

    In a group room, raise `NoWordsError`, or at any step `WordSetChangedError`.
    """
    session, _, room, member_id = membership
    if room.is_duel:
        return RoomDuelMode(membership).start()
    group = resolve_group(session.store.database, room, member_id) if room.word_set.has_groups else ""
    if not (secrets := room.word_set.select_secrets(group)):
        raise NoWordsError
    play = play_room_practice if PracticeMode.supports_game(GAMES[room.word_set.game]) else play_race
    return play(membership, group, secrets)


def build_live_values(snapshot: RoomSnapshot, member_id: str) -> list[LabeledValue]:
    """Return the `Page.live_values` of a member."""
    match snapshot.room.kind:
        case RoomKind.GROUP:
            return build_standings_values(snapshot, member_id)
        case RoomKind.DUEL:
            return build_duel_values(snapshot, member_id)
        case RoomKind.RALLY:
            return build_rally_values(snapshot, member_id)
