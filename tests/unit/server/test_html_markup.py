"""The HTML of blocks carries their content, for screen readers too."""

import json
import re

import pytest

from wordarcade.server.messages import MessageEncoder
from wordarcade.ui import blocks as b


def encode_blocks(*blocks, **prompt_fields):
    return json.loads(
        MessageEncoder().encode_reply(b.Prompt(b.Page("", blocks), "", prompt_id="test", **prompt_fields))
    )


def test_again_flag_is_absent_by_default():
    assert "again" not in encode_blocks()


def test_keys_label_hits_and_misses():
    page = encode_blocks(b.Letters("ABC", hits="A", misses="B"))["page"]
    assert re.findall(r'class=(\w+) aria-label="(\w, \w*)"', page) == [("hit", "A, hit"), ("miss", "B, miss")]


@pytest.mark.parametrize(("hearts", "expected"), [((3, 0), "♥♥♥"), ((1, 2), "♥♡♡"), ((0, 3), "♡♡♡"), ((0, 0), "")])
def test_hearts(hearts, expected):
    assert "".join(re.findall("[♥♡]", encode_blocks(b.LabeledValue("Lives", "", hearts=hearts))["page"])) == expected


def test_picture_has_description_and_styles():
    lines = ((("plain", "|"), ("bad", "O")),)
    page = encode_blocks(b.Picture("A head", lines, lines))["page"]
    assert 'class=picture role=img aria-label="A head"' in page
    assert ">|<i class=bad>O</i>\n</pre>" in page


def test_long_phrase_wraps_after_spaces():
    parts = re.findall("<span>(.*?)</span>", encode_blocks(b.Word("AS CL_AR AS A BELL"))["page"])
    assert [re.sub("<.*?>", "", part) for part in parts] == ["AS ", "CL_AR ", "AS ", "A ", "BELL"]


def test_bar_has_count():
    assert "</i> <bdi>7</bdi>" in encode_blocks(b.BarChart("Misses", [("0", 7)]))["page"]


def test_only_highlighted_bar_is_marked_as_own():
    page = encode_blocks(b.BarChart("Misses", [("0", 7), ("1", 2)], highlighted_index=1))["page"]
    assert re.findall(r'<tr class=own-row><th scope=row>(\d).*?data-own-label=" \(you\)"', page) == ["1"]


def test_only_default_choice_is_selected():
    choices = encode_blocks(choices=[b.Choice(key, "") for key in "123"], default="2")["choices"]
    assert re.findall(r'value="(\d)" class=selected', choices) == ["2"]
