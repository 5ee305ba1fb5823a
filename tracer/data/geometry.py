"""Whether a given matrix could be the straight-line distances between some points."""

from dataclasses import dataclass

import numpy as np

from tracer.data.arrays import Floats, evenly
from tracer.data.distances import Distances

MOST_TESTED = 1000  # rows; if an even sample of this many is not Euclidean, nor is the whole


@dataclass(frozen=True)
class Flaw:
    """How far a matrix is from being Euclidean."""

    share: float  # of the eigenvalues, by size, that are negative
    decimals: int | None  # to which the matrix seems to have been printed
    beyond_rounding: bool  # whether no matrix that prints like this one could be Euclidean


def flaw_of(distances: Distances) -> Flaw | None:
    """None if the matrix is Euclidean: that is, if vᵀD²v ≤ 0 for every v that sums to zero.

    The v that breaks this most is an eigenvector of the doubly centred squares. If it still breaks
    it with every entry moved, as far as rounding allows, in the direction that helps, then rounding
    is not to blame.
    """
    rows = evenly(len(distances), MOST_TESTED)
    given, power = distances.matrix[np.ix_(rows, rows)], 1 if distances.kind == "squared" else 2
    squares = given**power
    centered = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    eigenvalues, vectors = np.linalg.eigh(-centered / 2)
    if eigenvalues[0] >= -1e-9 * eigenvalues[-1]:
        return None
    decimals = _decimals(given)
    slack = 0 if decimals is None else 0.5 * 10.0**-decimals
    products = np.outer(vectors[:, 0], vectors[:, 0])
    np.fill_diagonal(products, 0)
    kindest = np.maximum(given - slack * np.sign(products), 0) ** power
    share = -eigenvalues[eigenvalues < 0].sum() / np.abs(eigenvalues).sum()
    return Flaw(float(share), decimals, bool((products * kindest).sum() > 0))


def _decimals(values: Floats) -> int | None:
    return next((d for d in range(10) if np.allclose(values.round(d), values, 1e-13, 0)), None)
