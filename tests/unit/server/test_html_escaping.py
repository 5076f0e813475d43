"""All text in a prompt is escaped in its HTML."""

import json
from html import escape
from typing import get_args

import pytest

from tests.support.blocks import HTML_INJECTION, SAMPLE_BLOCKS
from wordarcade.server.markup import render_html, render_message
from wordarcade.server.messages import MessageEncoder
from wordarcade.ui import blocks as b


def assert_escaped(html):
    assert escape("<") in html
    assert "<script" not in html
    assert "<<" not in html
    assert '""' not in html.replace('=""', "")


def test_samples_cover_every_block_type():
    assert {type(block) for block in SAMPLE_BLOCKS} == set(get_args(b.Block.__value__))


@pytest.mark.parametrize("block", SAMPLE_BLOCKS, ids=lambda block: type(block).__name__)
def test_block_is_escaped(block):
    prompt = b.Prompt(b.Page("", [block]), "", prompt_id="test")
    assert_escaped(json.loads(MessageEncoder().encode_reply(prompt))["page"])


@pytest.mark.parametrize("field", ["notice", "choices", "keys"])
def test_field_is_escaped(field):
    page = b.Page("", notice=b.Text(HTML_INJECTION))
    prompt = b.Prompt(
        page,
        "",
        [b.Choice(HTML_INJECTION, HTML_INJECTION, HTML_INJECTION)],
        commands=[b.Command(HTML_INJECTION, HTML_INJECTION)],
        prompt_id="test",
    )
    assert_escaped(json.loads(MessageEncoder().encode_reply(prompt))[field])


def test_only_raw_interpolations_are_unescaped():
    text, markup = "<'\"&", "<b>"
    assert render_html(t"<p>{text}{markup:raw}{7}</p>") == "<p>&lt;&#x27;&quot;&amp;<b>7</p>"


def test_translation_is_escaped():
    assert render_message("<{word}>", word="<b>{x}</b>") == "&lt;<b>{x}</b>&gt;"
