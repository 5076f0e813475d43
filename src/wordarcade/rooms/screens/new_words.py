"""New words for a room: the arcade's, the host's own, those of an earlier set, or those that most players missed."""

from collections.abc import Mapping
from copy import replace
from datetime import date
from enum import Enum, auto
from functools import partial
from itertools import batched, cycle

from wordarcade.core.errors import ValidationError
from wordarcade.core.groups import ALL_GROUPS, is_for_group
from wordarcade.core.rounds import WordEntry
from wordarcade.games.practice import SpellingGame
from wordarcade.i18n import gettext, gettext_noop
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.group_warnings import list_group_warnings, list_pupils
from wordarcade.rooms.labels import format_room_title
from wordarcade.rooms.models import MAX_ROOM_WORDS, Room, WordSet
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.common import build_room_page, get_private_status
from wordarcade.rooms.screens.custom_words import prompt_for_custom_words
from wordarcade.rooms.screens.menu import TogetherAction, build_word_source_options
from wordarcade.rooms.screens.preview import ListPreview
from wordarcade.rooms.screens.race import prompt_for_race
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_sets import describe_word_set, format_set_title
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Command, Page, Prompt, Text
from wordarcade.ui.dates import format_short_date
from wordarcade.ui.flow import BLOCKING_STEP, Flow, map_prompts
from wordarcade.ui.formatting import join_sentences, join_with_commas
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, choose_option, number_options, parse_option, prompt_with_commands

HARDEST_WORD_COUNT = 10
SETS_PER_PAGE = 12
MORE_SETS_COMMAND = Command("/more", key="Tab", button_label=gettext_noop("More sets"))


class StoredSource(Enum):
    EARLIER_SET = auto()
    HARDEST_WORDS = auto()


def run_new_words(session: PlayerSession, context: RoomContext, room: HostedRoom) -> Flow[Text]:
    """Prompt for a word set and give it to the room. Return the notice for the host's screen."""
    options: list[Option[TogetherAction | StoredSource]] = [
        *(Option[TogetherAction | StoredSource](*option) for option in build_word_source_options()),
        Option(StoredSource.EARLIER_SET, gettext("Earlier words"), gettext("A set again, in any game")),
        Option(StoredSource.HARDEST_WORDS, gettext("Hardest words"), gettext("Practise the most missed ones now")),
    ]
    warning = Text(gettext("Your own words will show on this screen: turn the projector off first."), "accent")
    page = build_room_page(room.code, gettext("The same people start afresh. The results so far are kept."))
    notice, word_set = warning, None
    while word_set is None:  # /back in a sub-screen returns to this menu
        prompt_id = f"host.word_source:{room.code}"
        source = yield from choose_option(replace(page, notice=notice), options, prompt_id=prompt_id)
        try:
            word_set, notice = (yield from allow_back(_prompt_for_word_set(session, context, room, source))), warning
        except ValidationError as error:
            notice = Text(str(error), "bad")
    return give_word_set(context, room, word_set)


def give_word_set(context: RoomContext, room: HostedRoom, word_set: WordSet) -> Text:
    """Make `word_set` the room's current set, and return the notice for the host's screen."""
    room.add_word_set(word_set, context.rate_limiter)
    if warnings := list_group_warnings(word_set.secrets, list_pupils(context.service.require_snapshot(room.code))):
        return Text(join_sentences(*warnings), "accent")
    return BLANK_LINE if word_set.minutes else Text(gettext("Everyone has the new words."), "good")


def _prompt_for_word_set(
    session: PlayerSession, context: RoomContext, room: HostedRoom, source: TogetherAction | StoredSource
) -> Flow[WordSet | None]:
    yield BLOCKING_STEP
    snapshot = context.service.require_snapshot(room.code, force_refresh=True)
    previous = snapshot.room.word_set
    match source:
        case TogetherAction.RACE:
            return (yield from prompt_for_race(session, previous.minutes))._replace(date=session.get_today())
        case StoredSource.HARDEST_WORDS:
            return _build_hardest_set(room, snapshot, session.get_today())
        case StoredSource.EARLIER_SET:
            word_sets = room.sets.load_all()
            if hides_current_words(snapshot.room):
                del word_sets[snapshot.room.set_number]
            set_number = yield from choose_set(snapshot.room, word_sets)
            return (yield from preview_stored_set(session, context, room, word_sets[set_number]))
        case _:
            pupils = list_pupils(snapshot)
            flow = prompt_for_custom_words(
                context.service,
                session.device,
                session.get_today(),
                previous,
                pupils,
                preferred_language=session.builtin_words.language,
            )
            return (yield from mark_as_private(flow))


def preview_stored_set(
    session: PlayerSession, context: RoomContext, room: HostedRoom, word_set: WordSet
) -> Flow[WordSet | None]:
    """Preview a copy of `word_set`, dated today. The host has then seen its words, so it is a custom set."""
    today, pupils = session.get_today(), list_pupils(context.service.require_snapshot(room.code))
    return mark_as_private(ListPreview(word_set._replace(date=today, is_custom=True), pupils, today).run())


def hides_current_words(room: Room) -> bool:
    """Return whether the current set is a race of built-in words, which the host may still want to play."""
    return not room.word_set.is_custom and room.phase is not RacePhase.OVER


def choose_set(room: Room, word_sets: Mapping[int, WordSet], notice: Text = BLANK_LINE) -> Flow[int]:
    """Return the number of one of `word_sets`, listed latest first. Raise `ValidationError` if there is none."""
    if not word_sets:
        raise ValidationError(gettext("This room has no earlier words yet."))
    options = [
        Option(number, format_set_title(number, word_set), _describe_set(word_set))
        for number, word_set in reversed(list(word_sets.items()))
    ]
    page = Page(format_room_title(room.code), [Text(gettext("Which set?"), "strong", centered=True), BLANK_LINE])
    commands = [MORE_SETS_COMMAND] if len(options) > SETS_PER_PAGE else []
    for choices in cycle(batched(number_options(options), SETS_PER_PAGE, strict=False)):
        prompt = Prompt(page, gettext("Choose"), choices, choices[0].key, commands, prompt_id=f"sets.list:{room.code}")
        selected = yield from prompt_with_commands(prompt.with_notice(notice), partial(parse_option, options))
        if not isinstance(selected, Command):
            return selected
    raise AssertionError("Expected at least one page of sets")


def mark_as_private[T](flow: Flow[T]) -> Flow[T]:
    def add_status(prompt: Prompt) -> Prompt:
        status = join_with_commas(prompt.page.status, get_private_status())
        return replace(prompt, page=replace(prompt.page, status=status))

    return map_prompts(flow, add_status)


def _describe_set(word_set: WordSet) -> str:
    game_and_size = describe_word_set(word_set._replace(difficulty="normal", minutes=0))
    return join_with_commas(format_short_date(word_set.date) if word_set.date else "", game_and_size)


def _build_hardest_set(hosted_room: HostedRoom, snapshot: RoomSnapshot, today: date) -> WordSet:
    """Return a set for Practice with up to `HARDEST_WORD_COUNT` words for each pupil, which keep their groups.

    They are in the language of the latest set with a miss. Raise `ValidationError` if nobody has missed a word.
    """
    room = snapshot.room
    hard_words = hosted_room.sets.list_hardest_words(room.set_number - hides_current_words(room))
    word_sets = hosted_room.sets.load_all()
    secret_by_key = {(secret.text, number): secret for number, each in word_sets.items() for secret in each.secrets}
    if not (hard_words := [word for word in hard_words if word in secret_by_key]):
        raise ValidationError(gettext("Nobody has missed a word yet."))
    latest = word_sets[max(word.set_number for word in hard_words)]
    count_by_group = dict.fromkeys({pupil.group for pupil in list_pupils(snapshot)} or {ALL_GROUPS}, 0)
    secrets: dict[str, WordEntry] = {}
    for word in hard_words:
        secret = secret_by_key[word]
        groups = [group for group in count_by_group if is_for_group(secret, group)]
        is_new = secret.text.casefold() not in secrets and word_sets[word.set_number].language == latest.language
        if is_new and all(count_by_group[group] < HARDEST_WORD_COUNT for group in groups):
            secrets[secret.text.casefold()] = secret
            count_by_group.update({group: count_by_group[group] + 1 for group in groups})
    return WordSet(
        SpellingGame.key,
        secrets=list(secrets.values())[:MAX_ROOM_WORDS],
        language=latest.language,
        is_custom=True,
        title=gettext("Hardest words"),
        date=today,
        ignores_accents=latest.ignores_accents,
    )
