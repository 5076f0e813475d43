"""Short runs of the fuzzers in `tests/support/chaos`, which contain most of the assertions."""

import asyncio

from tests.support.chaos.client_messages import fuzz_join
from tests.support.chaos.importers import fuzz_importers
from tests.support.chaos.process_kills import kill_game_repeatedly, kill_server_repeatedly
from tests.support.chaos.random_player import play_randomly
from tests.support.chaos.rooms import play_random_rooms
from tests.support.chaos.uploads import fuzz_room_routes


def test_random_player_matches_rules_model(database, data_directory):
    prompt_ids = set(play_randomly(database, data_directory, 3000, seed=1))
    assert {"round.guess", "practice.spell", "review.close", "statistics", "highscores.start_game"} < prompt_ids
    assert {"daily.menu", "daily.calendar", "review.rounds", "options.locale", "settings.word_language"} < prompt_ids


def test_random_rooms_leak_no_secret_and_match_model(database):
    prompt_texts = {prompt.text for prompt in play_random_rooms(database, 10, seed=1)}
    assert {"Guess", "Spell", "Your secret", "New name", "Delete the room? Y/N"} < prompt_texts


def test_killed_game_keeps_acknowledged_guesses(data_directory):
    assert kill_game_repeatedly(data_directory, 15, seed=1) > 15


def test_killed_server_keeps_acknowledged_guesses(data_directory):
    assert asyncio.run(kill_server_repeatedly(data_directory, 5, seed=1)) > 0


def test_fuzz_importers(database, tmp_path):
    success_counts = fuzz_importers(database, tmp_path, lambda trial: trial < 1500, seed=1)
    assert min(success_counts["lists"], success_counts["sheets"]) > 50


def test_fuzz_room_routes(data_directory):
    outcomes = asyncio.run(fuzz_room_routes(data_directory, 1, seed=1))
    assert set(outcomes) == {"uploaded", "unreadable", "created", "refused", "aborted"}


def test_fuzz_join(database, data_directory):
    outcomes = fuzz_join(data_directory, list(play_random_rooms(database, 2, seed=1)), 40, seed=1)
    assert set(outcomes) == {"played", "refused"}
