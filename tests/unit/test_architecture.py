"""The import contracts in pyproject.toml."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.drivers import ROOT


def run_import_linter(directory):
    program = [Path(sys.executable).with_name("lint-imports"), "--no-cache", "--config", ROOT / "pyproject.toml"]
    return subprocess.run(program, cwd=directory, env={**os.environ, "PYTHONPATH": ""}, capture_output=True, text=True)


def test_import_contracts_hold():
    result = run_import_linter(ROOT / "src")
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("core/runs.py", "from wordarcade import storage"),
        ("server/html.py", "from ..core import text"),
        ("ui/plain_text.py", "def later():\n    import wordarcade.words.solver"),
        ("core/runs.py", "lazy from wordarcade.storage import store"),
        ("core/text.py", "from . import rounds"),
    ],
)
def test_forbidden_import_is_detected(tmp_path, module, line):
    shutil.copytree(ROOT / "src/wordarcade", tmp_path / "wordarcade", ignore=shutil.ignore_patterns("data"))
    with (tmp_path / "wordarcade" / module).open("a") as source:
        print(line, file=source)
    assert "BROKEN" in run_import_linter(tmp_path).stdout
