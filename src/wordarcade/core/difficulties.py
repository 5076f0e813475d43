"""The difficulty keys, which are stored and given to `--difficulty`, and their display names."""

from wordarcade.i18n import gettext, gettext_noop

FIXED_SECRET_DIFFICULTIES = ("easy", "normal", "hard")  # on the others, the secret changes during a round
DIFFICULTIES = (*FIXED_SECRET_DIFFICULTIES, "evil")

DIFFICULTY_NAMES = {
    "easy": gettext_noop("Easy"),
    "normal": gettext_noop("Normal"),
    "hard": gettext_noop("Hard"),
    "evil": gettext_noop("Evil"),
}


def get_difficulty_name(difficulty: str) -> str:
    """Return the translated name of one of `DIFFICULTIES`."""
    return gettext(DIFFICULTY_NAMES[difficulty])
