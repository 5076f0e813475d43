"""The keys of the full screen: editing, navigation, pastes and one-key guesses."""

import re
from time import monotonic
lazy from base64 import b64encode

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from wordarcade.i18n import gettext
from wordarcade.terminal.choice_drawing import find_copyable_text, is_menu
from wordarcade.terminal.controller import Controller
from wordarcade.terminal.frame import Frame
from wordarcade.ui.blocks import MAX_ANSWER_LENGTH, PagedWordList

PAGE_KEY_STEP = 8  # lines or choices
BURST_GAP_SECONDS = 0.02  # keys that follow each other faster were pasted, by a terminal without bracketed paste
QUEUED_KEY_SECONDS = 0.25
SET_CLIPBOARD = "\x1b]52;c;{}\x1b\\"  # OSC 52


class KeyboardInput:
    def __init__(self, controller: Controller, frame: Frame) -> None:
        self._controller, self._frame = controller, frame
        self._burst_deadline = 0.0  # for the next key of the same burst
        self._is_burst_spent = False  # the current burst of keys may not submit another answer

    def create_bindings(self) -> KeyBindings:
        controller, bindings = self._controller, KeyBindings()
        is_quick = Condition(lambda: bool(controller.prompt.quick_letters) and not controller.prompt.is_retry)
        is_late = Condition(lambda: monotonic() < controller.late_key_deadline)
        bindings.add("<any>", filter=is_quick)(self._handle_quick_key)
        bindings.add("<any>", filter=is_late)(self._handle_late_key)
        bindings.add("enter")(lambda _: self.submit_input())
        bindings.add("enter", filter=is_quick)(self._handle_quick_enter)
        bindings.add("enter", filter=is_late)(lambda _: None)
        for key, step in (("up", -1), ("down", 1), ("pageup", -PAGE_KEY_STEP), ("pagedown", PAGE_KEY_STEP)):
            bindings.add(key)(lambda _, step=step: self.scroll_or_select(step))
        is_input_empty = Condition(lambda: not controller.input_buffer.text)
        for key, step in (("left", -1), ("right", 1)):
            bindings.add(key, filter=is_input_empty)(lambda _, step=step: self._move_selection(step))
        bindings.add("escape", eager=True)(lambda _: controller.submit_answer(controller.prompt.escape_command))
        bindings.add("tab")(lambda _: self._send_tab_command())
        for key in ("c-c", "c-d", "<sigint>"):
            bindings.add(key)(lambda _: controller.quit())
        can_copy = Condition(lambda: bool(find_copyable_text(controller.prompt)))
        bindings.add("c-y", filter=can_copy)(lambda _: self.copy_text(find_copyable_text(controller.prompt)))
        bindings.add("<bracketed-paste>")(self._paste_text)
        return bindings

    def submit_input(self) -> None:
        self._controller.submit_answer(self._controller.input_buffer.text)

    def copy_text(self, text: str) -> None:
        """A terminal does not report whether it has set the clipboard."""
        self._controller.application.output.write_raw(SET_CLIPBOARD.format(b64encode(text.encode()).decode()))
        self._controller.own_notice = gettext("Copied, if your terminal allows it. If not, hold Shift and select it.")

    def scroll_or_select(self, step: int) -> None:
        controller, screen = self._controller, self._frame.get_screen()
        word_list = self.find_word_list()
        if screen.overflow_count and not is_menu(controller.prompt):
            controller.scroll_offset = max(0, min(screen.overflow_count, screen.scroll_offset + step))
        elif word_list and step < 0:
            controller.page_rewind_count = min(word_list.page_turn_count, controller.page_rewind_count + 1)
        elif word_list:
            self._send_tab_command(keeps_input=True)
        else:
            self._move_selection(step)

    def find_word_list(self) -> PagedWordList | None:
        return next((block for block in self._controller.prompt.page.blocks if isinstance(block, PagedWordList)), None)

    def _move_selection(self, step: int) -> None:
        controller = self._controller
        if (choice_count := len(controller.prompt.choices)) > 1:
            index = controller.selected_index
            controller.selected_index = 0 if index is None else (index + step) % choice_count

    def _send_tab_command(self, *, keeps_input: bool = False) -> None:
        controller = self._controller
        if controller.page_rewind_count:
            controller.page_rewind_count -= 1
        elif name := next((command.name for command in controller.prompt.commands if command.key == "Tab"), ""):
            controller.submit_answer(name, keeps_input=keeps_input)

    def _handle_quick_key(self, event: KeyPressEvent) -> None:
        if isinstance(event.key_sequence[0].key, Keys):  # a key without a character or a binding
            return
        is_pasted = self._continue_burst() or _has_queued_text(event)
        if (
            not (is_pasted or self._controller.input_buffer.text)
            and event.data in self._controller.prompt.quick_letters
        ):
            self._is_burst_spent = True
            self._controller.submit_answer(event.data)
        else:
            self._controller.input_buffer.insert_text(event.data)
        self._extend_burst(event)

    def _handle_quick_enter(self, event: KeyPressEvent) -> None:
        """A line break inside a burst becomes a space. Enter after a one-key guess is a habit, and is ignored."""
        is_spent = self._continue_burst() and self._is_burst_spent
        self._is_burst_spent = True
        if not self._controller.input_buffer.text.strip():
            self._controller.clear_input()
        elif is_spent or _has_queued_text(event):
            self._controller.input_buffer.insert_text(" ")
        else:
            self.submit_input()
        self._extend_burst(event)

    def _continue_burst(self) -> bool:
        """Return whether the current key belongs to the same burst as the previous one. If not, start a new burst."""
        is_same_burst = monotonic() < self._burst_deadline
        self._is_burst_spent &= is_same_burst
        return is_same_burst

    def _extend_burst(self, event: KeyPressEvent) -> None:
        """A key that arrived together with this one belongs to its burst, however slowly it is processed."""
        self._burst_deadline = monotonic() + (
            QUEUED_KEY_SECONDS if event.key_processor.input_queue else BURST_GAP_SECONDS
        )

    def _handle_late_key(self, event: KeyPressEvent) -> None:
        """Drop a letter, which was meant for the round that has just ended."""
        if event.data.isprintable() and (self._controller.input_buffer.text or not event.data.isalpha()):
            self._controller.input_buffer.insert_text(event.data)

    def _paste_text(self, event: KeyPressEvent) -> None:
        """Submit each complete line, and leave the remainder in the input. With one-key guesses, submit nothing."""
        input_buffer = self._controller.input_buffer
        text = " ".join(event.data.split()) if self._controller.prompt.quick_letters else event.data
        *complete_lines, remainder = (line[: MAX_ANSWER_LENGTH + 1] for line in re.split("\r\n|\r|\n", text))
        for line in complete_lines:
            input_buffer.insert_text(line)
            self.submit_input()
        input_buffer.insert_text(remainder)


def _has_queued_text(event: KeyPressEvent) -> bool:
    """Return whether more characters arrived together with the key of `event`."""
    return any(not isinstance(key_press.key, Keys) for key_press in event.key_processor.input_queue)
