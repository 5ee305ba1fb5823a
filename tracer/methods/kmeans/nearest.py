"""Which centre is nearest to each row."""

import numpy as np

from tracer.data.arrays import Bools, Floats, Ints
from tracer.data.metrics.measure import between
from tracer.data.points import Points
from tracer.methods.ties import Tolerance

BLOCK = 200_000  # distances at a time


def tolerance_of(points: Points) -> Tolerance:
    """When two squared distances among these points tie."""
    return Tolerance(points.spread, squared=True, short=points.short)


def as_near_as_any(squares: Floats, tolerance: Tolerance) -> Bools:
    """For squared distances from centres (rows) to points (columns): which are the smallest."""
    return squares <= tolerance.limit(squares.min(axis=0))


def nearest_centers(points: Points, centers: Floats) -> tuple[Ints, Floats]:
    """Each row's nearest centre (the first, in a tie) and its squared distance from it."""
    n, tolerance = len(points.rows), tolerance_of(points)
    labels, smallest = np.empty(n, np.intp), np.empty(n)
    size = max(1, BLOCK // len(centers))
    for start in range(0, n, size):
        block = slice(start, start + size)
        squares = between(centers, points.centered[block], "sqeuclidean")
        labels[block] = as_near_as_any(squares, tolerance).argmax(axis=0)
        smallest[block] = np.take_along_axis(squares, labels[None, block], axis=0)
    return labels, smallest
