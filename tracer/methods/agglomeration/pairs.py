"""Walk over all pairs of clusters in blocks, so that their number never has to fit in memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tracer.data.arrays import Floats, Ints
from tracer.methods.agglomeration.costs import Costs
from tracer.methods.ties import Tolerance

BLOCK = 1_000_000  # scores at a time


class Pairs(NamedTuple):
    """Pairs of slots, and the score of each."""

    left: Ints
    right: Ints
    scores: Floats

    def at(self, positions: Ints) -> "Pairs":
        """Some of the pairs."""
        return Pairs(self.left[positions], self.right[positions], self.scores[positions])


def blocks(costs: Costs) -> Iterator[tuple[int, Floats]]:
    """The upper triangle of scores, some rows at a time, each block with its first slot."""
    m = len(costs.weights)
    height = max(1, BLOCK // m)
    for start in range(0, m - 1, height):
        scores = costs.scores(slice(start, start + height), slice(start, None))
        yield start, np.where(np.tri(len(scores), m - start, dtype=np.bool_), np.inf, scores)


def up_to(start: int, scores: Floats, limit: Floats | float) -> Pairs:
    """The pairs of a block that score no more than the limit, earliest first."""
    left, right = np.nonzero(scores <= min(limit, np.finfo(float).max))
    return Pairs(left + start, right + start, scores[left, right])


def cheapest(costs: Costs, tolerance: Tolerance, top: int) -> Pairs:
    """The cheapest pairs, in order. Among tied pairs the earliest comes first."""
    kept = Pairs(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))
    for start, scores in blocks(costs):
        if len(kept.scores) == top:
            last = kept.scores.max()
        else:
            last = (
                np.partition(scores, top - 1, axis=None)[top - 1] if top < scores.size else np.inf
            )
        found = up_to(start, scores, tolerance.limit(last) if last < np.inf else last)
        both = Pairs._make(map(np.concatenate, zip(kept, found, strict=True)))
        kept = both.at(tolerance.ranking(both.scores)[:top])
    return kept
