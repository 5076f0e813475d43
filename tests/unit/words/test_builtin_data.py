"""The built-in English words."""

import re
from collections import Counter

from tools.build_words.grades import format_grades
from wordarcade.games import GAMES
from wordarcade.words import builtin_data
from wordarcade.words.word_list import BUILTIN_WORDS

COMMON_WORDS = """
aisle aluminium analysis apples apps arise avatar ax axe bagel baked berries bigger blogged bought button cacti
canceled catalog catalogue color colour cosy dogs download dreamed dreamt email emoji entree flew fuzzy geese google
gray happiest hashtag hoped horses houses jalapeno jazz jewellery jumped jumper karaoke knives learned leaves liter
livestream login loved lynx making meter metre mice mold mum nachos neighbour offline okay oops organise oxen pasta
pesto podcast pyjamas quiz raccoon raise realize recycled running salsa screenshot selfie shell slate smartphone spice
streamed sushi teeth tire tomatoes traveled travelled tried upload vlog weekend wifi written yeah yoghurt yummy app
maths sudoku grape class cocktail
"""
UNSUITABLE_WORDS = """
bulimia immolate suicidal suicides decapitate disembowel homicide lynch massacre murderer pogrom strangle groped
molester paedophiles pervert perverts adulterer adultery brothel dildoes erotica fetish harlot sexier striptease
strumpet trollop whorish anuses clitoral genital pudenda vaginal bong cocaine mescaline spliff blackamoor gringos
gypsy mammy miscegenation quadroon wetbacks yid cretin fatso harelip hunchback mongoloid slattern sluttish slutty
bollocking turds wankers
"""


def split_words(text):
    return re.findall("[a-z]+", text.lower())


def test_enough_secrets():
    assert len(BUILTIN_WORDS.entries) >= 2500
    assert len(BUILTIN_WORDS.categories) >= 20
    assert all(
        len(BUILTIN_WORDS.get_pool(GAMES["challenge"].get_word_filter("normal", length))) >= 200
        for length in range(4, 8)
    )


def test_no_duplicate_or_plural_secrets():
    counts = Counter(secret.text.lower() for secret in BUILTIN_WORDS.entries)
    assert [word for word, count in counts.items() if count > 1 or f"{word}s" in counts] == []


def test_entries_are_suitable_and_fit_one_line():
    for text, hint, *_ in BUILTIN_WORDS.entries:
        assert builtin_data.load_unsuitable_words().isdisjoint(split_words(f"{text} {hint}")), text
        assert re.fullmatch(r"[A-Za-z' -]{4,14}\t[ -~]{8,63}\.", f"{text}\t{hint}"), text


def test_hints_omit_secret_and_its_stem():
    for text, hint, *_ in BUILTIN_WORDS.entries:
        for part in set(split_words(text)) - {"the", "of", "de"}:
            stem = part[: max(4, len(part) - 3)]
            assert not [word for word in split_words(hint) if word.startswith(stem) and len(part) > 2], text


def test_ufo_secrets_are_in_lexicon():
    pool = BUILTIN_WORDS.get_pool(GAMES["ufo"].get_word_filter("normal", 0))
    assert [
        secret.text for secret in pool if secret.text.lower() not in BUILTIN_WORDS.get_lexicon(len(secret.text.lower()))
    ] == []


def test_common_words_are_in_lexicon():
    assert [word for word in COMMON_WORDS.split() if word not in BUILTIN_WORDS.get_lexicon(len(word))] == []


def test_unsuitable_words_are_accepted_but_never_suggested():
    unsuitable = builtin_data.load_unsuitable_words()
    assert [word for word in UNSUITABLE_WORDS.split() if word not in BUILTIN_WORDS or word not in unsuitable] == []
    assert [word for word in unsuitable if word in BUILTIN_WORDS.get_lexicon(len(word))] == []


def test_generated_data_is_up_to_date():
    """If this fails, run `make words`."""
    assert [word for word in builtin_data.load_word_set("additions.txt") if word not in BUILTIN_WORDS] == []
    assert (builtin_data.DATA_DIRECTORY / "en" / "grades.tsv").read_text() == format_grades("en")
