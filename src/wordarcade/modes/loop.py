"""The run loop, which saves each move before its result is displayed."""

from copy import replace
from functools import partial
from typing import Any

from wordarcade.core.rounds import Round
from wordarcade.core.runs import Run
from wordarcade.modes.base import GameMode, RunResult, RunUpdate
from wordarcade.modes.view import build_conflict_notice
from wordarcade.session import QUICK_TIP_KEY
from wordarcade.storage.store import VersionConflictError
from wordarcade.ui.blocks import BLANK_LINE, Prompt, Text
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.resume_token import ResumeToken, TokenKind, parse_resume_token
lazy from wordarcade.storage.history import HistoryRepository

MAX_CREATE_ATTEMPTS = 10


def play_new_run[R: Round](mode: GameMode[R], run: Run[R]) -> Flow[RunResult]:
    """Insert `run` and play it. If another window has just created a run with the same key, play that one.

    Raise VersionConflictError if the key is repeatedly taken by a run that cannot be found, as with a corrupt index.
    """
    for _ in range(MAX_CREATE_ATTEMPTS):
        try:
            return play_run(mode, mode.recorder.create_run(run))
        except VersionConflictError:
            if existing_run := mode.recorder.find_run():
                return play_run(mode, existing_run, build_conflict_notice())
    raise VersionConflictError(f"Could not create or find the run {run.key.storage_key!r}")


def play_run[R: Round](mode: GameMode[R], run: Run[R], notice: Text = BLANK_LINE) -> Flow[RunResult]:
    """Play a saved run until it ends. Raise `ReturnToMenu` if the player leaves, which keeps the run open."""
    leaderboard_sync = mode.session.app.leaderboard_sync
    if not notice.text:
        notice = mode.view.build_opening_notice(run)
    try:
        if not run.ended and mode.is_outdated(run):
            run, notice = _save_move(mode, run.end_run(), notice)
        is_beginner = not run.ended and _is_beginner(mode)
        while not run.ended:
            step = mode.advance_run if run.round.is_over else mode.play_turn
            is_player_turn = not (run.round.is_over or mode.is_automatic_turn(run))
            flow = map_prompts(step(run, notice), partial(attach_resume_token, run))
            if is_beginner and is_player_turn:
                flow = map_prompts(flow, partial(_attach_tip, mode, run.round))
            unsaved_run, notice = yield from flow
            run, notice = _save_move(mode, unsaved_run, notice, None if mode.is_automatic_turn(run) else run)
            if is_player_turn and run.round.is_over:
                is_beginner = False
                _record_finished_round(mode, run.round)
            if run.round.won:
                leaderboard_sync.notify_score_changed()
    finally:
        leaderboard_sync.notify_run_suspended(run.id)
    return RunResult(mode, run, mode.view.build_final_page(run))


def attach_resume_token(run: Run[Any], prompt: Prompt) -> Prompt:
    return replace(prompt, resume_token=str(ResumeToken(TokenKind.RUN, run.id, step=str(run.version))))


def parse_run_id(resume_token: str) -> str:
    """Return the id of the run that `resume_token` refers to, or an empty string for a token of another kind."""
    kind, run_id, *_ = parse_resume_token(resume_token)
    return run_id if kind == TokenKind.RUN else ""


def _is_beginner(mode: GameMode[Any]) -> bool:
    """Return whether the player has never finished a round of the game. Only the tips record a round in a room."""
    session, game_key = mode.session, mode.game.key
    history = HistoryRepository(session.store.database)
    return not (session.has_seen_tip(game_key) or history.list_finished_rounds(session.player, [game_key], limit=1))


def _attach_tip[R: Round](mode: GameMode[R], round_: R, prompt: Prompt) -> Prompt:
    tip = mode.game.format_tip(round_, mode.source.get_round_words(round_))
    return replace(prompt, page=replace(prompt.page, tip=tip))


def _record_finished_round[R: Round](mode: GameMode[R], round_: R) -> None:
    """End the game's tips, and offer `/quick` if it applies to the game and has never been offered."""
    session, tip_keys = mode.session, [mode.game.key]
    if not session.has_seen_tip(QUICK_TIP_KEY) and mode.game.get_guess_letters(mode.source.get_round_words(round_)):
        session.has_pending_quick_offer = True
        tip_keys.append(QUICK_TIP_KEY)
    session.record_tips(*tip_keys)


def _save_move[R: Round](mode: GameMode[R], run: Run[R], notice: Text, previous: Run[R] | None = None) -> RunUpdate[R]:
    """Save `run`, and queue the events since `previous` if that is given.

    On a version conflict return the stored run instead, or `run` ended if it has been deleted, with no events.
    """
    if mode.end_condition.is_met(run.round):
        run = run.end_run()
    try:
        run = mode.recorder.save_run(run)
    except VersionConflictError:
        return mode.recorder.reload_run(run) or run.end_run(), build_conflict_notice()
    if previous:
        mode.session.pending_events += mode.list_events(previous, run)
    return run, notice
