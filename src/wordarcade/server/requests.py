"""Client identity and origin checks for HTTP requests, and the headers common to all responses."""

import re
import secrets
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from hashlib import sha256
from zoneinfo import ZoneInfo, available_timezones

from aiohttp import web

from wordarcade.i18n import gettext
from wordarcade.server.dependencies import ServerDependencies
from wordarcade.server.listening import WILDCARD_HOSTS, list_reachable_hosts
from wordarcade.server.rate_limits import SECONDS_PER_DAY, ClientIdentity
from wordarcade.ui.connection_info import ConnectionInfo, RoomLimiter
from wordarcade.ui.resume_token import ResumeToken, TokenKind

COOKIE_NAME = "word_arcade"
_TIMEZONE_NAMES = available_timezones()
_HOST_PATTERN = re.compile(r"[\w.:\[\]-]{1,200}", re.ASCII)
_LOCAL_HOST_PATTERN = re.compile(r"^(127\.0\.0\.1|localhost|0\.0\.0\.0|\[::1?\])(?=:|$)")


def identify_client(
    dependencies: ServerDependencies, request: web.Request, response: web.StreamResponse
) -> ClientIdentity:
    """Identify the browser by its cookie, and set or renew that on `response`. Only the cookie's hash is stored."""
    token = request.cookies.get(COOKIE_NAME, "")
    if not re.fullmatch("[0-9a-f]{32}", token):
        token = secrets.token_hex(16)
    is_secure = _get_forwarded_header(dependencies, request, "Proto") == "https" or request.secure
    max_age_seconds = dependencies.cookie_lifetime_days * SECONDS_PER_DAY
    response.set_cookie(COOKIE_NAME, token, max_age=max_age_seconds, httponly=True, samesite="Lax", secure=is_secure)
    address = _get_forwarded_header(dependencies, request, "For") or request.remote or ""
    return ClientIdentity(sha256(token.encode()).hexdigest()[:32], address)


def require_same_origin(request: web.Request) -> None:
    """Raise HTTPForbidden for a cross-site request from a browser. Other clients send neither header."""
    origin = request.headers.get("Origin")
    is_cross_origin = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    if is_cross_origin or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise web.HTTPForbidden(text=gettext("Word Arcade is played from its own page."))


def require_https(dependencies: ServerDependencies, request: web.Request) -> None:
    """Redirect plain HTTP behind a trusted router. Over HTTP, a browser neither sends nor replaces a secure cookie."""
    if _get_forwarded_header(dependencies, request, "Proto") == "http":
        raise web.HTTPPermanentRedirect(f"https://{_get_request_host(request)}{request.rel_url}")


def build_connection_info(
    dependencies: ServerDependencies, request: web.Request, device: str, limiter: RoomLimiter
) -> ConnectionInfo:
    query, time_zone = request.query, _parse_timezone(request)
    return ConnectionInfo(
        device=device,
        today=lambda: datetime.now(time_zone).date(),
        resume_token=str(ResumeToken(TokenKind.ROOM, query["room"])) if "room" in query else query.get("place", ""),
        origin=get_public_origin(dependencies, request),
        limiter=limiter,
        in_browser="terminal" not in query,
        is_page="protocol" in query and "terminal" not in query,
        is_piped=query.get("terminal") == "piped",
    )


def build_response_headers(request: web.Request) -> dict[str, str]:
    host = _get_request_host(request)  # Safari before 16 does not match a WebSocket against `'self'`
    return {
        "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"manifest-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "private, no-cache",
    }


def _parse_timezone(request: web.Request) -> tzinfo:
    """Parse `tz`: an IANA name or, from a terminal, an offset in minutes east of UTC. The default is UTC."""
    name = request.query.get("tz", "")
    if name in _TIMEZONE_NAMES:
        return ZoneInfo(name)
    return timezone(timedelta(minutes=int(name))) if re.fullmatch("-?[0-9]{1,3}", name) else UTC


def get_public_origin(dependencies: ServerDependencies, request: web.Request) -> str:
    """Return the origin for shared links: that of `request`, with loopback replaced by a reachable address."""
    origin_scheme = request.headers.get("Origin", "").partition("://")[0]  # reveals TLS at an untrusted proxy
    scheme = _get_forwarded_header(dependencies, request, "Proto") or origin_scheme
    host = _get_request_host(request)
    if dependencies.listen_host in WILDCARD_HOSTS and not dependencies.trust_forwarded_headers:
        host = _LOCAL_HOST_PATTERN.sub(list_reachable_hosts(dependencies.listen_host)[0], host)
    return f"{'https' if scheme == 'https' else 'http'}://{host}"


def _get_request_host(request: web.Request) -> str:
    return request.host if _HOST_PATTERN.fullmatch(request.host) else "localhost"


def _get_forwarded_header(dependencies: ServerDependencies, request: web.Request, suffix: str) -> str:
    """Return the last value of `X-Forwarded-<suffix>`, which the router appended. The client controls the others."""
    if not dependencies.trust_forwarded_headers:
        return ""
    return ",".join(request.headers.getall(f"X-Forwarded-{suffix}", ())).rpartition(",")[2].strip()
