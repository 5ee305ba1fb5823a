"""Each family of metric, against SciPy where it has one."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.spatial.distance import pdist, squareform

import tracer
from benchmarks.timing import timed, written
from tests.examples import blobs

SCIPY = {
    "euclidean": "euclidean",
    "manhattan": "cityblock",
    "canberra": "canberra",
    "mahalanobis": "mahalanobis",
    "pearson": "correlation",
    "kendall": None,
    "chisquare": None,
    "gower": None,
    "jaccard": "jaccard",
}


def rows(seed: int) -> Iterator[tuple[str, ...]]:
    """A row for each metric. Both make the whole square."""
    yield "Metric, 10 variables", "150 rows", "5,000 rows", "SciPy, 5,000 rows"
    for metric, theirs in SCIPY.items():
        table = np.abs(blobs(5000, 10, seed))
        table = table > 3 if metric == "jaccard" else table
        ours = [timed(partial(tracer.distances, table[:n], metric)) for n in (150, 5000)]
        peer = written(timed(partial(_square, table, theirs))) if theirs else ""
        yield f"`{metric}`", *map(written, ours), peer


def _square(table: np.ndarray, metric: str) -> np.ndarray:
    return squareform(pdist(table, metric))
