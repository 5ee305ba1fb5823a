"""What every traced method returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import pandas as pd

from tracer.data.arrays import Ints


class Trace:
    """A record of steps that has a story. In a notebook, it shows its player."""


class Clustering(Trace, ABC):
    """The record of one run of a method that puts rows in clusters."""

    @property
    @abstractmethod
    def names(self) -> pd.Index:
        """The names of the rows."""

    @abstractmethod
    def partitions(self) -> Iterator[Ints]:
        """At each step, from the start: a number for each row, the same within a cluster."""
