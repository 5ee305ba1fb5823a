"""One iteration of k-means: an assignment, then a move."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from tracer.data.arrays import Floats, Ints, frozen
from tracer.data.errors import InputError
from tracer.data.metrics.measure import between
from tracer.methods.kmeans.lloyd import UNASSIGNED, Pass
from tracer.methods.kmeans.nearest import as_near_as_any, tolerance_of

if TYPE_CHECKING:
    from tracer.methods.kmeans.run import Run

MOST_DISTANCES = 200_000_000  # in one table


@dataclass(frozen=True)
class EmptyCluster:
    """A centre that won no row, and what was done about it.

    Attributes
    ----------
    cluster : int
    policy : {"relocate", "keep"}
    row : name or None
        The row that was moved into the cluster, under ``"relocate"``.
    """

    cluster: int
    policy: str
    row: Hashable | None


@dataclass(frozen=True, eq=False, repr=False)
class Iteration:
    """Assign each row to the nearest of `centers`, then move those to `new_centers`.

    Neither half can raise the sum of squares: within_before ≥ within_after ≥ the next
    iteration's within_before.

    Attributes
    ----------
    run : Run
    number : int
        From 0.

    Examples
    --------
    >>> import tracer
    >>> run = tracer.kmeans(tracer.dataset("cafe"), init_rows=["ExCl", "O40C"])
    >>> iteration = run.iteration(1)
    >>> list(iteration.moved)
    ['C20M', 'O20C']
    >>> iteration.distances.loc["C20M"].round(2).tolist()
    [1.81, 1.76]
    """

    run: "Run"
    number: int
    before: Ints  # each row's cluster, from 0, before the assignment

    def __repr__(self) -> str:
        return f"<Iteration {self.number}: {len(self.moved)} moved, within {self.within_after:g}>"

    @property
    def centers(self) -> pd.DataFrame:
        """The k × p centres used for this assignment."""
        return self.run.center_table(self.record.centers)

    @property
    def new_centers(self) -> pd.DataFrame:
        """The means to which the centres then move."""
        return self.run.center_table(self.record.means)

    @property
    def distances(self) -> pd.DataFrame:
        """The n × k distances from the rows to the centres, not squared."""
        n, k = len(self.before), self.run.k
        if n * k > MOST_DISTANCES:
            raise InputError("too_many_distances", rows=n, k=k, limit=MOST_DISTANCES)
        return pd.DataFrame(np.sqrt(self.squares().T), self.run.names, self.run.clusters)

    @property
    def labels(self) -> pd.Series:
        """Each row's nearest centre, from 1."""
        return pd.Series(self.assigned + 1, self.run.names, name="cluster")

    @property
    def moved(self) -> pd.Index:
        """The names of the rows that changed cluster. Joining a first cluster is not a move."""
        return self.run.names.take(self.movers)

    @property
    def ties(self) -> pd.Series:
        """For each row that is equally near several centres: those centres. The first gets it."""
        rows, centers = list(self.tied), [tuple(c + 1 for c in tie) for tie in self.tied.values()]
        return pd.Series(centers, self.run.names.take(np.array(rows, np.intp)), dtype=object)

    @property
    def empty(self) -> tuple[EmptyCluster, ...]:
        """The clusters that this assignment left empty."""
        return tuple(
            EmptyCluster(cluster + 1, "keep", None)
            if row is None
            else EmptyCluster(cluster + 1, "relocate", self.run.points.rows.named([row])[0])
            for cluster, row in self.record.empty
        )

    @property
    def within_before(self) -> float:
        """The sum of squares about the centres used."""
        return self.record.within_before

    @property
    def within_after(self) -> float:
        """The sum of squares about the new means."""
        return self.record.within_after

    # The same facts by position, from 0, for the story.

    @property
    def record(self) -> Pass:
        """What the algorithm kept of this iteration."""
        return self.run.passes[self.number]

    @cached_property
    def assigned(self) -> Ints:
        """Each row's cluster after the assignment."""
        labels = self.before.copy()
        labels[self.record.changed] = self.record.changed_to
        return frozen(labels)

    @cached_property
    def after(self) -> Ints:
        """Each row's cluster once any empty cluster has been given a row."""
        labels = self.assigned.copy()
        for cluster, row in self.record.empty:
            if row is not None:
                labels[row] = cluster
        return frozen(labels)

    @property
    def movers(self) -> Ints:
        """The rows that left one cluster for another."""
        return self.record.changed[self.before[self.record.changed] != UNASSIGNED]

    @cached_property
    def tied(self) -> dict[int, list[int]]:
        """The rows with more than one nearest centre, and those centres."""
        tied, size = {}, max(1, 1_000_000 // self.run.k)
        for start in range(0, len(self.before), size):
            squares = self.squares(slice(start, start + size))
            nearest = as_near_as_any(squares, tolerance_of(self.run.points))
            for row in np.flatnonzero(nearest.sum(axis=0) > 1).tolist():
                tied[start + row] = np.flatnonzero(nearest[:, row]).tolist()
        return tied

    def squares(self, rows: slice | Ints = slice(None)) -> Floats:
        """The squared distances from each centre (rows) to some rows of the table (columns)."""
        return between(self.record.centers, self.run.points.centered[rows], "sqeuclidean")
