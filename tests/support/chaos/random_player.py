"""One player who answers at random, in any language, checked against an independent model of the rules."""

import json
from ast import literal_eval
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.support.chaos.derived_tables import check_daily_tables, check_period_boards
from tests.support.chaos.generators import COMMANDS, generate_text
from tests.support.clock import FakeClock
from tests.support.drivers import (
    BUILTIN_WORDS,
    create_app_context,
    create_word_list,
    start_browser_flow,
)
from wordarcade.core.names import get_name_key
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import Board
from wordarcade.core.text import fold_case_and_accents, strip_control_characters
from wordarcade.i18n import LOCALE_NAMES, SOURCE_LOCALE, switch_locale, use_locale
from wordarcade.server.messages import MessageEncoder, PageEncoder, TerminalEncoder
from wordarcade.terminal.layout import View, build_screen
from wordarcade.ui.block_search import find_blocks
from wordarcade.ui.blocks import LabeledValue
from wordarcade.ui.plain_text import render_prompt_lines
from wordarcade.ui.serialization import decode_prompt
from wordarcade.words.word_list import BUILTIN_LISTS

CUSTOM_ENTRIES = [
    WordEntry(text, "A hint.")
    for text in ("cat", "Straße", "l'été", "ice cream", "λόγος", "pen-pal", "elephant", "bitch", "MP3")
]
DISTINCT_LETTERS = {"es": "ñ", "de": "äöüß"}
SESSION_ANSWER_COUNT = 100  # after which the date, the locale and the word list may change
CURRENT_RUN = "(SELECT run FROM devices)"
# A new connection with the resume token of one of these prompts shows it again.
RELOADABLE_PROMPT_IDS = "menu", "round.guess", "daily.menu", "daily.calendar", "review.rounds"


def select_rows(database, query):
    with database.transaction() as sql:
        return sql.execute(query).fetchall()


def load_rounds(database, condition):
    """Return the run's id, the board, the player and the arguments of `score_round` for each round."""
    query = f"""SELECT run, board, player_key, secret, guesses, hinted, extra FROM runs JOIN rounds ON run = id
                WHERE {condition} ORDER BY run, number"""
    return [
        (run, board, player, (*board.split("/")[:2], secret, guesses.splitlines(), hinted, parse_language(extra)))
        for run, board, player, secret, guesses, hinted, extra in select_rows(database, query)
    ]


def parse_language(extra):
    return literal_eval(extra).get("language", "")


def choose_answer(prompt, database, rng):
    roll = rng.random()
    if roll < 0.17:
        return generate_text(rng) if roll < 0.1 else rng.choice(COMMANDS)
    commands = [command.name for command in prompt.commands if command.name not in ("/menu", "/giveup")]
    if commands and roll < (0.2 if prompt.round_id else 0.4):
        return rng.choice(commands)
    if "name" in prompt.prompt_id:
        return rng.choice(["Ann", "ANN", "Bob", "Zoë", "李小龍", "007", "", "", ""])
    if prompt.prompt_id == "daily.calendar":
        return str(rng.randint(0, 32))
    if prompt.prompt_id in ("round.guess", "practice.spell"):
        *_, (_, _, secret, _, _, language) = load_rounds(database, f"id = {CURRENT_RUN}")[-1]
        words = BUILTIN_LISTS.get(language, BUILTIN_WORDS)
        word = rng.choice(words.get_lexicon(len(secret)).words[:500] or [secret])
        weights = [2 if prompt.round_id else 30, 4, 3, 3]  # Practice would not end with many misses
        return rng.choices([secret, word, rng.choice(secret), rng.choice(words.keyboard_letters)], weights)[0]
    if prompt.masked:
        ((language,),) = select_rows(database, "SELECT word_language FROM devices")
        return rng.choice(BUILTIN_LISTS[language or "en"].get_lexicon(rng.randint(3, 8)).words[:500])
    return rng.choice([choice.key for choice in prompt.choices] + ["Y", ""])


def fold_secret(secret, language):
    """Remove the case, and the accents that make no letter of their own in `language`."""
    letters = secret.lower().replace("œ", "oe") if language else secret.lower()
    return "".join(c if c in DISTINCT_LETTERS.get(language, "") else fold_case_and_accents(c) for c in letters)


def score_round(game, difficulty, secret, guesses, hinted, language):
    """Return the lives and points of a round, computed from the documented rules without the game's code."""
    key = fold_secret(secret, language)
    won = key in guesses or (game != "challenge" and all(c in guesses or not c.isalpha() for c in key))
    if game == "challenge":
        lives = {"easy": 20, "normal": 15, "hard": 10, "evil": 9 if len(key) == 4 else 8 if len(key) == 5 else 7}[
            difficulty
        ] - len(guesses)
    elif (game, difficulty) == ("ufo", "hard"):
        lives = 6 - len(guesses)
    else:
        lives = {"easy": 8, "normal": 6, "hard": 4, "evil": 7 if game == "hangman" else 6}[difficulty] - sum(
            g not in (key, *key) for g in guesses
        )
    return lives, (5 if hinted else 10) if won else 0


def check_front_ends(driver, rng):
    """Assert that every front end can render the current prompt."""
    assert all(strip_control_characters(line) == line for line in driver.lines)
    assert MessageEncoder().encode_reply(driver.prompt)
    assert PageEncoder(rng.choice(["large", "huge"])).encode_reply(driver.prompt)
    decoded_prompt = decode_prompt(json.loads(TerminalEncoder().encode_reply(driver.prompt))["question"])
    assert render_prompt_lines(decoded_prompt) == render_prompt_lines(driver.prompt)
    rows = rng.choice([8, 16, 24, 30, 36, 55])
    assert (
        len(build_screen(decoded_prompt, rng.choice([10, 28, 38, 66, 78, 118, 160]), rows, View(0)).content) == rows - 2
    )


def check_lives_and_points(prompt, database):
    values = find_blocks(prompt.page, LabeledValue)
    if prompt.prompt_id == "round.guess" and (lives := [value.hearts[0] for value in values if any(value.hearts)]):
        scores = [score_round(*round_) for *_, round_ in load_rounds(database, f"id = {CURRENT_RUN}")]
        assert lives == [scores[-1][0]]
        assert [int(value.value) for value in values if value.is_points] == [sum(points for _, points in scores)]


def check_settings(prompt, database):
    """Assert that the prompt has the saved options, and one-key guesses only for a name that chose them."""
    query = "SELECT name, quick_players, motion, sound, high_contrast, gallows FROM devices"
    for name, quick_players, *switches in select_rows(database, query):
        settings = prompt.settings
        assert [settings.motion, settings.sound, settings.high_contrast, settings.gallows] == switches
        assert settings.quick == (get_name_key(name) in quick_players.splitlines())


def check_daily_dates(database, today, known_run_ids):
    """Assert that a new daily run is not of a future day, and is late if it is of a past one."""
    query = (
        f"SELECT id, daily_date, extra FROM runs JOIN rounds ON run = id WHERE id = {CURRENT_RUN} AND daily_date > ''"
    )
    for run_id, day, extra in select_rows(database, query):
        if run_id not in known_run_ids:
            known_run_ids.add(run_id)
            assert day <= str(today)
            assert day == str(today) or literal_eval(extra).get("late")


def check_all_time_boards(store, step_by_score):
    """`step_by_score` has the first step at which a run had each total, which breaks ties."""
    runs, boards = Counter(), {}
    for run, board, player, round_ in load_rounds(store.database, "contest = 'solo'"):
        lives, points = score_round(*round_)
        assert lives >= 0
        runs[board, player, run] += points
    for (board, player, _), points in sorted(
        (+runs).items(), key=lambda item: (-item[1], step_by_score[item[0][2], item[1]])
    ):
        boards.setdefault(board, {}).setdefault(player, points)
    assert boards
    for board, best_points in boards.items():
        top = store.leaderboards.list_top_entries(Board.from_key(board), 99)
        assert [(get_name_key(name), points) for _, name, points in top] == list(best_points.items())


def play_randomly(database, data_directory, answer_count, seed):
    """Return how often each prompt was answered, by its id without any argument."""
    rng, prompt_counts, step_by_score, daily_run_ids = Random(seed), Counter(), {}, set()

    def connect(resume_token=""):
        return start_browser_flow(context, words, "terminal", lambda: today, resume_token)

    with pytest.MonkeyPatch.context() as monkeypatch, use_locale(SOURCE_LOCALE):
        clock = FakeClock(monkeypatch)
        for step in range(answer_count):
            if step % SESSION_ANSWER_COUNT == 0:
                check_daily_tables(data_directory)
                check_period_boards(data_directory, clock.time.date())
                clock.advance_time(hours=rng.choice([1, 12, 24, 24, 72]))
                today = clock.time.date() + timedelta(rng.choice([0] * 6 + [-3, -1, 1]))  # travel, or a wrong clock
                switch_locale(rng.choice(list(LOCALE_NAMES)))
                context = create_app_context(database, seed=step)._replace(rooms=None)
                words = create_word_list(*CUSTOM_ENTRIES) if rng.random() < 0.25 else BUILTIN_WORDS
                driver = connect(rng.choice(["", "menu", "menu"]))
                if driver.prompt.prompt_id == "menu":  # random answers seldom reach these screens
                    driver.send_answers(*rng.choice([("7", "8"), ("7", "9"), ("p",)]))
            prompt_counts[driver.prompt.prompt_id.partition(":")[0]] += 1
            driver.send_answers(choose_answer(driver.prompt, database, rng))
            prompt = driver.prompt
            check_front_ends(driver, rng)
            check_lives_and_points(prompt, database)
            check_settings(prompt, database)
            check_daily_dates(database, today, daily_run_ids)
            for score in select_rows(database, f"SELECT id, points FROM runs WHERE id = {CURRENT_RUN}"):
                step_by_score.setdefault(score, step)
            if prompt.prompt_id in RELOADABLE_PROMPT_IDS and rng.random() < 0.05:
                driver = connect(prompt.resume_token)
                assert driver.prompt.prompt_key == prompt.prompt_key
    check_all_time_boards(context.store, step_by_score)
    return prompt_counts
