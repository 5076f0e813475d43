"""The languages that have built-in words. Each has a directory in `data/`, and an entry of `ALPHABETS`."""

from collections.abc import Mapping
from typing import NamedTuple

lazy from wordarcade.words.lexicon import FamiliarityTier

DEFAULT_LANGUAGE = "en"


class FamiliarityLimit(NamedTuple):
    """The highest `FamiliarityTier.scowl_size` of base forms and of inflected forms. 0 excludes them all."""

    max_base_size: int = 35
    max_inflected_size: int = 0

    def includes_tier(self, tier: FamiliarityTier) -> bool:
        return tier.scowl_size <= (self.max_inflected_size if tier.is_inflected else self.max_base_size)


class Language(NamedTuple):
    code: str
    native_name: str  # never translated, so that a speaker finds it on screens in any language
    hunspell_dictionary: str = ""  # with which `make words` checks spelling. Without one, it relies on simplemma
    capitalizes_nouns: bool = False  # so an uppercase letter does not identify a name
    # The remaining fields make each difficulty about as hard as in English. `benchmarks/languages.py` measures that.
    hard_percentage: int = 50  # of the secrets, which `make words` grades as Hard
    evil_word_lengths: Mapping[str, range] = frozendict()  # by game key. They replace `EVIL_WORD_LENGTHS`
    # By game key, and then by word length. More candidates make Evil harder.
    evil_limits: Mapping[str, Mapping[int, FamiliarityLimit]] = frozendict()


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English"),
        Language(
            "es",
            "Español",
            hunspell_dictionary="es_ES",
            hard_percentage=35,
            evil_word_lengths={"hangman": range(6, 8), "ufo": range(6, 9)},
            evil_limits={
                "challenge": {
                    4: FamiliarityLimit(20, 35),
                    5: FamiliarityLimit(60, 20),
                    6: FamiliarityLimit(35, 35),
                    7: FamiliarityLimit(60, 20),
                }
            },
        ),
        Language(
            "fr",
            "Français",
            hunspell_dictionary="fr",
            hard_percentage=35,
            evil_word_lengths={"hangman": range(6, 10), "ufo": range(7, 9)},
            evil_limits={
                "challenge": {
                    4: FamiliarityLimit(50, 35),
                    5: FamiliarityLimit(35, 35),
                    6: FamiliarityLimit(35, 35),
                    7: FamiliarityLimit(35, 35),
                }
            },
        ),
        Language(
            "de",
            "Deutsch",
            capitalizes_nouns=True,  # Hunspell's German dictionary is under the GPL, so simplemma is the only source
            hard_percentage=55,
            evil_word_lengths={"hangman": range(8, 10), "ufo": range(8, 11)},
            evil_limits={
                "challenge": {
                    4: FamiliarityLimit(35, 35),
                    5: FamiliarityLimit(35, 20),
                    6: FamiliarityLimit(35, 20),
                    7: FamiliarityLimit(50, 20),
                }
            },
        ),
    )
}
