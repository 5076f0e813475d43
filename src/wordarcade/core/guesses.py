"""Parsing and validation of the letters of a guess, shared by all games."""

from wordarcade.core.alphabets import Alphabet, expand_ligatures
from wordarcade.core.errors import ValidationError
from wordarcade.core.text import find_scripts, normalize_punctuation, normalize_text
from wordarcade.i18n import gettext, gettext_noop, pgettext

# The results of `find_scripts` that have translations. Any other is shown in English.
_SCRIPT_NAMES = frozenset(
    {
        gettext_noop("Arabic"),
        gettext_noop("Cyrillic"),
        gettext_noop("Devanagari"),
        gettext_noop("East Asian"),
        gettext_noop("Greek"),
        gettext_noop("Hebrew"),
        gettext_noop("Latin"),
        gettext_noop("Thai"),
    }
)


def parse_letters(answer: str, alphabet: Alphabet, ignored_characters: str = "") -> str:
    """Return the folded letters of `answer`, skipping spaces and the non-letters among `ignored_characters`.

    Raise ValidationError if it has no letter, or any other character.
    """
    if not answer.strip():
        raise ValidationError(gettext("Type something first, then press Enter."))
    folded = normalize_punctuation(alphabet.fold(normalize_text(answer)))
    ignored = f" {normalize_punctuation(ignored_characters)}"
    letters = "".join(char for char in folded if char.isalpha() or char not in ignored)
    if not letters.isalpha():
        raise ValidationError(gettext("Only letters, please."))
    return letters


def check_script(answer: str, scripts: frozenset[str], alphabet: Alphabet) -> None:
    """Raise ValidationError if `answer` has a letter outside `scripts`.

    The message omits `answer`, which may be a secret.
    """
    if not (unexpected_scripts := find_scripts(normalize_text(answer)) - scripts):
        return
    problem = gettext("Your keyboard is typing {script} letters.", script=_get_script_name(min(unexpected_scripts)))
    if alphabet.letters:
        explanation = gettext("This game uses the {language} alphabet.", language=alphabet.display_name)
    else:
        names = pgettext("separator of alternatives", " or ").join(map(_get_script_name, sorted(scripts)))
        explanation = gettext("This game uses {scripts} letters.", scripts=names)
    raise ValidationError(f"{problem} {explanation}")


def _get_script_name(script: str) -> str:
    return gettext(script) if script in _SCRIPT_NAMES else script


def check_keyboard_letters(letters: str, keyboard_letters: str, alphabet: Alphabet) -> None:
    """Raise ValidationError if one of `letters` is not in `keyboard_letters`, unless that is empty.

    Within a word, a ligature is accepted if its expansion is on the keyboard.
    """
    if not keyboard_letters:
        return
    for letter in letters:
        if letter in keyboard_letters or (len(letters) > 1 and set(expand_ligatures(letter)) <= set(keyboard_letters)):
            continue
        sentences = [gettext("No word in this game has the letter {letter}.", letter=alphabet.to_uppercase(letter))]
        if alphabet.letters:
            sentences.append(gettext("It uses the {language} alphabet.", language=alphabet.display_name))
        raise ValidationError(" ".join(sentences))
