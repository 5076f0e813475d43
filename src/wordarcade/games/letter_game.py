"""The base class of Hangman and UFO: a picture, a word with blanks, and the alphabet."""

from abc import abstractmethod
from collections.abc import Sequence

from wordarcade.core.guesses import check_script
from wordarcade.core.hangman import EVIL_WORD_LENGTHS, LetterRound
from wordarcade.games.base import Game, build_letters_block, build_points_block, build_reveal_blocks, build_word_block
from wordarcade.i18n import gettext, ngettext
from wordarcade.ui.blocks import (
    BLANK_LINE,
    Block,
    Event,
    GuessMissed,
    LabeledValue,
    LettersFound,
    LifeLost,
    Row,
    Text,
)
from wordarcade.ui.formatting import join_sentences
from wordarcade.words.lexicon import Lexicon
from wordarcade.words.word_list import WordFilter, WordList
lazy from wordarcade.games.scenes.base import Scene, SceneState
lazy from wordarcade.words import solver
lazy from wordarcade.words.coach import GuessReview, review_letter_guesses, strip_non_letters

EVIL_WORD_FILTER = WordFilter(EVIL_WORD_LENGTHS, allows_non_letters=False, is_graded=False)


class LetterGame(Game[LetterRound]):
    @property
    @abstractmethod
    def scene(self) -> Scene: ...

    def build_info_blocks(self, round_: LetterRound, words: WordList) -> list[Block]:
        """Return additional blocks for the column beside the picture, where they take no extra row."""
        return []

    @property
    def cost_label(self) -> str:
        return gettext("Misses")

    def apply_guess(self, round_: LetterRound, answer: str, words: WordList) -> LetterRound:
        check_script(answer, words.scripts, round_.alphabet)
        return round_.apply_guess(answer, words.keyboard_letters)

    def get_guess_letters(self, words: WordList) -> str:
        """A script without on-screen keys has none, since an input method may compose a letter from several keys."""
        letters = words.keyboard_letters and words.keyboard_letters + words.alphabet.variants
        return letters + words.alphabet.to_uppercase(letters)

    def list_guess_events(self, previous: LetterRound, current: LetterRound) -> list[Event]:
        events: list[Event] = []
        if not current.is_hit(current.guesses[-1]):
            events.append(GuessMissed())
        elif current.won or not current.is_over:  # a lost round shows the whole secret
            events.append(LettersFound(_list_found_indexes(previous, current)))
        if current.lives < previous.lives:
            events.append(LifeLost(current.lives))
        if current.won or current.lives < previous.lives:
            events.append(self.scene.get_change(_get_scene_state(current)))
        return events

    def format_guess_feedback(self, round_: LetterRound) -> Text:
        guess = round_.alphabet.to_uppercase(round_.guesses[-1])
        if len(guess) > 1:
            return Text(gettext("Wrong: {word} is not the word.", word=guess), "bad")
        if not (count := round_.normalized_secret.count(round_.guesses[-1])):
            return Text(gettext("Wrong: {letter} is not in the word.", letter=guess), "bad")
        message = ngettext(
            "Right! {letter} is in the word.", "Right! {letter} is in the word {count} times.", count, letter=guess
        )
        return Text(message, "good")

    def format_round_result(self, round_: LetterRound) -> str:
        if round_.won:
            return gettext("Right! You found the word.")
        if round_.gave_up:
            return gettext("You gave up, so this word is lost.")
        if round_.is_hit(guess := round_.guesses[-1]):
            letter = round_.alphabet.to_uppercase(guess)
            return gettext("{letter} is in the word, but that was your last guess. You lose.", letter=letter)
        return join_sentences(self.format_guess_feedback(round_).text, gettext("You lose: no lives left."))

    def build_round_blocks(
        self,
        round_: LetterRound,
        points: int,
        words: WordList,
        page_turn_count: int = 0,
        side_blocks: Sequence[Block] = (),
    ) -> list[Block]:
        lives_lost, to_uppercase = round_.max_lives - round_.lives, round_.alphabet.to_uppercase
        status_blocks = [
            BLANK_LINE,
            LabeledValue(gettext("Lives"), str(round_.lives), hearts=(round_.lives, lives_lost)),
            LabeledValue(gettext("Misses"), to_uppercase(" ".join(round_.misses)), "bad"),
            build_points_block(points),
            *self.build_info_blocks(round_, words),
        ]
        picture = self.scene.get_picture(_get_scene_state(round_))
        picture_row = Row([[picture], status_blocks, side_blocks] if side_blocks else [[picture], status_blocks])
        if round_.is_over:
            word = build_word_block(round_, round_.secret.text, "good" if round_.won else "bad")
            return [picture_row, word, *build_reveal_blocks(round_)]
        hits = "".join(filter(round_.is_hit, round_.guesses))
        misses = "".join([guess for guess in round_.misses if len(guess) == 1])
        letters = build_letters_block(round_, words, hits, misses)
        return [picture_row, build_word_block(round_, round_.display_pattern), letters, *build_reveal_blocks(round_)]

    def review_round(self, round_: LetterRound, words: WordList) -> list[GuessReview]:
        return review_letter_guesses(round_, words)

    def compute_par(self, round_: LetterRound, words: WordList) -> int:
        round_ = strip_non_letters(round_)
        lexicon = words.get_lexicon_with(round_.normalized_secret)
        while not round_.won:
            round_ = round_.with_guess(solver.find_best_letter(lexicon, lexicon.match_round(round_), round_.guesses))
        return round_.cost

    def partition_candidates(
        self, previous: LetterRound, current: LetterRound, lexicon: Lexicon, candidate_mask: int
    ) -> list[int]:
        candidate_mask &= lexicon.match_round(previous)
        if len(guess := current.guesses[-1]) == 1:
            return lexicon.partition_by_positions(candidate_mask, guess)
        return [candidate_mask & lexicon.match_word(guess), candidate_mask & ~lexicon.match_word(guess)]


def _list_found_indexes(previous: LetterRound, current: LetterRound) -> tuple[int, ...]:
    """Return the indexes of the tiles that `current` shows and `previous` did not."""
    letters, fold = build_word_block(current, current.display_pattern).letters, current.alphabet.fold
    known_letters = set(previous.guesses)
    return tuple(
        [
            index
            for index, letter in enumerate(letters)
            if letter.isalpha() and not known_letters.issuperset(fold(letter))
        ]
    )


def _get_scene_state(round_: LetterRound) -> SceneState:
    return SceneState(round_.lives, round_.max_lives, round_.won)
