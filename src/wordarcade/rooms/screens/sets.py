"""The host's menu of a room's sets: correcting, labelling, reusing and deleting one."""

from enum import Enum, auto
from functools import partial

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.errors import ValidationError
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.group_warnings import list_group_warnings, list_pupils
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.repository.word_sets import check_edit
from wordarcade.rooms.screens.new_words import (
    choose_set,
    give_word_set,
    hides_current_words,
    mark_as_private,
    preview_stored_set,
)
from wordarcade.rooms.screens.set_labels import prompt_for_set_date, prompt_for_set_title
from wordarcade.rooms.screens.word_editor import WordEditor
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_edits import WordEdit
from wordarcade.rooms.word_sets import describe_word_set, filter_playable_words, format_set_title
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import BLANK_LINE, Block, Page, Text
from wordarcade.ui.dates import format_date
from wordarcade.ui.flow import BLOCKING_STEP, Flow
from wordarcade.ui.formatting import join_sentences
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import NO_DEFAULT, Option, choose_option, confirm
from wordarcade.words.custom_list import CustomWordList


class SetAction(Enum):
    EDIT_WORDS = auto()
    SET_TITLE = auto()
    SET_DATE = auto()
    REUSE = auto()
    DELETE = auto()


def run_sets_menu(session: PlayerSession, context: RoomContext, room: HostedRoom) -> Flow[Text]:
    """Run until /back, or until a set is reused. Return the notice for the host's screen."""
    notice = BLANK_LINE
    while True:
        yield BLOCKING_STEP
        word_sets = room.sets.load_all()
        set_number = yield from choose_set(context.service.require_snapshot(room.code).room, word_sets, notice)
        result = yield from allow_back(SetMenu(session, context, room, set_number).run())
        if isinstance(result, WordSet):
            return give_word_set(context, room, result)
        notice = result or BLANK_LINE


class SetMenu:
    """Its own page shows no word, so it may be projected."""

    def __init__(self, session: PlayerSession, context: RoomContext, room: HostedRoom, set_number: int) -> None:
        self._session, self._context, self._room, self._number = session, context, room, set_number

    def run(self) -> Flow[WordSet | Text]:
        """Return a new set to give to the room or, once this one is deleted, a notice."""
        while True:
            yield BLOCKING_STEP
            word_set, sets, today = self._load_word_set(), self._room.sets, self._session.get_today()
            title = format_set_title(self._number, word_set)
            match (yield from self._prompt_for_action(title, word_set)):
                case SetAction.EDIT_WORDS:
                    room = self._load_snapshot().room
                    is_closed = not room.is_set_open(self._number)
                    editor = WordEditor(
                        title, self._load_word_set, self._save_edit, has_roster=room.has_roster, is_closed=is_closed
                    )
                    yield from mark_as_private(editor.run())
                case SetAction.SET_TITLE:
                    if text := (yield from allow_back(prompt_for_set_title(title, word_set.title))):
                        sets.relabel(self._number, partial(WordSet._replace, title=text))
                case SetAction.SET_DATE:
                    if day := (yield from allow_back(prompt_for_set_date(title, word_set.date, today))):
                        sets.relabel(self._number, partial(WordSet._replace, date=day))
                case SetAction.REUSE:
                    flow = preview_stored_set(self._session, self._context, self._room, word_set)
                    if new_set := (yield from allow_back(flow)):
                        return new_set
                case SetAction.DELETE:
                    if (yield from allow_back(self._delete(title))):
                        return Text(gettext("Deleted: {title}", title=title), "good")

    def _load_word_set(self) -> WordSet:
        return self._room.sets.load(self._number)

    def _load_snapshot(self) -> RoomSnapshot:
        return self._context.service.require_snapshot(self._room.code, force_refresh=True)

    def _prompt_for_action(self, title: str, word_set: WordSet) -> Flow[SetAction]:
        snapshot = self._load_snapshot()
        is_current = self._number == snapshot.room.set_number
        options = [
            Option(SetAction.EDIT_WORDS, gettext("Edit words"), gettext("Correct or drop a word or a hint")),
            Option(SetAction.SET_TITLE, gettext("Title"), word_set.title),
            Option(SetAction.SET_DATE, gettext("Date"), format_date(word_set.date) if word_set.date else ""),
            Option(SetAction.REUSE, gettext("Use again"), gettext("As new words, in any game")),
        ]
        if not is_current:
            options.append(Option(SetAction.DELETE, gettext("Delete"), gettext("With its results")))
        elif hides_current_words(snapshot.room):
            options = [option for option in options if option.value in (SetAction.SET_TITLE, SetAction.SET_DATE)]
        blocks: list[Block] = [BLANK_LINE, Text(describe_word_set(word_set), "strong", centered=True)]
        for warning in list_group_warnings(word_set.secrets, list_pupils(snapshot)) if is_current else ():
            blocks.append(Text(warning, "accent", centered=True))
        notice = Text(gettext("Your own words will show on this screen: turn the projector off first."), "accent")
        status = gettext("Set {number}", number=self._number) if word_set.title else ""
        page = Page(title, [*blocks, BLANK_LINE], status, notice if word_set.is_custom else BLANK_LINE)
        return choose_option(page, options, prompt_id=f"sets.menu:{self._room.code}/{self._number}", default=NO_DEFAULT)

    def _save_edit(self, edit: WordEdit) -> Flow[bool]:
        """Save `edit`, after a confirmation if it deletes results. Raise `ValidationError` if it is rejected."""
        yield BLOCKING_STEP
        word_set, (old, new) = self._load_word_set(), edit
        check_edit(self._load_snapshot().room, self._number, word_set, edit)
        game, alphabet = GAMES[word_set.game], ALPHABETS[word_set.language]
        if new and not filter_playable_words(CustomWordList("", [new], alphabet), game, word_set.difficulty):
            raise ValidationError(gettext("{game} cannot play {word}.", game=game.title, word=new.text))
        if old and (count := self._room.sets.count_lost_results(self._number, word_set, edit)):
            loss = ngettext(
                "The result of {count} player for {word} will be deleted.",
                "The results of {count} players for {word} will be deleted.",
                count,
                word=old.text,
            )
            is_respelled = new and not edit.keeps_results(word_set)
            replay = gettext("They get {word} to play instead.", word=new.text) if new and is_respelled else ""
            question = gettext("Change it?") if new else gettext("Drop it?")
            page = _build_page(
                format_set_title(self._number, word_set), loss, replay, gettext("All other results stay.")
            )
            if not (yield from allow_back(confirm(page, question, prompt_id=f"sets.edit:{old.text}"))):
                return False
            yield BLOCKING_STEP
        self._room.sets.edit_word(self._number, edit)
        return True

    def _delete(self, title: str) -> Flow[bool]:
        loss = gettext("Its words and everyone's results for it will be gone for good.")
        page = _build_page(title, loss, gettext("The other sets keep their numbers."))
        prompt_id = f"sets.delete:{self._room.code}/{self._number}"
        if not (yield from confirm(page, gettext("Delete this set?"), prompt_id=prompt_id)):
            return False
        yield BLOCKING_STEP
        while not self._room.sets.delete_chunk(self._number):
            yield BLOCKING_STEP
        return True


def _build_page(title: str, warning: str, *details: str) -> Page:
    blocks = [Text(warning, "strong", centered=True), Text(join_sentences(*details), centered=True)]
    return Page(title, [BLANK_LINE, *blocks, BLANK_LINE])
