"""A duel of Word Challenge on one device: each side sets a secret for the other.

A match is two consecutive rounds of one run, and a rematch the next two. The opponent guesses first in each.
"""

from abc import abstractmethod
from collections.abc import Sequence
from copy import replace
from functools import partial
from typing import Any, ClassVar

from wordarcade.core.challenge import DUEL_WORD_LENGTHS, ChallengeRound, DuelRound, parse_word_guess
from wordarcade.core.names import Player, get_name_key
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import Run, RunKey
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.modes.base import MenuMode, RunResult, RunUpdate
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.matches import MatchHalf, Scoreboard, build_target_value, compute_match_tally
from wordarcade.modes.review import get_review_commands, prompt_with_review
from wordarcade.modes.settings import prompt_for_length
from wordarcade.modes.view import RunView
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import BLANK_LINE, Block, LabeledValue, Page, Prompt, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.prompts import confirm, prompt_for_value

NO_HINTS_MESSAGE = gettext_noop("There are no hints in a duel.")

type DuelRun = Run[ChallengeRound]


def is_opponent_guessing(run: DuelRun) -> bool:
    return run.guesser_key != run.key.player.key


def format_secret_request(name: str, length: int) -> str:
    return gettext("{name}, think of a word of {length} letters.", name=name, length=length)


def format_secret_prompt(name: str) -> str:
    return gettext("{name}, your secret", name=name)


class DuelView(RunView[ChallengeRound]):
    @abstractmethod
    def get_opponent_name(self, run_key: RunKey) -> str: ...

    @abstractmethod
    def format_secret_instruction(self, run_key: RunKey) -> str:
        """Return the line that is displayed while the player types a secret."""

    def format_status(self, run: DuelRun) -> str:
        return gettext("{name} guesses", name=self._get_guesser_name(run))

    def build_opening_notice(self, run: DuelRun) -> Text:
        if run.round.is_over:  # the result of the round takes the notice's line
            return BLANK_LINE
        if run.round.guesses:
            return super().build_opening_notice(run)
        name, mask = self._get_guesser_name(run), "*" * run.length
        return Text(gettext("The secret is locked: {mask}. {name}, guess it!", mask=mask, name=name), "accent")

    def build_page(
        self, run: DuelRun, notice: Text = BLANK_LINE, page_turn_count: int = 0, side_blocks: Sequence[Block] = ()
    ) -> Page:
        page = super().build_page(run, notice, page_turn_count, side_blocks)
        return replace(page, live_values=self.build_live_values(run))

    def build_live_values(self, run: DuelRun) -> list[LabeledValue]:
        """Return the guesser's target, while the round is in progress."""
        if run.round.is_over:
            return []
        if is_opponent_guessing(run):
            return [LabeledValue(gettext("Goal"), gettext("set the score to beat"), "quiet")]
        return [build_target_value(self.load_scoreboard(run).halves[run.round_number - 1])]

    def build_secret_page(self, run_key: RunKey, length: int) -> Page:
        request = Text(format_secret_request(run_key.player.name, length), "strong", centered=True)
        instruction = Text(self.format_secret_instruction(run_key), "quiet", centered=True)
        return Page(self.game.title, [BLANK_LINE, request, BLANK_LINE, instruction])

    def build_final_page(self, run: DuelRun) -> Page:
        thanks = Text(gettext("Thanks for playing!"), "strong", centered=True)
        tally = Text(self.load_scoreboard(run).format_tally(), "accent", centered=True)
        return Page(self.game.title, [BLANK_LINE, thanks, BLANK_LINE, tally])

    def load_scoreboard(self, run: DuelRun) -> Scoreboard:
        """Return the finished rounds of `run`, in order."""
        halves = [MatchHalf.from_result(result) for result in self.session.store.list_run_results(run)]
        return Scoreboard(halves, run.key.player.key, run.key.player.name, self.get_opponent_name(run.key))

    def _get_guesser_name(self, run: DuelRun) -> str:
        return self.get_opponent_name(run.key) if is_opponent_guessing(run) else run.key.player.name


class DuelMode(MenuMode[ChallengeRound]):
    """The discriminator is the opponent's name, or empty for the computer."""

    view: DuelView
    view_type: ClassVar[type[DuelView]]
    round_type = DuelRound
    no_hints_message = NO_HINTS_MESSAGE

    @abstractmethod
    def request_opponent_secret(self, run: DuelRun, summary: str) -> Flow[WordEntry]:
        """Display `summary` of the first half of a match, and return the secret for the second half."""

    @classmethod
    def supports_game(cls, game: Game[Any]) -> bool:
        return issubclass(game.round_type, ChallengeRound)

    @classmethod
    def build_statistics_blocks(cls, store: Store, player: Player) -> list[Block]:
        halves = map(MatchHalf.from_result, store.list_device_results(player.device, cls.key))
        tally = compute_match_tally(halves, player.key)
        if not any(tally):
            return []
        text = gettext("{mode}: {won} won, {drawn} drawn, {lost} lost", mode=gettext(cls.title), **tally._asdict())
        return [Text(text, centered=True)]

    def start(self) -> Flow[RunResult]:
        """Play the saved run, or prompt for the word length and the first secret of a new one."""
        if run := self.recorder.find_run():
            return (yield from play_run(self, run))
        length = yield from prompt_for_length(self.game, DUEL_WORD_LENGTHS)
        secret = yield from self._prompt_for_player_secret(self.run_key, length)
        run = Run(self.run_key, self.create_round(secret), self._opponent_key, length=length)
        return (yield from play_new_run(self, run))

    def advance_run(self, run: DuelRun, notice: Text) -> Flow[RunUpdate[ChallengeRound]]:
        """Swap sides after the first half of a match, and offer a rematch after the second."""
        scoreboard = self.view.load_scoreboard(run)
        match_id = run.id, run.round_number // 2
        if is_opponent_guessing(run):
            summary = join_sentences(notice.text, scoreboard.format_halves(match_id), gettext("Now swap."))
            secret = yield from self.request_opponent_secret(run, summary)
            return self._start_half(run, secret, run.key.player.key)
        summary = join_sentences(notice.text, scoreboard.format_match_result(match_id))
        page, commands = self.view.build_page(run, Text(summary, "strong")), get_review_commands(self.game)
        confirm_rematch = partial(confirm, page, gettext("Rematch?"), *commands, prompt_id="duel.rematch")
        if not (yield from prompt_with_review(self.source, run.round, confirm_rematch)):
            return run.end_run(), BLANK_LINE
        secret = yield from self._prompt_for_player_secret(run.key, run.length)
        return self._start_half(run, secret, self._opponent_key)

    def parse_secret(self, answer: str, length: int) -> WordEntry:
        """Raise `ValidationError` unless `answer` is acceptable as a secret of `length` letters."""
        return WordEntry(parse_word_guess(answer, length, self.source.words))

    @property
    def _opponent_key(self) -> str:
        return get_name_key(self.run_key.discriminator)

    def _start_half(self, run: DuelRun, secret: WordEntry, guesser_key: str) -> RunUpdate[ChallengeRound]:
        run = run.start_next_round(self.create_round(secret)).with_guesser(guesser_key)
        return run, self.view.build_opening_notice(run)

    def _prompt_for_player_secret(self, run_key: RunKey, length: int) -> Flow[WordEntry]:
        """`run_key` must be the run's once there is one, so that names keep the spelling that it started with."""
        page, text = self.view.build_secret_page(run_key, length), format_secret_prompt(run_key.player.name)
        prompt = Prompt(page, text, masked=True, prompt_id="duel.player_secret")
        return prompt_for_value(prompt, partial(self.parse_secret, length=length))
