"""The Rules screen: the rules of every game on one page."""

from wordarcade.core.rounds import POINTS_PER_WORD, POINTS_WITH_HINT
from wordarcade.games import get_scored_games
from wordarcade.i18n import gettext
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Block, Heading, Page, Settings, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.prompts import confirm


def show_rules(session: PlayerSession) -> Flow[bool]:
    """Return whether the player then wants to start a game."""
    page = build_rules_page(session.settings, is_ephemeral=session.app.is_ephemeral)
    return (yield from confirm(page, gettext("Start a game?"), prompt_id="rules.start_game")) is True


def build_rules_page(settings: Settings, *, is_ephemeral: bool = False) -> Page:
    blocks: list[Block] = []
    for game in get_scored_games().values():
        blocks += Heading(game.title), Text(game.get_variant(settings).rules), BLANK_LINE
    if is_ephemeral:
        persistence = gettext("An invalid or repeated guess is free. A run lasts until the arcade restarts.")
    else:
        persistence = gettext("An invalid or repeated guess is free, and every guess is saved.")
    scoring = join_sentences(
        gettext(
            "Each word found is {points} points, or {hint_points} if you typed ? for its hint.",
            points=POINTS_PER_WORD,
            hint_points=POINTS_WITH_HINT,
        ),
        gettext("A run goes on until you stop or lose a word, and your best run goes on the board."),
        persistence,
        gettext("On Evil, the word changes to dodge your guesses."),
    )
    return Page(gettext("Rules"), [*blocks, Heading(gettext("Scoring")), Text(scoring)])
