"""The base classes of game modes.

A `GameMode` holds the rules of a run. It selects secrets through a `WordSource`, saves through a `RunRecorder` and
builds pages through a `RunView`. Each part can be replaced alone, which is how rooms reuse the rules of Practice.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

from wordarcade.core.errors import ValidationError
from wordarcade.core.names import Player
from wordarcade.core.rounds import POINTS_PER_WORD, POINTS_WITH_HINT, Round, WordEntry
from wordarcade.core.runs import Board, Run, RunKey
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.modes.recorder import RunRecorder
from wordarcade.modes.view import RunView
from wordarcade.modes.word_source import WordSource
from wordarcade.session import PlayerSession
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Event, Page, Prompt, RoundLost, RoundWon, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.prompts import QUICK_COMMAND, prompt_with_commands
from wordarcade.words.hints import mask_hint
from wordarcade.words.word_list import WordList

GIVE_UP_COMMAND = Command("/giveup", is_destructive=True, button_label=gettext_noop("Give up"))
HINT_COMMAND_NAME = "?"

type RunUpdate[R: Round] = tuple[Run[R], Text]  # the run after a move, and the notice to display with it


class EndCondition(Enum):
    """The finished rounds that end a run at once, without a call of `GameMode.advance_run`."""

    ANY_ROUND = auto()
    LOST_ROUND = auto()
    NEVER = auto()

    def is_met(self, round_: Round) -> bool:
        return round_.is_over and (
            self is EndCondition.ANY_ROUND or (self is EndCondition.LOST_ROUND and not round_.won)
        )


class RunResult(NamedTuple):
    """A run that has ended, with its final page."""

    mode: GameMode[Any]
    run: Run[Any]
    page: Page


class GameMode[R: Round]:
    """The rules of a run: what a turn is, what follows a round, and when the run ends. `play_run` applies them."""

    end_condition: ClassVar[EndCondition] = EndCondition.NEVER
    no_hints_message: ClassVar[str] = ""  # untranslated. If it is set, a request for a hint is rejected with it

    def __init__(self, source: WordSource[R], recorder: RunRecorder[R], view: RunView[R]) -> None:
        self.source, self.recorder, self.view = source, recorder, view
        self.session, self.game, self.run_key = source.session, view.game, recorder.run_key

    def create_round(self, secret: WordEntry) -> R:
        """Return a new round. An adversarial one drops the hint and category, since its secret will change."""
        language = self.source.words.alphabet.language
        round_ = self.recorder.round_type(secret, self.run_key.board.difficulty, language=language)
        return replace(round_, secret=WordEntry(secret.text)) if round_.is_adversarial else round_

    def play_turn(self, run: Run[R], notice: Text) -> Flow[RunUpdate[R]]:
        """Prompt until the player guesses, annotates, takes the hint or gives up, and return the unsaved result."""
        help_texts = dict(self.game.help_commands)
        words = self.source.get_round_words(run.round)
        guess_letters = self.game.get_guess_letters(words)
        commands = [*self.game.list_paging_commands(run.round, words), *help_texts, GIVE_UP_COMMAND]
        if guess_letters:
            commands.insert(-1, QUICK_COMMAND)
        if not run.round.hint_used and not self.no_hints_message and mask_hint(run.round.secret, run.round.language):
            commands.insert(0, _build_hint_command())
        page_turn_count = 0
        while True:
            prompt = Prompt(
                self.view.build_page(run, notice, page_turn_count),
                gettext("Guess"),
                commands=commands,
                round_id=f"{run.id}:{run.round_number}",
                guess_letters=guess_letters,
                prompt_id="round.guess",
            )
            answer = yield from prompt_with_commands(prompt, partial(self._apply_answer, run))
            if not isinstance(answer, Command):
                return answer
            if answer is GIVE_UP_COMMAND:
                return run.with_round(run.round.give_up()), BLANK_LINE
            if answer.name == HINT_COMMAND_NAME:
                return self._reveal_hint(run)
            if answer in help_texts:
                notice = Text(help_texts[answer], "accent")
            else:
                page_turn_count += 1

    def advance_run(self, run: Run[R], notice: Text) -> Flow[RunUpdate[R]]:
        """Start the next round or end the run, after a finished round that does not meet `end_condition`."""
        yield from ()
        return run.end_run(), BLANK_LINE

    def list_events(self, previous: Run[R], current: Run[R]) -> list[Event]:
        """Return the events of the step from `previous` to `current`, which has just been saved."""
        if previous.round.is_over:
            return []
        has_guessed = len(current.round.guesses) > len(previous.round.guesses)
        events = self.game.list_guess_events(previous.round, current.round) if has_guessed else []
        return [*events, *self.list_result_events(previous, current)] if current.round.is_over else events

    def list_result_events(self, previous: Run[R], current: Run[R]) -> list[Event]:
        """Return the events of the end of the round of `current`."""
        return [RoundWon(previous.points, current.points) if current.round.won else RoundLost()]

    def is_automatic_turn(self, run: Run[R]) -> bool:
        """Return whether the computer plays the current round, which then has no events and teaches nothing."""
        return False

    def is_outdated(self, run: Run[R]) -> bool:
        """Return whether a saved run must end instead of being resumed."""
        return False

    def _apply_answer(self, run: Run[R], answer: str) -> RunUpdate[R]:
        words = self.source.get_round_words(run.round)
        if annotated_round := self.game.apply_annotation(run.round, answer, words):
            return run.with_round(annotated_round), BLANK_LINE
        if answer.strip() == HINT_COMMAND_NAME:  # the command is not on offer, and `_reveal_hint` raises the reason
            return self._reveal_hint(run)
        round_ = self.game.apply_guess(run.round, answer, words)
        if round_.is_adversarial:
            round_ = self.source.reselect_secret(run, round_)
        return run.with_round(round_), BLANK_LINE if round_.is_over else self.game.format_guess_feedback(round_)

    def _reveal_hint(self, run: Run[R]) -> RunUpdate[R]:
        if self.no_hints_message:
            raise ValidationError(gettext(self.no_hints_message))
        if run.round.secret.hint and not mask_hint(run.round.secret, run.round.language):
            raise ValidationError(gettext("This word's hint would give it away, so it keeps its full points."))
        message = ngettext(
            "This word is now worth {count} point.", "This word is now worth {count} points.", POINTS_WITH_HINT
        )
        return run.with_round(run.round.with_hint()), Text(message, "accent")


class MenuMode[R: Round](GameMode[R], ABC):
    """A mode that is registered in `MODES`, so that the menu can start it and a saved run can be restored by `key`."""

    key: ClassVar[str]  # stored with each run
    title: ClassVar[str]  # untranslated, as is `description`
    description: ClassVar[str] = ""
    view_type: ClassVar[type[RunView[Any]]]
    round_type: ClassVar[type[Any] | None] = None  # replaces the game's
    is_ranked: ClassVar[bool] = False  # this and the next are copied to the `RunKey`
    is_single_attempt: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def supports_game(cls, game: Game[Any]) -> bool:
        """Return whether Start Game lists this mode for `game`."""

    @classmethod
    @abstractmethod
    def start_from_menu(cls, session: PlayerSession, game: Game[R]) -> Flow[RunResult]:
        """Prompt for any settings, then play the saved run or a new one. Raise `ValidationError` if impossible."""

    @classmethod
    def get_word_list(cls, session: PlayerSession) -> WordList:
        return session.words

    @classmethod
    def build_statistics_blocks(cls, store: Store, player: Player) -> list[Block]:
        """Return the blocks that this mode adds to the Statistics screen."""
        return []

    @classmethod
    def create(cls, session: PlayerSession, game: Game[R], words: WordList, run_key: RunKey) -> Self:
        """Assemble the mode from the standard word source and recorder, and its `view_type`."""
        source = WordSource(session, game, words)
        recorder = RunRecorder(session.store, run_key, cls.round_type or game.round_type)
        return cls(source, recorder, cls.view_type(source))

    @classmethod
    def create_for_session(
        cls, session: PlayerSession, game: Game[R], difficulty: str, discriminator: str = ""
    ) -> Self:
        """Create the mode for the current player and word list of `session`."""
        words = cls.get_word_list(session)
        board = Board(game.key, difficulty, words.name)
        run_key = RunKey(session.player, board, cls.key, discriminator, cls.is_ranked, cls.is_single_attempt)
        return cls.create(session, game, words, run_key)


def _build_hint_command() -> Command:
    penalty = POINTS_PER_WORD - POINTS_WITH_HINT
    label = ngettext("for a hint (-{count} point)", "for a hint (-{count} points)", penalty)
    return Command(
        HINT_COMMAND_NAME,
        label,
        short_label=gettext("hint -{count}", count=penalty),
        button_label=gettext("Hint -{count}", count=penalty),
    )
