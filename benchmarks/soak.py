"""Long runs of the fuzzers in `tests/support/chaos`. Any failed assertion stops them."""

import asyncio
from contextlib import closing
from time import monotonic

from benchmarks.measure import report
from tests.support.chaos.classes import ClassSimulation
from tests.support.chaos.client_messages import fuzz_join
from tests.support.chaos.importers import fuzz_importers
from tests.support.chaos.process_kills import kill_game_repeatedly, kill_server_repeatedly
from tests.support.chaos.random_player import play_randomly
from tests.support.chaos.rooms import play_random_rooms
from tests.support.chaos.uploads import fuzz_room_routes
from wordarcade.storage.sqlite import SQLite


def run(directory):
    soak_single_player(directory)
    soak_rooms(directory / "rooms")


def soak_single_player(directory):
    with closing(SQLite(directory / "word-arcade.db")) as database:
        prompt_counts = play_randomly(database, directory, 100_000, seed=2)
        report("random player", f"{prompt_counts.total():,} answers, on {len(prompt_counts)} kinds of prompt")
        report("200 kills", f"{kill_game_repeatedly(directory / 'killed', 200, seed=2)} acknowledged guesses, all kept")
        end = monotonic() + 180
        success_counts = fuzz_importers(database, directory, lambda _: monotonic() < end, seed=2)
        report(
            "3 minutes of importer fuzzing",
            f"{success_counts['lists']:,} lists and {success_counts['sheets']:,} sheets read, the rest refused",
        )


def soak_rooms(directory):
    with closing(SQLite(directory / "word-arcade.db")) as database:
        prompts = [*play_random_rooms(database, 100, seed=2), *play_random_rooms(database, 30, 2, ClassSimulation)]
    report("130 rooms of random players", f"{len(prompts):,} steps, no word given away, all results right")
    acknowledged_count = asyncio.run(kill_server_repeatedly(directory / "killed", 50, seed=2))
    report("50 kills of a server with a room", f"{acknowledged_count:,} acknowledged guesses, all kept")
    report(
        "fuzzed uploads and room requests",
        format_outcomes(asyncio.run(fuzz_room_routes(directory / "uploads", 8, seed=2))),
    )
    report(
        "join sessions with corrupted messages", format_outcomes(fuzz_join(directory / "join", prompts, 300, seed=2))
    )


def format_outcomes(outcomes):
    return ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
