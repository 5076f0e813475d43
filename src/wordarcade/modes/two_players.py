"""A duel between two people at one keyboard."""

from copy import replace
from functools import partial

from wordarcade.core.challenge import ChallengeRound
from wordarcade.core.errors import ValidationError
from wordarcade.core.names import get_name_key
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import RunKey
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.modes.base import RunResult
from wordarcade.modes.duel import DuelMode, DuelRun, DuelView, format_secret_prompt, format_secret_request
from wordarcade.modes.review import get_review_commands, prompt_with_review
from wordarcade.session import PlayerSession, validate_player_name
from wordarcade.ui.blocks import Prompt, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.prompts import build_prompt_page, prompt_for_value, prompt_with_commands


class TwoPlayerView(DuelView):
    def get_opponent_name(self, run_key: RunKey) -> str:
        return run_key.discriminator

    def format_secret_instruction(self, run_key: RunKey) -> str:
        return _format_look_away(self.get_opponent_name(run_key))


class TwoPlayerMode(DuelMode):
    key = "duel"
    title = gettext_noop("Two players")
    description = gettext_noop("Take turns on this keyboard")
    view_type = TwoPlayerView

    @classmethod
    def start_from_menu(cls, session: PlayerSession, game: Game[ChallengeRound]) -> Flow[RunResult]:
        def parse_opponent_name(answer: str) -> str:
            name = validate_player_name(answer)
            if get_name_key(name) == session.player.key:
                raise ValidationError(gettext("The second player needs another name."))
            return name

        page = build_prompt_page(game.title, gettext("Who plays against {name}?", name=session.player.name))
        if saved_name := session.store.find_open_run_opponent(session.player, cls.key):
            message = gettext("Press Enter to go on with your match against {name}.", name=saved_name)
            page = replace(page, notice=Text(message, "accent"))
        prompt = Prompt(page, gettext("Second player's name"), default=saved_name, prompt_id="duel.opponent_name")
        opponent_name = yield from prompt_for_value(prompt, parse_opponent_name)
        return (yield from cls.create_for_session(session, game, "normal", opponent_name).start())

    def request_opponent_secret(self, run: DuelRun, summary: str) -> Flow[WordEntry]:
        name = self.view.get_opponent_name(run.key)
        notice = join_sentences(
            summary, format_secret_request(name, run.length), _format_look_away(run.key.player.name)
        )
        prompt = Prompt(
            self.view.build_page(run, Text(notice, "strong")),
            format_secret_prompt(name),
            commands=get_review_commands(self.game),
            masked=True,
            prompt_id="duel.opponent_secret",
        )
        parse_secret = partial(self.parse_secret, length=run.length)
        return prompt_with_review(self.source, run.round, lambda: prompt_with_commands(prompt, parse_secret))


def _format_look_away(name: str) -> str:
    return gettext("{name}, look away!", name=name)
