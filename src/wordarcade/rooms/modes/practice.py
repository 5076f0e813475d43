"""Practice in a room: words that the member missed in earlier sets, and then every word of this one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordarcade.core.missed_words import MAX_RETURNING_WORDS
from wordarcade.core.rounds import Round, WordEntry
from wordarcade.core.runs import RunKey
from wordarcade.core.spelling import SpellingRound
from wordarcade.i18n import gettext
from wordarcade.modes.base import RunResult
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.practice import (
    PracticeMode,
    PracticeRun,
    PracticeView,
    build_summary_blocks,
    load_due_rounds,
    load_won_attempts,
)
from wordarcade.rooms.modes.membership import GroupRecorder, Membership, RoomWordSource, create_word_source
from wordarcade.storage.practice import load_reviews
from wordarcade.ui.blocks import Page, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow


@dataclass(frozen=True)
class RoomPracticeSource(RoomWordSource[SpellingRound]):
    reviews: dict[str, Round]  # by word: an earlier round of each returning word, in the order of play
    ignores_accents: bool

    def pick_secret(
        self, run_key: RunKey, category: str, length: int, used_words: frozenset[str] = frozenset()
    ) -> WordEntry | None:
        review = next((round_.secret for text, round_ in self.reviews.items() if text not in used_words), None)
        return review or super().pick_secret(run_key, category, length, used_words)


class RoomPracticeView(PracticeView):
    def format_status(self, run: PracticeRun) -> str:
        return ""  # the room's screen supplies it, since the host may rename the member at any time

    def build_final_page(self, run: PracticeRun) -> Page:
        attempts = load_won_attempts(self.session.store, run)
        score, gap, advice = build_summary_blocks(attempts)
        if reviews := [attempt for attempt in attempts if attempt.is_review]:
            count = sum(not attempt.is_retry for attempt in reviews)
            text = gettext("Words from before: {count} of {total} right first time.", count=count, total=len(reviews))
            gap = Text(text, centered=True)
        return Page(self.game.title, [score, gap, advice])


class RoomPracticeMode(PracticeMode):
    source: RoomPracticeSource

    def create_round(self, secret: WordEntry) -> SpellingRound:
        if review := self.source.reviews.get(secret.text):
            round_ = replace(super().create_round(secret), is_review=True, language=review.language)
        else:  # a retry has the entry of an earlier round, which the host may since have edited
            round_ = super().create_round(self.source.words.get_entry(secret.text))
        return replace(round_, ignores_accents=self.source.ignores_accents)


def play_room_practice(membership: Membership, group: str, secrets: Sequence[WordEntry]) -> Flow[RunResult]:
    """Play the saved run or a new one. The member's history is read here, and not at each attempt."""
    word_set = membership.room.word_set
    reviews: dict[str, Round] = {}
    if membership.room.set_number > 1 and not word_set.minutes:  # a timed race is the same for all
        yield BLOCKING_STEP
        reviews = _select_reviews(membership, secrets)
    entries = [*secrets, *(round_.secret for round_ in reviews.values())]
    base = create_word_source(membership.session, word_set._replace(secrets=entries))
    source = RoomPracticeSource(base.session, base.game, base.words, secrets, reviews, word_set.ignores_accents)
    recorder = GroupRecorder.create(membership, SpellingRound, group, len(entries))
    mode = RoomPracticeMode(source, recorder, RoomPracticeView(source))
    if run := recorder.find_run():
        return (yield from play_run(mode, run))
    return (yield from play_new_run(mode, mode.build_run(len(entries))))


def _select_reviews(membership: Membership, secrets: Sequence[WordEntry]) -> dict[str, Round]:
    """Return the words that have already returned in this set, and then due words that are not among `secrets`."""
    database, run_key = membership.session.store.database, membership.run_key
    rounds = [record.to_run(SpellingRound).round for record in load_reviews(database, run_key)]
    reviews: dict[str, Round] = {round_.secret.text: round_ for round_ in rounds}
    own_words = {secret.text.casefold() for secret in secrets}
    for round_ in load_due_rounds(database, run_key):
        if len(reviews) < MAX_RETURNING_WORDS and round_.secret.text.casefold() not in own_words:
            reviews.setdefault(round_.secret.text, round_)
    return reviews
