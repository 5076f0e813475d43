"""A turn of a rally: a run of one word, which the other member has set."""

from copy import replace
from typing import Any

from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, pgettext
from wordarcade.modes.base import EndCondition, GameMode, RunResult
from wordarcade.modes.view import RunView, format_points_won
from wordarcade.modes.word_source import WordSource
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.modes.race import play_word_set
from wordarcade.rooms.modes.standings import format_points
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.scoring import score_round
from wordarcade.storage.records import RoundRecord
from wordarcade.ui.blocks import LabeledValue, Page, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences, join_with_commas


class RallyView[R: Round](RunView[R]):
    def __init__(self, source: WordSource[R], setter_name: str) -> None:
        super().__init__(source)
        self._setter_name = setter_name

    def build_opening_notice(self, run: Run[R]) -> Text:
        notice = super().build_opening_notice(run)
        origin = gettext("{name} set this word, and can see your guesses.", name=self._setter_name)
        return notice if run.version else replace(notice, text=join_sentences(origin, notice.text))

    def build_final_page(self, run: Run[R]) -> Page:
        return self.build_result_page(run, suffix=format_points_won(run.round))


class RallyMode[R: Round](GameMode[R]):
    end_condition = EndCondition.ANY_ROUND


def play_rally_turn(membership: Membership, setter_name: str) -> Flow[RunResult]:
    source = membership.create_source()
    recorder = membership.create_recorder(source.game.round_type, score_round)
    return play_word_set(RallyMode(source, recorder, RallyView(source, setter_name)), membership)


def decode_turn(record: RoundRecord) -> Run[Any]:
    return record.to_run(GAMES[record.run_key.board.game].round_type)


def find_current_turn(snapshot: RoomSnapshot) -> Run[Any] | None:
    """Return the run of the current word, or None until its guesser has opened it."""
    for record in snapshot.recent_turns[:1]:
        if record.run_key.discriminator == str(snapshot.room.set_number):
            return decode_turn(record)
    return None


def list_finished_turns(snapshot: RoomSnapshot) -> list[Run[Any]]:
    """Return the recent turns whose words both members may see, newest first."""
    return [run for run in map(decode_turn, snapshot.recent_turns) if run.round.is_over]


def build_rally_values(snapshot: RoomSnapshot, member_id: str) -> list[LabeledValue]:
    """Return the turn's number and the running score, with the member's own points first."""
    member, friend = snapshot.get_member(member_id), snapshot.get_opponent(member_id)
    if not (member and friend):
        return []
    run = find_current_turn(snapshot)
    turn_number = member.finished_count + friend.finished_count + (0 if run and run.round.is_over else 1)
    score = join_with_commas(format_points(member), format_points(friend))
    return [LabeledValue(pgettext("rally", "Turn"), str(turn_number)), LabeledValue(gettext("Score"), score)]
