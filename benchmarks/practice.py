"""The time of one more Practice attempt, by the number of earlier attempts."""

from contextlib import closing

from benchmarks.measure import format_latencies, generate_words, report, time_call
from tests.support.drivers import create_app_context, extract_room_code, start_browser_flow, start_terminal_flow
from wordarcade.core.rounds import WordEntry
from wordarcade.storage.sqlite import SQLite

SECRETS = [WordEntry(word, f"Number {index}") for index, word in enumerate(generate_words(1000))]
WORD_BY_CLUE = {f"Clue: {secret.hint}": secret.text for secret in SECRETS}


def start_solo_practice(database):
    player = start_terminal_flow(database, *SECRETS)
    player.send_answers("1", "Ann", "4")
    return player


def start_room_practice(database):
    context = create_app_context(database)
    host = start_browser_flow(context, device="host")
    host.send_answers("1", "Host", "5", "My words")
    context.rooms.uploads.save("host", "\n".join(["word,hint", *(f"{s.text},{s.hint}" for s in SECRETS)]).encode())
    host.send_answers("/upload", "Practice")
    player = start_browser_flow(context, resume_token=f"room:{extract_room_code(host)}")
    player.send_answers("Ann")
    return player


def insert_misses(database, miss_count):
    """Insert `miss_count` misses of the current word before the only round in `database`, whose number is 0."""
    insert = """INSERT INTO rounds (run, number, device, guesser, turn, secret, hint, category, guesses, hinted,
                                    gave_up, won, cost, points)
                SELECT run, ?, device, guesser, ?, secret, hint, category, 'wrong', 0, 0, 0, 1, 0
                FROM rounds WHERE number = 0"""
    with database.transaction("schema") as sql:
        sql.executemany(insert, [(number, number) for number in range(-miss_count, 0)])


def spell_word(player):
    player.send_answers(next(WORD_BY_CLUE[line] for line in player.lines if line in WORD_BY_CLUE))


def run(output_directory):
    for label, start_practice in (("solo", start_solo_practice), ("room", start_room_practice)):
        for miss_count in (0, 900, 9000):
            with closing(SQLite(output_directory / f"{label}-{miss_count}.db")) as database:
                player = start_practice(database)
                insert_misses(database, miss_count)
                times = [time_call(spell_word, player) for _ in range(19)]
                report(f"{label}, after {miss_count:,} attempts", format_latencies(times))
                if label == "room" and miss_count == 9000:
                    times = [time_call(spell_word, player) for _ in range(len(SECRETS) - len(times))]
                    report("  the last 100 of its 1,000 words", format_latencies(times[-100:]))
