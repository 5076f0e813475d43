"""Expansion of a Hunspell dictionary into all of its forms, which is far faster than looking each word up."""

import sys
from collections.abc import Iterator
from pathlib import Path

from spylls.hunspell import Dictionary
from spylls.hunspell.data.aff import Aff

HUNSPELL_DIRECTORY = Path("/usr/share/hunspell")


def iter_forms(dictionary_name: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each lowercase form, its stem, and whether that has affix flags. Names and abbreviations are omitted."""
    if not (HUNSPELL_DIRECTORY / f"{dictionary_name}.dic").exists():
        sys.exit(f"{dictionary_name}.dic is not in {HUNSPELL_DIRECTORY}. docs/languages.md names its Debian package")
    dictionary = Dictionary.from_files(str(HUNSPELL_DIRECTORY / dictionary_name))
    rules = dictionary.aff
    for entry in dictionary.dic.words:
        if entry.stem.isalpha() and entry.stem.islower() and not {rules.FORBIDDENWORD, rules.KEEPCASE} & entry.flags:
            for stem in (entry.stem, *_iter_prefixed_stems(rules, entry.stem, entry.flags)):
                yield from ((form, stem, bool(entry.flags)) for form in _iter_suffixed_forms(rules, stem, entry.flags))


def _iter_prefixed_stems(rules: Aff, stem: str, flags: set[str]) -> Iterator[str]:
    for prefix in (prefix for flag in flags for prefix in rules.PFX.get(flag, ())):
        if prefix.add.isalpha() and prefix.crossproduct and prefix.cond_regexp.search(stem):
            yield prefix.add + stem.removeprefix(prefix.strip)


def _iter_suffixed_forms(rules: Aff, stem: str, flags: set[str], max_suffix_count: int = 2) -> Iterator[str]:
    if rules.NEEDAFFIX not in flags:
        yield stem
    for suffix in (suffix for flag in flags if max_suffix_count for suffix in rules.SFX.get(flag, ())):
        if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
            form = stem.removesuffix(suffix.strip) + suffix.add
            yield from _iter_suffixed_forms(rules, form, suffix.flags, max_suffix_count - 1)
