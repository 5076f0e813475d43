"""Adds the player's settings and pending events to every prompt of a session, and handles `/quick`."""

from copy import replace

from wordarcade.i18n import gettext, gettext_noop
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import Prompt, Settings, Text
from wordarcade.ui.flow import ROOM_UPDATED, Flow, Reply, forward_prompts
from wordarcade.ui.navigation import is_command
from wordarcade.ui.prompts import QUICK_COMMAND

QUICK_ON_MESSAGE = gettext_noop("One-key guesses are on: a letter is a guess. Space starts a whole word.")
QUICK_OFF_MESSAGE = gettext_noop("One-key guesses are off: type a guess, then press Enter.")


def attach_player_state[T](session: PlayerSession, flow: Flow[T]) -> Flow[T]:
    """Run `flow`. This must wrap every flow that repeats a prompt, so that each event is delivered once."""
    is_room_update = False
    quick_notice: Text | None = None  # shown until the next answer

    def handle_prompt(prompt: Prompt) -> Flow[Reply]:
        nonlocal is_room_update, quick_notice
        if prompt.is_remote or prompt.is_retry:  # from a server, which has added the state that it keeps
            return (yield apply_local_settings(session.settings, prompt))
        while True:
            if quick_notice:
                prompt = prompt.with_notice(quick_notice)
            reply = yield _add_state(session, prompt.without_events() if is_room_update else prompt)
            is_room_update = reply is ROOM_UPDATED
            if reply is ROOM_UPDATED:
                return reply
            quick_notice, session.has_pending_quick_offer = None, False
            if not (is_command(reply, QUICK_COMMAND) and _accepts_quick_command(session, prompt)):
                return reply
            session.set_quick(not session.settings.quick)
            quick_notice = Text(gettext(QUICK_ON_MESSAGE if session.settings.quick else QUICK_OFF_MESSAGE), "accent")

    return forward_prompts(flow, handle_prompt)


def apply_local_settings(settings: Settings, prompt: Prompt) -> Prompt:
    """Turn motion off and high contrast on for a server's `prompt`, if the terminal's own `settings` do."""
    motion, high_contrast = (
        settings.motion and prompt.settings.motion,
        settings.high_contrast or prompt.settings.high_contrast,
    )
    return replace(prompt, settings=replace(prompt.settings, motion=motion, high_contrast=high_contrast))


def format_quick_offer() -> str:
    return gettext("Tip: after /quick, one key is a guess, with no Enter.")


def _accepts_quick_command(session: PlayerSession, prompt: Prompt) -> bool:
    """The setting belongs to a player, so there must be one."""
    return not prompt.masked and bool(prompt.round_id or session.preferences.name)


def _add_state(session: PlayerSession, prompt: Prompt) -> Prompt:
    page = prompt.page
    if session.pending_events:
        page = replace(page, events=(*session.pending_events, *page.events))
        session.pending_events.clear()
    if session.has_pending_quick_offer:
        page = replace(page, tip=format_quick_offer())
        prompt = replace(prompt, commands=(QUICK_COMMAND, *prompt.commands))
    return replace(prompt, page=page, settings=session.settings)
