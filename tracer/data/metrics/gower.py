"""Gower's distance, for columns of different types."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracer.data.arrays import Floats
from tracer.data.metrics.measure import Likeness, ratio


@dataclass(frozen=True, eq=False)
class Gower(Likeness):
    """The weighted mean of a difference from 0 to 1 in each variable.

    Numbers and ranks differ by |x − y| / range, and categories by 0 or 1. A variable is left out
    for a pair if a value is missing, or if it is asymmetric and absent from both.
    """

    weights: Floats
    types: tuple[str, ...]
    levels: tuple[tuple[str, ...], ...]  # for each column of categories, what its codes stand for

    takes = ("form", "variable_weights", "types", "missing")

    @cached_property
    def ranges(self) -> Floats:
        """Each column's largest value less its smallest."""
        values = self.points.centered
        return np.fmax.reduce(values) - np.fmin.reduce(values)

    def terms(self, these: slice, those: slice) -> Floats:
        """For each pair of rows, the difference in each variable; NaN where it is left out."""
        values, types = self.points.values, np.array(self.types)
        sizes = np.abs(self.points.centered[these, None] - self.points.centered[those])
        terms = np.where(
            types == "nominal", np.sign(sizes), sizes / np.where(self.ranges, self.ranges, 1)
        )
        absent = (values[these, None] == 0) & (values[those] == 0) & (types == "asymmetric")
        return np.where(absent, np.nan, terms)

    def similarities(self, these: slice, those: slice) -> Floats:
        """One less the mean. Two rows that share only absences are wholly alike."""
        terms, known = self.terms(these, those), np.isfinite(self.points.values)
        mean = ratio(np.nan_to_num(terms) @ self.weights, np.isfinite(terms) @ self.weights, 0)
        return np.where(known[these] @ known[those].T, 1 - mean, np.nan)
