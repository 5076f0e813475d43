"""Groups of pupils, to which a list's `group` column assigns its words."""

import re
from functools import lru_cache

from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import fold_case_and_accents, normalize_text, strip_control_characters

ALL_GROUPS = "*"  # the group of a player in a room without a roster, who gets every word
MAX_GROUPS_TEXT_LENGTH = 200

_SEPARATOR = re.compile(r"[,;/|&\n،、]| \+ | (?:and|und|et|y) (?=\S)")
_NOT_APPLICABLE = re.compile(r"(?i)^\s*#?n/a\s*$")
_KEY_AFFIXES = re.compile(r"^(group|grupo|groupe|gruppe)( |(?=\d))|\.0*$")
_EVERYONE_KEYS = frozenset({ALL_GROUPS, "-", "all", "everyone", "everybody", "todos", "tous", "alle"})


@lru_cache(maxsize=1024)
def split_groups(text: str) -> tuple[str, ...]:
    """Return the distinct groups in a cell such as `Red, Blue`. An empty tuple means everyone, as does `all`."""
    parts = _SEPARATOR.split(_NOT_APPLICABLE.sub("", text[:MAX_GROUPS_TEXT_LENGTH]))
    names = [normalize_text(strip_control_characters(" ".join(part.split()))) for part in parts]
    return () if any(get_group_key(name) in _EVERYONE_KEYS for name in names) else deduplicate_groups(*names)


def deduplicate_groups(*names: str) -> tuple[str, ...]:
    """Return the first spelling of each group in `names`."""
    name_by_key: dict[str, str] = {}
    for name in filter(None, names):
        name_by_key.setdefault(get_group_key(name), name)
    return tuple(name_by_key.values())


@lru_cache(maxsize=1024)
def get_group_key(name: str) -> str:
    """Return a key that ignores case, accents, spaces, and what `Group 2`, `2.` and `2.0` add to `2`."""
    return _KEY_AFFIXES.sub("", fold_case_and_accents(name)).replace(" ", "")


def is_for_group(entry: WordEntry, group: str) -> bool:
    """Return whether a pupil gets `entry`. `group` is their cell of the roster, or `ALL_GROUPS`."""
    if not entry.groups or group == ALL_GROUPS:
        return True
    return not set(map(get_group_key, split_groups(group))).isdisjoint(map(get_group_key, entry.groups))
