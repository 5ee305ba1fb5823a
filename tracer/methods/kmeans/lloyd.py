"""Lloyd's algorithm."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tracer.data.arrays import Floats, Ints, frozen
from tracer.data.points import Points
from tracer.methods.inertia import cluster_means, squared_lengths
from tracer.methods.kmeans.nearest import nearest_centers, tolerance_of
from tracer.methods.kmeans.starts import Start

UNASSIGNED = -1


@dataclass(frozen=True, eq=False)
class Pass:
    """The least that must be kept of one iteration. Rows and clusters count from 0."""

    centers: Floats
    changed: Ints  # the rows that the assignment gave a new cluster
    changed_to: Ints
    empty: tuple[tuple[int, int | None], ...]  # each empty cluster, and the row it was given
    means: Floats
    within_before: float
    within_after: float

    @property
    def settled(self) -> bool:
        """Whether every row stayed where it was."""
        return len(self.changed) == 0


def starting_labels(start: Start) -> Ints:
    """Each row's cluster before the first assignment."""
    if start.partition is None:
        return np.full(len(start.points.rows), UNASSIGNED)
    return start.partition.copy()


def lloyd(start: Start, relocate: bool) -> Iterator[Pass]:
    """Assign every row, then move every centre, until an assignment changes nothing."""
    points, centers, labels = start.points, start.centers, starting_labels(start)
    values, weights, k = points.centered, points.rows.weights, len(centers)
    while True:
        nearest, squares = nearest_centers(points, centers)
        changed = np.flatnonzero(nearest != labels)

        labels = nearest.copy()
        empty = tuple(
            (cluster, _relocate(points, labels, squares, cluster) if relocate else None)
            for cluster in np.flatnonzero(np.bincount(labels, minlength=k) == 0).tolist()
        )
        means = cluster_means(values, weights, labels, k)
        means = frozen(np.where(np.isnan(means), centers, means))

        within_before = float(weights @ squares)
        within_after = float(weights @ squared_lengths(values - means[labels]))
        if np.array_equal(means, centers):  # then the two differ only by rounding
            within_before = within_after
        done = Pass(
            centers,
            frozen(changed),
            frozen(nearest[changed]),
            empty,
            means,
            within_before,
            within_after,
        )
        yield done
        if done.settled:
            return
        centers = means


def _relocate(points: Points, labels: Ints, squares: Floats, cluster: int) -> int:
    """Give an empty cluster the row farthest from its centre, unless that row is alone there."""
    has_company = np.bincount(labels)[labels] > 1
    row = tolerance_of(points).first_largest(np.where(has_company, squares, -1))
    labels[row] = cluster
    return row
