"""Find the merges, one level at a time."""

from collections.abc import Iterator, Mapping

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.errors import InputError
from tracer.methods.agglomeration.problem import Problem


def find_merges(
    problem: Problem, forced: Mapping[int, tuple[int, int]]
) -> Iterator[tuple[int, int, float]]:
    """Join the cheapest pair, n − 1 times. Yield the first rows of each pair, and its score."""
    search = Search(problem)
    for level in range(1, len(problem.rows)):
        if level in forced:
            p, q = sorted(search.slot_of(row) for row in forced[level])
            if p == q:
                left, right = problem.rows.named(forced[level])
                raise InputError("force_same_cluster", level=level, left=left, right=right)
            score = float(search.costs.row(p)[q])
        else:
            p, q, score = search.cheapest_pair()
        # A forced merge can expose distances that no points could have, as a negative square.
        if problem.linkage.squared and score < 0:
            if problem.tolerance.limit(score) < 0:
                raise InputError("negative_square", level=level)
            score = 0.0
        yield p, q, score
        search.merge(p, q)


class Search:
    """The cheapest pair, found without looking at every pair again at every level.

    For each cluster we keep a lower bound on its cheapest merge with a later cluster. Only a
    cluster whose bound could win has its scores looked at, and that tightens its bound.
    """

    def __init__(self, problem: Problem) -> None:
        n = len(problem.rows)
        self.costs = problem.start()
        self.tolerance = problem.tolerance
        self.merged_into = np.arange(n)
        self.barred = np.zeros(n)  # added to the scores: infinity for a slot that is empty
        self.bounds = np.full(n, np.inf)
        for p in range(n - 1):
            self._scores_after(p)

    def cheapest_pair(self) -> tuple[int, int, float]:
        """The lowest score wins, and among tied scores the pair with the earliest rows."""
        while True:
            best = int(self.bounds.argmin())
            bound = self.bounds[best]
            scores = self._scores_after(best)
            if self.bounds[best] <= bound:  # the bound was exact, so nothing is cheaper
                break
        limit = self.tolerance.limit(self.bounds[best])
        for p in np.flatnonzero(self.bounds[:best] <= limit).tolist():  # an earlier pair may tie
            earlier = self._scores_after(p)
            if self.bounds[p] <= limit:
                best, scores = p, earlier
                break
        offset = int((scores <= limit).argmax())
        return best, best + 1 + offset, float(scores[offset])

    def merge(self, p: int, q: int) -> None:
        """Merge two clusters. Only the scores of the new one can undercut a bound."""
        self.costs.merge(p, q)
        self.merged_into[q] = p
        self.barred[q] = self.bounds[q] = np.inf
        scores = self.costs.row(p) + self.barred
        np.minimum(self.bounds[:p], scores[:p], out=self.bounds[:p])
        self.bounds[p] = scores[p + 1 :].min()

    def slot_of(self, row: int) -> int:
        """The slot of the cluster that holds a row."""
        while self.merged_into[row] != row:
            row = int(self.merged_into[row])
        return row

    def _scores_after(self, p: int) -> Floats:
        later = slice(p + 1, None)
        scores = self.costs.row(p, later) + self.barred[later]
        self.bounds[p] = scores.min()
        return scores
