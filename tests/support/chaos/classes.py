"""The random player of rooms in a class: a roster, PINs and groups, and a host who changes sets and pupils."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from copy import replace

from tests.support.chaos.rooms import NAMES, RARE_WORDS, RoomSimulation, SimulatedTab
from tests.support.drivers import UnlimitedRoomLimiter, create_app_context
from wordarcade.core.names import get_visual_name_key
from wordarcade.core.rounds import WordEntry
from wordarcade.rooms.errors import RoomError
from wordarcade.rooms.export import generate_csv
from wordarcade.rooms.models import RosterEntry, WordSet
from wordarcade.rooms.service import RoomService
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.ui.flow import ROOM_UPDATED

GROUPS = "Red", "Blue"
WORDS = RARE_WORDS[:10]  # few, so that sets and returning words overlap
CHANGE_PROBABILITY = 0.3  # at a step of the host
MAX_FINISHING_STEPS = 200


class ClassSimulation(RoomSimulation):
    """The host's tab is a projector. The host's changes are made through `HostedRoom`, as from another window."""

    def __init__(self, database, opening_answers, rng):
        self.database, self.context, self.rng = database, create_app_context(database), rng
        self.round_models, self.deleted_models, self.is_duel = {}, [], False
        self.service = RoomService(self.context.rooms)
        self.room = self.service.create_room(self._build_word_set(), "host", UnlimitedRoomLimiter())
        self.code = self.room.code
        self.room.roster.import_entries([RosterEntry(name, rng.choice(GROUPS)) for name in ("Ann", "Bob", "Zoë")])
        self.host = SimulatedTab(self.context, "host", f"host:{self.code}")
        self.tabs = [self.host, *(SimulatedTab(self.context, device, f"room:{self.code}") for device in "aabc")]

    def run_step(self, tab):
        if tab is not self.host:
            super().run_step(tab)
        else:
            if self.rng.random() < CHANGE_PROBABILITY:
                changes = *[self._add_set, self._edit_word] * 3, self._delete_set, *[self._change_pupil] * 3
                with suppress(RoomError):
                    self.rng.choice(changes)()
            self.service.poll_versions([self.code])
            tab.send_answers(ROOM_UPDATED)
        self._delete_models(lambda model: model.is_review and model.secret in self._list_own_words(model))

    def _choose_answer(self, prompt):
        pupils = self.room.roster.list_pupils()
        if prompt.prompt_id == "room.pupil":
            return self.rng.choice(pupils).name
        if prompt.text == "PIN":
            own = [pin for pupil in pupils if pupil.id in prompt.prompt_id for pin in (pupil.pin, pupil.long_pin)]
            return self.rng.choice([*own, *own, self.rng.choice(pupils).pin])
        return super()._choose_answer(prompt)

    def _register_model(self, run, number, new_model):
        """Identify a round by its word and attempt, since edits and merges renumber rounds."""
        query = (
            "SELECT guesses <> '' OR hinted = 1 OR gave_up = 1 FROM rounds WHERE run = ? AND secret = ? ORDER BY number"
        )
        attempts = self._fetch_rows(query, run, new_model.secret)
        key = new_model.member, new_model.set_number, new_model.secret, len(attempts)
        if not attempts[-1][0]:  # a change of group may have deleted an unfinished round of this word
            self.deleted_models += [self.round_models.pop(key)] if key in self.round_models else []
        assert not new_model.is_review or self._has_earlier_miss(new_model, self.deleted_models), new_model
        assert new_model.is_review or new_model.secret in self._list_own_words(new_model), new_model
        return self.round_models.setdefault(key, new_model)

    # The host's changes

    def _build_entry(self, word):
        return WordEntry(
            word, f"Clue {self.rng.randrange(10**4)}.", groups=self.rng.choice([(), (), ("Red",), ("Blue",)])
        )

    def _build_word_set(self):
        game = self.rng.choice(["practice", "practice", "practice", "hangman"])
        return WordSet(game, secrets=[*map(self._build_entry, self.rng.sample(WORDS, 4))], is_custom=True)

    def _add_set(self):
        self.room.add_word_set(self._build_word_set(), UnlimitedRoomLimiter())

    def _edit_word(self):
        number, word_set = self.rng.choice(list(self.room.sets.load_all().items())[-3:])
        old, other = self.rng.choice(word_set.secrets), self._build_entry(self.rng.choice(WORDS))
        old, new = self.rng.choice(
            [(old, None), (old, old._replace(hint=other.hint)), (old, old._replace(text=other.text)), (None, other)]
        )
        self.room.sets.edit_word(number, WordEdit(old, new))
        if old and not (new and new.text == old.text):
            self._delete_models(
                lambda model: (model.set_number, model.secret, model.is_review) == (number, old.text, False)
            )
            self._delete_orphaned_reviews(lambda model: model.set_number > number and model.secret == old.text)

    def _delete_set(self):
        number = self.rng.choice(list(self.room.sets.load_all()))
        assert self.room.sets.delete_chunk(number)
        self._delete_models(lambda model: model.set_number == number)
        self._delete_orphaned_reviews(lambda model: model.set_number == self._get_set_number())

    def _change_pupil(self):
        members = list(self.service.require_snapshot(self.code).members)
        self.rng.shuffle(members)
        match self.rng.choice(["add", "group", "pin", *["merge", "merge", "remove"] * (len(members) > 2)]):
            case "add":
                self.room.roster.import_entries([RosterEntry(self.rng.choice(NAMES[:-1]), self.rng.choice(GROUPS))])
            case "group":
                self.room.roster.set_group(members[0], self.rng.choice(GROUPS))
            case "pin":
                self.room.roster.replace_pin(members[0])
            case "remove":
                self.room.remove_member(members[0])
            case "merge":
                self._merge_members(*members[:2])

    def _merge_members(self, kept, duplicate):
        """Assert that every word which either has won is still there, and adopt the stored choice of two tries."""
        models = {key: model for key, model in self.round_models.items() if model.member in (kept.id, duplicate.id)}
        query = """SELECT set_number, secret, guesses, hinted, gave_up FROM runs JOIN rounds ON run = id
                   WHERE room_code = ? AND player_key = ? ORDER BY number"""
        self.room.roster.merge_members(kept, duplicate)
        self._delete_models(lambda model: model.member in (kept.id, duplicate.id))
        self.deleted_models += [replace(model, member=kept.id) for model in models.values()]
        attempt_counts = Counter()
        for set_number, secret, guesses, hinted, gave_up in self._fetch_rows(query, self.code, kept.id):
            attempt_counts[set_number, secret] += 1
            key = set_number, secret, attempt_counts[set_number, secret]
            for model in filter(None, (models.get((member.id, *key)) for member in (kept, duplicate))):
                if (model.guesses, "?" in model.moves, "/giveup" in model.moves) == (
                    guesses.splitlines(),
                    hinted,
                    gave_up,
                ):
                    [(is_review,)] = self._fetch_rows(
                        """SELECT DISTINCT is_review FROM runs JOIN rounds ON run = id
                           WHERE player_key = ? AND set_number = ? AND secret = ?""",
                        kept.id,
                        set_number,
                        secret,
                    )
                    self.round_models[kept.id, *key] = replace(model, member=kept.id, is_review=bool(is_review))
        for model in models.values():
            if (
                model.points
                and not model.is_review
                and model.secret in self._list_own_words(replace(model, member=kept.id))
            ):
                assert attempt_counts[model.set_number, model.secret], model

    # The model

    def _delete_models(self, predicate):
        for key, model in list(self.round_models.items()):
            if predicate(model):
                self.deleted_models.append(self.round_models.pop(key))

    def _delete_orphaned_reviews(self, predicate):
        self._delete_models(lambda model: model.is_review and predicate(model) and not self._has_earlier_miss(model))

    def _has_earlier_miss(self, review, other_models=()):
        return any(
            (model.member, model.secret) == (review.member, review.secret)
            and model.set_number < review.set_number
            and model.is_over(in_duel=False)
            and not (model.points or model.is_review)
            for model in (*self.round_models.values(), *other_models)
        )

    def _list_own_words(self, model):
        """Return the words of the group with which the member plays the set of `model`."""
        query = "SELECT category FROM runs WHERE room_code = ? AND player_key = ? AND set_number = ?"
        rows = self._fetch_rows(query, self.code, model.member, model.set_number)
        return [
            secret.text for (group,) in rows for secret in self.room.sets.load(model.set_number).select_secrets(group)
        ]

    # Invariants

    def check_secrecy(self, tab):
        super().check_secrecy(tab)
        text = repr(tab.driver.prompt)
        assert not re.search("Place|Top|Podium|Standings", text)
        for pupil in self.room.roster.list_pupils():
            assert not re.search(rf"\b{pupil.pin}\b|{pupil.long_pin}|{pupil.format_long_pin()}", text)

    def check_results(self):
        """Also assert that each pupil can finish the current set, and that the summary matches the model."""
        for pupil in self.room.roster.list_pupils():
            self._finish_set(pupil)
        super().check_results()
        expected = Counter()
        for (member_id, set_number, _, attempt), model in self.round_models.items():
            if attempt == 1 and model.is_over(in_duel=False) and (name := self._get_member_names().get(member_id)):
                prefix = "review_" if model.is_review else ""
                key = get_visual_name_key(name), str(set_number)
                expected[*key, "review_words" if prefix else "finished"] += 1
                expected[*key, f"{prefix}correct_first_try"] += bool(model.points)
        for row in csv.DictReader(io.StringIO("".join(generate_csv(self.context.rooms, self.code, "summary")))):
            key = get_visual_name_key(row["name"].removeprefix("'")), row["set"]
            for column in ("finished", "correct_first_try", "review_words", "review_correct_first_try"):
                assert int(row[column]) == expected[*key, column], (column, row)
            assert int(row["set"]) < self._get_set_number() or row["finished"] == row["words"], row

    def _check_standings(self, expected):
        if self.service.require_snapshot(self.code).class_progress.word_count:  # otherwise no score is shown
            self.room.roster.set_shows_ranks(enabled=True)
            super()._check_standings(expected)

    def _finish_set(self, pupil):
        (tab := SimulatedTab(self.context, "last", f"room:{self.code}")).send_answers(pupil.name)
        tab.send_answers(pupil.pin)
        for _ in range(MAX_FINISHING_STEPS):
            self._delete_models(lambda model: model.is_review and model.secret in self._list_own_words(model))
            if tab.driver.prompt.prompt_id.startswith("room.standings"):
                return
            self._play_move(tab) if tab.driver.prompt.text in ("Guess", "Spell") else tab.send_answers("")
        raise AssertionError(f"Expected {pupil.name} to finish within {MAX_FINISHING_STEPS} steps: {tab.driver.text}")
