"""The host's results screens: the matrix of members and words, the hardest words, and one member's guesses."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import replace
from enum import Enum, auto
from functools import partial
from operator import add

from wordarcade.core.errors import ValidationError
from wordarcade.games import GAMES
from wordarcade.i18n import gettext
from wordarcade.rooms.clock import RacePhase
from wordarcade.rooms.context import RoomContext
from wordarcade.rooms.models import Member, group_by_shared_device, sort_by_name
from wordarcade.rooms.reports import count_started_sets
from wordarcade.rooms.repository.results import WordStatistics, partition_runs
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.results_matrix import PagedMatrix, classify_result
from wordarcade.rooms.screens.common import (
    build_room_page,
    get_private_status,
    parse_option_or_member,
    show_private_page,
)
from wordarcade.rooms.screens.print_links import build_csv_link, build_links_block, build_print_link
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_results import WordResult
from wordarcade.rooms.word_sets import describe_word_set
from wordarcade.ui.blocks import Block, Heading, Page, Prompt, Table, Text
from wordarcade.ui.flow import BLOCKING_STEP, Flow, subscribe_until_update
from wordarcade.ui.formatting import end_sentence, join_sentences, join_with_commas
from wordarcade.ui.labels import describe_matrix_mark
from wordarcade.ui.navigation import allow_back
from wordarcade.ui.prompts import Option, confirm, number_options, prompt_for_value

MAX_HARDEST_WORDS = 12
LOST_WORD_COST = 6  # the weight of a lost word, in misses
ROUNDS_PER_STEP, MAX_STEPS = 10_000, 40  # of Hardest words; other hosts' work runs between two steps


class ResultsAction(Enum):
    BACK = auto()
    SHOW_HARDEST_WORDS = auto()
    NEXT_PAGE = auto()
    PREVIOUS_SET = auto()
    LATEST_SET = auto()


def confirm_showing_words(snapshot: RoomSnapshot, host_device: str) -> Flow[bool]:
    """Return whether to show the words. The host of a race has not seen them, and may want to play first.

    Raise `ValidationError` if the host is playing and has not finished.
    """
    room = snapshot.room
    if room.phase is not RacePhase.RUNNING:  # before the start, the results omit the current set
        return True
    host_members = [member for member in snapshot.members if member.device == host_device]
    if room.word_set.is_custom or any(member.finished_count == len(room.word_set.secrets) for member in host_members):
        return True
    if host_members:
        raise ValidationError(gettext("That would show you the words: finish your own first."))
    page = build_room_page(room.code, gettext("That shows the words. If you mean to play, play first."))
    return bool((yield from confirm(page, gettext("Look now?"), prompt_id=f"results.confirm:{room.code}")))


def show_results(context: RoomContext, room: HostedRoom) -> Flow[None]:
    """Run the results menu, starting at the latest word set that has started. It follows the members' moves."""
    set_number, page_turn_count = 0, 0
    while True:
        yield BLOCKING_STEP
        snapshot = context.service.require_snapshot(room.code, force_refresh=True)
        last_number = count_started_sets(snapshot.room)
        set_numbers = [number for number in room.reports.list_set_numbers() if number <= last_number]
        if not set_numbers:
            return
        if set_number not in set_numbers:  # at the start, and after another host has deleted the set
            set_number = set_numbers[-1]
        page, page_count = _build_matrix_page(context, room, snapshot, set_number, page_turn_count)
        options = _build_options(set_number, set_numbers, page_count)
        menu = prompt_for_option_or_member(page, options, snapshot.members, prompt_id=f"results.menu:{set_number}")
        match (yield from subscribe_until_update(menu, room.code)):
            case Member() as member:
                yield from allow_back(show_guesses(room, set_number, member))
            case ResultsAction.BACK:
                return
            case ResultsAction.SHOW_HARDEST_WORDS:
                yield from allow_back(_show_hardest_words(room, set_number, snapshot.members))
            case ResultsAction.NEXT_PAGE:
                page_turn_count += 1
            case ResultsAction.PREVIOUS_SET:
                set_number, page_turn_count = set_numbers[set_numbers.index(set_number) - 1], 0
            case ResultsAction.LATEST_SET:
                set_number, page_turn_count = 0, 0


def prompt_for_option_or_member[T](
    page: Page, options: Sequence[Option[T]], members: Sequence[Member], *, prompt_id: str
) -> Flow[T | Member]:
    choices = number_options(options)
    prompt = Prompt(page, gettext("Choose"), choices, "1", inline_choices=True, accepts_text=True, prompt_id=prompt_id)
    return prompt_for_value(prompt, partial(parse_option_or_member, options, members))


def format_page_number(page_index: int, page_count: int) -> str:
    return gettext("Page {number} of {total}.", number=page_index + 1, total=page_count) if page_count > 1 else ""


def _build_options(set_number: int, set_numbers: Sequence[int], page_count: int) -> list[Option[ResultsAction]]:
    options = [
        Option(ResultsAction.BACK, gettext("Back")),
        Option(ResultsAction.SHOW_HARDEST_WORDS, gettext("Hardest words")),
    ]
    if page_count > 1:
        options.append(Option(ResultsAction.NEXT_PAGE, gettext("Next page")))
    if set_number > set_numbers[0]:
        options.append(Option(ResultsAction.PREVIOUS_SET, gettext("Earlier words")))
    if set_number < set_numbers[-1]:
        options.append(Option(ResultsAction.LATEST_SET, gettext("Latest words")))
    return options


def _build_matrix_page(
    context: RoomContext, room: HostedRoom, snapshot: RoomSnapshot, set_number: int, page_turn_count: int
) -> tuple[Page, int]:
    """Return a page of the matrix, and the page count. After the last page, `page_turn_count` wraps around."""
    word_set, set_count = room.sets.load(set_number), count_started_sets(snapshot.room)
    matrix = PagedMatrix(room, snapshot, set_number, word_set)
    page_index = page_turn_count % len(matrix.pages)
    matrix_page = matrix.pages[page_index]
    links = [
        build_csv_link(context, room.code, "results", gettext("All results as CSV")),
        build_print_link(context, room.code, "list", gettext("Print the list"), set=set_number),
    ]
    blocks = [build_links_block(context, links, gettext("For all results as CSV: word-arcade results HOSTLINK"))]
    if not snapshot.room.has_roster:  # with one, a PIN says who played
        blocks += _build_shared_device_blocks(snapshot.members, matrix_page.members)
    blocks.append(
        matrix.build_block(matrix_page) if snapshot.members else Text(gettext("Nobody has joined yet."), centered=True)
    )
    title = gettext("Results")
    if set_count > 1:
        title = gettext("Results {number} of {total}", number=set_number, total=set_count)
    notice = join_sentences(
        end_sentence(join_with_commas(word_set.title, describe_word_set(word_set))),
        gettext("Group: {group}.", group=matrix_page.group) if matrix_page.group else "",
        format_page_number(page_index, len(matrix.pages)),
        gettext("Tap or type a name for their guesses.")
        if context.is_browser
        else gettext("Type a name for their guesses."),
    )
    return Page(title, blocks, get_private_status(), Text(notice, "quiet")), len(matrix.pages)


def _build_shared_device_blocks(members: Sequence[Member], shown_members: Sequence[Member]) -> list[Block]:
    """Return a line that names everyone who shares a device with one of `shown_members`, or no blocks."""
    groups = [group for group in group_by_shared_device(members) if not set(group).isdisjoint(shown_members)]
    names = "; ".join(", ".join(member.name for member in sort_by_name(group)) for group in groups)
    return [Text(gettext("Sharing a device: {names}.", names=names), "accent", centered=True)] if groups else []


def _show_hardest_words(room: HostedRoom, set_number: int, members: Sequence[Member]) -> Flow[None]:
    yield BLOCKING_STEP
    game = GAMES[room.sets.load(set_number).game]
    runs = room.reports.list_runs(set_number, members)
    rounds_per_step = max(ROUNDS_PER_STEP, sum(round_count for _, round_count in runs) // MAX_STEPS)
    totals = defaultdict[str, WordStatistics](WordStatistics)
    for run_ids in partition_runs(runs, rounds_per_step):
        yield BLOCKING_STEP
        for word, statistics in room.reports.load_word_statistics(run_ids).items():
            totals[word] = WordStatistics(*map(add, totals[word], statistics, strict=True))
    table = _build_game_table(totals, game.cost_label) if game.is_scored else _build_practice_table(totals)
    page = Page(gettext("Hardest words"), [replace(table, empty_text=gettext("Nobody has finished a word yet."))])
    yield from show_private_page(page, prompt_id="results.hardest_words")


def _build_game_table(totals: Mapping[str, WordStatistics], cost_label: str) -> Table:
    """Return the words with the highest cost per player."""

    def compute_mean_cost(word: str) -> float:
        return (totals[word].total_cost + LOST_WORD_COST * totals[word].lost_count) / totals[word].player_count

    words = sorted(totals, key=lambda word: (-compute_mean_cost(word), word))[:MAX_HARDEST_WORDS]
    rows = [(word, totals[word].player_count, totals[word].lost_count, totals[word].total_cost) for word in words]
    row_template = gettext(
        "{word}: played by {players}. Lost: {lost}. {cost_label} in all: {cost}.",
        word="{0}",
        players="{1}",
        lost="{2}",
        cost="{3}",
        cost_label=cost_label,
    )
    return Table("", (gettext("Word"), gettext("Players"), gettext("Lost"), cost_label), rows, row_template)


def _build_practice_table(totals: Mapping[str, WordStatistics]) -> Table:
    """Return the words that most players missed. A word counts as lost until the player spells it."""
    words = sorted(totals, key=lambda word: (-totals[word].missed_count, -totals[word].lost_count, word))[
        :MAX_HARDEST_WORDS
    ]
    rows = [(word, totals[word].player_count, totals[word].missed_count, totals[word].lost_count) for word in words]
    row_template = gettext(
        "{word}: played by {players}. Missed by: {missed}. Lost: {lost}.",
        word="{0}",
        players="{1}",
        missed="{2}",
        lost="{3}",
    )
    return Table("", (gettext("Word"), gettext("Players"), gettext("Missed"), gettext("Lost")), rows, row_template)


def show_guesses(room: HostedRoom, set_number: int, member: Member) -> Flow[None]:
    yield BLOCKING_STEP
    results = room.reports.load_results(set_number, [member]).get(member.id, ())
    lines: list[Block] = [_format_guesses(result) for result in results if not result.is_review]
    if review_lines := [_format_guesses(result) for result in results if result.is_review]:
        lines += Heading(gettext("Review of missed words")), *review_lines
    page = Page(gettext("Guesses of {name}", name=member.name), lines or [Text(gettext("No word is finished yet."))])
    yield from show_private_page(page, prompt_id=f"results.guesses:{member.id}")


def _format_guesses(result: WordResult) -> Text:
    moves: list[str] = []
    for round_ in result.rounds:
        moves += round_.guesses
        if round_.gave_up:
            moves.append(gettext("(gave up)"))
    outcome = describe_matrix_mark(classify_result(result))
    text = gettext("{word}: {outcome}. Guesses: {guesses}", word=result.word, outcome=outcome, guesses=", ".join(moves))
    return Text(text, "plain" if result.found else "bad")
