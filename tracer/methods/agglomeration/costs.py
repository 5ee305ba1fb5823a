"""The working state of an agglomeration: the present clusters and the scores between them.

Each cluster sits in a numbered slot. A merge leaves its result in the lower of its two slots, so
a cluster's slot is its first row.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from tracer.data.arrays import Floats, Ints
from tracer.data.metrics.measure import between
from tracer.methods.agglomeration.linkages import Linkage

Slots = slice | Ints


@dataclass(eq=False)
class Costs(ABC):
    """Scores between clusters, kept up to date as they merge."""

    linkage: Linkage
    weights: Floats

    @abstractmethod
    def scores(self, these: Slots, those: Slots) -> Floats:
        """The score between each of these clusters (rows) and each of those (columns)."""

    @abstractmethod
    def merge(self, p: int, q: int) -> None:
        """Put the union of two clusters in slot p. What slot q holds is then meaningless."""

    @abstractmethod
    def only(self, slots: Ints) -> "Costs":
        """A copy with just these clusters, which later merges cannot alter."""

    def row(self, slot: int, those: Slots = slice(None)) -> Floats:
        """The scores from one cluster to others."""
        return self.scores(slice(slot, slot + 1), those)[0]


@dataclass(eq=False)
class StoredCosts(Costs):
    """A matrix of scores, updated by the Lance-Williams recurrence."""

    matrix: Floats

    def scores(self, these: Slots, those: Slots) -> Floats:
        """Look the scores up."""
        return self.matrix[these][:, those]

    def merge(self, p: int, q: int) -> None:
        """Replace P's row and column."""
        matrix, weights = self.matrix, self.weights
        matrix[p] = matrix[:, p] = self.linkage.update(
            matrix[p], matrix[q], matrix[p, q], weights[p], weights[q], weights
        )
        weights[p] += weights[q]

    def only(self, slots: Ints) -> "StoredCosts":
        """Copy the rows and columns of these clusters."""
        return StoredCosts(self.linkage, self.weights[slots], self.matrix[np.ix_(slots, slots)])


@dataclass(eq=False)
class CostsFromCenters(Costs):
    """Scores worked out from the clusters' centres when they are needed."""

    centers: Floats

    def scores(self, these: Slots, those: Slots) -> Floats:
        """Weigh the squared distances between the centres."""
        squares = between(self.centers[these], self.centers[those], "sqeuclidean")
        return self.linkage.weigh(squares, self.weights[these, None], self.weights[those])

    def merge(self, p: int, q: int) -> None:
        """Move P's centre towards Q's."""
        self.centers[p] = self.linkage.center(*self.centers[[p, q]], *self.weights[[p, q]])
        self.weights[p] += self.weights[q]

    def only(self, slots: Ints) -> "CostsFromCenters":
        """Copy the centres of these clusters."""
        return CostsFromCenters(self.linkage, self.weights[slots], self.centers[slots])
