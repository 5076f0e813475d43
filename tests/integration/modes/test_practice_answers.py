"""What Practice accepts, records and shows for an answer."""

from random import Random

import pytest

from tests.support.drivers import get_latest_secret, query_database
from tests.support.flows import HANGMAN, PRACTICE, PRACTICE_ENTRIES, assert_lines_shown, get_prompted_word
from tests.support.rooms import RoomFixture
from wordarcade.core.rounds import WordEntry
from wordarcade.core.spelling import RETRY_DELAY_WORDS

TIRED = WordEntry("cansado", "tired", alternatives=("cansada",))


@pytest.mark.parametrize("form", TIRED.forms)
def test_saved_run_accepts_each_form(start_session, form):
    start_session(TIRED).send_answers(*PRACTICE)
    assert_lines_shown(
        start_session(TIRED).send_answers(*PRACTICE, form),
        f"Right: {form.upper()}. Well done, Ann!",
        "1 of 1 right first time.",
    )


def test_miss_is_compared_with_closest_form(start_session):
    play = start_session(WordEntry("rápido", "fast", alternatives=("veloz",)))
    assert_lines_shown(play.send_answers(*PRACTICE, "velos"), "Typed: velo[s]", "Right: velo[z]")
    assert_lines_shown(play.send_answers("", "veloz"), "To work on: rápido")


@pytest.mark.parametrize(
    ("word", "language", "attempt", "typed", "right"),
    [
        ("Apfel", "de", "Apfl", "Apf[_]l", "Apf[e]l"),
        ("Apfel", "de", "apfl", "apf[_]l", "Apf[e]l"),
        ("Apfel", "de", "xxxxx", "[xxxxx]", "[Apfel]"),
        ("İzmir", "tr", "izmır", "izm[ı]r", "İzm[i]r"),
        ("¿Qué tal?", "es", "que tal", "qu[e] tal", "Qu[é] tal"),
    ],
)
def test_correction_keeps_case_of_entry(start_session, word, language, attempt, typed, right):
    assert_lines_shown(
        start_session(WordEntry(word, "a clue"), language=language).send_answers(*PRACTICE, attempt),
        f"Typed: {typed}",
        f"Right: {right}",
    )


@pytest.mark.parametrize("word", ["¿Qué tal?", "¡Hola!", "etc."])
def test_sentence_has_one_final_punctuation_mark(start_session, word):
    play = start_session(WordEntry(word, "a clue"))
    assert_lines_shown(play.send_answers(*PRACTICE, "/giveup"), f"The word was {word.upper()}")
    assert_lines_shown(play.send_answers("", word), f"Right: {word.upper()} Well done, Ann!")
    assert_lines_shown(start_session(word).send_answers(*HANGMAN, "/giveup"), f"The word was {word.upper()}")


@pytest.mark.parametrize(
    ("word", "attempt"),
    [("ג׳ירפה", "ג'ירפה"), ("ג'ירפה", "ג׳ירפה"), ("תנ״ך", 'תנ"ך'), ("תנ״ך", "תנ''ך"), ("בית־ספר", "בית-ספר")],
)
def test_ascii_punctuation_matches_hebrew_punctuation(start_session, word, attempt):
    assert_lines_shown(
        start_session(WordEntry(word, "a clue")).send_answers(*PRACTICE, attempt), "1 of 1 right first time."
    )
    assert_lines_shown(start_session(word).send_answers(*HANGMAN, attempt), "Points: 10")


@pytest.mark.parametrize(
    "differences",
    [
        {"el coche": "begins with EL C", "el automóvil": "begins with EL A"},
        {"¡Vale!": "begins with VAL", "¡Vamos!": "begins with VAM"},
        {"auto": "is shorter", "auto grande": "begins with AUTO G"},
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_synonym_notice_names_first_differing_letter(start_session, data_directory, differences, step):
    play = start_session(*(WordEntry(word, "car") for word in list(differences)[::step]))
    play.send_answers(*PRACTICE)
    secret = get_latest_secret(data_directory)
    (synonym,) = differences.keys() - {secret}
    assert f"which {differences[secret]}." in "".join(play.send_answers(synonym))


def test_synonym_is_never_recorded_as_secret(start_session, data_directory):
    play = start_session(
        WordEntry("big", "grand", alternatives=("huge",)), WordEntry("large", "grand", alternatives=("vast",))
    )
    play.send_answers(*PRACTICE)
    secret = get_latest_secret(data_directory)
    synonyms = ("big", "big", "huge") if secret == "large" else ("large", "large", "vast")
    assert_lines_shown(play.send_answers(*synonyms), "Done: 0 of 2")
    assert query_database(data_directory, "SELECT secret, won FROM rounds") == [(secret, None)]
    play.send_answers("/giveup")
    assert query_database(data_directory, "SELECT secret, won FROM rounds") == [(secret, 0)]


@pytest.mark.parametrize("seed", range(4))
def test_missed_words_are_retried_in_order(start_session, seed):
    """The model has the whole history, while Practice reads only the latest attempts."""
    rng, play, missed_at, seen_words, index = Random(seed), start_session(*PRACTICE_ENTRIES[:12]), {}, set(), 0
    play.send_answers(*PRACTICE)
    while play.prompt.text == "Spell":
        word, oldest = get_prompted_word(play), next(iter(missed_at), None)
        if oldest and (index - missed_at[oldest] > RETRY_DELAY_WORDS or len(seen_words) == 12):
            assert word == oldest
            del missed_at[word]
        else:
            assert word not in seen_words
        seen_words.add(word)
        if rng.random() < 0.6:
            missed_at[word] = index
        play.send_answers(*(("wrong", "") if word in missed_at else (word,)))
        index += 1
    assert (len(seen_words), missed_at) == (12, {})


def test_room_accepts_alternative_and_reports_synonym_as_not_found(connect):
    room_fixture = RoomFixture(connect())
    room_fixture.open("word,hint\nrápido/veloz,fast", "Practice")
    room_fixture.join("Ann")
    assert_lines_shown(room_fixture.join("Ann").send_answers("veloz"), "1 of 1 right first time.")
    room_fixture.open("word,hint\nbig,grand\nlarge,grand", "Practice")
    pupil = room_fixture.join("Bob")
    with room_fixture.context.store.database.transaction() as sql:
        (secret,) = sql.execute("SELECT secret FROM rounds WHERE won IS NULL").fetchone()
    synonym = "big" if secret == "large" else "large"
    pupil.send_answers(synonym, synonym, "/giveup")
    assert [row["found"] for row in room_fixture.export_results() if row["word"] == secret] == ["no"]
