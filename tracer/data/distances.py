"""Distances between rows."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from tracer.data.arrays import Floats, frozen
from tracer.data.errors import InputError, one_of
from tracer.data.points import Points, check_points

KINDS = ("distance", "squared", "similarity")

# Our name for each metric, and SciPy's.
METRICS = {
    "euclidean": "euclidean",
    "sqeuclidean": "sqeuclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
}

MOST_MATRIX_ROWS = 10_000  # such a matrix takes 800 MB


@dataclass(frozen=True, eq=False, repr=False)
class Distances:
    """How far apart, or how alike, every two rows are.

    Made by `distances`, `read_distances` and `Tree.cophenetic`.

    Attributes
    ----------
    matrix : ndarray
        Square, symmetric and read-only.
    names : pandas.Index
    kind : {"distance", "squared", "similarity"}
    metric : str or None
        How the matrix was computed, or None if it was given.
    """

    matrix: Floats
    names: pd.Index
    kind: str = "distance"
    metric: str | None = None

    def __len__(self) -> int:
        return len(self.names)

    def to_frame(self) -> pd.DataFrame:
        """The square matrix, with the rows' names on both sides."""
        return pd.DataFrame(self.matrix, index=self.names, columns=self.names, copy=True)

    def __repr__(self) -> str:
        return f"Distances ({self.metric or self.kind})\n{self.to_frame()!r}"


def distances(data: Any, metric: str = "euclidean", *, names: Any = None) -> Distances:
    """Compute the distance between every two rows of a table.

    Parameters
    ----------
    data : DataFrame, array, list of rows or flat list
        At most 10,000 rows.
    metric : {"euclidean", "sqeuclidean", "manhattan", "chebyshev"}
        With d the differences between two rows: √Σd², Σd², Σ|d| and max |d|.
    names : list, optional
        The rows' names, in place of the table's index.

    Examples
    --------
    >>> import tracer
    >>> tracer.distances([[1, 1], [2, 2], [5, 4]], "manhattan", names=["a", "b", "f"])
    Distances (manhattan)
         a    b    f
    a  0.0  2.0  7.0
    b  2.0  0.0  5.0
    f  7.0  5.0  0.0
    """
    one_of("metric", metric, METRICS)
    points = check_points(data, names)
    kind = "squared" if metric == "sqeuclidean" else "distance"
    return Distances(frozen(distance_matrix(points, metric)), points.rows.names, kind, metric)


def distance_matrix(points: Points, metric: str) -> Floats:
    """The square matrix of distances between checked points."""
    if len(points.rows) > MOST_MATRIX_ROWS:
        raise InputError("matrix_too_large", rows=len(points.rows), limit=MOST_MATRIX_ROWS)
    return between(points.centered, points.centered, metric)


def between(these: Floats, those: Floats, metric: str) -> Floats:
    """The distance from each of these points (rows) to each of those (columns)."""
    from scipy.spatial.distance import cdist  # slow to import, so loaded on first use

    return cdist(these, those, METRICS[metric])
