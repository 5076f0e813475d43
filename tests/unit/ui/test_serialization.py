"""Encoding prompts for `join`, and validating what a server sends."""

from random import Random
from typing import get_args

import msgspec
import pytest

from tests.support.blocks import SAMPLE_BLOCKS, SAMPLE_EVENTS
from tests.support.stub_server import corrupt_data, encode_as_lists
from wordarcade.terminal.layout import build_screen
from wordarcade.ui import blocks as b
from wordarcade.ui.plain_text import render_prompt_lines
from wordarcade.ui.serialization import MAX_INTEGER, decode_prompt


def create_prompt(*blocks):
    return b.Prompt(b.Page("Title", blocks, notice=b.Text("Notice")), "Say", prompt_id="test")


def round_trip(prompt):
    return decode_prompt(encode_as_lists(prompt))


def test_equality_includes_block_type():
    assert b.Heading("x") != b.Upload("x")
    assert len({b.Heading("x"), b.Heading("x"), b.Upload("x")}) == 2


def test_prompt_id_is_required():
    with pytest.raises(TypeError, match="prompt_id"):
        b.Prompt(b.Page("Title"), "Say")


def test_every_block_type_round_trips():
    assert set(map(type, SAMPLE_BLOCKS)) == set(get_args(b.Block.__value__))
    prompt = create_prompt(*SAMPLE_BLOCKS)
    decoded = round_trip(prompt)
    assert msgspec.json.encode(decoded) == msgspec.json.encode(prompt)
    assert isinstance(hash(decoded), int)  # front ends use blocks as cache keys


def test_row_nesting_is_limited():
    def build_nested_rows(depth):
        return b.Row(((build_nested_rows(depth - 1),),)) if depth else b.Text("deep")

    prompt = create_prompt(build_nested_rows(3))
    assert round_trip(prompt) == prompt
    with pytest.raises(ValueError, match="too deep"):
        round_trip(create_prompt(build_nested_rows(5)))


@pytest.mark.parametrize(
    "block",
    [
        b.Progress("", -1, 1),
        b.Progress("", 0, MAX_INTEGER + 1),
        b.Progress("", 2, 1),
        b.Progress("", True, 1),
        b.Text("", "unknown style"),
        b.Text(None),
        b.LabeledValue("", "", hearts=(100, 1)),
        b.PagedWordList("", 1, 101, []),
        b.Clues([("cake", 1, 0)], [["in"]]),
        b.Table("", ["a"], [["a", "b"]], ""),
        b.Clues([("cake", 5, 0)]),
        b.Clues([("cake", 1, 2)]),
        b.Clues([], next_row="_" * 101),
        b.Clues([], empty_row_count=101),
        b.Letters("AB", rows=("A",)),
        b.Keyboard("ab", rows=("ab", "")),
        b.BarChart("", []),
        b.BarChart("", [("0", 1)], highlighted_index=1),
        b.Calendar("", [], []),
        b.Calendar("", ["Mo", "Tu"], [[b.CalendarDay(1)]]),
        b.Podium([]),
        b.Podium([(1, "Ann", "")] * 4),
        b.RoomOverview("", "x" * 301, [], 0),
        b.ResultsMatrix(["cake"], [("Ann", [])]),
        b.ResultsMatrix([], [("Ann", [])], [("Total", [])]),
        b.ResultsMatrix([], [], [], [b.Score()]),
        b.ProgressTable([], [b.ProgressRow("Ann", [(b.Attendance.ABSENT, b.Score())], b.Score())], b.Score()),
        b.ResultsMatrix(["cake"], [("Ann", ["unknown mark"])]),
        b.Row([[]]),
        b.Page(""),
    ],
    ids=lambda block: type(block).__name__,
)
def test_invalid_block_is_rejected(block):
    with pytest.raises(ValueError, match=r"Expected|inconsistent"):
        round_trip(create_prompt(block))


def test_every_event_type_round_trips():
    assert set(map(type, SAMPLE_EVENTS)) == set(get_args(b.Event.__value__))
    assert round_trip(create_prompt().with_events(*SAMPLE_EVENTS)).page.events == SAMPLE_EVENTS


@pytest.mark.parametrize(
    "events",
    [
        [b.LettersFound((100,))],
        [b.RoundWon(10, 0)],
        [b.PictureChanged(((),), ())],
        [b.PictureChanged(((),) * 17, ((),) * 17)],
        [b.RoundLost()] * 17,
    ],
)
def test_invalid_events_are_rejected(events):
    with pytest.raises(ValueError, match="inconsistent"):
        round_trip(create_prompt().with_events(*events))


def test_control_characters_are_stripped():
    decoded = round_trip(create_prompt(b.CopyableText(["a\x1b\x9b\u202e\ud800\rb"])))
    assert decoded.page.blocks == (b.CopyableText(("ab",)),)


def test_any_accepted_prompt_can_be_drawn():
    rng, accepted_count = Random(1), 0
    for _ in range(6000):
        blocks = [encode_as_lists(block) for block in rng.sample(SAMPLE_BLOCKS, 2)]
        data = encode_as_lists(create_prompt())
        _, page, *_ = data
        page[2] = corrupt_data(blocks, rng)
        try:
            prompt = decode_prompt(corrupt_data(data, rng) if rng.random() < 0.3 else data)
        except ValueError:
            continue
        render_prompt_lines(prompt)
        assert len(build_screen(prompt, rng.choice([10, 38, 78]), 24).content) == 22
        accepted_count += 1
    assert 1000 < accepted_count < 5900
