"""One word set's results as a matrix of members and words, divided into pages."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import batched
from typing import NamedTuple

from wordarcade.core.groups import ALL_GROUPS
from wordarcade.i18n import pgettext
from wordarcade.rooms.models import Member, WordSet, sort_by_name
from wordarcade.rooms.progress_pages import get_review_label
from wordarcade.rooms.reports import get_played_group
from wordarcade.rooms.repository.snapshots import RoomSnapshot
from wordarcade.rooms.service import HostedRoom
from wordarcade.rooms.word_results import WordResult
from wordarcade.ui.blocks import MatrixMark, ResultsMatrix, Score

MEMBERS_PER_PAGE, WORDS_PER_PAGE = 40, 20


class MatrixPage(NamedTuple):
    group: str  # set if each group has pages of its own
    members: Sequence[Member]
    words: Sequence[str]


def classify_result(result: WordResult) -> MatrixMark:
    if not result.found:
        return MatrixMark.LOST_WITH_HINT if result.hinted else MatrixMark.LOST
    if result.hinted:
        return MatrixMark.RIGHT_WITH_HINT
    return MatrixMark.RIGHT_AFTER_MISSES if result.misses or not result.rounds[0].won else MatrixMark.RIGHT


class PagedMatrix:
    """Members who have the same words are adjacent. Groups share a page if all their words fit one."""

    def __init__(self, room: HostedRoom, snapshot: RoomSnapshot, set_number: int, word_set: WordSet) -> None:
        self._reports, self._set_number = room.reports, set_number
        members = sort_by_name(snapshot.members)
        runs = room.reports.load_run_summaries(members, set_number) if word_set.has_groups else {}
        list_words = cache(lambda group: tuple(secret.text for secret in word_set.select_secrets(group)))
        members_by_words, group_by_words = defaultdict(list), dict[tuple[str, ...], str]()
        for member in members:
            group = get_played_group(snapshot.room, member, runs.get((member.id, set_number)))
            members_by_words[list_words(group)].append(member)
            group_by_words.setdefault(list_words(group), "" if group == ALL_GROUPS else group)
        self._words_by_member_id = {member.id: words for words, group in members_by_words.items() for member in group}
        sections = [
            MatrixPage(group if word_set.has_groups else "", members_by_words[words], words)
            for words, group in sorted(group_by_words.items(), key=lambda item: item[1])
        ]
        if len(word_set.secrets) <= WORDS_PER_PAGE or not sections:
            all_members = [member for section in sections for member in section.members]
            sections = [MatrixPage("", all_members, list_words(ALL_GROUPS))]
        self.pages = [
            MatrixPage(section.group, page_members, page_words)
            for section in sections
            for page_members in list(batched(section.members, MEMBERS_PER_PAGE, strict=False)) or [()]
            for page_words in list(batched(section.words, WORDS_PER_PAGE, strict=False)) or [()]
        ]

    def build_block(self, page: MatrixPage) -> ResultsMatrix:
        """A member's total covers the whole set, and a word's total covers the members of `page`."""
        _, members, words = page
        results_by_member_id = self._reports.load_results(self._set_number, members, words) if words else {}
        rows, attempts_by_word = [], defaultdict(list)
        for member in members:
            mark_by_word = dict.fromkeys(self._words_by_member_id[member.id], MatrixMark.NOT_PLAYED)
            for result in results_by_member_id.get(member.id, ()):
                if not result.is_review:  # another group may have the word that returned to this member
                    mark_by_word[result.word] = classify_result(result)
                    attempts_by_word[result.word].append(result.rounds[0].won)
            rows.append((member.name, [mark_by_word.get(word, MatrixMark.NOT_ASSIGNED) for word in words]))
        keys = [(member.id, self._set_number) for member in members]
        runs = self._reports.load_run_summaries(members, self._set_number)
        totals = [(pgettext("narrow column", "Total"), [runs[key].score if key in runs else Score() for key in keys])]
        if review_scores := self._reports.load_review_scores(members, self._set_number):
            totals.append((get_review_label(), [review_scores.get(key, Score()) for key in keys]))
        word_scores = [Score(sum(attempts_by_word[word]), len(attempts_by_word[word])) for word in words]
        return ResultsMatrix(words, rows, totals, word_scores)
