"""`/scores`: the leaderboards for a projector. `static/scores.js` polls the same URL, and shows each group in turn."""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from http import HTTPStatus
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlencode

from aiohttp import web

from wordarcade.i18n import get_locale, gettext
from wordarcade.server.assets import Asset
from wordarcade.server.dependencies import ServerDependencies
from wordarcade.server.html import render_blocks
from wordarcade.server.markup import localize_url, render_html
from wordarcade.server.requests import build_response_headers, require_https
from wordarcade.server.scheduler import BatchScheduler
from wordarcade.ui.scores_overview import BoardGroup, PeriodBoards, ScoresOverview

SNAPSHOT_TTL_SECONDS = 2  # for a viewer who already has the page
NO_SCRIPT_REFRESH_SECONDS = 15


class ScoresQuery(NamedTuple):
    is_still: bool = False
    difficulty: str = ""  # the key of the only group to show
    language: str = ""  # of the words, if they are not the server's default
    has_locale: bool = False  # then links keep it, since the browser's language may differ

    def build_url(self) -> str:
        values = {"language": self.language, "difficulty": self.difficulty}
        parameters = [urlencode({name: value}) for name, value in values.items() if value] + ["still"] * self.is_still
        return localize_url(f"/scores?{'&'.join(parameters)}".removesuffix("?"), includes_default=self.has_locale)


class _Snapshot:
    """The boards as they were read once, in one locale and language. Each of their documents is rendered once."""

    def __init__(self, overview: ScoresOverview | None) -> None:
        self.overview, self.created_at = overview, monotonic()
        self.get_document: Callable[[ScoresQuery], tuple[Asset, str]] = cache(partial(_build_document, overview))


class ScoresRoutes:
    def __init__(self, dependencies: ServerDependencies, scheduler: BatchScheduler) -> None:
        self._dependencies, self._scheduler = dependencies, scheduler
        self._reads: dict[tuple[str, str], asyncio.Task[_Snapshot]] = {}  # the latest, by locale and language

    def build_routes(self) -> list[web.RouteDef]:
        return [web.get("/scores", self._handle_scores)]

    async def _handle_scores(self, request: web.Request) -> web.Response:
        require_https(self._dependencies, request)
        known_etags = [etag.value for etag in request.if_none_match or ()]
        language = request.query.get("language", "").lower()
        language = language if language in self._dependencies.word_languages else ""
        snapshot = await self._get_snapshot(language, SNAPSHOT_TTL_SECONDS if known_etags else 0)
        difficulty = request.query.get("difficulty", "").lower()
        is_listed = snapshot.overview and any(group.key == difficulty for group in snapshot.overview.groups)
        query = ScoresQuery(
            "still" in request.query, difficulty if is_listed else "", language, "locale" in request.query
        )
        asset, etag = snapshot.get_document(query)
        if etag in known_etags and snapshot.overview:
            response = web.Response(status=HTTPStatus.NOT_MODIFIED, headers=build_response_headers(request))
        else:
            response = asset.build_response(request)
            response.set_status(HTTPStatus.OK if snapshot.overview else HTTPStatus.SERVICE_UNAVAILABLE)
        response.etag = etag
        return response

    async def _get_snapshot(self, language: str, max_age_seconds: float) -> _Snapshot:
        """Return the latest snapshot if it is recent enough. Concurrent requests share one read."""
        read = self._reads.get(key := (get_locale(), language))
        if not read or (
            read.done() and (read.exception() or monotonic() - read.result().created_at >= max_age_seconds)
        ):
            read = self._reads[key] = asyncio.create_task(self._read_snapshot(language))
        return await asyncio.shield(read)

    async def _read_snapshot(self, language: str) -> _Snapshot:
        try:
            return _Snapshot(await self._scheduler.submit(partial(self._dependencies.build_scores_overview, language)))
        except self._dependencies.store_error_type:
            return _Snapshot(None)


def _build_document(overview: ScoresOverview | None, query: ScoresQuery) -> tuple[Asset, str]:
    """Return the document and its entity tag."""
    body = render_scores_document(overview, query).encode()
    return Asset(body, "text/html"), sha256(body).hexdigest()[:16]


def render_scores_document(overview: ScoresOverview | None, query: ScoresQuery) -> str:
    """Render the page. `overview` is None while the database is unavailable."""
    word_list = overview.word_list if overview else ""
    title = gettext("Word Arcade {title} {status}", title=gettext("Highscores"), status=word_list).strip()
    outage_message = gettext("The scores will be back in a moment.")
    if overview:
        groups = [group for group in overview.groups if query.difficulty in ("", group.key)]
        content = "".join(_render_group(title, group, overview, query) for group in groups)
    else:
        content = render_html(t"<section><header><h1>{title}</h1></header><p class=outage>{outage_message}</section>")
    updater = render_html(t"""<script type="module" src="/scores.js"></script>
<noscript><meta http-equiv="refresh" content="{NO_SCRIPT_REFRESH_SECONDS}"></noscript>""")
    offline_message = gettext("Reconnecting… These scores may be out of date.")
    return render_html(t"""<!doctype html>
<html lang="{get_locale()}" class="scores">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/style.css">
{"" if query.is_still else updater:raw}
<main>{content:raw}</main>
<p id="scores-alert" role="alert" data-message="{offline_message}"></p>
</html>""")


def _render_group(title: str, group: BoardGroup, overview: ScoresOverview, query: ScoresQuery) -> str:
    """Render one screenful: a heading, a row of boards for each period, and the links."""
    periods = "".join(map(_render_period, group.periods))
    links = _render_links(overview, query)
    return render_html(t"""<section data-key="{group.key}">
<header><h1><span>{title}</span> <strong>{group.title}</strong></h1><p>{links:raw}</p></header>
{periods:raw}<p class=sync-notice>{overview.notice}</p></section>""")


def _render_period(period: PeriodBoards) -> str:
    tables = "".join(render_html(t"<div>{render_blocks([table]):raw}</div>") for table in period.tables)
    heading = render_html(t"<h2>{period.title} <small>{period.description}</small></h2>")
    return render_html(t"<div class=period>{heading:raw}{tables:raw}</div>\n")


def _render_links(overview: ScoresOverview, query: ScoresQuery) -> str:
    labels = {group.key: group.title for group in overview.groups} | {"": gettext("All levels")}
    links = [
        (query._replace(difficulty=key).build_url(), label)
        for key, label in labels.items()
        if len(overview.groups) > 1 and key != query.difficulty
    ]
    links += [(query._replace(language=code).build_url(), label) for code, label in overview.other_languages]
    toggle_label = gettext("Refresh") if query.is_still else gettext("Stop refreshing")
    links.append((query._replace(is_still=not query.is_still).build_url(), toggle_label))
    links.append((localize_url("/", includes_default=query.has_locale), gettext("Play the game")))
    return " ".join(render_html(t'<a href="{url}">{label}</a>') for url, label in links)
