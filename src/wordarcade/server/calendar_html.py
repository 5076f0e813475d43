"""Renders a month as HTML."""

from wordarcade.server.markup import render_html
from wordarcade.ui.blocks import Calendar, CalendarDay


def render_calendar(calendar: Calendar) -> str:
    header = "".join(render_html(t"<th scope=col>{label}") for label in calendar.weekday_labels)
    rows = "".join("<tr>" + "".join(map(_render_day, week)) for week in calendar.weeks)
    return render_html(
        t"<table class=calendar><caption>{calendar.title}</caption><thead><tr>{header:raw}<tbody>{rows:raw}</table>"
    )


def _render_day(day: CalendarDay) -> str:
    """The days are not tab stops, since a keyboard types the number. The style sheet draws the marks."""
    if not day.answer:
        return render_html(t"<td>{day.number or ''}")
    marks = "".join(render_html(t'<i class={style} data-symbol="{symbol}"></i>') for style, symbol in day.marks)
    attributes = render_html(t' aria-label="{day.description}"') if day.description else ""
    if day.is_today:
        attributes += " aria-current=date"
    return render_html(
        t'<td><button value="{day.answer}" tabindex=-1{attributes:raw}>'
        t"<b>{day.number}</b><span aria-hidden=true>{marks:raw}</span></button>"
    )
