"""A duel against the computer, which sees only its own guesses and their clues."""

from functools import partial

from wordarcade.core.challenge import ChallengeRound
from wordarcade.core.difficulties import FIXED_SECRET_DIFFICULTIES, get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.core.names import get_name_key
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import RunKey
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.modes.base import RunResult, RunUpdate
from wordarcade.modes.duel import DuelMode, DuelRun, DuelView, is_opponent_guessing
from wordarcade.modes.review import get_review_commands, prompt_with_review
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, LabeledValue, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.prompts import pause
from wordarcade.words import builtin_data, opponent

COMPUTER_NAME = gettext_noop("Computer")


class ComputerDuelView(DuelView):
    def get_opponent_name(self, run_key: RunKey) -> str:
        return gettext(COMPUTER_NAME)

    def format_secret_instruction(self, run_key: RunKey) -> str:
        return gettext("The computer sees only its own guesses and their clues.")

    def build_opening_notice(self, run: DuelRun) -> Text:
        """Return no notice for the computer's half, which is displayed only when it is finished."""
        return BLANK_LINE if is_opponent_guessing(run) else super().build_opening_notice(run)

    def build_live_values(self, run: DuelRun) -> list[LabeledValue]:
        skill = LabeledValue(gettext(COMPUTER_NAME), get_difficulty_name(run.key.board.difficulty))
        return [*super().build_live_values(run), skill]


class ComputerDuelMode(DuelMode):
    key = "computer"
    title = gettext_noop("Against the computer")
    description = gettext_noop("Its skill follows the difficulty")
    view_type = ComputerDuelView

    @classmethod
    def start_from_menu(cls, session: PlayerSession, game: Game[ChallengeRound]) -> Flow[RunResult]:
        if session.player.key == get_name_key(gettext(COMPUTER_NAME)):  # the two sides would be displayed alike
            raise ValidationError(gettext("The computer has that name. To play against it, choose another."))
        difficulty = session.preferences.difficulty
        if difficulty not in FIXED_SECRET_DIFFICULTIES:  # a duel's secrets are never adversarial
            difficulty = "hard"
        return cls.create_for_session(session, game, difficulty).start()

    def parse_secret(self, answer: str, length: int) -> WordEntry:
        secret = super().parse_secret(answer, length)
        if secret.text in self.source.words.get_lexicon(length):
            return secret
        if self.source.words.is_unsuitable(secret.text):
            raise ValidationError(gettext("Please choose a friendlier word."))
        raise ValidationError(gettext("The computer does not know that word."))

    def is_automatic_turn(self, run: DuelRun) -> bool:
        return is_opponent_guessing(run)

    def play_turn(self, run: DuelRun, notice: Text) -> Flow[RunUpdate[ChallengeRound]]:
        if not self.is_automatic_turn(run):
            return (yield from super().play_turn(run, notice))
        yield BLOCKING_STEP
        return run.with_round(self._solve_round(run.round)), notice

    def request_opponent_secret(self, run: DuelRun, summary: str) -> Flow[WordEntry]:
        page = self.view.build_page(run, Text(join_sentences(summary, gettext("Can you do better?")), "strong"))
        text, commands = gettext("Press Enter for your turn"), get_review_commands(self.game)
        yield from prompt_with_review(
            self.source, run.round, partial(pause, page, text, *commands, prompt_id="duel.swap")
        )
        return self.source.pick_next_secret(run) or self._pick_dictionary_word(run)

    def _pick_dictionary_word(self, run: DuelRun) -> WordEntry:
        """Return one of the language's most familiar words, for a list that has no unused word of the run's length."""
        lexicon = self.source.words.get_lexicon(run.length)
        if not lexicon.word_count:  # the list has changed since the run started
            lexicon = builtin_data.load_dictionary(run.length)
        _, first_tier_mask = lexicon.tiers[0]
        candidates, used_words = lexicon.list_spellings(first_tier_mask), self.session.store.load_run_secrets(run)
        unused_candidates = [word for word in candidates if word not in used_words]
        return WordEntry(self.session.app.rng.choice(unused_candidates or candidates))

    def _solve_round(self, round_: ChallengeRound) -> ChallengeRound:
        """Return `round_` with all of the computer's guesses."""
        lexicon = self.source.get_round_words(round_).get_lexicon(len(round_.normalized_secret))
        if round_.normalized_secret not in lexicon:  # the list has changed since the secret was set
            return round_.give_up()
        while not round_.won:
            guess = opponent.choose_guess(lexicon, round_.clues, round_.difficulty, self.session.app.rng)
            round_ = round_.with_guess(guess)
        return round_
