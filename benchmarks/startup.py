"""Time to the first screen, as a ratio to `python -c "import gspread"` (medians of 15, taken in turn)."""

import compileall
import subprocess
import sys
from contextlib import closing
from statistics import median
from time import perf_counter

from benchmarks.measure import populate_database, report, time_call
from tests.support.drivers import ROOT, PipeDriver, PtyDriver
from tests.support.fake_google import FakeGoogle
from wordarcade.storage.sqlite import SQLite


def time_full_screen_startup(data_directory, **settings):
    start = perf_counter()
    with PtyDriver(data_directory, **settings) as terminal:
        while b"Choose" not in terminal.output:
            terminal.receive(5)
        return (perf_counter() - start) * 1000


def time_pipe_startup(data_directory, *arguments, **settings):
    start = perf_counter()
    with PipeDriver(data_directory, *arguments, **settings):
        return (perf_counter() - start) * 1000


def run(directory):
    compileall.compile_dir(ROOT / "src", quiet=1)
    with closing(SQLite(directory / "large" / "word-arcade.db")) as database:
        populate_database(database, 100_000, 1000)
    with FakeGoogle(directory) as google:
        google.fault = lambda kind: "hang"
        for label, data_directory, settings in (
            ("empty store", directory / "empty", {}),
            ("100,000 runs", directory / "large", {}),
            ("Google hanging", directory / "shared", google.env),
        ):
            times = {}
            for n in range(15):
                trial = {
                    "import gspread": time_call(subprocess.run, [sys.executable, "-c", "import gspread"]),
                    "full screen": time_full_screen_startup(data_directory, **settings),
                    "play ufo in a pipe": time_pipe_startup(
                        data_directory, "play", "ufo", "--name", f"p{n:06}", **settings
                    ),
                }
                if not settings:
                    trial["scores"] = time_pipe_startup(data_directory, "scores")
                    trial["suggest"] = time_pipe_startup(data_directory, "suggest", "_e___")
                for name, time in trial.items():
                    times.setdefault(name, []).append(time)
            for name, samples in times.items():
                report(
                    f"{label}: {name}",
                    f"{median(samples):.0f} ms, {median(samples) / median(times['import gspread']):.2f}x",
                )
