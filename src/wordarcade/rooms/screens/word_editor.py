"""The editor of a set's words, for a preview and for a set that a room already has."""

from collections.abc import Callable
from contextlib import suppress
from copy import replace
from enum import Enum, auto
from math import ceil

from wordarcade.core.errors import ValidationError
from wordarcade.core.groups import split_groups
from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import normalize_text, strip_control_characters
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.set_errors import ClosedSetError
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.ui.blocks import BLANK_LINE, MAX_ANSWER_LENGTH, Block, Command, Page, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import (
    Option,
    build_prompt_page,
    choose_option,
    normalize_answer,
    number_options,
    parse_option,
    prompt_for_value,
    prompt_with_commands,
)
from wordarcade.words.importer.entries import parse_word_forms
from wordarcade.words.importer.rows import quote_cell
from wordarcade.words.importer.spell_check import find_misspelling

ADD_COMMAND = Command("/add", button_label=gettext_noop("Add a word"))
MORE_COMMAND = Command("/more", key="Tab", button_label=gettext_noop("More words"))
CLEAR_COMMAND = Command("/none", button_label=gettext_noop("None"))
WORDS_PER_PAGE, MAX_DETAIL_LENGTH, MAX_SUGGESTIONS = 10, 36, 3


class WordAction(Enum):
    CHANGE_WORD = auto()
    CHANGE_HINT = auto()
    DROP = auto()
    CHANGE_GROUPS = auto()


class WordEditor:
    """Prompts for edits until /back.

    `load` returns the set as it is now. `save` applies an edit and returns whether it did, or raises `ValidationError`.
    `is_closed` means that nobody can play the set any more, so a word may only be dropped or given a new hint.
    """

    def __init__(
        self,
        title: str,
        load: Callable[[], WordSet],
        save: Callable[[WordEdit], Flow[bool]],
        *,
        has_roster: bool,
        is_closed: bool = False,
    ) -> None:
        self._title, self._load, self._save, self._has_roster = title, load, save, has_roster
        self._is_closed, self._page_index = is_closed, 0

    def run(self) -> Flow[None]:
        return allow_back(self._edit_words())

    def _edit_words(self) -> Flow[None]:
        notice = BLANK_LINE
        while True:
            yield BLOCKING_STEP
            word_set = self._load()
            selected = yield from self._prompt_for_entry(word_set, notice)
            notice = BLANK_LINE
            if selected is MORE_COMMAND:
                self._page_index += 1
                continue
            yield BLOCKING_STEP
            offers_groups = self._has_roster or word_set.has_groups
            if isinstance(selected, Command):
                flow = self._prompt_for_new_entry(word_set)
            else:
                self._page_index = word_set.secrets.index(selected) // WORDS_PER_PAGE
                flow = self._prompt_for_edit(word_set, selected, offers_groups=offers_groups)
            try:
                if (edit := (yield from allow_back(flow))) and edit.old != edit.new and (yield from self._save(edit)):
                    notice = describe_edit(edit, word_set.language)
                    if not edit.old:
                        self._page_index = len(word_set.secrets) // WORDS_PER_PAGE
            except ValidationError as error:
                notice = Text(str(error), "bad")

    def _prompt_for_entry(self, word_set: WordSet, notice: Text) -> Flow[WordEntry | Command]:
        entries = word_set.secrets
        page_count = ceil(len(entries) / WORDS_PER_PAGE)
        self._page_index %= page_count
        start = self._page_index * WORDS_PER_PAGE
        options = [Option(entry, entry.text) for entry in entries]
        for index, entry in enumerate(entries[start : start + WORDS_PER_PAGE], start):
            mark = gettext("(typo?)") if find_misspelling(entry.text, word_set.language) else ""
            options[index] = Option(entry, entry.text, _shorten_detail(f"{mark} {format_entry_details(entry)}".strip()))

        def parse_answer(answer: str) -> WordEntry:
            for entry in entries:  # `parse_option` would confuse words that differ by an accent
                if entry.text == normalize_text(answer):
                    return entry
            with suppress(ValidationError):
                return parse_option(options, answer)
            raise ValidationError(gettext("Type one of the words, or its number from 1 to {last}.", last=len(entries)))

        is_offered_by_command = {MORE_COMMAND: page_count > 1, ADD_COMMAND: not self._is_closed}
        commands = [command for command, is_offered in is_offered_by_command.items() if is_offered]
        question = Text(gettext("Which word do you want to change or drop?"), "strong", centered=True)
        status = gettext("page {number} of {total}", number=self._page_index + 1, total=page_count)
        prompt = Prompt(
            Page(self._title, [question, BLANK_LINE], status if page_count > 1 else "", notice),
            gettext("Word"),
            number_options(options)[start : start + WORDS_PER_PAGE],
            commands=commands,
            accepts_text=True,
            prompt_id="word_editor.words",
        )
        return prompt_with_commands(prompt, parse_answer)

    def _prompt_for_edit(self, word_set: WordSet, entry: WordEntry, *, offers_groups: bool) -> Flow[WordEdit]:
        options: list[Option[WordAction | str]] = [
            Option(WordAction.CHANGE_WORD, gettext("Change the word")),
            Option(WordAction.CHANGE_HINT, gettext("Change the hint")),
            Option(WordAction.DROP, gettext("Drop it")),
        ]
        if offers_groups:
            options.append(Option(WordAction.CHANGE_GROUPS, gettext("Groups"), _format_groups(entry)))
        blocks: list[Block] = [BLANK_LINE, Text(" / ".join(entry.forms), "strong", centered=True)]
        blocks.append(Text(gettext("Hint: {hint}", hint=entry.hint) if entry.hint else "", centered=True))
        page = Page(self._title, [*blocks, BLANK_LINE])
        if misspelling := find_misspelling(entry.text, word_set.language):
            page = replace(page, notice=Text(format_unknown_word(misspelling.word), "accent"))
            for text in misspelling.suggest_texts(MAX_SUGGESTIONS):
                options.append(Option(text, gettext("Make it {word}", word=text)))
        if self._is_closed:
            options = [option for option in options if option.value in (WordAction.CHANGE_HINT, WordAction.DROP)]
            page = replace(page, notice=Text(str(ClosedSetError()), "quiet"))
        match (yield from choose_option(page, options, prompt_id=f"word_editor.word:{entry.text}")):
            case WordAction.CHANGE_WORD:
                return WordEdit(entry, (yield from self._prompt_for_word(word_set, entry)))
            case WordAction.CHANGE_HINT:
                return WordEdit(entry, (yield from self._prompt_for_hint(entry)))
            case WordAction.CHANGE_GROUPS:
                return WordEdit(entry, (yield from self._prompt_for_groups(entry)))
            case str() as text:
                return WordEdit(entry, entry._replace(text=text))
            case _:
                return WordEdit(entry, None)

    def _prompt_for_new_entry(self, word_set: WordSet) -> Flow[WordEdit]:
        entry = yield from self._prompt_for_word(word_set, None)
        entry = yield from self._prompt_for_hint(entry)
        return WordEdit(None, (yield from self._prompt_for_groups(entry)) if word_set.has_groups else entry)

    def _prompt_for_word(self, word_set: WordSet, old: WordEntry | None) -> Flow[WordEntry]:
        current = " / ".join(old.forms) if old else ""

        def parse_answer(answer: str) -> WordEntry:
            if old and answer == current:
                return old
            if not normalize_answer(answer) or answer.strip().startswith("/"):
                raise ValidationError(gettext("Type the word, then press Enter."))
            try:
                text, *alternatives = parse_word_forms(answer)
            except ValidationError as error:
                raise ValidationError(gettext("Cannot use that word: {reason}", reason=error)) from None
            entry = (old or WordEntry(text))._replace(text=text, alternatives=tuple(alternatives))
            WordEdit(old, entry).apply(word_set)  # rejects a duplicate before the hint is typed
            return entry

        question = (
            gettext("How should {word} be spelled?", word=current) if old else gettext("Which word shall be added?")
        )
        prompt = Prompt(
            build_prompt_page(self._title, question), gettext("Word"), default=current, prompt_id="word_editor.spelling"
        )
        return prompt_for_value(prompt, parse_answer)

    def _prompt_for_hint(self, entry: WordEntry) -> Flow[WordEntry]:
        question = gettext("What is the hint for {word}?", word=entry.text)
        hint = yield from self._prompt_for_text(question, gettext("Hint"), entry.hint, prompt_id="word_editor.hint")
        return entry._replace(hint=hint)

    def _prompt_for_groups(self, entry: WordEntry) -> Flow[WordEntry]:
        question = gettext("Which groups get {word}? With none, everyone does.", word=entry.text)
        current = ", ".join(entry.groups)
        text = yield from self._prompt_for_text(question, gettext("Groups"), current, prompt_id="word_editor.groups")
        return entry._replace(groups=split_groups(text))

    def _prompt_for_text(self, question: str, label: str, current: str, *, prompt_id: str) -> Flow[str]:
        """Return the new text, `current` at Enter, or "" at /none."""

        def parse_answer(answer: str) -> str:
            if answer != current and (answer.strip().startswith("/") or len(answer) >= MAX_ANSWER_LENGTH):
                raise ValidationError(gettext("Type a short text, or just press Enter."))
            return " ".join(strip_control_characters(answer).split())

        advice = gettext("Press Enter to keep: {text}", text=current) if current else gettext("Press Enter for none.")
        page = replace(build_prompt_page(self._title, question), notice=Text(advice, "quiet"))
        prompt = Prompt(page, label, default=current, commands=[CLEAR_COMMAND] if current else [], prompt_id=prompt_id)
        answer = yield from prompt_with_commands(prompt, parse_answer)
        return "" if isinstance(answer, Command) else answer


def format_entry_details(entry: WordEntry) -> str:
    """Return the groups and the hint of `entry`."""
    return f"[{_format_groups(entry)}] {entry.hint}".rstrip() if entry.groups else entry.hint


def format_unknown_word(word: str) -> str:
    return gettext("{word} is not in the dictionary.", word=quote_cell(word))


def describe_edit(edit: WordEdit, language: str) -> Text:
    """Return the notice after `edit`, with a warning if it has given a word that the dictionary lacks."""
    old, new = edit
    if not new:
        return Text(gettext("Dropped: {word}", word=old.text if old else ""), "good")
    if old and old.text == new.text:
        return Text(gettext("Changed: {word}", word=new.text), "good")
    if misspelling := find_misspelling(new.text, language):
        return Text(gettext("Saved, but {word} is not in the dictionary.", word=quote_cell(misspelling.word)), "accent")
    if old:
        return Text(gettext("Changed {old} to {new}.", old=old.text, new=new.text), "good")
    return Text(gettext("Added: {word}", word=new.text), "good")


def _format_groups(entry: WordEntry) -> str:
    return join_with_commas(*entry.groups) or gettext("Everyone")


def _shorten_detail(text: str) -> str:
    return text if len(text) <= MAX_DETAIL_LENGTH else f"{text[: MAX_DETAIL_LENGTH - 1].rstrip()}…"
