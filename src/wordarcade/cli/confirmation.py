"""The question before a command deletes data."""

import sys

from wordarcade.core.errors import CommandError
from wordarcade.i18n import gettext, pgettext


def require_confirmation(question: str) -> None:
    """Raise `CommandError` unless the answer is yes, in the current locale or in English."""
    yes_key, no_key = pgettext("key for Yes", "Y"), pgettext("key for No", "N")
    print(question, f"{yes_key}/{no_key} > ", end="", flush=True)
    if sys.stdin.readline(100).strip().casefold() not in ("y", "yes", yes_key.casefold(), gettext("Yes").casefold()):
        raise CommandError(gettext("Nothing was changed. To go ahead without being asked, add --yes."))
