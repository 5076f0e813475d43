"""The commands that inspect word lists: `words` and `suggest`."""

import sys
from argparse import Namespace
lazy import json

lazy from wcwidth import ljust, width

from wordarcade.cli.commands.list_options import load_words
from wordarcade.core.errors import CommandError
from wordarcade.core.hangman import BLANK
from wordarcade.core.text import normalize_text, strip_control_characters
from wordarcade.i18n import gettext, ngettext
from wordarcade.ui.blocks import MAX_ANSWER_LENGTH
from wordarcade.ui.formatting import format_labeled_value
from wordarcade.words.builtin_data import MAX_WORD_LENGTH
lazy from wordarcade.cli.bootstrap import print_to_stderr
lazy from wordarcade.words.importer.spell_check import list_spelling_warnings


def run_words_command(options: Namespace) -> None:
    words, _ = load_words(options.file, options.language, options.encoding)
    for warning in list_spelling_warnings(words.entries, words.alphabet.language):
        print_to_stderr(format_labeled_value(strip_control_characters(options.file.name), warning))
    if options.json:
        rows: list[dict[str, object]] = [
            {"word": entry.text, "hint": entry.hint, "category": entry.category} for entry in words.entries
        ]
        if any(entry.groups for entry in words.entries):
            rows = [row | {"groups": entry.groups} for row, entry in zip(rows, words.entries, strict=True)]
        print(json.dumps(rows))
        return
    heading = ngettext(
        "{name}: {count} word, in the letters of {language}",
        "{name}: {count} words, in the letters of {language}",
        len(words.entries),
        name=words.name,
        language=words.alphabet.display_name,
    )
    texts = [" / ".join(entry.forms) for entry in words.entries]
    column_width = max(map(width, texts))
    lines = [heading, ""]
    for text, entry in zip(texts, words.entries, strict=True):
        details = f"{entry.hint}  [{entry.category}]".lstrip() if entry.category else entry.hint
        if entry.groups:
            details = f"{details}  {gettext('(for {groups})', groups=', '.join(entry.groups))}".lstrip()
        lines.append(f"{ljust(text, column_width)}  {details}" if details else text)
    print("\n".join(lines))


def run_suggest_command(options: Namespace) -> None:
    if max(len(options.pattern), len(options.excluded)) > MAX_ANSWER_LENGTH:
        raise CommandError(
            gettext(
                "A pattern has up to {pattern_limit} letters and blanks, and --not up to {excluded_limit} letters.",
                pattern_limit=MAX_WORD_LENGTH,
                excluded_limit=MAX_ANSWER_LENGTH,
            )
        )
    words, _ = load_words(options.words, options.language, options.encoding)
    pattern = words.alphabet.fold(normalize_text(options.pattern)).replace("?", BLANK).replace(".", BLANK)
    if all(len(part) == 1 for part in pattern.split()):  # as the game displays it: `_ E _ _ _`
        pattern = pattern.replace(" ", "")
    excluded = words.alphabet.fold(normalize_text(options.excluded)).replace(" ", "").replace(",", "")
    if len(pattern) > MAX_WORD_LENGTH:
        raise CommandError(
            gettext("A pattern has up to {limit} letters and blanks: no word is longer.", limit=MAX_WORD_LENGTH)
        )
    lexicon = words.get_lexicon(len(pattern))
    if not pattern or not all(char.isalpha() or char in {BLANK, *" -'", *lexicon.non_letters} for char in pattern):
        raise CommandError(gettext("A pattern is letters, with _ for each blank: _e___"))
    if excluded and not excluded.isalpha():
        raise CommandError(gettext("--not takes letters only."))
    if conflicts := set(excluded) & set(pattern):
        raise CommandError(gettext("'{letter}' cannot be both in the pattern and in --not.", letter=min(conflicts)))
    matches = lexicon.list_spellings(lexicon.match_pattern(pattern, excluded))
    sys.stdout.write("".join(f"{word}\n" for word in matches))
