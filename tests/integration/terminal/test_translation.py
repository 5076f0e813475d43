"""The text that the terminal front ends add to a prompt, under the pseudo-locale."""

import re

import pytest

from tests.support.pseudo_locale import PSEUDO_LOCALE, compile_pseudo_catalog, pseudo_translate
from wordarcade import i18n
from wordarcade.terminal.layout import build_screen
from wordarcade.ui import blocks as b
from wordarcade.ui.boards import build_leaderboard_table
from wordarcade.ui.plain_text import render_prompt_lines
from wordarcade.ui.prompts import confirm

BLOCKS = [  # without Latin letters of their own
    b.Word("Ж_"),
    b.WordPreview("Ж", ""),
    b.Progress("Ж", 1, 2),
    b.Letters("ЖЯ"),
    b.PagedWordList("Ж", 1000, 4, ["ЖЖЖЖ"] * 40),
    b.PagedWordList("Ж", 300, 4, ["ЖЖЖЖ"] * 300),
    b.Clues([("ЖЯЮ", 2, 1)], [["out", "in", "in place"]], has_player_marks=True),
    b.Clues([("ЖЯЮЖЯЮ", 2, 1)] * 30),
    b.BarChart("Ж", [("1", 2)]),
    b.BarChart("Ж", [("1", 0)]),
    b.RoomOverview("222222", "Ж", [("Ж", 1, 10)], 2, unlisted_count=3),
    b.ResultsMatrix(["Ж"] * len(b.MatrixMark), [("Ж", list(b.MatrixMark))]),
    b.ResultsMatrix(["Ж"], [("Ж", [b.MatrixMark.NOT_PLAYED])]),
]
COMMANDS = [b.Command("/ж", key="Esc"), b.Command("/я", key="Tab")]


@pytest.fixture(scope="module", autouse=True)
def pseudo_catalog(tmp_path_factory):
    compile_pseudo_catalog(directory := tmp_path_factory.mktemp("locale"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(i18n, "LOCALE_DIRECTORY", directory)
        yield


def render_text(block):
    """Return the text of both front ends."""
    prompt = b.Prompt(b.Page("Ж", [block]), "Ж", commands=COMMANDS, prompt_id="test")
    screen = build_screen(prompt, 78, 24)
    lines = [render_prompt_lines(prompt), *screen.content, screen.key_hints]
    return " ".join(text for line in lines for _, text in line)


def find_latin_words(text):
    return re.findall("[A-Za-z]{2,}", text)


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: type(block).__name__)
def test_block_is_translated_despite_caches(block):
    english_text = render_text(block)
    with i18n.use_locale(PSEUDO_LOCALE):
        assert find_latin_words(render_text(block)) == []
    assert render_text(block) == english_text


def test_leaderboard_is_translated():
    with i18n.use_locale(PSEUDO_LOCALE):
        table = build_leaderboard_table("Ж", [])
        assert find_latin_words(render_text(table) + " ".join(table.columns)) == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(pseudo_translate("y"), True), (pseudo_translate("No"), False), ("yes", True), ("n", False)],
)
def test_confirmation_accepts_translated_and_english_answers(answer, expected):
    english_prompt = next(confirm(b.Page(""), "", prompt_id="test"))
    with i18n.use_locale(PSEUDO_LOCALE):
        flow = confirm(b.Page(""), "", prompt_id="test")
        assert next(flow).prompt_key == english_prompt.prompt_key
        with pytest.raises(StopIteration) as stop:
            flow.send(answer)
    assert stop.value.value is expected
