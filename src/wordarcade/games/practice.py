"""Practice: spell a whole word, from its clue or after a preview."""

from collections.abc import Sequence

from wordarcade.core.guesses import check_script
from wordarcade.core.keyboards import arrange_keys
from wordarcade.core.spelling import SpellingRound
from wordarcade.core.text import find_scripts, has_combining_marks
from wordarcade.games.base import Game, build_secret_block, build_word_block
from wordarcade.i18n import gettext, pgettext
from wordarcade.ui.blocks import BLANK_LINE, Block, Event, GuessMissed, Keyboard, Text, WordPreview, WordSpelled
from wordarcade.ui.formatting import end_sentence
from wordarcade.words.hints import mask_hint
from wordarcade.words.word_list import WordFilter, WordList


class SpellingGame(Game[SpellingRound]):
    key = "practice"
    round_type = SpellingRound
    is_scored = False

    @property
    def title(self) -> str:
        return gettext("Practice")

    @property
    def description(self) -> str:
        return gettext("Learn to spell the words")

    @property
    def cost_label(self) -> str:
        return gettext("Misses")

    def get_word_filter(self, difficulty: str, word_length: int) -> WordFilter:
        return WordFilter(allows_names=True, allows_combining_marks=True, is_graded=False)

    def apply_guess(self, round_: SpellingRound, answer: str, words: WordList) -> SpellingRound:
        attempt = round_.apply_guess(answer)
        if not attempt.won:
            check_script(answer, words.scripts | find_scripts("".join(round_.secret.forms)), round_.alphabet)
        return attempt

    def list_guess_events(self, previous: SpellingRound, current: SpellingRound) -> list[Event]:
        return [WordSpelled() if current.won else GuessMissed()]

    def format_tip(self, round_: SpellingRound, words: WordList) -> str:
        return gettext("Spell the whole word. If you miss, it just comes round again.")

    def format_guess_feedback(self, round_: SpellingRound) -> Text:
        return Text(self.format_round_result(round_), "good" if round_.won else "bad")

    def format_round_result(self, round_: SpellingRound) -> str:
        if round_.won:
            return end_sentence(gettext("Right: {word}", word=round_.alphabet.to_uppercase(round_.find_closest_form())))
        if round_.gave_up:
            return gettext("It will come round again.")
        return gettext("Not quite. It will come round again.")

    def build_round_blocks(
        self,
        round_: SpellingRound,
        points: int,
        words: WordList,
        page_turn_count: int = 0,
        side_blocks: Sequence[Block] = (),
    ) -> list[Block]:
        if round_.is_over:
            return _build_correction_blocks(round_)
        clue = mask_hint(round_.secret, round_.language)
        question = gettext("Clue: {clue}", clue=clue) if clue else gettext("Now spell it.")
        characters, alphabet = words.keyboard_letters + words.extra_characters, round_.alphabet
        keyboard = Keyboard(characters, alphabet.right_to_left, rows=arrange_keys(characters, alphabet.language))
        return [Text(question, "strong", centered=True), BLANK_LINE, keyboard]

    def compute_par(self, round_: SpellingRound, words: WordList) -> int:
        return 0


def build_preview_blocks(round_: SpellingRound) -> list[Block]:
    """Show a word that has no clue, before the player spells it."""
    return [WordPreview(round_.secret.text, round_.language), BLANK_LINE, *_build_tile_blocks(round_)]


def format_synonym_notice(attempt: SpellingRound) -> Text:
    """Ask for the secret after `attempt`, which is another word with the same hint."""
    if prefix := attempt.alphabet.to_uppercase(attempt.find_distinguishing_prefix()):
        message = gettext("That fits too! Now the other word for it, which begins with {prefix}.", prefix=prefix)
    else:
        message = gettext("That fits too! Now the other word for it, which is shorter.")
    return Text(message, "accent")


def _build_correction_blocks(round_: SpellingRound) -> list[Block]:
    hint = round_.secret.hint
    clue = Text(gettext("Clue: {clue}", clue=hint), centered=True) if hint else BLANK_LINE
    blocks: list[Block] = [*_build_tile_blocks(round_), build_secret_block(round_), clue]
    if round_.guesses:
        attempt, word = round_.mark_differences()
        blocks += (
            BLANK_LINE,
            Text(gettext("Typed: {attempt}", attempt=attempt), "bad", centered=True),
            Text(pgettext("correct spelling", "Right: {word}", word=word), "good", centered=True),
        )
    return blocks


def _build_tile_blocks(round_: SpellingRound) -> list[Block]:
    """A word with combining marks cannot be split into tiles."""
    return [] if has_combining_marks(round_.normalized_secret) else [build_word_block(round_, round_.secret.text)]
