"""The usual keyboard layout of each language, for on-screen keys."""

from functools import lru_cache
from itertools import batched
from math import ceil

from wordarcade.core.alphabets import ALPHABETS

MAX_EXTRA_ROW_LENGTH = 10

# Rows from the top, each from left to right even in Hebrew and Arabic. Other languages use `_QWERTY`.
_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_LAYOUTS = {
    "de": "qwertzuiopü asdfghjklöä yxcvbnmß",
    "fr": "azertyuiop qsdfghjklm wxcvbn",
    "es": "qwertyuiop asdfghjklñ zxcvbnm",
    "sv": "qwertyuiopå asdfghjklöä zxcvbnm",
    "fi": "qwertyuiopå asdfghjklöä zxcvbnm",
    "da": "qwertyuiopå asdfghjklæø zxcvbnm",
    "no": "qwertyuiopå asdfghjkløæ zxcvbnm",
    "tr": "qwertyuıopğü asdfghjklşi zxcvbnmöç",
    "cs": "ěščřžýáíé qwertzuiopú asdfghjklů yxcvbnm",
    "el": "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "ru": "йцукенгшщзхъ фывапролджэ ячсмитьбю",
    "uk": "йцукенгшщзхї фівапролджє ячсмитьбюґ",
    "he": "קראטוןםפ שדגכעיחלךף זסבהנמצתץ",
    "ar": "ضصثقفغعهخحجد شسيبلاتنمكط ذئءؤرىةوزظ",
}


@lru_cache(maxsize=64)
def arrange_keys(characters: str, language: str, *, uppercase: bool = False) -> tuple[str, ...]:
    """Return each of `characters` once, in the rows of the keyboard of `language`, a key of `ALPHABETS`.

    Those that the keyboard lacks follow in rows of their own. An unknown language gets the layout that has the most.
    """
    keys = dict.fromkeys(characters)
    if language:
        layout = _LAYOUTS.get(language, _QWERTY)
    else:
        layout = max((_QWERTY, *_LAYOUTS.values()), key=lambda layout: len(keys.keys() & layout))
    rows = ["".join(key for key in row if key in keys) for row in layout.split()]
    if extra_keys := [key for key in keys if not any(key in row for row in rows)]:
        row_count = ceil(len(extra_keys) / MAX_EXTRA_ROW_LENGTH)
        rows += map("".join, batched(extra_keys, ceil(len(extra_keys) / row_count), strict=False))
    return tuple(ALPHABETS[language].to_uppercase(row) if uppercase else row for row in rows if row)
