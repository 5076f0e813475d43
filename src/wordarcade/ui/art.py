"""Text art: composition of pictures from strokes, the frames of their animation, and the banner."""

from collections.abc import Iterable, Sequence

from wordarcade.ui.blocks import Line, Patch, Picture, PictureFrame, Span, Style

type Stroke = tuple[Style, int, int, str]  # style, top row, left column, and text in which spaces are transparent
type Cells = list[list[Span]]  # one character in each span

_EMPTY_CELL: Span = "plain", " "
_LARGE_ART = """\
█   █ ▄███▄ ████▄ ████▄     ▄███▄ ████▄ ▄████ ▄███▄ ████▄ █████
█   █ █   █ █   █ █   █     █   █ █   █ █     █   █ █   █ █
█ ▄ █ █   █ ████▀ █   █     █████ ████▀ █     █████ █   █ ████
█▄█▄█ █   █ █ ▀█▄ █   █     █   █ █ ▀█▄ █     █   █ █   █ █
██ ██ ▀███▀ █   █ ████▀     █   █ █   █ ▀████ █   █ ████▀ █████"""
_HUGE_ART = """\
██     ██ ▄███████▄ ████████▄ ███████▄       ▄█████▄  ████████▄ ▄███████▄  ▄█████▄  ███████▄  █████████
██     ██ ██     ██ ██     ██ ██    ▀██     ██▀   ▀██ ██     ██ ██     ▀▀ ██▀   ▀██ ██    ▀██ ██
██  ▄  ██ ██     ██ ██▄▄▄▄▄██ ██     ██     ██     ██ ██▄▄▄▄▄██ ██        ██     ██ ██     ██ ██▄▄▄▄▄
██ ███ ██ ██     ██ ██▀▀███▀  ██     ██     █████████ ██▀▀███▀  ██        █████████ ██     ██ ██▀▀▀▀▀
████▀████ ██     ██ ██   ▀██▄ ██    ▄██     ██     ██ ██   ▀██▄ ██     ▄▄ ██     ██ ██    ▄██ ██
▀██   ██▀ ▀███████▀ ██     ██ ███████▀      ██     ██ ██     ██ ▀███████▀ ██     ██ ███████▀  █████████"""
_MARQUEE: Line = (("gold", ("●  ·  " * 18)[:103]),)


def draw_strokes(height: int, width: int, strokes: Iterable[Stroke]) -> Cells:
    """Return the cells of a picture. Later strokes cover earlier ones, and all are clipped to `height` and `width`."""
    cells = [[_EMPTY_CELL] * width for _ in range(height)]
    for style, top, left, text in strokes:
        for row, line in enumerate(text.split("\n"), top):
            for column, character in enumerate(line if 0 <= row < height else "", left):
                if character != " " and 0 <= column < width:
                    cells[row][column] = style, character
    return cells


def join_cells(cells: Cells) -> tuple[Line, ...]:
    return tuple([tuple(_merge_cells(row)) for row in cells])


def compute_frame(cells: Cells, frame_cells: Cells) -> PictureFrame:
    """Return the patches that turn `cells` into `frame_cells`, which must have the same size."""
    patches: list[Patch] = []
    for row_index, (row, frame_row) in enumerate(zip(cells, frame_cells, strict=True)):
        if row == frame_row:
            continue
        row_patches: list[Patch] = []
        for column in [column for column, cell in enumerate(frame_row) if cell != row[column]]:
            style, character = frame_row[column]
            if row_patches:
                last_style, _, left, text = row_patches[-1]
                extension = frame_row[left + len(text) : column + 1]
                merged = _merge_cells([(last_style, text), *extension])
                if len(merged) == 1:
                    row_patches[-1] = merged[0][0], row_index, left, merged[0][1]
                    continue
            row_patches.append((style, row_index, column, character))
        patches += row_patches
    return tuple(patches)


def apply_frame(lines: Sequence[Line], frame: PictureFrame) -> tuple[Line, ...]:
    """Return the `lines` of a picture with the patches of `frame`, clipped to the picture."""
    patched_lines = list(lines)
    for style, row, left, text in frame:
        if row < len(lines):
            cells = [(cell_style, character) for cell_style, span in patched_lines[row] for character in span]
            width = len(cells)
            cells[left : left + len(text)] = [(style, character) for character in text]
            patched_lines[row] = tuple(_merge_cells(cells[:width]))
    return tuple(patched_lines)


def _merge_cells(cells: Iterable[Span]) -> list[Span]:
    """Merge `cells` into as few spans as possible. Spaces take the style of a neighbour."""
    spans: list[Span] = []
    span_style: Style = "plain"
    span_text = ""
    for style, text in cells:
        if text != " " and style != span_style:
            if span_text.strip():
                spans.append((span_style, span_text))
                span_text = ""
            span_style = style
        span_text += text
    return [*spans, (span_style, span_text)]


def _color_words(art: str, second_word_column: int) -> tuple[Line, ...]:
    lines = art.split("\n")
    lines = [line.ljust(len(lines[0])) for line in lines]
    return tuple((("accent", line[:second_word_column]), ("magic", line[second_word_column:])) for line in lines)


BANNER = Picture(
    "",  # decorative: the page's title has the same text
    large=_color_words(_LARGE_ART, 28),
    small=_color_words("W O R D   A R C A D E", 10),
    huge=(_MARQUEE, *_color_words(_HUGE_ART, 44), _MARQUEE),
)
