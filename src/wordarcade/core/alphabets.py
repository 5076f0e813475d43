"""Alphabets: which accented characters are distinct letters, case mapping, and keyboard order.

The letters of each language are facts from the exemplar characters of Unicode's CLDR.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from wordarcade.core.text import ENGLISH_LETTERS, convert_to_uppercase, fold_case_and_accents, normalize_punctuation
from wordarcade.i18n import gettext, gettext_noop

# The optional reading aids of Hebrew and Arabic.
_VOWEL_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]")
_LIGATURES = {"œ": "oe", "æ": "ae"}
_LETTER_EXPANSIONS = {"ß": "ss", **_LIGATURES}  # as typed on keyboards that lack them, and in uppercase
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}  # as typed on keyboards that lack them
_UMLAUT_DIGRAPH = re.compile("[ao]e|(?<![aeq])ue")  # not the `ue` of `feuer` or `quelle`
_BASE_LETTERS = {**_LIGATURES, **dict(zip("ךםןףץأإآٱؤئى", "כמנפצااااويي", strict=True))}  # by variant form


class Alphabet(NamedTuple):
    language: str  # an ISO 639-1 code, or "" for any language that is not listed
    english_name: str
    letters: str  # the distinct letters, in keyboard order
    variants: str = ""  # common characters that fold to one of `letters`
    code_page: str = "cp1252"  # the legacy Windows encoding of the language

    @property
    def display_name(self) -> str:
        """The translated name of the language, as it is written within a sentence."""
        return gettext(self.english_name)

    @property
    def label(self) -> str:
        """The translated name of the language, as it is written in a menu."""
        name = self.display_name
        return name[0].upper() + name[1:]

    @property
    def right_to_left(self) -> bool:
        return self.language in ("he", "ar")

    def to_lowercase(self, text: str) -> str:
        return text.replace("İ", "i").replace("I", "ı").lower() if self.language == "tr" else text.lower()

    def to_uppercase(self, text: str) -> str:
        return convert_to_uppercase(text.replace("i", "İ") if self.language == "tr" else text)

    def fold(self, text: str) -> str:
        """Return `text` as guesses are compared: `Añádelo` is `añadelo` in Spanish, and `cœur` is `coeur` in French."""
        text = self.to_lowercase(text)
        return text if text.isascii() else "".join([_fold_character(char, self.language) for char in text])

    def fold_long_text(self, text: str) -> str:
        """Return `fold(text)`, folding each distinct character once, which is faster for thousands of words."""
        text = self.to_lowercase(text)
        for char in () if text.isascii() else set(text):
            if (folded := self.fold(char)) != char:
                text = text.replace(char, folded)
        return text

    def normalize_spelling(self, text: str) -> str:
        """Remove purely typographic differences from `text`, keeping its case and accents."""
        text = _VOWEL_POINTS.sub("", normalize_punctuation(text))
        for ligature, expansion in _LIGATURES.items():
            if ligature not in self.letters:
                text = text.replace(ligature, expansion).replace(ligature.upper(), expansion.title())
        return text


ALPHABETS = {
    alphabet.language: alphabet
    for alphabet in (  # in order of preference, for a word list that fits several equally well
        Alphabet("en", gettext_noop("English"), ENGLISH_LETTERS),
        Alphabet("de", gettext_noop("German"), "aäbcdefghijklmnoöpqrsßtuüvwxyz"),
        Alphabet("fr", gettext_noop("French"), ENGLISH_LETTERS, "àâçéèêëîïôœùû"),
        Alphabet("es", gettext_noop("Spanish"), "abcdefghijklmnñopqrstuvwxyz", "áéíóúü"),
        Alphabet("it", gettext_noop("Italian"), ENGLISH_LETTERS, "àéèìóòù"),
        Alphabet("pt", gettext_noop("Portuguese"), ENGLISH_LETTERS, "áâãàçéêíóôõú"),
        Alphabet("nl", gettext_noop("Dutch"), ENGLISH_LETTERS, "áäéèëíïóöúü"),
        Alphabet("sv", gettext_noop("Swedish"), ENGLISH_LETTERS + "åäö", "àé"),
        Alphabet("fi", gettext_noop("Finnish"), ENGLISH_LETTERS + "åäö", "šž"),
        Alphabet("da", gettext_noop("Danish"), ENGLISH_LETTERS + "æøå", "é"),
        Alphabet("no", gettext_noop("Norwegian"), ENGLISH_LETTERS + "æøå", "àéóòô"),
        Alphabet("pl", gettext_noop("Polish"), "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż", "", "cp1250"),
        Alphabet("tr", gettext_noop("Turkish"), "abcçdefgğhıijklmnoöpqrsştuüvwxyz", "âîû", "cp1254"),
        Alphabet("cs", gettext_noop("Czech"), "abcčdefghijklmnopqrřsštuvwxyzž", "áďéěíňóťúůý", "cp1250"),
        Alphabet("el", gettext_noop("Greek"), "αβγδεζηθικλμνξοπρστυφχψω", "άέήίϊΐόςύϋΰώ", "cp1253"),
        Alphabet("ru", gettext_noop("Russian"), "абвгдежзийклмнопрстуфхцчшщъыьэюя", "ё", "cp1251"),
        Alphabet("uk", gettext_noop("Ukrainian"), "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя", "", "cp1251"),
        Alphabet("he", gettext_noop("Hebrew"), "אבגדהוזחטיכלמנסעפצקרשת", "ךםןףץ", "cp1255"),
        Alphabet("ar", gettext_noop("Arabic"), "ابتةثجحخدذرزسشصضطظعغفقكلمنهويء", "أإآؤئى", "cp1256"),
        Alphabet("", gettext_noop("another language"), ""),  # folds every accent, and accepts every letter
    )
}


@lru_cache(maxsize=4096)
def _fold_character(char: str, language: str) -> str:
    if not language:
        return fold_case_and_accents(char)
    if char in ALPHABETS[language].letters:
        return char
    return _BASE_LETTERS.get(char) or fold_case_and_accents(_VOWEL_POINTS.sub("", char))


def expand_ligatures(letters: str) -> str:
    """Replace `ß`, `œ` and `æ` with `ss`, `oe` and `ae`."""
    return letters if letters.isascii() else "".join(_LETTER_EXPANSIONS.get(letter, letter) for letter in letters)


def fit_to_length(letters: str, length: int, keyboard_letters: str) -> str:
    """Expand or contract ligatures until `letters` has `length`, or return "" if that is impossible.

    If `ß` is one of `keyboard_letters`, `strasse` fits a length of six or seven, and `baer` is `bär` at three.
    """
    if len(letters) == length:
        return letters
    word = expand_ligatures(letters)
    if "ß" in keyboard_letters and len(word) > length:
        word = _UMLAUT_DIGRAPH.sub(lambda digraph: _UMLAUTS[digraph[0]], word, len(word) - length)
    for ligature, expansion in _LETTER_EXPANSIONS.items():
        if ligature in keyboard_letters and len(word) > length:
            word = word.replace(expansion, ligature, len(word) - length)
    return word if len(word) == length else ""
