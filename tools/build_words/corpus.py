"""The dictionary of a language other than English: the forms that its sources know, ranked by wordfreq.

A word may be suggested if it is frequent and verified: Hunspell has it or, for a language without a Hunspell
dictionary, simplemma has a paradigm for it. The other forms are only accepted as guesses.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import filterfalse
from math import log10
from pathlib import Path
from typing import NamedTuple

import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from tools.build_words import hunspell
from tools.build_words.dictionary_files import ADDITIONS_SCOWL_SIZE, Dictionary
from wordarcade.core.alphabets import ALPHABETS, expand_ligatures
from wordarcade.core.challenge import DUEL_WORD_LENGTHS
from wordarcade.words import builtin_data
from wordarcade.words.languages import Language
from wordarcade.words.lexicon import FamiliarityTier
from wordarcade.words.word_list import BUILTIN_LISTS

NOTICE_DIRECTORY = Path(__file__).parent / "notices"
# A Zipf frequency is the base-10 logarithm of a word's occurrences in a billion words.
MIN_ZIPF_BY_SCOWL_SIZE = {10: 4.4, 20: 3.7, 35: 2.7, 40: 2.5, 50: 2.3, 60: 2.0, 70: 1.7}
MAX_INFLECTED_SCOWL_SIZE = 60  # rarer forms would cost a server megabytes
MAX_DERIVATION_SCOWL_SIZE = 50  # of a word to which derivations.txt applies
MIN_LONG_WORD_ZIPF = 1.3  # for a word that is too long for Word Challenge, and so serves only the spell check
MAX_ENGLISH_ZIPF_EXCESS = 1.2  # a word that is so much more frequent in English owes its frequency to English text
MAX_UNVERIFIED_ENGLISH_ZIPF_EXCESS = 0.3
MAX_DERIVED_ENGLISH_ZIPF_EXCESS = -0.7  # a name is about as frequent in English


class Form(NamedTuple):
    lemmas: frozenset[str]
    is_base: bool
    is_verified: bool


@cache
def load_zipf_frequencies(language: str) -> dict[str, float]:
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict(language).items():
        frequencies[expand_ligatures(word)] += frequency
    return {word: log10(frequency) + 9 for word, frequency in frequencies.items()}


def get_zipf(spelling: str, language: str) -> float:
    """Return 0 for an unknown word. wordfreq ignores case, and does not distinguish `ß` from `ss`."""
    return load_zipf_frequencies(language).get(expand_ligatures(spelling.lower()), 0)


def get_english_excess(spelling: str, language: str) -> float:
    return get_zipf(spelling, "en") - get_zipf(spelling, language)


def load_forms(language: Language) -> dict[str, Form]:
    """Map each spelling of the sources to its analysis, without names, abbreviations and rare long forms."""
    alphabet = ALPHABETS[language.code]
    letters = alphabet.letters + alphabet.variants
    first_letters = letters + alphabet.to_uppercase(letters) if language.capitalizes_nouns else letters
    spelling_pattern = re.compile(f"[{first_letters}][{letters}]+")

    def is_needed(spelling: str) -> bool:
        is_guessable = len(spelling) <= max(DUEL_WORD_LENGTHS) or get_zipf(spelling, language.code) > 0
        return is_guessable and bool(spelling_pattern.fullmatch(spelling))

    source = DefaultDictionaryFactory().get_dictionary(language.code)
    lemmas = {form: source[form] for form in source if is_needed(form)}
    # A name has no form but a genitive or plural in `s`. That also holds for some nouns, which need additions.txt.
    inflecting_lemmas = {
        lemma for form, lemma in lemmas.items() if form.lower().rstrip("s") != lemma.lower().rstrip("s")
    }
    forms = {}
    for spelling, lemma in lemmas.items():
        is_foreign = get_english_excess(spelling, language.code) > MAX_UNVERIFIED_ENGLISH_ZIPF_EXCESS
        has_paradigm = lemma in inflecting_lemmas and spelling.islower() == lemma.islower()
        if language.hunspell_dictionary and not get_zipf(spelling, language.code):
            continue  # simplemma then only filters the words of wordfreq
        if (has_paradigm or not is_foreign) and (language.capitalizes_nouns or lemma.islower()):
            is_verified = not language.hunspell_dictionary and (has_paradigm or (spelling + lemma).islower())
            forms[spelling] = Form(frozenset({lemma}), spelling == lemma, is_verified)
    for spelling, stem, has_flags in hunspell.iter_forms(name) if (name := language.hunspell_dictionary) else ():
        if is_needed(spelling):
            form = forms.get(spelling, Form(frozenset(), is_base=spelling == stem, is_verified=True))
            forms[spelling] = Form(form.lemmas | {stem}, form.is_base or (spelling == stem and has_flags), True)
    return forms


def get_scowl_size(zipf: float) -> int | None:
    """Return the SCOWL size of English words of that frequency, or None if it is too low for a suggestion."""
    return next((size for size, min_zipf in MIN_ZIPF_BY_SCOWL_SIZE.items() if zipf >= min_zipf), None)


def load_pattern(file_name: str, language: str) -> re.Pattern[str]:
    """Return the union of the regular expressions of a file, which matches nothing if there are none."""
    return re.compile("|".join(sorted(builtin_data.load_word_set(file_name, language))) or "(?!)")


def derive_words(spellings: Collection[str], language: str) -> set[str]:
    """Return the normalized forms that the rules of derivations.txt make of `spellings`, and that wordfreq has."""
    path, fold_text = builtin_data.DATA_DIRECTORY / language / "derivations.txt", ALPHABETS[language].fold_long_text
    if not path.exists():
        return set()
    attested_spellings = load_zipf_frequencies(language).keys() - builtin_data.load_word_set("not-words.txt", language)
    native_spellings = (
        spelling
        for spelling in attested_spellings
        if spelling.isalpha() and get_english_excess(spelling, language) <= MAX_DERIVED_ENGLISH_ZIPF_EXCESS
    )
    attested_words, derived_words = set(fold_text(" ".join(native_spellings)).split()), set[str]()
    for pattern, *templates in map(str.split, builtin_data.read_data_lines(path)):
        derived_text = " ".join(
            template.replace("*", match[1])
            for match in filter(None, map(re.compile(pattern).fullmatch, spellings))
            for template in templates
        )
        derived_words.update(
            word for word in fold_text(derived_text).split() if expand_ligatures(word) in attested_words
        )
    return derived_words


def find_unsuitable_words(forms: dict[str, Form], language: str) -> set[str]:
    """Return the normalized forms that are listed, have a listed lemma, match a pattern, or are English profanity."""
    fold, listed_spellings = ALPHABETS[language].fold, builtin_data.load_unsuitable_words(language)
    listed_words = {expand_ligatures(fold(spelling)) for spelling in listed_spellings}
    pattern = load_pattern("unsuitable-patterns.txt", language)
    english_words = builtin_data.load_unsuitable_words("en")
    return {
        fold(spelling)
        for spelling, form in forms.items()
        if expand_ligatures(fold(spelling)) in listed_words
        or any(lemma.lower() in listed_spellings for lemma in form.lemmas)
        or pattern.search(spelling.lower())
        or (spelling.lower() in english_words and get_english_excess(spelling, language) > 0)
    }


def build_dictionary(language: Language) -> Dictionary:
    code, words = language.code, BUILTIN_LISTS[language.code]
    fold = words.alphabet.fold
    secrets = {entry.text for entry in words.entries if not words.is_name(entry)}
    additions = secrets | builtin_data.load_word_set("additions.txt", code)
    excluded_spellings = builtin_data.load_word_set("not-words.txt", code) - {word.lower() for word in additions}
    unsuggested_spellings = builtin_data.load_word_set("guess-only.txt", code) - additions
    forms = {
        spelling: form for spelling, form in load_forms(language).items() if spelling.lower() not in excluded_spellings
    }
    for spelling in additions | unsuggested_spellings:
        forms.setdefault(spelling, Form(frozenset({spelling}), is_base=spelling in secrets, is_verified=False))
    unsuitable_words = find_unsuitable_words(forms, code) - set(map(fold, additions))
    unsuggested_pattern = load_pattern("guess-only-patterns.txt", code)

    def get_tier(spelling: str) -> FamiliarityTier | None:
        form, size = forms[spelling], get_scowl_size(get_zipf(spelling, code))
        if spelling in additions:
            size = min(size or ADDITIONS_SCOWL_SIZE, ADDITIONS_SCOWL_SIZE)
        elif (
            not (form.is_verified or form.lemmas & additions)
            or unsuggested_pattern.search(spelling.lower())
            or get_english_excess(spelling, code) > MAX_ENGLISH_ZIPF_EXCESS
            or any(
                word in unsuggested_spellings or word.lower() in excluded_spellings for word in (spelling, *form.lemmas)
            )
        ):
            return None
        is_inflected = not (form.is_base or spelling in secrets)
        if not size or (is_inflected and size > MAX_INFLECTED_SCOWL_SIZE):
            return None
        return FamiliarityTier(size, is_inflected)

    def is_adjective(lemma: str) -> bool:
        """Return whether a capitalized `lemma` is a German adjective used as a noun: `Große` has the form `großem`."""
        return lemma.istitle() and lemma.endswith("e") and f"{lemma.lower()}m" in forms

    def rank_spelling(spelling: str) -> tuple[bool, bool, float, float, bool, str]:
        """Order the spellings of one word: `côté` is more frequent than `côte`, and `Haus` than `hausen`."""
        lemmas = forms[spelling].lemmas if spelling in additions else filterfalse(is_adjective, forms[spelling].lemmas)
        lemma_zipf = max((get_zipf(lemma, code) for lemma in lemmas), default=0)
        is_secret, is_addition = spelling in secrets, spelling in additions
        return is_secret, is_addition, get_zipf(spelling, code), lemma_zipf, spelling.islower(), spelling

    tiers = {spelling: tier for spelling in forms if (tier := get_tier(spelling))}
    spellings = {fold(spelling): spelling for spelling in sorted(tiers, key=rank_spelling)}  # the last one wins
    accepted_spellings = additions | unsuggested_spellings
    accepted_spellings |= {
        spelling
        for spelling in forms
        if len(spelling) <= max(DUEL_WORD_LENGTHS) or get_zipf(spelling, code) >= MIN_LONG_WORD_ZIPF
    }
    familiar_spellings = {spelling for spelling, tier in tiers.items() if tier.scowl_size <= MAX_DERIVATION_SCOWL_SIZE}
    accepted_words = set(map(fold, accepted_spellings)) | derive_words(familiar_spellings | unsuggested_spellings, code)
    accepted_words |= set(map(expand_ligatures, accepted_words))
    sources = ["wordfreq", "simplemma", *filter(None, [language.hunspell_dictionary])]
    return Dictionary(
        {spelling: tiers[spelling] for word, spelling in spellings.items() if word not in unsuitable_words},
        unsuitable_words,
        accepted_words - spellings.keys() - unsuitable_words,
        "the sources in NOTICE",
        {"NOTICE": "\n".join((NOTICE_DIRECTORY / f"{source}.txt").read_text("utf-8") for source in sources)},
    )
