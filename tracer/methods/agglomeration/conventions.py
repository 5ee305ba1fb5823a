"""The same tree has different heights in different programs."""

from collections.abc import Callable

import numpy as np

from tracer.data.arrays import Floats

# Each scale, from the costs in merge order and the total weight.
SCALES: dict[str, Callable[[Floats, float], Floats]] = {
    "cost": lambda costs, weight: costs,
    "square": lambda costs, weight: costs**2,
    "root": lambda costs, weight: np.sqrt(2 * costs),
    "double": lambda costs, weight: 2 * costs,
    "running_total": lambda costs, weight: np.cumsum(costs),
    "per_weight": lambda costs, weight: costs / weight,
}

# Each program's scale for Ward's method, and for centroid and median linkage, which some
# programs run on squared distances. For the other linkages, all of them report the cost.
CONVENTIONS = {
    "textbook": ("cost", "cost"),
    "scipy": ("root", "cost"),
    "r": ("root", "square"),
    "ward.D": ("double", "square"),
    "spss": ("running_total", "square"),
    "factominer": ("per_weight", "cost"),
}
