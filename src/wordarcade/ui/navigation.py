"""Sub-screens, which the player leaves with /back or Esc."""

from copy import replace

from wordarcade.i18n import gettext_noop
from wordarcade.ui.blocks import MAX_ANSWER_LENGTH, Command, Prompt
from wordarcade.ui.flow import INTERRUPTED, Flow, intercept_answers, map_prompts
from wordarcade.ui.prompts import MENU_COMMAND, normalize_command

BACK_COMMAND = Command("/back", key="Esc", button_label=gettext_noop("Back"))


def is_command(answer: str, command: Command) -> bool:
    return len(command.name) <= len(answer) <= MAX_ANSWER_LENGTH and normalize_command(answer) == command.name


def allow_back[T](flow: Flow[T]) -> Flow[T | None]:
    """Run `flow` as a sub-screen, and return None at /back or Esc. A nested sub-screen handles its own /back."""

    def check_answer(prompt: Prompt, answer: str) -> INTERRUPTED | None:
        return INTERRUPTED if BACK_COMMAND not in prompt.commands and is_command(answer, BACK_COMMAND) else None

    def add_back_command(prompt: Prompt) -> Prompt:
        commands = [BACK_COMMAND if command == MENU_COMMAND else command for command in prompt.commands]
        return replace(prompt, commands=commands)

    result = yield from map_prompts(intercept_answers(flow, check_answer), add_back_command)
    return None if result is INTERRUPTED else result
