"""Flows: generators that yield prompts and are sent answers. A flow performs no I/O with the player."""

from collections.abc import Callable, Generator
from contextlib import closing
from copy import replace
from typing import NamedTuple

from wordarcade.ui.blocks import Prompt

# Yielded before work that takes more than a few milliseconds, so that a server runs the next step in a thread.
# The reply is ignored.
BLOCKING_STEP = sentinel("BLOCKING_STEP")

# Sent in place of an answer when the room that the prompt subscribes to has changed. It has no payload, so a lost one
# is harmless. The step that receives it must yield `BLOCKING_STEP` before it accesses the database.
ROOM_UPDATED = sentinel("ROOM_UPDATED")
UPDATE_POLL_SECONDS = 0.1  # for front ends that are not notified of updates

# Returned for a flow that was closed before it finished.
INTERRUPTED = sentinel("INTERRUPTED")

type Reply = str | ROOM_UPDATED
type Flow[T] = Generator[Prompt | BLOCKING_STEP, Reply, T]


class _EarlyReturn[R](NamedTuple):
    result: R


def advance_flow[T](flow: Flow[T], answer: Reply | None = None) -> Prompt:
    """Send `answer`, or start `flow` if it is None, and return the next prompt. Raise StopIteration at the end."""
    step = next(flow) if answer is None else flow.send(answer)
    while step is BLOCKING_STEP:
        step = flow.send("")
    return step


def map_prompts[T](flow: Flow[T], transform: Callable[[Prompt], Prompt]) -> Flow[T]:
    """Run `flow`, yielding `transform(prompt)` in place of each prompt."""

    def handle_prompt(prompt: Prompt) -> Flow[Reply]:
        return (yield transform(prompt))

    return forward_prompts(flow, handle_prompt)


def intercept_answers[T, R](flow: Flow[T], check_answer: Callable[[Prompt, str], R | None]) -> Flow[T | R]:
    """Run `flow`, passing each prompt and its answer to `check_answer` first.

    If that returns anything but None, close `flow` without sending the answer and return that value.
    """

    def handle_prompt(prompt: Prompt) -> Flow[Reply | _EarlyReturn[R]]:
        reply = yield prompt
        if reply is not ROOM_UPDATED and (result := check_answer(prompt, reply)) is not None:
            return _EarlyReturn(result)
        return reply

    return forward_prompts(flow, handle_prompt)


def subscribe_to_room[T](flow: Flow[T], room_code: str, render: Callable[[Prompt], Prompt]) -> Flow[T]:
    """Run `flow`, yielding `render(prompt)` for each prompt, and again after each update of the room."""

    def handle_prompt(prompt: Prompt) -> Flow[Reply]:
        while True:
            reply = yield replace(render(prompt), subscribed_room_code=room_code)
            if _should_forward(reply, prompt):
                return reply

    return forward_prompts(flow, handle_prompt)


def subscribe_while[T, S](
    flow: Flow[T], room_code: str, get_state: Callable[[], S | None], render: Callable[[Prompt, S], Prompt]
) -> Flow[T | INTERRUPTED]:
    """Run `flow` while `get_state()` is not None, yielding `render(prompt, state)` for each prompt and room update.

    Once it is None, close `flow`, yield `BLOCKING_STEP` so that the caller may access the database, and return
    `INTERRUPTED`. `get_state` must not block.
    """

    def handle_prompt(prompt: Prompt) -> Flow[Reply | _EarlyReturn[INTERRUPTED]]:
        while (state := get_state()) is not None:
            reply = yield replace(render(prompt, state), subscribed_room_code=room_code)
            if _should_forward(reply, prompt):
                return reply
        return _EarlyReturn(INTERRUPTED)

    result = yield from forward_prompts(flow, handle_prompt)
    if result is INTERRUPTED:
        yield BLOCKING_STEP
    return result


def subscribe_until[T](flow: Flow[T], room_code: str, condition: Callable[[], bool]) -> Flow[T | INTERRUPTED]:
    """Run `flow` until `condition()` is true before a prompt or after a room update. See `subscribe_while`."""
    return subscribe_while(flow, room_code, lambda: None if condition() else True, lambda prompt, _: prompt)


def subscribe_until_update[T](flow: Flow[T], room_code: str) -> Flow[T | INTERRUPTED]:
    """Run `flow` until the room's next update, for a caller that must query the database to rebuild its page."""

    def handle_prompt(prompt: Prompt) -> Flow[Reply | _EarlyReturn[INTERRUPTED]]:
        reply = yield replace(prompt, subscribed_room_code=room_code)
        return _EarlyReturn(INTERRUPTED) if reply is ROOM_UPDATED else reply

    return forward_prompts(flow, handle_prompt)


def _should_forward(reply: Reply, prompt: Prompt) -> bool:
    """Return whether the flow that yielded `prompt` needs `reply`: a room update only if it has subscribed too."""
    return reply is not ROOM_UPDATED or bool(prompt.subscribed_room_code)


def forward_prompts[T, R = T](
    flow: Flow[T], handle_prompt: Callable[[Prompt], Flow[Reply | _EarlyReturn[R]]]
) -> Flow[T | R]:
    """Run `flow`, delegating each prompt to `handle_prompt`, which returns the reply to send. Always close `flow`."""
    with closing(flow):
        try:
            step = next(flow)
            while True:
                reply = (yield BLOCKING_STEP) if step is BLOCKING_STEP else (yield from handle_prompt(step))
                if isinstance(reply, _EarlyReturn):
                    early_result: R = reply.result
                    return early_result
                step = flow.send(reply)
        except StopIteration as stop:
            flow_result: T = stop.value
            return flow_result
