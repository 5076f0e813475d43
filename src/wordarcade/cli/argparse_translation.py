"""Translation of the text that argparse itself writes, which it otherwise looks up in the process's text domain."""

import argparse

from wordarcade.i18n import gettext, gettext_noop

# Every message of argparse that this program's parser can produce.
ARGPARSE_MESSAGES = (
    gettext_noop("usage: "),
    gettext_noop("%(heading)s:"),
    gettext_noop("options"),
    gettext_noop("positional arguments"),
    gettext_noop("show this help message and exit"),
    gettext_noop("show program's version number and exit"),
    gettext_noop("%(prog)s: error: %(message)s\n"),
    gettext_noop("argument %(argument_name)s: %(message)s"),
    gettext_noop("ambiguous option: %(option)s could match %(matches)s"),
    gettext_noop("expected one argument"),
    gettext_noop("ignored explicit argument %r"),
    gettext_noop("invalid %(type)s value: %(value)r"),
    gettext_noop("invalid choice: %(value)r (choose from %(choices)s)"),
    gettext_noop("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    gettext_noop("the following arguments are required: %s"),
    gettext_noop("unrecognized arguments: %s"),
)


def translate_argparse() -> None:
    """Make argparse use the current locale. This also saves it a search of the file system for each message."""
    argparse._ = gettext  # type: ignore[attr-defined]
