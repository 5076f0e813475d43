"""The cost of a Practice attempt, counted in SQLite instructions, does not grow with the history."""

from contextlib import closing

import pytest

from benchmarks.practice import insert_misses, spell_word, start_room_practice, start_solo_practice
from wordarcade.storage.sqlite import SQLite


def count_instructions(path, start_practice, miss_count):
    """Return the instructions that a correct attempt and a miss take after `miss_count` earlier misses."""
    with closing(SQLite(path)) as database:
        player, calls = start_practice(database), []
        insert_misses(database, miss_count)
        for access in ("read", "write"):
            with database.transaction(access) as connection:
                connection.set_progress_handler(lambda: calls.append(None), 1)
        spell_word(player)
        player.send_answers("wrong", "")
        return len(calls)


@pytest.mark.parametrize("start_practice", [start_solo_practice, start_room_practice])
def test_attempt_cost_is_independent_of_history(tmp_path, start_practice):
    short, long = (count_instructions(tmp_path / f"{count}.db", start_practice, count) for count in (600, 3000))
    assert 0 < long <= short * 1.1
