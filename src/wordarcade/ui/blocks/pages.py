"""Pages, which arrange blocks, and prompts, which ask for an answer below a page."""

from collections.abc import Sequence
from copy import replace
from typing import Literal

from wordarcade.ui.blocks.base import BLANK_LINE, CopyableText, Element, Heading, LabeledValue, Link, Text, Upload
from wordarcade.ui.blocks.events import Event
from wordarcade.ui.blocks.gameplay import Clues, Keyboard, Letters, PagedWordList, Picture, Progress, Word, WordPreview
from wordarcade.ui.blocks.results import BarChart, Calendar, Podium, ProgressTable, ResultsMatrix, RoomOverview, Table

MAX_ANSWER_LENGTH = 200


class Row(Element, frozen=True):
    """Columns side by side, which are stacked if the screen is too narrow."""

    columns: Sequence[Sequence[Block]]


type Block = (
    Text
    | Heading
    | Picture
    | Word
    | WordPreview
    | Progress
    | LabeledValue
    | Letters
    | Keyboard
    | PagedWordList
    | Clues
    | Table
    | BarChart
    | Calendar
    | CopyableText
    | Link
    | RoomOverview
    | Podium
    | ResultsMatrix
    | ProgressTable
    | Upload
    | Row
)

# Always hashable, and equal on many screens, so their rendering is worth caching.
CACHEABLE_BLOCK_TYPES = frozenset({Text, LabeledValue, Picture, Word, Keyboard})


class Countdown(Element, frozen=True):
    """A clock that each front end runs down by itself. Only the flow decides when the time is over."""

    label: str
    remaining_milliseconds: int  # when the prompt was built
    is_prominent: bool = False  # the page is about the clock, as before the start of a race


class Page(Element, frozen=True):
    title: str
    blocks: Sequence[Block] = ()
    status: str = ""
    notice: Text = BLANK_LINE  # feedback on the previous answer
    live_values: Sequence[LabeledValue] = ()  # about the other players of a duel or room; shown above the blocks
    countdown: Countdown | None = None
    tip: str = ""  # one sentence or two for a beginner, shown next to the notice
    events: Sequence[Event] = ()  # only on the first prompt after the answer that caused them


class Choice(Element, frozen=True):
    key: str  # the answer that selects it
    label: str
    detail: str = ""
    value_id: str = ""  # identifies what the choice selects, if `key` is only a position or is translated
    is_shortcut: bool = False  # it has a fixed letter for a key, and is present only in some states of the player


class Command(Element, frozen=True):
    """A slash command, which is typed like an answer."""

    name: str
    label: str = ""  # if `name` is not self-explanatory
    key: Literal["", "Esc", "Tab"] = ""  # a shortcut, in front ends that read single keys
    short_label: str = ""  # replaces `label` on a small screen
    is_destructive: bool = False  # an accidental tap must not send it
    button_label: str = ""  # untranslated: see `labels.get_button_label`


class Settings(Element, frozen=True):
    """The player's options that change how a page is presented or answered."""

    quick: bool = False  # one key is a guess
    motion: bool = True
    sound: bool = False
    high_contrast: bool = False
    gallows: bool = True  # only the flow reads this, to select Hangman's picture


class _PromptBase(Element, frozen=True, kw_only=True):
    """Makes `prompt_id` a required keyword, which msgspec supports only for all the fields of a class."""

    prompt_id: str  # a locale-independent name, equal for prompts at which an answer has the same effect


class Prompt(_PromptBase, frozen=True):
    """A page, and the request for an answer that follows it."""

    page: Page
    text: str
    choices: Sequence[Choice] = ()
    default: str = ""  # replaces an empty answer
    commands: Sequence[Command] = ()
    inline_choices: bool = False  # the choices share one line
    masked: bool = False  # the input must not be echoed
    clears_screen: bool = False  # the previous prompt must not remain visible
    is_retry: bool = False  # input is disabled, and the front end sends an empty answer to retry
    is_final: bool = False  # no answer is expected: the page remains on the screen after exit
    resume_token: str = ""  # where a new connection starts. Empty between two resumable prompts
    subscribed_room_code: str = ""  # the room whose updates may change this prompt
    disables_idle_timeout: bool = False  # for a projected screen, which receives no input
    is_ephemeral: bool = False  # a restart of the server erases the player's game
    round_id: str = ""  # shared by prompts for which answers may be typed ahead: the guesses of one round
    allows_resend: bool = True  # False if `resume_token` cannot show whether an unacknowledged answer took effect
    is_remote: bool = False  # set by `join`: the flow accepts `ROOM_UPDATED`, and then reports a lost connection
    discards_type_ahead: bool = False  # set by `join`: input given before this prompt was shown must not answer it
    settings: Settings = Settings()
    guess_letters: str = ""  # the characters, in both cases, of which one is a whole guess
    accepts_text: bool = False  # besides `choices`, such as a room's code at the menu

    @property
    def quick_letters(self) -> str:
        """The characters that are sent at once if they are typed into an empty input line."""
        return self.guess_letters if self.settings.quick else ""

    @property
    def needs_input_line(self) -> bool:
        """Whether there is an answer that no choice or command gives."""
        return self.accepts_text or not self.choices

    @property
    def escape_command(self) -> str:
        """The answer that Esc sends."""
        return next((command.name for command in self.commands if command.key == "Esc"), "/menu")

    @property
    def menu_key(self) -> tuple[str, ...]:
        """Equal for prompts with the same id and the same choices, such as all the guesses of a run.

        Shortcuts are omitted: the answers replayed after a reconnection may themselves have added one.
        """
        return self.prompt_id, *[choice.value_id or choice.key for choice in self.choices if not choice.is_shortcut]

    @property
    def prompt_key(self) -> tuple[str, ...]:
        """Identifies the prompt across connections and room updates. Every saved move changes it."""
        return self.resume_token, *self.menu_key

    @property
    def input_scope(self) -> tuple[str, ...]:
        """Equal for consecutive prompts if an answer given at the first may be applied to the second."""
        return (self.round_id,) if self.round_id else (*self.prompt_key, self.page.notice.text)

    def with_notice(self, notice: Text) -> Prompt:
        """Return the prompt to repeat with `notice`, and so without its events."""
        return replace(self, page=replace(self.page, notice=notice, events=()))

    def with_events(self, *events: Event) -> Prompt:
        return replace(self, page=replace(self.page, events=events))

    def without_events(self) -> Prompt:
        """Return the prompt to keep after it has been shown."""
        return self.with_events() if self.page.events else self
