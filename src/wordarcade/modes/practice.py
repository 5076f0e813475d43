"""Practice: up to twenty words, each repeated until it is spelled right, starting with some that were missed before."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wordarcade.core.missed_words import MAX_RETURNING_WORDS, FirstAttempt, list_due_words
from wordarcade.core.rounds import POINTS_PER_WORD, Round, WordEntry
from wordarcade.core.runs import Run, RunKey
from wordarcade.core.spelling import (
    MAX_WORDS_PER_HINT,
    MAX_WORDS_PER_RUN,
    RECENT_ATTEMPT_COUNT,
    SpellingRound,
    find_word_to_retry,
)
from wordarcade.games import GAMES
from wordarcade.games.base import Game
from wordarcade.games.practice import SpellingGame, build_preview_blocks, format_synonym_notice
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.modes.base import GIVE_UP_COMMAND, MenuMode, RunResult, RunUpdate
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.view import RunView
from wordarcade.modes.word_source import WordSource
from wordarcade.session import PlayerSession
from wordarcade.storage.database import Database
from wordarcade.storage.practice import load_first_attempts, load_latest_rounds, load_won_rounds, load_won_secrets
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Event, Page, Progress, Prompt, RoundWon, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.ui.prompts import pause, prompt_with_commands
from wordarcade.words.categories import get_category_name
from wordarcade.words.hints import mask_hint
from wordarcade.words.word_list import get_list_display_name

type PracticeRun = Run[SpellingRound]  # each round is one attempt, and `length` is the number of words


class PracticeView(RunView[SpellingRound]):
    def format_status(self, run: PracticeRun) -> str:
        list_name = get_list_display_name(run.key.board.word_list)
        return join_with_commas(run.key.player.name, get_category_name(run.key.discriminator), list_name)

    def build_page(
        self, run: PracticeRun, notice: Text = BLANK_LINE, page_turn_count: int = 0, side_blocks: Sequence[Block] = ()
    ) -> Page:
        page = super().build_page(run, notice, page_turn_count, side_blocks)
        return _build_progress_page(self, run, page.blocks, notice)

    def build_final_page(self, run: PracticeRun) -> Page:
        if _has_missing_words(self.source, run):
            notice = Text(gettext("The word list has changed, so this sitting ends here."), "strong")
            return _build_progress_page(self, run, [], notice)
        won_attempts = load_won_attempts(self.session.store, run)
        blocks = build_summary_blocks(won_attempts)
        if any(attempt.is_retry for attempt in won_attempts):
            blocks.append(
                Text(
                    gettext("They will come back until you get them right on two different days."),
                    "quiet",
                    centered=True,
                )
            )
        praise = gettext("Well done, {name}!", name=run.key.player.name)
        notice = Text(join_sentences(self.game.format_round_result(run.round), praise), "good")
        completed_run = run._replace(length=_count_won_words(run))  # the list may have shrunk since the run started
        return _build_progress_page(self, completed_run, blocks, notice)


class PracticeMode(MenuMode[SpellingRound]):
    """The discriminator is the category, so a player has one open run for each."""

    key = "practice"
    title = gettext_noop("Practice")
    view_type = PracticeView

    @classmethod
    def supports_game(cls, game: Game[Any]) -> bool:
        return isinstance(game, SpellingGame)

    @classmethod
    def start_from_menu(cls, session: PlayerSession, game: Game[SpellingRound]) -> Flow[RunResult]:
        return cls.create_for_session(session, game, "normal", session.category).start()

    def start(self) -> Flow[RunResult]:
        """Play the saved run, or a new one that starts with words that are due from earlier runs."""
        if run := self.recorder.find_run():
            return (yield from play_run(self, run))
        yield BLOCKING_STEP  # the next query reads the player's whole history, so its result is stored in the run
        due_words = [round_.secret.text for round_ in load_due_rounds(self.session.store.database, self.run_key)]
        pool = self._get_pool(self.run_key.discriminator)
        pool_words = {entry.text for entry in pool} if due_words else set()
        review_queue = tuple(word for word in due_words if word in pool_words)[:MAX_RETURNING_WORDS]
        return (yield from play_new_run(self, self.build_run(min(MAX_WORDS_PER_RUN, len(pool)), review_queue)))

    def build_run(self, word_count: int, review_queue: tuple[str, ...] = ()) -> PracticeRun:
        """Return an unsaved run of `word_count` words that starts with those in `review_queue`."""
        round_ = self._create_next_round(self.run_key.discriminator, frozenset(), review_queue)
        assert round_, "Expected at least one word in every list and category"
        return Run(self.run_key, round_, self.run_key.player.key, length=word_count)

    def create_round(self, secret: WordEntry) -> SpellingRound:
        synonyms = self.source.words.find_synonyms(secret)
        if len(synonyms) >= MAX_WORDS_PER_HINT:  # a hint such as "noun" identifies no word
            return super().create_round(secret._replace(hint=""))
        accepted_forms = tuple(form for synonym in synonyms for form in synonym.forms)
        return replace(super().create_round(secret), accepted_synonyms=accepted_forms)

    def is_outdated(self, run: PracticeRun) -> bool:
        return _has_missing_words(self.source, run)

    def list_events(self, previous: PracticeRun, current: PracticeRun) -> list[Event]:
        """Celebrate the end of the run, and not each word."""
        if current.ended and current.round.won:
            return [RoundWon(current.points, current.points)]
        return super().list_events(previous, current)

    def list_result_events(self, previous: PracticeRun, current: PracticeRun) -> list[Event]:
        return []

    def play_turn(self, run: PracticeRun, notice: Text) -> Flow[RunUpdate[SpellingRound]]:
        """Prompt for one attempt. Preview the word first if it has no usable hint. A synonym costs no attempt."""
        round_, words = run.round, self.source.get_round_words(run.round)
        needs_preview = not mask_hint(round_.secret, round_.language)
        if needs_preview:
            page = _build_progress_page(self.view, run, build_preview_blocks(round_), notice)
            yield from pause(page, gettext("Press Enter to cover it"), prompt_id="practice.preview")
            notice = BLANK_LINE
        prompt = Prompt(
            self.view.build_page(run, notice),
            gettext("Spell"),
            commands=[GIVE_UP_COMMAND],
            clears_screen=needs_preview or round_.is_retry,
            prompt_id="practice.spell",
        )
        while True:
            attempt = yield from prompt_with_commands(prompt, lambda text: self.game.apply_guess(round_, text, words))
            if isinstance(attempt, Command):
                return run.with_round(round_.give_up()), BLANK_LINE
            if not attempt.is_synonym:
                return run.with_round(replace(attempt, local_date=self.session.get_today().isoformat())), BLANK_LINE
            prompt = prompt.with_notice(format_synonym_notice(attempt))

    def advance_run(self, run: PracticeRun, notice: Text) -> Flow[RunUpdate[SpellingRound]]:
        """Continue with a missed word that is due, else with a new word, else with any missed word."""
        notice = self.game.format_guess_feedback(run.round)
        if not run.round.won:
            page = self.view.build_page(run, notice)
            yield from pause(page, gettext("Press Enter to go on"), prompt_id="practice.correction")
            notice = BLANK_LINE
        attempts, review_queue = _load_recent_attempts(self.session.store, run), run.round.review_queue
        missed_word = find_word_to_retry(attempts, has_new_words=True)
        if not missed_word:
            seen_words = _load_seen_words(self.session.store, run, attempts)
            if len(seen_words) < run.length and (
                round_ := self._create_next_round(run.key.discriminator, seen_words, review_queue)
            ):
                return run.start_next_round(round_), notice
            missed_word = find_word_to_retry(attempts, has_new_words=False)
        if not missed_word:
            return run.end_run(), notice
        retry = replace(self.create_round(missed_word), is_retry=True, review_queue=review_queue)
        return run.start_next_round(retry), notice

    def _get_pool(self, category: str) -> list[WordEntry]:
        return self.source.words.get_pool(self.game.get_word_filter("normal", 0), category)

    def _create_next_round(
        self, category: str, seen_words: frozenset[str], review_queue: tuple[str, ...]
    ) -> SpellingRound | None:
        """Return a round for the first word of `review_queue` that the list still has, or else for a new word."""
        for index, text in enumerate(review_queue, 1):
            if secret := next((entry for entry in self._get_pool(category) if entry.text == text), None):
                return replace(self.create_round(secret), review_queue=review_queue[index:])
        secret = self.source.pick_secret(self.run_key, category, 0, seen_words)
        return self.create_round(secret) if secret else None


def load_due_rounds(database: Database, run_key: RunKey) -> list[Round]:
    """Return the latest round, other than a review, of each word that is due to return. See `list_due_words`.

    In a room, a word that was lost in another game is a miss too; but only Practice shows that it can be spelled.
    """
    attempts, round_by_word, missed_words = [], {}, set()
    for record in load_first_attempts(database, run_key):
        round_ = record.to_run(GAMES[record.run_key.board.game].round_type).round
        word = round_.secret.text
        if not round_.is_review:
            round_by_word[word] = round_
            if not round_.won:
                missed_words.add(word)
        if word not in missed_words:  # if it is a review, the host has deleted the miss that it followed
            continue
        if isinstance(round_, SpellingRound):
            attempts.append(FirstAttempt(word, round_.won, round_.local_date))
        elif not round_.won:
            attempts.append(FirstAttempt(word, is_correct=False, day=""))
    return [round_by_word[word] for word in list_due_words(attempts)]


def load_won_attempts(store: Store, run: PracticeRun) -> list[SpellingRound]:
    return [record.to_run(SpellingRound).round for record in load_won_rounds(store.database, run.id)]


def build_summary_blocks(won_attempts: Sequence[SpellingRound]) -> list[Block]:
    """Return the first-attempt score of a run without its reviews, a gap, and the words that needed a retry."""
    missed_words = [attempt.secret.text for attempt in won_attempts if attempt.is_retry]
    own_attempts = [attempt for attempt in won_attempts if not attempt.is_review]
    count, total = sum(not attempt.is_retry for attempt in own_attempts), len(own_attempts)
    score = gettext("{count} of {total} right first time.", count=count, total=total)
    if missed_words:
        advice = Text(gettext("To work on: {words}", words=join_with_commas(*missed_words)), "accent", centered=True)
    else:
        advice = Text(gettext("Nothing to work on."), "good", centered=True)
    return [Text(score, "strong", centered=True), BLANK_LINE, advice]


def _build_progress_page(view: RunView[SpellingRound], run: PracticeRun, blocks: Sequence[Block], notice: Text) -> Page:
    progress = Progress(pgettext("progress", "Done"), _count_won_words(run), run.length)
    origin = Text(gettext("A word from before"), "quiet", centered=True) if run.round.is_review else BLANK_LINE
    return Page(view.game.title, [BLANK_LINE, progress, BLANK_LINE, origin, *blocks], view.format_status(run), notice)


def _count_won_words(run: PracticeRun) -> int:
    return run.points // POINTS_PER_WORD  # each word is won once, and never with a hint penalty


def _load_recent_attempts(store: Store, run: PracticeRun) -> list[SpellingRound]:
    records = load_latest_rounds(store.database, run.id, RECENT_ATTEMPT_COUNT)
    return [record.to_run(SpellingRound).round for record in records]


def _load_seen_words(store: Store, run: PracticeRun, recent_attempts: Sequence[SpellingRound]) -> frozenset[str]:
    """Return every word of `run` without reading all its rounds: each is either won or among `recent_attempts`."""
    return load_won_secrets(store.database, run.id).union(attempt.secret.text for attempt in recent_attempts)


def _has_missing_words(source: WordSource[SpellingRound], run: PracticeRun) -> bool:
    """As `WordSource.has_missing_secrets`, at a cost that does not grow with the number of missed attempts."""
    store = source.session.store
    return source.words.is_missing_any(_load_seen_words(store, run, _load_recent_attempts(store, run)))
