"""A prompt_toolkit container that writes a `Screen` directly into the cell buffer.

`layout` has already positioned everything. The library's splits and text windows would measure it again at every key
press, which takes longer than the rest of a guess.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import BufferControl, Container, Dimension, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.processors import BeforeInput, ConditionalProcessor, PasswordProcessor
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.mouse_events import MouseEvent
from prompt_toolkit.output import ColorDepth

from wordarcade.terminal.controller import Controller
from wordarcade.terminal.drawing import get_text_margin
from wordarcade.terminal.layout import MAX_WIDTH, Screen, get_screen_dimensions
from wordarcade.terminal.lines import apply_ascii_fallback
from wordarcade.terminal.spans import Clickable, Line, Span, count_cells, find_clickable, get_style
from wordarcade.terminal.theme import build_styles

MOVE_TO_COLUMN = "\x1b[{}G"
ERASE_CELLS = "\x1b[49m\x1b[{}X"  # to the default background

_get_char = lru_cache(maxsize=4096)(Char)


class Frame(Container):
    """The content, the input window and the key hints, centered in the terminal."""

    def __init__(self, controller: Controller, color_depth: ColorDepth) -> None:
        self.mouse_handler: Callable[[MouseEvent], None] = lambda _: None
        self._controller, self._color_depth = controller, color_depth
        self._origin = Point(0, 0)
        self._drawn_lines: list[Line] = []
        mask = ConditionalProcessor(PasswordProcessor(), Condition(lambda: controller.prompt.masked))
        prefix = BeforeInput(lambda: [("bold", _convert_for_display(controller.format_input_prefix()))])
        control = BufferControl(controller.input_buffer, [mask, prefix])
        self.input_window = Window(control, get_horizontal_scroll=lambda _: 0)

    def get_screen(self) -> Screen:
        rows, columns = self._controller.application.output.get_size()
        return self._controller.get_screen(*get_screen_dimensions(columns, rows))

    def find_clickable(self, position: Point) -> Clickable | None:
        """Return what was last drawn at `position`, if it can be clicked."""
        row, column = position.y - self._origin.y, position.x - self._origin.x
        return find_clickable(self._drawn_lines[row], column) if 0 <= row < len(self._drawn_lines) else None

    def write_to_screen(
        self,
        screen: Cells,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        columns, rows = write_position.width, write_position.height
        width, height = get_screen_dimensions(columns, rows)
        left, top = self._origin = Point(max(1, (columns - width) // 2), (rows - height) // 2)
        content, key_hints, *_ = self._controller.get_screen(width, height)
        self._drawn_lines, is_high_contrast = [*content, [], key_hints], self._controller.settings.high_contrast
        for row, line in enumerate(self._drawn_lines, top):
            cells, escapes = _render_line(tuple(line), left, self._color_depth, is_high_contrast)
            screen.data_buffer[row].update(cells)
            screen.zero_width_escapes[row].update(escapes)
        screen.height = rows
        self._draw_confetti(screen, columns, top + len(content))
        mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: self.mouse_handler))
        left += get_text_margin(width)
        input_position = WritePosition(left, min(top + len(content), rows - 1), max(0, columns - left), 1)
        self.input_window.write_to_screen(screen, mouse_handlers, input_position, parent_style, erase_bg, z_index)

    def _draw_confetti(self, screen: Cells, columns: int, rows: int) -> None:
        """Draw only in empty areas, so that no text is covered or changed."""
        styles = build_styles(self._color_depth, self._controller.settings.high_contrast)
        for row, column, style, character in self._controller.clock.motion.list_particles(columns - 1, rows):
            cells = screen.data_buffer[row]
            neighbors = (cells.get(column + offset) for offset in (-1, 0, 1))
            if (
                all(not char or (char.char == " " and not char.style) for char in neighbors)
                and not screen.zero_width_escapes[row]
            ):
                cells[column] = _get_char(apply_ascii_fallback(character), styles[style])

    def get_children(self) -> list[Container]:
        return [self.input_window]

    def reset(self) -> None:
        self.input_window.reset()

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()


def _convert_for_display(text: str) -> str:
    """The library would underline a no-break space."""
    return apply_ascii_fallback(text.replace("\N{NO-BREAK SPACE}", " "))


@lru_cache(maxsize=256)  # most lines are the same from one screen to the next
def _render_line(
    line: tuple[Span, ...], left: int, color_depth: ColorDepth, is_high_contrast: bool
) -> tuple[dict[int, Char], dict[int, str]]:
    """Return the cells of a line that starts at column `left`, and the escape sequences that precede them, by column.

    Terminals disagree on the width of Indic syllables, flags and joined emoji. So a span with a code point that is not
    one column wide is drawn as one cell, which reaches to the next visible span, and the line's cells are positioned
    absolutely. Every span then starts in the column that the layout gave it.
    """
    columns = list(accumulate((count_cells(text) for _, text in line), initial=left))
    styles = build_styles(color_depth, is_high_contrast)
    cells: dict[int, Char] = {}
    erasures: dict[int, str] = {}
    for index, span in reversed(list(enumerate(line))):
        start, style, text = columns[index], get_style(span), span[1]
        chars = [_get_char(code_point, styles[style]) for code_point in _convert_for_display(text)]
        if all(char.width == 1 for char in chars):
            cells.update(enumerate(chars, start))
            continue
        visible_starts = (columns[later] for later in range(index + 1, len(line)) if line[later][1].strip())
        end = max(start + 1, next(visible_starts, columns[-1] + MAX_WIDTH))
        cells.update(dict.fromkeys(range(start, end), _get_char("", "")))  # the library's filler after a wide character
        cells[start] = Char("".join(char.char for char in chars), styles[style])
        cells[start].width = end - start
        erasures[start] = ERASE_CELLS.format(end - start)
    escapes = {column: MOVE_TO_COLUMN.format(column + 1) + erasures.get(column, "") for column in cells if erasures}
    return cells, escapes
