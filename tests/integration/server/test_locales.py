"""Each connection and each request has its own locale."""

import asyncio
import json
import re
from contextlib import closing
from html import unescape

import pytest
from aiohttp.test_utils import TestServer

from tests.support.blocks import SAMPLE_BLOCKS
from tests.support.drivers import WebSocketClient, create_app_context, create_client_session, start_browser_flow
from tests.support.flows import HANGMAN
from tests.support.pseudo_locale import PSEUDO_LOCALE, install_pseudo_locale, pseudo_translate
from tests.support.server import run_async, run_test_server
from wordarcade import i18n
from wordarcade.cli.server_dependencies import build_server_dependencies
from wordarcade.client.address import RemoteError, parse_address
from wordarcade.client.connection import ServerClient
from wordarcade.client.session import RemoteSession
from wordarcade.server.app import ArcadeServer
from wordarcade.server.assets import STATIC_DIRECTORY
from wordarcade.server.documents import build_script_messages
from wordarcade.server.html import render_blocks
from wordarcade.server.locales import LOCALE_COOKIE_NAME
from wordarcade.ui import blocks as b
from wordarcade.ui.flow import BLOCKING_STEP, advance_flow
from wordarcade.words.word_list import BUILTIN_WORDS

LOCALES = "en", PSEUDO_LOCALE


@pytest.fixture(scope="module", autouse=True)
def pseudo_catalog(tmp_path_factory):
    with install_pseudo_locale(tmp_path_factory.mktemp("locale")):
        yield


def find_english_words(html):
    """Return the Latin words in the text and the labels of `html`, other than slash commands."""
    labels = re.findall(r'(?:label|placeholder)="([^"]*)"', html)
    text = unescape(" ".join([re.sub("<[^>]*>", " ", html), *labels]))
    return set(re.findall(r"(?<![/\w])[A-Za-z][a-z]+", text))


async def connect_in_locales(url, session):
    clients = [WebSocketClient(session) for _ in LOCALES]
    for client, locale in zip(clients, LOCALES, strict=True):
        await client.connect(url, f"?locale={locale}")
    return clients


@run_async
async def test_every_step_runs_in_its_locale(connect):
    """With SQLite, quick steps run in a shared batch on the event loop. With PostgreSQL they run in threads."""
    locales_at_close = []

    def create_flow(connection):
        def build_prompt(step, **fields):
            return b.Prompt(b.Page(f"{step} {i18n.get_locale()}"), "", prompt_id="test", **fields)

        try:
            yield build_prompt("start")
            yield build_prompt("quick")
            yield BLOCKING_STEP
            yield build_prompt("blocking", subscribed_room_code="room")
            yield build_prompt("update")
        finally:
            locales_at_close.append(i18n.get_locale())

    async def collect_titles(client):
        titles = [client.message["title"]]
        for receive in (lambda: client.send_answers(""), lambda: client.send_answers(""), client.receive_message):
            await receive()
            titles.append(client.message["title"])
        return titles

    async with run_test_server(connect(), create_flow) as (url, session):
        titles = await asyncio.gather(*map(collect_titles, await connect_in_locales(url, session)))
    assert titles == [[f"{step} {locale}" for step in ("start", "quick", "blocking", "update")] for locale in LOCALES]
    assert sorted(locales_at_close) == sorted(LOCALES)


@run_async
async def test_players_in_two_locales_share_no_text(database):
    async with run_test_server(database) as (url, session):
        english, translated = clients = await connect_in_locales(url, session)
        for answer in (*HANGMAN, "a", "z"):
            await asyncio.gather(*(client.send_answers(answer) for client in clients))
            assert not re.search("[а-я]", json.dumps(english.message, ensure_ascii=False))
            html = "".join(translated.message[name] for name in ("page", "notice", "choices", "keys"))
            assert find_english_words(html) <= {"Ann"}
    assert "Lives: 5" in english.text
    assert f"{pseudo_translate('Lives')}: 5" in translated.text


def test_cached_html_is_translated():
    blocks = [
        *SAMPLE_BLOCKS,
        b.Word("A_ B"),
        b.Keyboard("A "),
        b.Letters("ABC", hits="A", misses="B"),
        b.PagedWordList("", 1000, 1, ["A"]),
        b.Clues([("AB", 1, 0)], [["in", "out"]]),
        b.Table("", [""], [["A"]], "", highlighted_index=0),
        b.RoomOverview("", "", [], 1),
        b.RoomOverview("", "", [("A", 0, 0)], 1, unlisted_count=1),
    ]
    english_html = render_blocks(blocks)
    with i18n.use_locale(PSEUDO_LOCALE):
        assert find_english_words(render_blocks(blocks)) == {"script", "Name"}  # the samples' own text
    assert render_blocks(blocks) == english_html


@pytest.mark.parametrize("query", ["", "?locale=", "?locale=it", "?locale=../xx", "?locale=%00"])
@run_async
async def test_unavailable_locale_gives_english(database, query):
    async with run_test_server(database) as (url, session):
        assert "Welcome!" in await WebSocketClient(session).connect(url, query)
        assert '<html lang="en"' in await (await session.get(f"{url}/{query}")).text()


@pytest.mark.parametrize("path", ["/", "/r/K7M2QX", "/scores"])
@run_async
async def test_documents_are_translated(database, path):
    async with run_test_server(database) as (url, session):
        english, translated = [await (await session.get(f"{url}{path}?locale={name}")).text() for name in LOCALES]
    assert "Word Arcade" in english
    assert f'<html lang="{PSEUDO_LOCALE}"' in translated
    assert find_english_words(translated) <= {"own"}  # the name of the word list
    assert all(f"locale={PSEUDO_LOCALE}" in link for link in re.findall('<a href="([^"]*)"', translated))


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("POST", "/upload", {"Origin": "null"}, 403),
        ("POST", "/r/K7M2QX/host", {}, 403),
        ("GET", "/r/K7M2QX/results.csv", {}, 403),
        ("POST", "/rooms", {"Content-Type": "text/plain"}, 413),
    ],
)
@run_async
async def test_http_errors_are_translated(database, method, path, headers, status):
    async with run_test_server(database, max_upload_bytes=1) as (url, session):
        responses = [
            await session.request(method, f"{url}{path}?locale={locale}", headers=headers, data=b"cat")
            for locale in LOCALES
        ]
        english, translated = [await response.text() for response in responses]
    assert [response.status for response in responses] == [status, status]
    assert find_english_words(english)
    assert not find_english_words(translated)


@run_async
async def test_client_uses_its_locale(database):
    def read_first_prompt_and_error(url):
        client = ServerClient(parse_address(url), "0" * 32)
        with i18n.use_locale(PSEUDO_LOCALE), closing(RemoteSession(client).play()) as flow:
            with pytest.raises(RemoteError) as error:
                client.send_request("GET", "/missing", {}).receive(15)
            prompt = advance_flow(flow)
            while prompt.is_retry:  # after a stall on a busy machine
                prompt = advance_flow(flow, "")
            return prompt, str(error.value)

    async with run_test_server(database) as (url, _):
        prompt, message = await asyncio.to_thread(read_first_prompt_and_error, url)
    assert prompt.choices[0].label == pseudo_translate("Start Game")
    assert not find_english_words(message)


def test_scripts_use_exactly_the_defined_messages():
    source = "".join(path.read_text("utf-8") for path in STATIC_DIRECTORY.glob("*.js"))
    assert set(re.findall(r'formatMessage\("(\w+)"', source)) == set(build_script_messages())
    with i18n.use_locale(PSEUDO_LOCALE):
        assert not find_english_words(re.sub(r"\{\w+\}", "", " ".join(build_script_messages().values())))


@pytest.mark.parametrize(
    ("query", "cookie", "server_locale", "expected"),
    [("", "", "", "de"), ("", "it", "fr", "fr"), ("", "en", "fr", "en"), ("?locale=es", "en", "fr", "es")],
)
@run_async
async def test_documents_negotiate_locale_and_programs_stay_english(database, query, cookie, server_locale, expected):
    headers = {"Accept-Language": "it, de;q=0.5", "Cookie": f"{LOCALE_COOKIE_NAME}={cookie}"}
    dependencies = build_server_dependencies(create_app_context(database), BUILTIN_WORDS)
    async with TestServer(ArcadeServer(dependencies, server_locale).app) as server, create_client_session() as session:
        url = str(server.make_url(""))
        for path in "/scores", "/r/K7M2QX", "/":
            response = await session.get(f"{url}{path}{query}", headers=headers)
            assert f'<html lang="{expected}"' in await response.text()
        is_chosen = bool(query) or cookie == "en"
        assert getattr(response.cookies.get(LOCALE_COOKIE_NAME), "value", None) == (expected if is_chosen else None)
        assert "Start Game" in await WebSocketClient(session).connect(url, **headers)


@run_async
async def test_choice_in_options_switches_one_connection(database):
    async with run_test_server(database) as (url, session):
        chooser, other = WebSocketClient(session), WebSocketClient(session)
        await asyncio.gather(chooser.connect(url), other.connect(url))
        assert "Spiel starten" in await chooser.send_answers("7", "Screen language", "deutsch")
        assert "Wie heißt du?" in await chooser.send_answers("1")
        assert "What is your name?" in await other.send_answers("1")


@pytest.mark.parametrize(("is_page", "expected"), [(True, "Deutsch"), (False, "Englisch")])
def test_only_a_person_gets_the_words_of_the_locale(database, is_page, expected):
    context = create_app_context(database)._replace(newcomer_words_follow_locale=True)
    visitor = start_browser_flow(context, is_page=is_page)
    assert f"8 Wortsprache: {expected}" in visitor.send_answers("7", "9", "4", "7")
