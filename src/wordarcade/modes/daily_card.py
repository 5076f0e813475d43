"""The results of a day's words as text: the score against par, and the card to share."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from wordarcade.core.rounds import Round
from wordarcade.games.base import Game
from wordarcade.i18n import gettext, ngettext, pgettext
from wordarcade.ui.blocks import CopyableText
from wordarcade.ui.dates import format_date
from wordarcade.ui.formatting import format_over_par, join_sentences


def format_daily_result(game: Game[Any], round_: Round | None) -> str:
    if not round_:
        return gettext("To play")
    if not round_.is_over:
        return gettext("Begun")
    if round_.won:
        return gettext("{label}: {score}, par {par}", label=game.cost_label, score=round_.cost, par=round_.par)
    return gettext("Lost: counts as {score}, par {par}", score=_compute_score(round_), par=round_.par)


def format_par_result(round_: Round) -> str:
    loss = "" if round_.won else gettext("It counts as {score}.", score=_compute_score(round_))
    if round_.over_par > 0:
        result = gettext("Par is {par}, so that is {count} over par.", par=round_.par, count=round_.over_par)
    elif round_.over_par < 0:
        result = gettext("Par is {par}, so that is {count} under par.", par=round_.par, count=-round_.over_par)
    else:
        result = gettext("Par is {par}, so that is level par.", par=round_.par)
    return join_sentences(loss, result)


def format_streak(day_count: int) -> str:
    return ngettext("🔥 Streak: {count} day", "🔥 Streak: {count} days", day_count)


def build_share_card(
    day: date, finished_rounds: Mapping[Game[Any], Round], streak: int, link: str, language_name: str = ""
) -> CopyableText:
    """A `streak` of 0 and an empty `link` or `language_name` are omitted."""
    heading = _format_heading(day, sum(round_.over_par for round_ in finished_rounds.values()))
    lines = [f"{heading} ({language_name})" if language_name else heading]
    lines += [_format_row(game, round_) for game, round_ in finished_rounds.items()]
    if streak:
        lines.append(format_streak(streak))
    return CopyableText([*lines, link] if link else lines)


def _compute_score(round_: Round) -> int:
    return round_.compute_score(round_.cost, won=round_.won)


def _format_heading(day: date, over_par: int) -> str:
    if over_par > 0:
        return gettext("Word Arcade, {date}: {count} over par", date=format_date(day), count=over_par)
    if over_par < 0:
        return gettext("Word Arcade, {date}: {count} under par", date=format_date(day), count=-over_par)
    return gettext("Word Arcade, {date}: level par", date=format_date(day))


def _format_row(game: Game[Any], round_: Round) -> str:
    cells = (
        game.format_share_grid(round_),
        game.title,
        format_over_par(round_.over_par) if round_.won else pgettext("share card", "lost"),
        "💡" if round_.hint_used else "",
        pgettext("share card", "(played late)") if round_.is_late else "",
    )
    return " ".join(filter(None, cells))
