"""Installation, and start-up in unsupported environments."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.drivers import ROOT, build_environment
from tests.support.programs import require_program
from wordarcade.i18n import LOCALE_NAMES, gettext, use_locale
from wordarcade.words.languages import LANGUAGES

MAX_WHEEL_BYTES = 5_000_000
OLD_PYTHON = "import sys; sys.version_info = (3, 14, 8)"


@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
@pytest.mark.parametrize("system", ["apple-darwin", "pc-windows-msvc", "unknown-linux-gnu"])
def test_all_platforms_have_wheels(system, processor, tmp_path):
    require_program(os.environ.get("CI"), "CI, which is sure to reach the package index,")
    uv = [Path(sys.executable).with_name("uv"), "pip", "install", "--dry-run", "--only-binary", ":all:"]
    platform = ["--python", sys.executable, "--target", tmp_path, "--python-platform", f"{processor}-{system}"]
    result = subprocess.run([*uv, *platform, "-r", ROOT / "requirements.txt"], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_package_has_all_languages(source, tmp_path, data_directory):
    require_program(os.environ.get("CI"), "CI, which is sure to reach the package index,")
    uv, git = Path(sys.executable).with_name("uv"), require_program(shutil.which("git"), "git")
    project, target = tmp_path / "project", tmp_path / "target"
    shutil.copytree(ROOT / "src", project / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    if source == "wheel":
        subprocess.run([uv, "build", "-q", "--wheel", "--python", sys.executable, project], check=True)
        (requirement,) = (project / "dist").glob("*.whl")
        assert requirement.stat().st_size < MAX_WHEEL_BYTES
    else:
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
        for arguments in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Test")):
            subprocess.run([git, *arguments], cwd=project, check=True)
        requirement = f"git+{project.as_uri()}"
    install = uv, "pip", "install", "-q", "--no-deps", "--python", sys.executable, "--target", target, requirement
    subprocess.run(install, check=True)
    script = f"import wordarcade.start as start; assert start.__file__.startswith({str(target)!r}); start.main()"
    for language in LANGUAGES:
        program = sys.executable, "-c", script, "play", "ufo", "--daily", "--name", "Ann", "--language", language
        environment = build_environment(data_directory, PYTHONPATH=str(target))
        result = subprocess.run(program, input="e\n", capture_output=True, encoding="utf-8", env=environment)
        assert (result.stderr, result.stdout.count("Possible words")) == ("", 2)
        assert list((target / "wordarcade" / "words" / "data" / language / "dictionary").glob("*NOTICE"))
    for locale in LOCALE_NAMES:
        program = sys.executable, "-c", script, "--locale", locale
        result = subprocess.run(program, input="", capture_output=True, encoding="utf-8", env=environment)
        with use_locale(locale):
            assert gettext("Start Game") in result.stdout


def run_with_prelude(data_directory, script, stdin_text=""):
    script = f"{script}\nimport runpy; runpy.run_path({str(ROOT / 'run.py')!r}, run_name='__main__')"
    program = [sys.executable, "-c", script]
    return subprocess.run(
        program, input=stdin_text, capture_output=True, text=True, env=build_environment(data_directory), timeout=30
    )


def test_old_python_is_reported(data_directory):
    result = run_with_prelude(data_directory, OLD_PYTHON)
    assert (result.returncode, result.stderr.count("\n"), "Python 3.15 or later" in result.stderr) == (1, 1, True)


def test_missing_library_is_reported(data_directory):
    result = run_with_prelude(
        data_directory, "import sys; sys.modules['msgspec'] = None; sys.argv += 'serve', '--port', '0'"
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "msgspec is missing. Run: pip install -r requirements.txt" in result.stderr


def test_missing_libpq_is_reported(data_directory):
    prelude = """
import os, sys
os.environ["DATABASE_URL"] = "postgres://127.0.0.1:1/unused"
sys.modules["psycopg"] = None
sys.argv += "board", "clear"
"""
    result = run_with_prelude(data_directory, prelude)
    assert (result.returncode, result.stderr.count("\n"), "libpq" in result.stderr) == (1, 1, True)


def test_make_recovers_from_old_python(tmp_path):
    def run_make(interpreter):
        program = [
            require_program(shutil.which("make"), "make"),
            "-f",
            ROOT / "Makefile",
            ".venv/game",
            f"PYTHON={interpreter}",
        ]
        return subprocess.run(program, cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "requirements.txt").touch()
    shutil.copy(ROOT / ".python-version", tmp_path)
    (tmp_path / "sitecustomize.py").write_text(OLD_PYTHON)
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").write_text("left by an attempt that failed")
    assert "Python 3.15 or later" in run_make(f"PYTHONPATH={tmp_path} {sys.executable}").stderr
    assert run_make(sys.executable).returncode == 0


def test_fake_terminal_uses_line_mode(data_directory):
    idle_prelude = """
import io, sys
class Shell(io.TextIOBase):
    encoding = "utf-8"
    def __init__(self, stream): self.write, self.readline, self.flush = stream.write, stream.readline, stream.flush
    def isatty(self): return True
sys.stdin, sys.stdout = Shell(sys.stdin), Shell(sys.stdout)
"""
    result = run_with_prelude(data_directory, idle_prelude, "1\nAnn\n3\n2\nBob\n4\njazz\n")
    assert (result.returncode, "locked" in result.stdout, "\x1b" in result.stdout) == (0, True, False)
