"""A race: every word of the room's set, one after another. A lost word does not end the run."""

from collections.abc import Sequence
from copy import replace

from wordarcade.core.rounds import Round, WordEntry
from wordarcade.core.runs import Run
from wordarcade.i18n import gettext, ngettext
from wordarcade.modes.base import GameMode, RunResult, RunUpdate
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.view import RunView, format_points_won
from wordarcade.rooms.modes.membership import GroupRecorder, Membership, RoomWordSource, create_word_source
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.prompts import pause


class RaceView[R: Round](RunView[R]):
    def __init__(self, source: RoomWordSource[R]) -> None:
        super().__init__(source)
        self._word_count = len(source.secrets)

    def build_page(
        self, run: Run[R], notice: Text = BLANK_LINE, page_turn_count: int = 0, side_blocks: Sequence[Block] = ()
    ) -> Page:
        page = super().build_page(run, notice, page_turn_count, side_blocks)
        if self._word_count == 1:
            return page
        number = run.round_number + 1
        title = gettext("{game}, {number} of {total}", game=page.title, number=number, total=self._word_count)
        return replace(page, title=title)

    def build_final_page(self, run: Run[R]) -> Page:
        return Page(self.game.title, [BLANK_LINE, Text(self._format_result(run), "strong", centered=True)])

    def _format_result(self, run: Run[R]) -> str:
        won_count = sum(result.won for result in self.session.store.list_run_results(run))
        if self._word_count > 1:
            return ngettext(
                "You found {found} of {total} words, for {count} point.",
                "You found {found} of {total} words, for {count} points.",
                run.points,
                found=won_count,
                total=self._word_count,
            )
        if not won_count:
            return gettext("You did not find the word.")
        return ngettext("You found the word, for {count} point.", "You found the word, for {count} points.", run.points)


class RaceMode[R: Round](GameMode[R]):
    shows_ranks = True

    def advance_run(self, run: Run[R], notice: Text) -> Flow[RunUpdate[R]]:
        page = self.view.build_result_page(run, prefix=notice.text, suffix=format_points_won(run.round))
        if secret := self.source.pick_next_secret(run):
            yield from pause(page, gettext("Press Enter for the next word"), prompt_id="race.next_word")
            return run.start_next_round(self.create_round(secret)), BLANK_LINE
        text = gettext("Press Enter for the standings") if self.shows_ranks else gettext("Press Enter to finish")
        yield from pause(page, text, prompt_id="race.finish")
        return run.end_run(), BLANK_LINE


def play_race(membership: Membership, group: str, secrets: Sequence[WordEntry]) -> Flow[RunResult]:
    source = create_word_source(membership.session, membership.room.word_set._replace(secrets=secrets))
    mode = RaceMode(source, GroupRecorder.create(membership, source.game.round_type, group), RaceView(source))
    mode.shows_ranks = membership.room.shows_ranks
    return play_word_set(mode, membership)


def play_word_set[R: Round](mode: GameMode[R], membership: Membership) -> Flow[RunResult]:
    """Play the member's saved run, or a new one that starts with their first word."""
    if run := mode.recorder.find_run():
        return play_run(mode, run)
    secret = mode.source.pick_secret(mode.run_key, "", 0)
    assert secret, f"Expected at least one word in room {membership.room.code}"
    return play_new_run(mode, Run(mode.run_key, mode.create_round(secret), membership.member_id))
