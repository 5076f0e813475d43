"""An edit of one word of a set, in its preview or after it has been given to a room."""

from typing import NamedTuple

from wordarcade.core.alphabets import ALPHABETS
from wordarcade.core.rounds import WordEntry
from wordarcade.games import GAMES
from wordarcade.rooms.models import MAX_ROOM_WORDS, WordSet
from wordarcade.rooms.set_errors import DuplicateWordError, LastWordError, TooManyWordsError


class WordEdit(NamedTuple):
    old: WordEntry | None  # None adds `new`
    new: WordEntry | None  # None drops `old`

    def apply(self, word_set: WordSet) -> WordSet:
        """Return `word_set`, which must have `old`, after the edit. Raise `RoomError` if that is no valid set."""
        to_lowercase = ALPHABETS[word_set.language].to_lowercase
        secrets = list(word_set.secrets)
        index = secrets.index(self.old) if self.old else len(secrets)
        del secrets[index : index + 1]
        if self.new:
            if to_lowercase(self.new.text) in {to_lowercase(secret.text) for secret in secrets}:
                raise DuplicateWordError(self.new.text)
            secrets.insert(index, self.new)
        if not secrets:
            raise LastWordError
        if len(secrets) > MAX_ROOM_WORDS:
            raise TooManyWordsError
        return word_set._replace(secrets=secrets)

    def keeps_results(self, word_set: WordSet) -> bool:
        """Return whether the word is still the same to the set's game, so that its finished rounds are valid."""
        if not (self.old and self.new):
            return False
        alphabet = ALPHABETS[word_set.language]
        counts_accents = not (GAMES[word_set.game].is_scored or word_set.ignores_accents)
        normalize = alphabet.to_lowercase if counts_accents else alphabet.fold
        return normalize(self.old.text) == normalize(self.new.text)
