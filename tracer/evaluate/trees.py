"""Judge a tree against its distances, or against another tree."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracer.data.arrays import Floats, Ints
from tracer.data.errors import InputError
from tracer.evaluate.comparison import compare
from tracer.methods.agglomeration.hierarchy import Hierarchy
from tracer.methods.agglomeration.tree import Tree
from tracer.methods.trace import Trace

MOST_TANGLED = 200  # rows


def cophenetic_correlation(tree: Tree, convention: str = "scipy") -> float:
    """The correlation between two rows' distance and the height that joins them, over all pairs.

    Near 1, the tree is faithful to the distances. The default convention keeps heights on the scale
    of distances, and matches SciPy's ``cophenet``.

    Examples
    --------
    >>> import tracer
    >>> tree = tracer.agglomerate(tracer.dataset("five_points"), "average")
    >>> round(tracer.cophenetic_correlation(tree), 2)
    0.94
    """
    problem = _check(tree).problem
    heights = tree.cophenetic(convention).matrix
    source = problem.distances or problem.measure
    assert source is not None
    return correlation(source.block(slice(None), slice(None)), heights)


def correlation(one: Floats, other: Floats) -> float:
    """Between the upper triangles of two matrices; NaN if either is constant."""
    above = ~np.tri(len(one), dtype=np.bool_)
    x, y = one[above], other[above]
    return float(np.corrcoef(x, y)[0, 1]) if np.ptp(x) and np.ptp(y) else np.nan


@dataclass(frozen=True, eq=False, repr=False)
class Tanglegram(Trace):
    """Two trees face to face, as `tanglegram` returns them."""

    first: Tree
    second: Tree
    order: Ints  # where the second has each of the first's rows

    def __repr__(self) -> str:
        return f"<Tanglegram: {self.crossings} crossings>"

    @cached_property
    def places(self) -> tuple[Ints, Ints]:
        """Each row's place in the line-up of each tree, both by the first tree's rows.

        Each tree in turn swings its branches towards the other. That finds few crossings, though
        not always the fewest.
        """
        one, other, back = self.first.hierarchy, self.second.hierarchy, np.argsort(self.order)
        left, tried = one.starts[: one.n], []
        for _ in range(4):
            right = _swung(other, left[back])[self.order]
            tried.append((left, right))
            left = _swung(one, right)
        return min(tried, key=lambda places: _crossings(*places))

    @property
    def crossings(self) -> int:
        """How many pairs of the joining lines cross."""
        return _crossings(*self.places)

    @cached_property
    def heights(self) -> tuple[Floats, Floats]:
        """The height that joins each two rows, in each tree, on SciPy's scale."""
        one, other = (tree.cophenetic("scipy").matrix for tree in (self.first, self.second))
        return one, other[np.ix_(self.order, self.order)]

    @property
    def correlation(self) -> float:
        """The correlation between those heights."""
        return correlation(*self.heights)


def tanglegram(first: Tree, second: Tree) -> Tanglegram:
    """Set two trees of the same rows (up to 200) face to face, and join each row's two leaves.

    Examples
    --------
    >>> import tracer
    >>> points = tracer.dataset("five_points")
    >>> tracer.tanglegram(tracer.agglomerate(points), tracer.agglomerate(points, "complete"))
    <Tanglegram: 0 crossings>
    """
    order = compare(_check(first), _check(second)).orders[1]
    if len(order) > MOST_TANGLED:
        raise InputError("tanglegram_too_large", rows=len(order), limit=MOST_TANGLED)
    return Tanglegram(first, second, order)


def _check(tree: object) -> Tree:
    if not isinstance(tree, Tree):
        raise InputError("needs_tree", kind=type(tree).__name__)
    return tree


def _swung(tree: Hierarchy, targets: Ints) -> Ints:
    """Each row's place, when every fork puts first the branch whose rows are wanted earlier."""
    wanted = tree.sums(targets.astype(float)) / tree.sizes
    order = np.argsort(wanted[tree.children], axis=1, kind="stable")
    return tree.line_up(np.take_along_axis(tree.children, order, axis=1))[: tree.n]


def _crossings(left: Ints, right: Ints) -> int:
    return int(((left[:, None] < left) & (right[:, None] > right)).sum())
