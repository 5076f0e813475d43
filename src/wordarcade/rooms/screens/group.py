"""A member's way through one word set of a group room: the lobby if it is timed, the words, and the standings."""

from copy import replace
from enum import Enum, auto
from functools import partial

from wordarcade.games import GAMES
from wordarcade.i18n import gettext
from wordarcade.modes.base import RunResult
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.errors import RaceOverError
from wordarcade.rooms.modes import play_in_room
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.screens.joining import NEW_MEMBER_ID
from wordarcade.rooms.screens.lobby import withhold_until_start
from wordarcade.rooms.screens.menu import RALLY_SCREEN
from wordarcade.rooms.screens.standings import add_standings
from wordarcade.rooms.set_errors import NoWordsError, WordSetChangedError
from wordarcade.ui.blocks import BLANK_LINE, Page, Text
from wordarcade.ui.flow import INTERRUPTED, Flow, subscribe_until, subscribe_while
from wordarcade.ui.prompts import NO_DEFAULT, Option, choose_option
from wordarcade.ui.resume_token import ResumeToken, TokenKind


class StandingsAction(Enum):
    START_RALLY = auto()
    MENU = auto()
    NEXT_PLAYER = auto()


def play_group_set(membership: Membership, *, is_host: bool) -> Flow[ResumeToken | INTERRUPTED | None]:
    """Return the next screen, or `INTERRUPTED` if the member's run was deleted or the set was edited."""
    _, context, room, _ = membership
    page, notice = Page(GAMES[room.word_set.game].title), BLANK_LINE
    try:
        result = yield from _play_timed_set(membership, is_host=is_host) if room.clock else play_in_room(membership)
        if result is not INTERRUPTED:
            if not result.run.round.is_over:
                return INTERRUPTED
            page = result.page
    except RaceOverError as error:
        context.service.load_snapshot(room.code, force_refresh=not _is_race_over(membership))
        notice = Text(str(error), "bad")
    except WordSetChangedError:
        context.service.load_snapshot(room.code, force_refresh=True)
        return INTERRUPTED
    except NoWordsError as error:
        notice = Text(str(error), "accent")
    return (yield from _show_standings(membership, page, notice))


def _play_timed_set(membership: Membership, *, is_host: bool) -> Flow[RunResult | INTERRUPTED]:
    """Return `INTERRUPTED` once the time is up.

    The run is created in the lobby, and its first prompt is withheld, so that the start needs no database.
    """
    if _is_race_over(membership):
        return INTERRUPTED
    flow = withhold_until_start(play_in_room(membership), membership, is_host=is_host)
    return (yield from subscribe_until(flow, membership.room.code, partial(_is_race_over, membership)))


def _is_race_over(membership: Membership) -> bool:
    snapshot = membership.context.service.get_cached_snapshot(membership.room.code)
    return snapshot is not None and snapshot.room.phase is RacePhase.OVER


def _show_standings(membership: Membership, page: Page, notice: Text) -> Flow[ResumeToken | INTERRUPTED | None]:
    _, context, room, member_id = membership
    options = [Option(StandingsAction.MENU, gettext("Menu"))]
    if room.has_roster:
        options.append(Option(StandingsAction.NEXT_PLAYER, gettext("Next player"), gettext("Hand this device on")))
    elif room.word_set.is_custom and len(room.word_set.secrets) == 1:
        detail = gettext("Start a rally of words")
        options.insert(0, Option(StandingsAction.START_RALLY, gettext("Send one back"), detail))
    if not notice.text:
        notice = Text(gettext("If the host gives new words, they will appear here."), "quiet")
    action = yield from subscribe_while(
        choose_option(replace(page, notice=notice), options, prompt_id="room.standings", default=NO_DEFAULT),
        room.code,
        partial(context.service.get_cached_snapshot, room.code),
        lambda prompt, snapshot: add_standings(prompt, snapshot, member_id),
    )
    if action is INTERRUPTED:
        return action
    if action is StandingsAction.NEXT_PLAYER:
        return ResumeToken(TokenKind.ROOM, room.code, NEW_MEMBER_ID)
    if action is StandingsAction.START_RALLY:
        return ResumeToken(TokenKind.PLAY_TOGETHER, room.code, RALLY_SCREEN)
    return None
