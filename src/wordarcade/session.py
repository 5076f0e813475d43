"""The state that flows work with: the services that all players share, and one player's session."""

from collections.abc import Callable
from datetime import date
from random import Random
from typing import Any, NamedTuple, Protocol

from wordarcade.core.errors import ValidationError
from wordarcade.core.names import BOARD_NAME_RULE, NameRule, Player, parse_player_name
from wordarcade.i18n import get_locale, gettext
from wordarcade.storage.devices import DevicePreferences
from wordarcade.storage.leaderboard_sync import NullLeaderboardSync
from wordarcade.storage.store import Store
from wordarcade.ui.blocks import BLANK_LINE, Block, Event, Page, Prompt, Settings, Text
from wordarcade.ui.flow import Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.prompts import Option, prompt_for_value
from wordarcade.ui.resume_token import ResumeToken
from wordarcade.words.profanity import is_profane
from wordarcade.words.word_list import BUILTIN_LISTS, BUILTIN_WORDS, BuiltinWordList, WordList

MAX_SHOWN_TIP_COUNT = 250  # on one device: enough for a class that shares it
QUICK_TIP_KEY = "/quick"  # the other tips have the key of their game
NAMELESS_MEMBER_KEY = "room"  # stored as a tip, to distinguish a member without a name from a new visitor


class AppContext[Rooms = Any](NamedTuple):
    """The services that all sessions of a process share."""

    store: Store
    leaderboard_sync: NullLeaderboardSync
    rng: Random
    rooms: Rooms | None = None  # opaque to this layer, which is below the rooms package
    rooms_unavailable_message: str = ""  # untranslated; displayed by a server that has no `rooms`
    is_ephemeral: bool = False  # a restart erases `store`, as on a dyno without DATABASE_URL
    newcomer_words_follow_locale: bool = False  # False if `--language` was given


class RoomNavigator(Protocol):
    """Hands a session over to the room screens. Each flow returns when the player goes back to the main menu."""

    @property
    def is_browser(self) -> bool: ...

    def run_screens(self, session: PlayerSession, token: ResumeToken) -> Flow[None]:
        """Start at the screen that `token` identifies. Raise `ValidationError` if it cannot be opened."""

    def list_waiting_rooms(self, session: PlayerSession) -> list[Option[ResumeToken]]:
        """Return a menu entry for each room in which it is the device's turn."""

    def open_link(self, session: PlayerSession, text: str) -> Flow[None]:
        """Start in the room of a code, room link or host link. Raise `ValidationError` if it cannot be opened."""


class PlayerSession:
    """One connection or terminal: its device, its preferences and the word list that it plays with.

    `persist_preferences` is False where strangers share `device`: preferences are then neither loaded nor saved.
    If `words` are built in, their language is only the default, which the device's preference overrides.
    """

    def __init__(
        self,
        app: AppContext,
        words: WordList,
        device: str,
        get_today: Callable[[], date] = date.today,
        *,
        persist_preferences: bool = True,
        is_program: bool = False,
    ) -> None:
        self.app = app
        self.store = app.store
        self.words = words
        self.device = device
        self.get_today = get_today
        self.persist_preferences = persist_preferences
        self.is_program = is_program  # a pipe or a program's socket, whose words do not depend on its locale
        self.preferences = self.store.devices.load_preferences(device) if persist_preferences else DevicePreferences()
        # For Daily Word and races. They are also `words`, unless that is a custom list.
        self.builtin_words = words if isinstance(words, BuiltinWordList) else BUILTIN_WORDS
        if self.preferences.word_language in BUILTIN_LISTS:
            self.select_word_language(self.preferences.word_language)
        self.select_newcomer_words()
        self.has_confirmed_name = False  # the name was given in this session, and not only loaded
        self.settings = self._build_settings()
        # For the next prompt, to which `attach_player_state` adds them.
        self.pending_events: list[Event] = []
        self.has_pending_quick_offer = False
        # Set by a server: its base URL, and its rooms if it has any.
        self.origin = ""
        self.room_navigator: RoomNavigator | None = None
        # Set by a terminal that may connect to servers: returns the flow that plays at a URL.
        self.join_server: Callable[[str], Flow[object]] | None = None

    @property
    def player(self) -> Player:
        return Player(self.device, self.preferences.name)

    @property
    def category(self) -> str:
        """The preferred category, or an empty string if `words` does not have it."""
        return self.preferences.category if self.preferences.category in self.words.categories else ""

    def set_player_name(self, name: str) -> None:
        if self._has_newcomer_words and self.builtin_words is not BUILTIN_WORDS:  # so that no later locale changes them
            self.update_preferences(name=name, word_language=self.builtin_words.language)
        else:
            self.update_preferences(name=name)
        self.has_confirmed_name = True

    @property
    def _has_newcomer_words(self) -> bool:
        is_newcomer = not (self.is_program or self.preferences.name or self.preferences.word_language)
        return is_newcomer and self.app.newcomer_words_follow_locale

    def select_newcomer_words(self) -> None:
        """Use the words of the current locale, unless the device has given a name or chosen a word language."""
        if self._has_newcomer_words and get_locale() in BUILTIN_LISTS:
            self.select_word_language(get_locale())

    def select_word_language(self, language: str) -> None:
        """Use the built-in words of `language` in this session, without saving the choice."""
        if self.words is self.builtin_words:
            self.words = BUILTIN_LISTS[language]
        self.builtin_words = BUILTIN_LISTS[language]

    def adopt_member_name(self, name: str) -> None:
        """Set the player's name to a room member's, or clear it if that is too short or too long for a leaderboard."""
        try:
            self.set_player_name(validate_player_name(name))
        except ValidationError:
            self.update_preferences(name="")
            self.has_confirmed_name = False
            self.record_tips(NAMELESS_MEMBER_KEY)

    def update_preferences(self, **changes: Any) -> None:
        """Set fields of `preferences`. Only those are saved, since another window may have changed the others."""
        preferences = self.preferences._replace(**changes)
        if preferences == self.preferences:
            return
        if self.persist_preferences:
            self.store.devices.save_preferences(self.device, **changes)
        self.preferences = preferences
        self.settings = self._build_settings()

    def set_quick(self, is_quick: bool) -> None:
        """Set one-key guessing for this player alone: for another, it would turn a typed word into several guesses."""
        other_keys = [key for key in self._reload_preferences().quick_players if key != self.player.key]
        self.update_preferences(quick_players=(*other_keys, self.player.key) if is_quick else tuple(other_keys))
        self.record_tips(QUICK_TIP_KEY)

    def has_seen_tip(self, tip_key: str) -> bool:
        return f"{tip_key}/{self.player.key}" in self.preferences.shown_tips

    def record_tips(self, *tip_keys: str) -> None:
        """Record that the player no longer needs these tips."""
        entries = [f"{tip_key}/{self.player.key}" for tip_key in tip_keys if not self.has_seen_tip(tip_key)]
        if entries:
            shown_tips = dict.fromkeys((*self._reload_preferences().shown_tips, *entries))
            self.update_preferences(shown_tips=tuple(shown_tips)[-MAX_SHOWN_TIP_COUNT:])

    def _reload_preferences(self) -> DevicePreferences:
        """Read a list of names before changing it: saving the session's copy would restore a name erased since."""
        return self.store.devices.load_preferences(self.device) if self.persist_preferences else self.preferences

    def _build_settings(self) -> Settings:
        preferences = self.preferences
        return Settings(
            quick=bool(preferences.quick_players) and self.player.key in preferences.quick_players,
            motion=preferences.motion,
            sound=preferences.sound,
            high_contrast=preferences.high_contrast,
            gallows=preferences.gallows,
        )


def validate_player_name(answer: str, rule: NameRule = BOARD_NAME_RULE) -> str:
    """Return the normalized name. Raise `ValidationError` if it is malformed or profane."""
    name = parse_player_name(answer, rule)
    if is_profane(name):
        raise ValidationError(join_sentences(gettext("Please choose a friendlier name."), gettext(rule.description)))
    return name


def build_name_blocks(rule: NameRule = BOARD_NAME_RULE) -> list[Block]:
    """Return the blocks of a page that asks for the player's name."""
    question = Text(gettext("What is your name?"), "strong", centered=True)
    return [BLANK_LINE, question, BLANK_LINE, Text(gettext(rule.instruction), "quiet", centered=True)]


def prompt_for_name(session: PlayerSession, title: str, *, prompt_id: str) -> Flow[None]:
    """Set the player's name from a prompt whose default is the previous name."""
    blocks = build_name_blocks()
    if previous_name := session.preferences.name:
        blocks.append(Text(gettext("Press Enter to play as {name}.", name=previous_name), "quiet", centered=True))
    prompt = Prompt(Page(title, blocks), gettext("Name"), default=previous_name, prompt_id=prompt_id)
    session.set_player_name((yield from prompt_for_value(prompt, validate_player_name)))
