"""Renders the blocks of a round as HTML fragments: the picture, the word, the board and the keyboard."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import batched, chain
from typing import NamedTuple

from wordarcade.i18n import get_locale, gettext, gettext_noop, pgettext
from wordarcade.server.markup import cache_by_locale, format_class_attribute, render_html, render_list_start
from wordarcade.ui import blocks as b
from wordarcade.ui import labels

MIN_LONG_WORD_LENGTH = 15  # such a word may wrap, after its spaces
MAX_KEYS_PER_ROW = 13
TILE_TAGS = {"letter": "<b>", "blank": "<b class=blank>", "mark": "<b class=mark>"}
KEY_LABELS = {"hit": gettext_noop("{letter}, hit"), "miss": gettext_noop("{letter}, miss")}
MARK_DIGITS: dict[b.LetterMark, str] = {
    "": "0",
    "out": "1",
    "in": "2",
    "in place": "3",
}  # indexes into board.js's MARKS


class _KeyboardFragments(NamedTuple):
    fragments: list[str]  # with no key marked
    index_by_letter: dict[str, int]


def render_picture(picture: b.Picture, size: b.PictureSize) -> list[str]:
    """Render one size. The style sheet scales it to the viewport."""
    class_name = "picture" if picture.description else "banner"
    label = picture.description or gettext("Word Arcade")
    lines = picture.get_lines(size)
    first_row, *rows = [
        "".join(render_html(t"{text}" if style == "plain" else t"<i class={style}>{text}</i>") for style, text in line)
        for line in lines
    ] or [""]
    return [
        render_html(t'<div class={class_name} role=img aria-label="{label}">'),
        ("<pre class=huge>" if lines is picture.huge else "<pre>") + first_row,  # its trailing spaces set the width
        *(re.sub(r" +(?=(</i>)?$)", "", row) for row in rows),
        "</pre></div>",
    ]


def render_word(word: b.Word) -> str:
    def render_tiles(characters: str) -> str:
        return "".join([_render_tile(character, word.classify_character(character)) for character in characters])

    if is_long := len(word.letters) >= MIN_LONG_WORD_LENGTH:
        tiles = "".join("<span>" + render_tiles(part) + "</span>" for part in re.split("(?<= )", word.letters))
    else:
        tiles = render_tiles(word.letters)
    names = _get_character_names()
    label = gettext("Word: {letters}", letters=", ".join(map(names.get, word.letters, word.letters, strict=True)))
    style = "neutral" if word.style == "strong" and "_" not in word.letters else word.style  # shown, and not found
    classes = format_class_attribute("word", style, long=is_long, right_to_left=word.right_to_left)
    return render_html(t'<div{classes:raw} role=img aria-label="{label}">{tiles:raw}</div>')


@lru_cache(maxsize=1024)
def _render_tile(character: str, kind: str) -> str:
    return render_html(t"{TILE_TAGS[kind]:raw}{character}</b>")


@cache_by_locale(16)
def _get_character_names() -> dict[str, str]:
    """Return the names of the characters in a word that a screen reader would skip."""
    return {"_": pgettext("character in a word", "blank"), " ": pgettext("character in a word", "space")}


def render_clues(clues: b.Clues) -> list[str]:
    """Render the guesses as text, and the rest as data from which board.js builds the tiles.

    One clue can mark a letter in every earlier row, and resending those rows as buttons would take kilobytes.
    """
    locale, marks = get_locale(), "".join(map(MARK_DIGITS.__getitem__, chain.from_iterable(clues.marks)))
    start_tags = _render_board_start(clues.next_row, clues.empty_row_count, clues.right_to_left)
    return [*start_tags, f'data-marks="{marks}">', *[_render_clue(locale, *row) for row in clues.rows], "</ol></div>"]


@cache_by_locale(1024)
def _render_board_start(next_row: str, empty_row_count: int, right_to_left: bool) -> tuple[str, str]:
    """Return the container's start tag, and the list's without its end."""
    classes = format_class_attribute("clues", right_to_left=right_to_left)
    list_tag = render_html(t'<ol{classes:raw} data-next="{next_row}" data-empty={empty_row_count}')
    return render_list_start("notebook", gettext("Clues")), list_tag


def _render_clue(locale: str, guess: str, matching_count: int, in_place_count: int) -> str:
    start_tags, end_tags = _render_clue_tags(locale, matching_count, in_place_count)
    return start_tags + (guess if guess.isalpha() else escape(guess)) + end_tags


@lru_cache(maxsize=256)  # without the guess, of which thousands of players have too many to cache
def _render_clue_tags(locale: str, matching_count: int, in_place_count: int) -> tuple[str, str]:
    """Return the markup before and after the guess."""
    pegs = "".join(b.format_pegs(matching_count, in_place_count))
    return render_html(t'<li data-pegs="{pegs}"><b>'), render_html(
        t"</b> <p><i>{labels.format_matching_count(matching_count)}</i> "
        t"<i>{labels.format_in_place_count(in_place_count)}</i></p>"
    )


def render_keyboard(keyboard: b.Keyboard) -> list[str]:
    return _render_unmarked_keyboard(keyboard.key_rows, True, keyboard.has_backspace).fragments


def render_letters(letters: b.Letters) -> list[str]:
    appends = letters.appends_to_answer
    fragments, index_by_letter = _render_unmarked_keyboard(letters.key_rows, appends, appends)
    fragments = fragments.copy()
    for state, marked_letters in ("miss", letters.misses), ("hit", letters.hits):
        if marked_letters:
            marked_keys = _render_marked_keys(letters.alphabet, state)
            for letter in marked_letters:
                if letter in index_by_letter:
                    fragments[index_by_letter[letter]] = marked_keys[letter]
    return fragments


@cache_by_locale(64)
def _render_unmarked_keyboard(rows: Sequence[str], appends_to_answer: bool, has_backspace: bool) -> _KeyboardFragments:
    """Return a fragment for each key. If the keys append to the answer, Enter and Erase flank the last row."""
    key_rows = [part for row in rows for part in batched(row, MAX_KEYS_PER_ROW, strict=False)]
    if not key_rows:
        return _KeyboardFragments([], {})
    is_keypad = "".join(rows).isdecimal()
    label = gettext("Digits") if is_keypad else gettext("Letters")
    enter_label, erase_label = pgettext("key", "Enter"), gettext("Erase")
    classes = format_class_attribute("letters", append_input=appends_to_answer, keypad=is_keypad)
    fragments, index_by_letter = [render_html(t'<div{classes:raw} role=toolbar aria-label="{label}">')], {}
    for row_number, row in enumerate(key_rows, 1):
        is_last_row = row_number == len(key_rows)
        fragments.append("<div>")
        if is_last_row and appends_to_answer:
            fragments.append(render_html(t"<button class=enter>{enter_label}</button>"))
        for letter in row:
            index_by_letter[letter] = len(fragments)
            fragments.append(_render_key(letter))
        if is_last_row and has_backspace:
            fragments.append(render_html(t'<button class=backspace aria-label="{erase_label}">⌫</button>'))
        fragments.append("</div>")
    return _KeyboardFragments([*fragments, "</div>"], index_by_letter)


@cache_by_locale(64)
def _render_marked_keys(alphabet: str, state: str) -> dict[str, str]:
    return {
        letter: render_html(
            t'<button value="{letter}" class={state} aria-label="{gettext(KEY_LABELS[state], letter=letter)}">'
            t"{letter}</button>"
        )
        for letter in alphabet
    }


def _render_key(character: str) -> str:
    if character == " ":
        label = pgettext("key", "Space")
        return render_html(t'<button value=" " aria-label="{label}">␣</button>')
    return render_html(t'<button value="{character}">{character}</button>')
