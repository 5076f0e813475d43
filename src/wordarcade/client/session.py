"""A remote flow. It applies each answer at most once, and only to the prompt that it was given for.

Each answer is sent with its prompt's hash, which the server checks. A new connection starts at the last resume token,
and the answers acknowledged since then are replayed while the hashes match. An answer without a reply is resent only if
its prompt comes again and `allows_resend`. The page's connection.js follows the same rules.
"""

import json
from collections.abc import Callable
from copy import replace
from datetime import datetime, timedelta
from time import monotonic, sleep
from typing import NamedTuple

from wordarcade.client.address import RemoteError
from wordarcade.client.connection import READ_TIMEOUT_SECONDS, BackgroundConnection, ServerClient
from wordarcade.i18n import gettext
from wordarcade.ui.blocks import BLANK_LINE, MAX_ANSWER_LENGTH, Page, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, ROOM_UPDATED, Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.resume_token import MENU_TOKEN, ResumeToken, TokenKind
from wordarcade.ui.serialization import PROTOCOL_VERSION, decode_prompt, sanitize_text

POLL_INTERVAL_SECONDS = 0.05  # the longest that one step blocks the front end
STALL_TIMEOUT_SECONDS = 1  # without a reply, after which input is disabled
RESPONSE_TIMEOUT_SECONDS = 4  # without a reply, after which the socket is replaced
STARTUP_TIMEOUT_SECONDS = 90  # for the first connection, which may have to wake the server
RECONNECT_TIMEOUT_SECONDS = 600
RATE_LIMIT_RETRY_SECONDS = 0.1
MAX_BACKOFF_SECONDS = 2
_MENU_TOKEN_KINDS = TokenKind.MENU, TokenKind.PLAY_TOGETHER  # type-ahead is kept on the way from these to a game


def get_utc_offset_minutes() -> int:
    return (datetime.now().astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)


class ProtocolVersionError(RemoteError):
    """The server has another `PROTOCOL_VERSION`, so reconnecting cannot help."""


class ServerMessage(NamedTuple):
    prompt: Prompt
    prompt_hash: str
    is_update: bool  # caused by a change in the room, and not a reply
    is_rate_limited: bool  # the answer was dropped, and must be resent
    is_closing: bool  # the server closes the socket, and the client reconnects at the player's next answer
    is_stale: bool  # the answer was for another prompt, and was not applied


class BoundAnswer(NamedTuple):
    prompt_hash: str
    text: str
    allows_resend: bool


def fetch_response(send_request: Callable[[], BackgroundConnection], *, idempotent: bool = True) -> Flow[str]:
    """Return the response body. Retry an `idempotent` request for `STARTUP_TIMEOUT_SECONDS`. Raise RemoteError."""
    deadline = monotonic() + STARTUP_TIMEOUT_SECONDS
    while True:
        try:
            return (yield from _receive_response(send_request(), 2 * READ_TIMEOUT_SECONDS))
        except RemoteError as error:
            if not (error.retryable and idempotent) or monotonic() > deadline:
                raise
        yield from _sleep_cooperatively(1)


class RemoteSession:
    def __init__(self, server: ServerClient, *, is_piped: bool = False) -> None:
        self._is_piped = is_piped
        self._server = server
        code, role = server.address.room_code, TokenKind.HOST if server.address.host_key else TokenKind.ROOM
        self._resume_token = str(ResumeToken(role, code)) if code else MENU_TOKEN
        self._replay_log: list[BoundAnswer] = []  # the answers acknowledged since `_resume_token`
        self._socket: BackgroundConnection | None = None
        self._prompt: Prompt | None = None  # the server's latest
        self._prompt_hash = ""
        self._was_interrupted = False  # by a stall or a reconnect, since the last prompt was shown

    def play(self) -> Flow[Page]:
        """Forward prompts and answers until the player quits, and return the final page. Raise RemoteError."""
        address = self._server.address
        try:
            if address.host_key:
                yield from fetch_response(lambda: self._server.send_request("POST", f"/r/{address.room_code}/host", {}))
            prompt = yield from self._connect_with_retries()
            keeps_type_ahead = True
            while not prompt.is_final:
                answer = yield replace(prompt, is_remote=True, discards_type_ahead=not keeps_type_ahead)
                previous, self._was_interrupted = prompt.without_events(), False
                is_at_menu = self._resume_token.partition(":")[0] in _MENU_TOKEN_KINDS and not previous.masked
                prompt = yield from self._apply_pending_updates(previous)
                if answer is not ROOM_UPDATED:
                    prompt = yield from self._handle_answer(answer, previous, prompt)
                is_refresh = answer is ROOM_UPDATED and prompt.prompt_key == previous.prompt_key
                is_same_scope = is_refresh or prompt.input_scope == previous.input_scope
                keeps_type_ahead = (is_at_menu or is_same_scope) and not self._was_interrupted
            return prompt.page
        finally:
            self._disconnect()

    def _apply_pending_updates(self, prompt: Prompt) -> Flow[Prompt]:
        """Return the latest prompt that has been received, or else `prompt`. Reconnect if the connection has failed."""
        try:
            while self._socket and (data := self._socket.receive(0)):
                prompt = self._accept_message(self._decode_message(data))
                yield BLOCKING_STEP
        except RemoteError as error:
            if not error.retryable:
                raise
            return (yield from self._connect_with_retries())
        return prompt

    def _handle_answer(self, text: str, answered: Prompt, current: Prompt) -> Flow[Prompt]:
        """Send `text` unless the `answered` prompt has been replaced by another, and return the next prompt."""
        if not self._socket:  # the server closed it, until the player's next answer
            current = yield from self._connect_with_retries()
            if not self._socket:  # it has closed the new connection too, as a full server does
                return current
        if current.prompt_key != answered.prompt_key:
            return _add_unused_answer_notice(current) if answered.masked or text.strip() else current
        answer = BoundAnswer(self._prompt_hash, sanitize_text(text[: MAX_ANSWER_LENGTH + 1]), answered.allows_resend)
        try:
            return (yield from self._send_answer(answer))
        except RemoteError as error:
            if not error.retryable:
                raise
        return (yield from self._connect_with_retries(answer))

    def _send_answer(self, answer: BoundAnswer) -> Flow[Prompt]:
        reply = yield from self._send_and_receive(answer)
        if reply.is_stale:
            return _add_unused_answer_notice(self._accept_message(reply))
        self._replay_log.append(answer)
        return self._accept_message(reply)

    def _connect_with_retries(self, pending: BoundAnswer | None = None) -> Flow[Prompt]:
        """Open a new connection and return its prompt. `pending` is an answer that has had no reply."""
        is_first = self._prompt is None
        deadline = monotonic() + (STARTUP_TIMEOUT_SECONDS if is_first else RECONNECT_TIMEOUT_SECONDS)
        failure_count = 0
        self._was_interrupted = True
        while True:
            timeout_seconds = READ_TIMEOUT_SECONDS if is_first else RESPONSE_TIMEOUT_SECONDS * min(4, 1 + failure_count)
            try:
                return (yield from self._reconnect_and_replay(pending, timeout_seconds))
            except RemoteError as error:
                is_fatal = isinstance(error, ProtocolVersionError) or (is_first and not error.retryable)
                if is_fatal or monotonic() > deadline:
                    raise
            if not failure_count:
                status = gettext("Waking the server...") if is_first else gettext("Reconnecting...")
                yield self._build_retry_prompt(Text(status, "accent"))
            failure_count += 1
            yield from _sleep_cooperatively(min(MAX_BACKOFF_SECONDS, 0.1 * 2**failure_count))

    def _reconnect_and_replay(self, pending: BoundAnswer | None, timeout_seconds: float) -> Flow[Prompt]:
        self._disconnect()
        query = {
            "terminal": "piped" if self._is_piped else "",
            "protocol": PROTOCOL_VERSION,
            "place": self._resume_token,
            "tz": str(get_utc_offset_minutes()),
        }
        self._socket = self._server.open_socket(query)
        reply = yield from self._receive_reply(timeout_seconds)
        for index, answer in enumerate(self._replay_log):
            if reply.prompt_hash != answer.prompt_hash:
                del self._replay_log[index:]
                break
            reply = yield from self._send_and_receive(answer)
        else:
            if pending and pending.allows_resend and reply.prompt_hash == pending.prompt_hash:
                return (yield from self._send_answer(pending))
        is_unconfirmed = pending and reply.prompt.resume_token in ("", self._resume_token)
        prompt = self._accept_message(reply)
        if not is_unconfirmed:
            return prompt
        warning = gettext("The connection dropped. If your last answer did not count, please give it again.")
        return prompt.with_notice(Text(warning, "bad"))

    def _send_and_receive(self, answer: BoundAnswer) -> Flow[ServerMessage]:
        """Send `answer` until it is not rate-limited, and return the reply."""
        assert self._socket
        while True:
            self._socket.send(f"{answer.prompt_hash} {answer.text}")
            reply = yield from self._receive_reply(RESPONSE_TIMEOUT_SECONDS)
            if not reply.is_rate_limited:
                return reply
            yield from _sleep_cooperatively(RATE_LIMIT_RETRY_SECONDS)

    def _receive_reply(self, timeout_seconds: float) -> Flow[ServerMessage]:
        """Return the next message that is not an update. Yield a retry prompt after `STALL_TIMEOUT_SECONDS`."""
        assert self._socket
        start_time, has_stalled = monotonic(), False
        while (elapsed_seconds := monotonic() - start_time) < timeout_seconds:
            if elapsed_seconds > STALL_TIMEOUT_SECONDS and not has_stalled:
                has_stalled = self._was_interrupted = True
                yield self._build_retry_prompt(BLANK_LINE)
            data = self._socket.receive(POLL_INTERVAL_SECONDS)
            if data is not None and not (message := self._decode_message(data)).is_update:
                return message
            yield BLOCKING_STEP
        self._socket.close()
        raise _make_timeout_error()

    def _build_retry_prompt(self, notice: Text) -> Prompt:
        prompt = self._prompt or Prompt(Page(gettext("Word Arcade")), "", prompt_id="client.connecting")
        return replace(prompt.with_notice(notice), is_retry=True)

    def _decode_message(self, data: str) -> ServerMessage:
        """Raise RemoteError if `data` is invalid, or reports a protocol mismatch or an unavailable database."""
        try:
            fields = json.loads(data)
            if "error" in fields:
                raise ProtocolVersionError(sanitize_text(fields["error"][:200]))
            message = ServerMessage(
                prompt=decode_prompt(fields["question"]),
                prompt_hash=sanitize_text(fields["prompt_id"]),
                is_update=fields.get("update") is True,
                is_rate_limited=fields.get("again") is True,
                is_closing=fields.get("parting") is True,
                is_stale=fields.get("stale") is True,
            )
        except ValueError, TypeError, KeyError, RecursionError:
            raise self._server.make_invalid_response_error() from None
        if message.prompt.is_retry:
            name = self._server.address.display_name
            raise RemoteError(gettext("{server} cannot reach its saved games just now.", server=name), retryable=True)
        return message

    def _accept_message(self, message: ServerMessage) -> Prompt:
        """Make the prompt of `message` current, update the resume token and the replay log, and return the prompt."""
        prompt = message.prompt
        if message.is_closing:
            prompt = replace(prompt, settings=(self._prompt or prompt).settings)  # it has the default settings
            self._disconnect()
        self._prompt, self._prompt_hash = prompt, message.prompt_hash
        if prompt.resume_token and (prompt.resume_token != self._resume_token or not prompt.allows_resend):
            self._resume_token, self._replay_log = prompt.resume_token, []
        logged_hashes = [answer.prompt_hash for answer in self._replay_log]
        if message.prompt_hash in logged_hashes:  # the answers since then form a cycle, and need no replay
            del self._replay_log[logged_hashes.index(message.prompt_hash) :]
        return prompt

    def _disconnect(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None


def _add_unused_answer_notice(prompt: Prompt) -> Prompt:
    reason = prompt.page.notice.text or gettext("The game has moved on.")
    return prompt.with_notice(Text(join_sentences(reason, gettext("Your last answer was not used.")), "bad"))


def _receive_response(connection: BackgroundConnection, timeout_seconds: float) -> Flow[str]:
    deadline = monotonic() + timeout_seconds
    while monotonic() < deadline:
        if (body := connection.receive(POLL_INTERVAL_SECONDS)) is not None:
            return body
        yield BLOCKING_STEP
    connection.close()
    raise _make_timeout_error()


def _make_timeout_error() -> RemoteError:
    return RemoteError(gettext("The server does not answer."), retryable=True)


def _sleep_cooperatively(seconds: float) -> Flow[None]:
    """Sleep in short steps, between which the front end can handle input."""
    for _ in range(round(seconds / POLL_INTERVAL_SECONDS)):
        sleep(POLL_INTERVAL_SECONDS)
        yield BLOCKING_STEP
