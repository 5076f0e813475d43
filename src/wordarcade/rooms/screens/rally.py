"""A member's screens for one turn of a rally: guessing and answering a word, or watching their own."""

from enum import Enum, auto
from typing import Any

from wordarcade.core.runs import Run
from wordarcade.games import GAMES
from wordarcade.i18n import gettext
from wordarcade.modes.view import build_conflict_notice
from wordarcade.rooms.errors import WordInPlayError, WordSetQuotaError
from wordarcade.rooms.models import Member
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.modes.rally import find_current_turn, list_finished_turns, play_rally_turn
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.screens.rally_pages import (
    build_history_page,
    build_invitation_page,
    build_spectator_page,
    list_spectator_events,
)
from wordarcade.rooms.screens.rally_word import prompt_for_rally_word
from wordarcade.storage.store import VersionConflictError
from wordarcade.ui.blocks import BLANK_LINE, Page, Prompt, Text
from wordarcade.ui.flow import BLOCKING_STEP, INTERRUPTED, Flow
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import (
    Option,
    build_prompt_page,
    confirm,
    number_options,
    parse_option,
    pause,
    prompt_for_value,
)


class RallyAction(Enum):
    SEND_WORD = auto()
    REPLACE_WORD = auto()
    SHOW_HISTORY = auto()
    UNLINK_FRIEND = auto()
    DELETE = auto()


class RallyScreen:
    """Only a member who knows the current word reaches the menu, so a guesser cannot take over the setter's seat."""

    def __init__(self, membership: Membership) -> None:
        self._membership = membership
        self._session, self._context, self._room, self._member_id = membership
        self._service = self._context.service
        self._is_setter = self._room.setter_id == self._member_id
        self._seen_guess_count: int | None = None  # by the setter; None before their first page

    def run(self) -> Flow[Text]:
        """Run until the rally has another word, and return a notice for its first screen."""
        result_page = None
        if not self._is_setter and not (result_page := (yield from self._guess_word())):
            return BLANK_LINE
        notice = BLANK_LINE
        while (snapshot := self._service.require_snapshot(self._room.code)).room.set_number == self._room.set_number:
            action = yield from self._prompt_for_action(snapshot, result_page, notice)
            if action is INTERRUPTED or action is None:
                notice = BLANK_LINE
                continue
            try:
                notice = (yield from allow_back(self._run_action(snapshot, action))) or BLANK_LINE
            except (WordInPlayError, WordSetQuotaError) as error:
                notice = Text(str(error), "bad")
            except VersionConflictError:
                return build_conflict_notice()
        return BLANK_LINE

    def _guess_word(self) -> Flow[Page | None]:
        """Show how the member's own last word went, and play the current one. Return None if it was replaced."""
        snapshot = self._service.require_snapshot(self._room.code)
        if snapshot.room.set_number != self._room.set_number or not (setter := snapshot.get_opponent(self._member_id)):
            return None
        if not find_current_turn(snapshot) and (turns := list_finished_turns(snapshot)):
            game = GAMES[self._room.word_set.game].title
            next_step = gettext("Now {name} has a word for you, in {game}!", name=setter.name, game=game)
            page = build_spectator_page(self._session, turns[0], setter.name, next_step)
            yield from pause(page, gettext("Press Enter to guess it"), prompt_id="rally.recap")
        _, run, page = yield from play_rally_turn(self._membership, setter.name)
        return page if run.round.is_over else None

    def _prompt_for_action(
        self, snapshot: RoomSnapshot, result_page: Page | None, notice: Text
    ) -> Flow[RallyAction | INTERRUPTED | None]:
        """Return `INTERRUPTED` once `snapshot` is stale, and None if the setter only presses Enter."""
        run, friend = find_current_turn(snapshot), snapshot.get_opponent(self._member_id)
        run_version = run.version if run else 0
        options = self._build_options(snapshot, friend, run_version)
        prompt = Prompt(
            result_page or self._build_setter_page(snapshot, run, friend),
            gettext("Choose"),
            number_options(options),
            "" if self._is_setter else "1",
            inline_choices=True,
            prompt_id=f"rally.menu:{run_version}",  # so that screen readers and the line interface announce each move
        )
        prompt = prompt.with_notice(notice) if notice.text else prompt
        menu = prompt_for_value(prompt, lambda answer: parse_option(options, answer) if answer else None)
        return self._context.subscribe_until_snapshot(
            menu, self._room.code, lambda latest: latest.version != snapshot.version
        )

    def _build_setter_page(self, snapshot: RoomSnapshot, run: Run[Any] | None, friend: Member | None) -> Page:
        """Queue the events of new guesses. If the page has the word's result, record that the setter has seen it."""
        if run and self._seen_guess_count is not None:
            self._session.pending_events += list_spectator_events(self._session, run, self._seen_guess_count)
        self._seen_guess_count = len(run.round.guesses) if run else 0
        if not (run and run.version and friend):
            setter = snapshot.get_member(self._member_id)
            assert setter, f"Expected the setter to be a member of rally {self._room.code}"
            return build_invitation_page(self._context, snapshot, setter)
        if not run.round.is_over:
            return build_spectator_page(self._session, run, friend.name)
        self._service.mark_rally_result_seen(self._room)
        next_step = gettext("It is {name}'s turn to send one back.", name=friend.name)
        return build_spectator_page(self._session, run, friend.name, next_step)

    def _build_options(
        self, snapshot: RoomSnapshot, friend: Member | None, run_version: int
    ) -> list[Option[RallyAction]]:
        options = []
        if not self._is_setter:
            options.append(Option(RallyAction.SEND_WORD, gettext("Send one back")))
        elif not run_version:
            options.append(Option(RallyAction.REPLACE_WORD, gettext("Change word")))
        if any(member.finished_count for member in snapshot.members):
            options.append(Option(RallyAction.SHOW_HISTORY, gettext("Turns")))
        if friend:
            options.append(Option(RallyAction.UNLINK_FRIEND, gettext("New device")))
        return [*options, Option(RallyAction.DELETE, gettext("End rally"))]

    def _run_action(self, snapshot: RoomSnapshot, action: RallyAction) -> Flow[Text]:
        """Perform `action`, and return the notice for the menu."""
        friend = snapshot.get_opponent(self._member_id)
        match action:
            case RallyAction.SEND_WORD if friend:
                yield from self._set_word(gettext("Think of a word for {name} to guess.", name=friend.name))
            case RallyAction.REPLACE_WORD:
                word = self._room.word_set.secrets[0].text
                yield from self._set_word(gettext("Your word is “{word}”. Type another to replace it.", word=word))
            case RallyAction.SHOW_HISTORY:
                yield from pause(
                    build_history_page(snapshot), gettext("Press Enter to go back"), prompt_id="rally.turns"
                )
            case RallyAction.UNLINK_FRIEND if friend:
                return (yield from self._unlink_friend(friend))
            case RallyAction.DELETE:
                warning = gettext("Its words and its score will be gone for good, for both of you.")
                page = build_prompt_page(gettext("Rally"), warning)
                if (yield from confirm(page, gettext("End the rally?"), prompt_id="rally.delete")):
                    yield BLOCKING_STEP
                    self._service.delete_rally(self._room)
        return BLANK_LINE

    def _set_word(self, request: str) -> Flow[None]:
        word_set = yield from prompt_for_rally_word(request, self._session.builtin_words)
        self._service.set_rally_word(self._room, self._member_id, word_set, self._context.rate_limiter)

    def _unlink_friend(self, friend: Member) -> Flow[Text]:
        explanation = gettext("Whoever next opens the link can go on as {name}, with their points.", name=friend.name)
        question = gettext("Does {name} have a new device?", name=friend.name)
        if not (
            yield from confirm(build_prompt_page(gettext("Rally"), explanation), question, prompt_id="rally.unlink")
        ):
            return BLANK_LINE
        self._service.unlink_rally_member(self._room, friend)
        link = self._context.build_room_link(self._room.code)
        return Text(gettext("{name} can now open {link} on the new device.", name=friend.name, link=link), "good")
