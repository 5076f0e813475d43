"""A room with a roster and the results of many sets of Practice, written directly to the database."""

from datetime import date, timedelta
from random import Random

from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.models import RosterEntry, WordSet
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.service import HostedRoom

FIRST_DATE = date(2026, 9, 7)
REVIEW_WORD_COUNT = 5
INSERT_RUN_SQL = """
    INSERT INTO runs (id, device, player_key, player_name, shown_name, shown_key, board, contest, room_code, set_number,
                      discriminator, category, length, scored_at, forfeited, ranked, once, ended)
    VALUES (?, '', ?, ?, ?, ?, 'practice/normal/', 'room', ?, ?, '', '', 0, '', 0, 0, 1, 1)"""
INSERT_ROUND_SQL = """
    INSERT INTO rounds (run, number, device, guesser, turn, secret, guesses, won, cost, points, is_review, extra,
                        hint, category, hinted, gave_up, finished_at)
    VALUES (?, ?, '', ?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', 0, 0, '2027-01-04 09:00:00.000000')"""


def create_term(database, names, word_lists, host_device="host"):
    """Return a room in which every pupil has played each of `word_lists`, with misses and returning words.

    The second pupil declines, and the third is absent for the last set but one.
    """
    repositories, rng = RoomRepositories(database), Random(1)
    first_set, *later_sets = (
        WordSet(
            "practice",
            "normal",
            [*map(WordEntry, words)],
            is_custom=True,
            title=f"Week {index + 1}",
            date=FIRST_DATE + timedelta(weeks=index),
        )
        for index, words in enumerate(word_lists)
    )
    room = HostedRoom(repositories, repositories.rooms.create(first_set, host_device), host_device)
    room.roster.import_entries([RosterEntry(name, "") for name in names])
    for word_set in later_sets:
        repositories.rooms.add_word_set(room.code, word_set)
    for pupil_index, pupil in enumerate(room.roster.list_pupils()):
        missed_words, ability = [], rng.uniform(0.65, 0.95)
        with database.transaction("schema") as sql:
            for number, words in enumerate(word_lists, 1):
                if (pupil_index, number) != (2, len(word_lists) - 1):
                    probability = 1 - 0.7 * number / len(word_lists) if pupil_index == 1 else ability
                    attempts = [(word, False, rng.random() < probability) for word in words]
                    attempts += [(word, True, rng.random() < probability) for word in missed_words[-REVIEW_WORD_COUNT:]]
                    _insert_run(sql, room.code, pupil.id, number, attempts)
                    missed_words += [word for word, is_review, is_correct in attempts if not (is_review or is_correct)]
    return room


def _insert_run(sql, code, member_id, set_number, attempts):
    """`attempts` has each word, whether it is a returning one, and whether it was correct at the first attempt."""
    run_id, rounds = f"{code} {member_id} {set_number:04}", []
    for word, is_review, is_correct in attempts:
        if not is_correct:
            rounds.append((word, word[:2] + word[3:], 0, 1, 0, int(is_review), "{}"))
        rounds.append((word, word, 1, 0, 10, int(is_review), "{}" if is_correct else "{'returned': True}"))
    sql.execute(INSERT_RUN_SQL, (run_id, *[member_id] * 4, code, set_number))
    sql.executemany(INSERT_ROUND_SQL, [(run_id, index, member_id, index, *row) for index, row in enumerate(rounds)])
    outcomes = [is_correct for _, is_review, is_correct in attempts if not is_review]
    score = len(outcomes), 10 * sum(outcomes), outcomes.count(False)
    sql.execute(
        "INSERT INTO room_scores VALUES (?, ?, ?, ?, ?, ?, '', ?, '')",
        (code, set_number, member_id, *score, len(rounds)),
    )
