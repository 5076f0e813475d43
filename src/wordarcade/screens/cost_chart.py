"""The bars of a histogram of the costs of won rounds."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from wordarcade.games.base import Game


def get_bucket_index(game: Game[Any], cost: int) -> int:
    return max(0, bisect_right(game.cost_buckets, cost) - 1)


def build_cost_rows(game: Game[Any], counts_by_cost: Mapping[int, int]) -> list[tuple[str, int]]:
    """Return the label and the count of each of the game's `cost_buckets`."""
    bounds = game.cost_buckets
    labels = [str(low) if high == low + 1 else f"{low}-{high - 1}" for low, high in pairwise(bounds)]
    counts = [0] * len(bounds)
    for cost, count in counts_by_cost.items():
        counts[get_bucket_index(game, cost)] += count
    return list(zip([*labels, f"{bounds[-1]}+"], counts, strict=True))
