"""Validation and comparison of player names. A name is a label, not an account."""

import re
from typing import NamedTuple
from unicodedata import category, combining, normalize

from wordarcade.core.errors import ValidationError
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext, gettext_noop

MIN_NAME_LENGTH = 3
MAX_NAME_LENGTH = 10
NAME_RULE = gettext_noop("A name is 3 to 10 characters.")


class NameRule(NamedTuple):
    min_length: int
    max_length: int
    description: str  # untranslated
    instruction: str  # untranslated, for a name prompt


BOARD_NAME_RULE = NameRule(MIN_NAME_LENGTH, MAX_NAME_LENGTH, NAME_RULE, gettext_noop("3 to 10 characters."))
ROOM_NAME_RULE = NameRule(2, 20, gettext_noop("A name is 2 to 20 characters."), gettext_noop("2 to 20 characters."))

# Joiners, variation selectors, and letters and symbols without a glyph.
_INVISIBLE_CHARACTER = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_PERSIAN_NON_JOINER = re.compile("[ئبت-خس-غف-هىيپچکگی]\u200c[ء-ی]")  # between letters that would otherwise join
_VIRAMA_COMBINING_CLASS = 9  # after a virama, Indic scripts select one of two shapes with a joiner


class Player(NamedTuple):
    """A name on a device. The same name in another browser is a different player."""

    device: str
    name: str

    @property
    def key(self) -> str:
        return get_name_key(self.name)


def get_name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case or Unicode normalization."""
    return normalize("NFKC", name).casefold()


def get_visual_name_key(name: str) -> str:
    """Return a key that also ignores invisible characters and repeated spaces."""
    return " ".join(_INVISIBLE_CHARACTER.sub("", get_name_key(name)).split())


def parse_player_name(answer: str, rule: NameRule = BOARD_NAME_RULE) -> str:
    """Return `answer` without surrounding whitespace. Raise ValidationError if it is not a valid name."""
    name = answer.strip()
    length = len(normalize("NFC", name))
    min_length = MIN_NAME_LENGTH if name.isdecimal() else rule.min_length  # a shorter number selects a menu entry
    if length > rule.max_length:
        advice = gettext("Try a short form, or a nickname.")
    elif _has_hidden_character(name):
        advice = gettext("That has a hidden character in it: try typing it instead of pasting.")
    elif length < min_length or not any(category(char)[0] in "LNPS" for char in name):
        advice = gettext("Try adding an initial or a number.")
    elif name.startswith("/"):
        advice = gettext("Only commands begin with a slash.")
    else:
        return name
    raise ValidationError(f"{gettext(rule.description)} {advice}")


def _has_hidden_character(name: str) -> bool:
    if strip_control_characters(name) != name:
        return True
    return not all(_is_significant_invisible(name, match.start()) for match in _INVISIBLE_CHARACTER.finditer(name))


def _is_significant_invisible(name: str, index: int) -> bool:
    """Return whether the invisible `name[index]` changes the rendering. Any other would allow look-alike names."""
    if index == 0:
        return False
    previous, char, following = name[index - 1], name[index], name[index + 1 : index + 2]
    if char == "\ufe0f":  # selects a symbol's emoji presentation
        return category(previous) == "So"
    if char in "\u200c\u200d" and combining(previous) == _VIRAMA_COMBINING_CLASS:
        return True
    if char == "\u200d":  # joins two emoji
        follows_emoji = category(previous) in ("So", "Sk") or previous == "\ufe0f"
        return follows_emoji and bool(following) and category(following) == "So"
    return bool(_PERSIAN_NON_JOINER.match(name, index - 1))
