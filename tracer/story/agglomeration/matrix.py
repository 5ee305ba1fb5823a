"""The matrix of costs before a merge."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.methods.agglomeration.level import Level
from tracer.methods.agglomeration.records import Pair
from tracer.story.agglomeration.workings import Workings
from tracer.story.pieces import say
from tracer.story.teller import SMALL_TABLE
from tracer.story.triangle import Triangle
from tracer.story.types import Mark, Table

PART = 6  # clusters, when not all are shown


class Matrix:
    """All of a level's matrix if all its candidates are listed; else the part with the cheapest."""

    def __init__(self, level: Level, listed: Sequence[Pair], workings: Workings) -> None:
        self.level, self.chosen = level, [(str(level.winner.left), str(level.winner.right))]
        slots = np.arange(len(level.nodes))
        if len(slots) > (SMALL_TABLE if len(listed) == level.n_candidates else PART):
            nodes = [node for pair in (level.winner, *listed) for node in (pair.left, pair.right)]
            slots = np.flatnonzero(np.isin(level.nodes, list(dict.fromkeys(nodes))[:PART]))
        self.nodes: list[int] = level.nodes[slots].tolist()
        labels, keys = list(map(workings.label, self.nodes)), list(map(str, self.nodes))
        self.triangle = Triangle(labels, keys, level.costs_among(slots), workings.costs)

    def pairs(self) -> Iterator[Pair]:
        """Every pair in it."""
        for entry in self.triangle.entries:
            yield Pair(self.nodes[entry.column], self.nodes[entry.row], entry.value)

    def table(self) -> Table:
        """As a table, whose cells share their keys, and so their arithmetic, with candidates."""
        caption = say("matrix.whole")
        if len(self.nodes) < len(self.level.nodes):
            caption = say("matrix.part", count=len(self.nodes), m=len(self.level.nodes))
        return self.triangle.table(caption, self.chosen)

    def marks(self, revealed_at: float) -> Iterator[Mark]:
        """As a picture."""
        return self.triangle.marks(self.chosen, revealed_at, self.level.tree.problem.similarities)
