"""The coach's review of a finished round."""

from collections.abc import Callable
from typing import Any

from wordarcade.core.alphabets import Alphabet
from wordarcade.core.rounds import Round
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.modes.word_source import WordSource
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Page, Table, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import end_sentence, join_with_commas
from wordarcade.ui.prompts import pause
lazy from wordarcade.words.coach import GuessReview

REVIEW_COMMAND = Command("/review", button_label=gettext_noop("Review"))
ROWS_PER_SCREEN = 14
MAX_OMITTED_GUESSES_LISTED = 12


def get_review_commands(game: Game[Any]) -> list[Command]:
    return [REVIEW_COMMAND] if game.supports_review else []


def prompt_with_review[R: Round, T](
    source: WordSource[R], round_: R, create_flow: Callable[[], Flow[T | Command]]
) -> Flow[T]:
    """Return the result of `create_flow()`, whose only command is `/review`. Run it again after each review."""
    while isinstance(answer := (yield from create_flow()), Command):
        yield from show_review(source, round_)
    return answer


def show_review[R: Round](source: WordSource[R], round_: R, *commands: Command) -> Flow[Command | None]:
    """Return the one of `commands` with which the player leaves the review, if any."""
    yield BLOCKING_STEP
    page = build_review_page(source, round_)
    return (yield from pause(page, gettext("Press Enter to go back"), *commands, prompt_id="review.close"))


def build_review_page[R: Round](source: WordSource[R], round_: R) -> Page:
    words, to_uppercase = source.get_round_words(round_), round_.alphabet.to_uppercase
    reviews = source.game.review_round(round_, words)
    row_count = _count_rows(reviews)
    table = Table(
        "",
        (
            pgettext("review column", "Guess"),
            pgettext("review column", "Before"),
            pgettext("review column", "After"),
            pgettext("review column", "Verdict"),
            pgettext("review column", "Coach"),
        ),
        [_build_row(review, round_.alphabet) for review in reviews[:row_count]],
        gettext("{0}: possible words {1} before, {2} after. Verdict: {3}. The coach would play {4}."),
        empty_text=gettext("There were no guesses."),
    )
    notes = [gettext("Before and After count the possible words. Coach is the solver's guess.")]
    if omitted_guesses := round_.guesses[row_count:]:
        guesses = to_uppercase(join_with_commas(*omitted_guesses[:MAX_OMITTED_GUESSES_LISTED]))
        if len(omitted_guesses) > MAX_OMITTED_GUESSES_LISTED:
            guesses += "..."
        notes.append(end_sentence(gettext("Then came {guesses}", guesses=guesses)))
    if round_.normalized_secret not in words:
        notes.append(gettext("The secret is not in the dictionary, so it counts as one more word."))
    blocks: list[Block] = [table, BLANK_LINE, *(Text(note, "quiet", centered=True) for note in notes)]
    return Page(gettext("Review"), blocks, join_with_commas(source.game.title, to_uppercase(round_.secret.text)))


def _count_rows(reviews: list[GuessReview]) -> int:
    """Return how many reviews to display. Beyond one screen, those with a single candidate left tell nothing."""
    for index in range(ROWS_PER_SCREEN, len(reviews)):
        if reviews[index].candidate_count_before == 1:
            return index
    return len(reviews)


def _build_row(review: GuessReview, alphabet: Alphabet) -> tuple[str | int, ...]:
    return (
        alphabet.to_uppercase(review.guess),
        review.candidate_count_before,
        review.candidate_count_after,
        _format_verdict(review.relative_value),
        alphabet.to_uppercase(review.best_guess) or "-",
    )


def _format_verdict(relative_value: float) -> str:
    """Rate a guess by its value as a fraction of the best guess's value."""
    if relative_value >= 0.999:
        return pgettext("verdict", "best")
    if relative_value >= 0.9:
        return pgettext("verdict", "great")
    if relative_value >= 0.7:
        return pgettext("verdict", "good")
    return pgettext("verdict", "fair") if relative_value >= 0.4 else pgettext("verdict", "weak")
