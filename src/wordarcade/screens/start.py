"""Start Game: the prompts for the name, the game and the mode, and the hand-over to rooms."""

from collections.abc import Callable
from typing import Any

from wordarcade.core.errors import ValidationError
from wordarcade.games import GAMES
from wordarcade.games.base import Game
from wordarcade.i18n import gettext
from wordarcade.modes.base import MenuMode, RunResult
from wordarcade.modes.registry import MODES
from wordarcade.session import PlayerSession, prompt_for_name
from wordarcade.ui.blocks import BLANK_LINE, Page, Prompt, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.prompts import Option, build_prompt_page, choose_option, prompt_for_value
from wordarcade.ui.resume_token import ResumeToken, TokenKind


def start_game(session: PlayerSession) -> Flow[RunResult | None]:
    """Play the game and mode that the player selects. Return None if they select Play Together."""
    yield from prompt_for_name(session, gettext("Start Game"), prompt_id="start.name")
    options: list[Option[str | None]] = [Option(game.key, game.title, game.description) for game in GAMES.values()]
    options.append(Option(None, gettext("Play Together"), gettext("With friends or a class, by a link")))
    page = build_prompt_page(gettext("Start Game"), gettext("Which game, {name}?", name=session.player.name))
    game_key = yield from choose_option(page, options, prompt_id="start.game")
    if game_key is None:
        yield from open_room_screens(session, ResumeToken(TokenKind.PLAY_TOGETHER))
        return None
    mode_type = yield from _choose_mode(session, GAMES[game_key])
    return (yield from mode_type.start_from_menu(session, GAMES[game_key]))


def open_room_screens(session: PlayerSession, token: ResumeToken) -> Flow[None]:
    """Open the room screen of `token`, or in a terminal prompt for a link. Raise `ValidationError` if neither works."""
    if session.room_navigator:
        yield from session.room_navigator.run_screens(session, token)
    elif session.join_server:
        yield from _join_by_link(session.join_server)
    elif message := session.app.rooms_unavailable_message:
        raise ValidationError(gettext(message))
    else:
        raise ValidationError(gettext("Playing together needs a server."))


def open_link(session: PlayerSession, text: str) -> Flow[None]:
    """Open the room whose code or link is `text`. Raise `ValidationError` if it cannot be opened."""
    if session.room_navigator:
        yield from session.room_navigator.open_link(session, text)
    elif session.join_server:
        yield from session.join_server(text)


def _choose_mode(session: PlayerSession, game: Game[Any]) -> Flow[type[MenuMode[Any]]]:
    """Prompt only if several modes support `game`."""
    mode_types = [mode_type for mode_type in MODES.values() if mode_type.supports_game(game)]
    if len(mode_types) == 1:
        return mode_types[0]
    options = [
        Option(mode_type.key, gettext(mode_type.title), mode_type.description and gettext(mode_type.description))
        for mode_type in mode_types
    ]
    page = build_prompt_page(game.title, gettext("How will you play?"), session.player.name)
    return MODES[(yield from choose_option(page, options, prompt_id=f"start.mode:{game.key}"))]


def _join_by_link(join_server: Callable[[str], Flow[object]]) -> Flow[None]:
    """Prompt for links until `join_server` accepts one."""
    notice = BLANK_LINE
    while True:
        try:
            link = yield from _prompt_for_link(notice)
            yield from join_server(link)
            return
        except ValidationError as error:
            notice = Text(str(error), "bad")


def _prompt_for_link(notice: Text) -> Flow[str]:
    request = Text(gettext("Paste a room's link, or a server's address."), "strong", centered=True)
    advice = gettext(
        "No link yet? Whoever runs `word-arcade serve --host 0.0.0.0` has a server, and it prints its address."
    )
    blocks = [BLANK_LINE, request, BLANK_LINE, Text(advice, "quiet", centered=True)]
    prompt = Prompt(Page(gettext("Play Together"), blocks, notice=notice), gettext("Link"), prompt_id="start.link")
    return prompt_for_value(prompt, _parse_link)


def _parse_link(answer: str) -> str:
    link = answer.strip()
    if not link or link.startswith("/"):
        raise ValidationError(gettext("Paste a link, or type a server's address."))
    return link
