"""The page and its static files, held in memory and compressed in advance."""

import gzip
from pathlib import Path

from aiohttp import web

from wordarcade.server.documents import render_index_document, render_manifest
from wordarcade.server.markup import cache_by_locale
from wordarcade.server.requests import build_response_headers

STATIC_DIRECTORY = Path(__file__).parent / "static"
# In cascade order. The style sheets of other features follow alphabetically.
BASE_STYLE_SHEETS = "theme.css", "style.css", "blocks.css", "game.css", "touch.css", "small.css"
OTHER_DOCUMENTS_FILES = "scores.js", "print.js", "print.css"  # the game's page does not load these
CONTENT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


class Asset:
    def __init__(self, body: bytes, content_type: str) -> None:
        self._body = body
        self._compressed_body = gzip.compress(body)
        self._content_type = content_type

    def build_response(self, request: web.Request) -> web.Response:
        body, headers = self._body, build_response_headers(request) | {"Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = self._compressed_body, "gzip"
        charset = "utf-8" if self._content_type.startswith("text/") else None
        return web.Response(body=body, content_type=self._content_type, charset=charset, headers=headers)


def load_static_assets() -> dict[str, Asset]:
    """Return the assets by their URL paths. `/style.css` is the game's style sheets, which compress better as one."""
    paths = sorted(STATIC_DIRECTORY.iterdir())
    bundled_names = [path.name for path in paths if path.suffix == ".css" and path.name not in OTHER_DOCUMENTS_FILES]
    assets = {
        f"/{path.name}": Asset(path.read_bytes(), CONTENT_TYPES[path.suffix])
        for path in paths
        if path.name not in bundled_names
    }
    feature_names = [name for name in bundled_names if name not in BASE_STYLE_SHEETS]
    style_sheet = b"\n".join((STATIC_DIRECTORY / name).read_bytes() for name in (*BASE_STYLE_SHEETS, *feature_names))
    return assets | {"/style.css": Asset(style_sheet, "text/css")}


@cache_by_locale(64)
def build_index_asset(origin: str, is_room_link: bool) -> Asset:
    """`origin` comes from the request. As part of the cache key, a forged one cannot reach another client."""
    script_names = sorted(path.name for path in STATIC_DIRECTORY.glob("*.js") if path.name not in OTHER_DOCUMENTS_FILES)
    return Asset(render_index_document(script_names, origin, is_room_link).encode(), "text/html")


@cache_by_locale(16)
def build_manifest_asset() -> Asset:
    return Asset(render_manifest().encode(), "application/manifest+json")
