"""Word Challenge: find a word from how many of its letters match."""

from collections.abc import Sequence

from wordarcade.core.alphabets import Alphabet
from wordarcade.core.challenge import DEFAULT_WORD_LENGTH, MAX_GUESSES_BY_DIFFICULTY, SOLO_WORD_LENGTHS, ChallengeRound
from wordarcade.core.notebook import ANNOTATION_HELP, Notebook, is_annotation
from wordarcade.games.base import Game, build_letters_block, build_points_block, build_reveal_blocks, build_word_block
from wordarcade.i18n import gettext, gettext_noop, ngettext, pgettext
from wordarcade.ui.blocks import (
    BLANK_LINE,
    Block,
    ClueGiven,
    Clues,
    Command,
    Event,
    LabeledValue,
    Row,
    Text,
)
from wordarcade.ui.formatting import join_sentences
from wordarcade.words.lexicon import Lexicon
from wordarcade.words.word_list import WordFilter, WordList
lazy from wordarcade.words import solver
lazy from wordarcade.words.coach import GuessReview, review_word_guesses

NOTES_COMMAND = Command("/notes", button_label=gettext_noop("Marks"))


class WordChallenge(Game[ChallengeRound]):
    key = "challenge"
    round_type = ChallengeRound
    cost_buckets = (1, 5, 7, 9, 11, 16)
    word_lengths = SOLO_WORD_LENGTHS
    default_word_length = DEFAULT_WORD_LENGTH

    @property
    def title(self) -> str:
        return gettext("Word Challenge")

    @property
    def description(self) -> str:
        return gettext("Match letters, alone or in a duel")

    @property
    def rules(self) -> str:
        return gettext(
            "Guess whole words. Each tells you how many of its letters match the secret's, and how many of those are "
            "in place. Solo, you have {normal} guesses (Easy {easy}, Hard {hard}, Evil 7 to 9). In a duel, fewer "
            "guesses win.",
            **MAX_GUESSES_BY_DIFFICULTY,
        )

    @property
    def cost_label(self) -> str:
        return gettext("Guesses")

    @property
    def help_commands(self) -> Sequence[tuple[Command, str]]:
        tap_help = gettext("Click or tap a letter of a guess to change its mark, or type the marks.")
        return [(NOTES_COMMAND, join_sentences(tap_help, gettext(ANNOTATION_HELP)))]

    def get_word_filter(self, difficulty: str, word_length: int) -> WordFilter:
        return WordFilter(range(word_length, word_length + 1), allows_non_letters=False, is_graded=False)

    def apply_guess(self, round_: ChallengeRound, answer: str, words: WordList) -> ChallengeRound:
        return round_.apply_guess(answer, words)

    def apply_annotation(self, round_: ChallengeRound, answer: str, words: WordList) -> ChallengeRound | None:
        return round_.annotate_letters(answer, words) if is_annotation(answer) else None

    def format_opening_notice(self, round_: ChallengeRound) -> Text:
        return Text(
            ngettext(
                "Guess any word of {count} letter.",
                "Guess any word of {count} letters.",
                len(round_.normalized_secret),
            )
        )

    def format_tip(self, round_: ChallengeRound, words: WordList) -> str:
        match len(round_.guesses):
            case 0:
                return gettext("A clue tells how many of your letters are in the word, but not which.")
            case 1:
                return gettext("Each ● is a letter in the right place. Each ○ is in the word elsewhere.")
            case 2 if not any(round_.letter_annotations):
                return gettext("Sure of a letter? Click or tap it in a guess to mark it, or see /notes.")
        return ""

    def list_guess_events(self, previous: ChallengeRound, current: ChallengeRound) -> list[Event]:
        return [ClueGiven(len(previous.guesses))]

    def format_guess_feedback(self, round_: ChallengeRound) -> Text:
        _, matching, in_place = round_.clues[-1]
        return Text(
            gettext("Wrong word: {matching} matching, {in_place} in place.", matching=matching, in_place=in_place)
        )

    def format_round_result(self, round_: ChallengeRound) -> str:
        if round_.won:
            return ngettext("Right! Found in {count} guess.", "Right! Found in {count} guesses.", round_.cost)
        if round_.gave_up:
            return gettext("You gave up, so this word is lost.")
        return gettext("Wrong. You lose: no guesses left.")

    def build_round_blocks(
        self,
        round_: ChallengeRound,
        points: int,
        words: WordList,
        page_turn_count: int = 0,
        side_blocks: Sequence[Block] = (),
    ) -> list[Block]:
        header, to_uppercase = _build_header(round_, points), round_.alphabet.to_uppercase
        clue_rows = [(to_uppercase(guess), matching, in_place) for guess, matching, in_place in round_.clues]
        if not round_.is_over:
            return [header, *_build_notebook_blocks(round_, words, clue_rows)]
        word = build_word_block(round_, round_.secret.text, "good" if round_.won else "bad")
        clues = Clues(clue_rows, right_to_left=round_.alphabet.right_to_left)
        return [header, word, *build_reveal_blocks(round_), Row([[clues], side_blocks]) if side_blocks else clues]

    def review_round(self, round_: ChallengeRound, words: WordList) -> list[GuessReview]:
        return review_word_guesses(round_, words)

    def compute_par(self, round_: ChallengeRound, words: WordList) -> int:
        lexicon = words.get_lexicon_with(round_.normalized_secret)
        while not round_.won:
            round_ = round_.with_guess(solver.find_best_word(lexicon, round_.clues))
        return round_.cost

    def format_share_grid(self, round_: ChallengeRound) -> str:
        """A yellow square is a guess with more letters in place than any earlier one."""
        squares, max_in_place_count = "", 0
        for clue in round_.clues:
            if clue.guess == round_.normalized_secret:
                squares += "🟩"
            else:
                squares += "🟨" if clue.in_place_count > max_in_place_count else "⬜"
            max_in_place_count = max(max_in_place_count, clue.in_place_count)
        return squares

    def partition_candidates(
        self, previous: ChallengeRound, current: ChallengeRound, lexicon: Lexicon, candidate_mask: int
    ) -> list[int]:
        candidate_mask &= lexicon.match_clues(previous.clues)
        matching_masks, in_place_masks = lexicon.partition_by_clue(current.guesses[-1])
        return [candidate_mask & matching & in_place for matching in matching_masks for in_place in in_place_masks]


def _build_header(round_: ChallengeRound, points: int) -> Row:
    if not round_.has_guess_limit:
        return Row([[LabeledValue(gettext("Guesses"), str(round_.cost))]])
    guesses_left = LabeledValue(gettext("Guesses left"), str(round_.lives))
    return Row([[guesses_left], [build_points_block(points)]])


def _build_notebook_blocks(
    round_: ChallengeRound, words: WordList, clue_rows: list[tuple[str, int, int]]
) -> list[Block]:
    """Show the board and the keyboard of an unfinished round, with the player's annotations."""
    notebook, alphabet, has_annotations = round_.notebook, round_.alphabet, any(round_.letter_annotations)
    board = Clues(
        clue_rows,
        [notebook.get_annotations(guess) for guess in round_.guesses],
        has_annotations,
        next_row=alphabet.to_uppercase(notebook.position_pattern) or "_" * len(round_.normalized_secret),
        empty_row_count=round_.lives - 1 if round_.has_guess_limit else 0,
        right_to_left=alphabet.right_to_left,
        marks_summary=_format_annotation_summary(notebook, alphabet) if has_annotations else "",
    )
    return [
        *(block for block in build_reveal_blocks(round_) if block != BLANK_LINE),
        board,
        build_letters_block(round_, words, notebook.present, notebook.absent, appends_to_answer=True),
    ]


def _format_annotation_summary(notebook: Notebook, alphabet: Alphabet) -> str:
    present, absent = (
        " ".join(alphabet.to_uppercase(letters)) or pgettext("letters", "none")
        for letters in (notebook.present, notebook.absent)
    )
    return gettext("Marked in: {present}. Out: {absent}.", present=present, absent=absent)
