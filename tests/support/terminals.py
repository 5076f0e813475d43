"""A pseudo-terminal with a mouse, for tests of the full screen and for its pictures."""

import re
import sys

import pyte

from tests.support import drivers
from tests.support.drivers import ROOT, PtyDriver

DIM, ITALIC = 2, 3
EXTENDED_COLOR_CODES = 38, 48
END_OF_FRAME = b"\x1b[?25h"  # shows the cursor again
TRUE_COLOR = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
WHEEL_UP, WHEEL_DOWN = 64, 65


def patch_program(monkeypatch, code):
    """Make the drivers run `code` before the program."""
    lines = "import sys", f"sys.path.insert(0, {str(ROOT / 'src')!r})", code, "from wordarcade.start import main"
    script = "\n".join([*lines, "sys.exit(main())"])
    monkeypatch.setattr(drivers, "PROGRAM", [sys.executable, "-c", script])


class EmulatedScreen(pyte.Screen):
    """Records dim text as italics, because pyte has no attribute for it."""

    def select_graphic_rendition(self, *codes):
        has_dim = codes[-1:] == (DIM,) or codes[-2:] == (DIM, 9)
        is_color_value = any(code in EXTENDED_COLOR_CODES for code in codes)
        super().select_graphic_rendition(*codes, *[ITALIC] * (has_dim and not is_color_value))


class MouseTerminal(PtyDriver):
    def __init__(self, data_directory, *arguments, size=(80, 24), **settings):
        super().__init__(data_directory, *arguments, size=size, **settings)
        self.screen = EmulatedScreen(*size)
        self.stream = pyte.ByteStream(self.screen)

    @property
    def is_reporting_mouse(self):
        self.text  # noqa: B018  # receives the pending output
        return re.findall(rb"\x1b\[\?1000([hl])", self.output)[-1:] == [b"h"]

    def find_text(self, text):
        """Wait for `text`, and return the column and the row of the middle of its last occurrence."""
        lines = f"{self.wait_for_text(text)}\n".splitlines(keepends=True)
        row = max(index for index, line in enumerate(lines) if text in line)
        return lines[row].rindex(text) + (len(text) - 1) // 2, row

    def get_cell(self, text):
        column, row = self.find_text(text)
        return self.screen.buffer[row][column]

    def drag(self, start, end, count=1):
        self.type(f"\x1b[<0;{start[0] + 1};{start[1] + 1}M\x1b[<0;{end[0] + 1};{end[1] + 1}m" * count)

    def click(self, text, count=1):
        position = self.find_text(text)
        self.drag(position, position, count)

    def turn_wheel(self, button):
        self.type(f"\x1b[<{button};5;5M")
