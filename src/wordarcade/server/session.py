"""Runs one player's flow over a WebSocket."""

import asyncio
import logging
from collections.abc import Coroutine
from inspect import GEN_CLOSED, GEN_RUNNING, getgeneratorstate
from time import monotonic
from typing import Any, NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from wordarcade.i18n import gettext
from wordarcade.server.activity import ActivityLog, record_limit_hit
from wordarcade.server.dependencies import ServerDependencies
from wordarcade.server.messages import MessageEncoder, OutdatedClientEncoder, is_compressed, is_same_prompt
from wordarcade.server.notifier import RoomUpdateNotifier
from wordarcade.server.rate_limits import ClientIdentity, MessageRateLimiter
from wordarcade.server.scheduler import BatchScheduler
from wordarcade.ui.blocks import BLANK_LINE, Page, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, ROOM_UPDATED, Flow
from wordarcade.ui.formatting import describe_saved_game, join_sentences

NO_RECONNECT_CLOSE_CODE = 4000  # the client reconnects at the player's next answer, and not automatically
MAX_BLOCKING_STEPS = 100  # between two prompts
CLOSE_TIMEOUT_SECONDS = 2
SHUTDOWN_CLOSE_TIMEOUT_SECONDS = 1
_NO_PROMPT = Prompt(Page(""), "", prompt_id="server.connecting")


class SessionServices(NamedTuple):
    """The objects that all sessions share."""

    dependencies: ServerDependencies
    scheduler: BatchScheduler
    message_limiter: MessageRateLimiter
    room_notifier: RoomUpdateNotifier
    activity: ActivityLog


class WebSocketSession:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        flow: Flow[Any],
        encoder: MessageEncoder,
        client: ClientIdentity,
        services: SessionServices,
    ) -> None:
        self.socket = socket
        self._flow = flow
        self._encoder = encoder
        self._client = client
        self._dependencies, self._scheduler, self._message_limiter, self._room_notifier, self._activity = services
        self._prompt = _NO_PROMPT
        self._lock = asyncio.Lock()  # held from advancing the flow until its prompt has been sent
        self._subscription_task: asyncio.Task[None] | None = None
        self._timeout = asyncio.timeout(None)  # triggered by `enforce_timeouts`
        self._last_send_time = monotonic()
        self._is_sending = False

    async def run_session(self) -> None:
        """Run until the client disconnects or is idle. Raise TimeoutError if it has stopped reading."""
        try:
            async with self._timeout:
                await self._run_with_error_handling(self._run_message_loop())
        except TimeoutError:
            if self._is_sending:
                record_limit_hit("send_timeout_seconds")
                raise
            await self._close_with_message(gettext("You have been away a while."))
        finally:
            if self._subscription_task:
                self._subscription_task.cancel()
            if getgeneratorstate(self._flow) != GEN_RUNNING:  # a job or a thread may still be advancing it
                self._flow.close()  # suspends its run

    def enforce_timeouts(self) -> None:
        """End the session if it has exceeded the idle or the send timeout. A room update counts as activity.

        Calling this periodically costs far less than a timer for each message.
        """
        if self._prompt.disables_idle_timeout and not self._is_sending:
            return
        limits = self._dependencies.limits
        timeout_seconds = limits.send_timeout_seconds if self._is_sending else limits.idle_timeout_seconds
        if monotonic() - self._last_send_time > timeout_seconds and not self._timeout.expired():
            self._timeout.reschedule(0)

    async def _run_with_error_handling(self, coroutine: Coroutine[Any, Any, None]) -> None:
        try:
            await coroutine
        except ConnectionError:
            pass
        except Exception:
            logging.getLogger("wordarcade").exception("A player's flow failed")
            await self._close_with_message(gettext("Sorry, something went wrong."))

    async def _close_with_message(self, reason: str) -> None:
        persistence = describe_saved_game(is_ephemeral=self._prompt.is_ephemeral)
        await close_with_message(self.socket, self._encoder, join_sentences(reason, persistence))

    async def _run_message_loop(self) -> None:
        if isinstance(self._encoder, OutdatedClientEncoder):
            await self._send(self._encoder.encode_upgrade_notice())
            await self.socket.close(code=NO_RECONNECT_CLOSE_CODE)
            return None
        await self._handle_answer(None)
        while True:
            message = await self.socket.receive()
            if self._prompt.is_final or message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                if getattr(message.data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
                    record_limit_hit("max_message_bytes")
                return None
            received_at = monotonic()
            await self._scheduler.wait_for_tick()
            if not self._message_limiter.consume_message_token(self._client):
                await asyncio.sleep(0.5 / self._dependencies.limits.browser_messages.per_second)
                reason = gettext("That was too fast for us, so it did not count. Please send it again.")
                await self._reject_message(reason, again=True)
            elif not self._message_limiter.consume_daily_token(self._client):
                return await self._close_with_message(gettext("That is a great deal of play for one day."))
            elif message.type is WSMsgType.BINARY:
                await self._reject_message(gettext("Please send answers as text."))
            else:
                await self._handle_answer(message.data)
                self._activity.record_latency(self._last_send_time - received_at)

    async def _reject_message(self, reason: str, **flags: bool) -> None:
        await self._send(self._encoder.encode_reply(self._prompt.with_notice(Text(reason, "bad")), **flags))

    async def _handle_answer(self, message: str | None) -> None:
        """Apply the answer in `message` and send the next prompt. None starts the flow."""
        async with self._lock:  # so that no room update replaces the prompt between the check and the step
            answer = None
            if message is not None and (answer := self._encoder.decode_answer(message, self._prompt)) is None:
                return await self._send(self._encoder.encode_reply(self._prompt, stale=True))
            step = await self._scheduler.submit(self._advance_flow, answer)
            prompt = step if isinstance(step, Prompt) else await self._run_blocking_steps()
            await self._send(self._encoder.encode_reply(prompt))
            self._set_prompt(prompt)

    async def _run_blocking_steps(self) -> Prompt:
        """Advance the flow from a `BLOCKING_STEP` to its next prompt. Raise ConnectionError if the client has left."""
        for _ in range(MAX_BLOCKING_STEPS):
            # `socket.closed` changes only in `receive` and `close`, so check the transport too.
            transport_socket = self.socket.get_extra_info("socket")
            if self.socket.closed or transport_socket is None or transport_socket.fileno() < 0:
                raise ConnectionError
            if isinstance(step := await self._scheduler.run_blocking(self._client, self._advance_flow, ""), Prompt):
                return step
        raise RuntimeError(
            f"Expected a prompt within {MAX_BLOCKING_STEPS} blocking steps after {self._prompt.prompt_id!r}"
        )

    def _advance_flow(self, answer: str | None) -> Prompt | BLOCKING_STEP:
        if getgeneratorstate(self._flow) == GEN_CLOSED:  # it raised during a room update, so the session is closing
            raise ConnectionError
        return next(self._flow) if answer is None else self._flow.send(answer)

    async def _send_room_update(self) -> bool:
        """Refresh the prompt on the event loop, which never waits for the store. Send it and return True if changed."""
        async with self._lock:
            step = self._flow.send(ROOM_UPDATED)
            prompt = step if isinstance(step, Prompt) else await self._run_blocking_steps()
            if has_changed := not is_same_prompt(prompt, self._prompt):
                await self._send(self._encoder.encode_update(prompt, self._prompt))
                self._set_prompt(prompt)
            return has_changed

    def _set_prompt(self, prompt: Prompt) -> None:
        code = prompt.subscribed_room_code
        if code != self._prompt.subscribed_room_code:
            if self._subscription_task:
                self._subscription_task.cancel()
            self._subscription_task = asyncio.create_task(self._subscribe_to_room(code)) if code else None
        self._prompt = prompt.without_events()  # it may be sent again

    async def _subscribe_to_room(self, code: str) -> None:
        await self._run_with_error_handling(self._room_notifier.subscribe_to_room(code, self._send_room_update))

    async def _send(self, message: bytes) -> None:
        self._last_send_time, self._is_sending = monotonic(), True
        await self.socket.send_frame(message, WSMsgType.BINARY if is_compressed(message) else WSMsgType.TEXT)
        self._is_sending = False


async def close_with_message(socket: web.WebSocketResponse, encoder: MessageEncoder, text: str) -> None:
    """Show `text`, and close `socket` until the player answers. Raise TimeoutError if the client does not read."""
    page = Page(gettext("Word Arcade"), [BLANK_LINE, Text(text, "strong", centered=True)])
    prompt = Prompt(page, gettext("Press Enter to come back"), prompt_id="server.closed")
    new_encoder = type(encoder)()  # the last message of `encoder` may be unsent, so a delta against it is unsafe
    async with asyncio.timeout(CLOSE_TIMEOUT_SECONDS):
        await socket.send_frame(new_encoder.encode_reply(prompt, parting=True), WSMsgType.TEXT)
        await socket.close(code=NO_RECONNECT_CLOSE_CODE)


async def close_for_shutdown(socket: web.WebSocketResponse) -> None:
    async with asyncio.timeout(SHUTDOWN_CLOSE_TIMEOUT_SECONDS):
        await socket.close(code=WSCloseCode.GOING_AWAY, drain=False)
