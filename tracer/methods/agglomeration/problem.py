"""What is to be agglomerated: checked rows, their distances or coordinates, and a linkage."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.distances import METRICS, Distances, distance_matrix
from tracer.data.errors import InputError, one_of
from tracer.data.points import Points, check_points
from tracer.data.rows import Rows, check_rows
from tracer.methods.agglomeration.costs import Costs, CostsFromCenters, StoredCosts
from tracer.methods.agglomeration.linkages import LINKAGES, Linkage, linkage_named
from tracer.methods.ties import Tolerance

MOST_ROWS = 50_000  # without a matrix, the limit is time: it grows as the square of the rows


@dataclass(frozen=True, eq=False)
class Problem:
    """The input of an agglomeration.

    The search always looks for the smallest *score*. That is the cost itself, except that it is
    the cost's square for centroid and median linkage, and its negative for similarities.
    """

    rows: Rows
    source: Points | Distances
    metric: str | None
    linkage: Linkage

    @property
    def points(self) -> Points | None:
        """The coordinates, where there are any."""
        return self.source if isinstance(self.source, Points) else None

    @property
    def similarities(self) -> bool:
        """Whether larger means closer."""
        return isinstance(self.source, Distances) and self.source.kind == "similarity"

    def start(self) -> Costs:
        """The scores between the rows, before any merge."""
        linkage, weights = self.linkage, self.rows.weights
        if isinstance(self.source, Points):
            if linkage.squared:
                return CostsFromCenters(linkage, weights.copy(), self.source.centered.copy())
            matrix = distance_matrix(self.source, str(self.metric))
        elif linkage.squared and self.source.kind == "distance":
            matrix = self.source.matrix**2
        else:
            matrix = self.source.matrix * (-1 if self.similarities else 1)
        for row, weight in enumerate(weights if linkage.factor else ()):
            matrix[row] = linkage.weigh(matrix[row], weight, weights)
        return StoredCosts(linkage, weights.copy(), matrix)

    def cost(self, score: Floats | float) -> Floats:
        """The cost that a score stands for."""
        if self.linkage.rooted:
            return np.sqrt(np.maximum(score, 0))  # rounding can leave a zero just below zero
        return np.subtract(0, score) if self.similarities else np.add(0, score)

    def score(self, cost: float) -> float:
        """The score that stands for a cost."""
        return cost**2 if self.linkage.rooted else -cost if self.similarities else cost

    @cached_property
    def own_score(self) -> float:
        """The score between a row and itself."""
        if isinstance(self.source, Distances) and self.similarities:
            return -float(self.source.matrix.max())
        return 0.0

    @cached_property
    def tolerance(self) -> Tolerance:
        """When two scores tie."""
        squared = self.linkage.squared or self.metric == "sqeuclidean"
        if isinstance(self.source, Points):
            spread = self.source.spread
        else:
            spread = float(max(self.source.matrix.max(), -self.source.matrix.min()))
            if self.source.kind == "squared":
                spread, squared = spread**0.5, True
        if self.linkage.factor:
            spread *= float(self.rows.weights.sum()) ** 0.5
        return Tolerance(spread, squared)


def check_problem(
    data: Any, name: str, metric: str | None, weights: Any, names: Any, beta: float | None
) -> Problem:
    """Check the arguments of `agglomerate`."""
    linkage = _check_linkage(name, beta)
    source: Points | Distances
    if isinstance(data, Distances):
        if metric is not None:
            raise InputError("metric_with_distances", metric=metric)
        if isinstance(weights, str):
            raise InputError("unknown_weights", name=weights)
        source, metric, rows = data, data.metric, check_rows(data.names, names, weights)
    else:
        metric = "euclidean" if metric is None else one_of("metric", metric, METRICS)
        source = check_points(data, names, weights)
        rows = source.rows
    problem = Problem(rows, source, metric, linkage)
    if linkage.squared and problem.similarities:
        raise InputError("needs_distances", linkage=name)
    if linkage.squared and metric not in (None, "euclidean", "sqeuclidean"):
        raise InputError("needs_euclidean", linkage=name, metric=metric)
    if len(rows) < 2:
        raise InputError("one_row")
    if len(rows) > MOST_ROWS:
        raise InputError("tree_too_large", rows=len(rows), limit=MOST_ROWS)
    return problem


def _check_linkage(name: str, beta: float | None) -> Linkage:
    one_of("linkage", name, LINKAGES)
    if beta is not None and name != "flexible":
        raise InputError("beta_needs_flexible", linkage=name)
    if beta is not None and not (isinstance(beta, Real) and -1 <= beta < 1):
        raise InputError("bad_beta", value=beta)
    return linkage_named(name, beta)
