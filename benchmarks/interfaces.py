"""From an answer to the next screen, for every feature in every interface (median / worst, in ms).

The worst is usually the first use in a process, which loads words. `hosting` has a host's screens.
"""

import shutil
from contextlib import ExitStack, closing
from datetime import date, timedelta
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.boards import insert_runs
from benchmarks.daily import populate_other_players
from benchmarks.measure import format_median_and_max, generate_words, populate_database, report, time_call
from benchmarks.tours import (
    CLIENTS,
    DEVICE,
    Step,
    list_steps,
    open_full_screen,
    open_line_interface,
    report_tour,
    time_tour,
)
from tests.support.daily import win_daily_rounds
from tests.support.drivers import (
    ServerProcess,
    create_app_context,
    extract_room_code,
    get_latest_secret,
    run_cli,
    start_browser_flow,
)
from tests.support.fake_google import FakeGoogle
from tests.support.term import create_term
from wordarcade.core.rounds import WordEntry
from wordarcade.modes.calendar import FIRST_DAILY_DATE
from wordarcade.rooms.models import WordSet
from wordarcade.storage.devices import TERMINAL_DEVICE
from wordarcade.storage.sqlite import SQLite
from wordarcade.words.word_list import BUILTIN_WORDS

REPETITION_COUNT = 3
NAME = "p000000"  # of the player in `populate_database`
CURRENT_SECRET = sentinel("CURRENT_SECRET")
LOCAL_INTERFACES = {"full screen": open_full_screen, "lines": open_line_interface}


class Workload(NamedTuple):
    label: str
    run_count: int  # of the player, and as many again of other names
    day_count: int  # with three daily wins
    daily_player_count: int
    pupil_count: int
    rally_turn_count: int
    word_count: int  # of a custom list, or 0 for the built-in words


WORKLOADS = Workload("usual", 500, 30, 1000, 30, 2, 0), Workload("ten times", 5000, 300, 10_000, 300, 20, 30_000)


def build_solo_tour(repetition):
    """Return steps from the menu back to it. Each repetition plays another past day, in German."""
    return list_steps(
        *("1", ""),
        Step("1", "new game", "Guess >"),
        Step("q", "guess", "Q is"),
        Step("?", "hint", "Hint:"),
        Step("/quick", "options and /quick", "guesses are on"),
        "/quick",
        Step(CURRENT_SECRET, "win", "Play again"),
        Step("/review", "review", "go back"),
        "",
        Step("y", "next word", "Guess >"),
        Step("/giveup", "end of run", "Thanks"),
        *("1", ""),
        Step("2", "new game", "Guess >"),
        Step("x", "guess", "X is"),
        *("/giveup", "1", "", "3", "3", "6"),
        Step("wizard", "computer's half", "your turn"),
        *("", "/giveup", "n"),
        Step("3", "highscores", "All time"),
        Step("/today", "a period's boards", "Ends in"),
        Step("/menu", "personal menu", "Welcome back"),
        Step("5", "statistics", "Best run"),
        "",
        Step("t", "a day's card", "Word Arcade, "),
        Step("Past days", "calendar", "A mark each"),
        *("/menu", "6"),
        Step("/rounds", "past rounds", "Which round"),
        *("/menu", "1", ""),
        Step("4", "practice", "Spell >|cover it"),
        "/menu",
        Step("7", "options and /quick", "like to change"),
        *("1", "Evil", "1", "", "3", "1", "5"),
        Step("crane", "evil guess", "Wrong word"),
        *("/giveup", "7", "1", "Normal", "7", "Word language", "German", "p"),
        str(FIRST_DAILY_DATE + timedelta(repetition)),
        Step("3", "German: a daily word, with its par", "Guess >"),
        Step("kreis", "German: a first guess", "Wrong word"),
        Step("-qz +e", "notebook", "Guess >"),
        *("blume", "wagen", "/giveup"),
        Step("/review", "German: a review", "go back"),
        *("", "7", "Word language", "English"),
    )


def build_room_tour(rally_code, class_code, pin):
    return list_steps(
        Step(rally_code, "rally: opening it", "to guess it"),
        "",
        Step("t", "rally: a guess", "T is"),
        Step("otter", "rally: a win", "Send one back"),
        *("Send one back", "tiger", ""),
        Step("Hangman", "rally: sending a word", "Change word"),
        "/menu",
        Step(class_code, "roster: the names", "Who is playing"),
        NAME,
        Step(pin, "roster: signing in", "cover it"),
        "/menu",
    )


def create_rally(context, turn_count):
    """Return the code of a rally with about `turn_count` finished turns, in which `DEVICE` is to guess `otter`."""
    friend = start_browser_flow(context, device="friend", resume_token="menu")
    friend.send_answers("1", "Friend", "5", "Rally", "otter", "", "Hangman")
    token = f"open:{(code := extract_room_code(friend))}"
    start_browser_flow(context, device=DEVICE, resume_token=token).send_answers(NAME)
    for device in (DEVICE, "friend") * (turn_count // 2):
        guesser = start_browser_flow(context, device=device, resume_token=token)
        if guesser.prompt.prompt_id == "rally.recap":
            guesser.send_answers("")
        guesser.send_answers("otter", "Send one back", "otter", "", "Hangman")
    return code


def create_class(context, pupil_count):
    """Return the code of a room with a roster and an unplayed set, and the player's PIN."""
    names = [f"p{number:06}" for number in range(pupil_count)]
    room = create_term(context.store.database, names, [generate_words(20)])
    context.rooms.rooms.add_word_set(room.code, WordSet("practice", "normal", [WordEntry("otter")], is_custom=True))
    return room.code, room.roster.list_pupils()[0].pin


def populate_history(data_directory, device, workload):
    """Create a database with the player's history. On a server, add rooms, and return the steps through them."""
    with closing(SQLite(data_directory / "word-arcade.db")) as database:
        context = create_app_context(database)
        insert_runs(database, workload.run_count)
        populate_database(database, workload.run_count, 1, device)
        win_daily_rounds(context, date.today(), workload.day_count, device, name=NAME)
        if device == TERMINAL_DEVICE:
            return []
        populate_other_players(database, workload.daily_player_count)
        class_code, pin = create_class(context, workload.pupil_count)
        rally_codes = [create_rally(context, workload.rally_turn_count) for _ in range(REPETITION_COUNT)]
        return [step for code in rally_codes for step in build_room_tour(code, class_code, pin)]


def resolve_secrets(time_answer, data_directory):
    """Return an interface that replaces `CURRENT_SECRET` with the secret in `data_directory`."""
    return lambda step: time_answer(
        step._replace(answer=get_latest_secret(data_directory)) if step.answer is CURRENT_SECRET else step
    )


def compare_interfaces(directory, workload, solo_steps, *arguments):
    """Give each interface its own copy of the database, and each client its own server."""
    populate_history(directory / "terminal", TERMINAL_DEVICE, workload)
    room_steps, interfaces = populate_history(directory / "server", DEVICE, workload), {}
    with ExitStack() as stack:
        for name, open_interface in (LOCAL_INTERFACES | CLIENTS).items():
            data_directory = shutil.copytree(
                directory / ("server" if name in CLIENTS else "terminal"), directory / name
            )
            if name in CLIENTS:
                server = stack.enter_context(ServerProcess(data_directory, *arguments))
                interface = open_interface(server, data_directory / "client")
            else:
                interface = open_interface(data_directory, *arguments)
            interfaces[name] = resolve_secrets(stack.enter_context(interface), data_directory)
        times = time_tour(interfaces, solo_steps)
        for name, latencies in time_tour({name: interfaces[name] for name in CLIENTS}, room_steps).items():
            times[name] |= latencies
    history = f"{workload.run_count} runs, {workload.day_count} days"
    label = f"{workload.label}: {history}, {workload.word_count or 'built-in'} words"
    report(label, "".join(f"{name:>16}" for name in times))
    report_tour(times)


def write_word_list(directory, word_count):
    """Write English words, since a list of other words has no dictionary, and so costs less."""
    words = [word for length in range(4, 13) for word in BUILTIN_WORDS.get_lexicon(length).words]
    (path := directory / "list.tsv").write_text("".join(f"{w}\tA clue.\n" for w in Random(1).sample(words, word_count)))
    return path


def run(directory, workloads=WORKLOADS):
    solo_steps = [step for repetition in range(REPETITION_COUNT) for step in build_solo_tour(repetition)]
    for workload in workloads:
        arguments = ["--words", write_word_list(directory, workload.word_count)] if workload.word_count else []
        compare_interfaces(directory / workload.label, workload, solo_steps, *arguments)
        for command in (["scores", "--json", "--top", "1000"], ["suggest", "________"]):
            data_directory = directory / workload.label / "terminal"
            times = [time_call(run_cli, data_directory, *command, *arguments) for _ in range(REPETITION_COUNT)]
            report(f"  {' '.join(command)}", f"{median(times):.0f}")
    with FakeGoogle(directory) as google:
        google.fault = lambda kind: "hang"
        with open_line_interface(directory / "shared", "play", "ufo", "--name", NAME, **google.env) as time_answer:
            steps = [Step(letter, "guess", "Guess >") for letter in "eaqio"]
            times = time_tour({"lines": time_answer}, steps, min_step_seconds=0.3)  # beyond the first sync's delay
        report("Google hanging, lines: guess", format_median_and_max(times["lines"]["guess"]))
