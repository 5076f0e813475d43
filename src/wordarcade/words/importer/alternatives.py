"""Split an entry such as `big/large`, `big, large` or `el/la alumno/a` into its forms."""

import re
from itertools import zip_longest

from wordarcade.core.text import fold_case_and_accents
from wordarcade.words.importer.language import ALL_ARTICLES

SEPARATOR = re.compile(" ?[/,;،؛、] ?")

# Units, abbreviations and numbers (`km/h`, `AC/DC`, `24/7`), then sentences and greetings (`Hello, world`).
_SINGLE_FORM = re.compile(
    r"(.* )?(\w\w?/\w|[b-df-hj-np-tv-xz]+/\w+|[A-Z]{1,3}/[A-Z]{2,3}|and/or|\w+/(h|hr|min|kg|ml|l))\b|.*\d[/,]\d"
    r"|[^/]*[.!?]$|.*:$|(?i:hello|hi|hola|yes|no|sí|oui|non|ja|nein|oh|well|sorry),(?! (hello|hi|hey|yeah)\b)"
)
# In `cansado/a` or `actif, -ive`, deleting the match leaves the second form.
_REPLACED_ENDING = re.compile(
    r"(?<=\w\w)((os?|es?)?/-?(?=[ao]s?$)|o/-?(?=[ie]$)|(?:eur|eux)/-?(?=(euse|rice)$)|teur/-?(?=trice$)|[xr]/-?(?=se$)"
    r"|i?f/-?(?=ive$)|f/-?(?=ve$)|er/-?(?=ère$)|or/-?(?=ora$)|[áéó][ns]/-?(?=[aeo][ns]a$)|[ыио]й/-?(?=[ая]я$)"
    r"|/-?(?=([nlt]?e|e?s|in|innen)$)|/-(?=\w+$))"
)


def split_forms(entry: str) -> list[str]:
    """Return the forms of `entry`. The first is the word to be guessed."""
    articles, _, noun = entry.partition(" ")
    if noun and "/" in articles and ALL_ARTICLES.issuperset(articles.lower().split("/")):
        pairs = zip_longest(articles.split("/"), nouns := split_forms(noun))
        return [f"{article or articles.split('/')[-1]} {form or nouns[-1]}" for article, form in pairs]
    first, *others = SEPARATOR.split(entry)
    is_sentence_case = "/" not in entry and first[:1].isupper() and "".join(others).islower() and ", -" not in entry
    if not others or is_sentence_case or _SINGLE_FORM.match(entry):
        return [entry]
    return [first, *(_expand_ending(first, other) for other in others if other)]


def _expand_ending(first: str, other: str) -> str:
    if first.lower() in ALL_ARTICLES and other.lower() in ALL_ARTICLES:  # `il/le`
        return other
    form, match_count = _REPLACED_ENDING.subn("", f"{first}/{other}")
    return re.sub("[áéíó](?=[ns]a$)", lambda accent: fold_case_and_accents(accent[0]), form) if match_count else other
