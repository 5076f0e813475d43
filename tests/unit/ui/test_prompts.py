"""Menus whose options carry values."""

from enum import Enum

import pytest

from wordarcade.ui.blocks import Page
from wordarcade.ui.flow import ROOM_UPDATED
from wordarcade.ui.prompts import NO_DEFAULT, Option, choose_option

Action = Enum("Action", "LOCK UNLOCK PLAY")
OPTIONS = [Option(Action.LOCK, "Stop joins"), Option(Action.PLAY, "Play"), Option(None, "Menu")]


def open_menu(options=OPTIONS, title="Title", prompt_id="test", **arguments):
    flow = choose_option(Page(title), options, prompt_id=prompt_id, **arguments)
    return flow, next(flow)


@pytest.mark.parametrize(
    ("answer", "arguments", "expected"),
    [("2", {}, Action.PLAY), (" PLAY", {}, Action.PLAY), ("", {}, Action.LOCK), ("", {"default": None}, None)],
)
def test_selected_value_is_returned(answer, arguments, expected):
    flow, _ = open_menu(**arguments)
    with pytest.raises(StopIteration) as stop:
        flow.send(answer)
    assert stop.value.value is expected


def test_empty_answer_needs_default():
    flow, _ = open_menu(default=NO_DEFAULT)
    assert flow.send("").page.notice.text == "Choose a number from 1 to 3."


def test_room_update_is_not_an_answer():
    flow, prompt = open_menu()
    assert flow.send(ROOM_UPDATED) == prompt


def test_prompt_key_depends_on_values_not_text():
    def get_key(*arguments, **keywords):
        return open_menu(*arguments, **keywords)[1].prompt_key

    assert get_key([option._replace(label="?") for option in OPTIONS], "Titre") == get_key()
    assert get_key([Option(Action.UNLOCK, "Stop joins"), *OPTIONS[1:]]) != get_key()
    assert get_key(prompt_id="other") != get_key()
