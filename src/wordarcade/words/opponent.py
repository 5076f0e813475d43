"""The computer player of a duel. It gets only its own clues, and below Hard it simulates human errors."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from wordarcade.core.challenge import Clue
from wordarcade.words import solver
from wordarcade.words.lexicon import Lexicon


class OpponentProfile(NamedTuple):
    max_scowl_size: int  # rarer words are guessed only when no other fits
    miss_probability: float  # of ignoring a clue other than the latest
    miss_decay: float  # multiplies `miss_probability` after each guess


PROFILES_BY_DIFFICULTY = {"easy": OpponentProfile(10, 1, 0.985), "normal": OpponentProfile(20, 0.9, 0.93)}


def choose_guess(lexicon: Lexicon, clues: Sequence[Clue], difficulty: str, rng: Random) -> str:
    """Return a new guess. A `difficulty` without a profile gets the solver's best."""
    if not (profile := PROFILES_BY_DIFFICULTY.get(difficulty)):
        return solver.find_best_word(lexicon, clues)
    miss_probability = profile.miss_probability * profile.miss_decay ** len(clues)
    applied_clues = [clue for clue in clues[:-1] if rng.random() >= miss_probability] + list(clues[-1:])
    candidate_mask = lexicon.match_clues(applied_clues)
    for clue in clues:
        candidate_mask &= ~lexicon.match_word(clue.guess)
    familiar_mask = sum(mask for tier, mask in lexicon.tiers if tier.scowl_size <= profile.max_scowl_size)
    return solver.choose_weighted_word(lexicon, candidate_mask & familiar_mask or candidate_mask, rng)
