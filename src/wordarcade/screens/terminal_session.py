"""The outermost flow of a terminal, and the page that it prints on exit."""

from contextlib import suppress
from copy import replace

from wordarcade.i18n import gettext
from wordarcade.modes.base import RunResult
from wordarcade.screens.player_state import attach_player_state, format_quick_offer
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import Page, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import describe_saved_game, join_sentences
from wordarcade.ui.prompts import ReturnToMenu
lazy from wordarcade.modes.registry import restore_run
lazy from wordarcade.screens.menu import run_main_menu


def run_terminal_session(session: PlayerSession, game_flow: Flow[RunResult] | None = None) -> Flow[Page | None]:
    """Play `game_flow` and return its final page. Without one, or if the player leaves it, run the menu instead."""
    return attach_player_state(session, _play_or_run_menu(session, game_flow))


def _play_or_run_menu(session: PlayerSession, game_flow: Flow[RunResult] | None) -> Flow[Page | None]:
    if game_flow:
        with suppress(ReturnToMenu):
            mode, run, page = yield from game_flow
            blocks = [*page.blocks, *mode.view.build_exit_blocks(run)]
            tip = format_quick_offer() if session.has_pending_quick_offer else ""
            return replace(page, blocks=blocks, tip=tip, events=tuple(session.pending_events))
    yield from run_main_menu(session)
    return None


def build_exit_page(session: PlayerSession, run_id: str) -> Page:
    """Return the closing message, with a summary of the run `run_id` if that exists."""
    thanks = gettext("Thanks for playing!")
    if not (record := session.store.load_run(run_id)):
        return Page("", [Text(thanks)])
    mode, run = restore_run(session, record)
    persistence = "" if run.ended else describe_saved_game(is_ephemeral=session.app.is_ephemeral)
    message = join_sentences(thanks, mode.view.format_exit_message(run), persistence)
    return Page("", [Text(message), *mode.view.build_exit_blocks(run)])
