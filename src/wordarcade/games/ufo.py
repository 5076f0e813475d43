"""UFO: the candidate words are shown, and each miss lifts the player towards a saucer."""

from collections.abc import Sequence

from wordarcade.core.hangman import LetterRound, UfoRound
from wordarcade.games.letter_game import EVIL_WORD_FILTER, LetterGame
from wordarcade.games.scenes.base import Scene
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.ui.blocks import Block, Command, PagedWordList, Text, count_words_to_load
from wordarcade.words.word_list import WordFilter, WordList
lazy from wordarcade.games.scenes.saucer import SAUCER_SCENE

MORE_COMMAND = Command("/more", key="Tab", button_label=gettext_noop("More words"))
_WORD_FILTERS = {"hard": WordFilter(range(7, 100)), "evil": EVIL_WORD_FILTER._replace(evil_game_key="ufo")}


class Ufo(LetterGame):
    key = "ufo"
    round_type = UfoRound

    @property
    def scene(self) -> Scene:
        return SAUCER_SCENE

    @property
    def title(self) -> str:
        return gettext("UFO")

    @property
    def description(self) -> str:
        return gettext("Crack the password, or be beamed up")

    @property
    def rules(self) -> str:
        return gettext(
            "The same, but you are shown every word still possible. On Hard you have six guesses in all, "
            "right or wrong, for a word of 7 letters or more."
        )

    def get_word_filter(self, difficulty: str, word_length: int) -> WordFilter:
        return _WORD_FILTERS.get(difficulty, WordFilter())

    def format_opening_notice(self, round_: LetterRound) -> Text:
        story = gettext(
            "Midnight. A saucer hums above your garden. Its crew will leave you be if you crack their password."
        )
        return Text(story, "magic")

    def list_paging_commands(self, round_: LetterRound, words: WordList) -> Sequence[Command]:
        return [MORE_COMMAND] if words.get_display_lexicon(round_.normalized_secret) else []

    def format_tip(self, round_: LetterRound, words: WordList) -> str:
        if not round_.guesses:
            return gettext("Guess a letter. Each life that you lose lifts you towards the saucer.")
        if len(round_.guesses) <= 2 and words.get_display_lexicon(round_.normalized_secret):
            return gettext("Each guess shortens the list of possible words. Let it guide you.")
        return ""

    def build_info_blocks(self, round_: LetterRound, words: WordList) -> list[Block]:
        blocks: list[Block] = []
        if round_.hits_cost_lives:
            blocks.append(Text(gettext("Every guess costs a life."), "quiet"))
        # This must not depend on whether the secret is in the dictionary, or it would be a clue.
        if not (words.displays_secret or round_.is_over) and words.get_display_lexicon(round_.normalized_secret):
            blocks.append(Text(gettext("The word need not be in the list below."), "quiet"))
        return blocks

    def build_round_blocks(
        self,
        round_: LetterRound,
        points: int,
        words: WordList,
        page_turn_count: int = 0,
        side_blocks: Sequence[Block] = (),
    ) -> list[Block]:
        blocks = super().build_round_blocks(round_, points, words, page_turn_count, side_blocks)
        if round_.is_over or not (lexicon := words.get_display_lexicon(round_.normalized_secret)):
            return blocks
        candidate_mask = lexicon.match_round(round_)
        total, word_length = candidate_mask.bit_count(), lexicon.word_length
        limit = count_words_to_load(total, word_length, page_turn_count)
        loaded_words = lexicon.list_spellings(candidate_mask, limit)
        return [*blocks, PagedWordList(gettext("Possible words"), total, word_length, loaded_words, page_turn_count)]
