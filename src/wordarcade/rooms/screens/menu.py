"""The Play Together menu, from which a room is created or joined."""

from copy import replace
from enum import Enum, auto
from functools import partial

from wordarcade.core.challenge import DUEL_WORD_LENGTHS
from wordarcade.core.errors import ValidationError
from wordarcade.core.names import Player, get_visual_name_key
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, ngettext
from wordarcade.modes.settings import prompt_for_length
from wordarcade.rooms.codes import parse_host_key, parse_room_code
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.models import RoomKind, WordSet
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import format_member_count
from wordarcade.rooms.screens.custom_words import prompt_for_custom_words
from wordarcade.rooms.screens.race import prompt_for_race
from wordarcade.rooms.screens.rally_word import prompt_for_rally_word
from wordarcade.rooms.service import RoomService
from wordarcade.rooms.word_sets import describe_word_set
from wordarcade.session import PlayerSession, prompt_for_name
from wordarcade.ui.blocks import Page, Prompt
from wordarcade.ui.flow import Flow, map_prompts
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import Option, build_prompt_page, choose_option, prompt_for_value
from wordarcade.ui.resume_token import ResumeToken, TokenKind

CUSTOM_WORDS_SCREEN, RALLY_SCREEN = "words", "rally"  # the `detail` of a `PLAY_TOGETHER` token


class TogetherAction(Enum):
    RACE = auto()
    CUSTOM_WORDS = auto()
    DUEL = auto()
    JOIN = auto()
    RALLY = auto()
    LIST_ROOMS = auto()


def build_word_source_options() -> list[Option[TogetherAction]]:
    return [
        Option(TogetherAction.RACE, gettext("Race"), gettext("The arcade's words: you can play too")),
        Option(TogetherAction.CUSTOM_WORDS, gettext("My words"), gettext("Your own list, for a class or a group")),
    ]


def run_together_screen(session: PlayerSession, context: RoomContext, token: ResumeToken) -> Flow[ResumeToken]:
    """Run the menu, or the screen behind it that `token` identifies. Return the next screen."""
    if token.detail == CUSTOM_WORDS_SCREEN:
        flow = _create_custom_room(session, context)
    elif token.detail == RALLY_SCREEN:
        flow = _create_rally(session, context, token.name)
    else:
        return _run_together_menu(session, context)

    def attach_token(prompt: Prompt) -> Prompt:
        """Mark only the first prompt: a client reaches the later ones by replaying its answers."""
        is_first = prompt.prompt_id in ("custom_words.list", "rally.word")
        return replace(prompt, resume_token=str(token)) if is_first else prompt

    return map_prompts(flow, attach_token)


def _run_together_menu(session: PlayerSession, context: RoomContext) -> Flow[ResumeToken]:
    """Create or select a room, and return the screen at which to enter it."""
    options = [
        *build_word_source_options(),
        Option(TogetherAction.DUEL, gettext("Duel"), gettext("Word Challenge on two devices")),
        Option(TogetherAction.JOIN, gettext("Join"), gettext("Type a room's code")),
        Option(TogetherAction.RALLY, gettext("Rally"), gettext("You and a friend set words in turn")),
    ]
    if codes := context.service.list_room_codes(session.device):
        room_count = ngettext("{count} room", "{count} rooms", len(codes))
        options.append(Option(TogetherAction.LIST_ROOMS, gettext("Your rooms"), room_count))
    page = _build_page(gettext("One link brings everyone to the same words."))
    match (yield from choose_option(page, options, prompt_id="together.menu")):
        case TogetherAction.RACE:
            word_set = yield from prompt_for_race(session)
            return ResumeToken(TokenKind.HOST, _create_room(session, context, word_set))
        case TogetherAction.CUSTOM_WORDS:
            return ResumeToken(TokenKind.PLAY_TOGETHER, detail=CUSTOM_WORDS_SCREEN)
        case TogetherAction.RALLY:
            return ResumeToken(TokenKind.PLAY_TOGETHER, detail=RALLY_SCREEN)
        case TogetherAction.DUEL:
            return (yield from _create_duel_room(session, context))
        case TogetherAction.JOIN:
            prompt = Prompt(
                _build_page(gettext("What is the room's code?")), gettext("Code"), prompt_id="together.code"
            )
            return (yield from prompt_for_value(prompt, partial(resolve_link, context.service, session.device)))
        case TogetherAction.LIST_ROOMS:
            return (yield from _choose_room(context.service, session.device, codes))


def _create_custom_room(session: PlayerSession, context: RoomContext) -> Flow[ResumeToken]:
    word_set = yield from prompt_for_custom_words(
        context.service, session.device, session.get_today(), preferred_language=session.builtin_words.language
    )
    return ResumeToken(TokenKind.HOST, _create_room(session, context, word_set))


def _create_rally(session: PlayerSession, context: RoomContext, answered_code: str) -> Flow[ResumeToken]:
    """`answered_code` is that of the room of one word from which the player sends one back, if any."""
    if not session.player.name:
        yield from prompt_for_name(session, gettext("Rally"), prompt_id="rally.own_name")
    word_set = yield from prompt_for_rally_word(
        gettext("Think of a word for a friend to guess."), session.builtin_words
    )
    snapshot = context.service.load_snapshot(answered_code) if answered_code else None
    sender = _find_sender(session, snapshot) if snapshot else None
    players = [session.player, sender] if sender else [session.player]
    return ResumeToken(TokenKind.ROOM, context.service.create_rally(word_set, players, context.rate_limiter))


def _find_sender(session: PlayerSession, snapshot: RoomSnapshot) -> Player | None:
    """Return the host of a room whose one word only this player has played, if the host has one device and a name."""
    word_set, member_devices = snapshot.room.word_set, [member.device for member in snapshot.members]
    is_personal = word_set.is_custom and len(word_set.secrets) == 1 and member_devices == [session.device]
    if not is_personal or len(snapshot.host_devices) != 1 or session.device in snapshot.host_devices:
        return None
    (device,) = snapshot.host_devices
    name = session.store.devices.load_preferences(device).name
    is_distinct = get_visual_name_key(name) != get_visual_name_key(session.player.name)
    return Player(device, name) if name and is_distinct else None


def resolve_link(service: RoomService, device: str, text: str) -> ResumeToken:
    """Return the screen for a code or link. A host link makes `device` a host first. Raise `ValidationError`."""
    if not (code := parse_room_code(text)):
        raise ValidationError(gettext("A code is six letters and digits."))
    if not (key := parse_host_key(text)):
        return ResumeToken(TokenKind.ROOM_LINK, code)
    service.sign_in_host(code, key, device)
    return ResumeToken(TokenKind.HOST, code)


def _build_page(question: str) -> Page:
    return build_prompt_page(gettext("Play Together"), question)


def _create_room(session: PlayerSession, context: RoomContext, word_set: WordSet) -> str:
    word_set = word_set._replace(date=word_set.date or session.get_today())
    return context.service.create_room(word_set, session.device, context.rate_limiter).code


def _create_duel_room(session: PlayerSession, context: RoomContext) -> Flow[ResumeToken]:
    game = GAMES["challenge"]
    word_length = yield from prompt_for_length(game, DUEL_WORD_LENGTHS)
    word_set = WordSet(game.key, language=session.builtin_words.language, duel_word_length=word_length)
    code = _create_room(session, context, word_set)
    if snapshot := context.service.load_snapshot(code):
        context.service.join_room(snapshot.room, session.device, session.player.name)
    return ResumeToken(TokenKind.ROOM, code)


def _choose_room(service: RoomService, device: str, codes: list[str]) -> Flow[ResumeToken]:
    options = []
    for snapshot in filter(None, map(service.load_snapshot, codes)):
        room = snapshot.room
        token = ResumeToken(TokenKind.HOST if room.kind is RoomKind.GROUP else TokenKind.ROOM, room.code)
        options.append(Option(token, room.code, _describe_room(snapshot, device)))
    return choose_option(_build_page(gettext("Which room?")), options, prompt_id="together.rooms")


def _describe_room(snapshot: RoomSnapshot, device: str) -> str:
    if snapshot.room.kind is not RoomKind.RALLY:
        return join_with_commas(
            snapshot.room.title or describe_word_set(snapshot.room.word_set), format_member_count(len(snapshot.members))
        )
    friend = next((member for member in snapshot.members if member.device != device), None)
    return gettext("Rally with {name}", name=friend.name) if friend else gettext("Rally, waiting for a friend")
