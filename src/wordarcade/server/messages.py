"""Encodes prompts as the JSON messages of `/play`, and decodes answers.

The member names are the wire format. docs/deployment.md specifies the public part; the rest is versioned by
`PROTOCOL_VERSION`.
"""

from collections.abc import Mapping
from copy import replace
from itertools import chain, compress, count, repeat
from operator import ne
from typing import override
from zlib import compressobj, crc32

from msgspec.json import encode

from wordarcade.i18n import gettext
from wordarcade.server.html import render_blocks, render_choices, render_commands, render_fragments
from wordarcade.ui.blocks import BLANK_LINE, Block, Keyboard, Letters, Page, PictureChanged, PictureSize, Prompt, Text
from wordarcade.ui.plain_text import format_input_prompt, render_prompt_lines
from wordarcade.ui.serialization import PROTOCOL_VERSION

MAX_GUESS_BYTES = 1500  # a longer reply to a guess is compressed for the page

type MessageFields = dict[str, object]  # a list holds the fragments of one string, to be joined with newlines


class MessageEncoder:
    """The default encoding: every message has the whole prompt, as the `text` of the line interface and as HTML."""

    def encode_reply(self, prompt: Prompt, **flags: bool) -> bytes:
        return encode(self._pack_fields(self._build_fields(prompt)) | flags)

    def encode_update(self, prompt: Prompt, previous: Prompt) -> bytes:
        """Encode a prompt that replaces `previous` because its room has changed, and not as a reply to an answer."""
        page = replace(prompt.page, live_values=previous.page.live_values)
        is_rest_unchanged = is_same_prompt(replace(prompt, page=page), previous)
        fields = self._build_live_fields(prompt) if is_rest_unchanged else self._build_fields(prompt)
        return encode(self._pack_fields(fields) | {"update": True})

    def decode_answer(self, message: str, prompt: Prompt) -> str | None:
        """Return the answer in `message`, or None if it was given for a prompt other than `prompt`."""
        return message

    def _pack_fields(self, fields: MessageFields) -> MessageFields:
        return {name: "\n".join(value) if isinstance(value, list) else value for name, value in fields.items()}

    def _build_live_fields(self, prompt: Prompt) -> MessageFields:
        """Return the fields to send when only `live_values` has changed."""
        return {
            "text": _render_text_lines(prompt),
            "news": render_blocks(prompt.page.live_values),
            "prompt": format_input_prompt(prompt),
        }

    def _render_page_fields(self, page: Page) -> MessageFields:
        """The keyboard comes first, or each new clue would move its fragments."""
        keyboards, blocks = _separate_keyboards(page)
        return {"page": render_fragments(keyboards + blocks)}

    def _build_fields(self, prompt: Prompt) -> MessageFields:
        page, choices_html = prompt.page, render_choices(prompt)
        return {
            "text": _render_text_lines(prompt),
            "title": page.title,
            "status": page.status,
            "news": render_blocks(page.live_values),
            **self._render_page_fields(page),
            "notice": render_blocks([page.notice]),
            "choices": "" if prompt.inline_choices else choices_html,
            "brief": choices_html if prompt.inline_choices else "",
            "keys": render_commands(*prompt.commands),
            "escape": prompt.escape_command,
            "prompt": format_input_prompt(prompt),
            "masked": prompt.masked,
            "covers": prompt.clears_screen,
            "retry": prompt.is_retry,
            "place": prompt.resume_token,
        }


class DeltaEncoder(MessageEncoder):
    """Sends only the fields that have changed. In a list of fragments, a number stands for that many unchanged ones."""

    def __init__(self) -> None:
        self._sent_fields: MessageFields = {}
        self._sent_fragments: dict[str, list[str]] = {}  # most are shared with other sessions, through the caches

    @override
    def _pack_fields(self, fields: MessageFields) -> MessageFields:
        changes: MessageFields = {}
        sent_fields = self._sent_fields
        for name, value in fields.items():
            if type(value) is list:
                changes[name] = self._diff_fragments(name, value)
            elif sent_fields.get(name) != value:
                sent_fields[name] = changes[name] = value
        return {"changes": changes}

    def _diff_fragments(self, name: str, fragments: list[str]) -> list[int | str]:
        previous_fragments = chain(self._sent_fragments.get(name, ()), repeat(None))
        self._sent_fragments[name] = fragments
        delta: list[int | str] = []
        next_index = 0
        for changed_index in compress(count(), map(ne, fragments, previous_fragments, strict=False)):
            if changed_index > next_index:
                delta.append(changed_index - next_index)
            delta.append(fragments[changed_index])
            next_index = changed_index + 1
        return [*delta, len(fragments) - next_index]


class PageEncoder(DeltaEncoder):
    """The private protocol of the page. It adds events, settings, and fields that bind an answer to its prompt."""

    def __init__(self, picture_size: PictureSize = "large", *, accepts_deflate: bool = False) -> None:
        super().__init__()
        self._accepts_deflate = accepts_deflate
        self._picture_size = picture_size

    @override
    def encode_reply(self, prompt: Prompt, **flags: bool) -> bytes:
        message = self._pack_fields(self._build_fields(prompt)) | flags
        if not prompt.page.events:
            return encode(message)
        message["events"] = [  # outside `changes`, since consecutive replies may have equal events
            ("PictureChanged", event.get_frames(self._picture_size)) if type(event) is PictureChanged else event
            for event in prompt.page.events
        ]
        data = encode(message)
        return _deflate_message(data) if self._accepts_deflate and len(data) > MAX_GUESS_BYTES else data

    @override
    def encode_update(self, prompt: Prompt, previous: Prompt) -> bytes:
        return self.encode_reply(prompt, update=True) if prompt.page.events else super().encode_update(prompt, previous)

    @override
    def decode_answer(self, message: str, prompt: Prompt) -> str | None:
        return _decode_bound_answer(message, prompt)

    @override
    def _render_page_fields(self, page: Page) -> MessageFields:
        """The keyboard is a field of its own, since the page docks it below the notice."""
        keyboards, blocks = _separate_keyboards(page)
        return {"page": render_fragments(blocks, self._picture_size), "keyboard": render_fragments(keyboards)}

    @override
    def _build_fields(self, prompt: Prompt) -> MessageFields:
        fields = super()._build_fields(prompt)
        fields["prompt_id"] = _hash_key(prompt.prompt_key)
        fields["input_scope"] = _hash_key(prompt.input_scope)
        fields["allows_resend"] = prompt.allows_resend
        fields["takes_text"] = prompt.needs_input_line
        fields["quick_letters"] = prompt.quick_letters
        fields["settings"] = prompt.settings
        fields["countdown"] = prompt.page.countdown or False  # None is the value of a field that was never sent
        fields["tip"] = prompt.page.tip
        return fields


class TerminalEncoder(MessageEncoder):
    """The private protocol of `join`, which receives the serialized prompt and renders it itself."""

    @override
    def decode_answer(self, message: str, prompt: Prompt) -> str | None:
        return _decode_bound_answer(message, prompt)

    @override
    def _build_fields(self, prompt: Prompt) -> MessageFields:
        return {"text": _render_text_lines(prompt), "question": prompt, "prompt_id": _hash_key(prompt.prompt_key)}

    _build_live_fields = _build_fields


class OutdatedClientEncoder(MessageEncoder):
    """For a page or `join` with another `PROTOCOL_VERSION`. Its only message asks the player to upgrade."""

    def encode_upgrade_notice(self) -> bytes:
        reload_text = Text(gettext("Word Arcade has been updated. Please reload this page."), "strong", centered=True)
        page = Page(gettext("Word Arcade"), [BLANK_LINE, reload_text])
        prompt = Prompt(page, gettext("Reload to go on"), prompt_id="server.outdated")
        page_fields = DeltaEncoder()._pack_fields(self._build_fields(prompt))
        error = gettext(
            "This server runs another release of Word Arcade. Upgrade to the same release, or play in a browser."
        )
        # A final prompt in the encoding of release 1.2, which does not read `error`.
        legacy_page = {"Page": ["", [{"Text": [error, "bad", False]}], "", {"Text": ["", "plain", False]}, []]}
        legacy_prompt = {"Ask": [legacy_page, "", [], "", [], False, False, False, False, True, "", ""]}
        return encode(page_fields | {"question": legacy_prompt, "error": error, "parting": True})


def is_same_prompt(prompt: Prompt, previous: Prompt) -> bool:
    """Compare the prompts without the remaining time of their countdowns, which the client runs down by itself."""
    if (countdown := prompt.page.countdown) and (previous_countdown := previous.page.countdown):
        countdown = replace(countdown, remaining_milliseconds=previous_countdown.remaining_milliseconds)
        prompt = replace(prompt, page=replace(prompt.page, countdown=countdown))
    return prompt == previous


def select_encoder(query: Mapping[str, str]) -> MessageEncoder:
    """Return a new encoder for the query parameters of `/play`."""
    if query.get("protocol") == PROTOCOL_VERSION:
        if "terminal" in query:
            return TerminalEncoder()
        return PageEncoder("huge" if "huge" in query else "large", accepts_deflate="deflate" in query)
    is_legacy_page = all(name in query for name in ("changes", "tz", "place"))  # `place` is not a public parameter
    if "protocol" in query or "terminal" in query or is_legacy_page:
        return OutdatedClientEncoder()
    return DeltaEncoder() if "changes" in query else MessageEncoder()


def is_compressed(message: bytes) -> bool:
    return not message.startswith(b"{")


def _separate_keyboards(page: Page) -> tuple[list[Block], list[Block]]:
    """Return the keyboards of `page`, and its other blocks."""
    keyboards: list[Block] = []
    blocks: list[Block] = []
    for block in page.blocks:
        (keyboards if type(block) in (Letters, Keyboard) else blocks).append(block)
    return keyboards, blocks


def _deflate_message(data: bytes) -> bytes:
    """Compress one message. The WebSocket extension would compress all of them, and keep zlib's state per socket."""
    compressor = compressobj(wbits=12, memLevel=5)  # small buffers take less time to initialize
    return compressor.compress(data) + compressor.flush()


def _decode_bound_answer(message: str, prompt: Prompt) -> str | None:
    """Parse `<prompt hash> <answer>`. The hash keeps a late answer from being applied to a later prompt."""
    prompt_hash, _, answer = message.partition(" ")
    return answer if prompt_hash == _hash_key(prompt.prompt_key) else None


def _hash_key(key: tuple[str, ...]) -> str:
    return f"{crc32(encode(key)):x}"


def _render_text_lines(prompt: Prompt) -> list[str]:
    return [text for _, text in render_prompt_lines(prompt)] + [format_input_prompt(prompt)]
