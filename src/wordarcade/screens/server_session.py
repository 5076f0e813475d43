"""The outermost flow of a connection to a server."""

from copy import replace
from typing import NoReturn

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.modes.base import RunResult
from wordarcade.modes.loop import parse_run_id, play_run
from wordarcade.modes.registry import can_resume_run, restore_run
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.screens import RoomRouter
from wordarcade.rooms.service import RoomService
from wordarcade.screens.history import HISTORY_TOKEN_KINDS, resume_history_screen
from wordarcade.screens.menu import MenuEntry, run_main_menu
from wordarcade.screens.player_state import attach_player_state
from wordarcade.screens.start import open_room_screens
from wordarcade.screens.terminal_session import build_exit_page
from wordarcade.session import AppContext, PlayerSession
from wordarcade.storage.errors import StoreError
from wordarcade.ui.blocks import BLANK_LINE, Page, Prompt, Text
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.prompts import ReturnToMenu
from wordarcade.ui.resume_token import ResumeToken, TokenKind, parse_resume_token
from wordarcade.words.word_list import WordList, find_builtin_list

ROOM_TOKEN_KINDS = (TokenKind.ROOM, TokenKind.HOST, TokenKind.ROOM_LINK, TokenKind.PLAY_TOGETHER)


def run_server_session(
    app: AppContext[RoomRepositories], words: WordList, connection: ConnectionInfo
) -> Flow[NoReturn]:
    """Resume at the connection's token or, without one, at the device's latest run. Then run the menu.

    After a `StoreError`, prompt for a retry and start again from the latest token with a new `PlayerSession`.
    """
    resume_token, last_run_id, is_store_failing = connection.resume_token, "", False
    round_id = ""  # of the previous prompt

    def track_prompt(prompt: Prompt) -> Prompt:
        nonlocal resume_token, last_run_id, round_id
        if prompt.resume_token:
            resume_token = prompt.resume_token
            if not prompt.round_id or prompt.round_id != round_id:  # the guesses of a round are in one run
                session.update_preferences(run_id=parse_run_id(resume_token))
                last_run_id = session.preferences.run_id or last_run_id
        round_id = prompt.round_id
        return replace(prompt, is_ephemeral=True) if app.is_ephemeral else prompt

    while True:
        try:
            if is_store_failing:
                yield _build_retry_prompt()
            session = _create_session(app, words, connection)
            is_store_failing, round_id = False, ""
            if resume_token:
                token = parse_resume_token(resume_token)
            else:
                token = ResumeToken(TokenKind.RUN, session.preferences.run_id)
            flow = map_prompts(_run_menu_loop(session, token, is_browser=connection.in_browser), track_prompt)
            yield from attach_player_state(session, flow)
            yield Prompt(build_exit_page(session, last_run_id), "", is_final=True, prompt_id="session.exit")
        except StoreError:  # the server logs an outage once, for all sessions
            is_store_failing = True


def _create_session(app: AppContext[RoomRepositories], words: WordList, connection: ConnectionInfo) -> PlayerSession:
    is_program = connection.is_piped or (connection.in_browser and not connection.is_page)
    session = PlayerSession(app, words, connection.device, connection.today, is_program=is_program)
    session.origin = connection.origin
    if app.rooms:
        session.room_navigator = RoomRouter(RoomContext.from_connection(RoomService(app.rooms), connection))
    return session


def _build_retry_prompt() -> Prompt:
    problem = Text(gettext("The arcade cannot reach its saved games just now."), "strong", centered=True)
    advice = Text(gettext("Your last answer may need typing again. Everything before it is safe."), centered=True)
    page = Page(gettext("One moment"), [BLANK_LINE, problem, BLANK_LINE, advice])
    return Prompt(page, gettext("Press Enter to try again"), is_retry=True, prompt_id="session.retry")


def _run_menu_loop(session: PlayerSession, token: ResumeToken, *, is_browser: bool) -> Flow[None]:
    """Resume at `token`, then run the menu until the player exits. In a browser, exiting shows the menu again."""
    result, notice = None, BLANK_LINE
    try:
        if token.kind == TokenKind.RUN:
            result = yield from _resume_run(session, token.name)
        elif token.kind in HISTORY_TOKEN_KINDS:
            result = yield from resume_history_screen(session, token)
        elif token.kind in ROOM_TOKEN_KINDS:
            yield from open_room_screens(session, token)
    except ReturnToMenu:
        pass
    except ValidationError as error:
        notice = Text(str(error), "bad")
    while True:
        exit_entry = yield from run_main_menu(session, result, notice)
        if not is_browser:
            return
        result, notice = None, BLANK_LINE
        if exit_entry is MenuEntry.QUIT:
            notice = Text(gettext("Thanks for playing! You can close this tab."))


def _resume_run(session: PlayerSession, run_id: str) -> Flow[RunResult | None]:
    """Return None if the run does not exist, belongs to another device or needs another word list.

    Raise `ValidationError` if a restart of an ephemeral server has erased it.
    """
    record = session.store.load_run(run_id) if run_id else None
    if run_id and not record and session.app.is_ephemeral:
        raise ValidationError(gettext("The arcade has restarted, so the game that you were playing is gone."))
    if not record or record.run_key.player.device != session.device:
        return None
    if builtin_words := find_builtin_list(record.run_key.board.word_list):  # another tab may have changed the language
        session.select_word_language(builtin_words.language)
    if not can_resume_run(session, record):
        return None
    session.set_player_name(record.run_key.player.name)
    return (yield from play_run(*restore_run(session, record)))
