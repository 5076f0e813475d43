"""Rendering of what the player can choose: menus, inline choices and key hints. All of them can be clicked."""

from collections.abc import Iterator, Sequence

from wordarcade.i18n import pgettext
from wordarcade.terminal.spans import (
    Clickable,
    Line,
    Span,
    center_block,
    center_lines,
    count_cells,
    join_columns,
    make_clickable,
    make_padding,
    measure_width,
    pack_items,
    split_into_columns,
)
from wordarcade.terminal.viewport import Graphics, Viewport
from wordarcade.ui.block_search import find_blocks
from wordarcade.ui.blocks import Choice, Command, CopyableText, Link, Prompt, RoomOverview, Text
from wordarcade.ui.labels import translate_command_name

MAX_SHORT_DETAIL_WIDTH = 12  # a choice's longer detail is shown only on a large screen
SHORTCUT_GAP = 3
SELECTION_MARKER = "› "


def is_menu(prompt: Prompt) -> bool:
    """Return whether Up and Down move the selection, which the page follows, instead of scrolling."""
    return len(prompt.choices) > 1 and not prompt.inline_choices


def find_copyable_text(prompt: Prompt) -> str:
    """Return the text that the copy key copies: the page's card, or else its first link."""
    cards = ["\n".join(block.lines) for block in find_blocks(prompt.page, CopyableText)]
    links = [block.link for block in find_blocks(prompt.page, RoomOverview)]
    links += [block.url for block in find_blocks(prompt.page, Link)]
    return next(iter([*cards, *links]), "")


def draw_inline_choices(
    choices: Sequence[Choice], selected: Choice | None, viewport: Viewport, *, is_raised: bool
) -> list[Line]:
    """Draw a button for each choice. With `is_raised`, each has an edge above and below."""
    keyed_choices = [choice for choice in choices if choice.key]
    buttons = [_draw_button(choice, viewport, is_selected=choice is selected) for choice in keyed_choices]
    lines = pack_items(buttons, viewport.width, 1)
    if is_raised and viewport.graphics is Graphics.FILLS:
        return [row for line in lines for row in (_draw_edge(line, "▄"), line, _draw_edge(line, "▀"))]
    if viewport.is_large and len(lines) == 1:
        return lines
    # Filled buttons would merge with those of the next line.
    buttons = [
        _draw_button(choice, viewport, is_selected=choice is selected, is_filled=False) for choice in keyed_choices
    ]
    return pack_items(buttons, viewport.width, 1 + viewport.is_large)


def _draw_button(choice: Choice, viewport: Viewport, *, is_selected: bool, is_filled: bool = True) -> Line:
    marker = SELECTION_MARKER if is_selected else " " * len(SELECTION_MARKER)
    label = f"{choice.label} ({choice.detail})" if _is_detail_shown(choice, viewport) else choice.label
    line: Line = [("accent", f"{marker[0]}{choice.key} "), ("strong" if is_selected else "plain", label)]
    if is_filled:
        line = [("selected" if is_selected else "tile", f"{marker}{choice.key} {label}  ")]
    return make_clickable(line, choice.key)


def _draw_edge(line: Line, character: str) -> Line:
    """Return the line that extends the buttons of `line` by the half block `character`."""
    return [
        (
            style._replace(style="selected edge" if style.style == "selected" else "tile edge"),
            character * count_cells(text),
        )
        if isinstance(style, Clickable)
        else (style, text)
        for style, text in line
    ]


def draw_menu(choices: Sequence[Choice], selected: Choice | None, viewport: Viewport, height: int) -> list[Line]:
    """Draw the first arrangement that fits `height`, and otherwise one column."""
    for lines in _list_arrangements(choices, selected, viewport, max(1, height)):
        if len(lines) <= height and measure_width(*lines) <= viewport.width:
            break
    return center_block(lines, viewport.width)


def _list_arrangements(
    choices: Sequence[Choice], selected: Choice | None, viewport: Viewport, height: int
) -> Iterator[list[Line]]:
    numbered = [choice for choice in choices if not choice.is_shortcut]
    shortcuts = [choice for choice in choices if choice.is_shortcut]
    groups = [group for group in (numbered, shortcuts) if group]
    for is_spaced in (True, False) if viewport.is_huge else (False,):
        for detailed_group_count in range(len(groups), 0, -1):
            columns = [
                _draw_entries(group, selected, viewport, has_details=index < detailed_group_count)
                for index, group in enumerate(groups)
            ]
            columns = [_add_entry_spacing(column, viewport) for column in columns] if is_spaced else columns
            yield join_columns(columns, [measure_width(*column) for column in columns], SHORTCUT_GAP)
    entries = _draw_entries(choices, selected, viewport, has_details=True)
    yield split_into_columns(entries, height, 1)
    yield entries if measure_width(*entries) <= viewport.width else _draw_entries(choices, selected, viewport)


def _draw_entries(
    choices: Sequence[Choice], selected: Choice | None, viewport: Viewport, *, has_details: bool = False
) -> list[Line]:
    key_width = max(len(choice.key) for choice in choices)
    label_width = max(count_cells(choice.label) for choice in choices)
    lines: list[Line] = []
    for choice in choices:
        line: list[Span] = [
            ("accent", SELECTION_MARKER if choice is selected else "  "),
            ("accent", f"{choice.key:>{key_width}} "),
            ("strong" if viewport.is_huge else "plain", choice.label),
        ]
        if has_details and _is_detail_shown(choice, viewport):
            line += make_padding(label_width - count_cells(choice.label) + 3), ("quiet", choice.detail)
        lines.append(line)
    width = measure_width(*lines) + 2 * viewport.is_large
    padded_lines = ([*line, make_padding(width - measure_width(line))] for line in lines)
    return [
        make_clickable([("selected", text) for _, text in line] if choice is selected else line, choice.key)
        for choice, line in zip(choices, padded_lines, strict=True)
    ]


def _add_entry_spacing(entries: Sequence[Line], viewport: Viewport) -> list[Line]:
    """Put an empty line around each entry. The selected one grows into half of each."""
    lines: list[Line] = [[]]
    for entry in entries:
        lines += entry, []
        if is_selected_line(entry) and viewport.graphics is Graphics.FILLS:
            lines[-3], lines[-1] = _draw_edge(entry, "▄"), _draw_edge(entry, "▀")
    return lines


def is_selected_line(line: Line) -> bool:
    return any(isinstance(style, Clickable) and text == SELECTION_MARKER for style, text in line)


def _is_detail_shown(choice: Choice, viewport: Viewport) -> bool:
    return bool(choice.detail) and (viewport.is_large or count_cells(choice.detail) <= MAX_SHORT_DETAIL_WIDTH)


def draw_key_hints(prompt: Prompt, width: int, *, can_scroll: bool) -> Line:
    """Draw the most detailed variant that fits one line."""
    essential_hints, optional_hints = [], []
    if is_menu(prompt):
        essential_hints.append(_draw_hint("↑↓", pgettext("key hint", "move")))
    elif can_scroll:
        essential_hints.append(_draw_hint("↑↓", pgettext("key hint", "scroll")))
    for choice in filter(lambda choice: not choice.key, prompt.choices):
        optional_hints.append(make_clickable(_draw_hint(pgettext("key name", "Enter"), choice.label), "", "enter"))
    if prompt.quick_letters:
        hint = _draw_hint(pgettext("key name", "Space"), pgettext("key hint", "word"))
        optional_hints.append(make_clickable(hint, " ", "insert"))
    if text := find_copyable_text(prompt):
        hint = _draw_hint(pgettext("key name", "Ctrl-Y"), pgettext("key hint", "copy"))
        optional_hints.append(make_clickable(hint, text, "copy"))
    quit_hint = _draw_hint(pgettext("key name", "Ctrl-C"), pgettext("key hint", "quit"))
    long_hints = [_draw_command(command, _describe_command(command)) for command in prompt.commands]
    short_hints = [_draw_command(command, command.short_label) for command in prompt.commands]
    translated_hints = [
        _draw_command(command, command.short_label or ("" if command.key == "Esc" else translate_command_name(command)))
        for command in prompt.commands
    ]
    page_text = " ".join(block.text for block in (prompt.page.notice, *prompt.page.blocks) if isinstance(block, Text))
    unmentioned_hints = [
        hint for command, hint in zip(prompt.commands, short_hints, strict=True) if command.name not in page_text
    ]
    for hints, gap in (
        ([*optional_hints, *long_hints, quit_hint], 3),
        ([*optional_hints, *long_hints], 2),
        ([*optional_hints, *translated_hints], 2),
        ([*optional_hints, *short_hints], 2),
        (short_hints, 2),
        (short_hints, 1),
        (unmentioned_hints, 1),
    ):
        if len(lines := pack_items([*essential_hints, *hints], width, gap)) <= 1:
            break
    return center_lines(lines, width)[0] if lines else []


def _draw_hint(key: str, label: str) -> Line:
    return [("accent", key), ("quiet", f" {label}".rstrip())]


def _draw_command(command: Command, label: str) -> Line:
    return make_clickable(
        _draw_hint(command.name, label), command.name, "confirm" if command.is_destructive else "submit"
    )


def _describe_command(command: Command) -> str:
    match command.key:
        case "Esc":
            return f"({pgettext('key name', 'Esc')})"
        case "Tab":
            return f"({pgettext('key name', 'Tab')})"
        case "":
            return command.label or translate_command_name(command)
