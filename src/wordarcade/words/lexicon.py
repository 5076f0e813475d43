"""A bitset index of the words of one length. A set of words is an integer mask, whose bit `n` stands for word `n`."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import count, islice
from operator import and_, xor
from typing import NamedTuple

from wordarcade.core.challenge import Clue
from wordarcade.core.hangman import BLANK, LetterRound


class FamiliarityTier(NamedTuple):
    scowl_size: (
        int  # from 10 for the most common words to 70 for the rarest. Other languages map frequencies to this scale
    )
    is_inflected: bool


CUSTOM_WORD_TIER = FamiliarityTier(35, False)  # an ordinary tier, so that a custom word's position does not reveal it


class Lexicon:
    """The words are sorted by familiarity and then alphabetically, so their order says nothing about the secret.

    The `match_` methods return masks. The words are normalized, and `spellings` maps them to their display forms,
    which may be shorter but not longer.
    """

    def __init__(
        self,
        word_length: int,
        words_by_tier: Mapping[FamiliarityTier, Sequence[str]],
        spellings: Mapping[str, str] | None = None,
    ) -> None:
        self.word_length = word_length
        self.word_count = 0
        self.tiers: list[tuple[FamiliarityTier, int]] = []  # each with its mask
        for tier, words in sorted(words_by_tier.items()):
            self.tiers.append((tier, ((1 << len(words)) - 1) << self.word_count))
            self.word_count += len(words)
        self.all_words_mask = (1 << self.word_count) - 1
        self._text = "".join("".join(words_by_tier[tier]) for tier, _ in self.tiers)  # a tenth of a list's memory
        self._spelled_text = self._text
        if spellings:
            all_words = (word for tier, _ in self.tiers for word in words_by_tier[tier])
            self._spelled_text = "".join([spellings.get(word, word).ljust(word_length) for word in all_words])
        self._masks_by_position: dict[tuple[int, str], int] = {}
        self._masks_by_letter: dict[str, list[int]] = {}

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.match_word(word))

    def get_word(self, index: int) -> str:
        return self._text[index * self.word_length : (index + 1) * self.word_length]

    def get_spelling(self, index: int) -> str:
        """Return a word with its accents and capitals."""
        return self._spelled_text[index * self.word_length : (index + 1) * self.word_length].rstrip()

    def find_spelling(self, word: str) -> str:
        """Return the spelling of `word`, or `word` itself if it is not in this lexicon."""
        return self.get_spelling(mask.bit_length() - 1) if (mask := self.match_word(word)) else word

    @property
    def words(self) -> list[str]:
        return list(map(self.get_word, range(self.word_count)))

    @cached_property
    def letters(self) -> str:
        """The letters that occur in the words, sorted."""
        return "".join(sorted(filter(str.isalpha, set(self._text))))

    @cached_property
    def non_letters(self) -> set[str]:
        """The spaces, digits and punctuation that occur in the words."""
        return set() if self._text.isalpha() else {char for char in set(self._text) if not char.isalpha()}

    def list_words(self, mask: int, limit: int | None = None) -> list[str]:
        """Return up to `limit` words of `mask`, the most familiar first."""
        return list(map(self.get_word, islice(iter_set_bits(mask), limit)))

    def list_spellings(self, mask: int, limit: int | None = None) -> list[str]:
        """Return the spellings of `list_words(mask, limit)`."""
        return list(map(self.get_spelling, islice(iter_set_bits(mask), limit)))

    def with_words(self, words: Iterable[str], spellings: Mapping[str, str] | None = None) -> Lexicon:
        """Return a lexicon that also has `words`, which must be of the same length.

        `spellings` apply only to new words: a changed spelling would reveal that a word is one of `words`.
        """
        words_by_tier = {tier: self.list_words(mask) for tier, mask in self.tiers}
        if not (new_words := set(words).difference(*words_by_tier.values())):
            return self
        words_by_tier[CUSTOM_WORD_TIER] = sorted([*words_by_tier.get(CUSTOM_WORD_TIER, ()), *new_words])
        if spellings or self._spelled_text != self._text:
            own_spellings = zip(self.words, map(self.get_spelling, range(self.word_count)), strict=True)
            spellings = {**(spellings or {}), **dict(own_spellings)}
        return Lexicon(self.word_length, words_by_tier, spellings)

    def match_position(self, index: int, letter: str) -> int:
        """Match the words that have `letter` at `index`."""
        if (mask := self._masks_by_position.get((index, letter))) is None:
            if letter not in self._text:
                return 0  # not cached, so that arbitrary guesses cannot grow the index
            column = self._text[index :: self.word_length].replace(letter, "\x01").encode("ascii", "replace")
            mask = self._masks_by_position[index, letter] = int(column.translate(b"01" + b"0" * 254)[::-1], 2)
        return mask

    def match_letter(self, letter: str, min_count: int = 1) -> int:
        """Match the words that have `letter` at least `min_count` times."""
        if (masks := self._masks_by_letter.get(letter)) is None:
            position_masks = [self.match_position(index, letter) for index in range(self.word_length)]
            masks = self._masks_by_letter[letter] = compute_at_least_masks(position_masks, self.all_words_mask)
        return masks[min_count]

    def match_word(self, word: str) -> int:
        if len(word) != self.word_length:
            return 0
        return reduce(and_, map(self.match_position, count(), word), self.all_words_mask)

    def match_words(self, words: Container[str]) -> int:
        return int("0" + "".join("1" if word in words else "0" for word in reversed(self.words)), 2)

    def match_pattern(self, pattern: str, guesses: Iterable[str] = ()) -> int:
        """Match the words that fit a `pattern` such as `_e___`, given the letters and words in `guesses`.

        A guessed letter is revealed wherever it occurs, so no blank can stand for it: `geese` does not match.
        """
        mask, excluded_mask = self.all_words_mask, 0
        for index, char in enumerate(pattern):
            if char != BLANK:
                mask &= self.match_position(index, char)
        for guess in {*guesses, *pattern, *self.non_letters} - {BLANK}:
            if len(guess) > 1:
                excluded_mask |= self.match_word(guess) if guess != pattern else 0
            elif guess not in pattern:
                excluded_mask |= self.match_letter(guess)
            else:
                for index, char in enumerate(pattern):
                    excluded_mask |= self.match_position(index, guess) if char != guess else 0
        return mask & ~excluded_mask

    def match_round(self, round_: LetterRound) -> int:
        """Match the words that could still be the secret of `round_`."""
        return self.match_pattern(round_.pattern, round_.guesses)

    def match_clues(self, clues: Iterable[Clue]) -> int:
        """Match the words that would have produced all of `clues`."""
        mask = self.all_words_mask
        for clue in clues:
            matching_masks, in_place_masks = self.partition_by_clue(clue.guess)
            mask &= matching_masks[clue.matching_count] & in_place_masks[clue.in_place_count]
        return mask

    def partition_by_clue(self, guess: str) -> tuple[list[int], list[int]]:
        """Return two lists of masks: indexed by the `matching_count` of `guess`, and by its `in_place_count`."""
        letter_masks = [
            self.match_letter(letter, guess.count(letter, 0, index + 1)) for index, letter in enumerate(guess)
        ]
        position_masks = list(map(self.match_position, count(), guess))
        return (
            compute_exact_count_masks(letter_masks, self.all_words_mask),
            compute_exact_count_masks(position_masks, self.all_words_mask),
        )

    def partition_by_positions(self, mask: int, letter: str) -> list[int]:
        """Split `mask` into the non-empty groups of words that have `letter` at the same positions."""
        partitions = [mask]
        for index in range(self.word_length):
            if position_mask := mask & self.match_position(index, letter):
                splits = ((part, part & position_mask) for part in partitions)
                partitions = [half for part, inside in splits for half in (inside, part ^ inside) if half]
        return partitions


def iter_set_bits(mask: int) -> Iterator[int]:
    """Yield the indexes of the set bits, in ascending order."""
    bits = f"{mask:b}"
    last_offset, offset = len(bits) - 1, len(bits)
    while (offset := bits.rfind("1", 0, offset)) >= 0:
        yield last_offset - offset


def compute_at_least_masks(masks: Sequence[int], all_words_mask: int) -> list[int]:
    """Return a list whose item `n` has the words that are in at least `n` of `masks`."""
    levels = [all_words_mask] + [0] * len(masks)
    for carry in masks:
        level = 1
        while carry:  # each word moves up to the first level that lacks it
            levels[level], carry = levels[level] | carry, levels[level] & carry
            level += 1
    return levels


def compute_exact_count_masks(masks: Sequence[int], all_words_mask: int) -> list[int]:
    """Return a list whose item `n` has the words that are in exactly `n` of `masks`."""
    levels = compute_at_least_masks(masks, all_words_mask)
    return list(map(xor, levels, [*levels[1:], 0], strict=False))
