"""The list of a player's past rounds, and the review of any of them."""

from functools import partial
from typing import Any

from wordarcade.core.errors import ValidationError
from wordarcade.core.runs import Run
from wordarcade.games import get_scored_games
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.modes.daily import DailyMode
from wordarcade.modes.daily_recorder import get_daily_date
from wordarcade.modes.registry import describe_run, try_restore_run
from wordarcade.modes.review import show_review
from wordarcade.screens.history.tokens import (
    Destination,
    build_player_token,
    build_review_token,
    decode_number,
    encode_date,
)
from wordarcade.session import PlayerSession
from wordarcade.storage.history import HistoryRepository
from wordarcade.storage.records import RoundRecord
from wordarcade.ui.blocks import Command, Prompt
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import Option, build_prompt_page, number_options, parse_option, prompt_with_commands
from wordarcade.ui.resume_token import ResumeToken, TokenKind, parse_resume_token

ROUNDS_PER_PAGE = 8
MAX_LABEL_LENGTH = 24  # a longer secret is truncated, to fit a phone
NEWER_COMMAND = Command("/newer", button_label=gettext_noop("Newer"))
OLDER_COMMAND = Command("/older", button_label=gettext_noop("Older"))


def show_last_review(session: PlayerSession) -> Flow[Destination]:
    """Review the player's latest finished round. Raise `ValidationError` if there is none."""
    if not (records := _list_rounds(session, limit=1)) or not (restored := try_restore_run(session, records[0])):
        name = session.player.name
        raise ValidationError(gettext("There is no round to review yet: finish one as {name} first.", name=name))
    mode, run = restored
    command = Command("/rounds", gettext("for earlier rounds"), button_label=gettext_noop("Past rounds"))
    if (yield from show_review(mode.source, run.round, command)):
        return build_player_token(session, TokenKind.PAST_ROUNDS)
    return None


def show_past_rounds(session: PlayerSession, encoded_page_index: str) -> Flow[Destination]:
    """List a page of rounds, newest first. Return None if the page is empty."""
    page_index = decode_number(encoded_page_index)
    records = _list_rounds(session, limit=ROUNDS_PER_PAGE + 1, offset=page_index * ROUNDS_PER_PAGE)
    restored_runs = filter(None, (try_restore_run(session, record) for record in records[:ROUNDS_PER_PAGE]))
    if not (options := [_build_option(mode.game, run) for mode, run in restored_runs]):
        return None
    commands = [NEWER_COMMAND] if page_index else []
    if len(records) > ROUNDS_PER_PAGE:
        commands.append(OLDER_COMMAND)
    status = join_with_commas(session.player.name, gettext("page {number}", number=page_index + 1) if commands else "")
    page = build_prompt_page(gettext("Past rounds"), gettext("Which round shall the coach review?"), status)
    prompt = Prompt(page, gettext("Choose"), number_options(options), "1", commands, prompt_id="review.rounds")
    answer = yield from prompt_with_commands(prompt, partial(parse_option, options))
    if not isinstance(answer, Command):
        return parse_resume_token(answer)
    page_index += 1 if answer is OLDER_COMMAND else -1
    return build_player_token(session, TokenKind.PAST_ROUNDS, str(page_index or ""))


def show_round_review(
    session: PlayerSession, token: ResumeToken, previous_token: ResumeToken | None
) -> Flow[Destination]:
    """Review the round of `token` if the device has finished it, and return to `previous_token`.

    After a reload there is none: a daily round then returns to its day, and any other to the list.
    """
    history = HistoryRepository(session.store.database)
    record = history.find_finished_round(session.device, token.name, decode_number(token.detail))
    if not (restored := record and try_restore_run(session, record)) or not restored[0].game.supports_review:
        return None
    mode, run = restored
    if not previous_token and run.guesser_key == run.key.player.key:  # otherwise it was a duel's second player
        session.set_player_name(run.key.player.name)
    yield from show_review(mode.source, run.round)
    if previous_token:
        return previous_token
    if isinstance(mode, DailyMode):
        return build_player_token(session, TokenKind.TODAY, encode_date(get_daily_date(run.key), session.get_today()))
    return build_player_token(session, TokenKind.PAST_ROUNDS)


def _list_rounds(session: PlayerSession, *, limit: int, offset: int = 0) -> list[RoundRecord]:
    game_keys = [key for key, game in get_scored_games().items() if game.supports_review]
    return HistoryRepository(session.store.database).list_finished_rounds(session.player, game_keys, limit, offset)


def _build_option(game: Game[Any], run: Run[Any]) -> Option[str]:
    word = run.round.alphabet.to_uppercase(run.round.secret.text)
    label = word if len(word) <= MAX_LABEL_LENGTH else f"{word[: MAX_LABEL_LENGTH - 1]}…"
    result = pgettext("past round", "won") if run.round.won else pgettext("past round", "lost")
    return Option(str(build_review_token(run)), label, join_with_commas(game.title, describe_run(run.key), result))
