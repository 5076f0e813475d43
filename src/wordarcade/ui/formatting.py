"""Text formatting that several screens share."""

from wordarcade.i18n import gettext, pgettext


def format_over_par(over_par: int) -> str:
    return f"{over_par:+}" if over_par else pgettext("score equal to par", "par")


def format_label(label: str) -> str:
    """Return `label` with the colon that precedes a value, which French separates by a space."""
    return label + pgettext("between a label and its value", ":")


def format_labeled_value(label: str, value: object) -> str:
    return f"{format_label(label)} {value}"


def format_decimal(number: float, sign: str = "") -> str:
    """Return `number` with one decimal place and the locale's separator. `sign` is that of a format spec."""
    return f"{number:{sign}.1f}".replace(".", pgettext("decimal separator", "."))


def join_with_commas(*parts: str) -> str:
    """Join the non-empty `parts` as a list."""
    return ", ".join(filter(None, parts))


def join_sentences(*parts: str) -> str:
    """Join the non-empty `parts`, each of which must be a whole sentence."""
    return " ".join(filter(None, parts))


def end_sentence(text: str) -> str:
    """Return `text` with a full stop, unless it already ends in punctuation, as `¿Qué tal?` does."""
    return text if text.endswith(tuple(".!?…;؟。।")) else f"{text}."


def describe_saved_game(*, is_ephemeral: bool) -> str:
    """Return how long a game is kept. `is_ephemeral` means that a restart erases the database."""
    if is_ephemeral:
        return gettext("Your game lasts only until the arcade next restarts.")
    return gettext("Your game is saved.")
