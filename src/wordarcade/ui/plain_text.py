"""Pages as plain lines in reading order, for pipes and screen readers, in a terminal and in the browser."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import ceil
from typing import assert_never

from wordarcade.i18n import get_locale, gettext, ngettext, pgettext
from wordarcade.ui import blocks as b
from wordarcade.ui.formatting import format_labeled_value, join_sentences, join_with_commas
from wordarcade.ui.labels import (
    describe_letter_mark,
    describe_matrix_mark,
    describe_set_result,
    describe_total,
    format_percentage,
    format_progress,
    format_score,
    format_unlisted_count,
    translate_command_name,
)

_CELL_PLACEHOLDER = re.compile(r"\{([0-9])\}")


def render_prompt_lines(prompt: b.Prompt) -> list[b.Span]:
    """Return the page, the numbered choices and the commands: everything above the input line."""
    lines = render_page_lines(prompt.page)
    for choice in prompt.choices:
        if choice.key.isdigit() or choice.is_shortcut:
            entry = f"{choice.key} {choice.label}"
            lines.append(("plain", format_labeled_value(entry, choice.detail) if choice.detail else entry))
    if prompt.commands:
        lines.append(("quiet", _format_commands(get_locale(), *prompt.commands)))
    return lines


def format_input_prompt(prompt: b.Prompt) -> str:
    return f"{prompt.text} [{prompt.default}] > " if prompt.default else f"{prompt.text} > "


def render_page_lines(page: b.Page) -> list[b.Span]:
    lines: list[b.Span] = [("accent", f"{page.title} ({page.status})" if page.status else page.title)]
    lines += (page.notice.style, page.notice.text), ("accent", page.tip)
    if page.countdown:
        lines.append(("strong", format_countdown(page.countdown)))
    for block in (*page.live_values, *page.blocks):
        lines += render_block_lines(block)
    return [line for line in lines if line[1]]


def format_countdown(countdown: b.Countdown) -> str:
    """Return the label and the remaining time in words, which a screen reader cannot mistake for a time of day."""
    minutes, seconds = divmod(ceil(countdown.remaining_milliseconds / 1000), 60)
    parts = [ngettext("{count} minute", "{count} minutes", minutes)] if minutes else []
    if seconds or not minutes:
        parts.append(ngettext("{count} second", "{count} seconds", seconds))
    return format_labeled_value(countdown.label, ", ".join(parts))


def render_block_lines(block: b.Block) -> Iterator[b.Span]:
    """Yield one span for each line. Spans with empty text are to be omitted."""
    match block:
        case b.Text():
            yield block.style, block.text
        case b.LabeledValue():
            yield "plain", format_labeled_value(block.label, block.value)
        case b.Row():
            for column in block.columns:
                for child in column:
                    yield from render_block_lines(child)
        case b.Heading():
            yield "accent", block.text
        case b.Picture():
            yield "quiet", block.description
        case b.Word():
            yield block.style, gettext("Word: {letters}", letters=" ".join(block.letters))
        case b.WordPreview():
            yield "strong", gettext("Look: {word}", word=block.word)
        case b.Progress():
            yield "plain", format_labeled_value(block.label, format_progress(block.done, block.total))
        case b.Keyboard() | b.Upload():
            pass
        case b.Letters():
            if letters := block.remaining_letters:
                yield "plain", gettext("Letters left: {letters}", letters=" ".join(letters))
        case b.PagedWordList():
            yield from _render_word_list(block)
        case b.Clues():
            yield from _render_clues(block)
        case b.Table():
            yield from _render_table(block)
        case b.BarChart():
            yield "plain", _format_bar_chart(block)
        case b.CopyableText():
            yield from (("plain", line) for line in block.lines)
        case b.Link():
            yield "plain", format_labeled_value(block.label, block.url)
        case b.RoomOverview():
            yield from _render_room_overview(block)
        case b.Calendar():
            yield "accent", block.title
            yield from (("plain", day.description) for week in block.weeks for day in week)
        case b.Podium():
            yield from (
                ("strong", format_labeled_value(f"{rank}. {name}", score)) for rank, name, score in block.places
            )
        case b.ResultsMatrix():
            yield from _render_results_matrix(block)
        case b.ProgressTable():
            yield from _render_progress_table(block)
        case _:
            assert_never(block)


def _format_bar_chart(chart: b.BarChart) -> str:
    own_entry, other_entry = gettext("{count} with {label} (including you)"), gettext("{count} with {label}")
    entries = [
        (own_entry if index == chart.highlighted_index else other_entry).format(count=count, label=label)
        for index, (label, count) in enumerate(chart.rows)
        if count
    ]
    return format_labeled_value(chart.title, ", ".join(entries) or pgettext("bar chart", "none"))


def _render_word_list(word_list: b.PagedWordList) -> Iterator[b.Span]:
    words, number, page_count = word_list.locate_page(b.get_default_page_size(word_list.word_length))
    yield "plain", format_labeled_value(f"{word_list.label} ({word_list.total})", ", ".join(words))
    if page_count > 1 and word_list.get_visible_list():
        yield "quiet", gettext("That is page {number} of {total}.", number=number, total=page_count)


def _render_clues(clues: b.Clues) -> Iterator[b.Span]:
    locale = get_locale()
    if clues.next_row:
        yield from render_block_lines(b.Word(clues.next_row, "accent"))
    yield "quiet", clues.marks_summary
    for index, row in enumerate(clues.rows):
        yield "plain", _format_clue(locale, *row)
        if clues.has_player_marks and any(clues.marks[index] if clues.marks else ()):
            marked_letters = clues.get_marked_letters(index)
            labels = [f"{letter} {describe_letter_mark(mark)}" for letter, mark in marked_letters if mark]
            yield "quiet", f"  {', '.join(labels)}"


@lru_cache(maxsize=4096)  # each guess renders all earlier clues again
def _format_clue(locale: str, guess: str, matching: int, in_place: int) -> str:
    return gettext(
        "{guess}: {matching} matching, {in_place} in place", guess=guess, matching=matching, in_place=in_place
    )


def _render_table(table: b.Table) -> Iterator[b.Span]:
    yield "accent", table.title
    for index, row in enumerate(table.rows):
        yield ("good" if index == table.highlighted_index else "plain"), _format_row(table.row_template, row)
    if not table.rows:
        yield "quiet", table.empty_text


def _format_row(template: str, row: Sequence[str | int]) -> str:
    """Fill `template` with cells. `str.format` would give a remote server attribute access and unbounded padding."""

    def get_cell(placeholder: re.Match[str]) -> str:
        index = int(placeholder[1])
        return str(row[index]) if index < len(row) else ""

    return _CELL_PLACEHOLDER.sub(get_cell, template)


def _render_room_overview(overview: b.RoomOverview) -> Iterator[b.Span]:
    yield "strong", gettext("Room: {code}", code=overview.code)
    yield "plain", gettext("Link: {link}", link=overview.link)
    for rank, (name, done, points) in enumerate(overview.players, 1):
        yield "plain", _format_standing(rank, name, done, overview.word_count, points) if overview.word_count else name
    if overview.unlisted_count:
        yield "quiet", format_unlisted_count(overview.unlisted_count)


def _format_standing(rank: int, name: str, done: int, total: int, points: int) -> str:
    return ngettext(
        "{rank}. {name}: {done} of {total} done, {count} points",
        "{rank}. {name}: {done} of {total} done, {count} points",
        points,
        rank=rank,
        name=name,
        done=done,
        total=total,
    )


def _render_results_matrix(matrix: b.ResultsMatrix) -> Iterator[b.Span]:
    for name, marks in matrix.rows:
        results = [
            f"{word} {describe_matrix_mark(mark)}"
            for word, mark in zip(matrix.words, marks, strict=True)
            if mark in b.MATRIX_SYMBOLS
        ]
        yield (
            "plain",
            format_labeled_value(name, ", ".join(results)) if results else gettext("{name}: nothing yet", name=name),
        )
    names = [name for name, _ in matrix.rows]
    for label, scores in matrix.totals:
        yield "strong", _format_scores(label, names, scores)
    if matrix.word_scores:
        yield "strong", _format_scores(gettext("Everyone"), matrix.words, matrix.word_scores)


def _format_scores(label: str, names: Sequence[str], scores: Sequence[b.Score]) -> str:
    entries = [
        f"{name} {format_score(score)}" for name, score in zip(names, scores, strict=True) if score.finished_count
    ]
    return format_labeled_value(label, join_with_commas(*entries)) if entries else ""


def _render_progress_table(table: b.ProgressTable) -> Iterator[b.Span]:
    describe_result = cache(describe_set_result)  # most results are equal to others
    for row in table.rows:
        results = [
            format_labeled_value(column.title, f"{describe_result(attendance, score)}.")
            for column, (attendance, score) in zip(table.columns, row.results, strict=True)
            if attendance is not b.Attendance.NOT_ASSIGNED
        ]
        total = format_labeled_value(row.name, f"{describe_total(row.score, row.trend, row.absence_count)}.")
        yield row.note.style, join_sentences(total, row.note.text, *results)
    results = [
        format_labeled_value(column.title, f"{format_percentage(column.score)}.")
        for column in table.columns
        if column.score.finished_count
    ]
    yield (
        "strong",
        join_sentences(format_labeled_value(gettext("Everyone"), f"{describe_total(table.score)}."), *results),
    )


@lru_cache(maxsize=64)
def _format_commands(locale: str, *commands: b.Command) -> str:
    entries = ", ".join(
        f"{command.name} {command.label or translate_command_name(command)}".strip() for command in commands
    )
    return gettext("Commands: {commands}", commands=entries)
