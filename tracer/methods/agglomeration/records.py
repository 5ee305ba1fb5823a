"""The small records that a level hands out."""

from collections.abc import Hashable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Merge:
    """The union of two clusters, made or only considered.

    Attributes
    ----------
    left, right : tuple
        The names of the rows in each cluster. The left one has the earlier first row.
    cost : float
        Ward's increment Δ, or for any other linkage a distance (or a similarity).
    """

    left: tuple[Hashable, ...]
    right: tuple[Hashable, ...]
    cost: float


@dataclass(frozen=True)
class Pair:
    """Two nodes of the hierarchy, and the cost of joining them."""

    left: int
    right: int
    cost: float


@dataclass(frozen=True)
class Recurrence:
    """One use of the Lance-Williams recurrence, with the operands that went into it."""

    p: int  # the nodes that merged
    q: int
    r: int  # another node
    pr: float = field(kw_only=True)  # the costs between them
    qr: float = field(kw_only=True)
    pq: float = field(kw_only=True)
    cost: float = field(kw_only=True)  # from P ∪ Q to R
