"""Run the benchmarks: all of them, or those named, as in `python -m benchmarks solver server`."""

import importlib
import platform
import sys
import tempfile
from pathlib import Path

NAMES = (
    *("startup", "interfaces", "hosting", "words", "solver", "difficulty"),
    *("daily", "timed_race", "full_screen", "page", "languages", "locales", "progress"),
    *("backup", "boards", "sheet", "server", "concurrency", "rooms", "large_room", "practice", "soak"),
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"Unknown benchmark {unknown.pop()!r}. Choose from {', '.join(NAMES)}.")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or NAMES:
    module = importlib.import_module(f"benchmarks.{name}")
    print(f"\n{name}: {module.__doc__.splitlines()[0]}", flush=True)
    with tempfile.TemporaryDirectory() as directory:
        module.run(Path(directory))
