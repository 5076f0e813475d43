"""Solo: consecutive words for the leaderboard, until the player stops or loses one."""

from collections.abc import Sequence
from copy import replace
from functools import cached_property, partial
from typing import Any

from wordarcade.core.difficulties import FIXED_SECRET_DIFFICULTIES, get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.core.periods import Period
from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.modes.base import EndCondition, MenuMode, RunResult, RunUpdate
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.rank_text import build_goal_value, build_rank_text, build_record_value, format_gain
from wordarcade.modes.rank_tracker import RankTracker
from wordarcade.modes.review import get_review_commands, prompt_with_review
from wordarcade.modes.settings import prompt_for_length
from wordarcade.modes.view import RunView, format_points_won
from wordarcade.modes.word_source import WordSource
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Text, TopRankReached
from wordarcade.ui.boards import build_leaderboard_table
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.ui.prompts import confirm
from wordarcade.words.categories import get_category_name
from wordarcade.words.word_list import get_list_display_name

MAX_CLOSED_RANGE_SIZE = 10  # a longer range of word lengths is described by its minimum alone


class SoloView[R: Round](RunView[R]):
    @cached_property
    def _rank_tracker(self) -> RankTracker:
        return RankTracker(self.session.store.leaderboards)

    def format_status(self, run: Run[R]) -> str:
        board = run.key.board
        return join_with_commas(
            run.key.player.name, get_difficulty_name(board.difficulty), get_list_display_name(board.word_list)
        )

    def build_opening_notice(self, run: Run[R]) -> Text:
        if not run.version and (warning := _format_empty_category_warning(self.source, run)):
            return Text(warning, "accent")
        return super().build_opening_notice(run)

    def build_page(
        self, run: Run[R], notice: Text = BLANK_LINE, page_turn_count: int = 0, side_blocks: Sequence[Block] = ()
    ) -> Page:
        page = super().build_page(run, notice, page_turn_count, side_blocks)
        if run.ended:
            return page
        if goal := self._rank_tracker.find_goal(run):
            return replace(page, live_values=[build_goal_value(goal)])
        return replace(page, live_values=[build_record_value(run.points, self._rank_tracker.get_record_points(run))])

    def build_result_page(self, run: Run[R], *, prefix: str = "", suffix: str = "") -> Page:
        return super().build_result_page(run, prefix=prefix, suffix=join_sentences(suffix, self._announce_gain(run)))

    def build_final_page(self, run: Run[R]) -> Page:
        leaderboards, board, player = self.session.store.leaderboards, run.key.board, run.key.player
        own_entries = leaderboards.find_entries([(board, period) for period in Period], player.key)
        top_entries, own_entry = leaderboards.list_top_entries(board), own_entries.pop((board, Period.ALL), None)
        sentences = [
            self._format_end_reason(run),
            gettext("Thanks for playing, {name}!", name=player.name),
            ngettext("You scored {count} point.", "You scored {count} points.", run.points),
            self._announce_gain(run) if run.round.won else "",  # the last word of a list has no result page
        ]
        if own_entry and own_entry not in top_entries:
            sentences.append(
                gettext("Your rank is {rank}, with a best of {points}.", rank=own_entry.rank, points=own_entry.points)
            )
        table = build_leaderboard_table(gettext("Top 5 of all time"), top_entries, own_entry)
        ranks = [build_rank_text(period, entry, run.points) for (_, period), entry in own_entries.items()]
        return self.build_page(run, Text(join_sentences(*sentences), "strong"), side_blocks=[table, *ranks])

    def format_exit_message(self, run: Run[R]) -> str:
        return ngettext(
            "{name}: {count} point in {game}.",
            "{name}: {count} points in {game}.",
            run.points,
            name=run.key.player.name,
            game=self.game.title,
        )

    def _announce_gain(self, run: Run[R]) -> str:
        """If the latest win gained a rank that is not yet announced, queue its event and return its sentence."""
        if not (gain := self._rank_tracker.take_gain(run)):
            return ""
        self.session.pending_events.append(TopRankReached(gain.rank))
        return format_gain(gain)

    def _format_end_reason(self, run: Run[R]) -> str:
        """Return why `run` ended, or an empty string if the player chose to stop."""
        if self.source.has_missing_secrets(run):
            return gettext("The word list has changed, so this run ends here.")
        if not run.round.won:
            return self.game.format_round_result(run.round)
        if self.source.pick_next_secret(run):
            return ""
        return join_sentences(self.game.format_round_result(run.round), self._format_exhaustion_message(run))

    def _format_exhaustion_message(self, run: Run[R]) -> str:
        words, word_filter = self.source.words, self.game.get_word_filter(run.key.board.difficulty, run.length)
        if len(words.get_pool(word_filter)) == len(words.entries):
            return gettext("That completes the list!")
        lengths = word_filter.lengths
        if lengths[0] == 1:
            message = gettext_noop("The words that {game} can play are used up.")
        elif len(lengths) == 1:
            message = gettext_noop("The list's {minimum}-letter words are used up.")
        elif len(lengths) > MAX_CLOSED_RANGE_SIZE:
            message = gettext_noop("The list's words of {minimum} letters or more are used up.")
        else:
            message = gettext_noop("The list's words of {minimum} to {maximum} letters are used up.")
        return gettext(message, game=self.game.title, minimum=lengths[0], maximum=lengths[-1])


class SoloMode[R: Round](MenuMode[R]):
    key = "solo"
    title = gettext_noop("Solo")
    description = gettext_noop("Play for the leaderboard")
    view_type = SoloView
    end_condition = EndCondition.LOST_ROUND
    is_ranked = True

    @classmethod
    def supports_game(cls, game: Game[Any]) -> bool:
        return game.is_scored

    @classmethod
    def start_from_menu(cls, session: PlayerSession, game: Game[R]) -> Flow[RunResult]:
        mode = cls.create_for_session(session, game, session.preferences.difficulty)
        length = 0
        if game.word_lengths and not mode.recorder.find_run():
            length = yield from prompt_for_length(game, mode._list_playable_lengths())
        return (yield from mode.start(session.category, length))

    def start(self, category: str | None, length: int) -> Flow[RunResult]:
        """Play the saved run or a new one. A saved run keeps its length, and its category if `category` is None.

        Raise `ValidationError` if the list has no word for a new run.
        """
        run = self.recorder.find_run()
        if self.run_key.board.difficulty not in FIXED_SECRET_DIFFICULTIES:  # an adversarial secret has no category
            category = ""
        if run is None:
            return play_new_run(self, self._build_run(category or "", length or self.game.default_word_length))
        if category is None or category == run.category:
            return play_run(self, run)
        run = self.session.store.set_category(run, category)
        message = _format_empty_category_warning(self.source, run) or _format_category_change(category)
        return play_run(self, run, Text(message, "accent"))

    def is_outdated(self, run: Run[R]) -> bool:
        """End a run whose words have been replaced, which could otherwise win more points than the list is worth."""
        return self.source.has_missing_secrets(run)

    def advance_run(self, run: Run[R], notice: Text) -> Flow[RunUpdate[R]]:
        if not (secret := self.source.pick_next_secret(run)):
            return run.end_run(), BLANK_LINE
        page = self.view.build_result_page(run, prefix=notice.text, suffix=format_points_won(run.round))
        commands = get_review_commands(self.game)
        confirm_replay = partial(confirm, page, gettext("Play again?"), *commands, prompt_id="solo.play_again")
        if not (yield from prompt_with_review(self.source, run.round, confirm_replay)):
            return run.end_run(), BLANK_LINE
        is_category_exhausted = run.category and run.category == run.round.secret.category != secret.category
        notice = Text(gettext("That category is used up: on to the rest.")) if is_category_exhausted else BLANK_LINE
        return run.start_next_round(self.create_round(secret)), notice

    def _list_playable_lengths(self) -> list[int]:
        """Return the game's word lengths for which the list has words. Raise `ValidationError` if there is none."""
        game, words, difficulty = self.game, self.source.words, self.run_key.board.difficulty
        lengths = [length for length in game.word_lengths if words.get_pool(game.get_word_filter(difficulty, length))]
        if not lengths:
            raise ValidationError(
                gettext(
                    "{game} needs words of {minimum} to {maximum} letters, and this list has none.",
                    game=game.title,
                    minimum=game.word_lengths[0],
                    maximum=game.word_lengths[-1],
                )
            )
        return lengths

    def _build_run(self, category: str, length: int) -> Run[R]:
        if not (secret := self.source.pick_secret(self.run_key, category, length)):
            raise ValidationError(_format_no_words_error(self.game, self.run_key.board.difficulty, length))
        return Run(self.run_key, self.create_round(secret), self.run_key.player.key, category, length)


def _format_category_change(category: str) -> str:
    if not category:
        return gettext("Your run goes on, and its next word will be from all categories.")
    return gettext("Your run goes on, and its next word will be from {category}.", category=get_category_name(category))


def _format_empty_category_warning[R: Round](source: WordSource[R], run: Run[R]) -> str:
    """Return an empty string unless the category of `run` has no word for its game."""
    word_filter = source.game.get_word_filter(run.key.board.difficulty, run.length)
    if not run.category or source.words.get_pool(word_filter, run.category):
        return ""
    category = get_category_name(run.category)
    return gettext("{category} has no words for this game, so they come from the rest.", category=category)


def _format_no_words_error(game: Game[Any], difficulty: str, length: int) -> str:
    lengths = game.get_word_filter(difficulty, length).lengths
    if len(lengths) == 1:
        message = gettext_noop("{game} on {difficulty} needs words of {minimum} letters, and this list has none.")
    elif lengths[0] == 1:
        message = gettext_noop(
            "{game} on {difficulty} cannot play these words, whose vowel signs are no letters to guess. Try Practice."
        )
    elif len(lengths) > MAX_CLOSED_RANGE_SIZE:
        message = gettext_noop(
            "{game} on {difficulty} needs words of {minimum} letters or more, and this list has none."
        )
    else:
        message = gettext_noop(
            "{game} on {difficulty} needs words of {minimum} to {maximum} letters, and this list has none."
        )
    return gettext(
        message, game=game.title, difficulty=get_difficulty_name(difficulty), minimum=lengths[0], maximum=lengths[-1]
    )
