"""The solver behind the coach, the computer opponent, par and the grading of secrets.

Its input is a lexicon with each word's familiarity. It never gets a secret, or the list of secrets.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from math import log2
from random import Random

from wordarcade.core.challenge import Clue
from wordarcade.words.lexicon import FamiliarityTier, Lexicon, iter_set_bits

# The relative probability that a word is chosen as a secret.
WEIGHTS_BY_SCOWL_SIZE = {10: 1.0, 20: 1.0, 35: 0.5, 40: 0.15, 50: 0.06, 55: 0.02, 60: 0.01, 70: 0.002}
INFLECTED_WEIGHT = 0.02  # people rarely choose plurals and past tenses
SAMPLE_SIZE = 512  # candidates that represent all of them when guesses are compared
MAX_COMPARED_GUESSES = 1200  # for one move
MAX_PROBE_SCOWL_SIZE = 20

type Ratings = dict[str, float]  # by guess. Higher is better


def select_best_guess(ratings: Ratings) -> str:
    """Return the first of the guesses with the highest rating."""
    return max(ratings, key=ratings.__getitem__)


def get_tier_weight(tier: FamiliarityTier) -> float:
    return WEIGHTS_BY_SCOWL_SIZE[tier.scowl_size] * (INFLECTED_WEIGHT if tier.is_inflected else 1)


def find_likeliest_word(lexicon: Lexicon, candidate_mask: int) -> str:
    _, mask = max(_group_by_weight(lexicon, candidate_mask), key=lambda group: group[0])
    return lexicon.list_words(mask, 1)[0]


def choose_weighted_word(lexicon: Lexicon, candidate_mask: int, rng: Random) -> str:
    """Return a random candidate, with a probability in proportion to its weight."""
    return lexicon.get_word(rng.choice(_sample_indexes_by_weight(lexicon, candidate_mask)))


def find_most_common_letter(lexicon: Lexicon, candidate_mask: int, guesses: Sequence[str]) -> str:
    """Return the new letter that occurs in the most candidates, ignoring familiarity. This is the baseline strategy."""
    letters = (letter for letter in lexicon.letters if letter not in guesses)
    return max(letters, key=lambda letter: (candidate_mask & lexicon.match_letter(letter)).bit_count())


def find_best_letter(lexicon: Lexicon, candidate_mask: int, guesses: Sequence[str]) -> str:
    """Return the new letter, or the whole word, that is least likely to miss."""
    options = list_letter_options(lexicon, candidate_mask, guesses, lexicon.letters)
    return select_best_guess(rate_letters(lexicon, candidate_mask, options))


def list_letter_options(lexicon: Lexicon, candidate_mask: int, guesses: Sequence[str], letters: str) -> list[str]:
    """Return the likeliest whole word, and those of `letters` that are not among `guesses`."""
    return [find_likeliest_word(lexicon, candidate_mask), *(letter for letter in letters if letter not in guesses)]


def rate_letters(
    lexicon: Lexicon, candidate_mask: int, guesses: Iterable[str], *, by_information: bool = False
) -> Ratings:
    """Rate letters and words by the probability of a hit, or by expected information where hits cost lives too."""
    get_probability, ratings = _build_probability_function(lexicon, candidate_mask), {}
    for guess in guesses:
        probability = get_probability(lexicon.match_letter(guess) if len(guess) == 1 else lexicon.match_word(guess))
        if not by_information:
            ratings[guess] = probability
        elif len(guess) > 1:
            ratings[guess] = _compute_entropy([probability, 1 - probability]) + 2 * probability
        else:
            partitions = lexicon.partition_by_positions(candidate_mask, guess)
            ratings[guess] = _compute_entropy(map(get_probability, partitions))
    return ratings


def rate_final_guesses(lexicon: Lexicon, candidate_mask: int, secrets_by_guess: Mapping[str, str]) -> Ratings:
    """Rate each guess by the probability of the only secret for which it wins."""
    get_probability = _build_probability_function(lexicon, candidate_mask)
    return {guess: get_probability(lexicon.match_word(secret)) for guess, secret in secrets_by_guess.items()}


def find_best_word(lexicon: Lexicon, clues: Sequence[Clue]) -> str:
    """Return the best Word Challenge guess after `clues`."""
    return select_best_guess(rate_words(lexicon, lexicon.match_clues(clues)))


def rate_words(
    lexicon: Lexicon, candidate_mask: int, extra_guesses: Sequence[str] = (), max_compared: int = MAX_COMPARED_GUESSES
) -> Ratings:
    """Rate `extra_guesses` and up to `max_compared` others, by their clue's entropy plus their probability to win."""
    sample, ratings = _compare_guesses(lexicon, candidate_mask, max_compared)
    return ratings | {guess: _rate_word(sample, guess) for guess in extra_guesses}


@lru_cache(maxsize=64)  # every round starts from the same position, which is also the most expensive
def _compare_guesses(lexicon: Lexicon, candidate_mask: int, max_compared: int) -> tuple[Lexicon, Ratings]:
    """Return a weighted sample of the candidates, and the ratings of guesses against it."""
    words = list(map(lexicon.get_word, _sample_indexes_by_weight(lexicon, candidate_mask)))
    sample = Lexicon(lexicon.word_length, {FamiliarityTier(10, False): words})
    options = _sample_evenly(list(dict.fromkeys(words)), max_compared // 2)
    if len(options) > 2:  # a word that cannot be the secret may still be more informative than one that can
        options += _sample_evenly(_list_probe_words(lexicon), max_compared - len(options))
    return sample, {guess: _rate_word(sample, guess) for guess in dict.fromkeys(options)}


def _rate_word(sample: Lexicon, guess: str) -> float:
    matching_masks, in_place_masks = sample.partition_by_clue(guess)
    pairs = product(filter(None, matching_masks), filter(None, in_place_masks))
    size = sample.word_count
    probabilities = [mask.bit_count() / size for matching, in_place in pairs if (mask := matching & in_place)]
    return _compute_entropy(probabilities) + in_place_masks[-1].bit_count() / size


def _compute_entropy(probabilities: Iterable[float]) -> float:
    return -sum([probability * log2(probability) for probability in probabilities if probability > 0])


def _group_by_weight(lexicon: Lexicon, candidate_mask: int) -> list[tuple[float, int]]:
    """Return the weight and the candidates of each tier that has any."""
    return [(get_tier_weight(tier), mask) for tier, tier_mask in lexicon.tiers if (mask := candidate_mask & tier_mask)]


def _build_probability_function(lexicon: Lexicon, candidate_mask: int) -> Callable[[int], float]:
    """Return a function from a mask to the probability that the secret is in it."""
    groups = _group_by_weight(lexicon, candidate_mask)
    total_weight = sum([weight * group.bit_count() for weight, group in groups])
    return lambda mask: sum([weight * (mask & group).bit_count() for weight, group in groups]) / total_weight


def _sample_indexes_by_weight(lexicon: Lexicon, candidate_mask: int) -> list[int]:
    """Return `SAMPLE_SIZE` candidates, repeated in proportion to their weights, so that counting bits weighs them."""
    groups = _group_by_weight(lexicon, candidate_mask)
    cumulative_weights = list(accumulate(weight * mask.bit_count() for weight, mask in groups))
    sample: list[int] = []
    for (_, mask), cumulative_weight in zip(groups, cumulative_weights, strict=True):
        if slot_count := round(SAMPLE_SIZE * cumulative_weight / cumulative_weights[-1]) - len(sample):
            indexes = list(iter_set_bits(mask))
            sample += [indexes[slot * len(indexes) // slot_count] for slot in range(slot_count)]
    return sample


@lru_cache(maxsize=16)
def _list_probe_words(lexicon: Lexicon) -> list[str]:
    """Return familiar words, to be guessed only for their information."""
    return lexicon.list_words(sum(mask for tier, mask in lexicon.tiers if tier.scowl_size <= MAX_PROBE_SCOWL_SIZE))


def _sample_evenly(words: list[str], limit: int) -> list[str]:
    return words if len(words) <= limit else [words[index * len(words) // limit] for index in range(limit)]
