"""Metrics that compare the shapes of two rows and ignore their size."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from tracer.data.arrays import Floats
from tracer.data.errors import InputError
from tracer.data.metrics.measure import Likeness, between

MOST_ORDERINGS = 200_000_000  # rows × pairs of variables, for Kendall's τ


@dataclass(frozen=True, eq=False)
class Correlation(Likeness):
    """The cosine of the angle between two vectors, r = Σxy / √(Σx²·Σy²).

    For the cosine they are the rows themselves. For Pearson's r, they are the rows less their own
    means; for Spearman's, the same of their ranks. For Kendall's τ-b, they hold the sign of the
    difference between every two variables.
    """

    absolute: bool

    takes = ("form", "absolute")

    def __post_init__(self) -> None:
        values = self.points.values
        n, p = values.shape
        if self.metric == "kendall" and n * p * (p - 1) // 2 > MOST_ORDERINGS:
            raise InputError("kendall_too_large", rows=n, columns=p)
        spans = np.abs(values).max(axis=1) if self.metric == "cosine" else np.ptp(values, axis=1)
        flat = spans <= 4 * np.spacing(np.abs(values).max(axis=1))
        if flat.any():
            code = "no_direction" if self.metric == "cosine" else "no_variation"
            raise InputError(code, name=self.points.rows.names[flat.argmax()], metric=self.metric)

    @cached_property
    def scores(self) -> Floats:
        """The rows, or for Spearman their ranks, with ties given their mean rank."""
        values = self.points.values
        return pd.DataFrame(values).rank(axis=1).to_numpy() if self.metric == "spearman" else values

    @cached_property
    def vectors(self) -> Floats:
        """The vector of each row."""
        scores = self.scores
        if self.metric == "kendall":
            later = range(1, scores.shape[1])
            return np.hstack([np.sign(scores[:, j:] - scores[:, [j - 1]]) for j in later])
        return scores if self.metric == "cosine" else scores - scores.mean(axis=1, keepdims=True)

    def correlations(self, these: slice, those: slice) -> Floats:
        """With their signs."""
        return 1 - between(self.vectors[these], self.vectors[those], "cosine")

    def similarities(self, these: slice, those: slice) -> Floats:
        """The correlations, or their sizes."""
        signed = self.correlations(these, those)
        return np.abs(signed) if self.absolute else signed
