"""The preview of a word set, in which the host checks and edits the words and then chooses the game."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from wordarcade.core.alphabets import ALPHABETS, Alphabet
from wordarcade.core.difficulties import get_difficulty_name
from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, gettext_noop, ngettext
from wordarcade.modes.settings import prompt_for_difficulty
from wordarcade.rooms.group_warnings import list_group_warnings
from wordarcade.rooms.models import Member, WordSet
from wordarcade.rooms.screens.race import prompt_for_time_limit
from wordarcade.rooms.screens.set_labels import prompt_for_set_date, prompt_for_set_title
from wordarcade.rooms.screens.word_editor import WordEditor, describe_edit, format_entry_details, format_unknown_word
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.rooms.word_sets import filter_playable_words, format_time_limit
from wordarcade.ui.blocks import BLANK_LINE, Block, Command, Page, Prompt, Text
from wordarcade.ui.dates import format_date
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import (
    Option,
    build_prompt_page,
    choose_option,
    number_options,
    parse_option,
    prompt_with_commands,
)
from wordarcade.words.custom_list import CustomWordList
from wordarcade.words.importer.rows import quote_cell
from wordarcade.words.importer.spell_check import Misspelling, find_misspellings, suggests_other_language
from wordarcade.words.importer.warnings import ListWarning

TITLE = gettext_noop("My words")
FIX_COMMAND = Command("/fix", button_label=gettext_noop("Correct it"))
KEEP_COMMAND = Command("/keep", button_label=gettext_noop("Keep it"))
SHOW_ALL_COMMAND = Command("/all", button_label=gettext_noop("Show all"))
EDIT_COMMAND = Command("/edit", button_label=gettext_noop("Edit words"))
TITLE_COMMAND = Command("/title", button_label=gettext_noop("Title"))
DATE_COMMAND = Command("/date", button_label=gettext_noop("Date"))
ACCENTS_COMMAND = Command("/accents", button_label=gettext_noop("Accents"))
LANGUAGE_COMMAND = Command("/language", button_label=gettext_noop("Language"))
ENCODING_COMMAND = Command("/encoding", button_label=gettext_noop("Encoding"))
DIFFICULTY_COMMAND = Command("/difficulty", button_label=gettext_noop("Difficulty"))
MINUTES_COMMAND = Command("/minutes", button_label=gettext_noop("Time limit"))
RESTART_COMMAND = Command("/again", button_label=gettext_noop("Start again"))
PREVIEW_WORD_COUNT, PREVIEW_WARNING_COUNT = 4, 2  # shown until /all


class ParsedWords(NamedTuple):
    entries: Sequence[WordEntry]
    language: str
    warnings: Sequence[ListWarning]
    offers_encoding: bool


# Parses the list again: in an alphabet, or if that is None in an encoding for which it prompts.
type Reparser = Callable[[Alphabet | None], Flow[ParsedWords]]


class ListPreview:
    """`draft` has every word, and the game that Enter selects. `pupils` is empty for a room without a roster."""

    def __init__(self, draft: WordSet, pupils: Sequence[Member], today: date) -> None:
        self._draft, self._pupils, self._today = draft, pupils, today
        self._parsed: ParsedWords | None = None
        self._reparse: Reparser | None = None  # until the first edit, which parsing again would lose
        self._kept_texts: set[str] = set()  # not in the dictionary, and confirmed by the host
        self._shows_all = False

    def set_source(self, parsed: ParsedWords, reparse: Reparser) -> None:
        """Take the words from a list that the host has given."""
        self._draft = self._draft._replace(secrets=parsed.entries, language=parsed.language)
        self._parsed, self._reparse = parsed, reparse

    def run(self) -> Flow[WordSet | None]:
        """Return the set for the chosen game, or None at /again."""
        notice = BLANK_LINE
        while True:
            yield BLOCKING_STEP
            misspellings = find_misspellings(self._draft.secrets, self._draft.language)
            misspellings = [misspelling for misspelling in misspellings if misspelling.text not in self._kept_texts]
            result = yield from self._prompt_for_game(misspellings, notice)
            if isinstance(result, WordSet):
                return result
            if result is RESTART_COMMAND:
                return None
            notice = (yield from allow_back(self._run_command(result, misspellings))) or BLANK_LINE

    def _run_command(self, command: Command, misspellings: Sequence[Misspelling]) -> Flow[Text]:
        draft, title = self._draft, gettext(TITLE)
        if command is FIX_COMMAND:
            return (yield from self._accept_suggestion(misspellings[0]))
        if command is KEEP_COMMAND:
            self._kept_texts.add(misspellings[0].text)
        elif command is SHOW_ALL_COMMAND:
            self._shows_all = True
        elif command is EDIT_COMMAND:
            yield from WordEditor(title, lambda: self._draft, self._save_edit, has_roster=bool(self._pupils)).run()
        elif command is TITLE_COMMAND:
            self._draft = draft._replace(title=(yield from prompt_for_set_title(title, draft.title)))
        elif command is DATE_COMMAND:
            self._draft = draft._replace(date=(yield from prompt_for_set_date(title, draft.date, self._today)))
        elif command is ACCENTS_COMMAND:
            self._draft = draft._replace(ignores_accents=not draft.ignores_accents)
        elif command is DIFFICULTY_COMMAND:
            self._draft = draft._replace(difficulty=(yield from prompt_for_difficulty(title, draft.difficulty)))
        elif command is MINUTES_COMMAND:
            self._draft = draft._replace(minutes=(yield from prompt_for_time_limit(title, draft.minutes)))
        else:
            is_language = command is LANGUAGE_COMMAND
            alphabet = (yield from prompt_for_language(title, ALPHABETS[draft.language])) if is_language else None
            if self._reparse:
                self.set_source((yield from self._reparse(alphabet)), self._reparse)
            elif alphabet:
                self._draft = draft._replace(language=alphabet.language)
        return BLANK_LINE

    def _accept_suggestion(self, misspelling: Misspelling) -> Flow[Text]:
        entry = next(entry for entry in self._draft.secrets if entry.text == misspelling.text)
        edit = WordEdit(entry, entry._replace(text=misspelling.suggest_texts()[0]))
        try:
            yield from self._save_edit(edit)
        except ValidationError as error:
            return Text(join_sentences(str(error), gettext("Use /edit to drop the other.")), "bad")
        return describe_edit(edit, self._draft.language)

    def _save_edit(self, edit: WordEdit) -> Flow[bool]:
        yield BLOCKING_STEP
        self._draft, self._reparse = edit.apply(self._draft), None
        return True

    def _prompt_for_game(self, misspellings: Sequence[Misspelling], notice: Text) -> Flow[WordSet | Command]:
        draft = self._draft
        words = CustomWordList("", draft.secrets, ALPHABETS[draft.language])
        entries_by_game = {key: filter_playable_words(words, game, draft.difficulty) for key, game in GAMES.items()}
        options = [
            Option(key, GAMES[key].title, _format_playable_count(len(entries), len(draft.secrets)))
            for key, entries in entries_by_game.items()
            if entries
        ]
        spelling_advice, spelling_commands = self._build_spelling_advice(misspellings)
        warnings = self._list_warnings()
        blocks = self._build_word_blocks(misspellings if spelling_commands else ())
        if spelling_advice:
            notice = Text(join_sentences(notice.text, spelling_advice), "bad" if notice.style == "bad" else "accent")
        time_limit = format_time_limit(draft.minutes) if draft.minutes else ""
        status = join_with_commas(words.alphabet.display_name, get_difficulty_name(draft.difficulty), time_limit)
        prompt = Prompt(
            Page(gettext(TITLE), [*blocks, *self._build_warning_blocks(warnings)], status, notice),
            gettext("Which game?"),
            number_options(options),
            next((str(number) for number, option in enumerate(options, 1) if option.value == draft.game), "1"),
            [*spelling_commands, *self._list_commands(len(warnings))],
            inline_choices=True,
            prompt_id="custom_words.game",
        )
        game_key = yield from prompt_with_commands(prompt, partial(parse_option, options))
        if isinstance(game_key, Command):
            return game_key
        difficulty = draft.difficulty if GAMES[game_key].is_scored else "normal"
        return draft._replace(game=game_key, difficulty=difficulty, secrets=entries_by_game[game_key])

    def _build_spelling_advice(self, misspellings: Sequence[Misspelling]) -> tuple[str, list[Command]]:
        """Return the text and the commands for the first of `misspellings`."""
        if not misspellings:
            return "", []
        if suggests_other_language(len(misspellings), len(self._draft.secrets)):
            return gettext("Most of these are not in the dictionary. For another language, use /language."), []
        problem, count = format_unknown_word(misspellings[0].word), len(misspellings) - 1
        others = ngettext("{count} more to check.", "{count} more to check.", count) if count else ""
        if texts := misspellings[0].suggest_texts():
            advice = gettext("Is it {word}? (/fix or /keep)", word=quote_cell(texts[0]))
            return join_sentences(problem, advice, others), [FIX_COMMAND, KEEP_COMMAND]
        return join_sentences(problem, gettext("Is it right? (/edit or /keep)"), others), [KEEP_COMMAND]

    def _list_warnings(self) -> list[str]:
        warnings = list_group_warnings(self._draft.secrets, self._pupils)
        for warning in self._parsed.warnings if self._parsed else ():
            if self._reparse or not warning.suggests_encoding:
                warnings.append(gettext("Note: {warning}", warning=warning.screen_text))
        return warnings

    def _list_commands(self, warning_count: int) -> list[Command]:
        is_long = len(self._draft.secrets) > PREVIEW_WORD_COUNT or warning_count > PREVIEW_WARNING_COUNT
        is_offered_by_command = {
            SHOW_ALL_COMMAND: is_long and not self._shows_all,
            EDIT_COMMAND: True,
            TITLE_COMMAND: True,
            DATE_COMMAND: True,
            ACCENTS_COMMAND: self._has_accents(),
            LANGUAGE_COMMAND: True,
            ENCODING_COMMAND: bool(self._reparse and self._parsed and self._parsed.offers_encoding),
            DIFFICULTY_COMMAND: True,
            MINUTES_COMMAND: True,
            RESTART_COMMAND: True,
        }
        return [command for command, is_offered in is_offered_by_command.items() if is_offered]

    def _has_accents(self) -> bool:
        alphabet = ALPHABETS[self._draft.language]
        characters = "".join({char for entry in self._draft.secrets for form in entry.forms for char in form})
        return alphabet.fold(characters) != alphabet.to_lowercase(characters)

    def _build_word_blocks(self, misspellings: Sequence[Misspelling]) -> list[Block]:
        draft, unknown_texts = self._draft, {misspelling.text for misspelling in misspellings}
        shown_entries = draft.secrets if self._shows_all else draft.secrets[:PREVIEW_WORD_COUNT]
        accents = gettext("accents do not count") if draft.ignores_accents else gettext("accents count in Practice")
        labels = join_with_commas(
            draft.title or gettext("No title"),
            format_date(draft.date or self._today),
            accents if self._has_accents() else "",
        )
        heading = ngettext(
            "{count} word, in the letters of {language}:",
            "{count} words, in the letters of {language}:",
            len(draft.secrets),
            language=ALPHABETS[draft.language].display_name,
        )
        blocks: list[Block] = [Text(labels, "quiet"), Text(heading, "strong")]
        for entry in shown_entries:
            is_marked = self._shows_all and entry.text in unknown_texts
            forms, details = " / ".join(entry.forms), format_entry_details(entry)
            forms = gettext("{word} (not in the dictionary)", word=forms) if is_marked else forms
            blocks.append(Text(f"{forms} - {details}" if details else forms, "accent" if is_marked else "plain"))
        if len(shown_entries) < len(draft.secrets):
            blocks.append(Text(gettext("... and on to {word}", word=draft.secrets[-1].text), "quiet"))
        return blocks

    def _build_warning_blocks(self, warnings: Sequence[str]) -> list[Block]:
        shown_warnings = list(warnings if self._shows_all else warnings[:PREVIEW_WARNING_COUNT])
        if count := len(warnings) - len(shown_warnings):
            shown_warnings.append(ngettext("/all shows {count} more note.", "/all shows {count} more notes.", count))
        return [Text(warning, "accent") for warning in shown_warnings]


def prompt_for_language(title: str, current: Alphabet) -> Flow[Alphabet]:
    alphabets = sorted(ALPHABETS.values(), key=lambda alphabet: alphabet.display_name)
    options = [Option(alphabet.language, alphabet.label) for alphabet in alphabets]
    page = build_prompt_page(title, gettext("Which language?"))
    language = yield from choose_option(page, options, prompt_id="custom_words.language", default=current.language)
    return ALPHABETS[language]


def _format_playable_count(playable_count: int, total_count: int) -> str:
    return "" if playable_count == total_count else gettext("{count} of them", count=playable_count)
