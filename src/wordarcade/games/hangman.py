"""Hangman: the secret's category is shown, and each miss adds to the figure or pops a balloon."""

from collections.abc import Sequence
from typing import Self

from wordarcade.core.hangman import LIVES_BY_DIFFICULTY, LetterRound
from wordarcade.games.letter_game import EVIL_WORD_FILTER, LetterGame
from wordarcade.games.scenes.base import Scene
from wordarcade.i18n import gettext
from wordarcade.ui.blocks import BLANK_LINE, Block, LabeledValue, Settings, Text
from wordarcade.words.categories import get_category_name
from wordarcade.words.word_list import WordFilter, WordList
lazy from wordarcade.games.scenes.balloons import BALLOON_SCENE
lazy from wordarcade.games.scenes.gallows import GALLOWS_SCENE
lazy from wordarcade.words.coach import GuessReview, review_letter_guesses


class Hangman(LetterGame):
    key = "hangman"
    round_type = LetterRound

    def __init__(self, *, has_gallows: bool = True) -> None:
        self._has_gallows = has_gallows

    def get_variant(self, settings: Settings) -> Self:
        return self if settings.gallows == self._has_gallows else type(self)(has_gallows=settings.gallows)

    @property
    def scene(self) -> Scene:
        return GALLOWS_SCENE if self._has_gallows else BALLOON_SCENE

    @property
    def title(self) -> str:
        return gettext("Hangman")

    @property
    def description(self) -> str:
        return gettext("Find the word before your lives run out")

    @property
    def rules(self) -> str:
        if not self._has_gallows:
            return gettext(
                "Guess a letter or the whole word; you are told its category. A wrong guess pops one of your "
                "{normal} balloons (Easy {easy}, Hard {hard}, Evil {evil}).",
                **LIVES_BY_DIFFICULTY,
            )
        return gettext(
            "Guess a letter or the whole word; you are told its category. A wrong guess costs one of your "
            "{normal} lives (Easy {easy}, Hard {hard}, Evil {evil}).",
            **LIVES_BY_DIFFICULTY,
        )

    def get_word_filter(self, difficulty: str, word_length: int) -> WordFilter:
        if difficulty == "evil":
            return EVIL_WORD_FILTER._replace(evil_game_key=self.key)
        return WordFilter(allows_names=True)

    def format_opening_notice(self, round_: LetterRound) -> Text:
        return Text(gettext("Guess a letter, or the whole word."))

    def format_tip(self, round_: LetterRound, words: WordList) -> str:
        if not round_.guesses:
            return gettext("Fill in the blanks before your lives run out. Vowels are a good start.")
        if len(round_.guesses) > 1:
            return ""
        if self._has_gallows:
            return gettext("A right guess is free. A wrong one costs a life, and the figure grows.")
        return gettext("A right guess is free. A wrong one costs a life, and pops a balloon.")

    def build_info_blocks(self, round_: LetterRound, words: WordList) -> list[Block]:
        category = round_.secret.category
        return [LabeledValue(gettext("Category"), get_category_name(category), "accent")] if category else []

    def build_round_blocks(
        self,
        round_: LetterRound,
        points: int,
        words: WordList,
        page_turn_count: int = 0,
        side_blocks: Sequence[Block] = (),
    ) -> list[Block]:
        picture_row, *other_blocks = super().build_round_blocks(round_, points, words, page_turn_count, side_blocks)
        return [BLANK_LINE, picture_row, BLANK_LINE, *other_blocks]

    def review_round(self, round_: LetterRound, words: WordList) -> list[GuessReview]:
        return review_letter_guesses(round_, words, round_.secret.category)
