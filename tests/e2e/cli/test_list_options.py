"""`--encoding` on each command and on the upload's preview, `--shared-devices`, and redirected output."""

import codecs
import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.browser import DEVICE_PROFILES, send_answers, wait_for_text
from tests.support.drivers import (
    PROGRAM,
    ServerProcess,
    build_environment,
    create_app_context,
    query_database,
    run_cli,
    start_browser_flow,
)
from wordarcade.cli import parser

TURKISH_HINTS = "English;Turkish\nwinter;kış\nlight;ışık\n".encode("cp1254")


@pytest.fixture
def list_path(tmp_path):
    (tmp_path / "list.csv").write_bytes(TURKISH_HINTS)
    return tmp_path / "list.csv"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server") / "home") as server:
        yield server


def create_room(data_directory, server, *arguments):
    result = run_cli(data_directory, "host", server.url, *arguments)
    assert result.returncode == 0, result.stderr
    return dict(line.split(": ") for line in result.stdout.splitlines()), result.stderr


def upload_list(database, data):
    host = start_browser_flow(arcade := create_app_context(database), device="host")
    host.send_answers("1", "Host", "5", "My words")
    arcade.rooms.uploads.save("host", data)
    host.send_answers("/upload")
    return host


def test_encoding_is_independent_of_language(data_directory, list_path):
    output = run_cli(data_directory, "words", list_path, "--encoding", "windows-1254").stdout
    assert "in the letters of English" in output
    assert "winter  kış" in output
    rows = json.loads(
        run_cli(data_directory, "--encoding", "cp1254", "words", list_path, "--language", "ru", "--json").stdout
    )
    assert rows[0] == {"word": "winter", "hint": "kış", "category": ""}


def test_play_uses_encoding(data_directory, list_path):
    result = run_cli(data_directory, "play", "practice", "--name", "Ann", "--words", list_path, "--encoding", "cp1254")
    assert "ış" in result.stdout


def test_host_sends_encoding(data_directory, server, list_path):
    links, _ = create_room(data_directory, server, "--game", "practice", "--words", list_path, "--encoding", "cp1254")
    assert "ış" in run_cli(data_directory, "join", links["Link"], stdin_text="Ann\n\n").stdout


def test_serve_uses_encoding(data_directory, tmp_path):
    (path := tmp_path / "list.txt").write_bytes("ışık".encode("cp1254"))
    with ServerProcess(tmp_path / "server", "--words", path, "--encoding", "cp1254") as server:
        assert "IŞIK" in run_cli(data_directory, "join", server.url, stdin_text="1\nAnn\n1\n/giveup\n").stdout


def test_host_enables_shared_devices(data_directory, tmp_path):
    with ServerProcess(tmp_path / "server") as server:
        create_room(data_directory, server, "--game", "ufo")
        create_room(data_directory, server, "--game", "ufo", "--shared-devices")
        links, _ = create_room(data_directory, server, "--game", "ufo")
        assert run_cli(data_directory, "host", links["Host link"], "--game", "ufo", "--shared-devices").returncode == 0
    assert query_database(tmp_path / "server", "SELECT shared_devices FROM rooms ORDER BY rowid") == [(0,), (1,), (1,)]


@pytest.mark.parametrize("name", ["klingon", "zlib", "rot13", "punycode", "unicode_escape", "undefined", ""])
def test_invalid_encoding_is_rejected(name, capsys):
    with pytest.raises(SystemExit):
        parser.parse_arguments(["words", "list.csv", "--encoding", name])
    assert f"'{name}' is not a text encoding" in capsys.readouterr().err


def test_wrong_or_unused_encoding_is_reported(data_directory, list_path):
    assert "not text in utf-8" in run_cli(data_directory, "words", list_path, "--encoding", "utf8").stderr
    assert "given with --words" in run_cli(data_directory, "--encoding", "cp1254").stderr


@pytest.mark.parametrize("answer", ["Turkish", "5", "cp1254", "iso-8859-9"])
def test_preview_offers_encoding(database, answer):
    host = upload_list(database, TURKISH_HINTS)
    assert "use /encoding" in host.text
    assert {"2 words, in the letters of English:", "winter - kış"} <= set(host.send_answers("/encoding", answer))
    assert "winter - kış" in host.send_answers("/language", "Russian")


def test_browser_upload_accepts_encoding(chromium, server, list_path):
    with chromium.new_context(**DEVICE_PROFILES["phone"]) as context:
        (page := context.new_page()).goto(server.url)
        expect(page.locator("#prompt")).not_to_have_text(">")
        send_answers(page, "1", "Teacher", "5", "2")
        wait_for_text(page, "choose a file")
        page.locator("input[type=file]").set_input_files(list_path)
        wait_for_text(page, "use /encoding")
        send_answers(page, "/encoding", "Turkish")
        wait_for_text(page, "winter - kış")


def test_undecodable_upload_prompts_for_encoding(database):
    host = upload_list(database, "word,hint\ncat,ねこ、猫\ndog,いぬ\n".encode("cp932"))
    assert "Which encoding" in host.text
    assert "not text in utf-8" in "".join(host.send_answers("utf-8"))
    assert "dog - いぬ" in host.send_answers("Japanese")


def test_results_has_bom_only_at_start_of_regular_file(data_directory, server, tmp_path):
    links, _ = create_room(data_directory, server, "--game", "hangman")
    for _ in range(2):
        with (tmp_path / "results.csv").open("ab") as output:
            subprocess.run(
                [*PROGRAM, "results", links["Host link"]],
                stdout=output,
                env=build_environment(data_directory),
                check=True,
            )
    piped_output = run_cli(data_directory, "results", links["Host link"]).stdout
    assert piped_output.startswith("name,word,")
    assert (tmp_path / "results.csv").read_bytes() == codecs.BOM_UTF8 + piped_output.encode() * 2


def test_race_shortage_note_names_category(data_directory, server):
    _, warnings = create_room(data_directory, server, "--game", "hangman", "--category", "animals", "--count", "1000")
    assert "in the category animals" in warnings


def test_parser_accepts_windows_nul(monkeypatch):
    def get_terminal_size(descriptor):
        raise OSError(6, "The handle is invalid")

    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr(os, "get_terminal_size", get_terminal_size)
    assert parser.parse_arguments(["scores"]).top == 5
