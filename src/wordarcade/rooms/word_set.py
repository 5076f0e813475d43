"""The words that a room's members play together."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from wordarcade.core.groups import is_for_group
from wordarcade.core.rounds import WordEntry

DEFAULT_RETENTION_DAYS, LIST_RETENTION_DAYS = 90, 400  # after the last activity


class WordSet(NamedTuple):
    game: str
    difficulty: str = "normal"
    secrets: Sequence[WordEntry] = ()
    language: str = "en"
    is_custom: bool = False  # supplied by the host, and not built in
    duel_word_length: int = 0  # of the secrets that a duel's members set for each other; 0 if not a duel
    minutes: int = 0  # the time limit of a race; 0 if members play at their own pace
    title: str = ""
    date: datetime.date | None = None  # None for a set from before format 7
    ignores_accents: bool = False  # in Practice
    revision: int = 0  # incremented by each edit of the stored set

    @property
    def retention_days(self) -> int:
        """How long an inactive room is kept. A class's custom list must outlast a school holiday."""
        return LIST_RETENTION_DAYS if self.is_custom and len(self.secrets) > 1 else DEFAULT_RETENTION_DAYS

    @property
    def has_groups(self) -> bool:
        return any(secret.groups for secret in self.secrets)

    def select_secrets(self, group: str) -> list[WordEntry]:
        """Return the words for a member of `group`, which is `ALL_GROUPS` in a room without a roster."""
        return [secret for secret in self.secrets if is_for_group(secret, group)]

    def count_words(self, group: str) -> int:
        """Return the length of `select_secrets(group)`. Call it once for each group, and not for each member."""
        return len(self.select_secrets(group))
