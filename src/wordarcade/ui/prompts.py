"""Flows that repeat a prompt until its answer is valid: free text, menus, confirmations and pauses."""

from collections.abc import Callable, Sequence
from copy import replace
from enum import Enum
from typing import NamedTuple

from wordarcade.core.errors import ValidationError
from wordarcade.core.text import fold_case_and_accents, normalize_text
from wordarcade.i18n import gettext, gettext_noop, pgettext
from wordarcade.ui.blocks import BLANK_LINE, MAX_ANSWER_LENGTH, AnswerRejected, Choice, Command, Page, Prompt, Text
from wordarcade.ui.flow import ROOM_UPDATED, Flow
from wordarcade.ui.formatting import join_sentences

MENU_COMMAND = Command("/menu", key="Esc", button_label=gettext_noop("Menu"))
QUICK_COMMAND = Command("/quick", button_label=gettext_noop("One-key guesses"))  # handled by `attach_player_state`
FIRST_OPTION = sentinel("FIRST_OPTION")
NO_DEFAULT = sentinel("NO_DEFAULT")

_CONFIRMATIONS_IN_ANY_LOCALE = {"y": True, "yes": True, "n": False, "no": False}


class ReturnToMenu(Exception):
    """Raised at /menu, to unwind every flow up to the main menu."""


class Option[T](NamedTuple):
    """A menu entry. Only its label and detail are shown; `value` is what selecting it returns."""

    value: T
    label: str
    detail: str = ""


def normalize_answer(answer: str) -> str:
    return fold_case_and_accents(normalize_text(answer))


def normalize_command(answer: str) -> str:
    return normalize_answer(answer).replace(" ", "")


def build_prompt_page(title: str, question: str, status: str = "") -> Page:
    """Return a page whose only content is `question`."""
    return Page(title, [BLANK_LINE, Text(question, "strong", centered=True), BLANK_LINE], status)


def prompt_with_commands[T](
    prompt: Prompt, parse: Callable[[str], T], *, lists_menu_command: bool = True
) -> Flow[T | Command]:
    """Return `parse(answer)`, or the one of `prompt.commands` that the answer names.

    If `parse` raises `ValidationError`, repeat the prompt with the message as its notice. Raise `ReturnToMenu` at
    /menu, which works even without `lists_menu_command`.
    """
    commands = {command.name: command for command in (*prompt.commands, MENU_COMMAND)}
    if lists_menu_command:
        prompt = replace(prompt, commands=(*prompt.commands, MENU_COMMAND))
    while True:
        if (answer := (yield prompt)) is ROOM_UPDATED:
            continue
        if is_too_long := len(answer) > MAX_ANSWER_LENGTH:
            answer = "?" * MAX_ANSWER_LENGTH  # invalid for every parser, whose message then says what it expects
        command = commands.get(normalize_command(answer))
        if command is MENU_COMMAND:
            raise ReturnToMenu
        try:
            return command or parse(answer if answer.strip() else prompt.default)
        except ValidationError as error:
            message = str(error)
            if is_too_long:
                message = join_sentences(gettext("That is too long."), message)
            elif answer.lstrip().startswith("/"):
                command_list = gettext("The commands here are {commands}.", commands=", ".join(commands))
                message = join_sentences(message, command_list)
            prompt = prompt.with_notice(Text(message, "bad")).with_events(AnswerRejected())


def prompt_for_value[T](prompt: Prompt, parse: Callable[[str], T], *, lists_menu_command: bool = True) -> Flow[T]:
    """Run `prompt_with_commands` for a prompt that has no commands of its own."""
    value = yield from prompt_with_commands(prompt, parse, lists_menu_command=lists_menu_command)
    assert not isinstance(value, Command)
    return value


def number_options[T](options: Sequence[Option[T]]) -> list[Choice]:
    """Return the choices that display `options`, with keys from 1."""
    return [
        Choice(str(number), option.label, option.detail, _get_value_id(option))
        for number, option in enumerate(options, 1)
    ]


def _get_value_id[T](option: Option[T]) -> str:
    match option.value:
        case Enum(name=name):
            return name
        case str() | int() | None:
            return repr(option.value)
        case _:  # no representation that is stable across processes
            return option.label


def parse_option[T](options: Sequence[Option[T]], answer: str) -> T:
    """Return the value of the option whose number or label is `answer`. Raise `ValidationError` if there is none."""
    answer = normalize_answer(answer)
    for number, option in enumerate(options, 1):
        if answer == str(number) or answer == normalize_answer(option.label):
            return option.value
    if len(options) == 1:
        raise ValidationError(gettext("Type 1 for {label}.", label=options[0].label))
    raise ValidationError(gettext("Choose a number from 1 to {last}.", last=len(options)))


def choose_option[T](
    page: Page, options: Sequence[Option[T]], *, prompt_id: str, default: T | FIRST_OPTION | NO_DEFAULT = FIRST_OPTION
) -> Flow[T]:
    """Prompt with a numbered menu and return the selected value. An empty answer selects the value `default`."""
    choices = number_options(options)
    if default is NO_DEFAULT:
        default_key = ""
    else:
        default_key = choices[0 if default is FIRST_OPTION else [option.value for option in options].index(default)].key
    prompt = Prompt(page, gettext("Choose"), choices, default_key, prompt_id=prompt_id)
    return prompt_for_value(prompt, lambda answer: parse_option(options, answer))


def confirm(page: Page, question: str, *commands: Command, prompt_id: str) -> Flow[bool | Command]:
    """Prompt for yes or no. Accept the translated keys and labels, and the English ones where they do not clash."""
    yes = Choice(pgettext("key for Yes", "Y"), gettext("Yes"), value_id="yes")
    no = Choice(pgettext("key for No", "N"), gettext("No"), value_id="no")

    def parse_confirmation(answer: str) -> bool:
        answer = normalize_answer(answer)
        for choice in (yes, no):
            if answer in (normalize_answer(choice.key), normalize_answer(choice.label)):
                return choice is yes
        if answer not in _CONFIRMATIONS_IN_ANY_LOCALE:
            raise ValidationError(gettext("Please answer {yes} or {no}.", yes=yes.key, no=no.key))
        return _CONFIRMATIONS_IN_ANY_LOCALE[answer]

    text = f"{question} {yes.key}/{no.key}"
    prompt = Prompt(page, text, (yes, no), commands=commands, inline_choices=True, prompt_id=prompt_id)
    return prompt_with_commands(prompt, parse_confirmation)


def pause(page: Page, text: str, *commands: Command, prompt_id: str) -> Flow[Command | None]:
    """Wait for any answer. Return the command that it names, or None."""
    choices = [Choice("", gettext("Continue"))]
    prompt = Prompt(page, text, choices, commands=commands, inline_choices=True, prompt_id=prompt_id)
    return prompt_with_commands(prompt, lambda _: None)
