"""What the page is sent: its first load, and the reply to a guess (median / worst, in bytes)."""

import asyncio
from contextlib import closing
from statistics import median
from time import process_time

from benchmarks.measure import report
from tests.support.page_traffic import ANSWERS_BY_GAME, iter_guess_prompts, measure_first_load, measure_guess_sizes
from tests.support.server import run_test_server
from wordarcade.server.messages import PageEncoder
from wordarcade.storage.sqlite import SQLite

ROUND_COUNT = 40
REPETITION_COUNT = 20


async def report_first_load(database):
    async with run_test_server(database) as (url, session):
        sizes = await measure_first_load(session, url)
    report("first load, compressed", f"{sum(sizes.values()):,} bytes in {len(sizes)} files")


def time_encoding(prompts):
    """Return the processor time for encoding one reply, in microseconds."""
    encoder, start = PageEncoder(accepts_deflate=True), process_time()
    for prompt in prompts * REPETITION_COUNT:
        encoder.encode_reply(prompt)
    return (process_time() - start) * 1e6 / (len(prompts) * REPETITION_COUNT)


def run(directory):
    with closing(SQLite(directory / "page.db")) as database:
        asyncio.run(report_first_load(database))
        for game in ANSWERS_BY_GAME:
            prompt_pairs = list(iter_guess_prompts(database, game, ROUND_COUNT))
            for screen, picture_size in ("phone", "large"), ("projector", "huge"):
                sizes = sorted(measure_guess_sizes(prompt_pairs, picture_size).items())
                figures = [f"{outcome} {median(values):.0f} / {max(values)}" for outcome, values in sizes]
                report(f"{game}, {screen}", ", ".join(figures))
            report(f"{game}, encoding a reply", f"{time_encoding([prompt for _, prompt in prompt_pairs]):.0f} µs")
