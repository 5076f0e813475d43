"""Everything on the full screen that changes with time alone: an animation and a countdown."""

from asyncio import TimerHandle, get_running_loop
from collections.abc import Callable
from copy import replace
from math import ceil
from time import monotonic

from wordarcade.terminal.motion import FRAME_SECONDS, Motion
from wordarcade.ui.blocks import Countdown, Page


class ScreenClock:
    """Calls `on_tick` whenever `motion` or `countdown` has changed. It has no timer while both are at rest."""

    def __init__(self, on_tick: Callable[[], None]) -> None:
        self.motion = Motion()
        self.countdown: Countdown | None = None  # rounded up to whole seconds
        self._on_tick = on_tick
        self._received_countdown: Countdown | None = None
        self._motion_start_time = self._deadline = 0.0
        self._timer: TimerHandle | None = None

    def start_motion(self, page: Page, *, is_animated: bool) -> None:
        """Replace the current animation. Without `is_animated`, the events of `page` are at their end."""
        self.motion = Motion(page.events, 0) if is_animated else Motion(page.events)
        self._motion_start_time = monotonic()

    def set_countdown(self, countdown: Countdown | None) -> None:
        """A repeated prompt has the same `countdown`, which must not set the clock back."""
        if countdown != self._received_countdown:
            self._received_countdown = countdown
            self._deadline = monotonic() + (countdown.remaining_milliseconds / 1000 if countdown else 0)
            if self._update_countdown():
                self._on_tick()

    def schedule_tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.motion.is_active:
            self._timer = get_running_loop().call_later(FRAME_SECONDS, self._advance_time)
        elif self.countdown and self.countdown.remaining_milliseconds:
            seconds = self._deadline - monotonic() - self.countdown.remaining_milliseconds / 1000 + 1
            self._timer = get_running_loop().call_later(seconds, self._advance_time)

    def _advance_time(self) -> None:
        if self.motion.is_active:
            self.motion = self.motion._replace(elapsed_seconds=monotonic() - self._motion_start_time)
        self._update_countdown()
        self.schedule_tick()
        self._on_tick()

    def _update_countdown(self) -> bool:
        """Return whether the displayed time has changed."""
        previous, received = self.countdown, self._received_countdown
        seconds = max(0, ceil(self._deadline - monotonic()))
        self.countdown = received and replace(received, remaining_milliseconds=1000 * seconds)
        return self.countdown != previous
