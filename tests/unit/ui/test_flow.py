"""Forwarding a flow's prompts and answers."""

from copy import replace
from inspect import GEN_CLOSED, getgeneratorstate

import pytest

from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.flow import (
    BLOCKING_STEP,
    INTERRUPTED,
    ROOM_UPDATED,
    intercept_answers,
    map_prompts,
    subscribe_to_room,
    subscribe_until,
    subscribe_while,
)

PROMPT = Prompt(Page("Title"), "Say", prompt_id="test")


def read_answer():
    return (yield PROMPT)


def get_result(flow, reply):
    with pytest.raises(StopIteration) as stop:
        flow.send(reply)
    return stop.value.value


def test_blocking_step_is_not_mapped():
    def block_first():
        yield BLOCKING_STEP
        return (yield PROMPT)

    flow = map_prompts(block_first(), lambda prompt: replace(prompt, default="1"))
    assert next(flow) is BLOCKING_STEP
    assert flow.send("").default == "1"
    assert get_result(flow, "answer") == "answer"


@pytest.mark.parametrize(("answer", "expected"), [("stop", 0), ("other", "other")])
def test_intercepted_answer_is_returned(answer, expected):
    inner = read_answer()
    flow = intercept_answers(inner, lambda prompt, answer: 0 if answer == "stop" else None)
    next(flow)
    assert get_result(flow, answer) == expected
    assert getgeneratorstate(inner) == GEN_CLOSED


def test_update_renders_latest_state():
    states = iter(["", "2", None])
    flow = subscribe_while(read_answer(), "ROOM", states.__next__, lambda prompt, state: replace(prompt, default=state))
    assert next(flow) == replace(PROMPT, subscribed_room_code="ROOM")
    assert flow.send(ROOM_UPDATED).default == "2"
    assert flow.send(ROOM_UPDATED) is BLOCKING_STEP
    assert get_result(flow, "") is INTERRUPTED


def test_nested_subscription_receives_updates():
    conditions = iter([False, False, True])
    flow = subscribe_to_room(subscribe_until(read_answer(), "ROOM", conditions.__next__), "ROOM", lambda prompt: prompt)
    assert next(flow) == flow.send(ROOM_UPDATED)
    assert flow.send(ROOM_UPDATED) is BLOCKING_STEP
    assert get_result(flow, "") is INTERRUPTED
