"""Metrics that add up the differences between two rows, variable by variable."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.errors import InputError
from tracer.data.metrics.measure import Measure, between, ratio

POWERS = {"euclidean": 2.0, "sqeuclidean": 2.0, "manhattan": 1.0, "chebyshev": inf}


@dataclass(frozen=True, eq=False)
class Minkowski(Measure):
    """d = (Σ v·|x − y|^p)^(1/p): Manhattan for p = 1, Euclidean for 2, Chebyshev for infinity.

    Where values are missing, the sum over the others is scaled up to all the variables, as in R.
    """

    power: float
    weights: Floats

    takes = ("variable_weights", "missing")

    @property
    def kind(self) -> str:
        """The squared Euclidean distance leaves out the root."""
        return "squared" if self.metric == "sqeuclidean" else "distance"

    @property
    def euclidean(self) -> bool:
        """Skipping values breaks the geometry."""
        return self.power == 2 and not self.points.has_gaps

    @property
    def plain(self) -> bool:
        """Whether there are neither weights nor gaps."""
        return bool((self.weights == 1).all()) and not self.points.has_gaps

    def block(self, these: slice, those: slice) -> Floats:
        """By SciPy, which cannot skip values."""
        x, y = self.points.centered[these], self.points.centered[those]
        if not self.points.has_gaps:
            options = {} if self.plain else {"w": self.weights}
            if self.metric == "sqeuclidean":
                return between(x, y, "sqeuclidean", **options)
            return between(x, y, "minkowski", p=self.power, **options)
        sizes = np.abs(x[:, None] - y)
        if self.power == inf:
            return np.fmax.reduce(sizes, axis=2)
        total = np.nansum(self.weights * sizes**self.power, axis=2)
        total *= ratio(self.weights.sum(), np.isfinite(sizes) @ self.weights)
        return total if self.kind == "squared" else total ** (1 / self.power)


@dataclass(frozen=True, eq=False)
class Canberra(Measure):
    """d = Σ |x − y| / (|x| + |y|). Terms of 0/0 are left out and the rest scaled up, as in R."""

    takes = ("missing",)

    def terms(self, these: slice, those: slice) -> Floats:
        """For each pair of rows, a term for each variable; NaN where it is left out."""
        x, y = self.points.values[these, None], self.points.values[those]
        return ratio(np.abs(x - y), np.abs(x) + np.abs(y))

    def block(self, these: slice, those: slice) -> Floats:
        """Two rows of zeros have no term at all, and are at no distance."""
        values = self.points.values
        x, y = values[these], values[those]
        if self.points.has_gaps:
            terms = self.terms(these, those)
            total, used = np.nansum(terms, axis=2), np.isfinite(terms).sum(axis=2)
        else:
            total, used = (
                between(x, y, "canberra"),
                x.shape[1] - (x == 0) @ (y == 0).T.astype(float),
            )
        shared = np.isfinite(x) @ np.isfinite(y).T
        return np.where(shared, ratio(total * x.shape[1], used, otherwise=0), np.nan)


@dataclass(frozen=True, eq=False)
class Mahalanobis(Measure):
    """d² = (x − y)ᵀ S⁻¹ (x − y), with S the covariance of all the rows (divisor n − 1)."""

    @property
    def euclidean(self) -> bool:
        """It is Euclidean once the variables are made uncorrelated, with variance 1."""
        return True

    @cached_property
    def whitening(self) -> Floats:
        """A matrix M with M·Mᵀ = S⁻¹."""
        n, p = self.points.values.shape
        if n <= p:
            raise InputError("too_few_for_covariance", rows=n, columns=p)
        self.points.check_variation()
        deviations = self.points.centered.std(axis=0, ddof=1)
        centered = self.points.centered - self.points.centered.mean(axis=0)
        _, singular, directions = np.linalg.svd(centered / deviations, full_matrices=False)
        if singular[-1] < 1e-7 * singular[0]:
            raise InputError(
                "singular", column=self.points.columns[np.abs(directions[-1]).argmax()]
            )
        return directions.T / singular * np.sqrt(n - 1) / deviations[:, None]

    @cached_property
    def _whitened(self) -> Floats:
        return self.points.centered @ self.whitening

    def block(self, these: slice, those: slice) -> Floats:
        """The Euclidean distance between whitened rows."""
        return between(self._whitened[these], self._whitened[those], "euclidean")


@dataclass(frozen=True, eq=False)
class ChiSquare(Measure):
    """d² = Σ (x/Σx − y/Σy)² / c, between the profiles of rows of counts; c is a column's share."""

    def __post_init__(self) -> None:
        counts, names, columns = self.points.values, self.points.rows.names, self.points.columns
        for row, j in np.argwhere(counts < 0)[:1]:
            raise InputError(
                "negative_count", row=names[row], column=columns[j], value=counts[row, j]
            )
        for labels, totals in ((names, counts.sum(axis=1)), (columns, counts.sum(axis=0))):
            if not totals.all():
                raise InputError("no_counts", name=labels[totals.argmin()])

    @property
    def euclidean(self) -> bool:
        """It is a weighted Euclidean distance."""
        return True

    @cached_property
    def profiles(self) -> Floats:
        """Each row as shares of its own total."""
        return self.points.values / self.points.values.sum(axis=1, keepdims=True)

    @cached_property
    def masses(self) -> Floats:
        """Each column's share of the grand total."""
        return self.points.values.sum(axis=0) / self.points.values.sum()

    def block(self, these: slice, those: slice) -> Floats:
        """A rare column counts for more."""
        return between(self.profiles[these], self.profiles[those], "euclidean", w=1 / self.masses)
