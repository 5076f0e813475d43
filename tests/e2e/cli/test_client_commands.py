"""`join`, `host` and `results`, against a real server."""

import csv
import io
import re
import signal
import stat

import pytest

from tests.support.browser import PHONE, send_answers, wait_for_text
from tests.support.drivers import PipeDriver, PtyDriver, ServerProcess, query_database, run_cli, wait_until
from tests.support.flows import assert_lines_shown
from tests.support.proxy import FaultyProxy

TOUR_ANSWERS = [
    *("2", "y", "Ann", "2", "e", "/more", "z", "?", "planet", "/review", ""),  # the rules, and UFO
    *("3", "/easy", "y", "", "3", "2", "Bob", "4", "jazz", "cake", "/giveup", "frog", "/menu"),  # the boards, a duel
    *("5", "", "7", "1", "3"),  # statistics, and options
    *("1", "", "4", "plannet", "", "/menu", "4", "", "1"),  # Practice, and Today
]


@pytest.fixture
def word_list_arguments(tmp_path):
    (tmp_path / "list.txt").write_text("planet - It goes round a star.")
    return "--words", tmp_path / "list.txt"


@pytest.fixture
def server(tmp_path, word_list_arguments):
    with ServerProcess(tmp_path / "server", *word_list_arguments) as server:
        yield server


def run_host_command(data_directory, url, *arguments):
    """Run `host`, and return its output lines by label."""
    result = run_cli(data_directory, "host", url, *arguments)
    assert result.returncode == 0, result.stderr
    return dict(line.split(": ") for line in result.stdout.splitlines())


def test_line_output_matches_local_play(data_directory, server, word_list_arguments):
    answers_text = "\n".join([*TOUR_ANSWERS, "/menu", "8", ""])
    local, remote = (
        run_cli(data_directory, *word_list_arguments, stdin_text=answers_text),
        run_cli(data_directory, "join", server.url, stdin_text=answers_text),
    )
    assert (remote.returncode, remote.stderr) == (0, "")
    assert remote.stdout == local.stdout
    assert "Verdict" in remote.stdout


def test_full_screen_matches_local_play(data_directory, server, word_list_arguments):
    with (
        PtyDriver(data_directory, *word_list_arguments) as local,
        PtyDriver(data_directory, "join", server.url) as remote,
    ):
        screen = local.wait_for_text("Start Game")
        for answer in ("7", "Motion", "/menu", *TOUR_ANSWERS):  # without motion, only an answer changes the screen
            wait_until(lambda: remote.text == local.text and remote.screen.buffer == local.screen.buffer)
            local.type(f"{answer}\r"), remote.type(f"{answer}\r")
            screen = wait_until(lambda before=screen: (now := local.text) != before and now)


def test_host_join_and_results(data_directory, server, word_list_arguments, tmp_path):
    links = run_host_command(data_directory, server.url, "--game", "hangman", *word_list_arguments)
    assert links["Link"] == f"{server.url}/r/{links['Room']}"
    played = run_cli(tmp_path / "pupil", "join", links["Link"], stdin_text="Zoë\nz\nplanet\n\n")
    assert_lines_shown(played.stdout.splitlines(), "Place: 1 of 1", "1. Zoë 10")
    assert run_host_command(tmp_path / "laptop", links["Host link"], "--game", "practice", "--count", "3") == links
    assert "Clue: " in run_cli(tmp_path / "pupil", "join", links["Link"]).stdout
    rows = list(
        csv.reader(
            io.StringIO(run_cli(tmp_path / "laptop", "results", links["Host link"], PYTHONIOENCODING="ascii").stdout)
        )
    )
    assert rows[0][:7] == ["name", "word", "found", "guesses", "wrong", "hint", "points"]
    assert [row[:7] for row in rows[1:]] == [["Zoë", "planet", "yes", "2", "z", "no", "10"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("results {Link}", "host link"),
        ("results {Link}#0123", "for the room's host"),
        ("join {Link}#0123", "host link is not right"),
        ("host {Link} --game ufo", "player's link"),
        ("host {Link}#0123 --game ufo", "host link is not right"),
        ("host {url} --game ufo --language it", "no built-in words in Italian"),
        ("host {url} --game ufo --category nope", "The categories are"),
        ("host {url} --game ufo --words missing.txt", "No such file"),
        ("host {url} --game ufo --words /dev/zero", "1 MB"),
        ("host {url} --game ufo --words /dev/null", "no words"),
        ("host {url} --game ufo --words list.txt --difficulty hard", "none of those words"),
    ],
)
def test_invalid_arguments_give_one_line_error(data_directory, server, arguments, cause):
    links = run_host_command(data_directory, server.url, "--game", "ufo")
    result = run_cli(data_directory, *arguments.format(url=server.url, **links).split())
    assert (result.returncode, result.stdout, result.stderr.count("\n"), cause in result.stderr) == (1, "", 1, True)


def test_host_screen_updates_and_preserves_input(data_directory, server, tmp_path):
    links = run_host_command(tmp_path / "laptop", server.url, "--game", "ufo")
    with PtyDriver(data_directory, "join", links["Host link"]) as terminal:
        terminal.wait_for_text(links["Room"], links["Link"], "█ ███ █", "0 players")
        terminal.type("Stop jo")
        run_cli(tmp_path / "pupil", "join", links["Link"], stdin_text="Zoë\n")
        terminal.wait_for_text("1 Zoë", "1 player", "Choose > Stop jo")
        terminal.type("ins\r")
        terminal.wait_for_text("no new joins")


def test_line_interface_defers_room_updates(data_directory, server, tmp_path):
    with PipeDriver(data_directory, "join", server.url) as ann:
        link = re.search("Link: (.*)", ann.send_answers("1", "Ann", "5", "Duel", "4", "jazz"))[1]
        with PipeDriver(tmp_path / "bob", "join", link) as bob:
            bob.send_answers("Bob", "frog")
            assert "Both secrets are locked" in ann.read()
            bob.send_answers("cake")
            wait_until(lambda: "Bob, guess 1 got" in ann.send_answers("7"))
            assert ann.text.count("Guess > ") == 1
        ann.process.send_signal(signal.SIGTERM)
        assert ann.process.wait(5) == 0


def test_duel_against_browser_survives_restart(data_directory, server, chromium, tmp_path):
    with PtyDriver(data_directory) as terminal, chromium.new_context(**PHONE) as context:
        terminal.wait_for_text("Start Game")
        terminal.type("1\rAnn\r5\r")
        terminal.wait_for_text("serve --host")
        terminal.type(f"{server.url}\r1\rAnn\r5\r3\r4\r")
        terminal.wait_for_text("Your secret >")
        terminal.type("jazz\r")
        (page := context.new_page()).goto(re.search(r"http\S+", terminal.wait_for_text("waiting for your rival"))[0])
        wait_for_text(page, "What is your name?")
        send_answers(page, "Bob", "frog", "cake")
        terminal.wait_for_text("Guess >", "Bob, guess 1 got")
        terminal.type("lion\r")
        terminal.wait_for_text("L   I   O   N   ●")
        server.process.kill()
        terminal.wait_for_text("Reconnecting")
        terminal.type("wolf\r")  # ignored
        with ServerProcess(tmp_path / "server", port=server.port):
            terminal.wait_for_text("Guess >")
            terminal.type("bear\rfr")
            terminal.wait_for_text("B   E   A   R   ○", "Guess > fr")
            terminal.type("og\r")
            wait_for_text(page, "To beat: 3 guesses")
            send_answers(page, "jazz")
            terminal.wait_for_text("Bob wins!", "Rematch?")
        terminal.wait_for_text("Reconnecting")
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 0
    assert b"jazz" not in terminal.output.lower()


@pytest.mark.parametrize("dropped_directions", [{"up", "down"}, {"down"}], ids=["answer lost", "reply lost"])
def test_answer_during_outage_counts_once(data_directory, server, tmp_path, dropped_directions):
    with FaultyProxy(server.port) as proxy, PipeDriver(data_directory, "join", proxy.url) as ann:
        ann.send_answers("1", "Ann", "1")
        proxy.dropped_directions = dropped_directions
        ann.process.stdin.write(b"z\n")
        wait_until(lambda: len(proxy.sockets) > 2)
        proxy.close_connections()
        assert "Misses: Z\n" in ann.read()
        assert "already" not in ann.text
    assert query_database(tmp_path / "server", "SELECT version FROM runs") == [(1,)]


def test_each_server_gets_separate_private_cookie(data_directory, server):
    run_cli(data_directory, "join", server.url, stdin_text="1\nAnn\n1\nz\n")
    assert "Misses: Z" in run_cli(data_directory, "join", server.url, stdin_text="1\n\n1\n").stdout
    assert (
        "Misses: Z" not in run_cli(data_directory, "join", f"localhost:{server.port}", stdin_text="1\nAnn\n1\n").stdout
    )
    files = list((data_directory / "servers").iterdir())
    assert len({file.read_text()[:32] for file in files}) == 2
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [data_directory / "servers", *files]} == {0}


def test_long_standings_scroll_with_arrow_keys(tmp_path, server):
    link = run_host_command(tmp_path / "host", server.url, "--game", "hangman", "--count", "1")["Link"]
    with PtyDriver(tmp_path / "pupil", "join", link, size=(40, 8)) as terminal:
        terminal.wait_for_text("Name >")
        for answer, expected in (("Ann", "Guess >"), ("/giveup", "Press Enter")):
            terminal.type(f"{answer}\r")
            terminal.wait_for_text(expected)
        terminal.type("\r")
        assert "1 Menu" not in terminal.wait_for_text("You did not find", "scroll")
        terminal.type("\x1b[B" * 5)
        terminal.wait_for_text("1 Menu")
