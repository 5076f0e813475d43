"""Detection of profane names, without rejecting those that only contain such a substring, as Cassie and Dickson do."""

import re
from functools import cache

from wordarcade.core.alphabets import expand_ligatures
from wordarcade.core.text import fold_case_and_accents, normalize_text
from wordarcade.words import builtin_data
from wordarcade.words.languages import LANGUAGES

_ENGLISH_SUBSTRING = re.compile(
    "fuck|nigg[ae]|faggot|bitch|whore|asshole|wanker|vagina|dildo|pussy|(?<!s)cunt|penis(?!ton)"
)
_LOOKALIKE_CHARACTERS = str.maketrans("013457@$!аеорсухкіο", "oieastasiaeopcyxkio")
# The other parts of profane compounds. No surname consists of these and an unsuitable word.
_COMPOUND_AFFIX = (
    "(?:big|huge|tiny|small|fat|hairy|dumb|my|your|ur|me|mrs?|xx+|(?:suck|lick|eat)(?:er)?|kiss|i?love"
    "|head|face|hole|bag|boy|girl|lord|sex)"
)


def is_profane(name: str) -> bool:
    """Return whether `name` has an unsuitable word, even if obfuscated as `sh1t`, `s.h.i.t`, `BigShit` or `eatshit`."""
    name = normalize_text(name)
    separated = fold_case_and_accents(re.sub("(?<=[a-z])(?<!Mc)(?=[A-Z])", " ", name))  # split camel case
    spellings = [separated]
    if len(re.findall("[a-z]", separated)) >= 2:  # otherwise the digits are just a number
        spellings.append(separated.translate(_LOOKALIKE_CHARACTERS))
    is_full_name = bool(re.fullmatch(r"[A-Z][a-z]{2,} [A-Z][a-z]*\.?", name))
    return any(_contains_profane_word(re.findall(r"[^\W\d_]+", spelling), is_full_name) for spelling in spellings)


def _contains_profane_word(words: list[str], is_full_name: bool) -> bool:
    """The parts of a full name, such as `Ana L`, are not matched as one word."""
    joined, given_names = "".join(words), builtin_data.load_word_set("given-names.txt")
    unsuitable_words = builtin_data.load_unsuitable_words()
    for word in words if is_full_name else [joined, *words]:
        if _ENGLISH_SUBSTRING.search(word) or (word in unsuitable_words and word not in given_names):
            return True
        if _is_listed_as_profane(word):
            return True
    if joined in given_names or not _is_profane_compound(joined):
        return False
    return joined not in builtin_data.load_dictionary(len(joined))


@cache
def _load_profane_names() -> tuple[frozenset[str], list[str]]:
    """Return the whole words and the substrings of every language's `profane-names.txt`, where those begin with `*`."""
    entries = [entry for code in LANGUAGES for entry in builtin_data.load_word_set("profane-names.txt", code)]
    return frozenset(entries), [entry[1:] for entry in entries if entry.startswith("*")]


def _is_listed_as_profane(word: str) -> bool:
    """All languages apply to every name, since their players share rooms and servers."""
    whole_words, substrings = _load_profane_names()
    word = expand_ligatures(word)
    return word in whole_words or any(substring in word for substring in substrings)


def _is_profane_compound(letters: str) -> bool:
    """Return whether `letters` is an unsuitable word with one or more of `_COMPOUND_AFFIX` around it."""
    return any(
        letters[start:end] in builtin_data.load_unsuitable_words()
        and re.fullmatch(f"{_COMPOUND_AFFIX}*/{_COMPOUND_AFFIX}*", f"{letters[:start]}/{letters[end:]}")
        for start in range(len(letters))
        for end in range(start + 3, len(letters) + 1)
        if end - start < len(letters)
    )
