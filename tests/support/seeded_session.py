"""A seeded session through every game, mode and kind of room, which answers by numbers and never reads a label."""

import random
import re
from contextlib import ExitStack
from datetime import date, datetime, timedelta
from itertools import batched, cycle, product
from unittest.mock import patch

from tests.support.drivers import UnlimitedRoomLimiter
from wordarcade.i18n import LOCALE_NAMES
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.screens.server_session import run_server_session
from wordarcade.screens.terminal_session import run_terminal_session
from wordarcade.session import AppContext, PlayerSession
from wordarcade.storage.leaderboard_sync import NullLeaderboardSync
from wordarcade.storage.store import Store
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.ui.flow import ROOM_UPDATED, advance_flow
from wordarcade.ui.plain_text import format_input_prompt, render_page_lines, render_prompt_lines
from wordarcade.words.importer.word_file import parse_word_list
from wordarcade.words.languages import LANGUAGES
from wordarcade.words.word_list import BUILTIN_WORDS

ORIGIN = "https://arcade.example"
NAMES = "Zoë", "Xavi", "Yusuf"
WORDS = "yak emu jazz yeti kiwi zebra vixen nymph quartz zombie jonquil quixotic".split()  # noqa: SIM905
INVALID_ANSWERS = "99", "/zzz", "4 2", "ж", "z" * 300
ENGLISH_LIST = "word,hint\nzebra,1 + 1\nvixen,2 + 2\nnymph,\nquartz,3 + 3\njazz,3 + 3"
SPANISH_LIST = "word,hint\nniña,1 + 1\nañil,2 + 2\nPiña,\ncañón/cañones,3 + 3"
ROSTER = "name,group\nZoë,A\nXavi,B\nYusuf,A"
GROUPED_LIST = "word,hint,group\nzebra,1 + 1,\nvixxen,2 + 2,A\nnymph,,B\nquartz,3 + 3,C"

# The answers from the main menu. Each difficulty is set under Options first.
SOLO_PATHS = [
    *(("7", "1", level, "1", "Zoë", game, "1") for level, game in product("1234", "123")),
    *(("7", "1", level, "1", "Zoë", "3", *duel, "4", "jazz") for level in "23" for duel in (["2", "Xavi"], ["3"])),
    *(("4", "Zoë", game) for game in "123"),
    ("1", "Zoë", "4"),
    *((entry,) for entry in "2356714"),
    ("7", "3", "Zoë", "4", "5", "6", "7", "", "2", "/menu", "1", "Zoë", "1"),  # every switch, and the balloons
    ("7", "3", "Zoë", "4", "5", "6", "7", "", "1", "Xavi", "1"),
    ("7", "@LOCALE", ""),
    *(("4", "Zoë", "/menu", *shortcut) for shortcut in (["t"], ["c"], ["p"], ["p", "/prev", "3"])),
    ("6", "Zoë", "/rounds"),
    *(
        ("7", "@WORD_LANGUAGE", language, "4", "Zoë", "2") for language in "41"
    ),  # German words, and then English ones again
]
ROOM_PATHS = [  # from Play Together
    *(("1", game, "1") for game in "123"),
    *(("2", "/upload", game) for game in "12341234"),
    ("2", "zebra", "", "1"),
    ("3", "4"),
    ("3", "5"),
    ("1", "1", "5", "1", "1"),  # a timed race
    ("5", "vixen", "", "1"),  # a rally
    ("4",),
    ("6",),
]
TERM_PATHS = [  # from the host's screen of a room with a roster
    ("@MANAGE_PUPILS", "@SHOW_PINS"),
    ("@MANAGE_PUPILS", "@SET_TITLE", "4B", "@EDIT", "Xavi", "@SET_GROUP", "C"),
    ("@SHOW_RANKS", "@yes"),
    ("@SHOW_PROGRESS", "Zoë"),
    ("@SHOW_RESULTS", "Xavi"),
    ("@MANAGE_SETS", "1", "@EDIT_WORDS", "zebra"),
    ("@MANAGE_SETS", "2", "@EDIT_WORDS", "nymph", "4"),
    ("@MANAGE_SETS", "2", "@SET_DATE", "2027-02-01", "@SET_TITLE", "5", "@DELETE"),
    ("@ADD_WORD_SET", "@HARDEST_WORDS"),
    ("Zoë", "@MANAGE_PIN"),
    ("Zoë", "@MERGE"),
]
TOUR_ANSWER_COUNT = 6500  # enough for every path once


class SeededPlayer:
    """One terminal or browser tab. It restarts its flow whenever that ends."""

    def __init__(self, session, create_flow):
        self.session, self.create_flow = session, create_flow
        self.restart()

    def restart(self):
        self.flow = self.create_flow()
        self.send_answer(None)

    def send_answer(self, answer):
        try:
            self.prompt = advance_flow(self.flow, answer)
        except StopIteration as end:
            self.session.record_screen(answer, [text for _, text in render_page_lines(end.value)] if end.value else [])
            self.restart()
        else:
            lines = [*(text for _, text in render_prompt_lines(self.prompt)), format_input_prompt(self.prompt)]
            self.session.record_screen(answer, lines)
            self.session.prompts.append(self.prompt)
            self.session.sample_prompts[
                self.prompt.prompt_id.partition(":")[0], *map(type, self.prompt.page.events)
            ] = self.prompt

    def send_answers(self, answers):
        """`@ID` selects the choice with that `value_id`."""
        for answer in answers:
            key_by_id = {f"@{choice.value_id}": choice.key for choice in self.prompt.choices}
            assert answer in key_by_id or not answer.startswith("@"), f"No choice {answer} at {self.prompt}"
            self.send_answer(key_by_id.get(answer, answer))


class SeededSession:
    """`screens` has each answer, or an empty string for a screen that needed none, with the lines that followed.

    `prompts` has every prompt, and `sample_prompts` the latest of each kind and combination of event types.
    """

    data_words = (
        *NAMES,
        *WORDS,
        *(language.native_name for language in LANGUAGES.values()),
        *LOCALE_NAMES.values(),
        "vixxen",
        *re.findall(r"\w+", SPANISH_LIST.partition("\n")[2]),
        "zoo",
    )

    def __init__(self, database, seed):
        self.database, self.rng, self.today = database, random.Random(seed), date(2027, 1, 2)
        self.context = AppContext(
            Store(database), NullLeaderboardSync(), random.Random(seed), RoomRepositories(database)
        )
        self.screens, self.answer_count, self.entropy = [], 0, random.Random(0)
        self.prompts, self.sample_prompts = [], {}

    def record_screen(self, answer, lines):
        self.answer_count += isinstance(answer, str)
        self.entropy.seed(len(self.screens))  # so that an extra random call in one step changes no other step
        self.screens.append((answer if isinstance(answer, str) else "", lines))

    def play(self, answer_count):
        """Play a term, and then every path in turn, a day apart, until there have been `answer_count` answers."""
        with self._replace_entropy():
            self._play_term()
            for index, solo_paths in enumerate(batched(cycle(SOLO_PATHS), 2, strict=True)):
                if self.answer_count >= answer_count:
                    return
                for solo_path in solo_paths:
                    self.today += timedelta(1)
                    self._play_solo(solo_path, has_own_list=self.today.toordinal() % 5 == 4)
                self._play_room(ROOM_PATHS[index % len(ROOM_PATHS)], SPANISH_LIST if index % 3 == 0 else ENGLISH_LIST)

    def _replace_entropy(self):
        """Seed what the program takes from the system: ids, codes, keys, and a race's words and clock."""
        entropy, seed_generator = self.entropy, random.Random.seed

        def seed(generator, value=None):
            seed_generator(generator, entropy.getrandbits(64) if value is None else value)

        stack = ExitStack()
        stack.enter_context(patch("os.urandom", entropy.randbytes))
        stack.enter_context(patch("random._urandom", entropy.randbytes))
        stack.enter_context(patch("random.Random.seed", seed))
        stack.enter_context(patch("time.time_ns", lambda: 10**18 + 1000 * len(self.screens)))
        stack.enter_context(patch("wordarcade.rooms.clock.format_utc_timestamp", self._format_race_time))
        return stack

    def _format_race_time(self, seconds_ago=0):
        """Advance by half a second for each screen, in a year late enough that the real clock ends no race."""
        return (datetime(2200, 1, 1) + timedelta(seconds=len(self.screens) / 2 - seconds_ago)).isoformat(" ")

    def _open_tab(self, device, resume_token):
        connection = ConnectionInfo(device, lambda: self.today, resume_token, ORIGIN, UnlimitedRoomLimiter())
        return SeededPlayer(self, lambda: run_server_session(self.context, BUILTIN_WORDS, connection))

    def _play_solo(self, path, *, has_own_list):
        words = parse_word_list(SPANISH_LIST.encode(), "zoo", None)[0] if has_own_list else BUILTIN_WORDS
        player = SeededPlayer(
            self, lambda: run_terminal_session(PlayerSession(self.context, words, "terminal", lambda: self.today))
        )
        player.send_answers(["/menu", *path])
        for _ in range(55):
            player.send_answer(self._choose_answer(player.prompt))

    def _play_room(self, path, word_list):
        self.context.rooms.uploads.save("host", word_list.encode())
        (host := self._open_tab("host", "menu")).send_answers(["1", "Yusuf", "5", *path])
        if not (code := "".join(host.prompt.resume_token.split(":")[1:2])):
            return  # the list has no words for that game
        devices = ["host", "host", "tablet", "phone"][: 3 if path[0] == "3" else 4]
        tabs = [host, *(self._open_tab(device, f"room:{code}") for device in devices[1:])]
        self._play_tabs(tabs, code, 200)

    def _play_term(self):
        """Give a room a roster and three sets, let the pupils play each, and open each of the teacher's screens."""
        uploads = self.context.rooms.uploads
        uploads.save("teacher", ENGLISH_LIST.encode())
        (host := self._open_tab("teacher", "menu")).send_answers(["1", "Yusuf", "5", "2", "/upload", "4"])
        code = host.prompt.resume_token.split(":")[1]
        uploads.save("teacher", ROSTER.encode())
        host.send_answers(["@MANAGE_PUPILS", "@ADD", "/upload", "@yes", "@BACK"])
        for game in "14":
            self._play_tabs([self._open_tab(device, f"room:{code}") for device in NAMES], code, 70)
            uploads.save("teacher", GROUPED_LIST.encode())
            host.send_answers(["@ADD_WORD_SET", "2", "/upload", game])
        self._play_tabs([self._open_tab(device, f"room:{code}") for device in NAMES], code, 70)
        for path in TERM_PATHS:
            (host := self._open_tab("teacher", f"host:{code}")).send_answers(path)
            while host.prompt.prompt_id != "host.menu" and self.rng.random() < 0.8:
                host.send_answer(self._choose_answer(host.prompt))

    def _play_tabs(self, tabs, code, answer_count):
        for _ in range(answer_count):
            tab = self.rng.choice(tabs)
            if tab.prompt.resume_token == "menu":
                tab.send_answer(code)
            elif tab.prompt.subscribed_room_code and self.rng.random() < 0.25:
                self.context.rooms.snapshots.poll_versions([code])
                tab.send_answer(ROOM_UPDATED)
            elif tab.prompt.resume_token.startswith("host:") and self.rng.random() < 0.25:
                tab.send_answer(self.rng.choice(NAMES))
            else:
                tab.send_answer(self._choose_answer(tab.prompt))

    def _choose_answer(self, prompt):
        rng, roll = self.rng, self.rng.random()
        if prompt.prompt_id == "options.locale":
            return ""  # keeps the locale
        if roll < 0.03:
            return rng.choice(INVALID_ANSWERS)
        if roll < 0.1 and (commands := [command.name for command in prompt.commands]):
            return rng.choice(commands)
        if prompt.prompt_id.startswith("room.pin:") and roll < 0.85:
            return self._find_pin(prompt.prompt_id.partition(":")[2])
        if prompt.prompt_id == "settings.category":  # its order depends on the locale
            return rng.choice(sorted(prompt.choices, key=lambda choice: choice.value_id)).key
        if prompt.choices:
            return rng.choice(prompt.choices).key
        if not prompt.masked and (secret := self._find_open_secret(prompt)):
            guesses = [word for word in WORDS if len(word) == len(secret)]
            return rng.choice([secret, secret, *rng.sample("etaoinzq", 3), rng.choice(secret), *guesses, "-z"])
        return rng.choice(WORDS[2:8] if prompt.masked else [*NAMES, *NAMES, "", rng.choice(WORDS)])

    def _find_pin(self, member_id):
        with self.database.transaction() as sql:
            row = sql.execute("SELECT pin FROM room_members WHERE id = ?", (member_id,)).fetchone()
        return row[0] if row else "123456"  # the pupil has been removed

    def _find_open_secret(self, prompt):
        run_id = re.search(r"run:(\w+)", prompt.resume_token)
        with self.database.transaction() as sql:
            query = "SELECT secret FROM rounds WHERE run = ? AND won IS NULL"
            row = sql.execute(query, (run_id[1],)).fetchone() if run_id else None
        return row[0] if row else ""
