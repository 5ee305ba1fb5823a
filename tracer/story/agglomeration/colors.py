"""A colour for each cluster, kept as steady as it can be while the clusters merge."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf

from tracer.methods.agglomeration.hierarchy import Hierarchy


class Colors:
    """A lone row is neutral, and a union has the colour of its larger part.

    Colours are handed out from the root down, so that the last clusters get the clearest ones.
    """

    def __init__(self, hierarchy: Hierarchy) -> None:
        n, sizes = hierarchy.n, hierarchy.sizes.tolist()
        self.made_at = hierarchy.made_at.tolist()
        self.of = [0] * (2 * n - 2) + [1]
        # For each node, the first cluster above it that has another colour.
        self.changes_to: list[int | None] = [None] * len(self.of)
        free = list(range(2, n))
        for node, pair in reversed(list(enumerate(hierarchy.children.tolist(), start=n))):
            larger, smaller = sorted(pair, key=lambda child: -sizes[child])
            self.changes_to[larger] = self.changes_to[smaller] = node
            if larger < n:
                heappush(free, self.of[node])
            else:
                self.of[larger], self.changes_to[larger] = self.of[node], self.changes_to[node]
            if smaller >= n:
                self.of[smaller] = heappop(free)

    def spans(self, node: int) -> Iterator[tuple[int, float, float]]:
        """The colours that a node's rows have from its level on: colour, since and until."""
        while (above := self.changes_to[node]) is not None:
            yield self.of[node], self.made_at[node], self.made_at[above]
            node = above
        yield self.of[node], self.made_at[node], inf
