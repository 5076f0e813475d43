"""The screen of one day: its words, its card and, on a server, everyone else's scores."""

from datetime import date
from functools import partial

from wordarcade.games import GAMES
from wordarcade.i18n import gettext
from wordarcade.modes.calendar import validate_daily_date
from wordarcade.modes.daily import (
    DailyMode,
    DailyRuns,
    build_card_blocks,
    ensure_par,
    list_unfinished_games,
    load_daily_runs,
    select_finished_runs,
)
from wordarcade.modes.daily_card import format_daily_result
from wordarcade.screens.history.distribution import Comparison, compare_with_others
from wordarcade.screens.history.tokens import (
    Destination,
    build_player_token,
    build_review_token,
    decode_date,
    encode_date,
)
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Prompt, Row, Text
from wordarcade.ui.dates import format_date, format_short_date
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import Option, number_options, parse_option, prompt_for_value
from wordarcade.ui.resume_token import TokenKind


def show_day(session: PlayerSession, encoded_date: str) -> Flow[Destination]:
    """Play the selected game, or review it if it was finished on a past day.

    Raise `ValidationError` if the date has no words yet.
    """
    today = session.get_today()
    day = validate_daily_date(decode_date(encoded_date, today), today)
    runs = load_daily_runs(session, day)
    finished_runs, unfinished_games = select_finished_runs(runs), list_unfinished_games(runs)
    comparison = compare_with_others(session, day, finished_runs) if session.origin and finished_runs else Comparison()
    options: list[Option[str]] = []
    for game, run in runs.items():
        if comparison.charts and game in finished_runs:  # whose result is on the card, and would crowd the line
            detail = gettext("Review") if day < today and game.supports_review else ""
        else:
            detail = format_daily_result(game, ensure_par(game, run.round) if run else None)
        options.append(Option(game.key, game.title, detail))
    options += Option(TokenKind.MENU, gettext("Menu")), Option(TokenKind.CALENDAR, gettext("Past days"))
    default = unfinished_games[0].key if unfinished_games else TokenKind.MENU if day == today else TokenKind.CALENDAR
    prompt = Prompt(
        _build_page(session, day, runs, comparison),
        gettext("Choose"),
        number_options(options),
        str([option.value for option in options].index(default) + 1),
        inline_choices=bool(comparison.charts),  # which leaves the screen to the charts
        prompt_id="daily.menu",
    )
    match (yield from prompt_for_value(prompt, partial(parse_option, options))):
        case TokenKind.MENU:
            return None
        case TokenKind.CALENDAR:
            return build_player_token(session, TokenKind.CALENDAR, encode_date(day, today))
        case game_key:
            game = GAMES[game_key]
    if day == today:
        return (yield from DailyMode.start_from_menu(session, game))  # the new day's word, if midnight has passed
    if game in finished_runs and game.supports_review:
        return build_review_token(finished_runs[game])
    return (yield from DailyMode.create_for_day(session, game, day).start())


def _build_page(session: PlayerSession, day: date, runs: DailyRuns, comparison: Comparison) -> Page:
    card, name = build_card_blocks(session, day, runs), session.player.name
    if day == session.get_today():
        title, status = gettext("Today"), join_with_commas(name, format_short_date(day))
        introduction = gettext("One attempt at each of today's words. Par is the solver's score.")
    else:
        title, status = format_date(day), name
        introduction = gettext("One attempt at each word. A word played late does not count for a streak.")
    blocks: list[Block]
    if comparison.charts:
        blocks = [*card, BLANK_LINE, Row([[chart] for chart in comparison.charts])]
    else:
        blocks = [BLANK_LINE, *(card or [Text(introduction, centered=True)]), BLANK_LINE]
    notice = Text(comparison.summary, "accent") if comparison.summary else BLANK_LINE
    if not notice.text and card and day != session.get_today():
        notice = Text(gettext("Choose a finished word to review it."), "quiet")
    status = join_with_commas(status, session.builtin_words.display_name)
    return Page(title, blocks, status, notice)
