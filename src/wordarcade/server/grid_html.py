"""Renders a room's results and progress as HTML tables."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from wordarcade.i18n import gettext
from wordarcade.server.markup import format_class_attribute, render_html
from wordarcade.server.room_html import render_name_button
from wordarcade.ui import blocks as b
from wordarcade.ui.grids import MAX_SET_HEADING_LENGTH, Cell, Grid, GridRow, build_grid

MAX_ROWS_PER_TABLE = 18  # that fit a laptop's screen. More are split into two tables, which may be side by side
MAX_SPLIT_SET_COUNT = 7  # two tables with more sets are too wide for that
MAX_WORD_HEADING_LENGTH = 12


def render_grid(block: b.ResultsMatrix | b.ProgressTable, *, is_interactive: bool = True) -> str:
    grid = build_grid(block)
    legend = "".join(
        render_html(t"<span><i class={cell.style}>{cell.text}</i> {cell.description}</span>") for cell in grid.legend
    )
    max_length = MAX_SET_HEADING_LENGTH if grid.is_chronological else MAX_WORD_HEADING_LENGTH
    is_numbered = any(len(column.label) > max_length for column in grid.columns)
    is_large = len(grid.rows) > MAX_ROWS_PER_TABLE
    is_split = is_interactive and is_large and (not grid.is_chronological or len(grid.columns) <= MAX_SPLIT_SET_COUNT)
    header = _render_header(grid, is_numbered=is_numbered)
    tables = "".join(
        f"<table>{header}<tbody>{''.join([_render_row(row, is_interactive) for row in rows])}</table>"
        for rows in (_split_rows(grid.rows) if is_split else [grid.rows])
    )
    key = _render_key(grid) if is_numbered else ""
    is_dense = is_large or (grid.is_chronological and len(grid.columns) > MAX_SPLIT_SET_COUNT)
    classes = format_class_attribute(
        "list",
        "results-matrix",
        dense=is_dense,
        by_set=grid.is_chronological,
        vertical=not (grid.is_chronological or is_numbered),
    )
    return render_html(
        t"<p class=legend aria-hidden=true>{legend:raw}</p>"
        t'<div{classes:raw} tabindex=0 role=group aria-label="{grid.title}"><div>{tables:raw}</div>{key:raw}</div>'
    )


def _split_rows(rows: Sequence[GridRow]) -> list[Sequence[GridRow]]:
    """Split `rows` into two tables of about equal height. The rows with notes are the first."""
    note_count = sum(bool(row.note.text) for row in rows)
    index = ceil(max(len(rows) - note_count, (len(rows) + note_count) / 2) / 2)
    return [rows[:index], rows[index:]]


def _render_key(grid: Grid) -> str:
    """Screen readers get the labels from the header."""
    items = "".join(render_html(t"<span>{column.number} <bdi>{column.label}</bdi></span> ") for column in grid.columns)
    return render_html(t"<p class=column-key aria-hidden=true>{items:raw}</p>")


def _render_header(grid: Grid, *, is_numbered: bool) -> str:
    cells = [render_html(t"<th scope=col class=label>{label}") for label in (gettext("Name"), *grid.total_labels)]
    for number, label, detail in grid.columns:
        if is_numbered:
            cell = t'<th scope=col title="{label}"><span role=img aria-label="{label}">{number}</span>'
        else:
            cell = t"<th scope=col><bdi>{label}</bdi>"
        cells.append(render_html(cell + t" <small>{detail}</small>" if detail else cell))
    return "<thead><tr>" + "".join(cells)


def _render_row(row: GridRow, is_interactive: bool) -> str:
    name = render_name_button(row.name) if row.is_player and is_interactive else render_html(t"<bdi>{row.name}</bdi>")
    start_tag = "<tr>" if row.is_player else "<tr class=totals>"
    html = f"{start_tag}<th scope=row>{name}{''.join(map(_render_cell, (*row.totals, *row.cells)))}"
    if row.note.text:
        column_count = 1 + len(row.totals) + len(row.cells)
        html += render_html(t"<tr class=note><td colspan={column_count}><p class={row.note.style}>{row.note.text}</p>")
    return html


@lru_cache(maxsize=1024)
def _render_cell(cell: Cell) -> str:
    if cell.description:
        return render_html(t'<td class={cell.style}><span role=img aria-label="{cell.description}">{cell.text}</span>')
    return render_html(t"<td class={cell.style}>{cell.text}")
