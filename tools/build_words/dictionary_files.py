"""Writing of a language's `dictionary/` directory, which `words/builtin_data.py` reads."""

import shutil
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.words.builtin_data import DATA_DIRECTORY
from wordarcade.words.lexicon import FamiliarityTier

ADDITIONS_SCOWL_SIZE = 40  # the highest size of the words of additions.txt


class Dictionary(NamedTuple):
    tiers: dict[str, FamiliarityTier]  # by spelling, of the words that may be suggested. No two fold to the same word
    unsuitable_words: set[str]  # normalized
    guess_only_words: set[str]  # normalized
    sources: str  # for each file's header
    notices: dict[str, str]  # the text of each licence file, by its name


def write_dictionary(language: str, dictionary: Dictionary) -> None:
    fold = ALPHABETS[language].fold
    groups_by_length: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for spelling in sorted(dictionary.tiers, key=fold):
        scowl_size, is_inflected = dictionary.tiers[spelling]
        label = f"{scowl_size} {'inflected' if is_inflected else 'base'}"
        groups_by_length[len(fold(spelling))][label].append(spelling)
    for word in sorted(dictionary.unsuitable_words):
        groups_by_length[len(word)]["unsuitable any"].append(word)
    header, texts_by_name = f"# Built by tools/build_words from {dictionary.sources}.\n", dict(dictionary.notices)
    for length, groups in groups_by_length.items():
        lines = [f"{label} {' '.join(words)}\n" for label, words in sorted(groups.items())]
        texts_by_name[f"{length}.txt"] = header + "".join(lines)
    for length, words in groupby(sorted(sorted(dictionary.guess_only_words), key=len), len):
        texts_by_name[f"{length}-guess-only.txt"] = f"{header}{' '.join(words)}\n"
    output_directory = DATA_DIRECTORY / language / "dictionary"
    shutil.rmtree(output_directory, ignore_errors=True)
    output_directory.mkdir()
    for name, text in texts_by_name.items():
        (output_directory / name).write_text(text, "utf-8")
