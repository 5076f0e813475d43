"""Renders a `Printout` as a document of its own, which has none of the game's controls."""

from collections.abc import Iterator

from wordarcade.i18n import get_locale, gettext
from wordarcade.server.grid_html import render_grid
from wordarcade.server.html import render_blocks
from wordarcade.server.markup import render_html
from wordarcade.server.room_html import render_qr_code
from wordarcade.ui import blocks as b
from wordarcade.ui.printouts import Printout, SlipSheet


def generate_print_document(printout: Printout) -> Iterator[str]:
    """Yield the document in chunks, one for each sheet."""
    button_label, advice = gettext("Print"), gettext("Then close this tab. It is not for the projector.")
    yield render_html(t"""<!doctype html>
<html lang="{get_locale()}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{printout.title}</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/print.css">
<script type="module" src="/print.js"></script>
<nav><button type="button">{button_label}</button> {advice} <b>{printout.warning}</b></nav>
<main>
""")
    for sheet in printout.sheets:
        yield _render_slips(sheet) if isinstance(sheet, SlipSheet) else _render_page(sheet) if sheet else ""
    yield "</main>\n</html>\n"


def _render_page(page: b.Page) -> str:
    body = "\n".join(
        render_grid(block, is_interactive=False) if isinstance(block, b.ProgressTable) else render_blocks([block])
        for block in page.blocks
    )
    return render_html(
        t"<section><header><h1 dir=auto>{page.title}</h1><p dir=auto>{page.status}</p></header>\n{body:raw}</section>\n"
    )


def _render_slips(sheet: SlipSheet) -> str:
    qr_code, pin_label = render_qr_code(sheet.link), gettext("PIN")
    link = render_html(t"{sheet.link}").replace("/r/", "<wbr>/r/")
    advice = gettext("Scan the code or open the address. Keep your PIN secret.")
    long_pin_label = gettext("Long PIN")
    slips = "".join(
        render_html(
            t"<div class=slip>{qr_code:raw}<div><p dir=auto>{sheet.room_title}</p><h1 dir=auto>{name}</h1>"
            t"<p>{pin_label} <b>{pin}</b></p><p class=address>{link:raw}</p><small>{advice}</small>"
            t"<small>{long_pin_label} <span class=long-pin>{long_pin}</span></small></div></div>\n"
        )
        for name, pin, long_pin in sheet.slips
    )
    return render_html(t"<section class=slips>{slips:raw}</section>\n")
