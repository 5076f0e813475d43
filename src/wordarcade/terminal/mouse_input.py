"""The mouse on the full screen: clicks, the wheel, and drags, which hand the mouse back to the terminal."""

import re
from asyncio import TimerHandle, get_running_loop
from time import monotonic
from typing import assert_never

from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from wordarcade.i18n import gettext
from wordarcade.terminal.choice_drawing import is_menu
from wordarcade.terminal.controller import Controller
from wordarcade.terminal.frame import Frame
from wordarcade.terminal.keyboard_input import KeyboardInput
from wordarcade.terminal.spans import Clickable

DOUBLE_CLICK_SECONDS = 0.35
MIN_DRAG_DISTANCE = 3  # in cells
SELECTION_SECONDS = 15  # for which mouse reporting stays off after a drag
WHEEL_STEP = 3  # lines
MIN_PAGE_TURN_INTERVAL_SECONDS = 0.2  # a touchpad sends dozens of wheel events for one swipe
# An SGR report, or a legacy one of the left button, a release or the wheel, without modifiers.
_KNOWN_REPORT = re.compile(r"\x1b\[(<\d{1,5};\d{1,5};\d{1,5}[mM]|M[ #`a]..)")


class MouseInput:
    def __init__(self, controller: Controller, frame: Frame, keyboard: KeyboardInput) -> None:
        self._controller, self._frame, self._keyboard = controller, frame, keyboard
        self._press: tuple[Point, Clickable | None] | None = None
        self._click_position: Point | None = None
        self._click_time = self._page_turn_time = 0.0
        self._selection_timer: TimerHandle | None = None

    @property
    def is_reporting(self) -> bool:
        return self._selection_timer is None

    def add_binding(self, bindings: KeyBindings) -> None:
        """Guard the library's decoder, which raises for the buttons and modifiers that it does not know."""
        (library_binding,) = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))

        @bindings.add(Keys.Vt100MouseEvent)
        def decode_event(event: KeyPressEvent) -> None:
            if _KNOWN_REPORT.fullmatch(event.data):
                library_binding.call(event)

    def resume_reporting(self) -> None:
        if self._selection_timer:
            self._selection_timer.cancel()
            self._selection_timer, self._controller.own_notice = None, ""
            self._controller.application.invalidate()

    def handle_event(self, event: MouseEvent) -> None:
        """A click acts when its button is released, so that no report arrives after a click on Quit."""
        match event.event_type:
            case MouseEventType.SCROLL_UP | MouseEventType.SCROLL_DOWN:
                self._turn_wheel(-1 if event.event_type is MouseEventType.SCROLL_UP else 1)
            case MouseEventType.MOUSE_DOWN if event.button is MouseButton.LEFT:
                self._press = event.position, self._frame.find_clickable(event.position)
            case MouseEventType.MOUSE_UP if self._press:
                (start, target), self._press = self._press, None
                is_drag = abs(event.position.x - start.x) + abs(event.position.y - start.y) >= MIN_DRAG_DISTANCE
                released_target = self._frame.find_clickable(event.position)
                if is_drag and (target is None or target.action == "copy"):
                    self._start_selection()
                elif target and released_target and target[1:] == released_target[1:]:
                    self._handle_click(target, event.position)

    def _turn_wheel(self, direction: int) -> None:
        controller = self._controller
        if is_menu(controller.prompt):
            index = (controller.selected_index or 0) + direction
            controller.selected_index = max(0, min(len(controller.prompt.choices) - 1, index))
        elif self._frame.get_screen().overflow_count:
            self._keyboard.scroll_or_select(WHEEL_STEP * direction)
        elif self._keyboard.find_word_list() and monotonic() > self._page_turn_time + MIN_PAGE_TURN_INTERVAL_SECONDS:
            self._page_turn_time = monotonic()
            self._keyboard.scroll_or_select(direction)

    def _start_selection(self) -> None:
        self._selection_timer = get_running_loop().call_later(SELECTION_SECONDS, self.resume_reporting)
        self._controller.own_notice = gettext("Drag again to select text. Any key turns clicks back on.")

    def _handle_click(self, target: Clickable, position: Point) -> None:
        controller, prompt = self._controller, self._controller.prompt
        is_double = position == self._click_position and monotonic() < self._click_time + DOUBLE_CLICK_SECONDS
        if is_double and target.action in ("submit", "confirm", "enter"):  # it would answer the next screen
            return
        if prompt.is_retry or (controller.is_busy and not prompt.round_id):  # the screen is about to change
            return
        match target.action:
            case "confirm" if controller.input_buffer.text != target.text:
                controller.clear_input()
                controller.input_buffer.insert_text(target.text)
                controller.own_notice = gettext(
                    "To confirm {command}, click it again or press Enter.", command=target.text
                )
            case "submit" | "confirm" | "mark":
                controller.submit_answer(target.text, keeps_input=target.action == "mark")
            case "insert":
                if controller.input_buffer.text.startswith("/"):  # an unconfirmed command
                    controller.clear_input()
                controller.input_buffer.insert_text(target.text)
            case "backspace":
                controller.input_buffer.delete_before_cursor()
            case "enter":
                self._keyboard.submit_input()
            case "copy":
                self._keyboard.copy_text(target.text)
            case _:
                assert_never(target.action)
        self._click_position, self._click_time = position, monotonic()  # after the step, which may have been slow
