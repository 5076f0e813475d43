"""Renders the blocks of rooms as HTML."""

from functools import lru_cache
from unicodedata import east_asian_width

import segno

from wordarcade.i18n import gettext
from wordarcade.server.markup import cache_by_locale, render_html
from wordarcade.ui import blocks as b
from wordarcade.ui.labels import format_unlisted_count

MAX_WIDE_CHARACTERS = 6  # that fit a name's column at full size
MAX_SINGLE_COLUMN_PLAYERS = 12


def render_room_overview(overview: b.RoomOverview) -> str:
    invitation = _render_invitation(overview.code, overview.link)
    if not overview.word_count and not overview.players:
        return invitation
    class_name = "multi-column" if len(overview.players) > MAX_SINGLE_COLUMN_PLAYERS else "single-column"
    roster = render_html(t'<div class="roster {class_name}">{_render_roster(overview):raw}</div>')
    return render_html(t"<div class=room-overview>{invitation:raw}{roster:raw}</div>")


def render_upload_form(upload: b.Upload) -> str:
    label, placeholder = gettext("Your list"), gettext("Paste a list here:\nbecause\nisland - land in the sea")
    submit_label, file_label = gettext("Use these words"), gettext("Or choose a file")
    if upload.is_roster:
        placeholder = gettext("Paste the names here, with any groups:\nAmara, Red\nBen, Blue")
        submit_label = gettext("Use these names")
    return render_html(t"""<div class=upload data-command="{upload.command}">
<textarea rows=6 aria-label="{label}" spellcheck=false placeholder="{placeholder}"></textarea>
<button type=button class=upload-submit>{submit_label}</button>
<label><input type=file> {file_label}</label></div>""")


@cache_by_locale(256)
def render_qr_code(link: str) -> str:
    # Black on white in every theme, which is what scanners expect.
    svg = segno.make_qr(link).svg_inline(
        dark="#000", light="#fff", border=3, omitsize=True, svgclass=None, lineclass=None
    )
    label = gettext("QR code of the link")
    return render_html(t'<div class=qr role=img aria-label="{label}">{svg:raw}</div>')


def _render_invitation(code: str, link: str) -> str:
    wrappable_link = render_html(t"{link}").replace("/r/", "<wbr>/r/")
    copy_label = gettext("Copy link")
    return render_html(
        t"<div class=invitation>{render_qr_code(link):raw}<p class=code>{code}</p>\n"
        t"<pre>{wrappable_link:raw}</pre><button type=button class=copy>{copy_label}</button></div>"
    )


def _render_roster(overview: b.RoomOverview) -> str:
    if not overview.players:
        message = gettext("Waiting for players.")
        return render_html(t"<p class=quiet>{message}</p>")
    items = "".join(
        (_render_rank(rank) if overview.word_count else "<li>")
        + render_name_button(name)
        + _render_progress(done, overview.word_count, points)
        for rank, (name, done, points) in enumerate(overview.players, 1)
    )
    roster = t"<ol>{items:raw}</ol>"
    if overview.unlisted_count:
        roster += t"<p class=quiet>{format_unlisted_count(overview.unlisted_count)}</p>"
    return render_html(roster)


@lru_cache(maxsize=256)
def _render_rank(rank: int) -> str:
    return render_html(t"<li data-rank={rank}>")


@lru_cache(maxsize=1024)
def _render_progress(done: int, total: int, points: int) -> str:
    if not total:
        return ""
    return render_html(
        t"<progress value={done} max={total} aria-hidden=true></progress><span>{done}/{total}</span><b>{points}</b>"
    )


@lru_cache(maxsize=1024)
def render_name_button(name: str) -> str:
    is_wide = sum(east_asian_width(character) in "WF" for character in name) > MAX_WIDE_CHARACTERS
    attribute = " class=wide-name" if is_wide else ""
    answer = b.PLAYER_ANSWER_PREFIX + name
    return render_html(t'<button type=button value="{answer}"{attribute:raw}><bdi>{name}</bdi></button>')


def render_podium(podium: b.Podium) -> str:
    """The places are in rank order, and the style sheet moves the winner to the middle."""
    items = "".join(
        render_html(t"<li><bdi>{name}</bdi> <span>{score}</span><b aria-hidden=true>{rank}</b>")
        for rank, name, score in podium.places
    )
    return render_html(t"<ol class=podium>{items:raw}</ol>")
