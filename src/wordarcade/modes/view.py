"""Presentation of a run."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run
from wordarcade.i18n import gettext, ngettext
from wordarcade.modes.word_source import WordSource
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Text
from wordarcade.ui.formatting import join_sentences


class RunView[R: Round](ABC):
    """Builds the pages and notices of a run that takes its words from `source`. It never prompts or saves."""

    def __init__(self, source: WordSource[R]) -> None:
        self.source, self.session = source, source.session
        self.game = source.game.get_variant(source.session.settings)

    @abstractmethod
    def build_final_page(self, run: Run[R]) -> Page:
        """Return the page of a run that has ended."""

    def format_status(self, run: Run[R]) -> str:
        """Return the text beside the page's title."""
        return ""

    def build_opening_notice(self, run: Run[R]) -> Text:
        """Return the notice with which a new or resumed run is first displayed."""
        if run.version:
            return Text(gettext("Welcome back: your game was saved."), "accent")
        return self.game.format_opening_notice(run.round)

    def build_page(
        self, run: Run[R], notice: Text = BLANK_LINE, page_turn_count: int = 0, side_blocks: Sequence[Block] = ()
    ) -> Page:
        """Return the page of the current round. The last two parameters are those of `Game.build_round_blocks`."""
        words = self.source.get_round_words(run.round)
        blocks = self.game.build_round_blocks(run.round, run.points, words, page_turn_count, side_blocks)
        return Page(self.game.title, blocks, self.format_status(run), notice)

    def build_result_page(self, run: Run[R], *, prefix: str = "", suffix: str = "") -> Page:
        """Return the page of a finished round, with its result between the sentences `prefix` and `suffix`."""
        text = join_sentences(prefix, self.game.format_round_result(run.round), suffix)
        return self.build_page(run, Text(text, "good" if run.round.won else "bad"))

    def format_exit_message(self, run: Run[R]) -> str:
        """Return a sentence for the message that a terminal prints on exit."""
        return ""

    def build_exit_blocks(self, run: Run[R]) -> list[Block]:
        """Return the blocks that a terminal prints below that message."""
        return []


def format_points_won(round_: Round) -> str:
    """Return the sentence that awards the points of `round_`, or an empty string if it was lost."""
    return ngettext("You win {count} point.", "You win {count} points.", round_.points) if round_.won else ""


def build_conflict_notice() -> Text:
    """Return the notice for an answer that was discarded because of a `VersionConflictError`."""
    message = gettext("This game has moved on in another window, so that answer was not used. Here it is now.")
    return Text(message, "accent")
