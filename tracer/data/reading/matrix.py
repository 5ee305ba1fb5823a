"""Read a matrix of distances or similarities."""

from typing import Any

import numpy as np
import pandas as pd

from tracer.data.arrays import frozen
from tracer.data.distances import KINDS, Distances
from tracer.data.errors import one_of
from tracer.data.rows import check_rows


def read_distances(source: Any, names: Any = None, kind: str = "distance") -> Distances:
    """Read a square matrix, or the rows of its lower triangle without the diagonal."""
    one_of("kind", kind, KINDS)
    table = pd.DataFrame(source)
    matrix = table.to_numpy(float, copy=True)
    index = table.index
    if np.isnan(matrix).any():
        lower = np.pad(np.nan_to_num(matrix), ((1, 0), (0, 1)))
        matrix = lower + lower.T + np.eye(len(lower)) * (kind == "similarity")
        index = pd.RangeIndex(len(matrix))
    return Distances(frozen(matrix), check_rows(index, names).names, kind)
