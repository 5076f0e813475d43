"""The rules of Practice: one attempt at spelling a word, and when a missed word is retried."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import Self

from wordarcade.core.differences import count_differences, mark_differences
from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import Round, WordEntry, store_as
from wordarcade.core.text import normalize_text, strip_control_characters
from wordarcade.i18n import gettext

MAX_WORDS_PER_RUN = 20
MAX_WORDS_PER_HINT = 10  # a hint that more words share identifies none of them
RETRY_DELAY_WORDS = 3  # other words between a miss and its retry
RECENT_ATTEMPT_COUNT = RETRY_DELAY_WORDS + 1
MAX_ATTEMPT_LENGTH = 45

_IGNORED_PUNCTUATION = re.compile("[¿?¡!.,;:؟،؛。、।]")


@dataclass(frozen=True)
class SpellingRound(Round):
    accepted_synonyms: tuple[str, ...] = store_as("also_right", default=())  # the other words with the same hint
    is_retry: bool = store_as("returned", default=False)  # the word was missed earlier in this run
    review_queue: tuple[str, ...] = store_as("review_queue", default=())  # missed in earlier runs, and not yet asked
    ignores_accents: bool = store_as("ignores_accents", default=False)  # except on a letter of its own, such as ñ
    local_date: str = store_as("date", default="")  # the player's, of the attempt

    @property
    def max_lives(self) -> int:
        return 1

    @property
    def lives(self) -> int:
        return 1 - len(self.guesses)

    @property
    def cost(self) -> int:
        return 0 if self.won else len(self.guesses)

    @property
    def feedback(self) -> str:
        """The whole secret, which the clue or the preview identifies from the start."""
        return self.normalized_secret

    @cached_property
    def won(self) -> bool:
        """A synonym is never saved as an attempt now, but earlier releases saved it as a win."""
        return any(map(self.matches_spelling, (*self.secret.forms, *self.accepted_synonyms)))

    @property
    def is_synonym(self) -> bool:
        """Whether the attempt is one of `accepted_synonyms`, and no form of the secret."""
        return self.won and not any(map(self.matches_spelling, self.secret.forms))

    def matches_spelling(self, word: str) -> bool:
        """Return whether the attempt spells `word`. In uppercase, `STRASSE` matches `Straße`."""
        spellings = [word]
        if any(attempt.isupper() for attempt in self.guesses):
            spellings.append(normalize_text(self.alphabet.to_uppercase(word).upper()))
            if self.language == "el":  # uppercase Greek is written without accents
                spellings.append(self.alphabet.fold(word).upper())
        attempts = {self._normalize_spelling(attempt) for attempt in self.guesses}
        return not attempts.isdisjoint(map(self._normalize_spelling, spellings))

    def apply_guess(self, answer: str) -> Self:
        """Return the round after `answer`. Raise ValidationError if it is a command, has no letter or is too long."""
        attempt = normalize_text(strip_control_characters(answer))
        if attempt.startswith("/") or not any(map(str.isalpha, attempt)):
            raise ValidationError(gettext("Type the word, then press Enter."))
        if len(attempt) > MAX_ATTEMPT_LENGTH:
            raise ValidationError(gettext("No word here is that long."))
        return self.with_guess(attempt)

    def find_closest_form(self) -> str:
        """Return the form of the secret that the attempt spells, or else is nearest to."""
        attempt = self._normalize_spelling(self.guesses[0])
        return min(
            self.secret.forms,
            key=lambda form: (
                not self.matches_spelling(form),
                count_differences(attempt, self._normalize_spelling(form)),
            ),
        )

    def mark_differences(self) -> tuple[str, str]:
        """Return the attempt and the closest form of the secret, with brackets where their spellings differ."""
        attempt, form = map(self._strip_punctuation, (self.guesses[0], self.find_closest_form()))
        return mark_differences(attempt, form, self.alphabet.to_lowercase)

    def find_distinguishing_prefix(self) -> str:
        """Return the secret up to its first letter that differs from the attempt, or "" if it has none."""
        attempt, secret = self._normalize_spelling(self.guesses[0]), self._normalize_spelling(self.secret.text)
        shared_length = sum(takewhile(bool, map(eq, attempt, secret, strict=False)))
        return next((secret[: index + 1] for index in range(shared_length, len(secret)) if secret[index].isalnum()), "")

    def _normalize_spelling(self, text: str) -> str:
        text = self._strip_punctuation(text)
        return self.alphabet.fold(text) if self.ignores_accents else self.alphabet.to_lowercase(text)

    def _strip_punctuation(self, text: str) -> str:
        return " ".join(_IGNORED_PUNCTUATION.sub("", self.alphabet.normalize_spelling(text)).split())


def find_word_to_retry(attempts: Sequence[SpellingRound], *, has_new_words: bool) -> WordEntry | None:
    """Return the oldest missed word if `RETRY_DELAY_WORDS` others have followed it, or if there are no new words.

    No retry is delayed for longer, so the last `RECENT_ATTEMPT_COUNT` attempts are enough.
    """
    for index, attempt in enumerate(attempts):
        later_words = [later.secret.text for later in attempts[index + 1 :]]
        if not attempt.won and attempt.secret.text not in later_words:
            return attempt.secret if not has_new_words or len(later_words) >= RETRY_DELAY_WORDS else None
    return None
