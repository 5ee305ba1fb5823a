"""The tree, growing one merge at a time."""

from collections.abc import Iterator

import numpy as np

from tracer.data.arrays import Floats
from tracer.methods.agglomeration.conventions import CONVENTIONS
from tracer.methods.agglomeration.records import Pair
from tracer.methods.agglomeration.tree import Tree
from tracer.story.agglomeration.colors import Colors
from tracer.story.pieces import say
from tracer.story.types import Axis, Cut, Mark, Panel, Piece, Place

MOST_LEAVES = 200
CONDENSED_LEAVES = 60  # a larger tree is drawn from the level with this many clusters
MOST_LABELLED = 30


def conventions_of(tree: Tree) -> dict[str, tuple[str, ...]]:
    """For each scale of heights, the conventions that report this tree on it."""
    groups: dict[str, tuple[str, ...]] = {}
    for convention in CONVENTIONS:
        scale = tree.scale(convention)
        groups[scale] = (*groups.get(scale, ()), convention)
    return groups


def cost_name(tree: Tree) -> str:
    """What kind of thing a tree's costs are."""
    problem = tree.problem
    if problem.linkage.factor:
        return "increment"
    if problem.similarities:
        return "similarity"
    return "square" if problem.kind == "squared" and not problem.linkage.squared else "distance"


def scale_name(tree: Tree, scale: str) -> Piece:
    """What the heights measure on a scale."""
    return say(f"scale.{cost_name(tree) if scale == 'cost' else scale}")


class Dendrogram:
    """One panel for each scale of heights. A node's key is its number."""

    def __init__(self, tree: Tree, colors: Colors) -> None:
        self.tree, self.colors, self.shape = tree, colors, tree.hierarchy
        n = self.shape.n
        self.skipped = 0 if n <= MOST_LEAVES else n - CONDENSED_LEAVES
        leaves = self.shape.nodes_after(self.skipped)
        self.leaves = leaves[np.argsort(self.shape.starts[leaves])].tolist()
        self.joints = range(n + self.skipped, 2 * n - 1)
        self.x = {leaf: float(x) for x, leaf in enumerate(self.leaves)}
        for node in self.joints:
            self.x[node] = sum(self.x[child] for child in self.shape.children[node - n]) / 2
        self.base = float(tree.problem.cost(tree.problem.own_score))
        self.scales = conventions_of(tree)
        self.heights = {
            scale: np.append(
                np.full(n + self.skipped, self.base), tree.heights(group[0])[self.skipped :]
            )
            for scale, group in self.scales.items()
        }

    def panels(self, quiz: bool) -> Iterator[Panel]:
        """The tree on each scale. In a quiz, a leaf is not named until it has joined."""
        title: Piece = say("tree.dendrogram")
        if self.skipped:
            title = say("tree.condensed", count=len(self.joints), n=len(self.tree))
        labelled = len(self.leaves) <= MOST_LABELLED
        ticks = tuple(
            (self.x[leaf], self.tree.node_label(leaf)) for leaf in self.leaves if labelled
        )
        revealed = tuple(self.shape.merged_at[self.leaves].tolist()) if quiz and labelled else ()
        for scale, group in self.scales.items():
            heights = self.heights[scale]
            far = float(heights[np.abs(heights - self.base).argmax()])
            top = self.base + 1.1 * ((far - self.base) or 1)
            # In a large tree, a few tall branches would flatten all the others.
            compressed = not labelled and self.base == 0 <= heights.min()
            compressed &= bool(np.median(heights[self.joints]) < far / 50)
            name = scale_name(self.tree, scale)
            yield Panel(
                scale,
                title,
                Axis(-0.7, len(self.leaves) - 0.3, ticks=ticks, revealed=revealed),
                Axis(
                    self.base,
                    top,
                    say("scale.compressed", scale=name) if compressed else name,
                    compressed=compressed,
                ),
                tuple(self._marks(scale)),
                variants=group if len(self.scales) > 1 else (),
                cuts=tuple(self._cuts(heights, top)),
            )

    def winner(self, pair: Pair, node: int) -> Iterator[Mark]:
        """The merge of this step, marked out."""
        step = int(self.shape.made_at[node])
        for scale, heights in self.heights.items() if node in self.joints else ():
            path = self._bracket(heights, pair.left, pair.right, heights[node])
            keys = str(pair.left), str(pair.right)
            yield Mark("line", scale, path, self.colors.of[node], "strong", keys=keys, since=step)

    def candidate(self, pair: Pair) -> tuple[Mark, ...]:
        """The branch that a pair would make, on the scale of the costs."""
        if pair.left not in self.x or pair.right not in self.x:
            return ()
        path = self._bracket(self.heights["cost"], pair.left, pair.right, pair.cost)
        return (Mark("line", "cost", path, tone="dashed"),)

    def _marks(self, scale: str) -> Iterator[Mark]:
        heights, shape = self.heights[scale], self.shape
        for node in self.joints:
            left, right = shape.children[node - shape.n]
            path = self._bracket(heights, left, right, heights[node])
            for color, since, until in self.colors.spans(node):
                yield Mark("line", scale, path, color, since=since, until=until)
        made_at, merged_at = shape.made_at.tolist(), shape.merged_at.tolist()
        for node, x in self.x.items():
            since, until = made_at[node] + 0.5, merged_at[node] + 0.5
            place = ((x, float(heights[node])),)
            yield Mark(
                "ring", scale, place, tone="hidden", keys=(str(node),), since=since, until=until
            )
        for leaf in self.leaves if len(self.leaves) <= MOST_LABELLED else ():
            for color, since, until in self.colors.spans(leaf):
                place = ((self.x[leaf], self.base),)
                yield Mark("point", scale, place, color, "faint", since=since, until=until)

    def _bracket(self, heights: Floats, left: int, right: int, height: float) -> tuple[Place, ...]:
        x, other_x, height = self.x[left], self.x[right], float(height)
        return (x, heights[left]), (x, height), (other_x, height), (other_x, heights[right])

    def _cuts(self, heights: Floats, top: float) -> Iterator[Cut]:
        """A cut makes the merges in order until the first above it, so some k have no band."""
        sign = 1 if top > self.base else -1
        reached = self.base
        for node in [*self.joints, None]:
            height = top if node is None else float(heights[node])
            if sign * (height - reached) > 1e-9 * abs(height):
                done = len(self.tree) if node is None else int(self.shape.made_at[node]) - 1
                caption = say("tree.cut", k=self.shape.n - done)
                yield Cut(reached, height, done + 0.5, caption)
                reached = height
