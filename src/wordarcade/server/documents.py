"""The two HTML documents, in the current locale: the game's page, and the leaderboards for a projector."""

import json
from collections.abc import Iterable

from wordarcade.i18n import get_locale, gettext
from wordarcade.server.markup import localize_url, render_html, render_message
from wordarcade.ui.blocks import MAX_ANSWER_LENGTH
from wordarcade.ui.labels import describe_letter_mark

ENTRY_SCRIPT = "play.js"
BACKGROUND_COLOR = "#10151c"  # of the icons, and `--surface` in the dark theme
APPLE_ICON_SIZE, *MANIFEST_ICON_SIZES = ICON_SIZES = 180, 192, 512
PREVIEW_SIZE = 1200, 630


def build_script_messages() -> dict[str, str]:
    """Return the text of the page's scripts, by the key that they pass to `formatMessage`, which fills placeholders."""
    return {
        "stalledStatus": gettext("Waiting for the server…"),
        "stalledAlert": gettext("Waiting for the server… Answers are paused."),
        "offlineStatus": gettext("Reconnecting…"),
        "offlineAlert": gettext("Reconnecting… Answers are paused."),
        "answerUnconfirmed": gettext(
            "The connection dropped. If your last answer did not count, please give it again."
        ),
        "answerStale": gettext("The game has moved on, so your last answer was not used."),
        "typeAheadDiscarded": gettext("What you typed ahead was not used."),
        "secretDiscarded": gettext("The game has moved on, so that secret was not used."),
        "confirmCommand": gettext("Tap {command} again if you are sure."),
        "copied": gettext("Copied"),
        "listTooLarge": gettext("A list may be up to {megabytes} MB."),
        "serverUnreachable": gettext("The server could not be reached. Please try again."),
        "enableSpeech": gettext("Hear the words instead"),
        "repeatSpeech": gettext("Say it again"),
        "disableSpeech": gettext("Show the next words"),
        "typeAnswer": gettext("Type"),
        "typeWord": gettext("Whole word"),
        "quickPlaceholder": gettext("a letter, or Space for a word"),
        "markOut": describe_letter_mark("out"),
        "markIn": describe_letter_mark("in"),
        "markInPlace": describe_letter_mark("in place"),
        "newRank": gettext("Number {rank}!"),
        "scroll": gettext("scroll"),
        "earlierGuesses": gettext("earlier guesses"),
    }


def render_manifest() -> str:
    icons = [
        {"src": f"/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in MANIFEST_ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "id": "/",
        "name": gettext("Word Arcade"),
        "description": _get_description(),
        "lang": get_locale(),
        "start_url": "/",
        "display": "standalone",
        "background_color": BACKGROUND_COLOR,
        "theme_color": BACKGROUND_COLOR,
        "icons": icons,
    }
    return json.dumps(manifest, ensure_ascii=False)


def _get_description() -> str:
    return gettext("Guess words alone, with friends or as a class. No account is needed.")


def _render_link_preview(origin: str, is_room_link: bool) -> str:
    """Return the Open Graph tags. They are the same for every room, so they reveal no word, name or valid code."""
    title = gettext("Join my game in Word Arcade") if is_room_link else gettext("Word Arcade")
    image_description = gettext("A flying saucer above a row of blank tiles")
    return render_html(t"""<meta name="description" property="og:description" content="{_get_description()}">
<meta property="og:title" content="{title}">
<meta property="og:type" content="website">
<meta property="og:image" content="{origin}/preview.png">
<meta property="og:image:width" content="{PREVIEW_SIZE[0]}">
<meta property="og:image:height" content="{PREVIEW_SIZE[1]}">
<meta property="og:image:alt" content="{image_description}">
<meta name="twitter:card" content="summary_large_image">""")


def render_index_document(script_names: Iterable[str], origin: str, is_room_link: bool) -> str:
    """Render the page. `script_names` are preloaded, so that its imports cost no further round trip."""
    title, status = gettext("Word Arcade"), gettext("Connecting…")
    screen_label, send_label, commands_label = gettext("Screen"), gettext("Send"), gettext("Commands")
    no_script_html = render_message(
        gettext("The game needs JavaScript. The {link_start}highscores{link_end} do not."),
        link_start=render_html(t'<a href="{localize_url("/scores")}">'),
        link_end="</a>",
    )
    preloads = "\n".join(
        render_html(t'<link rel="modulepreload" href="/{name}">') for name in script_names if name != ENTRY_SCRIPT
    )
    messages = json.dumps(build_script_messages(), ensure_ascii=False)
    return render_html(t"""<!doctype html>
<html lang="{get_locale()}" data-messages="{messages}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>{title}</title>
{_render_link_preview(origin, is_room_link):raw}
<meta name="theme-color" content="{BACKGROUND_COLOR}">
<link rel="manifest" href="{localize_url("/manifest.webmanifest")}">
<link rel="apple-touch-icon" href="/icon-{APPLE_ICON_SIZE}.png">
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/style.css">
{preloads:raw}
<script type="module" src="/{ENTRY_SCRIPT}"></script>
<main>
  <header><h1 id="title">{title}</h1><p id="status">{status}</p></header>
  <p id="connection-alert" role="alert"></p>
  <p id="countdown" role="timer" hidden><span></span> <b></b></p>
  <div id="live-values"></div>
  <div id="screen" tabindex="0" role="region" aria-label="{screen_label}">
    <div id="page"><noscript>{no_script_html:raw}</noscript></div>
    <div id="choices"></div>
  </div>
  <div id="feedback"><div id="notice"></div><p id="tip"></p></div>
  <p id="question" aria-hidden="true"></p>
  <div id="inline-choices"></div>
  <div id="keyboard"></div>
  <footer>
    <form id="form">
      <label id="prompt" for="answer">&gt;</label>
      <input id="answer" maxlength="{MAX_ANSWER_LENGTH + 1}" autofocus autocomplete="off" autocapitalize="none"
             autocorrect="off" spellcheck="false" enterkeyhint="send" dir="auto">
      <button id="send" aria-label="{send_label}">↵</button>
    </form>
    <nav aria-label="{commands_label}"><button id="open-line" hidden></button><span id="commands"></span></nav>
  </footer>
  <div id="effects" aria-hidden="true"></div>
  <div id="live" role="status" aria-atomic="true"></div>
</main>
</html>
""")
