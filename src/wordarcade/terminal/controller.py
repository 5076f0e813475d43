"""The state of the full screen, and the loop that drives a flow from answers and a timer."""

from asyncio import Handle, get_running_loop
from collections import deque
from copy import replace
from time import monotonic
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.filters import Condition

from wordarcade.i18n import gettext
from wordarcade.terminal.clock import ScreenClock
from wordarcade.terminal.layout import Screen, View, build_screen, shows_typed_text
from wordarcade.terminal.theme import detect_graphics
from wordarcade.ui import blocks as b
from wordarcade.ui.flow import BLOCKING_STEP, ROOM_UPDATED, Flow, Reply
from wordarcade.ui.formatting import format_label, join_sentences
from wordarcade.ui.plain_text import format_input_prompt

LATE_KEY_SECONDS = 0.4  # after a round of one-key guesses has ended, a key was still meant as a guess
MIN_BELL_INTERVAL_SECONDS = 1
_BELL_EVENT_TYPES = b.GuessMissed, b.RoundWon, b.RoundLost


class Controller:
    """Every step of the flow runs on the event loop, which redraws between steps."""

    def __init__(self, flow: Flow[Any], prompt: b.Prompt) -> None:
        self.prompt, self.settings = prompt, prompt.settings
        self.input_buffer = Buffer(multiline=False, read_only=Condition(lambda: self.prompt.is_retry))
        self.input_buffer.on_text_changed += self._clear_own_notice
        self.clock = ScreenClock(self._handle_tick)
        self.is_busy = prompt.is_retry  # the flow needs another step before it accepts an answer
        self.selected_index: int | None = None
        self.scroll_offset: int | None = None
        self.page_rewind_count = 0  # of the word list, whose flow only pages forward
        self.own_notice = ""  # from the front end, until the next answer or edit
        self.late_key_deadline = 0.0
        self._flow, self._graphics = flow, detect_graphics()
        self._queued_answers = deque[str]()
        self._has_discarded_answer = False
        self._awaits_reply = True  # the current steps follow an answer, not a room update
        self._has_sent_command = False
        self._bell_time = 0.0
        self._cached_screen: tuple[object, Screen] | None = None  # with the arguments that it was built for
        self._step_handle: Handle | None = None
        self._has_update = True  # a message may have arrived since the flow last checked
        self._show_prompt(prompt, resets_view=True)

    @property
    def application(self) -> Application[Any]:
        return get_app()

    def start(self) -> None:
        self.clock.set_countdown(self.prompt.page.countdown)
        self._schedule_timers()

    def quit(self) -> None:
        """Exit with the final page if it is being shown, and otherwise with KeyboardInterrupt."""
        if self.application.is_done:
            return
        if self.prompt.is_final:
            self.application.exit(result=self.prompt.page)
        else:
            self.application.exit(exception=KeyboardInterrupt)

    def get_screen(self, width: int, height: int) -> Screen:
        typed_text = self.input_buffer.text if shows_typed_text(self.prompt.page) and not self.prompt.masked else ""
        view = View(self.selected_index, self.scroll_offset, typed_text, self.clock.motion, self._graphics)
        key = width, height, view, self.clock.countdown, self.own_notice, self.page_rewind_count
        if not self._cached_screen or self._cached_screen[0] != key:
            self._cached_screen = key, build_screen(replace(self.prompt, page=self._build_page()), width, height, view)
        return self._cached_screen[1]

    def _build_page(self) -> b.Page:
        page, notice = self.prompt.page, self.prompt.page.notice
        if self.prompt.is_retry:
            notice = notice if notice.text else b.Text(gettext("Waiting for the server..."), "accent")
        elif self.own_notice:
            notice = b.Text(self.own_notice, "strong")
        elif self._has_discarded_answer:
            notice = replace(notice, text=join_sentences(notice.text, gettext("What you typed ahead was not used.")))
        blocks = [
            replace(block, page_turn_count=max(0, block.page_turn_count - self.page_rewind_count))
            if isinstance(block, b.PagedWordList)
            else block
            for block in page.blocks
        ]
        return replace(page, blocks=blocks, notice=notice, countdown=self.clock.countdown)

    def _clear_own_notice(self, _: Buffer) -> None:
        self.own_notice = ""

    def format_input_prefix(self) -> str:
        if self.prompt.is_final:
            return ""
        if self.prompt.is_retry:
            return f"{format_label(gettext('Typing is paused'))} "
        default = self.prompt.default if self.selected_index is None else self.prompt.choices[self.selected_index].key
        return format_input_prompt(replace(self.prompt, default=default))

    def clear_input(self) -> None:
        """Empty the input and its undo stack. At a masked prompt, also empty the kill ring and the keyboard macro."""
        self.input_buffer.reset()
        if self.prompt.masked:
            self.application.clipboard = InMemoryClipboard()
            self.application.emacs_state.reset()
            self.application.emacs_state.macro = []

    def submit_answer(self, answer: str, *, keeps_input: bool = False) -> None:
        if self.prompt.is_retry or self.prompt.is_final:
            return
        if not keeps_input:
            self.clear_input()
        self._queued_answers.append(answer)
        self._has_discarded_answer, self.own_notice = False, ""
        self._send_queued_answers()

    def _send_queued_answers(self) -> None:
        while self._queued_answers and not self.is_busy:
            answer = self._queued_answers.popleft()
            if not answer.strip() and self.selected_index is not None:
                answer = self.prompt.choices[self.selected_index].key
            self._has_sent_command = answer.startswith("/")
            self._run_step(answer, follows_answer=True)

    def _discard_type_ahead(self) -> None:
        self._has_discarded_answer |= any(map(str.strip, self._queued_answers))
        self._queued_answers.clear()

    def handle_update(self) -> None:
        """Let the flow read what a server has sent."""
        self._has_update = True
        self._schedule_step()

    def _schedule_step(self) -> None:
        if self._step_handle:
            self._step_handle.cancel()
        if self.is_busy or (self._has_update and self.prompt.is_remote):
            self._step_handle = get_running_loop().call_later(0, self._poll_flow)

    def _schedule_timers(self) -> None:
        self._schedule_step()
        self.clock.schedule_tick()

    def _handle_tick(self) -> None:
        if self.prompt.is_final and not self.clock.motion.is_active:
            self.quit()
        self.application.invalidate()

    def _poll_flow(self) -> None:
        """Advance a busy flow, or let an idle one check for a room update."""
        if self.is_busy:
            self._run_step("", follows_answer=self._awaits_reply)
        else:
            self._has_update = False
            self._run_step(ROOM_UPDATED, follows_answer=False)
        self._send_queued_answers()

    def _run_step(self, reply: Reply, *, follows_answer: bool) -> None:
        if self.application.is_done or self.prompt.is_final:
            return
        try:
            step = self._flow.send(reply)
        except StopIteration as stop:
            if not (isinstance(stop.value, b.Page) and stop.value.events and self.settings.motion):
                return self.application.exit(result=stop.value)
            step = b.Prompt(stop.value, "", is_final=True, prompt_id="terminal.final")  # until its animation ends
        self.is_busy, self._awaits_reply = step is BLOCKING_STEP or step.is_retry, follows_answer
        if step is not BLOCKING_STEP:
            self._handle_prompt(step, follows_answer=follows_answer)
        self._schedule_timers()

    def _handle_prompt(self, prompt: b.Prompt, *, follows_answer: bool) -> None:
        """Show `prompt`. A room update that leaves the menu unchanged keeps the selection, scroll and motion."""
        has_round_ended = prompt.round_id != self.prompt.round_id and not (follows_answer and self._has_sent_command)
        if self.prompt.quick_letters and has_round_ended:
            self._queued_answers.clear()
            self.clear_input()
            self.late_key_deadline = monotonic() + LATE_KEY_SECONDS
        elif self.prompt.round_id and has_round_ended and not follows_answer and not prompt.is_retry:
            self.clear_input()  # a partly typed guess, as when a race's time is up
        if prompt.is_retry or prompt.discards_type_ahead:
            self._discard_type_ahead()
        if prompt.is_retry and follows_answer:
            self.clear_input()  # it was typed after the pending answer, for a prompt that never arrived
        if not (prompt.is_retry or prompt.is_final):  # those have the default settings
            self.settings = prompt.settings
        resets_view = follows_answer or prompt.menu_key != self.prompt.menu_key
        if resets_view or prompt.page.events:
            self.clock.start_motion(prompt.page, is_animated=self.settings.motion)
            self._ring_bell(prompt.page)
        if resets_view or _strip_timed_fields(prompt) != _strip_timed_fields(self.prompt):
            self._show_prompt(prompt, resets_view=resets_view)
            self.application.invalidate()
        self.clock.set_countdown(prompt.page.countdown)

    def _show_prompt(self, prompt: b.Prompt, *, resets_view: bool) -> None:
        keys = [choice.key for choice in prompt.choices]
        if resets_view or (self.selected_index or 0) >= len(keys) > 0:  # an update may remove a shortcut
            self.selected_index = keys.index(prompt.default) if prompt.default and prompt.default in keys else None
            self.scroll_offset, self.page_rewind_count = None, 0
        if self.prompt.masked and prompt.prompt_key != self.prompt.prompt_key:
            self.clear_input()  # the next prompt would reveal a partly typed secret
        self.prompt, self._cached_screen = prompt, None

    def _ring_bell(self, page: b.Page) -> None:
        is_due = self.settings.sound and monotonic() > self._bell_time + MIN_BELL_INTERVAL_SECONDS
        if is_due and any(isinstance(event, _BELL_EVENT_TYPES) for event in page.events):
            self._bell_time = monotonic()
            self.application.output.write_raw("\a")


def _strip_timed_fields(prompt: b.Prompt) -> b.Prompt:
    return replace(prompt, page=replace(prompt.page, events=(), countdown=None))
