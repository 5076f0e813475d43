"""A newcomer's time to the first screen in each locale, as a ratio to English (medians of 15, taken in turn)."""

import compileall
from statistics import median
from time import perf_counter

from benchmarks.measure import report
from benchmarks.startup import time_pipe_startup
from tests.support.drivers import ROOT, PtyDriver
from wordarcade.i18n import LOCALE_NAMES, SOURCE_LOCALE

TRIAL_COUNT = 15


def time_full_screen_startup(data_directory, locale):
    start = perf_counter()
    with PtyDriver(data_directory, LANGUAGE=locale) as terminal:
        while b"[1] >" not in terminal.output:
            terminal.receive(5)
        return (perf_counter() - start) * 1000


def time_game_startup(data_directory, locale):
    return time_pipe_startup(data_directory, "play", "ufo", "--name", "Ann", "--locale", locale, "--language", locale)


def run(directory):
    compileall.compile_dir(ROOT / "src", quiet=1)
    for label, time_startup in ("full screen", time_full_screen_startup), ("play ufo in a pipe", time_game_startup):
        samples = {locale: [] for locale in LOCALE_NAMES}
        for _ in range(TRIAL_COUNT):
            for locale, times in samples.items():
                times.append(time_startup(directory / label, locale))
        for locale, times in samples.items():
            report(
                f"{label}, {locale}", f"{median(times):.0f} ms, {median(times) / median(samples[SOURCE_LOCALE]):.2f}x"
            )
