"""A duel on two devices. Each member has a run with one round for each match, so they need not be online together."""

from collections.abc import Callable, Sequence
from copy import replace

from wordarcade.core.challenge import ChallengeRound, DuelRound, parse_word_guess
from wordarcade.core.rounds import WordEntry
from wordarcade.core.runs import Run
from wordarcade.i18n import gettext, pgettext
from wordarcade.modes.base import GameMode, RunResult, RunUpdate
from wordarcade.modes.duel import NO_HINTS_MESSAGE, DuelRun
from wordarcade.modes.loop import play_new_run, play_run
from wordarcade.modes.matches import MatchHalf, Scoreboard, build_target_value, compute_match_tally, select_halves
from wordarcade.modes.view import RunView, build_conflict_notice
from wordarcade.rooms.labels import abbreviate_name
from wordarcade.rooms.links import get_link_warning
from wordarcade.rooms.models import Member
from wordarcade.rooms.modes.membership import Membership
from wordarcade.rooms.modes.standings import build_rank_value
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.scoring import score_round
from wordarcade.storage.store import VersionConflictError
from wordarcade.ui.blocks import BLANK_LINE, Block, Choice, LabeledValue, Page, Prompt, RoomOverview, Text
from wordarcade.ui.flow import INTERRUPTED, Flow
from wordarcade.ui.formatting import join_with_commas
from wordarcade.ui.prompts import ReturnToMenu, build_prompt_page, confirm, prompt_for_value


class RoomDuelView(RunView[ChallengeRound]):
    def build_opening_notice(self, run: DuelRun) -> Text:
        if run.round.guesses:
            return super().build_opening_notice(run)
        length = len(run.round.normalized_secret)
        message = gettext("Both secrets are locked. Guess your rival's word of {length} letters!", length=length)
        return Text(message, "accent")

    def build_final_page(self, run: DuelRun) -> Page:
        return Page(self.game.title)  # never displayed: the run ends only when it is deleted


class RoomDuelMode(GameMode[ChallengeRound]):
    no_hints_message = NO_HINTS_MESSAGE

    def __init__(self, membership: Membership) -> None:
        source = membership.create_source()
        super().__init__(source, membership.create_recorder(DuelRound, score_round), RoomDuelView(source))
        self._context, self._room, self._member_id = membership.context, membership.room, membership.member_id

    def start(self) -> Flow[RunResult]:
        """Play the saved run, or exchange the first secrets and play a new one."""
        if run := self.recorder.find_run():
            return (yield from play_run(self, run))
        secret = yield from self._exchange_secrets(0)
        return (yield from play_new_run(self, Run(self.run_key, self.create_round(secret), self._member_id)))

    def advance_run(self, run: DuelRun, notice: Text) -> Flow[RunUpdate[ChallengeRound]]:
        """Start a rematch, offering it first unless the member has already set its secret."""
        next_match_index = run.round_number + 1
        if not _has_set_secret(self._load_snapshot(), self._member_id, next_match_index):
            yield from self._offer_rematch(run)
        secret = yield from self._exchange_secrets(next_match_index)
        run = run.start_next_round(self.create_round(secret))
        return run, self.view.build_opening_notice(run)

    def _offer_rematch(self, run: DuelRun) -> Flow[None]:
        """Wait for the opponent's half and display the result. Raise `ReturnToMenu` if the member declines."""
        match_index = run.round_number
        page = self.view.build_result_page(run, suffix=gettext("Your rival is still guessing."))
        snapshot = yield from self._wait_until(
            lambda snapshot: len(select_halves(_list_halves(snapshot), match_index)) == 2,
            _build_waiting_prompt(page, "room_duel.wait_for_result"),
        )
        result = _build_scoreboard(snapshot, self._member_id).format_match_result(match_index)
        page = self.view.build_page(run, Text(result, "strong"))
        if not (yield from confirm(page, gettext("Rematch?"), prompt_id="room_duel.rematch")):
            self._context.service.decline_rematch(self._room.code, self._member_id, match_index + 1)
            raise ReturnToMenu

    def _exchange_secrets(self, match_index: int) -> Flow[WordEntry]:
        """Prompt for the member's secret unless it is set, then wait for the opponent's and return that."""

        def has_opponent_secret(snapshot: RoomSnapshot) -> bool:
            return len(_get_opponent_secrets(snapshot, self._member_id)) > match_index

        def has_opponent_replied(snapshot: RoomSnapshot) -> bool:
            opponent = snapshot.get_opponent(self._member_id)
            has_declined = opponent is not None and opponent.declined_match == match_index > 0
            return has_declined or has_opponent_secret(snapshot)

        notice = BLANK_LINE
        if not _has_set_secret(self._load_snapshot(), self._member_id, match_index):
            notice = yield from self._prompt_for_secret(match_index)
        prompt = _build_waiting_prompt(self._build_locked_page(match_index, notice), "room_duel.wait_for_secret")
        snapshot = yield from self._wait_until(has_opponent_replied, prompt)
        if not has_opponent_secret(snapshot) and (opponent := snapshot.get_opponent(self._member_id)):
            prompt = _build_declined_prompt(self.game.title, opponent)
            snapshot = yield from self._wait_until(has_opponent_secret, prompt, exits_on_answer=True)
        return WordEntry(_get_opponent_secrets(snapshot, self._member_id)[match_index])

    def _prompt_for_secret(self, match_index: int) -> Flow[Text]:
        """Save the member's secret. Return a notice, which is blank unless another window saved one first."""
        length = self._room.word_set.duel_word_length
        request = gettext("Think of a word of {length} letters for your rival.", length=length)
        page = build_prompt_page(self.game.title, request)
        prompt = Prompt(page, gettext("Your secret"), masked=True, prompt_id="room_duel.secret")
        secret = yield from prompt_for_value(prompt, lambda answer: parse_word_guess(answer, length, self.source.words))
        try:
            self._context.service.set_duel_secret(self._room.code, self._member_id, match_index, secret)
        except VersionConflictError:
            return build_conflict_notice()
        return BLANK_LINE

    def _build_locked_page(self, match_index: int, notice: Text) -> Page:
        """Before the first match, the page includes the link that invites the opponent."""
        message = Text(gettext("Your secret is locked: waiting for your rival's."), "strong", centered=True)
        blocks: list[Block] = [BLANK_LINE, message]
        if match_index == 0:
            blocks.insert(0, RoomOverview(self._room.code, self._context.build_room_link(self._room.code), [], 0))
            if not notice.text:
                notice = Text(get_link_warning(self._context), "quiet")
        return Page(self.game.title, blocks, notice=notice)

    def _wait_until(
        self, condition: Callable[[RoomSnapshot], bool], prompt: Prompt, *, exits_on_answer: bool = False
    ) -> Flow[RoomSnapshot]:
        """Display `prompt` until a snapshot meets `condition`, and return that snapshot.

        An answer reloads the snapshot, or with `exits_on_answer` raises `ReturnToMenu`.
        """
        while not condition(snapshot := self._load_snapshot()):
            answer = yield from self._context.subscribe_until_snapshot(
                prompt_for_value(prompt, str), self._room.code, condition
            )
            if exits_on_answer and answer is not INTERRUPTED:
                raise ReturnToMenu
        return snapshot

    def _load_snapshot(self) -> RoomSnapshot:
        return self._context.service.require_snapshot(self._room.code)


def build_duel_values(snapshot: RoomSnapshot, member_id: str) -> list[LabeledValue]:
    """Return the member's rank, target or wins, and the opponent's progress: three at most, for small screens."""
    halves, opponent = _list_halves(snapshot), snapshot.get_opponent(member_id)
    tally = compute_match_tally(halves, member_id)
    values = [build_rank_value(2 if tally.lost > tally.won else 1, len(snapshot.members))]
    if not opponent:
        return values
    match_index = max(0, len(snapshot.duel_secrets.get(member_id, ())) - 1)
    current_halves = select_halves(halves, match_index)
    if [half.guesser_key for half in current_halves] == [opponent.id]:
        values.append(build_target_value(current_halves[0]))
    elif tally.won or tally.lost:
        values.append(LabeledValue(gettext("Wins"), gettext("{won} to {lost}", won=tally.won, lost=tally.lost)))
    progress = join_with_commas(abbreviate_name(opponent.name), _format_progress(snapshot, opponent, match_index))
    return [*values, LabeledValue(gettext("Rival"), progress, "plain")]


def _build_waiting_prompt(page: Page, prompt_id: str) -> Prompt:
    choices = [Choice("", gettext("Refresh"))]
    return Prompt(page, gettext("Waiting: you can come back later"), choices, inline_choices=True, prompt_id=prompt_id)


def _build_declined_prompt(title: str, opponent: Member) -> Prompt:
    page = build_prompt_page(title, gettext("{name} has declined the rematch.", name=opponent.name))
    return Prompt(
        replace(page, notice=Text(gettext("Your secret is kept, in case they change their mind."), "quiet")),
        gettext("Press Enter for the menu"),
        [Choice("", gettext("Menu"))],
        inline_choices=True,
        prompt_id="room_duel.declined",
    )


def _has_set_secret(snapshot: RoomSnapshot, member_id: str, match_index: int) -> bool:
    return len(snapshot.duel_secrets.get(member_id, ())) > match_index


def _get_opponent_secrets(snapshot: RoomSnapshot, member_id: str) -> Sequence[str]:
    """Return the secrets that have been set for the member to guess, by match."""
    opponent = snapshot.get_opponent(member_id)
    return snapshot.duel_secrets.get(opponent.id, ()) if opponent else ()


def _list_halves(snapshot: RoomSnapshot) -> list[MatchHalf]:
    """Return the finished rounds of both members. The id of a match is its index."""
    runs = [record.to_run(DuelRound) for records in snapshot.duel_rounds.values() for record in records]
    return [
        MatchHalf(run.round_number, run.guesser_key, run.round.won, run.round.cost) for run in runs if run.round.is_over
    ]


def _build_scoreboard(snapshot: RoomSnapshot, member_id: str) -> Scoreboard:
    member, opponent = snapshot.get_member(member_id), snapshot.get_opponent(member_id)
    return Scoreboard(
        _list_halves(snapshot), member_id, member.name if member else "", opponent.name if opponent else ""
    )


def _format_progress(snapshot: RoomSnapshot, opponent: Member, match_index: int) -> str:
    """Describe the opponent's state, with their latest clue but never their guess. With any name it fits 40 columns."""
    secret_count = len(snapshot.duel_secrets.get(opponent.id, ()))
    if opponent.declined_match >= max(1, secret_count):
        return pgettext("rival", "declined a rematch")
    if secret_count <= match_index:
        return pgettext("rival", "no rematch yet") if match_index else pgettext("rival", "choosing a word")
    if secret_count > match_index + 1:
        return pgettext("rival", "wants a rematch")
    records = snapshot.duel_rounds.get(opponent.id, ())
    round_ = records[match_index].to_run(DuelRound).round if match_index < len(records) else None
    if round_ and round_.is_over:
        return pgettext("rival", "found it") if round_.won else pgettext("rival", "gave up")
    if not round_ or not round_.guesses:
        return pgettext("rival", "no guesses yet")
    clue = round_.clues[-1]
    return pgettext(
        "rival",
        "guess {number} got {matching}/{in_place}",
        number=round_.cost,
        matching=clue.matching_count,
        in_place=clue.in_place_count,
    )
