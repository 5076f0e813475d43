"""Renders blocks, choices and commands as semantic HTML.

Blocks become lists of fragments, to be joined with newlines. The page receives only the fragments that have changed,
so every part that a guess can change independently is a separate fragment.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never
from urllib.parse import urlsplit

from wordarcade.i18n import get_locale, gettext
from wordarcade.server.calendar_html import render_calendar
from wordarcade.server.game_html import render_clues, render_keyboard, render_letters, render_picture, render_word
from wordarcade.server.grid_html import render_grid
from wordarcade.server.markup import (
    cache_by_locale,
    format_class_attribute,
    localize_url,
    render_html,
    render_list_start,
    render_message,
    render_start_tag,
)
from wordarcade.server.room_html import render_podium, render_room_overview, render_upload_form
from wordarcade.ui import blocks as b
from wordarcade.ui import labels
from wordarcade.ui.formatting import format_label

MAX_SINGLE_COLUMN_CHOICES = 9
# A row and its columns get a class by the type of their first block, since older browsers have no `:has()`.
FIT_CONTENT_TAG = "<div class=fit-content>"
ROW_TAGS: dict[type, str] = {
    b.Picture: '<div class="row scene">',
    b.Clues: '<div class="row with-clues">',
    b.BarChart: '<div class="row charts">',
}
COLUMN_TAGS: dict[type, str] = {
    b.Picture: FIT_CONTENT_TAG,
    b.Link: FIT_CONTENT_TAG,
    b.Clues: "<div class=wide>",
    b.Table: "<div class=sidebar>",
}


def render_choices(prompt: b.Prompt) -> str:
    """Return a list of the shortcuts, if there are any, and then a list of the other choices."""
    if not prompt.choices:
        return ""
    shortcuts = [
        _render_choice(choice, choice.key == prompt.default) for choice in prompt.choices if choice.is_shortcut
    ]
    choices = [choice for choice in prompt.choices if not choice.is_shortcut]
    items = "".join([_render_choice(choice, choice.key == prompt.default) for choice in choices])
    has_details = any(choice.detail for choice in choices)
    has_columns = (bool(shortcuts) or len(choices) > MAX_SINGLE_COLUMN_CHOICES) and not has_details
    html = render_start_tag("ul", multi_column=has_columns, detailed=has_details) + items + "</ul>"
    return '<ul class="shortcuts detailed">' + "".join(shortcuts) + "</ul>" + html if shortcuts else html


@cache_by_locale(64)
def render_commands(*commands: b.Command) -> str:
    return "\n".join(map(_render_command, commands))


def render_blocks(blocks: Iterable[b.Block]) -> str:
    return "\n".join(render_fragments(blocks))


def render_fragments(blocks: Iterable[b.Block], picture_size: b.PictureSize = "large") -> list[str]:
    fragments: list[str] = []
    locale = get_locale()
    for block in blocks:
        if type(block) in b.CACHEABLE_BLOCK_TYPES:
            fragments += _render_cached_block(locale, block, picture_size)
        else:
            fragments += _render_block(block, picture_size)
    return fragments


def _render_block(block: b.Block, picture_size: b.PictureSize) -> list[str]:
    match block:
        case b.Row():
            return _render_row(block, picture_size)
        case b.Letters():
            return render_letters(block)
        case b.PagedWordList():
            return _render_word_list(block)
        case b.Clues():
            return render_clues(block)
        case b.Picture():
            return render_picture(block, picture_size)
        case b.Keyboard():
            return render_keyboard(block)
        case b.Text(text, style, centered):
            return [render_start_tag("p", style, centered=centered) + render_html(t"{text}</p>")]
        case b.LabeledValue():
            return _render_labeled_value(block)
        case b.Word():
            return [render_word(block)]
        case b.Heading(text):
            return [render_html(t"<h2>{text}</h2>")]
        case b.WordPreview(word, language):
            word_html = render_html(t'<b lang="{language}" dir=auto>{word}</b>')
            return ["<p class=word-preview>" + render_message(gettext("Look: {word}"), word=word_html) + "</p>"]
        case b.Progress(label, done, total):
            count = labels.format_progress(done, total)
            bar = render_html(t"<progress value={done} max={total} aria-hidden=true></progress>")
            return [render_html(t"<p class=progress>{format_label(label)} {bar:raw} <b>{count}</b></p>")]
        case b.Table():
            return [_render_table(block)]
        case b.BarChart():
            return [_render_bar_chart(block)]
        case b.CopyableText(lines):
            return [_render_copyable_text("\n".join(lines), gettext("Copy"))]
        case b.Link():
            return [_render_link(block)]
        case b.RoomOverview():
            return [render_room_overview(block)]
        case b.Calendar():
            return [render_calendar(block)]
        case b.Podium():
            return [render_podium(block)]
        case b.ResultsMatrix() | b.ProgressTable():
            return [render_grid(block)]
        case b.Upload():
            return [render_upload_form(block)]
        case _:
            assert_never(block)


@lru_cache(maxsize=2048)
def _render_cached_block(locale: str, block: b.Block, picture_size: b.PictureSize) -> list[str]:
    """`locale` is only a cache key. This is called too often for the overhead of `cache_by_locale`."""
    return _render_block(block, picture_size)


def _render_command(command: b.Command) -> str:
    """The style sheet shows the `<b>` on a touch screen, and otherwise the name and the label."""
    name, label, button_label = command.name, command.label, labels.get_button_label(command)
    if command.short_label:
        label_html = t"<span class=large>{label}</span><span class=small>{command.short_label}</span>"
    else:
        label_html = t"<span>{label}</span>" if label else t""
    classes = format_class_attribute(destructive=command.is_destructive)
    return render_html(
        t'<button value="{name}"{classes:raw}><kbd>{name}</kbd> ' + label_html + t"<b>{button_label}</b></button>"
    )


@lru_cache(maxsize=256)
def _render_choice(choice: b.Choice, is_default: bool) -> str:
    return render_html(
        t'<li><button value="{choice.key}"{format_class_attribute(selected=is_default):raw}>'
        t"<kbd>{choice.key}</kbd> <span>{choice.label}</span> <small>{choice.detail}</small></button>"
    )


def _render_row(row: b.Row, picture_size: b.PictureSize) -> list[str]:
    fragments = [ROW_TAGS.get(type(row.columns[0][0]), "<div class=row>")]
    for column in row.columns:
        is_single_value = len(column) == 1 and isinstance(column[0], b.LabeledValue)
        start_tag = FIT_CONTENT_TAG if is_single_value else COLUMN_TAGS.get(type(column[0]), "<div>")
        fragments += [start_tag, *render_fragments(column, picture_size), "</div>"]
    return [*fragments, "</div>"]


def _render_labeled_value(block: b.LabeledValue) -> list[str]:
    """Return the label and the value as separate fragments. They meet inside a tag, where a newline adds no text."""
    full_count, empty_count = block.hearts
    classes = format_class_attribute(block.style, points=block.is_points)
    label = t"<p class=labeled-value><span>{format_label(block.label)}</span> <span><bdi{classes:raw}"
    value = t">{block.value}</bdi>"
    if full_count or empty_count:
        value += t" <span class=hearts aria-hidden=true><i class=bad>{'♥' * full_count}</i>{'♡' * empty_count}</span>"
    return [render_html(label), render_html(value + t"</span></p>")]


def _render_bar_chart(chart: b.BarChart) -> str:
    rows = ""
    for index, (label, bar, value) in enumerate(chart.build_bars()):
        is_own_row = index == chart.highlighted_index
        rows += render_start_tag("tr", own_row=is_own_row) + render_html(
            t"<th scope=row>{label}<td><i aria-hidden=true>{bar}</i> "
            t"<bdi{_format_own_label(is_own_row):raw}>{value or ''}</bdi>"
        )
    return render_html(t"<table class=bar-chart><caption>{chart.title}</caption>{rows:raw}</table>")


def _render_copyable_text(text: str, button_label: str) -> str:
    return render_html(
        t"<div class=copyable-text><pre>{text}</pre><button type=button class=copy>{button_label}</button></div>"
    )


def _render_link(link: b.Link) -> str:
    if link.private:
        return _render_copyable_text(link.url, gettext("Copy link"))
    parts = urlsplit(link.url)
    url = localize_url(parts._replace(scheme="", netloc="", fragment="").geturl())
    attribute = "download" if parts.path.endswith(".csv") else "target=_blank"  # so that the game's page stays open
    return render_html(t'<p class=centered><a href="{url}" {attribute}>{link.label}</a></p>')


def _render_word_list(word_list: b.PagedWordList) -> list[str]:
    words, page_label = None, ""
    if visible_list := word_list.get_visible_list():
        words, page_label = visible_list.get_page(b.get_default_page_size(visible_list.word_length))
    start_tag, collapsed_body = _render_word_list_frame()
    page_html = t" <small>{page_label}</small>" if page_label else t""
    heading = render_html(t"<h2>{word_list.label} ({word_list.total})" + page_html + t"</h2>")
    return [
        start_tag,
        heading,
        collapsed_body if words is None else render_html(t"<p>{'  '.join(words)}</p>"),
        "</div>",
    ]


@cache_by_locale(16)
def _render_word_list_frame() -> tuple[str, str]:
    """Return the start tag of a word list, and the body of a collapsed one."""
    collapsed_body = render_html(t"<p class=quiet>{gettext(labels.TOO_MANY_WORDS)}</p>")
    return render_list_start("words", gettext("Words")), collapsed_body


def _render_table(table: b.Table) -> str:
    rows = [_render_table_row(index == table.highlighted_index, *row) for index, row in enumerate(table.rows)]
    body = "\n".join(rows) or render_html(t"<tr><td class=quiet colspan={len(table.columns)}>{table.empty_text}")
    return _render_table_start(table.title, table.shows_header, *table.columns) + body + "</table>"


@lru_cache(maxsize=64)
def _render_table_start(title: str, shows_header: bool, *columns: str) -> str:
    caption = title and render_html(t"<caption>{title}</caption>")
    header = "".join(render_html(t"<th scope=col>{column}") for column in columns)
    class_name = "data-table" if shows_header else "leaderboard"
    return render_html(t"<table class={class_name}>{caption:raw}<thead><tr>{header:raw}<tbody>")


@cache_by_locale(1024)  # many players see the same leaderboard
def _render_table_row(is_own_row: bool, *cells: str | int) -> str:
    attribute = _format_own_label(is_own_row)
    return render_start_tag("tr", own_row=is_own_row) + "".join(
        render_html(t"<td class=number>{cell}" if isinstance(cell, int) else t"<td><bdi{attribute:raw}>{cell}</bdi>")
        for cell in cells
    )


def _format_own_label(is_own_row: bool) -> str:
    """Return the attribute whose value blocks.css appends to a cell for screen readers."""
    own_label = gettext("(you)")
    return render_html(t' data-own-label=" {own_label}"') if is_own_row else ""
