"""The manifest, the icons, and the preview of a link in a chat."""

import re
import struct
import zlib

import pytest

from tests.support.server import run_async, run_test_server
from tools.build_icons import build_images
from wordarcade.server.assets import STATIC_DIRECTORY


def read_png_size(data):
    assert data.startswith(b"\x89PNG")
    return "{}x{}".format(*struct.unpack(">II", data[16:24]))


def decompress_image(data):
    """Return the header, palette and pixels of a PNG, whose compressed bytes depend on the build of zlib."""
    header, separator, compressed = data.partition(b"IDAT")
    return (header[:-4], zlib.decompressobj().decompress(compressed)) if separator else data


async def fetch_preview_tags(session, url, **headers):
    document = await (await session.get(url, headers=headers)).text()
    return dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', document))


def test_images_match_their_tool():
    for name, contents in build_images().items():
        assert decompress_image((STATIC_DIRECTORY / name).read_bytes()) == decompress_image(contents), name


@run_async
async def test_manifest_and_page_name_icons_of_required_sizes(database):
    async with run_test_server(database) as (url, session):
        response = await session.get(url)
        assert "manifest-src 'self'" in response.headers["Content-Security-Policy"]
        links = dict(re.findall(r'<link rel="([\w-]+)" href="([^"]+)"', await response.text()))
        manifest = await (await session.get(url + links["manifest"])).json()
        assert (manifest["name"], manifest["start_url"], manifest["display"]) == ("Word Arcade", "/", "standalone")
        sizes = {icon["src"]: icon["sizes"] for icon in manifest["icons"]} | {links["apple-touch-icon"]: "180x180"}
        assert sorted(sizes.values()) == ["180x180", "192x192", "512x512"]
        for path, size in sizes.items():
            icon = await session.get(url + path)
            assert (icon.headers["Content-Type"], read_png_size(await icon.read())) == ("image/png", size)


@run_async
async def test_link_preview_is_same_for_every_room(database):
    async with run_test_server(database) as (url, session):
        home, room, other_room = [await fetch_preview_tags(session, url + path) for path in ("/", "/r/BCDF", "/r/GHJK")]
        assert (home["title"], room["title"], room) == ("Word Arcade", "Join my game in Word Arcade", other_room)
        image = await (await session.get(room["image"])).read()
        assert read_png_size(image) == f"{room['image:width']}x{room['image:height']}"


@pytest.mark.parametrize(
    ("host", "expected"), [("other.example", "other.example"), ('x"><script>', "localhost"), ("a@b/c", "localhost")]
)
@run_async
async def test_forged_host_affects_only_its_own_response(database, host, expected):
    async with run_test_server(database) as (url, session):
        assert (await fetch_preview_tags(session, url, Host=host))["image"] == f"http://{expected}/preview.png"
        response = await session.get(url)
        assert f'"{url}/preview.png"' in await response.text()
        assert "private" in response.headers["Cache-Control"]
