"""Validation of the text encoding that a user names for a word list."""

import codecs

from wordarcade.core.errors import ValidationError
from wordarcade.core.text import strip_control_characters
from wordarcade.i18n import gettext

_PYTHON_ONLY_CODECS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


class EncodingError(ValidationError):
    """The list was rejected in one encoding, and may be readable in another.

    `screen_text` is the message for a screen, where `text` may name the command-line option.
    """

    def __init__(self, text: str, screen_text: str = "") -> None:
        super().__init__(text)
        self.screen_text = screen_text or text


def parse_encoding(name: str) -> str:
    """Return the canonical name of a text encoding, or raise `ValidationError`."""
    try:
        "a".encode(name)  # rejects binary codecs such as `zlib`
        if (encoding := codecs.lookup(name).name) not in _PYTHON_ONLY_CODECS:
            return encoding
    except LookupError, ValueError:
        pass
    name = strip_control_characters(name[:40])
    raise ValidationError(gettext("'{name}' is not a text encoding, such as utf-8, cp1254 or shift_jis.", name=name))
