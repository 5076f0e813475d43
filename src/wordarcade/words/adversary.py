"""Evil difficulty: after each guess, the secret is replaced by a word that is consistent with all feedback so far."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from random import Random

from wordarcade.core.rounds import Round, WordEntry
from wordarcade.words.lexicon import Lexicon, iter_set_bits
from wordarcade.words.word_list import WordList

MAX_UNSAMPLED_CANDIDATES = 100


def get_candidate_mask(
    words: WordList, word_length: int, excluded_words: Iterable[str], seed: str, game_key: str = ""
) -> int:
    """Return the words that may become the secret of one round, which `seed` identifies.

    A random quarter of a long list is omitted. Otherwise the same guesses would always produce the same partitions,
    and a winning sequence could be memorized.
    """
    lexicon, mask, rng = words.get_lexicon(word_length), words.get_adversary_mask(word_length, game_key), Random(seed)
    if mask.bit_count() > MAX_UNSAMPLED_CANDIDATES:
        mask &= rng.getrandbits(lexicon.word_count) | rng.getrandbits(lexicon.word_count)
    for word in excluded_words:
        mask &= ~lexicon.match_word(words.alphabet.fold(word))
    return mask


def choose_secret(lexicon: Lexicon, partitions: Iterable[int], rng: Random) -> str | None:
    """Return a random word from one of the largest `partitions`, or None if all are empty."""
    if not (partitions := [mask for mask in partitions if mask]):
        return None
    max_size = max(mask.bit_count() for mask in partitions)
    partition = rng.choice([mask for mask in partitions if mask.bit_count() == max_size])
    return rng.choice(lexicon.list_words(partition))


def partition_by_feedback(previous: Round, current: Round, lexicon: Lexicon, candidate_mask: int) -> list[int]:
    """Group the candidates that are consistent with `previous` by what `current` would show if they were the secret."""
    expected_state = _get_visible_state(previous)
    partitions = defaultdict[Hashable, int](int)
    for index in iter_set_bits(candidate_mask):
        secret = WordEntry(lexicon.get_word(index))
        if _get_visible_state(replace(previous, secret=secret)) == expected_state:
            partitions[_get_visible_state(replace(current, secret=secret))] |= 1 << index
    return list(partitions.values())


def _get_visible_state(round_: Round) -> Hashable:
    return round_.won, round_.lives, round_.feedback
