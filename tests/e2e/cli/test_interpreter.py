"""Differences between Python versions: the default encoding, and `run.py` on old interpreters."""

import ast
import os
import subprocess
import sys

import pytest

from tests.support.drivers import PROGRAM, ROOT, PtyDriver, build_environment, run_cli
from tests.support.programs import require_program

LEGACY_LOCALES = {"fr_FR": "ISO-8859-1", "ru_RU": "KOI8-R"}


@pytest.fixture(scope="module")
def locale_directory(tmp_path_factory):
    require_program(os.path.isdir("/usr/share/i18n/charmaps"), "The package locales")
    directory = tmp_path_factory.mktemp("locales")
    for language, encoding in LEGACY_LOCALES.items():
        subprocess.run(["localedef", "-i", language, "-f", encoding, directory / f"{language}.{encoding}"], check=True)
    return directory


@pytest.fixture
def latin1_settings(locale_directory):
    return {"LOCPATH": str(locale_directory), "LC_ALL": "fr_FR.ISO-8859-1", "PYTHONUTF8": ""}


def wait_for_bytes(terminal, expected):
    while expected not in terminal.output:
        assert terminal.receive(15), f"{expected!r} is not in {terminal.output!r}"


@pytest.mark.parametrize("options", [(), ("--plain",)])
@pytest.mark.parametrize(("language", "name", "word"), [("fr_FR", "Zoé", "café"), ("ru_RU", "Оля", "кошка")])
def test_terminal_uses_locale_encoding(data_directory, tmp_path, locale_directory, options, language, name, word):
    encoding = LEGACY_LOCALES[language]
    settings = {"LOCPATH": str(locale_directory), "LC_ALL": f"{language}.{encoding}", "PYTHONUTF8": ""}
    (word_file := tmp_path / "list.txt").write_text(word, "utf-8")
    arguments = "play", "hangman", "--name", os.fsdecode(name.encode(encoding)), "--words", word_file, *options
    with PtyDriver(data_directory, *arguments, **settings) as terminal:
        wait_for_bytes(terminal, b"Guess >")
        os.write(terminal.master_fd, f"{word}\r".encode(encoding))
        wait_for_bytes(terminal, f"Thanks for playing, {name}!".encode(encoding))
    assert name in run_cli(data_directory, "scores", "--words", word_file).stdout


def test_masked_input_uses_locale_encoding(data_directory, latin1_settings):
    with PtyDriver(data_directory, "--plain", **latin1_settings) as terminal:
        wait_for_bytes(terminal, b"Choose")
        terminal.type("1\rAnn\r3\r2\rBob\r4\r")
        wait_for_bytes(terminal, b"your secret >")
        os.write(terminal.master_fd, "café\r".encode("latin-1"))
        wait_for_bytes(terminal, b"locked")


@pytest.mark.parametrize("override", [{"PYTHONUTF8": "1"}, {"PYTHONIOENCODING": "utf-8"}, {"LC_ALL": "C"}])
def test_explicit_utf8_and_ascii_locale_use_utf8(data_directory, latin1_settings, override):
    variables = build_environment(data_directory, **latin1_settings | override)
    result = subprocess.run(PROGRAM, input="1\nZoé\n".encode(), capture_output=True, env=variables, timeout=60)
    assert "Which game, Zoé?".encode() in result.stdout


def test_run_py_parses_with_oldest_grammar():
    tree = ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 0))
    assert not any(isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.NamedExpr) for node in ast.walk(tree))
    assert (ROOT / "run.py").read_bytes().isascii()  # Python 2 rejects anything else


def test_no_file_is_opened_in_default_encoding(data_directory, tmp_path):
    (word_file := tmp_path / "list.txt").write_text("cake", "utf-8")
    options = "-X", "warn_default_encoding", "-W", "error::EncodingWarning", "-W", "error::DeprecationWarning"
    program = [sys.executable, *options, PROGRAM[1], "play", "ufo", "--name", "Ann", "--words", word_file]
    result = subprocess.run(
        program, input=b"cake\n", capture_output=True, env=build_environment(data_directory), timeout=60
    )
    assert (result.returncode, result.stderr) == (0, b"")
