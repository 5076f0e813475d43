"""Kill the game or the server while it processes an answer."""

import asyncio
import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

import aiohttp

from tests.support.chaos.derived_tables import check_daily_tables, check_period_boards
from tests.support.daily import get_daily_word
from tests.support.drivers import (
    PipeDriver,
    ServerProcess,
    WebSocketClient,
    create_client_session,
    query_database,
)
from tests.support.logs import list_logged_errors
from wordarcade.games import get_scored_games
from wordarcade.i18n import LOCALE_NAMES
from wordarcade.modes.calendar import FIRST_DAILY_DATE
from wordarcade.words.languages import LANGUAGES
from wordarcade.words.word_list import BUILTIN_LISTS

MEMBER_NAMES = "Ann", "Bob", "Cyd", "Dee", "Eve"
MAX_ANSWERS = 25  # from one member between two kills: within the server's burst limit


def kill_game_repeatedly(data_directory, kill_count, seed):
    """Assert that no kill loses an acknowledged guess or `/quick`, and return the number of those guesses.

    Each process plays a solo run, today's word or a past day's, in a random word language and locale.
    """
    rng, acknowledged = Random(seed), set()
    for number in range(kill_count):
        past_date = str(FIRST_DAILY_DATE + timedelta(rng.randrange(30)))
        mode = rng.choice([["--difficulty", "easy"]] * 2 + [["--daily"], ["--daily", "--date", past_date]])
        name, language = f"day{number}" if "--daily" in mode else "ann", rng.choice(list(LANGUAGES))
        options = "--name", name, "--language", language, "--locale", rng.choice(list(LOCALE_NAMES)), *mode
        with PipeDriver(data_directory, "play", "hangman", *options) as game:
            acknowledged |= _answer_until_killed(game, data_directory, name, BUILTIN_LISTS[language], rng)
        rounds = query_database(data_directory, "SELECT rowid, guesses FROM rounds")
        assert acknowledged <= {(round_, guess) for round_, guesses in rounds for guess in guesses.splitlines()}
        _check_derived_tables(data_directory)
    return len(acknowledged)


def _answer_until_killed(game, data_directory, name, words, rng):
    """Return the round and the guess of each acknowledged guess. The reply to the last answer is not read."""

    def is_quick():
        return name in query_database(data_directory, "SELECT quick_players FROM devices")[0][0].splitlines()

    query = f"""SELECT rounds.rowid, secret, guesses, won, ended FROM runs JOIN rounds ON run = id
                WHERE player_key = '{name}' AND board LIKE '%/{words.name}' ORDER BY 1 DESC LIMIT 1"""
    acknowledged = set()
    for remaining_count in range(rng.randint(1, 12), -1, -1):
        ((round_, secret, guesses, won, ended),) = query_database(data_directory, query)
        if ended:
            break
        secret, was_quick = words.alphabet.fold(secret), is_quick()
        new_guesses = sorted({secret, *filter(str.isalpha, secret), "z", "q"} - set(guesses.splitlines()))
        answer = "y" if won else rng.choice([*new_guesses, secret, "/quick"])
        if not remaining_count:
            game.process.stdin.write(f"{answer}\n".encode())
            time.sleep(rng.random() * 0.001)
            break
        game.send_answers(answer)
        assert is_quick() == (was_quick != (answer == "/quick"))
        if not won and answer != "/quick":
            acknowledged.add((round_, answer))
    return acknowledged


def _check_derived_tables(data_directory):
    check_daily_tables(data_directory)
    check_period_boards(data_directory, datetime.now(UTC).date())


async def kill_server_repeatedly(data_directory, kill_count, seed):
    """Like `kill_game_repeatedly`, for a server with five members in a room and a daily player."""
    rng, acknowledged, code = Random(seed), set(), ""
    async with create_client_session() as session:
        members = {name: WebSocketClient(session) for name in MEMBER_NAMES}
        for number in range(kill_count):
            with ServerProcess(data_directory) as server:
                code = code or await _open_long_race(session, server)
                for name, member in members.items():
                    await member.connect(server.url, f"?room={code}")
                    if not any(guesser == name for guesser, _, _ in acknowledged) and "Name >" in member.text:
                        await member.send_answers(name)
                    assert f"({name}, {code})" in member.text, "the membership was lost"
                daily_player = WebSocketClient(session)
                await daily_player.connect(server.url, f"?locale={rng.choice(list(LOCALE_NAMES))}")
                await daily_player.send_answers("4", f"day{number}")
                asyncio.get_running_loop().call_later(rng.random() * 0.15, server.process.kill)
                win_count, *_ = await asyncio.gather(
                    _win_daily_words(daily_player),
                    *(_guess_until_disconnected(name, members[name], acknowledged, rng) for name in MEMBER_NAMES),
                )
            assert list_logged_errors(server) == []
            _check_saved_results(data_directory, acknowledged)
            _check_derived_tables(data_directory)
            query = f"SELECT count(*) FROM rounds WHERE guesser = 'day{number}' AND won = 1"
            assert query_database(data_directory, query)[0][0] >= win_count
    return len(acknowledged)


async def _open_long_race(session, server):
    async with session.post(f"{server.url}/rooms", params={"game": "hangman", "count": 500}) as reply:
        return (await reply.json())["room"]


async def _win_daily_words(player):
    """Start at Today, and return the number of wins that were acknowledged before the connection was lost."""
    win_count = 0
    with suppress(aiohttp.ClientError, aiohttp.WSMessageTypeError):
        for game_key in get_scored_games():
            await player.send_answers("", get_daily_word(game_key, datetime.now(UTC).date()))
            win_count += 1
    return win_count


async def _guess_until_disconnected(name, member, acknowledged, rng):
    with suppress(aiohttp.ClientError, aiohttp.WSMessageTypeError):
        for _ in range(MAX_ANSWERS):
            if letters := re.search("^Letters left: (.*)", member.text, re.MULTILINE):
                number, letter = int(re.search(r"(\d+) of 500", member.text)[1]), rng.choice(letters[1].lower().split())
                assert re.search("Right!|Wrong", await member.send_answers(letter)), member.text
                acknowledged.add((name, number, letter))
            else:
                await member.send_answers("")
        while True:
            await member.receive_message()


def _check_saved_results(data_directory, acknowledged):
    """Assert that every acknowledged guess is saved, and that the standings agree with the rounds."""
    rounds = query_database(
        data_directory, "SELECT name, number + 1, guesses FROM rounds JOIN room_members ON id = guesser"
    )
    assert acknowledged <= {(name, number, guess) for name, number, guesses in rounds for guess in guesses.splitlines()}
    finished = """SELECT guesser, count(*), sum(points), sum(cost) FROM rounds WHERE won IS NOT NULL AND device = ''
                  GROUP BY guesser"""
    standings = "SELECT member, done, points, wrong FROM room_scores WHERE done > 0"
    assert sorted(query_database(data_directory, standings)) == sorted(query_database(data_directory, finished))
