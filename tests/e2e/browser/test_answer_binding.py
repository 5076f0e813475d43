"""An answer applies at most once, and only to the prompt that was on screen: in the page and in `join`."""

import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, send_answers
from tests.support.drivers import PipeDriver, PtyDriver, ServerProcess, query_database, run_cli, wait_until

WORDS_BY_CLUE = {f"Item {letter * 3}.": f"word{letter}" for letter in "abcdefghijklmnopqrst"}
FAULTS = "latency", "lost answer", "lost reply", "disconnect"


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path / "server") as server:
        yield server


@pytest.fixture
def room_path(server, tmp_path):
    """The path of a Practice room's link. Its host is the data directory `tmp_path / "host"`."""
    (tmp_path / "list.tsv").write_text("".join(f"{word}\t{clue}\n" for clue, word in WORDS_BY_CLUE.items()))
    result = run_cli(tmp_path / "host", "host", server.url, "--game", "practice", "--words", tmp_path / "list.tsv")
    return re.search(r"Host link: \S+(/r/\w+)(#\w+)", result.stdout).groups()


@pytest.fixture
def page(chromium):
    with chromium.new_context(**DESKTOP) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


class ChromiumClient:
    def __init__(self, page):
        self.page = page

    def read_screen(self):
        return self.page.locator("main").inner_text()

    def type_line(self, text):
        self.page.keyboard.type(f"{text}\n")


class TerminalClient:
    def __init__(self, terminal):
        self.terminal = terminal

    def read_screen(self):
        return self.terminal.text

    def type_line(self, text):
        self.terminal.type(f"{text}\r")


@pytest.fixture(params=["page", "join"])
def open_client(request, data_directory):
    def open_client(url):
        if request.param == "page":
            (page := request.getfixturevalue("page")).goto(url)
            return ChromiumClient(page)
        terminal = PtyDriver(data_directory, "join", url)
        request.addfinalizer(terminal.__exit__)
        return TerminalClient(terminal)

    return open_client


def wait_for_prompt(client, pattern):
    """Return the match of `pattern` on a screen that accepts input."""
    return wait_until(lambda: "paused" not in (text := client.read_screen()) and re.search(pattern, text), 30)


def list_attempts(tmp_path):
    return query_database(tmp_path / "server", "SELECT secret, guesses FROM rounds WHERE guesses != '' ORDER BY rowid")


def test_seeded_outages_never_misapply_an_answer(open_client, proxy, room_path, tmp_path):
    """Each answer begins with the word that was on screen, so the saved attempts show what it was given for."""
    rng, client = Random(23), open_client(proxy.url + room_path[0])
    wait_for_prompt(client, "Name")
    client.type_line("Ann")
    for fault in rng.sample(FAULTS * 2, 2 * len(FAULTS)):
        clue = wait_for_prompt(client, r"Item \w+\.")[0]
        word, attempt_count = WORDS_BY_CLUE[clue], len(list_attempts(tmp_path))
        proxy.delay = 0.4 if fault == "latency" else 0
        proxy.dropped_directions = {"lost answer": {"up"}, "lost reply": {"down"}}.get(fault, set())
        client.type_line(word)
        if fault == "disconnect":
            proxy.close_connections()
            proxy.dropped_directions = {"up"}
        else:
            for _ in range(rng.randint(1, 2)):
                client.type_line(rng.choice([word, f"{word}x", ""]))
        if fault != "latency":
            time.sleep(rng.choice([0.1, 1.2]))
            proxy.close_connections()
        wait_for_prompt(client, rf"(?!{clue})Item \w+\.")
        proxy.delay = 0
        assert list_attempts(tmp_path)[attempt_count:] == [(word, word)], fault
    time.sleep(0.3)
    assert len(list_attempts(tmp_path)) == 2 * len(FAULTS)


def test_input_is_disabled_while_server_is_down(open_client, server, room_path, tmp_path):
    client = open_client(server.url + room_path[0])
    wait_for_prompt(client, "Name")
    client.type_line("Ann")
    word = WORDS_BY_CLUE[wait_for_prompt(client, r"Item \w+\.")[0]]
    server.process.kill()
    wait_until(lambda: "Reconnecting" in client.read_screen())
    client.type_line(word), client.type_line(word)
    assert word not in client.read_screen()
    with ServerProcess(tmp_path / "server", port=server.port):
        wait_for_prompt(client, "Spell")
        client.type_line(word)
        wait_for_prompt(client, "1 of 20")
    assert list_attempts(tmp_path) == [(word, word)]


@pytest.mark.parametrize("direction", ["up", "down"])
def test_repeated_stop_joins_does_not_reopen_room(open_client, proxy, room_path, tmp_path, direction):
    client = open_client(proxy.url + "".join(room_path))
    key = wait_for_prompt(client, r"(\d+)\s+Stop joins")[1]
    proxy.dropped_directions = {direction}
    client.type_line(key), client.type_line(key)
    time.sleep(0.3)
    proxy.close_connections()
    if (
        "Allow"
        not in wait_for_prompt(client, "Allow joins|(?s:Stop joins.*did not count|did not count.*Stop joins)")[0]
    ):
        client.type_line(key)
    wait_for_prompt(client, "Allow joins")
    time.sleep(0.3)
    assert query_database(tmp_path / "server", "SELECT locked FROM rooms") == [(1,)]


def test_plain_terminal_discards_lines_typed_during_outage(data_directory, proxy, room_path, tmp_path):
    with PtyDriver(data_directory, "join", proxy.url + room_path[0], "--plain") as terminal:
        terminal.wait_for_text("Name >")
        terminal.type("Ann\r")
        word = WORDS_BY_CLUE[re.search(r"Item \w+\.", terminal.wait_for_text("Spell >"))[0]]
        proxy.dropped_directions = {"down"}
        terminal.type(f"{word}\r{word}\r")
        wait_until(lambda: list_attempts(tmp_path))
        proxy.close_connections()
        terminal.wait_for_text("1 of 20")
        time.sleep(0.3)
    assert list_attempts(tmp_path) == [(word, word)]


def test_pipe_applies_every_line_through_outage(data_directory, proxy, tmp_path):
    with PipeDriver(data_directory, "join", proxy.url) as pipe:
        proxy.dropped_directions = {"down"}
        pipe.process.stdin.write(b"1\nAnn\n1\nz\nq\n")
        time.sleep(1.3)
        proxy.close_connections()
        wait_until(lambda: [guesses.split() for _, guesses in list_attempts(tmp_path)] == [["z", "q"]])


def test_offline_page_marks_controls_disabled(page, server):
    page.goto(server.url)
    expect(page.locator("#choices")).to_contain_text("Start Game")
    send_answers(page, "1", "Ann", "1")
    server.process.kill()
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    for selector in ("#answer", "#send", ".letters button", "#commands button"):
        expect(page.locator(selector).first).to_be_disabled()
    expect(page.locator("#answer")).to_be_focused()
