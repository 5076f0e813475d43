"""Selection of the locale of a request."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

from wordarcade.i18n import SOURCE_LOCALE, find_locale, use_locale

LOCALE_COOKIE_NAME = "word_arcade_locale"
MAX_ACCEPTED_LANGUAGES = 20
_LANGUAGE_RANGE_PATTERN = re.compile(r"\s*([\w-]+)\s*(?:;\s*[qQ]=([01](?:\.\d*)?)\s*)?", re.ASCII)


def with_query_locale(handler: Handler) -> Handler:
    """Make `handler`, and the tasks and scheduler jobs that it starts, run in the locale of the `locale` parameter.

    This is for the routes that programs use, so the default is English whatever the headers say. An aiohttp middleware
    would retain twice as many frames for each open WebSocket.
    """

    async def handle_in_locale(request: web.Request) -> web.StreamResponse:
        with use_locale(_get_query_locale(request) or SOURCE_LOCALE):
            return await handler(request)

    return handle_in_locale


def with_browser_locale(handler: Handler, server_locale: str) -> Handler:
    """Run `handler` in the first locale found in the query, the cookie, `server_locale` or `Accept-Language`."""

    async def handle_in_locale(request: web.Request) -> web.StreamResponse:
        browser_languages = parse_accept_language(request.headers.get("Accept-Language", ""))
        with use_locale(find_locale([_get_chosen_locale(request), server_locale, *browser_languages, SOURCE_LOCALE])):
            response = await handler(request)
        response.headers["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
        return response

    return handle_in_locale


def remember_chosen_locale(request: web.Request, response: web.StreamResponse, max_age_seconds: int) -> None:
    """Set or renew the cookie. The page cannot, since Safari expires a script's cookies after a week."""
    if locale := _get_chosen_locale(request):
        response.set_cookie(LOCALE_COOKIE_NAME, locale, max_age=max_age_seconds, httponly=True, samesite="Lax")


def parse_accept_language(header: str) -> list[str]:
    """Return the language tags by descending weight, without those that are malformed or have a weight of 0."""
    matches = filter(None, map(_LANGUAGE_RANGE_PATTERN.fullmatch, header.split(",")[:MAX_ACCEPTED_LANGUAGES]))
    weight_by_tag = {match[1]: float(match[2] or 1) for match in matches}
    return sorted(filter(weight_by_tag.get, weight_by_tag), key=weight_by_tag.__getitem__, reverse=True)


def _get_query_locale(request: web.Request) -> str:
    return find_locale([request.query.get("locale", "")])


def _get_chosen_locale(request: web.Request) -> str:
    return _get_query_locale(request) or find_locale([request.cookies.get(LOCALE_COOKIE_NAME, "")])
