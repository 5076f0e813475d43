"""`join` against servers that are incompatible, starting up or sending invalid data. All are on loopback."""

import json
import socket
import ssl

import pytest
from aiohttp import web
from msgspec import to_builtins

from tests.support import fake_google
from tests.support.drivers import PtyDriver, run_cli
from tests.support.stub_server import (
    assert_one_line_error,
    make_message_handler,
    run_stub_server,
)
from wordarcade.client.address import RemoteError, parse_address
from wordarcade.client.connection import ServerClient
from wordarcade.ui.blocks import Page, Prompt, Table, Text

HELLO_MESSAGE = json.dumps({"question": to_builtins(Prompt(Page("Hello"), "Say", prompt_id="test")), "prompt_id": "1"})


async def serve_unrelated_page(request):
    return web.Response(text="<html>Welcome to our shop</html>", content_type="text/html")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("arcade.example", ("https://arcade.example", "", "")),
        (" 192.0.2.7:8000/r/k7m2qx ", ("http://192.0.2.7:8000", "K7M2QX", "")),
        ("a.example/r/K7M2QX.#_=_", ("https://a.example", "K7M2QX", "")),
        ("teacher.local", ("http://teacher.local", "", "")),
        ("HTTPS://user:pw@Arcade.example/r/K7M2QX/#0a1b", ("https://arcade.example", "K7M2QX", "0a1b")),
        ("http://[::1]:8000/scores", ("http://[::1]:8000", "", "")),
    ],
)
def test_address_is_parsed(text, address):
    origin, *rest = parse_address(text)
    assert (str(origin), *rest) == address


@pytest.mark.parametrize(
    "text", ["", "ftp://a.example", "two words", "http://", "a.example:99999", "http://[", "\x1b[2J"]
)
def test_invalid_address_is_rejected(text):
    with pytest.raises(RemoteError, match="not a server's address"):
        parse_address(text)


def test_bare_room_code_is_rejected():
    with pytest.raises(RemoteError, match="whole link, ending in /r/k7m2qx"):
        parse_address(" k7m2qx ")
    assert parse_address("arcade").display_name == "arcade"


def test_failed_link_prompts_again(data_directory):
    with (
        run_stub_server(serve_unrelated_page) as unrelated_port,
        run_stub_server(make_message_handler(HELLO_MESSAGE)) as port,
    ):
        output = run_cli(data_directory, stdin_text=f"1\nAnn\n5\n127.0.0.1:{unrelated_port}\n127.0.0.1:{port}\n").stdout
    assert "is not Word Arcade" in output
    assert "Hello" in output


def test_connection_refused(data_directory):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert_one_line_error(
            run_cli(data_directory, "join", f"127.0.0.1:{unused.getsockname()[1]}"), "Nothing answers"
        )


@pytest.mark.parametrize(
    "handler",
    [
        serve_unrelated_page,
        make_message_handler('{"text": "Word Arcade\\nChoose [1] > "}'),
        make_message_handler("hello"),
        make_message_handler(b"\x00"),
        make_message_handler("[" * 100_000),
        make_message_handler(HELLO_MESSAGE + " " * 2_000_000),
        make_message_handler(json.dumps({"question": [Prompt.__name__]})),
    ],
    ids=["unrelated", "release 1.0", "not JSON", "bytes", "deep", "large", "another shape"],
)
def test_join_rejects_incompatible_server(data_directory, handler):
    with run_stub_server(handler) as port:
        assert_one_line_error(
            run_cli(data_directory, "join", f"127.0.0.1:{port}"), "is not Word Arcade, or not a release"
        )


@pytest.mark.parametrize("arguments", ["host {} --game ufo", "results {}/r/222222#00"])
def test_room_commands_reject_unrelated_server(data_directory, arguments):
    with run_stub_server(serve_unrelated_page) as port:
        assert_one_line_error(
            run_cli(data_directory, *arguments.format(f"127.0.0.1:{port}").split()), "is not Word Arcade"
        )


def test_redirect_is_not_followed(data_directory):
    requests = []

    async def record_request(request):
        requests.append(request)
        return web.Response()

    async def redirect(request):
        raise web.HTTPTemporaryRedirect(f"http://127.0.0.1:{target_port}/")

    with run_stub_server(record_request) as target_port, run_stub_server(redirect) as port:
        for arguments in (["join", f"127.0.0.1:{port}"], ["results", f"127.0.0.1:{port}/r/222222#00"]):
            assert_one_line_error(run_cli(data_directory, *arguments), "points elsewhere")
    assert requests == []


def test_certificate_is_verified(data_directory, tmp_path):
    (tmp_path / "pem").write_text(fake_google.get_certificate_pem() + fake_google.get_private_key_pem("tls"))
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(tmp_path / "pem")
    with run_stub_server(make_message_handler(HELLO_MESSAGE), tls) as port:
        assert_one_line_error(run_cli(data_directory, "join", f"https://127.0.0.1:{port}"), "cannot be trusted")
    with run_stub_server(make_message_handler(HELLO_MESSAGE)) as port:
        assert_one_line_error(run_cli(data_directory, "join", f"https://127.0.0.1:{port}"), "does not speak https")


def test_http_loads_no_certificates(monkeypatch):
    load_calls = []
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: load_calls.append(True))
    with run_stub_server(serve_unrelated_page) as port:
        reply = ServerClient(parse_address(f"127.0.0.1:{port}"), "0" * 32).send_request("GET", "/", {}).receive(15)
    assert (reply, load_calls) == ("<html>Welcome to our shop</html>", [])


def test_environment_proxy_is_used(data_directory):
    with run_stub_server(make_message_handler(HELLO_MESSAGE)) as port, socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        proxy = {"http_proxy": f"http://127.0.0.1:{port}", "no_proxy": "", "NO_PROXY": ""}
        assert "Hello" in run_cli(data_directory, "join", f"127.0.0.1:{unused.getsockname()[1]}", **proxy).stdout


def test_join_retries_starting_server(data_directory):
    error_statuses = [503, 502]

    async def start_slowly(request):
        return (
            web.Response(status=error_statuses.pop())
            if error_statuses
            else await make_message_handler(HELLO_MESSAGE)(request)
        )

    with run_stub_server(start_slowly) as port:
        assert run_cli(data_directory, "join", f"127.0.0.1:{port}").stdout.startswith("Waking the server...\nHello")


@pytest.mark.parametrize("arguments", [(), ("--plain",)])
def test_ctrl_c_exits_unresponsive_server(data_directory, arguments):
    with (
        run_stub_server(make_message_handler(HELLO_MESSAGE)) as port,
        PtyDriver(data_directory, "join", f"127.0.0.1:{port}", *arguments) as terminal,
    ):
        terminal.wait_for_text("Say >")
        terminal.type("anyone?\r")
        terminal.type("\x03")
        terminal.process.wait(3)  # less than the response timeout
        assert terminal.wait_for_exit() == 0


def test_server_control_characters_are_stripped(data_directory):
    control_text = "\x1b]0;owned\x07\x9b2J\u202e\r\ud800"
    page = Page(
        control_text,
        [Text(control_text), Table("", ["a"], [["b"]], "{0.__class__} {:9999999999} {0}")],
        control_text,
        Text(control_text),
    )
    prompt = Prompt(page, control_text, prompt_id=control_text)
    message = json.dumps({"question": to_builtins(prompt), "prompt_id": control_text})
    with run_stub_server(make_message_handler(message)) as port:
        result = run_cli(data_directory, "join", f"127.0.0.1:{port}")
    assert (result.returncode, result.stdout.replace("\n", "").isprintable()) == (0, True)
    assert "{0.__class__} {:9999999999} b" in result.stdout
