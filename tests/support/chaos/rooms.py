"""A host and members who answer at random and receive room updates only occasionally, checked against a model."""

import csv
import io
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from tests.support.chaos.generators import COMMANDS, generate_text
from tests.support.chaos.random_player import check_front_ends, score_round
from tests.support.drivers import create_app_context, extract_room_code, start_browser_flow
from tests.support.rooms import advance_room_time
from wordarcade.core.text import ENGLISH_LETTERS, fold_case_and_accents
from wordarcade.rooms.clock import COUNTDOWN_SECONDS
from wordarcade.rooms.export import generate_csv
from wordarcade.storage.timestamps import format_utc_timestamp
from wordarcade.ui.flow import ROOM_UPDATED
from wordarcade.ui.resume_token import MENU_TOKEN, parse_resume_token

# For lists, duels and guesses. No page or hint has one of these, so on a screen it can only have come from a player.
RARE_WORDS = re.findall(
    r"\w+",
    """cacao egret jiffy myrrh nymph pygmy quaff rumba sumac udder vixen xenon yucca zesty dowry epoxy gizmo
    hovel idyll julep khaki mocha""",
)
NAMES = "Ann", "ANN", "Bob", "Zoë", "李小龍", "=1+1", 'a,"b', "Results", "007"
MISSPELLINGS = "=sum(a1)", 'a,"b', "two words", "-x", "é"
OPENING_ANSWERS = (
    *(("My words", "/upload", game) for game in ("Hangman", "UFO", "Word Challenge", "Practice")),
    *(("Race", game, "Go") for game in ("Hangman", "UFO", "Word Challenge")),
    *[("Duel", "5")] * 2,
    ("My words", "/upload", "/minutes", "1", "Hangman"),
)
STEPS_PER_ROOM = 400  # of a lesson


def play_random_rooms(database, room_count, seed, simulation_type=None):
    """Yield each prompt that is shown, after checking it for leaked secrets. Check the results of each room."""
    rng = Random(seed)
    with (  # seed the remaining randomness: a race's words, and the ids that determine each member's order
        patch("wordarcade.rooms.screens.race.Random", lambda: rng),
        patch("secrets.token_hex", lambda length: rng.randbytes(length).hex()),
    ):
        for number in range(room_count):
            simulation = (simulation_type or RoomSimulation)(
                database, OPENING_ANSWERS[number % len(OPENING_ANSWERS)], rng
            )
            for _ in range(STEPS_PER_ROOM):
                tab = rng.choice(simulation.tabs)
                simulation.run_step(tab)
                check_front_ends(tab.driver, rng)
                simulation.check_secrecy(tab)
                yield tab.driver.prompt
            simulation.check_results()


class SimulatedTab:
    """A browser tab, which keeps the latest resume token as the page does."""

    def __init__(self, context, device, resume_token):
        self.context, self.device = context, device
        self.navigate(resume_token)

    def navigate(self, resume_token):
        self.driver = start_browser_flow(self.context, device=self.device, resume_token=resume_token)
        self.resume_token = self.driver.prompt.resume_token

    def send_answers(self, answer):
        self.driver.send_answers(answer)
        self.resume_token = self.driver.prompt.resume_token or self.resume_token


@dataclass
class RoundModel:
    """The expected state of a round, derived from the answers that it was sent."""

    member: str
    set_number: int
    game: str
    difficulty: str
    secret: str
    is_review: bool = False
    moves: list[str] = field(default_factory=list)

    @property
    def key(self):
        return fold_case_and_accents(self.secret)

    @property
    def guesses(self):
        return [move for move in self.moves if move not in ("?", "/giveup")]

    @property
    def wrong(self):
        hits = [self.key, *self.key] if self.game in ("hangman", "ufo") else [self.key]
        return [guess for guess in self.guesses if guess not in hits]

    @property
    def points(self):
        if self.game == "practice":
            return 10 if self.key in self.guesses else 0
        return score_round(self.game, self.difficulty, self.secret, self.guesses, "?" in self.moves, "en")[1]

    def is_over(self, *, in_duel):
        if self.points or "/giveup" in self.moves:
            return True
        if self.game == "practice":
            return bool(self.guesses)
        return not in_duel and score_round(self.game, self.difficulty, self.secret, self.guesses, False, "en")[0] == 0


class RoomSimulation:
    def __init__(self, database, opening_answers, rng):
        self.database, self.context, self.rng = database, create_app_context(database), rng
        self.round_models = {}  # by the run and the number of the round
        self.deleted_models = []  # whose words their members still know
        self.is_duel, self.host = opening_answers[0] == "Duel", SimulatedTab(self.context, "host", MENU_TOKEN)
        self._upload()
        for answer in ("1", "Host", "Play Together", *opening_answers):
            self.host.send_answers(answer)
        self.code = parse_resume_token(self.host.resume_token).name
        if not self.is_duel:
            self.host.send_answers("Devices"), self.host.send_answers("Allow shared devices")
        devices = ["a", "b", "host"] if self.is_duel else ["a", "a", "b", "c", "d"]
        self.tabs = [self.host, *(SimulatedTab(self.context, device, f"room:{self.code}") for device in devices)]

    def run_step(self, tab):
        prompt, roll = tab.driver.prompt, self.rng.random()
        has_left_room = parse_resume_token(tab.resume_token).name != self.code or (
            tab.device != "host" and not prompt.resume_token
        )
        if has_left_room:
            tab.navigate(f"{'host' if tab is self.host else 'room'}:{self.code}")
        elif roll < 0.05:
            tab.navigate(tab.resume_token)
        elif roll < 0.25 and prompt.subscribed_room_code:
            self.context.rooms.snapshots.poll_versions([self.code])
            tab.send_answers(ROOM_UPDATED)
        elif roll < 0.3 and self._get_deadline():
            advance_room_time(self.database, seconds=8)
        elif roll < 0.35:
            tab.send_answers(self._choose_invalid_answer(prompt))
        elif prompt.text in ("Guess", "Spell"):
            self._play_move(tab)
        else:
            tab.send_answers(self._choose_answer(prompt))

    def _choose_invalid_answer(self, prompt):
        if prompt.text in ("Guess", "Spell", "Word"):  # the slash prevents a valid move or list
            return self.rng.choice([f"/{generate_text(self.rng)}", "", "/menu", "/more", "/notes", "/name", "/host"])
        return self.rng.choice([generate_text(self.rng), self.rng.choice(COMMANDS)])

    def _choose_answer(self, prompt):
        rng, labels = self.rng, [choice.label for choice in prompt.choices]
        match prompt.text:
            case "Name" | "New name":
                return rng.choice(NAMES)
            case "Your secret":
                return rng.choice(RARE_WORDS)
            case "Word":
                self._upload()
                return rng.choice(["/upload", ", ".join(rng.sample(RARE_WORDS, 2)), rng.choice(RARE_WORDS)])
            case "Delete the room? Y/N":
                return "Y" if rng.random() < 0.1 else "N"
            case "Sign out here? Y/N":
                return "N"
            case "Merge them? Y/N" | "Change it? Y/N" | "Drop it? Y/N" | "Delete this set? Y/N":  # see classes.py
                return "N"
            case "Choose" if "Host link" in labels and rng.random() < 0.5:
                return f"player {rng.choice(list(self._get_member_names().values()) or NAMES)}"
            case "Choose" if rng.random() < 0.5:
                return "1"
        return rng.choice([choice.key for choice in prompt.choices] or [""])

    def _upload(self):
        lines = [word + self.rng.choice(["", f",Clue {n}."]) for n, word in enumerate(self.rng.sample(RARE_WORDS, 4))]
        self.context.rooms.uploads.save("host", "\n".join(["word,hint", *lines]).encode())

    def _play_move(self, tab):
        """Send a legal move. It must count if the tab's run version is current, and never if stale or late."""
        run, version = re.search(r"run:([^:]+)::(\d+)", tab.resume_token).groups()
        if not (saved := self._find_latest_round(run)):
            return tab.send_answers(self.rng.choice(RARE_WORDS))
        saved_version, number, member, set_number, board, secret, is_review = saved
        new_model = RoundModel(member, set_number, *board.split("/")[:2], secret, bool(is_review))
        model = self._register_model(run, number, new_model)
        move = self._choose_move(model, tab.driver.prompt)
        is_member = self._fetch_rows("SELECT 1 FROM room_members WHERE id = ? AND device = ?", member, tab.device)
        must_count = is_member and model.set_number == self._get_set_number()
        moves_in_round = "SELECT guesses, hinted, gave_up FROM rounds WHERE run = ? AND number = ?"
        before = self._fetch_rows(moves_in_round, run, number)
        is_late = "" < self._get_deadline(model.set_number) <= format_utc_timestamp()
        tab.send_answers(move)
        must_count = must_count and not "" < self._get_deadline(model.set_number) <= format_utc_timestamp()
        counted = self._fetch_rows(moves_in_round, run, number) != before
        if int(version) != saved_version or is_late:
            assert not counted, (move, tab.driver.text)
        elif must_count:
            assert counted, (move, tab.driver.text)
        if counted:
            model.moves.append(move)

    def _register_model(self, run, number, new_model):
        """Return the model of a stored round, which is `new_model` if it has none yet."""
        return self.round_models.setdefault((run, number), new_model)

    def _choose_move(self, model, prompt):
        secret = model.key
        moves = [secret, secret, "/giveup"]
        if secret.isalpha() and len(secret) == 5:
            moves += self.rng.sample(RARE_WORDS, 4)
        if model.game == "practice":
            moves += secret, secret, self.rng.choice(MISSPELLINGS)
        elif model.game != "challenge":
            moves += *filter(str.isalpha, secret), *self.rng.sample(ENGLISH_LETTERS, 8)
        if "?" in [command.name for command in prompt.commands]:
            moves.append("?")
        return self.rng.choice([move for move in moves if move not in model.moves] or ["/giveup"])

    def check_secrecy(self, tab):
        """Assert that a member sees only words that they guessed or finished, and the host's live screen none."""
        prompt = tab.driver.prompt
        if tab.device == "host" and not prompt.resume_token:
            return
        member = parse_resume_token(prompt.resume_token).detail
        own = [model for model in (*self.round_models.values(), *self.deleted_models) if model.member == member]
        known = {guess for model in own for guess in model.guesses}
        known |= {model.key for model in own if model.is_over(in_duel=self.is_duel)}
        text = "\n".join(line for line in tab.driver.lines if not line.startswith("Possible words")).lower()
        if prompt.text == "Press Enter to cover it":  # Practice, of a word without a clue
            known.add(re.search("look: (.*)", text)[1])
        words = re.findall(r"\w+", re.sub(r"\b(\w) (?=\w\b)", r"\1", text))  # joins the tiles of a word
        assert set(words).intersection(RARE_WORDS) <= known, tab.driver.text

    def check_results(self):
        """Assert that the CSV and the standings match the model, or that a deleted room has left no rows."""
        if not self._get_set_number():
            while self.context.rooms.deletion.purge_next_chunk():
                pass
            for table in ("room_sets", "room_hosts", "room_members", "room_scores", "room_secrets"):
                assert not self._fetch_rows(f"SELECT 1 FROM {table} WHERE room = ?", self.code), table
            assert not self._fetch_rows("SELECT 1 FROM runs WHERE room_code = ?", self.code)
            assert not self._fetch_rows("SELECT 1 FROM rounds WHERE run NOT IN (SELECT id FROM runs)")
            return
        expected = list(self._iter_expected_rows())
        header, *rows = csv.reader(io.StringIO("".join(generate_csv(self.context.rooms, self.code))))
        unexpected = Counter(tuple(row[: header.index("finished_at")]) for row in rows)
        unexpected.subtract(tuple(map(_to_csv_cell, row)) for row in expected)
        assert not any(unexpected.values()), f"too many: {+unexpected}, missing: {-unexpected}"

        self._check_standings(expected)

    def _check_standings(self, expected):
        advance_room_time(self.database, seconds=COUNTDOWN_SECONDS)
        self.host.navigate(f"host:{self.code}")
        assert extract_room_code(self.host.driver) == self.code
        points = Counter(dict.fromkeys(self._get_member_names().values(), 0))
        for name, _, _, _, _, _, earned, set_number, *_ in expected:
            points[name] += earned if set_number == self._get_set_number() else 0
        shows_ranks = self._fetch_rows("SELECT 1 FROM rooms WHERE code = ? AND shows_ranks = 1", self.code)
        if shows_ranks and not self.is_duel and self.host.driver.prompt.choices[0].label != "Start":
            shown = re.findall(r"^\d+\. (.*): \d+ of \d+ done, (\d+) points", self.host.driver.text, re.MULTILINE)
            assert {name: int(earned) for name, earned in shown} == dict(points), self.host.driver.text

    def _iter_expected_rows(self):
        names, attempts = self._get_member_names(), defaultdict(list)
        devices = dict(self._fetch_rows("SELECT id, device FROM room_members WHERE room = ?", self.code))
        for key, model in self.round_models.items():
            was_deleted = model.member not in names or (self.is_duel and model.set_number < self._get_set_number())
            if model.is_over(in_duel=self.is_duel) and not was_deleted:
                attempts[key if self.is_duel else (model.member, model.set_number, model.secret)].append(model)
        for rounds in attempts.values():  # only in Practice has a word more than one
            first, last = rounds[0], rounds[-1]
            is_practice = first.game == "practice"
            guesses = len(rounds) if is_practice else len(first.guesses)
            wrong = " ".join(guess.replace(" ", "_") for model in rounds for guess in model.wrong)
            found, hint = "yes" if last.points else "no", "yes" if "?" in first.moves else "no"
            gave_up = "yes" if any("/giveup" in model.moves for model in rounds) else "no"
            answer = last.guesses[-1] if is_practice and last.points else ""
            device = devices[first.member]
            shared = "yes" if device and list(devices.values()).count(device) > 1 else "no"
            points = 0 if first.is_review else first.points
            row = names[first.member], first.secret, found, guesses, wrong, hint, points, first.set_number
            yield *row, first.game, gave_up, answer, shared

    def _find_latest_round(self, run):
        query = """SELECT version, number, guesser, set_number, board, secret, is_review
                   FROM runs JOIN rounds ON run = id WHERE id = ? ORDER BY number DESC"""
        return next(iter(self._fetch_rows(query, run)), None)

    def _get_member_names(self):
        return dict(self._fetch_rows("SELECT id, name FROM room_members WHERE room = ? ORDER BY joined", self.code))

    def _get_deadline(self, set_number=None):
        """Return the end of a set, by default the current one. It is empty unless a timed race has begun."""
        query = "SELECT coalesce(max(ends_at), '') FROM room_sets WHERE room = ? AND number = ?"
        return self._fetch_rows(query, self.code, set_number or self._get_set_number())[0][0]

    def _get_set_number(self):
        """Return the current set number, or 0 if the room is deleted."""
        return self._fetch_rows("SELECT coalesce(max(set_number), 0) FROM rooms WHERE code = ?", self.code)[0][0]

    def _fetch_rows(self, query, *values):
        with self.database.transaction() as sql:
            return [tuple(row) for row in sql.execute(query, values).fetchall()]


def _to_csv_cell(value):
    return f"'{value}" if str(value).startswith(("=", "+", "-", "@")) else str(value)
