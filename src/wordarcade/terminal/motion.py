"""The state of the animation of a page's events, as a function of time.

Nothing here blinks: an animation changes the color of a cell and changes it back at most once.
"""

from collections.abc import Iterator, Sequence
from math import cos, inf, pi, sin
from typing import NamedTuple

from wordarcade.terminal.spans import Style
from wordarcade.ui import blocks as b

FRAME_SECONDS = 1 / 30
GUESS_SECONDS, WIN_SECONDS = 0.55, 1.45  # the last frame may be one frame later

_TURN_SECONDS = 0.08  # for which a tile is seen edge-on
_MAX_TURN_INTERVAL_SECONDS, _LAST_TURN_SECONDS = 0.1, 0.3
_SHAKE_OFFSETS, _SHAKE_STEP_SECONDS = (-2, 2, -2, 1, -1), 0.06
_CONFETTI: list[tuple[Style, str]] = [
    ("gold", "*"),
    ("rose", "●"),
    ("sky", "▄"),
    ("leaf", "+"),
    ("magic", "▀"),
    ("gold", "●"),
]
_CELLS_PER_PARTICLE = 30
_GOLDEN_RATIO, _SQUARE_ROOT_OF_2 = 1.6180339887, 1.4142135624  # their multiples spread evenly, modulo 1


class Particle(NamedTuple):
    row: int
    column: int
    style: Style
    character: str


class Motion(NamedTuple):
    events: Sequence[b.Event] = ()
    elapsed_seconds: float = inf

    def find_event[E](self, event_type: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, event_type)), None)

    def find_active_event[E](self, event_type: type[E]) -> E | None:
        return self.find_event(event_type) if self.is_active else None

    @property
    def duration_seconds(self) -> float:
        return WIN_SECONDS if self.find_event(b.RoundWon) else GUESS_SECONDS

    @property
    def is_active(self) -> bool:
        return bool(self.events) and self.elapsed_seconds < self.duration_seconds

    def get_progress(self, start_fraction: float = 0, end_fraction: float = 1) -> float:
        """Return a number that rises from 0 to 1 between two fractions of the duration."""
        fraction = self.elapsed_seconds / self.duration_seconds
        return max(0, min(1, (fraction - start_fraction) / (end_fraction - start_fraction)))

    def get_turn_phase(self, order: int, tile_count: int) -> int:
        """Return -1 before, 0 during and 1 after the turn of the tile that is at `order` among `tile_count`."""
        start_seconds = order * min(_MAX_TURN_INTERVAL_SECONDS, _LAST_TURN_SECONDS / max(1, tile_count - 1))
        return (self.elapsed_seconds >= start_seconds) + (self.elapsed_seconds >= start_seconds + _TURN_SECONDS) - 1

    def is_under_wave(self, index: int, tile_count: int) -> bool:
        """Return whether the highlight that crosses a found word covers the tile at `index`."""
        return (
            bool(self.find_active_event(b.RoundWon)) and 0 < self.get_progress(0.3, 0.85) * (tile_count + 2) - index < 2
        )

    @property
    def shake_offset(self) -> int:
        if not (self.find_active_event(b.GuessMissed) or self.find_active_event(b.AnswerRejected)):
            return 0
        step = int(self.elapsed_seconds / _SHAKE_STEP_SECONDS)
        return _SHAKE_OFFSETS[step] if step < len(_SHAKE_OFFSETS) else 0

    def list_particles(self, columns: int, rows: int) -> Iterator[Particle]:
        """Yield the confetti on a screen of this size: a fountain for a win, and a small one for a spelled word."""
        if self.find_active_event(b.RoundWon):
            reach = 1.0
        elif self.find_active_event(b.WordSpelled):
            reach = 0.4
        else:
            return
        progress = self.get_progress()
        distance = reach * (1 - (1 - progress) ** 3)  # air resistance slows a particle
        for index in range(int(reach**2 * columns * rows / _CELLS_PER_PARTICLE)):
            angle, speed = pi * (index * _GOLDEN_RATIO % 1), 0.25 + 0.75 * (index * _SQUARE_ROOT_OF_2 % 1)
            x = 0.5 + 0.6 * speed * distance * cos(angle)
            y = 0.55 - 0.8 * speed * distance * sin(angle) + reach * progress**2
            if 0 <= x < 1 and 0 <= y < 1:
                yield Particle(int(y * rows), int(x * columns), *_CONFETTI[index % len(_CONFETTI)])
