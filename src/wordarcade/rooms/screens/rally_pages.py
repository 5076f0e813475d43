"""The pages of a rally other than the guesser's board. None shows a word before its turn has finished."""

from copy import replace
from typing import Any

from wordarcade.core.runs import Run
from wordarcade.games import GAMES
from wordarcade.i18n import gettext, ngettext, pgettext
from wordarcade.modes.word_source import WordSource
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.links import get_link_warning
from wordarcade.rooms.models import Member, WordSet
from wordarcade.rooms.modes.membership import create_word_source
from wordarcade.rooms.modes.rally import list_finished_turns
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.session import PlayerSession
from wordarcade.ui.blocks import (
    BLANK_LINE,
    Block,
    Clues,
    CopyableText,
    Event,
    Keyboard,
    Letters,
    Page,
    PagedWordList,
    RoomOverview,
    RoundLost,
    RoundWon,
    Table,
    Text,
)
from wordarcade.ui.formatting import join_sentences, join_with_commas


def build_invitation_page(context: RoomContext, snapshot: RoomSnapshot, setter: Member) -> Page:
    """Return the setter's page until the guesser's first move, with a text to send."""
    room, friend = snapshot.room, snapshot.get_opponent(setter.id)
    link, game = context.build_room_link(room.code), GAMES[room.word_set.game].title
    message = CopyableText([gettext("{name} has a word for you, in {game}!", name=setter.name, game=game), link])
    if friend:
        heading = gettext("Your word is waiting for {name}. You can send them this:", name=friend.name)
        blocks: list[Block] = [BLANK_LINE, Text(heading, "strong", centered=True), BLANK_LINE, message]
    else:
        heading = gettext("Your word is ready. Send this to one friend:")
        blocks = [Text(heading, "strong", centered=True), message, BLANK_LINE, RoomOverview(room.code, link, [], 0)]
    advice = gettext("Stay to watch the guesses, or leave: the menu will tell you of the answer.")
    return Page(gettext("Rally"), blocks, notice=Text(get_link_warning(context) or advice, "quiet"))


def build_spectator_page(session: PlayerSession, run: Run[Any], guesser_name: str, next_step: str = "") -> Page:
    """Return the guesser's board without its keys, for the setter. The sentence `next_step` follows its result."""
    round_ = run.round
    source = _create_source(session, run)
    blocks = source.game.get_variant(session.settings).build_round_blocks(round_, run.points, source.words)
    blocks = [
        Clues(block.rows, right_to_left=block.right_to_left)
        if isinstance(block, Clues)
        else block  # without the notebook
        for block in blocks
        if not isinstance(block, Letters | Keyboard | PagedWordList)
    ]
    if any(len(guess) == 1 for guess in round_.guesses):  # a letter game's board does not show their order
        guesses = round_.alphabet.to_uppercase(join_with_commas(*round_.guesses))
        blocks.append(Text(gettext("Guesses: {guesses}", guesses=guesses), "quiet", centered=True))
    notice = Text(join_sentences(_describe_progress(run, guesser_name), next_step), "accent")
    return Page(gettext("{game}: {name} guesses", game=source.game.title, name=guesser_name), blocks, notice=notice)


def list_spectator_events(session: PlayerSession, run: Run[Any], seen_guess_count: int) -> list[Event]:
    """Return the events of the guesses that follow the first `seen_guess_count`."""
    round_ = run.round
    if len(round_.guesses) <= seen_guess_count:
        return []
    game = _create_source(session, run).game.get_variant(session.settings)
    events = game.list_guess_events(replace(round_, guesses=round_.guesses[:seen_guess_count]), round_)
    return [*events, RoundWon(0, run.points) if round_.won else RoundLost()] if round_.is_over else events


def _create_source(session: PlayerSession, run: Run[Any]) -> WordSource[Any]:
    word_set = WordSet(run.key.board.game, secrets=[run.round.secret], language=run.round.language, is_custom=True)
    return create_word_source(session, word_set)


def _describe_progress(run: Run[Any], name: str) -> str:
    if not run.round.is_over:
        return gettext("{name} is guessing your word.", name=name)
    if run.round.won:
        return ngettext(
            "{name} found your word, for {count} point.",
            "{name} found your word, for {count} points.",
            run.points,
            name=name,
        )
    if run.round.gave_up:
        return gettext("{name} gave up on your word.", name=name)
    return gettext("{name} did not find your word.", name=name)


def build_history_page(snapshot: RoomSnapshot) -> Page:
    name_by_id = {member.id: member.name for member in snapshot.members}
    turn_count = sum(member.finished_count for member in snapshot.members)
    rows: list[list[str | int]] = [
        [turn_count - index, name_by_id[run.guesser_key], run.round.secret.text, run.points]
        for index, run in enumerate(list_finished_turns(snapshot))
    ]
    columns = pgettext("rally", "Turn"), gettext("Guesser"), gettext("Word"), gettext("Points")
    row_template = gettext(
        "Turn {number}: {name} played {word}. Points: {points}.", number="{0}", name="{1}", word="{2}", points="{3}"
    )
    return Page(gettext("Latest turns"), [BLANK_LINE, Table("", columns, rows, row_template)])
