"""The literal names in stored data, which must not follow when a Python field is renamed."""

import json
from ast import literal_eval
from dataclasses import dataclass, fields
from datetime import date

import pytest

from wordarcade.core.challenge import ChallengeRound
from wordarcade.core.hangman import LetterRound
from wordarcade.core.names import Player
from wordarcade.core.rounds import STORAGE_KEY, Round, WordEntry, store_as
from wordarcade.core.runs import Board, Run, RunKey, RunScore
from wordarcade.core.spelling import SpellingRound
from wordarcade.games import GAMES
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.repository.rooms import decode_word_set, encode_word_set
from wordarcade.sheets.cache import SheetCache
from wordarcade.sheets.cells import HEADER, SheetLayout
from wordarcade.storage.store import Store

RUN_KEY = RunKey(Player("tablet", "Ann"), Board("hangman"), "solo")
SCORE = RunScore(id="r1", board_key="ufo/hard/pets", name="Ann", points=20, achieved_at="2027-01-02")


@dataclass(frozen=True)
class CustomRound(LetterRound):
    renamed: int = store_as("original", default=0)
    undeclared: int = 0


@pytest.fixture
def store(connect):
    return Store(connect())


def fetch_rows(database, query):
    with database.transaction() as sql:
        return sql.execute(query).fetchall()


@pytest.mark.parametrize(
    ("round_", "expected"),
    [
        (LetterRound(WordEntry("cat")), {}),
        (
            LetterRound(WordEntry("cat"), guess_count_before_hint=2, language="es", par=3),
            {"before_hint": 2, "language": "es", "par": 3},
        ),
        (ChallengeRound(WordEntry("cat"), letter_annotations=("q", "a", "_a_")), {"marks": ("q", "a", "_a_")}),
        (
            SpellingRound(
                WordEntry("cat", alternatives=("kat",)), accepted_synonyms=("a",), is_retry=True, review_queue=("b",)
            ),
            {"alternatives": ("kat",), "also_right": ("a",), "returned": True, "review_queue": ("b",)},
        ),
        (
            SpellingRound(WordEntry("cat"), is_review=True, ignores_accents=True, local_date="2027-01-08"),
            {"ignores_accents": True, "date": "2027-01-08"},
        ),
        (CustomRound(WordEntry("cat"), renamed=1, undeclared=2), {"original": 1, "undeclared": 2}),
    ],
)
def test_round_extra_keys(database, round_, expected):
    store = Store(database)
    run = store.create_run(Run(RUN_KEY, round_, "ann"))
    assert literal_eval(fetch_rows(database, "SELECT extra FROM rounds")[0][0]) == expected
    assert store.load_run(run.id).to_run(type(round_)).round == round_


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_builtin_round_fields_declare_storage_keys(game):
    added_fields = fields(game.round_type)[len(fields(Round)) :]
    assert [field.name for field in added_fields if STORAGE_KEY not in field.metadata] == []


@pytest.mark.parametrize(
    ("mode", "device", "discriminator", "expected"),
    [
        ("daily", "tablet", "2027-01-02", ("2027-01-02", None, None, None, None, "")),
        ("duel", "tablet", "Bob", (None, "Bob", None, None, None, "")),
        ("practice", "tablet", "pets", (None, None, "pets", None, None, "")),
        ("room", "", "12", (None, None, None, "ABCD", 12, "")),
        ("custom", "tablet", "level 3", (None, None, None, None, None, "level 3")),
    ],
)
def test_run_key_columns(store, mode, device, discriminator, expected):
    run_key = RunKey(Player(device, "Ann"), Board("hangman"), mode, discriminator, room_code="" if device else "ABCD")
    run = store.create_run(Run(run_key, LetterRound(WordEntry("cat")), "ann"))
    query = "SELECT daily_date, opponent_name, practice_category, room_code, set_number, discriminator FROM runs"
    assert fetch_rows(store.database, query) == [expected]
    assert store.load_run(run.id).run_key == run_key


def test_timestamps_are_set_once(store):
    query = "SELECT started_at, scored_at, finished_at FROM runs JOIN rounds ON run = id"
    run = store.create_run(Run(RUN_KEY, LetterRound(WordEntry("cat")), "ann"))
    run = store.save_run(run.with_round(run.round.with_guess("c")))
    [(started_at, scored_at, finished_at)] = fetch_rows(store.database, query)
    assert (scored_at, finished_at) == (started_at, None)
    run = store.save_run(run.with_round(run.round.with_guess("cat")))
    [after_win] = fetch_rows(store.database, query)
    assert started_at == after_win[0] < min(after_win[1:])
    store.save_run(run.end_run())
    assert fetch_rows(store.database, query) == [after_win]


def test_word_set_keys():
    entry = WordEntry(text="cat", hint="Purrs", category="pets", alternatives=("kat",), groups=("Red",))
    word_set = WordSet(
        game="ufo", difficulty="hard", secrets=[entry], language="es", is_custom=True, duel_word_length=4, minutes=3
    )._replace(title="Pets", date=date(2027, 1, 8), ignores_accents=True)
    assert json.loads(encode_word_set(word_set)) == {
        "game": "ufo",
        "difficulty": "hard",
        "secrets": [["cat", "Purrs", "pets", ["kat"], ["Red"]]],
        "language": "es",
        "own": True,
        "duel_length": 4,
        "minutes": 3,
        "title": "Pets",
        "date": "2027-01-08",
        "ignores_accents": True,
    }
    assert decode_word_set(encode_word_set(word_set)) == word_set


def test_device_columns(database):
    devices = Store(database).devices
    devices.save_preferences("tablet", name="Ann", difficulty="hard", category="pets", run_id="r1")
    stored = fetch_rows(database, "SELECT name, difficulty, category, run FROM devices")
    loaded = devices.load_preferences("tablet")
    assert stored == [(loaded.name, loaded.difficulty, loaded.category, loaded.run_id)]
    assert stored == [("Ann", "hard", "pets", "r1")]


def test_score_columns_and_sheet_header(database):
    SheetCache(database).merge("tab", [SCORE])
    assert fetch_rows(database, "SELECT id, board, name, points, date, name_key FROM sheet_scores") == [
        ("r1", "ufo/hard/pets", "Ann", 20, "2027-01-02", "ann")
    ]
    assert dict(zip(HEADER, SheetLayout().build_row(SCORE), strict=True)) == {
        "name": "Ann",
        "points": 20,
        "game": "ufo",
        "difficulty": "hard",
        "word list": "pets",
        "date": "2027-01-02",
        "id": "r1",
    }
