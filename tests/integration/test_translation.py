"""Every text that a player sees is marked for translation, and no control flow depends on it."""

import ast
import re
from contextlib import closing
from itertools import chain
from string import Formatter

import pytest
from msgspec.json import encode

from tests.support.pseudo_locale import find_english_lines, install_pseudo_locale, pseudo_translate
from tests.support.screen_fit import describe_layout, draw_80x24
from tests.support.seeded_session import TOUR_ANSWER_COUNT, SeededSession
from tests.support.stub_server import encode_as_lists
from tools.messages.catalogs import (
    KEYWORDS,
    SOURCE_DIRECTORY,
    TRANSLATED_LOCALES,
    extract_catalog,
    list_forms,
    list_messages,
    read_catalog,
)
from wordarcade import i18n
from wordarcade.modes.settings import prompt_for_category
from wordarcade.storage.sqlite import SQLite
from wordarcade.ui.prompts import normalize_answer
from wordarcade.ui.serialization import decode_prompt

ANSWER_COUNT = 12_000


@pytest.fixture
def pseudo_locale(tmp_path):
    with install_pseudo_locale(tmp_path) as locale:
        yield locale


def list_played_rounds(session):
    with session.database.transaction() as sql:
        query = "SELECT contest, board, secret, guesses, won FROM runs JOIN rounds ON run = id ORDER BY id, number"
        return sql.execute(query).fetchall()


@pytest.fixture(scope="module")
def english_session(tmp_path_factory):
    with closing(SQLite(tmp_path_factory.mktemp("english") / "en.db")) as database:
        (session := SeededSession(database, seed=1)).play(ANSWER_COUNT)
        yield session


@pytest.fixture(scope="module", params=TRANSLATED_LOCALES)
def translated_session(request, tmp_path_factory):
    """The beginning of `english_session` in another locale."""
    with closing(SQLite(tmp_path_factory.mktemp("translated") / "translated.db")) as database:
        with i18n.use_locale(request.param):
            (session := SeededSession(database, seed=1)).play(TOUR_ANSWER_COUNT)
        session.locale = request.param
        yield session


def test_every_screen_is_accepted_by_join(english_session):
    for prompt in english_session.sample_prompts.values():
        assert encode(decode_prompt(encode_as_lists(prompt))) == encode(prompt)


def test_every_command_has_a_button_label(english_session):
    commands = {command for prompt in english_session.sample_prompts.values() for command in prompt.commands}
    assert sorted(command.name for command in commands if not command.button_label) == []


def test_pseudo_locale_plays_same_session_without_english(english_session, pseudo_locale, tmp_path):
    with closing(SQLite(tmp_path / "xx.db")) as translated:
        with i18n.use_locale(pseudo_locale):
            (session := SeededSession(translated, seed=1)).play(ANSWER_COUNT)
            assert find_english_lines(session) == []
        assert list_played_rounds(session) == list_played_rounds(english_session)
        modes = {mode for mode, *_ in list_played_rounds(session)}
    assert modes == {"solo", "daily", "duel", "computer", "practice", "room"}


def test_locale_plays_same_session(english_session, translated_session):
    steps, english_steps = (
        [(prompt.resume_token, prompt.prompt_id, len(prompt.choices)) for prompt in session.prompts]
        for session in (translated_session, english_session)
    )
    assert steps == english_steps[: len(steps)]


def test_locale_leaves_no_english(translated_session):
    """Look for the words that are in the messages and in none of the translations."""
    messages = list_messages(read_catalog(translated_session.locale))
    source_words, translated_words = (
        set(
            re.findall(r"\w+", re.sub(r"\{.*?\}", "", " ".join(chain.from_iterable(map(list_forms, texts)))).casefold())
        )
        for texts in zip(*((message.id, message.string) for message in messages), strict=True)
    )
    english_words = source_words - translated_words
    with i18n.use_locale(translated_session.locale):
        assert find_english_lines(translated_session, english_words) == []


def test_translated_text_is_well_formed(translated_session):
    """An abbreviation at the end of a sentence would give two full stops."""
    lines = {line for _, lines in translated_session.screens for line in lines}
    assert [line for line in lines if re.search(r"[{}]|[^\W\d_]\.\.(?!\.)", line)] == []


def test_translated_labels_of_a_menu_differ(english_session, translated_session):
    def count_labels(prompt):
        return len({normalize_answer(choice.label) for choice in prompt.choices})

    pairs = {
        tuple(choice.label for choice in prompt.choices): (prompt, english)
        for prompt, english in zip(translated_session.prompts, english_session.prompts, strict=False)
    }
    assert [labels for labels, (prompt, english) in pairs.items() if count_labels(prompt) < count_labels(english)] == []


def test_translated_screens_fit_80x24(english_session, translated_session):
    """Only a list that is too long in English too may scroll, and only what is truncated in English may be so."""
    pairs = zip(translated_session.prompts, english_session.prompts, strict=False)
    pair_by_layout = {describe_layout(english): (prompt, english) for prompt, english in pairs}
    misfits = {}
    for prompt, english in pair_by_layout.values():
        with i18n.use_locale(translated_session.locale):
            text, faults = draw_80x24(prompt)
        if faults and (faults := faults - draw_80x24(english)[1]):
            misfits[prompt.prompt_id.partition(":")[0], *faults] = text
    assert not misfits, "\n".join(f"{key}\n{text}" for key, text in misfits.items())


def test_categories_are_sorted_by_their_translated_names():
    with i18n.use_locale("de"):
        prompt = next(prompt_for_category("", ["animals", "food", "fruits", "jobs"], ""))
    assert [choice.label for choice in prompt.choices] == ["Alle", "Berufe", "Essen", "Obst", "Tiere"]


def test_locale_ends_with_its_block(pseudo_locale):
    with i18n.use_locale(pseudo_locale):
        assert i18n.gettext("Start Game") == pseudo_translate("Start Game") != "Start Game"
    assert i18n.gettext("Start Game") == "Start Game"


def test_messages_are_literals_whose_placeholders_match_their_values():
    """A call without values is exempt: its caller fills the placeholders."""
    mismatches, call_count, catalog = [], 0, extract_catalog()
    extracted = {text for message in catalog for text in (message.id if message.pluralizable else [message.id])}
    for path in SOURCE_DIRECTORY.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") in KEYWORDS):
                continue
            call_count += 1
            texts = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
            names = {name for text in texts for _, name, _, _ in Formatter().parse(str(text)) if name is not None}
            values = {keyword.arg for keyword in call.keywords}
            if call.func.id == "ngettext":
                names, values = names | {"count"}, values | {"count"}
            is_built = isinstance(call.args[0], ast.JoinedStr | ast.BinOp)
            is_missing = isinstance(call.args[0], ast.Constant) and extracted.isdisjoint(texts)
            if is_built or is_missing or (texts and values and None not in values and names != values):
                mismatches.append(f"{path.name}:{call.lineno}")
    assert (mismatches, call_count > 500) == ([], True)
