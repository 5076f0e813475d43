"""The base class of games. The modes, the store, the boards and the front ends use nothing else of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar, Self

from wordarcade.core.keyboards import arrange_keys
from wordarcade.core.rounds import Round, WordEntry
from wordarcade.i18n import gettext
from wordarcade.ui.blocks import (
    BLANK_LINE,
    Block,
    Command,
    Event,
    GuessMissed,
    LabeledValue,
    Letters,
    LifeLost,
    Settings,
    Style,
    Text,
    Word,
)
from wordarcade.ui.formatting import end_sentence
from wordarcade.words.hints import mask_hint
from wordarcade.words.lexicon import Lexicon
from wordarcade.words.word_list import WordFilter, WordList
lazy from wordarcade.words.adversary import choose_secret, partition_by_feedback
lazy from wordarcade.words.coach import GuessReview


class Game[R: Round](ABC):
    """A game's secrets, guesses and display. It is stateless: all state is in its rounds.

    A subclass that defines the abstract members works in every mode and on every difficulty. A class attribute may
    stand in for an abstract property, except for text that is to be translated.
    """

    is_scored: ClassVar[bool] = True  # it has boards, a daily word and statistics
    cost_buckets: ClassVar[Sequence[int]] = (0, 1, 2, 3, 4, 5)  # the lower bound of each bar of the statistics chart
    word_lengths: ClassVar[Sequence[int]] = ()  # for the player to choose from
    default_word_length: ClassVar[int] = 0  # one of `word_lengths`, if there are any

    @property
    @abstractmethod
    def key(self) -> str:
        """The identifier in commands, on the boards and in stored data."""

    @property
    @abstractmethod
    def round_type(self) -> type[R]: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def description(self) -> str:
        """One line for the menu."""

    @property
    @abstractmethod
    def cost_label(self) -> str:
        """What `Round.cost` counts, such as "Misses"."""

    @abstractmethod
    def get_word_filter(self, difficulty: str, word_length: int) -> WordFilter:
        """Return the constraints on secrets. `word_length` is one of `word_lengths`, or 0 if there are none."""

    @abstractmethod
    def apply_guess(self, round_: R, answer: str, words: WordList) -> R:
        """Return `round_` with `answer` as one more guess. Raise ValidationError if it is invalid or a repeat."""

    @abstractmethod
    def format_guess_feedback(self, round_: R) -> Text:
        """Describe the last guess of an unfinished round."""

    @abstractmethod
    def format_round_result(self, round_: R) -> str:
        """Describe a finished round, which may have been given up before any guess."""

    @abstractmethod
    def build_round_blocks(
        self, round_: R, points: int, words: WordList, page_turn_count: int = 0, side_blocks: Sequence[Block] = ()
    ) -> list[Block]:
        """Show `round_` and its run's `points`. After a run's last round, `side_blocks` has the top 5 to show too."""

    @abstractmethod
    def compute_par(self, round_: R, words: WordList) -> int:
        """Return the cost of good play from `round_`, which has no guesses yet, for Daily Word."""

    @property
    def rules(self) -> str:
        """A paragraph for the Rules screen."""
        return self.description

    @property
    def chart_title(self) -> str:
        return gettext("{cost_label} per win", cost_label=self.cost_label)

    @property
    def help_commands(self) -> Sequence[tuple[Command, str]]:
        """Commands that only show a text, each with that text."""
        return ()

    @property
    def supports_review(self) -> bool:
        """Whether the game overrides `review_round`."""
        return type(self).review_round is not Game.review_round

    def review_round(self, round_: R, words: WordList) -> list[GuessReview]:
        """Rate each guess of a finished round."""
        return []

    def format_opening_notice(self, round_: R) -> Text:
        """Return the notice above the first prompt of a run."""
        return BLANK_LINE

    def list_paging_commands(self, round_: R, words: WordList) -> Sequence[Command]:
        """Return the commands that increment the `page_turn_count` of the blocks of `round_`."""
        return ()

    def format_tip(self, round_: R, words: WordList) -> str:
        """Return a line that teaches the game, for a prompt of the player's first round."""
        return ""

    def get_variant(self, settings: Settings) -> Self:
        """Return the game as it looks with `settings`. Its key and its rounds must be the same."""
        return self

    def get_guess_letters(self, words: WordList) -> str:
        """Return the characters of which one is a whole guess, for `/quick`."""
        return ""

    def list_guess_events(self, previous: R, current: R) -> list[Event]:
        """Return the events of the last guess of `current`, apart from the end of the round."""
        return [GuessMissed(), LifeLost(current.lives)] if current.lives < previous.lives and not current.won else []

    def apply_annotation(self, round_: R, answer: str, words: WordList) -> R | None:
        """Return `round_` with the annotation `answer`, or None if it is not one. Raise ValidationError if invalid."""
        return None

    def format_share_grid(self, round_: R) -> str:
        """Return a square for each guess, revealing nothing about the secret."""
        misses = round_.misses
        return "".join("🟥" if guess in misses else "🟩" for guess in round_.guesses)

    def reselect_secret(self, previous: R, current: R, words: WordList, candidate_mask: int, rng: Random) -> R:
        """Return `current`, which is `previous` after one guess, with the secret that leaves the most candidates.

        The secret is unchanged if no word of `candidate_mask` is consistent with the feedback so far.
        """
        lexicon = words.get_lexicon(len(previous.normalized_secret))
        word = choose_secret(lexicon, self.partition_candidates(previous, current, lexicon, candidate_mask), rng)
        return replace(current, secret=WordEntry(words.get_entry_text(word))) if word else current

    def partition_candidates(self, previous: R, current: R, lexicon: Lexicon, candidate_mask: int) -> list[int]:
        """Group the candidates that are consistent with `previous` by their feedback in `current`.

        This evaluates `Round.feedback` for every candidate. A game may override it with faster bitset operations.
        """
        return partition_by_feedback(previous, current, lexicon, candidate_mask)


def build_word_block(round_: Round, letters: str, style: Style = "strong") -> Word:
    """Show `letters` as tiles, omitting Hebrew and Arabic vowel points."""
    alphabet = round_.alphabet
    if not letters.isascii():
        letters = "".join(filter(alphabet.fold, letters))
    return Word(alphabet.to_uppercase(letters), style, alphabet.right_to_left)


def build_letters_block(
    round_: Round, words: WordList, hits: str, misses: str, *, appends_to_answer: bool = False
) -> Letters:
    """Show the keyboard of `words`, with the normalized letters in `hits` and `misses` marked."""
    alphabet = round_.alphabet
    return Letters(
        alphabet.to_uppercase(words.keyboard_letters),
        alphabet.to_uppercase(hits),
        alphabet.to_uppercase(misses),
        alphabet.right_to_left,
        appends_to_answer,
        arrange_keys(words.keyboard_letters, alphabet.language, uppercase=True),
    )


def build_points_block(points: int) -> LabeledValue:
    return LabeledValue(gettext("Points"), str(points), is_points=True)


def build_reveal_blocks(round_: Round) -> list[Block]:
    """Show as much of the secret and its hint as the player may see. A line is reserved, to keep the layout stable."""
    if round_.is_over:
        return [build_secret_block(round_), _build_hint_block(round_.secret.hint)]
    if round_.is_adversarial:
        return [Text(gettext("This word dodges your guesses, but never lies."), "magic", centered=True)]
    return [_build_hint_block(mask_hint(round_.secret, round_.language) if round_.hint_used else "")]


def build_secret_block(round_: Round) -> Text:
    word = round_.alphabet.to_uppercase(round_.secret.text)
    return Text(end_sentence(gettext("The word was {word}", word=word)), "strong", centered=True)


def _build_hint_block(hint: str) -> Text:
    return Text(gettext("Hint: {hint}", hint=hint), centered=True) if hint else BLANK_LINE
