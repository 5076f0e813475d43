"""The server's listening sockets, and the addresses that it prints."""

import re
import socket
import sys
from http.client import HTTPConnection

import ifaddr
import pytest
from aiohttp.test_utils import make_mocked_request

from tests.support.drivers import BUILTIN_WORDS, ServerProcess, create_app_context, run_cli
from tests.support.logs import list_logged_errors
from wordarcade.cli.server_dependencies import build_server_dependencies
from wordarcade.server import listening, requests

SERVE_ON_PROACTOR = """
import sys
sys.path.insert(0, "src")
from tests.support.proactor import run_on_proactor
from wordarcade.cli.main import main
from wordarcade.server import listening
listening.run_loop = lambda coroutine: run_on_proactor(coroutine, failure_count=3)
sys.exit(main(["serve"]))
"""


def get_health(host, port):
    connection = HTTPConnection(host, port, timeout=15)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().read()
    finally:
        connection.close()


@pytest.fixture
def fake_adapters(monkeypatch):
    addresses = [("::1", 0, 0), ("2001:db8::7", 0, 0), ("fe80::1", 0, 2), "127.0.0.1", "192.0.2.7"]
    adapter = ifaddr.Adapter("", "", [ifaddr.IP(address, 24, "") for address in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    listening.list_reachable_hosts.cache_clear()
    yield
    listening.list_reachable_hosts.cache_clear()


def test_proactor_loop_survives_accept_errors(data_directory):
    with ServerProcess(data_directory, program=[sys.executable, "-c", SERVE_ON_PROACTOR]) as server:
        for _ in range(3):
            with socket.create_connection(("127.0.0.1", server.port), timeout=15) as connection:
                assert connection.recv(1) == b""
        assert get_health("127.0.0.1", server.port) == b"ok\n"
        assert server.stop() == 0
    assert list_logged_errors(server) == []


@pytest.mark.parametrize("host", ["::", "[::]", "0:0::0"])
def test_ipv6_wildcard_accepts_both_families(data_directory, host):
    with ServerProcess(data_directory, "--host", host) as server:
        assert get_health("127.0.0.1", server.port) == get_health("::1", server.port) == b"ok\n"


def test_ipv6_wildcard_announces_both_families(fake_adapters):
    urls = re.findall(r"http\S+", listening.format_startup_message("::", 8000))
    assert urls == ["http://192.0.2.7:8000/", "http://[2001:db8::7]:8000/", "http://192.0.2.7:8000/scores"]


@pytest.mark.parametrize(
    ("host_header", "expected"),
    [
        ("[::1]:8000", "http://192.0.2.7:8000"),
        ("localhost", "http://192.0.2.7"),
        ("[2001:db8::7]:8000", "http://[2001:db8::7]:8000"),
        ("localhost.example:8000", "http://localhost.example:8000"),
    ],
)
def test_links_replace_loopback_on_ipv6_wildcard(database, fake_adapters, host_header, expected):
    dependencies = build_server_dependencies(create_app_context(database), BUILTIN_WORDS)._replace(listen_host="::")
    assert requests.get_public_origin(dependencies, make_mocked_request("GET", "/", {"Host": host_header})) == expected


@pytest.mark.parametrize("host", ["192.0.2.250", "2001:db8::250", "a..b"])
def test_unusable_host_is_named_in_error(data_directory, host):
    result = run_cli(data_directory, "serve", "--host", host, "--port", "0")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert host in result.stderr
